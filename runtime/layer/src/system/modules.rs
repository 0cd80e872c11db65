//! The executable and the libraries that are loaded, and which of them an address lies in.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// An address as `addr2line` takes it.
pub struct Place {
    /// The executable or library.
    pub file: PathBuf,
    /// The address within that file.
    pub offset: usize,
}

impl Place {
    /// Where `address` lies, if in any loaded file.
    pub fn of(address: usize) -> Option<Self> {
        Self::of_all(&[address]).pop()
    }

    /// Where each of those `addresses` lies that is in a loaded file.
    pub fn of_all(addresses: &[usize]) -> Vec<Self> {
        let (modules, program) = (modules(), std::env::current_exe().ok());
        let place = |&address: &usize| {
            let module = modules.iter().find(|module| module.contains(address))?;
            let file = match module.path.as_os_str().is_empty() {
                true => program.clone()?,
                false => module.path.clone(),
            };
            Some(Self {
                file,
                offset: address - module.bias,
            })
        };
        addresses.iter().filter_map(place).collect()
    }
}

/// A loaded executable or library.
pub struct Module {
    /// Empty for the executable.
    pub path: PathBuf,
    /// What to add to the addresses in the file.
    pub bias: usize,
    pub segments: Vec<libc::Elf64_Phdr>,
}

impl Module {
    /// The one that `address` lies in.
    pub fn containing(address: usize) -> Option<Self> {
        modules()
            .into_iter()
            .find(|module| module.contains(address))
    }

    /// The addresses of each segment of a kind.
    pub fn ranges(&self, kind: u32) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.segments
            .iter()
            .filter(move |segment| segment.p_type == kind)
            .map(|segment| {
                let start = self.bias + segment.p_vaddr as usize;
                start..start + segment.p_memsz as usize
            })
    }

    pub fn contains(&self, address: usize) -> bool {
        self.ranges(libc::PT_LOAD)
            .any(|range| range.contains(&address))
    }
}

/// Everything that is loaded now.
pub fn modules() -> Vec<Module> {
    unsafe extern "C" fn add(info: *mut libc::dl_phdr_info, _: usize, list: *mut c_void) -> c_int {
        // SAFETY: the system describes a module, and `list` is the vector from below.
        unsafe {
            let info = &*info;
            (*list.cast::<Vec<Module>>()).push(Module {
                path: OsStr::from_bytes(CStr::from_ptr(info.dlpi_name).to_bytes()).into(),
                bias: info.dlpi_addr as usize,
                segments: std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()).into(),
            });
        }
        0
    }
    let mut list = Vec::new();
    // SAFETY: `add` takes this argument.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut list).cast()) };
    list
}
