//! Writes the small computations that checks are made of.

use super::bounds::Bounds;
use super::declare;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::find::span::{Amount, Shape, Span};
use crate::bounds::plan::linear::Term;
use crate::ir::prelude::*;
use device_llvm::inkwell::IntPredicate;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::types::IntType;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Opcode, Value};
use runtime_abi::sanitizer::Tag;

/// Computes what [`Helper::Fits`] stands for. An access of no bytes fits anywhere.
pub fn fits<'m>(
    builder: &Builder<'m>,
    offset: IntValue<'m>,
    width: IntValue<'m>,
    size: IntValue<'m>,
) -> IntValue<'m> {
    let small_enough = builder.compare(width, IntPredicate::ULE, size);
    let early_enough = builder.compare(offset, IntPredicate::ULE, builder.sub(size, width));
    builder.or(
        builder.is_zero(width.value()),
        builder.and(small_enough, early_enough),
    )
}

/// Computes whether `number` is a multiple of the power of two `alignment`.
pub fn is_aligned<'m>(builder: &Builder<'m>, number: IntValue<'m>, alignment: u64) -> IntValue<'m> {
    let rest = builder.and(number, number.get_type().constant(alignment - 1));
    builder.is_zero(rest.value())
}

/// Computes the bounds of a pointer that is known only at run time.
pub fn look_up<'m>(context: Context<'m>, builder: &Builder<'m>, root: Value<'m>) -> Bounds<'m> {
    let (unit, root) = (context.unit, address(context, builder, root));
    let arguments = [root.value(), unit.word(0).value()];
    let found = builder.call(declare::helper(context, Helper::LookUp), &arguments);
    Bounds {
        offset: builder.member(found, 0),
        size: builder.member(found, 1),
        object: tagged(context, builder, root),
    }
}

/// Computes the object of a root that is looked up.
pub fn tagged<'m>(context: Context<'m>, builder: &Builder<'m>, root: IntValue<'m>) -> IntValue<'m> {
    let low = builder.and(root, context.unit.word((1 << 48) - 1));
    builder.or(low, context.unit.word(Tag::ROOT))
}

/// The root that `object` was [`tagged`] from, if it was.
pub fn untagged(object: IntValue<'_>) -> Option<IntValue<'_>> {
    let is_tag = object.is(Opcode::Or) && object.operand(1).integer() == Some(Tag::ROOT);
    (is_tag && object.operand(0).is(Opcode::And)).then(|| object.operand(0).operand(0).int())
}

/// Computes the number under which `pointer` is looked up; zero if it never is.
pub fn address<'m>(
    context: Context<'m>,
    builder: &Builder<'m>,
    pointer: Value<'m>,
) -> IntValue<'m> {
    let Context { unit, target, .. } = context;
    target.lookup_space(pointer).map_or(unit.word(0), |space| {
        let pointer = builder.to_pointer(pointer, unit.pointer_type(space));
        builder.to_integer(pointer, unit.integer_type(64))
    })
}

/// Computes one term of an offset.
pub fn term<'m>(builder: &Builder<'m>, term: Term<'m>, word: IntType<'m>) -> IntValue<'m> {
    let value = builder.resize(term.value, word, term.signed);
    builder.mul(value, word.constant(term.scale.cast_unsigned()))
}

/// Computes the bytes before `span` and the bytes in it.
pub fn extent<'m>(context: Context<'m>, span: &Span, instruction: Value<'m>) -> [IntValue<'m>; 2] {
    let builder = Builder::before(instruction);
    let word = |value| context.unit.word(value);
    let widened = |value| builder.resize(value, word(0).get_type(), false);
    let number = |amount| match amount {
        Amount::Fixed(value) => word(value),
        Amount::Operand(index) => widened(instruction.operand(index).int()),
    };
    match span.shape {
        Shape::Run { skip, length } => [word(skip.cast_unsigned()), number(length)],
        Shape::Element {
            index,
            stride,
            length,
        } => [
            builder.mul(number(Amount::Operand(index)), word(stride)),
            word(length),
        ],
        Shape::Rows {
            count,
            stride,
            length,
            element_bits,
        } => {
            let count = number(count);
            let last_row = builder.mul(builder.sub(count, word(1)), number(stride));
            let elements = builder.add(last_row, word(length));
            let bytes = match element_bits {
                ..8 => builder.divide(elements, word(8 / element_bits)),
                _ => builder.mul(elements, word(element_bits / 8)),
            };
            let is_empty = builder.compare(count, IntPredicate::EQ, word(0));
            [word(0), builder.select(is_empty, word(0), bytes)]
        }
        Shape::SubGroup(each) => {
            let members = builder.ask(declare::helper(context, Helper::SubGroupSize), &[]);
            [word(0), builder.mul(widened(members), word(each))]
        }
        Shape::Masked { mask, lane_size } => {
            let mask = instruction.operand(mask);
            let count = mask.ty().lanes().map_or(0, |(_, count)| count);
            let selected = |lane| builder.lane(mask, word(lane));
            let (mut start, mut end) = (word(0), word(0));
            for lane in 0..count {
                let mirrored = count - 1 - lane;
                start = builder.select(selected(mirrored), word(mirrored * lane_size), start);
                end = builder.select(selected(lane), word((lane + 1) * lane_size), end);
            }
            [start, builder.sub(end, start)]
        }
    }
}
