//! What a loader calls when its file makes or frees a CUDA block, or launches a kernel that may use one.
#![allow(unsafe_code)]

use std::ffi::c_int;

use anyhow::{Context, Result};
use runtime_abi::layer::{Arguments, BOUND, Call, CudaLaunch, CudaMemory, PROVED};

use super::adapter::{Cuda, Kernel, current_device, in_context};
use super::cudart::Cudart;
use super::memory::Functions;
use crate::adapters::heap::call_of;
use crate::core::{self, Argument, Core, Freeing, Launch, Standing};
use crate::errors::Memory;
use crate::process::with_adapter;
use crate::system::library::text;
use crate::system::or_stop;

/// The stream of a graph's node.
const NO_STREAM: usize = usize::MAX;

pub extern "C" fn made(call: &Call, start: u64, size: u64, family: CudaMemory, stream: usize) {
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

pub extern "C" fn free(call: &Call, start: u64, family: CudaMemory, stream: usize) -> c_int {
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
    is_done.unwrap_or(false).into()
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
    let signature = kernel.signature();
    let count = signature.parameters as usize;
    if launch.values.is_null() && count != 0 {
        return Ok(0);
    }
    let is_proved = |is_trial| -> Result<bool> {
        let values = match signature.has_twin || signature.looks_up {
            // SAFETY: the caller's promise.
            true => unsafe { pass_bounds(core, cuda, &kernel, launch, is_trial, out)? },
            false => launch.values,
        };
        Ok(
            kernel.is_proved(&launch.sizes, |parameter, offset, length| {
                let mut bytes = [0; 8];
                // SAFETY: the compiler has taken each input of a claim, of at most 8 bytes, from a parameter.
                unsafe {
                    let from = (*values.add(parameter as usize)).add(offset as usize);
                    from.copy_to_nonoverlapping(bytes.as_mut_ptr(), length as usize);
                }
                u64::from_le_bytes(bytes)
            }),
        )
    };
    let is_proved = launch.takes_proof != 0 && kernel.may_need_no_bounds() && is_proved(true)?
        || is_proved(false)?;
    Ok(c_int::from(signature.has_twin) * BOUND + c_int::from(is_proved) * PROVED)
}

/// Gives the arguments of the kernel's twin, or its own if it has none.
///
/// # Safety
/// As for [`launch`].
unsafe fn pass_bounds(
    core: &Core,
    cuda: &Cuda,
    kernel: &core::Kernel,
    launch: &CudaLaunch,
    is_trial: bool,
    out: *mut Arguments,
) -> Result<*const *const u8> {
    let (signature, mut all) = (kernel.signature(), launch.values);
    let count = signature.parameters as usize;
    let is_deferred =
        launch.stream == NO_STREAM || !is_trial && Functions::loaded()?.is_capturing(launch.stream);
    // SAFETY: a signature's roots lie within its kernel's parameters, and it has no more of either than
    // `out` has room for. The words are written before they are read.
    unsafe {
        let pointers = signature.roots.iter().map(|root| {
            let argument = *launch.values.add(root.parameter as usize);
            Argument::Pointer(
                argument
                    .add(root.offset as usize)
                    .cast::<u64>()
                    .read_unaligned(),
            )
        });
        let (words, word_count) = (
            (&raw mut (*out).words).cast::<u64>(),
            1 + 3 * signature.roots.len(),
        );
        words.write_bytes(0, word_count);
        let how = Launch {
            owner: 0,
            is_deferred,
            is_trial,
        };
        core.launching(
            kernel,
            how,
            pointers,
            std::slice::from_raw_parts_mut(words, word_count),
        );
        if signature.has_twin {
            let values = (&raw mut (*out).values).cast::<*const u8>();
            (0..count).for_each(|index| values.add(index).write(*launch.values.add(index)));
            (0..word_count)
                .for_each(|index| values.add(count + index).write(words.add(index).cast()));
            all = values;
        }
    }
    if signature.looks_up && !is_deferred {
        // If the stream is bad, the launch will say so.
        let _ = cuda
            .heap
            .order_after_refresh(kernel.device(), launch.stream);
    }
    Ok(all)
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
