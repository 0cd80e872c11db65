//! Takes an offset apart into a constant and multiples of other values.

use crate::bounds::base::helpers::Helper;
use crate::ir::prelude::*;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Opcode, Value};

/// How deep a computation is followed.
const DEPTH_LIMIT: u32 = 12;

/// How many terms an offset is split into, at most. Shared operands could make them thousands.
const TERM_LIMIT: usize = 32;

/// One variable part of an offset: an integer, extended to 64 bits and scaled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term<'m> {
    pub value: IntValue<'m>,
    pub signed: bool,
    pub scale: i64,
}

/// An offset, as terms and a constant. Offsets with the same terms lie a fixed distance apart.
#[derive(Default)]
pub struct Linear<'m> {
    pub terms: Vec<Term<'m>>,
    pub constant: i64,
    /// Whether narrow arithmetic is taken to wrap although it promises not to.
    may_wrap: bool,
}

impl<'m> Linear<'m> {
    /// The offset of a check. A heap block can be so large that a 32-bit index wraps within it.
    pub fn of_check(check: Value<'m>) -> Self {
        Self::of(
            check.operand(0).int(),
            Helper::FitsBlock.is_called_by(check),
        )
    }

    pub fn of(offset: IntValue<'m>, may_wrap: bool) -> Self {
        let mut linear = Self {
            may_wrap,
            ..Self::default()
        };
        linear.add(
            Term {
                value: offset,
                signed: true,
                scale: 1,
            },
            DEPTH_LIMIT,
        );
        linear
    }

    fn add(&mut self, term: Term<'m>, depth: u32) {
        let Term {
            value,
            signed,
            scale,
        } = term;
        let bits = value.get_type().get_bit_width();
        let number = |value: IntValue<'m>| {
            value.signed_integer().map(|number| {
                if signed || bits == 64 {
                    number
                } else {
                    number & ((1 << bits) - 1)
                }
            })
        };
        if let Some(number) = number(value) {
            self.constant = self.constant.wrapping_add(number.wrapping_mul(scale));
            return;
        }
        // Arithmetic can be moved outside an extension only if it does not wrap.
        let adds_constant = || value.is(Opcode::Add) && value.operand(1).is_const();
        let is_trusted = || !self.may_wrap || value.is(Opcode::Or) || adds_constant();
        let is_exact =
            value.never_wraps(signed) && is_trusted() || bits == 64 && !value.is(Opcode::Or);
        let part = |index, factor: i64| Term {
            value: value.operand(index).int(),
            signed,
            scale: scale.wrapping_mul(factor),
        };
        let factor = || number(value.operand(1).int());
        let parts = match value
            .opcode()
            .filter(|_| depth > 0 && self.terms.len() < TERM_LIMIT)
        {
            Some(Opcode::Add | Opcode::Or) if is_exact => Some(vec![part(0, 1), part(1, 1)]),
            Some(Opcode::Sub) if is_exact => Some(vec![part(0, 1), part(1, -1)]),
            Some(Opcode::Mul) if is_exact => factor().map(|factor| vec![part(0, factor)]),
            Some(Opcode::Shl) if is_exact => factor()
                .filter(|by| (0..62).contains(by))
                .map(|by| vec![part(0, 1 << by)]),
            Some(Opcode::SExt) if signed || bits == 64 => Some(vec![Term {
                signed: true,
                ..part(0, 1)
            }]),
            Some(Opcode::ZExt) => Some(vec![Term {
                signed: value.extends_non_negative(),
                ..part(0, 1)
            }]),
            _ => None,
        };
        match parts {
            Some(parts) => parts.into_iter().for_each(|part| self.add(part, depth - 1)),
            None => self.terms.push(term),
        }
    }
}
