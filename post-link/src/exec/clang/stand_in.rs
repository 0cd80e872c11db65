//! Stands in for clang's device linker.
//!
//! The real linker runs twice. The first run only links the bitcode into one module, which is
//! verified while a bare kernel still differs from one that lost its environment. The second makes
//! the image: from the original inputs, or, when sanitizing, from that module with its checks.

use super::linker_inputs::LinkerArgs;
use super::{TOOLS_VARIABLE, finished};
use crate::exec::command_line::CommandLine;
use crate::exec::hook;
use crate::options::OwnOptions;
use crate::process::{self, message, supervise};
use crate::verify::openmp::Stage;
use crate::{install, ir_file, sanitize, verify};
use anyhow::{Context as _, Result, ensure};
use device_llvm::inkwell::GlobalVisibility;
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::{Linkage, Module};
use device_llvm::{GLOBAL_MEMORY, ModuleExt};
use runtime_abi::image::openmp::BARE_MARK_SUFFIX;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// Does the job of the linker `name`, with verification and, if asked for, the sanitizer.
pub fn stand_in(name: &str, args: Vec<OsString>) -> Result<ExitCode> {
    let own = OwnOptions::from_args(hook::post_link_args(Vec::new())?)?;
    supervise::defer_signals();
    let status = link(&real_linker(name)?, args, &own);
    supervise::end_by_signal_if_due();
    status
}

fn real_linker(name: &str) -> Result<PathBuf> {
    let own = install::program()?;
    let folders =
        [TOOLS_VARIABLE, "PATH"].map(|variable| env::var_os(variable).unwrap_or_default());
    let mut candidates = folders
        .iter()
        .flat_map(env::split_paths)
        .map(|folder| Path::new(".").join(folder).join(name));
    candidates
        .find(|path| path.is_file() && fs::canonicalize(path).is_ok_and(|real| real != own))
        .with_context(|| format!("cannot find {name} beside clang or on PATH; install lld and clang's tools of the same version"))
}

fn link(linker: &Path, mut args: Vec<OsString>, own: &OwnOptions) -> Result<ExitCode> {
    let inputs = LinkerArgs::read(CommandLine::read(&args).words);
    let Some(output) = inputs.output() else {
        return supervise::run(Command::new(linker).args(&args));
    };
    let label = label(output);
    let folder = hook::temporary_folder()?;
    let [linked, sanitized, marks] =
        ["linked.bc", "sanitized.bc", "bare-marks.bc"].map(|name| folder.path().join(name));

    let mut first_run = Command::new(linker);
    first_run
        .args(&args)
        .args(["--lto-newpm-passes=verify", "--lto-emit-llvm", "-o"])
        .arg(&linked);
    let first = first_run
        .output()
        .with_context(|| format!("cannot run {}", linker.display()))?;
    // Otherwise the second run has the same inputs, and repeats these warnings.
    if !first.status.success() || own.bounds() {
        _ = io::stderr().write_all(&first.stderr);
    }
    ensure!(
        first.status.success(),
        "{label}: {} failed ({})",
        linker.display(),
        first.status
    );
    let bitcode = fs::read(&linked)
        .ok()
        .filter(|bytes| device_llvm::is_bitcode(bytes));
    let machine_code = inputs.machine_code_objects();
    report_machine_code(&label, &machine_code, bitcode.is_some(), own)?;

    if let Some(bitcode) = bitcode {
        let stage = if machine_code.is_empty() {
            Stage::Linked
        } else {
            Stage::Unlinked
        };
        let status = process::guarded(&label, || {
            let context = Context::create();
            let module = ir_file::read(&context, &bitcode, &label)?;
            let verified = verify::check(&module, &label, &own.rules, stage)?;
            if !verified.bare_kernels().is_empty() {
                write(
                    &bare_marks(&context, &module, verified.bare_kernels()),
                    &marks,
                )?;
            }
            if own.bounds() {
                sanitize::finish_linked_module(&module, own).with_context(|| label.clone())?;
                write(&module, &sanitized)?;
            }
            // Freeing the module would only cost time.
            process::exit_now(0)
        })?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
        if own.bounds() {
            args = inputs.with_bitcode_replaced(&sanitized);
        }
        args.extend(marks.exists().then(|| marks.into()));
    }

    let status = supervise::run(Command::new(linker).args(&args))?;
    if status == ExitCode::SUCCESS {
        finished::check_image(output, &label, own)?;
    }
    Ok(status)
}

/// The wrapper calls an image `<program>.<architecture>.<processor>-<random>.img`.
fn label(output: &Path) -> String {
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.rsplit_once('-').map_or(&*stem, |(name, _)| name);
    format!("device image {}", name.trim_end_matches('.'))
}

fn report_machine_code(
    label: &str,
    objects: &[String],
    has_bitcode: bool,
    own: &OwnOptions,
) -> Result<()> {
    if objects.is_empty() {
        return Ok(());
    }
    let (objects, exec) = (
        objects.join(", "),
        if own.bounds() {
            "exec --sanitize=bounds"
        } else {
            "exec"
        },
    );
    let problem = format!("{label}: the device code of {objects} was built without -foffload-lto");
    let fix = format!("compile it through `device-post-link {exec}`");
    ensure!(
        has_bitcode || !own.bounds(),
        "{problem}, so nothing can be sanitized; {fix}"
    );
    let loss = if own.bounds() {
        "its accesses are not checked"
    } else {
        "only the finished image is verified"
    };
    message::warning(format_args!("{problem}, so {loss}; {fix}"));
    Ok(())
}

/// A module with one byte for each bare kernel, by which the finished image shows that it is bare.
fn bare_marks<'ctx>(
    context: &'ctx Context,
    linked: &Module<'ctx>,
    kernels: &[String],
) -> Module<'ctx> {
    let module = context.create_module("bare-marks");
    module.set_triple(&linked.get_triple());
    module.set_data_layout(&linked.get_data_layout());
    for kernel in kernels {
        let one = module.integer_type(8).constant(1);
        let mark =
            module.define_variable(format!("{kernel}{BARE_MARK_SUFFIX}"), one, GLOBAL_MEMORY);
        mark.set_linkage(Linkage::WeakAny);
        mark.inkwell().set_visibility(GlobalVisibility::Protected);
    }
    module
}

fn write(module: &Module<'_>, path: &Path) -> Result<()> {
    fs::write(path, ir_file::bitcode(module)).with_context(|| {
        format!(
            "cannot write {}; free some space, or set TMPDIR",
            path.display()
        )
    })
}
