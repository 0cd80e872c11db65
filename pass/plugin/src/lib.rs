//! The passes as a plugin for `opt` and `clang`.
//!
//! `opt` runs them by name: `device-redzones` and `device-bounds`, or the latter's stages
//! `device-bounds<early>` and `device-bounds<finish>`. In `clang`, loading the plugin turns bounds
//! checks on. `register.cpp` says where in the pipeline each stage runs.
//!
//! `handover.h` lists what the plugin does besides, for the link that follows a compile.

mod ffi;

use anyhow::{Result, anyhow};
use device_llvm::inkwell::module::Module;
use device_llvm::inkwell::values::FunctionValue;
use device_pass::bounds::{self, IgnoreList, Product};
use device_pass::redzones;
use ffi::Step;
use std::sync::LazyLock;

static IGNORED: LazyLock<Result<IgnoreList>> =
    LazyLock::new(|| IgnoreList::read(&ffi::ignore_lists()));

/// Runs one step, and gives whether the module may have changed.
fn run(step: Step, module: &Module<'_>, function: Option<FunctionValue<'_>>) -> Result<bool> {
    if !bounds::is_device_code(module) {
        return Ok(false);
    }
    let ignored = || IGNORED.as_ref().map_err(|error| anyhow!("{error:#}"));
    match step {
        Step::Redzones => return Ok(redzones::run(module)? != 0),
        Step::Early => bounds::check_early(module, ignored()?)?,
        // A bad list was reported by the early step; once is enough.
        Step::Inlined => {
            let inlined = function.zip(ignored().ok());
            return inlined.map_or(Ok(false), |(function, ignored)| {
                bounds::check_inlined(module, function, ignored)
            });
        }
        Step::Finish | Step::FinishLinked => {
            let product = match step {
                Step::Finish if ffi::dpl_plugin_leaves_large_kernels() => Product::Rewritten,
                Step::Finish => Product::Whole,
                _ => Product::Relocatable,
            };
            for warning in bounds::finish_as(module, ignored()?, product)?.warnings() {
                eprintln!("DeviceSanitizer: warning: {warning}");
            }
        }
    }
    Ok(true)
}
