//! How the runtime is told where a constant's parts lie.

pub use runtime_abi::properties::PADDING;

/// Some bytes of a constant, and the id under which the runtime sets them.
#[derive(Clone, Copy)]
pub struct Descriptor {
    pub id: u32,
    pub offset: u64,
    pub size: u64,
}
