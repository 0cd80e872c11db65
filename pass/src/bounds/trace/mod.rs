//! The second stage: which variable or root each pointer comes from. It changes no IR.

pub mod addressable;
pub mod arguments;
pub mod calls;
pub mod captures;
pub mod flow;
pub mod graph;
pub mod kernels;
pub mod objects;
pub mod origins;
pub mod pointers;
pub mod regions;
