//! The counts that the pass leaves reach the link's notes and `inspect`, in each of clang's flows.

use crate::clang::{CUDA, CUDA_LIBRARIES, Target};
use crate::support::{Folder, list};

/// Links `a.out`, and requires one note, with the sum of `copies` equal sets of images.
#[track_caller]
fn assert_counted_once(folder: &Folder, compiler: &str, args: &str, copies: u64) {
    let ran = folder.exec("--sanitize=bounds", compiler, args);
    assert_eq!(ran.code, 0, "{ran}");
    let shown = folder.json("inspect", "a.out", 0);
    let images = list(&shown["files"][0]["units"][0]["images"]);
    let total = |image: &serde_json::Value| image["accesses"]["total"].as_u64().expect("counts");
    let sum = images.iter().map(total).sum::<u64>() / copies;
    assert_eq!(ran.stderr.matches(" memory operation").count(), 1, "{ran}");
    assert!(
        ran.stderr
            .contains(&format!("note: {sum} memory operation")),
        "{ran}"
    );
    let mut kernels = images.iter().flat_map(|image| list(&image["kernels"]));
    assert!(
        kernels.clone().all(|kernel| kernel["accesses"].is_object()),
        "{shown:#}"
    );
    assert!(kernels.any(|kernel| kernel["accesses"]["checked"] != 0));
    folder.assert_passes("a.out", images.len());
}

#[test]
fn cuda_for_two_architectures_as_ptx_and_cubin() {
    let folder = Folder::with_cuda(&["install/overflow.cu"]);
    let flags = format!("{CUDA} --offload-arch=sm_80 --cuda-include-ptx=all -O2");
    let compile = folder.exec(
        "--sanitize=bounds",
        "clang++",
        &format!("{flags} -c overflow.cu"),
    );
    assert_eq!((compile.code, &*compile.stderr), (0, ""));
    assert_counted_once(
        &folder,
        "clang++",
        &format!("overflow.o {CUDA_LIBRARIES}"),
        4,
    );
}

#[test]
fn relocatable_cuda() {
    let folder = Folder::with_cuda(&["cuda/rdc_main.cu", "cuda/rdc_table.cu"]);
    let args = format!("{CUDA} -fgpu-rdc -O2 rdc_main.cu rdc_table.cu {CUDA_LIBRARIES}");
    assert_counted_once(&folder, "clang++", &args, 1);
}

#[test]
fn relocatable_cuda_keeps_its_hidden_kernels_and_variables() {
    let folder = Folder::with_cuda(&["cuda/rdc_hidden.cu"]);
    for (unit, own) in [(1, ""), (2, "--sanitize=bounds")] {
        let args = format!(
            "{CUDA} -fgpu-rdc -fvisibility=hidden -O2 -DUNIT={unit} -c rdc_hidden.cu -o {unit}.o"
        );
        let ran = folder.exec(own, "clang++", &args);
        assert_eq!(ran.code, 0, "{ran}");
    }
    let args = format!("{CUDA} -fgpu-rdc --offload-link 1.o 2.o {CUDA_LIBRARIES}");
    assert_counted_once(&folder, "clang++", &args, 1);
}

#[test]
fn openmp_on_the_host() {
    let folder = Folder::for_openmp(Target::Host);
    let args = format!("-O2 main.c table.c {}", Target::Host.link_flags());
    assert_counted_once(&folder, "clang", &args, 1);
}

#[test]
fn a_large_kernel_that_is_left_to_the_ptx_rewriter() {
    let folder = Folder::with_cuda(&["heap/large_kernel.h"]);
    folder.write("main.cu", "#include \"large_kernel.h\"\nint main() {}\n");
    let args = format!("{CUDA} -O2 --no-cuda-include-ptx=all main.cu {CUDA_LIBRARIES}");
    assert_counted_once(&folder, "clang++", &args, 1);
    let shown = folder.json("inspect", "a.out", 0);
    assert_eq!(
        shown["files"][0]["units"][0]["images"][0]["accesses"]["checked"], 260,
        "{shown:#}"
    );
    assert!(memchr::memmem::find(&folder.read("a.out"), b"__devsan_members_").is_some());
}
