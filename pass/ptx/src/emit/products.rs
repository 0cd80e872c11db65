//! Keeps a product beside the sum that takes it, so that a copy rounds as its kernel does.
//!
//! ptxas fuses the two, but may not if a checked load comes between them.

use rustc_hash::FxHashSet;

use super::text::Edits;
use crate::plan::groups::Group;
use crate::read::syntax::Instruction;
use crate::trace::code::Code;

/// How many instructions are looked at, on either side of a check.
const REACH: usize = 16;

/// Moves the products that a check of `groups` would part from their sums.
pub fn join<'g>(
    code: &Code<'_, '_>,
    groups: impl Iterator<Item = &'g Group<'g>>,
    edits: &mut Edits,
) {
    let (all, mut moved) = (&code.body.instructions, FxHashSet::default());
    for group in groups {
        let (check, block) = (group.first().instruction, &code.graph.blocks[group.block]);
        for product in block.start.max(check.saturating_sub(REACH))..check {
            let sum = sum_of(code, product, block.end.min(check + REACH));
            if let Some(sum) = sum.filter(|&sum| sum > check && moved.insert(product)) {
                let span = all[product].span.clone();
                edits.insert(
                    all[sum].span.start,
                    format!("{}\n", &code.module.text[span.clone()]),
                );
                edits.replace(span, String::new());
            }
        }
    }
}

/// With a stated rounding, nothing is fused.
fn may_fuse(instruction: &Instruction<'_>, names: &[&str]) -> bool {
    names.contains(&instruction.name)
        && instruction.guard.is_none()
        && matches!(instruction.qualifiers[..], ["f32" | "f64"] | ["ftz", "f32"])
}

/// The sum before `end` that first uses a product, if that can be computed just before it.
fn sum_of(code: &Code<'_, '_>, position: usize, end: usize) -> Option<usize> {
    let all = &code.body.instructions;
    let product = Some(&all[position]).filter(|product| may_fuse(product, &["mul"]))?;
    let [result, left, right] = [0, 1, 2].map(|index| product.plain(index));
    for next in position + 1..end {
        let gap = &code.module.text[all[next - 1].span.end..all[next].span.start];
        (!gap.contains(['{', '}'])).then_some(())?;
        if (all[next].operands.iter()).any(|operand| operand.atoms.contains(&result)) {
            return may_fuse(&all[next], &["add", "sub"]).then_some(next);
        }
        let written = all[next].results();
        (!written.contains(&left) && !written.contains(&right)).then_some(())?;
    }
    None
}
