//! The SYCL CPU device, alone and beside OpenMP.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::json;
use testkit::sanitizer::{events, outcome};
use testkit::{Ran, line_of, oneapi, scratch, succeed};

use crate::{TOOL, assert_two_reports_in_one_log, build_caller, source};

fn build(folder: &Path, name: &str, flags: &[&str]) {
    let icpx = ["exec", "--sanitize=bounds", "icpx", "-fsycl", "-O1"];
    succeed(
        oneapi::command(TOOL)
            .current_dir(folder)
            .args(icpx)
            .arg(source(name))
            .args(flags),
    );
}

fn run(folder: &Path, options: &str, words: &str) -> Ran {
    let mut command = oneapi::command(folder.join("a.out"));
    command
        .current_dir(folder)
        .args(words.split(' '))
        .env("OMP_TARGET_OFFLOAD", "mandatory");
    testkit::run(command.env("DEVSAN_OPTIONS", options))
}

#[test]
fn kernels_are_traced_and_reports_survive_every_ending() {
    let scratch = scratch();
    let folder = scratch.path();
    build(
        folder,
        "queues.cpp",
        &["-fsycl-device-code-split=per_kernel"],
    );
    let ran = run(folder, "trace=trace.json", "wait 15");
    assert_eq!((outcome(&ran), &*ran.stderr), ((0, "done\n", 0), ""));

    let (launches, kernels) = (events(folder, "sycl"), events(folder, "kernel"));
    assert_eq!((launches.len(), kernels.len()), (4, 4));
    let fill = ("Fill", "// FILL");
    for ((launch, kernel), (name, mark)) in
        launches
            .iter()
            .zip(&kernels)
            .zip([fill, fill, fill, ("Poke", "// POKE")])
    {
        let details = &launch["args"];
        assert!(launch["name"] == name && kernel["name"] == name);
        assert_eq!(details["correlation"], kernel["args"]["correlation"]);
        assert_eq!(details["line"], line_of("runtime/queues.cpp", mark));
        assert!(details["file"].as_str().unwrap().ends_with("queues.cpp"));
        assert!(details["caller"].as_str().unwrap().contains("a.out+0x"));
        assert!(
            kernel["ts"].as_f64() >= launch["ts"].as_f64() && kernel["dur"].as_f64() > Some(0.0)
        );
    }
    let sizes = &launches[0]["args"];
    assert_eq!(
        (&sizes["global"], &sizes["local"]),
        (&json!([1024]), &json!([64]))
    );

    for (words, expected) in [
        ("fault 16", (128 + libc::SIGSEGV, "", 1)),
        ("forget 16", (1, "done\n", 1)),
        ("graph 16", (1, "", 1)),
        ("wait 16", (1, "", 1)),
    ] {
        let ran = run(folder, "trace=trace.json", words);
        assert_eq!(outcome(&ran), expected, "{words}: {ran}");
        assert_eq!(events(folder, "sanitizer").len(), 1, "{words}");
    }
    assert_eq!(events(folder, "kernel").len(), 4);
}

#[test]
fn every_image_of_a_linked_program_is_watched() {
    let scratch = scratch();
    let folder = scratch.path();
    let flags = [
        "-fsycl-device-code-split=per_kernel",
        "-fsycl-allow-device-image-dependencies",
    ];
    build(folder, "linked.cpp", &flags);
    assert_eq!(outcome(&run(folder, "", "15")), (0, "", 0));
    assert_eq!(outcome(&run(folder, "", "16")), (1, "", 1));
}

#[test]
fn kernels_follow_their_launches_on_a_device_that_gives_no_queued_time() {
    let scratch = scratch();
    let folder = scratch.path();
    build(folder, "queues.cpp", &[]);
    let shim = folder.join("shim.so");
    succeed(
        Command::new("cc")
            .args(["-shared", "-fPIC", "-o"])
            .args([&shim, &source("no_queued_time.c")]),
    );
    let mut program = oneapi::command(folder.join("a.out"));
    program
        .current_dir(folder)
        .args(["wait", "15"])
        .env("LD_PRELOAD", &shim);
    let began = Instant::now();
    let ran = succeed(program.env("DEVSAN_OPTIONS", "trace=trace.json"));
    let whole_run = began.elapsed().as_secs_f64() * 1e6;
    assert!(ran.stderr.contains("queued time hidden"), "{ran}");

    let (launches, kernels) = (events(folder, "sycl"), events(folder, "kernel"));
    assert_eq!(kernels.len(), 4);
    for (launch, kernel) in launches.iter().zip(&kernels) {
        let [launch, start] = [launch, kernel].map(|event| event["ts"].as_f64().unwrap());
        assert!((launch..whole_run).contains(&start), "{launch} {start}");
    }
}

#[test]
fn a_kernel_that_runs_by_a_native_handle_is_reported() {
    let scratch = scratch();
    let folder = scratch.path();
    let libraries = format!("-L{}", oneapi::prefix().join("lib").display());
    build(folder, "native.cpp", &[&libraries, "-lOpenCL"]);
    for (words, expected) in [
        ("program 15", (0, "done\n", 0)),
        ("kernel 16", (1, "", 1)),
        ("program 16", (1, "done\n", 1)),
    ] {
        let ran = run(folder, "", words);
        assert_eq!(outcome(&ran), expected, "{words}: {ran}");
    }
}

#[test]
fn intels_sanitizer_finds_no_leak_in_the_layer() {
    let scratch = scratch();
    let folder = scratch.path();
    let libraries = format!("-L{}", oneapi::prefix().join("lib").display());
    let flags = [
        "-Xarch_device",
        "-fsanitize=address",
        &libraries,
        "-lOpenCL",
    ];
    build(folder, "native.cpp", &flags);
    let ran = run(folder, "", "queue 15");
    assert_eq!(outcome(&ran), (0, "done\n", 0), "{ran}");
    assert!(
        ran.stderr.contains("DeviceSanitizer: ASAN") && !ran.stderr.contains("leak"),
        "{ran}"
    );
}

#[test]
fn a_sycl_library_and_an_openmp_library_share_one_state() {
    let scratch = scratch();
    let folder = scratch.path();
    build(
        folder,
        "queues.cpp",
        &["-DLIBRARY", "-shared", "-fPIC", "-o", "sycl.so"],
    );
    succeed(
        Command::new(testkit::tool(22))
            .current_dir(folder)
            .args(["exec", "--sanitize=bounds"])
            .arg(testkit::llvm_tool(22, "clang"))
            .args([
                "-fopenmp",
                "-fopenmp-targets=x86_64-pc-linux-gnu",
                "-DLIBRARY=poke",
            ])
            .args(["-shared", "-fPIC", "-o", "openmp.so"])
            .arg(format!(
                "-Wl,-rpath,{}",
                testkit::llvm_prefix(22).join("lib").display()
            ))
            .arg(source("regions.c")),
    );
    build_caller(folder);
    let ran = run(
        folder,
        "halt_on_error=0:trace=trace.json",
        "./openmp.so poke 16 ./sycl.so sycl_poke 16",
    );
    assert_two_reports_in_one_log(&ran);
    assert_eq!(
        (events(folder, "openmp").len(), events(folder, "sycl").len()),
        (1, 1)
    );
}
