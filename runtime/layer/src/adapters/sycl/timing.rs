//! Traces SYCL launches, and later their kernels' times, from the queues' profiling events.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

use super::call_site::CallSites;
use super::runtime::{Handle, Runtime, Times, Work};
use crate::system::lock;
use crate::tracer::{DeviceWork, Launch, Tracer, Track};

/// The most kernels whose times are awaited. Beyond it, a launch is traced without its kernel.
const PENDING_LIMIT: usize = 1 << 16;
/// The most queues with rows of their own.
const QUEUE_LIMIT: usize = 256;

/// What tracing SYCL needs to remember.
#[derive(Default)]
pub struct Timing {
    pub sites: CallSites,
    /// In order of first use.
    queues: Mutex<Vec<(Handle, Clock)>>,
    /// A thread takes a kernel out of this list before it asks the runtime about it.
    pending: Mutex<VecDeque<Pending>>,
}

/// What to add to a device's times to get the trace's.
struct Clock(i128);

impl Clock {
    const UNKNOWN: Self = Self(i128::MIN);

    /// When a command ran, on the trace's clock. It had ended by `now`.
    ///
    /// The device noted `times.queued` during the launch call. Without that, it is known only that the
    /// command ran between the call and `now`. One offset that fits every command keeps kernels in
    /// their true order; it moves only as far as a new one demands.
    fn convert(&mut self, times: &Times, call: &Range<u64>, now: u64) -> Range<u64> {
        let offset = |ours: u64, theirs: u64| i128::from(ours) - i128::from(theirs);
        let (least, most) = match times.queued {
            0 => (offset(call.start, times.start), offset(now, times.end)),
            queued => (offset(call.start, queued), offset(call.end, queued)),
        };
        self.0 = self.0.min(most).max(least);
        let ours = |time: u64| u64::try_from(i128::from(time) + self.0).unwrap_or(0);
        ours(times.start)..ours(times.end)
    }
}

/// A launch that the runtime has just accepted.
pub struct Launched<'a> {
    pub queue: Handle,
    pub work: Work,
    pub event: Handle,
    pub start: u64,
    /// The global and the local size.
    pub sizes: [&'a [usize]; 2],
}

struct Pending {
    event: Handle,
    queue: usize,
    kernel: String,
    call: Range<u64>,
    correlation: u64,
}

impl Timing {
    /// Traces the host's side of a launch, and keeps its event.
    pub fn trace_launch(&self, tracer: &Tracer, runtime: &Runtime, launched: &Launched) {
        let call = launched.start..tracer.now();
        let kernel = match launched.work {
            Work::Kernel(kernel) => runtime.name_of(kernel).unwrap_or_default(),
            Work::Graph => "command graph".to_owned(),
        };
        let (queue, event) = (self.queue_number(launched.queue), launched.event);
        let [global, local] = launched.sizes;
        let correlation = tracer.launch(&Launch {
            runtime: "sycl",
            kernel: &kernel,
            time: call.clone(),
            site: self.sites.current(),
            details: &[
                ("queue", queue.into()),
                ("global", global.into()),
                ("local", local.into()),
            ],
        });
        let has_room = lock(&self.pending).len() < PENDING_LIMIT;
        if has_room && runtime.retain_event(event).is_ok() {
            lock(&self.pending).push_back(Pending {
                event,
                queue,
                kernel,
                call,
                correlation,
            });
        } else {
            tracer.count_dropped(1);
        }
        // A program that never waits must not fill the list.
        self.trace_oldest_kernels(tracer, runtime);
    }

    /// Traces kernels in the order of their launch, up to the first that is still running.
    pub fn trace_oldest_kernels(&self, tracer: &Tracer, runtime: &Runtime) {
        let take_oldest = || lock(&self.pending).pop_front();
        while let Some(oldest) = take_oldest() {
            if runtime.is_running(oldest.event) {
                return lock(&self.pending).push_front(oldest);
            }
            self.trace_kernel(tracer, runtime, &oldest);
        }
    }

    /// Traces all kernels that have ended.
    pub fn trace_finished_kernels(&self, tracer: &Tracer, runtime: &Runtime) {
        let all = std::mem::take(&mut *lock(&self.pending));
        for pending in all {
            if runtime.is_running(pending.event) {
                lock(&self.pending).push_back(pending);
            } else {
                self.trace_kernel(tracer, runtime, &pending);
            }
        }
    }

    /// Drops the handles of a runtime that may no longer be asked.
    pub fn forget_work(&self) {
        lock(&self.pending).clear();
        lock(&self.queues).clear();
    }

    fn queue_number(&self, queue: Handle) -> usize {
        let mut queues = lock(&self.queues);
        let known = queues.iter().position(|&(known, _)| known == queue);
        if known.is_none() && queues.len() < QUEUE_LIMIT {
            queues.push((queue, Clock::UNKNOWN));
        }
        known.unwrap_or(queues.len() - 1)
    }

    fn trace_kernel(&self, tracer: &Tracer, runtime: &Runtime, pending: &Pending) {
        let times = runtime.times(pending.event);
        runtime.release_event(pending.event);
        let time = times.ok().and_then(|times| {
            let mut queues = lock(&self.queues);
            let (_, clock) = queues.get_mut(pending.queue)?;
            Some(clock.convert(&times, &pending.call, tracer.now()))
        });
        let Some(time) = time else {
            return tracer.count_dropped(1);
        };
        tracer.device_work(&DeviceWork {
            category: "kernel",
            name: &pending.kernel,
            track: Track::SyclQueue(pending.queue),
            time,
            correlation: pending.correlation,
            details: &[("queue", pending.queue.into())],
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converter() -> impl FnMut([u64; 3], Range<u64>, u64) -> Range<u64> {
        let mut clock = Clock::UNKNOWN;
        move |[queued, start, end], call, now| {
            clock.convert(&Times { queued, start, end }, &call, now)
        }
    }

    #[test]
    fn kernels_that_follow_each_other_stay_in_their_order() {
        let mut place = converter();
        assert_eq!(place([5000, 5010, 5100], 100..110, 900), 110..200);
        // This call was slow to reach the device, which must not move its kernel back.
        assert_eq!(place([5050, 5100, 5200], 120..160, 900), 200..300);
        assert_eq!(place([5070, 5150, 5160], 165..175, 900), 250..260);
    }

    #[test]
    fn without_a_queued_time_a_kernel_lies_between_its_launch_and_the_wait() {
        let mut place = converter();
        assert_eq!(place([0, 5010, 5100], 100..110, 300), 100..190);
        assert_eq!(place([0, 5100, 5200], 120..160, 400), 190..290);
        assert_eq!(place([0, 5905, 5910], 1000..1010, 1100), 1000..1005);
        // The device's clock has wrapped.
        assert_eq!(place([0, 7, 17], 2000..2010, 2100), 2000..2010);
    }
}
