//! Replaces many checks by one, which selects a copy of the code that lacks them.
//!
//! If the offsets of a region's checks can be bounded beforehand, one test chooses between the region
//! without those checks and a copy that keeps them. So that test never reports, and may be pessimistic.

use super::{hull, slow_copy};
use crate::bounds::base::context::Context;
use crate::bounds::plan::group::Group;
use crate::bounds::plan::region::{self, Region};
use crate::bounds::plan::stretch;
use crate::ir::prelude::*;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Block, Evolution, Global, Value};

/// How many regions of one function are looked at. This and the next bound the compile time.
const ATTEMPT_LIMIT: usize = 256;

/// The most blocks in a region.
const REGION_LIMIT: usize = 4096;

/// The copies may hold this many times the function's blocks.
const GROWTH_LIMIT: usize = 2;

/// Drops the checks of `function` that cannot fail, and readies it for tests of the rest.
pub fn prepare(function: Global<'_>) {
    function.prune();
    drop_safe_checks(function);
    if !function.has_builtin_attribute("optnone") {
        hoist_thread_numbers(function);
    }
}

/// Adds fast paths around the checks of `function`.
pub fn add<'m>(context: Context<'m>, function: Global<'m>) {
    if function.has_builtin_attribute("optnone") {
        return;
    }
    let blocks = stretch::in_flow_order(function.entry(), |_| true);
    let mut allowance = GROWTH_LIMIT * blocks.len();
    let mut attempts = 0;
    let mut evolution = Evolution::new(function);
    for head in blocks {
        if !Region::is_promising(context, &evolution, head) {
            continue;
        }
        attempts += 1;
        if attempts > ATTEMPT_LIMIT {
            break;
        }
        let Some(region) = Region::survey(context, &evolution, head, REGION_LIMIT)
            .filter(|region| region.blocks.len() <= allowance)
        else {
            continue;
        };
        allowance -= region.blocks.len();
        let test = test(context, head, &region.groups, &evolution);
        let is_repeated = evolution.before_loop(head).is_some();
        drop(evolution);
        apply(context, region, test, is_repeated);
        evolution = Evolution::new(function);
    }
    drop(evolution);
    function.prune();
}

/// Moves reads of the thread's and block's numbers to the top, where any test can use them.
fn hoist_thread_numbers(function: Global<'_>) {
    let is_fixed = |at: &Value<'_>| {
        at.callee().is_some_and(|callee| {
            callee.is_declaration() && callee.has_builtin_attribute("speculatable")
        }) && at.arguments().is_empty()
    };
    for read in function.instructions().into_iter().filter(is_fixed) {
        read.move_before(function.entry().start());
    }
}

fn drop_safe_checks(function: Global<'_>) {
    for (user, index) in region::safe_checks(function) {
        user.set_operand(index, user.operand(index).ty().constant(1));
    }
    function.prune();
}

/// Computes, at the end of `head`, that no check of `groups` can fail.
pub fn test<'m>(
    context: Context<'m>,
    head: Block<'m>,
    groups: &[Group<'m>],
    evolution: &Evolution<'m>,
) -> IntValue<'m> {
    let part = |group: &Group<'m>| {
        let block = group.outermost(context, evolution, head);
        let test = block.and_then(|block| hull::test(group, context, evolution, block));
        test.expect("it has a sweep")
    };
    let builder = Builder::before(head.terminator());
    let always = context.unit.integer_type(1).constant(1);
    (groups.iter().map(part)).fold(always, |test, part| builder.and(test, part))
}

/// Makes the copy that keeps the checks, and takes them out of the original.
fn apply<'m>(context: Context<'m>, mut region: Region<'m>, test: IntValue<'m>, is_repeated: bool) {
    let covered: Vec<_> = region
        .groups
        .into_iter()
        .flat_map(|group| group.uses)
        .collect();
    let first = region.head.terminator().split_before();
    region.blocks.insert(0, first);
    let checked = slow_copy::make(context, &region.blocks, &covered, is_repeated);
    region.head.terminator().erase();
    Builder::at_end(region.head, first.terminator()).branch_likely(test, first, checked);
    for (user, index) in covered {
        user.set_operand(index, test.ty().constant(1));
    }
}
