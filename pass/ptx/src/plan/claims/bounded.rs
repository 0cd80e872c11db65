//! Tells which steps of a sketch have bounds that the launch fixes.

use runtime_abi::sanitizer::claim::{NONE, Operation, Slot};

use super::loops::Loops;
use super::sketch::Sketch;

/// A number from memory with no more bits than this may well index a table that has room for all.
const NARROW: u32 = 8;

/// How often loops that only memory ends are looked for. Each round may show more of them.
const ROUNDS: usize = 8;

/// A truth counts if it tells something. A wrong answer only wastes a proof, or saves none.
pub fn find(sketch: &Sketch, loops: &Loops) -> Vec<bool> {
    let count = sketch.steps.len() as Slot;
    let mut users = vec![Vec::new(); sketch.steps.len()];
    for slot in 0..count {
        (sketch
            .operands(slot)
            .into_iter()
            .filter(|&operand| operand != NONE))
        .for_each(|operand| users[operand as usize].push(slot));
    }
    let (mut is_bounded, mut doubtful) = (
        vec![true; sketch.steps.len()],
        Vec::from_iter((0..count).rev()),
    );
    for _ in 0..ROUNDS {
        while let Some(slot) = doubtful.pop() {
            if is_bounded[slot as usize] && !follows(sketch, &is_bounded, slot) {
                is_bounded[slot as usize] = false;
                doubtful.extend(&users[slot as usize]);
            }
        }
        let mut is_ended = vec![false; sketch.blocks.len()];
        for (block, stretch) in sketch.blocks.iter().enumerate() {
            if stretch
                .condition
                .is_some_and(|truth| is_bounded.get(truth as usize) == Some(&true))
            {
                for &head in &loops.around[block] {
                    is_ended[head] |= stretch
                        .successors
                        .iter()
                        .any(|&next| !loops.around[next].contains(&head));
                }
            }
        }
        let is_endless = |slot: &Slot| {
            loops.is_head(sketch.homes[*slot as usize]) && !is_ended[sketch.homes[*slot as usize]]
        };
        for &merge in sketch.arms.keys().filter(|slot| is_endless(slot)) {
            if std::mem::take(&mut is_bounded[merge as usize]) {
                doubtful.extend(&users[merge as usize]);
            }
        }
    }
    is_bounded
}

fn follows(sketch: &Sketch, is_bounded: &[bool], slot: Slot) -> bool {
    let (step, operands) = (sketch.steps[slot as usize], sketch.operands(slot));
    let has = |operand: &Slot| is_bounded.get(*operand as usize) == Some(&true);
    let [a, b, c] = &step.operands;
    match step.operation {
        Operation::Merge | Operation::Select | Operation::Both if step.bits == 1 => {
            operands.iter().any(has)
        }
        Operation::Select => has(b) && has(c),
        Operation::And => {
            let is_mask =
                |side: &Slot| has(side) && sketch.number(*side).is_none_or(|mask| mask >> 24 == 0);
            has(a) && has(b) || is_mask(a) || is_mask(b)
        }
        Operation::Remainder => {
            has(b) && (has(a) || sketch.steps[*a as usize].operation == Operation::Unsigned)
        }
        Operation::Signed | Operation::Unsigned => has(a) || step.bits <= NARROW,
        Operation::Floor => {
            has(b)
                && (has(a)
                    || sketch
                        .number(*b)
                        .is_some_and(|by| by.trailing_zeros() + NARROW >= step.bits))
        }
        _ => operands.iter().all(has),
    }
}
