//! How this tool's time and memory grow. The reference is quadratic, so it only checks small sizes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use compare::{Case, Side};
use testkit::llvm_tool;

use crate::inputs::run;
use crate::measure::measure;
use crate::shapes::SHAPES;
use crate::{Bench, megabytes, print_header, print_row, seconds};

const FACTOR: usize = 10;
const PER_KERNEL: [&str; 1] = ["-split=kernel"];

/// Prints each shape at one size and at ten times that.
pub fn growth(bench: &Bench) -> Result<()> {
    print_header(
        "Growth, split per kernel: one size / ten times that (ratio)",
        &["Input", "Wall time", "Peak memory", "Input and output"],
    );
    let folder = tempfile::tempdir()?;
    let title = "4096 / 40960 oplib kernels";
    if bench.wants(title) {
        let small = bench.inputs.oplib(4096, false)?;
        growth_row(
            bench,
            title,
            &small,
            &renamed_copies(&small, folder.path())?,
        )?;
    }
    for shape in SHAPES {
        let title = format!("{} / {} {}", shape.size, shape.size * FACTOR, shape.title);
        if !bench.wants(&title) {
            continue;
        }
        let input =
            |size: usize| assemble(&(shape.text)(size), &folder.path().join(size.to_string()));
        let comparison = bench.tools.compare(&Case::like_the_driver(
            &input(shape.size / FACTOR)?,
            &PER_KERNEL,
        )?)?;
        ensure!(
            comparison.agrees() && comparison.images > 0,
            "{}: {comparison}",
            shape.title
        );
        growth_row(
            bench,
            &title,
            &input(shape.size)?,
            &input(shape.size * FACTOR)?,
        )?;
    }
    Ok(())
}

/// Prints the memory for one input as the number of images grows.
pub fn memory(bench: &Bench) -> Result<()> {
    print_header(
        "Memory on oplib-4096-g",
        &["Mode", "Images", "Output", "Wall time", "Peak memory"],
    );
    for options in [
        ["-split=auto", "--jobs=2"],
        ["-split=kernel", "--jobs=2"],
        ["-split=kernel", "--jobs=1"],
    ] {
        let title = options.join(" ");
        if bench.wants(&title) {
            let ours = measure(
                bench,
                Side::Ours,
                &Case::like_the_driver(&bench.inputs.oplib(4096, true)?, &options)?,
            )?;
            let (images, bytes) = ours.images_and_bytes()?;
            print_row(&[
                title,
                images.to_string(),
                megabytes(bytes),
                seconds(ours.wall),
                megabytes(ours.memory),
            ]);
        }
    }
    Ok(())
}

fn growth_row(bench: &Bench, title: &str, small: &Path, large: &Path) -> Result<()> {
    let figures = |input: &Path| -> Result<(f64, u64, u64)> {
        let ours = measure(
            bench,
            Side::Ours,
            &Case::like_the_driver(input, &PER_KERNEL)?,
        )?;
        Ok((
            ours.wall,
            ours.memory,
            fs::metadata(input)?.len() + ours.images_and_bytes()?.1,
        ))
    };
    let (small, large) = (figures(small)?, figures(large)?);
    let sizes = |small: u64, large: u64| {
        format!(
            "{} / {} ({:.1}×)",
            megabytes(small),
            megabytes(large),
            large as f64 / small as f64
        )
    };
    let times = format!(
        "{} / {} ({:.1}×)",
        seconds(small.0),
        seconds(large.0),
        large.0 / small.0
    );
    print_row(&[
        title.to_owned(),
        times,
        sizes(small.1, large.1),
        sizes(small.2, large.2),
    ]);
    Ok(())
}

/// Links ten copies of oplib, each in a namespace of its own.
///
/// Only the first keeps its named metadata, so that each image stays the size that it was.
fn renamed_copies(oplib: &Path, folder: &Path) -> Result<PathBuf> {
    let (text, linked) = (folder.join("oplib.ll"), folder.join("linked.bc"));
    run(Command::new(llvm_tool(21, "llvm-dis"))
        .arg(oplib)
        .arg("-o")
        .arg(&text))?;
    let text = fs::read_to_string(text)?;
    let mut link = Command::new(llvm_tool(21, "llvm-link"));
    for copy in 0..FACTOR {
        let is_named_metadata = |line: &str| {
            line.strip_prefix('!')
                .is_some_and(|name| name.starts_with(char::is_alphabetic))
        };
        let lines: Vec<_> = text
            .lines()
            .filter(|line| copy == 0 || !is_named_metadata(line))
            .collect();
        let file = folder.join(format!("copy{copy}.ll"));
        fs::write(
            &file,
            lines.join("\n").replace("5oplib", &format!("5opli{copy}")),
        )?;
        link.arg(file);
    }
    run(link.arg("-o").arg(&linked))?;
    Ok(linked)
}

fn assemble(text: &str, stem: &Path) -> Result<PathBuf> {
    fs::write(stem.with_extension("ll"), text)?;
    run(Command::new(llvm_tool(21, "llvm-as")).arg(stem.with_extension("ll")))?;
    Ok(stem.with_extension("bc"))
}
