//! `exec --sanitize=bounds` from source to report: on the OpenMP host target and a simulated
//! CUDA device in the LLVM 22 build, and on the SYCL CPU device in the LLVM 21 build.

mod heap_cases;
mod model;

#[cfg(feature = "llvm22")]
mod cuda_heap;
#[cfg(feature = "llvm22")]
mod frames;
#[cfg(feature = "llvm22")]
mod openmp;
#[cfg(feature = "llvm22")]
mod openmp_heap;
#[cfg(feature = "llvm22")]
mod proofs;
#[cfg(feature = "llvm22")]
mod ptx_to_c;
#[cfg(feature = "llvm22")]
mod regions;
#[cfg(feature = "llvm22")]
mod released;
#[cfg(feature = "llvm22")]
mod simulated;
#[cfg(feature = "llvm22")]
mod stand_in;

#[cfg(feature = "llvm21")]
#[expect(
    dead_code,
    reason = "shared with the icpx tests, for its cache of objects"
)]
#[path = "../icpx/harness.rs"]
mod harness;
#[cfg(feature = "llvm21")]
mod sycl;
#[cfg(feature = "llvm21")]
mod sycl_heap;
