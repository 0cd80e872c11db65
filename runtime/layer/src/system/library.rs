//! Shared libraries: opening them, and taking tables of functions from them.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use libloading::os::unix::{Library as Handle, RTLD_LAZY, RTLD_LOCAL};

use super::modules::{Module, Place};
use super::thread::as_program;

/// The CUDA driver's name in every release.
pub const CUDA_DRIVER: &str = "libcuda.so.1";

fn open(name: &Path, flags: c_int) -> Result<Handle> {
    // SAFETY: the layer opens only drivers, profilers and what is loaded already, whose
    // constructors ask nothing of their caller.
    let handle = unsafe { Handle::open(Some(name), RTLD_LAZY | RTLD_LOCAL | flags) };
    // The cause is the system's own message, which names the file.
    handle.map_err(|error| anyhow!("{}", anyhow!(error).root_cause()))
}

/// An open library. It is never closed, so its functions stay valid.
pub struct Library(ManuallyDrop<Handle>);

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
        open(name, flags).map(ManuallyDrop::new).map(Self)
    }

    /// A function of the library, or of one that it needs.
    ///
    /// # Safety
    /// `F` must be the type of a pointer to that function.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller's promise.
        let symbol = unsafe { self.0.get::<Option<F>>(name) }.ok();
        (symbol.and_then(|symbol| *symbol)).with_context(|| format!("it lacks the function {name}"))
    }
}

/// Runs `work` while the library that holds `address` cannot be unloaded, unless it has gone already.
///
/// This waits for the dynamic linker, and may end by running the library's destructors. So hold no
/// lock, and do not call it from those destructors.
pub fn while_loaded(address: usize, work: impl FnOnce()) {
    let library = Module::containing(address).filter(|module| !module.path.as_os_str().is_empty());
    let handle = library.and_then(|library| open(&library.path, libc::RTLD_NOLOAD).ok());
    work();
    as_program(|| drop(handle));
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
                    $name: unsafe { library.function(stringify!($name))? },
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

/// The symbol of the exported function that holds `address`, or the empty string.
pub fn exported_name(address: usize) -> String {
    // SAFETY: the address is only looked up. The name stays null, or is a string of a loaded file.
    unsafe {
        let mut found = std::mem::zeroed();
        libc::dladdr(address as *const _, &mut found);
        text(found.dli_sname)
    }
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
    let own = ManuallyDrop::into_inner(own.0).into_raw();
    // SAFETY: the buffer gets the size that the first call names, and an entry, which starts with
    // its folder's name, is as large as the header.
    unsafe {
        let mut header = Header::default();
        if libc::dlinfo(own, libc::RTLD_DI_SERINFOSIZE, (&raw mut header).cast()) != 0 {
            return Vec::new();
        }
        let mut buffer = vec![header; header.size.div_ceil(size_of::<Header>()) + 1];
        if libc::dlinfo(own, libc::RTLD_DI_SERINFO, buffer.as_mut_ptr().cast()) != 0 {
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
