//! The counts of accesses and the spare kernels, as `inspect` and a link show them.

use crate::support::{Folder, list};
use runtime_abi::sanitizer::{Counts, Coverage, Outcome};
use serde_json::{Value, json};

fn counts(checked: u32, unknown: u32) -> Counts {
    let mut counts = Counts::default();
    counts.add(Outcome::Checked, checked);
    counts.add(Outcome::Unknown, unknown);
    counts
}

/// A module with these kernels, of which the first has counts.
fn module(kernels: &[&str], checked: u32) -> String {
    let coverage = Coverage {
        image: counts(checked, 1),
        kernels: vec![(kernels[0].into(), counts(2, 1))],
    };
    let bytes = coverage.encode();
    let escaped: String = bytes.iter().map(|byte| format!("\\{byte:02X}")).collect();
    let mut text = format!(
        "target triple = \"nvptx64-nvidia-cuda\"\n\
         @__devsan_coverage = addrspace(1) constant [{} x i8] c\"{escaped}\"\n",
        bytes.len()
    );
    for kernel in kernels {
        text += &format!("define ptx_kernel void @{kernel}() {{ ret void }}\n");
    }
    text
}

fn images(folder: &Folder, file: &str) -> Vec<Value> {
    list(&folder.json("inspect", file, 0)["files"][0]["units"][0]["images"]).to_vec()
}

fn ptxas(folder: &Folder, args: &str) {
    let ptxas = std::process::Command::new(testkit::cached("cuda/bin/ptxas"));
    testkit::succeed(&mut folder.prepare(ptxas, args));
}

#[test]
fn inspect_shows_counts_and_spares_in_every_format() {
    let folder = Folder::with(&[]);
    let kernels = [
        "k",
        "__devsan_regs64_k",
        "__devsan_unchecked_k",
        "__devsan_regs32_lost",
    ];
    folder.write("a.ll", module(&kernels, 9));
    folder.llvm("llvm-as", "a.ll -o a.bc");
    folder.llvm("llc", "-mcpu=sm_90 a.ll -o a.ptx");
    ptxas(&folder, "-arch=sm_90 a.ptx -o a.cubin");
    ptxas(&folder, "-arch=sm_90 -c a.ptx -o relocatable.cubin");
    for file in ["a.ll", "a.bc", "a.ptx", "a.cubin", "relocatable.cubin"] {
        let image = &images(&folder, file)[0];
        let expected = json!({
            "total": 10, "proved_safe": 0, "checked": 9, "ignored": 0, "unchecked": 1,
            "heap_or_unknown": 1, "unknown_size": 0, "inline_assembly": 0, "built_in": 0, "no_ir": 0,
        });
        assert_eq!(image["accesses"], expected, "{file}");
        let mut kernels = list(&image["kernels"]).to_vec();
        kernels.sort_by_key(|kernel| kernel["name"] != "k");
        let [kernel, lost] = &kernels[..] else {
            panic!("{file}: {kernels:?}");
        };
        assert_eq!(kernel["accesses"]["total"], 3);
        assert_eq!(kernel["spares"], json!(["registers-64", "unchecked"]));
        assert_eq!(
            (&lost["accesses"], &lost["spares"]),
            (&json!(null), &json!([]))
        );
        folder.assert_passes(file, 1);
    }
    let text = folder.tool("inspect a.ptx").stdout;
    let expected = "
    10 memory operations: 0 proved safe, 9 checked, 0 ignored, 1 unchecked (10%)
    unchecked: 1 through pointers without bounds
    kernel k
      3 memory operations: 0 proved safe, 2 checked, 0 ignored, 1 unchecked (34%)
      unchecked: 1 through pointers without bounds
      spares: checked with at most 64 registers; unchecked
";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn an_image_without_sound_counts_has_null() {
    let folder = Folder::with(&[]);
    for variable in [
        "",
        "@__devsan_coverage = constant [4000000000 x i8] zeroinitializer",
    ] {
        folder.write("a.ll", format!("target triple = \"nvptx64\"\n{variable}"));
        assert_eq!(
            images(&folder, "a.ll")[0].get("accesses"),
            Some(&json!(null))
        );
    }
}

#[test]
fn a_link_counts_each_file_once_whatever_it_was_built_for() {
    let folder = Folder::with(&[]);
    // The last is another file with a kernel of the same name, such as a template's.
    let images = [
        ("a", "sm_80", 10),
        ("a", "sm_90", 20),
        ("b", "sm_80", 300),
        ("a", "sm_90", 4000),
    ];
    let mut assembly = String::from(".section .note.GNU-stack\n.section .llvm.offloading,\"a\"\n");
    for (index, (kernel, arch, checked)) in images.into_iter().enumerate() {
        folder.write("a.ll", module(&[kernel], checked));
        folder.llvm("llc", &format!("-mcpu={arch} a.ll -o a.s"));
        ptxas(&folder, &format!("-arch={arch} a.s -o a.cubin"));
        for file in ["a.s", "a.cubin"] {
            let image = format!("file={file},triple=nvptx64-nvidia-cuda,arch={arch},kind=cuda");
            folder.llvm(
                "llvm-offload-binary",
                &format!("--image={image} -o {index}{file}.bin"),
            );
            assembly += &format!(".balign 8\n.incbin \"{index}{file}.bin\"\n");
        }
    }
    folder.write("images.s", assembly);
    folder.write("main.c", "int main() {}");
    let ran = folder.exec("--sanitize=bounds", "clang", "main.c images.s");
    let notes: Vec<_> = ran
        .stderr
        .lines()
        .filter(|line| line.contains("note:"))
        .collect();
    let expected = counts(4320, 3).lines();
    let expected: Vec<_> = expected
        .iter()
        .map(|line| format!("device-post-link: note: {line}"))
        .collect();
    assert_eq!(notes, expected, "{ran}");
}
