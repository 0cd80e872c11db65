//! Other people's code through the rewriter and ptxas. Running it takes a GPU.

use crate::Project;

/// Builds a program, and requires all but so many in a hundred of its accesses to be safe or checked.
fn check(major: u32, arguments: &str, most_unchecked: u64) {
    let project = Project::new(major);
    project.run(&format!("IN=$ROOT/test-inputs; checked nvcc -gencode arch=compute_90,code=sm_90 -std=c++17 -w --extended-lambda -lineinfo {arguments}"));
    for image in project.checked_images("a.out") {
        let count = |key: &str| image["accesses"][key].as_u64().unwrap();
        assert!(
            100 * count("unchecked")
                <= most_unchecked * (count("checked") + count("proved_safe") + count("unchecked")),
            "{}",
            image["accesses"]
        );
    }
}

#[test]
fn thrust() {
    check(13, "\"$IN/libraries/thrust.cu\"", 1);
}

#[test]
fn cub() {
    check(12, "\"$IN/libraries/cub.cu\"", 1);
}

#[test]
fn libcudacxx() {
    check(13, "\"$IN/libraries/libcudacxx.cu\"", 5);
}

#[test]
fn cooperative_groups() {
    check(12, "\"$IN/libraries/cooperative_groups.cu\"", 25);
}

#[test]
fn eigen() {
    check(
        12,
        "--expt-relaxed-constexpr -I/usr/include/eigen3 \"$IN/libraries/eigen.cu\"",
        5,
    );
}

#[test]
fn rmm_takes_the_adaptor() {
    let folders = "-I\"$CACHE\"/rmm/{librmm/include{/rapids,},rapids_logger/include} -L\"$CACHE\"/rmm/{librmm,rapids_logger}/lib64";
    check(
        13,
        &format!(
            "-I\"$ROOT/runtime-abi/include\" {folders} \"$IN/nvcc/rmm_pool.cu\" -lrmm -lrapids_logger"
        ),
        0,
    );
}

/// Triton compiles with no GPU, and runs its own ptxas.
#[test]
fn tritons_kernels_get_checked_forms_and_its_cache_stays_plain() {
    let project = Project::new(13);
    let ran = project.run(
        "export PYTHONPATH=$CACHE/triton PYTHONDONTWRITEBYTECODE=1 DEVICE_POST_LINK_KERNEL_CACHE=$PWD/cache
         \"$TOOL\" run --sanitize=bounds python3 \"$ROOT/test-inputs/frameworks/compile.py\"
         ! grep -rq __devsan cache/*/triton; ls cache/*/kernels | sed 's/.*[.]//' | uniq -c
         for image in cache/*/kernels/*; do \"$TOOL\" verify \"$image\" >&2; \"$TOOL\" inspect \"$image\"; done",
    );
    assert!(
        ran.stdout.trim_start().starts_with("3 image\n") && !ran.stdout.contains("without bounds"),
        "{ran}"
    );
    for kernel in ["scale", "pick", "product"] {
        assert!(ran.stdout.contains(kernel), "{ran}");
    }
}
