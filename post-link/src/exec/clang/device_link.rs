//! Makes the driver's device link, if it has one, call this program.

use super::tools;
use crate::cache::Cache;
use crate::exec::command_line::CommandLine;
use crate::exec::hook::{self, HookDir};
use crate::exec::jobs::Jobs;
use crate::options::OwnOptions;
use anyhow::{Context, Result};
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

const CRASH_FOLDER_VARIABLE: &str = "CLANG_CRASH_DIAGNOSTICS_DIR";

/// Adds the hook to `command`, which has no arguments of the user's yet: ours go first, to win.
pub fn hook(
    command: &mut Command,
    own: &OwnOptions,
    jobs: &Jobs,
    line: &CommandLine,
) -> Result<Option<HookDir>> {
    let joined = |option: &str, value: &OsStr| OsString::from_iter([option.as_ref(), value]);
    let (hook_dir, tools) = if let Some(wrapper) = jobs.linker_wrapper() {
        let hook_dir = HookDir::new(&["ld", "ld.lld", "clang-nvlink-wrapper"])?;
        // The wrapper runs a second driver for each device, which for the host target picks GNU ld.
        let mut device_args = vec![joined("-B", hook_dir.path().as_os_str())];
        device_args.extend(own.bounds().then(|| "-fuse-ld=lld".into()));
        command.envs(
            wrapper
                .host_triple()
                .map(|triple| (tools::TRIPLE_VARIABLE, triple)),
        );
        let cuda_path = line
            .words
            .iter()
            .rfind(|word| word.as_bytes().starts_with(b"--cuda-path="));
        device_args.extend(cuda_path.cloned());
        let device_args = ["--start-no-unused-arguments".into()]
            .into_iter()
            .chain(device_args)
            .chain(["--end-no-unused-arguments".into()]);
        for arg in device_args {
            command
                .arg("-Xlinker")
                .arg(joined("--device-compiler=", &arg));
        }
        let mut tools: Vec<_> = wrapper.device_tool_folders().map(Path::to_owned).collect();
        tools.extend(
            env::var_os("COMPILER_PATH")
                .iter()
                .flat_map(env::split_paths),
        );
        tools.extend(wrapper.folder().map(Path::to_owned));
        (hook_dir, tools)
    } else if let Some(lld) = jobs.hip_linker().filter(|_| !jobs.compiles_whole_images()) {
        let hook_dir = HookDir::new(&["lld"])?;
        command.arg(joined("-B", hook_dir.path().as_os_str()));
        (
            hook_dir,
            lld.folder().map(Path::to_owned).into_iter().collect(),
        )
    } else {
        return Ok(None);
    };
    let tools = env::join_paths(tools)
        .context("a folder of clang's tools has ':' in its path; rename it")?;
    command
        .env(tools::FOLDERS_VARIABLE, tools)
        .env(hook::OPTIONS_VARIABLE, hook::encode_options(own)?);
    if let Some(cache) = Cache::of(own)? {
        cache.finish_before(hook_dir.path().join("warned"), command);
    }
    // After a failed device link the wrapper leaves its temporary files; here they go with the hook.
    // The files for a report of a crash in clang must stay.
    command.env("TMPDIR", hook_dir.path());
    if env::var_os(CRASH_FOLDER_VARIABLE).is_none() {
        command.env(CRASH_FOLDER_VARIABLE, env::temp_dir());
    }
    Ok(Some(hook_dir))
}
