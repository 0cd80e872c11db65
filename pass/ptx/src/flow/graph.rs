//! The blocks of a function, and which lie on every way to which.

use std::ops::Range;

use crate::read::syntax::Body;

/// The blocks that a thread can reach, each before those that it leads to but for a loop's way back.
/// The first is empty, and no jump leads to it.
pub struct Graph {
    /// The instructions of each.
    pub blocks: Vec<Range<usize>>,
    /// A jump's targets come before the next block.
    pub successors: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
    /// The nearest block that lies on every way to each.
    pub dominators: Vec<usize>,
}

impl Graph {
    pub fn of(body: &Body<'_>) -> Self {
        let code = &body.instructions;
        let mut starts = vec![0, code.len()];
        for (position, instruction) in code.iter().enumerate() {
            starts.extend(&instruction.targets);
            if instruction.leaves() || !instruction.targets.is_empty() {
                starts.push(position + 1);
            }
        }
        starts.sort_unstable();
        starts.dedup();
        let number = |start: usize| 1 + starts.partition_point(|&other| other < start);
        let inner = starts.windows(2).map(|pair| pair[0]..pair[1]);
        let blocks = Vec::from_iter(
            std::iter::once(0..0)
                .chain(inner)
                .chain(std::iter::once(code.len()..code.len())),
        );
        let ways = |(index, block): (usize, &Range<usize>)| {
            let Some(last) = code[block.clone()].last() else {
                return Vec::from_iter((index == 0).then_some(1));
            };
            let goes_on = last.guard.is_some() || !last.leaves() && last.targets.is_empty();
            let targets = last.targets.iter().map(|&target| number(target));
            targets.chain(goes_on.then_some(index + 1)).collect()
        };
        let successors = Vec::from_iter(blocks.iter().enumerate().map(ways));

        let order = in_flow_order(&successors);
        let (successors, predecessors) = renumbered(&successors, &order);
        Self {
            blocks: order.iter().map(|&block| blocks[block].clone()).collect(),
            dominators: dominators(&predecessors),
            successors,
            predecessors,
        }
    }
}

/// The nodes that the first leads to, in reverse postorder.
pub fn in_flow_order(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut is_seen, mut order, mut path) =
        (vec![false; successors.len()], Vec::new(), vec![(0, 0)]);
    is_seen[0] = true;
    while let Some((node, next)) = path.pop() {
        let Some(&successor) = successors[node].get(next) else {
            order.push(node);
            continue;
        };
        path.push((node, next + 1));
        if !std::mem::replace(&mut is_seen[successor], true) {
            path.push((successor, 0));
        }
    }
    order.reverse();
    order
}

/// The successors and predecessors of the nodes in `order`, by their positions there.
pub fn renumbered(
    successors: &[Vec<usize>],
    order: &[usize],
) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let mut numbers = vec![0; successors.len()];
    order
        .iter()
        .enumerate()
        .for_each(|(number, &node)| numbers[node] = number);
    let after = Vec::from_iter(
        order
            .iter()
            .map(|&node| Vec::from_iter(successors[node].iter().map(|&to| numbers[to]))),
    );
    let mut before = vec![Vec::new(); order.len()];
    for (from, all) in after.iter().enumerate() {
        all.iter().for_each(|&to| before[to].push(from));
    }
    before.iter_mut().for_each(Vec::dedup);
    (after, before)
}

fn dominators(predecessors: &[Vec<usize>]) -> Vec<usize> {
    const OPEN: usize = usize::MAX;
    let mut all = vec![OPEN; predecessors.len()];
    all[0] = 0;
    loop {
        let mut has_changed = false;
        for block in 1..all.len() {
            let common = |mut left: usize, mut right: usize| {
                while left != right {
                    let later = if left > right { &mut left } else { &mut right };
                    *later = all[*later];
                }
                left
            };
            // From the last, so that a chain of early exits is climbed only once.
            let known = predecessors[block]
                .iter()
                .rev()
                .copied()
                .filter(|&from| all[from] != OPEN);
            let nearest = known.reduce(common).unwrap_or(0);
            has_changed |= std::mem::replace(&mut all[block], nearest) != nearest;
        }
        if !has_changed {
            return all;
        }
    }
}
