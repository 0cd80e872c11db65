//! Compiles, links and runs programs, and compares each link with the reference.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use compare::{Case, Comparer};
use testkit::{Ran, TempDir, oneapi, succeed};

pub const TOOL: &str = env!("CARGO_BIN_EXE_device-post-link");

pub const SPLIT: &str = "-fsycl-device-code-split=";

/// The object of a file below `test-inputs/`.
///
/// A compile takes ten times as long as a link and does not involve this tool, so objects are kept
/// in the build folder for as long as the flags, the source and the headers beside it stay the same.
pub fn object(source: &Path, flags: &[&str]) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (source, flags, oneapi::prefix()).hash(&mut hasher);
    for file in files_in(source.parent().unwrap()) {
        if file == source || file.extension() == Some(OsStr::new("h")) {
            fs::read(file).unwrap().hash(&mut hasher);
        }
    }
    let name = format!(
        "{}-{:016x}.o",
        source.file_stem().unwrap().display(),
        hasher.finish()
    );
    let object = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let lock = File::create(object.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    if !object.exists() {
        let unfinished = object.with_extension("part.o");
        succeed(
            oneapi::command("icpx")
                .args(flags)
                .arg("-c")
                .arg(source)
                .arg("-o")
                .arg(&unfinished),
        );
        fs::rename(unfinished, &object).unwrap();
    }
    object
}

/// The sources of a program of `test-inputs/sycl/`. A folder is one program.
pub fn sources_of(program: &Path) -> Vec<PathBuf> {
    if program.is_dir() {
        files_in(program)
    } else {
        vec![program.with_extension("cpp")]
    }
}

/// The flags on a program's `// FLAGS:` line: those that choose the split, and the others.
pub fn own_flags(sources: &[PathBuf]) -> (Vec<String>, Vec<String>) {
    let line = sources.iter().find_map(|source| {
        let text = fs::read_to_string(source).unwrap();
        Some(text.lines().next()?.strip_prefix("// FLAGS:")?.to_owned())
    });
    line.unwrap()
        .split_whitespace()
        .map(String::from)
        .partition(|flag| flag.starts_with(SPLIT))
}

/// The entries of a folder, in order of name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
}

/// A folder to build one program in, whose commands save what they post-link.
pub struct Build {
    folder: TempDir,
}

impl Build {
    pub fn new() -> Self {
        let build = Self {
            folder: testkit::scratch(),
        };
        for name in ["tmp", "saved"] {
            fs::create_dir(build.path(name)).unwrap();
        }
        build
    }

    /// One with `main.o` and `other.o`, which have three kernels for JIT and for the CPU.
    pub fn with_two_units() -> Self {
        let build = Self::new();
        for name in ["main", "other"] {
            let source = testkit::input(&format!("sycl/external_two_units/{name}.cpp"));
            let object = object(
                &source,
                &["-fsycl", "-O2", "-fsycl-targets=spir64,spir64_x86_64"],
            );
            fs::copy(object, build.path(&format!("{name}.o"))).unwrap();
        }
        build
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Any program, with the oneAPI environment.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = oneapi::command(program);
        command.current_dir(self.folder.path());
        command
            .env("TMPDIR", self.path("tmp"))
            .env("DEVICE_POST_LINK_SAVE_DIR", self.path("saved"));
        command
    }

    /// `device-post-link exec <own> icpx`.
    pub fn icpx(&self, own: &[&str]) -> Command {
        let mut command = self.command(TOOL);
        command.arg("exec").args(own).arg("icpx");
        command
    }

    /// Runs the program `a.out`.
    pub fn run(&self, args: &[&str]) -> Ran {
        testkit::run(self.command(self.path("a.out")).args(args))
    }

    /// Requires `a.out` to print `ok`.
    #[track_caller]
    pub fn assert_ok(&self) {
        let ran = self.run(&[]);
        assert!(is_ok(&ran), "{ran}");
    }

    /// Compares the two tools on each link so far. Returns how many there were, or what went wrong.
    pub fn compare_links(&self) -> Result<usize, String> {
        let ours = |path: &PathBuf| path.to_string_lossy().contains("/tmp/device-post-link-");
        if let Some(stray) = files_in(&self.path("tmp")).into_iter().find(ours) {
            return Err(format!("{} was left behind", stray.display()));
        }
        let cases = Case::saved_in(&self.path("saved")).unwrap();
        for case in &cases {
            let comparison = Comparer::new(TOOL.into()).compare(case).unwrap();
            if !comparison.agrees() || comparison.images == 0 {
                return Err(comparison.to_string());
            }
        }
        Ok(cases.len())
    }

    /// Requires that this tool did `count` links, each as the reference would have.
    #[track_caller]
    pub fn assert_links(&self, count: usize) {
        assert_eq!(
            self.compare_links()
                .unwrap_or_else(|problem| panic!("{problem}")),
            count
        );
    }
}

/// Whether a test program passed.
pub fn is_ok(ran: &Ran) -> bool {
    ran.code == 0 && ran.stdout.lines().any(|line| line == "ok")
}
