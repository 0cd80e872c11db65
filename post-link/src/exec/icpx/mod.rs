//! The hook for Intel's drivers, which run a program named `sycl-post-link`.

mod back_ends;
mod link;
mod new_driver;
mod unit_prefix;

pub use back_ends::stand_in as back_end;
pub use new_driver::linker_wrapper;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::command_line::CommandLine;
use super::compiler::Compiler;
use super::hook::{self, HookDir};
use super::jobs::Jobs;
use super::runtime_link::{self, LinkArgs};
use super::stray_sycl;
use crate::cache::{self, Cache};
use crate::install::{POST_LINK, REFERENCE_VARIABLE};
use crate::options::OwnOptions;
use crate::process::{self, Jobserver, message, supervise};
use crate::sanitize;
use link::Link;
use new_driver::LINKER_WRAPPER;

/// The driver looks for its tools in these folders, after those of `-B`.
const SEARCH_VARIABLE: &str = "COMPILER_PATH";

/// Runs `compiler`, whose own post-link tool is `reference`, with this program in that tool's place.
///
/// Every command is hooked, because a configuration file can turn offloading on and some
/// compile-only commands post-link too. A hook that is never called has no effect.
pub(super) fn run(
    own: &OwnOptions,
    compiler: &Compiler,
    reference: &Path,
    mut args: Vec<OsString>,
    jobserver: Option<Jobserver>,
) -> Result<ExitCode> {
    let line = CommandLine::read(&args);
    // The lists apply in the link, which a build tool repeats when an object has been made again.
    if own.bounds() && line.offloads() && (line.has("-MD") || line.has("-MMD")) {
        args.splice(..0, sanitize::dependency_args(own)?);
    }
    if own.cache.is_some() || own.stable_images {
        args.splice(..0, unit_prefix::args(&line).into_iter().flatten());
    }
    let jobs = || Jobs::ask(&compiler.program, &args);
    let post_links = |jobs: Jobs| jobs.runs(POST_LINK) || jobs.runs(LINKER_WRAPPER);
    let stray = stray_sycl::inputs(&line);
    if !stray.is_empty() && !jobs().is_some_and(post_links) {
        stray_sycl::warn(&stray);
    }
    // The hook's folder is new each time, and would be part of a compiler cache's key.
    if compiler.has_launcher()
        && line.has("-c")
        && jobs().is_some_and(|jobs| !jobs.is_empty() && !post_links(jobs))
    {
        return Err(process::replace_with(compiler.command().args(args)));
    }

    supervise::defer_signals();
    let loader = match line.links() {
        true => runtime_link::driver_link_args(own, &line)?,
        false => LinkArgs::default(),
    };
    args.extend_from_slice(&loader.args);
    let cache = Cache::of(own)?.filter(|_| line.links_sycl());
    if line.links_sycl() {
        match Link::prepare(own, compiler, &line, &args)? {
            Ok(link) => return link.run(own, compiler, reference, cache.as_ref(), jobserver),
            Err(reason) => {
                let note = format!("the driver ran the jobs, as {reason}");
                cache.iter().for_each(|cache| cache.pass_over(&note));
                if own.time {
                    message::note(note);
                }
            }
        }
    }
    leave_to_driver(own, compiler, reference, &line, &args, cache)
}

fn leave_to_driver(
    own: &OwnOptions,
    compiler: &Compiler,
    reference: &Path,
    line: &CommandLine,
    args: &[OsString],
    cache: Option<Cache>,
) -> Result<ExitCode> {
    let hooks = HookDir::new(&[POST_LINK, LINKER_WRAPPER])?;
    let mut command = compiler.command();
    if let Some(cache) = cache {
        cache.finish_before(hooks.path().join("warned"), &mut command);
        let real = Jobs::ask(&compiler.program, args).map(|jobs| back_ends_of(&jobs));
        back_ends::hook(&mut command, &hooks, &real.unwrap_or_default())?;
    }
    command.env(hook::OPTIONS_VARIABLE, hook::encode_options(own)?);
    command.env(REFERENCE_VARIABLE, reference);

    // The variable is preferred to `-B`, whose changing value would end up in the debug information.
    // But the user's own `-B` would win over it.
    let inherited = env::var_os(SEARCH_VARIABLE).filter(|folders| !folders.is_empty());
    let folders =
        std::iter::once(hooks.path().to_owned()).chain(inherited.iter().flat_map(env::split_paths));
    match env::join_paths(folders) {
        Ok(folders) if !line.tool_folders().any(holds_a_hooked_tool) => {
            command.env(SEARCH_VARIABLE, folders);
        }
        _ => {
            command.arg("-B").arg(hooks.path());
        }
    }
    supervise::run(command.args(args))
}

/// The back ends that the driver would run, and that exist.
fn back_ends_of(jobs: &Jobs) -> Vec<PathBuf> {
    let programs = || {
        jobs.commands()
            .filter_map(|words| words.rsplit(|word| word == "--").next()?.first())
            .map(Path::new)
    };
    let find = |name| which::which(programs().find(|program| program.ends_with(name))?).ok();
    cache::back_end::NAMES
        .into_iter()
        .filter_map(find)
        .collect()
}

fn holds_a_hooked_tool(folder: &Path) -> bool {
    [POST_LINK, LINKER_WRAPPER]
        .iter()
        .chain(&cache::back_end::NAMES)
        .any(|name| folder.join(name).exists())
}
