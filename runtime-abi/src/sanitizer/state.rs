//! The layout of the state variable of a checked image.

use super::RECORD_CAPACITY;

/// A `repr(C)` structure of integers without padding, as it lies in device memory.
pub trait Plain: Sized {
    /// Its size in bytes.
    const SIZE: usize = size_of::<Self>();

    /// Reads one from the start of `bytes`, or gives `None` if they are too few.
    fn read(bytes: &[u8]) -> Option<Self>;

    /// Appends its bytes to `out`.
    fn write(&self, out: &mut Vec<u8>);

    /// Its bytes.
    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(Self::SIZE);
        self.write(&mut out);
        out
    }

    /// Reads as many as `bytes` holds.
    fn read_all(bytes: &[u8]) -> Vec<Self> {
        bytes.chunks(Self::SIZE).filter_map(Self::read).collect()
    }
}

macro_rules! plain_integers {
    ($($integer:ty),*) => {$(
        impl Plain for $integer {
            fn read(bytes: &[u8]) -> Option<Self> {
                bytes.first_chunk().copied().map(Self::from_le_bytes)
            }

            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }
        }
    )*};
}
plain_integers!(u32, u64, i64);

impl<T: Plain, const N: usize> Plain for [T; N] {
    fn read(bytes: &[u8]) -> Option<Self> {
        T::read_all(bytes.get(..Self::SIZE)?).try_into().ok()
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|element| element.write(out));
    }
}

/// Declares a structure and implements [`Plain`] for it.
macro_rules! plain_struct {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        const _: () = assert!(size_of::<$name>() == 0 $(+ size_of::<$type>())*, "padding");

        impl $crate::sanitizer::Plain for $name {
            fn read(bytes: &[u8]) -> Option<Self> {
                Some(Self {
                    $($field: <$type>::read(bytes.get(std::mem::offset_of!(Self, $field)..)?)?,)*
                })
            }

            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }
        }
    };
}
pub(super) use plain_struct;

plain_struct! {
    /// The variable named [`STATE_SYMBOL`](super::STATE_SYMBOL). Its size is the same in every image.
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
}

plain_struct! {
    /// Says where the image's tables are.
    #[derive(Default)]
    pub struct Header {
        /// [`MAGIC`](super::MAGIC).
        pub magic: u64,
        /// [`VERSION`](super::VERSION).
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
}

plain_struct! {
    /// What the layer tells the device. All zero, as it starts, turns look-ups off.
    #[derive(Default)]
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
}

plain_struct! {
    /// Hands out record slots, in order, one for each combination of site, object and kernel.
    /// It is never reset.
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
}

plain_struct! {
    /// The first bad access of one combination of site, object and kernel.
    #[derive(Default)]
    pub struct Record {
        /// Set to 1 after all other fields are visible.
        pub ready: u32,
        /// An index into [`Catalog::kernels`](super::Catalog::kernels), or
        /// [`UNKNOWN_KERNEL`](super::UNKNOWN_KERNEL).
        pub kernel: u32,
        /// A key of [`Catalog::sites`](super::Catalog::sites).
        pub site: u64,
        /// A key of [`Catalog::objects`](super::Catalog::objects), or [`LOOKED_UP`](super::LOOKED_UP).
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
}
