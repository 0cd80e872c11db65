//! IR passes for device code.

pub mod bounds;
pub mod device_global;
pub mod redzones;

#[cfg(test)]
use device_llvm_static as _;
