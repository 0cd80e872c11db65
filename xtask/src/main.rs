//! The project's tasks: `cargo xtask --help` lists them. Each installs what it lacks.

mod cargo;
mod check;
mod demo;
mod dist;
mod old_oneapi;
mod setup;
mod shell;
mod support;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::Result;
use cargo::Profile;
use clap::{Args, Parser};

/// Set-up, tests, benchmarks and packaging.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Get LLVM, build, post-link a small module, and catch a bug if this machine can run one.
    Demo,
    /// Run every test.
    Test {
        /// Only those that need one LLVM and nothing else.
        #[arg(long)]
        quick: bool,
    },
    /// Install every tool that the tests use.
    Setup,
    /// Build for both LLVM versions, so that any single test can be run with `cargo test`.
    Build,
    /// Build, and run the regression tests below lit/ or those that the arguments name.
    Lit(Rest),
    /// Check the format and the lints.
    Lint,
    /// Compile the device support code into the IR that the pass embeds.
    Support {
        /// Change nothing, and fail if that IR is stale.
        #[arg(long)]
        check: bool,
    },
    /// Build and run every SYCL test program in every split mode, at every level, with both drivers.
    Matrix,
    /// Build, compare and run the SYCL test programs under oneAPI 2025.2.
    OldOneapi,
    /// Compare this tool's output with that of Intel's sycl-post-link.
    #[command(disable_help_flag = true)]
    Compare(Rest),
    /// Time this tool beside Intel's sycl-post-link.
    #[command(disable_help_flag = true)]
    Bench(Rest),
    /// Make the relocatable folder, its tarball and its Python wheel.
    Dist {
        /// Package the unoptimized build that the tests use.
        #[arg(long)]
        dev: bool,
        /// Where to put them [default: target/dist].
        #[arg(long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

/// Arguments for another program.
#[derive(Args)]
struct Rest {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Demo => demo::run(),
        Task::Test { quick: false } => check::test(),
        Task::Test { quick: true } => check::quick_test(),
        Task::Setup => setup::everything(),
        Task::Build => check::build(),
        Task::Lit(rest) => check::build().and_then(|()| check::lit(&rest.arguments)),
        Task::Lint => check::lint(),
        Task::Support { check: true } => support::check(),
        Task::Support { check: false } => setup::system_packages().and_then(|()| support::write()),
        Task::Matrix => {
            setup::llvm(21).and_then(|()| setup::oneapi())?;
            let mut test = cargo::command("test");
            shell::run(test.args([
                "--package",
                cargo::TOOL,
                "--test",
                "icpx",
                "--",
                "--ignored",
                "--nocapture",
            ]))
        }
        Task::OldOneapi => old_oneapi::run(),
        Task::Compare(_) => beside_the_reference("compare", Profile::Dev),
        Task::Bench(_) => beside_the_reference("bench", Profile::Release),
        Task::Dist { dev, output } => {
            let profile = if dev { Profile::Dev } else { Profile::Release };
            dist::run(
                profile,
                &output.unwrap_or_else(|| cargo::target_dir().join("dist")),
            )
        }
    }
}

/// Builds the tool, and runs the program of `package` with this task's arguments.
fn beside_the_reference(package: &str, profile: Profile) -> Result<()> {
    // Not clap's reading of them, which drops a leading `--`.
    let arguments: Vec<OsString> = std::env::args_os().skip(2).collect();
    let has = |option: &str| {
        arguments
            .iter()
            .any(|argument| argument.as_encoded_bytes().starts_with(option.as_bytes()))
    };
    let mut program = Command::new(Profile::Dev.folder().join(package));
    if !has("--help") {
        setup::llvm(21).and_then(|()| setup::oneapi())?;
        if !has("--tool") {
            program.arg("--tool").arg(cargo::build_tool(profile, 21)?);
        }
    }
    shell::run(cargo::command("build").args(["--quiet", "--package", package]))?;
    shell::run(program.args(arguments))
}
