//! LLVM's scalar evolution: how integers change in loops.

use super::shim::*;
use super::{Block, Kind, Type, Value};
use std::marker::PhantomData;

/// The analysis of one function. It must be dropped before the function's branches change.
pub struct Evolution<'m>(EvolutionRef, PhantomData<&'m ()>);

/// A formula for an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expression<'e>(ExpressionRef, PhantomData<&'e ()>);

/// The outermost operation of an [`Expression`]. Arithmetic wraps.
pub enum Shape<'e> {
    /// A constant.
    Number(i64),
    /// A sum.
    Sum(Vec<Expression<'e>>),
    /// A product; a constant factor comes first.
    Product(Vec<Expression<'e>>),
    /// `start + step * n` in iteration `n` of a loop.
    Recurrence {
        /// The value in the first iteration.
        start: Expression<'e>,
        /// What each iteration adds.
        step: Expression<'e>,
    },
    /// A narrower integer.
    Extended {
        /// That integer.
        inner: Expression<'e>,
        /// Whether its sign is extended.
        signed: bool,
    },
    /// Anything else.
    Other,
}

impl<'e> Expression<'e> {
    fn optional(raw: ExpressionRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    /// Its outermost operation.
    pub fn shape(self) -> Shape<'e> {
        let mut number = 0;
        let shape = ffi!(dpl_evolution_shape(self.0, &mut number));
        let operands: Vec<_> = (0..)
            .map_while(|index| Self::optional(ffi!(dpl_evolution_operand(self.0, index))))
            .collect();
        match (shape, &operands[..]) {
            (1, _) => Shape::Number(number),
            (2, _) => Shape::Sum(operands),
            (3, _) => Shape::Product(operands),
            (4, &[start, step]) => Shape::Recurrence { start, step },
            (5, &[inner]) => Shape::Extended {
                inner,
                signed: false,
            },
            (6, &[inner]) => Shape::Extended {
                inner,
                signed: true,
            },
            _ => Shape::Other,
        }
    }
}

impl Drop for Evolution<'_> {
    fn drop(&mut self) {
        ffi!(dpl_evolution_dispose(self.0));
    }
}

impl<'m> Evolution<'m> {
    /// Analyses a defined function, all of whose blocks are reachable.
    pub fn new(function: Value<'m>) -> Self {
        assert!(!function.is_declaration());
        Self(
            ffi!(dpl_evolution_create(function.expect(Kind::Function))),
            PhantomData,
        )
    }

    /// Whether `value` may be used at the end of `block`.
    pub fn is_available(&self, value: Value<'m>, block: Block<'m>) -> bool {
        ffi!(dpl_evolution_dominates(self.0, value.0, block.0))
    }

    /// The last block that always runs before the innermost loop around `block`.
    pub fn before_loop(&self, block: Block<'m>) -> Option<Block<'m>> {
        Block::optional(ffi!(dpl_evolution_before_loop(self.0, block.0)))
    }

    /// The formula for an integer.
    pub fn of(&self, value: Value<'m>) -> Expression<'_> {
        assert!(value.ty().bits().is_some());
        Expression(ffi!(dpl_evolution_of(self.0, value.0)), PhantomData)
    }

    /// The type of a formula.
    pub fn type_of(&self, expression: Expression<'_>) -> Type<'m> {
        Type::new(ffi!(dpl_evolution_type(expression.0)))
    }

    /// A number that the formula, taken as unsigned, never exceeds.
    pub fn maximum(&self, expression: Expression<'_>) -> u64 {
        ffi!(dpl_evolution_maximum(self.0, expression.0))
    }

    /// The highest iteration number of a recurrence whose loop is not around `block`.
    pub fn steps(&self, recurrence: Expression<'_>, block: Block<'m>) -> Option<Expression<'_>> {
        assert!(matches!(recurrence.shape(), Shape::Recurrence { .. }));
        Expression::optional(ffi!(dpl_evolution_steps(self.0, recurrence.0, block.0)))
    }

    /// Whether the formula has one value at the end of `block`, which is safe to compute there.
    pub fn is_known_at(&self, expression: Expression<'_>, block: Block<'m>) -> bool {
        ffi!(dpl_evolution_is_known_at(self.0, expression.0, block.0))
    }

    /// Computes a formula at the end of a block where it is known.
    pub fn expand(&self, expression: Expression<'_>, block: Block<'m>) -> Value<'m> {
        assert!(self.is_known_at(expression, block));
        Value::new(ffi!(dpl_evolution_expand(self.0, expression.0, block.0)))
    }
}
