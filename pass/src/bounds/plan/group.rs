//! Checks that one comparison can stand for.

use super::conditions::Conditions;
use super::linear::{Linear, Term};
use super::sweep::{Sweep, Viewpoint};
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::{Use, alignment_of};
use crate::ir::prelude::*;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Block, Evolution};
use indexmap::IndexMap;

/// The largest constant part of an offset or width that is merged.
const DISTANCE_LIMIT: u64 = 1 << 48;

/// Checks against one size whose offsets lie a fixed distance apart.
pub struct Group<'m> {
    terms: Vec<Term<'m>>,
    /// The size.
    pub limit: IntValue<'m>,
    /// What the offset with the constant part `anchor` must be a multiple of. Then all are aligned.
    pub alignment: u64,
    pub anchor: i64,
    /// The least constant part of an offset, and the greatest plus its width, if all are constants.
    pub ends: Option<(i64, i64)>,
    pub uses: Vec<Use<'m>>,
    /// The blocks of those.
    pub users: Vec<Block<'m>>,
}

/// `head`, and the last block before each loop around it.
fn outwards<'m>(evolution: &Evolution<'m>, head: Block<'m>) -> impl Iterator<Item = Block<'m>> {
    std::iter::successors(Some(head), |&block| evolution.before_loop(block))
}

impl<'m> Group<'m> {
    /// Sorts `uses` into groups, but for those that the conditions `around` them may keep in bounds.
    pub fn all(uses: Vec<Use<'m>>, around: &mut Conditions<'_, 'm>) -> Vec<Self> {
        let mut groups = IndexMap::<_, Vec<Self>>::new();
        for (user, index) in uses {
            let check = user.operand(index);
            let Linear {
                terms, constant, ..
            } = Linear::of_check(check);
            let ends = (check.operand(1).signed_integer())
                .filter(|width| (1..DISTANCE_LIMIT).contains(&width.cast_unsigned()))
                .filter(|_| constant.unsigned_abs() < DISTANCE_LIMIT)
                .map(|width| (constant, constant + width));
            let (limit, alignment) = (check.operand(2).int(), alignment_of(check));
            if around.narrow(user.block(), check) {
                continue;
            }
            let alike = groups
                .entry((terms.clone(), limit, ends.is_some()))
                .or_default();
            let agrees = |group: &Self| {
                let distance = constant.wrapping_sub(group.anchor).cast_unsigned();
                distance % alignment.min(group.alignment) == 0
            };
            let position = alike.iter().position(agrees).unwrap_or_else(|| {
                alike.push(Self {
                    terms,
                    limit,
                    alignment,
                    anchor: constant,
                    ends,
                    uses: Vec::new(),
                    users: Vec::new(),
                });
                alike.len() - 1
            });
            let group = &mut alike[position];
            if alignment > group.alignment {
                (group.alignment, group.anchor) = (alignment, constant);
            }
            group.ends =
                (group.ends.zip(ends)).map(|(old, new)| (old.0.min(new.0), old.1.max(new.1)));
            group.uses.push((user, index));
            group.users.push(user.block());
        }
        groups.into_values().flatten().collect()
    }

    /// The end of `block`, as the place of its test.
    pub fn view<'e>(
        &'e self,
        context: Context<'m>,
        evolution: &'e Evolution<'m>,
        block: Block<'m>,
    ) -> Viewpoint<'e, 'm> {
        Viewpoint {
            unit: context.unit,
            evolution,
            block,
            users: &self.users,
        }
    }

    /// How to bound its offsets from `view`, if that can be done.
    pub fn sweep<'e>(&self, view: &Viewpoint<'e, 'm>) -> Option<Sweep<'e, 'm>> {
        let is_known = self.ends.is_some() && view.evolution.is_available(view.block, self.limit);
        is_known.then(|| view.sweep(&self.terms))?
    }

    /// Whether its test can be put at the end of `block`.
    pub fn can_test(
        &self,
        context: Context<'m>,
        evolution: &Evolution<'m>,
        block: Block<'m>,
    ) -> bool {
        self.sweep(&self.view(context, evolution, block)).is_some()
    }

    /// The block in front of as many loops around `head` as its test can be.
    pub fn outermost(
        &self,
        context: Context<'m>,
        evolution: &Evolution<'m>,
        head: Block<'m>,
    ) -> Option<Block<'m>> {
        let (user, index) = self.uses[0];
        // Over a whole loop, the offsets may have values at which the loop does not come this way.
        let is_narrowed = |block| {
            let varies = |term: &Term<'m>| !evolution.is_available(block, term.value);
            let check = user.operand(index);
            self.terms.iter().any(varies) && Conditions::new(evolution, block).narrow(head, check)
        };
        let is_fit = |&block: &Block<'m>| {
            self.can_test(context, evolution, block) && (block == head || !is_narrowed(block))
        };
        outwards(evolution, head).take_while(is_fit).last()
    }
}
