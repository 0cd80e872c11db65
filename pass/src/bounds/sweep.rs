//! Bounds, ahead of time, all the offsets that some checks will see.

use device_llvm::{
    Block, Builder, Evolution, Expression, ModuleExt, Opcode, Predicate, Shape, Type, Unit, Value,
};

/// How deep a formula is followed.
const DEPTH_LIMIT: u32 = 12;

/// The most that a sweep may cover. Two such lengths add up without overflow.
const LENGTH_LIMIT: u64 = 1 << 62;

/// The most iterations, and the largest step, whose product stays below [`LENGTH_LIMIT`].
const FACTOR_LIMIT: u64 = (1 << 31) - 1;

/// One variable part of an offset: an integer, extended to 64 bits and scaled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term<'m> {
    value: Value<'m>,
    signed: bool,
    scale: i64,
}

/// An offset, as terms and a constant. Offsets with the same terms lie a fixed distance apart.
#[derive(Default)]
pub struct Linear<'m> {
    pub terms: Vec<Term<'m>>,
    pub constant: i64,
}

impl<'m> Linear<'m> {
    pub fn of(offset: Value<'m>) -> Self {
        let mut linear = Self::default();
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
        let bits = value.ty().bits().unwrap_or(64);
        let number = |value: Value<'m>| {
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
        let is_exact = value.never_wraps(signed) || bits == 64 && !value.is(Opcode::LLVMOr);
        let part = |index, factor: i64| Term {
            value: value.operand(index),
            signed,
            scale: scale.wrapping_mul(factor),
        };
        let factor = || number(value.operand(1));
        let parts = match value.opcode().filter(|_| depth > 0) {
            Some(Opcode::LLVMAdd | Opcode::LLVMOr) if is_exact => {
                Some(vec![part(0, 1), part(1, 1)])
            }
            Some(Opcode::LLVMSub) if is_exact => Some(vec![part(0, 1), part(1, -1)]),
            Some(Opcode::LLVMMul) if is_exact => factor().map(|factor| vec![part(0, factor)]),
            Some(Opcode::LLVMShl) if is_exact => factor()
                .filter(|by| (0..62).contains(by))
                .map(|by| vec![part(0, 1 << by)]),
            Some(Opcode::LLVMSExt) if signed || bits == 64 => Some(vec![Term {
                signed: true,
                ..part(0, 1)
            }]),
            Some(Opcode::LLVMZExt) => Some(vec![Term {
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

/// How to compute, at the end of one block, a run of integers that holds all values of a formula.
pub enum Sweep<'e, 'm> {
    Value(Value<'m>),
    Formula(Expression<'e>),
    Sum(Vec<Self>),
    Scaled(Box<Self>, i64),
    /// `start + step * n`, for `n` from zero to `last`.
    Steps {
        start: Box<Self>,
        step: Expression<'e>,
        last: Expression<'e>,
    },
    Extended {
        inner: Box<Self>,
        signed: bool,
        to: Type<'m>,
    },
}

/// The end of a block, as a place to compute sweeps at.
pub struct Viewpoint<'e, 'm> {
    pub unit: Unit<'m>,
    pub evolution: &'e Evolution<'m>,
    pub block: Block<'m>,
}

/// The integers from `low` to `low + length`, wrapping in the type of `low`. `length` has 64 bits.
#[derive(Clone, Copy)]
struct Run<'m> {
    low: Value<'m>,
    length: Value<'m>,
}

impl<'e, 'm> Viewpoint<'e, 'm> {
    /// The sweep of the sum of `terms`, if all that it depends on is known here.
    pub fn sweep(&self, terms: &[Term<'m>]) -> Option<Sweep<'e, 'm>> {
        let word = self.unit.integer_type(64);
        let term = |&Term {
                        value,
                        signed,
                        scale,
                    }: &Term<'m>| {
            let inner = if self.evolution.is_available(value, self.block) {
                Sweep::Value(value)
            } else {
                self.formula(self.evolution.of(value), DEPTH_LIMIT)?
            };
            Some(Sweep::Scaled(
                Box::new(Sweep::Extended {
                    inner: Box::new(inner),
                    signed,
                    to: word,
                }),
                scale,
            ))
        };
        let zero = Some(Sweep::Value(word.zero()));
        terms
            .iter()
            .map(term)
            .chain([zero])
            .collect::<Option<_>>()
            .map(Sweep::Sum)
    }

    fn formula(&self, formula: Expression<'e>, depth: u32) -> Option<Sweep<'e, 'm>> {
        let is_known = |part| {
            self.evolution
                .type_of(part)
                .bits()
                .is_some_and(|bits| bits <= 64)
                && self.evolution.is_known_at(part, self.block)
        };
        if is_known(formula) {
            return Some(Sweep::Formula(formula));
        }
        let inner = |part| self.formula(part, depth.checked_sub(1)?);
        match formula.shape() {
            Shape::Sum(parts) => parts
                .into_iter()
                .map(inner)
                .collect::<Option<_>>()
                .map(Sweep::Sum),
            Shape::Product(parts) => match (parts[0].shape(), &parts[1..]) {
                (Shape::Number(factor), &[rest]) => {
                    Some(Sweep::Scaled(Box::new(inner(rest)?), factor))
                }
                _ => None,
            },
            Shape::Recurrence { start, step } => {
                let last = self
                    .evolution
                    .steps(formula, self.block)
                    .filter(|&last| is_known(last) && is_known(step))?;
                Some(Sweep::Steps {
                    start: Box::new(inner(start)?),
                    step,
                    last,
                })
            }
            Shape::Extended {
                inner: part,
                signed,
            } => Some(Sweep::Extended {
                inner: Box::new(inner(part)?),
                signed,
                to: self.evolution.type_of(formula),
            }),
            Shape::Number(_) | Shape::Other => None,
        }
    }

    /// Computes whether `width` bytes at `first` past every offset of `sweep` are in bounds.
    ///
    /// `fits` computes that for one offset and width.
    pub fn all_fit(
        &self,
        sweep: &Sweep<'e, 'm>,
        first: i64,
        width: u64,
        fits: impl FnOnce(&Builder<'m>, Value<'m>, Value<'m>) -> Value<'m>,
    ) -> Value<'m> {
        let builder = Builder::before(self.block.terminator());
        let mut emitter = Emitter {
            viewpoint: self,
            builder,
            holds: self.unit.integer_type(1).constant(1),
        };
        let run = emitter.run(sweep);
        let Emitter { builder, holds, .. } = emitter;
        let offset = builder.add(run.low, self.unit.word(first.cast_unsigned()));
        let fits = fits(
            &builder,
            offset,
            builder.add(run.length, self.unit.word(width)),
        );
        // The terms may be poison if their accesses are never reached.
        builder.freeze(builder.and(holds, fits))
    }
}

struct Emitter<'v, 'e, 'm> {
    viewpoint: &'v Viewpoint<'e, 'm>,
    builder: Builder<'m>,
    /// That no run so far has overflowed.
    holds: Value<'m>,
}

impl<'e, 'm> Emitter<'_, 'e, 'm> {
    fn word(&self, value: u64) -> Value<'m> {
        self.viewpoint.unit.word(value)
    }

    fn require(&mut self, left: Value<'m>, predicate: Predicate, right: u64) -> Value<'m> {
        self.holds = self.builder.and(
            self.holds,
            self.builder.compare(left, predicate, self.word(right)),
        );
        left
    }

    fn at_most(&mut self, value: Value<'m>, limit: u64) -> Value<'m> {
        self.require(value, Predicate::LLVMIntULE, limit)
    }

    fn expand(&self, formula: Expression<'e>) -> Value<'m> {
        self.viewpoint
            .evolution
            .expand(formula, self.viewpoint.block)
    }

    fn widen(&self, value: Value<'m>, signed: bool) -> Value<'m> {
        self.builder.resize(value, self.word(0).ty(), signed)
    }

    fn run(&mut self, sweep: &Sweep<'e, 'm>) -> Run<'m> {
        let zero = self.word(0);
        match *sweep {
            Sweep::Value(low) => Run { low, length: zero },
            Sweep::Formula(formula) => Run {
                low: self.expand(formula),
                length: zero,
            },
            Sweep::Sum(ref parts) => {
                let runs: Vec<_> = parts.iter().map(|part| self.run(part)).collect();
                runs.into_iter()
                    .reduce(|left, right| self.sum(left, right))
                    .expect("a sum has parts")
            }
            Sweep::Scaled(ref inner, 1) => self.run(inner),
            Sweep::Scaled(ref inner, factor) => {
                let Run { mut low, length } = self.run(inner);
                self.at_most(length, LENGTH_LIMIT / factor.unsigned_abs().max(1));
                if factor < 0 {
                    low = self
                        .builder
                        .add(low, self.builder.resize(length, low.ty(), false));
                }
                Run {
                    low: self
                        .builder
                        .mul(low, low.ty().constant(factor.cast_unsigned())),
                    length: self.builder.mul(length, self.word(factor.unsigned_abs())),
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
                let descends = self.builder.compare(step, Predicate::LLVMIntSLT, zero);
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
                        low: self.builder.resize(low, start.low.ty(), true),
                        length,
                    },
                )
            }
            Sweep::Extended {
                ref inner,
                signed,
                to,
            } => {
                let Run { low, length } = self.run(inner);
                let bits = low.ty().bits().unwrap_or(64);
                if bits < 64 && length != zero {
                    let high = self.builder.add(self.widen(low, signed), length);
                    self.require(high, Predicate::LLVMIntSLT, 1 << (bits - u32::from(signed)));
                }
                Run {
                    low: self.builder.resize(low, to, signed),
                    length,
                }
            }
        }
    }

    fn sum(&mut self, left: Run<'m>, right: Run<'m>) -> Run<'m> {
        let length = self.builder.add(left.length, right.length);
        Run {
            low: self.builder.add(left.low, right.low),
            length: self.at_most(length, LENGTH_LIMIT),
        }
    }
}
