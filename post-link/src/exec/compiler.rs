//! Finds the compiler that `exec` was given, and tells which kind it is.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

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
    /// Anything else.
    Other,
}

/// The program that `exec` runs.
pub struct Compiler {
    /// Its path. Links are not resolved, since a driver acts on the name it is called by.
    pub program: PathBuf,
    /// Its kind.
    pub family: Family,
}

impl Compiler {
    /// Looks `name` up as a shell would. Only a compiler of unknown layout is run to find its kind.
    pub fn identify(name: &OsStr, args: &[OsString]) -> Result<Self> {
        let program = locate(name)?;
        let family = match args.first() {
            // Only the Intel hook reaches through another launcher, since it lives in the environment.
            Some(inner) if is_launcher(&program) => match family_of(&locate(inner)?, args)? {
                intel @ Family::Intel { .. } => intel,
                _ => Family::Other,
            },
            _ => family_of(&program, args)?,
        };
        Ok(Self { program, family })
    }

    /// Whether this compiler builds device code without being asked by a flag.
    pub fn is_only_for_devices(&self) -> bool {
        ["nvcc", "hipcc"]
            .iter()
            .any(|name| self.program.ends_with(name))
    }
}

/// Whether `program` takes the compiler as its first argument.
pub fn is_launcher(program: &Path) -> bool {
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
    let path = env::var_os("PATH").unwrap_or_default();
    let mut candidates =
        env::split_paths(&path).map(|folder| Path::new(".").join(folder).join(name));
    candidates
        .find(|candidate| is_executable(candidate))
        .with_context(|| format!("cannot find the compiler {shown} on PATH; load its environment, or give its full path"))
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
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
        _ => None,
    };
    Ok(by_layout.unwrap_or_else(|| ask_for_family(program)))
}

/// For wrapper scripts, such as `mpiicpx`.
fn ask_for_family(program: &Path) -> Family {
    let ask = |option: &str| {
        let output = Command::new(program)
            .arg(option)
            .stdin(Stdio::null())
            .output();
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
