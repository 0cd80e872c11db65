//! The key of the image that a device linker makes.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use device_container::code::Machine;

use super::linker_inputs::LinkerArgs;
use super::{ptxas, tools};
use crate::cache::{Cache, Hash, Key, Reason};
use crate::exec::command_line::library_files;
use crate::options::OwnOptions;

/// Parts of the options by which a linker writes more than the image, or reads files that no word names.
const SIDE_EFFECTS: [&str; 11] = [
    "save-temps",
    "remarks-filename",
    "-Map",
    "time-trace",
    "dwo",
    "stats-file",
    "--reproduce",
    "--dependency-file",
    "--why-extract",
    "--script",
    "profile",
];

const VARIABLES: [&str; 6] = [
    "PTXAS",
    "NVLINK",
    "LLD_",
    "LD_RUN_PATH",
    "LDEMULATION",
    "GNUTARGET",
];

/// The most bytes of a library that is only a script, such as `libc.so`.
const SCRIPT: u64 = 4096;

/// Device code counts by its content alone, and a library by its path too.
pub fn of(
    cache: &Cache,
    name: &str,
    inputs: &LinkerArgs,
    own: &OwnOptions,
) -> Result<Hash, Reason> {
    let mut key = Key::new(name);
    key.add_hash(cache.this_tool(own)?)
        .add_variables(|name| VARIABLES.iter().any(|start| name.starts_with(start)));
    let mut programs = Vec::from_iter(
        [name]
            .into_iter()
            .chain((name == "ld").then_some("ld.lld"))
            .filter_map(|name| tools::find(name).ok()),
    );
    if inputs.machine() == Machine::Nvptx {
        programs.extend(
            ["ptxas", "nvlink"]
                .into_iter()
                .flat_map(|name| ptxas::candidates(inputs, name)),
        );
    }
    for program in programs {
        key.add_hash(cache.program(&program)?);
    }
    if inputs.machine() == Machine::Cpu {
        key.add_hash(cache.files(tools::library("libomp.so").as_slice())?);
    }

    let words = Vec::from_iter(inputs.words());
    let value = |at: usize, option: &str| match words[at].as_bytes().strip_prefix(option.as_bytes())
    {
        Some([]) => None,
        Some(joined) => Some(OsStr::from_bytes(joined)),
        None => (at > 0 && words[at - 1] == option).then(|| words[at]),
    };
    let folders = Vec::from_iter((0..words.len()).filter_map(|at| value(at, "-L")));
    let code =
        std::collections::HashSet::<_>::from_iter(inputs.bitcode().chain(inputs.machine_code()));
    for (at, &word) in words.iter().enumerate() {
        let (text, path) = (word.to_string_lossy(), Path::new(word));
        if code.contains(path) {
            key.add_hash(cache.file(path)?);
        } else if Some(path) == inputs.output()
            || value(at, "-L").is_some()
            || text.starts_with("--cuda-path=")
            || text.starts_with("--ptxas-path=")
        {
            continue;
        } else if text.starts_with('-') && SIDE_EFFECTS.iter().any(|part| text.contains(part))
            || text.starts_with("-T")
        {
            return Err(format!(
                "the linker has {}",
                text.split('=').next().unwrap_or_default()
            ));
        } else {
            let files = match value(at, "-l") {
                Some(library) => search(&folders, library),
                None => vec![
                    OsStr::from_bytes(
                        word.as_bytes()
                            .rsplit(|&byte| byte == b'=')
                            .next()
                            .unwrap_or_default(),
                    )
                    .into(),
                ],
            };
            key.add(word.as_bytes());
            for file in files.iter().filter(|file| file.is_file()) {
                key.add_hash(cache.files(&with_members(file, &folders)?)?);
            }
        }
    }
    Ok(key.finish())
}

/// The first shared and the first static library of this name.
fn search(folders: &[&OsStr], library: &OsStr) -> Vec<PathBuf> {
    let first = |name: &OsString| {
        folders
            .iter()
            .map(|folder| Path::new(folder).join(name))
            .find(|file| file.is_file())
    };
    library_files(library).iter().filter_map(first).collect()
}

/// A file, and those that it names if it is a linker script.
fn with_members(file: &Path, folders: &[&OsStr]) -> Result<Vec<PathBuf>, Reason> {
    let mut start = Vec::new();
    _ = fs::File::open(file).and_then(|file| {
        std::io::Read::read_to_end(&mut std::io::Read::take(file, SCRIPT), &mut start)
    });
    if start.starts_with(b"!<thin>") {
        return Err("a library is a thin archive".into());
    }
    let script = str::from_utf8(&start)
        .ok()
        .filter(|text| text.contains("GROUP") || text.contains("INPUT"));
    let words = script.into_iter().flat_map(|text| {
        text.split(|letter: char| letter.is_whitespace() || "(),".contains(letter))
    });
    let members = words.flat_map(|word| {
        search(
            folders,
            word.strip_prefix("-l")
                .map_or_else(|| format!(":{word}"), str::to_owned)
                .as_ref(),
        )
    });
    Ok([file.to_owned()].into_iter().chain(members).collect())
}
