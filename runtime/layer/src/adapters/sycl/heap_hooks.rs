//! The functions that libsycl calls in place of Unified Runtime's, to make, copy and free USM.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};

use anyhow::Result;

use super::adapter::Sycl;
use super::hooking::{must, real, with_event};
use super::runtime::{Handle, Status};
use crate::core::{Allocation, Core, DeviceId, Freeing, NewBlock, Standing};
use crate::errors::Memory;
use crate::process::{with_adapter, with_core};

/// Runs an allocation, again if the quarantine may be why it has failed, and notes the block.
///
/// # Safety
/// If `allocate` succeeds, `out` must hold the block's start.
unsafe fn make(
    function: &CStr,
    memory: Memory,
    context: Handle,
    size: usize,
    out: *mut u64,
    allocate: impl Fn() -> Status,
) -> Status {
    let mut status = allocate();
    // SAFETY: the caller's promise.
    let start = |status| if status == 0 { unsafe { *out } } else { 0 };
    if start(status) == 0 && with_core(Core::release_held) == Some(true) {
        status = allocate();
    }
    let note = |core: &Core, sycl: &Sycl| -> Result<()> {
        let context = sycl.context(context)?;
        let (call, is_the_programs) = sycl.timing.sites.call(core, function);
        let device = DeviceId::of::<Sycl>(context.handle(), 0);
        let new = NewBlock {
            allocation: Allocation {
                device,
                start: start(status),
                size: size as u64,
                memory,
                token: 0,
            },
            // That of `malloc`, or the least of a GPU runtime's pools.
            alignment: if context.is_cpu { 16 } else { 64 },
            is_ordered: false,
            lead: 0,
            owner: context.owner,
            standing: if is_the_programs {
                Standing::Made
            } else {
                Standing::Internal
            },
        };
        core.block_made(new, call);
        Ok(())
    };
    must(|core, sycl| {
        if start(status) != 0 && core.watches_heap() {
            note(core, sycl)
        } else {
            Ok(())
        }
    });
    status
}

pub unsafe extern "C" fn make_host(
    context: Handle,
    how: *const c_void,
    pool: Handle,
    size: usize,
    out: *mut u64,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        make(c"malloc_host", Memory::Host, context, size, out, || {
            (real().urUSMHostAlloc)(context, how, pool, size, out)
        })
    }
}

pub unsafe extern "C" fn make_device(
    context: Handle,
    device: Handle,
    how: *const c_void,
    pool: Handle,
    size: usize,
    out: *mut u64,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        make(c"malloc_device", Memory::Device, context, size, out, || {
            (real().urUSMDeviceAlloc)(context, device, how, pool, size, out)
        })
    }
}

pub unsafe extern "C" fn make_shared(
    context: Handle,
    device: Handle,
    how: *const c_void,
    pool: Handle,
    size: usize,
    out: *mut u64,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        make(c"malloc_shared", Memory::Shared, context, size, out, || {
            (real().urUSMSharedAlloc)(context, device, how, pool, size, out)
        })
    }
}

pub unsafe extern "C" fn free(context: Handle, start: u64) -> Status {
    let is_done = with_adapter(|core, sycl: &Sycl| {
        let owner = core
            .block_at(start)
            .is_some()
            .then(|| sycl.context(context).ok())
            .flatten()?
            .owner;
        let call = sycl.timing.sites.call(core, c"free").0;
        Some(match core.before_free::<Sycl>(start, owner, &call) {
            Freeing::Unknown => false,
            Freeing::Refused => true,
            Freeing::Live(allocation, _) => {
                sycl.uses.wait_for(real(), start);
                sycl.waited(core);
                let is_held = core.may_hold(allocation.size);
                core.block_freed(allocation, call, true, is_held.then_some(0));
                is_held
            }
        })
    });
    if is_done == Some(Some(true)) {
        0
    } else {
        // SAFETY: libsycl's own arguments.
        unsafe { (real().urUSMFree)(context, start) }
    }
}

/// The events that a command waits for, and where its own goes.
#[derive(Clone, Copy)]
struct Order(u32, *const Handle, *mut Handle);

/// Runs `enqueue` if the bytes that it writes and those that it reads are in bounds. Otherwise only its
/// place in the queue is kept.
///
/// # Safety
/// `queue` and `order` must be those of a command.
unsafe fn touch(
    function: &CStr,
    queue: Handle,
    order: Order,
    [to, from]: [(u64, usize); 2],
    enqueue: impl FnOnce(*mut Handle) -> Status,
) -> Status {
    let blocks = with_adapter(|core, sycl: &Sycl| {
        let may_touch = |(start, size): (u64, usize), is_write| {
            core.may_touch(start, size as u64, is_write, || {
                sycl.timing.sites.call(core, function).0
            })
        };
        (may_touch(to, true) && may_touch(from, false)).then(|| {
            Vec::from_iter(
                [to.0, from.0]
                    .into_iter()
                    .filter_map(|at| core.block_at(at)),
            )
        })
    });
    // SAFETY: the caller's promise.
    unsafe {
        match blocks {
            Some(None) => (real().urEnqueueEventsWait)(queue, order.0, order.1, order.2),
            Some(Some(blocks)) if !blocks.is_empty() => {
                with_event(order.2, enqueue, |_, sycl, event| {
                    sycl.uses.note(real(), event, &blocks)
                })
            }
            _ => enqueue(order.2),
        }
    }
}

/// The bytes from the first to the last of some rows.
fn rows(start: u64, pitch: usize, width: usize, height: usize) -> (u64, usize) {
    let size = height
        .checked_sub(1)
        .filter(|_| width != 0)
        .map(|before| before.saturating_mul(pitch).saturating_add(width));
    (start, size.unwrap_or(0))
}

pub unsafe extern "C" fn copy(
    queue: Handle,
    waits: bool,
    to: u64,
    from: u64,
    size: usize,
    count: u32,
    events: *const Handle,
    event: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        touch(
            c"memcpy",
            queue,
            Order(count, events, event),
            [(to, size), (from, size)],
            |event| (real().urEnqueueUSMMemcpy)(queue, waits, to, from, size, count, events, event),
        )
    }
}

pub unsafe extern "C" fn copy_rows(
    queue: Handle,
    waits: bool,
    to: u64,
    to_pitch: usize,
    from: u64,
    from_pitch: usize,
    width: usize,
    height: usize,
    count: u32,
    events: *const Handle,
    event: *mut Handle,
) -> Status {
    let both = [
        rows(to, to_pitch, width, height),
        rows(from, from_pitch, width, height),
    ];
    // SAFETY: libsycl's own arguments.
    unsafe {
        touch(
            c"ext_oneapi_memcpy2d",
            queue,
            Order(count, events, event),
            both,
            |event| {
                (real().urEnqueueUSMMemcpy2D)(
                    queue, waits, to, to_pitch, from, from_pitch, width, height, count, events,
                    event,
                )
            },
        )
    }
}

pub unsafe extern "C" fn fill(
    queue: Handle,
    to: u64,
    each: usize,
    pattern: *const c_void,
    size: usize,
    count: u32,
    events: *const Handle,
    event: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        touch(
            c"fill",
            queue,
            Order(count, events, event),
            [(to, size), (0, 0)],
            |event| (real().urEnqueueUSMFill)(queue, to, each, pattern, size, count, events, event),
        )
    }
}

pub unsafe extern "C" fn fill_rows(
    queue: Handle,
    to: u64,
    pitch: usize,
    each: usize,
    pattern: *const c_void,
    width: usize,
    height: usize,
    count: u32,
    events: *const Handle,
    event: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments.
    unsafe {
        touch(
            c"ext_oneapi_fill2d",
            queue,
            Order(count, events, event),
            [rows(to, pitch, width, height), (0, 0)],
            |event| {
                (real().urEnqueueUSMFill2D)(
                    queue, to, pitch, each, pattern, width, height, count, events, event,
                )
            },
        )
    }
}
