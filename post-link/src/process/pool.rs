//! Runs tasks that start programs, as many at once as the cores and a jobserver allow.

use std::collections::{BinaryHeap, HashSet};
use std::num::NonZeroUsize;
use std::process::{Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, mpsc};
use std::{io, panic, thread};

use anyhow::{Context, Result};
use jobserver::Acquired;

use super::guard::Interrupted;
use super::progress::{self, Bar};
use super::tokens::Jobserver;
use super::{signals, supervise, sys};

/// The means to run tasks. While it lives, a request to stop goes to their programs.
pub struct Pool {
    limit: usize,
    jobserver: Option<Jobserver>,
    children: Mutex<HashSet<u32>>,
    bar: Bar,
}

enum Event<T, R> {
    Done(T, thread::Result<R>),
    Token(io::Result<Acquired>),
}

impl Pool {
    /// At most `limit` tasks will run at once; by default, one for each core.
    pub fn new(limit: Option<NonZeroUsize>, jobserver: Option<Jobserver>) -> Result<Self> {
        supervise::defer_signals();
        Ok(Self {
            limit: limit
                .or_else(|| thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
            jobserver,
            children: Mutex::default(),
            bar: Bar::new().context("cannot map memory")?,
        })
    }

    fn children(&self) -> MutexGuard<'_, HashSet<u32>> {
        self.children.lock().expect("no holder of this lock panics")
    }

    /// Runs a program to its end, from within a task.
    pub fn status(&self, command: &mut Command) -> Result<ExitStatus> {
        let name = command.get_program().display().to_string();
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {name}"))?;
        self.children().insert(child.id());
        signals::due().inspect(|&signal| signals::send(child.id(), signal));
        // Until the child has been waited for, its id cannot be another's.
        sys::await_end(child.id());
        self.children().remove(&child.id());
        child
            .wait()
            .with_context(|| format!("cannot wait for {name}"))
    }

    /// Does the tasks, greatest first. `finish` gets each result, and may add tasks or take them away.
    pub fn run<T, R>(
        &self,
        mut ready: BinaryHeap<T>,
        work: impl Fn(&T) -> R + Sync,
        mut finish: impl FnMut(T, R, &mut BinaryHeap<T>),
    ) -> Result<()>
    where
        T: Ord + Send + 'static,
        R: Send + 'static,
    {
        let (sender, events) = mpsc::channel();
        let pass_on = sender.clone();
        let lender = self.jobserver.as_ref().and_then(|jobserver| {
            jobserver.lender(move |token| _ = pass_on.send(Event::Token(token)))
        });
        let (mut tokens, mut asked, mut running, mut is_stopping) = (Vec::new(), 0, 0, false);
        let result = thread::scope(|scope| {
            loop {
                if let Some(signal) = signals::due() {
                    ready.clear();
                    if !std::mem::replace(&mut is_stopping, true) {
                        self.children()
                            .iter()
                            .for_each(|&child| signals::send(child, signal));
                    }
                }
                // The first task runs on this process's own token.
                let allowed = if self.jobserver.is_some() {
                    tokens.len() + 1
                } else {
                    self.limit
                };
                while running < allowed.min(self.limit)
                    && let Some(task) = ready.pop()
                {
                    let (sender, work) = (sender.clone(), &work);
                    let body = move || {
                        let result = panic::catch_unwind(panic::AssertUnwindSafe(|| work(&task)));
                        _ = sender.send(Event::Done(task, result));
                    };
                    thread::Builder::new()
                        .spawn_scoped(scope, body)
                        .context("cannot start a thread; give fewer --jobs")?;
                    running += 1;
                }
                if running == 0 {
                    return if is_stopping {
                        Err(Interrupted.into())
                    } else {
                        Ok(())
                    };
                }
                tokens.truncate(running - 1);
                while let Some(lender) = lender
                    .as_ref()
                    .filter(|_| asked < ready.len().min(self.limit - running))
                {
                    lender.request_token();
                    asked += 1;
                }
                match events.recv_timeout(progress::REDRAW_INTERVAL) {
                    Ok(Event::Token(Ok(token))) => {
                        tokens.push(token);
                        asked -= 1;
                    }
                    Ok(Event::Done(task, result)) => {
                        running -= 1;
                        finish(
                            task,
                            result.unwrap_or_else(|cause| panic::resume_unwind(cause)),
                            &mut ready,
                        );
                        progress::advance();
                    }
                    Ok(Event::Token(Err(_))) | Err(_) => {}
                }
                self.bar.draw();
            }
        });
        self.bar.clear();
        result
    }

    /// Takes the progress bar away, for a program that prints to the terminal itself.
    pub fn hide_progress(&self) {
        progress::set_total(0);
        self.bar.clear();
    }
}
