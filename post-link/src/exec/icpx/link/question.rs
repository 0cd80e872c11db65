//! Asks the driver for a link's jobs, unless it must run them itself.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::plan::{Plan, value_of};
use super::sample::{Sample, Words};
use crate::cache::Reason;
use crate::exec::command_line::CommandLine;
use crate::exec::compiler::Compiler;
use crate::exec::jobs::Jobs;
use crate::install;
use crate::options::OwnOptions;

/// How the options begin that make the driver do or print more than its list shows.
const DRIVERS_OWN: [&str; 13] = [
    "-###",
    "-fdriver-only",
    "--verbose",
    "-save-temps",
    "--save-temps",
    "-save-offload-code",
    "-fsycl-dump-device-code",
    "-fproc-stat-report",
    "-ftime-trace",
    "-ccc-print-",
    "-MJ",
    "-gen-reproducer",
    "-gen-cdb-fragment-path",
];
const DRIVERS_VARIABLES: [&str; 3] = [
    "CC_PRINT_OPTIONS",
    "CC_PRINT_PROC_STAT",
    "FORCE_CLANG_DIAGNOSTICS_CRASH",
];

/// What the driver would do.
pub struct Answer {
    pub plan: Plan,
    pub warnings: Vec<u8>,
    /// The number of objects that it was not asked about.
    pub left_out: usize,
}

/// The reason to leave the jobs to the driver, if one shows before it is asked.
pub fn obstacle(own: &OwnOptions, compiler: &Compiler, line: &CommandLine) -> Option<Reason> {
    let is_drivers = |word: &&OsString| {
        *word == "-v"
            || *word == "-time"
            || DRIVERS_OWN
                .iter()
                .any(|start| value_of(word, start).is_some())
    };
    if own.driver_jobs {
        Some("--driver-jobs was given".to_owned())
    } else if let Some(word) = line.words.iter().find(is_drivers) {
        Some(format!(
            "the command has {}",
            word.to_string_lossy().split('=').next().unwrap_or_default()
        ))
    } else if let Some(name) = DRIVERS_VARIABLES
        .iter()
        .find(|name| env::var_os(name).is_some())
    {
        Some(format!("{name} is set"))
    } else if line.sources().next().is_some() {
        Some("the command also compiles".to_owned())
    } else {
        install::is_dynamic(&compiler.program)
            .is_none()
            .then(|| "the compiler is a script".to_owned())
    }
}

/// The plan has its temporary files below `folder`.
pub fn ask(driver: &Path, args: &[OsString], folder: &Path) -> Result<Answer, Reason> {
    let answer = |args: &[OsString]| {
        let jobs = Jobs::ask_in(driver, args, folder)?;
        Some((
            Vec::from_iter(jobs.commands().map(Words::from)),
            jobs.messages(),
        ))
    };
    let words = CommandLine::read(args).words;
    let by_sample = Sample::of(&words).and_then(|sample| {
        let (jobs, warnings) = answer(&sample.args())?;
        let jobs = sample.complete(&Plan::of(&jobs, folder).ok()?, &jobs, &warnings)?;
        Some(((jobs, warnings), sample.left_out()))
    });
    let ((jobs, warnings), left_out) = by_sample
        .or_else(|| Some((answer(args)?, 0)))
        .ok_or("the driver refuses the command")?;
    Ok(Answer {
        plan: Plan::of(&jobs, folder)?,
        warnings,
        left_out,
    })
}
