//! The layer's core: it arms images, knows the heap's blocks, collects records and reports each error once.
//!
//! It knows no runtime. An adapter tells it of events by calling [`Core`], and serves it through
//! [`Adapter`]. It holds no lock while it calls one, and never ends the process itself.

mod adapter;
mod blocks;
mod calls;
mod colour;
mod events;
mod heap;
mod image;
mod images;
mod kernel;
mod launches;
mod log;
mod mirror;
mod reporter;
mod sink;
mod state;
#[cfg(test)]
mod tests;

pub use adapter::{Adapter, Allocation, DeviceFacts, DeviceId, ImageId};
pub use blocks::Freeing;
pub use calls::Call;
pub use heap::{NewBlock, Standing};
pub use launches::{Argument, Kernel, Launch};
pub use mirror::Mirror;
pub use sink::Sink;
pub use state::Core;
