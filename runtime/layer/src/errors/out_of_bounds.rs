//! An access that missed its variable.

use std::fmt;

use runtime_abi::names::{counted, printable};
use runtime_abi::sanitizer::{Finding, Object};
use serde_json::{Value, json};

use super::access::Access;
use super::dialect::Dialect;
use super::location;
use crate::names::readable;

#[derive(Clone, Debug)]
pub struct OutOfBounds {
    pub access: Access,
    pub variable: Object,
    /// The variable's size in bytes.
    size: u64,
    /// Where the access starts, in bytes from the start of the variable.
    offset: i64,
}

impl OutOfBounds {
    pub fn new(finding: &Finding, access: Access) -> Self {
        Self {
            access,
            variable: Object {
                name: readable(&finding.object.name),
                ..finding.object.clone()
            },
            size: finding.size,
            offset: finding.offset,
        }
    }

    pub fn title(&self) -> String {
        format!("{} of {}", self.access.direction(), self.variable())
    }

    pub fn to_json(&self) -> Value {
        let mut fields = self.access.to_json();
        fields["offset"] = self.offset.into();
        fields["variable"] = json!({
            "name": self.variable.name,
            "space": Dialect::Cuda.space(self.variable.space),
            "size": self.size,
            "declared": location::json(&self.variable.declared),
        });
        fields
    }

    fn variable(&self) -> String {
        let space = self.access.device.dialect.space(self.variable.space);
        match self.variable.name.as_str() {
            "" => format!("an unnamed {space} variable"),
            name => format!("{space} variable '{}'", printable(name)),
        }
    }
}

/// How far outside `size` bytes an access was, to go before the name of what it missed.
pub fn distance(offset: i64, width: u64, size: u64) -> String {
    let past_end = i128::from(offset) - i128::from(size);
    if offset < 0 {
        format!("starts {} before", bytes(offset.unsigned_abs().into()))
    } else if past_end >= 0 {
        format!("starts {} after the end of", bytes(past_end))
    } else {
        format!(
            "runs {} past the end of",
            bytes(past_end + i128::from(width))
        )
    }
}

impl fmt::Display for OutOfBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variable, size) = (self.variable(), bytes(self.size.into()));
        writeln!(f, "on {variable}\n{}", self.access)?;
        write!(
            f,
            "The access, at offset {}, {} {variable} ({size})",
            self.offset,
            distance(self.offset, self.access.width, self.size)
        )?;
        if let Some(declared) = location::text(&self.variable.declared) {
            write!(f, "\n    declared at {declared}")?;
        }
        self.access.write_count(f)
    }
}

fn bytes(count: i128) -> String {
    counted(count, "byte")
}
