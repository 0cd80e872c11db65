//! Both tools on the same input with the driver's options, and the floor below both.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use compare::{Case, Side, outputs};

use crate::measure::{Measured, measure, median};
use crate::{Bench, megabytes, print_header, print_row, seconds};

/// Kernels, whether with debug info, and options. No kernels stands for the one-kernel program.
const ROWS: [(Option<usize>, bool, &[&str]); 6] = [
    (Some(4096), false, &["-split=kernel"]),
    (Some(1024), true, &["-split=kernel"]),
    (Some(1024), true, &["-split=kernel", "--trim-debug-info"]),
    (Some(4096), true, &["-split=auto"]),
    (Some(4096), false, &["-split=auto"]),
    (None, false, &["-split=auto"]),
];

/// Prints the table. Each cell has the reference's figure, then ours, then their ratio.
pub fn run(bench: &Bench) -> Result<()> {
    let columns = [
        "Input and mode",
        "Images",
        "Wall time",
        "CPU time",
        "Peak memory",
        "Our output",
        "Floor",
    ];
    print_header("Speed: the reference / this tool (ratio)", &columns);
    let mut reference: Option<((String, &str), Measured)> = None;
    for (kernels, with_debug_info, options) in ROWS {
        let suffix = if with_debug_info { "-g" } else { "" };
        let name = kernels.map_or("one-kernel".to_owned(), |kernels| {
            format!("oplib-{kernels}{suffix}")
        });
        let title = format!("{name} {}", options.join(" "));
        if !bench.wants(&title) {
            continue;
        }
        let input = match kernels {
            Some(kernels) => bench.inputs.oplib(kernels, with_debug_info)?,
            None => bench.inputs.one_kernel()?,
        };
        let case = Case::like_the_driver(&input, options)?;
        // Rows that differ only in an option of ours share the reference's runs.
        let key = (name, options[0]);
        let theirs = match reference.take() {
            Some((known, measured)) if known == key => measured,
            _ => measure(bench, Side::Reference, &case)?,
        };
        let ours = measure(bench, Side::Ours, &case)?;
        let findings = outputs::compare(theirs.output.path(), ours.output.path(), case.leeway())?;
        ensure!(
            findings.differences.is_empty(),
            "the outputs differ on {title}: {}",
            findings.differences[0]
        );

        let times = |theirs: f64, ours: f64| {
            format!(
                "{} / {} ({:.1}×)",
                seconds(theirs),
                seconds(ours),
                theirs / ours
            )
        };
        let memory_ratio = theirs.memory as f64 / ours.memory as f64;
        print_row(&[
            title,
            findings.images.to_string(),
            times(theirs.wall, ours.wall),
            times(theirs.cpu, ours.cpu),
            format!(
                "{} / {} ({memory_ratio:.1}×)",
                megabytes(theirs.memory),
                megabytes(ours.memory)
            ),
            megabytes(ours.images_and_bytes()?.1),
            seconds(floor(&input, &ours, bench.runs)?),
        ]);
        reference = Some((key, theirs));
    }
    println!(
        "\nThe floor is one thread that reads the input's bytes and writes our output's files."
    );
    Ok(())
}

fn floor(input: &Path, ours: &Measured, runs: usize) -> Result<f64> {
    let contents = ours
        .files()?
        .iter()
        .map(fs::read)
        .collect::<Result<Vec<_>, _>>()?;
    let once = |_| -> Result<f64> {
        let folder = tempfile::tempdir()?;
        let start = Instant::now();
        fs::read(input)?;
        for (number, bytes) in contents.iter().enumerate() {
            fs::write(folder.path().join(number.to_string()), bytes)?;
        }
        Ok(start.elapsed().as_secs_f64())
    };
    Ok(median((0..runs).map(once).collect::<Result<_>>()?))
}
