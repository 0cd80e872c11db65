//! Links the loader into a program.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use runtime_abi::layer::{LAYER_FILE, NVCC_GUARD};
use tempfile::TempDir;

use super::command_line::CommandLine;
use crate::install;
use crate::options::OwnOptions;
use crate::temporary;

const LOADER_FILE: &str = "device_sanitizer_loader.o";

/// What to add to a link, and the file that it names.
#[derive(Default)]
pub struct LinkArgs {
    /// The arguments for the compiler driver, which go last.
    pub args: Vec<OsString>,
    /// Holds the loader until the link has ended.
    _folder: Option<TempDir>,
}

fn is_static(words: &[OsString]) -> bool {
    words
        .iter()
        .any(|word| word == "-static" || word == "-static-pie")
}

/// The arguments that link the loader in, if `--sanitize=bounds` or `--trace` needs it.
///
/// A relocatable link gets none: the final link adds the one loader that a file may have.
pub fn link_args(own: &OwnOptions, compiler_args: &[OsString]) -> Result<LinkArgs> {
    if !(own.bounds() || own.trace) || compiler_args.iter().any(|arg| arg == "-r") {
        return Ok(LinkArgs::default());
    }
    ensure!(
        !is_static(compiler_args),
        "--sanitize=bounds and --trace open {LAYER_FILE} at run time, which a fully static \
         program cannot do; link without -static"
    );
    let layer = install::library(LAYER_FILE)?;
    let loader = device_sanitizer_loader::object(&layer, own.bounds())
        .with_context(|| format!("the path {} is too long", layer.display()))?;
    let folder = temporary::folder()?;
    let file = folder.path().join(LOADER_FILE);
    fs::write(&file, loader).with_context(|| format!("cannot write {}", file.display()))?;

    let mut args = device_sanitizer_loader::link_args(&file);
    // The loader's references are weak, so they alone would not bring in a static runtime.
    let names_cudart = |arg: &OsString| {
        let arg = arg.to_string_lossy();
        arg.starts_with("-lcudart") || arg.ends_with("libcudart_static.a")
    };
    if compiler_args.iter().any(names_cudart) {
        args.push("-Wl,--undefined=cudaGetLastError".into());
    }
    Ok(LinkArgs {
        args,
        _folder: Some(folder),
    })
}

/// The same for clang and icpx. A fully static host program cannot take the loader, and needs none.
pub fn driver_link_args(own: &OwnOptions, line: &CommandLine) -> Result<LinkArgs> {
    if is_static(&line.words) && !line.offloads() && !links_cuda(line) {
        return Ok(LinkArgs::default());
    }
    link_args(own, &line.words)
}

/// The same for nvcc, whose own link command has the `words`. It passes a linker's options in its own way.
pub fn nvcc_link_args(own: &OwnOptions, words: &[OsString]) -> Result<LinkArgs> {
    let mut link = link_args(own, words)?;
    let spelled = |arg: OsString| match arg.to_str().and_then(|arg| arg.strip_prefix("-Wl,")) {
        Some(options) => vec![format!("-Xlinker={options}").into()],
        None if arg == "-Xlinker" => Vec::new(),
        None if !Path::new(&arg).ends_with(LOADER_FILE) => vec![arg],
        // After `-x cu`, nvcc takes every file that is named for a source.
        None => vec![
            "-L".into(),
            Path::new(&arg).with_file_name("").into(),
            format!("-l:{LOADER_FILE}").into(),
        ],
    };
    link.args = link.args.into_iter().flat_map(spelled).collect();
    Ok(link)
}

/// Whether a host compiler's command links with the CUDA runtime, or with checked objects from nvcc.
pub fn links_cuda(line: &CommandLine) -> bool {
    let is_runtime = |word: &OsString| {
        ["-lcudart", "libcudart"]
            .iter()
            .any(|name| word.to_string_lossy().contains(name))
    };
    let is_checked = |file| {
        fs::read(file)
            .is_ok_and(|bytes| memchr::memmem::find(&bytes, NVCC_GUARD.as_bytes()).is_some())
    };
    line.links()
        && (line.words.iter().any(is_runtime) || line.objects_and_archives().iter().any(is_checked))
}
