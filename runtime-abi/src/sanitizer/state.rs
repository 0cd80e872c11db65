//! The layout of the state variable of a checked image.

use super::RECORD_CAPACITY;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The variable named [`STATE_SYMBOL`](super::STATE_SYMBOL).
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct State {
    /// Written by the compiler.
    pub header: Header,
    /// Written by the layer, before the first launch.
    pub control: Control,
    /// Written by the device.
    pub tally: Tally,
    /// Written by the device, unless [`Control::sink`] is set.
    pub records: [Record; RECORD_CAPACITY],
}

/// Says where the image's tables are.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Header {
    /// [`MAGIC`](super::MAGIC).
    pub magic: u64,
    /// [`VERSION`](super::VERSION) or [`HEAP_VERSION`](super::HEAP_VERSION).
    pub version: u32,
    /// The length of the array at `placements`.
    pub placement_count: u32,
    /// The address of the encoded [`Catalog`](super::Catalog).
    pub catalog: u64,
    /// Its size in bytes.
    pub catalog_size: u64,
    /// The address of an array of [`Placement`](super::Placement)s.
    pub placements: u64,
    /// The address of room for [`Index::capacity`](super::Index::capacity) pieces.
    pub pieces: u64,
}

/// What the layer tells the device. All zero, as it starts, turns look-ups off.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Control {
    /// The lowest address that is worth looking up.
    pub lowest: u64,
    /// How many addresses from `lowest` on are.
    pub extent: u64,
    /// Zero, or the device's address of zeroed host memory for
    /// [`RECORD_CAPACITY`] records, which then outlive a fault of the kernel.
    pub sink: u64,
    /// How many pieces the layer wrote to [`Header::pieces`].
    pub piece_count: u32,
    /// Not zero to report a looked-up pointer that strays into another known object.
    pub strict_roots: u32,
}

/// Hands out record slots, in order, one for each combination of site, object and kernel.
/// It is never reset.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Tally {
    /// A hash of the combination that owns each slot; zero while the slot is free.
    pub keys: [u32; RECORD_CAPACITY],
    /// How many bad accesses each slot stands for. Counting stops near 2^31.
    pub counts: [u32; RECORD_CAPACITY],
    /// How many bad accesses found no slot. Counting stops near 2^31.
    pub dropped: u32,
    /// Zero.
    pub reserved: u32,
}

/// The first bad access of one combination of site, object and kernel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Record {
    /// Set to 1 after all other fields are visible.
    pub ready: u32,
    /// An index into [`Catalog::kernels`](super::Catalog::kernels), or
    /// [`UNKNOWN_KERNEL`](super::UNKNOWN_KERNEL).
    pub kernel: u32,
    /// A key of [`Catalog::sites`](super::Catalog::sites).
    pub site: u64,
    /// A key of [`Catalog::objects`](super::Catalog::objects), [`LOOKED_UP`](super::LOOKED_UP), or a
    /// [`Tag`](super::Tag).
    pub object: u64,
    /// Where the access starts, in bytes from the start of the bounds.
    pub offset: i64,
    /// The size of the bounds.
    pub size: u64,
    /// The size of the access.
    pub width: u64,
    /// The address of the access, if the object was looked up.
    pub address: u64,
    /// The block, work-group or team.
    pub block: [u32; 3],
    /// The thread within it.
    pub thread: [u32; 3],
}
