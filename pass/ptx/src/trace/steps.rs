//! Reads each value as a step that a pointer may take.

use runtime_abi::sanitizer::Root as Argument;

use super::code::Code;
use crate::flow::values::{Definition, Value};
use crate::read::syntax::{Atom, Form, Instruction, Space};

/// Where a pointer starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Root {
    Variable(usize),
    /// Of a kernel.
    Argument(Argument),
    /// Of any other function, by its position.
    Parameter(usize),
    /// A value from memory, from a call, or put together from its halves.
    Loaded(Value),
}

pub enum Step {
    /// A number that is no pointer.
    Integer,
    /// Zero or undefined, which is never used as a pointer.
    Nothing,
    /// It may be a pointer, and only its uses tell.
    Root(Root),
    /// A pointer whose bounds cannot be known.
    Lost,
    Same(Value),
    /// The low half, which is still a pointer in shared memory.
    Narrow(Value),
    Sum(Value, Value),
    /// With no first operand, a negation.
    Difference(Option<Value>, Value),
    Choice(Vec<Value>),
}

impl Step {
    pub fn of(code: &Code<'_, '_>, value: Value) -> Self {
        match &code.values.all[value] {
            Definition::Undefined | Definition::Given(Atom::Number(0)) => Self::Nothing,
            Definition::Given(Atom::Variable(at))
                if code.module.variables[*at].space != Space::Param =>
            {
                Self::Root(Root::Variable(*at))
            }
            Definition::Given(Atom::Variable(_) | Atom::Parameter(_)) => Self::Lost,
            Definition::Given(_) => Self::Integer,
            _ if !matches!(code.size(value), 4 | 8) => Self::Integer,
            Definition::Merge { arms, .. } => {
                Self::Choice(arms.iter().map(|&(_, arm)| arm).collect())
            }
            Definition::Guarded { new, old, .. } => Self::Choice(vec![*new, *old]),
            Definition::Result { instruction, .. } => Self::of_result(
                code,
                value,
                *instruction,
                &code.body.instructions[*instruction],
            ),
        }
    }

    fn of_result(
        code: &Code<'_, '_>,
        value: Value,
        position: usize,
        instruction: &Instruction<'_>,
    ) -> Self {
        let [a, b, c] = [1, 2, 3].map(|index| code.operand(position, index));
        let Some(size) = instruction.integer_size() else {
            return if instruction.name == "call" && code.size(value) == 8 {
                Self::Root(Root::Loaded(value))
            } else {
                Self::Integer
            };
        };
        let source = instruction.operands.get(1);
        match (instruction.name, size) {
            ("ld" | "ldu" | "atom", 8) => match code.argument(value) {
                Some((root, _)) if code.function.is_kernel => Self::Root(Root::Argument(root)),
                Some((root, _))
                    if code.function.prototype.parameters[root.parameter as usize].is_word() =>
                {
                    Self::Root(Root::Parameter(root.parameter as usize))
                }
                _ => Self::Root(Root::Loaded(value)),
            },
            ("mov", 8) if source.is_some_and(|source| source.form == Form::List) => {
                Self::Root(Root::Loaded(value))
            }
            _ if instruction.results().len() != 1 => Self::Integer,
            ("mov" | "cvta", _) => source.map_or(Self::Integer, |source| {
                Self::Same(code.values.read(position, source.only()))
            }),
            ("mapa" | "alloca" | "stacksave" | "addc" | "subc" | "slct", 8) | ("mapa", _) => {
                Self::Lost
            }
            ("cvt", 4) if code.size(a) == 8 => Self::Narrow(a),
            ("cvt", _) if instruction.types().all(|(_, size)| size >= 4) => Self::Same(a),
            ("add" | "or" | "xor", _) => Self::Sum(a, b),
            ("mad", _) if code.number(b) == Some(-1) => Self::Difference(Some(c), a),
            ("mad", _) => Self::Same(c),
            ("sub", _) => Self::Difference(Some(a), b),
            ("neg" | "not", _) => Self::Difference(None, a),
            ("mul", _) if code.number(b) == Some(-1) => Self::Difference(None, a),
            ("and", _) if alignment_mask(code, b, size).is_some() => Self::Same(a),
            // A mask of the high bits, as for a tag, leaves a pointer of who knows what.
            ("and", 8) if code.number(b).is_none_or(|mask| mask >> 32 != 0) => Self::Lost,
            ("selp" | "min" | "max", _) => Self::Choice(vec![a, b]),
            _ => Self::Integer,
        }
    }

    pub fn operands(&self) -> Vec<Value> {
        match self {
            Self::Integer | Self::Nothing | Self::Root(_) | Self::Lost => Vec::new(),
            Self::Same(only) | Self::Narrow(only) => vec![*only],
            Self::Sum(left, right) => vec![*left, *right],
            Self::Difference(left, right) => left.iter().chain([right]).copied().collect(),
            Self::Choice(arms) => arms.clone(),
        }
    }
}

/// The alignment that a mask of `size` bytes rounds down to.
pub fn alignment_mask(code: &Code<'_, '_>, mask: Value, size: usize) -> Option<u64> {
    let negated = code.number(mask)?.wrapping_neg().cast_unsigned();
    Some(if size == 4 {
        negated & 0xffff_ffff
    } else {
        negated
    })
    .filter(|&step| step.is_power_of_two() && step <= 4096)
}
