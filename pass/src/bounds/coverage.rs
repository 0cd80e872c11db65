//! Tells the user's code from the runtime's, and lists what the checks do not cover.

use super::access::{Access, unmangled};
use super::{Context, SEEN_EARLY};
use device_llvm::instrument::{Kind, Value};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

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

/// The code of an image that the checks do not fully cover. Names are mangled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Functions that are given pointers, but whose code is not in the image's IR.
    pub undefined: BTreeSet<String>,
    /// Functions that reach memory through inline assembly, gathers or scatters.
    pub opaque: BTreeSet<String>,
    /// The ways into code that was first checked after optimisation.
    pub optimised_first: BTreeSet<String>,
}

pub fn has_runtime_name(global: Value<'_>) -> bool {
    let name = global.name();
    RUNTIME_PREFIXES
        .iter()
        .any(|prefix| name.starts_with(prefix))
}

/// The defined functions, less the OpenMP runtime and the helpers that only it uses.
pub fn user_functions(context: Context<'_>) -> Vec<Value<'_>> {
    let mut functions = context.unit.functions();
    functions.retain(|function| !function.is_declaration());
    if !context.unit.has_flag("openmp-device") {
        return functions;
    }
    let is_foreign = |function: Value<'_>| {
        function.attribute(SEEN_EARLY).is_none() && !context.target.is_kernel(function)
    };
    let mut runtime: FxHashSet<_> = functions
        .iter()
        .copied()
        .filter(|&at| is_foreign(at) && has_runtime_name(at))
        .collect();
    loop {
        let before = runtime.len();
        for &function in &functions {
            let in_runtime = |user: Value<'_>| {
                user.kind() == Kind::Instruction && runtime.contains(&user.function())
            };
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

impl Coverage {
    /// One sentence for each kind of gap that there is.
    pub fn warnings(&self) -> Vec<String> {
        let kinds = [
            (
                &self.undefined,
                "not checked, as the link has no LLVM IR for them",
            ),
            (
                &self.opaque,
                "inline assembly, gathers and scatters are not checked in",
            ),
            (
                &self.optimised_first,
                "compiled without --sanitize=bounds, so checked only after optimisation, which hides some bugs",
            ),
        ];
        let present = kinds.into_iter().filter(|(names, _)| !names.is_empty());
        present
            .map(|(names, gap)| format!("{gap}: {}", listed(names)))
            .collect()
    }

    pub(super) fn add<'m>(&mut self, context: Context<'m>, function: Value<'m>) {
        let from_seen_code = |call: Value<'m>| call.function().attribute(SEEN_EARLY).is_some();
        let is_entered = || {
            context.target.is_kernel(function)
                || !is_built_in(function) && function.calls().into_iter().any(from_seen_code)
        };
        if function.attribute(SEEN_EARLY).is_none() && is_entered() {
            self.optimised_first.insert(function.name());
        }
        for call in function.instructions() {
            let Some(called) = call.called() else {
                continue;
            };
            let name = called.name();
            let takes_pointer = call
                .arguments()
                .iter()
                .any(|argument| argument.ty().is_pointer());
            if called.kind() == Kind::Assembly && takes_pointer
                || name.starts_with("llvm.masked.") && Access::of(context, call).is_none()
            {
                self.opaque.insert(function.name());
            } else if called.is_declaration() && takes_pointer && !is_built_in(called) {
                self.undefined.insert(name);
            }
        }
    }
}

/// Whether the compiler or the device's own library supplies `function`.
fn is_built_in(function: Value<'_>) -> bool {
    const LIBRARY: [&str; 8] = [
        "printf", "vprintf", "puts", "malloc", "free", "memcpy", "memmove", "memset",
    ];
    let name = function.name();
    let name = unmangled(&name);
    has_runtime_name(function)
        || LIBRARY.contains(&name)
        || ["llvm.", "__", "_Zd"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
}

fn listed(names: &BTreeSet<String>) -> String {
    const SHOWN: usize = 20;
    let readable = |name: &String| {
        let symbol = cpp_demangle::Symbol::new(name)
            .ok()
            .filter(|_| name.starts_with("_Z"));
        let demangled = symbol.and_then(|symbol| symbol.demangle(&Default::default()).ok());
        demangled
            .as_ref()
            .unwrap_or(name)
            .escape_debug()
            .to_string()
    };
    let mut shown: Vec<_> = names.iter().take(SHOWN).map(readable).collect();
    if names.len() > SHOWN {
        shown.push(format!("and {} more", names.len() - SHOWN));
    }
    shown.join(", ")
}
