//! The kinds of error, and the frame that every report shares.

use std::fmt;

use runtime_abi::sanitizer::Object;
use serde_json::Value;

use super::access::Origin;
use super::damaged::Damaged;
use super::heap::{HeapError, HeapIdentity, Kind};
use super::out_of_bounds::OutOfBounds;

/// The version of a report as JSON. It changes when a field goes or changes meaning.
const JSON_VERSION: u32 = 1;

/// Something that the program did wrong. It owns all the facts of its report.
#[derive(Clone, Debug)]
pub enum Error {
    OutOfBounds(OutOfBounds),
    Heap(HeapError),
    Damaged(Damaged),
}

/// Errors that agree in this are repeats.
#[derive(PartialEq, Eq, Hash)]
pub enum Identity {
    OutOfBounds(Origin, Object),
    Heap(HeapIdentity),
    Damaged(Damaged),
}

impl Error {
    /// What a report's first line and its JSON call it.
    fn name(&self) -> &'static str {
        match self {
            Self::OutOfBounds(_) | Self::Damaged(_) => Kind::OutOfBounds.name(),
            Self::Heap(error) => error.kind.name(),
        }
    }

    pub fn identity(&self) -> Identity {
        match self {
            Self::OutOfBounds(error) => {
                Identity::OutOfBounds(error.access.origin.clone(), error.variable.clone())
            }
            Self::Heap(error) => Identity::Heap(error.identity()),
            Self::Damaged(error) => Identity::Damaged(error.clone()),
        }
    }

    /// A few words, for a mark in a trace.
    pub fn title(&self) -> String {
        let detail = match self {
            Self::OutOfBounds(error) => error.title(),
            Self::Heap(error) => error.title(),
            Self::Damaged(error) => error.title(),
        };
        format!("{}: {detail}", self.name())
    }

    pub fn to_json(&self) -> Value {
        let mut fields = match self {
            Self::OutOfBounds(error) => error.to_json(),
            Self::Heap(error) => error.to_json(),
            Self::Damaged(error) => error.to_json(),
        };
        fields["version"] = JSON_VERSION.into();
        fields["error"] = self.name().into();
        fields["pid"] = std::process::id().into();
        fields
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ERROR: DeviceSanitizer: {} ", self.name())?;
        match self {
            Self::OutOfBounds(error) => error.fmt(f),
            Self::Heap(error) => error.fmt(f),
            Self::Damaged(error) => error.fmt(f),
        }
    }
}
