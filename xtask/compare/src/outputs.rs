//! Compares the folders that the two tools wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::report::{side_by_side, unmatched};
use crate::{Leeway, ir, parallel, properties};

const BITCODE_MAGIC: &[u8] = b"BC\xC0\xDE";
/// Images per call of `llvm-dis`: enough to hide its start, few enough to keep the text small.
const BATCH: usize = 64;

/// What comparing two folders found.
#[derive(Debug, Default)]
pub struct Findings {
    /// One entry per file that differs.
    pub differences: Vec<String>,
    /// How many pairs of images were compared.
    pub images: usize,
    /// The aliases that only our images define.
    pub kept_aliases: BTreeSet<String>,
}

/// The same output of both tools.
struct FilePair {
    name: String,
    reference: PathBuf,
    ours: PathBuf,
}

/// Compares every file below the two folders.
pub fn compare(reference: &Path, ours: &Path, leeway: Leeway) -> Result<Findings> {
    let left = files_below(reference)?;
    let mut right = files_below(ours)?;
    if leeway.ours_is_text {
        let rename = |name: String| match name.strip_suffix(".ll") {
            Some(stem) if !left.contains_key(&name) => format!("{stem}.bc"),
            _ => name,
        };
        right = right
            .into_iter()
            .map(|(name, path)| (rename(name), path))
            .collect();
    }

    let mut findings = Findings::default();
    if !left.keys().eq(right.keys()) {
        let (left, right): (Vec<_>, Vec<_>) = (left.keys().collect(), right.keys().collect());
        findings.differences.push(unmatched("files", &left, &right));
    }
    let mut images = Vec::new();
    for (name, reference) in left {
        let Some(ours) = right.remove(&name) else {
            continue;
        };
        let (a, b) = (read(&reference)?, read(&ours)?);
        let difference = if !a.starts_with(BITCODE_MAGIC) {
            compare_text(&name, &a, &b, leeway)
        } else if b.starts_with(BITCODE_MAGIC) == leeway.ours_is_text {
            Some(format!(
                "ours is not {}",
                if leeway.ours_is_text {
                    "text"
                } else {
                    "bitcode"
                }
            ))
        } else {
            images.push(FilePair {
                name,
                reference,
                ours,
            });
            continue;
        };
        findings
            .differences
            .extend(difference.map(|detail| format!("{name}: {detail}")));
    }

    findings.images = images.len();
    let batches: Vec<_> = images.chunks(BATCH).collect();
    for batch in parallel::map(&batches, |batch| compare_images(batch, leeway)) {
        let batch = batch?;
        findings.differences.extend(batch.differences);
        findings.kept_aliases.extend(batch.kept_aliases);
    }
    Ok(findings)
}

/// Compares tables, symbol lists or property files.
pub fn compare_text(name: &str, reference: &[u8], ours: &[u8], leeway: Leeway) -> Option<String> {
    let (mut left, mut right) = (exact_text(reference), exact_text(ours));
    if name.ends_with(".sym") {
        // The reference writes an empty line for an entry point that it has already freed.
        left = left
            .split_inclusive('\n')
            .filter(|line| *line != "\n")
            .collect();
    }
    if Path::new(name)
        .extension()
        .is_some_and(|extension| extension == "prop")
    {
        return properties::compare(&left, &right);
    }
    if leeway.ours_is_text && right.starts_with("[Code") {
        right = right.replace(".ll|", ".bc|").replace(".ll\n", ".bc\n");
    }
    (left != right).then(|| side_by_side("the text", &left, &right))
}

/// One character per byte, so that bytes which are not UTF-8 still differ.
fn exact_text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn compare_images(pairs: &[FilePair], leeway: Leeway) -> Result<Findings> {
    let scratch = tempfile::tempdir()?;
    let mut disassemble = Command::new(testkit::llvm_tool(21, "llvm-dis"));
    // Otherwise it drops all debug information from an image in which it finds a fault.
    disassemble.arg("--disable-auto-upgrade-debug-info");
    // `llvm-dis` writes beside its inputs, so it is given links.
    let mut text_of = |bitcode: &Path, stem: String| -> Result<PathBuf> {
        let link = scratch.path().join(stem).with_extension("bc");
        symlink(std::path::absolute(bitcode)?, &link)?;
        disassemble.arg(&link);
        Ok(link.with_extension("ll"))
    };
    let mut texts = Vec::new();
    for (index, pair) in pairs.iter().enumerate() {
        let reference = text_of(&pair.reference, format!("reference-{index}"))?;
        let ours = if leeway.ours_is_text {
            pair.ours.clone()
        } else {
            text_of(&pair.ours, format!("ours-{index}"))?
        };
        texts.push((reference, ours));
    }
    let output = disassemble.output().context("cannot run llvm-dis")?;
    let complaint = String::from_utf8_lossy(&output.stderr);

    let mut findings = Findings::default();
    for (pair, (reference, ours)) in pairs.iter().zip(texts) {
        ensure!(
            reference.exists(),
            "llvm-dis cannot read {}: {complaint}",
            pair.reference.display()
        );
        if !ours.exists() {
            findings.differences.push(format!(
                "{}: llvm-dis cannot read ours: {complaint}",
                pair.name
            ));
            break;
        }
        let text = |path| {
            fs::read_to_string(path).map(|text| {
                if leeway.is_trimmed {
                    ir::without_unit_lists(&text)
                } else {
                    text
                }
            })
        };
        let verdict = ir::compare(&text(reference)?, &text(ours)?);
        findings.differences.extend(
            verdict
                .difference
                .map(|detail| format!("{}: {detail}", pair.name)),
        );
        findings.kept_aliases.extend(verdict.kept_aliases);
    }
    Ok(findings)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Each file's path, by its name relative to `root`.
fn files_below(root: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?
        {
            let path = entry?.path();
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(root)?.display().to_string(), path);
            }
        }
    }
    Ok(files)
}
