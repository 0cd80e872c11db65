//! A call that the program made on the host, with its stack.

use std::fmt;
use std::sync::Arc;

use runtime_abi::names::printable;
use runtime_abi::sanitizer::Location;
use serde_json::{Value, json};

use super::{frame, location};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HostCall {
    /// What was called, such as `cudaMalloc`.
    pub function: String,
    /// Its callers, innermost first.
    pub stack: Arc<[Frame]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// Readable; empty if unknown.
    pub function: String,
    pub location: Location,
    /// The executable or library, and the return address within it.
    pub module: String,
    pub offset: usize,
}

impl HostCall {
    pub fn to_json(&self) -> Value {
        let frame = |frame: &Frame| {
            json!({
                "function": (!frame.function.is_empty()).then_some(&frame.function),
                "location": location::json(&frame.location),
                "module": frame.module,
                "offset": frame.offset,
            })
        };
        json!({ "call": self.function, "stack": Vec::from_iter(self.stack.iter().map(frame)) })
    }
}

/// The function, and a line for each frame.
impl fmt::Display for HostCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at:", printable(&self.function))?;
        for (number, frame) in self.stack.iter().enumerate() {
            let in_module = format!("({}+{:#x})", printable(&frame.module), frame.offset);
            frame::write(f, number, &frame.function, &frame.location, &in_module)?;
        }
        Ok(())
    }
}
