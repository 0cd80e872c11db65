//! The adapter for libomptarget, on any of its devices.
//!
//! libomptarget knows a device variable only through an offload entry, so a sanitized image is
//! registered with one more: the state variable's.
#![allow(unsafe_code)]

mod descriptor;
mod runtime;

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};
use runtime_abi::layer::OpenMpLaunch;

use crate::names::readable;
use crate::process::{Layers, finish_before_shutdown, with_layers};
use crate::sanitizer::{Depth, Source};
use crate::system::library::{Library, text};
use crate::system::{lock, or_stop, warn};
use crate::tracer::{CallSite, Launch};
use descriptor::Registration;
use runtime::{Runtime, Target};

/// The adapter's part of the process's state.
#[derive(Default)]
pub struct Adapter {
    runtime: OnceLock<Result<Runtime>>,
    /// Never held across a call of libomptarget. That may wait for the dynamic linker's lock,
    /// which a library's constructor holds while it registers here.
    libraries: Mutex<Vec<Arc<OffloadLibrary>>>,
    warned_of_fallback: AtomicBool,
}

/// One call of `__tgt_register_lib`.
struct OffloadLibrary {
    registration: Registration,
    armed_devices: Mutex<Vec<c_int>>,
}

/// What is known of a launch before it runs.
struct Prepared {
    kernel: &'static std::ffi::CStr,
    device: i64,
    sanitized: bool,
    armed: bool,
    start: u64,
}

/// Finds the functions of the libomptarget that holds `address`, unless that is zero.
pub fn connect(layers: &Layers, address: usize) {
    if address != 0 {
        layers
            .openmp
            .runtime
            .get_or_init(|| Runtime::load(&Library::containing(address)?));
    }
}

/// Gives the descriptor to register in place of the program's.
///
/// # Safety
/// `descriptor` must be a `__tgt_bin_desc` that stays valid until [`unregister`].
pub unsafe fn register(layers: &Layers, descriptor: *mut c_void) -> *mut c_void {
    // SAFETY: the caller's promise.
    let registration = or_stop(unsafe { Registration::new(descriptor) }.context("OpenMP"));
    let registered = registration.registered;
    lock(&layers.openmp.libraries).push(Arc::new(OffloadLibrary {
        registration,
        armed_devices: Mutex::default(),
    }));
    registered as *mut c_void
}

/// Collects for the last time, and gives what [`register`] gave.
pub fn unregister(layers: &Layers, descriptor: *mut c_void) -> *mut c_void {
    layers.collect(Depth::HostMemoryOnly);
    layers.sanitizer.retire(descriptor.addr());
    let mut libraries = lock(&layers.openmp.libraries);
    match libraries
        .iter()
        .position(|library| library.registration.original == descriptor.addr())
    {
        Some(at) => libraries.remove(at).registration.registered as *mut c_void,
        None => descriptor,
    }
}

/// Arms the region's image, runs the region, traces it and collects.
///
/// # Safety
/// `launch` must hold the arguments of a call of `__tgt_target_kernel`.
pub unsafe fn launch(launch: &OpenMpLaunch) -> c_int {
    let prepared = with_layers(|layers| or_stop(prepare(layers, launch).context("OpenMP")));
    let OpenMpLaunch {
        run,
        location,
        device,
        teams,
        threads,
        region,
        arguments,
        ..
    } = *launch;
    // SAFETY: the program made this very call.
    let status = unsafe { run(location, device, teams, threads, region, arguments) };
    with_layers(|layers| {
        if let Some(prepared) = prepared.flatten() {
            // SAFETY: as above.
            unsafe { trace(layers, launch, &prepared, status == 0) };
            check_outcome(layers, &prepared, status == 0);
        }
        layers.synchronized();
    });
    status
}

fn prepare(layers: &Layers, launch: &OpenMpLaunch) -> Result<Option<Prepared>> {
    let found = lock(&layers.openmp.libraries).iter().find_map(|library| {
        Some((
            *library.registration.kernels.get(&launch.region.addr())?,
            Arc::clone(library),
        ))
    });
    let Some((kernel, library)) = found else {
        return Ok(None);
    };
    let sanitized = library.registration.state.is_some();
    let target = match layers.openmp.runtime.get() {
        Some(Ok(runtime)) => runtime.target(launch.device),
        Some(Err(error)) if sanitized => return Err(anyhow!("cannot use libomptarget: {error}")),
        _ => None,
    };
    let armed = match target {
        Some(target) => arm(layers, &library, target)?,
        None => false,
    };
    let device = target.map_or(launch.device, |target| target.number.into());
    let start = layers.tracer.as_ref().map_or(0, |tracer| tracer.now());
    Ok(Some(Prepared {
        kernel,
        device,
        sanitized,
        armed,
        start,
    }))
}

/// Arms the image once. Gives `false` if the library is not sanitized, or has no image for the device.
fn arm(layers: &Layers, library: &OffloadLibrary, target: Target) -> Result<bool> {
    let mut armed_devices = lock(&library.armed_devices);
    if armed_devices.contains(&target.number) {
        return Ok(true);
    }
    let registration = &library.registration;
    let Some(state) = registration.state.and_then(|host| target.address_of(host)) else {
        return Ok(false);
    };
    let sink = target.sink()?;
    layers.sanitizer.arm(Source {
        device: Box::new(Target {
            is_cpu: registration.has_host_image,
            ..target
        }),
        state,
        sink_address: sink.address() as u64,
        sink,
        owner: registration.original,
        spare_catalog: registration.catalog,
    })?;
    if armed_devices.is_empty() {
        finish_before_shutdown();
    }
    armed_devices.push(target.number);
    Ok(true)
}

/// A sanitized region must not run unchecked without the user knowing.
fn check_outcome(layers: &Layers, prepared: &Prepared, offloaded: bool) {
    if !prepared.sanitized || prepared.armed && offloaded {
        return;
    }
    let kernel = readable(&prepared.kernel.to_string_lossy());
    if offloaded {
        let device = prepared.device;
        or_stop(Err(anyhow!(
            "OpenMP: {kernel} ran on device {device}, where its records cannot be reached; the \
             sanitizer needs libomptarget 19 or later"
        )))
    } else if !layers
        .openmp
        .warned_of_fallback
        .swap(true, Ordering::Relaxed)
    {
        warn(format!(
            "{kernel} runs on the host, where nothing is checked; OMP_TARGET_OFFLOAD=mandatory \
             makes a missing device an error"
        ));
    }
}

unsafe fn trace(layers: &Layers, launch: &OpenMpLaunch, prepared: &Prepared, offloaded: bool) {
    /// `ident_t`.
    #[repr(C)]
    struct Location {
        numbers: [i32; 4],
        source: *const std::ffi::c_char,
    }
    let Some(tracer) = &layers.tracer else { return };
    let time = prepared.start..tracer.now();
    // SAFETY: the caller passes on the compiler's location, or null.
    let source = unsafe {
        launch
            .location
            .cast::<Location>()
            .as_ref()
            .map(|at| text(at.source))
    };
    let kernel = prepared.kernel.to_string_lossy();
    let mut site = CallSite {
        return_address: launch.caller.addr(),
        ..CallSite::default()
    };
    // It is `;file;function;line;column;;`, with `unknown` and zeros if built without -g.
    let fields: Vec<_> = source
        .iter()
        .flat_map(|source| source.rsplitn(6, ';'))
        .collect();
    if let ["", "", _, line, function, file] = fields[..]
        && let Ok(line @ 1..) = line.parse()
    {
        site.file = file.strip_prefix(';').unwrap_or(file).to_owned();
        (site.function, site.line) = (function.to_owned(), line);
    }
    let details = [
        ("device", prepared.device.into()),
        ("teams", launch.teams.into()),
        ("thread_limit", launch.threads.into()),
        ("offloaded", offloaded.into()),
    ];
    tracer.launch(&Launch {
        runtime: "openmp",
        kernel: &kernel,
        time,
        site,
        details: &details,
    });
}
