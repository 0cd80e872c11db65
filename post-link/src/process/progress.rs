//! The progress bar. Workers only count; the guard, which is otherwise idle, draws.

use super::sys::shared_counter;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How often the guard draws.
pub(super) const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const DELAY: Duration = Duration::from_secs(1);
const WIDTH: usize = 30;
const CLEAR_LINE: &str = "\r\x1b[K";

struct Counters {
    /// Zero while there is nothing to show.
    total: &'static AtomicUsize,
    done: &'static AtomicUsize,
    is_drawn: &'static AtomicUsize,
}

static COUNTERS: OnceLock<Counters> = OnceLock::new();

/// Shows a bar for this many steps; zero hides it.
pub fn set_total(total: usize) {
    if let Some(counters) = COUNTERS.get() {
        counters.done.store(0, Relaxed);
        counters.total.store(total, Relaxed);
    }
}

/// Adds steps that have come to light.
pub fn add_steps(more: usize) {
    if let Some(counters) = COUNTERS.get() {
        counters.total.fetch_add(more, Relaxed);
    }
}

/// Counts one step, in any process.
pub(super) fn advance() {
    if let Some(counters) = COUNTERS.get() {
        counters.done.fetch_add(1, Relaxed);
    }
}

/// What a message must start with so as not to run into the bar.
pub(super) fn line_start() -> &'static str {
    if COUNTERS
        .get()
        .is_some_and(|counters| counters.is_drawn.load(Relaxed) != 0)
    {
        CLEAR_LINE
    } else {
        ""
    }
}

/// The guard's side of the bar.
pub(super) struct Bar(Instant);

impl Bar {
    /// Sets up the counters, if standard error is a terminal. Call it before forking.
    pub fn new() -> io::Result<Self> {
        if io::stderr().is_terminal() && COUNTERS.get().is_none() {
            _ = COUNTERS.set(Counters {
                total: shared_counter()?,
                done: shared_counter()?,
                is_drawn: shared_counter()?,
            });
        }
        Ok(Self(Instant::now()))
    }

    /// Draws the bar, once the run has lasted long enough to need one.
    pub fn draw(&self) {
        let Some(counters) = COUNTERS.get().filter(|_| self.0.elapsed() >= DELAY) else {
            return;
        };
        let (done, total) = (counters.done.load(Relaxed), counters.total.load(Relaxed));
        if total == 0 {
            return self.clear();
        }
        let filled = "#".repeat(done.min(total) * WIDTH / total);
        counters.is_drawn.store(1, Relaxed);
        _ = io::stderr().write_all(
            format!(
                "{CLEAR_LINE}device-post-link [{filled:-<WIDTH$}] {}%",
                done * 100 / total
            )
            .as_bytes(),
        );
    }

    /// Removes the bar from the terminal.
    pub fn clear(&self) {
        if COUNTERS
            .get()
            .is_some_and(|counters| counters.is_drawn.swap(0, Relaxed) != 0)
        {
            _ = io::stderr().write_all(CLEAR_LINE.as_bytes());
        }
    }
}
