//! `cargo xtask compare`: the comparer's command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Parser};
use compare::{Case, Comparer, random};

/// Runs Intel's sycl-post-link and device-post-link on the same input, and compares the results.
#[derive(Parser)]
#[command(bin_name = "cargo xtask compare")]
#[command(group(ArgGroup::new("source").required(true).args(["input", "random", "saved"])))]
struct Args {
    /// The module to post-link.
    input: Option<PathBuf>,
    /// Post-link options for INPUT [default: the driver's, with -split=auto].
    #[arg(last = true)]
    options: Vec<String>,
    /// Add the options after `--` to the driver's, instead of replacing them.
    #[arg(long, requires = "input")]
    driver: bool,
    /// Compare on this many random modules.
    #[arg(long, value_name = "COUNT")]
    random: Option<u64>,
    /// The seed of the first random module.
    #[arg(long, default_value_t = 0, requires = "random")]
    seed: u64,
    /// Look for a smaller module that still shows each difference.
    #[arg(long, requires = "random")]
    shrink: bool,
    /// Compare on every link that `exec` kept in this DEVICE_POST_LINK_SAVE_DIR.
    #[arg(long, value_name = "DIR")]
    saved: Option<PathBuf>,
    /// Leave the inputs and outputs of differing runs in this folder.
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// The device-post-link to test [default: the one in the build folder].
    #[arg(long, value_name = "FILE")]
    tool: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Returns whether the tools agree.
fn run(args: &Args) -> Result<bool> {
    let comparer = Comparer::new(match &args.tool {
        Some(tool) => std::path::absolute(tool)?,
        None => testkit::tool(21),
    });
    let keep = args.keep.as_deref();
    if let Some(count) = args.random {
        let seeds = args.seed..args.seed.saturating_add(count);
        let campaign = random::Campaign {
            comparer: &comparer,
            shrink: args.shrink,
            keep,
        };
        let summary = campaign.run(seeds, |failure| println!("{failure}\n"));
        println!("{summary}");
        return Ok(summary.failures == 0);
    }

    let cases = match (&args.saved, &args.input) {
        (Some(folder), _) => Case::saved_in(folder)?,
        (None, Some(input)) if args.options.is_empty() => {
            vec![Case::like_the_driver(input, &["-split=auto"])?]
        }
        (None, Some(input)) if args.driver => vec![Case::like_the_driver(input, &args.options)?],
        (None, Some(input)) => vec![Case::new(input, &args.options)?],
        (None, None) => Vec::new(),
    };
    ensure!(
        !cases.is_empty(),
        "no link was saved; build through `exec` with DEVICE_POST_LINK_SAVE_DIR set"
    );
    let mut agree = true;
    for case in &cases {
        agree &= compare_case(&comparer, case, keep)?;
    }
    Ok(agree)
}

fn compare_case(comparer: &Comparer, case: &Case, keep: Option<&Path>) -> Result<bool> {
    let parent = keep.map_or_else(std::env::temp_dir, Path::to_owned);
    std::fs::create_dir_all(&parent)
        .with_context(|| format!("cannot create {}", parent.display()))?;
    let folder = tempfile::Builder::new()
        .prefix("compare-")
        .tempdir_in(parent)?;
    let comparison = comparer.compare_in(case, folder.path())?;
    println!("{}: {comparison}", case.input().display());
    if keep.is_some() && !comparison.agrees() {
        println!("the outputs are in {}", folder.keep().display());
    }
    Ok(comparison.agrees())
}
