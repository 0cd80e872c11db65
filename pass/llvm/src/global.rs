//! Functions, variables and aliases.

use crate::ffi::{self, Str, Visitor};
use crate::{Metadata, Type, Value};
use inkwell::llvm_sys::LLVMDLLStorageClass;
use inkwell::llvm_sys::comdat::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMComdatRef, LLVMValueRef};
use inkwell::module::{Linkage, Module};
use inkwell::values::GlobalValue;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::marker::PhantomData;

/// A function, variable, alias or ifunc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global<'ctx>(Value<'ctx>);

/// The kinds of [`Global`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GlobalKind {
    Function,
    Variable,
    Alias,
    IFunc,
}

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

/// A group of globals that a linker keeps or drops together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comdat<'ctx>(LLVMComdatRef, PhantomData<&'ctx ()>);

impl Comdat<'_> {
    /// Tells linkers to keep every group of this name.
    pub fn stop_deduplication(self) {
        // SAFETY: a comdat lives as long as its module.
        unsafe {
            LLVMSetComdatSelectionKind(
                self.0,
                LLVMComdatSelectionKind::LLVMNoDuplicatesComdatSelectionKind,
            )
        }
    }
}

impl<'ctx> From<GlobalValue<'ctx>> for Global<'ctx> {
    fn from(global: GlobalValue<'ctx>) -> Self {
        Self(Value::of(global.as_pointer_value()))
    }
}

impl<'ctx> Global<'ctx> {
    pub(crate) fn wrap(raw: LLVMValueRef) -> Self {
        Self(Value::wrap(raw))
    }

    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0.raw()
    }

    /// The global's address.
    pub fn value(self) -> Value<'ctx> {
        self.0
    }

    /// The same global for inkwell, which has the linkage, section and alignment accessors.
    pub fn inkwell(self) -> GlobalValue<'ctx> {
        // SAFETY: the value is a live global.
        unsafe { GlobalValue::new(self.raw()) }
    }

    /// What kind of global this is.
    pub fn kind(self) -> GlobalKind {
        if self.0.is(LLVMIsAFunction) {
            GlobalKind::Function
        } else if self.0.is(LLVMIsAGlobalVariable) {
            GlobalKind::Variable
        } else if self.0.is(LLVMIsAGlobalAlias) {
            GlobalKind::Alias
        } else {
            GlobalKind::IFunc
        }
    }

    /// Whether this is a function.
    pub fn is_function(self) -> bool {
        self.0.is(LLVMIsAFunction)
    }

    /// Whether this is a variable.
    pub fn is_variable(self) -> bool {
        self.0.is(LLVMIsAGlobalVariable)
    }

    /// The symbol's name.
    pub fn name(self) -> &'ctx [u8] {
        self.0.name()
    }

    /// The name for a message.
    pub fn label(self) -> Cow<'ctx, str> {
        String::from_utf8_lossy(self.name())
    }

    /// The type of the function, or of what the variable holds.
    pub fn value_type(self) -> Type<'ctx> {
        // SAFETY: the value is a live global.
        Type::wrap(unsafe { LLVMGlobalGetValueType(self.raw()) })
    }

    /// Whether the definition is in another module.
    pub fn is_declaration(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe { LLVMIsDeclaration(self.raw()) != 0 }
    }

    /// Whether the linkage allows the global to be dropped when nothing uses it.
    pub fn is_discardable(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe { ffi::dpl_is_discardable(self.raw()) }
    }

    /// The linkage.
    pub fn linkage(self) -> Linkage {
        // SAFETY: the value is a live global.
        unsafe { LLVMGetLinkage(self.raw()) }.into()
    }

    /// Changes the linkage. A local one also resets the visibility.
    pub fn set_linkage(self, linkage: Linkage) {
        // SAFETY: the value is a live global.
        unsafe { LLVMSetLinkage(self.raw(), linkage.into()) }
    }

    /// Whether the linkage is `internal` or `private`.
    pub fn is_local(self) -> bool {
        matches!(self.linkage(), Linkage::Internal | Linkage::Private)
    }

    /// Whether the global is marked `dllexport`.
    pub fn is_dll_export(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe {
            LLVMGetDLLStorageClass(self.raw()) == LLVMDLLStorageClass::LLVMDLLExportStorageClass
        }
    }

    /// Whether the global is marked `dso_local`.
    pub fn is_dso_local(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe { ffi::dpl_is_dso_local(self.raw()) }
    }

    /// Sets or clears `dso_local`.
    pub fn set_dso_local(self, local: bool) {
        // SAFETY: the value is a live global.
        unsafe { ffi::dpl_set_dso_local(self.raw(), local) }
    }

    /// The comdat of a function or variable.
    pub fn comdat(self) -> Option<Comdat<'ctx>> {
        // SAFETY: only a global object is asked.
        let raw = self
            .0
            .is(LLVMIsAGlobalObject)
            .then(|| unsafe { LLVMGetComdat(self.raw()) })?;
        (!raw.is_null()).then_some(Comdat(raw, PhantomData))
    }

    /// Takes the global out of its comdat.
    pub fn leave_comdat(self) {
        if self.comdat().is_some() {
            // SAFETY: the value is a global object, and null means no comdat.
            unsafe { LLVMSetComdat(self.raw(), std::ptr::null_mut()) }
        }
    }

    /// The value of a function's or variable's string attribute; empty if it has no value.
    pub fn attribute(self, name: &str) -> Option<&'ctx [u8]> {
        // SAFETY: the global is live, and attribute strings belong to the context.
        unsafe { ffi::dpl_attribute(self.raw(), Str::of(name)).get() }
    }

    /// Whether a function or variable has this string attribute.
    pub fn has_attribute(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// Sets a function's or variable's string attribute.
    pub fn set_attribute(self, name: &str, value: impl AsRef<[u8]>) {
        // SAFETY: the global is live, and LLVM copies both strings.
        unsafe { ffi::dpl_set_attribute(self.raw(), Str::of(name), Str::of(&value)) }
    }

    /// The index of a function's first parameter with this string attribute.
    pub fn parameter_with_attribute(self, name: &str) -> Option<u32> {
        // SAFETY: only a function is asked.
        let index = self
            .is_function()
            .then(|| unsafe { ffi::dpl_parameter_with_attribute(self.raw(), Str::of(name)) })?;
        index.try_into().ok()
    }

    /// The attached metadata of this kind. Asking registers the kind with the context, which
    /// shows in all bitcode written later.
    pub fn attachment(self, kind: &str) -> Option<Metadata<'ctx>> {
        // SAFETY: the global is live, and the name outlives the call.
        Metadata::wrap_nullable(unsafe { ffi::dpl_attachment(self.raw(), Str::of(kind)) })
    }

    /// Attaches a node to a function or variable.
    pub fn attach(self, kind: &str, node: Metadata<'ctx>) {
        assert!(self.0.is(LLVMIsAGlobalObject) && node.is_node());
        // SAFETY: the kinds were checked above.
        unsafe { ffi::dpl_set_attachment(self.raw(), Str::of(kind), node.raw()) }
    }

    /// Removes all attached metadata.
    pub fn clear_attachments(self) {
        if self.0.is(LLVMIsAGlobalObject) {
            // SAFETY: the value is a global object.
            unsafe { ffi::dpl_clear_attachments(self.raw()) }
        }
    }

    /// A function's calling convention, by LLVM's number.
    pub fn calling_convention(self) -> Option<u32> {
        // SAFETY: only a function is asked.
        self.is_function()
            .then(|| unsafe { LLVMGetFunctionCallConv(self.raw()) })
    }

    /// Changes a function's calling convention.
    pub fn set_calling_convention(self, convention: u32) {
        assert!(self.is_function());
        // SAFETY: the value is a function.
        unsafe { LLVMSetFunctionCallConv(self.raw(), convention) }
    }

    /// The first instruction of a defined function.
    pub fn first_instruction(self) -> Option<Value<'ctx>> {
        let has_body = self.is_function() && !self.is_declaration();
        // SAFETY: a defined function has an entry block.
        Value::wrap_nullable(
            has_body
                .then(|| unsafe { LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(self.raw())) })?,
        )
    }

    /// A defined variable's initializer.
    pub fn initializer(self) -> Option<Value<'ctx>> {
        // SAFETY: only a variable is asked.
        Value::wrap_nullable(
            self.is_variable()
                .then(|| unsafe { LLVMGetInitializer(self.raw()) })?,
        )
    }

    /// Replaces a variable by one with this initializer, of any type. Its place, name, attributes,
    /// metadata and uses carry over, and the old handle is erased.
    pub fn replace_variable(self, initializer: Value<'ctx>) -> Self {
        assert!(self.is_variable() && initializer.is_constant());
        // SAFETY: the kinds were checked above.
        Self::wrap(unsafe { ffi::dpl_replace_variable(self.raw(), initializer.raw()) })
    }

    /// Moves the global behind the others of its kind in `module`.
    pub fn move_to_end_of(self, module: &Module<'ctx>) {
        // SAFETY: the global and the module are live and share a context.
        unsafe { ffi::dpl_move_global(self.raw(), module.as_mut_ptr()) }
    }

    /// Whether anything uses the global, leaving aside constants that are unused themselves.
    pub fn is_used(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe { ffi::dpl_is_used(self.raw()) }
    }

    /// Erases globals that only refer to each other. One that something else uses is left behind
    /// without its content.
    pub fn erase_all(globals: &[Self]) {
        for global in globals {
            // SAFETY: the value is a live global.
            unsafe { ffi::dpl_drop_content(global.raw()) }
        }
        for global in globals.iter().filter(|global| !global.is_used()) {
            // SAFETY: nothing uses the global.
            unsafe { ffi::dpl_erase_global(global.raw()) }
        }
    }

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

    /// The debug records that describe a variable.
    pub fn debug_records(self) -> Vec<Metadata<'ctx>> {
        if !self.is_variable() {
            return Vec::new();
        }
        // SAFETY: the value is a variable, and the shim visits nodes.
        ffi::collect(
            |raw| Metadata::wrap(raw.cast()),
            |visit| unsafe { ffi::dpl_each_debug_attachment(self.raw(), visit) },
        )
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
        } else if value.is(LLVMIsABlockAddress) {
            // SAFETY: the value is a block address.
            visit(Global::wrap(unsafe {
                LLVMGetBlockAddressFunction(value.raw())
            }));
        } else if value.operands().next().is_some() && seen.insert(value) {
            pending.extend(value.operands());
        }
    }
}
