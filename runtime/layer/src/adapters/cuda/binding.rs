//! Gives a launch the bounds of its arguments, and tries to prove it, whichever call it came by.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_int;

use anyhow::Result;
use runtime_abi::layer::{Arguments, BOUND, PLAIN, PROVED};

use super::adapter::Cuda;
use super::memory::Functions;
use crate::core::{self, Argument, Core, Launch};

/// The stream of a graph's node.
pub const NO_STREAM: usize = usize::MAX;

thread_local! {
    /// A loader has bound the launch that this thread is about to pass to the driver.
    pub static IS_BOUND: Cell<bool> = const { Cell::new(false) };
}

/// The fields of a `CudaLaunch` that do not depend on a loader.
pub struct Request {
    pub values: *const *const u8,
    pub stream: usize,
    pub sizes: [u64; 7],
    pub takes_proof: bool,
}

/// Gives the answer to a `CudaLaunch`.
///
/// # Safety
/// `launch` must hold the arguments of a launch of `kernel`, and `out` must be writable.
pub unsafe fn bind(
    core: &Core,
    cuda: &Cuda,
    kernel: &core::Kernel,
    launch: &Request,
    out: *mut Arguments,
) -> Result<c_int> {
    let signature = kernel.signature();
    let count = signature.parameters as usize;
    if launch.values.is_null() && count != 0 {
        return Ok(0);
    }
    let is_proved = |is_trial| -> Result<bool> {
        let values = match signature.has_twin || signature.looks_up {
            // SAFETY: the caller's promise.
            true => unsafe { pass_bounds(core, cuda, kernel, launch, is_trial, out)? },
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
    let takes_proof = launch.takes_proof || signature.proved_is_plain;
    let is_proved =
        takes_proof && kernel.may_need_no_bounds() && is_proved(true)? || is_proved(false)?;
    if is_proved && signature.proved_is_plain {
        kernel.runs_plain();
        return Ok(PLAIN);
    }
    Ok(c_int::from(signature.has_twin) * BOUND + c_int::from(is_proved) * PROVED)
}

/// Gives the arguments of the kernel's twin, or its own if it has none.
///
/// # Safety
/// As for [`bind`].
unsafe fn pass_bounds(
    core: &Core,
    cuda: &Cuda,
    kernel: &core::Kernel,
    launch: &Request,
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
