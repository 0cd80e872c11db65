//! `exec` runs a link's jobs as the driver would.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::Duration;

use testkit::{Ran, oneapi, succeed};

use crate::harness::{Build, TOOL, files_in};

/// Puts a script in the place of one of the driver's tools. `$real` is that tool.
pub fn replace_tool(build: &Build, name: &str, script: &str) {
    let (file, real) = (
        build.path("tools").join(name),
        oneapi::prefix().join("bin/compiler").join(name),
    );
    fs::create_dir_all(build.path("tools")).unwrap();
    fs::write(
        build.path("script"),
        format!("#!/bin/bash\nreal='{}'\n{script}\n", real.display()),
    )
    .unwrap();
    fs::set_permissions(build.path("script"), fs::Permissions::from_mode(0o755)).unwrap();
    // A file that this process has written may still be open in another thread's child.
    succeed(Command::new("cp").arg(build.path("script")).arg(file));
}

pub fn link(build: &Build, own: &[&str], args: &str) -> Command {
    let mut command = build.icpx(own);
    command
        .env_remove("DEVICE_POST_LINK_SAVE_DIR")
        .arg("-fsycl")
        .args(args.split_whitespace());
    command
}

#[test]
fn each_kind_of_link_gives_the_drivers_bytes() {
    let build = Build::with_two_units();
    succeed(build.command("ar").args(["rcs", "libk.a", "main.o"]));
    succeed(
        build
            .command("cc")
            .args(["-xc", "-c", "/dev/null", "-o", "host.o"]),
    );
    let long = format!(
        "main.o other.o {}",
        format!("-L/{} ", "x".repeat(200)).repeat(400)
    );
    for args in [
        "main.o host.o other.o -fsycl-targets=spir64,spir64_x86_64",
        "other.o libk.a -fsycl-device-code-split=per_kernel",
        "other.o libk.a -fno-sycl-rdc",
        "main.o other.o -fsycl-link --offload-compress",
        "main.o other.o -r",
        "main.o other.o -fuse-ld=lld -fPIC",
        &long,
    ] {
        let made = [
            &["--driver-jobs"][..],
            &["--time"],
            &["--cache=cache"],
            &["--cache=cache", "--time"],
        ]
        .map(|own| {
            let ran = succeed(link(&build, own, args).args(["-o", "a.out"]));
            assert_eq!(
                ran.stderr.contains("total of the link"),
                own.contains(&"--time"),
                "{ran}"
            );
            assert!(
                own.len() == 1
                    || ran.stderr.contains(" 0 misses") && !ran.stderr.contains("ms  post-link"),
                "{args}: {ran}"
            );
            fs::read(build.path("a.out")).unwrap()
        });
        assert!(made.iter().all(|bytes| *bytes == made[0]), "{args}");
    }
    build.assert_ok();
    assert_eq!(
        files_in(&build.path("tmp"))
            .iter()
            .filter(|file| file.is_dir())
            .count(),
        0
    );
}

#[test]
fn the_wrapper_never_sees_the_images() {
    let build = Build::with_two_units();
    replace_tool(
        &build,
        "clang-offload-wrapper",
        r#"cat "${!#}" >> tables; exec "$real" "$@""#,
    );
    succeed(&mut link(&build, &[], "-Btools main.o other.o"));
    let tables = fs::read_to_string(build.path("tables")).unwrap();
    assert!(
        tables.contains(".prop") && !tables.contains(".spv"),
        "{tables}"
    );
    build.assert_ok();
}

#[test]
fn a_link_that_is_not_understood_goes_to_the_driver() {
    let build = Build::with_two_units();
    fs::write(build.path("source"), "").unwrap();
    for (args, reason) in [
        ("-v", "has -v"),
        ("-save-temps", "has -save-temps"),
        ("-xassembler source", "the command also compiles"),
        ("missing.o", "refuses"),
    ] {
        let ran = testkit::run(link(&build, &["--time"], "main.o other.o").args(args.split(' ')));
        assert!(
            ran.stderr.contains(reason) && ran.code == i32::from(args == "missing.o"),
            "{ran}"
        );
    }
}

#[test]
fn messages_status_and_clean_up_are_the_drivers() {
    let lines = |ran: &Ran| {
        Vec::from_iter(
            ran.stderr
                .lines()
                .filter(|line| line.starts_with("icpx: ") || *line == "no")
                .map(String::from),
        )
    };
    for tool in [
        "",
        "file-table-tform",
        "llvm-spirv",
        "opencl-aot",
        "clang-offload-wrapper",
        "ld",
    ] {
        let build = Build::with_two_units();
        let mut args =
            "-Btools -fsycl-targets=spir64_x86_64 -fsycl-device-code-split=off -g main.o other.o"
                .to_owned();
        match tool {
            "" => args += " other.o",
            _ => replace_tool(&build, tool, "echo no >&2; exit 3"),
        }
        let [theirs, ours] = ["--driver-jobs", "--jobs=1"].map(|own| {
            fs::write(build.path("a.out"), "old").unwrap();
            let ran = testkit::run(&mut link(&build, &[own], &args));
            (ran.code, lines(&ran), build.path("a.out").exists())
        });
        assert!(
            ours == theirs && ours.0 != 0 && ours.1.len() > 1,
            "{tool}: {ours:?}, {theirs:?}"
        );
        assert!(
            files_in(&build.path("tmp"))
                .iter()
                .all(|file| !file.to_string_lossy().contains("tmp/device-post-link"))
        );
    }
}

/// Notes each image's size as it starts, and how many translators then run.
const WATCHED: &str = r#"mkdir -p running; touch running/$$; echo $(stat -c %s "${!#}") >> sizes
for try in $(seq 100); do (($(ls running | wc -l) < WANTED && $(wc -l < sizes) < 3)) && sleep .05; done
ls running | wc -l >> counts; "$real" "$@"; rm running/$$"#;

#[test]
fn images_go_largest_first_and_side_by_side_as_tokens_allow() {
    for (own, args, tokens, most) in [
        ("--jobs=3", "", Some(0), 1),
        ("--jobs=3", "", Some(1), 2),
        ("--jobs=3", "", None, 3),
        ("--time", "-fsycl-max-parallel-link-jobs=1", None, 1),
    ] {
        let build = Build::with_two_units();
        replace_tool(&build, "llvm-spirv", WATCHED);
        let mut command = link(
            &build,
            &[own],
            &format!("-Btools -fsycl-device-code-split=per_kernel main.o other.o {args}"),
        );
        let jobserver = tokens.map(|tokens| jobserver::Client::new(tokens).unwrap());
        jobserver
            .iter()
            .for_each(|jobserver| jobserver.configure_make(&mut command));
        succeed(command.env("WANTED", most.to_string()));
        let [sizes, counts] = ["sizes", "counts"].map(|name| {
            Vec::from_iter(
                fs::read_to_string(build.path(name))
                    .unwrap()
                    .lines()
                    .map(|line| line.parse::<usize>().unwrap()),
            )
        });
        assert_eq!((sizes.len(), counts.iter().max()), (3, Some(&most)));
        assert!(
            most > 1 || sizes.is_sorted_by(|first, second| first >= second),
            "{sizes:?}"
        );
        assert_eq!(
            jobserver.map(|jobserver| jobserver.available().unwrap()),
            tokens
        );
    }
}

#[test]
fn a_signal_stops_the_jobs_and_leaves_nothing() {
    let build = Build::with_two_units();
    replace_tool(&build, "llvm-spirv", "echo $$ >> started; exec sleep 600");
    let (mut command, jobserver) = (
        link(&build, &["--jobs=2"], "-Btools main.o other.o"),
        jobserver::Client::new(1).unwrap(),
    );
    jobserver.configure_make(&mut command);
    let mut child = command.spawn().unwrap();
    let started = || fs::read_to_string(build.path("started")).unwrap_or_default();
    while started().lines().count() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    succeed(Command::new("bash").args(["-c", &format!("kill {}", child.id())]));
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(
        started()
            .lines()
            .all(|process| !fs::exists(format!("/proc/{process}")).unwrap())
    );
    assert!(
        files_in(&build.path("tmp")).is_empty()
            && !build.path("a.out").exists()
            && jobserver.available().unwrap() == 1
    );
}

#[test]
fn a_long_link_shows_a_progress_bar_on_a_terminal() {
    let build = Build::with_two_units();
    replace_tool(&build, "llvm-spirv", r#"sleep 1.5; exec "$real" "$@""#);
    let line = format!("'{TOOL}' exec --jobs=2 icpx -Btools -fsycl main.o other.o");
    let ran = succeed(build.command("script").args(["-qec", &line, "/dev/null"]));
    assert!(
        ran.stdout.contains("device-post-link [###") && ran.stdout.ends_with("\r\x1b[K"),
        "{ran}"
    );
}
