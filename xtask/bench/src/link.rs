//! Whole icpx links: cold, and after an edit with the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use testkit::oneapi;

use crate::inputs::{self, Edit};
use crate::measure::{median, peak_memory};
use crate::sys::children_cpu_time;
use crate::{Bench, megabytes, print_header, print_row, seconds};

/// A link is not repeated beyond this many seconds in all.
const PATIENCE: f64 = 15.0;

/// Each library's title, its number of units, and the flags of its compiles and its link.
const LIBRARIES: [(&str, usize, [&str; 3]); 2] = [
    ("1,024 kernels, -g, JIT", 32, ["-fsycl", "-O2", "-g"]),
    (
        "256 kernels, spir64_x86_64",
        8,
        ["-fsycl", "-O2", "-fsycl-targets=spir64_x86_64"],
    ),
];

/// The medians of one kind of link, and the program that it made.
struct Link {
    cpu: f64,
    wall: f64,
    program: Vec<u8>,
}

/// Prints a table for each library, and one for growth.
pub fn run(bench: &Bench) -> Result<()> {
    for (title, units, flags) in LIBRARIES
        .into_iter()
        .filter(|(title, ..)| bench.wants(title))
    {
        let [objects, with_kernel_edit, with_host_edit, with_launch_edit] =
            [Edit::None, Edit::Kernel, Edit::Host, Edit::Launch]
                .map(|edit| bench.inputs.small_units(units, &flags, edit));
        let (objects, primed) = (objects?, tempfile::tempdir()?);
        let jobs = format!(
            "-fsycl-max-parallel-link-jobs={}",
            std::thread::available_parallelism()?
        );
        let mut plain = oneapi::command("icpx");
        let plain = time(
            bench,
            plain.args(flags).arg(jobs).args(&objects),
            None,
            None,
        )?;

        print_header(
            &format!("Whole link of {title}"),
            &["Link", "CPU time", "Wall time", "Program"],
        );
        let row = |title: &str, link: &Link| {
            let cell =
                |ours: f64, theirs: f64| format!("{} ({:.1}×)", seconds(ours), theirs / ours);
            print_row(&[
                title.to_owned(),
                cell(link.cpu, plain.cpu),
                cell(link.wall, plain.wall),
                megabytes(link.program.len() as u64),
            ]);
        };
        row("icpx, with a job for each core", &plain);
        let cached = |objects: &[PathBuf]| exec(bench, &["--cache=cache"], &flags, objects);
        let cold = time(bench, &mut cached(&objects), None, Some(primed.path()))?;
        row("`exec --cache`, cold", &cold);
        for (title, objects) in [
            ("One kernel edited", with_kernel_edit?),
            ("Host code edited", with_host_edit?),
            ("Host code edited, in a kernel's file", with_launch_edit?),
        ] {
            let link = time(bench, &mut cached(&objects), Some(primed.path()), None)?;
            ensure!(
                link.program != cold.program,
                "{title}: the edit has not reached the program"
            );
            row(title, &link);
        }
        let uncached = time(bench, &mut exec(bench, &[], &flags, &objects), None, None)?;
        ensure!(
            uncached.program == cold.program,
            "the cache has changed the program"
        );
        row("`exec` alone", &uncached);
        if flags.contains(&"-g") {
            row(
                "`exec --trim-debug-info`",
                &time(
                    bench,
                    &mut exec(bench, &["--trim-debug-info"], &flags, &objects),
                    None,
                    None,
                )?,
            );
        }
    }
    growth(bench)
}

fn growth(bench: &Bench) -> Result<()> {
    let title = "Growth of a whole link, JIT";
    if !bench.wants(title) {
        return Ok(());
    }
    print_header(
        title,
        &[
            "Kernels",
            "CPU time, cold",
            "CPU time, warm",
            "Peak memory, cold",
            "Program",
        ],
    );
    for units in [16, 160] {
        let objects = bench.inputs.renamed_units(units)?;
        let (mut command, folder) = (
            exec(bench, &["--cache=cache"], &["-fsycl", "-O2"], &objects),
            tempfile::tempdir()?,
        );
        let before = children_cpu_time();
        let memory = peak_memory(command.current_dir(&folder))?;
        let cold = children_cpu_time() - before;
        let warm = time(bench, &mut command, Some(folder.path()), None)?;
        let kernels = units * inputs::KERNELS_PER_SMALL_UNIT;
        print_row(&[
            kernels.to_string(),
            seconds(cold),
            seconds(warm.cpu),
            megabytes(memory),
            megabytes(warm.program.len() as u64),
        ]);
    }
    Ok(())
}

fn exec(bench: &Bench, own: &[&str], flags: &[&str], objects: &[PathBuf]) -> Command {
    let mut command = oneapi::command(&bench.tools.ours);
    command
        .arg("exec")
        .args(own)
        .arg("icpx")
        .args(flags)
        .args(objects);
    command
}

/// Each run has a new folder, with a copy of the cache in `from`. The last one's cache is copied `to` another.
fn time(
    bench: &Bench,
    command: &mut Command,
    from: Option<&Path>,
    to: Option<&Path>,
) -> Result<Link> {
    let copy = |from: &Path, to: &Path| {
        inputs::run(Command::new("cp").arg("-a").arg(from.join("cache")).arg(to))
    };
    let (mut cpus, mut walls) = (Vec::new(), Vec::new());
    loop {
        let folder = tempfile::tempdir()?;
        from.map_or(Ok(()), |from| copy(from, folder.path()))?;
        let (start, before) = (Instant::now(), children_cpu_time());
        inputs::run(command.current_dir(&folder))?;
        walls.push(start.elapsed().as_secs_f64());
        cpus.push(children_cpu_time() - before);
        if walls.len() == bench.runs || walls.iter().sum::<f64>() > PATIENCE {
            to.map_or(Ok(()), |to| copy(folder.path(), to))?;
            let program =
                fs::read(folder.path().join("a.out")).context("the link made no program")?;
            return Ok(Link {
                cpu: median(cpus),
                wall: median(walls),
                program,
            });
        }
    }
}
