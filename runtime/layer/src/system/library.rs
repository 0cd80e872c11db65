//! Shared libraries: opening them, and taking tables of functions from them.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use anyhow::{Context, Result, anyhow};

use super::modules::{Module, Place};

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

/// Keeps a library from being unloaded until this is dropped.
///
/// Taking and dropping one wait for the dynamic linker, and dropping it may run the library's
/// destructors. So hold no lock then.
pub struct Pin(Library);

impl Pin {
    /// Pins the library that holds `address`. There is none for the executable, or once it has gone.
    pub fn of(address: usize) -> Option<Self> {
        let path = Module::containing(address)?.path;
        (!path.as_os_str().is_empty()).then(|| Library::loaded(&path).map(Self))?
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and no function was taken from it.
        unsafe { libc::dlclose(self.0.0.as_ptr()) };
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
