//! Gives each operation on memory an outcome, and counts those for the image and its kernels.

use super::doubt;
use crate::bounds::find::access::Access;
use crate::bounds::find::coverage;
use crate::bounds::trace::graph::Graph;
use crate::bounds::trace::objects::Objects;
use crate::bounds::trace::pointers::{Origin, Origins};
use crate::ir::prelude::*;
use device_llvm::Global;
use runtime_abi::sanitizer::{Counts, Coverage, Outcome};
use rustc_hash::FxHashMap;

/// Counts the operations of `functions`, whose accesses in doubt have the `origins` of the whole image.
pub fn count<'m>(
    functions: &[Global<'m>],
    objects: &Objects<'m>,
    origins: &Origins<'m>,
) -> Coverage {
    let context = objects.context;
    let mut coverage = Coverage::default();
    let mut own = FxHashMap::default();
    for &function in functions {
        let is_ignored = context.ignores_function(function);
        let mut counts = Counts::default();
        for instruction in function.instructions() {
            let outcome = match Access::of(context, instruction) {
                Some(_) if is_ignored => Some(Outcome::Ignored),
                Some(mut access) => doubt::settle(&mut access, objects)
                    .or_else(|| access.pointers().map(|at| outcome_of(origins.of(at))).max()),
                None => coverage::gap(context, instruction)
                    .map(|gap| if is_ignored { Outcome::Ignored } else { gap }),
            };
            outcome
                .into_iter()
                .for_each(|outcome| counts.add(outcome, 1));
        }
        coverage.image += counts;
        own.insert(function, counts);
    }
    let graph = Graph::new(functions);
    for &kernel in functions.iter().filter(|&&at| context.target.is_kernel(at)) {
        let mut counts = Counts::default();
        graph
            .reach(kernel)
            .iter()
            .for_each(|function| counts += own[function]);
        coverage.kernels.push((kernel.label().into_owned(), counts));
    }
    coverage
}

/// An access counts as checked only if it is whatever way its pointer took.
fn outcome_of(origin: Origin) -> Outcome {
    match origin {
        _ if origin.may_be(Origin::UNKNOWN) || origin == Origin::NOWHERE => Outcome::Unknown,
        _ if origin.may_be(Origin::UNSIZED) => Outcome::Unsized,
        _ if origin.may_be(Origin::IGNORED) => Outcome::Ignored,
        _ => Outcome::Checked,
    }
}
