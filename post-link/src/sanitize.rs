//! Applies `--sanitize=bounds` in each flow.
//!
//! Under clang, the plugin checks each unit before optimisation and the device link finishes the
//! image. Under icpx, all happens in the post-link step.

use crate::install;
use crate::options::OwnOptions;
use crate::process::message;
use anyhow::{Context as _, Result};
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::Module;
use device_pass::bounds::{self, Coverage, IgnoreList};
use std::ffi::OsString;
use std::path;
use std::sync::OnceLock;

const PLUGIN: &str = "libdevice_sanitizer_pass.so";

/// The arguments that make clang check what it compiles; none without `--sanitize=bounds`.
pub fn clang_args(own: &OwnOptions) -> Result<Vec<OsString>> {
    if !own.bounds() {
        return Ok(Vec::new());
    }
    // A bad list stops the build here, also if nothing is compiled for a device.
    ignore_list(own)?;
    let plugin = install::library(PLUGIN)?;
    let joined =
        |option: &str, path: &path::Path| OsString::from_iter([option.as_ref(), path.as_os_str()]);
    // Without debug information, a local array's name survives only as the name of its slot.
    let mut args = vec![
        joined("-fpass-plugin=", &plugin),
        "-fno-discard-value-names".into(),
    ];
    if !own.ignore_lists.is_empty() {
        // The plugin's option exists only if the plugin is loaded before options are read.
        args.push(joined("-fplugin=", &plugin));
    }
    for list in &own.ignore_lists {
        let list =
            path::absolute(list).with_context(|| format!("cannot find {}", list.display()))?;
        args.extend([
            "-Xclang".into(),
            "-mllvm".into(),
            "-Xclang".into(),
            joined("-devsan-ignorelist=", &list),
        ]);
    }
    Ok(args)
}

/// Finishes the linked device code of a clang build, and lists what could not be checked.
pub fn finish_linked_module(module: &Module<'_>, own: &OwnOptions) -> Result<()> {
    warn(&bounds::finish(module, ignore_list(own)?)?);
    Ok(())
}

/// Makes the images that are checked in `context` independent of which came before.
pub fn prepare_context(context: &Context) {
    for kind in bounds::METADATA_KINDS {
        context.get_kind_id(kind);
    }
}

/// Adds the bounds checks to one SYCL image.
pub fn check_image(module: &Module<'_>, own: &OwnOptions) -> Result<()> {
    let mut coverage = bounds::finish(module, ignore_list(own)?)?;
    // All of icpx's code is optimised first, and what an image imports is checked in its own image.
    coverage.optimised_first.clear();
    coverage.undefined.clear();
    warn(&coverage);
    Ok(())
}

/// The lists that `own` names, which are read once in a process.
pub fn ignore_list(own: &OwnOptions) -> Result<&'static IgnoreList> {
    static LIST: OnceLock<IgnoreList> = OnceLock::new();
    if let Some(list) = LIST.get() {
        return Ok(list);
    }
    let list = IgnoreList::read(&own.ignore_lists)?;
    Ok(LIST.get_or_init(|| list))
}

fn warn(coverage: &Coverage) {
    coverage.warnings().into_iter().for_each(message::warning);
}
