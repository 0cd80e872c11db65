//! Decides which functions keep most of their checks out of their own code.
//!
//! Generated code can have thousands of accesses through a few parameters. As a region, with its
//! copy in the same function, their checks would take many times the function's own compile time.

use super::conditions::Conditions;
use super::group::Group;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::{Helper, checks_in};
use crate::bounds::base::target::Target;
use crate::ir::prelude::*;
use device_llvm::{Block, Evolution, Global, Opcode, Value};

/// The fewest checks that make a function large.
const CHECKS: usize = 256;

/// The first instruction of a large function that must not run twice, if the function can be split.
pub fn first_effect<'m>(context: Context<'m>, function: Global<'m>) -> Option<Value<'m>> {
    let code = function.instructions();
    let count = code
        .iter()
        .filter(|&&at| Helper::FitsBlock.is_called_by(at))
        .count();
    let is_repeatable = |at: &Value<'m>| match at.opcode() {
        Some(Opcode::Call) => at.touches_no_memory() || Helper::Mark.is_called_by(*at),
        Some(Opcode::Load) => !at.is_fresh_load(),
        Some(
            Opcode::Store
            | Opcode::AtomicRMW
            | Opcode::AtomicCmpXchg
            | Opcode::Fence
            | Opcode::VAArg,
        ) => false,
        _ => at.next().is_some(),
    };
    (count >= CHECKS && can_split(context, function, &code)).then_some(())?;
    function
        .entry()
        .instructions()
        .find(|at| !is_repeatable(at))
}

/// The checks that one test at the end of `entry` can cover, if they are many.
pub fn groups<'m>(
    context: Context<'m>,
    evolution: &Evolution<'m>,
    entry: Block<'m>,
) -> Option<Vec<Group<'m>>> {
    let uses = checks_in(entry.terminator().function().instructions());
    let mut groups = Group::all(uses, &mut Conditions::new(evolution, entry));
    groups.retain(|group| group.can_test(context, evolution, entry));
    let count: usize = groups.iter().map(|group| group.uses.len()).sum();
    (count >= CHECKS).then_some(groups)
}

fn can_split<'m>(context: Context<'m>, function: Global<'m>, code: &[Value<'m>]) -> bool {
    let suits_target = match context.target {
        Target::Host => true,
        // All threads must reach the same barrier, and only a kernel reads its parameters in place.
        Target::Nvptx => {
            !code.iter().any(|at| at.must_stay_single())
                && function
                    .parameters()
                    .iter()
                    .all(|at| at.held_type().is_none())
        }
        Target::Amdgcn | Target::Spir => false,
    };
    suits_target && !function.is_variadic() && !function.has_builtin_attribute("optnone")
}
