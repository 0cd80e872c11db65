//! Proves, before a launch, that none of its threads can fail the checks of a claim.
//!
//! It runs the claim once for all threads. Each number is a linear form over *symbols*, such as a thread's
//! index or a loop's trip, and each branch adds a linear fact. Whatever it cannot follow becomes a new
//! symbol with a range, so a proof may fail for a correct launch, but never succeeds for a wrong one.

mod arithmetic;
mod conditions;
mod facts;
mod form;
mod loops;
mod merge;
mod prover;
mod walk;

pub use prover::{Prover, Sizes};
