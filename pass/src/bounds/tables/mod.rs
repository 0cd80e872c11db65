//! The last stage: adds an image's state and tables, and links the support code that uses them.

mod support;
mod variables;

pub use variables::Placed;

use crate::bounds::base::context::Context;
use crate::bounds::base::target::Target;
use crate::bounds::trace::objects::key_of;
use crate::ir::prelude::*;
use anyhow::Result;
use device_llvm::{Global, Unit};
use runtime_abi::sanitizer::{Catalog, Coverage, LEFT_PREFIX, STATE_SYMBOL, Signature};

/// Whether `unit` is a finished image.
pub fn are_present(unit: Unit<'_>) -> bool {
    unit.variables()
        .iter()
        .any(|variable| variable.label().starts_with(STATE_SYMBOL))
}

/// Adds the tables, and defines the helpers that checks call.
pub fn add<'m>(
    context: Context<'m>,
    catalog: &Catalog,
    coverage: &Coverage,
    signatures: &[Signature],
    placed: &[Placed<'m>],
) -> Result<()> {
    let catalog = catalog.encode();
    let suffix = (context.target == Target::Spir).then(|| suffix(context.unit, &catalog));
    let variables = variables::define(context, &catalog, &coverage.encode(), signatures, placed);
    support::link(context)?;
    if context.target == Target::Nvptx {
        // PTX defines a variable ahead of those that name it. Left to the back end, their order would vary.
        let [state, ..] = variables;
        state.move_to_end();
    }
    for variable in variables {
        // On SPIR, external linkage keeps a variable, and `llvm.used` would be one more of them.
        match &suffix {
            Some(suffix) => _ = variable.named(format!("{}{suffix}", variable.label())),
            None => context.unit.keep(variable),
        }
    }
    Ok(())
}

/// Tells the PTX rewriter to check a kernel.
pub fn leave<'m>(context: Context<'m>, kernel: Global<'m>) {
    let (unit, name) = (context.unit, format!("{LEFT_PREFIX}{}", kernel.label()));
    unit.keep(unit.define_variable(&name, context.target.global_space(), unit.word(0).value()));
}

/// SYCL links several images into one program, so there each needs names of its own.
fn suffix(unit: Unit<'_>, catalog: &[u8]) -> String {
    let defined = unit
        .functions()
        .into_iter()
        .filter(|at| !at.is_declaration());
    let names: Vec<_> = defined.map(|function| function.label()).collect();
    format!("_{:016x}", key_of(&(catalog, names)))
}
