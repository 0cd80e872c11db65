//! Makes the copy of a kernel that runs once the layer has proved its claims.

use crate::bounds::base::helpers::Use;
use crate::bounds::base::names::original_name;
use crate::ir::prelude::*;
use device_llvm::Global;
use runtime_abi::sanitizer::Spare;
use rustc_hash::FxHashMap;

/// Copies `kernel`, which may be a twin, without the `claimed` checks.
pub fn add<'m>(kernel: Global<'m>, claimed: &[Use<'m>]) -> Global<'m> {
    let copy = kernel.duplicate(&format!(
        "{}{}",
        Spare::Proved.prefix(),
        original_name(kernel)
    ));
    let copy_of: FxHashMap<_, _> = kernel
        .instructions()
        .into_iter()
        .zip(copy.instructions())
        .collect();
    for &(user, index) in claimed {
        copy_of[&user].set_operand(index, user.operand(index).ty().constant(1));
    }
    copy.prune();
    copy
}
