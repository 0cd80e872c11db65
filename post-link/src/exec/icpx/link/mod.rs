//! Runs the jobs of a SYCL link in the driver's place: side by side, and only those whose results are not cached.

mod bundles;
mod keys;
mod libraries;
mod plan;
mod question;
mod report;
mod sample;
mod schedule;
mod tools;
mod wrap;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use runtime_abi::names::counted;
use tempfile::TempDir;

use crate::cache::{Cache, Hash, Reason};
use crate::exec::command_line::CommandLine;
use crate::exec::compiler::Compiler;
use crate::exec::hook;
use crate::options::OwnOptions;
use crate::process::{self, Jobserver, Messages, Pool, message, progress, supervise, timing};
use crate::temporary;
use keys::Keys;
use plan::Kind;
use question::Answer;
use schedule::{Failure, Log};
use tools::Tools;

/// What the cache calls the object that holds one target's images.
const WRAPPED: &str = "wrapped object";

/// A link that is understood.
pub struct Link {
    answer: Answer,
    start: Instant,
    _folder: TempDir,
}

impl Link {
    /// Asks the driver for its jobs, or gives the reason to leave them to it.
    pub fn prepare(
        own: &OwnOptions,
        compiler: &Compiler,
        line: &CommandLine,
        args: &[OsString],
    ) -> Result<Result<Self, Reason>> {
        if let Some(reason) = question::obstacle(own, compiler, line) {
            return Ok(Err(reason));
        }
        supervise::defer_signals();
        let (start, folder) = (Instant::now(), temporary::folder()?);
        let answer = question::ask(&compiler.program, args, folder.path());
        Ok(answer.map(|answer| Self {
            answer,
            start,
            _folder: folder,
        }))
    }

    /// Links, and returns the status that the driver would have. `reference` is its post-link tool.
    pub fn run(
        self,
        own: &OwnOptions,
        compiler: &Compiler,
        reference: &Path,
        cache: Option<&Cache>,
        jobserver: Option<Jobserver>,
    ) -> Result<ExitCode> {
        let (plan, mut log) = (&self.answer.plan, Log::default());
        message::relay(b"", &self.answer.warnings);
        let asked = self.start.elapsed();
        let pool = Pool::new(own.jobs.or(plan.limit), jobserver)?;
        let result = build(
            &Tools {
                plan,
                pool: &pool,
                own,
                reference,
            },
            cache,
            &mut log,
        );
        if result.is_err() && plan.output().is_file() {
            _ = fs::remove_file(plan.output());
        }
        match result {
            Ok(looking) if own.time => {
                let question = match self.answer.left_out {
                    0 => "ask the driver for its jobs".to_owned(),
                    count => format!(
                        "ask the driver for its jobs (it need not see {})",
                        counted(count, "object")
                    ),
                };
                let phases = [(&question[..], asked), ("look in the cache", looking)];
                report::times(
                    &phases[..1 + usize::from(cache.is_some())],
                    &log,
                    self.start.elapsed(),
                );
                cache
                    .iter()
                    .flat_map(|cache| cache.summary())
                    .for_each(|line| message::print(format_args!("cache: {line}")));
            }
            Ok(_) => {}
            Err(Failure::Job(kind, status)) => {
                return Ok(report::failure(&compiler.program, kind, status));
            }
            Err(Failure::Other(error)) if error.is::<process::Interrupted>() => {
                return Ok(ExitCode::FAILURE);
            }
            Err(Failure::Other(error)) => return Err(error),
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Gives the time that it took to look for wrapped objects.
fn build(
    tools: &Tools<'_>,
    cache: Option<&Cache>,
    log: &mut Log,
) -> Result<std::time::Duration, Failure> {
    let (plan, last) = (tools.plan, tools.plan.steps.len() - 1);
    // The driver has removed the folder that it made.
    let folders =
        std::collections::BTreeSet::from_iter(plan.files.keys().filter_map(|file| file.parent()));
    for folder in folders {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }
    let gathers = |number: usize| plan.steps[number].kind.gathers();
    let all = plan.closure([last], |_| true);
    progress::set_total(0);
    let Some(cache) = cache else {
        return schedule::run(tools, &all, None, log, |_, _| {}).map(|()| Default::default());
    };
    schedule::run(
        tools,
        &plan.closure(
            all.iter().copied().filter(|&number| gathers(number)),
            |_| true,
        ),
        None,
        log,
        |_, _| {},
    )?;

    let (start, keys) = (
        Instant::now(),
        Keys::of(plan, cache, tools.own, tools.reference),
    );
    let (mut found, mut missed) = (Vec::new(), HashMap::<usize, Hash>::new());
    for &number in all
        .iter()
        .filter(|&&number| plan.steps[number].kind == Kind::Assemble)
    {
        let key = if hook::save_folder().is_some() {
            Err(format!("{} is set", hook::SAVE_VARIABLE))
        } else {
            keys.get(number)
        };
        match key.map(|key| (key, cache.get(WRAPPED, key))) {
            Ok((_, Some(entry))) => {
                entry.restore(&plan.steps[number].outputs[0])?;
                entry.messages.print();
                found.push(number);
            }
            Ok((key, None)) => _ = missed.insert(number, key),
            Err(reason) => cache.pass_over(&format!("a {WRAPPED} was not cached, as {reason}")),
        }
    }
    let looking = start.elapsed();

    let rest = plan.closure([last], |number| {
        !gathers(number) && found.binary_search(&number).is_err()
    });
    schedule::run(
        tools,
        &rest,
        Some((cache, &keys.tools)),
        log,
        |number, log| {
            if let Some(&key) = missed.get(&number) {
                let mut messages = Messages::default();
                for step in plan.closure([number], |number| !gathers(number)) {
                    log.messages
                        .range((step, 0)..(step + 1, 0))
                        .for_each(|(_, printed)| messages.append(printed));
                }
                messages.error = timing::without_times(&messages.error);
                cache.put(key, &plan.steps[number].outputs[0], &messages);
            }
        },
    )?;
    Ok(looking)
}
