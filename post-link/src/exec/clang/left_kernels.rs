//! Has the PTX rewriter check the kernels that are too large for the LLVM pass to check in good time.
//!
//! Clang is given this program as its ptxas.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use runtime_abi::sanitizer::LEFT_PREFIX;

use crate::exec::hook;
use crate::exec::jobs::Jobs;
use crate::install;
use crate::options::OwnOptions;
use crate::process::replace_with;
use crate::rewrite::{PtxasArgs, Source};

/// Names the real ptxas.
pub const PTXAS_VARIABLE: &str = "DEVICE_POST_LINK_CLANG_PTXAS";

/// The arguments that let the plugin leave kernels, if clang will assemble whole images.
pub fn request(command: &mut Command, own: &OwnOptions, jobs: &Jobs) -> Result<Vec<OsString>> {
    let Some(ptxas) = jobs.ptxas().filter(|_| jobs.compiles_whole_images()) else {
        return Ok(Vec::new());
    };
    command
        .env(PTXAS_VARIABLE, ptxas)
        .env(hook::OPTIONS_VARIABLE, hook::encode_options(own)?);
    let hook = OsString::from_iter(["--ptxas-path=".as_ref(), install::program()?.as_os_str()]);
    Ok([
        "-Xclang",
        "-mllvm",
        "-Xclang",
        "-devsan-leave-large-kernels",
    ]
    .map(OsString::from)
    .into_iter()
    .chain([hook])
    .collect())
}

/// Rewrites the input in place, as it also goes into the fat binary, and becomes the `real` ptxas.
pub fn as_ptxas(real: &OsStr, args: Vec<OsString>) -> Result<ExitCode> {
    let has_any = |ptx: &std::path::PathBuf| {
        fs::read(ptx)
            .is_ok_and(|text| memchr::memmem::find(&text, LEFT_PREFIX.as_bytes()).is_some())
    };
    if let Some(ptx) = PtxasArgs::read(args.clone()).input.filter(has_any) {
        let own = hook::own_options()?;
        let source = Source {
            own: &own,
            main_file: "",
            is_relocatable: false,
        };
        source.rewrite_file(&ptx, &[]).with_context(|| {
            format!(
                "cannot check {}; clang --save-temps keeps it",
                ptx.display()
            )
        })?;
    }
    Err(replace_with(Command::new(real).args(args)))
}
