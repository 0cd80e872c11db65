//! The ways in which people build with nvcc.

use crate::Project;

fn with_each_version(test: impl Fn(Project) + Sync) {
    compare::parallel::map(&[12, 13], |&major| test(Project::new(major)));
}

#[test]
fn several_targets_threads_and_dependencies() {
    with_each_version(|project| {
        let targets =
            "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=[sm_90,compute_90]";
        project.run(&format!("checked nvcc {targets} --threads 2 -MD -MF deps -c kernel.cu; checked nvcc -arch=sm_80 kernel.o main.cpp; ./a.out"));
        assert!(project.read("deps").starts_with("kernel.o : kernel.cu"));
        assert_eq!(project.checked_images("a.out").len(), 3);
    });
}

#[test]
fn a_link_that_names_its_language_gets_the_loader() {
    with_each_version(|project| {
        project.run("TMPDIR=$PWD checked nvcc -x cu -arch=sm_90 kernel.cu main.cpp; ./a.out");
        project.checked_images("a.out");
    });
}

#[test]
fn an_ignore_list_is_a_dependency() {
    with_each_version(|project| {
        project.write("my list", "");
        project.write("Makefile", "kernel.o:\n\tfalse\ninclude deps\n");
        project.run("checked '--sanitize-ignorelist=my list' nvcc -MD -MP -MF deps -c kernel.cu; make -q kernel.o
                     touch -d tomorrow 'my list'; ! make -q kernel.o");
    });
}

#[test]
fn separable_compilation_keeps_the_twins_and_all_tables() {
    with_each_version(|project| {
        let ran = project.run(
            "checked nvcc -arch=sm_90 -w -dc \"$ROOT\"/test-inputs/nvcc/{cases,other}.cu; checked nvcc -lib other.o -o libother.a
             checked nvcc -arch=sm_90 cases.o -L. -lother; \"$CACHE/cuda/bin/cuobjdump\" -symbols a.out",
        );
        project.checked_images("a.out");
        let parts = ran.stdout.lines().filter(|line| {
            line.split_once("__devsan_part_")
                .is_some_and(|(_, number)| number.len() == 10)
        });
        assert_eq!(parts.count(), 2, "{ran}");
        let export = ran
            .stdout
            .lines()
            .find(|line| line.ends_with("__devsan_export__Z7far_putPfi"));
        assert!(
            export.is_some_and(|line| line.contains("STB_GLOBAL")),
            "{ran}"
        );
    });
}

#[test]
fn a_callee_without_checks_still_links() {
    let project = Project::new(13);
    project.write("caller.cu", "__device__ void far_put(float *, int);\n__global__ __launch_bounds__(1024) void k(float *p) { p[9] = 1, far_put(p, 1); }\nint main(int n, char **) { if (n > 1) k<<<1, 1>>>(0); }");
    project.run("nvcc -arch=sm_90 -dc \"$ROOT\"/test-inputs/nvcc/other.cu; checked nvcc -arch=sm_90 -rdc=true caller.cu other.o");
    project.checked_images("a.out");
}

#[test]
fn debug_code_and_ptx_alone() {
    with_each_version(|project| {
        project.run("checked nvcc -G -arch=sm_90 kernel.cu main.cpp -o debug; checked nvcc -arch=compute_80 kernel.cu main.cpp; checked nvcc -arch=sm_90 -ptx kernel.cu");
        project.checked_images("debug");
        assert_eq!(project.checked_images("a.out")[0]["format"], "ptx");
        assert!(
            project
                .read("kernel.ptx")
                .contains(".entry __devsan_bounded__Z4pokePfi")
        );
    });
}

#[test]
fn libraries_and_a_host_compilers_link() {
    with_each_version(|project| {
        project.run(
            "checked nvcc -arch=sm_90 -Xcompiler -fPIC -c kernel.cu; ar r libkernel.a kernel.o
             checked nvcc -arch=sm_90 -shared kernel.o -o shared.so; g++ main.cpp ./shared.so -o user; ./user
             checked g++ main.cpp libkernel.a -L\"$LIB\" -lcudart_static -o hosted; ./hosted",
        );
        project.checked_images("shared.so");
        project.checked_images("hosted");
    });
}

/// PyTorch's `cpp_extension` links like this.
#[test]
fn what_is_linked_without_the_loader_runs_only_under_run() {
    let project = Project::new(13);
    project.run("checked nvcc -arch=sm_90 -Xcompiler -fPIC -c kernel.cu; g++ -shared kernel.o -L\"$LIB\" -lcudart_static -o k.so");
    project.assert_refused(
        "g++ main.cpp kernel.o -L\"$LIB\" -lcudart_static",
        "must_be_linked_by_device_post_link_exec",
    );
    let load = "python3 -c 'import ctypes; ctypes.CDLL(\"./k.so\")'";
    project.assert_refused(load, "or_started_by_device_post_link_run");
    project.run(&format!(
        "XDG_CACHE_HOME=$PWD \"$TOOL\" run --sanitize=bounds {load}"
    ));
}

#[test]
fn cmake_launchers() {
    let project = Project::new(12);
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(p CXX CUDA)\nadd_library(kernel kernel.cu)\n\
         set_target_properties(kernel PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)\n\
         add_executable(app main.cpp)\ntarget_link_libraries(app kernel)\n",
    );
    project.run(
        "cmake -S . -B build -G Ninja -DCMAKE_CUDA_ARCHITECTURES=90 \
           -DCMAKE_{CUDA_COMPILER,CXX_LINKER}_LAUNCHER=\"$TOOL;exec;--sanitize=bounds\"; ninja -C build; build/app",
    );
    project.checked_images("build/app");
}

#[test]
fn without_a_sanitizer_the_code_is_nvccs_own() {
    with_each_version(|project| {
        let dump = "\"$CACHE/cuda/bin/cuobjdump\" -elf -ptx";
        project.run(&format!(
            "nvcc -arch=sm_90 kernel.cu main.cpp; {dump} a.out >plain; \"$TOOL\" exec nvcc -arch=sm_90 kernel.cu main.cpp; {dump} a.out >ours
             diff <(grep -v tmpxft plain) <(grep -v tmpxft ours); ! grep -q __devsan a.out; \"$TOOL\" exec nvcc --version | grep -q release"
        ));
    });
}

#[test]
fn what_would_go_unchecked_is_refused() {
    with_each_version(|project| {
        for options in [
            "-dlto -arch=sm_90 -dc",
            "-gencode arch=compute_90,code=lto_90 -dc",
        ] {
            project.assert_refused(
                &format!("checked nvcc {options} kernel.cu"),
                "cannot check code for -dlto",
            );
        }
        project.write(
            "wrapper",
            "#!/bin/bash\nCICC_PATH=${DEVICE_POST_LINK_CICC_PATH:-} exec nvcc \"$@\"",
        );
        project.assert_refused(
            "chmod +x wrapper; checked ./wrapper -arch=sm_90 -c kernel.cu",
            "did not run the sanitizer's cicc",
        );
        assert!(!project.has("kernel.o"));
        project.assert_refused(
            "echo oops >bad.cu; checked nvcc -arch=sm_90 -c bad.cu",
            "bad.cu(1): error",
        );
        project.assert_refused("checked nvcc --no-such-option kernel.cu", "Unknown option");
    });
}

#[test]
fn an_ignore_list_and_plain_objects_are_told_of() {
    let project = Project::new(13);
    project.write("list", "src:kernel.cu");
    project.write("plain.cu", "__global__ void other(float *p) { *p = 1; }");
    let ran = project.run("nvcc -arch=sm_90 -c plain.cu; checked --sanitize-ignorelist=list nvcc -arch=sm_90 kernel.cu main.cpp plain.o");
    assert!(
        ran.stderr.contains("0 checked, 1 ignored")
            && ran.stderr.contains("not checked by the sanitizer"),
        "{ran}"
    );
}

#[test]
fn a_twin_fits_the_blocks_that_its_kernel_does() {
    let ran = Project::new(13)
        .run("checked nvcc -arch=sm_90 -w -cubin -Xptxas -v \"$ROOT\"/test-inputs/nvcc/cases.cu");
    let registers = |name: &str| -> u32 {
        let after = ran
            .stderr
            .split_once(&format!("entry function '{name}"))
            .unwrap()
            .1;
        after
            .split_once("Used ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(
        (49..=64).contains(&registers("_Z7crowded"))
            && registers("__devsan_bounded__Z7crowded") <= 64,
        "{ran}"
    );
    assert!(
        registers("_Z8together") <= 32 && registers("__devsan_bounded__Z8together") <= 32,
        "{ran}"
    );
}
