//! The `verify` command.

use super::report::Report;
use crate::load::{self, Input};
use crate::options::Rules;
use crate::process::message;
use crate::{cli, json};
use anyhow::{Context, Result, bail};
use clap::Parser;
use runtime_abi::names::{counted, printable};
use serde::Serialize;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Exit with 1 if any device image in the files would fail or misbehave at load
#[derive(Parser)]
#[command(
    name = "verify",
    bin_name = "device-post-link verify",
    no_binary_name = true,
    args_override_self = true
)]
pub struct VerifyArgs {
    /// Programs, libraries, objects, containers, images or tables
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: Rules,
}

#[derive(Serialize)]
struct Json<'a> {
    ok: bool,
    #[serde(flatten)]
    report: &'a Report,
}

/// Checks the files that `args` name, and lists all their faults.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    cli::run_subcommand(&args, |parsed: VerifyArgs| {
        load::guarded(&parsed.files, || verify(&parsed, &args))
    })
}

fn verify(VerifyArgs { files, json, rules }: &VerifyArgs, args: &[OsString]) -> Result<ExitCode> {
    let mut report = Report::default();
    for path in files {
        let name = path.to_string_lossy();
        match Input::load_for("verify", args, path)? {
            Ok(input) => report.add_file(&name, input.units(), rules),
            Err(error) => report.add_unreadable(&name, &error),
        }
    }

    let ok = report.faults.is_empty() && !report.checked.is_empty();
    let mut out = BufWriter::new(io::stdout().lock());
    let written = if *json {
        json::write(
            &mut out,
            &Json {
                ok,
                report: &report,
            },
        )
    } else {
        print_details(&report);
        if ok {
            writeln!(out, "ok: {}", summary(&report))
        } else {
            Ok(())
        }
    };
    written
        .and_then(|()| out.flush())
        .context("cannot write to standard output")?;
    match (ok, report.faults.len()) {
        (true, _) => Ok(ExitCode::SUCCESS),
        (false, 0) => bail!(
            "nothing was checked; give files that hold device code in a format that can be read"
        ),
        (false, faults) => bail!("{} ({})", counted(faults, "fault"), summary(&report)),
    }
}

fn print_details(report: &Report) {
    for unchecked in &report.unchecked {
        let image = unchecked
            .image
            .as_ref()
            .map_or_else(String::new, |image| format!("image {image}: "));
        message::print(printable(&format!(
            "unchecked: {}: {image}{}",
            unchecked.file, unchecked.reason
        )));
    }
    for fault in &report.faults {
        message::error(fault);
    }
}

fn summary(report: &Report) -> String {
    let checked = format!("{} checked", counted(report.checked.len(), "image"));
    match report.unchecked.len() {
        0 => checked,
        unchecked => format!("{checked}, {unchecked} unchecked"),
    }
}
