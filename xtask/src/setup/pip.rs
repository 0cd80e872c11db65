//! Unpacks Python packages into a folder, with pip.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::shell;

/// Unpacks the wheels that `requirements` name, without their dependencies, into `folder`.
pub fn unpack(folder: &Path, requirements: &[&str]) -> Result<()> {
    shell::run(
        Command::new("python3")
            .args([
                "-m",
                "pip",
                "install",
                "--no-deps",
                "--no-compile",
                "--only-binary=:all:",
            ])
            .env("PIP_ROOT_USER_ACTION", "ignore")
            .arg("--target")
            .arg(folder)
            .args(requirements),
    )
}
