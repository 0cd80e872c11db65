//! Kernels that reach a device where no wrapper sees them, and contexts that go the same way.

use crate::bench::{Bench, Link};
use testkit::sanitizer::outcome;

/// Requires each row's steps to print its text and that many reports, the first on that device.
#[track_caller]
fn expect(bench: &Bench, rows: &[(&str, &str, usize, u32)]) {
    for &(steps, output, reports, device) in rows {
        let ran = bench.run("", steps);
        assert_eq!(outcome(&ran), (1, output, reports), "{steps}: {ran}");
        let named = ran.stderr.split_once("on CUDA device ").unwrap().1;
        assert!(named.starts_with(&device.to_string()), "{steps}: {ran}");
    }
}

#[test]
fn a_fault_is_reported_by_exit_whatever_its_route() {
    expect(
        &Bench::with_program(),
        &[
            ("unseen", "done\n", 1, 0),
            ("unseen-later", "done\n", 1, 0),
            ("unseen reset good sync", "", 1, 0),
            ("create unseen", "done\n", 1, 0),
            ("good second unseen first sync", "synced 0\ndone\n", 1, 1),
            ("second unseen-later first", "done\n", 1, 1),
            ("second node first sync", "", 1, 1),
        ],
    );
}

#[test]
fn a_fault_before_arming_is_found_at_the_next_wait_and_hides_no_other() {
    let rows = [
        ("unseen good sync", "", 1, 0),
        ("unseen other sync", "", 2, 0),
    ];
    expect(&Bench::with_program(), &rows);
}

#[test]
fn a_library_is_searched_before_it_is_closed() {
    let bench = Bench::with_program();
    bench.library("liba.so");
    expect(&bench, &[("open=liba.so unseen close=liba.so", "", 1, 0)]);
}

#[test]
fn a_compressed_image_is_searched_if_it_is_for_debugging_or_was_launched() {
    let bench = Bench::new();
    bench.program(Link::Sanitize, &["-DFLAGS=0x2013"]);
    expect(
        &bench,
        &[("unseen", "done\n", 1, 0), ("graph sync", "", 1, 0)],
    );
    bench.program(Link::Sanitize, &["-DFLAGS=0x8011"]);
    let rows = [
        ("good second unseen", "done\n", 1, 1),
        ("node sync", "", 1, 0),
    ];
    expect(&bench, &rows);
}

#[test]
fn a_context_that_was_destroyed_unseen_is_not_used_again() {
    // The fake driver aborts if one is pushed. The second row destroys the primary context.
    let rows = [
        ("create bad destroy sync", "", 1, 0),
        ("second bad destroy sync", "", 1, 1),
        ("create bad destroy", "done\n", 1, 0),
    ];
    expect(&Bench::with_program(), &rows);
}

#[test]
fn a_graph_loads_only_what_is_sanitized_and_only_once() {
    let bench = Bench::with_program();
    // The fake runtime aborts if a vendor's module is loaded, at exit too.
    let cost_of_second_launch = |files: u32| {
        let registrations = format!("repeat={files} vendor repeat={files} marked");
        let steps = format!("{registrations} good-graph questions good-graph questions reset good");
        let ran = testkit::succeed(&mut bench.command("", &steps));
        ran.stdout.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!([1, 500].map(cost_of_second_launch), ["questions 2"; 2]);
}
