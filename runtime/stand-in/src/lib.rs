//! Stands in for the CUDA driver's functions and for run-time compilers, in a program that was not rebuilt.
//!
//! Every process of a run has it, so it does nothing until one asks for such a function. A program gets
//! those by linking, by `dlsym`, or from `cuGetProcAddress`, which the layer replaces.
#![allow(unsafe_code)]

mod driver;
mod layer;
mod linker;
mod lookup;
mod nvrtc;
mod ptxas;
