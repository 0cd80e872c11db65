//! What a loader calls when its file uses the CUDA runtime.

use std::ffi::c_void;
use std::path::Path;

use anyhow::Context;
use runtime_abi::layer::Runtimes;

use super::adapter::{Cuda, Kernel};
use super::cudart::{Cudart, loader_of};
use crate::process::{finish_at_start_of_exit, finish_before_shutdown, with_adapter};
use crate::system::library::{CUDA_DRIVER, Library};
use crate::system::or_stop;

/// Starts to trace CUDA, if there is a trace and a loader's file needs that.
pub fn connect(runtimes: &Runtimes) {
    trace(|| is_used(runtimes));
}

/// The same, for any part of the process.
pub fn trace(is_used: impl FnOnce() -> bool) {
    with_adapter(|core, cuda: &Cuda| {
        let Some(tracer) = &core.tracer else { return };
        cuda.watch();
        if tracer.follow_cuda(is_used(), finish_before_shutdown) {
            finish_before_shutdown();
            finish_at_start_of_exit();
        }
    });
}

/// Whether a loader's file uses CUDA, through the runtime or straight through the driver.
fn is_used(runtimes: &Runtimes) -> bool {
    // SYCL and OpenMP may load the driver too, but their launches are traced without it.
    let has_other_runtime = !runtimes.openmp.is_null() || !runtimes.sycl.is_null();
    runtimes.cuda_get_last_error.is_some()
        || !has_other_runtime && Library::loaded(Path::new(CUDA_DRIVER)).is_some()
}

/// A loader leaves.
pub fn forget(runtimes: &Runtimes) {
    with_adapter(|core, cuda: &Cuda| cuda.forget_loader(core, loader_of(runtimes)));
}

fn kernel(runtimes: &Runtimes, stub: *const c_void) -> Kernel {
    Kernel {
        cudart: or_stop(Cudart::of(runtimes)),
        stub: stub.addr(),
    }
}

/// Names a kernel of a fat binary that may be sanitized. Null says that the loader's fat binaries
/// are about to be unregistered.
pub extern "C" fn register(runtimes: &Runtimes, stub: *const c_void) {
    with_adapter(|core, cuda: &Cuda| {
        if !stub.is_null() {
            return cuda.add_fat_binary(kernel(runtimes, stub));
        }
        if core.may_search() {
            cuda.search_loader(core, loader_of(runtimes));
        }
        cuda.forget_loader(core, loader_of(runtimes));
    });
}

/// A kernel may run. Null stands for a graph, which may hold any kernel of any loader.
pub extern "C" fn prepare(runtimes: &Runtimes, stub: *const c_void) {
    with_adapter(|core, cuda: &Cuda| {
        if stub.is_null() {
            cuda.load_all(&|image| {
                or_stop(
                    image
                        .and_then(|image| core.image_in_use(image))
                        .context("CUDA"),
                );
            });
        } else {
            or_stop(cuda.prepare(core, kernel(runtimes, stub)).context("CUDA"));
        }
    });
}

/// A reset drops the context's modules, its pinned memory and its trace records.
pub extern "C" fn before_reset() {
    with_adapter(|core, cuda: &Cuda| {
        cuda.before_reset(core);
        core.flush_trace();
    });
}
