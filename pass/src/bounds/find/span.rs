//! The bytes that an instruction touches through one pointer.

use crate::ir::prelude::*;
use device_llvm::{Opcode, Unit, Value};
use runtime_abi::sanitizer::Access as Direction;
use std::iter::successors;

/// A number that an instruction states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Fixed(u64),
    /// The value of this operand.
    Operand(u32),
}

/// Where the bytes lie, from the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `length` bytes, after `skip`.
    Run { skip: i64, length: Amount },
    /// `length` bytes, after `stride` times as many as operand `index` says.
    Element {
        index: u32,
        stride: u64,
        length: u64,
    },
    /// From the first to the last of `count` rows of `length` elements, `stride` elements apart.
    Rows {
        count: Amount,
        stride: Amount,
        length: u64,
        element_bits: u64,
    },
    /// So many bytes for each member of the sub-group.
    SubGroup(u64),
    /// The lanes of `lane_size` bytes from the first to the last that operand `mask` selects.
    Masked { mask: u32, lane_size: u64 },
}

impl Shape {
    pub fn bytes(length: Amount) -> Self {
        Self::Run { skip: 0, length }
    }

    pub fn fixed(length: u64) -> Self {
        Self::bytes(Amount::Fixed(length))
    }

    /// The numbers that it is made of.
    fn amounts(self) -> Vec<Amount> {
        match self {
            Self::Run { length, .. } => vec![length],
            Self::Element { index, .. } => vec![Amount::Operand(index)],
            Self::Rows { count, stride, .. } => vec![count, stride],
            Self::SubGroup(_) | Self::Masked { .. } => Vec::new(),
        }
    }
}

/// One run of bytes that an instruction touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The operand that points at it, or holds its address as an integer.
    pub operand: u32,
    pub shape: Shape,
    pub direction: Direction,
}

impl Span {
    pub fn new(operand: u32, shape: Shape, direction: Direction) -> Self {
        Self {
            operand,
            shape,
            direction,
        }
    }

    /// Whether `instruction` has the operands that this names, in the right types.
    pub fn suits(&self, instruction: Value<'_>) -> bool {
        let is_number = |amount| match amount {
            Amount::Fixed(_) => true,
            Amount::Operand(index) => {
                (instruction.get_operand(index)).is_some_and(|value| value.ty().bits().is_some())
            }
        };
        let pointer = instruction.get_operand(self.operand).and_then(as_pointer);
        pointer.is_some() && self.shape.amounts().into_iter().all(is_number)
    }

    /// The pointer, in an instruction that this suits.
    pub fn pointer<'m>(&self, instruction: Value<'m>) -> Value<'m> {
        as_pointer(instruction.operand(self.operand)).expect("the span suits the instruction")
    }

    /// The power of two that the pointer must be a multiple of, as far as any device cares.
    pub fn alignment<'m>(&self, unit: Unit<'m>, instruction: Value<'m>) -> u64 {
        const WIDEST: u64 = 16;
        let stated = match instruction.is(Opcode::Call) {
            true => instruction.argument_alignment(self.operand),
            false => instruction.stated_alignment(),
        };
        let stated = stated.unwrap_or(1).min(WIDEST);
        // A member of a structure states more than it needs, unless it is loaded along with others.
        match self.constant_extent(instruction) {
            Some((0, length @ 1..)) if length % stated == 0 => stated,
            Some((0, length @ 1..)) => {
                let joined = self.joined_length(unit, instruction, length);
                stated.min(joined.map_or(1 << length.trailing_zeros(), |all| 1 << all.ilog2()))
            }
            _ => 1,
        }
    }

    /// The bytes that the back end can move at once, if like accesses nearby carry on where this ends.
    fn joined_length<'m>(
        &self,
        unit: Unit<'m>,
        instruction: Value<'m>,
        length: u64,
    ) -> Option<u64> {
        const NEARBY: usize = 48;
        let is_like = |at: &Value<'m>| {
            at.opcode() == instruction.opcode() && (at.is(Opcode::Load) || at.is(Opcode::Store))
        };
        let place = |at| unit.layout().constant_base(self.pointer(at));
        let nearby = |step: fn(Value<'m>) -> _| {
            successors(step(instruction), move |&at| step(at)).take(NEARBY)
        };
        let others = nearby(Value::previous).chain(nearby(Value::next));
        let places: Vec<_> = others.filter(is_like).map(place).collect();
        let (base, start) = place(instruction);
        let is_taken =
            |count: &u64| places.contains(&(base, start.wrapping_add_unsigned(count * length)));
        Some(length * ((1..).take_while(is_taken).last()? + 1))
    }

    /// The bytes before it and the bytes in it, if both are constants.
    pub fn constant_extent(&self, instruction: Value<'_>) -> Option<(i64, u64)> {
        let Shape::Run { skip, length } = self.shape else {
            return None;
        };
        match length {
            Amount::Fixed(length) => Some((skip, length)),
            Amount::Operand(index) => Some((skip, instruction.operand(index).integer()?)),
        }
    }
}

/// The pointer that `value` is, or is the address of. Inline PTX takes shared addresses as integers.
fn as_pointer(mut value: Value<'_>) -> Option<Value<'_>> {
    const CONVERSIONS: [&str; 4] = [
        "__nvvm_get_smem_pointer",
        "__nv_cvta_generic_to_shared_impl",
        "_ZL24__cvta_generic_to_sharedPKv",
        "_ZL24__cvta_generic_to_globalPKv",
    ];
    while !value.ty().is_pointer() {
        let converts = match value.opcode()? {
            Opcode::PtrToInt | Opcode::Trunc | Opcode::ZExt => true,
            _ => CONVERSIONS.contains(&&*value.callee()?.label()) && value.arguments().len() == 1,
        };
        value = converts.then(|| value.operand(0))?;
    }
    Some(value)
}
