//! Where `exec` saves the driver's work, the result and the messages stay the driver's.

use std::collections::BTreeSet;
use std::fs;

use testkit::{input, llvm_tool, succeed};

use crate::harness::{Build, SPLIT, object};
use crate::jobs::{link, replace_tool};

const OPTIMIZED: &str = "-O2 -fsycl-targets=spir64,spir64_x86_64";
const ROW: &str = "0.o 1.o 2.o 3.o 4.o 5.o 6.o";

/// A build with the objects of [`ROW`], and `a.o` to `d.o`, which have no device code.
fn with_a_row(flags: &str) -> Build {
    let build = Build::new();
    for unit in 0..7 {
        let flags = format!("-fsycl -fPIC -DUNIT={unit} {flags}");
        let object = object(&input("icpx/row.cpp"), &Vec::from_iter(flags.split(' ')));
        fs::copy(object, build.path(&format!("{unit}.o"))).unwrap();
    }
    for name in ["a", "b", "c", "d"] {
        fs::write(
            build.path(&format!("{name}.c")),
            format!("void {name}() {{}}"),
        )
        .unwrap();
        succeed(build.command("cc").args(["-c", &format!("{name}.c")]));
    }
    build
}

/// Requires the driver's bytes, and gives what the link printed with `--time`.
#[track_caller]
fn as_the_driver(build: &Build, args: &str) -> String {
    let [theirs, ours] = ["--driver-jobs", "--time"].map(|how| {
        let ran = succeed(&mut link(build, &[how], &format!("-shared {args}")));
        (fs::read(build.path("a.out")).unwrap(), ran.stderr)
    });
    assert!(ours.0 == theirs.0, "{args}");
    assert!(ours.1.contains("total of the link"), "{}", ours.1);
    ours.1
}

#[test]
fn the_driver_sees_only_the_ends_of_a_row_of_like_objects() {
    let build = with_a_row(OPTIMIZED);
    succeed(build.command("ar").args(["rcs", "libk.a", "6.o"]));
    fs::write(build.path("list"), "\"1.o\" 2.o\n3.o").unwrap();
    for (args, left_out) in [
        (ROW, 5),
        ("6.o 1.o 4.o 2.o -fsycl-targets=spir64,spir64_x86_64", 2),
        ("0.o 1.o 2.o a.o b.o c.o d.o 3.o -lm 4.o 5.o 6.o", 4),
        ("0.o 1.o 2.o 3.o libk.a", 2),
        ("0.o 1.o 2.o 3.o -fno-sycl-rdc", 2),
        ("0.o @list 4.o", 3),
        ("0.o 1.o 2.o 1.o 3.o", 3),
        ("0.o 1.o 2.o -lm 0.o 3.o 2.o", 0),
        ("0.o a.o 1.o b.o 2.o", 0),
        ("0.o -Xlinker a.o b.o c.o d.o", 0),
        ("0.o 1.o 2.o 3.o libk.a -fno-sycl-rdc", 2),
    ] {
        let printed = as_the_driver(&build, args);
        let expected = match left_out {
            0 => "ask the driver for its jobs\n".to_owned(),
            count => format!("ask the driver for its jobs (it need not see {count} objects)\n"),
        };
        assert!(printed.contains(&expected), "{args}: {printed}");
    }
}

#[test]
fn a_message_leads_to_an_object_that_the_driver_has_not_seen() {
    let build = with_a_row(OPTIMIZED);
    fs::copy(build.path("a.o"), build.path("again.o")).unwrap();
    let ran = testkit::run(&mut link(&build, &[], "-shared 0.o a.o again.o b.o"));
    assert!(
        ran.code == 1
            && ran.stderr.contains("/again-")
            && ran.stderr.contains("multiple definition"),
        "{ran}"
    );
}

/// Bitcode is compared, since Intel's translator does not repeat its bytes for some code with debug info.
#[test]
fn the_post_link_step_links_the_device_libraries_as_the_driver_would() {
    for flags in [OPTIMIZED, "-O0 -g"] {
        let build = with_a_row(flags);
        replace_tool(
            &build,
            "llvm-spirv",
            r#"cksum < "${!#}" >> sums; exec "$real" "$@""#,
        );
        for (own, split) in [
            ("--jobs=2", "off"),
            ("--jobs=2", "per_kernel"),
            ("--stable-images", "per_source"),
            ("--sanitize=bounds", "per_source"),
        ] {
            let [theirs, ours] = ["--driver-jobs", "--time"].map(|how| {
                let args = format!("-Btools -shared {ROW} {SPLIT}{split}");
                let printed = succeed(&mut link(&build, &[own, how], &args)).stderr;
                assert_eq!(
                    printed.contains("device link (1 job)"),
                    how == "--time",
                    "{printed}"
                );
                let sums = fs::read_to_string(build.path("sums")).unwrap();
                fs::remove_file(build.path("sums")).unwrap();
                BTreeSet::from_iter(sums.lines().map(String::from))
            });
            assert_eq!(ours, theirs, "{flags} {own} {split}");
        }
    }
}

#[test]
fn a_run_that_is_handed_over_gets_the_device_libraries() {
    let build = with_a_row(OPTIMIZED);
    replace_tool(
        &build,
        "llvm-spirv",
        r#"cp "${!#}" image.bc; exec "$real" "$@""#,
    );
    let printed = as_the_driver(&build, "-Btools 0.o -Xdevice-post-link --color=false");
    assert!(
        printed.matches("handing over").count() == 1 && !printed.contains("error"),
        "{printed}"
    );
    let text = succeed(
        build
            .command(llvm_tool(21, "llvm-dis"))
            .args(["image.bc", "-o", "-"]),
    )
    .stdout;
    assert!(
        text.lines()
            .any(|line| line.starts_with("define") && line.contains("@erfcf("))
    );
}

#[test]
fn code_that_cannot_be_linked_with_the_libraries_fails_as_under_the_driver() {
    let build = with_a_row(OPTIMIZED);
    let section = "__CLANG_OFFLOAD_BUNDLE__sycl-spir64-unknown-unknown=code.bc";
    let copy = |option| {
        succeed(
            build
                .command(llvm_tool(22, "llvm-objcopy"))
                .args([option, section, "0.o"]),
        )
    };
    copy("--dump-section");
    let mut code = fs::read(build.path("code.bc")).unwrap();
    code[200..1000].fill(0xff);
    fs::write(build.path("code.bc"), code).unwrap();
    copy("--update-section");
    let [theirs, ours] = ["--driver-jobs", "--jobs=2"].map(|own| {
        let ran = testkit::run(&mut link(&build, &[own], "-shared -fno-sycl-rdc 0.o"));
        assert!(!ran.stderr.contains("device-post-link: "), "{ran}");
        (ran.code, ran.stderr.lines().last().map(String::from))
    });
    assert!(ours == theirs && ours.0 != 0, "{ours:?}, {theirs:?}");
}
