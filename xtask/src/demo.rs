//! Post-links a small module with red zones, and shows the result.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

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

/// Needs only one LLVM: neither oneAPI nor a GPU.
pub fn run() -> Result<()> {
    let major = setup::any_llvm()?;
    // After the tests, refreshing their build is quicker than starting a smaller one.
    let tool = if [21, 22]
        .iter()
        .all(|&major| Profile::Dev.tool(major).exists())
    {
        cargo::build_everything(Profile::Dev).map(|()| Profile::Dev.tool(21))?
    } else {
        cargo::build_tool(Profile::Dev, major)?
    };
    let folder = cargo::target_dir().join("demo");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let input = testkit::root().join(INPUT);
    let read = |name: &str| {
        fs::read_to_string(folder.join(name)).with_context(|| format!("cannot read {name}"))
    };

    println!(
        "\n$ device-post-link {} demo.table {INPUT}",
        OPTIONS.join(" ")
    );
    shell::run(
        Command::new(&tool)
            .args(OPTIONS)
            .arg("demo.table")
            .arg(&input)
            .current_dir(&folder),
    )?;
    let table = read("demo.table")?;
    println!("\n$ cat demo.table\n{table}");

    let images: Vec<&str> = table
        .lines()
        .skip(1)
        .filter_map(|row| row.split('|').next())
        .collect();
    ensure!(!images.is_empty(), "the table lists no image");
    println!("The variables of each image. A red zone is the byte array that follows the data.");
    for image in &images {
        println!("\n{image}:");
        for line in read(image)?.lines().filter(|line| line.starts_with('@')) {
            println!("  {line}");
        }
    }
    println!("\n$ device-post-link inspect demo.table");
    shell::run(
        Command::new(&tool)
            .args(["inspect", "demo.table"])
            .current_dir(&folder),
    )?;
    println!("\nThe files are in {}.", folder.display());
    Ok(())
}
