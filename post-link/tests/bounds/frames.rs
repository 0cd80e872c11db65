//! What a report shows of the source: inlined frames, their lines, and colour.

use std::fs;
use std::process::Command;

use testkit::openmp::Program;
use testkit::sanitizer::{ALL_AS_JSON, reports};
use testkit::{input, line_of};

use crate::openmp::{BOUNDS, TOOL};
use crate::simulated;

const SOURCE: &str = "bounds/inlined.c";

fn build() -> Program {
    Program::build(TOOL, &[BOUNDS], &["-O2", "-g"], &[input(SOURCE)])
}

#[test]
fn each_inlined_copy_of_an_access_has_its_own_callers() {
    let program = build();
    let lines = |report: &serde_json::Value| {
        let callers = report["callers"].as_array().unwrap().iter();
        let frames = [report].into_iter().chain(callers);
        Vec::from_iter(frames.map(|frame| frame["location"]["line"].as_u64().unwrap() as usize))
    };
    let expected = [
        &["table[i] = 1", "set(i + 1)", "// first"][..],
        &["table[i] = 1", "// second"],
        &["items[i] = 2", "// third"],
    ];
    let found = reports(&program.run(ALL_AS_JSON, &[]));
    assert_eq!(found.len(), expected.len());
    for (report, marks) in found.iter().zip(expected) {
        let marked = Vec::from_iter(marks.iter().map(|mark| line_of(SOURCE, mark)));
        assert!(lines(report).starts_with(&marked), "{report}");
    }
}

#[test]
fn a_relative_path_gives_no_source_line() {
    let (folder, source) = (testkit::scratch(), input(SOURCE));
    let map = format!("-ffile-prefix-map={}=.", source.parent().unwrap().display());
    let program = Program::build(
        TOOL,
        &[BOUNDS],
        &["-g", "-fdebug-compilation-dir=.", &map],
        &[source],
    );
    fs::write(folder.path().join("inlined.c"), "unrelated\n".repeat(20)).unwrap();
    let mut command = Command::new(program.path());
    let ran = testkit::run(
        command
            .current_dir(&folder)
            .env("LD_LIBRARY_PATH", testkit::llvm_prefix(22).join("lib")),
    );
    assert!(
        ran.stderr.contains("./inlined.c:4") && !ran.stderr.contains("unrelated"),
        "{ran}"
    );
}

#[test]
fn only_a_terminal_gets_colour_and_only_if_the_user_allows_it() {
    let program = build();
    assert!(!program.run("", &[]).stderr.contains('\x1b'));
    for (settings, has_colour) in [
        ("NO_COLOR=", true),
        ("NO_COLOR=1", false),
        ("TERM=dumb", false),
        ("DEVSAN_OPTIONS=json=1", false),
    ] {
        let mut script = Command::new("script");
        script.args(["-qc", &format!("{settings} \"$PROGRAM\""), "/dev/null"]);
        script
            .env("PROGRAM", program.path())
            .env("TERM", "xterm")
            .env_remove("NO_COLOR");
        let ran = testkit::run(script.env("LD_LIBRARY_PATH", testkit::llvm_prefix(22).join("lib")));
        assert!(ran.stdout.contains("out-of-bounds-access"), "{ran}");
        assert_eq!(
            ran.stdout.contains("\x1b[1;31m=="),
            has_colour,
            "{settings}: {ran}"
        );
    }
}

#[test]
fn the_cuda_pages_program_has_the_frames_that_the_page_shows() {
    let page = fs::read_to_string(testkit::root().join("docs/start-cuda.md")).unwrap();
    let between = |start: &str, end| page.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let folder = testkit::scratch();
    let source = folder.path().join("scale.cu");
    fs::write(&source, between("title=\"scale.cu\"\n", "```")).unwrap();
    let ran = simulated::Program::build_with_nvcc(&source).run("", &[]);
    let report = ran.stderr.replace(folder.path().to_str().unwrap(), "/src");
    assert!(
        report.contains(between("of device memory\n", " at 0x")),
        "{report}"
    );
}
