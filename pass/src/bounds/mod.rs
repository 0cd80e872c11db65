//! Bounds checks on device memory accesses.
