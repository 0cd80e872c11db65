//! Errors as plain values. Each kind has a file, and says what it is as text and as JSON.
//!
//! Nothing here finds an error, calls a runtime or prints. Only a frame's source line is read as the text is made.

mod access;
mod block;
mod damaged;
mod dialect;
mod error;
mod frame;
mod heap;
mod host_call;
mod location;
mod out_of_bounds;
#[cfg(test)]
mod tests;

pub use access::Access;
pub use block::{HeapBlock, Memory};
pub use damaged::Damaged;
pub use dialect::{Device, Dialect};
pub use error::{Error, Identity};
pub use heap::{Deed, HeapError, Kind};
pub use host_call::{Frame, HostCall};
pub use out_of_bounds::OutOfBounds;
