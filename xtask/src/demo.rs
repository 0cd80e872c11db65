//! Post-links a small module with redzones, and then catches a bug if this machine can run one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use device_llvm_locate::Llvm;

use crate::cargo::{self, Profile};
use crate::{setup, shell};

const INPUT: &str = "test-inputs/demo.ll";
const OPTIONS: [&str; 7] = [
    "--sanitize=redzones",
    "-split=kernel",
    "-device-globals",
    "-properties",
    "-symbols",
    "-S",
    "-o",
];

/// A program with a bug, and a compiler of this machine whose programs run here.
struct Bug {
    source: &'static str,
    compiler: PathBuf,
    flags: Vec<String>,
}

impl Bug {
    fn for_gpu() -> Option<Self> {
        let listed = Command::new("nvidia-smi").arg("--list-gpus").output();
        listed.ok().filter(|listed| listed.status.success())?;
        Some(Self {
            source: "install/overflow.cu",
            compiler: which::which("nvcc").ok()?,
            flags: vec!["-arch=native".into(), "-lineinfo".into()],
        })
    }

    /// OpenMP's host target needs no GPU.
    fn for_cpu() -> Option<Self> {
        let prefix = Llvm::find(22).ok()?.prefix;
        let (compiler, libraries) = (prefix.join("bin/clang"), prefix.join("lib"));
        let parts = [
            &compiler,
            &prefix.join("bin/ld.lld"),
            &libraries.join("libomptarget.so"),
        ];
        parts.iter().all(|part| part.exists()).then(|| Self {
            source: "install/overflow.c",
            compiler: compiler.clone(),
            flags: vec![
                "-g".into(),
                "-fopenmp".into(),
                "-fopenmp-targets=x86_64-pc-linux-gnu".into(),
                format!("-Wl,-rpath,{}", libraries.display()),
            ],
        })
    }

    fn catch(&self, tool: &Path, folder: &Path) -> Result<()> {
        let source = testkit::input(self.source);
        println!(
            "\n$ device-post-link exec --sanitize=bounds {} {} {}",
            self.compiler.display(),
            self.flags.join(" "),
            source.display()
        );
        let mut build = Command::new(tool);
        build
            .args(["exec", "--sanitize=bounds"])
            .arg(&self.compiler);
        shell::run(build.args(&self.flags).arg(source).current_dir(folder))?;
        println!("\n$ ./a.out");
        let status = Command::new(folder.join("a.out"))
            .env("DEVSAN_OPTIONS", format!("exitcode={REPORTED}"))
            .status()?;
        ensure!(
            status.code() == Some(REPORTED),
            "the program's bug was not reported: {status}"
        );
        Ok(())
    }
}

/// An exit status that only a report gives.
const REPORTED: i32 = 66;

/// Needs only one LLVM: neither oneAPI nor a GPU.
pub fn run() -> Result<()> {
    let on_gpu = Bug::for_gpu();
    let on_cpu = on_gpu.is_none().then(Bug::for_cpu).flatten();
    let major = if on_cpu.is_some() {
        22
    } else {
        setup::any_llvm()?
    };
    // After the tests, refreshing their build is quicker than starting a smaller one.
    let tool = if [21, 22]
        .iter()
        .all(|&major| Profile::Dev.tool(major).exists())
    {
        cargo::build_everything(Profile::Dev).map(|()| Profile::Dev.tool(21))?
    } else {
        cargo::build_with_sanitizer(Profile::Dev, major)?
    };
    let folder = cargo::target_dir().join("demo");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    post_link(&tool, &folder)?;
    println!("\nThe files are in {}.", folder.display());
    match on_gpu.or(on_cpu) {
        Some(bug) => bug.catch(&tool, &folder),
        None => {
            println!(
                "\nTo see a bug caught, this machine needs nvcc and an NVIDIA GPU, or clang 22 with \
                 its OpenMP offload runtime, which `cargo xtask setup` installs."
            );
            Ok(())
        }
    }
}

fn post_link(tool: &Path, folder: &Path) -> Result<()> {
    let input = testkit::root().join(INPUT);
    let read = |name: &str| {
        fs::read_to_string(folder.join(name)).with_context(|| format!("cannot read {name}"))
    };

    println!(
        "\n$ device-post-link {} demo.table {INPUT}",
        OPTIONS.join(" ")
    );
    shell::run(
        Command::new(tool)
            .args(OPTIONS)
            .arg("demo.table")
            .arg(&input)
            .current_dir(folder),
    )?;
    let table = read("demo.table")?;
    println!("\n$ cat demo.table\n{table}");

    let images: Vec<&str> = table
        .lines()
        .skip(1)
        .filter_map(|row| row.split('|').next())
        .collect();
    ensure!(!images.is_empty(), "the table lists no image");
    println!("The variables of each image. A redzone is the byte array that follows the data.");
    for image in &images {
        println!("\n{image}:");
        for line in read(image)?.lines().filter(|line| line.starts_with('@')) {
            println!("  {line}");
        }
    }
    println!("\n$ device-post-link inspect demo.table");
    shell::run(
        Command::new(tool)
            .args(["inspect", "demo.table"])
            .current_dir(folder),
    )
}
