//! libomptarget's host target, and the real static CUDA runtime without a driver.

use std::path::Path;
use std::process::Command;

use testkit::sanitizer::{events, outcome};
use testkit::{Ran, line_of, scratch, succeed};

use crate::{TOOL, assert_two_reports_in_one_log, build_caller, source};

fn clang(folder: &Path, own: &str) -> Command {
    let mut command = Command::new(TOOL);
    command
        .current_dir(folder)
        .args(["exec", own])
        .arg(testkit::llvm_tool(22, "clang"));
    command
}

fn build(folder: &Path, own: &str, flags: &[&str]) {
    build_from("regions.c", folder, own, flags);
}

fn build_from(name: &str, folder: &Path, own: &str, flags: &[&str]) {
    let offload = ["-O1", "-fopenmp", "-fopenmp-targets=x86_64-pc-linux-gnu"];
    succeed(
        clang(folder, own)
            .args(offload)
            .arg(source(name))
            .args(flags),
    );
}

fn command(folder: &Path, options: &str, words: &str) -> Command {
    let mut command = Command::new(folder.join("a.out"));
    command
        .current_dir(folder)
        .args(words.split(' '))
        .env("DEVSAN_OPTIONS", options);
    command.env("LD_LIBRARY_PATH", testkit::llvm_prefix(22).join("lib"));
    command.env("OMP_TARGET_OFFLOAD", "mandatory");
    command
}

fn run(folder: &Path, options: &str, words: &str) -> Ran {
    testkit::run(&mut command(folder, options, words))
}

#[test]
fn each_launch_is_traced_with_its_call_site() {
    let scratch = scratch();
    let folder = scratch.path();
    build(folder, "--trace", &["-g", "-Wl,--as-needed"]);
    let ran = run(folder, "trace=trace.json", "plain 5");
    assert_eq!((outcome(&ran), &*ran.stderr), ((0, "done\n", 0), ""));

    let launches = events(folder, "openmp");
    let [fill, poke] = ["// FILL", "// POKE"].map(|mark| line_of("runtime/regions.c", mark));
    assert_eq!(launches.len(), 4);
    for (launch, line) in launches.iter().zip([fill, fill, fill, poke]) {
        let details = &launch["args"];
        assert_eq!(
            launch["name"],
            format!("main (target region at line {line})")
        );
        assert_eq!(
            (&details["line"], &details["function"]),
            (&line.into(), &"main".into())
        );
        assert!(details["file"].as_str().unwrap().ends_with("regions.c"));
        assert!(details["offloaded"] == true && launch["dur"].as_f64() > Some(0.0));
    }
    assert_eq!(launches[0]["args"]["teams"], 2);

    let (file, offset) = launches[3]["args"]["caller"]
        .as_str()
        .unwrap()
        .rsplit_once('+')
        .unwrap();
    let place =
        succeed(Command::new(testkit::llvm_tool(22, "llvm-addr2line")).args(["-e", file, offset]));
    assert!(
        place.stdout.contains(&format!("regions.c:{poke}")),
        "{place}"
    );
}

#[test]
fn reports_survive_deferral_faults_and_several_devices() {
    let scratch = scratch();
    let folder = scratch.path();
    build(folder, "--sanitize=bounds", &["-g"]);
    for (options, words, expected) in [
        ("", "devices 15", (0, "done\n", 0)),
        ("", "nowait 16", (1, "", 1)),
        ("halt_on_error=0", "devices 16", (1, "done\n", 1)),
        ("", "fault 16", (128 + libc::SIGSEGV, "", 1)),
        ("trace=trace.json", "plain 16", (1, "", 1)),
    ] {
        let ran = run(folder, options, words);
        assert_eq!(outcome(&ran), expected, "{words}: {ran}");
    }
    assert_eq!(
        (
            events(folder, "openmp").len(),
            events(folder, "sanitizer").len()
        ),
        (4, 1)
    );

    let ran = succeed(command(folder, "", "plain 5").env("OMP_TARGET_OFFLOAD", "disabled"));
    assert_eq!(
        ran.stderr
            .matches("runs on the host, where nothing is checked")
            .count(),
        1
    );
    let ran = testkit::run(command(folder, "", "plain 5").env("DEVSAN_LAYER_PATH", "/no/layer.so"));
    assert!(
        outcome(&ran) == (1, "", 0) && ran.stderr.contains("tried /no/layer.so"),
        "{ran}"
    );
}

#[test]
fn unified_shared_memory_is_checked_too() {
    let scratch = scratch();
    let folder = scratch.path();
    build(
        folder,
        "--sanitize=bounds",
        &[
            "-DUNIFIED",
            "-DLIBRARY=poke",
            "-shared",
            "-fPIC",
            "-o",
            "a.so",
        ],
    );
    build_caller(folder);
    assert_eq!(
        outcome(&run(folder, "", "./a.so poke 15")),
        (0, "done\n", 0)
    );
    assert_eq!(outcome(&run(folder, "", "./a.so poke 16")), (1, "", 1));
}

#[test]
fn unified_shared_memory_works_with_two_targets() {
    let scratch = scratch();
    let folder = scratch.path();
    let runtime = testkit::llvm_prefix(19).join("lib/libomptarget-nvptx-sm_90.bc");
    build_caller(folder);
    for targets in [
        "nvptx64-nvidia-cuda,x86_64-pc-linux-gnu",
        "x86_64-pc-linux-gnu,nvptx64-nvidia-cuda",
    ] {
        succeed(
            clang(folder, "--sanitize=bounds")
                .args([
                    "-O1",
                    "-g",
                    "-fopenmp",
                    &format!("-fopenmp-targets={targets}"),
                ])
                .args([
                    "-Xopenmp-target=nvptx64-nvidia-cuda",
                    "-march=sm_90",
                    "-nogpulib",
                    "-w",
                ])
                .arg(format!("--cuda-path={}", testkit::cached("cuda").display()))
                .arg("-Xoffload-linker-nvptx64-nvidia-cuda")
                .arg(&runtime)
                .args(["-DUNIFIED", "-DLIBRARY=poke", "-shared", "-fPIC", "-oa.so"])
                .arg(source("regions.c")),
        );
        // With no GPU visible, the outcome is the same on a machine that has one.
        let run = |words| testkit::run(command(folder, "", words).env("CUDA_VISIBLE_DEVICES", ""));
        let ran = run("./a.so poke 15");
        assert_eq!((outcome(&ran), &*ran.stderr), ((0, "done\n", 0), ""));
        let ran = run("./a.so poke 16");
        assert_eq!(outcome(&ran), (1, "", 1));
        assert!(ran.stderr.contains("local variable 'scratch'"), "{ran}");
    }
}

#[test]
fn a_fault_in_a_device_constructor_is_reported_and_hides_no_other() {
    let scratch = scratch();
    let folder = scratch.path();
    for memory in ["-DSEPARATE", "-DUNIFIED"] {
        build_from(
            "constructor.cpp",
            folder,
            "--sanitize=bounds",
            &["-g", memory, "-lstdc++"],
        );
        for (words, expected) in [
            ("region 3", (1, "", 1)),
            ("region 4", (1, "", 2)),
            ("update 0", (1, "", 1)),
            ("enter 0", (1, "", 1)),
            ("alloc 0", (1, "", 1)),
            ("idle 0", (0, "done\n", 0)),
        ] {
            let ran = run(folder, "", words);
            assert_eq!(outcome(&ran), expected, "{memory} {words}: {ran}");
            assert_eq!(
                ran.stderr.contains("variable 'table'"),
                ran.code == 1,
                "{ran}"
            );
        }
    }
}

#[test]
fn a_crash_in_malloc_a_wait_for_a_dependence_and_a_child_all_report() {
    let scratch = scratch();
    let folder = scratch.path();
    build_from("hosts.c", folder, "--sanitize=bounds", &[]);
    for (words, expected) in [
        ("malloc 8", (128 + libc::SIGABRT, "", 1)),
        ("depend 7", (0, "waited\ndone\n", 0)),
        ("depend 8", (1, "", 1)),
        ("fork 7", (0, "child 0\ndone\n", 0)),
        ("fork 8", (0, "child 1\ndone\n", 1)),
    ] {
        let ran = run(folder, "", words);
        assert_eq!(outcome(&ran), expected, "{words}: {ran}");
    }
}

#[test]
fn two_libraries_share_one_log_and_one_trace() {
    let scratch = scratch();
    let folder = scratch.path();
    for name in ["a", "b"] {
        let (define, output) = (format!("-DLIBRARY={name}"), format!("-o{name}.so"));
        build(
            folder,
            "--sanitize=bounds",
            &[&define, "-shared", "-fPIC", &output],
        );
    }
    build_caller(folder);
    let ran = run(
        folder,
        "halt_on_error=0:trace=trace.json",
        "./a.so a 16 ./b.so b -1 ./a.so a 17",
    );
    assert_two_reports_in_one_log(&ran);
    assert_eq!(events(folder, "openmp").len(), 3);
}

#[test]
fn a_cuda_program_starts_without_a_driver_and_links_to_none() {
    let scratch = scratch();
    let (folder, cuda) = (scratch.path(), testkit::cached("cuda"));
    succeed(
        clang(folder, "--sanitize=bounds")
            .args([
                "-O1",
                "--offload-arch=sm_90",
                &format!("--cuda-path={}", cuda.display()),
            ])
            .arg(source("launches.cu"))
            .arg("-L")
            .arg(cuda.join("lib64"))
            .args(["-lcudart_static", "-lstdc++", "-lrt"]),
    );
    let needed = succeed(Command::new("readelf").arg("-d").arg(folder.join("a.out")));
    assert!(!needed.stdout.contains("libcu") && !needed.stdout.contains("device_sanitizer"));
    // With no device visible, the outcome is the same on a machine that has a GPU.
    let options = "trace=trace.json:cupti_path=/no/libcupti.so";
    let ran = testkit::run(command(folder, options, "plain 64").env("CUDA_VISIBLE_DEVICES", ""));
    assert!(
        ran.code == 2 && ran.stdout.starts_with("cudaError"),
        "{ran}"
    );
    assert_eq!(ran.stderr.matches("DeviceSanitizer: ").count(), 1, "{ran}");
}

#[test]
fn a_fully_static_link_is_refused() {
    let scratch = scratch();
    let ran = testkit::run(
        clang(scratch.path(), "--trace")
            .args([
                "-static",
                "-fopenmp",
                "-fopenmp-targets=x86_64-pc-linux-gnu",
            ])
            .arg(source("call_libraries.c")),
    );
    assert!(
        ran.code == 1 && ran.stderr.contains("link without -static"),
        "{ran}"
    );
}
