//! Finds what touches memory, and what calls other code.

pub mod access;
pub mod calls;
