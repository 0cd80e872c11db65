//! A module's globals and named metadata, as handles.

use crate::ffi::{self, Str};
use crate::{Global, GlobalKind, Layout, Metadata, Type, Value};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMNamedMDNodeRef;
use inkwell::llvm_sys::target::LLVMGetModuleDataLayout;
use inkwell::module::Module;

/// What inkwell's [`Module`] lacks.
pub trait ModuleExt<'ctx> {
    /// Every function, variable, alias and ifunc; those of one kind are in module order.
    fn all_globals(&self) -> Vec<Global<'ctx>>;
    /// The functions, in module order.
    fn functions(&self) -> Vec<Global<'ctx>>;
    /// The variables, in module order.
    fn variables(&self) -> Vec<Global<'ctx>>;
    /// The global of any kind with this name.
    fn find(&self, name: impl AsRef<[u8]>) -> Option<Global<'ctx>>;
    /// The target triple.
    fn triple_text(&self) -> String;
    /// Sizes and offsets by the module's data layout.
    fn layout(&self) -> Layout<'_>;
    /// Each named metadata list with its nodes, in module order.
    fn named_lists(&self) -> Vec<(Vec<u8>, Vec<Metadata<'ctx>>)>;
    /// The nodes of a named metadata list.
    fn named_list(&self, name: &str) -> Option<Vec<Metadata<'ctx>>>;
    /// Sets the nodes of a named metadata list. A new list goes last.
    fn set_named_list(&self, name: impl AsRef<[u8]>, nodes: &[Metadata<'ctx>]);
    /// Removes a named metadata list, if it exists.
    fn remove_named_list(&self, name: impl AsRef<[u8]>);
    /// The function of this name, which is declared with this type if it is new.
    fn declare(&self, name: &[u8], result: Type<'ctx>, parameters: &[Type<'ctx>]) -> Global<'ctx>;
    /// Appends an external, writable variable.
    fn define_variable(
        &self,
        name: impl AsRef<[u8]>,
        initializer: Value<'ctx>,
        address_space: u32,
    ) -> Global<'ctx>;
    /// A module with the same context, names, triple, data layout and assembly, and nothing in it.
    fn empty_like(&self) -> Module<'ctx>;
}

impl<'ctx> ModuleExt<'ctx> for Module<'ctx> {
    fn all_globals(&self) -> Vec<Global<'ctx>> {
        // SAFETY: the module is live, and the shim visits globals.
        ffi::collect(
            |raw| Global::wrap(raw.cast()),
            |visit| unsafe { ffi::dpl_each_global(self.as_mut_ptr(), visit) },
        )
    }

    fn functions(&self) -> Vec<Global<'ctx>> {
        of_kind(self, GlobalKind::Function)
    }

    fn variables(&self) -> Vec<Global<'ctx>> {
        of_kind(self, GlobalKind::Variable)
    }

    fn find(&self, name: impl AsRef<[u8]>) -> Option<Global<'ctx>> {
        // SAFETY: the module is live, and the name outlives the call.
        let raw = unsafe { ffi::dpl_find_global(self.as_mut_ptr(), Str::of(&name)) };
        (!raw.is_null()).then(|| Global::wrap(raw))
    }

    fn triple_text(&self) -> String {
        // SAFETY: the bytes belong to the module and are copied at once.
        let triple = unsafe { ffi::dpl_triple(self.as_mut_ptr()).get() };
        String::from_utf8_lossy(triple.unwrap_or_default()).into_owned()
    }

    fn layout(&self) -> Layout<'_> {
        // SAFETY: the layout belongs to the module, which the result borrows.
        Layout::wrap(unsafe { LLVMGetModuleDataLayout(self.as_mut_ptr()) })
    }

    fn named_lists(&self) -> Vec<(Vec<u8>, Vec<Metadata<'ctx>>)> {
        let describe = |raw: *mut std::ffi::c_void| {
            let mut size = 0;
            // SAFETY: the shim visits named lists, and the name is copied at once.
            let name = unsafe { ffi::bytes(LLVMGetNamedMetadataName(raw.cast(), &mut size), size) };
            (name.to_vec(), nodes_of(raw.cast()))
        };
        // SAFETY: the module is live.
        ffi::collect(describe, |visit| unsafe {
            ffi::dpl_each_named_list(self.as_mut_ptr(), visit)
        })
    }

    fn named_list(&self, name: &str) -> Option<Vec<Metadata<'ctx>>> {
        // SAFETY: the module is live, and the name outlives the call.
        let list =
            unsafe { LLVMGetNamedMetadata(self.as_mut_ptr(), name.as_ptr().cast(), name.len()) };
        (!list.is_null()).then(|| nodes_of(list))
    }

    fn set_named_list(&self, name: impl AsRef<[u8]>, nodes: &[Metadata<'ctx>]) {
        assert!(
            nodes.iter().all(|node| node.is_node()),
            "a named list holds only nodes"
        );
        // SAFETY: each item is a node, and `Metadata` is a transparent pointer.
        unsafe {
            ffi::dpl_set_named_list(
                self.as_mut_ptr(),
                Str::of(&name),
                nodes.as_ptr().cast(),
                nodes.len(),
            )
        }
    }

    fn remove_named_list(&self, name: impl AsRef<[u8]>) {
        // SAFETY: the module is live, and no handle to a list is ever given out.
        unsafe { ffi::dpl_remove_named_list(self.as_mut_ptr(), Str::of(&name)) }
    }

    fn declare(&self, name: &[u8], result: Type<'ctx>, parameters: &[Type<'ctx>]) -> Global<'ctx> {
        self.find(name).unwrap_or_else(|| {
            let ty = result.function(parameters);
            // SAFETY: the module is live and the type is a function type of its context.
            let function =
                Global::wrap(unsafe { LLVMAddFunction(self.as_mut_ptr(), c"".as_ptr(), ty.raw()) });
            function.value().set_name(name);
            function
        })
    }

    fn define_variable(
        &self,
        name: impl AsRef<[u8]>,
        initializer: Value<'ctx>,
        address_space: u32,
    ) -> Global<'ctx> {
        assert!(initializer.is_constant(), "an initializer is a constant");
        // SAFETY: the module is live, and the initializer is a constant of the variable's type.
        let variable = Global::wrap(unsafe {
            let raw = LLVMAddGlobalInAddressSpace(
                self.as_mut_ptr(),
                initializer.ty().raw(),
                c"".as_ptr(),
                address_space,
            );
            LLVMSetInitializer(raw, initializer.raw());
            raw
        });
        variable.value().set_name(name);
        variable
    }

    fn empty_like(&self) -> Module<'ctx> {
        // SAFETY: the shim hands over a new module of the same context.
        unsafe { Module::new(ffi::dpl_empty_module_like(self.as_mut_ptr())) }
    }
}

fn of_kind<'ctx>(module: &Module<'ctx>, kind: GlobalKind) -> Vec<Global<'ctx>> {
    let mut globals = module.all_globals();
    globals.retain(|global| global.kind() == kind);
    globals
}

fn nodes_of<'ctx>(list: LLVMNamedMDNodeRef) -> Vec<Metadata<'ctx>> {
    // SAFETY: both callers pass a list of a live module.
    ffi::collect(
        |raw| Metadata::wrap(raw.cast()),
        |visit| unsafe { ffi::dpl_each_list_node(list, visit) },
    )
}
