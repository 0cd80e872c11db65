//! Applies `--sanitize` in each flow.
//!
//! Under clang, the plugin checks each unit before optimisation and the device link finishes the
//! image. Under icpx, all happens in the post-link step.

use crate::install;
use crate::options::OwnOptions;
use crate::process::{self, message};
use anyhow::{Context as _, Result};
use device_llvm::inkwell::context::Context;
use device_llvm::inkwell::module::Module;
use device_pass::bounds::{self, Coverage, IgnoreList};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;

const PLUGIN: &str = "libdevice_sanitizer_pass.so";

/// The only clang that can load the plugin.
pub const PLUGIN_MAJOR: u32 = 22;

/// For a compiler that has no SYCL.
pub fn warn_of_redzones_alone(own: &OwnOptions) {
    if own.redzones() && !own.bounds() {
        message::warning(
            "--sanitize=redzones pads only SYCL's device globals, so this code is not sanitized; use --sanitize=bounds",
        );
    }
}

/// The plugin for clang.
pub fn plugin() -> Result<PathBuf> {
    install::library(PLUGIN)
}

/// The arguments that load `plugin` into each of clang's compiles, and not into its linkers.
pub fn plugin_args(plugin: &Path, options: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    // The plugin's options exist only if it is loaded before options are read. That form also makes
    // ccache hash the file.
    let mut words = vec![
        "-load".into(),
        plugin.into(),
        joined("-fpass-plugin=", plugin),
    ];
    words.extend(
        options
            .into_iter()
            .flat_map(|option| ["-mllvm".into(), option]),
    );
    for_each_compile(words)
}

/// The arguments that make clang check what it compiles, with more `options` for the plugin.
///
/// With a `debug_level`, the plugin learns from it where variables are declared, and then cuts
/// NVIDIA's code back to the lines that ptxas can take.
pub fn clang_args(
    own: &OwnOptions,
    debug_level: Option<&OsStr>,
    mut options: Vec<OsString>,
) -> Result<Vec<OsString>> {
    // A bad list stops the build here, also if nothing is compiled for a device.
    vet_ignore_lists(own)?;
    // Without debug information, a local array's name survives only as the name of its slot.
    let mut args = vec!["-fno-discard-value-names".into()];
    options.push("-devsan-link-guards".into());
    for list in &own.ignore_lists {
        let text = fs::read(list).with_context(|| format!("cannot read {}", list.display()))?;
        options.push(joined("-devsan-ignorelist=", &absolute(list)?));
        // A compiler cache sees the arguments, but does not know that one names an input.
        let mut hasher = DefaultHasher::new();
        hasher.write(&text);
        options.push(format!("-devsan-cache-key={:016x}", hasher.finish()).into());
    }
    args.extend(dependency_args(own)?);
    if let Some(level) = debug_level {
        args.extend(for_each_compile(vec![level.into()]));
        options.push("-devsan-ptx-lines-only".into());
    }
    args.extend(plugin_args(&plugin()?, options));
    Ok(args)
}

/// The arguments that add the ignore lists to a compile's dependency file, if it writes one.
pub fn dependency_args(own: &OwnOptions) -> Result<Vec<OsString>> {
    let entry = |list: &PathBuf| Ok(joined("-fdepfile-entry=", &absolute(list)?));
    let entries = own.ignore_lists.iter().map(entry).collect::<Result<_>>();
    entries.map(for_each_compile)
}

/// A hash of this program and of its ignore lists, on which checked code depends.
pub fn fingerprint(own: &OwnOptions) -> Result<String> {
    let (mut hasher, program) = (DefaultHasher::new(), install::program()?);
    let facts =
        fs::metadata(&program).with_context(|| format!("cannot read {}", program.display()))?;
    (facts.len(), facts.modified().ok()).hash(&mut hasher);
    for list in &own.ignore_lists {
        fs::read(list)
            .with_context(|| format!("cannot read {}", list.display()))?
            .hash(&mut hasher);
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn for_each_compile(words: Vec<OsString>) -> Vec<OsString> {
    words
        .into_iter()
        .flat_map(|word| ["-Xclang".into(), word])
        .collect()
}

fn joined(option: &str, path: &Path) -> OsString {
    OsString::from_iter([option.as_ref(), path.as_os_str()])
}

fn absolute(list: &Path) -> Result<PathBuf> {
    path::absolute(list).with_context(|| format!("cannot find {}", list.display()))
}

/// Finishes the linked device code of a clang build, and lists what could not be checked.
pub fn finish_linked_module(module: &Module<'_>, own: &OwnOptions) -> Result<()> {
    warn(&finish(module, own)?);
    Ok(())
}

/// Makes the images that are checked in `context` independent of which came before.
pub fn prepare_context(context: &Context) {
    for kind in bounds::METADATA_KINDS {
        context.get_kind_id(kind);
    }
}

/// Adds the bounds checks and the padding that `own` asks for to one SYCL image.
pub fn image(module: &Module<'_>, own: &OwnOptions) -> Result<()> {
    if own.bounds() {
        let mut coverage = finish(module, own)?;
        // All of icpx's code is optimised first, and what an image imports is checked in its own image.
        coverage.optimised_first.clear();
        coverage.undefined.clear();
        warn(&coverage);
    }
    if own.redzones() {
        device_pass::redzones::run(module)?;
    }
    Ok(())
}

fn finish(module: &Module<'_>, own: &OwnOptions) -> Result<Coverage> {
    let ignore = ignore_list(own)?;
    process::on_sound_input(|| bounds::finish(module, ignore))
}

/// Fails if a list that `own` names is bad, and warns of the lines that cannot be followed.
pub fn vet_ignore_lists(own: &OwnOptions) -> Result<()> {
    let warnings = ignore_list(own)?.warnings();
    warnings.iter().for_each(message::warning);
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
