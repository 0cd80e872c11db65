//! What is known of fat binaries and modules, and the core's services on CUDA.
//!
//! An image is a module in one context. Its owner is the loader through which it was found.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use runtime_abi::sanitizer::{Part, STATE_SYMBOL};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cudart::Cudart;
use super::driver::{Context, Driver};
use super::heap::Heap;
use super::memory::Functions;
use crate::core::{self, Adapter, Allocation, Core, DeviceFacts, DeviceId, ImageId, Mirror, Sink};
use crate::errors::{Device, Dialect, Memory};
use crate::system::library::while_loaded;
use crate::system::lock;
use crate::system::modules::Module;
use crate::tracer::Tracer;

#[derive(Default)]
pub struct Cuda {
    known: Mutex<Known>,
    pub heap: Heap,
    /// The stand-in of `run` sees every call of the driver.
    pub has_stand_in: AtomicBool,
}

#[derive(Default)]
struct Known {
    /// One kernel of each sanitized fat binary, by numbers that rise and are never used again.
    fat_binaries: BTreeMap<u64, Kernel>,
    last_number: u64,
    /// For each context, the number up to which the fat binaries have been loaded into it.
    loaded_up_to: FxHashMap<Context, u64>,
    /// The kernels that need no more work in a context, each with its loader.
    ready: FxHashSet<(Context, usize, usize)>,
    /// The same, with what the core knows of each that checks the heap.
    checked: FxHashMap<(Context, usize, usize), Option<core::Kernel>>,
    /// The sanitized modules that a launch has led to.
    launched: FxHashSet<ImageId>,
    /// Whether kernels matter, for their checks or for the trace.
    is_watching: bool,
}

/// A host stub, and the runtime that it is registered with.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub cudart: Cudart,
    pub stub: usize,
}

impl Kernel {
    /// Loads its module into the current context. With no driver, no device or no code for it there
    /// is none; a launch then fails too, with the runtime's error.
    fn load(self) -> Result<Option<ImageId>> {
        let Some(function) = self.cudart.function(self.stub) else {
            return Ok(None);
        };
        let driver = Driver::loaded()?;
        Ok(Some(ImageId {
            device: device_of(driver.current_context()?),
            owner: self.cudart.loader,
            handle: driver.outside_capture(|| driver.module_of(function))?,
        }))
    }

    /// Whether it lies in its loader's file, and so goes when that does.
    fn is_own(self) -> bool {
        Module::containing(self.stub).is_some_and(|file| file.contains(self.cudart.loader))
    }
}

fn device_of(context: Context) -> DeviceId {
    DeviceId::of::<Cuda>(context.id as usize, context.device as usize)
}

fn context_of(device: DeviceId) -> Context {
    Context {
        id: device.context as u64,
        device: device.handle as _,
    }
}

fn current_context() -> Option<Context> {
    Driver::found_before()?.current_context().ok()
}

pub fn current_device() -> Result<DeviceId> {
    Driver::loaded()?.current_context().map(device_of)
}

pub fn in_context<T>(device: DeviceId, calls: impl FnOnce(&Driver) -> Result<T>) -> Result<T> {
    let driver = Driver::loaded()?;
    driver.in_context(context_of(device), || calls(driver))
}

fn in_each_context(visit: impl Fn(&Driver)) {
    if let Ok(driver) = Driver::loaded() {
        driver.in_each_context(|_| visit(driver));
    }
}

impl Cuda {
    pub fn has_stand_in(&self) -> bool {
        self.has_stand_in.load(Ordering::Relaxed)
    }

    /// Has the process wait for the devices at its end.
    pub fn watch(&self) {
        lock(&self.known).is_watching = true;
    }

    /// Remembers a sanitized fat binary by one of its kernels.
    pub fn add_fat_binary(&self, kernel: Kernel) {
        let known = &mut *lock(&self.known);
        known.last_number += 1;
        known.fat_binaries.insert(known.last_number, kernel);
    }

    /// Arms a kernel's module in the current context.
    pub fn prepare(&self, core: &Core, kernel: Kernel) -> Result<()> {
        let key = |context| (context, kernel.cudart.loader, kernel.stub);
        if current_context().is_some_and(|context| lock(&self.known).ready.contains(&key(context)))
        {
            return Ok(());
        }
        let Some(image) = kernel.load()? else {
            return Ok(());
        };
        // The loader does not see the mark of every fat binary, and this one may run elsewhere too.
        if core.image_in_use(image)? && self.is_first_launch(image, kernel) && kernel.is_own() {
            self.add_fat_binary(kernel);
        }
        lock(&self.known)
            .ready
            .insert(key(context_of(image.device)));
        Ok(())
    }

    /// The same, and gives the kernel if its image checks the heap.
    pub fn checked_kernel(
        &self,
        core: &Core,
        kernel: Kernel,
        symbol: impl FnOnce() -> String,
    ) -> Result<Option<core::Kernel>> {
        let key = |context| (context, kernel.cudart.loader, kernel.stub);
        if let Some(known) = current_context()
            .and_then(|context| lock(&self.known).checked.get(&key(context)).cloned())
        {
            return Ok(known);
        }
        self.prepare(core, kernel)?;
        let Some(image) = kernel.load()? else {
            return Ok(None);
        };
        let checked = core.kernel(image, &symbol());
        lock(&self.known)
            .checked
            .insert(key(context_of(image.device)), checked.clone());
        Ok(checked)
    }

    /// Whether a module is launched for the first time, by a kernel that stands for no fat binary.
    fn is_first_launch(&self, image: ImageId, kernel: Kernel) -> bool {
        let mut known = lock(&self.known);
        known.launched.insert(image)
            && !known
                .fat_binaries
                .values()
                .any(|one| one.stub == kernel.stub)
    }

    /// Loads the sanitized fat binaries that the current context lacks, and names their modules.
    pub fn load_all(&self, found: &dyn Fn(Result<ImageId>)) {
        let context = current_context();
        let missing: Vec<_> = {
            let known = lock(&self.known);
            let done = context.and_then(|context| known.loaded_up_to.get(&context));
            let missing = known.fat_binaries.range(done.map_or(0, |done| done + 1)..);
            missing.map(|(&number, &kernel)| (number, kernel)).collect()
        };
        // That calls the runtimes of other libraries, which another thread may be closing.
        for file in missing.chunk_by(|(_, a), (_, b)| a.cudart.loader == b.cudart.loader) {
            while_loaded(file[0].1.cudart.loader, || {
                let is_left = |(number, _): &&(u64, Kernel)| {
                    lock(&self.known).fat_binaries.contains_key(number)
                };
                let images = file.iter().filter(is_left);
                images
                    .filter_map(|(_, kernel)| kernel.load().transpose())
                    .for_each(found);
            });
        }
        if let Some(&(last, _)) = missing.last()
            && let Some(context) = current_context()
        {
            lock(&self.known).loaded_up_to.insert(context, last);
        }
    }

    /// Arms a loader's fat binaries in every context, as the last chance to find what ran unseen.
    pub fn search_loader(&self, core: &Core, loader: usize) {
        let mut own: Vec<_> = lock(&self.known).fat_binaries.values().copied().collect();
        own.retain(|kernel| kernel.cudart.loader == loader);
        if !own.is_empty() {
            in_each_context(|_| {
                let images = own.iter().filter_map(|kernel| kernel.load().ok()?);
                images.for_each(|image| core.image_found(image));
            });
        }
    }

    pub fn forget_loader(&self, core: &Core, loader: usize) {
        core.unloading::<Self>(|image| image.owner == loader);
        let mut known = lock(&self.known);
        (known.fat_binaries).retain(|_, kernel| kernel.cudart.loader != loader);
        known.ready.retain(|&(_, owner, _)| owner != loader);
        known.checked.retain(|&(_, owner, _), _| owner != loader);
        known.launched.retain(|image| image.owner != loader);
    }

    /// Collects all that the current context holds, before a reset drops its modules.
    pub fn before_reset(&self, core: &Core) {
        let Ok(driver) = Driver::loaded() else { return };
        let Ok(context) = driver.current_context() else {
            return;
        };
        let device = device_of(context);
        self.load_all(&|image| _ = image.map(|image| core.image_found(image)));
        driver.wait();
        core.device_drained(device);
        core.unloading::<Self>(|image| image.device == device);
        // Blocks that were made in a stream outlive a reset.
        core.release_held();
        core.memory_gone(|other| other == device);
        self.heap.forget(|other| other == device);
        let mut known = lock(&self.known);
        known.loaded_up_to.remove(&context);
        known.ready.retain(|&(place, ..)| place != context);
        known.checked.retain(|&(place, ..), _| place != context);
        known.launched.retain(|image| image.device != device);
    }
}

impl Adapter for Cuda {
    fn find_state(&self, image: ImageId) -> Result<Option<u64>> {
        in_context(image.device, |driver| {
            driver.variable(image.handle, STATE_SYMBOL)
        })
    }

    fn find_parts(&self, image: ImageId) -> Result<Vec<u64>> {
        in_context(image.device, |driver| {
            Part::find_all(|symbol| driver.variable(image.handle, symbol))
        })
    }

    fn describe(&self, image: ImageId) -> Result<DeviceFacts> {
        let in_reports = Device {
            name: format!("CUDA device {}", image.device.handle),
            dialect: Dialect::Cuda,
        };
        Ok(DeviceFacts {
            in_reports,
            is_cpu: false,
        })
    }

    fn pin(&self, device: DeviceId) -> Result<Sink> {
        self.watch();
        in_context(device, Driver::pinned_sink)
    }

    fn read(&self, device: DeviceId, address: u64, into: &mut [u8]) -> Result<()> {
        in_context(device, |driver| driver.read(address, into))
    }

    fn write(&self, device: DeviceId, address: u64, bytes: &[u8]) -> Result<()> {
        in_context(device, |driver| driver.write(address, bytes))
    }

    fn share(&self, device: DeviceId, size: usize) -> Result<Mirror> {
        in_context(device, |driver| driver.pinned_mirror(size))
    }

    fn allocate(&self, device: DeviceId, size: usize) -> Result<u64> {
        in_context(device, |_| {
            Functions::loaded()?.allocate(Memory::Device, size)
        })
    }

    fn refresh(&self, device: DeviceId, to: u64, from: u64, size: usize) -> Result<()> {
        in_context(device, |_| self.heap.refresh(device, to, from, size))
    }

    fn still_has(&self, allocation: &Allocation) -> bool {
        Heap::still_has(allocation)
    }

    fn is_vacant(&self, address: u64) -> bool {
        Functions::loaded().is_ok_and(|functions| functions.is_vacant(address))
    }

    /// A failure is the device's, and the program will meet it too.
    fn release(&self, allocation: &Allocation, fence: usize, at_once: bool) {
        let _ = in_context(allocation.device, |_| {
            self.heap.release(allocation, fence, at_once)
        });
    }

    /// The driver cannot say whether a module has run, so every sanitized one is named.
    fn find_unseen(&self, found: &dyn Fn(ImageId)) {
        let has_any = !lock(&self.known).fat_binaries.is_empty();
        if has_any {
            in_each_context(|_| self.load_all(&|image| _ = image.map(found)));
        }
    }

    fn wait(&self) {
        let is_watching = lock(&self.known).is_watching;
        if is_watching {
            in_each_context(Driver::wait);
        }
    }

    fn before_shutdown(&self, tracer: Option<&Tracer>) {
        if let Some(tracer) = tracer {
            tracer.leave_cuda();
        }
    }

    fn forked(&self) {
        self.heap.forget(|_| true);
        let known = &mut *lock(&self.known);
        *known = Known {
            fat_binaries: std::mem::take(&mut known.fat_binaries),
            last_number: known.last_number,
            ..Known::default()
        };
    }
}
