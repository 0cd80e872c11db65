//! Measures one post-link run: wall time, CPU time, and the memory of all its processes together.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};
use compare::{Case, Side};
use tempfile::TempDir;

use crate::Bench;
use crate::sys::children_cpu_time;

/// A slow command is not repeated beyond this many seconds in all.
const PATIENCE: f64 = 15.0;
/// A command this fast, in seconds, is repeated ten times as often.
const BRIEF: f64 = 0.1;

/// The figures of one tool on one case.
pub struct Measured {
    /// Median seconds from start to exit.
    pub wall: f64,
    /// Median seconds in user and kernel mode, over all processes.
    pub cpu: f64,
    /// Peak bytes, counting a page that several processes share once.
    pub memory: u64,
    /// What the tool wrote.
    pub output: TempDir,
}

impl Measured {
    /// Each file that the tool wrote.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        fs::read_dir(&self.output)?
            .map(|entry| Ok(entry?.path()))
            .collect()
    }

    /// How many images the tool wrote, and how many bytes in all.
    pub fn images_and_bytes(&self) -> Result<(usize, u64)> {
        let files = self.files()?;
        let images = files
            .iter()
            .filter(|file| file.extension().is_some_and(|extension| extension == "bc"));
        let sizes = files.iter().map(|file| Ok(fs::metadata(file)?.len()));
        Ok((images.count(), sizes.sum::<Result<u64>>()?))
    }
}

/// Watches memory in a first run, which also warms the caches, and then times undisturbed runs.
pub fn measure(bench: &Bench, side: Side, case: &Case) -> Result<Measured> {
    let program = if side == Side::Reference {
        &bench.tools.reference
    } else {
        &bench.tools.ours
    };
    let command_in = |folder: &Path| -> Result<Command> {
        let mut command = Command::new(program);
        case.apply(&mut command, side, folder)?
            .stderr(Stdio::null());
        Ok(command)
    };
    let output = tempfile::tempdir()?;
    let memory = peak_memory(&mut command_in(output.path())?)?;

    let (mut walls, mut cpus) = (Vec::new(), Vec::new());
    let runs = |walls: &[f64]| {
        bench.runs
            * if walls.first().is_some_and(|wall| *wall < BRIEF) {
                10
            } else {
                1
            }
    };
    while walls.len() < runs(&walls) && walls.iter().sum::<f64>() < PATIENCE {
        let folder = tempfile::tempdir()?;
        let mut command = command_in(folder.path())?;
        let (start, cpu_before) = (Instant::now(), children_cpu_time());
        ensure!(command.status()?.success(), "{command:?} failed");
        walls.push(start.elapsed().as_secs_f64());
        cpus.push(children_cpu_time() - cpu_before);
    }
    Ok(Measured {
        wall: median(walls),
        cpu: median(cpus),
        memory,
        output,
    })
}

/// The middle of `values`, which must not be empty.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

/// Runs a command, and gives the most bytes that its processes held at once.
pub fn peak_memory(command: &mut Command) -> Result<u64> {
    let (mut child, mut peak) = (command.spawn()?, 0);
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok(peak);
        }
        let start = Instant::now();
        peak = peak.max(tree_memory(&child.id().to_string()));
        // A sample locks the process's memory map for a time that grows with its size.
        thread::sleep((start.elapsed() * 10).max(Duration::from_millis(1)));
    }
}

/// The proportional set sizes of a process and its descendants. One that has just ended counts as 0.
fn tree_memory(process: &str) -> u64 {
    let read =
        |name: &str| fs::read_to_string(format!("/proc/{process}/{name}")).unwrap_or_default();
    let kilobytes = read("smaps_rollup").lines().find_map(|line| {
        line.strip_prefix("Pss:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    let below: u64 = read(&format!("task/{process}/children"))
        .split_whitespace()
        .map(tree_memory)
        .sum();
    kilobytes.unwrap_or(0_u64) * 1024 + below
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_counts_every_descendant() {
        // Each `tail` holds 40 MB for as long as its pipe is open.
        let hold = "(head -c 40000000 /dev/zero; sleep 2) | tail -n 1 > /dev/null";
        let peak = peak_memory(Command::new("sh").args(["-c", &format!("{hold} & {hold}; wait")]))
            .unwrap();
        assert!((80_000_000..120_000_000).contains(&peak), "{peak}");
    }

    #[test]
    fn the_median_is_the_middle() {
        assert_eq!(median(vec![9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![9.0, 1.0, 2.0, 4.0]), 3.0);
    }
}
