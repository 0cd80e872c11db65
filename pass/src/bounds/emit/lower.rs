//! Turns the calls that stand for checks into plain code.

use super::{compute, fast_path, large, reports};
use crate::bounds::base::blame;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::{self, Helper};
use crate::bounds::trace::objects::{Objects, Size};
use crate::ir::prelude::*;
use device_llvm::inkwell::builder::Builder;
use device_llvm::{Global, Opcode, Value};
use runtime_abi::sanitizer::UNBOUNDED;
use rustc_hash::FxHashSet;

/// Adds fast paths, then replaces the calls of the helpers that the support code does not define.
pub fn run(context: Context<'_>) {
    let unit = context.unit;
    let checks = [Helper::Fits, Helper::FitsBlock]
        .into_iter()
        .flat_map(|helper| helper.calls(unit));
    let checking: FxHashSet<_> = checks.map(Value::function).collect();
    for function in unit
        .functions()
        .into_iter()
        .filter(|at| checking.contains(at))
    {
        blame::at(function);
        fast_path::prepare(function);
        for function in large::split(context, function)
            .into_iter()
            .chain([function])
        {
            fast_path::add(context, function);
            compare(function);
            function.prune();
        }
    }
    reports::lower(context);
}

fn compare(function: Global<'_>) {
    let code = function.instructions().into_iter();
    for call in code.filter(|&at| helpers::is_check(at)) {
        if !call.users().is_empty() {
            let [offset, width, size] = [0, 1, 2].map(|index| call.operand(index).int());
            let builder = Builder::before(call);
            call.replace_uses_with(if size.integer() == Some(UNBOUNDED) {
                call.ty().constant(1)
            } else {
                let is_aligned = compute::is_aligned(&builder, offset, helpers::alignment_of(call));
                builder.and(compute::fits(&builder, offset, width, size), is_aligned)
            });
        }
        call.erase();
    }
}

/// Fills in the sizes of variables that a unit only declared.
pub fn resolve_sizes<'m>(context: Context<'m>, objects: &mut Objects<'m>) {
    for call in Helper::SizeOf.calls(context.unit) {
        let address = call.operand(0);
        let pointer = address.is(Opcode::PtrToInt).then(|| address.operand(0));
        let variable = pointer
            .and_then(|pointer| context.unit.layout().constant_base(pointer).0.as_variable());
        let size =
            match variable.and_then(|variable| Some((variable, objects.size(variable.value())?))) {
                Some((variable, Size::Fixed(size))) => {
                    objects.enter_by_name(variable);
                    size
                }
                _ => UNBOUNDED,
            };
        call.replace_uses_with(context.unit.word(size));
        call.erase();
    }
}
