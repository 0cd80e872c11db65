//! What an image that checks the heap has beyond a [`State`], and the words that carry bounds.
//!
//! A pointer gets a block's bounds in one of two ways. For a kernel's argument, the layer passes a
//! [`Grant`] to the kernel's twin. Any other pointer is looked up in the [`table`](super::table).

use super::{State, UNBOUNDED};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// [`Header::version`](super::Header::version) of an image whose state is a [`HeapState`].
pub const HEAP_VERSION: u32 = 2;

/// A pointer below this is null, or a member of what null points at.
pub const NULL_LIMIT: u64 = 4096;

/// The state variable of an image that checks the heap.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct HeapState {
    /// What every checked image has.
    pub state: State,
    /// Written by the compiler.
    pub header: HeapHeader,
    /// Written by the layer, before a launch that needs the table.
    pub control: HeapControl,
}

/// Says where the image's further tables are.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct HeapHeader {
    /// The address of the encoded [`Signature`](super::Signature)s.
    pub signatures: u64,
    /// Their size in bytes.
    pub signatures_size: u64,
    /// The address of one byte for each kernel, which it sets if it runs in place of its twin.
    pub marks: u64,
}

/// Where the device finds the table. All zero, as it starts, says that no block is known.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct HeapControl {
    /// The table in host memory, which is always current. Only it can prove an access bad.
    pub table: u64,
    /// A copy that is near the device, and may be out of date. It gives pointers their bounds.
    pub hints: u64,
    /// A block with another [`Entry::owner`](super::table::Entry::owner) may not be used.
    pub owner: u64,
}

/// How many low bits of a launch's word hold the kernel's number.
pub const KERNEL_BITS: u32 = 24;

/// A time in the life of the heap, in the high bits of a word.
///
/// Work is queued, so a kernel must see the blocks as they were at its launch. Zero is before all.
#[repr(transparent)]
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable,
)]
pub struct Epoch(u64);

impl Epoch {
    /// Before every launch, and the time of code that does not know its launch.
    pub const ALWAYS: Self = Self(0);
    /// After every launch.
    pub const NEVER: Self = Self(u64::MAX);

    /// The one after it.
    pub fn next(self) -> Self {
        Self(self.0.checked_add(1 << KERNEL_BITS).unwrap_or(self.0))
    }

    /// The word that tells a failed check its kernel and its time.
    pub fn launch(self, kernel: u32) -> u64 {
        self.0 | u64::from(kernel) & ((1 << KERNEL_BITS) - 1)
    }
}

/// What a [`Tag`] says of an access outside its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has left its block.
    Outside,
    /// Its block was freed.
    Freed,
    /// Its pointer is null.
    Null,
    /// Its block is of another context.
    Foreign,
    /// It has left a SYCL buffer.
    Buffer,
    /// It has left a SYCL local accessor.
    LocalAccessor,
    /// It is inside its bounds, but misaligned. Only a record says this.
    Misaligned,
    /// Its pointer lay inside a live block, so it depends on where the access lands. No record says this.
    Inner,
    /// The same for a freed block.
    InnerFreed,
}

impl Verdict {
    /// In the order of their numbers.
    pub const ALL: [Self; 9] = [
        Self::Outside,
        Self::Freed,
        Self::Null,
        Self::Foreign,
        Self::Buffer,
        Self::LocalAccessor,
        Self::Misaligned,
        Self::Inner,
        Self::InnerFreed,
    ];
}

/// Names a heap block where a variable has its key in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag {
    /// What a failed check means.
    pub verdict: Verdict,
    /// Twelve bits that blocks from one place in the program share, so that they make one record.
    pub family: u16,
    /// The block's number, or zero.
    pub serial: u32,
}

impl Tag {
    /// The top bits of a tag. The bits below those of [`Self::ROOT`] are a looked-up pointer.
    const BLOCK: u64 = 0xffff << 48;
    /// See [`Self::BLOCK`].
    pub const ROOT: u64 = 0xfffe << 48;

    /// One that names no block.
    pub fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            family: 0,
            serial: 0,
        }
    }

    /// As device code holds it.
    pub fn to_word(self) -> u64 {
        let high = (self.verdict as u64) << 12 | u64::from(self.family & 0xfff);
        Self::BLOCK | high << 32 | u64::from(self.serial)
    }

    /// Gives `None` for a variable's key.
    pub fn from_word(word: u64) -> Option<Self> {
        let verdict = *Verdict::ALL.get((word >> 44 & 15) as usize)?;
        (word & Self::BLOCK == Self::BLOCK).then_some(Self {
            verdict,
            family: (word >> 32 & 0xfff) as u16,
            serial: word as u32,
        })
    }
}

/// The bounds of one root of a launch: three more parameters of the kernel's twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grant {
    /// The bytes from the start of the bounds to the root.
    pub lead: u64,
    /// The size of the bounds.
    pub size: u64,
    /// A [`Tag`], or [`LOOKED_UP`](super::LOOKED_UP) for a variable or for unknown memory.
    pub object: u64,
}

impl Grant {
    /// Allows every access through `root`.
    pub fn unbounded(root: u64) -> Self {
        Self {
            // In the middle, so that no distance leads out, and as aligned as the root.
            lead: 1 << 63 | root & 0xff,
            size: UNBOUNDED,
            object: super::LOOKED_UP,
        }
    }

    /// For a `root` below [`NULL_LIMIT`]. With 4 GiB or more added, that is just a way to write an address.
    pub fn null(root: u64) -> Self {
        Self {
            lead: root.wrapping_sub(1 << 32),
            size: 1 << 62,
            object: Tag::of(Verdict::Null).to_word(),
        }
    }

    /// In the order of the parameters.
    pub fn words(self) -> [u64; 3] {
        [self.lead, self.size, self.object]
    }
}

/// The low bits of the key of a site that may touch the heap hold the logarithm of its alignment.
pub const ALIGNMENT_MASK: u64 = 7;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_round_trips_and_is_no_key_or_root() {
        for verdict in Verdict::ALL {
            let tag = Tag {
                verdict,
                family: 0xabc,
                serial: u32::MAX - 1,
            };
            assert_eq!(Tag::from_word(tag.to_word()), Some(tag));
        }
        assert_eq!(Tag::from_word(7), None);
        assert_eq!(Tag::from_word(Tag::ROOT | 4096), None);
    }

    #[test]
    fn a_launch_is_in_its_epoch_whatever_its_kernel() {
        let epoch = Epoch::ALWAYS.next();
        assert!(epoch.launch(0) > Epoch::ALWAYS.launch(u32::MAX));
        assert!(epoch.launch(u32::MAX) < epoch.next().launch(0));
    }
}
