//! Finds the checks of a CUDA kernel that its launch alone decides, and writes them as claims.
//!
//! The layer tries to prove those before each launch. If it can, a copy of the kernel without them runs.

mod outline;
mod shape;
mod sources;
mod steps;

use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::{Helper, Use, checks_in};
use crate::ir::prelude::*;
use device_llvm::Global;
use outline::Outline;
use runtime_abi::sanitizer::claim::Claim;
use shape::Shape;
use sources::Sources;

/// The most instructions of a kernel that is looked at, and the most steps of a claim.
const INSTRUCTION_LIMIT: usize = 60_000;
const STEP_LIMIT: usize = 12_000;

/// One in so many of a kernel's checks must be claimed, or a copy does not pay.
const LEAST_SHARE: usize = 5;

pub struct Claims<'m> {
    /// The checks that they stand for.
    pub uses: Vec<Use<'m>>,
    pub claims: Vec<Claim>,
}

/// Gives `None` unless they cover enough of the kernel's checks to be worth a copy.
pub fn of<'m>(context: Context<'m>, kernel: Global<'m>) -> Option<Claims<'m>> {
    let code = Some(kernel.instructions()).filter(|code| code.len() <= INSTRUCTION_LIMIT)?;
    let all = Some(checks_in(code)).filter(|all| !all.is_empty())?;
    let whole = Shape::of(kernel, &[])?;
    let sources = Sources::find(context, &whole);
    let is_decided = |&(user, index): &Use<'m>| {
        (0..3).all(|operand| sources.is_bounded(user.operand(index).operand(operand)))
    };
    let uses = Vec::from_iter(all.iter().copied().filter(is_decided));
    (LEAST_SHARE * uses.len() >= all.len()).then_some(())?;

    // Those of variables seldom depend on arguments, so one proof of theirs serves many launches.
    let shape = Shape::of(kernel, &uses)?;
    let is_of_block =
        |&(user, index): &Use<'m>| Helper::FitsBlock.is_called_by(user.operand(index));
    let parts: (Vec<_>, Vec<_>) = uses.iter().copied().partition(is_of_block);
    let claim = |part: Vec<Use<'m>>| {
        let claim = steps::write(&Outline::of(&shape, &sources, &part, &uses));
        (claim.steps.len() <= STEP_LIMIT).then_some(claim)
    };
    let claims = [parts.1, parts.0]
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(claim);
    Some(Claims {
        claims: claims.collect::<Option<_>>()?,
        uses,
    })
}
