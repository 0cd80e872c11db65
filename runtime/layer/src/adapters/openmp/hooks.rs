//! What a loader calls when its file uses libomptarget.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, anyhow};
use runtime_abi::layer::{Call, OpenMpLaunch, OpenMpMaps, Runtimes};

use super::adapter::{OpenMp, Region, device_of};
use super::descriptor::Registration;
use super::maps::Construct;
use super::runtime;
use super::tracing::{Ran, trace};
use crate::adapters::heap::call_of;
use crate::core::Core;
use crate::names::readable;
use crate::process::with_adapter;
use crate::system::{or_stop, warn};

/// Finds a loader's libomptarget, if it has one.
pub fn connect(runtimes: &Runtimes) {
    if !runtimes.openmp.is_null() {
        runtime::load(runtimes.openmp.addr());
    }
}

/// Gives the descriptor to register in place of the program's.
///
/// # Safety
/// `descriptor` must be a `__tgt_bin_desc` that stays valid until [`unregister`].
pub unsafe extern "C" fn register(descriptor: *mut c_void) -> *mut c_void {
    let registered = with_adapter(|_, openmp: &OpenMp| {
        // SAFETY: the caller's promise.
        let registration = or_stop(unsafe { Registration::new(descriptor) }.context("OpenMP"));
        let registered = registration.registered;
        openmp.add(registration);
        registered as *mut c_void
    });
    registered.unwrap_or(descriptor)
}

/// Gives what [`register`] gave.
pub extern "C" fn unregister(descriptor: *mut c_void) -> *mut c_void {
    let registered = with_adapter(|core, openmp: &OpenMp| openmp.remove(core, descriptor.addr()));
    (registered.flatten()).map_or(descriptor, |registered| registered as *mut c_void)
}

/// What is known of a launch before it runs.
struct Prepared {
    region: Region,
    device: i64,
    start: u64,
    watches_heap: bool,
}

/// Arms the device's images, runs the region, traces it and collects. With a null region, the
/// program has used the device in another way.
///
/// # Safety
/// `launch` must hold a function and the arguments for it.
pub unsafe extern "C" fn launch(launch: &OpenMpLaunch) -> c_int {
    let prepared =
        with_adapter(|core, openmp| or_stop(prepare(core, openmp, launch).context("OpenMP")));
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
    let prepared = prepared.flatten();
    // SAFETY: a launch of a known region is a call of `__tgt_target_kernel`.
    let mapped = (prepared.as_ref()).and_then(|prepared| unsafe { map_ahead(launch, prepared) });
    // SAFETY: the caller's promise.
    let status = unsafe { run(location, device, teams, threads, region, arguments) };
    with_adapter(|core, openmp| {
        if let Some(Prepared {
            region,
            device,
            start,
            ..
        }) = prepared
        {
            let ran = Ran {
                kernel: &region.symbol,
                device,
                start,
                offloaded: status == 0,
            };
            if let Some(tracer) = &core.tracer {
                // SAFETY: a launch of a known region is a call of `__tgt_target_kernel`.
                unsafe { trace(tracer, launch, &ran) };
            }
            check_outcome(openmp, &region, &ran);
        }
        core.waited();
    });
    mapped.iter().for_each(Construct::after_region);
    status
}

/// The start of libomptarget's `KernelArgsTy`, from its version 2 on.
#[repr(C)]
struct KernelArguments {
    version: u32,
    count: i32,
    arrays: [*const u64; 4],
    names: *const c_void,
    mappers: *const *const c_void,
    trip_count: u64,
    flags: u64,
}

/// Gets a region's blocks into the table. Gives its maps if they had to be carried out for that.
///
/// # Safety
/// `launch` must hold the arguments of a call of `__tgt_target_kernel`.
unsafe fn map_ahead(launch: &OpenMpLaunch, prepared: &Prepared) -> Option<Construct> {
    const NO_WAIT: u64 = 1;
    let device = c_int::try_from(prepared.device)
        .ok()
        .filter(|_| prepared.watches_heap)?;
    // SAFETY: the caller's promise. The compiler fills in the arguments anew for each launch.
    let (arguments, construct) = unsafe {
        let arguments = (*launch.arguments.cast::<u32>() >= 2)
            .then(|| &mut *launch.arguments.cast::<KernelArguments>())?;
        let KernelArguments {
            count,
            arrays: [bases, starts, sizes, types],
            names,
            mappers,
            ..
        } = *arguments;
        let maps = OpenMpMaps {
            location: launch.location,
            device: device.into(),
            count,
            bases,
            starts,
            sizes,
            types,
            names,
            mappers,
        };
        (
            arguments,
            Construct::new(maps, runtime::get().ok()?, device),
        )
    };
    let call = Call {
        function: c"a map clause".as_ptr(),
        caller: launch.caller,
    };
    let has_mapped = construct.before_region(|core| call_of(core, &call));
    // The maps must end after the region. It is still a task of its own.
    if has_mapped {
        arguments.flags &= !NO_WAIT;
    }
    with_adapter(|core, _: &OpenMp| {
        if let Err(error) = core.running(device_of(device), 0, true) {
            core.warn_of_fewer_checks(&prepared.region.symbol, &format!("{error:#}"));
        }
    });
    has_mapped.then_some(construct)
}

fn prepare(core: &Core, openmp: &OpenMp, launch: &OpenMpLaunch) -> Result<Option<Prepared>> {
    let runtime = runtime::get();
    let device = runtime
        .as_ref()
        .ok()
        .and_then(|runtime| runtime.device(launch.device));
    if let Some(device) = device {
        openmp.arm_all(core, device)?;
    }
    let region = (!launch.region.is_null()).then(|| openmp.region(launch.region.addr(), device));
    let Some(region) = region.flatten() else {
        return Ok(None);
    };
    if region.is_sanitized {
        runtime?;
    }
    Ok(Some(Prepared {
        watches_heap: region.is_armed && core.watches_heap(),
        region,
        device: device.map_or(launch.device, i64::from),
        start: core.tracer.as_ref().map_or(0, |tracer| tracer.now()),
    }))
}

/// A sanitized region must not run unchecked without the user knowing.
fn check_outcome(openmp: &OpenMp, region: &Region, ran: &Ran) {
    if !region.is_sanitized || region.is_armed && ran.offloaded {
        return;
    }
    let (kernel, device) = (readable(&region.symbol), ran.device);
    if ran.offloaded {
        or_stop(Err(anyhow!(
            "OpenMP: {kernel} ran on device {device}, where its records cannot be reached; the \
             sanitizer needs libomptarget 19 or later"
        )))
    } else if !openmp.has_warned_of_fallback.swap(true, Ordering::Relaxed) {
        warn(format!(
            "{kernel} runs on the host, where nothing is checked; OMP_TARGET_OFFLOAD=mandatory \
             makes a missing device an error"
        ));
    }
}
