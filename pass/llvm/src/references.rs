//! What a global or a constant refers to.

use crate::ffi::{self, Visitor};
use crate::{Global, Metadata, Type, Value};
use inkwell::llvm_sys::core::*;
use rustc_hash::FxHashSet;

/// How a global's body, initializer or aliasee depends on something else.
#[derive(Clone, Copy, Debug)]
pub enum Reference<'ctx> {
    /// It calls this global.
    Calls(Global<'ctx>),
    /// It passes this global, as it stands, to a call.
    Passes(Global<'ctx>),
    /// It mentions this global in any other way, perhaps inside a constant.
    Mentions(Global<'ctx>),
    /// It calls through a pointer, with this function type.
    CallsIndirectly(Type<'ctx>),
}

impl<'ctx> Global<'ctx> {
    /// Whether any metadata names the global, or a constant made from it.
    pub fn is_mentioned_by_metadata(self) -> bool {
        // SAFETY: a global is a constant.
        unsafe { ffi::dpl_is_mentioned_by_metadata(self.raw()) }
    }

    /// Visits what the body, initializer or aliasee refers to. A reference may be repeated.
    pub fn for_each_reference(self, mut visit: impl FnMut(Reference<'ctx>)) {
        let mut seen = FxHashSet::default();
        let mut dispatch = |tag, raw: *mut std::ffi::c_void| {
            if tag == 3 {
                return visit(Reference::CallsIndirectly(Type::wrap(raw.cast())));
            }
            let constant = Value::wrap(raw.cast());
            match (tag, constant.as_global()) {
                (2, Some(global)) => visit(Reference::Calls(global)),
                (1, Some(global)) => visit(Reference::Passes(global)),
                (_, Some(global)) => visit(Reference::Mentions(global)),
                (_, None) => globals_in(constant, &mut seen, |global| {
                    visit(Reference::Mentions(global))
                }),
            }
        };
        // SAFETY: the global is live, and the tags are those of `ReferenceTag` in the shim.
        unsafe { ffi::dpl_each_reference(self.raw(), Visitor::calling(&mut dispatch)) }
    }

    /// Visits the metadata that the global and its instructions point at, with each location
    /// replaced by its scopes.
    pub fn for_each_metadata_root(self, mut visit: impl FnMut(Metadata<'ctx>)) {
        let mut wrap = |_, raw: *mut std::ffi::c_void| {
            Metadata::wrap_nullable(raw.cast())
                .into_iter()
                .for_each(&mut visit)
        };
        // SAFETY: the global is live, and the shim visits metadata.
        unsafe { ffi::dpl_each_metadata_root(self.raw(), Visitor::calling(&mut wrap)) }
    }
}

impl<'ctx> Value<'ctx> {
    /// The globals that a constant is made from.
    pub fn globals(self) -> Vec<Global<'ctx>> {
        let mut globals = Vec::new();
        if self.operands().next().is_some() || self.as_global().is_some() {
            globals_in(self, &mut FxHashSet::default(), |global| {
                globals.push(global)
            });
        }
        globals
    }
}

fn globals_in<'ctx>(
    constant: Value<'ctx>,
    seen: &mut FxHashSet<Value<'ctx>>,
    mut visit: impl FnMut(Global<'ctx>),
) {
    let mut pending = vec![constant];
    while let Some(value) = pending.pop() {
        if let Some(global) = value.as_global() {
            visit(global);
        } else if value.is_a(LLVMIsABlockAddress) {
            // SAFETY: the value is a block address.
            visit(Global::wrap(unsafe {
                LLVMGetBlockAddressFunction(value.raw())
            }));
        } else if value.operands().next().is_some() && seen.insert(value) {
            pending.extend(value.operands());
        }
    }
}
