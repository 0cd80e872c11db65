//! What a loader calls when its file makes or frees a CUDA block, or launches a kernel that may use one.
#![allow(unsafe_code)]

use std::ffi::c_int;

use anyhow::{Context, Result};
use runtime_abi::layer::{Arguments, Call, CudaLaunch, CudaMemory, PLAIN};

use super::adapter::{Cuda, Kernel, current_device, in_context};
use super::binding::{self, IS_BOUND, Request};
use super::cudart::Cudart;
use super::memory::Functions;
use crate::adapters::heap::call_of;
use crate::core::{Core, Freeing, Standing};
use crate::errors::Memory;
use crate::process::with_adapter;
use crate::system::library::text;
use crate::system::or_stop;

/// The stand-in of `run` sees the same calls, further down.
fn is_left_to_stand_in() -> bool {
    with_adapter(|_, cuda: &Cuda| cuda.has_stand_in()).unwrap_or(false)
}

pub extern "C" fn made(call: &Call, start: u64, size: u64, family: CudaMemory, stream: usize) {
    if !is_left_to_stand_in() {
        block_made(call, start, size, family, stream);
    }
}

pub extern "C" fn free(call: &Call, start: u64, family: CudaMemory, stream: usize) -> c_int {
    (!is_left_to_stand_in() && block_freed(call, start, family, stream)).into()
}

pub fn block_made(call: &Call, start: u64, size: u64, family: CudaMemory, stream: usize) {
    with_adapter(|core, cuda: &Cuda| {
        or_stop(Functions::loaded().context("CUDA"));
        // A block that cannot be described stays unknown.
        let _ = current_device().and_then(|device| {
            let call = call_of(core, call);
            in_context(device, |_| {
                cuda.heap
                    .made(core, device, call, (start, size), family, stream)
            })
        });
    });
}

/// Tells whether the layer has dealt with the free.
pub fn block_freed(call: &Call, start: u64, family: CudaMemory, stream: usize) -> bool {
    let is_done = with_adapter(|core, cuda: &Cuda| {
        let call = call_of(core, call);
        let (allocation, standing) = match core.before_free::<Cuda>(start, 0, &call) {
            Freeing::Unknown => return false,
            Freeing::Refused => return true,
            Freeing::Live(allocation, standing) => (allocation, standing),
        };
        let stream = (family == CudaMemory::Ordered).then_some(stream);
        let is_suited = match allocation.memory {
            Memory::Host => family == CudaMemory::Pinned,
            Memory::Managed => family == CudaMemory::Device,
            _ => family != CudaMemory::Pinned,
        };
        // The runtime knows what it makes of the wrong call, and the block is confirmed before any use.
        if !is_suited {
            return false;
        }
        let is_captured = standing == Standing::Captured
            || stream.is_some_and(|stream| {
                Functions::loaded().is_ok_and(|all| all.is_capturing(stream))
            });
        let free = || {
            in_context(allocation.device, |_| {
                cuda.heap.free(core, allocation, call.clone(), stream)
            })
            .ok()
        };
        // After an error the runtime frees the block, and has the same error for the program.
        (!is_captured).then(free).flatten().unwrap_or_else(|| {
            core.block_freed(allocation, call.clone(), true, None);
            false
        })
    });
    is_done.unwrap_or(false)
}

/// # Safety
/// `launch` must hold the arguments of a launch of its kernel, and `out` must be writable.
pub unsafe extern "C" fn launch(launch: &CudaLaunch, out: *mut Arguments) -> c_int {
    let bound = with_adapter(|core, cuda| {
        // SAFETY: the caller's promise.
        or_stop(unsafe { bind(core, cuda, launch, out) }.context("CUDA"))
    });
    bound.unwrap_or(0)
}

/// # Safety
/// As for [`launch`].
unsafe fn bind(
    core: &Core,
    cuda: &Cuda,
    launch: &CudaLaunch,
    out: *mut Arguments,
) -> Result<c_int> {
    // SAFETY: a loader passes its own table.
    let cudart = Cudart::of(unsafe { &*launch.runtimes })?;
    // SAFETY: the function gives null, or a string that is ours to free.
    let symbol = || unsafe {
        let symbol = (launch.symbol_of)(launch.kernel);
        let copy = text(symbol);
        libc::free(symbol.cast());
        copy
    };
    let Some(kernel) = cuda.checked_kernel(
        core,
        Kernel {
            cudart,
            stub: launch.kernel.addr(),
        },
        symbol,
    )?
    else {
        return Ok(0);
    };
    let request = Request {
        values: launch.values,
        stream: launch.stream,
        sizes: launch.sizes,
        takes_proof: launch.takes_proof != 0,
    };
    // SAFETY: the caller's promise.
    let answer = unsafe { binding::bind(core, cuda, &kernel, &request, out) }?;
    // A twin's launch tells of itself.
    IS_BOUND.set(cuda.has_stand_in() && (answer & PLAIN != 0 || !kernel.signature().has_twin));
    Ok(answer)
}

/// Hints that are out of date only hide bugs, and a device that cannot take them fails the launch too.
pub extern "C" fn graph_launch(stream: usize) {
    with_adapter(|core, cuda: &Cuda| -> Result<()> {
        let device = current_device()?;
        if core.running(device, 0, false)? && !Functions::loaded()?.is_capturing(stream) {
            cuda.heap.order_after_refresh(device, stream)?;
        }
        Ok(())
    });
}
