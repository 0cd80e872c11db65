//! Verifies what the linkers have made: each image, and then the program around them.

use super::counts;
use crate::load::{Input, IrReader};
use crate::options::OwnOptions;
use crate::process::message;
use crate::verify::Report;
use anyhow::{Context, Result, ensure};
use device_container::{FoundImage, FoundUnit};
use runtime_abi::image::entry::{Entry, Producer};
use runtime_abi::names::{self, counted};
use std::fs;
use std::path::Path;

/// How many kernels are named when listing those that the sanitizer could not check.
const KERNELS_SHOWN: usize = 5;

/// Checks one finished image, which has no name that the user knows but `label`.
pub fn check_image(path: &Path, label: &str, own: &OwnOptions) -> Result<()> {
    let mut units = load(path)?;
    units
        .iter_mut()
        .for_each(|unit| label.clone_into(&mut unit.name));
    check(label, &units, own)
}

/// What a command did.
#[derive(Clone, Copy)]
pub struct Build {
    /// It compiled device code, which `--sanitize=bounds` must then have reached.
    pub compiled: bool,
    /// It linked a program or a shared library.
    pub linked: bool,
    /// It ran a device link.
    pub device_linked: bool,
}

/// Checks a program or an object, and removes it if it fails. A sanitizing link prints the counts.
pub fn check_or_remove(path: &Path, own: &OwnOptions, build: Build) -> Result<()> {
    let Build {
        compiled,
        linked,
        device_linked,
    } = build;
    // Such as `-o /dev/null`.
    if !path.is_file() {
        return Ok(());
    }
    let name = path.to_string_lossy();
    let result = load(path).and_then(|units| {
        let is_cuda = |entry: &Entry| entry.producer == Producer::Cuda;
        let needs_device_link = linked && !device_linked && units.iter().flat_map(|unit| &unit.entries).any(is_cuda);
        check(&name, &units, own).inspect_err(|_| {
            if needs_device_link {
                message::note(format_args!("{name}: objects built with -fgpu-rdc need a device link; link with --offload-link"));
            }
        })?;
        if own.bounds() {
            if linked {
                refuse_hip(&name, &units)?;
            }
            report_unsanitized(&name, &units, compiled)?;
            if linked && let Some(counts) = counts::of_program(&units) {
                counts.lines().into_iter().for_each(message::note);
            }
        }
        Ok(())
    });
    if result.is_err() {
        _ = fs::remove_file(path);
    }
    result
}

fn load(path: &Path) -> Result<Vec<FoundUnit>> {
    let reader = IrReader::default();
    let input = Input::load(path, &reader).with_context(|| path.display().to_string())?;
    reader.check()?;
    Ok(match input {
        Input::Code(units) => units,
        _ => Vec::new(),
    })
}

fn check(name: &str, units: &[FoundUnit], own: &OwnOptions) -> Result<()> {
    let mut report = Report::default();
    report.add_file(name, units, &own.rules);
    report.into_build_result()
}

/// The loader would stop such a program at its start.
fn refuse_hip(name: &str, units: &[FoundUnit]) -> Result<()> {
    let mut images = units.iter().flat_map(|unit| &unit.images);
    ensure!(
        !images.any(|image| image.producer == Some(Producer::Hip)),
        "{name}: it has HIP kernels, from which --sanitize=bounds cannot collect reports; \
         compile and link it without the sanitizer"
    );
    Ok(())
}

fn kernels(image: &FoundImage) -> impl Iterator<Item = &str> {
    image
        .code
        .iter()
        .flat_map(|code| code.kernels())
        .map(|(name, _)| name)
}

/// Lists the images that came finished from elsewhere, such as from nvcc or a vendor's library.
fn report_unsanitized(name: &str, units: &[FoundUnit], compiled: bool) -> Result<()> {
    let images = || {
        units
            .iter()
            .flat_map(|unit| &unit.images)
            .filter(|image| image.linked)
    };
    let runs_code = |image: &&FoundImage| image.code.is_err() || kernels(image).next().is_some();
    let plain: Vec<_> = images()
        .filter(|image| !image.is_sanitized())
        .filter(runs_code)
        .collect();
    if plain.is_empty() {
        return Ok(());
    }
    let mut names: Vec<_> = plain.iter().flat_map(|image| kernels(image)).collect();
    names.sort_unstable();
    names.dedup();
    let mut listed = format!(
        "{} with {}",
        counted(plain.len(), "device image"),
        counted(names.len(), "kernel")
    );
    if !names.is_empty() {
        listed += &format!(" ({})", names::listed(names.into_iter(), KERNELS_SHOWN));
    }
    ensure!(
        !compiled || images().any(FoundImage::is_sanitized),
        "{name}: --sanitize=bounds reached none of its device code: {listed}; \
         remove flags that bypass clang's optimiser or replace its device linker"
    );
    message::warning(format_args!(
        "{name}: not checked by the sanitizer: {listed}; \
         compile their sources through `device-post-link exec --sanitize=bounds`"
    ));
    Ok(())
}
