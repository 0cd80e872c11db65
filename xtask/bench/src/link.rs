//! A whole icpx link, step by step, so that nobody takes a post-link ratio for a link ratio.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use testkit::oneapi;

use crate::inputs::{self, FLAGS};
use crate::{Bench, megabytes, print_header, print_row, seconds};

/// Each step's title, and the programs whose times add up to it.
const STEPS: [(&str, &[&str]); 6] = [
    (
        "Unbundle",
        &["clang-offload-bundler", "spirv-to-ir-wrapper"],
    ),
    ("Device link", &["llvm-link"]),
    ("Post-link", &["sycl-post-link"]),
    ("Translate to SPIR-V", &["llvm-foreach", "llvm-spirv"]),
    (
        "Wrap",
        &["file-table-tform", "clang-offload-wrapper", "clang", "llc"],
    ),
    ("Host link", &["ld"]),
];

/// The figures of one link.
struct Link {
    /// Each program that the driver ran, with its CPU seconds.
    programs: Vec<(String, f64)>,
    wall: f64,
    size: u64,
}

/// Prints one table per split mode, from a single link of each kind.
pub fn run(bench: &Bench) -> Result<()> {
    for split in ["auto", "per_kernel"] {
        let title = format!("Whole link of oplib-1024-g, -fsycl-device-code-split={split}");
        if !bench.wants(&title) {
            continue;
        }
        let objects = bench.inputs.objects(1024)?;
        let kinds: [Option<&[&str]>; 3] = [None, Some(&[]), Some(&["--trim-debug-info"])];
        let links = kinds
            .iter()
            .map(|own| link(bench, *own, split, &objects))
            .collect::<Result<Vec<_>>>()?;

        print_header(
            &title,
            &[
                "Step (CPU time)",
                "Reference",
                "This tool",
                "With --trim-debug-info",
            ],
        );
        let row = |title: &str, cell: &dyn Fn(&Link) -> String| {
            print_row(
                &[title.to_owned()]
                    .into_iter()
                    .chain(links.iter().map(cell))
                    .collect::<Vec<_>>(),
            );
        };
        for (step, programs) in STEPS {
            let is_part = |(program, _): &&(String, f64)| programs.contains(&program.as_str());
            row(step, &|link| {
                seconds(
                    link.programs
                        .iter()
                        .filter(is_part)
                        .map(|(_, time)| time)
                        .sum(),
                )
            });
        }
        row("Whole link (wall time)", &|link| seconds(link.wall));
        row("Program size", &|link| megabytes(link.size));
    }
    Ok(())
}

/// Links through `exec` with the options `own`, or without this tool.
fn link(bench: &Bench, own: Option<&[&str]>, split: &str, objects: &[PathBuf]) -> Result<Link> {
    let folder = tempfile::tempdir()?;
    let mut command = oneapi::command("icpx");
    if let Some(own) = own {
        command = oneapi::command(&bench.tools.ours);
        command.arg("exec").args(own).arg("icpx");
    }
    command
        .args(FLAGS)
        .arg(format!("-fsycl-device-code-split={split}"))
        .arg("-fproc-stat-report=steps.csv");
    let start = Instant::now();
    inputs::run(command.args(objects).current_dir(folder.path()))?;
    let wall = start.elapsed().as_secs_f64();

    // A line is: program, output, microseconds of CPU time, those in user mode, peak kilobytes.
    let step = |line: &str| {
        let microseconds: f64 = line.rsplit(',').nth(2)?.parse().ok()?;
        Some((
            line.split(',').next()?.trim_matches('"').to_owned(),
            microseconds / 1e6,
        ))
    };
    let report = fs::read_to_string(folder.path().join("steps.csv"))?;
    let programs = report
        .lines()
        .map(step)
        .collect::<Option<_>>()
        .context("cannot read the driver's report")?;
    Ok(Link {
        programs,
        wall,
        size: fs::metadata(folder.path().join("a.out"))?.len(),
    })
}
