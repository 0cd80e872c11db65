//! `--time`.

use super::message;
use std::time::{Duration, Instant};

/// The wall time of each phase.
pub struct Timer {
    last: Instant,
    phases: Vec<(String, Duration)>,
}

impl Timer {
    /// Starts the first phase.
    pub fn start() -> Self {
        Self {
            last: Instant::now(),
            phases: Vec::new(),
        }
    }

    /// Ends a phase and starts the next.
    pub fn end(&mut self, phase: impl Into<String>) {
        let now = Instant::now();
        self.phases
            .push((phase.into(), now - std::mem::replace(&mut self.last, now)));
    }

    /// Prints each phase and the total. A run that the other build did has none.
    pub fn print(&self) {
        if self.phases.is_empty() {
            return;
        }
        let total = (
            "total".to_owned(),
            self.phases.iter().map(|(_, time)| *time).sum(),
        );
        for (phase, time) in self.phases.iter().chain([&total]) {
            print(*time, phase);
        }
    }
}

/// Prints one phase.
pub fn print(time: Duration, phase: &str) {
    message::print(format_args!(
        " {:9.1} ms  {phase}",
        time.as_secs_f64() * 1000.0
    ));
}

/// Messages less the lines of phases, which are true of one run alone.
pub fn without_times(text: &[u8]) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines
        .filter(|line| !line.starts_with(b"device-post-link:  "))
        .flatten()
        .copied()
        .collect()
}
