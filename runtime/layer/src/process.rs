//! The one state that all loaders of a process share, from the first to join to the last to leave.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use anyhow::Result;
use runtime_abi::layer::{OPTIONS_VARIABLE, Options, Runtimes};

use crate::adapters::{cuda, openmp, sycl};
use crate::sanitizer::{Depth, Sanitizer};
use crate::system::thread::{as_layer, in_layer};
use crate::system::{ending, lock, or_stop};
use crate::tracer::Tracer;

/// The layers, in their order, and the adapters that feed them.
pub struct Layers {
    pub sanitizer: Sanitizer,
    pub tracer: Option<Tracer>,
    pub cuda: cuda::Adapter,
    pub openmp: openmp::Adapter,
    pub sycl: sycl::Adapter,
    /// The runtimes have begun to shut down, and must not be waited for again.
    exiting: AtomicBool,
}

/// The loaders that have joined. Joining and leaving hold its lock throughout.
static MEMBERS: Mutex<Members> = Mutex::new(Members {
    count: 0,
    torn_down_before: false,
});
static LAYERS: RwLock<Option<Arc<Layers>>> = RwLock::new(None);

struct Members {
    count: usize,
    /// A library was closed and another opened: the new state continues the old one's trace.
    torn_down_before: bool,
}

fn current() -> Option<Arc<Layers>> {
    LAYERS
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()
}

fn set_current(layers: Option<Arc<Layers>>) {
    *LAYERS.write().unwrap_or_else(PoisonError::into_inner) = layers;
}

/// Runs a hook. Gives `None` after tear-down, and for a call that the layer itself caused.
pub fn with_layers<T>(hook: impl FnOnce(&Layers) -> T) -> Option<T> {
    let layers = current().filter(|_| !in_layer())?;
    Some(as_layer(|| hook(&layers)))
}

/// Counts a loader in. A sanitizer that cannot start stops the program.
pub fn join(runtimes: &Runtimes) {
    let mut members = lock(&MEMBERS);
    if members.count == 0 {
        set_current(Some(Arc::new(or_stop(Layers::new(
            members.torn_down_before,
        )))));
        ending::on_fatal_signal(before_death);
    }
    members.count += 1;
    with_layers(|layers| {
        openmp::connect(layers, runtimes.openmp.addr());
        or_stop(sycl::connect(layers, runtimes.sycl.addr()));
        if let Some(tracer) = &layers.tracer
            && tracer.follow_cuda(cuda::is_used(runtimes), finish_before_shutdown)
        {
            finish_before_shutdown();
            ending::at_start_of_exit(finish);
        }
    });
}

/// Counts a loader out. The last tears the layers down.
pub fn leave(runtimes: &Runtimes) {
    let mut members = lock(&MEMBERS);
    members.count = members.count.saturating_sub(1);
    with_layers(|layers| {
        cuda::forget_loader(layers, runtimes);
        if members.count == 0 {
            layers.tear_down();
            set_current(None);
            members.torn_down_before = true;
        }
    });
}

/// Arranges to wait for the devices and collect when the program exits.
///
/// Exit handlers run last to first, so an adapter calls this once its runtime has started.
pub fn finish_before_shutdown() {
    ending::at_exit(finish);
}

fn finish() {
    with_layers(|layers| {
        layers.finish_devices();
        layers.exiting.store(true, Ordering::Relaxed);
        if let Some(tracer) = &layers.tracer {
            tracer.leave_cuda();
        }
    });
}

/// A kernel on a CPU device has faulted, or a runtime aborts: saves what can be saved.
fn before_death() {
    let Some(layers) = LAYERS.try_read().ok().and_then(|layers| layers.clone()) else {
        return;
    };
    layers
        .sanitizer
        .collect(Depth::HostMemoryOnly, layers.tracer.as_ref());
    if let Some(tracer) = &layers.tracer {
        tracer.save();
    }
}

impl Layers {
    fn new(continue_trace: bool) -> Result<Self> {
        let text = std::env::var_os(OPTIONS_VARIABLE).unwrap_or_default();
        let options = Options::parse(text.as_encoded_bytes())?;
        Ok(Self {
            sanitizer: Sanitizer::new(&options)?,
            tracer: Tracer::enable(&options, continue_trace),
            cuda: cuda::Adapter::default(),
            openmp: openmp::Adapter::default(),
            sycl: sycl::Adapter::default(),
            exiting: AtomicBool::new(false),
        })
    }

    /// The program has waited for a device.
    pub fn synchronized(&self) {
        self.collect(Depth::NextRecord);
    }

    /// Prints new reports, and stops the program after them if it should.
    pub fn collect(&self, depth: Depth) {
        self.sanitizer.collect(depth, self.tracer.as_ref());
        if let Some(status) = self.sanitizer.halt_status() {
            // Another thread that gets here waits for the end.
            static HALTING: Mutex<()> = Mutex::new(());
            let _only_thread = lock(&HALTING);
            self.flush_trace();
            self.sanitizer.summarize();
            ending::exit_now(status);
        }
    }

    fn flush_trace(&self) {
        if let Some(tracer) = &self.tracer {
            sycl::trace_finished_kernels(self);
            tracer.flush();
        }
    }

    /// Waits for kernels that the program did not wait for.
    fn finish_devices(&self) {
        cuda::wait_for_devices(self);
        sycl::wait_for_queues(self);
        self.collect(Depth::AllRecords);
        self.flush_trace();
    }

    fn tear_down(&self) {
        if self.exiting.load(Ordering::Relaxed) {
            self.collect(Depth::HostMemoryOnly);
        } else {
            self.finish_devices();
        }
        if let Some(tracer) = &self.tracer {
            tracer.disable();
        }
        self.sanitizer.summarize();
        sycl::disconnect(self);
    }
}
