//! Programs built by icpx, and run on the SYCL CPU device.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use testkit::{Ran, input, succeed};

use crate::harness::{Build, files_in, is_ok, object, own_flags, sources_of};
use crate::model::{self, BATCH, Kernel};
use testkit::sanitizer::{ALL_AS_JSON, reports, summary};

/// Only the link goes through this tool, so the objects are those that other tests compile too.
pub fn link(sources: &[PathBuf], flags: &[&str], link_flags: &[String]) -> Build {
    let build = Build::new();
    let objects = sources.iter().map(|source| object(source, flags));
    succeed(
        build
            .icpx(&["--sanitize=bounds"])
            .args(flags)
            .args(link_flags)
            .args(objects),
    );
    build
}

pub fn run(build: &Build, options: &str, args: &[&str]) -> Ran {
    testkit::run(
        build
            .command(build.path("a.out"))
            .env("DEVSAN_OPTIONS", options)
            .args(args),
    )
}

#[test]
fn planted_bugs_are_caught() {
    for level in [&["-O2"][..], &["-O0", "-g"]] {
        let build = link(
            &[input("bounds/planted_sycl.cpp")],
            &[&["-fsycl"], level].concat(),
            &[],
        );
        let clean = run(&build, "strict_roots=1", &["9"]);
        assert_eq!(
            (clean.code, &*clean.stdout, &*clean.stderr),
            (0, "7 8 8 8 3\n", "")
        );

        for index in [10, -1, 1_i64 << 30] {
            let ran = run(
                &build,
                &format!("{ALL_AS_JSON}:strict_roots=1"),
                &[&index.to_string()],
            );
            assert_eq!(ran.stdout, "0 0 0 0 0\n");
            let reports = reports(&ran);
            let scratch = if level.contains(&"-g") {
                "local scratch"
            } else {
                "local "
            };
            let mut expected = vec![
                ("store", "write", "global table"),
                ("load", "read", "global table"),
                ("atomic", "write", "global table"),
                ("local", "write", scratch),
                ("shared", "write", "shared WGLocalMem"),
                ("call", "read", "global table"),
                ("memory", "read", "global table"),
            ];
            if level.contains(&"-O0") {
                expected.retain(|(kernel, ..)| !["atomic", "shared"].contains(kernel));
            }
            for &(kernel, access, variable) in &expected {
                let found = reports.iter().find(|report| report["kernel"] == kernel);
                let found =
                    found.unwrap_or_else(|| panic!("no report for {kernel} at {level:?}\n{ran}"));
                assert_eq!(
                    summary(found),
                    format!("{access} 4 at {} of {variable}[40]", 4 * index)
                );
                if kernel == "shared" {
                    assert_eq!(
                        (&found["block"], &found["thread"]),
                        (&json!([2, 0, 0]), &json!([1, 0, 0]))
                    );
                }
            }
            assert_eq!(reports.len(), expected.len(), "{ran}");
        }
    }
}

#[test]
fn built_ins_that_take_pointers_are_checked() {
    let flags = [
        "-fsycl",
        "-g",
        "-O2",
        "-w",
        "-fsycl-device-code-split=per_kernel",
    ];
    let build = link(&[input("bounds/builtins.cpp")], &flags, &[]);
    let cases = [
        ("atomic", "write 4 at 64 of global bins[64]"),
        ("atomic-float", "write 4 at 64 of global fbins[64]"),
        ("vec-load", "at 64 of global vecs[64]"),
        ("joint-reduce", "read 4 at 64 of global joint[64]"),
        ("async-copy", "write 68 at 0 of shared WGLocalMem[64]"),
        ("sincos", "write 4 at 64 of local c[64]"),
        ("frexp", "write 4 at 64 of local e[64]"),
        ("block-store", "write 64 at 16 of global blocks[64]"),
        ("static-tile", "write 4 at 64 of shared tile[64]"),
        ("hierarchical", "::t[64]"),
        ("marray", "read 4 at 64 of local m[64]"),
    ];
    compare::parallel::map(&cases, |&(case, expected)| {
        let [clean, bad] = ["0", "1"].map(|bug| run(&build, ALL_AS_JSON, &[case, bug]));
        assert_eq!((clean.code, &*clean.stderr), (0, ""), "{case}");
        let found: Vec<_> = reports(&bad).iter().map(summary).collect();
        assert!(
            found.iter().any(|one| one.ends_with(expected)),
            "{case}: {found:?}"
        );
        assert_eq!(bad.stdout, "ran to the end\n", "{case}");
    });
}

#[test]
fn a_search_with_many_checks_finds_the_plain_count() {
    let ran = run(
        &link(&[input("bench/search.cpp")], &["-fsycl", "-O2"], &[]),
        "",
        &[],
    );
    assert!(ran.code == 0 && ran.stdout.starts_with("4674 in "), "{ran}");
}

fn check_correct_program(path: &Path) {
    let sources = sources_of(path);
    let (split, own) = own_flags(&sources);
    let mut flags = vec!["-fsycl"];
    flags.extend(own.iter().map(String::as_str));
    flags.extend((!own.iter().any(|flag| flag.starts_with("-O"))).then_some("-O2"));
    let ran = run(&link(&sources, &flags, &split), "", &[]);
    assert!(
        is_ok(&ran) && !ran.stderr.contains("DeviceSanitizer"),
        "{}: {ran}",
        path.display()
    );
}

#[test]
fn correct_programs_print_ok_and_report_nothing() {
    let programs = files_in(&input("sycl"));
    assert!(programs.len() >= 13);
    compare::parallel::map(&programs, |path| check_correct_program(path));
}

/// Unoptimised, as icpx's optimiser runs before the checks are added and reorders accesses.
#[test]
fn random_kernels_agree_with_the_model() {
    let kernels: Vec<_> = (1000..1000 + BATCH as u64).map(Kernel::random).collect();
    let mut source = String::from(
        "#include <cstdio>\n#include <sycl/sycl.hpp>\nnamespace ex = sycl::ext::oneapi::experimental;\n\
         using InImage = decltype(ex::properties(ex::device_image_scope));\n",
    );
    source += &model::prelude(|ty, name| format!("ex::device_global<{ty}, InImage> {name};\n"));
    source += "int main(int argc, char **) {\nint zero = argc - 1;\nsycl::queue q;\nauto *out = sycl::malloc_shared<unsigned long>(1, q);\n";
    for (number, kernel) in kernels.iter().enumerate() {
        let lambda = format!(
            "[=] {{\nunsigned long sum = 0;\n{}*out = sum;\n}}",
            kernel.body
        );
        writeln!(
            source,
            "q.single_task<class case_{number}_>({lambda}).wait();\nstd::printf(\"%lu\\n\", *out);"
        )
        .unwrap();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bounds");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("random.cpp"), source + "}\n").unwrap();
    let build = link(
        &[folder.join("random.cpp")],
        &["-fsycl", "-O0", "-g", "-w"],
        &[],
    );
    model::assert_agrees(&kernels, 0, &run(&build, ALL_AS_JSON, &[]));
}
