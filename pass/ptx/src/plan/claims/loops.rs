//! The loops of a sketch, and an order of its blocks in which each loop is one run.

use super::sketch::Sketch;
use crate::flow::graph::{in_flow_order, renumbered};

/// A proof takes three times as long for each loop around another.
const DEPTH_LIMIT: usize = 6;

pub struct Loops {
    pub order: Vec<usize>,
    /// The position of each block there.
    pub places: Vec<usize>,
    /// For each block, the heads of the loops that it is in, from the outermost. A head is in its own.
    pub around: Vec<Vec<usize>>,
}

impl Loops {
    /// Gives `None` if loops lie too deep, or one has two ways in.
    pub fn of(sketch: &Sketch) -> Option<Self> {
        let successors = Vec::from_iter(sketch.blocks.iter().map(|block| block.successors.clone()));
        let flow = in_flow_order(&successors);
        let (_, predecessors) = renumbered(&successors, &flow);
        let mut heads = vec![Vec::new(); flow.len()];
        for (head, before) in predecessors.iter().enumerate() {
            let mut members = Vec::from_iter(before.iter().copied().filter(|&latch| latch >= head));
            while let Some(member) = members.pop() {
                if member < head || heads[member].len() > DEPTH_LIMIT {
                    return None;
                } else if heads[member].last() != Some(&head) {
                    heads[member].push(head);
                    members.extend(predecessors[member].iter().filter(|_| member != head));
                }
            }
        }
        let mut sorted = Vec::from_iter(0..flow.len());
        sorted.sort_by(|&left, &right| {
            heads[left]
                .iter()
                .chain([&left])
                .cmp(heads[right].iter().chain([&right]))
        });
        let count = sketch.blocks.len();
        let mut loops = Self {
            order: Vec::new(),
            places: vec![0; count],
            around: vec![Vec::new(); count],
        };
        for at in sorted {
            loops.places[flow[at]] = loops.order.len();
            loops.around[flow[at]] = heads[at].iter().map(|&head| flow[head]).collect();
            loops.order.push(flow[at]);
        }
        Some(loops)
    }

    pub fn is_head(&self, block: usize) -> bool {
        self.around[block].last() == Some(&block)
    }
}
