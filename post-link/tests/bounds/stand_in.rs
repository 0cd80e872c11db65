//! `run`, with a program that loads its own kernels into the fake driver.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use testkit::{Ran, TempDir, cached, input, nvcc, succeed};

use crate::heap_cases::include_flag;
use crate::openmp::{BOUNDS, TOOL};
use crate::simulated::{library, translate};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = testkit::scratch();
    let run = |command: &mut Command| succeed(command.current_dir(&folder));
    run(Command::new(nvcc(13))
        .args(["-arch=sm_90", "-ptx"])
        .arg(input("nvcc/jit.cu")));
    run(Command::new(TOOL).args(["rewrite", "jit.ptx", "-o", "device.ptx"]));
    translate(folder.path());
    let sources = [
        "runtime/fake_driver.c",
        "runtime/fake_memory.c",
        "heap/simulated_modules.c",
    ];
    library(
        folder.path(),
        "libcuda.so.1",
        &sources,
        &["device.c", "-Wl,-soname,libcuda.so.1"],
    );
    run(Command::new("cc")
        .args(["-std=gnu11", &include_flag()])
        .arg(input("nvcc/jit_host.c"))
        .arg("libcuda.so.1"));
    folder
});

/// Runs a shell script under `run`, with its own cache unless it names one.
fn run(options: &[&str], script: &str) -> Ran {
    let (mut command, cache) = (Command::new(TOOL), testkit::scratch());
    let libraries = [FOLDER.path().to_owned(), cached("cuda-13/nvidia/cu13/lib")];
    command
        .current_dir(FOLDER.path())
        .env("LD_LIBRARY_PATH", std::env::join_paths(libraries).unwrap());
    command
        .env("DEVICE_POST_LINK_KERNEL_CACHE", cache.path())
        .env("OWN", cache.path());
    testkit::run(
        command
            .env("PTXAS", nvcc(13).with_file_name("ptxas"))
            .arg("run")
            .args(options)
            .args(["sh", "-c", script]),
    )
}

#[track_caller]
fn assert_clean(script: &str, counts: &str) {
    let ran = run(&[BOUNDS], script);
    let note = format!("device-post-link: note: kernel launches: {counts} not checked\n");
    assert!(
        ran.code == 0 && ran.stdout.ends_with("1\n") && ran.stderr == note,
        "{script}: {ran}"
    );
}

#[track_caller]
fn assert_reports(script: &str, report: &str) {
    let ran = run(&[BOUNDS], script);
    assert!(
        ran.code == 1 && ran.stderr.contains(report),
        "{script}: {ran}"
    );
}

#[test]
fn each_route_to_the_driver_is_seen() {
    for route in ["linked", "opened", "path", "asked"] {
        assert_clean(&format!("./a.out {route} jit.ptx poke 99"), "1 checked, 0");
        assert_reports(&format!("./a.out {route} jit.ptx poke 100"), "(400 bytes");
    }
}

#[test]
fn frees_pools_and_settings_are_followed() {
    assert_reports("FREED=1 ./a.out asked jit.ptx poke 0", "freed by cuMemFree");
    assert_reports(
        "POOLED=1 ./a.out asked jit.ptx poke 10",
        "a block of a pool",
    );
    assert_reports(
        "./a.out asked jit.ptx stage 15000",
        "shared variable 'room' (60000 bytes)",
    );
}

#[test]
fn a_cubin_from_nvrtc_stays_plain_and_is_checked_when_it_is_loaded() {
    let source = input("nvcc/jit.cu").display().to_string();
    assert_clean(
        &format!("./a.out opened '{source}' poke 99"),
        "1 checked, 0",
    );
    assert_reports(
        &format!("./a.out opened '{source}' poke 100"),
        "WRITE of size 4 in kernel poke",
    );
}

#[test]
fn so_is_one_from_ptxas_in_another_process() {
    let assemble =
        "$PTXAS -arch=sm_90 jit.ptx -o $OWN/k.cubin && ! grep -q __devsan $OWN/k.cubin &&";
    assert_clean(
        &format!("{assemble} ./a.out opened $OWN/k.cubin poke 99"),
        "1 checked, 0",
    );
    assert_reports(
        &format!("{assemble} ./a.out opened $OWN/k.cubin poke 100"),
        "(400 bytes",
    );
}

#[test]
fn prebuilt_code_runs_unchanged_and_is_counted() {
    let assemble = "LD_PRELOAD= $PTXAS -arch=sm_90 jit.ptx -o $OWN/k.cubin";
    assert_clean(
        &format!("{assemble}; ./a.out asked $OWN/k.cubin poke 9; ./a.out asked jit.ptx poke 9"),
        "1 checked, 1",
    );
}

#[test]
fn code_that_cannot_be_checked_runs_with_a_warning() {
    fs::write(
        FOLDER.path().join("odd.ptx"),
        ".version 8.0\n.target sm_90\n.address_size 64\n)",
    )
    .unwrap();
    for (script, cause) in [
        ("./a.out asked odd.ptx poke 1", "line 4 of the PTX"),
        (
            "FAKE_DRIVER_IS_OLD=1 ./a.out asked jit.ptx poke 1",
            "error 222",
        ),
    ] {
        let ran = run(&[BOUNDS], script);
        assert!(
            ran.code == 0 && ran.stderr.contains(cause) && ran.stderr.contains("0 checked, 1 not"),
            "{ran}"
        );
    }
}

#[test]
fn the_status_is_the_programs_or_that_of_any_childs_report() {
    assert_eq!(run(&[BOUNDS], "exit 7").code, 7);
    assert_eq!(run(&[BOUNDS], "kill -TERM $$").code, 128 + 15);
    assert_reports(
        "./a.out asked jit.ptx poke 100; true",
        "out-of-bounds-access",
    );

    let source = FOLDER.path().join("crash.c");
    fs::write(&source, "int main(int n) {\n#pragma omp target\n{ volatile int a[2]; a[n + 1] = 1; __builtin_trap(); } }").unwrap();
    let program = testkit::openmp::Program::build(TOOL, &[BOUNDS], &[], &[source]);
    let libraries = testkit::llvm_prefix(22).join("lib");
    assert_reports(
        &format!(
            "LD_LIBRARY_PATH='{}' '{}'; true",
            libraries.display(),
            program.path().display()
        ),
        "out-of-bounds-access",
    );
}

#[test]
fn an_ignore_list_reaches_the_rewriter() {
    fs::write(FOLDER.path().join("list"), "fun:poke").unwrap();
    let ran = run(
        &[BOUNDS, "--sanitize-ignorelist=list"],
        "$PTXAS -arch=sm_90 jit.ptx -o $OWN/k.cubin; grep -ao '__devsan_bounded_[a-z]*' $DEVSAN_RUN_STORE/* | sort -u",
    );
    assert_eq!(ran.stdout, "__devsan_bounded_stage\n", "{ran}");
}

#[test]
fn a_trace_alone_checks_nothing() {
    let ran = run(&["--trace=a: b.json"], "./a.out asked jit.ptx poke 100");
    assert!(
        ran.code == 0 && !ran.stderr.contains("ERROR") && !ran.stderr.contains("launches"),
        "{ran}"
    );
    assert!(
        fs::read_to_string(FOLDER.path().join("a: b.json"))
            .unwrap()
            .contains("traceEvents")
    );
}

#[test]
fn mistakes_are_named() {
    for (args, cause) in [
        (&["true"][..], "put --sanitize=bounds or --trace"),
        (&[BOUNDS, "./absent"], "cannot run ./absent"),
    ] {
        let ran = testkit::run(
            Command::new(TOOL)
                .env("XDG_CACHE_HOME", FOLDER.path())
                .arg("run")
                .args(args),
        );
        assert!(ran.code == 1 && ran.stderr.contains(cause), "{ran}");
    }
}

/// Packages of the same names and hooks stand for the real ones, which need a GPU.
#[test]
fn pythons_pools_are_hooked_or_named_and_the_users_own_start_still_runs() {
    let folder = FOLDER.path().join("site");
    let cupy = "class cuda:\n class MemoryHook:\n  def __enter__(self):\n   self.malloc_postprocess(size=8, mem_ptr=4096, device_id=0)\n   \
                [self.free_preprocess(mem_ptr=4096) for _ in (0, 1)]";
    let torch = "__version__ = '0.1'\nclass version: cuda = '13'\nclass cuda:\n _lazy_call = lambda call: call()\n get_allocator_backend = lambda: 'own'";
    fs::create_dir(&folder).unwrap();
    for (name, text) in [
        ("sitecustomize.py", "print('own')"),
        ("cupy.py", cupy),
        ("torch.py", torch),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let ran = run(
        &[BOUNDS],
        "PYTHONPATH=$PYTHONPATH:site python3 -uc 'import torch, cupy'",
    );
    assert_eq!((ran.code, &*ran.stdout), (1, "own\n"), "{ran}");
    let warning = "cannot follow the pool of PyTorch 0.1: its allocator is 'own'\n  An access that stays within the pool";
    assert!(
        ran.stderr.contains(warning) && ran.stderr.contains("double-free"),
        "{ran}"
    );
}
