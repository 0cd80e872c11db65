//! A link that needs no hook, and so no question to the driver, which would cost a tenth of it.
//!
//! That is a link of objects without a sanitizer, a cache or OpenMP. Only its result is verified.

use crate::exec::command_line::CommandLine;
use crate::exec::compiler::Compiler;
use crate::exec::finished::{self, Build};
use crate::options::OwnOptions;
use crate::process::supervise;
use anyhow::Result;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::process::ExitCode;

/// Parts of the arguments that show OpenMP, HIP, or a command that is not simply a link.
const NEEDS_THE_HOOK: [&str; 7] = [
    "openmp",
    "omptarget",
    "-lomp",
    "libomp",
    "--hip",
    "-###",
    "-fdriver-only",
];

/// Links, if the command is of that kind. Gives nothing if it is not, or if the result has a fault:
/// a configuration file may have turned OpenMP on, so the link with the hook has the last word.
pub fn try_run(
    own: &OwnOptions,
    compiler: &Compiler,
    args: &[OsString],
    line: &CommandLine,
) -> Result<Option<ExitCode>> {
    let needs_the_hook = |word: &OsString| {
        let word = word.to_string_lossy();
        word == "--" || NEEDS_THE_HOOK.iter().any(|part| word.contains(part))
    };
    let device_linked = line.has("--offload-link") || line.has("--offload-new-driver");
    let is_direct = own.sanitize.is_empty()
        && !own.trace
        && !(own.cache.is_some() && device_linked)
        && line.links_only_objects()
        && (device_linked || !line.offloads())
        && !line.words.iter().any(needs_the_hook);
    let Some(output) = line.output().filter(|_| is_direct) else {
        return Ok(None);
    };
    let mut command = compiler.command();
    // Clang does not pass this on, and the hook does.
    let cuda_path = (line.words.iter()).rfind(|word| word.as_bytes().starts_with(b"--cuda-path="));
    if let Some(option) = cuda_path.filter(|_| device_linked) {
        for word in [
            "--start-no-unused-arguments".as_ref(),
            option.as_os_str(),
            "--end-no-unused-arguments".as_ref(),
        ] {
            command
                .arg("-Xlinker")
                .arg(OsString::from_iter(["--device-compiler=".as_ref(), word]));
        }
    }
    let status = supervise::run(command.args(args))?;
    // The advice for a missing device link comes from the second attempt.
    let build = Build {
        compiled: false,
        linked: true,
        device_linked: true,
    };
    let is_final =
        status != ExitCode::SUCCESS || finished::check_or_remove(output, own, build).is_ok();
    Ok(is_final.then_some(status))
}
