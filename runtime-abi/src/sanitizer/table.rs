//! The layout of the table in which device code looks up a heap block.
//!
//! It is a [`Head`], and then pages. A page is one node of a tree, or holds [`Entry`]s, and never
//! changes its kind. A *link* is zero, the offset of an entry, or the offset of a node plus one.
//!
//! Each level of a tree takes [`DIGIT_BITS`] of an address. A link is an entry's as soon as no other
//! entry touches its addresses, so a search must end by asking whether the entry holds the address.
//! Whatever mix of old and new words a device reads, it therefore finds a true entry or none.

use super::Epoch;
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The size of a page in bytes.
pub const PAGE_SIZE: usize = 512;

/// How many bits of an address select a link of a node.
pub const DIGIT_BITS: u32 = 7;

/// How many low bits of an address the trees take.
pub const ADDRESS_BITS: u32 = 49;

/// The logarithm of the length of [`Head::starts`].
pub const START_BITS: u32 = 12;

/// The trees, in the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    /// Single addresses that stand for a block elsewhere, as the base of an OpenMP array section does.
    Bases,
    /// The blocks of pools.
    Pooled,
    /// The blocks that a runtime has made.
    Allocated,
}

/// The start of the table.
#[repr(C)]
#[derive(FromBytes, IntoBytes, Immutable)]
pub struct Head {
    /// All zero: what the link zero leads to.
    pub none: Entry,
    /// The link at the top of each [`Tree`].
    pub trees: [u32; 3],
    /// Not zero once the table has moved, and this copy proves nothing.
    pub is_outgrown: u32,
    /// Changes whenever the table does.
    pub version: u32,
    /// Zero.
    pub reserved: [u32; 107],
    /// Links to some entries, each at the [`start_slot`] of its first address.
    pub starts: [u32; 1 << START_BITS],
}

const _: () = assert!(size_of::<Head>().is_multiple_of(PAGE_SIZE));

/// Where [`Head::starts`] may have the entry that starts at `address`.
pub fn start_slot(address: u64) -> usize {
    (((address >> 4) as u32).wrapping_mul(0x9e37_79b1) >> (32 - START_BITS)) as usize
}

/// A run of addresses, and the block that a pointer into it belongs to.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Entry {
    /// The first of those addresses.
    pub from: u64,
    /// The start of the block.
    pub start: u64,
    /// Its size.
    pub size: u64,
    /// A launch before this knows nothing of the addresses.
    pub born: Epoch,
    /// For a launch from this on, the block is freed.
    pub died: Epoch,
    /// How many addresses there are. Those past the block's end are its rounding.
    pub reach: u64,
    /// The block's [`Tag`](super::Tag).
    pub tag: u64,
    /// The context that alone may use it, or zero.
    pub owner: u32,
    /// [`Entry::IS_POOL`] and [`Entry::FOLLOWS_UNKNOWN`].
    pub flags: u32,
}

impl Entry {
    /// All of the block that no pooled block holds is a pool's free space.
    pub const IS_POOL: u32 = 1;
    /// Memory that the table lacks may end where the block starts.
    pub const FOLLOWS_UNKNOWN: u32 = 2;
}
