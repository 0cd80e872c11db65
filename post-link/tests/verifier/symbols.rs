//! The OpenMP runtime's mandatory symbols: each one damaged in each way, in each format.

use crate::clang::{DEVICE_ENVIRONMENT, Target};
use crate::support::{Folder, assert_fails, list, text};

const OLD_KERNEL: &str = "__omp_offloading_10_2a__Z4stepv_l7";

/// Renames a variable, and with it every use.
fn remove(ir: &str, symbol: &str) -> String {
    ir.replace(&format!("@{symbol}"), &format!("@gone_{symbol}"))
}

fn redefine(ir: &str, symbol: &str, linkage: &str, content: &str) -> String {
    format!(
        "{}\n@{symbol} = {linkage} addrspace(1) global {content}\n",
        remove(ir, symbol)
    )
}

/// A variable of `size` bytes, all of which are `byte`.
fn filled(size: usize, byte: u8) -> String {
    format!(
        "[{size} x i8] [{}]",
        vec![format!("i8 {byte}"); size].join(", ")
    )
}

/// The kernel symbols in IR text that end with `suffix`, without it.
fn kernels<'a>(ir: &'a str, suffix: &str) -> Vec<&'a str> {
    ir.lines()
        .filter_map(|line| {
            line.strip_prefix('@')?
                .split_once(" = ")?
                .0
                .strip_suffix(suffix)
        })
        .collect()
}

/// Checks all formats in one run, so this also shows that every file's faults are listed.
#[track_caller]
fn assert_fault(folder: &Folder, target: Target, ir: &str, rule: &str, symbol: &str) {
    let files = folder.images(target, ir);
    folder.assert_faults(&files.join(" "), &vec![(rule, symbol); files.len()]);
}

#[track_caller]
fn assert_sound(folder: &Folder, target: Target, ir: &str) {
    let files = folder.images(target, ir);
    folder.assert_passes(&files.join(" "), files.len());
}

fn damage_new_image(target: Target) {
    let folder = Folder::for_openmp(target);
    let ir = folder.linked_ir(target, "main.c table.c");
    assert_sound(&folder, target, &ir);
    let environment = format!(
        "{}_kernel_environment",
        kernels(&ir, "_kernel_environment")[1]
    );
    for symbol in [DEVICE_ENVIRONMENT, &environment] {
        assert_fault(
            &folder,
            target,
            &remove(&ir, symbol),
            "missing-symbol",
            symbol,
        );
        for size in [16, 56] {
            assert_fault(
                &folder,
                target,
                &redefine(&ir, symbol, "weak", &filled(size, 2)),
                "wrong-size",
                symbol,
            );
        }
        assert_fault(
            &folder,
            target,
            &redefine(&ir, symbol, "internal", &filled(48, 2)),
            "hidden-symbol",
            symbol,
        );
    }
    // The mode is the third byte, whatever type holds it.
    let with_mode = |mode: u64| {
        format!(
            "[6 x i64] [i64 {}{}]",
            0x0909 + (mode << 16) + (9 << 24),
            ", i64 0".repeat(5)
        )
    };
    assert_fault(
        &folder,
        target,
        &redefine(&ir, &environment, "weak", &with_mode(9)),
        "illegal-mode",
        &environment,
    );
    assert_sound(
        &folder,
        target,
        &redefine(&ir, &environment, "weak", &with_mode(6)),
    );
    folder.assert_faults(
        "--openmp-runtime=19 image.ll",
        &[("illegal-mode", &environment)],
    );

    let pool = "__omp_rtl_device_memory_pool";
    let without_pool = remove(&ir, pool);
    assert_sound(&folder, target, &without_pool);
    let with_tracker =
        without_pool.replace(&format!("gone_{pool}_tracker"), &format!("{pool}_tracker"));
    assert_fault(&folder, target, &with_tracker, "missing-symbol", pool);
}

#[test]
fn each_damage_to_an_nvptx_image_is_named() {
    damage_new_image(Target::Nvptx);
}

#[test]
fn each_damage_to_an_amdgcn_image_is_named() {
    damage_new_image(Target::Amdgcn);
}

#[test]
fn an_image_with_no_mandatory_symbol_left_gets_all_its_faults() {
    let folder = Folder::for_openmp(Target::Nvptx);
    let ir = folder.linked_ir(Target::Nvptx, "main.c table.c");
    let bare = ir
        .replace("_environment", "_gone")
        .replace("@__omp_rtl_", "@gone_");
    for file in folder.images(Target::Nvptx, &bare) {
        let ran = folder.tool(&format!("verify {file}"));
        assert_fails(
            &ran,
            &[
                file,
                "3 faults",
                DEVICE_ENVIRONMENT,
                "target region in main at line 16",
                "at run time:",
                "likely cause:",
            ],
        );
        for kernel in kernels(&ir, "_kernel_environment") {
            assert_fails(
                &ran,
                &[
                    &format!("{kernel}_kernel_environment"),
                    &format!("--bare-kernels={kernel}"),
                ],
            );
        }
    }
}

#[test]
fn a_kernel_is_bare_only_if_that_shows_or_is_stated() {
    let folder = Folder::for_openmp(Target::Amdgcn);
    let bare = folder.linked_ir(Target::Amdgcn, "bare.c");
    let files = folder.images(Target::Amdgcn, &bare).join(" ");
    let report = folder.json("verify", &files, 1);
    let kernel = text(&report["faults"][0]["kernel"]);
    assert!(text(&report["faults"][0]["cause"]).contains("--bare-kernels"));
    folder.assert_passes(&format!("--bare-kernels={kernel} {files}"), 3);

    // A kernel that has a dynamic environment is not bare, whatever the option says.
    let ir = folder.linked_ir(Target::Amdgcn, "main.c table.c");
    let kernel = kernels(&ir, "_kernel_environment")[0];
    let environment = format!("{kernel}_kernel_environment");
    folder.write("lost.ll", remove(&ir, &environment));
    folder.assert_faults(
        &format!("--bare-kernels={kernel} lost.ll"),
        &[("missing-symbol", &environment)],
    );
}

struct OldRuntime {
    major: u32,
    device: &'static str,
    words: usize,
    parameters: &'static [&'static str],
    legal_mode: u8,
    illegal_mode: u8,
    releases: &'static str,
}

const OLD_RUNTIMES: [OldRuntime; 3] = [
    OldRuntime {
        major: 13,
        device: "omptarget_device_environment",
        words: 1,
        parameters: &["i1", "i1", "i1"],
        legal_mode: 0,
        illegal_mode: 3,
        releases: "LLVM 13 and older",
    },
    OldRuntime {
        major: 15,
        device: "omptarget_device_environment",
        words: 4,
        parameters: &["i8", "i1", "i1"],
        legal_mode: 3,
        illegal_mode: 0,
        releases: "LLVM 14 to 15",
    },
    OldRuntime {
        major: 16,
        device: DEVICE_ENVIRONMENT,
        words: 4,
        parameters: &["i8", "i1"],
        legal_mode: 2,
        illegal_mode: 4,
        releases: "LLVM 16 to 17",
    },
];

impl OldRuntime {
    fn ir(&self, target: Target, mode: u8) -> String {
        let (triple, convention) = match target {
            Target::Nvptx => ("nvptx64-nvidia-cuda", ""),
            _ => ("amdgcn-amd-amdhsa", "amdgpu_kernel"),
        };
        let template = std::fs::read_to_string(testkit::input("verify/old-runtime.ll")).unwrap();
        let lines = template
            .lines()
            .filter(|line| target == Target::Nvptx || !line.starts_with('!'));
        lines
            .map(|line| format!("{line}\n"))
            .collect::<String>()
            .replace("TRIPLE", triple)
            .replace("CONVENTION", convention)
            .replace("DEVICE_NAME", self.device)
            .replace("DEVICE_WORDS", &self.words.to_string())
            .replace("MODE", &mode.to_string())
            .replace("PARAMETERS", &self.parameters.join(", "))
            .replace("ARGUMENTS", &(self.parameters.join(" 0, ") + " 0"))
    }
}

#[test]
fn each_damage_to_an_old_image_is_named() {
    let folder = Folder::with_cuda(&[]);
    let mode = format!("{OLD_KERNEL}_exec_mode");
    for (runtime, target) in OLD_RUNTIMES
        .iter()
        .flat_map(|old| [(old, Target::Nvptx), (old, Target::Amdgcn)])
    {
        let ir = runtime.ir(target, runtime.legal_mode);
        let files = folder.images(target, &ir).join(" ");
        for checked in list(&folder.json("verify", &files, 0)["checked"]) {
            assert_eq!(checked["openmp_runtime"], runtime.releases);
        }
        assert_fault(
            &folder,
            target,
            &remove(&ir, &mode),
            "missing-symbol",
            &mode,
        );
        assert_fault(
            &folder,
            target,
            &redefine(&ir, &mode, "weak", "i32 1"),
            "wrong-size",
            &mode,
        );
        assert_fault(
            &folder,
            target,
            &runtime.ir(target, runtime.illegal_mode),
            "illegal-mode",
            &mode,
        );
        assert_fault(
            &folder,
            target,
            &redefine(&ir, runtime.device, "weak", &filled(8, 0)),
            "wrong-size",
            runtime.device,
        );
        // Machine code may not show which of the two names it lost, so the message has both.
        for file in folder.images(target, &remove(&ir, runtime.device)) {
            assert_fails(
                &folder.tool(&format!("verify {file}")),
                &[runtime.device, "1 fault"],
            );
        }
    }
}

#[test]
fn the_generation_is_found_without_any_mandatory_symbol() {
    let folder = Folder::with_cuda(&[]);
    let mode = format!("{OLD_KERNEL}_exec_mode");
    for runtime in &OLD_RUNTIMES {
        let expected = [
            ("missing-symbol", runtime.device),
            ("missing-symbol", &mode),
        ];
        let stripped = |target| remove(&remove(&runtime.ir(target, 1), &mode), runtime.device);
        // By the start-up function's parameters, and by the option.
        folder.images(Target::Nvptx, &stripped(Target::Nvptx));
        folder.assert_faults("image.bc", &expected);
        folder.assert_faults(
            &format!("--openmp-runtime={} image.cubin", runtime.major),
            &expected,
        );
        // By the compiler's name.
        let ident = format!(
            "!llvm.ident = !{{!0}}\n!0 = !{{!\"clang version {}.0.1\"}}\n",
            runtime.major
        );
        folder.images(Target::Amdgcn, &(stripped(Target::Amdgcn) + &ident));
        folder.assert_faults("image.hsaco", &expected);
    }
}

#[test]
fn an_hsaco_is_judged_by_its_dynamic_symbols() {
    let folder = Folder::with(&[]);
    folder.images(Target::Amdgcn, &OLD_RUNTIMES[2].ir(Target::Amdgcn, 1));
    folder.llvm("llvm-objcopy", "--strip-all image.hsaco stripped.hsaco");
    folder.assert_passes("stripped.hsaco", 1);
    folder.write(
        "script",
        format!("{{ global: *; local: {DEVICE_ENVIRONMENT}; }};"),
    );
    folder.llvm(
        "ld.lld",
        "-shared --version-script=script image.o -o local.hsaco",
    );
    folder.assert_faults("local.hsaco", &[("hidden-symbol", DEVICE_ENVIRONMENT)]);
}

#[test]
fn the_post_link_step_verifies_and_leaves_nothing_after_a_fault() {
    let folder = Folder::for_openmp(Target::Nvptx);
    let ir = folder.linked_ir(Target::Nvptx, "main.c table.c");
    std::fs::create_dir(folder.path("out")).unwrap();
    folder.write("lost.ll", remove(&ir, DEVICE_ENVIRONMENT));
    assert_fails(
        &folder.tool("-split=kernel -o out/t.table lost.ll"),
        &["lost.ll", DEVICE_ENVIRONMENT],
    );

    // Nothing uses a discardable kernel environment, so the split parts it from its kernel.
    let environment = format!(
        "{}_kernel_environment",
        kernels(&ir, "_kernel_environment")[0]
    );
    folder.write(
        "parted.ll",
        redefine(&ir, &environment, "linkonce_odr", &filled(48, 2)),
    );
    folder.assert_passes("parted.ll", 1);
    assert_fails(
        &folder.tool("-split=kernel -o out/t.table parted.ll"),
        &[&environment],
    );
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 0);

    assert_eq!(
        folder
            .tool("-split=kernel -symbols -o out/t.table linked.ll")
            .code,
        0
    );
    folder.assert_passes("out/t.table", 2);
}
