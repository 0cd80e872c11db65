//! Runs some steps of a plan, each once those that it needs are done.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::plan::{Each, Kind, listed};
use super::tools::Tools;
use crate::cache::{Cache, Hash, Reason, back_end};
use crate::process::{Messages, Ran, progress};
use crate::temporary;

/// Whole steps go first, since more may wait for them; then images, the largest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    size: u64,
    step: Reverse<usize>,
    /// The place of an input in its list, and that input.
    item: Option<(Reverse<usize>, PathBuf)>,
}

/// Why a link has stopped.
pub enum Failure {
    Job(Kind, ExitStatus),
    Other(anyhow::Error),
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(error)
    }
}

/// What has run so far.
#[derive(Default)]
pub struct Log {
    /// By step and place in its list.
    pub messages: BTreeMap<(usize, usize), Messages>,
    /// The number of tasks and the sum of their times.
    pub times: BTreeMap<Kind, (usize, Duration)>,
}

/// The cache, and the identity of each step's tool.
pub type Images<'a> = Option<(&'a Cache, &'a [Result<Hash, Reason>])>;

struct Schedule<'a> {
    tools: &'a Tools<'a>,
    /// For each step, how many steps it waits for; and once it has started, how many of its tasks are left.
    left: HashMap<usize, usize>,
    followers: HashMap<usize, Vec<usize>>,
}

fn output_of(each: &Each, place: usize) -> PathBuf {
    each.outputs
        .with_added_extension(place.to_string())
        .with_added_extension(&each.extension)
}

/// The other steps that these need must be done. `done` is called for each, with the log up to there.
pub fn run(
    tools: &Tools<'_>,
    steps: &[usize],
    images: Images<'_>,
    log: &mut Log,
    mut done: impl FnMut(usize, &Log),
) -> Result<(), Failure> {
    let mut schedule = Schedule {
        tools,
        left: HashMap::new(),
        followers: HashMap::new(),
    };
    for &number in steps {
        let needs = tools.plan.steps[number]
            .needs
            .iter()
            .filter(|need| steps.binary_search(need).is_ok());
        let count = needs
            .map(|&need| schedule.followers.entry(need).or_default().push(number))
            .count();
        schedule.left.insert(number, count);
    }
    let (mut ready, mut failure) = (BinaryHeap::new(), None);
    for number in Vec::from_iter(
        steps
            .iter()
            .copied()
            .filter(|number| schedule.left[number] == 0),
    ) {
        schedule.start(number, &mut ready)?;
    }
    let timed = |task: &Task| {
        let start = Instant::now();
        (work(tools, images, task), start.elapsed())
    };
    tools
        .pool
        .run(ready, timed, |task, (result, time), ready| {
            let (number, place) = (task.step.0, task.item.map_or(0, |(place, _)| place.0));
            let sum = log.times.entry(tools.plan.steps[number].kind).or_default();
            *sum = (sum.0 + 1, sum.1 + time);
            let result = result.map_err(Failure::Other).and_then(|(kind, ran)| {
                ran.messages.print();
                ran.status
                    .success()
                    .then_some(())
                    .ok_or(Failure::Job(kind, ran.status))?;
                log.messages.insert((number, place), ran.messages);
                if schedule.count_down(number) {
                    done(number, log);
                    schedule.release(number, ready)?;
                }
                Ok(())
            });
            failure = failure.take().or(result.err());
            if failure.is_some() {
                ready.clear();
            }
        })?;
    failure.map_or(Ok(()), Err)
}

impl Schedule<'_> {
    fn count_down(&mut self, number: usize) -> bool {
        let left = self.left.entry(number).or_default();
        *left -= 1;
        *left == 0
    }

    fn release(&mut self, number: usize, ready: &mut BinaryHeap<Task>) -> Result<()> {
        let mut followers = self.followers.remove(&number).unwrap_or_default();
        followers.retain(|&follower| self.count_down(follower));
        followers
            .into_iter()
            .try_for_each(|follower| self.start(follower, ready))
    }

    fn start(&mut self, number: usize, ready: &mut BinaryHeap<Task>) -> Result<()> {
        let (step, before) = (Reverse(number), ready.len());
        let steps = &self.tools.plan.steps;
        let is_done_later = |follower: &usize| self.tools.taken_in_by(&steps[*follower]).is_some();
        if let Some(each) = &steps[number].each {
            let inputs = listed(&each.inputs)
                .with_context(|| format!("cannot read {}", each.inputs.display()))?;
            let lines = (0..inputs.len())
                .flat_map(|place| [output_of(each, place).into_os_string(), "\n".into()]);
            temporary::write(&each.outputs, OsString::from_iter(lines).as_bytes())?;
            for (place, input) in inputs.into_iter().enumerate() {
                let size = input.metadata().map_or(0, |file| file.len());
                ready.push(Task {
                    size,
                    step,
                    item: Some((Reverse(place), input)),
                });
            }
        } else if !self
            .followers
            .get(&number)
            .is_some_and(|all| all.iter().all(is_done_later))
        {
            ready.push(Task {
                size: u64::MAX,
                step,
                item: None,
            });
        }
        progress::add_steps(ready.len() - before);
        self.left.insert(number, ready.len() - before);
        if ready.len() == before {
            self.release(number, ready)
        } else {
            Ok(())
        }
    }
}

fn work(tools: &Tools<'_>, images: Images<'_>, task: &Task) -> Result<(Kind, Ran)> {
    let step = &tools.plan.steps[task.step.0];
    let (Some(each), Some((place, input))) = (&step.each, &task.item) else {
        return tools.run(step, &step.args);
    };
    let output = output_of(each, place.0);
    let run = || tools.run(step, &step.args_for(tools.plan, input, &output));
    match images
        .and_then(|(cache, identities)| Some((cache, *identities[task.step.0].as_ref().ok()?)))
    {
        Some((cache, identity)) if step.kind.is_back_end() => {
            let name = step
                .program
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            Ok((
                step.kind,
                cache.through(&name, back_end::key(identity, input), &output, || {
                    Ok(run()?.1)
                })?,
            ))
        }
        _ => run(),
    }
}
