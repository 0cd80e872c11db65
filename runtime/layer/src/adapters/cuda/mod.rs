//! The adapter for the CUDA runtime, static or shared.
//!
//! The runtime turns a kernel's host stub into the driver's function; everything else goes through
//! the driver, which the runtime has loaded by then. Nothing here waits for the program's streams
//! or disturbs a capture.

mod driver;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context as _, Result};
use runtime_abi::layer::Runtimes;
use rustc_hash::FxHashSet;

use crate::process::{Layers, finish_before_shutdown};
use crate::sanitizer::{Depth, Source};
use crate::system::library::{CUDA_DRIVER, Library, Pin};
use crate::system::{lock, or_stop};

use driver::{Cudart, Driver};

/// The adapter's part of the process's state.
#[derive(Default)]
pub struct Adapter {
    driver: OnceLock<&'static Driver>,
    /// Never held across a call of the runtime or the driver. Those may wait for the dynamic
    /// linker's lock, which a library's constructor holds while it registers here.
    known: Mutex<Known>,
    /// Keeps a second launch of a module waiting until the first has armed it.
    arming: Mutex<()>,
}

#[derive(Default)]
struct Known {
    /// The sanitized fat binaries, by numbers that are never used again.
    fat_binaries: BTreeMap<u64, FatBinary>,
    registrations: u64,
    /// Kernels that need no more work.
    kernels: FxHashSet<Loaded>,
    /// Modules that were armed, or are not sanitized.
    modules: FxHashSet<Loaded>,
    waits_at_exit: bool,
}

/// A fat binary, known by one of its kernels and the runtime that it is registered with.
#[derive(Clone, Copy)]
struct FatBinary {
    cudart: Cudart,
    kernel: usize,
}

/// A kernel or module in one context.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Loaded {
    loader: usize,
    context: u64,
    handle: usize,
}

/// Whether a loader's file uses CUDA, through the runtime or straight through the driver.
pub fn is_used(runtimes: &Runtimes) -> bool {
    // SYCL and OpenMP may load the driver too, but their launches are traced without it.
    let has_other_runtime = !runtimes.openmp.is_null() || !runtimes.sycl.is_null();
    runtimes.cuda_get_last_error.is_some()
        || !has_other_runtime && Library::loaded(Path::new(CUDA_DRIVER)).is_some()
}

/// Remembers a fat binary by one of its kernels.
pub fn register(layers: &Layers, runtimes: &Runtimes, kernel: usize) {
    let cudart = or_stop(Cudart::of(runtimes));
    let mut known = lock(&layers.cuda.known);
    known.registrations += 1;
    let number = known.registrations;
    known
        .fat_binaries
        .insert(number, FatBinary { cudart, kernel });
}

/// Arms a kernel's module in the current context.
pub fn prepare(layers: &Layers, runtimes: &Runtimes, kernel: usize) {
    let cudart = or_stop(Cudart::of(runtimes));
    if !is_prepared(layers, cudart, kernel) {
        or_stop(arm(layers, cudart, kernel).context("CUDA"));
    }
}

/// Arms every module in the current context, since a graph may launch any kernel.
///
/// That calls the runtimes of other libraries, which another thread may be closing. Drop the pins
/// outside the layer: the last one runs its library's destructors, which enter the layer again.
pub fn prepare_all(layers: &Layers) -> Vec<Pin> {
    let fat_binaries = lock(&layers.cuda.known).fat_binaries.clone();
    let mut pins = Vec::new();
    for (number, FatBinary { cudart, kernel }) in fat_binaries {
        if is_prepared(layers, cudart, kernel) {
            continue;
        }
        pins.extend(Pin::of(cudart.loader));
        let is_still_loaded = lock(&layers.cuda.known).fat_binaries.contains_key(&number);
        if is_still_loaded {
            or_stop(arm(layers, cudart, kernel).context("CUDA"));
        }
    }
    pins
}

fn is_prepared(layers: &Layers, cudart: Cudart, kernel: usize) -> bool {
    let context = layers
        .cuda
        .driver
        .get()
        .and_then(|driver| driver.current_context().ok());
    context.is_some_and(|context| {
        let kernel = Loaded {
            loader: cudart.loader,
            context: context.id,
            handle: kernel,
        };
        lock(&layers.cuda.known).kernels.contains(&kernel)
    })
}

fn arm(layers: &Layers, cudart: Cudart, kernel: usize) -> Result<()> {
    let known = || lock(&layers.cuda.known);
    let loaded = |context, handle| Loaded {
        loader: cudart.loader,
        context,
        handle,
    };
    // With no driver, no device or no code for it, the launch fails too, with the runtime's error.
    let Some(function) = cudart.function(kernel) else {
        return Ok(());
    };
    let driver = match layers.cuda.driver.get() {
        Some(driver) => driver,
        None => {
            let driver = Driver::loaded()?;
            layers.cuda.driver.get_or_init(|| driver)
        }
    };
    let context = driver.current_context()?;
    let module = driver.outside_capture(|| driver.module_of(function))?;
    let arming = lock(&layers.cuda.arming);
    let is_new = known().modules.insert(loaded(context.id, module));
    let mut is_first = false;
    if is_new && let Some(state) = driver.outside_capture(|| driver.state_of(module))? {
        let (sink, sink_address) = driver.outside_capture(|| driver.pinned_sink())?;
        let device = Box::new(context);
        let source = Source {
            device,
            state,
            sink,
            sink_address,
            owner: 0,
            spare_catalog: None,
        };
        layers.sanitizer.arm(source)?;
        is_first = !std::mem::replace(&mut known().waits_at_exit, true);
    }
    drop(arming);
    if is_first {
        finish_before_shutdown();
    }
    known().kernels.insert(loaded(context.id, kernel));
    Ok(())
}

/// A reset drops the context's modules, its pinned memory and its trace records.
pub fn before_reset(layers: &Layers) {
    let driver = Driver::loaded().ok();
    if let Some(context) = driver.and_then(|driver| driver.current_context().ok()) {
        context.wait();
        layers.collect(Depth::AllRecords);
        lock(&layers.cuda.known).keep(|loaded| loaded.context != context.id);
    }
    if let Some(tracer) = &layers.tracer {
        tracer.flush();
    }
}

/// A library is unloaded; another may be loaded at its addresses.
pub fn forget_loader(layers: &Layers, runtimes: &Runtimes) {
    let loader = std::ptr::from_ref(runtimes).addr();

    let mut known = lock(&layers.cuda.known);
    known
        .fat_binaries
        .retain(|_, fat_binary| fat_binary.cudart.loader != loader);
    known.keep(|loaded| loaded.loader != loader);
}

/// Waits for every device that is sanitized or traced.
pub fn wait_for_devices(layers: &Layers) {
    if (lock(&layers.cuda.known).waits_at_exit || layers.tracer.is_some())
        && let Ok(driver) = Driver::loaded()
    {
        driver.wait_for_devices();
    }
}

impl Known {
    fn keep(&mut self, wanted: impl Fn(&Loaded) -> bool) {
        self.kernels.retain(&wanted);
        self.modules.retain(&wanted);
    }
}
