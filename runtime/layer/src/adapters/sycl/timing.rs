//! Traces SYCL launches, and later their kernels' times, from the queues' profiling events.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::ops::Range;

use super::hooks;
use super::runtime::{Handle, LocationCallback, Runtime};
use crate::process::Layers;
use crate::system::library::{callers, modules, text};
use crate::system::lock;
use crate::tracer::{CallSite, DeviceWork, Launch, Track};

/// The most kernels whose times are awaited. Beyond it, a launch is traced without its kernel.
const PENDING_LIMIT: usize = 1 << 16;
/// The most rows of one queue. An out-of-order queue needs one for each kernel that runs at a time.
const LANE_LIMIT: usize = 64;
/// The most queues with rows of their own.
const QUEUE_LIMIT: usize = 256;

/// What tracing SYCL needs to remember.
#[derive(Default)]
pub struct Timing {
    pub location_callback: Option<(LocationCallback, usize)>,
    /// The code of libsycl and of this layer: the call site is the first frame outside it.
    runtime_code: Vec<Range<usize>>,
    /// Queues in order of first use, each with the time at which its rows are free.
    queues: Vec<(Handle, Vec<u64>)>,
    pending: VecDeque<Pending>,
}

/// A launch that the runtime has just accepted.
pub struct Launched<'a> {
    pub queue: Handle,
    pub kernel: Handle,
    pub event: Handle,
    pub start: u64,
    /// The global and the local size.
    pub sizes: [&'a [usize]; 2],
}

struct Pending {
    event: Handle,
    queue: usize,
    kernel: String,
    launched_at: u64,
    correlation: u64,
}

impl Timing {
    /// Notes where libsycl, which holds `address`, and this layer lie.
    pub fn locate_runtime(&mut self, address: usize) {
        let own = trace_launch as *const () as usize;
        for module in modules() {
            if module.contains(address) || module.contains(own) {
                self.runtime_code.extend(module.ranges(libc::PT_LOAD));
            }
        }
    }

    fn call_site(&self) -> CallSite {
        let outside =
            |address: &usize| !self.runtime_code.iter().any(|code| code.contains(address));
        let return_address = callers().into_iter().find(outside).unwrap_or(0);
        let Some((callback, data)) = self.location_callback else {
            return CallSite {
                return_address,
                ..CallSite::default()
            };
        };
        // SAFETY: libsycl gave the callback and its argument; its strings are null or static.
        unsafe {
            let location = callback(data);
            let (file, function) = (text(location.file), text(location.function));
            CallSite {
                return_address,
                file,
                function,
                line: location.line,
            }
        }
    }

    fn queue_number(&mut self, queue: Handle) -> usize {
        self.queues
            .iter()
            .position(|(known, _)| *known == queue)
            .unwrap_or_else(|| {
                if self.queues.len() < QUEUE_LIMIT {
                    self.queues.push((queue, Vec::new()));
                }
                self.queues.len() - 1
            })
    }

    /// A row of a queue that is free for the whole of `time`.
    fn lane(&mut self, queue: usize, time: &Range<u64>) -> usize {
        let lanes = &mut self.queues[queue].1;
        let lane = lanes.iter().position(|&free| free <= time.start);
        let lane = lane.unwrap_or(lanes.len().min(LANE_LIMIT - 1));
        lanes.resize(lanes.len().max(lane + 1), 0);
        lanes[lane] = time.end;
        lane
    }
}

/// Traces the host's side of a launch, and keeps its event.
pub fn trace_launch(layers: &Layers, runtime: &Runtime, launched: &Launched) {
    let Some(tracer) = &layers.tracer else { return };
    let end = tracer.now();
    let kernel = runtime.name_of(launched.kernel).unwrap_or_default();
    let mut timing = lock(&layers.sycl.timing);
    let queue = timing.queue_number(launched.queue);
    let [global, local] = launched.sizes;
    let details = [
        ("queue", queue.into()),
        ("global", global.into()),
        ("local", local.into()),
    ];
    let (site, time) = (timing.call_site(), launched.start..end);
    let correlation = tracer.launch(&Launch {
        runtime: "sycl",
        kernel: &kernel,
        time,
        site,
        details: &details,
    });
    if timing.pending.len() < PENDING_LIMIT && runtime.retain_event(launched.event).is_ok() {
        let Launched {
            event,
            start: launched_at,
            ..
        } = *launched;
        timing.pending.push_back(Pending {
            event,
            queue,
            kernel,
            launched_at,
            correlation,
        });
    } else {
        tracer.count_dropped(1);
    }
    // A program that never waits must not fill the list.
    while let Some(oldest) = timing.pending.front()
        && !runtime.is_running(oldest.event)
        && let Some(finished) = timing.pending.pop_front()
    {
        trace_kernel(layers, runtime, &mut timing, &finished);
    }
}

/// Traces the kernels that have ended since the last call.
pub fn trace_finished_kernels(layers: &Layers) {
    let (Some(runtime), Some(_)) = (hooks::runtime(), &layers.tracer) else {
        return;
    };
    let mut timing = lock(&layers.sycl.timing);
    for pending in std::mem::take(&mut timing.pending) {
        if runtime.is_running(pending.event) {
            timing.pending.push_back(pending);
        } else {
            trace_kernel(layers, runtime, &mut timing, &pending);
        }
    }
}

fn trace_kernel(layers: &Layers, runtime: &Runtime, timing: &mut Timing, pending: &Pending) {
    let times = runtime.times(pending.event);
    runtime.release_event(pending.event);
    let Some(tracer) = &layers.tracer else { return };
    let Ok(times) = times else {
        return tracer.count_dropped(1);
    };
    // The device's clock is tied to ours at the moment of the launch.
    let on_our_clock = |time: u64| pending.launched_at + time.saturating_sub(times.queued);
    let time = on_our_clock(times.start)..on_our_clock(times.end);
    let track = Track::SyclQueue {
        queue: pending.queue,
        lane: timing.lane(pending.queue, &time),
    };
    tracer.device_work(&DeviceWork {
        category: "kernel",
        name: &pending.kernel,
        track,
        time,
        correlation: pending.correlation,
        details: &[("queue", pending.queue.into())],
    });
}
