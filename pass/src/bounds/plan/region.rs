//! Finds the checks that cannot fail, and the regions in which one test can stand for many.
//!
//! A region is a stretch of blocks, loops included, with one way in. It holds no barrier, as all
//! threads must reach the same one.

use super::conditions::Conditions;
use super::group::Group;
use super::stretch;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::{Helper, Use, checks_in};
use crate::ir::prelude::*;
use device_llvm::{Block, Evolution, Global};

/// The fewest checks outside a loop that are worth a copy.
const WORTHWHILE: usize = 3;

/// How many blocks are looked at to see whether a region without a loop is worth more.
const GLANCE: usize = 48;

/// Blocks that start with the branch at the end of `head`, and the checks that one test can cover.
pub struct Region<'m> {
    pub head: Block<'m>,
    pub blocks: Vec<Block<'m>>,
    pub groups: Vec<Group<'m>>,
}

impl<'m> Region<'m> {
    /// Whether `head` is worth a full survey.
    pub fn is_promising(context: Context<'m>, evolution: &Evolution<'m>, head: Block<'m>) -> bool {
        let enters_loop = |next| evolution.before_loop(next) == Some(head);
        let starts_with_check = || !checks_in([head.terminator()]).is_empty();
        head.successors().any(enters_loop)
            || starts_with_check() && Self::survey(context, evolution, head, GLANCE).is_some()
    }

    /// Gives `None` unless a copy would pay.
    pub fn survey(
        context: Context<'m>,
        evolution: &Evolution<'m>,
        head: Block<'m>,
        limit: usize,
    ) -> Option<Self> {
        if head.terminator().must_stay_single() {
            return None;
        }
        let mut blocks = stretch::after(head, limit);
        let instructions = blocks.iter().flat_map(|block| block.instructions());
        let uses = checks_in([head.terminator()].into_iter().chain(instructions));
        let mut groups = Group::all(uses, &mut Conditions::new(evolution, head));
        groups.retain(|group| group.can_test(context, evolution, head));
        let users: Vec<_> = groups
            .iter()
            .flat_map(|group| group.users.iter().copied())
            .collect();
        let around = evolution.before_loop(head);
        if users.len() < WORTHWHILE
            && users
                .iter()
                .all(|&user| evolution.before_loop(user) == around)
        {
            return None;
        }
        stretch::trim(head, &mut blocks, &users);
        Some(Self {
            head,
            blocks,
            groups,
        })
    }
}

/// The uses of checks that cannot fail.
///
/// The optimiser may have moved a check ahead of the condition that makes it safe, so this asks
/// at each use.
pub fn safe_checks(function: Global<'_>) -> Vec<Use<'_>> {
    let evolution = Evolution::new(function);
    let mut safe = checks_in(function.instructions());
    safe.retain(|&(user, index)| {
        let check = user.operand(index);
        let most = |index| evolution.maximum(check.operand(index), user);
        let size = check
            .operand(2)
            .integer()
            .filter(|_| Helper::Fits.is_called_by(check));
        size.is_some_and(|size| most(0).checked_add(most(1)).is_some_and(|end| end <= size))
    });
    safe
}
