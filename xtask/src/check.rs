//! The tests and the lints.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{self, Profile};
use crate::{setup, shell};

/// Parts of the names of tests in the quick suites that need CUDA's headers or oneAPI.
const NOT_QUICK: [&str; 7] = [
    "cupti",
    "endings::",
    "spares::",
    "tracing::",
    "esimd::",
    "handover::",
    "every_property_set",
];

/// Installs the tools, and builds everything that a test may run.
pub fn build() -> Result<()> {
    setup::everything()?;
    cargo::build_everything(Profile::Dev)
}

/// Runs every test of both builds. A failure does not stop the later suites.
pub fn test() -> Result<()> {
    build()?;
    let cargo_test = |major| {
        shell::step(&format!("Test the LLVM {major} build"), || {
            shell::run(
                cargo::command("test")
                    .arg("--no-fail-fast")
                    .args(cargo::all_packages(major)),
            )
        })
    };
    all_of([lit(&[]), cargo_test(22), cargo_test(21)])
}

/// Runs the tests that need one LLVM and nothing else.
pub fn quick_test() -> Result<()> {
    let major = setup::any_llvm()?;
    let with_llvm = [cargo::TOOL, "device-pass", "device-llvm"];
    let without = [
        "runtime-abi",
        "device-container",
        "device-sanitizer-loader",
        "device-sanitizer-layer",
    ];
    let cargo = |subcommand, packages: &[&str], rest: &[&str]| {
        let mut command = cargo::command(subcommand);
        command.args(packages.iter().map(|name| format!("--package={name}")));
        if packages == with_llvm {
            command.args(cargo::features(major));
        }
        command.args(rest);
        if subcommand == "test" {
            command.args(["--no-fail-fast", "--"]);
            command.args(NOT_QUICK.map(|name| format!("--skip={name}")));
        }
        shell::run(&mut command)
    };
    shell::step(&format!("Run the quick tests with LLVM {major}"), || {
        cargo("build", &without, &[])?;
        all_of([
            cargo("test", &without, &[]),
            cargo(
                "test",
                &with_llvm,
                &["--lib", "--test=traits", "--test=step"],
            ),
            cargo("test", &["xtask"], &["--test=layout"]),
        ])
    })
}

/// Runs the regression tests below `lit/`, or those that `arguments` choose, on the last build.
pub fn lit(arguments: &[OsString]) -> Result<()> {
    let parameters = [
        ("build", Profile::Dev.folder()),
        ("llvm19", testkit::llvm_prefix(19)),
        ("llvm21", testkit::llvm_prefix(21)),
        ("llvm22", testkit::llvm_prefix(22)),
        ("cuda", testkit::cached("cuda")),
    ];
    let mut command = Command::new(testkit::llvm_tool(22, "lit"));
    command
        .args(["--succinct", "--verbose"])
        .env("PYTHONDONTWRITEBYTECODE", "1");
    for (name, path) in parameters {
        command.arg(format!("--param={name}={}", path.display()));
    }
    if arguments
        .iter()
        .all(|argument| argument.as_encoded_bytes().starts_with(b"-"))
    {
        command.arg(testkit::root().join("lit"));
    }
    shell::step("Run lit", || shell::run(command.args(arguments)))
}

/// Checks the format and the lints of all Rust and Python code.
pub fn lint() -> Result<()> {
    setup::llvm(21)?;
    setup::llvm(22)?;
    let (ruff, mypy) = (setup::ruff()?, setup::mypy()?);
    let cargo = |title: &str, subcommand, packages: Vec<String>, rest: &[&str]| {
        shell::step(&format!("Run cargo {subcommand} on {title}"), || {
            shell::run(cargo::command(subcommand).args(packages).args(rest))
        })
    };
    let check_and_lint = |title: &str, packages: Vec<String>, targets: &str| {
        cargo(title, "check", packages.clone(), &[])?;
        cargo(
            title,
            "clippy",
            packages,
            &[targets, "--", "--deny=warnings"],
        )
    };
    let ruff = |arguments: &[&str]| {
        let mut command = Command::new(&ruff);
        command
            .args(arguments)
            .arg("--no-cache")
            .current_dir(testkit::root());
        shell::step(&format!("Run ruff {}", arguments[0]), || {
            shell::run(&mut command)
        })
    };
    all_of([
        shell::step("Check the format", || {
            shell::run(cargo::command("fmt").args(["--all", "--check"]))
        }),
        ruff(&["format", "--check"]),
        ruff(&["check"]),
        shell::step("Run mypy", || {
            let mut command = Command::new(mypy);
            shell::run(
                command
                    .args(["--strict", "--cache-dir=/dev/null"])
                    .args([
                        "post-link/src/run/python",
                        "xtask/follow.py",
                        "xtask/wheel.py",
                    ])
                    .current_dir(testkit::root()),
            )
        }),
        check_and_lint(
            "the LLVM 21 build",
            cargo::all_packages(21),
            "--all-targets",
        ),
        check_and_lint(
            "the LLVM 22 build",
            cargo::all_packages(22),
            "--all-targets",
        ),
        check_and_lint(
            "the fuzz targets",
            vec![format!("--package={}", cargo::FUZZ)],
            "--bins",
        ),
    ])
}

fn all_of(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures: Vec<_> = results
        .into_iter()
        .filter_map(Result::err)
        .map(|error| format!("{error:#}"))
        .collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
