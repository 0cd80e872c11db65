//! All of a kernel's integer arithmetic and branches, in the steps of a claim.

use indexmap::IndexSet;
use runtime_abi::sanitizer::claim::{Input, NONE, Operation, Slot, Step};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Stretch {
    pub steps: Vec<Slot>,
    /// A truth that takes the first of two ways.
    pub condition: Option<Slot>,
    pub successors: Vec<usize>,
}

#[derive(Default)]
pub struct Sketch {
    pub steps: Vec<Step>,
    /// The block of each.
    pub homes: Vec<usize>,
    pub blocks: Vec<Stretch>,
    /// What a merge is after each block before it.
    pub arms: FxHashMap<Slot, Vec<(usize, Slot)>>,
    pub inputs: IndexSet<Input>,
    /// Each group that has a check, with that.
    pub checks: Vec<(usize, Slot)>,
    /// Where new steps go.
    pub current: usize,
    /// Those of the first block, of which no two are alike.
    shared: FxHashMap<(u32, u32, [Slot; 3], u64), Slot>,
}

impl Sketch {
    pub fn step(&mut self, operation: Operation, bits: u32, used: &[Slot]) -> Slot {
        let operands = std::array::from_fn(|index| used.get(index).copied().unwrap_or(NONE));
        let slot = self.steps.len() as Slot;
        self.steps.push(Step {
            operation,
            bits,
            operands,
        });
        self.homes.push(self.current);
        self.blocks[self.current].steps.push(slot);
        slot
    }

    /// A step that all threads take at their start. `identity` keeps apart some that are otherwise alike.
    pub fn first(
        &mut self,
        operation: Operation,
        bits: u32,
        used: [Slot; 3],
        identity: u64,
    ) -> Slot {
        let key = (operation as u32, bits, used, identity);
        if let Some(&slot) = self.shared.get(&key) {
            return slot;
        }
        let current = std::mem::take(&mut self.current);
        let slot = self.step(operation, bits, &used);
        self.current = current;
        self.shared.insert(key, slot);
        slot
    }

    pub fn constant(&mut self, number: i64, bits: u32) -> Slot {
        self.first(
            Operation::Constant,
            bits,
            [number as u32, (number >> 32) as u32, NONE],
            0,
        )
    }

    pub fn input(&mut self, input: Input, bits: u32) -> Slot {
        let number = self.inputs.insert_full(input).0;
        self.first(Operation::Input, bits, [number as u32, NONE, NONE], 0)
    }

    pub fn number(&self, slot: Slot) -> Option<i64> {
        let step = self
            .steps
            .get(slot as usize)
            .filter(|step| step.operation == Operation::Constant)?;
        Some((u64::from(step.operands[0]) | u64::from(step.operands[1]) << 32).cast_signed())
    }

    /// The slots that a step is computed from.
    pub fn operands(&self, slot: Slot) -> Vec<Slot> {
        let step = &self.steps[slot as usize];
        let count = match step.operation {
            Operation::Merge => return self.arms[&slot].iter().map(|&(_, arm)| arm).collect(),
            Operation::Constant | Operation::Input => 0,
            Operation::Below
            | Operation::Signed
            | Operation::Unsigned
            | Operation::Power
            | Operation::Length
            | Operation::Not => 1,
            Operation::Select | Operation::Check => 3,
            _ => 2,
        };
        step.operands[..count].to_vec()
    }

    /// Runs `inner` only if `truth` holds.
    pub fn when(&mut self, truth: Slot, inner: impl FnOnce(&mut Self)) {
        let [taken, after] = [0, 1].map(|index| self.blocks.len() + index);
        self.blocks.extend([
            Stretch {
                successors: vec![after],
                ..Stretch::default()
            },
            Stretch::default(),
        ]);
        let before = &mut self.blocks[self.current];
        (before.condition, before.successors) = (Some(truth), vec![taken, after]);
        self.current = taken;
        inner(self);
        self.current = after;
    }
}
