//! One adapter for each offload runtime.
//!
//! Before an image's first launch on a device, its adapter finds the image's state variable, gets
//! host memory that the device can write to, and has the sanitizer arm the image.

pub mod cuda;
pub mod openmp;
pub mod sycl;
