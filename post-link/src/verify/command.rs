//! The `verify` command.

use super::input;
use super::ir_reader::IrReader;
use super::names::{counted, printable};
use super::report::Report;
use crate::options::Rules;
use crate::process::print_message;
use anyhow::{Context, Result, bail};
use clap::Parser;
use serde::Serialize;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// The version of the JSON that `verify` prints. It changes when a field goes or changes meaning.
const JSON_VERSION: u32 = 1;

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
    version: u32,
    ok: bool,
    #[serde(flatten)]
    report: &'a Report,
}

/// Checks the files that `args` name, and lists all their faults.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    let parsed = match VerifyArgs::try_parse_from(&args) {
        Ok(parsed) => parsed,
        Err(message) => {
            message.print()?;
            return Ok(ExitCode::from(u8::from(message.use_stderr())));
        }
    };
    input::guarded(&parsed.files, || verify(&parsed, &args))
}

fn verify(VerifyArgs { files, json, rules }: &VerifyArgs, args: &[OsString]) -> Result<ExitCode> {
    let reader = IrReader::default();
    let mut report = Report::default();
    for path in files {
        let name = path.to_string_lossy();
        let input = input::load(path, &reader);
        reader.check()?;
        reader.hand_over_if_needed("verify", args)?;
        match input {
            Ok(input) => report.add_file(&name, input.units(), rules),
            Err(error) => report.add_unreadable(&name, &error),
        }
    }

    let ok = report.faults.is_empty() && !report.checked.is_empty();
    let mut out = BufWriter::new(io::stdout().lock());
    let written = if *json {
        write_json(
            &mut out,
            &Json {
                version: JSON_VERSION,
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

/// Writes one JSON document and a line break.
pub(crate) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

fn print_details(report: &Report) {
    for unchecked in &report.unchecked {
        let image = unchecked
            .image
            .as_ref()
            .map_or_else(String::new, |image| format!("image {image}: "));
        print_message(printable(&format!(
            "device-post-link: unchecked: {}: {image}{}",
            unchecked.file, unchecked.reason
        )));
    }
    for fault in &report.faults {
        print_message(format_args!("device-post-link: error: {fault}"));
    }
}

fn summary(report: &Report) -> String {
    let checked = format!("{} checked", counted(report.checked.len(), "image"));
    match report.unchecked.len() {
        0 => checked,
        unchecked => format!("{checked}, {unchecked} unchecked"),
    }
}
