//! A function's blocks, in an order in which each loop is one run that starts with its head.

use crate::bounds::base::helpers::Use;
use crate::bounds::plan::stretch;
use crate::ir::prelude::*;
use device_llvm::{Block, Global, Opcode};
use rustc_hash::{FxHashMap, FxHashSet};

/// A proof takes three times as long for each loop around another.
const DEPTH_LIMIT: usize = 6;

/// A block's number is its position in that order.
pub struct Shape<'m> {
    pub blocks: Vec<Block<'m>>,
    pub numbers: FxHashMap<Block<'m>, usize>,
    pub successors: Vec<Vec<usize>>,
    /// For each block, the heads of the loops around it, from the outermost. A head is in its own loop.
    pub loops: Vec<Vec<usize>>,
}

impl<'m> Shape<'m> {
    /// Leaves out what only a failure of the `passing` checks leads to. Gives `None` for a loop with two ways in.
    pub fn of(function: Global<'m>, passing: &[Use<'m>]) -> Option<Self> {
        let branches = passing.iter().filter(|(user, _)| user.is(Opcode::Br));
        let decided: FxHashSet<_> = branches.map(|(user, _)| user.block()).collect();
        let after = |block: Block<'m>| {
            block.successors().take(if decided.contains(&block) {
                1
            } else {
                usize::MAX
            })
        };
        let (mut reached, mut pending) = (FxHashSet::default(), vec![function.entry()]);
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(after(block));
            }
        }
        let mut flow = stretch::in_flow_order(function.entry(), |_| true);
        flow.retain(|block| reached.contains(block));
        let place: FxHashMap<_, _> = flow.iter().copied().zip(0..).collect();
        let mut before = vec![Vec::new(); flow.len()];
        for (from, &block) in flow.iter().enumerate() {
            after(block).for_each(|to| before[place[&to]].push(from));
        }

        let mut loops = vec![Vec::new(); flow.len()];
        for head in 0..flow.len() {
            let mut pending =
                Vec::from_iter(before[head].iter().copied().filter(|&from| from >= head));
            while let Some(member) = pending.pop() {
                (member >= head && loops[member].len() <= DEPTH_LIMIT).then_some(())?;
                if loops[member].last() != Some(&head) {
                    loops[member].push(head);
                    pending.extend(before[member].iter().filter(|_| member != head));
                }
            }
        }
        let mut order = Vec::from_iter(0..flow.len());
        order.sort_by_cached_key(|&at| [&loops[at][..], &[at]].concat());
        let blocks = Vec::from_iter(order.iter().map(|&at| flow[at]));
        let numbers: FxHashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        Some(Self {
            successors: blocks
                .iter()
                .map(|&block| after(block).map(|to| numbers[&to]).collect())
                .collect(),
            loops: order
                .iter()
                .map(|&at| loops[at].iter().map(|&head| numbers[&flow[head]]).collect())
                .collect(),
            blocks,
            numbers,
        })
    }

    pub fn is_head(&self, block: usize) -> bool {
        self.loops[block].last() == Some(&block)
    }
}
