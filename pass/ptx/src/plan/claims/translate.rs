//! Makes the sketch of a kernel.
//!
//! A pointer is written as its distance from its root, so that a proof holds wherever a block lies.

use runtime_abi::sanitizer::claim::Operation::{self, *};
use runtime_abi::sanitizer::claim::{Input, NONE, Slot};
use runtime_abi::sanitizer::{Grant, Root as Argument};
use rustc_hash::FxHashMap;

use super::arithmetic::Type;
use super::sketch::{Sketch, Stretch};
use crate::find::access::Width;
use crate::flow::values::{Definition, Value};
use crate::plan::function::Plan;
use crate::plan::groups::Group;
use crate::read::syntax::{Atom, Form, Instruction, Space};
use crate::trace::origins::Origin;
use crate::trace::steps::{Root, Step};

struct Translator<'p, 'm, 'a> {
    plan: &'p Plan<'m, 'a>,
    roots: &'p [Argument],
    sketch: Sketch,
    slots: Vec<Slot>,
    /// The integers whose slots hold truths.
    is_flag: Vec<bool>,
    /// A number for each root whose address is used.
    identities: FxHashMap<Root, u64>,
}

pub fn kernel(plan: &Plan<'_, '_>, roots: &[Argument]) -> Sketch {
    let code = &plan.code;
    let mut sketch = Sketch::default();
    sketch
        .blocks
        .resize_with(code.graph.blocks.len(), Stretch::default);
    let mut translator = Translator {
        plan,
        roots,
        sketch,
        slots: vec![NONE; code.values.all.len()],
        is_flag: super::flags::find(code),
        identities: FxHashMap::default(),
    };
    let mut groups = plan.groups.iter().enumerate().peekable();
    let mut ends = Vec::new();
    for (block, values) in code.values.of_block.iter().enumerate() {
        translator.sketch.current = block;
        for &value in values {
            translator.slots[value] = translator.value(value);
        }
        while let Some((number, group)) = groups.next_if(|(_, group)| group.block == block) {
            translator.check(number, group);
        }
        translator.leave(block);
        ends.push(translator.sketch.current);
    }
    for (value, definition) in code.values.all.iter().enumerate() {
        let slot = translator.slots[value];
        if let Definition::Merge { arms, .. } = definition
            && slot != NONE
        {
            let arms = arms
                .iter()
                .map(|&(from, arm)| (ends[from], translator.like(value, arm)))
                .collect();
            translator.sketch.arms.insert(slot, arms);
        }
    }
    translator.sketch
}

impl<'a> Translator<'_, '_, 'a> {
    fn bits(&self, value: Value) -> u32 {
        if self.is_flag[value] {
            1
        } else {
            (8 * self.plan.code.size(value) as u32).max(1)
        }
    }

    /// The root of a pointer whose slot holds its distance from that.
    fn root(&self, value: Value) -> Option<Root> {
        match self.plan.origins.get(value) {
            Origin::One(root) if self.plan.origins.is_sure(value) => Some(root),
            _ => None,
        }
    }

    /// The slot of `arm`, if it counts from where `value` does.
    fn like(&mut self, value: Value, arm: Value) -> Slot {
        match self.plan.code.values.number(arm) {
            _ if self.root(value) != self.root(arm) => NONE,
            Some(number) => self.sketch.constant(number, self.bits(value)),
            None if self.is_flag[value] != self.is_flag[arm] => self.number(arm, self.bits(value)),
            None => self.slots[arm],
        }
    }

    /// Any address that a root may have.
    fn address(&mut self, root: Root) -> Slot {
        let (alignment, limit) = match root {
            Root::Variable(at) => {
                let variable = &self.plan.code.module.variables[at];
                (
                    variable.alignment.min(4096) as i64,
                    if variable.space == Space::Shared {
                        1 << 30
                    } else {
                        1 << 57
                    },
                )
            }
            _ => (1, 1 << 57),
        };
        let next = self.identities.len() as u64 + 1;
        let identity = *self.identities.entry(root).or_insert(next);
        let count = self.sketch.constant(limit / alignment, 64);
        let (any, step) = (
            self.sketch.first(Below, 64, [count, NONE, NONE], identity),
            self.sketch.constant(alignment, 64),
        );
        self.sketch.first(Multiply, 64, [any, step, NONE], 0)
    }

    /// A value as the number that it is.
    fn number(&mut self, value: Value, bits: u32) -> Slot {
        match (self.root(value), self.plan.code.values.number(value)) {
            (_, Some(number)) => self.sketch.constant(number, bits),
            (None, _) if self.is_flag[value] => {
                let operands = [
                    self.slots[value],
                    self.sketch.constant(1, 16),
                    self.sketch.constant(0, 16),
                ];
                self.sketch.step(Select, 16, &operands)
            }
            (None, _) => self.slots[value],
            (Some(root), _) if self.has_address(root, value) => {
                let address = self.address(root);
                self.sketch.step(Add, bits, &[address, self.slots[value]])
            }
            _ => NONE,
        }
    }

    /// A variable on the chip has another address in each space, and only that of 32 bits is taken for known.
    fn has_address(&self, root: Root, value: Value) -> bool {
        match root {
            Root::Variable(at) => match self.plan.code.module.variables[at].space {
                Space::Shared => {
                    self.bits(value) == 32 || self.plan.code.values.register(value).is_none()
                }
                space => space == Space::Global,
            },
            root => matches!(root, Root::Argument(_)),
        }
    }

    fn truth(&mut self, instruction: usize, atom: Atom<'a>) -> Slot {
        let slot = self.number(self.plan.code.values.read(instruction, atom), 1);
        if matches!(atom, Atom::Negated(_)) {
            self.sketch.not(slot)
        } else {
            slot
        }
    }

    fn value(&mut self, value: Value) -> Slot {
        let (code, bits) = (&self.plan.code, self.bits(value));
        match (&code.values.all[value], self.root(value)) {
            _ if bits > 64 => NONE,
            (_, Some(_)) if matches!(self.plan.origins.steps[value], Step::Root(_)) => {
                self.sketch.constant(0, 64)
            }
            (Definition::Given(Atom::Name(name)), _) => self.special(name).unwrap_or(NONE),
            (Definition::Undefined | Definition::Given(_), _) => NONE,
            (Definition::Merge { .. }, _) => self.sketch.step(Merge, bits, &[]),
            (
                &Definition::Guarded {
                    instruction,
                    new,
                    old,
                    ..
                },
                _,
            ) => {
                let guard = code.body.instructions[instruction]
                    .guard
                    .unwrap_or(Atom::Unknown);
                let operands = [
                    self.truth(instruction, guard),
                    self.like(value, new),
                    self.like(value, old),
                ];
                self.sketch.step(Select, bits, &operands)
            }
            (
                &Definition::Result {
                    instruction, lane, ..
                },
                _,
            ) => self.result(value, instruction, lane).unwrap_or(NONE),
        }
    }

    fn special(&mut self, name: &str) -> Option<Slot> {
        let size = |sketch: &mut Sketch, position| sketch.input(Input::Size(position), 32);
        let (name, axis) = match name.split_once('.') {
            Some((name, axis)) => (
                name,
                ["x", "y", "z"].iter().position(|&known| known == axis)? as u32,
            ),
            None => (name, 0),
        };
        let count = match name {
            "%ntid" => return Some(size(&mut self.sketch, Input::BLOCK + axis)),
            "%nctaid" => return Some(size(&mut self.sketch, Input::GRID + axis)),
            "%dynamic_smem_size" => return Some(size(&mut self.sketch, Input::SHARED)),
            "WARP_SZ" => return Some(self.sketch.constant(32, 32)),
            "%tid" => size(&mut self.sketch, Input::BLOCK + axis),
            "%ctaid" => size(&mut self.sketch, Input::GRID + axis),
            "%laneid" => self.sketch.constant(32, 32),
            _ => return None,
        };
        Some(self.sketch.first(Below, 32, [count, NONE, NONE], 0))
    }

    fn result(&mut self, value: Value, position: usize, lane: usize) -> Option<Slot> {
        let (code, bits) = (&self.plan.code, self.bits(value));
        let instruction = &code.body.instructions[position];
        if self.is_flag[value] && instruction.name != "selp" {
            return Some(self.like(value, code.operand(position, 1)));
        } else if code.size(value) == 0 {
            return self.predicate(position, instruction).filter(|_| lane == 0);
        }
        instruction.integer_size().filter(|&size| size <= 8)?;
        let how = Type::new(instruction.types().next()?);
        if instruction.name == "ld" {
            let loaded =
                code.argument(value)
                    .map_or(NONE, |(Argument { parameter, offset }, length)| {
                        self.sketch.input(
                            Input::Argument {
                                parameter,
                                offset,
                                length: length as u32,
                            },
                            how.bits,
                        )
                    });
            return Some(if how.bits < bits {
                self.sketch.exact(loaded, how)
            } else {
                loaded
            });
        }
        (instruction.results().len() == 1).then_some(())?;
        let operands = [1, 2, 3, 4].map(|index| code.operand(position, index));
        let [a, b, ..] = operands;
        match (instruction.name, self.root(value)) {
            ("selp", _) => {
                let operands = [
                    self.truth(position, instruction.plain(3)),
                    self.like(value, a),
                    self.like(value, b),
                ];
                Some(self.sketch.step(Select, bits, &operands))
            }
            (_, Some(root)) => self.pointer(value, root, position, how),
            ("mov", _) => Some(self.number(a, bits)),
            ("cvt", _) => {
                let from = Type::new(instruction.types().nth(1)?);
                let source = self.number(a, from.bits);
                let read = if from.bits < how.bits {
                    self.sketch.exact(source, from)
                } else {
                    source
                };
                Some(if how.bits < bits {
                    self.sketch.exact(read, how)
                } else {
                    read
                })
            }
            ("sub", _) if self.root(a).is_some() && self.root(a) == self.root(b) => Some(
                self.sketch
                    .step(Subtract, bits, &[self.slots[a], self.slots[b]]),
            ),
            _ => {
                let operands = operands.map(|operand| self.number(operand, 64));
                Some(self.sketch.compute(instruction, how, bits, operands))
            }
        }
    }

    fn pointer(&mut self, value: Value, root: Root, position: usize, how: Type) -> Option<Slot> {
        let (code, bits) = (&self.plan.code, self.bits(value));
        let instruction = &code.body.instructions[position];
        let from = self
            .plan
            .origins
            .followed(value)
            .filter(|&from| self.root(from) == Some(root))?;
        let operands = [1, 2, 3, 4].map(|index| code.operand(position, index));
        match instruction.name {
            "mov" | "cvta" | "cvt" => {
                let source = instruction
                    .operands
                    .get(1)
                    .filter(|source| source.form == Form::Plain)?;
                Some(if source.offset == 0 {
                    self.slots[from]
                } else {
                    self.sketch.with(Add, 64, self.slots[from], source.offset)
                })
            }
            "add" | "sub" | "mad" => {
                let operands = operands.map(|operand| {
                    if operand == from {
                        self.slots[from]
                    } else {
                        self.number(operand, 64)
                    }
                });
                Some(self.sketch.compute(instruction, how, bits, operands))
            }
            _ => {
                let operands = operands.map(|operand| self.number(operand, 64));
                let operands = [
                    self.sketch.compute(instruction, how, bits, operands),
                    self.address(root),
                ];
                self.has_address(root, from)
                    .then(|| self.sketch.step(Subtract, bits, &operands))
            }
        }
    }

    fn predicate(&mut self, position: usize, instruction: &Instruction<'a>) -> Option<Slot> {
        let mut operand = |index| self.truth(position, instruction.plain(index));
        match instruction.name {
            "mov" => Some(operand(1)),
            "not" => {
                let truth = operand(1);
                Some(self.sketch.not(truth))
            }
            "and" | "or" | "xor" => {
                let [a, b] = [1, 2].map(operand);
                Some(self.sketch.logic(instruction.name, a, b))
            }
            "setp" => {
                let (other, truth) = (
                    operand(3),
                    self.comparison(position, instruction).unwrap_or(NONE),
                );
                let joined = ["and", "or", "xor"]
                    .into_iter()
                    .find(|name| instruction.has(name));
                Some(joined.map_or(truth, |name| self.sketch.logic(name, truth, other)))
            }
            _ => None,
        }
    }

    fn comparison(&mut self, position: usize, instruction: &Instruction<'a>) -> Option<Slot> {
        instruction.integer_size().filter(|&size| size <= 8)?;
        let (how, relation) = (
            Type::new(instruction.types().next()?),
            *instruction.qualifiers.first()?,
        );
        let [a, b] = [1, 2].map(|index| self.plan.code.operand(position, index));
        let is_equality = matches!(relation, "eq" | "ne");
        let sides = match (self.root(a), self.root(b)) {
            _ if is_equality
                && self.is_flag[a]
                && matches!(self.plan.code.number(b), Some(0 | 1)) =>
            {
                let is_set = (relation == "eq") == (self.plan.code.number(b) == Some(1));
                return Some(if is_set {
                    self.slots[a]
                } else {
                    self.sketch.not(self.slots[a])
                });
            }
            (Some(left), Some(right)) if left == right && is_equality => {
                [self.slots[a], self.slots[b]]
            }
            (Some(Root::Argument(root)), None)
                if is_equality
                    && self.plan.code.number(b) == Some(0)
                    && self.sketch.number(self.slots[a]) == Some(0) =>
            {
                let is_null = self.is_null(root)?;
                return Some(if relation == "eq" {
                    is_null
                } else {
                    self.sketch.not(is_null)
                });
            }
            _ => [a, b].map(|side| self.number(side, how.bits)),
        };
        Some(self.sketch.compare(relation, how, sides))
    }

    /// The lead and the size that the twin is given for a root.
    fn granted(&mut self, root: Argument) -> Option<[Slot; 2]> {
        let first = self.plan.code.function.prototype.parameters.len()
            + 1
            + 3 * self.roots.binary_search(&root).ok()?;
        Some([0, 1].map(|part| {
            self.sketch.input(
                Input::Argument {
                    parameter: (first + part) as u32,
                    offset: 0,
                    length: 8,
                },
                64,
            )
        }))
    }

    fn is_null(&mut self, root: Argument) -> Option<Slot> {
        let ([lead, size], null) = (self.granted(root)?, Grant::null(0));
        let both = [(lead, null.lead), (size, null.size)]
            .map(|(slot, word)| self.sketch.with(Equal, 64, slot, word.cast_signed()));
        Some(self.sketch.step(Both, 1, &both))
    }

    fn check(&mut self, number: usize, group: &Group<'a>) -> Option<()> {
        let (code, access) = (&self.plan.code, group.first());
        let (lead, size, alignment) = match self.root(group.base)? {
            Root::Argument(root) => self
                .granted(root)
                .map(|[lead, size]| (lead, size, group.alignment))?,
            Root::Variable(at) => {
                let size = code.module.variables[at]
                    .size
                    .map(|size| self.sketch.constant(size.cast_signed(), 64));
                (
                    self.sketch.constant(0, 64),
                    size.unwrap_or_else(|| self.sketch.input(Input::Size(Input::SHARED), 64)),
                    1,
                )
            }
            _ => return None,
        };
        let guard = code.body.instructions[access.instruction].guard;
        let mut conditions =
            Vec::from_iter(guard.map(|guard| self.truth(access.instruction, guard)));
        if let Some(unless) = access.unless {
            let truth = self.truth(access.instruction, unless);
            conditions.push(self.sketch.not(truth));
        }
        let width = match access.width {
            Width::Fixed(_) => self.sketch.constant(group.high - group.low, 64),
            Width::Scaled {
                factor,
                register,
                more,
            } => {
                let mut count = self.number(code.values.read(access.instruction, register), 32);
                // A copy is masked by a size that is a constant or zero.
                if let Some(&step) = self
                    .sketch
                    .steps
                    .get(count as usize)
                    .filter(|step| step.operation == Select && more == 0)
                    && self.sketch.number(step.operands[2]) == Some(0)
                {
                    conditions.push(step.operands[0]);
                    count = step.operands[1];
                }
                let count = self.sketch.step(Unsigned, 32, &[count]);
                let scaled = self.sketch.with(Multiply, 64, count, factor.cast_signed());
                self.sketch.with(Add, 64, scaled, more.cast_signed())
            }
        };
        let (base, bits) = (self.slots[group.base], self.bits(group.base));
        let write = |sketch: &mut Sketch| {
            let distance = sketch.with(Add, bits, base, group.low);
            let distance = if bits == 32 {
                sketch.step(Signed, 32, &[distance])
            } else {
                distance
            };
            let offset = sketch.step(Add, 64, &[lead, distance]);
            // The whole run starts at the aligned place before its first byte.
            let slack = (group.low - group.anchor).rem_euclid(alignment.cast_signed());
            let operands = [
                sketch.with(Operation::Subtract, 64, offset, slack),
                sketch.with(Add, 64, width, slack),
                size,
            ];
            let check = sketch.step(Check, alignment as u32, &operands);
            sketch.checks.push((number, check));
        };
        match conditions
            .into_iter()
            .reduce(|all, next| self.sketch.step(Both, 1, &[all, next]))
        {
            Some(truth) => self.sketch.when(truth, write),
            None => write(&mut self.sketch),
        }
        Some(())
    }

    fn leave(&mut self, block: usize) {
        let graph = &self.plan.code.graph;
        let mut successors = graph.successors[block].clone();
        let last = graph.blocks[block]
            .clone()
            .last()
            .map(|last| (last, &self.plan.code.body.instructions[last]));
        let guard = last
            .filter(|(_, last)| last.name == "bra" || last.leaves())
            .and_then(|(at, last)| Some((at, last.guard?)));
        let condition = guard.map(|(at, guard)| self.truth(at, guard));
        if condition.is_some() && successors.len() == 1 {
            successors.insert(0, self.sketch.blocks.len());
            self.sketch.blocks.push(Stretch::default());
        }
        let end = &mut self.sketch.blocks[self.sketch.current];
        (end.condition, end.successors) = (condition, successors);
    }
}
