//! Writes an outline as a claim.

use super::outline::{Outline, Target};
use super::sources::{Deed, Source, deed, operands_of};
use crate::bounds::base::helpers::alignment_of;
use crate::ir::prelude::*;
use device_llvm::inkwell::IntPredicate;
use device_llvm::{Opcode, Value};
use indexmap::IndexSet;
use runtime_abi::sanitizer::claim::{Block, Claim, Edge, Input, NONE, Operation, Slot, Step};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub fn write(outline: &Outline<'_, '_>) -> Claim {
    let kept = Vec::from_iter((0..outline.is_kept.len()).filter(|&block| outline.is_kept[block]));
    let mut writer = Writer {
        outline,
        block: 0,
        steps: Vec::new(),
        inputs: IndexSet::new(),
        slots: FxHashMap::default(),
        indices: FxHashMap::default(),
        escapes: FxHashMap::default(),
    };
    let index = |&value| match outline.sources.given(value)? {
        Source::Index(size) => Some(size),
        _ => None,
    };
    for size in BTreeSet::from_iter(outline.needed.iter().filter_map(index)) {
        let count = writer.input(Input::Size(size), 32);
        let slot = writer.step(Operation::Below, 32, &[count]);
        writer.indices.insert(size, slot);
    }
    let mut blocks = Vec::from_iter(kept.iter().map(|&block| writer.block(block, &kept)));
    for (block, head) in blocks.iter_mut().zip(&kept) {
        block
            .escapes
            .extend(writer.escapes.remove(head).into_iter().flatten());
    }
    Claim {
        inputs: writer.inputs.into_iter().collect(),
        steps: writer.steps,
        blocks,
    }
}

struct Writer<'a, 'm> {
    outline: &'a Outline<'a, 'm>,
    /// The one that is being written.
    block: usize,
    steps: Vec<Step>,
    inputs: IndexSet<Input>,
    slots: FxHashMap<Value<'m>, Slot>,
    /// The thread's and the block's numbers, by the positions of their sizes.
    indices: FxHashMap<u32, Slot>,
    /// By the heads of their loops.
    escapes: FxHashMap<usize, BTreeSet<Slot>>,
}

fn bits_of(value: Value<'_>) -> u32 {
    value.ty().bits().expect("a number")
}

/// Whether a `phi` is multiplied or divided to give its next value.
fn is_scaled(phi: Value<'_>) -> bool {
    use Opcode::{AShr, LShr, Mul, SDiv, Shl, UDiv};
    let scales = |next: Value<'_>| {
        [Shl, LShr, AShr, Mul, UDiv, SDiv]
            .into_iter()
            .any(|opcode| next.is(opcode))
    };
    phi.operands()
        .any(|next| scales(next) && next.operand(0) == phi)
}

impl<'m> Writer<'_, 'm> {
    fn block(&mut self, block: usize, kept: &[usize]) -> Block {
        let outline = self.outline;
        self.block = block;
        for value in outline.shape.blocks[block].instructions() {
            for index in
                (0..value.operand_count()).filter(|&index| outline.checks.contains(&(value, index)))
            {
                let check = value.operand(index);
                let operands = [0, 1, 2].map(|index| self.slot(check.operand(index)));
                self.step(Operation::Check, alignment_of(check) as u32, &operands);
            }
            if outline.needed.contains(&value) && outline.sources.is_computed(value) {
                let slot = self.instruction(value);
                self.slots.insert(value, slot);
            }
        }
        let condition = outline
            .condition(block)
            .map_or(NONE, |condition| self.slot(condition));
        let edge = |target: &Target<'m>| match target {
            Target::Block(to, values) => Edge {
                to: kept.partition_point(|at| at < to) as u32,
                values: values.iter().map(|&value| self.slot(value)).collect(),
            },
            Target::End | Target::Again => Edge {
                to: NONE,
                values: Vec::new(),
            },
        };
        let edges = outline.targets[block].iter().map(edge).collect();
        let later = kept.iter().skip_while(|&&at| at < block);
        let span = later
            .take_while(|&&at| outline.shape.loops[at].contains(&block))
            .count() as u32;
        let is_short = span != 0 && outline.phis(block).any(is_scaled);
        Block {
            end: self.steps.len() as Slot,
            condition,
            edges,
            span,
            is_short,
            escapes: Vec::new(),
        }
    }

    fn step(&mut self, operation: Operation, bits: u32, used: &[Slot]) -> Slot {
        let operands = std::array::from_fn(|index| used.get(index).copied().unwrap_or(NONE));
        self.steps.push(Step {
            operation,
            bits,
            operands,
        });
        self.steps.len() as Slot - 1
    }

    fn constant(&mut self, number: u64, bits: u32) -> Slot {
        self.step(
            Operation::Constant,
            bits,
            &[number as u32, (number >> 32) as u32],
        )
    }

    fn input(&mut self, input: Input, bits: u32) -> Slot {
        let number = self.inputs.insert_full(input).0;
        self.step(Operation::Input, bits, &[number as u32])
    }

    /// An operand of the block that is being written.
    fn slot(&mut self, value: Value<'m>) -> Slot {
        match self.outline.sources.given(value) {
            Some(Source::Constant(number)) => self.constant(number, bits_of(value)),
            Some(Source::Input(input)) => self.input(input, bits_of(value)),
            Some(Source::Index(size)) => self.indices[&size],
            None => {
                let (shape, slot) = (
                    self.outline.shape,
                    self.slots.get(&value).copied().unwrap_or(NONE),
                );
                let around = (slot != NONE).then(|| &shape.loops[shape.numbers[&value.block()]]);
                for head in around
                    .into_iter()
                    .flatten()
                    .filter(|head| !shape.loops[self.block].contains(head))
                {
                    self.escapes.entry(*head).or_default().insert(slot);
                }
                slot
            }
        }
    }

    fn read(&mut self, slot: Slot, bits: u32, is_signed: bool) -> Slot {
        self.step(
            if is_signed {
                Operation::Signed
            } else {
                Operation::Unsigned
            },
            bits,
            &[slot],
        )
    }

    fn not(&mut self, truth: Slot) -> Slot {
        self.step(Operation::Not, 1, &[truth])
    }

    fn less(&mut self, sides: [Slot; 2], bits: u32, is_signed: bool) -> Slot {
        if !is_signed {
            return self.step(Operation::LessUnsigned, bits, &sides);
        }
        let sides = sides.map(|side| self.read(side, bits, true));
        self.step(Operation::Less, bits, &sides)
    }

    /// The lesser of two numbers, or the greater.
    fn extreme(&mut self, sides: [Slot; 2], bits: u32, is_signed: bool, is_lesser: bool) -> Slot {
        let [a, b] = sides.map(|side| self.read(side, bits, is_signed));
        let is_first = self.step(
            Operation::Less,
            bits,
            &if is_lesser { [a, b] } else { [b, a] },
        );
        self.step(Operation::Select, bits, &[is_first, a, b])
    }

    fn instruction(&mut self, value: Value<'m>) -> Slot {
        let bits = bits_of(value);
        if value.is(Opcode::Phi) {
            return self.step(Operation::Merge, bits, &[]);
        }
        let mut slots = [NONE; 3];
        for (index, operand) in (0..3).zip(operands_of(value)) {
            slots[index as usize] = match self.outline.passing.contains(&(value, index)) {
                true => self.constant(1, 1),
                false => self.slot(operand),
            };
        }
        let [a, b, _] = slots;
        match deed(value).expect("it is computed") {
            Deed::Plain(Opcode::Select) => self.select(value, slots),
            Deed::Plain(Opcode::Freeze) => a,
            Deed::Plain(Opcode::ICmp) => self.compare(value, [a, b]),
            Deed::Plain(opcode) if bits == 1 => self.logic(value, opcode, [a, b]),
            Deed::Plain(opcode) => self.arithmetic(value, opcode, [a, b]),
            Deed::Least { is_signed } => self.extreme([a, b], bits, is_signed, true),
            Deed::Most { is_signed } => self.extreme([a, b], bits, is_signed, false),
            Deed::Magnitude => {
                let zero = self.constant(0, bits);
                let opposite = self.step(Operation::Subtract, bits, &[zero, a]);
                self.extreme([a, opposite], bits, true, false)
            }
            Deed::SaturatedDifference => {
                let most = self.extreme([a, b], bits, false, false);
                self.step(Operation::Subtract, bits, &[most, b])
            }
            Deed::LeadingZeros => {
                let (all, exact) = (self.constant(bits.into(), bits), self.read(a, bits, false));
                let length = self.step(Operation::Length, bits, &[exact]);
                self.step(Operation::Subtract, bits, &[all, length])
            }
            Deed::Product24 { is_signed } => {
                let sides = [a, b].map(|side| self.read(side, 24, is_signed));
                self.step(Operation::Multiply, bits, &sides)
            }
            Deed::Lane => self.read(NONE, 5, false),
        }
    }

    /// The optimiser writes `&&` and `||` as choices.
    fn select(&mut self, value: Value<'m>, [a, b, c]: [Slot; 3]) -> Slot {
        match (
            bits_of(value),
            value.operand(1).integer(),
            value.operand(2).integer(),
        ) {
            (1, _, Some(0)) => self.logic(value, Opcode::And, [a, b]),
            (1, Some(1), _) => self.logic(value, Opcode::Or, [a, c]),
            (bits, ..) => self.step(Operation::Select, bits, &[a, b, c]),
        }
    }

    fn compare(&mut self, value: Value<'m>, [a, b]: [Slot; 2]) -> Slot {
        use IntPredicate::*;
        let how = value
            .instruction()
            .get_icmp_predicate()
            .expect("a comparison");
        let (bits, is_signed) = (
            bits_of(value.operand(0)),
            matches!(how, SLT | SLE | SGT | SGE),
        );
        let truth = match how {
            EQ | NE => self.step(Operation::Equal, bits, &[a, b]),
            SLT | ULT | SGE | UGE => self.less([a, b], bits, is_signed),
            SGT | UGT | SLE | ULE => self.less([b, a], bits, is_signed),
        };
        if matches!(how, NE | SGE | UGE | SLE | ULE) {
            self.not(truth)
        } else {
            truth
        }
    }

    fn logic(&mut self, value: Value<'m>, opcode: Opcode, [a, b]: [Slot; 2]) -> Slot {
        match opcode {
            Opcode::And => self.step(Operation::Both, 1, &[a, b]),
            Opcode::Or => {
                let sides = [a, b].map(|side| self.not(side));
                let neither = self.step(Operation::Both, 1, &sides);
                self.not(neither)
            }
            Opcode::Xor if value.operand(1).integer() == Some(1) => self.not(a),
            Opcode::Trunc => {
                let (lowest, zero) = (self.step(Operation::Unsigned, 1, &[a]), self.constant(0, 8));
                self.step(Operation::Less, 8, &[zero, lowest])
            }
            _ => NONE,
        }
    }

    fn arithmetic(&mut self, value: Value<'m>, opcode: Opcode, [a, b]: [Slot; 2]) -> Slot {
        use Opcode::*;
        let (bits, from) = (bits_of(value), bits_of(value.operand(0)));
        let is_signed = matches!(opcode, SExt | AShr | SDiv | SRem);
        let (operation, operands) = match opcode {
            ZExt | SExt if from == 1 => {
                let arms =
                    [if is_signed { u64::MAX } else { 1 }, 0].map(|arm| self.constant(arm, bits));
                return self.step(Operation::Select, bits, &[a, arms[0], arms[1]]);
            }
            ZExt | SExt => return self.read(a, from, is_signed),
            Trunc => {
                let zero = self.constant(0, bits);
                (Operation::Add, [a, zero])
            }
            Add => (Operation::Add, [a, b]),
            Or if value.never_wraps(false) => (Operation::Add, [a, b]),
            Sub => (Operation::Subtract, [a, b]),
            Mul => (Operation::Multiply, [a, b]),
            And => (Operation::And, [a, b]),
            Or => (Operation::Or, [a, b]),
            Xor => (Operation::Xor, [a, b]),
            Shl | LShr | AShr => {
                let exponent = self.read(b, bits, false);
                let power = self.step(Operation::Power, bits, &[exponent]);
                match opcode {
                    Shl => (Operation::Multiply, [a, power]),
                    _ => (Operation::Floor, [self.read(a, bits, is_signed), power]),
                }
            }
            UDiv | SDiv => (
                Operation::Quotient,
                [a, b].map(|side| self.read(side, bits, is_signed)),
            ),
            URem | SRem => (
                Operation::Remainder,
                [a, b].map(|side| self.read(side, bits, is_signed)),
            ),
            _ => return NONE,
        };
        self.step(operation, bits, &operands)
    }
}
