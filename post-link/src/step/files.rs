//! The names of the output files, and writing them.

use crate::cli::{Options, Output};
use crate::lower::openmp;
use crate::process::Outputs;
use crate::table::{self, Row};
use anyhow::{Context, Result, anyhow};
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// The name of standard input and output.
pub const STANDARD_STREAM: &str = "-";

/// Where each file of a run goes.
pub struct Files {
    /// The tables, or with `-ir-output-only` the module. There is at least one.
    pub outputs: Vec<Output>,
    /// The folder and the stem of each image's files.
    prefix: OsString,
    code_extension: &'static str,
    first_image_has_variables: bool,
    /// Whether there are `.prop` files.
    pub has_properties: bool,
    /// Whether there are `.sym` files.
    pub has_symbols: bool,
}

/// The part of a file name before its last dot.
fn stem(path: &Path) -> &OsStr {
    let name = path.file_name().unwrap_or_default().as_bytes();
    OsStr::from_bytes(
        &name[..name
            .iter()
            .rposition(|&byte| byte == b'.')
            .unwrap_or(name.len())],
    )
}

impl Files {
    /// Works out the names, and refuses those that a table cannot hold.
    pub fn new(options: &Options) -> Result<Self> {
        let mut outputs = options.outputs.clone();
        if outputs.is_empty() {
            let mut path = stem(&options.input).to_owned();
            path.push(if options.ir_output_only {
                ".out"
            } else {
                ".files"
            });
            outputs.push(Output {
                target: String::new(),
                path: path.into(),
            });
        }
        if options.ir_output_only {
            outputs.truncate(1);
        }
        let first = &outputs[0].path;
        let folder = options
            .out_dir
            .as_deref()
            .map_or(first.parent().unwrap_or(Path::new("")), Path::new);
        let mut prefix = folder.as_os_str().to_owned();
        if !prefix.is_empty() && prefix != "/" {
            prefix.push("/");
        }
        prefix.push(stem(first));
        if !options.ir_output_only {
            table::check_cell(&prefix)?;
            outputs
                .iter()
                .try_for_each(|output| table::check_cell(output.target.as_ref()))?;
        }
        let shares_variables = openmp::shares_variables(options);
        Ok(Self {
            outputs,
            prefix,
            code_extension: if options.text { "ll" } else { "bc" },
            first_image_has_variables: shares_variables,
            has_properties: options.properties && !shares_variables,
            has_symbols: options.symbols && !shares_variables,
        })
    }

    fn numbered(&self, infix: &str, index: usize, extension: &str) -> PathBuf {
        let mut path = self.prefix.clone();
        path.push(format!(
            "{}{infix}_{index}.{extension}",
            if infix.is_empty() { "" } else { "_" }
        ));
        path.into()
    }

    /// An image's code.
    pub fn code(&self, index: usize) -> PathBuf {
        self.numbered(
            if self.first_image_has_variables && index == 0 {
                "globals"
            } else {
                ""
            },
            index,
            self.code_extension,
        )
    }

    /// An image's properties for the table of this target.
    pub fn properties(&self, index: usize, target: &str) -> PathBuf {
        self.numbered(target, index, "prop")
    }

    /// An image's symbols.
    pub fn symbols(&self, index: usize) -> PathBuf {
        self.numbered("", index, "sym")
    }

    /// Every file that these images may have.
    pub fn of_images(&self, indices: std::ops::Range<usize>) -> impl Iterator<Item = PathBuf> {
        indices.flat_map(move |index| {
            let properties = self
                .outputs
                .iter()
                .filter(|_| self.has_properties)
                .map(move |output| self.properties(index, &output.target));
            [self.code(index)]
                .into_iter()
                .chain(properties)
                .chain(self.has_symbols.then(|| self.symbols(index)))
        })
    }

    /// The text of a table, given each row's image number and code file.
    pub fn table(&self, target: &str, rows: impl Iterator<Item = (usize, PathBuf)>) -> Vec<u8> {
        let row = |(index, code)| Row {
            code,
            properties: self.has_properties.then(|| self.properties(index, target)),
            symbols: self.has_symbols.then(|| self.symbols(index)),
        };
        table::write(self.has_properties, self.has_symbols, rows.map(row))
    }
}

fn write_error(path: &Path, error: &io::Error) -> anyhow::Error {
    let fix = match error.kind() {
        io::ErrorKind::NotFound => "create its folder first",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "free some space, or write elsewhere"
        }
        _ => "choose a place that can be written",
    };
    anyhow!(
        "error writing the file '{}': {error}; {fix}",
        path.display()
    )
}

/// Writes a file that has been announced to the guard, and that nothing names yet.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).map_err(|error| write_error(path, &error))
}

/// Whether renaming another file over this path is the same as writing to it.
fn is_replaceable(path: &Path) -> bool {
    path != STANDARD_STREAM
        && path
            .symlink_metadata()
            .ok()
            .is_none_or(|file| file.is_file())
}

/// Removes an earlier run's table, whose images are about to be overwritten.
pub fn retire(path: &Path) -> Result<()> {
    if path == STANDARD_STREAM || !path.is_file() {
        return Ok(());
    }
    let result = if is_replaceable(path) {
        std::fs::remove_file(path)
    } else {
        std::fs::write(path, "")
    };
    result.map_err(|error| write_error(path, &error))
}

/// Writes one of the files named by `-o`, so that it appears whole or not at all.
pub fn publish(path: &Path, bytes: &[u8], guard: &Outputs) -> Result<()> {
    if path == STANDARD_STREAM {
        let mut out = io::stdout().lock();
        return out
            .write_all(bytes)
            .and_then(|()| out.flush())
            .context("cannot write to standard output");
    }
    if !is_replaceable(path) {
        return write(path, bytes);
    }
    let draft = path.with_file_name(format!(".device-post-link-{}.tmp", std::process::id()));
    guard.announce([&draft])?;
    let result = std::fs::write(&draft, bytes).and_then(|()| std::fs::rename(&draft, path));
    result.map_err(|error| write_error(path, &error))
}
