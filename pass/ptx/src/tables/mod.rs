//! The tables that the layer reads, and the device's support code.

pub mod catalog;
pub mod data;
pub mod state;
pub mod support;
