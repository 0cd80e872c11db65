//! Links in the device support code, whose source is in `support/`.

use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::base::target::Target;
use crate::bounds::emit::declare;
use crate::ir::prelude::*;
use anyhow::{Result, anyhow};
use device_llvm::inkwell::module::Linkage;
use device_llvm::{Global, Kind, Opcode, Unit, Value, erase_all};
use runtime_abi::sanitizer::SYMBOL_PREFIX;
use std::iter::successors;

/// The support code's function behind [`Helper::LookUp`].
const BOUNDS: &str = "__devsan_bounds";

/// Defines the helpers that the image still calls. Its state and pieces must be there already.
pub fn link(context: Context<'_>) -> Result<()> {
    let Context { unit, target, .. } = context;
    let code = match target {
        Target::Amdgcn => include_str!("support/generated/amdgcn.ll"),
        Target::Host => include_str!("support/generated/host.ll"),
        Target::Nvptx => include_str!("support/generated/nvptx.ll"),
        Target::Spir => include_str!("support/generated/spir.ll"),
    };
    unit.link(code.as_bytes())
        .map_err(|reason| anyhow!("cannot add the sanitizer's device code: {reason}"))?;
    let names = Helper::DEFINED
        .map(Helper::name)
        .into_iter()
        .chain([BOUNDS]);
    for function in names.filter_map(|name| unit.find_function(name)) {
        declare::keep_openmp_mode(function);
        function.set_linkage(Linkage::Internal);
    }
    if target != Target::Host && unit.has_flag("openmp-device") {
        keep_look_ups_whole(unit);
        // OpenMP's optimiser would use up its rounds on the loops of this, and then leave the kernels as they are.
        for name in [Helper::ReportGranted.name(), Helper::ReportAny.name()] {
            let judge = unit
                .find_function(name)
                .expect("the support code defines it");
            judge.add_builtin_attribute("optnone");
        }
    }
    erase_unused(unit);
    Ok(())
}

/// Makes the look-up of a parameter one pure call. Once an OpenMP region is inlined into its kernel's
/// loop, that call moves ahead of the loop. Of an inlined look-up only pieces would, and hold registers.
fn keep_look_ups_whole(unit: Unit<'_>) {
    let Some(inlined) = unit.find_function(Helper::LookUp.name()) else {
        return;
    };
    let whole = inlined.duplicate(&format!("{}_once", inlined.label()));
    whole.remove_attribute("alwaysinline");
    whole.limit_effects(false);
    for attribute in ["noinline", "speculatable", "willreturn", "nosync"] {
        whole.add_builtin_attribute(attribute);
    }
    let is_cast = |at: &Value<'_>| at.is(Opcode::PtrToInt) || at.is(Opcode::AddrSpaceCast);
    for call in inlined.calls() {
        let mut casts = successors(Some(call.operand(0)), |at| {
            is_cast(at).then(|| at.operand(0))
        });
        if casts.any(|at| at.kind() == Kind::Parameter) {
            call.set_callee(whole);
        }
    }
}

fn erase_unused(unit: Unit<'_>) {
    let is_unused = |function: &Global<'_>| {
        function.label().starts_with(SYMBOL_PREFIX)
            && !function.is_kernel()
            && function.users().is_empty()
    };
    while let Some(function) = unit.functions().into_iter().find(is_unused) {
        erase_all(&[function]);
    }
}
