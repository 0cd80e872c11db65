//! The state of the layer, and the steps that its events share.

use std::any::{Any, TypeId};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use runtime_abi::layer::Options;
use runtime_abi::names::printable;
use rustc_hash::FxHashSet;

use super::adapter::{Adapter, DeviceId};
use super::calls::Calls;
use super::heap::{Blocks, Quarantine};
use super::image::fill_the_image;
use super::images::{Depth, Images};
use super::log::Log;
use super::reporter::Reporter;
use crate::errors::Error;
use crate::names::readable;
use crate::system::{lock, lock_or_give_up, warn};
use crate::tracer::Tracer;

/// The state of the layer.
pub struct Core {
    pub options: Options,
    pub tracer: Option<Tracer>,
    pub(super) adapters: Vec<Box<dyn Adapter>>,
    pub(super) images: Images,
    pub(super) heap: Mutex<Heap>,
    pub(super) calls: Calls,
    pub(super) reporter: Reporter,
    /// The kernels that were said to run with fewer checks.
    warned_of: Mutex<FxHashSet<String>>,
    /// The adapters and owners that were seen at work, so that their runtimes have started.
    pub(super) started: Mutex<FxHashSet<(TypeId, usize)>>,
    pub(super) has_new_start: AtomicBool,
    /// Some loader has checks of the heap.
    watches_heap: AtomicBool,
    /// The runtimes have begun to shut down.
    pub(super) is_exiting: AtomicBool,
    /// This is a forked child that has used no device. A runtime's locks may be taken for good.
    pub(super) is_idle_child: AtomicBool,
}

#[derive(Default)]
pub(super) struct Heap {
    pub blocks: Blocks,
    pub quarantine: Quarantine,
    /// The last block that a sweep has confirmed.
    pub swept_up_to: u64,
}

impl Core {
    /// With `continue_trace`, it adds to the trace of this process's earlier core.
    pub fn new(
        options: Options,
        adapters: Vec<Box<dyn Adapter>>,
        continue_trace: bool,
    ) -> Result<Self> {
        Ok(Self {
            reporter: Reporter::new(Log::new(&options)?),
            tracer: Tracer::enable(&options, continue_trace),
            options,
            adapters,
            images: Images::default(),
            heap: Mutex::default(),
            calls: Calls::default(),
            warned_of: Mutex::default(),
            watches_heap: false.into(),
            started: Mutex::default(),
            has_new_start: false.into(),
            is_exiting: false.into(),
            is_idle_child: false.into(),
        })
    }

    /// The adapter of that type.
    pub fn adapter<A: Adapter>(&self) -> Option<&A> {
        (self.adapters.iter()).find_map(|adapter| (&**adapter as &dyn Any).downcast_ref())
    }

    /// A runtime has work from an owner, and so has set up its exit handlers.
    pub fn runtime_started(&self, adapter: TypeId, owner: usize) {
        if lock(&self.started).insert((adapter, owner)) {
            self.is_idle_child.store(false, Ordering::Relaxed);
            self.has_new_start.store(true, Ordering::Relaxed);
        }
    }

    /// The program has waited for a device.
    pub fn waited(&self) {
        self.collect(Depth::NextRecord);
    }

    /// Whether a runtime may be asked what the program has not asked for.
    pub fn may_search(&self) -> bool {
        !self.is_exiting.load(Ordering::Relaxed) && !self.is_idle_child.load(Ordering::Relaxed)
    }

    /// A loader has joined whose images may check the heap.
    pub fn watch_heap(&self) {
        self.watches_heap.store(true, Ordering::Relaxed);
    }

    pub fn watches_heap(&self) -> bool {
        self.watches_heap.load(Ordering::Relaxed)
    }

    /// Says, once for each kernel, that a launch of it has fewer checks than its image.
    pub fn warn_of_fewer_checks(&self, symbol: &str, reason: &str) {
        if lock(&self.warned_of).insert(symbol.to_owned()) {
            warn(format!(
                "kernel {} has run without checks of some heap blocks: {reason}",
                printable(&readable(symbol))
            ));
        }
    }

    pub(super) fn adapter_of(&self, device: DeviceId) -> Option<&dyn Adapter> {
        let mut adapters = self.adapters.iter().map(Box::as_ref);
        adapters.find(|&adapter| type_of(adapter) == device.adapter)
    }

    /// Reports what the host has found.
    pub(super) fn report(&self, errors: &[Error]) {
        self.reporter.report(errors, false, self.tracer.as_ref());
    }

    /// Reports the records that are new.
    pub(super) fn collect(&self, depth: Depth) {
        for (image, mut records) in self.images.news(depth) {
            let adapter = self
                .adapter_of(image.id.device)
                .filter(|_| depth != Depth::HostMemory);
            let state = adapter.and_then(|adapter| image.read_state(adapter));
            if let Some(state) = &state {
                image.add_records_of(state, &mut records);
            }
            if records.is_empty() {
                continue;
            }
            let errors = image.errors(&records, state.as_ref(), |serial| {
                lock_or_give_up(&self.heap)?
                    .blocks
                    .numbered(serial)
                    .cloned()
            });
            if (self.reporter).report(&errors, fill_the_image(&records), self.tracer.as_ref()) {
                image.mark_reported(&records);
            }
        }
    }
}

pub(super) fn type_of(adapter: &dyn Adapter) -> TypeId {
    (adapter as &dyn Any).type_id()
}
