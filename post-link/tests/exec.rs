//! `exec` behaves as the compiler alone would. A script stands in for icpx here.

#![cfg(feature = "llvm21")]

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use testkit::{input, run, scratch, succeed};

const TOOL: &str = env!("CARGO_BIN_EXE_device-post-link");

/// `exec` on an icpx that runs `script`, with `tmp` for its temporary files.
fn exec(tmp: &Path, script: &str) -> Command {
    let mut command = Command::new(TOOL);
    command.env("TMPDIR", tmp).env("FAKE_COMPILER", script);
    command
        .args(["exec", "--jobs", "3"])
        .arg(input("icpx/fake/bin/icpx"));
    command
}

#[track_caller]
fn assert_empty(folder: &Path) {
    assert_eq!(
        fs::read_dir(folder).unwrap().count(),
        0,
        "a temporary file was left behind"
    );
}

#[test]
fn arguments_streams_and_status_pass_through() {
    let tmp = scratch();
    let odd = [
        &b"--jobs=9"[..],
        b"--",
        b"",
        b"a b;$(c)",
        b"\xff",
        b"--help",
        b"@nothing",
    ]
    .map(OsStr::from_bytes);
    let mut command = exec(tmp.path(), r#"printf '[%s]' "$@"; head -c 2 >&2; exit 42"#);
    let output = command
        .args(odd)
        .stdin(fs::File::open(input("icpx/fake/bin/icpx")).unwrap())
        .output()
        .unwrap();
    assert_eq!(
        output.stdout,
        b"[--jobs=9][--][][a b;$(c)][\xff][--help][@nothing]"
    );
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(42), &b"#!"[..])
    );
    assert_empty(tmp.path());
}

#[test]
fn the_hook_is_in_the_environment() {
    let tmp = scratch();
    let script = r#"readlink "${COMPILER_PATH%%:*}/sycl-post-link"
                    echo "${COMPILER_PATH#*:}" $DEVICE_POST_LINK_OPTIONS "$DEVICE_POST_LINK_REFERENCE""#;
    let ran = succeed(exec(tmp.path(), script).env("COMPILER_PATH", "/mine"));
    let [tool, reference] = [TOOL.into(), input("icpx/fake/bin/compiler/sycl-post-link")]
        .map(|path| fs::canonicalize(path).unwrap());
    assert_eq!(
        ran.stdout,
        format!(
            "{}\n/mine --jobs=3 {}\n",
            tool.display(),
            reference.display()
        )
    );
}

#[test]
fn a_temporary_folder_with_a_colon_goes_by_option() {
    let tmp = scratch();
    let folder = tmp.path().join("a:b");
    fs::create_dir(&folder).unwrap();
    succeed(&mut exec(
        &folder,
        r#"test "$1" = -B && test -x "$2/sycl-post-link""#,
    ));
    assert_empty(&folder);
}

#[test]
fn a_signal_reaches_the_compiler_and_ends_both() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let tmp = scratch();
        let script = format!(
            "trap 'kill $!; echo got it; exit 0' {name}; sleep 60 > /dev/null & echo ready; wait"
        );
        let tool = exec(tmp.path(), &script);
        // The test runner may have been started with some of these ignored.
        let mut command = Command::new("env");
        command
            .arg("--default-signal")
            .arg(TOOL)
            .args(tool.get_args());
        command.envs(
            tool.get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();

        let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut text).unwrap();
        succeed(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]));
        stdout.read_to_string(&mut text).unwrap();
        assert_eq!(
            (child.wait().unwrap().signal(), text.as_str()),
            (Some(number), "ready\ngot it\n")
        );
        assert_empty(tmp.path());
    }
}

#[test]
fn a_killed_compiler_is_reported_as_killed() {
    let tmp = scratch();
    assert_eq!(
        exec(tmp.path(), "kill -KILL $$").status().unwrap().signal(),
        Some(9)
    );
    assert_empty(tmp.path());
}

#[test]
fn another_compiler_passes_through_unless_it_has_device_code() {
    let plain =
        succeed(Command::new(TOOL).args(["exec", "--sanitize=bounds", "c++", "-dumpmachine"]));
    assert_eq!(
        plain.stdout,
        succeed(Command::new("c++").arg("-dumpmachine")).stdout
    );
    let device = run(Command::new(TOOL).args(["exec", "c++", "-fsycl", "a.cpp"]));
    assert!(
        device.code == 1 && device.stderr.contains("cannot hook into"),
        "{device}"
    );
}

#[test]
fn mistakes_get_a_message_and_status_one() {
    let fake = input("icpx/fake/bin/icpx");
    for (args, expected) in [
        (vec![], "COMPILER"),
        (vec!["--sanitize=all", "icpx"], "invalid value 'all'"),
        (vec!["--no-such-option", "icpx"], "--no-such-option"),
        (
            vec!["no-such-compiler"],
            "cannot find the compiler no-such-compiler on PATH",
        ),
        (vec!["/etc/passwd"], "not an executable file"),
        (vec![fake.to_str().unwrap()], "set TMPDIR"),
    ] {
        let ran = run(Command::new(TOOL)
            .env("TMPDIR", "/no/such/folder")
            .arg("exec")
            .args(args));
        assert!(ran.code == 1 && ran.stderr.contains(expected), "{ran}");
    }
}
