//! Hands a run to Intel's `sycl-post-link`, or to this tool's build for another LLVM.

use super::files::{self, Files, STANDARD_STREAM};
use super::input::{self, Input};
use crate::cli::{Invocation, Options};
use crate::install::{self, LIBRARIES_VARIABLE, POST_LINK, REFERENCE_VARIABLE};
use crate::process::{Outputs, die_with_parent, message, progress};
use crate::{ir_file, table};
use anyhow::{Context, Result, bail, ensure};
use device_llvm::inkwell::context::Context as LlvmContext;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

/// Set for Intel's tool, so that a wrapper which leads back here fails instead of looping.
pub const HANDED_OVER: &str = "DEVICE_POST_LINK_HANDED_OVER";

/// Why this tool cannot do a run itself.
pub enum Reason {
    /// The input needs a lowering that only Intel has.
    Feature(&'static str),
    /// The input comes from this untested compiler.
    Version(String),
    /// The input has debug info, which this compiler's tools could not read from this tool.
    DebugInfo(String),
    /// A driver passed this word, which is no option or value of this tool's.
    Argument(String),
}

impl Reason {
    /// The reason in words, and any other way out of an error that follows from it.
    fn explain(&self) -> (String, &'static str) {
        match self {
            Self::Feature(feature) => (format!("{feature} needs Intel's own lowering"), ""),
            Self::Version(compiler) => (
                format!("{compiler} has not been tested with this tool"),
                ", or pass --allow-untested-version",
            ),
            Self::DebugInfo(compiler) => (
                format!("{compiler} cannot read the debug info that this tool writes"),
                ", or compile without -g",
            ),
            Self::Argument(word) => (format!("this tool does not know '{word}'"), ""),
        }
    }
}

/// Runs the build for this LLVM version.
pub fn to_other_build(major: u32, invocation: &Invocation, input: &Input) -> Result<ExitCode> {
    let build = install::build_for(major)
        .with_context(|| format!("{}: needs the build for LLVM {major}", input.name))?;
    let mut command = Command::new(build);
    command.args(invocation.options.own.to_args());
    run(command, invocation, input, None)
}

/// Runs Intel's tool, then applies the sanitizer options to what it wrote. With a `replacement`, the
/// tool reads that in place of the input.
pub fn to_intel(
    reason: &Reason,
    invocation: &Invocation,
    input: &Input,
    replacement: Option<&[u8]>,
    files: &Files,
    guard: &Outputs,
) -> Result<ExitCode> {
    let options = &invocation.options;
    let can_pad = matches!(reason, Reason::Feature(_))
        && !options.text
        && files
            .outputs
            .iter()
            .all(|output| output.path != *STANDARD_STREAM);
    let command = take_leave(reason, options, &input.name, can_pad)?;
    let code = run(command, invocation, input, replacement)?;
    if code == ExitCode::SUCCESS && options.own.redzones() {
        pad_images(options, files, guard)?;
    }
    Ok(code)
}

/// Runs Intel's tool on a command line of which this tool cannot tell even the input for sure.
pub fn unread(word: String, invocation: &Invocation) -> Result<ExitCode> {
    let name = input::name_of(&invocation.options.input);
    let mut command = take_leave(&Reason::Argument(word), &invocation.options, &name, false)?;
    finish(command.args(&invocation.shared_args), &name, None)
}

/// Refuses to lose a sanitizer or libraries, says that the run is handed over, and gives the tool's command.
fn take_leave(reason: &Reason, options: &Options, name: &str, can_pad: bool) -> Result<Command> {
    let (why, alternative) = reason.explain();
    ensure!(
        env::var_os(LIBRARIES_VARIABLE).is_none(),
        "{name}: {why}, and Intel's tool links no device libraries; unset {LIBRARIES_VARIABLE}"
    );
    ensure!(
        !options.own.bounds(),
        "{name}: cannot apply --sanitize=bounds, because {why}; build this code without it{alternative}"
    );
    ensure!(
        can_pad || !options.own.redzones(),
        "{name}: cannot apply --sanitize=redzones to this output, because {why}; build this code without it{alternative}"
    );
    let tool = intel_tool(reason, options, name)?;
    let untrimmed = if options.own.trim_debug_info {
        ", without --trim-debug-info"
    } else {
        ""
    };
    message::note(format_args!(
        "{name}: {why}; handing over to {}{untrimmed}",
        tool.display()
    ));
    let mut command = Command::new(tool);
    command.env(HANDED_OVER, "1");
    Ok(command)
}

fn run(
    mut command: Command,
    invocation: &Invocation,
    input: &Input,
    replacement: Option<&[u8]>,
) -> Result<ExitCode> {
    // An input that is no regular file cannot be read twice, so the tool gets what was read.
    let path = &invocation.options.input;
    let is_stream = path == STANDARD_STREAM || !path.is_file();
    let fed = replacement.or(is_stream.then_some(&input.bytes));
    command.args(invocation.shared_args.iter().map(|arg| {
        if fed.is_some() && arg == path {
            OsStr::new(STANDARD_STREAM)
        } else {
            arg
        }
    }));
    finish(&mut command, &input.name, fed)
}

/// Runs a command to its end, with `fed` as its standard input if there is such.
fn finish(command: &mut Command, name: &str, fed: Option<&[u8]>) -> Result<ExitCode> {
    let program = command.get_program().display().to_string();
    progress::set_total(0);
    die_with_parent(command);
    let mut child = command
        .stdin(fed.map_or_else(Stdio::inherit, |_| Stdio::piped()))
        .spawn()
        .with_context(|| format!("cannot run {program}"))?;
    if let Some((mut pipe, bytes)) = child.stdin.take().zip(fed) {
        // A tool that stops reading has failed, which its status tells better.
        _ = pipe.write_all(bytes);
    }
    let status = child
        .wait()
        .with_context(|| format!("cannot wait for {program}"))?;
    match status.code() {
        Some(0) => Ok(ExitCode::SUCCESS),
        Some(_) => Ok(ExitCode::FAILURE),
        None => {
            bail!("{name}: {program} ended with {status}; run it alone on this file to see why")
        }
    }
}

/// The path of Intel's tool, which the input of this name needs for this reason.
pub fn intel_tool(reason: &Reason, options: &Options, name: &str) -> Result<PathBuf> {
    let (why, alternative) = reason.explain();
    find_intel_tool(options).map_err(|cause| {
        anyhow::anyhow!("{name}: {why}, but Intel's {POST_LINK} was not found: {cause}; set {REFERENCE_VARIABLE} to its path{alternative}")
    })
}

fn find_intel_tool(options: &Options) -> Result<PathBuf> {
    ensure!(
        env::var_os(HANDED_OVER).is_none(),
        "the tool that was tried leads back to this one"
    );
    if let Some(path) = env::var_os(REFERENCE_VARIABLE).filter(|path| !path.is_empty()) {
        ensure!(
            is_another_tool(path.as_ref()),
            "{} does not run, or is this tool",
            path.display()
        );
        return Ok(path.into());
    }
    let caller = fs::read_link(format!("/proc/{}/exe", crate::process::caller_id())).ok();
    let beside_caller = caller.and_then(|program| Some(program.parent()?.to_owned()));
    let beside_libraries = options
        .device_lib_dir
        .as_ref()
        .map(|folder| Path::new(folder).join("../bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = beside_libraries
        .into_iter()
        .chain(beside_caller)
        .chain(env::split_paths(&path).filter(|folder| folder.is_absolute()));
    let mut candidates = folders.flat_map(|folder| {
        [
            folder.join("compiler").join(POST_LINK),
            folder.join(POST_LINK),
        ]
    });
    candidates
        .find(|candidate| is_another_tool(candidate))
        .context("it is not beside --device-lib-dir, beside the calling program or on PATH")
}

/// Asks the program itself, since a copy of this tool or a script around it can have any name.
fn is_another_tool(path: &Path) -> bool {
    let answer = path.is_file().then(|| {
        Command::new(path)
            .arg("--version")
            .stdin(Stdio::null())
            .output()
    });
    answer.is_some_and(|answer| {
        answer.is_ok_and(|answer| !answer.stdout.starts_with(env!("CARGO_PKG_NAME").as_bytes()))
    })
}

/// Pads each image on its own. One table made beforehand would drag every global into every image.
fn pad_images(options: &Options, files: &Files, guard: &Outputs) -> Result<()> {
    let mut images = indexmap::IndexSet::new();
    for output in &files.outputs {
        if options.ir_output_only {
            images.insert(output.path.clone());
            continue;
        }
        let name = output.path.display();
        let text = fs::read(&output.path).with_context(|| format!("cannot read {name}"))?;
        for row in table::parse(&text).with_context(|| name.to_string())? {
            ensure!(
                row.code != options.input,
                "{}: cannot be padded in place; name an output with -o",
                row.code.display()
            );
            guard.announce(row.files())?;
            images.insert(row.code);
        }
    }
    for path in images {
        let name = path.display().to_string();
        let context = LlvmContext::create();
        let module = ir_file::read(
            &context,
            &fs::read(&path).with_context(|| format!("cannot read {name}"))?,
            &name,
        )?;
        if device_pass::redzones::run(&module).with_context(|| name.clone())? > 0 {
            files::write(&path, &ir_file::bitcode(&module))?;
        }
    }
    Ok(())
}
