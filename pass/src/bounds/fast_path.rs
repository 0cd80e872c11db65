//! Replaces many checks by one, which selects a copy of the code that lacks them.
//!
//! A region is a stretch of blocks, loops included, with one way in. If the offsets of its checks
//! can be bounded beforehand, one test chooses between the region without those checks and a copy
//! that keeps them. So that test never reports, and may be pessimistic. A region holds no barrier,
//! as all threads must reach the same one.

use super::Context;
use super::helpers::{self, Helper};
use super::sweep::{Linear, Sweep, Term, Viewpoint};
use device_llvm::{Block, Builder, Evolution, Global, ModuleExt, Opcode, Value};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

/// The fewest checks outside a loop that are worth a copy.
const WORTHWHILE: usize = 3;

/// How many regions of one function are looked at. This and the next bound the compile time.
const ATTEMPT_LIMIT: usize = 256;

/// The most blocks in a region.
const REGION_LIMIT: usize = 4096;

/// The copies may hold this many times the function's blocks.
const GROWTH_LIMIT: usize = 2;

/// The largest constant part of an offset or width that is merged.
const DISTANCE_LIMIT: u64 = 1 << 48;

/// Drops the checks of `function` that cannot fail, and adds fast paths around the rest.
pub fn add<'m>(context: Context<'m>, function: Global<'m>) {
    let kinds = [Helper::Fits, Helper::FitsRoot].map(|helper| helper.get(context));
    function.prune();
    drop_safe_checks(function, Helper::Fits.get(context));
    if function.has_builtin_attribute("optnone") {
        return;
    }
    hoist_thread_numbers(function);
    let blocks = in_flow_order(function.entry(), |_| true, usize::MAX);
    let mut allowance = GROWTH_LIMIT * blocks.len();
    let mut attempts = 0;
    let mut evolution = Evolution::new(function);
    for head in blocks {
        let enters_loop = |next| evolution.before_loop(next) == Some(head);
        if checks_in([head.terminator()], kinds).is_empty() && !head.successors().any(enters_loop) {
            continue;
        }
        attempts += 1;
        if attempts > ATTEMPT_LIMIT {
            break;
        }
        let Some(plan) = plan(context, &evolution, head, kinds, allowance) else {
            continue;
        };
        allowance -= plan.blocks.len();
        drop(evolution);
        plan.apply(context);
        evolution = Evolution::new(function);
    }
    drop(evolution);
    function.prune();
}

fn drop_safe_checks<'m>(function: Global<'m>, fits: Global<'m>) {
    let evolution = Evolution::new(function);
    let is_safe = |check: &Value<'m>| {
        let end = [0, 1].map(|index| evolution.maximum(evolution.of(check.operand(index))));
        let size = check.operand(2).signed_integer().map(i64::cast_unsigned);
        end[0]
            .checked_add(end[1])
            .zip(size)
            .is_some_and(|(end, size)| end <= size)
    };
    let safe: Vec<_> = function
        .instructions()
        .into_iter()
        .filter(|at| at.callee() == Some(fits))
        .filter(is_safe)
        .collect();
    drop(evolution);
    for check in safe {
        check.replace_uses_with(check.ty().constant(1));
        check.erase();
    }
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

/// The blocks reached from `start` through `allowed` ones, each after those that lead to it.
fn in_flow_order<'m>(
    start: Block<'m>,
    allowed: impl Fn(Block<'m>) -> bool,
    limit: usize,
) -> Vec<Block<'m>> {
    let mut seen = FxHashSet::from_iter([start]);
    let mut stack = vec![(start, start.successors().collect::<Vec<_>>())];
    let mut order = Vec::new();
    while let Some((block, successors)) = stack.last_mut() {
        match successors.pop() {
            Some(next) if seen.len() < limit && seen.insert(next) && allowed(next) => {
                stack.push((next, next.successors().collect()));
            }
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Each use of a check by `instructions`: the user and the operand's position.
fn checks_in<'m>(
    instructions: impl IntoIterator<Item = Value<'m>>,
    kinds: [Global<'m>; 2],
) -> Vec<(Value<'m>, u32)> {
    let uses = instructions
        .into_iter()
        .filter(|user| !user.is(Opcode::LLVMPHI));
    uses.flat_map(|user| (0..user.operand_count()).map(move |index| (user, index)))
        .filter(|&(user, index)| {
            user.operand(index)
                .callee()
                .is_some_and(|callee| kinds.contains(&callee))
        })
        .collect()
}

/// Removes from `blocks` those that can be reached other than through `head`, which stays out.
fn close<'m>(head: Block<'m>, blocks: &mut Vec<Block<'m>>) {
    let mut inside: FxHashSet<_> = blocks
        .iter()
        .copied()
        .filter(|&block| block != head)
        .collect();
    let mut doubtful = blocks.clone();
    while let Some(block) = doubtful.pop() {
        if block
            .predecessors()
            .any(|from| from != head && !inside.contains(&from))
            && inside.remove(&block)
        {
            doubtful.extend(block.successors());
        }
    }
    blocks.retain(|block| inside.contains(block));
}

/// Checks against one size or root whose offsets lie a fixed distance apart.
struct Group<'m> {
    /// The least constant part of an offset.
    first: i64,
    /// The greatest constant part plus width.
    end: i64,
    uses: Vec<(Value<'m>, u32)>,
}

type Groups<'m> = IndexMap<(Vec<Term<'m>>, Value<'m>), Group<'m>>;

fn group<'m>(uses: Vec<(Value<'m>, u32)>) -> Groups<'m> {
    let mut groups = Groups::new();
    for (user, index) in uses {
        let check = user.operand(index);
        let Linear { terms, constant } = Linear::of(check.operand(0));
        let width = check
            .operand(1)
            .signed_integer()
            .filter(|width| (1..DISTANCE_LIMIT).contains(&width.cast_unsigned()));
        let Some(width) = width.filter(|_| constant.unsigned_abs() < DISTANCE_LIMIT) else {
            continue;
        };
        let empty = Group {
            first: i64::MAX,
            end: i64::MIN,
            uses: Vec::new(),
        };
        let group = groups.entry((terms, check.operand(2))).or_insert(empty);
        group.first = group.first.min(constant);
        group.end = group.end.max(constant + width);
        group.uses.push((user, index));
    }
    groups
}

/// A region that starts with the branch at the end of `head`, and whose test is in place.
struct Plan<'m> {
    head: Block<'m>,
    blocks: Vec<Block<'m>>,
    test: Value<'m>,
    /// The uses of the checks that the test covers.
    covered: Vec<(Value<'m>, u32)>,
}

fn plan<'m>(
    context: Context<'m>,
    evolution: &Evolution<'m>,
    head: Block<'m>,
    kinds: [Global<'m>; 2],
    allowance: usize,
) -> Option<Plan<'m>> {
    if head.terminator().must_stay_single() {
        return None;
    }
    let mut blocks = in_flow_order(
        head,
        |block| !block.instructions().any(Value::must_stay_single),
        REGION_LIMIT,
    );
    close(head, &mut blocks);
    let instructions = blocks.iter().flat_map(|block| block.instructions());
    let mut groups = group(checks_in(
        [head.terminator()].into_iter().chain(instructions),
        kinds,
    ));

    let view = |block| Viewpoint {
        unit: context.unit,
        evolution,
        block,
    };
    let sweep = |block, (terms, size): &(Vec<Term<'m>>, Value<'m>)| -> Option<Sweep<'_, 'm>> {
        evolution
            .is_available(*size, block)
            .then(|| view(block).sweep(terms))?
    };
    groups.retain(|key, _| sweep(head, key).is_some());
    let covered: Vec<_> = groups
        .values()
        .flat_map(|group| group.uses.iter().copied())
        .collect();
    let around = evolution.before_loop(head);
    let in_inner_loop =
        |&(user, _): &(Value<'m>, u32)| evolution.before_loop(user.block()) != around;
    if covered.len() < WORTHWHILE && !covered.iter().any(in_inner_loop) {
        return None;
    }
    trim(head, &mut blocks, &covered);
    if blocks.len() > allowance {
        return None;
    }

    // Each part of the test goes in front of as many loops as it can.
    let mut test = context.unit.integer_type(1).constant(1);
    for (key, group) in &groups {
        let outwards = std::iter::successors(Some(head), |&block| evolution.before_loop(block));
        let (block, sweep) = outwards
            .map_while(|block| Some((block, sweep(block, key)?)))
            .last()?;
        let (user, index) = group.uses[0];
        let is_rooted = user.operand(index).callee() == Some(Helper::FitsRoot.get(context));
        let width = group.end.abs_diff(group.first);
        let part = view(block).all_fit(&sweep, group.first, width, |builder, low, width| {
            if is_rooted {
                builder.call(Helper::AllFitRoot.get(context), &[low, width, key.1])
            } else {
                helpers::fits(builder, low, width, key.1)
            }
        });
        test = Builder::before(head.terminator()).and(test, part);
    }
    Some(Plan {
        head,
        blocks,
        test,
        covered,
    })
}

/// Keeps the blocks that lead to a covered check, and the access behind each.
fn trim<'m>(head: Block<'m>, blocks: &mut Vec<Block<'m>>, covered: &[(Value<'m>, u32)]) {
    let inside: FxHashSet<_> = blocks.iter().copied().collect();
    let mut needed = FxHashSet::default();
    let mut pending: Vec<_> = covered
        .iter()
        .flat_map(|(user, _)| user.block().successors().chain([user.block()]))
        .collect();
    while let Some(block) = pending.pop() {
        if inside.contains(&block) && needed.insert(block) {
            pending.extend(block.predecessors());
        }
    }
    blocks.retain(|block| needed.contains(block));
    close(head, blocks);
}

impl<'m> Plan<'m> {
    fn apply(mut self, context: Context<'m>) {
        for &(user, index) in &self.covered {
            // In the copy, leave a looked-up pointer's check to the call behind it. That frees the
            // registers which its bounds would take.
            let check = user.operand(index);
            if check.callee() == Some(Helper::FitsRoot.get(context)) {
                let builder = Builder::before(user);
                user.set_operand(
                    index,
                    builder.call(Helper::IsFar.get(context), &[check.operand(2)]),
                );
            }
        }
        let first = self.head.terminator().split_before();
        self.blocks.insert(0, first);
        let checked = Block::duplicate(&self.blocks);
        self.head.terminator().erase();
        Builder::at_end(self.head, first.terminator()).branch_likely(self.test, first, checked);
        for (user, index) in self.covered {
            user.set_operand(index, self.test.ty().constant(1));
        }
    }
}
