//! Stands in for the back ends where the driver runs the jobs, so that their images are cached all the same.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::cache::{Cache, back_end};
use crate::exec::hook::{self, HookDir};
use crate::process::{capture, replace_with, supervise};

/// Lists the real programs.
const REAL_VARIABLE: &str = "DEVICE_POST_LINK_BACK_ENDS";

/// Puts this program into `hooks` under the name of each of the `real` ones.
pub fn hook(command: &mut Command, hooks: &HookDir, real: &[PathBuf]) -> Result<()> {
    real.iter()
        .filter_map(|program| program.file_name())
        .try_for_each(|name| hooks.add(name))?;
    let list = env::join_paths(real).context(
        "a folder of the compiler's tools has ':' in its path; rename it, or link without --cache",
    )?;
    command.env(REAL_VARIABLE, list);
    Ok(())
}

/// Does the job of the back end `name`.
pub fn stand_in(name: &str, args: Vec<OsString>) -> Result<ExitCode> {
    let real = env::var_os(REAL_VARIABLE)
        .and_then(|list| env::split_paths(&list).find(|program| program.ends_with(name)));
    let real = real.with_context(|| format!("{REAL_VARIABLE} names no {name}; call this only through `device-post-link exec --cache`"))?;
    let mut command = Command::new(&real);
    command.args(&args);
    let (Some(cache), Some((input, at, output))) = (
        Cache::of(&hook::own_options()?)?,
        back_end::files_among(name, &args),
    ) else {
        return Err(replace_with(&mut command));
    };
    let mut nameless = args.clone();
    nameless[input].clear();
    nameless[at] = if args[at] == output.as_os_str() {
        ""
    } else {
        "-o="
    }
    .into();
    let key = back_end::identity(&cache, &real, &nameless)
        .and_then(|identity| back_end::key(identity, Path::new(&args[input])));
    let ran = cache.through(name, key, output, || {
        capture(&mut command, supervise::status)
    })?;
    ran.messages.print();
    drop(cache);
    supervise::end_by_signal_if_due();
    Ok(supervise::exit_code(ran.status))
}
