//! The variables by which a program and its children come to be watched.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use runtime_abi::layer::run::{LAYER_VARIABLE, STAND_IN_FILE, STORE_VARIABLE, TOOL_VARIABLE};
use runtime_abi::layer::{LAYER_FILE, OPTIONS_VARIABLE, Options};

use crate::exec::hook;
use crate::options::OwnOptions;
use crate::temporary::write_whole;
use crate::{install, sanitize};

/// Names the folder for checked kernels, in place of the one in the user's cache.
const CACHE_VARIABLE: &str = "DEVICE_POST_LINK_KERNEL_CACHE";

/// A compiler is not seen if its cache has the kernel, so each gets one beside the store.
const CACHES: [(&str, &str); 3] = [
    ("TRITON_CACHE_DIR", "triton"),
    ("TORCHINDUCTOR_CACHE_DIR", "inductor"),
    ("CUPY_CACHE_DIR", "cupy"),
];

/// What Python finds as it starts, to follow the pools of PyTorch and CuPy.
const PYTHON: [(&str, &str); 3] = [
    ("sitecustomize.py", include_str!("python/sitecustomize.py")),
    ("_devsan_pools.py", include_str!("python/_devsan_pools.py")),
    ("torch_pool.cpp", include_str!("python/torch_pool.cpp")),
];

/// Puts `first` before what a list in the environment has.
fn prepend(command: &mut Command, variable: &str, first: &OsStr) {
    let rest = env::var_os(variable).filter(|rest| !rest.is_empty());
    command.env(
        variable,
        Vec::from_iter([first.to_owned()].into_iter().chain(rest)).join(OsStr::new(":")),
    );
}

/// `folder` lasts as long as the program.
pub fn preload(command: &mut Command, folder: &Path) -> Result<()> {
    let is_one_word = |path: &Path| {
        !path
            .as_os_str()
            .as_bytes()
            .iter()
            .any(|byte| b" :".contains(byte))
    };
    let mut library = install::library(STAND_IN_FILE)?;
    if !is_one_word(&library) {
        let link = folder.join(STAND_IN_FILE);
        ensure!(
            is_one_word(&link),
            "LD_PRELOAD cannot name {}, whose path has a space or a colon; set TMPDIR to another folder",
            link.display()
        );
        std::os::unix::fs::symlink(&library, &link)
            .with_context(|| format!("cannot create {}", link.display()))?;
        library = link;
    }
    prepend(command, "LD_PRELOAD", library.as_os_str());
    command.env(LAYER_VARIABLE, install::library(LAYER_FILE)?);
    Ok(())
}

/// Also refuses bad options of the user's, before the program starts.
pub fn set_options(command: &mut Command, trace: Option<&Path>) -> Result<()> {
    let mut options = env::var_os(OPTIONS_VARIABLE).unwrap_or_default();
    if let Some(trace) = trace {
        let trace = path::absolute(trace).context("the trace needs a name")?;
        let quote = ["\"", "'"]
            .into_iter()
            .find(|quote| !trace.as_os_str().as_bytes().contains(&quote.as_bytes()[0]));
        let quote = quote.with_context(|| {
            format!(
                "{} has both kinds of quote in its path; choose another",
                trace.display()
            )
        })?;
        options.extend([
            ":trace=".as_ref(),
            quote.as_ref(),
            trace.as_os_str(),
            quote.as_ref(),
        ]);
        command.env(OPTIONS_VARIABLE, &options);
    }
    Ok(Options::parse(options.as_bytes()).map(drop)?)
}

pub fn check_kernels(command: &mut Command, own: &OwnOptions) -> Result<()> {
    sanitize::vet_ignore_lists(own)?;
    let folder = path::absolute(cache()?.join(sanitize::fingerprint(own)?))?;
    let advice = || {
        format!(
            "cannot keep checked kernels in {}; set {CACHE_VARIABLE} to a writable folder without a colon",
            folder.display()
        )
    };
    let (store, python) = (folder.join("kernels"), folder.join("python"));
    env::join_paths([&python]).with_context(advice)?;
    [&store, &python]
        .into_iter()
        .try_for_each(fs::create_dir_all)
        .with_context(advice)?;
    for (name, text) in PYTHON
        .into_iter()
        .filter(|(name, _)| !python.join(name).exists())
    {
        write_whole(&python.join(name), text.as_bytes()).with_context(advice)?;
    }
    prepend(command, "PYTHONPATH", python.as_os_str());
    command.envs(CACHES.map(|(variable, name)| (variable, folder.join(name))));
    command
        .env(STORE_VARIABLE, store)
        .env(TOOL_VARIABLE, install::program()?)
        .env(
            super::store::OWN_OPTIONS_VARIABLE,
            hook::encode_options(own)?,
        );
    Ok(())
}

fn cache() -> Result<PathBuf> {
    install::user_cache(CACHE_VARIABLE, "kernels")
        .with_context(|| format!("set HOME or {CACHE_VARIABLE}, to give checked kernels a place"))
}
