//! Finds the roots that are among a kernel's arguments, so that the launch can pass their bounds.

use super::pointers::Derivation;
use crate::bounds::base::context::Context;
use crate::bounds::find::access::Access;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Opcode, Value};
use runtime_abi::sanitizer::{Access as Direction, Root};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The size of a pointer among the arguments.
const WORD: u64 = 8;

/// Each value of `kernel` that is a pointer just as the launch passed it, in the order of the code.
pub fn roots<'m>(context: Context<'m>, kernel: Global<'m>) -> Vec<(Value<'m>, Root)> {
    let parameters = kernel.parameters();
    let written = (parameters.iter())
        .filter(|parameter| parameter.held_type().is_some())
        .filter_map(|&parameter| Some((parameter, written_bytes(context, parameter)?)))
        .collect();
    let pointers = (parameters.into_iter().chain(kernel.instructions()))
        .filter(|value| value.ty().is_pointer() && context.target.may_be_granted(*value));
    pointers
        .filter_map(|pointer| Some((pointer, place(context, pointer, &written)?)))
        .collect()
}

/// For each structure that is passed by value, all bytes that the kernel may change.
type Written<'m> = FxHashMap<Value<'m>, Vec<Range<u64>>>;

fn place<'m>(context: Context<'m>, mut value: Value<'m>, written: &Written<'m>) -> Option<Root> {
    let layout = context.unit.layout();
    if value.is(Opcode::IntToPtr) {
        value = Some(value.operand(0)).filter(|number| number.ty().bits() == Some(64))?;
    }
    if value.kind() == Kind::Parameter && value.held_type().is_none() {
        return Some(Root {
            parameter: value.parameter_index(),
            offset: 0,
        });
    }
    (layout.store_size(value.ty()) == Some(WORD)).then_some(())?;
    // The optimiser joins loads into vectors.
    let (load, lane) = match value.is(Opcode::ExtractElement) {
        true => (value.operand(0), value.operand(1).integer()?),
        false => (value, 0),
    };
    let (holder, offset) = layout.constant_base(load.is(Opcode::Load).then(|| load.operand(0))?);
    let offset = (u64::try_from(offset).ok()?).checked_add(lane.checked_mul(WORD)?)?;
    let end = offset.checked_add(WORD)?;
    let is_kept =
        (written.get(&holder)?.iter()).all(|bytes| bytes.end <= offset || end <= bytes.start);
    (is_kept && end <= layout.allocation_size(holder.held_type()?)?).then_some(Root {
        parameter: holder.parameter_index(),
        offset: offset.try_into().ok()?,
    })
}

/// Gives `None` if that cannot be told.
fn written_bytes<'m>(context: Context<'m>, parameter: Value<'m>) -> Option<Vec<Range<u64>>> {
    let (mut pending, mut written) = (vec![parameter], Vec::new());
    if parameter.is_only_read() {
        return Some(written);
    }
    while let Some(pointer) = pending.pop() {
        for user in pointer.users() {
            if user.ty().is_pointer()
                && matches!(
                    Derivation::of(user),
                    Derivation::Same(_) | Derivation::Element(_)
                )
            {
                pending.push(user);
                continue;
            }
            let Some(mut access) = Access::of(context, user) else {
                user.is(Opcode::ICmp).then_some(())?;
                continue;
            };
            access.retain(|at| at == pointer);
            (access.spans.len() == user.operands().filter(|&at| at == pointer).count())
                .then_some(())?;
            for span in (access.spans.iter()).filter(|span| span.direction == Direction::Write) {
                let (skip, length) = span.constant_extent(user)?;
                let (base, offset) = context.unit.layout().constant_base(pointer);
                let start = u64::try_from(offset.checked_add(skip)?)
                    .ok()
                    .filter(|_| base == parameter)?;
                written.push(start..start.checked_add(length)?);
            }
        }
    }
    Some(written)
}
