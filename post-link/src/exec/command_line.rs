//! Reads a compiler's command line, just far enough to tell what it will do.
//!
//! The compiler always gets the original arguments, so a mistake here cannot change their meaning.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::cli::words;

/// Options that make a driver stop before the link, or do nothing but print.
const NO_LINK: [&str; 14] = [
    "-c",
    "-E",
    "-S",
    "-M",
    "-MM",
    "-r",
    "-fsyntax-only",
    "--precompile",
    "--version",
    "--help",
    "-fsycl-device-only",
    "--offload-device-only",
    "--cuda-device-only",
    "-fsycl-link",
];

/// Options whose value is the next word, and may look like an option or a source file.
const TAKES_A_WORD: [&str; 9] = [
    "-o",
    "-MF",
    "-MT",
    "-MQ",
    "-Xlinker",
    "-Xclang",
    "-Xassembler",
    "-Xpreprocessor",
    "-mllvm",
];

/// The starts of the options that turn on OpenMP or CUDA offloading.
const OFFLOAD: [&str; 8] = [
    "--offload-arch",
    "--offload-targets",
    "--offload-link",
    "--cuda-gpu-arch",
    "-fopenmp-targets",
    "-qopenmp-targets",
    "-xcuda",
    "-xhip",
];

/// A compiler's arguments.
pub struct CommandLine {
    /// The arguments, with response files expanded.
    pub words: Vec<OsString>,
}

impl CommandLine {
    /// Expands response files. One that cannot be read is left for the compiler to complain about.
    pub fn read(args: &[OsString]) -> Self {
        let expanded = |arg: &OsString| {
            // A pipe can be read only once. `exec` has saved those of the user already.
            let file = arg
                .as_bytes()
                .strip_prefix(b"@")
                .map(|name| Path::new(OsStr::from_bytes(name)));
            let words = file
                .is_some_and(Path::is_file)
                .then(|| words::expand(vec![arg.clone()]));
            words
                .and_then(Result::ok)
                .unwrap_or_else(|| vec![arg.clone()])
        };
        Self {
            words: args.iter().flat_map(expanded).collect(),
        }
    }

    /// Whether the command ends in a link of a program or a shared library.
    pub fn links(&self) -> bool {
        let has_input = self
            .driver_words()
            .any(|word| !starts_with(word, "-") || word == "-");
        has_input
            && !self.driver_words().any(|word| {
                NO_LINK.iter().any(|option| word == *option)
                    || starts_with(word, "-fsycl-link=")
                    || starts_with(word, "-print-")
            })
    }

    /// Whether the command links, and surely compiles nothing.
    pub fn links_only_objects(&self) -> bool {
        let is_no_source = |word: &OsStr| {
            let path = Path::new(word);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_versioned = name.split_once(".so.").is_some_and(|(_, version)| {
                version
                    .bytes()
                    .all(|byte| byte == b'.' || byte.is_ascii_digit())
            });
            match word.as_bytes() {
                [b'-'] | [b'-', b'x', ..] => false,
                [b'-', ..] => !starts_with(word, "--language"),
                _ => {
                    [".o", ".a", ".so"].iter().any(|end| name.ends_with(end))
                        || is_versioned
                        || path.is_dir()
                }
            }
        };
        self.links() && self.driver_words().all(is_no_source)
    }

    /// The inputs that are named like C or C++ sources.
    pub fn sources(&self) -> impl Iterator<Item = &OsStr> {
        let endings = ["c", "cc", "cpp", "cxx", "c++", "C", "CPP"];
        let is_source = move |word: &&OsStr| {
            Path::new(word)
                .extension()
                .is_some_and(|own| endings.iter().any(|ending| own == *ending))
        };
        self.driver_words()
            .filter(is_source)
            .filter(|word| !starts_with(word, "-"))
    }

    /// Whether the command makes SYCL images of its inputs.
    pub fn links_sycl(&self) -> bool {
        self.is_sycl()
            && (self.links()
                || self.has("-r")
                || self
                    .driver_words()
                    .any(|word| word == "-fsycl-link" || starts_with(word, "-fsycl-link=")))
    }

    /// The file after `-o`, if the command names its output just once, and in that way.
    pub fn output(&self) -> Option<&Path> {
        let names_output = |word: &&OsString| {
            ["-o", "--output", "-Wl,-o", "-Wl,--output"]
                .iter()
                .any(|start| starts_with(word, start))
        };
        let pair = self.words.windows(2).find(|pair| pair[0] == "-o")?;
        (self.words.iter().filter(names_output).count() == 1).then(|| Path::new(&pair[1]))
    }

    /// Whether the driver gets `option`.
    pub fn has(&self, option: &str) -> bool {
        self.driver_words().any(|word| word == option)
    }

    /// Whether the driver gets `on`, and no `off` after it.
    pub fn is_on(&self, on: &str, off: &str) -> bool {
        let last = self
            .driver_words()
            .filter(|word| *word == on || *word == off)
            .last();
        last.is_some_and(|word| word == on)
    }

    /// Whether the command turns on SYCL.
    pub fn is_sycl(&self) -> bool {
        self.is_on("-fsycl", "-fno-sycl") || self.has("-fsycl-device-only")
    }

    /// The option by which the command asks gcc for device code, if it does.
    pub fn gcc_offload_option(&self) -> Option<&OsStr> {
        let asks = |word: &&OsStr| {
            starts_with(word, "-foffload=")
                || starts_with(word, "-foffload-options=")
                || *word == "-fopenacc"
        };
        let targets = self
            .driver_words()
            .filter(|word| starts_with(word, "-foffload="))
            .last();
        match targets {
            Some(word) if word == "-foffload=disable" => None,
            _ => targets.or_else(|| self.driver_words().find(asks)),
        }
    }

    /// The objects and archives that the command names, by their paths or with `-L` and `-l`.
    pub fn objects_and_archives(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.driver_words().map(PathBuf::from).collect();
        for name in self.values("-l") {
            let names = library_files(name);
            let mut candidates = self
                .values("-L")
                .flat_map(|folder| names.iter().map(move |name| Path::new(folder).join(name)));
            files.extend(candidates.find(|path| path.is_file()));
        }
        files.retain(|file| {
            file.extension().is_some_and(|end| end == "o" || end == "a") && file.is_file()
        });
        files
    }

    /// The values of a short option, joined to it or in the next word.
    pub fn values(&self, option: &'static str) -> impl Iterator<Item = &OsStr> {
        let mut words = self.driver_words();
        std::iter::from_fn(move || {
            match words.find_map(|word| word.as_bytes().strip_prefix(option.as_bytes()))? {
                [] => words.next(),
                joined => Some(OsStr::from_bytes(joined)),
            }
        })
    }

    /// Whether the command builds or links device code of any kind.
    pub fn offloads(&self) -> bool {
        let is_device_source = |word: &OsStr| {
            [".cu", ".hip"]
                .iter()
                .any(|suffix| word.as_bytes().ends_with(suffix.as_bytes()))
        };
        self.is_sycl()
            || self
                .words
                .windows(2)
                .any(|pair| pair[0] == "-x" && (pair[1] == "cuda" || pair[1] == "hip"))
            || self.driver_words().any(|word| {
                is_device_source(word) || OFFLOAD.iter().any(|option| starts_with(word, option))
            })
    }

    /// The folders that the driver searches for its tools before any other.
    pub fn tool_folders(&self) -> impl Iterator<Item = &Path> {
        let separate = self
            .words
            .windows(2)
            .filter(|pair| pair[0] == "-B" || pair[0] == "--prefix");
        let joined = self.driver_words().filter_map(|word| {
            let bytes = word.as_bytes();
            bytes
                .strip_prefix(b"-B")
                .or_else(|| bytes.strip_prefix(b"--prefix="))
        });
        let joined = joined
            .filter(|folder| !folder.is_empty())
            .map(OsStr::from_bytes);
        separate
            .map(|pair| pair[1].as_os_str())
            .chain(joined)
            .map(Path::new)
    }

    /// The words that the driver itself interprets.
    fn driver_words(&self) -> impl Iterator<Item = &OsStr> {
        let mut words = self.words.iter();
        std::iter::from_fn(move || {
            let word = words.next()?;
            if TAKES_A_WORD.iter().any(|option| word == option) {
                words.next();
            }
            Some(word.as_os_str())
        })
    }
}

/// The files that `-lNAME` may stand for, the shared library first.
pub fn library_files(name: &OsStr) -> Vec<OsString> {
    match name.as_bytes().strip_prefix(b":") {
        Some(exact) => vec![OsStr::from_bytes(exact).to_owned()],
        None => Vec::from(
            [".so", ".a"]
                .map(|ending| OsString::from_iter(["lib".as_ref(), name, ending.as_ref()])),
        ),
    }
}

fn starts_with(word: &OsStr, prefix: &str) -> bool {
    word.as_bytes().starts_with(prefix.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> CommandLine {
        CommandLine::read(&line.split(' ').map(OsString::from).collect::<Vec<_>>())
    }

    #[test]
    fn tells_links_from_other_commands() {
        for line in [
            "a.o -o a",
            "-shared a.o",
            "a.cpp -MD -MF a.d",
            "a.o -Xlinker -E",
            "a.o -o -c",
        ] {
            assert!(read(line).links(), "{line}");
        }
        for line in [
            "-c a.cpp",
            "-E a.cpp",
            "-fsycl -fsycl-link=image a.o",
            "-print-search-dirs",
            "-fsycl -v",
        ] {
            assert!(!read(line).links(), "{line}");
        }
    }

    #[test]
    fn tells_links_that_compile_nothing() {
        assert!(read("a.o libb.a libc.so.1.2 -L . -lm -o a").links_only_objects());
        for line in [
            "a.o b.c", "-xc a.o", "-x c a.o", "a.so.cu", "-r a.o", "a.o -",
        ] {
            assert!(!read(line).links_only_objects(), "{line}");
        }
        assert_eq!(read("a.o -o a").output(), Some(Path::new("a")));
        assert_eq!(read("a.o -o a -ob").output(), None);
    }

    #[test]
    fn tells_device_code_from_host_code() {
        for line in [
            "-fsycl a.o",
            "-fno-sycl -fsycl",
            "a.cu",
            "-x cuda a.cpp",
            "-fiopenmp -fopenmp-targets=spir64",
            "--offload-arch=sm_90",
        ] {
            assert!(read(line).offloads(), "{line}");
        }
        for line in [
            "a.cpp",
            "-fopenmp a.c",
            "-fsycl -fno-sycl",
            "a.o -o a.cu",
            "-x c++ cuda",
        ] {
            assert!(!read(line).offloads(), "{line}");
        }
    }

    #[test]
    fn looks_into_response_files() {
        let folder = testkit::scratch();
        let file = folder.path().join("flags");
        std::fs::write(&file, "-fsycl\n-c \"a b.cpp\"").unwrap();
        let line = CommandLine::read(&[format!("@{}", file.display()).into()]);
        assert!(line.is_sycl() && !line.links());
    }
}
