//! The boundary to LLVM and `register.cpp`.

#![allow(unsafe_code)]

use device_llvm::inkwell::llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use device_llvm::inkwell::module::Module;
use device_llvm::inkwell::values::FunctionValue;
use std::ffi::{CStr, OsStr, c_char};
use std::mem::ManuallyDrop;
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

/// What `register.cpp` asks for.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(dead_code, reason = "only C++ makes these")]
pub enum Step {
    Redzones,
    Early,
    Inlined,
    Finish,
    FinishLinked,
}

/// LLVM's `PassPluginLibraryInfo`, which gained a fifth word in LLVM 22.
#[repr(C)]
#[derive(Default)]
struct PluginInfo([usize; if device_llvm::MAJOR >= 22 { 5 } else { 4 }]);

unsafe extern "C" {
    safe fn dpl_plugin_ignore_list(index: usize) -> *const c_char;
    pub safe fn dpl_plugin_leaves_large_kernels() -> bool;
    fn dpl_plugin_describe(info: &mut PluginInfo, version: *const u8);
    fn dpl_plugin_error(module: LLVMModuleRef, message: *const u8, length: usize);
}

/// The values of `-devsan-ignorelist`.
pub fn ignore_lists() -> Vec<PathBuf> {
    let names = (0..)
        .map(|index| dpl_plugin_ignore_list(index))
        .take_while(|name| !name.is_null());
    // SAFETY: each is a NUL-terminated string, owned by an option that lives as long as the process.
    names
        .map(|name| OsStr::from_bytes(unsafe { CStr::from_ptr(name) }.to_bytes()).into())
        .collect()
}

#[unsafe(export_name = "llvmGetPassPluginInfo")]
extern "C" fn plugin_info() -> PluginInfo {
    let mut info = PluginInfo::default();
    // SAFETY: `info` is as large as LLVM's structure, and the version is static and ends in a NUL.
    unsafe { dpl_plugin_describe(&mut info, concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr()) };
    info
}

/// Runs one step, and gives whether the module may have changed.
///
/// # Safety
/// `module` must be valid, and `function` null or one of its functions.
#[unsafe(no_mangle)]
unsafe extern "C" fn dpl_plugin_run(
    step: Step,
    module: LLVMModuleRef,
    function: LLVMValueRef,
) -> bool {
    // SAFETY: the caller owns the module, so this wrapper is never dropped.
    let mut borrowed = ManuallyDrop::new(unsafe { Module::new(module) });
    // SAFETY: the caller vouches for a pointer that is not null.
    let function = (!function.is_null())
        .then(|| unsafe { FunctionValue::new(function) })
        .flatten();
    let run =
        |module: &Module<'_>| catch_unwind(AssertUnwindSafe(|| crate::run(step, module, function)));
    let message = match device_llvm::freeing_erased(&mut borrowed, run) {
        Ok(Ok(changed)) => return changed,
        Ok(Err(error)) => format!("DeviceSanitizer: {error:#}"),
        Err(_) => "DeviceSanitizer: internal error; please report it with this input".to_owned(),
    };
    // SAFETY: the module is valid, and the length is the message's.
    unsafe { dpl_plugin_error(module, message.as_ptr(), message.len()) };
    true
}
