//! `--cache` keeps the images of clang's device link.

use crate::clang::{CUDA, CUDA_LIBRARIES, Target};
use crate::support::Folder;

/// Links `a.out`, and gives whether the cache had its image, the messages, and the program.
#[track_caller]
fn link(folder: &Folder, own: &str, args: &str) -> (bool, String, Vec<u8>) {
    _ = folder.tool("cache zero cache");
    let ran = folder.exec(&format!("--cache=cache {own}"), "clang++", args);
    assert_eq!(ran.code, 0, "{ran}");
    let counts = &folder.json("cache stats", "cache", 0)["lookups"]["clang's device link"];
    assert_eq!(
        counts["hits"]
            .as_u64()
            .zip(counts["misses"].as_u64())
            .map(|(hits, misses)| hits + misses),
        Some(1),
        "{ran}"
    );
    (counts["hits"] == 1, ran.stderr, folder.read("a.out"))
}

#[test]
fn a_checked_cuda_link_hits_until_its_device_code_or_its_tools_change() {
    let folder = Folder::with_cuda(&["cuda/rdc_main.cu", "cuda/rdc_table.cu"]);
    let compile = |name: &str, more: &str| {
        folder.write(name, folder.text(name) + more);
        assert_eq!(
            folder
                .exec(
                    "--sanitize=bounds",
                    "clang++",
                    &format!("{CUDA} -fgpu-rdc -O2 -c {name}")
                )
                .code,
            0
        );
    };
    compile("rdc_main.cu", "");
    compile("rdc_table.cu", "");
    let args = format!("--offload-link --cuda-path=cuda rdc_main.o rdc_table.o {CUDA_LIBRARIES}");
    let checked = |own: &str| link(&folder, &format!("--sanitize=bounds {own}"), &args);
    let (cold, warm) = (checked(""), checked(""));
    assert!(!cold.0 && warm.0 && cold.1 == warm.1 && cold.2 == warm.2);
    assert!(
        folder.exec("--sanitize=bounds", "clang++", &args).code == 0
            && folder.read("a.out") == cold.2
    );

    compile("rdc_main.cu", "int more_host_code() { return 1; }\n");
    assert!(checked("").0);
    compile("rdc_main.cu", "__global__ void more(int *p) { *p = 1; }\n");
    assert!(!checked("").0);
    for list in ["", "fun:more\n"] {
        folder.write("list", list);
        assert!(!checked("--sanitize-ignorelist=list").0);
    }

    // Another toolkit with the same tools hits, and one with another ptxas does not.
    let toolkit = "mkdir -p other/bin; ln -s ../cuda/{include,lib64,nvvm} other; cp -L cuda/bin/{ptxas,nvlink,fatbinary} other/bin";
    for (change, is_hit) in [
        (toolkit, true),
        ("echo >> other/bin/ptxas", false),
        ("echo >> other/bin/nvlink", false),
    ] {
        testkit::succeed(
            folder
                .prepare(std::process::Command::new("bash"), "-c")
                .arg(change),
        );
        assert_eq!(
            link(
                &folder,
                "--sanitize=bounds",
                &args.replace("path=cuda", "path=other")
            )
            .0,
            is_hit,
            "{change}"
        );
    }
}

#[test]
fn openmp_images_are_kept_with_and_without_checks() {
    for target in [Target::Host, Target::Nvptx] {
        let folder = Folder::for_openmp(target);
        folder.build(
            "clang",
            &format!("-O2 -w -c main.c table.c {}", target.compile_flags()),
        );
        let args = format!("-O2 -w main.o table.o {}", target.link_flags());
        for own in ["", "--sanitize=bounds"] {
            let (cold, warm) = (link(&folder, own, &args), link(&folder, own, &args));
            assert!(!cold.0 && warm.0 && cold.1 == warm.1, "{target:?} {own}");
            folder.assert_passes("a.out", 1);
        }
    }
}

#[test]
fn a_link_with_a_script_is_not_cached() {
    let folder = Folder::for_openmp(Target::Host);
    let flags = format!(
        "-w main.c table.c {} -Xoffload-linker -Ts.ld",
        Target::Host.link_flags()
    );
    folder.write(
        "s.ld",
        "SECTIONS { .more : { LONG(1) } } INSERT AFTER .text;",
    );
    assert_eq!(folder.exec("--cache=cache", "clang", &flags).code, 0);
    assert!(
        folder
            .tool("cache stats cache")
            .stdout
            .contains("the linker has -Ts.ld")
    );
}
