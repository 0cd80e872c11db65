//! Finds the checks of a kernel that its launch alone decides, and writes them as claims.
//!
//! The kernel's integer arithmetic becomes one sketch, and each claim is the part of it that bears on some checks.

mod arithmetic;
mod bounded;
mod flags;
mod loops;
mod sketch;
mod slice;
mod translate;

use runtime_abi::sanitizer::Root as Argument;
use runtime_abi::sanitizer::claim::Claim;

use super::function::Plan;
use crate::trace::origins::Origin;
use crate::trace::steps::Root;
use loops::Loops;

/// The most instructions of a kernel that is looked at, and the most steps of a claim.
const INSTRUCTION_LIMIT: usize = 60_000;
const STEP_LIMIT: usize = 12_000;

/// One in so many of a kernel's accesses must be claimed, or a copy does not pay.
const LEAST_SHARE: usize = 4;

/// Gives the claims, and for each group whether they cover it. `roots` are those that the twin is given.
pub fn of(plan: &Plan<'_, '_>, roots: &[Argument]) -> Option<(Vec<Claim>, Vec<bool>)> {
    (plan.code.body.instructions.len() <= INSTRUCTION_LIMIT).then_some(())?;
    let sketch = translate::kernel(plan, roots);
    let loops = Loops::of(&sketch)?;
    let is_bounded = bounded::find(&sketch, &loops);
    let decided = Vec::from_iter(
        sketch
            .checks
            .iter()
            .copied()
            .filter(|&(_, check)| is_bounded[check as usize]),
    );
    let mut is_claimed = vec![false; plan.groups.len()];
    decided
        .iter()
        .for_each(|&(group, _)| is_claimed[group] = true);
    let claimed: usize = decided
        .iter()
        .map(|&(group, _)| plan.groups[group].members.len())
        .sum();
    let all: usize = plan.groups.iter().map(|group| group.members.len()).sum();
    (claimed != 0 && LEAST_SHARE * claimed >= all).then_some(())?;

    // Those of variables seldom depend on arguments, so one proof of theirs serves many launches.
    let is_of_variable =
        |group: usize| matches!(plan.groups[group].origin, Origin::One(Root::Variable(_)));
    let parts = [true, false].map(|wanted| {
        Vec::from_iter(
            decided
                .iter()
                .filter(|(group, _)| is_of_variable(*group) == wanted)
                .map(|&(_, check)| check),
        )
    });
    let claim = |checks: &Vec<_>| {
        Some(slice::claim(&sketch, &loops, &is_bounded, checks)?)
            .filter(|claim| claim.steps.len() <= STEP_LIMIT)
    };
    let claims = parts.iter().filter(|part| !part.is_empty()).map(claim);
    Some((claims.collect::<Option<_>>()?, is_claimed))
}
