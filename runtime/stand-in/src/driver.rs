//! The driver's functions, for a program that is linked with it.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::layer::layer;
use crate::linker::find;

/// Where one export leads, once it has been called.
#[repr(C)]
struct Slot {
    target: AtomicPtr<c_void>,
    name: &'static str,
}

extern "C" fn not_found() -> c_int {
    500
}

extern "C" fn resolve(slot: &Slot) -> *mut c_void {
    let real = find(
        c"libcuda.so.1",
        CStr::from_bytes_with_nul(slot.name.as_bytes()).unwrap_or_default(),
    );
    if real.is_null() {
        return not_found as *mut c_void;
    }
    let target = (layer().replace)(real);
    slot.target.store(target, Ordering::Release);
    target
}

/// Jumps to where the slot in `r11` leads. None of these functions takes a floating-point argument.
// SAFETY: it keeps the six registers of arguments, and the stack aligned.
#[unsafe(naked)]
extern "C" fn enter() {
    std::arch::naked_asm!(
        "mov rax, [r11]", "test rax, rax", "jnz 2f",
        "push rdi", "push rsi", "push rdx", "push rcx", "push r8", "push r9", "push r11",
        "mov rdi, r11", "call {}",
        "pop r11", "pop r9", "pop r8", "pop rcx", "pop rdx", "pop rsi", "pop rdi",
        "2: jmp rax",
        sym resolve,
    )
}

macro_rules! export {
    ($($name:ident)*) => {$(
        // SAFETY: `r11` is free at a call.
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            std::arch::naked_asm!("lea r11, [rip + {}]", "jmp {}", sym $name::SLOT, sym enter)
        }

        #[allow(non_snake_case)]
        mod $name {
            use super::*;
            pub(super) static SLOT: Slot = Slot { target: AtomicPtr::new(null_mut()), name: concat!(stringify!($name), "\0") };
        }
    )*};
}

runtime_abi::with_driver_calls!(export);
