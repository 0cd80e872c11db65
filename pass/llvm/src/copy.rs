//! A private copy of some of a module's globals, for images that need edits.

use crate::{Global, ModuleExt, Value, ffi};
use inkwell::module::{Linkage, Module};

/// A module of copied globals. It shares all metadata nodes with the original, so those that
/// mention a global still mention the original one.
pub struct ModuleCopy<'ctx> {
    map: *mut ffi::ValueMap,
    module: Module<'ctx>,
}

impl<'ctx> ModuleCopy<'ctx> {
    /// Copies the globals in this order. Each comes with whether its content (body, initializer,
    /// comdat, a function's metadata) is wanted; without, it becomes an external declaration. The
    /// list must include every global that a wanted content refers to.
    pub fn new(source: &Module<'ctx>, globals: &[(Global<'ctx>, bool)]) -> Self {
        let copy = Self {
            // SAFETY: creating a map has no precondition; `drop` frees it.
            map: unsafe { ffi::dpl_map_create() },
            module: source.empty_like(),
        };
        for &(global, with_content) in globals {
            // SAFETY: the map, the module and the global are live.
            let header = Global::wrap(unsafe {
                ffi::dpl_copy_header(copy.map, copy.module.as_mut_ptr(), global.raw())
            });
            if !with_content {
                header.set_linkage(Linkage::External);
            }
        }
        // Initializers come first, so that the uses in code head each global's use list.
        let wanted = || {
            globals
                .iter()
                .filter(|(_, with_content)| *with_content)
                .map(|(global, _)| *global)
        };
        for global in wanted()
            .filter(|global| !global.is_function())
            .chain(wanted().filter(|global| global.is_function()))
        {
            // SAFETY: the global has a header by now.
            unsafe { ffi::dpl_copy_content(copy.map, global.raw()) }
        }
        copy
    }

    /// The module that holds the copies.
    pub fn module(&self) -> &Module<'ctx> {
        &self.module
    }

    /// What stands for a constant or instruction of the original now, following replacements.
    /// `None` if it, or a global in it, was not copied or has been erased.
    pub fn counterpart(&self, original: Value<'ctx>) -> Option<Value<'ctx>> {
        // SAFETY: the map and the value are live.
        Value::wrap_nullable(unsafe { ffi::dpl_map_value(self.map, original.raw()) })
    }
}

impl Drop for ModuleCopy<'_> {
    fn drop(&mut self) {
        // SAFETY: the map was made in `new` and is not used again.
        unsafe { ffi::dpl_map_dispose(self.map) }
    }
}
