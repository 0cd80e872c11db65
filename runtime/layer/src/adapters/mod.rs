//! One adapter for each offload runtime.
//!
//! In each folder, `hooks` takes the runtime's calls and tells the core of them, and `adapter` holds
//! what is known of the runtime and gives the core its services.

pub mod cuda;
pub mod heap;
pub mod openmp;
mod sycl;

use runtime_abi::layer::Runtimes;

use crate::core::Adapter;

/// The adapters of a new core.
pub fn all() -> Vec<Box<dyn Adapter>> {
    vec![
        Box::<cuda::Cuda>::default(),
        Box::<openmp::OpenMp>::default(),
        Box::<sycl::Sycl>::default(),
    ]
}

/// A loader has joined, with the runtimes of its file.
pub fn connect(runtimes: &Runtimes) {
    openmp::connect(runtimes);
    sycl::connect(runtimes);
    cuda::connect(runtimes);
}

/// A loader's file is unloaded; another may be loaded at its addresses.
pub fn forget(runtimes: &Runtimes) {
    cuda::forget(runtimes);
}
