//! Tests of `verify`, `inspect` and `exec clang`, on files that real tools build.

#[cfg(feature = "llvm22")]
mod bad_input;
#[cfg(feature = "llvm22")]
mod cached_links;
#[cfg(feature = "llvm22")]
mod clang;
#[cfg(feature = "llvm22")]
mod containers;
#[cfg(feature = "llvm22")]
mod counted_links;
#[cfg(feature = "llvm22")]
mod counts;
#[cfg(feature = "llvm22")]
mod exec;
#[cfg(feature = "llvm22")]
mod ignore_list;
#[cfg(feature = "llvm22")]
mod newer_llvm;
#[cfg(feature = "llvm22")]
mod partial_links;
#[cfg(feature = "llvm22")]
mod registered_kernels;
mod support;
#[cfg(feature = "llvm21")]
mod sycl;
#[cfg(feature = "llvm22")]
mod symbols;
