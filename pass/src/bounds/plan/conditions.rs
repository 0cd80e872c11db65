//! Tells when the program's own conditions keep an offset in bounds.
//!
//! In `if (i < 16) tile[i + 16] = 0`, a test ahead of the `if` would fail for most threads, and
//! send correct code through the copy that is not meant to run. Such a check stays where it is.

use crate::bounds::base::helpers;
use crate::ir::prelude::*;
use device_llvm::{Block, Evolution, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// How many values a condition or an offset is traced to.
const INGREDIENT_LIMIT: usize = 24;

/// How many conditions around a check count, from the nearest.
const NESTING_LIMIT: usize = 8;

/// The conditions between the end of one block and those that it dominates.
pub struct Conditions<'e, 'm> {
    evolution: &'e Evolution<'m>,
    /// What each condition around a block is computed from, the nearest first.
    around: FxHashMap<Block<'m>, Vec<Rc<FxHashSet<Value<'m>>>>>,
}

impl<'e, 'm> Conditions<'e, 'm> {
    pub fn new(evolution: &'e Evolution<'m>, head: Block<'m>) -> Self {
        let mut around = FxHashMap::default();
        around.extend(
            head.successors()
                .chain([head])
                .map(|block| (block, Vec::new())),
        );
        Self { evolution, around }
    }

    /// Whether a condition on the way to `block` may be what lets `check` pass.
    ///
    /// Any may if the size is the launch's, as in `if (has_bias) sum += bias[i]` with a null `bias`.
    pub fn narrow(&mut self, block: Block<'m>, check: Value<'m>) -> bool {
        let upwards = std::iter::successors(Some(block), |&at| self.evolution.dominator(at));
        let unknown: Vec<_> = upwards
            .take_while(|at| !self.around.contains_key(at))
            .collect();
        for at in unknown.into_iter().rev() {
            let outer = self
                .evolution
                .dominator(at)
                .and_then(|above| self.around.get(&above));
            let own = self
                .condition_of(at)
                .map(|condition| Rc::new(ingredients(condition)));
            let all = own.into_iter().chain(outer.into_iter().flatten().cloned());
            let all = all.take(NESTING_LIMIT).collect();
            self.around.insert(at, all);
        }
        let around = &self.around[&block];
        let shares_a_value = || {
            let own = ingredients(check.operand(0));
            around.iter().any(|condition| !condition.is_disjoint(&own))
        };
        !around.is_empty() && (!check.operand(2).is_const() || shares_a_value())
    }

    /// What decides whether `block` is entered, unless it is a check, or a loop's own count.
    fn condition_of(&self, block: Block<'m>) -> Option<Value<'m>> {
        let above = self.evolution.dominator(block)?;
        let is_loop_head = self.evolution.before_loop(block) == Some(above);
        let is_only_way = is_loop_head || block.predecessors().iter().all(|&from| from == above);
        let decides = above.successors().count() > 1 && !self.evolution.is_counted_exit(above);
        let condition = (is_only_way && decides).then(|| above.terminator().operand(0))?;
        (!helpers::is_check(condition)).then_some(condition)
    }
}

/// `value`, and the nearest values that it is computed from, other than constants.
fn ingredients(value: Value<'_>) -> FxHashSet<Value<'_>> {
    const SOURCES: [Opcode; 4] = [Opcode::Load, Opcode::Call, Opcode::Phi, Opcode::Alloca];
    let mut found = vec![value];
    let mut next = 0;
    while let Some(&at) = found.get(next).filter(|_| found.len() < INGREDIENT_LIMIT) {
        if at.is_instruction() && !SOURCES.iter().any(|&source| at.is(source)) {
            found.extend(at.operands().filter(|operand| !operand.is_const()));
        }
        next += 1;
    }
    found.into_iter().collect()
}
