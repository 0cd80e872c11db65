//! Takes from the optimiser what would let it delete a check, or a bug before it is checked.

use super::declare;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::base::names::original_name;
use crate::bounds::trace::captures::{Captures, Length};
use crate::bounds::trace::{graph, pointers};
use crate::ir::prelude::*;
use device_llvm::inkwell::builder::Builder;
use device_llvm::{Global, Opcode, Type, Unit, Value};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

/// Removes the promises that checks break. The optimiser infers again those that still hold.
pub fn forget_effects<'m>(context: Context<'m>, functions: &[Global<'m>]) {
    // On AMDGPU, a report needs the thread's numbers to be passed down to it.
    const NUMBERS: [&str; 2] = ["amdgpu-no-workitem-id", "amdgpu-no-workgroup-id"];
    let numbers: Vec<_> = NUMBERS
        .iter()
        .flat_map(|name| ["x", "y", "z"].map(|axis| format!("{name}-{axis}")))
        .collect();
    let forget = |holder: Value<'m>| {
        let promises = ["memory", "speculatable", "nosync"]
            .into_iter()
            .chain(numbers.iter().map(String::as_str));
        promises.for_each(|promise| holder.remove_attribute(promise));
    };
    let mut changed: Vec<_> = functions
        .iter()
        .copied()
        .filter(|&at| original_name(at) != at.label())
        .collect();
    for helper in [Helper::Fail, Helper::LookUp, Helper::Mark] {
        changed.extend(helper.calls(context.unit).into_iter().map(Value::function));
    }
    let mut seen = FxHashSet::default();
    let mut indirect_calls_done = false;
    while let Some(function) = changed.pop() {
        if !seen.insert(function) {
            continue;
        }
        forget(function.value());
        forget_dereferenceable(function);
        for user in function.users() {
            if user.is_instruction() {
                forget(user);
                changed.push(user.function());
            }
            if user.callee() != Some(function) && !std::mem::replace(&mut indirect_calls_done, true)
            {
                for call in functions
                    .iter()
                    .flat_map(|function| function.instructions())
                    .filter(|&call| graph::is_indirect_call(call))
                {
                    forget(call);
                    changed.push(call.function());
                }
            }
        }
    }
}

/// Keeps the `wanted` calls from losing their writes to a local array that nothing then reads.
///
/// The callee gets its checks only with the whole image, and until then such a write seems to be
/// of no use. This replaces what an earlier stage did, as an inlined call needs it no more.
pub fn keep_writes<'m>(
    context: Context<'m>,
    function: Global<'m>,
    wanted: impl Fn(Value<'m>) -> bool,
) {
    for call in function
        .instructions()
        .into_iter()
        .filter(|at| at.is(Opcode::Call))
    {
        if Helper::Keep.is_called_by(call) {
            if call.operand(0).is(Opcode::Alloca) {
                call.erase();
            }
        } else if !call.is_must_tail() && wanted(call) {
            let pointers = call
                .arguments()
                .into_iter()
                .filter(|at| at.ty().is_pointer());
            for slot in pointers
                .filter_map(|pointer| pointers::chain(pointer).find(|&at| is_array(context, at)))
            {
                Builder::after(call).call(declare::helper(context, Helper::Keep), &[slot]);
            }
        }
    }
}

/// Keeps OpenMP's optimiser from following the values in local arrays that have very many checks.
/// Its time grows with the cube of their number. It gives up on an array that unknown code sees.
pub fn hide_busy_arrays<'m>(context: Context<'m>, checked: impl Iterator<Item = Value<'m>>) {
    const BUSY: usize = 64;
    let mut counts = IndexMap::<_, usize>::new();
    for slot in
        checked.filter_map(|pointer| pointers::chain(pointer).find(|&at| is_array(context, at)))
    {
        *counts.entry(slot).or_default() += 1;
    }
    for (slot, _) in counts.into_iter().filter(|&(_, count)| count >= BUSY) {
        let builder = Builder::after(slot);
        // Not the slot itself, so that `keep_writes` leaves this call alone.
        let inside = builder.element(context.unit.integer_type(8), slot, 1);
        builder.call(declare::helper(context, Helper::Keep), &[inside]);
    }
}

fn is_array<'m>(context: Context<'m>, slot: Value<'m>) -> bool {
    slot.is(Opcode::Alloca)
        && slot.ty().address_space() == Some(context.target.stack_space())
        && (slot.held_type().and_then(Type::member_count).is_some()
            || slot.operand(0).integer() != Some(1))
}

/// Keeps callers passing the lengths of captured arrays, which only the checks to come may use.
pub fn keep_lengths<'m>(context: Context<'m>, function: Global<'m>, captures: &Captures<'m>) {
    let parameters = function.parameters();
    for capture in parameters.iter().filter_map(|&root| captures.get(root)) {
        if let Length::Parameter { index, .. } = capture.length {
            let (keep, builder) = (
                declare::helper(context, Helper::Keep),
                Builder::before(function.entry().start()),
            );
            let length = builder.to_pointer(parameters[index as usize], keep.parameters()[0].ty());
            builder.call(keep, &[length.value()]);
        }
    }
}

/// A reference may now be bound to an element outside its array, so it must not be read ahead.
pub fn forget_dereferenceable(function: Global<'_>) {
    forget_dereferenceable_arguments(function.value());
    function
        .instructions()
        .into_iter()
        .for_each(forget_dereferenceable_arguments);
}

/// The same for one function's parameters, or one call's arguments.
pub fn forget_dereferenceable_arguments(function_or_call: Value<'_>) {
    for attribute in [
        "dereferenceable",
        "dereferenceable_or_null",
        "initializes",
        "writable",
    ] {
        function_or_call.remove_attribute(attribute);
    }
}

/// Removes the calls that kept writes and lengths until the link.
pub fn remove_keeps(unit: Unit<'_>) {
    for call in Helper::Keep.calls(unit) {
        let kept = call.operand(0);
        call.erase();
        if !kept.is(Opcode::Alloca) {
            kept.erase_if_unused();
        }
    }
}
