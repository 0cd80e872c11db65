//! Writes PTX's instructions on integers and predicates as steps.

use runtime_abi::sanitizer::claim::Operation::{self, *};
use runtime_abi::sanitizer::claim::{NONE, Slot};

use super::sketch::Sketch;
use crate::read::syntax::Instruction;

/// How an instruction reads its operands.
#[derive(Clone, Copy)]
pub struct Type {
    pub bits: u32,
    pub is_signed: bool,
}

impl Type {
    pub fn new((kind, size): (u8, usize)) -> Self {
        Self {
            bits: 8 * size as u32,
            is_signed: kind == b's',
        }
    }
}

impl Sketch {
    pub fn exact(&mut self, slot: Slot, how: Type) -> Slot {
        self.step(
            if how.is_signed { Signed } else { Unsigned },
            how.bits,
            &[slot],
        )
    }

    pub fn not(&mut self, truth: Slot) -> Slot {
        self.step(Not, 1, &[truth])
    }

    pub fn with(&mut self, operation: Operation, bits: u32, slot: Slot, number: i64) -> Slot {
        let constant = self.constant(number, bits);
        self.step(operation, bits, &[slot, constant])
    }

    /// `name` is `and`, `or` or `xor`.
    pub fn logic(&mut self, name: &str, a: Slot, b: Slot) -> Slot {
        match name {
            "and" => self.step(Both, 1, &[a, b]),
            "or" => {
                let sides = [a, b].map(|side| self.not(side));
                let neither = self.step(Both, 1, &sides);
                self.not(neither)
            }
            _ => match self.number(b) {
                Some(0) => a,
                Some(_) => self.not(a),
                None => NONE,
            },
        }
    }

    pub fn compare(&mut self, relation: &str, how: Type, [a, b]: [Slot; 2]) -> Slot {
        let mut less = |sides: [Slot; 2]| match how.is_signed
            && ["lt", "le", "gt", "ge"].contains(&relation)
        {
            true => {
                let sides = sides.map(|side| self.exact(side, how));
                self.step(Less, how.bits, &sides)
            }
            false => self.step(LessUnsigned, how.bits, &sides),
        };
        let truth = match relation {
            "lt" | "lo" | "ge" | "hs" => less([a, b]),
            "gt" | "hi" | "le" | "ls" => less([b, a]),
            "eq" | "ne" => self.step(Equal, how.bits, &[a, b]),
            _ => return NONE,
        };
        if ["ne", "ge", "hs", "le", "ls"].contains(&relation) {
            self.not(truth)
        } else {
            truth
        }
    }

    fn extreme(&mut self, sides: [Slot; 2], how: Type, is_lesser: bool) -> Slot {
        let [a, b] = sides.map(|side| self.exact(side, how));
        let is_first = self.step(Less, how.bits, &if is_lesser { [a, b] } else { [b, a] });
        self.step(Select, how.bits, &[is_first, a, b])
    }

    /// Two to the power of a shift's count. The prover gives up on a count that PTX would clamp.
    fn power(&mut self, count: Slot, bits: u32) -> Slot {
        match self.number(count) {
            Some(count @ 0..=62) if count < bits.into() => self.constant(1 << count, 64),
            _ => {
                let count = self.step(Unsigned, 32, &[count]);
                self.step(Power, bits, &[count])
            }
        }
    }

    fn shifted_down(&mut self, slot: Slot, count: Slot, how: Type) -> Slot {
        let operands = [self.exact(slot, how), self.power(count, how.bits)];
        self.step(Floor, how.bits, &operands)
    }

    fn product(&mut self, instruction: &Instruction<'_>, how: Type, sides: [Slot; 2]) -> Slot {
        let is_short = instruction.name.ends_with("24");
        if instruction.has("lo") && !is_short {
            return self.step(Multiply, how.bits, &sides);
        }
        let sides = sides.map(|side| {
            self.exact(
                side,
                Type {
                    bits: if is_short { 24 } else { how.bits },
                    ..how
                },
            )
        });
        let whole = self.step(Multiply, 64, &sides);
        match instruction.has("hi") {
            false => whole,
            true if is_short || how.bits > 32 => NONE,
            true => self.with(Floor, 64, whole, 1 << how.bits),
        }
    }

    /// The result of an instruction whose register has `bits`.
    pub fn compute(
        &mut self,
        instruction: &Instruction<'_>,
        how: Type,
        bits: u32,
        [a, b, c, d]: [Slot; 4],
    ) -> Slot {
        let small = |slot| self.number(slot).filter(|number| (0..62).contains(number));
        match instruction.name {
            "add" => self.step(Add, bits, &[a, b]),
            "sub" => self.step(Subtract, bits, &[a, b]),
            "and" => self.step(And, bits, &[a, b]),
            "or" => self.step(Or, bits, &[a, b]),
            "xor" => self.step(Xor, bits, &[a, b]),
            "mul" | "mul24" => self.product(instruction, how, [a, b]),
            "mad" | "mad24" => {
                let product = self.product(instruction, how, [a, b]);
                self.step(Add, bits, &[product, c])
            }
            "neg" | "not" => {
                let from = self.constant(-i64::from(instruction.name == "not"), bits);
                self.step(Subtract, bits, &[from, a])
            }
            "abs" => {
                let opposite = self.with(Multiply, bits, a, -1);
                self.extreme([a, opposite], how, false)
            }
            "min" | "max" => self.extreme([a, b], how, instruction.name == "min"),
            "shl" => {
                let power = self.power(b, bits);
                self.step(Multiply, bits, &[a, power])
            }
            "shr" => self.shifted_down(a, b, how),
            "div" | "rem" => {
                let sides = [a, b].map(|side| self.exact(side, how));
                self.step(
                    if instruction.name == "div" {
                        Quotient
                    } else {
                        Remainder
                    },
                    bits,
                    &sides,
                )
            }
            "clz" => {
                let exact = self.exact(a, how);
                let operands = [
                    self.constant(how.bits.into(), bits),
                    self.step(Length, how.bits, &[exact]),
                ];
                self.step(Subtract, bits, &operands)
            }
            "bfe" => match (small(b), small(c)) {
                (Some(start), Some(length @ 1..)) if start + length <= bits.into() => {
                    let field = self.shifted_down(
                        a,
                        b,
                        Type {
                            is_signed: false,
                            ..how
                        },
                    );
                    match how.is_signed {
                        true if length > 1 => self.exact(
                            field,
                            Type {
                                bits: length as u32,
                                ..how
                            },
                        ),
                        true => NONE,
                        false => self.with(And, bits, field, (1 << length) - 1),
                    }
                }
                _ => NONE,
            },
            "bfi" => match (small(c), small(d)) {
                (Some(start), Some(length)) if start + length <= i64::from(bits.min(62)) => {
                    let (field, rest) = (
                        self.with(And, bits, a, (1 << length) - 1),
                        self.with(And, bits, b, !(((1 << length) - 1) << start)),
                    );
                    let field = self.with(Multiply, 64, field, 1 << start);
                    self.step(Add, bits, &[field, rest])
                }
                _ => NONE,
            },
            _ => NONE,
        }
    }
}
