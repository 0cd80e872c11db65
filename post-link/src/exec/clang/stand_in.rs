//! Stands in for clang's device linker, and verifies the image that comes out.

use super::linker_inputs::LinkerArgs;
use super::{checked_link, link_key, plain_link, tools};
use crate::cache::Cache;
use crate::exec::command_line::CommandLine;
use crate::exec::{finished, hook};
use crate::install;
use crate::options::OwnOptions;
use crate::process::{capture, supervise};
use crate::temporary;
use anyhow::Result;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

/// Does the job of the linker `name`, with verification and, if asked for, the sanitizer.
pub fn stand_in(name: &str, args: Vec<OsString>) -> Result<ExitCode> {
    let own = hook::own_options()?;
    supervise::defer_signals();
    let status = link(name, args, &own);
    supervise::end_by_signal_if_due();
    status
}

fn link(name: &str, args: Vec<OsString>, own: &OwnOptions) -> Result<ExitCode> {
    let inputs = LinkerArgs::read(CommandLine::read(&args).words);
    let Some(output) = inputs.output().map(ToOwned::to_owned) else {
        return supervise::run(Command::new(tools::find(name)?).args(&args));
    };
    if let Some(cache) = Cache::of(own)? {
        // Another process does the link, so that all its messages can be kept.
        let options = hook::encode_options(&OwnOptions {
            cache: None,
            ..own.clone()
        })?;
        let mut again = Command::new(install::program()?);
        again
            .arg0(name)
            .args(&args)
            .env(hook::OPTIONS_VARIABLE, options);
        let key = link_key::of(&cache, name, &inputs, own);
        let ran = cache.through("clang's device link", key, &output, || {
            capture(&mut again, supervise::status)
        })?;
        ran.messages.print();
        return Ok(supervise::exit_code(ran.status));
    }
    let (label, folder) = (inputs.label(), temporary::folder()?);
    let status = if own.bounds() {
        checked_link::link(name, inputs, folder.path(), own)?
    } else {
        plain_link::link(name, args, &inputs, folder.path(), own)?
    };
    if status == ExitCode::SUCCESS {
        finished::check_image(&output, &label, own)?;
    }
    Ok(status)
}
