//! Reading and writing files of LLVM IR.

use crate::process::Limits;
use anyhow::{Result, anyhow};
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::Module;
use device_llvm::inkwell::targets::TargetData;
use device_pass::ir::prelude::*;
use runtime_abi::image::Architecture;
use runtime_abi::names::printable;
use runtime_abi::text;
use std::time::Duration;

/// The data layout that icpx compiles every SPIR target with, after the size of pointers.
const SPIR_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1";

/// Reads bitcode or IR text, without verifying it. Call it under [`crate::process::guarded`]: on damaged bitcode
/// LLVM's reader can crash, and it is stopped at limits far above what sound input needs.
pub fn read<'ctx>(context: &'ctx Context, bytes: &[u8], name: &str) -> Result<Module<'ctx>> {
    let module = read_as_it_is(context, bytes, name)?;
    supply_layout(&module);
    Ok(module)
}

/// Like [`read`], but supplies no data layout.
pub fn read_as_it_is<'ctx>(
    context: &'ctx Context,
    bytes: &[u8],
    name: &str,
) -> Result<Module<'ctx>> {
    let _limits = limits_for(bytes.len());
    device_llvm::read(context, &text::decode(bytes), name).map_err(|cause| {
        anyhow!(
            "{name}: cannot be read as LLVM {} bitcode or IR text: {}; \
             check that it is the output of the device link, or build it again",
            device_llvm::MAJOR,
            printable(&cause)
        )
    })
}

/// Like [`read_as_it_is`], and links in what the bitcode needs of these libraries.
pub fn read_with_libraries<'ctx>(
    context: &'ctx Context,
    bytes: &[u8],
    libraries: &[Vec<u8>],
    name: &str,
) -> Result<Module<'ctx>> {
    let _limits = limits_for(bytes.len() + libraries.iter().map(Vec::len).sum::<usize>());
    device_llvm::read_with_libraries(context, bytes, libraries).ok_or_else(|| {
        anyhow!("{name}: cannot be linked with the device libraries; run llvm-link to see why")
    })
}

fn limits_for(size: usize) -> Limits {
    let size = size as u64;
    Limits::impose(
        Duration::from_secs(4 + (size >> 18)),
        (2 << 30) + size * 1000,
    )
}

/// What the module's triple says of its device.
pub fn architecture(module: &Module<'_>) -> Architecture {
    Architecture::of(module.triple_text())
}

/// Gives SPIR that has no data layout the one that its code was compiled with, and says whether
/// it did.
///
/// With all objects in archives, icpx's device link starts from a stub without a layout. LLVM's reader
/// turns that into `G1`, which the linker then prefers to the objects' layout. In `G1` an `i64` has
/// an alignment of 4, so sizes and offsets would differ from the host's and the device's.
pub fn supply_layout(module: &Module<'_>) -> bool {
    if !matches!(module.get_data_layout().as_str().to_bytes(), b"" | b"G1") {
        return false;
    }
    let pointers = match architecture(module) {
        Architecture::Spir64 | Architecture::Spirv64 => "",
        Architecture::Spir32 | Architecture::Spirv32 => "p:32:32-",
        _ => return false,
    };
    let target = TargetData::create(&format!("e-{pointers}{SPIR_LAYOUT}"));
    module.set_data_layout(&target.get_data_layout());
    true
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

/// Removes the debug info of a module that was just read, and says whether there was any.
#[expect(
    clippy::disallowed_methods,
    reason = "no handle into the module has been made yet"
)]
pub fn strip_debug_info(module: &Module<'_>) -> bool {
    module.strip_debug_info()
}
