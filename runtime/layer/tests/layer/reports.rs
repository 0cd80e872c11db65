//! When reports are collected, what they say, and what `DEVSAN_OPTIONS` changes.

use std::fs;

use serde_json::{Value, json};

use crate::bench::Bench;
use testkit::sanitizer::{REPORT, outcome};

#[test]
fn a_correct_program_is_left_alone() {
    let bench = Bench::with_program();
    let ran = bench.run("", "good show sync");
    assert_eq!(
        (outcome(&ran), &*ran.stderr),
        ((0, "strict=0 indexed=1\nsynced 0\ndone\n", 0), "")
    );
    assert!(
        bench
            .run("strict_roots=1", "show sync")
            .stdout
            .starts_with("strict=1")
    );

    fs::remove_file(bench.path("lib/libcuda.so.1")).unwrap();
    let ran = bench.run("", "bad sync");
    assert_eq!(
        (outcome(&ran), &*ran.stderr),
        ((0, "synced 35\ndone\n", 0), "")
    );
}

#[test]
fn a_report_stops_the_program_at_its_next_wait() {
    let ran = Bench::with_program().run("", "good sync repeat=3 bad cupti sync");
    assert_eq!(outcome(&ran), (1, "synced 0\ncupti 0\n", 1));
    let expected = format!(
        "{REPORT} on global variable 'ns::table'
WRITE of size 4 in kernel poke(long)
    by block (1, 0, 0), thread (33, 2, 0) on CUDA device 0
    #0 put(long) fake.cu:11
The access, at offset 256, starts 0 bytes after the end of global variable 'ns::table' (256 bytes)
    declared at fake.cu:3
This access has failed 3 times so far.
"
    );
    assert!(ran.stderr.contains(&expected), "{ran}");
}

#[test]
fn no_way_of_launching_or_ending_loses_a_report() {
    let bench = Bench::with_program();
    for (steps, status, output) in [
        ("bad", 1, "done\n"),
        ("graph sync", 1, ""),
        ("capture bad capture sync", 1, ""),
        ("fault sync", 1, ""),
        ("bad reset", 1, ""),
        ("good sync reset bad sync", 1, "synced 0\n"),
        // The fake driver runs a full queue without the program waiting.
        ("bad repeat=64 good abort", 128 + libc::SIGABRT, ""),
    ] {
        let ran = bench.run("", steps);
        assert_eq!(outcome(&ran), (status, output, 1), "{steps}: {ran}");
    }
}

#[test]
fn without_halting_repeats_merge_and_only_the_status_changes() {
    let bench = Bench::with_program();
    for (options, status) in [("", 1), ("exitcode=42", 42), ("exitcode=0", 0)] {
        let ran = bench.run(
            &format!("halt_on_error=0:{options}"),
            "bad sync bad other reset bad fork",
        );
        assert_eq!(
            outcome(&ran),
            (status, "synced 0\nchild 0\ndone\n", 2),
            "{ran}"
        );
        assert_eq!(
            ran.stderr
                .matches("SUMMARY: DeviceSanitizer: 2 reports")
                .count(),
            1
        );
    }
    assert_eq!(bench.run("exitcode=42", "bad sync").code, 42);
    let ran = bench.run("halt_on_error=0", "flood");
    assert_eq!(outcome(&ran), (1, "done\n", 64));
    assert!(ran.stderr.contains("has used all its 64 records"), "{ran}");
}

#[test]
fn log_path_takes_the_process_id() {
    let bench = Bench::with_program();
    let mut child = bench
        .command("log_path=log.%p.txt", "bad sync")
        .spawn()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let log = fs::read_to_string(bench.path(&format!("log.{}.txt", child.id()))).unwrap();
    assert!(
        log.starts_with(&format!("=={}=={REPORT}", child.id())),
        "{log}"
    );

    assert_eq!(bench.run("log_path=clean", "good sync").code, 0);
    assert!(!bench.path("clean").exists());
    assert_eq!(
        outcome(&bench.run("log_path=/dev/full", "bad sync")),
        (1, "", 1)
    );
}

#[test]
fn log_path_may_name_a_stream_and_any_separator_parts_options() {
    let bench = Bench::with_program();
    let places = |options| {
        let ran = bench.run(options, "bad sync");
        assert_eq!(ran.code, 7, "{ran}");
        (ran.stdout.contains(REPORT), ran.stderr.contains(REPORT))
    };
    assert_eq!(places("log_path=stdout,exitcode=7"), (true, false));
    assert_eq!(places("exitcode=7 log_path=stderr"), (false, true));
    assert!(!bench.path("stdout").exists() && !bench.path("stderr").exists());
    for (options, file) in [
        ("log_path=./stdout exitcode=7", "stdout"),
        ("log_path=a b,c, exitcode=7", "a b,c"),
    ] {
        assert_eq!(places(options), (false, false));
        assert!(
            fs::read_to_string(bench.path(file))
                .unwrap()
                .contains(REPORT)
        );
    }
}

#[test]
fn json_gives_one_object_for_each_report() {
    let bench = Bench::with_program();
    let mut report: Value = serde_json::from_str(&bench.run("json=1", "bad sync").stderr).unwrap();
    assert!(report["pid"].take().is_u64());
    let place = |line| json!({"file": "fake.cu", "line": line, "column": null});
    let expected = json!({
        "version": 1, "error": "out-of-bounds-access", "access": "write", "size": 4, "offset": 256,
        "variable": {"name": "ns::table", "space": "global", "size": 256, "declared": place(3)},
        "kernel": "poke(long)", "function": "put(long)", "location": place(11), "callers": [],
        "block": [1, 0, 0], "thread": [33, 2, 0], "device": "CUDA device 0", "count": 1, "pid": null,
    });
    assert_eq!(report, expected);

    assert_eq!(
        outcome(&bench.run("json=r.json", "bad other sync")),
        (1, "", 2)
    );
    assert_eq!(
        fs::read_to_string(bench.path("r.json"))
            .unwrap()
            .lines()
            .count(),
        2
    );
}

#[test]
fn a_sanitizer_that_cannot_start_stops_the_program() {
    let bench = Bench::with_program();
    for (options, expected) in [
        ("halt=0", "DEVSAN_OPTIONS: unknown key `halt`"),
        (
            "log_path=no/log",
            "log_path must name a file in a folder that exists",
        ),
        ("", "cuMemHostRegister_v2 failed with error 2"),
    ] {
        let ran = testkit::run(
            bench
                .command(options, "good sync")
                .env("FAKE_DRIVER_CANNOT_PIN", "1"),
        );
        assert_eq!(outcome(&ran), (1, "", 0));
        assert!(ran.stderr.contains(expected), "{ran}");
    }
}
