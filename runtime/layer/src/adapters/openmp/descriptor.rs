//! Reads the descriptor that a program gives libomptarget, and copies it with one more entry.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::ops::Range;

use anyhow::{Result, ensure};
use object::{Architecture, Object, ObjectSection, ObjectSymbol};
use runtime_abi::sanitizer::{CATALOG_SYMBOL, STATE_SYMBOL, State};
use rustc_hash::FxHashMap;

/// `__tgt_device_image`.
#[repr(C)]
#[derive(Clone)]
struct DeviceImage {
    bytes: [*const u8; 2],
    entries: [*const usize; 2],
}

/// `__tgt_bin_desc`.
#[repr(C)]
struct Descriptor {
    image_count: i32,
    images: *const DeviceImage,
    entries: [*const usize; 2],
}

/// Where an offload entry has its address, name and size, which follow each other, in words.
struct EntryLayout {
    words: usize,
    fields: Range<usize>,
}

const UP_TO_LLVM_19: EntryLayout = EntryLayout {
    words: 4,
    fields: 0..3,
};
const FROM_LLVM_20: EntryLayout = EntryLayout {
    words: 7,
    fields: 2..5,
};
/// The second word of a newer entry: version 1, produced by OpenMP, no flags.
const OPENMP_VERSION_1: usize = 0x0001_0001;

/// What the layer keeps of a descriptor. It borrows from the library that is registered.
pub struct Registration {
    /// The address of the program's descriptor.
    pub original: usize,
    /// The address of the one that the runtime has.
    pub registered: usize,
    /// The name of each target region, by its entry's address.
    pub kernels: FxHashMap<usize, &'static CStr>,
    /// The host's stand-in for the state variable, if the images are sanitized.
    pub state: Option<usize>,
    /// The catalog, if all images have the same.
    pub catalog: Option<&'static [u8]>,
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
                between(descriptor.entries),
            )
        };
        let is_new =
            entries.first() == Some(&0) && entries[1] & 0xffff == 1 && entries.len() % 7 == 0;
        let layout = if is_new { FROM_LLVM_20 } else { UP_TO_LLVM_19 };
        let kernels = entries.chunks_exact(layout.words).filter_map(|entry| {
            match entry[layout.fields.clone()] {
                // SAFETY: an entry's name is a C string.
                [address, name @ (1..), 0] => Some((address, unsafe { CStr::from_ptr(name as _) })),
                _ => None,
            }
        });
        // SAFETY: as above.
        let facts: Vec<_> = images
            .iter()
            .map(|image| examine(unsafe { between(image.bytes) }))
            .collect();
        let catalog = facts.first().and_then(|first| first.catalog);
        let mut registration = Self {
            original: descriptor.addr(),
            registered: descriptor.addr(),
            kernels: kernels.collect(),
            state: None,
            catalog: catalog.filter(|_| facts.iter().all(|image| image.catalog == catalog)),
            has_host_image: facts.iter().any(|image| image.is_for_host),
        };
        if !registration.kernels.is_empty() && facts.iter().any(|image| image.is_sanitized) {
            ensure!(
                facts.iter().all(|image| image.is_sanitized),
                "only some of a file's device images are sanitized; build it again, with \
                 --sanitize=bounds for every target"
            );
            registration.add_state_entry(images, entries, &layout)?;
        }
        Ok(registration)
    }

    /// The copies are never freed: the runtime may read them until it shuts down.
    fn add_state_entry(
        &mut self,
        images: &[DeviceImage],
        entries: &[usize],
        layout: &EntryLayout,
    ) -> Result<()> {
        let state = vec![0_u8; size_of::<State>()].leak().as_mut_ptr() as usize;
        let name = CString::new(STATE_SYMBOL)?.into_raw() as usize;
        let mut entry = vec![0; layout.words];
        entry[1] = OPENMP_VERSION_1; // An older entry has its name here.
        entry[layout.fields.clone()].copy_from_slice(&[state, name, size_of::<State>()]);

        let Range { start, end } = [entries, &entry].concat().leak().as_ptr_range();
        let entries = [start, end];
        let images: Vec<_> = images
            .iter()
            .map(|image| DeviceImage { entries, ..*image })
            .collect();
        let image_count = images.len().try_into()?;
        let descriptor = Descriptor {
            image_count,
            images: images.leak().as_ptr(),
            entries,
        };
        self.registered = Box::into_raw(Box::new(descriptor)) as usize;
        self.state = Some(state);
        Ok(())
    }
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

#[derive(Default)]
struct ImageFacts {
    is_sanitized: bool,
    is_for_host: bool,
    catalog: Option<&'static [u8]>,
}

fn examine(image: &'static [u8]) -> ImageFacts {
    let Ok(file) = object::File::parse(image) else {
        let is_sanitized = memchr::memmem::find(image, STATE_SYMBOL.as_bytes()).is_some();
        return ImageFacts {
            is_sanitized,
            ..ImageFacts::default()
        };
    };
    let symbol = |name| {
        file.dynamic_symbols()
            .chain(file.symbols())
            .find(|symbol| symbol.name() == Ok(name))
    };
    // Under unified shared memory the runtime overwrites every variable that has an entry, and with
    // it the header that points to the catalog.
    let catalog = symbol(CATALOG_SYMBOL).and_then(|symbol| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        section.data_range(symbol.address(), symbol.size()).ok()?
    });
    ImageFacts {
        is_sanitized: symbol(STATE_SYMBOL).is_some(),
        is_for_host: matches!(
            file.architecture(),
            Architecture::X86_64 | Architecture::Aarch64
        ),
        catalog,
    }
}
