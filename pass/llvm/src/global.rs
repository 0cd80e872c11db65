//! Functions, variables and aliases. What only a function has is in `function.rs`.

use crate::ffi::{self, Str};
use crate::{Kind, Type, Value};
use inkwell::llvm_sys::LLVMDLLStorageClass;
use inkwell::llvm_sys::comdat::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMComdatRef, LLVMValueRef};
use inkwell::module::{Linkage, Module};
use inkwell::values::{AsValueRef, GlobalValue};
use std::marker::PhantomData;
use std::ops::Deref;

/// A function, variable, alias or ifunc. It has all the methods of a [`Value`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global<'ctx>(Value<'ctx>);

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
        Self::wrap(global.as_value_ref())
    }
}

impl<'ctx> Deref for Global<'ctx> {
    type Target = Value<'ctx>;

    fn deref(&self) -> &Value<'ctx> {
        &self.0
    }
}

impl<'ctx> Global<'ctx> {
    pub(crate) fn wrap(raw: LLVMValueRef) -> Self {
        Self(Value::wrap(raw))
    }

    /// The global's address.
    pub fn value(self) -> Value<'ctx> {
        self.0
    }

    /// The same global for inkwell, which has the section, alignment and other accessors.
    pub fn inkwell(self) -> GlobalValue<'ctx> {
        // SAFETY: the value is a live global.
        unsafe { GlobalValue::new(self.raw()) }
    }

    /// Whether this is a function.
    pub fn is_function(self) -> bool {
        self.0.is_a(LLVMIsAFunction)
    }

    /// Whether this is a variable.
    pub fn is_variable(self) -> bool {
        self.0.is_a(LLVMIsAGlobalVariable)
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

    /// Whether the link may replace it by a different definition.
    pub fn is_interposable(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe { ffi::dpl_is_interposable(self.raw()) }
    }

    /// Whether it gets a place in this module's object file.
    pub fn is_emitted(self) -> bool {
        // SAFETY: the value is a live global.
        unsafe { ffi::dpl_is_emitted(self.raw()) }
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

    /// The comdat of a function or variable.
    pub fn comdat(self) -> Option<Comdat<'ctx>> {
        // SAFETY: only a global object is asked.
        let raw = self
            .0
            .is_a(LLVMIsAGlobalObject)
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

    /// Removes all attached metadata.
    pub fn clear_attachments(self) {
        if self.is_a(LLVMIsAGlobalObject) {
            // SAFETY: the value is a global object.
            unsafe { ffi::dpl_clear_attachments(self.raw()) }
        }
    }

    /// Adds a variable to `llvm.used`.
    pub fn keep(self) {
        // SAFETY: the value is a variable in a module.
        unsafe { ffi::dpl_keep(self.expect(Kind::Variable)) }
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
}
