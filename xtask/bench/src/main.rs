//! `cargo xtask bench`: times this tool beside Intel's `sycl-post-link`, and prints Markdown tables.

mod inputs;
mod link;
mod measure;
mod scaling;
mod shapes;
mod speed;
mod sys;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use compare::Comparer;
use inputs::Inputs;

/// Times device-post-link beside Intel's sycl-post-link, and checks that their outputs agree.
///
/// The first run compiles its inputs, which takes about half an hour of CPU time, and keeps them
/// in the tool cache. Outputs go to TMPDIR.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// What to measure [default: all].
    sections: Vec<Section>,
    /// Only the rows whose title contains this text.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// The most timed runs of each command; the median is shown.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// A folder with ready inputs, such as oplib-1024-g.bc or oplib-4096.bc.xz.
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
    /// The device-post-link to time [default: a fresh release build].
    #[arg(long, value_name = "FILE", required = true)]
    tool: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Both tools on the same input, and the floor.
    Speed,
    /// This tool on inputs of one shape and two sizes.
    Scaling,
    /// This tool's memory as it writes more images.
    Memory,
    /// Whole icpx links: cold, after an edit with the cache, and at ten times the size.
    Link,
}

/// What every section needs.
pub struct Bench {
    tools: Comparer,
    inputs: Inputs,
    runs: usize,
    only: String,
}

impl Bench {
    fn wants(&self, title: &str) -> bool {
        title.contains(&self.only)
    }
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<()> {
    let tool = fs::canonicalize(&args.tool)
        .with_context(|| format!("cannot open {}", args.tool.display()))?;
    let bench = Bench {
        inputs: Inputs::new(args.inputs, tool.clone())?,
        tools: Comparer::new(tool),
        runs: args.runs.into(),
        only: args.only,
    };
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let model = processors
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    println!(
        "{} cores of {}",
        std::thread::available_parallelism()?,
        model.unwrap_or_default().1
    );

    let sections = if args.sections.is_empty() {
        Section::value_variants()
    } else {
        &args.sections
    };
    sections.iter().try_for_each(|section| match section {
        Section::Speed => speed::run(&bench),
        Section::Scaling => scaling::growth(&bench),
        Section::Memory => scaling::memory(&bench),
        Section::Link => link::run(&bench),
    })
}

/// Starts a table whose first column is text and whose others are figures.
fn print_header(title: &str, columns: &[&str]) {
    println!(
        "\n## {title}\n\n| {} |\n|---{}|",
        columns.join(" | "),
        "|---:".repeat(columns.len() - 1)
    );
}

fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn seconds(time: f64) -> String {
    if time < 1.0 {
        format!("{:.1} ms", time * 1e3)
    } else {
        format!("{time:.2} s")
    }
}
