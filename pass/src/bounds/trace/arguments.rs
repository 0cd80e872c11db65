//! Finds the values that are a kernel's arguments, and so known at its launch.

use super::pointers::Derivation;
use crate::bounds::base::context::Context;
use crate::bounds::find::access::Access;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Opcode, Value};
use runtime_abi::sanitizer::{Access as Direction, Root};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The size of a pointer among the arguments.
const WORD: u32 = 8;

/// Each value of `kernel` that is a pointer just as the launch passed it, in the order of the code.
pub fn roots<'m>(context: Context<'m>, kernel: Global<'m>) -> Vec<(Value<'m>, Root)> {
    let arguments = Arguments::of(context, kernel);
    let root = |pointer: Value<'m>| {
        let held = if pointer.is(Opcode::IntToPtr) {
            pointer.operand(0)
        } else {
            pointer
        };
        let (root, length) = arguments.place(held)?;
        (length == WORD || held.kind() == Kind::Parameter && held == pointer)
            .then_some((pointer, root))
    };
    let all = kernel.parameters().into_iter().chain(kernel.instructions());
    let pointers =
        all.filter(|value| value.ty().is_pointer() && context.target.may_be_granted(*value));
    pointers.filter_map(root).collect()
}

/// Tells where a kernel's values lie among its arguments.
pub struct Arguments<'m> {
    context: Context<'m>,
    /// For each structure that is passed by value, all bytes that the kernel may change.
    written: FxHashMap<Value<'m>, Vec<Range<u64>>>,
}

impl<'m> Arguments<'m> {
    pub fn of(context: Context<'m>, kernel: Global<'m>) -> Self {
        let written = (kernel.parameters().into_iter())
            .filter(|parameter| parameter.held_type().is_some())
            .filter_map(|parameter| Some((parameter, written_bytes(context, parameter)?)))
            .collect();
        Self { context, written }
    }

    /// The place and the length of `value`, if it is just as the launch passed it.
    pub fn place(&self, value: Value<'m>) -> Option<(Root, u32)> {
        let layout = self.context.unit.layout();
        let length = layout.store_size(value.ty())?;
        if value.kind() == Kind::Parameter && value.held_type().is_none() {
            let root = Root {
                parameter: value.parameter_index(),
                offset: 0,
            };
            return Some((root, length.try_into().ok()?));
        }
        // The optimiser joins loads into vectors.
        let (load, lane) = match value.is(Opcode::ExtractElement) && value.ty().bits() != Some(1) {
            true => (value.operand(0), value.operand(1).integer()?),
            false => (value, 0),
        };
        let (holder, offset) =
            layout.constant_base(load.is(Opcode::Load).then(|| load.operand(0))?);
        let offset = (u64::try_from(offset).ok()?).checked_add(lane.checked_mul(length)?)?;
        let end = offset.checked_add(length)?;
        let is_kept = (self.written.get(&holder)?.iter())
            .all(|bytes| bytes.end <= offset || end <= bytes.start);
        let root = Root {
            parameter: holder.parameter_index(),
            offset: offset.try_into().ok()?,
        };
        (is_kept && end <= layout.allocation_size(holder.held_type()?)?)
            .then_some((root, length.try_into().ok()?))
    }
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
