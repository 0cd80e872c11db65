//! Shared libraries: opening them, taking tables of functions from them, and naming addresses.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use anyhow::{Context, Result, anyhow};

/// The CUDA driver's name in every release.
pub const CUDA_DRIVER: &str = "libcuda.so.1";

/// An open library. It is never closed, so its functions stay valid.
pub struct Library(NonNull<c_void>);

impl Library {
    /// Opens a library by path, or by name with the system's rules.
    pub fn open(name: &Path) -> Result<Self> {
        Self::open_with(name, 0)
    }

    /// The library of that name, if the process has it already.
    pub fn loaded(name: &Path) -> Option<Self> {
        Self::open_with(name, libc::RTLD_NOLOAD).ok()
    }

    /// The library that `address` lies in.
    pub fn containing(address: usize) -> Result<Self> {
        let file = Place::of(address)
            .context("no library holds the runtime")?
            .file;
        Self::open_with(&file, libc::RTLD_NOLOAD)
    }

    fn open_with(name: &Path, flags: c_int) -> Result<Self> {
        let name = CString::new(name.as_os_str().as_bytes())?;
        // SAFETY: the name is a C string, and so is what `dlerror` returns.
        unsafe {
            let handle = libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_LOCAL | flags);
            NonNull::new(handle)
                .map(Self)
                .ok_or_else(|| anyhow!(text(libc::dlerror())))
        }
    }

    /// The address of a function in the library or in one that it needs.
    pub fn function(&self, name: &str) -> Result<NonNull<c_void>> {
        let symbol = CString::new(name)?;
        // SAFETY: the handle is open and the name is a C string.
        let address = unsafe { libc::dlsym(self.0.as_ptr(), symbol.as_ptr()) };
        NonNull::new(address).with_context(|| format!("it lacks the function {name}"))
    }
}

/// Declares a table of C functions, with a `load` that takes each from a library by its name.
macro_rules! function_table {
    ($(#[$doc:meta])* $table:ident { $(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)* }) => {
        $(#[$doc])*
        #[allow(non_snake_case)]
        pub struct $table {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl $table {
            /// Fails with the name of the first function that the library lacks.
            pub fn load(library: &$crate::system::library::Library) -> anyhow::Result<Self> {
                Ok(Self {$(
                    // SAFETY: the table's author gives each function its real signature.
                    $name: unsafe {
                        std::mem::transmute::<
                            std::ptr::NonNull<std::ffi::c_void>,
                            unsafe extern "C" fn($($parameter),*) $(-> $result)?,
                        >(library.function(stringify!($name))?)
                    },
                )*})
            }
        }
    };
}
pub(crate) use function_table;

/// Copies a C string; null gives the empty string.
///
/// # Safety
/// `pointer` must be null or point to a string that a zero byte ends.
pub unsafe fn text(pointer: *const c_char) -> String {
    if pointer.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(pointer) }
        .to_string_lossy()
        .into_owned()
}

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
        let module = modules()
            .into_iter()
            .find(|module| module.contains(address))?;
        let file = match module.path.as_os_str().is_empty() {
            true => std::env::current_exe().ok()?,
            false => module.path,
        };
        Some(Self {
            file,
            offset: address - module.bias,
        })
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

/// The return addresses on this thread's stack, innermost first.
pub fn callers() -> Vec<usize> {
    let mut frames = [std::ptr::null_mut(); 48];
    // SAFETY: the array has the room that is named.
    let count = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as c_int) };
    frames
        .iter()
        .take(count.max(0) as usize)
        .map(|frame| frame.addr())
        .collect()
}

/// The system's number for this thread.
pub fn thread_id() -> u32 {
    thread_local! {
        // SAFETY: the call has no arguments and cannot fail.
        static ID: u32 = unsafe { libc::syscall(libc::SYS_gettid) } as u32;
    }
    ID.with(|id| *id)
}

/// The folders in which the system looks for a library that this one opens by name, in order. Its
/// cache, which comes before the last few, is not among them.
pub fn system_search_path() -> Vec<PathBuf> {
    /// `Dl_serinfo`, which `count` entries and their strings follow.
    #[repr(C)]
    #[derive(Clone, Copy, Default)]
    struct Header {
        size: usize,
        count: u32,
    }
    let Ok(own) = Library::containing(system_search_path as *const () as usize) else {
        return Vec::new();
    };
    // SAFETY: the buffer gets the size that the first call names, and an entry, which starts with
    // its folder's name, is as large as the header.
    unsafe {
        let mut header = Header::default();
        if libc::dlinfo(
            own.0.as_ptr(),
            libc::RTLD_DI_SERINFOSIZE,
            (&raw mut header).cast(),
        ) != 0
        {
            return Vec::new();
        }
        let mut buffer = vec![header; header.size.div_ceil(size_of::<Header>()) + 1];
        if libc::dlinfo(
            own.0.as_ptr(),
            libc::RTLD_DI_SERINFO,
            buffer.as_mut_ptr().cast(),
        ) != 0
        {
            return Vec::new();
        }
        let names = buffer[1..=header.count as usize]
            .iter()
            .map(|entry| entry.size as *const c_char);
        names
            .map(|name| OsStr::from_bytes(CStr::from_ptr(name).to_bytes()).into())
            .collect()
    }
}
