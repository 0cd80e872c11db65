//! The control flow of a function, and which write each read of a register sees.

pub mod graph;
pub mod values;
