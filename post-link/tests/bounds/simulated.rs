//! Builds a CUDA program so that its checked kernels run on the CPU, over the fake driver.
//!
//! The host code is the real build's. The kernels are the pass's IR for nvptx64, made fit for x86-64,
//! or the rewriter's PTX as C.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use runtime_abi::sanitizer::SYMBOL_PREFIX;
use testkit::{Ran, TempDir, cached, input, llvm_tool, succeed};

use crate::heap_cases::include_flag;
use crate::openmp::{BOUNDS, TOOL};

pub struct Program {
    folder: TempDir,
}

impl Program {
    pub fn build(source: &Path) -> Self {
        let folder = testkit::scratch();
        let checked = |args: &[&str]| {
            let mut command = Command::new(TOOL);
            command.current_dir(&folder).args(["exec", BOUNDS]);
            command.arg(llvm_tool(22, "clang++")).arg(source);
            command.arg(format!("--cuda-path={}", cached("cuda").display()));
            command.args(["--offload-arch=sm_90", "-O2", "-w", &include_flag()]);
            succeed(command.args(args));
        };
        checked(&["--cuda-device-only", "-emit-llvm", "-S", "-o", "device.ll"]);
        let path = folder.path().join("device.ll");
        fs::write(&path, for_the_host(&fs::read_to_string(&path).unwrap())).unwrap();
        runtime(folder.path(), "device.ll");
        checked(&["-L.", "-lcudart", "-l:libcuda.so.1"]);
        Self { folder }
    }

    pub fn build_with_nvcc(source: &Path) -> Self {
        Self::link_from_nvcc(source, BOUNDS)
    }

    /// `option` is this tool's for the link.
    pub fn link_from_nvcc(source: &Path, option: &str) -> Self {
        let folder = testkit::scratch();
        let mut compile = Command::new(TOOL);
        compile
            .current_dir(&folder)
            .args(["exec", BOUNDS])
            .arg(testkit::nvcc(13));
        compile.args([
            "-arch=compute_90",
            "--extended-lambda",
            "-Xcompiler=-fPIC",
            "-lineinfo",
            "-w",
            &include_flag(),
        ]);
        succeed(compile.args(["--keep", "-o", "host.o", "-c"]).arg(source));
        let kept = folder
            .path()
            .join(source.file_name().unwrap())
            .with_extension("ptx");
        fs::rename(kept, folder.path().join("device.ptx")).unwrap();
        translate(folder.path());
        runtime(folder.path(), "device.c");
        let mut link = Command::new(TOOL);
        succeed(link.current_dir(&folder).args([
            "exec",
            option,
            "g++",
            "host.o",
            "-L.",
            "-lcudart",
            "-l:libcuda.so.1",
        ]));
        Self { folder }
    }

    pub fn run(&self, options: &str, args: &[&str]) -> Ran {
        let mut command = Command::new(self.folder.path().join("a.out"));
        command.env("LD_LIBRARY_PATH", self.folder.path());
        testkit::run(command.env("DEVSAN_OPTIONS", options).args(args))
    }
}

/// Makes `device.c` of `device.ptx`.
pub fn translate(folder: &Path) {
    let ptx = fs::read_to_string(folder.join("device.ptx")).unwrap();
    let (mut code, mut is_in_section) = (String::new(), false);
    for line in ptx.lines().map(str::trim) {
        is_in_section |= line.starts_with(".section");
        if !is_in_section && !matches!(line.split_whitespace().next(), Some(".loc" | ".file")) {
            writeln!(code, "{line}").unwrap();
        }
        is_in_section &= line != "}";
    }
    fs::write(folder.join("device.c"), crate::ptx_to_c::translate(&code)).unwrap();
}

pub fn library(folder: &Path, name: &str, sources: &[&str], args: &[&str]) {
    let mut command = Command::new(llvm_tool(22, "clang"));
    command.current_dir(folder).args(["-shared", "-fPIC", "-w"]);
    let level = if args.contains(&"device.c") {
        "-O0"
    } else {
        "-O1"
    };
    command.args([level, "-Wl,-Bsymbolic", &include_flag(), "-o", name]);
    command
        .arg("-I")
        .arg(input("runtime"))
        .arg("-I")
        .arg(input("heap"));
    succeed(command.args(sources.iter().map(|at| input(at))).args(args));
}

/// Builds the driver, and the runtime with the `kernels`.
fn runtime(folder: &Path, kernels: &str) {
    let driver = ["runtime/fake_driver.c", "runtime/fake_memory.c"];
    library(
        folder,
        "libcuda.so.1",
        &driver,
        &["-Wl,-soname,libcuda.so.1"],
    );
    library(
        folder,
        "libcudart.so",
        &["heap/simulated_cudart.c"],
        &[kernels, "libcuda.so.1", "-Wl,-z,defs"],
    );
}

/// The module's text without what only NVIDIA has. Special registers become calls of the runtime.
fn for_the_host(module: &str) -> String {
    const DYNAMIC_SIZE: &str = r#"asm "mov.u32 $0, %dynamic_smem_size;", "=r""#;
    let mut out = String::new();
    let mut launchers = String::from("declare i32 @simulated.dynamic_smem_size()\n");
    for line in module.lines().filter(|line| !line.starts_with("target ")) {
        let mut line = (line.replace("@llvm.nvvm.read.ptx.sreg.", "@simulated."))
            .replace(
                "@llvm.nvvm.barrier.cta.sync.aligned.all",
                "@simulated.barrier",
            )
            .replace("@llvm.nvvm.isspacep.", "@simulated.is_")
            .replace(DYNAMIC_SIZE, "@simulated.dynamic_smem_size");
        if line.contains("@simulated.") {
            for axis in ["x", "y", "z"] {
                line = line.replace(&format!(".{axis}("), &format!("_{axis}("));
            }
        }
        if let Some((number, _)) =
            (line.strip_prefix("attributes ")).and_then(|at| at.split_once(' '))
        {
            line = format!("attributes {number} = {{ nounwind }}");
        } else if let Some((name, _)) =
            line.split_once(" = external dso_local local_unnamed_addr addrspace(3)")
        {
            line = format!("{name} = addrspace(3) global [65536 x i8] undef, align 16");
        } else if line.contains(" ptx_kernel ") {
            launchers += &launcher(&line);
        }
        writeln!(out, "{}", line.replace(" ptx_kernel ", " ")).unwrap();
    }
    assert!(launchers.contains(SYMBOL_PREFIX), "no kernel has a twin");
    out + &launchers
}

/// `run.NAME` and `sizes.NAME` for the kernel that `definition` starts.
fn launcher(definition: &str) -> String {
    let (name, rest) = definition
        .split_once('@')
        .unwrap()
        .1
        .split_once('(')
        .unwrap();
    let (mut code, mut arguments, mut sizes) = (String::new(), Vec::new(), String::new());
    // Each parameter ends in its name.
    let mut rest = rest;
    while let Some((parameter, after)) = rest.split_once(" %") {
        let at = arguments.len();
        let held = parameter
            .split_once("byval(")
            .map(|(_, ty)| ty.split_once(')').unwrap().0);
        let ty = held.unwrap_or_else(|| parameter.split(' ').next().unwrap());
        writeln!(code, "%at{at} = getelementptr ptr, ptr %values, i64 {at}").unwrap();
        writeln!(code, "%place{at} = load ptr, ptr %at{at}").unwrap();
        writeln!(code, "%value{at} = load {ty}, ptr %place{at}").unwrap();
        arguments.push(format!(
            "{parameter} %{}{at}",
            held.map_or("value", |_| "place")
        ));
        write!(
            sizes,
            "i32 ptrtoint (ptr getelementptr ({ty}, ptr null, i32 1) to i32), "
        )
        .unwrap();
        rest = after.split_once(", ").map_or("", |(_, others)| others);
    }
    let (count, arguments) = (arguments.len() + 1, arguments.join(", "));
    format!(
        "@sizes.{name} = constant [{count} x i32] [{sizes}i32 0]\n\
         define void @run.{name}(ptr %values) {{\n{code}call void @{name}({arguments})\nret void\n}}\n"
    )
}
