//! The dynamic linker's own services, past the `dlsym` of this library.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

/// The real `dlsym`, once [`real_dlsym`] has run.
pub static DLSYM: AtomicPtr<c_void> = AtomicPtr::new(null_mut());

pub fn real_dlsym() -> unsafe extern "C" fn(*mut c_void, *const c_char) -> *mut c_void {
    let mut real = DLSYM.load(Ordering::Relaxed);
    if real.is_null() {
        // SAFETY: the names are C strings. Every glibc for x86-64 has this version.
        real = unsafe { libc::dlvsym(libc::RTLD_NEXT, c"dlsym".as_ptr(), c"GLIBC_2.2.5".as_ptr()) };
        DLSYM.store(real, Ordering::Relaxed);
    }
    // SAFETY: that is its type.
    unsafe { std::mem::transmute(real) }
}

/// A symbol of the loaded library of that name, or of one that it needs; or null.
pub fn find(library: &CStr, name: &CStr) -> *mut c_void {
    // SAFETY: the names are C strings, and nothing is loaded. The library stays, as its function must.
    unsafe {
        let handle = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if handle.is_null() {
            handle
        } else {
            real_dlsym()(handle, name.as_ptr())
        }
    }
}

/// The path of the file that holds an address; empty if there is none.
pub fn file_of(address: *const c_void) -> std::ffi::CString {
    // SAFETY: the address is only looked up. The name stays null, or is a string of a loaded file.
    unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address, &mut found);
        if found.dli_fname.is_null() {
            Default::default()
        } else {
            CStr::from_ptr(found.dli_fname).into()
        }
    }
}

/// Whether an address lies in this library.
pub fn is_own(address: *const c_void) -> bool {
    file_of(address) == file_of(is_own as *const c_void)
}
