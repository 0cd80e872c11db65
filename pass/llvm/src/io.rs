//! Reading, verifying and writing modules.

use crate::ffi::{Argument, Outcome, Slice, Str};
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use inkwell::{context::Context, module::Module};

unsafe extern "C" {
    fn dpl_read(context: LLVMContextRef, bytes: Str, name: Str, error: &mut Str) -> LLVMModuleRef;
    fn dpl_read_with_libraries(
        context: LLVMContextRef,
        code: Str,
        libraries: Slice<Str>,
    ) -> LLVMModuleRef;
    fn dpl_producer(bytes: Str) -> Str;
    fn dpl_problems(module: LLVMModuleRef, is_broken: &mut bool) -> Str;
    fn dpl_encode(module: LLVMModuleRef) -> Str;
    fn dpl_encode_stable(module: LLVMModuleRef) -> Str;
}

/// The name and version of the program that wrote this bitcode.
pub fn producer(bytes: &[u8]) -> Option<String> {
    // SAFETY: the bytes outlive the call, and the result is copied at once.
    Some(unsafe { String::read(dpl_producer(bytes.pass())) }).filter(|name| !name.is_empty())
}

/// Reads bitcode or IR text, without verifying it. The error is the reader's message.
///
/// LLVM's reader can crash on damaged bitcode, so call this in a process that may die.
pub fn read<'c>(context: &'c Context, bytes: &[u8], name: &str) -> Result<Module<'c>, String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut error = "".pass();
    // SAFETY: the shim gives a module of this context that keeps none of the bytes, or a message.
    unsafe {
        match dpl_read(context.raw(), bytes.pass(), name.pass(), &mut error) {
            module if module.is_null() => Err(String::read(error)),
            module => Ok(Module::new(module)),
        }
    }
}

/// Reads bitcode as the module that `llvm-link -only-needed` makes of it and these libraries, without verifying it.
///
/// Gives `None` where that tool would fail. The warning at [`read`] applies.
pub fn read_with_libraries<'c>(
    context: &'c Context,
    code: &[u8],
    libraries: &[Vec<u8>],
) -> Option<Module<'c>> {
    let libraries = Vec::from_iter(libraries.iter().map(|library| library.as_slice().pass()));
    // SAFETY: the shim gives null, or a module of this context that keeps none of the bytes.
    unsafe {
        let module =
            dpl_read_with_libraries(context.raw(), code.pass(), libraries.as_slice().pass());
        (!module.is_null()).then(|| Module::new(module))
    }
}

/// What LLVM's verifier says of a module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing is wrong.
    Valid,
    /// Only the debug info is wrong, as described.
    BrokenDebugInfo(String),
    /// The code is wrong, as described.
    Broken(String),
}

/// Runs LLVM's verifier.
pub fn verify(module: &Module<'_>) -> Verdict {
    let mut is_broken = false;
    // SAFETY: the module is live, and the result is copied at once.
    match unsafe { Outcome::read(dpl_problems(module.as_mut_ptr(), &mut is_broken)) } {
        None::<String> => Verdict::Valid,
        Some(problems) if is_broken => Verdict::Broken(problems),
        Some(problems) => Verdict::BrokenDebugInfo(problems),
    }
}

/// Appends the module's bitcode to `out`.
pub fn write_bitcode(module: &Module<'_>, out: &mut Vec<u8>) {
    // SAFETY: the module is live, and the result is copied at once.
    out.extend_from_slice(unsafe { Outcome::read(dpl_encode(module.as_mut_ptr())) });
}

/// Appends bitcode of the module in which no order, suffix or repeat tells of other units of its link.
///
/// Gives `None` if the module is so broken that its bitcode cannot be read.
pub fn write_stable_bitcode(module: &Module<'_>, out: &mut Vec<u8>) -> Option<()> {
    // SAFETY: the module is live, and the result is copied at once.
    let bytes: Option<&[u8]> = unsafe { Outcome::read(dpl_encode_stable(module.as_mut_ptr())) };
    bytes.map(|bytes| out.extend_from_slice(bytes))
}
