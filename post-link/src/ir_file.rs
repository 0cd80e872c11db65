//! Reading and writing files of LLVM IR.

use crate::process::Limits;
use anyhow::{Result, anyhow};
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::Module;
use runtime_abi::names::printable;
use std::time::Duration;

/// Reads bitcode or IR text, without verifying it. Call it under [`crate::process::guarded`]: on damaged bitcode
/// LLVM's reader can crash, and it is stopped at limits far above what sound input needs.
pub fn read<'ctx>(context: &'ctx Context, bytes: &[u8], name: &str) -> Result<Module<'ctx>> {
    let size = bytes.len() as u64;
    let _limits = Limits::impose(
        Duration::from_secs(4 + (size >> 18)),
        (2 << 30) + size * 1000,
    );
    device_llvm::read(context, bytes, name).map_err(|cause| {
        anyhow!(
            "{name}: cannot be read as LLVM {} bitcode or IR text: {}; \
             check that it is the output of the device link, or build it again",
            device_llvm::MAJOR,
            printable(&cause)
        )
    })
}

/// The module as bitcode.
pub fn bitcode(module: &Module<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    device_llvm::write_bitcode(module, &mut bytes);
    bytes
}

/// The major version in the name that upstream LLVM gives itself in bitcode.
pub fn llvm_major(producer: &str) -> Option<u32> {
    producer
        .strip_prefix("LLVM")?
        .split('.')
        .next()?
        .parse()
        .ok()
}
