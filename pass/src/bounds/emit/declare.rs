//! Declares the functions that checks call.

use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::ir::prelude::*;
use device_llvm::Global;

/// The declaration of `helper`, which is added if need be.
pub fn helper(context: Context<'_>, helper: Helper) -> Global<'_> {
    let unit = context.unit;
    unit.find_function(helper.name()).unwrap_or_else(|| {
        let [truth, number, word] = [1, 32, 64].map(|bits| unit.integer_type(bits).any());
        let pointer = |space| unit.pointer_type(space).any();
        let (result, parameters) = match helper {
            Helper::Fits => (truth, vec![word; 3]),
            Helper::FitsBlock => (truth, vec![word; 4]),
            Helper::Mark => (unit.context().void_type().any(), vec![word]),
            Helper::SizeOf => (word, vec![word]),
            Helper::LookUp => (word.array(2), vec![word; 2]),
            Helper::Fail => (number, vec![word; 7]),
            Helper::Keep => (
                unit.context().void_type().any(),
                vec![pointer(context.target.stack_space())],
            ),
            Helper::SubGroupSize | Helper::DynamicSize => (number, Vec::new()),
            Helper::Report | Helper::ReportGranted | Helper::ReportAny => {
                (number, vec![pointer(context.target.frame_space())])
            }
        };
        let function = unit.declare(
            helper.name(),
            result.function(&parameters),
            context.target.convention(),
        );
        if helper != Helper::Keep {
            function.limit_effects(matches!(helper, Helper::Fail | Helper::Mark));
        }
        // `Fail` does not promise to return, or undefined behaviour after it could delete it.
        let own = if helper == Helper::Fail {
            "cold"
        } else {
            "willreturn"
        };
        for attribute in ["nounwind", "nosync", "nocallback", "nofree", own] {
            function.add_builtin_attribute(attribute);
        }
        if helper == Helper::SizeOf {
            // Each call must go on naming one variable.
            function.add_builtin_attribute("nomerge");
        }
        keep_openmp_mode(function);
        function
    })
}

/// Keeps the OpenMP kernels that call `function` in the mode that they have without checks.
pub fn keep_openmp_mode(function: Global<'_>) {
    function.set_attribute("llvm.assume", "omp_no_openmp,ompx_spmd_amenable");
}
