//! Prints each error once, and counts them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use runtime_abi::names::counted;
use runtime_abi::sanitizer::RECORD_CAPACITY;
use rustc_hash::FxHashSet;

use super::log::Log;
use crate::errors::{Error, Identity};
use crate::system::{lock, lock_or_give_up, warn};
use crate::tracer::Tracer;

pub struct Reporter {
    log: Log,
    has_reported: AtomicBool,
    /// Its lock also keeps reports from mixing.
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    printed: FxHashSet<Identity>,
    /// How many of those this process printed.
    count: usize,
    /// An image used all its slots, so further faults in it went unrecorded.
    may_lack_some: bool,
}

impl Reporter {
    pub fn new(log: Log) -> Self {
        Self {
            log,
            has_reported: false.into(),
            history: Mutex::default(),
        }
    }

    /// Prints the errors that are not repeats, and marks them in the trace. Gives `false` if it
    /// could not, which happens only in a rescue.
    pub fn report(&self, errors: &[Error], may_lack_some: bool, tracer: Option<&Tracer>) -> bool {
        let Some(mut history) = lock_or_give_up(&self.history) else {
            return false;
        };
        for error in errors {
            if history.printed.insert(error.identity()) {
                history.count += 1;
                self.has_reported.store(true, Ordering::Release);
                self.log.report(error);
                if let Some(tracer) = tracer {
                    tracer.mark(&error.title(), &error.to_json());
                }
            }
        }
        if may_lack_some && !std::mem::replace(&mut history.may_lack_some, true) {
            warn(format!(
                "a device image has used all its {RECORD_CAPACITY} records, so there may be more \
                 faults; fix these and run again"
            ));
        }
        true
    }

    pub fn has_reported(&self) -> bool {
        self.has_reported.load(Ordering::Acquire)
    }

    /// Ends the log with a count, if there was a report.
    pub fn summarize(&self) {
        let history = lock(&self.history);
        if history.count == 0 {
            return;
        }
        let count = counted(history.count, "report");
        self.log.note(&format!("SUMMARY: DeviceSanitizer: {count}"));
    }

    /// A child does not repeat its parent's reports, and is not to blame for them.
    pub fn forked(&self) {
        let mut history = lock(&self.history);
        (history.count, history.may_lack_some) = (0, false);
        self.has_reported.store(false, Ordering::Release);
    }
}
