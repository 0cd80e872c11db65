//! `exec clang`, in each flow.

mod build_tools;
mod never_silent;
mod unchanged;

use crate::clang::{CUDA, CUDA_DEVICE_LINK, CUDA_LIBRARIES, DEVICE_ENVIRONMENT, HIP, Target};
use crate::support::{Folder, assert_fails};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use unchanged::{assert_same_instructions, assert_same_program};

const SOURCES: [&str; 5] = [
    "main.c table.c",
    "bare.c",
    "bugs.c",
    "environment.c",
    "generic.c",
];
const MAIN_OUTPUT: &str = "value=105 on_host=0 host_copy=0 updated=101\n";

fn run_offloaded(folder: &Folder, program: impl AsRef<OsStr>) -> String {
    let mut command = Command::new(folder.path("").join(program.as_ref()));
    testkit::succeed(command.env("OMP_TARGET_OFFLOAD", "mandatory")).stdout
}

#[track_caller]
fn assert_reports(folder: &Folder, program: &str) {
    let ran =
        testkit::run(Command::new(folder.path(program)).env("OMP_TARGET_OFFLOAD", "mandatory"));
    assert!(
        ran.stderr
            .contains("out-of-bounds-access on global variable 'table'"),
        "{ran}"
    );
}

fn build_every_openmp_program(target: Target) {
    let folder = Folder::for_openmp(target);
    for sources in SOURCES {
        let args = format!("-O2 {sources} {} -o program", target.link_flags());
        if sources == "bare.c" && target != Target::Host {
            assert_same_instructions(&folder, &args);
        } else {
            assert_same_program(&folder, "clang", &[&args]);
        }
        // The image has been marked if its kernel is bare, so it passes on its own too.
        folder.assert_passes("program", 1);
    }
    // With -g the call that tells a kernel from a bare one is in a helper function.
    folder.build(
        "clang",
        &format!("-O1 -g main.c table.c {} -o program", target.link_flags()),
    );
    folder.build(
        "clang",
        &format!("-O0 -g bare.c {} -c", target.compile_flags()),
    );
    folder.assert_passes("program bare.o", 2);
}

#[test]
fn every_openmp_program_builds_for_the_host_target() {
    build_every_openmp_program(Target::Host);
}

#[test]
fn every_openmp_program_builds_for_nvptx() {
    build_every_openmp_program(Target::Nvptx);
}

#[test]
fn every_openmp_program_builds_for_amdgcn() {
    build_every_openmp_program(Target::Amdgcn);
}

#[test]
fn every_cuda_program_builds() {
    let folder = Folder::with_cuda(&[
        "cuda/bench.cu",
        "cuda/bugs.cu",
        "cuda/gaps.cu",
        "cuda/rdc_main.cu",
        "cuda/rdc_table.cu",
    ]);
    for source in ["bench.cu", "bugs.cu", "gaps.cu"] {
        let args = format!("{CUDA} -O1 {source} {CUDA_LIBRARIES} -o program");
        assert_same_program(&folder, "clang++", &[&args]);
        folder.assert_passes("program", 1);
    }
    let compile = format!("{CUDA} -O1 -fgpu-rdc -c rdc_main.cu rdc_table.cu");
    let link = format!("{CUDA_DEVICE_LINK} rdc_main.o rdc_table.o {CUDA_LIBRARIES} -o program");
    assert_same_program(&folder, "clang++", &[&compile, &link]);
    folder.build(
        "clang++",
        &format!(
            "--offload-link --cuda-path=cuda rdc_main.o rdc_table.o {CUDA_LIBRARIES} -o program"
        ),
    );
    folder.assert_passes("rdc_main.o rdc_table.o program", 3);
}

#[test]
fn hip_builds_with_either_driver() {
    let folder = Folder::with(&["verify/kernel.hip"]);
    for flags in ["", "-fgpu-rdc", "-fgpu-rdc --offload-new-driver"] {
        folder.build(
            "clang++",
            &format!("{HIP} {flags} -shared kernel.hip -o library.so"),
        );
        folder.assert_passes("library.so", 1);
    }
}

#[test]
fn separate_steps_an_archive_a_response_file_and_odd_paths_work() {
    let folder = Folder::for_openmp(Target::Host);
    folder.write(
        "flags",
        format!("{} -O1 -Werror", Target::Host.compile_flags()),
    );
    folder.build("clang", "@flags -c -- main.c table.c");
    folder.llvm("llvm-ar", "rc libtable.a table.o");
    let (program, temporary) = (
        OsStr::from_bytes(b"a \"$pr\xF6gram"),
        folder.path("tmp, é=1"),
    );
    std::fs::create_dir(&temporary).unwrap();
    let mut link = folder.exec_command("", "clang", "@flags main.o -L. -ltable -o");
    assert_eq!(
        testkit::succeed(link.arg(program).env("TMPDIR", temporary)).stderr,
        ""
    );
    assert_eq!(run_offloaded(&folder, program), MAIN_OUTPUT);
}

#[test]
fn commands_that_link_no_device_code_act_as_they_do_without_exec() {
    let folder = Folder::for_openmp(Target::Host);
    folder.write("host.c", "int main(void) { return 0; }");
    let offload = Target::Host.compile_flags();
    for args in [
        "--version",
        "-Werror host.c",
        "-E host.c",
        "missing.c",
        &format!("{offload} -Werror -M table.c"),
        &format!("{offload} -Werror -fsyntax-only table.c"),
    ] {
        let plain =
            testkit::run(&mut folder.prepare(Command::new(testkit::llvm_tool(22, "clang")), args));
        let ran = folder.exec("", "clang", args);
        assert_eq!(
            (ran.code, ran.stdout, ran.stderr),
            (plain.code, plain.stdout, plain.stderr),
            "{args}"
        );
    }
}

#[test]
fn a_static_host_program_links_in_a_checked_build() {
    let folder = Folder::for_openmp(Target::Host);
    folder.write("host.c", "int main(void) { return 0; }");
    let ran = folder.exec("--sanitize=bounds", "clang", "-static host.c");
    assert_eq!(ran.code, 0, "{ran}");
}

#[test]
fn a_quoted_word_in_a_response_file_names_no_other() {
    let folder = Folder::for_openmp(Target::Host);
    folder.write("host.c", "TEXT");
    folder.write("args", "-DTEXT=\"see @host.c\" -E -P host.c");
    assert_eq!(
        folder.exec("", "clang", "@args").stdout.trim(),
        "see @host.c"
    );
}

#[test]
fn a_missing_symbol_fails_the_build_and_leaves_no_program() {
    for target in [Target::Nvptx, Target::Amdgcn] {
        let folder = Folder::for_openmp(target);
        let link = format!("-O2 main.o table.c {} -o program", target.link_flags());
        let compile = format!("-O2 -foffload-lto {}", target.compile_flags());

        // An object whose device IR has lost a kernel environment.
        folder.llvm(
            "clang",
            &format!("{compile} --offload-device-only -S -emit-llvm main.c -o main.ll"),
        );
        folder.write(
            "main.ll",
            folder
                .text("main.ll")
                .replace("_l19_kernel_environment", "_l19_gone"),
        );
        folder.llvm("llvm-as", "main.ll");
        let device = if target == Target::Nvptx {
            "nvptx64-nvidia-cuda,arch=sm_90"
        } else {
            "amdgcn-amd-amdhsa,arch=gfx90a"
        };
        folder.llvm(
            "llvm-offload-binary",
            &format!("-o main.bin --image=file=main.bc,kind=openmp,triple={device}"),
        );
        folder.llvm(
            "clang",
            &format!(
                "{compile} --offload-host-only -Xclang -fembed-offload-object=main.bin -c main.c"
            ),
        );
        folder.write("program", "from an earlier build");
        assert_fails(
            &folder.exec("", "clang", &link),
            &["_l19_kernel_environment is missing", "main at line 19"],
        );
        assert!(!folder.path("program").exists());

        // A device runtime that has lost the device environment.
        folder.llvm("clang", &format!("{compile} -c main.c"));
        folder.llvm("llvm-dis", "runtime.bc");
        folder.write(
            "runtime.ll",
            folder
                .text("runtime.ll")
                .replace(DEVICE_ENVIRONMENT, "gone"),
        );
        folder.llvm("llvm-as", "runtime.ll");
        assert_fails(&folder.exec("", "clang", &link), &[DEVICE_ENVIRONMENT]);
        assert!(!folder.path("program").exists());
    }
}

#[test]
fn the_finished_image_and_the_program_are_verified_too() {
    let folder = Folder::for_openmp(Target::Amdgcn);
    let flags = Target::Amdgcn.link_flags();
    // The user's own device linker, which hides the symbol only when it writes machine code.
    std::fs::create_dir(folder.path("own")).unwrap();
    folder.write(
        "script",
        format!("{{ global: *; local: {DEVICE_ENVIRONMENT}; }};"),
    );
    let lld = testkit::llvm_tool(22, "ld.lld");
    let script = "case \"$*\" in *emit-llvm*) ;; *) set -- \"$@\" --version-script=script ;; esac";
    folder.write(
        "own/ld.lld",
        format!("#!/bin/sh\n{script}\nexec '{}' \"$@\"\n", lld.display()),
    );
    std::fs::set_permissions(folder.path("own/ld.lld"), PermissionsExt::from_mode(0o755)).unwrap();
    let ran = folder.exec(
        "",
        "clang",
        &format!("-O2 generic.c {flags} -Wl,--device-compiler=-Bown -o program"),
    );
    assert_fails(&ran, &["hsaco", DEVICE_ENVIRONMENT]);
    assert!(!folder.path("program").exists());

    let ran = folder.exec(
        "",
        "clang++",
        &format!("-w -fopenmp-version=52 -DDEVICE_ONLY_CHANGES entries.cpp {flags} -o program"),
    );
    assert_fails(&ran, &["program: the variable _ZN4grid5cellsE"]);
    assert!(!folder.path("program").exists());
}

#[test]
fn an_object_built_without_the_flags_is_named() {
    let folder = Folder::for_openmp(Target::Host);
    let flags = Target::Host.link_flags();
    folder.llvm("clang", &format!("{flags} -c main.c table.c"));
    let named = "table.o was built without -foffload-lto";
    let link = format!("{flags} main.c table.o -o program");
    folder.build("clang", &link);
    let ran = folder.exec("--sanitize=bounds", "clang", &link);
    assert!(
        ran.code == 0
            && ran.stderr.contains(named)
            && ran.stderr.contains("its accesses are not checked"),
        "{ran}"
    );
    assert_eq!(run_offloaded(&folder, "program"), MAIN_OUTPUT);
    let ran = folder.exec(
        "--sanitize=bounds",
        "clang",
        &format!("{flags} main.o table.o -o program"),
    );
    assert_fails(&ran, &["main.o", named, "nothing can be sanitized"]);
    assert!(!folder.path("program").exists());
}

#[test]
fn the_options_reach_the_device_link() {
    let folder = Folder::for_openmp(Target::Nvptx);
    folder.llvm(
        "clang",
        &format!("-O2 {} -c bare.c", Target::Nvptx.compile_flags()),
    );
    let link = format!("bare.o {} -o program", Target::Nvptx.link_flags());
    let kernel = &folder.json("inspect", "bare.o", 0)["files"][0]["units"][0]["entries"][0]["name"];
    let option = format!("--bare-kernels={}", kernel.as_str().unwrap());
    assert_fails(&folder.exec("", "clang", &link), &[&option]);
    let ran = folder.exec(&option, "clang", &link);
    assert_eq!(ran.code, 0, "{ran}");
    assert_fails(
        &folder.exec("--openmp-runtime=15", "clang", &link),
        &["omptarget_device_environment"],
    );
}

#[test]
fn sanitized_code_needs_the_loader_and_unsanitized_code_is_listed() {
    let folder = Folder::with_cuda(&["cuda/gaps.cu"]);
    folder.write("vendor.cu", "__attribute__((global)) void vendor(int) {}");
    folder.llvm("clang++", &format!("{CUDA} -c vendor.cu"));
    let ran = folder.exec(
        "--sanitize=bounds",
        "clang++",
        &format!("{CUDA} -O1 -c gaps.cu"),
    );
    assert_eq!(ran.code, 0, "{ran}");
    let link = format!("gaps.o vendor.o {CUDA_LIBRARIES} -o program");

    let ran = folder.exec(
        "--sanitize=bounds",
        "clang++",
        &format!("{link} -s -Wl,--gc-sections"),
    );
    assert!(
        ran.code == 0
            && ran.stderr.contains(
                "not checked by the sanitizer: 1 device image with 1 kernel (vendor(int))"
            ),
        "{ran}"
    );
    folder.assert_passes("program gaps.o", 3);
    let unit = &folder.json("inspect", "program", 0)["files"][0]["units"][0];
    assert_eq!(
        [
            &unit["sanitizer_loader"],
            &unit["images"][0]["sanitized"],
            &unit["images"][1]["sanitized"]
        ],
        [true, true, false]
    );

    // Objects of the first release do not ask for the loader.
    let symbol = format!("\"checked device code: {}\"", never_silent::LOADER_ADVICE);
    folder.write("no_loader.s", format!(".globl {symbol}\n{symbol}:\n"));
    let link = format!("no_loader.s {link}");
    folder.llvm("clang++", &link);
    folder.assert_faults("program", &[("missing-loader", "__devsan_state")]);
    assert_fails(
        &folder.exec("", "clang++", &link),
        &["loader is not linked in"],
    );
    assert!(!folder.path("program").exists());
}

#[test]
fn redzones_alone_warn_that_nothing_is_sanitized() {
    let folder = Folder::for_openmp(Target::Host);
    let compile = format!("{} -c table.c", Target::Host.compile_flags());
    for (own, warns) in [
        ("--sanitize=redzones", true),
        ("--sanitize=redzones,bounds", false),
    ] {
        let ran = folder.exec(own, "clang", &compile);
        assert_eq!(
            (ran.code, ran.stderr.contains("this code is not sanitized")),
            (0, warns),
            "{ran}"
        );
    }
}

#[test]
fn the_build_for_the_other_llvm_hands_over() {
    let folder = Folder::for_openmp(Target::Host);
    let older = |args: &str| folder.prepare(Command::new(testkit::tool(21)), args);
    let flags = Target::Host.link_flags();
    testkit::succeed(
        older("exec")
            .arg(testkit::llvm_tool(22, "clang"))
            .args(format!("{flags} -g -c main.c").split(' ')),
    );
    assert_eq!(
        testkit::succeed(&mut older("verify main.o")).stdout,
        "ok: 1 image checked\n"
    );
}
