//! Runs ptxas for a device link, since clang's linker for NVIDIA passes it no option of the user's.

use super::linker_inputs::LinkerArgs;
use super::{link_options, tools};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The copies of one of CUDA's programs that the linker may run, the likeliest first.
pub fn candidates(inputs: &LinkerArgs, name: &str) -> Vec<PathBuf> {
    let folders = [
        inputs
            .joined_value("--cuda-path=")
            .map(|cuda| Path::new(cuda).join("bin")),
        inputs.joined_value("--ptxas-path=").map(Into::into),
    ];
    let named = folders
        .into_iter()
        .flatten()
        .map(|folder| folder.join(name));
    named
        .filter(|path| path.is_file())
        .chain(tools::find(name).ok())
        .collect()
}

/// The command that the linker with the arguments `inputs` would run, with `options` added.
pub fn command(
    inputs: &LinkerArgs,
    options: &[OsString],
    ptx: &Path,
    cubin: &Path,
) -> Result<Command> {
    let program = candidates(inputs, "ptxas").into_iter().next();
    let mut command =
        Command::new(program.context("cannot find ptxas; link with --cuda-path=FOLDER")?);

    let architecture = inputs
        .value_after("-arch")
        .context("the device link names no -arch; link with clang 22")?;
    command.args(["-m64", "-c", "-arch"]).arg(architecture);
    let sets_level = |word: &OsString| {
        matches!(
            &*link_options::name(word.as_bytes()),
            "O" | "g" | "device-debug"
        )
    };
    if !options.iter().any(sets_level) {
        let level = match inputs.has("-g") {
            true => "0".as_ref(),
            false => inputs.joined_value("-plugin-opt=O").unwrap_or("3".as_ref()),
        };
        command.arg(OsString::from_iter(["-O".as_ref(), level]));
    }
    command.args(options).arg(ptx).arg("-o").arg(cubin);
    Ok(command)
}
