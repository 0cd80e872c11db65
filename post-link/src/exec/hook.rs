//! How `exec` reaches the post-link step: a folder of links to this program, and the environment.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::options::OwnOptions;
use crate::process::supervise;
use crate::{install, temporary};

/// Own options for a call under the name `sycl-post-link`, one to a line.
pub const OPTIONS_VARIABLE: &str = "DEVICE_POST_LINK_OPTIONS";
/// A folder in which each call by a driver leaves its input and options, to be replayed.
pub const SAVE_VARIABLE: &str = "DEVICE_POST_LINK_SAVE_DIR";

/// A temporary folder in which a driver finds this program under the names of its tools.
pub struct HookDir {
    folder: TempDir,
}

impl HookDir {
    /// Makes a link for each of `names`. From here on, a signal waits for the folder's removal.
    pub fn new(names: &[&str]) -> Result<Self> {
        supervise::defer_signals();
        let hooks = Self {
            folder: temporary::folder()?,
        };
        names.iter().try_for_each(|name| hooks.add(name.as_ref()))?;
        Ok(hooks)
    }

    /// Makes one more link.
    pub fn add(&self, name: &OsStr) -> Result<()> {
        let link = self.path().join(name);
        symlink(install::program()?, &link).with_context(|| {
            format!(
                "cannot create {}; set TMPDIR to a folder that can hold links",
                link.display()
            )
        })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// The value of [`OPTIONS_VARIABLE`] that stands for `own`.
pub fn encode_options(own: &OwnOptions) -> Result<OsString> {
    lines(&own.to_args())
}

/// The options that `exec` has passed to this process.
pub fn own_options() -> Result<OwnOptions> {
    options_in(OPTIONS_VARIABLE)
}

/// Reads back what [`encode_options`] gave for a variable.
pub fn options_in(variable: &str) -> Result<OwnOptions> {
    Ok(OwnOptions::from_args(lines_of(variable))?)
}

/// The words of a variable that has one on each line.
pub fn lines_of(variable: &str) -> Vec<OsString> {
    let text = env::var_os(variable).unwrap_or_default();
    let lines = text.as_bytes().split(|&byte| byte == b'\n');
    lines
        .filter(|line| !line.is_empty())
        .map(|line| OsStr::from_bytes(line).to_owned())
        .collect()
}

/// The folder that [`SAVE_VARIABLE`] names.
pub fn save_folder() -> Option<OsString> {
    env::var_os(SAVE_VARIABLE).filter(|folder| !folder.is_empty())
}

/// The arguments of a driver's call, after the own options from the environment.
pub fn post_link_args(args: Vec<OsString>) -> Result<Vec<OsString>> {
    if let Some(folder) = save_folder() {
        let advice = || {
            format!(
                "cannot save this link in {}; correct or unset {SAVE_VARIABLE}",
                folder.display()
            )
        };
        save(Path::new(&folder), &args).with_context(advice)?;
    }
    Ok([lines_of(OPTIONS_VARIABLE), args].concat())
}

/// Writes `input.bc` and `options.txt` into a new folder below `parent`.
fn save(parent: &Path, args: &[OsString]) -> Result<()> {
    // Every driver puts the input last.
    let Some((input, options)) = args
        .split_last()
        .filter(|(input, _)| PathBuf::from(input).is_file())
    else {
        return Ok(());
    };
    fs::create_dir_all(parent)?;
    let folder = tempfile::Builder::new()
        .prefix("link-")
        .tempdir_in(parent)?;
    fs::copy(input, folder.path().join("input.bc"))?;
    fs::write(
        folder.path().join("options.txt"),
        lines(options)?.as_bytes(),
    )?;
    drop(folder.keep());
    Ok(())
}

fn lines(words: &[OsString]) -> Result<OsString> {
    let mut text = OsString::new();
    for word in words {
        ensure!(
            !word.as_bytes().contains(&b'\n'),
            "the argument {word:?} holds a line break; rename the file"
        );
        text.push(word);
        text.push("\n");
    }
    Ok(text)
}
