//! Tells of a link's failure in the driver's words, and of its times.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{ExitCode, ExitStatus};
use std::time::Duration;

use indexmap::IndexMap;
use runtime_abi::names::counted;

use super::plan::Kind;
use super::schedule::Log;
use crate::process::{message, timing};

/// The driver's name for the job, and the phase that it is part of.
fn names(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Unbundle => ("clang-offload-bundler", "unbundle"),
        Kind::ToIr => ("spirv-to-ir-wrapper", "unbundle"),
        Kind::TrialLink => ("linker", "search archives"),
        Kind::ListNeeded => ("clang-offload-deps", "search archives"),
        Kind::DeviceLink => ("sycl-link", "device link"),
        Kind::PostLink => ("sycl-post-link", "post-link"),
        Kind::Table => ("file-table-tform", "post-link"),
        Kind::Translate => ("llvm-spirv", "translate to SPIR-V"),
        Kind::CompileForCpu => ("x86_64 compiler", "compile ahead of time"),
        Kind::CompileForGpu => ("gen compiler", "compile ahead of time"),
        Kind::Wrap => ("clang-offload-wrapper", "wrap"),
        Kind::Assemble => ("clang-offload-wrapper", "wrap"),
        Kind::HostLink => ("linker", "host link"),
    }
}

/// Prints what `driver` would of a job that has failed, and gives its exit status.
pub fn failure(driver: &Path, kind: Kind, status: ExitStatus) -> ExitCode {
    let (driver, job) = (
        driver.file_name().unwrap_or_default().display(),
        names(kind).0,
    );
    // A back end runs under `llvm-foreach`, which turns a signal into this status.
    let code = status.code().or(kind.is_back_end().then_some(254));
    let mut text = status.signal().map_or_else(String::new, |_| {
        format!("{driver}: error: unable to execute command: {status}\n")
    });
    let how = code.map_or_else(
        || "due to signal".to_owned(),
        |code| format!("with exit code {code}"),
    );
    text += &format!("{driver}: error: {job} command failed {how} (use -v to see invocation)\n");
    message::relay(b"", text.as_bytes());
    code.and_then(|code| u8::try_from(code).ok())
        .map_or(ExitCode::FAILURE, ExitCode::from)
}

/// `--time`. Jobs overlap, so the phases may add up to more than the whole.
pub fn times(serial: &[(&str, Duration)], log: &Log, total: Duration) {
    let mut phases = IndexMap::<_, (usize, Duration)>::new();
    for (&kind, &(count, time)) in &log.times {
        let sum = phases.entry(names(kind).1).or_default();
        *sum = (sum.0 + count, sum.1 + time);
    }
    serial
        .iter()
        .for_each(|&(phase, time)| timing::print(time, phase));
    for (phase, (count, time)) in phases {
        timing::print(time, &format!("{phase} ({})", counted(count, "job")));
    }
    timing::print(total, "total of the link, in wall time");
}
