//! The driver's launches, which run a kernel's twin in its place.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use runtime_abi::layer::{Arguments, BOUND, PLAIN, PROVED};
use runtime_abi::sanitizer::Spare;

use super::kernels::{Checked, SETTINGS_VERSION};
use super::real::replacements;
use crate::adapters::cuda::adapter::Cuda;
use crate::adapters::cuda::binding::{IS_BOUND, Request, bind};
use crate::core::Core;
use crate::process::with_adapter;
use crate::system::or_stop;
use crate::system::tally::tally;

const ERROR_COOPERATIVE_LAUNCH_TOO_LARGE: c_int = 720;

pub type Values = *const *const u8;

/// The start of `CUlaunchConfig`.
#[repr(C)]
pub struct Config {
    sizes: [u32; 7],
    stream: usize,
}

/// What runs in place of a kernel.
#[derive(Default)]
struct Choice {
    /// The copies that take the twin's arguments, to be tried in turn.
    copies: [Option<usize>; 2],
    /// Whether the launch has its checks if it falls to the kernel itself.
    is_checked_anyway: bool,
}

/// # Safety
/// As for [`launch`], and `out` must be writable.
unsafe fn choose(
    core: &Core,
    cuda: &Cuda,
    handle: usize,
    mut request: Request,
    out: *mut Arguments,
) -> Result<Choice> {
    let as_it_is = |is_checked_anyway| {
        Ok(Choice {
            is_checked_anyway,
            ..Choice::default()
        })
    };
    let Some(checked) = Checked::of(core, handle)? else {
        return as_it_is(false);
    };
    let Some(kernel) = &checked.kernel else {
        return as_it_is(true);
    };
    let (signature, threads) = (
        kernel.signature(),
        request.sizes[3..6]
            .iter()
            .fold(1, |all: u64, &size| all.saturating_mul(size)),
    );
    let fitting = |spare| checked.fitting(spare, threads);
    let proved = (!signature.claims.is_empty() && !signature.proved_is_plain)
        .then(|| fitting(Spare::Proved))
        .flatten();
    request.takes_proof = proved.is_some();
    // SAFETY: the caller's promise.
    let answer = unsafe { bind(core, cuda, kernel, &request, out) }?;
    if answer & PLAIN != 0 || !signature.has_twin {
        return as_it_is(true);
    } else if answer & BOUND == 0 {
        return as_it_is(!signature.is_plain);
    }
    let first = proved
        .filter(|_| answer & PROVED != 0)
        .or_else(|| fitting(Spare::Bounded))
        .or_else(|| fitting(Spare::Registers64));
    let smaller = (!signature.is_plain)
        .then(|| fitting(Spare::Registers32))
        .flatten();
    Ok(Choice {
        copies: [first, smaller],
        is_checked_anyway: !signature.is_plain,
    })
}

/// Calls `go` with the function and the arguments to launch, and counts the launch.
///
/// # Safety
/// `values` must be null, or hold the arguments of the kernel `handle`.
pub unsafe fn launch(
    handle: usize,
    values: Values,
    sizes: [u32; 7],
    stream: usize,
    go: impl Fn(usize, Values) -> c_int,
) -> c_int {
    let mut room = MaybeUninit::<Arguments>::uninit();
    let request = Request {
        values,
        stream,
        sizes: sizes.map(u64::from),
        takes_proof: false,
    };
    let choice = match IS_BOUND.take() {
        true => Some(Choice {
            is_checked_anyway: true,
            ..Choice::default()
        }),
        false => with_adapter(|core, cuda| {
            // SAFETY: the caller's promise.
            let choice = unsafe { choose(core, cuda, handle, request, room.as_mut_ptr()) };
            or_stop(choice.context("CUDA"))
        }),
    };
    let Some(choice) = choice else {
        return go(handle, values);
    };
    // SAFETY: only the field's address is taken.
    let bound = unsafe { &raw const (*room.as_ptr()).values }.cast();
    let mut tries = choice
        .copies
        .into_iter()
        .flatten()
        .map(|copy| go(copy, bound));
    let copied = tries.find(|&status| status != ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
    let status = copied.unwrap_or_else(|| go(handle, values));
    if let Some(tally) = tally().filter(|_| status == 0) {
        let count = if copied.is_some() || choice.is_checked_anyway {
            &tally.checked
        } else {
            &tally.unchecked
        };
        count.fetch_add(1, Ordering::Relaxed);
    }
    status
}

fn changed_settings(status: c_int) -> c_int {
    SETTINGS_VERSION.fetch_add(1, Ordering::AcqRel);
    status
}

replacements! { real;
    fn [cuLaunchKernel, cuLaunchKernel_ptsz](kernel: usize, a: u32, b: u32, c: u32, x: u32, y: u32, z: u32, shared: u32, stream: usize, values: Values, extra: usize) {
        let go = |kernel, values| (real.function)(kernel, a, b, c, x, y, z, shared, stream, values, extra);
        // SAFETY: the driver asks the same of them.
        unsafe { launch(kernel, values, [a, b, c, x, y, z, shared], real.stream(stream), go) }
    }
    fn [cuLaunchCooperativeKernel, cuLaunchCooperativeKernel_ptsz](kernel: usize, a: u32, b: u32, c: u32, x: u32, y: u32, z: u32, shared: u32, stream: usize, values: Values) {
        let go = |kernel, values| (real.function)(kernel, a, b, c, x, y, z, shared, stream, values);
        // SAFETY: the driver asks the same of them.
        unsafe { launch(kernel, values, [a, b, c, x, y, z, shared], real.stream(stream), go) }
    }
    fn [cuLaunchKernelEx, cuLaunchKernelEx_ptsz](config: *const Config, kernel: usize, values: Values, extra: usize) {
        let go = |kernel, values| (real.function)(config, kernel, values, extra);
        // SAFETY: the driver asks the same of them.
        unsafe { config.as_ref().map_or_else(|| go(kernel, values), |config| launch(kernel, values, config.sizes, real.stream(config.stream), go)) }
    }
    fn [cuFuncSetAttribute](function: usize, attribute: c_int, value: c_int) {
        changed_settings((real.function)(function, attribute, value))
    }
    fn [cuFuncSetCacheConfig](function: usize, preference: c_int) {
        changed_settings((real.function)(function, preference))
    }
    fn [cuKernelSetAttribute](attribute: c_int, value: c_int, kernel: usize, device: c_int) {
        changed_settings((real.function)(attribute, value, kernel, device))
    }
}
