//! Compiles the device support code into the IR that the pass embeds, and the PTX that the rewriter does.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell;

const FOLDER: &str = "pass/src/bounds/tables/support";

const REWRITER_FILE: &str = "pass/ptx/src/tables/support.ptx";

/// The name of a target's files, a triple of it, and the calling convention of its functions.
const TARGETS: [(&str, &str, &str); 4] = [
    ("amdgcn", "amdgcn-amd-amdhsa", "ccc"),
    ("host", "x86_64-unknown-linux-gnu", "ccc"),
    ("nvptx", "nvptx64-nvidia-cuda", "ccc"),
    ("spir", "spir64-unknown-unknown", "spir_func"),
];

/// The IR is to promise nothing that the source does not say: a check may pass poison, and the
/// program's own code has other types for the same memory.
const FLAGS: &str = "-std=c23 -Wall -Wextra -Werror -ffreestanding -nogpulib -O2 -S -emit-llvm \
    -fno-strict-aliasing -fno-strict-overflow -fno-finite-loops -fno-convergent-functions \
    -fatomic-fine-grained-memory -fatomic-remote-memory -fvisibility=default \
    -fno-discard-value-names -Xclang -no-enable-noundef-analysis \
    -Xclang -disable-lifetime-markers -Xclang -disable-llvm-passes";

/// Only a clean-up. The image's own pipeline optimises the code, for the real processor.
const PASSES: &str = "function(lower-expect,sroa,simplifycfg),always-inline,globaldce,\
    function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg)";

/// The attributes that the source asks for. Clang's others tie code to a processor, or to LLVM 22.
const ATTRIBUTES: [&str; 3] = ["alwaysinline", "cold", "noinline"];

/// Writes the IR for each target.
pub fn write() -> Result<()> {
    for (file, code) in generate()? {
        fs::write(&file, code).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}

/// Fails if [`write`] would change a file.
pub fn check() -> Result<()> {
    for (file, code) in generate()? {
        ensure!(
            fs::read_to_string(&file).is_ok_and(|old| old == code),
            "{} is stale; run `cargo xtask support`",
            file.display()
        );
    }
    Ok(())
}

/// Each file, with what it should hold.
fn generate() -> Result<Vec<(PathBuf, String)>> {
    let folder = testkit::root().join(FOLDER);
    let generate = |(name, triple, convention)| {
        let code = format!(
            "; Made from ../support.c by `cargo xtask support`. Do not edit.\n\n{}\n{}",
            portable(&compile(&folder, name, triple)?).trim(),
            look_up(convention)
        );
        Ok((folder.join(format!("generated/{name}.ll")), code))
    };
    let for_rewriter =
        rewriter_code(&folder).map(|code| (testkit::root().join(REWRITER_FILE), code));
    TARGETS
        .into_iter()
        .map(generate)
        .chain([for_rewriter])
        .collect()
}

/// PTX that fits into any module, also one that has the LLVM pass's own copy of this code.
fn rewriter_code(folder: &Path) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("support.ptx");
    let flags = FLAGS
        .split_whitespace()
        .take_while(|flag| *flag != "-Xclang");
    shell::run(
        Command::new(testkit::llvm_tool(22, "clang"))
            .args(flags.filter(|flag| *flag != "-emit-llvm"))
            .args([
                "--target=nvptx64-nvidia-cuda",
                "-march=sm_50",
                "-fno-verbose-asm",
                "-I",
            ])
            .arg(testkit::root().join("runtime-abi/include"))
            .arg(folder.join("rewriter.c"))
            .arg("-o")
            .arg(&file),
    )?;
    let mut code = String::from("// Made from rewriter.c by `cargo xtask support`. Do not edit.\n");
    let mut is_wanted = true;
    for line in fs::read_to_string(file)?.lines() {
        let line = line.split("//").next().unwrap_or_default().trim();
        if let Some(function) = line.strip_prefix(".visible ") {
            is_wanted = function.contains("settle") || function.contains("look_up");
        }
        let is_outer = [".version", ".target", ".address_size", ".extern"]
            .iter()
            .any(|start| line.starts_with(start));
        is_wanted |= line.starts_with(".func");
        if is_wanted && !is_outer && !line.is_empty() {
            let line = line.trim_start_matches(".visible ").replace(" \t", " ");
            code += &line
                .replace("__devsan_", "__devsan_ptx_")
                .replace("__devsan_ptx_state", "__devsan_state")
                .replace("$L__", "$ds_");
            code.push('\n');
        }
    }
    Ok(code)
}

fn compile(folder: &Path, name: &str, triple: &str) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let [raw, clean] = ["raw.ll", "clean.ll"].map(|file| scratch.path().join(file));
    shell::run(
        Command::new(testkit::llvm_tool(22, "clang"))
            .args(FLAGS.split_whitespace())
            .arg(format!("--target={triple}"))
            .arg(format!("-DTARGET=\"targets/{name}.h\""))
            .arg("-I")
            .arg(testkit::root().join("runtime-abi/include"))
            .arg(folder.join("support.c"))
            .arg("-o")
            .arg(&raw),
    )?;
    // Without a triple, the result does not depend on which back ends this `opt` has.
    let text = fs::read_to_string(&raw)?;
    let lines = text
        .lines()
        .filter(|line| !line.starts_with("target triple"));
    fs::write(&raw, lines.collect::<Vec<_>>().join("\n"))?;
    shell::run(
        Command::new(testkit::llvm_tool(22, "opt"))
            .args(["-S", "-strip-named-metadata", "-passes", PASSES])
            .arg(&raw)
            .arg("-o")
            .arg(&clean),
    )?;
    Ok(fs::read_to_string(clean)?)
}

/// Makes clang's IR fit into any image of its target, under LLVM 21 as under 22.
fn portable(ir: &str) -> String {
    let mut types = Vec::new();
    let mut code = String::new();
    for line in ir.lines().filter(|line| !line.starts_with(';')) {
        let line = line.split(" ; ").next().unwrap_or_default().trim_end();
        // The place of inline assembly in the source would change with any header.
        let line = line.split(", !srcloc").next().unwrap_or_default();
        if line.starts_with('!') && line.contains("= !{i64 ") && !line.contains(',') {
            continue;
        } else if let Some(named) = line.split_once(" = type ") {
            types.push(named);
        } else if let Some((group, list)) = line.split_once(" = { ") {
            let is_kept = |word: &&str| ATTRIBUTES.contains(word);
            let kept: Vec<_> = list
                .split(' ')
                .filter(is_kept)
                .chain(["nounwind"])
                .collect();
            code += &format!("{group} = {{ {} }}\n", kept.join(" "));
        } else if let Some((load, _)) = line.split_once("!nontemporal") {
            code += &format!("{load}!invariant.load !{{}}\n");
        } else if !line.starts_with("source_filename") && !line.starts_with("target ") {
            code += &format!("{}\n", line.replace("dso_local ", ""));
        }
    }
    // A context numbers the types of one name, so an image would depend on those before it.
    while let Some((name, body)) = types.iter().find(|(name, _)| code.contains(name)) {
        code = code.replace(name, body);
    }
    while code.contains("\n\n\n") {
        code = code.replace("\n\n\n", "\n\n");
    }
    code
}

/// The pass takes looked-up bounds as an array, which C cannot return.
fn look_up(convention: &str) -> String {
    format!(
        "
define {convention} [2 x i64] @__devsan_look_up(i64 %root, i64 %launch) alwaysinline nounwind {{
  %bounds = call {convention} <2 x i64> @__devsan_bounds(i64 %root, i64 %launch)
  %offset = extractelement <2 x i64> %bounds, i32 0
  %size = extractelement <2 x i64> %bounds, i32 1
  %half = insertvalue [2 x i64] zeroinitializer, i64 %offset, 0
  %whole = insertvalue [2 x i64] %half, i64 %size, 1
  ret [2 x i64] %whole
}}
"
    )
}
