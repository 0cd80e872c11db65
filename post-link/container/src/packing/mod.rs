//! The containers that hold device images. Each reader takes one container from the front of some
//! bytes, since linkers lay many end to end in one section.

pub(crate) mod bundle;
pub(crate) mod compression;
pub(crate) mod fatbin;
pub(crate) mod offload_binary;

use compression::Packed;
use runtime_abi::image::entry::Producer;

/// One container.
pub(crate) struct Container<'a> {
    pub members: Vec<Member<'a>>,
    /// The bytes after it.
    pub rest: &'a [u8],
}

/// One thing in a container.
pub(crate) struct Member<'a> {
    pub data: &'a [u8],
    /// How `data` is compressed, if it is.
    pub packed: Option<Packed>,
    pub producer: Option<Producer>,
    /// The device it is for, if the container says.
    pub target: Option<String>,
}
