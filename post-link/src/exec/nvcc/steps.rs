//! Reads what `nvcc --dryrun` says that a command will do.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use crate::exec::compiler::question;
use crate::rewrite::PtxasArgs;

pub struct Steps {
    /// The variables of its profile, in order.
    settings: Vec<(OsString, OsString)>,
    commands: Vec<Vec<OsString>>,
    dependency_files: Vec<PathBuf>,
}

fn has(command: &[OsString], word: &str) -> bool {
    command.iter().any(|other| other == word)
}

fn runs(command: &[OsString], tool: &str) -> bool {
    command
        .first()
        .is_some_and(|program| Path::new(program).ends_with(tool))
}

impl Steps {
    /// Gives `None` if nvcc refuses the command.
    pub fn ask(nvcc: &Path, args: &[OsString]) -> Option<Self> {
        let output = question(nvcc)
            .arg("--dryrun")
            .args(args)
            .output()
            .ok()
            .filter(|output| output.status.success())?;
        let mut steps = Self {
            settings: Vec::new(),
            commands: Vec::new(),
            dependency_files: Vec::new(),
        };
        for line in output
            .stderr
            .split(|&byte| byte == b'\n')
            .filter_map(|line| line.strip_prefix(b"#$ "))
        {
            if let Some(file) = line.strip_prefix(b"-- Filter Dependencies -- > ") {
                steps.dependency_files.push(OsStr::from_bytes(file).into());
            }
            let name = line
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
                .count();
            match line.split_at(name) {
                (name, [b'=', value @ ..]) => steps.settings.push((
                    OsStr::from_bytes(name).into(),
                    OsStr::from_bytes(value).into(),
                )),
                _ => steps.commands.push(words(line)),
            }
        }
        Some(steps)
    }

    pub fn settings(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.settings.iter().map(|(name, value)| (name, value))
    }

    pub fn setting(&self, name: &str) -> Option<&OsStr> {
        self.settings
            .iter()
            .rfind(|(other, _)| other == name)
            .map(|(_, value)| value.as_os_str())
    }

    pub fn dependency_files(&self) -> &[PathBuf] {
        &self.dependency_files
    }

    /// How often it makes PTX from source.
    pub fn compiles(&self) -> usize {
        self.commands
            .iter()
            .filter(|command| runs(command, "cicc"))
            .count()
    }

    pub fn has_link_time_optimisation(&self) -> bool {
        let is_early = |command: &Vec<OsString>| {
            runs(command, "cicc")
                && ["-lto", "-olto", "-gen-lto", "--emit-optix-ir"]
                    .iter()
                    .any(|word| has(command, word))
        };
        self.commands.iter().any(is_early)
    }

    /// The command that links a program or a library, or nothing.
    pub fn link_words(&self) -> &[OsString] {
        self.commands
            .iter()
            .rfind(|command| has(command, "-Wl,--start-group"))
            .map_or(&[], Vec::as_slice)
    }

    pub fn links(&self) -> bool {
        !self.link_words().is_empty()
    }

    /// What it links, or else the objects that it compiles.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let is_last = |command: &&Vec<OsString>| {
            if self.links() {
                *command == self.link_words()
            } else {
                has(command, "-c") && has(command, "c++")
            }
        };
        self.commands.iter().filter(is_last).filter_map(|command| {
            Some(Path::new(
                &command.windows(2).rfind(|pair| pair[0] == "-o")?[1],
            ))
        })
    }

    /// Those that bear on a kernel's registers, one to a line.
    pub fn ptxas_options(&self) -> OsString {
        let command = self.commands.iter().find(|command| runs(command, "ptxas"));
        let mut options = PtxasArgs::read(command.into_iter().flatten().skip(1).cloned()).options;
        options.retain(|option| !option.as_bytes().starts_with(b"-arch"));
        options.join(OsStr::new("\n"))
    }
}

/// Splits a command as the shell that nvcc gives it to.
fn words(line: &[u8]) -> Vec<OsString> {
    let (mut all, mut word, mut is_quoted, mut bytes) =
        (Vec::new(), Vec::new(), false, line.iter().copied());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' => word.extend(bytes.next()),
            b' ' if !is_quoted => all.push(std::mem::take(&mut word)),
            _ => word.push(byte),
        }
    }
    all.into_iter()
        .chain([word])
        .filter(|word| !word.is_empty())
        .map(OsString::from_vec)
        .collect()
}
