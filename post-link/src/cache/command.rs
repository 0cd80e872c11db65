//! The `cache` command.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use runtime_abi::names::{counted, printable};
use serde::Serialize;

use super::counts::Counts;
use super::folder::Folder;
use crate::{cli, json};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Action {
    /// Show the size, the hits and misses, and why links went without the cache
    Stats,
    /// Set the statistics to zero
    Zero,
    /// Remove the entries and the statistics
    Clear,
}

/// Show or clear what `exec --cache` has kept
#[derive(Parser)]
#[command(
    name = "cache",
    bin_name = "device-post-link cache",
    no_binary_name = true
)]
pub struct CacheArgs {
    /// What to do
    action: Action,

    /// The cache [default: that of a bare --cache]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,

    /// The same as DIR, spelled as for `exec`
    #[arg(long, value_name = "DIR", conflicts_with = "folder")]
    cache: Option<PathBuf>,

    /// Print the statistics as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Statistics {
    folder: String,
    entries: usize,
    bytes: u64,
    #[serde(flatten)]
    counts: Counts,
}

/// Runs the command.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    cli::run_subcommand(&args, |args: CacheArgs| {
        let named = args.folder.or(args.cache);
        let folder = Folder::at(named.as_deref())?;
        let name = folder.path().display();
        ensure!(
            named.is_none() || folder.path().is_dir(),
            "{name}: there is no such folder; name the one that --cache was given"
        );
        if args.action != Action::Stats {
            folder
                .clear(args.action == Action::Clear)
                .with_context(|| {
                    format!("cannot change the cache in {name}; check its permissions")
                })?;
            return Ok(ExitCode::SUCCESS);
        }
        let sizes = Vec::from_iter(
            folder
                .files()
                .iter()
                .filter(|file| file.is_finished)
                .map(|file| file.size),
        );
        let statistics = Statistics {
            folder: name.to_string(),
            entries: sizes.len(),
            bytes: sizes.iter().sum(),
            counts: folder.counts(),
        };
        match args.json {
            true => json::write(&mut std::io::stdout(), &statistics),
            false => std::io::stdout().write_all(statistics.text().as_bytes()),
        }
        .context("cannot write to standard output")?;
        Ok(ExitCode::SUCCESS)
    })
}

impl Statistics {
    fn text(&self) -> String {
        let head = format!(
            "{}: {}, {:.1} MiB",
            self.folder,
            counted(self.entries, "file"),
            self.bytes as f64 / f64::from(1 << 20)
        );
        let lines = self
            .counts
            .lines()
            .into_iter()
            .map(|line| format!("  {}\n", printable(&line)));
        head + "\n" + &String::from_iter(lines)
    }
}
