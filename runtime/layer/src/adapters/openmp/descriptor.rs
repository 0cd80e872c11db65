//! Reads the descriptor that a program gives libomptarget, and copies it with one more entry.
//!
//! Under unified shared memory, the runtime overwrites each variable that has an entry with the
//! host's stand-in for it. So each image's entry has a stand-in of its own, whose header leads to
//! that image's catalog in the host's memory.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::ops::Range;

use anyhow::{Result, ensure};
use runtime_abi::sanitizer::{Header, HeapState, MAGIC, Plain, STATE_SYMBOL, VERSION};
use rustc_hash::FxHashMap;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::image::{ImageFacts, examine};

/// `__tgt_device_image`.
#[repr(C)]
struct DeviceImage {
    bytes: [*const u8; 2],
    entries: [*const u8; 2],
}

/// `__tgt_bin_desc`.
#[repr(C)]
struct Descriptor {
    image_count: i32,
    images: *const DeviceImage,
    entries: [*const u8; 2],
}

/// What every offload entry holds. A kernel's size is zero. Clang does not align entries.
#[repr(C, packed)]
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
struct Symbol {
    address: usize,
    name: usize,
    size: usize,
}

/// An offload entry up to LLVM 19.
#[repr(C, packed)]
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
struct OldEntry {
    symbol: Symbol,
    flags_and_data: [u32; 2],
}

/// An offload entry from LLVM 20.
#[repr(C, packed)]
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
struct Entry {
    zero: u64,
    version: u16,
    producer: u16,
    flags: u32,
    symbol: Symbol,
    data_and_address: [u64; 2],
}

const ENTRY_VERSION: u16 = 1;
const PRODUCED_BY_OPENMP: u16 = 1;

/// A table of offload entries.
#[derive(Clone, Copy)]
enum Entries<'a> {
    Old(&'a [OldEntry]),
    New(&'a [Entry]),
}

impl<'a> Entries<'a> {
    fn read(bytes: &'a [u8]) -> Self {
        match <[Entry]>::ref_from_bytes(bytes) {
            Ok(all @ [first, ..]) if (first.zero, first.version) == (0, ENTRY_VERSION) => {
                Self::New(all)
            }
            _ => Self::Old(<[OldEntry]>::ref_from_prefix(bytes).unwrap_or_default().0),
        }
    }

    fn symbols(self) -> Vec<Symbol> {
        match self {
            Self::Old(entries) => entries.iter().map(|entry| entry.symbol).collect(),
            Self::New(entries) => entries.iter().map(|entry| entry.symbol).collect(),
        }
    }

    /// The ends of a copy with one more entry.
    fn with(self, symbol: Symbol) -> [*const u8; 2] {
        let copy = match self {
            Self::Old(entries) => {
                let more = OldEntry {
                    symbol,
                    ..OldEntry::new_zeroed()
                };
                [entries, &[more]].concat().leak().as_bytes()
            }
            Self::New(entries) => {
                let (version, producer) = (ENTRY_VERSION, PRODUCED_BY_OPENMP);
                let more = Entry {
                    version,
                    producer,
                    symbol,
                    ..Entry::new_zeroed()
                };
                [entries, &[more]].concat().leak().as_bytes()
            }
        };
        let Range { start, end } = copy.as_ptr_range();
        [start, end]
    }
}

/// What the layer keeps of a descriptor. It borrows from the library that is registered.
pub struct Registration {
    /// The address of the program's descriptor.
    pub original: usize,
    /// The address of the one that the runtime has.
    pub registered: usize,
    /// The name of each target region, by its entry's address.
    pub kernels: FxHashMap<usize, &'static CStr>,
    /// The host's address for the state variable, if the images are sanitized.
    pub state: Option<usize>,
    /// The catalog of each image.
    pub catalogs: Vec<&'static [u8]>,
    /// Whether the host is among the targets.
    pub has_host_image: bool,
}

impl Registration {
    /// # Safety
    /// `descriptor` must be a `__tgt_bin_desc` that outlives the result.
    pub unsafe fn new(descriptor: *mut c_void) -> Result<Self> {
        // SAFETY: the caller's promise covers everything that the descriptor points to.
        let (images, entries) = unsafe {
            let descriptor = &*descriptor.cast::<Descriptor>();
            let end = descriptor.images.add(descriptor.image_count.try_into()?);
            (
                between([descriptor.images, end]),
                Entries::read(between(descriptor.entries)),
            )
        };
        let kernels = entries.symbols().into_iter();
        let kernels = kernels.filter(|symbol| symbol.size == 0 && symbol.name != 0);
        // SAFETY: an entry's name is a C string.
        let kernels =
            kernels.map(|symbol| (symbol.address, unsafe { CStr::from_ptr(symbol.name as _) }));
        // SAFETY: as above.
        let facts: Vec<_> = images
            .iter()
            .map(|image| examine(unsafe { between(image.bytes) }))
            .collect();
        let mut registration = Self {
            original: descriptor.addr(),
            registered: descriptor.addr(),
            kernels: kernels.collect(),
            state: None,
            catalogs: facts.iter().map(|image| image.catalog).collect(),
            has_host_image: facts.iter().any(|image| image.is_for_host),
        };
        // The runtime loads no image that has no entries.
        if !entries.symbols().is_empty() && facts.iter().any(|image| image.is_sanitized) {
            ensure!(
                facts.iter().all(|image| image.is_sanitized),
                "only some of a file's device images are sanitized; build it again, with \
                 --sanitize=bounds for every target"
            );
            registration.add_state_entry(images, &facts, entries)?;
        }
        Ok(registration)
    }

    /// The copies are never freed: the runtime may read them until it shuts down.
    fn add_state_entry(
        &mut self,
        images: &[DeviceImage],
        facts: &[ImageFacts],
        entries: Entries,
    ) -> Result<()> {
        let name = CString::new(STATE_SYMBOL)?.into_raw() as usize;
        // A GPU's plugin insists on the true size. The host's does not, so there an entry for the
        // first word alone keeps the rest from being overwritten.
        let is_only_for_host = facts.iter().all(|image| image.is_for_host);
        let size = if is_only_for_host {
            size_of_val(&MAGIC)
        } else {
            facts[0].state_size
        };
        let stand_ins: Vec<_> = facts.iter().map(|image| stand_in(image.catalog)).collect();
        let copy = |(image, &address): (&DeviceImage, &usize)| DeviceImage {
            bytes: image.bytes,
            entries: entries.with(Symbol {
                address,
                name,
                size,
            }),
        };
        let images: Vec<_> = images.iter().zip(&stand_ins).map(copy).collect();
        let descriptor = Descriptor {
            image_count: images.len().try_into()?,
            entries: images[0].entries,
            images: images.leak().as_ptr(),
        };
        self.registered = Box::into_raw(Box::new(descriptor)) as usize;
        self.state = Some(stand_ins[0]);
        Ok(())
    }
}

/// The address of a new state that has a catalog and no variables.
fn stand_in(catalog: &[u8]) -> usize {
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        catalog: catalog.as_ptr() as u64,
        catalog_size: catalog.len() as u64,
        ..Header::default()
    };
    let mut state = header.to_bytes();
    state.resize(HeapState::SIZE, 0);
    state.leak().as_mut_ptr() as usize
}

/// # Safety
/// The pointers must be equal, or the ends of an array that outlives the result.
unsafe fn between<T>([begin, end]: [*const T; 2]) -> &'static [T] {
    if begin == end {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(begin, end.offset_from_unsigned(begin)) }
}
