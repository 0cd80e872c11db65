//! `dlsym`, by which the CUDA runtime and most others find the driver's functions.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use crate::layer::layer;
use crate::linker::{DLSYM, is_own, real_dlsym};
use crate::nvrtc;

/// Gives null to leave the call to the real function.
extern "C" fn answer(
    handle: *mut c_void,
    name: *const c_char,
    caller: *const c_void,
) -> *mut c_void {
    let dlsym = real_dlsym();
    // These two depend on the caller, and find this library's exports anyway.
    if handle == libc::RTLD_DEFAULT || handle == libc::RTLD_NEXT {
        return null_mut();
    }
    // SAFETY: the arguments are those of the program's own call.
    let (text, find) = unsafe { (CStr::from_ptr(name), || dlsym(handle, name)) };
    let is_drivers = matches!(text.to_bytes(), [b'c', b'u', b'A'..=b'Z', ..]);
    if !is_drivers && text != nvrtc::GET_CUBIN {
        return null_mut();
    }
    let real = find();
    if real.is_null() || is_own(real) {
        return null_mut();
    }
    let replaced = if is_drivers {
        (layer().replace)(real)
    } else {
        nvrtc::replace(real, caller)
    };
    // SAFETY: this only clears an error that the layer's own look-ups may have left.
    unsafe { libc::dlerror() };
    replaced
}

// SAFETY: it keeps the arguments and the stack. It ends in a jump, so that the real function sees the real caller.
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn dlsym() {
    std::arch::naked_asm!(
        "mov rdx, [rsp]", "push rdi", "push rsi", "push rdx", "call {answer}", "pop rdx", "pop rsi", "pop rdi",
        "test rax, rax", "jz 2f", "ret",
        "2: jmp [rip + {real}]",
        answer = sym answer,
        real = sym DLSYM,
    )
}
