//! Building an image from a module's own globals, without copying them, and undoing that.

use crate::{Global, ModuleExt, ffi};
use inkwell::module::Module;

/// Undoes changes to globals' linkage, visibility, comdat and function attributes when dropped.
#[derive(Default)]
pub struct Journal<'ctx>(Vec<(Global<'ctx>, ffi::GlobalState)>);

impl<'ctx> Journal<'ctx> {
    /// Records the global's state and returns the global, ready to be changed.
    pub fn edit(&mut self, global: Global<'ctx>) -> Global<'ctx> {
        let mut state = ffi::GlobalState::default();
        // SAFETY: the global is live, and the state has the size that the shim asserts.
        unsafe { ffi::dpl_save_state(global.raw(), &mut state) };
        self.0.push((global, state));
        global
    }

    /// Makes the changes permanent.
    pub fn commit(mut self) {
        self.0.clear();
    }
}

impl Drop for Journal<'_> {
    fn drop(&mut self) {
        while let Some((global, state)) = self.0.pop() {
            // SAFETY: the state was saved from this global, which has not been erased since.
            unsafe { ffi::dpl_restore_state(global.raw(), &state) }
        }
    }
}

/// A module that holds another module's globals until it is dropped.
///
/// The globals return in a different order. Their use lists still include the lender's code.
pub struct Loan<'a, 'ctx> {
    lender: &'a Module<'ctx>,
    module: Module<'ctx>,
}

impl<'a, 'ctx> Loan<'a, 'ctx> {
    /// Moves the globals, in this order, to an empty module like `lender`. They must include
    /// every global that they refer to.
    pub fn new(lender: &'a Module<'ctx>, globals: impl IntoIterator<Item = Global<'ctx>>) -> Self {
        let module = lender.empty_like();
        for global in globals {
            global.move_to_end_of(&module);
        }
        Self { lender, module }
    }

    /// The module that holds the globals.
    pub fn module(&self) -> &Module<'ctx> {
        &self.module
    }
}

impl Drop for Loan<'_, '_> {
    fn drop(&mut self) {
        for global in self.module.all_globals() {
            global.move_to_end_of(self.lender);
        }
    }
}
