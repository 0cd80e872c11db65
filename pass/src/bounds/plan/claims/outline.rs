//! Cuts a kernel down to the instructions and branches that bear on some checks.

use super::shape::Shape;
use super::sources::{Sources, condition_of, operands_of};
use crate::bounds::base::helpers::Use;
use crate::ir::prelude::*;
use device_llvm::{Opcode, Value};
use rustc_hash::FxHashSet;

/// The next block that is kept, on the way from another.
#[derive(Clone, PartialEq)]
pub enum Target<'m> {
    /// With a value for each `phi` that is needed there.
    Block(usize, Vec<Value<'m>>),
    End,
    /// The way goes round a loop that is left out, and then wherever its other ways do.
    Again,
}

pub struct Outline<'a, 'm> {
    pub shape: &'a Shape<'m>,
    pub sources: &'a Sources<'m>,
    /// The checks to prove.
    pub checks: FxHashSet<Use<'m>>,
    /// Those, and the checks of the kernel's other claims.
    pub passing: FxHashSet<Use<'m>>,
    /// The instructions to compute, and the sources that they use.
    pub needed: FxHashSet<Value<'m>>,
    pub is_kept: Vec<bool>,
    /// For each block, where its ways lead.
    pub targets: Vec<Vec<Target<'m>>>,
}

impl<'a, 'm> Outline<'a, 'm> {
    pub fn of(
        shape: &'a Shape<'m>,
        sources: &'a Sources<'m>,
        checks: &[Use<'m>],
        passing: &[Use<'m>],
    ) -> Self {
        let count = shape.blocks.len();
        let mut outline = Self {
            shape,
            sources,
            checks: checks.iter().copied().collect(),
            passing: passing.iter().copied().collect(),
            needed: FxHashSet::default(),
            is_kept: vec![false; count],
            targets: vec![Vec::new(); count],
        };
        outline.keep(0);
        for &(user, index) in checks {
            if let Some(&block) = shape.numbers.get(&user.block()) {
                outline.keep(block);
                outline.need(user.operand(index).arguments());
            }
        }
        while outline.follow_branches() {}
        outline
    }

    /// What decides between the two ways of a block, if that tells anything.
    pub fn condition(&self, block: usize) -> Option<Value<'m>> {
        let condition = condition_of(self.shape.blocks[block].terminator());
        condition.filter(|&at| self.targets[block].len() == 2 && self.sources.is_bounded(at))
    }

    pub fn phis(&self, block: usize) -> impl Iterator<Item = Value<'m>> {
        let all = self.shape.blocks[block]
            .instructions()
            .take_while(|at| at.is(Opcode::Phi));
        all.filter(|phi| self.needed.contains(phi) && self.sources.is_computed(*phi))
    }

    fn keep(&mut self, block: usize) {
        for &at in self.shape.loops[block].iter().chain([&block]) {
            self.is_kept[at] = true;
        }
    }

    fn need(&mut self, mut values: Vec<Value<'m>>) {
        while let Some(value) = values.pop() {
            if self.needed.insert(value)
                && self.sources.is_computed(value)
                && let Some(&block) = self.shape.numbers.get(&value.block())
            {
                self.keep(block);
                values.extend(operands_of(value));
            }
        }
    }

    /// Works out all targets, and keeps the branches between different ones. Gives whether more is kept now.
    fn follow_branches(&mut self) -> bool {
        let size = |outline: &Self| {
            outline.needed.len() + outline.is_kept.iter().filter(|&&is| is).count()
        };
        let before = size(self);
        for block in (0..self.shape.blocks.len()).rev() {
            let all = self.shape.successors[block]
                .iter()
                .map(|&to| self.target(block, to));
            let mut targets = Vec::from_iter(all.filter(|target| *target != Target::Again));
            targets.dedup();
            let has_ways = !self.shape.successors[block].is_empty();
            self.targets[block] = targets;
            if let Some(condition) = self.condition(block) {
                self.need(vec![condition]);
            } else if self.targets[block].len() > 1 {
                self.targets[block].retain(|target| *target != Target::End);
            }
            match self.targets[block].len() {
                0 => self.targets[block].push(if has_ways { Target::Again } else { Target::End }),
                1 => {}
                _ => self.keep(block),
            }
        }
        size(self) != before
    }

    fn target(&self, from: usize, to: usize) -> Target<'m> {
        if self.is_kept[to] {
            let source = self.shape.blocks[from];
            let passed = |phi: Value<'m>| {
                let edge = phi
                    .incoming()
                    .into_iter()
                    .find(|&(_, block)| block == source);
                edge.expect("a value for each way in").0
            };
            Target::Block(to, self.phis(to).map(passed).collect())
        } else if to <= from {
            Target::Again
        } else {
            self.targets[to][0].clone()
        }
    }
}
