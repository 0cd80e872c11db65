//! Tells which variable, argument or loaded pointer each address comes from.
//!
//! PTX has no pointer type. Where it is in doubt which side of a sum is the pointer, none is taken for it.

pub mod code;
pub mod origins;
pub mod steps;
