//! A device link without a sanitizer: the real linker runs once, on the inputs that clang gave it.
//!
//! Only in IR does a bare OpenMP kernel differ from one that lost its environment. So the IR of the
//! inputs is verified first, and the image gets a mark for each bare kernel.

use super::bare_marks::BareMarks;
use super::linker_inputs::LinkerArgs;
use super::{kept_ir, tools};
use crate::options::OwnOptions;
use crate::process::{self, supervise};
use crate::verify::openmp::Stage;
use crate::{ir_file, verify};
use anyhow::{Context as _, Result};
use device_container::code::Machine;
use device_llvm::inkwell::context::Context;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

/// What the name of every OpenMP kernel starts with.
const KERNEL_PREFIX: &[u8] = b"__omp_offloading_";

/// Runs the linker `name`, with `folder` for temporary files.
pub fn link(
    name: &str,
    mut args: Vec<OsString>,
    inputs: &LinkerArgs,
    folder: &Path,
    own: &OwnOptions,
) -> Result<ExitCode> {
    let marks = folder.join("bare-marks.bc");
    let has_rules = inputs.machine() != Machine::Cpu;
    let units = if has_rules {
        openmp_ir(inputs)?
    } else {
        Vec::new()
    };
    if !units.is_empty() {
        let label = inputs.label();
        let status = process::guarded(&label, || {
            let context = Context::create();
            let mut found = BareMarks::new(&context);
            for bitcode in &units {
                let module = ir_file::read(&context, bitcode, &label)?;
                let verified = verify::check(&module, &label, &own.rules, Stage::Unlinked)?;
                found.add(&module, verified.bare_kernels());
            }
            found.write_if_any(&marks)?;
            process::exit_now(0)
        })?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
        args.extend(marks.exists().then(|| marks.into()));
    }
    // Objects that were built with -foffload-lto hold only bitcode, which GNU ld reads only with a plugin.
    let needs_lld = name == "ld" && inputs.bitcode().next().is_some() && !inputs.has("-plugin");
    let linker = tools::find(if needs_lld { "ld.lld" } else { name })?;
    supervise::run(Command::new(linker).args(args))
}

/// The IR of each input that has OpenMP kernels.
fn openmp_ir(inputs: &LinkerArgs) -> Result<Vec<Vec<u8>>> {
    let mut units = Vec::new();
    for path in inputs.bitcode().chain(inputs.machine_code()) {
        let name = || LinkerArgs::object_name(path);
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", name()))?;
        let bitcode = match device_container::is_bitcode(&bytes) {
            true => Some(&*bytes),
            false => kept_ir::behind(&bytes).with_context(name)?,
        };
        let has_kernels = |bitcode: &&[u8]| memchr::memmem::find(bitcode, KERNEL_PREFIX).is_some();
        units.extend(bitcode.filter(has_kernels).map(<[u8]>::to_vec));
    }
    Ok(units)
}
