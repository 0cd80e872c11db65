//! Tells the user's code from the runtime's and the compiler's.

use crate::bounds::base::context::{Context, SEEN_EARLY};
use crate::bounds::base::names::unmangled;
use crate::ir::prelude::*;
use device_llvm::{Global, Value};
use rustc_hash::FxHashSet;

/// How the names of the OpenMP device runtime's functions and variables begin.
const RUNTIME_PREFIXES: [&str; 9] = [
    "__kmpc_",
    "omp_",
    "ompx_",
    "_ZN4ompx",
    "_ZNK4ompx",
    "__omp_rtl_",
    "__llvm_",
    "llvm_omp_",
    "__ompx_",
];

pub fn has_runtime_name(global: Global<'_>) -> bool {
    let name = global.label();
    RUNTIME_PREFIXES
        .iter()
        .any(|prefix| name.starts_with(prefix))
}

/// Clang writes these for the runtime. They move the private copies of a reduction between threads.
fn is_reduction_helper(function: Global<'_>) -> bool {
    function.is_local() && function.label().starts_with("_omp_reduction_")
}

/// The defined functions, less the OpenMP runtime and the helpers that only it uses.
pub fn user_functions(context: Context<'_>) -> Vec<Global<'_>> {
    let mut functions = context.unit.functions();
    functions.retain(|function| !function.is_declaration());
    if !context.unit.has_flag("openmp-device") {
        return functions;
    }
    let is_foreign = |function: Global<'_>| {
        !function.has_attribute(SEEN_EARLY) && !context.target.is_kernel(function)
    };
    let mut runtime: FxHashSet<_> = functions
        .iter()
        .copied()
        .filter(|&at| is_foreign(at) && has_runtime_name(at) || is_reduction_helper(at))
        .collect();
    loop {
        let before = runtime.len();
        for &function in &functions {
            let in_runtime =
                |user: Value<'_>| user.is_instruction() && runtime.contains(&user.function());
            if is_foreign(function)
                && function.is_local()
                && function.users().into_iter().all(in_runtime)
            {
                runtime.insert(function);
            }
        }
        if runtime.len() == before {
            functions.retain(|function| !runtime.contains(function));
            return functions;
        }
    }
}

/// Whether the compiler or the device's own library supplies `function`.
pub fn is_built_in(function: Global<'_>) -> bool {
    const LIBRARY: [&str; 8] = [
        "printf", "vprintf", "puts", "malloc", "free", "memcpy", "memmove", "memset",
    ];
    let name = function.label();
    let name = unmangled(&name);
    has_runtime_name(function)
        || LIBRARY.contains(&name)
        || ["llvm.", "__", "_Zd"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
}
