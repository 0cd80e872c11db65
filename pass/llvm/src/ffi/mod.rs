//! The types that cross into the C++ shim, and the adapters that turn closures into its callbacks.

mod shim;

pub use shim::*;

use std::ffi::{c_char, c_uint, c_void};

/// Borrowed bytes. A null pointer means "absent".
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Str {
    data: *const u8,
    size: usize,
}

impl Str {
    pub fn of(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        let bytes = bytes.as_ref();
        Self {
            data: bytes.as_ptr(),
            size: bytes.len(),
        }
    }

    /// # Safety
    /// The bytes must stay valid and unchanged for `'a`.
    pub unsafe fn get<'a>(self) -> Option<&'a [u8]> {
        // SAFETY: the shim pairs each pointer with its size; the caller vouches for the lifetime.
        (!self.data.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.data, self.size) })
    }
}

/// The bytes behind a C API pointer and length; a null pointer gives none.
///
/// # Safety
/// As for [`Str::get`].
pub unsafe fn bytes<'a>(data: *const c_char, size: usize) -> &'a [u8] {
    // SAFETY: passed on to the caller.
    unsafe {
        Str {
            data: data.cast(),
            size,
        }
        .get()
    }
    .unwrap_or_default()
}

#[repr(C)]
pub struct Sink {
    state: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, Str),
}

impl Sink {
    /// Appends to `buffer`, which must outlive the shim call that gets this sink.
    pub fn appending_to(buffer: &mut Vec<u8>) -> Self {
        unsafe extern "C" fn receive(state: *mut c_void, bytes: Str) {
            // SAFETY: `state` is the buffer below, and the bytes are valid during this call.
            unsafe { (*state.cast::<Vec<u8>>()).extend_from_slice(bytes.get().unwrap_or_default()) }
        }
        Self {
            state: std::ptr::from_mut(buffer).cast(),
            receive,
        }
    }
}

#[repr(C)]
pub struct Visitor {
    state: *mut c_void,
    visit: unsafe extern "C" fn(*mut c_void, c_uint, *mut c_void),
}

impl Visitor {
    /// Calls `closure`, which must outlive the shim call that gets this visitor.
    pub fn calling<F: FnMut(c_uint, *mut c_void)>(closure: &mut F) -> Self {
        unsafe extern "C" fn visit<F: FnMut(c_uint, *mut c_void)>(
            state: *mut c_void,
            tag: c_uint,
            pointer: *mut c_void,
        ) {
            // SAFETY: `state` is the closure below, which nothing else uses during the call.
            unsafe { (*state.cast::<F>())(tag, pointer) }
        }
        Self {
            state: std::ptr::from_mut(closure).cast(),
            visit: visit::<F>,
        }
    }
}

/// Gathers what a shim function visits.
pub fn collect<T>(wrap: impl Fn(*mut c_void) -> T, call: impl FnOnce(Visitor)) -> Vec<T> {
    let mut items = Vec::new();
    call(Visitor::calling(&mut |_, pointer| {
        items.push(wrap(pointer))
    }));
    items
}

/// Opaque here; `shim/global.cpp` asserts the size.
#[repr(C)]
#[derive(Default)]
pub struct GlobalState([u64; 5]);

/// What debug information says of a value. `shim/metadata.cpp` fills it in, if there is any.
#[repr(C)]
pub struct RawSource {
    pub name: Str,
    pub directory: Str,
    pub file: Str,
    pub line: c_uint,
    pub column: c_uint,
}

pub enum ValueMap {}
pub enum Analyses {}
pub enum Formula {}
