//! Cargo commands for either LLVM build, and the places of what they make.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell;

/// The name of the binary, and of its package.
pub const TOOL: &str = "device-post-link";
/// The plugin is loaded by clang 22, and both of its builds would have the same file name.
const PLUGIN: &str = "device-pass-plugin";
/// The fuzz targets, which only `cargo fuzz` builds.
pub const FUZZ: &str = "device-post-link-fuzz";
/// The packages that differ between the LLVM builds.
const LLVM_PACKAGES: [&str; 4] = [TOOL, "device-pass", "device-llvm", PLUGIN];

/// A cargo profile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// What the tests use.
    Dev,
    /// What ships.
    Release,
}

impl Profile {
    /// The folder of this profile's programs and libraries.
    pub fn folder(self) -> PathBuf {
        target_dir().join(if self == Self::Dev {
            "debug"
        } else {
            "release"
        })
    }

    /// Where [`build`] leaves the tool for LLVM `major`.
    pub fn tool(self, major: u32) -> PathBuf {
        self.folder().join(format!("{TOOL}-llvm{major}"))
    }
}

/// Cargo's output folder.
pub fn target_dir() -> PathBuf {
    testkit::artifact_dir()
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default()
}

/// `cargo <subcommand>` at the root of the checkout.
pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg(subcommand).current_dir(testkit::root());
    // Build scripts watch some of the variables that `cargo run` sets. Passing them on would
    // rebuild those crates at each change between `cargo xtask` and plain `cargo`.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command
}

/// The arguments that choose LLVM `major`.
pub fn features(major: u32) -> Vec<String> {
    match major {
        21 => Vec::new(),
        _ => vec![
            "--no-default-features".to_owned(),
            format!("--features=llvm{major}"),
        ],
    }
}

/// The arguments that select packages and features. Those for 21 and 22 together cover all
/// but [`FUZZ`].
pub fn all_packages(major: u32) -> Vec<String> {
    let packages = match major {
        21 => vec![
            "--workspace".to_owned(),
            format!("--exclude={PLUGIN}"),
            format!("--exclude={FUZZ}"),
        ],
        _ => LLVM_PACKAGES
            .iter()
            .map(|package| format!("--package={package}"))
            .collect(),
    };
    [packages, features(major)].concat()
}

/// Builds the tool alone for LLVM `major`, and returns its path.
pub fn build_tool(profile: Profile, major: u32) -> Result<PathBuf> {
    build(
        profile,
        major,
        &[vec![format!("--package={TOOL}")], features(major)].concat(),
    )
}

/// Builds the tool for LLVM `major` with the libraries that `exec --sanitize=bounds` needs.
pub fn build_with_sanitizer(profile: Profile, major: u32) -> Result<PathBuf> {
    let packages = [TOOL, "device-sanitizer-layer"]
        .into_iter()
        .chain((major == 22).then_some(PLUGIN));
    let packages = Vec::from_iter(packages.map(|package| format!("--package={package}")));
    build(profile, major, &[packages, features(major)].concat())
}

/// Builds both tools, the shared libraries, and the example that writes the manual.
pub fn build_everything(profile: Profile) -> Result<()> {
    // The default build comes last, so that the plain name is left to it.
    for major in [22, 21] {
        let mut arguments = all_packages(major);
        arguments.extend(["--lib", "--bins"].map(String::from));
        // With an example, cargo picks the features that the tests will need, and so builds once.
        if major == 21 || profile == Profile::Dev {
            arguments.push("--examples".to_owned());
        }
        if major == 21 && profile == Profile::Release {
            arguments.extend(["xtask", "bench"].map(|package| format!("--exclude={package}")));
        }
        build(profile, major, &arguments)?;
    }
    Ok(())
}

/// Runs `cargo build`, and gives the tool the name under which its sibling looks for it.
fn build(profile: Profile, major: u32, arguments: &[String]) -> Result<PathBuf> {
    shell::step(&format!("Build for LLVM {major}"), || {
        shell::run(
            command("build")
                .args(arguments)
                .args((profile == Profile::Release).then_some("--release")),
        )?;
        let (built, named) = (profile.folder().join(TOOL), profile.tool(major));
        if named.exists() {
            fs::remove_file(&named)?;
        }
        fs::hard_link(&built, &named)
            .or_else(|_| fs::copy(&built, &named).map(drop))
            .with_context(|| format!("cannot create {}", named.display()))?;
        Ok(named)
    })
}
