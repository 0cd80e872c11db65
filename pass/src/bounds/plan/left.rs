//! Picks the kernels whose remaining checks are left to the PTX rewriter.
//!
//! Each check here is a branch, and the back end takes the square of a function's blocks. The rewriter's have none.

use super::needs::Pending;
use super::spares::has_any_block;
use crate::bounds::find::user_code::is_built_in;
use crate::ir::prelude::*;
use device_llvm::{Global, Opcode, Value};
use runtime_abi::sanitizer::SYMBOL_PREFIX;

/// The fewest accesses in doubt that make a kernel large.
const ACCESSES: usize = 128;

/// Such a kernel calls no code that wants bounds, and needs no spare to fit its blocks.
pub fn kernels<'m>(functions: &[Global<'m>], accesses: &Pending<'m>) -> Vec<Global<'m>> {
    let stays_inside = |at: Value<'m>| {
        let is_plain = |callee: Global<'m>| {
            callee.is_declaration()
                && (is_built_in(callee) || callee.label().starts_with(SYMBOL_PREFIX))
        };
        !at.is(Opcode::Call) || at.assembly().is_some() || at.callee().is_some_and(is_plain)
    };
    let is_large = |kernel: &Global<'m>| {
        kernel.is_kernel()
            && accesses
                .get(kernel)
                .is_some_and(|all| all.len() >= ACCESSES)
            && !has_any_block(*kernel)
            && !kernel.has_builtin_attribute("optnone")
            && kernel.instructions().into_iter().all(stays_inside)
    };
    functions.iter().copied().filter(is_large).collect()
}
