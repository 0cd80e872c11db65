//! The `rewrite` command, and what all users of the PTX rewriter share.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use clap::Parser;
use device_pass::bounds::IgnoreList;
use device_ptx::{Ignore, Options, Rewritten};

use crate::options::OwnOptions;
use crate::process::message;
use crate::temporary::write_whole;
use crate::{cli, sanitize};

/// The most bytes of one argument that names kernels.
const NAMES_LIMIT: usize = 100_000;

/// Add bounds checks to PTX, for a program that is started by `run --sanitize=bounds`
#[derive(Parser)]
#[command(
    name = "rewrite",
    bin_name = "device-post-link rewrite",
    no_binary_name = true
)]
pub struct RewriteArgs {
    /// The PTX to read
    input: PathBuf,

    /// The PTX to write
    #[arg(short, value_name = "FILE")]
    output: PathBuf,

    /// The result is for a device link
    #[arg(long)]
    relocatable: bool,

    /// Leave the functions, files and variables listed in FILE unchecked
    #[arg(long = "sanitize-ignorelist", value_name = "FILE")]
    ignore_lists: Vec<PathBuf>,
}

/// Rewrites the file that `args` name.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    cli::run_subcommand(&args, |args: RewriteArgs| {
        let own = OwnOptions {
            ignore_lists: args.ignore_lists,
            ..OwnOptions::default()
        };
        sanitize::vet_ignore_lists(&own)?;
        let text = read(&args.input)?;
        let source = Source {
            own: &own,
            main_file: "",
            is_relocatable: args.relocatable,
        };
        let rewritten = source
            .rewrite(&text, &|_| HashMap::new())
            .with_context(|| format!("cannot check {}", args.input.display()))?;
        write_whole(
            &args.output,
            rewritten.as_ref().map_or(&text, |new| &new.text).as_bytes(),
        )?;
        rewritten
            .iter()
            .flat_map(|new| new.counts.lines())
            .for_each(message::note);
        Ok(ExitCode::SUCCESS)
    })
}

/// Bytes that are not UTF-8 can only be in comments and in the names of files.
pub fn read(ptx: &Path) -> Result<String> {
    let bytes = fs::read(ptx).with_context(|| format!("cannot read {}", ptx.display()))?;
    Ok(String::from_utf8_lossy(&runtime_abi::text::decode(&bytes))
        .trim_end_matches('\0')
        .to_owned())
}

/// Where some PTX comes from.
pub struct Source<'a> {
    /// The options that name ignore lists.
    pub own: &'a OwnOptions,
    /// The file that it was compiled from, if that is known.
    pub main_file: &'a str,
    /// Whether a device link follows.
    pub is_relocatable: bool,
}

struct Listed<'a>(&'a IgnoreList, &'a str);

impl Ignore for Listed<'_> {
    fn has_function(
        &self,
        name: &str,
        file: &str,
        sources: &dyn Fn() -> Vec<(String, String)>,
    ) -> bool {
        !self.0.is_empty()
            && self.0.has_function(
                name,
                if file.is_empty() { self.1 } else { file },
                self.1,
                sources,
            )
    }

    fn has_code(&self, function: &str, file: &str) -> bool {
        !self.0.is_empty() && self.0.has_code(function, file)
    }

    fn has_variable(&self, name: &str) -> bool {
        self.0.has_variable(name)
    }
}

impl Source<'_> {
    /// Gives `None` if the text has its checks. `registers` tells how many some of its kernels have.
    pub fn rewrite(
        &self,
        text: &str,
        registers: &dyn Fn(&[&str]) -> HashMap<String, u32>,
    ) -> Result<Option<Rewritten>> {
        let ignore = &Listed(sanitize::ignore_list(self.own)?, self.main_file);
        Ok(device_ptx::rewrite(
            text,
            &Options {
                is_relocatable: self.is_relocatable,
                ignore,
                registers,
            },
        )?)
    }

    /// Rewrites a file in place. `ptxas` is a command without files, by which to learn the plain kernels' registers.
    pub fn rewrite_file(&self, ptx: &Path, ptxas: &[OsString]) -> Result<()> {
        let registers = |kernels: &[&str]| {
            let (cubin, names) = (tempfile::NamedTempFile::new().ok()?, kernels.join(","));
            let mut command = Command::new(ptxas.first()?);
            command.args(&ptxas[1..]).args([
                ptx.as_os_str(),
                OsStr::new("-o"),
                cubin.path().as_os_str(),
            ]);
            if !self.is_relocatable && names.len() < NAMES_LIMIT {
                command.args(["--entry", &names]);
            }
            // If this fails, the real run will too, and say why.
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .ok()?;
            Some(device_container::code::registers(
                &fs::read(cubin.path()).ok()?,
            ))
        };
        match self.rewrite(&read(ptx)?, &|kernels| {
            registers(kernels).unwrap_or_default()
        })? {
            Some(new) => write_whole(ptx, new.text.as_bytes()),
            None => Ok(()),
        }
    }
}

/// The command line of ptxas.
pub struct PtxasArgs {
    /// All but the files.
    pub options: Vec<OsString>,
    /// The last file to read.
    pub input: Option<PathBuf>,
    /// The one to write.
    pub output: PathBuf,
}

impl PtxasArgs {
    /// Compilers give their PTX a name that ends in `.ptx` or `.s`.
    pub fn read(args: impl IntoIterator<Item = OsString>) -> Self {
        let mut all = Self {
            options: Vec::new(),
            input: None,
            output: "elf.o".into(),
        };
        let mut args = args.into_iter();
        while let Some(arg) = args.next() {
            let joined = ["-o=", "--output-file="]
                .iter()
                .find_map(|option| arg.to_str()?.strip_prefix(option));
            if let Some(output) = joined {
                all.output = output.into();
            } else if arg == "-o" || arg == "--output-file" {
                all.output = args.next().unwrap_or_default().into();
            } else if Path::new(&arg)
                .extension()
                .is_some_and(|end| end == "ptx" || end == "s")
            {
                all.input = Some(arg.into());
            } else {
                all.options.push(arg);
            }
        }
        all
    }
}
