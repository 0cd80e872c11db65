//! Writes the one test that stands for a group of checks.

use super::compute;
use crate::bounds::base::context::Context;
use crate::bounds::plan::group::Group;
use crate::bounds::plan::sweep::{Sweep, Viewpoint};
use crate::ir::prelude::*;
use device_llvm::inkwell::IntPredicate;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Block, Evolution, Expression};

/// The most that a sweep may cover. Two such lengths add up without overflow.
const LENGTH_LIMIT: u64 = 1 << 62;

/// The most iterations, and the largest step, whose product stays below [`LENGTH_LIMIT`].
const FACTOR_LIMIT: u64 = (1 << 31) - 1;

/// The bytes around all that some accesses touch. It may be poison if they are never reached.
struct Hull<'m> {
    offset: IntValue<'m>,
    width: IntValue<'m>,
    /// False if the other two have overflowed.
    holds: IntValue<'m>,
    /// Has each low bit that any offset has, with the group's anchor for its constant part.
    bits: IntValue<'m>,
}

/// The integers from `low` to `low + length`, wrapping in the type of `low`. `length` has 64 bits.
#[derive(Clone, Copy)]
struct Run<'m> {
    low: IntValue<'m>,
    length: IntValue<'m>,
    /// Has each low bit that any distance between two of the values has. It has 64 bits too.
    steps: IntValue<'m>,
}

/// Computes, at the end of `block`, that no check of `group` can fail.
pub fn test<'m>(
    group: &Group<'m>,
    context: Context<'m>,
    evolution: &Evolution<'m>,
    block: Block<'m>,
) -> Option<IntValue<'m>> {
    let view = group.view(context, evolution, block);
    let (sweep, (first, end)) = (group.sweep(&view)?, group.ends?);
    let Hull {
        offset,
        width,
        holds,
        bits,
    } = hull(&view, &sweep, [first, group.anchor], end.abs_diff(first));
    let builder = Builder::before(block.terminator());
    let fits = builder.and(holds, compute::fits(&builder, offset, width, group.limit));
    let fits = builder.and(fits, compute::is_aligned(&builder, bits, group.alignment));
    // It may be poison if the checks are never reached.
    Some(builder.freeze(fits))
}

/// Computes bytes that hold `width` bytes at `first` past every offset of `sweep`.
fn hull<'e, 'm>(
    view: &Viewpoint<'e, 'm>,
    sweep: &Sweep<'e, 'm>,
    [first, anchor]: [i64; 2],
    width: u64,
) -> Hull<'m> {
    let builder = Builder::before(view.block.terminator());
    let mut emitter = Emitter {
        viewpoint: view,
        builder,
        holds: view.unit.integer_type(1).constant(1),
    };
    let run = emitter.run(sweep);
    let Emitter { builder, holds, .. } = emitter;
    let past = |distance: i64| builder.add(run.low, view.unit.word(distance.cast_unsigned()));
    Hull {
        offset: past(first),
        bits: builder.or(past(anchor), run.steps),
        width: builder.add(run.length, view.unit.word(width)),
        holds,
    }
}

struct Emitter<'v, 'e, 'm> {
    viewpoint: &'v Viewpoint<'e, 'm>,
    builder: Builder<'m>,
    /// That no run so far has overflowed.
    holds: IntValue<'m>,
}

impl<'e, 'm> Emitter<'_, 'e, 'm> {
    fn word(&self, value: u64) -> IntValue<'m> {
        self.viewpoint.unit.word(value)
    }

    fn require(&mut self, left: IntValue<'m>, predicate: IntPredicate, right: u64) -> IntValue<'m> {
        self.holds = self.builder.and(
            self.holds,
            self.builder.compare(left, predicate, self.word(right)),
        );
        left
    }

    fn at_most(&mut self, value: IntValue<'m>, limit: u64) -> IntValue<'m> {
        self.require(value, IntPredicate::ULE, limit)
    }

    fn expand(&self, formula: Expression<'e, 'm>) -> IntValue<'m> {
        formula.expand(self.viewpoint.block)
    }

    fn widen(&self, value: IntValue<'m>, signed: bool) -> IntValue<'m> {
        self.builder.resize(value, self.word(0).get_type(), signed)
    }

    fn run(&mut self, sweep: &Sweep<'e, 'm>) -> Run<'m> {
        let zero = self.word(0);
        match *sweep {
            Sweep::Value(low) => Run {
                low,
                length: zero,
                steps: zero,
            },
            Sweep::Formula(formula) => Run {
                low: self.expand(formula),
                length: zero,
                steps: zero,
            },
            Sweep::Sum(ref parts) => {
                let runs: Vec<_> = parts.iter().map(|part| self.run(part)).collect();
                runs.into_iter()
                    .reduce(|left, right| self.sum(left, right))
                    .expect("a sum has parts")
            }
            Sweep::Scaled(ref inner, 1) => self.run(inner),
            Sweep::Scaled(ref inner, factor) => {
                let Run {
                    mut low,
                    length,
                    steps,
                } = self.run(inner);
                self.at_most(length, LENGTH_LIMIT / factor.unsigned_abs().max(1));
                if factor < 0 {
                    low = self
                        .builder
                        .add(low, self.builder.resize(length, low.get_type(), false));
                }
                Run {
                    low: self
                        .builder
                        .mul(low, low.get_type().constant(factor.cast_unsigned())),
                    length: self.builder.mul(length, self.word(factor.unsigned_abs())),
                    steps: self
                        .builder
                        .mul(steps, self.word(1 << factor.trailing_zeros().min(63))),
                }
            }
            Sweep::Steps {
                ref start,
                step,
                last,
            } => {
                let start = self.run(start);
                let step = self.widen(self.expand(step), true);
                let last = self.at_most(self.widen(self.expand(last), false), FACTOR_LIMIT);
                let descends = self.builder.compare(step, IntPredicate::SLT, zero);
                let stride = self.at_most(
                    self.builder
                        .select(descends, self.builder.sub(zero, step), step),
                    FACTOR_LIMIT,
                );
                let length = self.builder.mul(stride, last);
                let low = self
                    .builder
                    .select(descends, self.builder.sub(zero, length), zero);
                self.sum(
                    start,
                    Run {
                        low: self.builder.resize(low, start.low.get_type(), true),
                        length,
                        steps: stride,
                    },
                )
            }
            Sweep::Extended {
                ref inner,
                signed,
                to,
            } => {
                let Run { low, length, steps } = self.run(inner);
                let bits = low.get_type().get_bit_width();
                if bits < 64 && length != zero {
                    let high = self.builder.add(self.widen(low, signed), length);
                    self.require(high, IntPredicate::SLT, 1 << (bits - u32::from(signed)));
                }
                Run {
                    low: self.builder.resize(low, to, signed),
                    length,
                    steps,
                }
            }
        }
    }

    fn sum(&mut self, left: Run<'m>, right: Run<'m>) -> Run<'m> {
        let length = self.builder.add(left.length, right.length);
        Run {
            low: self.builder.add(left.low, right.low),
            length: self.at_most(length, LENGTH_LIMIT),
            steps: self.builder.or(left.steps, right.steps),
        }
    }
}
