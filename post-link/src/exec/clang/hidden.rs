//! Keeps CUDA's hidden kernels and variables in a link of IR.
//!
//! nvlink takes no notice of visibility, so the host finds them in a plain build. But `clang-nvlink-wrapper` lets link-time
//! optimisation remove whatever is hidden: all of CUB's kernels, and any that is compiled with `-fvisibility=hidden`.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result};
use device_llvm::inkwell::GlobalVisibility;
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::Module;
use device_pass::ir::prelude::*;

use super::linker_inputs::LinkerArgs;
use crate::{ir_file, process, temporary};

/// Replaces each input that has some by a copy in `folder`, in which they are visible.
pub fn reveal(inputs: &mut LinkerArgs, folder: &Path) -> Result<ExitCode> {
    let copy = |number: usize| folder.join(format!("visible-{number}.bc"));
    let status = process::guarded(&inputs.label(), || {
        for (number, path) in inputs.bitcode().enumerate() {
            let (name, context) = (LinkerArgs::object_name(path), Context::create());
            let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
            let module = ir_file::read(&context, &bytes, &name)?;
            if reveal_in(&module) {
                temporary::write(&copy(number), &ir_file::bitcode(&module))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    })?;
    for (number, word) in inputs.bitcode_mut().enumerate() {
        if copy(number).exists() {
            *word = copy(number).into();
        }
    }
    Ok(status)
}

/// Says whether there were any. Clang marks the variables that the host may use as set from outside.
fn reveal_in(module: &Module<'_>) -> bool {
    let kernels = module
        .functions()
        .into_iter()
        .filter(|function| function.is_kernel());
    let variables = module
        .variables()
        .into_iter()
        .filter(|variable| variable.is_externally_initialized());
    let hidden = Vec::from_iter(
        kernels
            .chain(variables)
            .filter(|global| global.get_visibility() == GlobalVisibility::Hidden),
    );
    for global in &hidden {
        global.set_visibility(GlobalVisibility::Protected);
    }
    !hidden.is_empty()
}
