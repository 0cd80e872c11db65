//! The events that adapters and the process tell the core of, and what it does on each.

use std::any::TypeId;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};

use super::adapter::{Adapter, DeviceId, ImageId};
use super::image::Image;
use super::images::Depth;
use super::state::{Core, type_of};
use crate::system::lock;

/// What adapters call.
impl Core {
    /// An image is about to run, or may have run. Arms it once; gives `false` if it is not sanitized.
    pub fn image_in_use(&self, id: ImageId) -> Result<bool> {
        self.arm(id)
            .context("cannot set up the checks of a device image")
    }

    /// The same for an image that was only searched for. If its device has failed, or has no room
    /// left, the program must end as it would have.
    pub fn image_found(&self, id: ImageId) {
        let _ = self.arm(id);
    }

    /// All kernels of a device have ended.
    pub fn device_drained(&self, device: DeviceId) {
        self.drain(Some(device));
    }

    /// Some images of an adapter are about to go, or have gone.
    pub fn unloading<A: Adapter>(&self, is_going: impl Fn(&ImageId) -> bool) {
        self.collect(Depth::HostMemory);
        (self.images).unload(|id| id.device.adapter == TypeId::of::<A>() && is_going(id));
    }

    /// A file has been closed, and another may be loaded at its addresses.
    pub fn file_closed(&self) {
        self.calls.clear();
    }
}

/// What the process calls.
impl Core {
    /// Whether a runtime has started since the last call. [`Core::exit`] must then come before that
    /// runtime's exit handlers.
    pub fn take_new_start(&self) -> bool {
        self.has_new_start.load(Ordering::Relaxed)
            && self.has_new_start.swap(false, Ordering::Relaxed)
    }

    pub fn has_reported(&self) -> bool {
        self.reporter.has_reported()
    }

    /// Exit has begun. A runtime that was never seen at work is searched now, as nothing says when
    /// it will shut down.
    pub fn search_unstarted(&self) {
        for adapter in &self.adapters {
            let is_own = |&(started, _): &(TypeId, usize)| started == type_of(&**adapter);
            let has_started = lock(&self.started).iter().any(is_own);
            if !has_started {
                adapter.find_unseen(&|id| self.image_found(id));
            }
        }
    }

    /// The runtimes are about to shut down: reports all that there is.
    pub fn exit(&self) {
        self.finish();
        if self.options.detect_leaks && self.may_search() {
            self.confirm_all();
        }
        self.is_exiting.store(true, Ordering::Relaxed);
        for adapter in &self.adapters {
            adapter.before_shutdown(self.tracer.as_ref());
        }
    }

    /// The last loader leaves: reports all that there is, as far as the runtimes may be asked.
    pub fn leave(&self) {
        if self.may_search() {
            self.finish();
            self.release_held();
        } else {
            self.collect(Depth::HostMemory);
        }
        if self.options.detect_leaks {
            self.report_leaks(|_| true);
        }
    }

    /// Ends the trace and the log, and lets go of the runtimes.
    pub fn close(&self) {
        if let Some(tracer) = &self.tracer {
            tracer.disable();
        }
        self.summarize();
        self.images.clear();
        *lock(&self.heap) = Default::default();
        (self.adapters.iter()).for_each(|adapter| adapter.disconnect());
    }

    /// The process has crashed: saves what can be saved, and calls no runtime.
    pub fn crashed(&self) {
        self.collect(Depth::HostMemory);
        if let Some(tracer) = &self.tracer {
            tracer.save();
        }
    }

    /// This is a forked child. The sinks are the parent's to read, and may not even be mapped here.
    pub fn forked(&self) {
        self.images.clear();
        // Freeing it would touch, and so copy, each of the parent's pages.
        std::mem::forget(std::mem::take(&mut *lock(&self.heap)));
        self.reporter.forked();
        lock(&self.started).clear();
        self.has_new_start.store(false, Ordering::Relaxed);
        self.is_idle_child.store(true, Ordering::Relaxed);
        self.adapters.iter().for_each(|adapter| adapter.forked());
    }

    pub fn flush_trace(&self) {
        if let Some(tracer) = &self.tracer {
            (self.adapters.iter()).for_each(|adapter| adapter.flush_trace(tracer));
            tracer.flush();
        }
    }

    /// Ends the log with a count, if there was a report.
    pub fn summarize(&self) {
        self.reporter.summarize();
    }
}

impl Core {
    fn arm(&self, id: ImageId) -> Result<bool> {
        let adapter = self
            .adapter_of(id.device)
            .context("its runtime has no adapter")?;
        let image = match self.images.get(id) {
            Some(image) => image,
            None => {
                let Some(state) = adapter.find_state(id)? else {
                    return Ok(false);
                };
                let image = Image::open(adapter, id, state)?;
                self.runtime_started(id.device.adapter, id.owner);
                self.images.add(image)
            }
        };
        image.arm(adapter, self.options.strict_roots)?;
        Ok(true)
    }

    /// Waits for the kernels that the program did not wait for, by whatever route they came.
    fn finish(&self) {
        for adapter in &self.adapters {
            adapter.find_unseen(&|id| self.image_found(id));
            adapter.wait();
        }
        self.drain(None);
        self.flush_trace();
    }

    /// Reports all that one device has to say, or every one. Its kernels must have ended.
    fn drain(&self, device: Option<DeviceId>) {
        self.collect(Depth::Device(device));
        let marked = |image: &Image| {
            self.adapter_of(image.id.device)
                .map(|adapter| image.marked(adapter))
                .unwrap_or_default()
        };
        let images = self.images.on(device);
        for image in &images {
            // Under `run`, a loader and the stand-in may both know a module, and either may have proved a launch.
            let is_same = |other: &Image| {
                (other.id.device, other.id.handle) == (image.id.device, image.id.handle)
                    && other.id != image.id
            };
            let mut numbers = marked(image);
            numbers.retain(|number| {
                images
                    .iter()
                    .all(|other| !is_same(other) || marked(other).contains(number))
            });
            for number in numbers {
                let reason = match image.signatures()[number].is_plain {
                    true => {
                        "its checked copy could not be launched, so its variables were not checked either"
                    }
                    false => "its launch could not be given the bounds of its arguments",
                };
                self.warn_of_fewer_checks(image.symbol_of(number), reason);
            }
        }
    }
}
