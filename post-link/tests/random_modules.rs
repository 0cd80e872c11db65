//! This tool and the reference agree on seeded random modules.
//!
//! `cargo xtask compare --random 1 --seed N --shrink --keep DIR` reduces and keeps a failure.

#![cfg(feature = "llvm21")]

use compare::Comparer;
use compare::random::Campaign;

#[test]
fn two_hundred_random_modules_give_the_same_output() {
    let comparer = Comparer::new(env!("CARGO_BIN_EXE_device-post-link").into());
    let campaign = Campaign {
        comparer: &comparer,
        shrink: false,
        keep: None,
    };
    let summary = campaign.run(0..200, |failure| println!("{failure}\n"));
    assert!(
        summary.failures == 0 && summary.reference_crashes <= 2,
        "{summary}"
    );
    assert!(
        summary.images > 400 && (1..20).contains(&summary.refused),
        "{summary}"
    );
}
