//! A device link with `--sanitize=bounds`.
//!
//! The real linker first only links the IR of all inputs into one module. That is verified and gets
//! its checks, and the linker then makes the image from it.

use super::bare_marks::BareMarks;
use super::link_options::Options;
use super::linker_inputs::LinkerArgs;
use super::{hidden, ptxas, tools};
use crate::exec::jobs;
use crate::options::OwnOptions;
use crate::process::{self, message, supervise};
use crate::temporary;
use crate::verify::openmp::Stage;
use crate::{ir_file, sanitize, verify};
use anyhow::{Context as _, Result, ensure};
use device_container::code::Machine;
use device_llvm::erase_all;
use device_llvm::inkwell::context::Context;
use device_pass::ir::prelude::*;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitCode};

/// The variables by which `pass/plugin/link_guards.cpp` fails any link but this one.
const GUARD: [&str; 2] = [
    "__devsan_unfinished",
    "__devsan_link_through_device_post_link_exec_with_sanitize_bounds",
];

/// Makes the checked image with the linker `name`, and with `folder` for temporary files.
pub fn link(
    name: &str,
    mut inputs: LinkerArgs,
    folder: &Path,
    own: &OwnOptions,
) -> Result<ExitCode> {
    let (linker, label) = (tools::find(name)?, inputs.label());
    let [sanitized, marks, recorded] =
        ["sanitized.bc", "bare-marks.bc", "options"].map(|name| folder.join(name));
    inputs.use_kept_ir(folder)?;
    if inputs.machine() == Machine::Nvptx
        && hidden::reveal(&mut inputs, folder)? != ExitCode::SUCCESS
    {
        return Ok(ExitCode::FAILURE);
    }
    let bitcode = linked_ir(&linker, &inputs, &folder.join("linked.bc"))?;
    let machine_code: Vec<_> = inputs.machine_code().map(LinkerArgs::object_name).collect();
    report_machine_code(&label, &machine_code, bitcode.is_some())?;
    let Some(bitcode) = bitcode else {
        return supervise::run(Command::new(linker).args(inputs.words()));
    };

    let stage = if machine_code.is_empty() {
        Stage::Linked
    } else {
        Stage::Unlinked
    };
    let status = process::guarded(&label, || {
        let context = Context::create();
        let module = ir_file::read(&context, &bitcode, &label)?;
        erase_all(&Vec::from_iter(
            GUARD.iter().filter_map(|name| module.find(name)),
        ));
        let verified = verify::check(&module, &label, &own.rules, stage)?;
        let mut found = BareMarks::new(&context);
        found.add(&module, verified.bare_kernels());
        found.write_if_any(&marks)?;
        temporary::write(&recorded, &Options::take_from(&module, &label).encode())?;
        sanitize::finish_linked_module(&module, own).with_context(|| label.clone())?;
        temporary::write(&sanitized, &ir_file::bitcode(&module))?;
        // Freeing the module would only cost time.
        process::exit_now(0)
    })?;
    if status != ExitCode::SUCCESS {
        return Ok(status);
    }
    let recorded =
        fs::read(&recorded).with_context(|| format!("cannot read {}", recorded.display()))?;
    let options = Options::decode(&recorded);
    let marks = marks.exists().then_some(marks);
    let mut command = Command::new(&linker);
    command
        .args(inputs.with_bitcode_replaced(&sanitized))
        .args(marks)
        .args(code_generation_args(&inputs, &options));
    if options.ptxas.is_empty() {
        return supervise::run(&mut command);
    }

    let [ptx, cubin] = ["image.s", "image.cubin"].map(|name| folder.join(name));
    command.args(["--lto-emit-asm", "-o"]).arg(&ptx);
    let assemble = ptxas::command(&inputs, &options.ptxas, &ptx, &cubin)?;
    let mut finish = Command::new(&linker);
    finish.args(inputs.with_bitcode_replaced(&cubin));
    for mut command in [command, assemble, finish] {
        let status = supervise::run(&mut command)?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Links the IR of the inputs, without optimising it. Gives nothing if they have none.
fn linked_ir(linker: &Path, inputs: &LinkerArgs, output: &Path) -> Result<Option<Vec<u8>>> {
    let ran = Command::new(linker)
        .args(inputs.words())
        .args(["--lto-newpm-passes=verify", "--lto-emit-llvm", "-o"])
        .arg(output)
        .output()
        .with_context(|| format!("cannot run {}", linker.display()))?;
    _ = io::stderr().write_all(&ran.stderr);
    ensure!(
        ran.status.success(),
        "{}: {} failed ({})",
        inputs.label(),
        linker.display(),
        ran.status
    );
    Ok(fs::read(output)
        .ok()
        .filter(|bytes| device_container::is_bitcode(bytes)))
}

/// What the linker needs to make code as the compiles would have.
fn code_generation_args(inputs: &LinkerArgs, options: &Options) -> Vec<OsString> {
    let mut llvm = options.llvm.clone();
    // Unless asked, clang optimises only AMDGPU code in the link. There LLVM 22's OpenMPOpt can drop
    // stores that a loop with several entries makes.
    if inputs.machine() != Machine::Amdgcn
        && !llvm.iter().any(|word| jobs::switches_openmp_opt(word))
    {
        llvm.insert(0, "-openmp-opt-disable".into());
    }
    let mut args: Vec<_> = llvm
        .into_iter()
        .flat_map(|word| ["-mllvm".into(), word])
        .collect();
    // A report asks the OpenMP runtime for the thread's number, and a link with -r names no library.
    if inputs.machine() == Machine::Cpu && !inputs.has("-lomp") {
        args.extend(tools::library("libomp.so").map(Into::into));
    }
    args
}

fn report_machine_code(label: &str, objects: &[String], has_bitcode: bool) -> Result<()> {
    if objects.is_empty() {
        return Ok(());
    }
    let problem = format!(
        "{label}: the device code of {} was built without -foffload-lto and without `exec`",
        objects.join(", ")
    );
    let fix = "compile it through `device-post-link exec --sanitize=bounds`";
    ensure!(has_bitcode, "{problem}, so nothing can be sanitized; {fix}");
    message::warning(format_args!(
        "{problem}, so its accesses are not checked; {fix}"
    ));
    Ok(())
}
