//! Asks clang's driver what it would run. That is exact where reading its arguments would be a
//! guess: configuration files, wrapper scripts and defaults all take part.

mod offload;

pub use offload::switches_openmp_opt;

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::Command;

use super::compiler::question;

/// Passes the driver's answer to the build for another LLVM, which then need not ask again.
pub const ANSWER_VARIABLE: &str = "DEVICE_POST_LINK_CLANG_JOBS";
/// The longest answer that is passed on. Linux allows a variable 128 KiB.
const MAX_PASSED: usize = 64 << 10;

/// One program that the driver would run, and its arguments.
pub struct Job(Vec<OsString>);

/// What `clang -###` prints.
pub struct Jobs {
    /// Clang's major version.
    pub major: Option<u32>,
    jobs: Vec<Job>,
    text: Vec<u8>,
}

impl Job {
    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }

    fn runs(&self, name: &str) -> bool {
        Path::new(&self.0[0])
            .file_name()
            .is_some_and(|own| own.as_bytes().starts_with(name.as_bytes()))
    }

    /// The words that follow each use of `option`.
    fn values(&self, option: &'static str) -> impl Iterator<Item = &OsStr> {
        let pairs = self.0.windows(2).filter(move |pair| pair[0] == option);
        pairs.map(|pair| pair[1].as_os_str())
    }

    /// The folder of the program.
    pub fn folder(&self) -> Option<&Path> {
        Path::new(&self.0[0]).parent()
    }
}

impl Jobs {
    /// Nothing comes back if the driver rejects the command.
    pub fn ask(compiler: &Path, args: &[OsString]) -> Option<Self> {
        if let Some(answer) = env::var_os(ANSWER_VARIABLE) {
            return Some(Self::parse(answer.as_bytes()));
        }
        Self::of(question(compiler).arg("-###").args(args))
    }

    /// The same, with all temporary files named below `folder`.
    pub fn ask_in(compiler: &Path, args: &[OsString], folder: &Path) -> Option<Self> {
        Self::of(
            question(compiler)
                .env("TMPDIR", folder)
                .arg("-###")
                .args(args),
        )
    }

    fn of(command: &mut Command) -> Option<Self> {
        let output = command.output().ok()?;
        output.status.success().then(|| Self::parse(&output.stderr))
    }

    /// The program and the arguments of each job.
    pub fn commands(&self) -> impl Iterator<Item = &[OsString]> {
        self.jobs.iter().map(|job| &job.0[..])
    }

    /// The warnings and remarks that the driver would print if it ran the jobs.
    pub fn messages(&self) -> Vec<u8> {
        let is_message = |line: &&[u8]| {
            [": warning: ", ": remark", ": note: "]
                .iter()
                .any(|mark| memchr::memmem::find(line, mark.as_bytes()).is_some())
        };
        let lines = self
            .text
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| !line.starts_with(b" \""));
        lines.filter(is_message).flatten().copied().collect()
    }

    /// The value of [`ANSWER_VARIABLE`], if the answer fits in one.
    pub fn answer(&self) -> Option<&OsStr> {
        (self.text.len() <= MAX_PASSED && !self.text.contains(&0))
            .then(|| OsStr::from_bytes(&self.text))
    }

    fn parse(whole: &[u8]) -> Self {
        let mut text = whole;
        let major = device_container::code::clang_major(text);
        let mut jobs = Vec::new();
        while !text.is_empty() {
            let words: Vec<_> = std::iter::from_fn(|| take_word(&mut text)).collect();
            if !words.is_empty() {
                jobs.push(Job(words));
            }
            text = memchr::memchr(b'\n', text).map_or(&[], |end| &text[end + 1..]);
        }
        Self {
            major,
            jobs,
            text: whole.to_vec(),
        }
    }

    /// Whether the driver would run nothing, as with `--version`.
    pub fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Whether a job runs a program whose name starts with `name`.
    pub fn runs(&self, name: &str) -> bool {
        self.jobs.iter().any(|job| job.runs(name))
    }

    /// Whether `word` is an argument of a job.
    pub fn mentions(&self, word: &str) -> bool {
        self.jobs.iter().any(|job| job.has(word))
    }

    /// The file that the last job writes.
    pub fn output(&self) -> Option<&Path> {
        let pair = self
            .jobs
            .last()?
            .0
            .windows(2)
            .rfind(|pair| pair[0] == "-o")?;
        Some(Path::new(&pair[1]))
    }
}

/// Takes a space and a quoted word, in which a backslash escapes the next byte.
fn take_word(text: &mut &[u8]) -> Option<OsString> {
    let mut rest = text.strip_prefix(b" \"")?;
    let mut word = Vec::new();
    loop {
        match rest {
            [b'"', after @ ..] => {
                *text = after;
                return Some(OsString::from_vec(word));
            }
            [b'\\', byte, after @ ..] | [byte, after @ ..] => {
                word.push(*byte);
                rest = after;
            }
            [] => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_version_and_quoted_words() {
        let jobs = Jobs::parse(
            b"Debian clang version 22.1.8\nTarget: x\n (in-process)\n \"/b/clang\" \"-cc1\" \"-fcuda-is-device\"\n \
              \"/b/clang-linker-wrapper\" \"--device-compiler=-B/t\" \"-o\" \"a \\\"\\$\n\xFF\"\n",
        );
        assert_eq!(jobs.major, Some(22));
        assert!(jobs.compiles_whole_images() && jobs.ends_in_link());
        assert_eq!(
            jobs.output().unwrap().as_os_str().as_bytes(),
            b"a \"$\n\xFF"
        );
        assert!(
            jobs.linker_wrapper()
                .unwrap()
                .device_tool_folders()
                .eq([Path::new("/t")])
        );
    }
}
