//! A module with one byte for each bare kernel, by which the finished image shows that it is bare.

use crate::ir_file;
use crate::temporary;
use anyhow::Result;
use device_llvm::inkwell::GlobalVisibility;
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::{Linkage, Module};
use device_pass::ir::GLOBAL_MEMORY;
use device_pass::ir::prelude::*;
use runtime_abi::image::openmp::BARE_MARK_SUFFIX;
use std::path::Path;

/// The marks for one image.
pub struct BareMarks<'ctx>(Module<'ctx>);

impl<'ctx> BareMarks<'ctx> {
    pub fn new(context: &'ctx Context) -> Self {
        Self(context.create_module("bare-marks"))
    }

    /// Marks some kernels of `owner`.
    pub fn add(&mut self, owner: &Module<'_>, kernels: &[String]) {
        let module = &self.0;
        module.set_triple(&owner.get_triple());
        module.set_data_layout(&owner.get_data_layout());
        let names = kernels
            .iter()
            .map(|kernel| format!("{kernel}{BARE_MARK_SUFFIX}"));
        for name in names.filter(|name| module.find(name).is_none()) {
            let one = module.integer_type(8).constant(1);
            let mark = module.define_variable(name, GLOBAL_MEMORY, one);
            mark.set_linkage(Linkage::WeakAny);
            mark.set_visibility(GlobalVisibility::Protected);
        }
    }

    /// Writes the module as bitcode, unless it is empty.
    pub fn write_if_any(&self, path: &Path) -> Result<()> {
        if self.0.variables().is_empty() {
            return Ok(());
        }
        temporary::write(path, &ir_file::bitcode(&self.0))
    }
}
