//! Cuts a sketch down to the steps and branches that bear on some checks.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use runtime_abi::sanitizer::claim::{Block, Claim, Edge, NONE, Operation, Slot};

use super::loops::Loops;
use super::sketch::Sketch;

/// How often the branches are gone over before the kernel is given up.
const ROUNDS: usize = 64;

/// Where a way leads, past the blocks that are left out.
#[derive(Clone, PartialEq)]
enum Way {
    /// With a value for each merge that is needed there.
    To(usize, Vec<Slot>),
    End,
    /// Round a loop that is left out, and so wherever that loop's other ways lead.
    Again,
}

struct Slice<'s> {
    sketch: &'s Sketch,
    loops: &'s Loops,
    is_bounded: &'s [bool],
    is_needed: Vec<bool>,
    is_kept: Vec<bool>,
    /// For each block, its merges that are needed.
    merges: Vec<Vec<Slot>>,
    ways: Vec<Vec<Way>>,
    has_grown: bool,
}

pub fn claim(
    sketch: &Sketch,
    loops: &Loops,
    is_bounded: &[bool],
    checks: &[Slot],
) -> Option<Claim> {
    let count = sketch.blocks.len();
    let mut slice = Slice {
        sketch,
        loops,
        is_bounded,
        is_needed: vec![false; sketch.steps.len()],
        is_kept: vec![false; count],
        merges: vec![Vec::new(); count],
        ways: vec![Vec::new(); count],
        has_grown: false,
    };
    slice.keep(0);
    slice.need(checks.to_vec());
    for _ in 0..ROUNDS {
        slice.has_grown = false;
        loops
            .order
            .iter()
            .rev()
            .for_each(|&block| slice.follow(block));
        if !slice.has_grown {
            return Some(slice.write());
        }
    }
    None
}

impl Slice<'_> {
    fn keep(&mut self, block: usize) {
        for &at in self.loops.around[block].iter().chain([&block]) {
            self.has_grown |= !std::mem::replace(&mut self.is_kept[at], true);
        }
    }

    /// A step without bounds is left out, unless only its width matters.
    fn need(&mut self, mut slots: Vec<Slot>) {
        while let Some(slot) = slots.pop() {
            let Some(step) = self.sketch.steps.get(slot as usize) else {
                continue;
            };
            let is_useful = self.is_bounded[slot as usize]
                || matches!(step.operation, Operation::Signed | Operation::Unsigned);
            if is_useful && !std::mem::replace(&mut self.is_needed[slot as usize], true) {
                let home = self.sketch.homes[slot as usize];
                self.has_grown = true;
                self.keep(home);
                self.merges[home].extend((step.operation == Operation::Merge).then_some(slot));
                slots.extend(self.sketch.operands(slot));
            }
        }
    }

    fn condition(&self, block: usize) -> Option<Slot> {
        let is_telling = |truth: &Slot| {
            self.ways[block].len() == 2 && self.is_bounded.get(*truth as usize) == Some(&true)
        };
        self.sketch.blocks[block].condition.filter(is_telling)
    }

    fn follow(&mut self, block: usize) {
        let successors = &self.sketch.blocks[block].successors;
        let mut ways = Vec::from_iter(
            successors
                .iter()
                .map(|&next| self.way(block, next))
                .filter(|way| *way != Way::Again),
        );
        ways.dedup();
        self.ways[block] = ways;
        match self.condition(block) {
            Some(truth) => self.need(vec![truth]),
            None if self.ways[block].len() > 1 => self.ways[block].retain(|way| *way != Way::End),
            None => {}
        }
        match self.ways[block].len() {
            0 => self.ways[block].push(if successors.is_empty() {
                Way::End
            } else {
                Way::Again
            }),
            1 => {}
            _ => self.keep(block),
        }
    }

    fn way(&self, from: usize, to: usize) -> Way {
        if self.is_kept[to] {
            let passed = |merge: &Slot| {
                self.sketch.arms[merge]
                    .iter()
                    .find(|(block, _)| *block == from)
                    .map_or(NONE, |&(_, arm)| arm)
            };
            Way::To(to, self.merges[to].iter().map(passed).collect())
        } else if self.loops.places[to] <= self.loops.places[from] {
            Way::Again
        } else {
            self.ways[to][0].clone()
        }
    }

    /// Whether a merge is multiplied or divided to give its next value.
    fn is_scaled(&self, merge: Slot) -> bool {
        let step = |slot: Slot| self.sketch.steps.get(slot as usize);
        self.sketch
            .operands(merge)
            .into_iter()
            .filter_map(step)
            .any(|next| {
                let source = next.operands[0];
                let is_read = step(source).is_some_and(|read| {
                    matches!(read.operation, Operation::Signed | Operation::Unsigned)
                        && read.operands[0] == merge
                });
                matches!(
                    next.operation,
                    Operation::Multiply | Operation::Floor | Operation::Quotient
                ) && (source == merge || is_read)
            })
    }

    fn write(&self) -> Claim {
        let (sketch, loops) = (self.sketch, self.loops);
        let kept = IndexSet::<_>::from_iter(
            loops
                .order
                .iter()
                .copied()
                .filter(|&block| self.is_kept[block]),
        );
        let steps_of = |block: usize| {
            let is_other = |slot: &&Slot| {
                self.is_needed[**slot as usize]
                    && sketch.steps[**slot as usize].operation != Operation::Merge
            };
            self.merges[block]
                .iter()
                .chain(sketch.blocks[block].steps.iter().filter(is_other))
                .copied()
        };
        let slots = IndexSet::<_>::from_iter(kept.iter().flat_map(|&block| steps_of(block)));
        let mut escapes = vec![BTreeSet::new(); sketch.blocks.len()];
        let mut used = |slot: Slot, block: usize| {
            let Some(new) = slots.get_index_of(&slot) else {
                return NONE;
            };
            let left = loops.around[sketch.homes[slot as usize]]
                .iter()
                .filter(|head| !loops.around[block].contains(head));
            left.for_each(|&head| _ = escapes[head].insert(new as Slot));
            new as Slot
        };
        let (mut claim, mut inputs) = (Claim::default(), IndexSet::new());
        for (position, &block) in kept.iter().enumerate() {
            for slot in steps_of(block) {
                let mut step = sketch.steps[slot as usize];
                match step.operation {
                    Operation::Constant | Operation::Merge => {}
                    Operation::Input => {
                        step.operands[0] = inputs
                            .insert_full(sketch.inputs[step.operands[0] as usize])
                            .0 as u32
                    }
                    _ => step.operands = step.operands.map(|operand| used(operand, block)),
                }
                claim.steps.push(step);
            }
            let condition = self
                .condition(block)
                .map_or(NONE, |truth| used(truth, block));
            let edge = |way: &Way| match way {
                Way::To(to, values) => Edge {
                    to: kept.get_index_of(to).map_or(NONE, |to| to as u32),
                    values: values.iter().map(|&value| used(value, block)).collect(),
                },
                Way::End | Way::Again => Edge {
                    to: NONE,
                    values: Vec::new(),
                },
            };
            let span = kept[position..]
                .iter()
                .take_while(|&&later| loops.around[later].contains(&block))
                .count() as u32;
            claim.blocks.push(Block {
                end: claim.steps.len() as Slot,
                condition,
                edges: self.ways[block].iter().map(edge).collect(),
                span,
                is_short: span != 0
                    && self.merges[block]
                        .iter()
                        .any(|&merge| self.is_scaled(merge)),
                escapes: Vec::new(),
            });
        }
        for (block, &head) in claim.blocks.iter_mut().zip(&kept) {
            block.escapes.extend(&escapes[head]);
        }
        claim.inputs.extend(inputs);
        claim
    }
}
