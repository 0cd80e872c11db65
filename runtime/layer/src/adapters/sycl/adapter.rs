//! What is known of programs and queues, and the core's services on Unified Runtime.
//!
//! An image is one state variable of a program, and its handle that variable's number here.

use std::any::TypeId;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::kernels::{Checked, Kernels};
use super::marks::state_names;
use super::runtime::{self, Handle, Kept, KeptContext, Runtime, SideQueue, Work};
use super::timing::Timing;
use super::uses::Uses;
use crate::core::{
    Adapter, Allocation, Core, DeviceFacts, DeviceId, ImageId, Launch, Mirror, Sink,
};
use crate::errors::{Device, Dialect};
use crate::system::imports::Imports;
use crate::system::{lock, warn};
use crate::tracer::Tracer;

/// The owner of every image: they all go when the runtime shuts down.
const IMAGES: usize = 0;
/// The owner of launches, the first of which starts more of the runtime.
const LAUNCHES: usize = 1;

#[derive(Default)]
pub struct Sycl {
    /// libsycl's import table, while it is hooked.
    pub imports: Mutex<Option<Imports>>,
    pub timing: Timing,
    pub kernels: Kernels,
    pub uses: Uses,
    known: Mutex<Known>,
}

/// Dropping a part may call the runtime, so that is done outside the lock.
#[derive(Default)]
struct Known {
    /// The program's queues that were given a sanitized or traced kernel.
    busy_queues: FxHashMap<Handle, Arc<Kept>>,
    side_queues: FxHashMap<DeviceId, Arc<SideQueue>>,
    contexts: FxHashMap<Handle, Arc<KeptContext>>,
    /// Every sanitized program, so that its handle is never another's.
    kept: Vec<Kept>,
    /// The numbers of each such program's state variables: one for each image in it.
    programs: FxHashMap<Handle, Range<usize>>,
    /// Each variable's program and name.
    variables: Vec<(Handle, String)>,
    /// Programs and the devices that they are armed on.
    armed: FxHashSet<(Handle, Handle)>,
    /// The programs whose native handle was taken, from which kernels can be made unseen.
    exposed: FxHashSet<Handle>,
}

fn runtime() -> Result<&'static Runtime> {
    runtime::runtime().context("no file is linked with libsycl")
}

impl Sycl {
    /// Notes a new program, made from images or linked from other programs.
    pub fn program_made(&self, program: Handle, images: &[&[u8]], parts: &[Handle]) -> Result<()> {
        let mut names: Vec<_> = images.iter().flat_map(|image| state_names(image)).collect();
        names.extend(parts.iter().flat_map(|&part| self.names_in(part)));
        names.sort();
        names.dedup();
        if !names.is_empty() {
            let kept = runtime()?.keep_program(program)?;
            let known = &mut *lock(&self.known);
            let first = known.variables.len();
            (known.variables).extend(names.into_iter().map(|name| (program, name)));
            known.programs.insert(program, first..known.variables.len());
            known.kept.push(kept);
        }
        Ok(())
    }

    pub fn program_exposed(&self, program: Handle) {
        let mut known = lock(&self.known);
        if known.programs.contains_key(&program) {
            known.exposed.insert(program);
        }
    }

    /// Arms a program on all its devices, since a kernel can also run from a graph or by its native
    /// handle. Gives the kernel if its image checks the heap.
    pub fn kernel_made(
        &self,
        core: &Core,
        program: Handle,
        symbol: &str,
    ) -> Result<Option<Checked>> {
        if self.variables_of(program).is_empty() {
            return Ok(None);
        }
        let devices = devices_of(program)?;
        self.arm(core, program, &devices)?;
        let kernels = images(self.variables_of(program), &devices)
            .filter_map(|image| core.kernel(image, symbol));
        let kernels = Vec::from_iter(kernels);
        Ok((!kernels.is_empty()).then(|| Checked::new(symbol, kernels)))
    }

    pub fn context(&self, handle: Handle) -> Result<Arc<KeptContext>> {
        if let Some(context) = lock(&self.known).contexts.get(&handle) {
            return Ok(Arc::clone(context));
        }
        let made = Arc::new(runtime()?.keep_context(handle)?);
        let mut known = lock(&self.known);
        Ok(Arc::clone(
            known
                .contexts
                .entry(handle)
                .or_insert_with(|| Arc::clone(&made)),
        ))
    }

    /// Notes a queue as busy, sees that a kernel's program is armed on its device, and passes it its bounds.
    /// Gives the blocks among its arguments.
    pub fn before_launch(&self, core: &Core, queue: Handle, work: Work) -> Result<Vec<u64>> {
        if core.tracer.is_none() && lock(&self.known).programs.is_empty() {
            return Ok(Vec::new());
        }
        let runtime = runtime()?;
        let is_busy = lock(&self.known).busy_queues.contains_key(&queue);
        if !is_busy {
            let kept = Arc::new(runtime.keep_queue(queue)?);
            (lock(&self.known).busy_queues.entry(queue)).or_insert_with(|| Arc::clone(&kept));
            core.runtime_started(TypeId::of::<Self>(), LAUNCHES);
        }
        let device = DeviceId::of::<Self>(runtime.context_of(queue)?, runtime.device_of(queue)?);
        match work {
            Work::Kernel(kernel) => self.bind(core, kernel, device, false),
            Work::Graph => {
                core.running(device, self.context(device.context)?.owner, false)?;
                Ok(Vec::new())
            }
        }
    }

    /// A launch goes into a command buffer, with arguments that cannot be changed there.
    pub fn before_append(&self, core: &Core, kernel: Handle) -> Result<()> {
        if !self.kernels.has(kernel) {
            return Ok(());
        }
        match devices_of(runtime()?.program_of(kernel)?)?[..] {
            [device] => self.bind(core, kernel, device, true).map(drop),
            _ => self.kernels.unbind(core, runtime()?, kernel, false),
        }
    }

    fn bind(
        &self,
        core: &Core,
        kernel: Handle,
        device: DeviceId,
        is_deferred: bool,
    ) -> Result<Vec<u64>> {
        let runtime = runtime()?;
        let program = runtime.program_of(kernel)?;
        self.arm(core, program, &[device])?;
        if !self.kernels.has(kernel) {
            return Ok(Vec::new());
        }
        let owner = self.context(device.context)?.owner;
        // A kernel may call into another image of its program.
        if self.variables_of(program).len() > 1 {
            core.running(device, owner, true)?;
        }
        let launch = Launch {
            owner,
            is_deferred,
            is_trial: false,
        };
        self.kernels
            .bind(core, runtime, kernel, device.handle, launch)
    }

    /// The program has waited for a queue or an event.
    pub fn waited(&self, core: &Core) {
        if let (Some(tracer), Ok(runtime)) = (&core.tracer, runtime()) {
            self.timing.trace_oldest_kernels(tracer, runtime);
        }
        core.waited();
    }

    /// Nothing can wait for a queue after this, so the layer does.
    pub fn before_queue_release(&self, core: &Core, queue: Handle) {
        let busy = lock(&self.known).busy_queues.remove(&queue);
        if let (Some(_), Ok(runtime)) = (busy, runtime()) {
            runtime.finish(queue);
            self.waited(core);
        }
    }

    /// The runtime is about to free its devices.
    pub fn before_adapter_release(&self, core: &Core) {
        core.unloading::<Self>(|_| true);
        core.runtime_ending::<Self>();
        self.release_all();
        self.timing.forget_work();
    }

    /// Gives back all that the layer took of the runtime, or a leak checker would blame the program.
    fn release_all(&self) {
        self.kernels.clear();
        drop(self.uses.take());
        let known = std::mem::take(&mut *lock(&self.known));
        drop(known);
    }

    /// Arms a program on some devices, of which one at least must have been built for.
    fn arm(&self, core: &Core, program: Handle, devices: &[DeviceId]) -> Result<()> {
        let variables = self.variables_of(program);
        let is_armed =
            |device: &DeviceId| lock(&self.known).armed.contains(&(program, device.handle));
        if variables.is_empty() || devices.iter().any(is_armed) {
            return Ok(());
        }
        let mut armed = Vec::new();
        for image in images(variables, devices) {
            if core.image_in_use(image)? {
                armed.push((program, image.device.handle));
            }
        }
        ensure!(
            !armed.is_empty(),
            "the device does not give the address of {}, so its reports would be lost; the \
             sanitizer is known to work on the OpenCL CPU device",
            self.names_in(program).join(" or ")
        );
        lock(&self.known).armed.extend(armed);
        Ok(())
    }

    fn variables_of(&self, program: Handle) -> Range<usize> {
        let known = lock(&self.known);
        known.programs.get(&program).cloned().unwrap_or_default()
    }

    fn names_in(&self, program: Handle) -> Vec<String> {
        let variables = self
            .variables_of(program)
            .filter_map(|number| self.variable(number));
        variables.map(|(_, name)| name).collect()
    }

    fn variable(&self, number: usize) -> Option<(Handle, String)> {
        lock(&self.known).variables.get(number).cloned()
    }

    fn side_queue(&self, device: DeviceId) -> Result<Arc<SideQueue>> {
        if let Some(queue) = lock(&self.known).side_queues.get(&device) {
            return Ok(Arc::clone(queue));
        }
        let made = runtime()?.side_queue(device.context, device.handle);
        let made = Arc::new(made.context("cannot make a queue")?);
        let mut known = lock(&self.known);
        let queue = (known.side_queues.entry(device)).or_insert_with(|| Arc::clone(&made));
        Ok(Arc::clone(queue))
    }
}

fn devices_of(program: Handle) -> Result<Vec<DeviceId>> {
    let (context, devices) = runtime()?.devices_of(program)?;
    let id = |device| DeviceId::of::<Sycl>(context, device);
    Ok(devices.into_iter().map(id).collect())
}

fn images(variables: Range<usize>, devices: &[DeviceId]) -> impl Iterator<Item = ImageId> {
    variables.flat_map(move |handle| {
        (devices.iter()).map(move |&device| ImageId {
            device,
            owner: IMAGES,
            handle,
        })
    })
}

impl Adapter for Sycl {
    fn find_state(&self, image: ImageId) -> Result<Option<u64>> {
        let (program, name) = self
            .variable(image.handle)
            .context("its program has gone")?;
        Ok(runtime()?.variable(program, image.device.handle, &name))
    }

    fn describe(&self, image: ImageId) -> Result<DeviceFacts> {
        let is_cpu = runtime()?.is_cpu(image.device.handle)?;
        let name = if is_cpu {
            "the SYCL CPU device"
        } else {
            "a SYCL device"
        };
        let in_reports = Device {
            name: name.into(),
            dialect: Dialect::Sycl,
        };
        Ok(DeviceFacts { in_reports, is_cpu })
    }

    fn pin(&self, device: DeviceId) -> Result<Sink> {
        self.side_queue(device)?.sink()
    }

    fn read(&self, device: DeviceId, address: u64, into: &mut [u8]) -> Result<()> {
        self.side_queue(device)?.read(address, into)
    }

    fn write(&self, device: DeviceId, address: u64, bytes: &[u8]) -> Result<()> {
        self.side_queue(device)?.write(address, bytes)
    }

    fn share(&self, device: DeviceId, size: usize) -> Result<Mirror> {
        self.side_queue(device)?.mirror(size)
    }

    fn allocate(&self, device: DeviceId, size: usize) -> Result<u64> {
        self.side_queue(device)?.on_device(device.handle, size)
    }

    fn refresh(&self, device: DeviceId, to: u64, from: u64, size: usize) -> Result<()> {
        self.side_queue(device)?.copy(to, from, size)
    }

    /// A runtime's pool may answer with the larger block that it has cut this one from.
    fn still_has(&self, allocation: &Allocation) -> bool {
        let found = runtime()
            .and_then(|runtime| runtime.block_at(allocation.device.context, allocation.start));
        let is_cpu = || {
            lock(&self.known)
                .contexts
                .get(&allocation.device.context)
                .is_some_and(|context| context.is_cpu)
        };
        found.is_ok_and(|found| {
            found == (allocation.start, allocation.size) || found.0 != 0 && !is_cpu()
        })
    }

    fn release(&self, allocation: &Allocation, _: usize, _: bool) {
        if let Ok(runtime) = runtime() {
            runtime.free(allocation.device.context, allocation.start);
        }
    }

    fn find_unseen(&self, found: &dyn Fn(ImageId)) {
        let exposed = std::mem::take(&mut lock(&self.known).exposed);
        for program in exposed {
            let devices = devices_of(program).unwrap_or_default();
            images(self.variables_of(program), &devices).for_each(found);
        }
    }

    fn wait(&self) {
        let Ok(runtime) = runtime() else { return };
        let queues: Vec<_> = lock(&self.known).busy_queues.values().cloned().collect();
        queues.iter().for_each(|queue| runtime.finish(queue.0));
    }

    fn flush_trace(&self, tracer: &Tracer) {
        if let Ok(runtime) = runtime() {
            self.timing.trace_finished_kernels(tracer, runtime);
        }
    }

    fn disconnect(&self) {
        let imports = lock(&self.imports).take();
        if let Some(Err(error)) = imports.map(|mut table| table.restore()) {
            warn(format!("libsycl stays hooked: {error}"));
        }
        self.release_all();
    }

    fn forked(&self) {
        self.timing.forget_work();
        std::mem::forget(self.uses.take());
        let known = &mut *lock(&self.known);
        known.armed.clear();
        known.exposed.clear();
        std::mem::forget(std::mem::take(&mut known.busy_queues));
        std::mem::forget(std::mem::take(&mut known.side_queues));
        std::mem::forget(std::mem::take(&mut known.kept));
        std::mem::forget(std::mem::take(&mut known.contexts));
    }
}
