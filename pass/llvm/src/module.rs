//! A module's globals and named metadata, as handles.

use crate::ffi::{self, Sink, Str};
use crate::{Global, Layout, Metadata, Type, Value};
use inkwell::context::ContextRef;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMModuleRef, LLVMNamedMDNodeRef, LLVMValueRef};
use inkwell::llvm_sys::target::LLVMGetModuleDataLayout;
use inkwell::module::Module;
use std::iter::successors;
use std::marker::PhantomData;

/// A borrowed [`Module`], whose handles share the lifetime of the borrow.
///
/// A pass that keeps its module in structures thus needs one lifetime, not two.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'m>(LLVMModuleRef, PhantomData<&'m ()>);

impl<'m> Unit<'m> {
    /// Borrows `module`.
    pub fn new(module: &'m Module<'_>) -> Self {
        Self(module.as_mut_ptr(), PhantomData)
    }
}

mod sealed {
    /// Gives a live module. No other crate can implement this.
    pub trait Raw {
        fn raw(&self) -> super::LLVMModuleRef;
    }
}

impl sealed::Raw for Module<'_> {
    fn raw(&self) -> LLVMModuleRef {
        self.as_mut_ptr()
    }
}

impl sealed::Raw for Unit<'_> {
    fn raw(&self) -> LLVMModuleRef {
        self.0
    }
}

impl<'ctx> ModuleExt<'ctx> for Module<'ctx> {}
impl<'m> ModuleExt<'m> for Unit<'m> {}

/// What inkwell's [`Module`] lacks.
pub trait ModuleExt<'ctx>: sealed::Raw {
    /// The context that owns its types, constants and metadata.
    fn context(&self) -> ContextRef<'ctx> {
        // SAFETY: the module is live, and its context outlives `'ctx`.
        unsafe { ContextRef::new(LLVMGetModuleContext(self.raw())) }
    }

    /// The integer type of this width.
    fn integer_type(&self, bits: u32) -> Type<'ctx> {
        Type::integer(self.context(), bits)
    }

    /// The pointer type of this address space.
    fn pointer_type(&self, address_space: u32) -> Type<'ctx> {
        Type::pointer(self.context(), address_space)
    }

    /// A 64-bit constant.
    fn word(&self, value: u64) -> Value<'ctx> {
        self.integer_type(64).constant(value)
    }

    /// The target triple.
    fn triple_text(&self) -> String {
        // SAFETY: the bytes belong to the module and are copied at once.
        let triple = unsafe { ffi::dpl_triple(self.raw()).get() };
        String::from_utf8_lossy(triple.unwrap_or_default()).into_owned()
    }

    /// The name of the file that it was compiled from.
    fn source_file(&self) -> String {
        let mut size = 0;
        // SAFETY: the bytes belong to the module and are copied at once.
        let name = unsafe { ffi::bytes(LLVMGetSourceFileName(self.raw(), &mut size), size) };
        String::from_utf8_lossy(name).into_owned()
    }

    /// Whether it has this module flag.
    fn has_flag(&self, name: &str) -> bool {
        // SAFETY: the module is live, and the name outlives the call.
        !unsafe { LLVMGetModuleFlag(self.raw(), name.as_ptr().cast(), name.len()) }.is_null()
    }

    /// Sizes and offsets by the module's data layout.
    fn layout(&self) -> Layout<'_> {
        // SAFETY: the layout belongs to the module, which the result borrows.
        Layout::wrap(unsafe { LLVMGetModuleDataLayout(self.raw()) })
    }

    /// Every function, variable, alias and ifunc; those of one kind are in module order.
    fn all_globals(&self) -> Vec<Global<'ctx>> {
        // SAFETY: the module is live, and the shim visits globals.
        ffi::collect(
            |raw| Global::wrap(raw.cast()),
            |visit| unsafe { ffi::dpl_each_global(self.raw(), visit) },
        )
    }

    /// The functions, defined or not, in module order.
    fn functions(&self) -> Vec<Global<'ctx>> {
        // SAFETY: the module is live, and the two calls walk one list.
        unsafe { chain(LLVMGetFirstFunction(self.raw()), LLVMGetNextFunction) }
    }

    /// The variables, defined or not, in module order.
    fn variables(&self) -> Vec<Global<'ctx>> {
        // SAFETY: the module is live, and the two calls walk one list.
        unsafe { chain(LLVMGetFirstGlobal(self.raw()), LLVMGetNextGlobal) }
    }

    /// The global of any kind with this name.
    fn find(&self, name: impl AsRef<[u8]>) -> Option<Global<'ctx>> {
        // SAFETY: the module is live, and the name outlives the call.
        Value::wrap_nullable(unsafe { ffi::dpl_find_global(self.raw(), Str::of(&name)) })?
            .as_global()
    }

    /// The function of this name.
    fn find_function(&self, name: impl AsRef<[u8]>) -> Option<Global<'ctx>> {
        self.find(name).filter(|global| global.is_function())
    }

    /// Appends the declaration of a function. LLVM adds a suffix if the name is taken.
    fn declare(
        &self,
        name: impl AsRef<[u8]>,
        result: Type<'ctx>,
        parameters: &[Type<'ctx>],
        convention: u32,
    ) -> Global<'ctx> {
        let ty = result.function(parameters);
        // SAFETY: the module is live and the type is a function type of its context.
        let function = Global::wrap(unsafe { LLVMAddFunction(self.raw(), c"".as_ptr(), ty.raw()) });
        function.named(name);
        function.set_calling_convention(convention);
        function
    }

    /// Appends an external, writable variable.
    fn define_variable(
        &self,
        name: impl AsRef<[u8]>,
        initializer: Value<'ctx>,
        address_space: u32,
    ) -> Global<'ctx> {
        assert!(initializer.is_constant(), "an initializer is a constant");
        let ty = initializer.ty().raw();
        // SAFETY: the module is live, and the initializer is a constant of the variable's type.
        let variable = Global::wrap(unsafe {
            let raw = LLVMAddGlobalInAddressSpace(self.raw(), ty, c"".as_ptr(), address_space);
            LLVMSetInitializer(raw, initializer.raw());
            raw
        });
        variable.named(name);
        variable
    }

    /// Each named metadata list with its nodes, in module order.
    fn named_lists(&self) -> Vec<(Vec<u8>, Vec<Metadata<'ctx>>)> {
        let describe = |raw: *mut std::ffi::c_void| {
            let mut size = 0;
            // SAFETY: the shim visits named lists, and the name is copied at once.
            let name = unsafe { ffi::bytes(LLVMGetNamedMetadataName(raw.cast(), &mut size), size) };
            (name.to_vec(), nodes_of(raw.cast()))
        };
        // SAFETY: the module is live.
        ffi::collect(describe, |visit| unsafe {
            ffi::dpl_each_named_list(self.raw(), visit)
        })
    }

    /// The nodes of a named metadata list.
    fn named_list(&self, name: &str) -> Option<Vec<Metadata<'ctx>>> {
        // SAFETY: the module is live, and the name outlives the call.
        let list = unsafe { LLVMGetNamedMetadata(self.raw(), name.as_ptr().cast(), name.len()) };
        (!list.is_null()).then(|| nodes_of(list))
    }

    /// Sets the nodes of a named metadata list. A new list goes last.
    fn set_named_list(&self, name: impl AsRef<[u8]>, nodes: &[Metadata<'ctx>]) {
        edit_list(self.raw(), name.as_ref(), true, nodes);
    }

    /// Adds nodes to a named metadata list. A new list goes last.
    fn extend_named_list(&self, name: impl AsRef<[u8]>, nodes: &[Metadata<'ctx>]) {
        edit_list(self.raw(), name.as_ref(), false, nodes);
    }

    /// Removes a named metadata list, if it exists.
    fn remove_named_list(&self, name: impl AsRef<[u8]>) {
        // SAFETY: the module is live, and no handle to a list is ever given out.
        unsafe { ffi::dpl_remove_named_list(self.raw(), Str::of(&name)) }
    }

    /// Links IR text in. That erases the declarations that it defines.
    fn link_text(&self, code: &str) -> Result<(), String> {
        let (code, mut reason) = (format!("{code}\0"), Vec::new());
        // SAFETY: the module is live, and the text and the buffer outlive the call.
        let linked =
            unsafe { ffi::dpl_link(self.raw(), Str::of(&code), Sink::appending_to(&mut reason)) };
        linked
            .then_some(())
            .ok_or_else(|| String::from_utf8_lossy(&reason).into_owned())
    }

    /// A module with the same context, names, triple, data layout and assembly, and nothing in it.
    fn empty_like(&self) -> Module<'ctx> {
        // SAFETY: the shim hands over a new module of the same context.
        unsafe { Module::new(ffi::dpl_empty_module_like(self.raw())) }
    }
}

/// # Safety
/// `first` must be null or a global, and `next` must take such a global and give the same.
unsafe fn chain<'ctx>(
    first: LLVMValueRef,
    next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef,
) -> Vec<Global<'ctx>> {
    let global = |raw: LLVMValueRef| (!raw.is_null()).then(|| Global::wrap(raw));
    // SAFETY: the caller's promise.
    successors(global(first), |at| global(unsafe { next(at.raw()) })).collect()
}

fn edit_list(module: LLVMModuleRef, name: &[u8], clear: bool, nodes: &[Metadata<'_>]) {
    assert!(
        nodes.iter().all(|node| node.is_node()),
        "a named list holds only nodes"
    );
    let first = nodes.as_ptr().cast();
    // SAFETY: both callers pass a live module, and `Metadata` is a transparent pointer.
    unsafe { ffi::dpl_extend_named_list(module, Str::of(name), clear, first, nodes.len()) }
}

fn nodes_of<'ctx>(list: LLVMNamedMDNodeRef) -> Vec<Metadata<'ctx>> {
    // SAFETY: both callers pass a list of a live module.
    ffi::collect(
        |raw| Metadata::wrap(raw.cast()),
        |visit| unsafe { ffi::dpl_each_list_node(list, visit) },
    )
}
