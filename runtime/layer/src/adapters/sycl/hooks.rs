//! The functions that libsycl calls in place of Unified Runtime's.
//!
//! Each has the signature of the function that it stands for, and passes its arguments on.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};

use anyhow::{Context, Result, ensure};
use runtime_abi::layer::Runtimes;

use super::adapter::Sycl;
use super::hooking::{array, must, real, with_event};
use super::runtime::{self, Handle, LocationCallback, QueueProperties, Status, Work};
use super::{heap_hooks, kernel_hooks, timing};
use crate::core::Core;
use crate::process::{with_adapter, with_core};
use crate::system::imports::Imports;
use crate::system::{lock, or_stop};

/// Hooks a loader's libsycl, if it has one that is not hooked already.
pub fn connect(runtimes: &Runtimes) {
    let address = runtimes.sycl.addr();
    with_adapter(|_, sycl: &Sycl| {
        // Loaders join in constructors, one at a time.
        if address != 0 && lock(&sycl.imports).is_none() {
            let needs = "cannot use this libsycl; the layer needs oneAPI 2025.3";
            let imports = or_stop(hook(address).context(needs));
            *lock(&sycl.imports) = Some(imports);
            sycl.timing.sites.locate_runtime(address);
        }
    });
}

fn hook(address: usize) -> Result<Imports> {
    let mut imports = Imports::of(address)?;
    // Other releases launch through other functions, and give this one other parameters.
    let is_launch = |name: &&str| name.starts_with("urEnqueue") && name.contains("KernelLaunch");
    let launches: Vec<_> = imports.names().filter(is_launch).collect();
    ensure!(
        launches == ["urEnqueueKernelLaunch"],
        "it launches kernels with {launches:?}"
    );
    let runtime = runtime::load(address)?;

    macro_rules! redirect {
        ($($name:ident => $hook:path,)*) => {$(
            let [hook, _] = [$hook, runtime.$name];
            // SAFETY: the array above compiles only if the two have one signature.
            unsafe { imports.redirect(stringify!($name), hook as *const ())? };
        )*};
    }
    redirect! {
        urProgramCreateWithIL => create_from_source,
        urProgramCreateWithBinary => create_from_binaries,
        urProgramLink => link,
        urProgramLinkExp => link_for_devices,
        urProgramGetNativeHandle => expose_program,
        urKernelCreate => kernel_hooks::create,
        urKernelCreateWithNativeHandle => kernel_hooks::adopt,
        urKernelGetNativeHandle => kernel_hooks::expose,
        urKernelGetInfo => kernel_hooks::describe,
        urKernelSetArgValue => kernel_hooks::set_value,
        urKernelSetArgPointer => kernel_hooks::set_pointer,
        urKernelSetArgLocal => kernel_hooks::set_local,
        urKernelSetArgMemObj => kernel_hooks::set_buffer,
        urCommandBufferAppendKernelLaunchExp => kernel_hooks::append,
        urUSMHostAlloc => heap_hooks::make_host,
        urUSMDeviceAlloc => heap_hooks::make_device,
        urUSMSharedAlloc => heap_hooks::make_shared,
        urUSMFree => heap_hooks::free,
        urEnqueueUSMMemcpy => heap_hooks::copy,
        urEnqueueUSMMemcpy2D => heap_hooks::copy_rows,
        urEnqueueUSMFill => heap_hooks::fill,
        urEnqueueUSMFill2D => heap_hooks::fill_rows,
        urEnqueueKernelLaunch => launch,
        urEnqueueCommandBufferExp => launch_graph,
        urEventWait => wait_for_events,
        urQueueFinish => wait_for_queue,
        urQueueCreate => create_queue,
        urQueueRelease => release_queue,
        urAdapterRelease => release_adapter,
        urLoaderConfigSetCodeLocationCallback => set_location_callback,
    }
    Ok(imports)
}

/// # Safety
/// If `status` is success, `out` must hold a program.
unsafe fn made(status: Status, out: *mut Handle, images: &[&[u8]], parts: &[Handle]) -> Status {
    if status == 0 {
        // SAFETY: the caller's promise.
        let program = unsafe { *out };
        must(|_, sycl| sycl.program_made(program, images, parts));
    }
    status
}

unsafe extern "C" fn create_from_source(
    context: Handle,
    code: *const u8,
    size: usize,
    properties: *const c_void,
    out: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let status = (real().urProgramCreateWithIL)(context, code, size, properties, out);
        made(status, out, &[array(code, size)], &[])
    }
}

unsafe extern "C" fn create_from_binaries(
    context: Handle,
    count: u32,
    devices: *const Handle,
    sizes: *const usize,
    binaries: *const *const u8,
    properties: *const c_void,
    out: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let create = real().urProgramCreateWithBinary;
        let status = create(context, count, devices, sizes, binaries, properties, out);
        let pairs = array(binaries, count as usize)
            .iter()
            .zip(array(sizes, count as usize));
        let images: Vec<_> = pairs.map(|(&binary, &size)| array(binary, size)).collect();
        made(status, out, &images, &[])
    }
}

unsafe extern "C" fn link(
    context: Handle,
    count: u32,
    parts: *const Handle,
    options: *const c_char,
    out: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let status = (real().urProgramLink)(context, count, parts, options, out);
        made(status, out, &[], array(parts, count as usize))
    }
}

unsafe extern "C" fn link_for_devices(
    context: Handle,
    device_count: u32,
    devices: *const Handle,
    count: u32,
    parts: *const Handle,
    options: *const c_char,
    out: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let link = real().urProgramLinkExp;
        let status = link(context, device_count, devices, count, parts, options, out);
        made(status, out, &[], array(parts, count as usize))
    }
}

unsafe extern "C" fn expose_program(program: Handle, out: *mut usize) -> Status {
    with_adapter(|_, sycl: &Sycl| sycl.program_exposed(program));
    // SAFETY: libsycl's own arguments.
    unsafe { (real().urProgramGetNativeHandle)(program, out) }
}

/// Arms some work, has `enqueue` give it to the queue, and traces it.
///
/// # Safety
/// `event` must be null or writable, and `enqueue` must put an event where it is told to.
unsafe fn submit(
    queue: Handle,
    work: Work,
    sizes: [&[usize]; 2],
    event: *mut Handle,
    enqueue: impl FnOnce(*mut Handle) -> Status,
) -> Status {
    let prepared = with_adapter(|core, sycl: &Sycl| {
        let blocks = or_stop(sycl.before_launch(core, queue, work).context("SYCL"));
        (blocks, core.tracer.as_ref().map(|tracer| tracer.now()))
    });
    let Some((blocks, start)) =
        prepared.filter(|(blocks, start)| !blocks.is_empty() || start.is_some())
    else {
        return enqueue(event);
    };
    let note = |core: &Core, sycl: &Sycl, event| {
        sycl.uses.note(real(), event, &blocks);
        if let Some((tracer, start)) = core.tracer.as_ref().zip(start) {
            let launched = timing::Launched {
                queue,
                work,
                event,
                start,
                sizes,
            };
            sycl.timing.trace_launch(tracer, real(), &launched);
        }
    };
    // SAFETY: the caller's promise.
    unsafe { with_event(event, enqueue, note) }
}

unsafe extern "C" fn launch(
    queue: Handle,
    kernel: Handle,
    rank: u32,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
    property_count: u32,
    properties: *const c_void,
    wait_count: u32,
    waits: *const Handle,
    event: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let sizes = [global, local].map(|sizes| array(sizes, rank as usize));
        let status = submit(queue, Work::Kernel(kernel), sizes, event, |event| {
            (real().urEnqueueKernelLaunch)(
                queue,
                kernel,
                rank,
                offset,
                global,
                local,
                property_count,
                properties,
                wait_count,
                waits,
                event,
            )
        });
        must(|_, sycl| sycl.kernels.launched(real(), kernel));
        status
    }
}

unsafe extern "C" fn launch_graph(
    queue: Handle,
    graph: Handle,
    wait_count: u32,
    waits: *const Handle,
    event: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        submit(queue, Work::Graph, [&[], &[]], event, |event| {
            (real().urEnqueueCommandBufferExp)(queue, graph, wait_count, waits, event)
        })
    }
}

unsafe extern "C" fn wait_for_events(count: u32, events: *const Handle) -> Status {
    // SAFETY: libsycl's own arguments.
    let status = unsafe { (real().urEventWait)(count, events) };
    with_adapter(|core, sycl: &Sycl| sycl.waited(core));
    status
}

unsafe extern "C" fn wait_for_queue(queue: Handle) -> Status {
    // SAFETY: libsycl's own argument.
    let status = unsafe { (real().urQueueFinish)(queue) };
    with_adapter(|core, sycl: &Sycl| sycl.waited(core));
    status
}

unsafe extern "C" fn create_queue(
    context: Handle,
    device: Handle,
    properties: *const QueueProperties,
    out: *mut Handle,
) -> Status {
    let create = real().urQueueCreate;
    // SAFETY: libsycl's own arguments, or a copy of its properties with one more flag.
    unsafe {
        if with_core(|core| core.tracer.is_some()) == Some(true)
            && create(
                context,
                device,
                &QueueProperties::with_profiling(properties.as_ref()),
                out,
            ) == 0
        {
            return 0;
        }
        create(context, device, properties, out)
    }
}

unsafe extern "C" fn release_queue(queue: Handle) -> Status {
    with_adapter(|core, sycl: &Sycl| sycl.before_queue_release(core, queue));
    // SAFETY: libsycl's own argument.
    unsafe { (real().urQueueRelease)(queue) }
}

unsafe extern "C" fn release_adapter(adapter: Handle) -> Status {
    with_adapter(|core, sycl: &Sycl| sycl.before_adapter_release(core));
    // SAFETY: libsycl's own argument.
    unsafe { (real().urAdapterRelease)(adapter) }
}

unsafe extern "C" fn set_location_callback(
    config: Handle,
    callback: LocationCallback,
    data: usize,
) -> Status {
    with_adapter(|_, sycl: &Sycl| sycl.timing.sites.set_callback(callback, data));
    // SAFETY: libsycl's own arguments.
    unsafe { (real().urLoaderConfigSetCodeLocationCallback)(config, callback, data) }
}
