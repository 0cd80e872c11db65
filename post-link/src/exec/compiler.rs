//! Finds the compiler that `exec` was given, and tells which kind it is.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::command_line::CommandLine;
use crate::install::{self, POST_LINK};

/// How a compiler is hooked.
pub enum Family {
    /// A driver that calls `sycl-post-link`.
    Intel {
        /// The toolchain's own `sycl-post-link`.
        reference: PathBuf,
    },
    /// Upstream clang.
    Clang,
    /// NVIDIA's driver.
    Nvcc,
    /// Anything else.
    Other,
}

/// The compiler that `exec` runs.
pub struct Compiler {
    /// Its path. Links are not resolved, since a driver acts on the name it is called by.
    pub program: PathBuf,
    /// The program, such as ccache, that gets the compiler as its first argument.
    pub launcher: Option<PathBuf>,
    /// Its kind.
    pub family: Family,
}

impl Compiler {
    /// Takes the compiler, and its launcher if it has one, from the start of `command`.
    ///
    /// Names are looked up as a shell would. Only a compiler of unknown layout is run to find its kind.
    pub fn take_from(command: &mut Vec<OsString>) -> Result<Self> {
        let (mut program, mut launcher) = (locate(&command.remove(0))?, None);
        let is_next = |word: &OsString| !word.as_bytes().starts_with(b"-");
        if is_launcher(&program) && command.first().is_some_and(is_next) {
            launcher = Some(std::mem::replace(&mut program, locate(&command.remove(0))?));
        }
        let family = match (family_of(&program, command)?, &launcher) {
            // The others compile in a process that may have neither the plugin nor our environment.
            (Family::Clang | Family::Nvcc, Some(launcher)) if !launcher.ends_with("ccache") => {
                Family::Other
            }
            (family, _) => family,
        };
        Ok(Self {
            program,
            launcher,
            family,
        })
    }

    /// The words that run it.
    pub fn words(&self) -> impl Iterator<Item = &PathBuf> {
        self.launcher.iter().chain([&self.program])
    }

    /// The command that runs it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.launcher.as_ref().unwrap_or(&self.program));
        command.args(self.words().skip(1));
        command
    }

    /// Whether it runs through a launcher, which may also go by the compiler's name.
    pub fn has_launcher(&self) -> bool {
        self.launcher.is_some()
            || fs::canonicalize(&self.program).is_ok_and(|real| is_launcher(&real))
    }

    /// Whether this compiler builds device code without being asked by a flag.
    pub fn is_only_for_devices(&self) -> bool {
        ["nvcc", "hipcc"]
            .iter()
            .any(|name| self.program.ends_with(name))
    }
}

/// Whether `program` takes the compiler as its first argument.
fn is_launcher(program: &Path) -> bool {
    ["ccache", "sccache", "distcc", "icecc"]
        .iter()
        .any(|name| program.ends_with(name))
}

fn locate(name: &OsStr) -> Result<PathBuf> {
    let shown = name.display();
    if name.as_bytes().contains(&b'/') {
        ensure!(
            is_executable(Path::new(name)),
            "cannot run the compiler {shown}: it is not an executable file; check the path"
        );
        return Ok(name.into());
    }
    which::which(name).ok().with_context(|| {
        format!(
            "cannot find the compiler {shown} on PATH; load its environment, or give its full path"
        )
    })
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

fn family_of(program: &Path, args: &[OsString]) -> Result<Family> {
    let real =
        fs::canonicalize(program).with_context(|| format!("cannot open {}", program.display()))?;
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let reference_in = |folder: &str| {
        let reference = real.with_file_name(folder).join(POST_LINK);
        is_reference(&reference).then_some(Family::Intel { reference })
    };
    let by_layout = match &*name {
        "icpx" | "icx" | "icx-cc" | "dpcpp" => reference_in("compiler"),
        // The open DPC++ compiler is a clang with the tool beside it.
        _ if name.starts_with("clang") && CommandLine::read(args).is_sycl() => reference_in(""),
        _ if name.starts_with("clang") => Some(Family::Clang),
        "nvcc" => Some(Family::Nvcc),
        _ => None,
    };
    Ok(by_layout.unwrap_or_else(|| ask_for_family(program)))
}

/// The command by which to ask `compiler` about itself. It may be ccache under another name.
pub fn question(compiler: &Path) -> Command {
    let mut command = Command::new(compiler);
    command.stdin(Stdio::null()).env("CCACHE_DISABLE", "1");
    command
}

/// For wrapper scripts, such as `mpiicpx`.
fn ask_for_family(program: &Path) -> Family {
    let ask = |option: &str| {
        let output = question(program).arg(option).output();
        output.map(|output| output.stdout).unwrap_or_default()
    };
    let version = String::from_utf8_lossy(&ask("--version")).into_owned();
    if version.contains("DPC++") {
        let answer = ask(&format!("-print-prog-name={POST_LINK}"));
        let reference = PathBuf::from(OsStr::from_bytes(answer.trim_ascii_end()));
        if is_reference(&reference) {
            return Family::Intel { reference };
        }
    }
    if version.contains("clang version") {
        Family::Clang
    } else if version.contains("Cuda compiler driver") {
        Family::Nvcc
    } else {
        Family::Other
    }
}

/// Whether `path` is a program, and not this one under another name.
fn is_reference(path: &Path) -> bool {
    path.is_absolute()
        && is_executable(path)
        && fs::canonicalize(path).ok() != install::program().ok()
}
