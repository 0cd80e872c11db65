//! Makes the inputs, and keeps them in the tool cache.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use compare::{Case, parallel};
use testkit::{llvm_tool, oneapi};

/// How many kernels one copy of `oplib.cpp` has.
const KERNELS_PER_UNIT: usize = 128;
/// The flags of every compile and link.
pub const FLAGS: [&str; 3] = ["-fsycl", "-O2", "-g"];

/// The store of inputs.
pub struct Inputs {
    cache: PathBuf,
    ready: Option<PathBuf>,
    tool: PathBuf,
}

impl Inputs {
    /// `ready` may hold inputs that then need not be made. `tool` captures the others from a link.
    pub fn new(ready: Option<PathBuf>, tool: PathBuf) -> Result<Self> {
        ensure!(
            ready.as_deref().is_none_or(Path::is_dir),
            "--inputs does not name a folder"
        );
        let mut hasher = DefaultHasher::new();
        fs::read(testkit::input("bench/oplib.cpp"))?.hash(&mut hasher);
        let cache = testkit::cached("").join(format!("bench-{:016x}", hasher.finish()));
        fs::create_dir_all(&cache)?;
        Ok(Self { cache, ready, tool })
    }

    /// What the driver hands to post-link for a library of this many kernels.
    pub fn oplib(&self, kernels: usize, with_debug_info: bool) -> Result<PathBuf> {
        let name = format!(
            "oplib-{kernels}{}.bc",
            if with_debug_info { "-g" } else { "" }
        );
        let ready = |name: &str| {
            self.ready
                .as_ref()
                .map(|folder| folder.join(name))
                .filter(|file| file.exists())
        };
        if let Some(file) = ready(&name) {
            return Ok(file);
        }
        if let Some(packed) = ready(&format!("{name}.xz")) {
            let unpacked = self.cache.join(format!("ready-{name}"));
            run(Command::new("xz")
                .arg("-dc")
                .arg(packed)
                .stdout(File::create(&unpacked)?))?;
            return Ok(unpacked);
        }
        self.cached(&name, |output| {
            if with_debug_info {
                return self.capture(&self.objects(kernels)?, output);
            }
            run(Command::new(llvm_tool(21, "opt"))
                .arg("-strip-debug")
                .arg(self.oplib(kernels, true)?)
                .arg("-o")
                .arg(output))
        })
    }

    /// The input of a small real program.
    pub fn one_kernel(&self) -> Result<PathBuf> {
        self.cached("one-kernel.bc", |output| {
            self.capture(&[testkit::input("sycl/device_globals.cpp")], output)
        })
    }

    /// The objects of a program with this many kernels.
    pub fn objects(&self, kernels: usize) -> Result<Vec<PathBuf>> {
        let compile = |name: String, source: &[u8], define: String| {
            self.cached(&format!("{name}.o"), |output| {
                // Each unit needs a file name of its own, since that decides the split by source.
                let file = format!("{name}.cpp");
                fs::write(self.cache.join(&file), source)?;
                let mut icpx = oneapi::command("icpx");
                run(icpx
                    .args(FLAGS)
                    .args([&define, "-c", &file, "-o"])
                    .arg(output)
                    .current_dir(&self.cache))
            })
        };
        let source = fs::read(testkit::input("bench/oplib.cpp"))?;
        let units: Vec<_> = (0..kernels / KERNELS_PER_UNIT).collect();
        let mut objects = parallel::map(&units, |unit| {
            compile(format!("unit{unit}"), &source, format!("-DUNIT={unit}"))
        });
        objects.push(compile(
            "main".to_owned(),
            b"int main() {}\n",
            "-DNDEBUG".to_owned(),
        ));
        objects.into_iter().collect()
    }

    /// Links `files`, and keeps the input of the post-link step.
    fn capture(&self, files: &[PathBuf], output: &Path) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let saved = folder.path().join("saved");
        let mut link = oneapi::command(&self.tool);
        link.args(["exec", "icpx", "-fsycl"])
            .args(files)
            .env("DEVICE_POST_LINK_SAVE_DIR", &saved);
        run(link.current_dir(folder.path()))?;
        let cases = Case::saved_in(&saved)?;
        fs::copy(
            cases
                .first()
                .context("the link had no post-link step")?
                .input(),
            output,
        )?;
        Ok(())
    }

    /// The cache's file `name`, which `make` writes if it is not there yet.
    fn cached(&self, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let (file, unfinished) = (
            self.cache.join(name),
            self.cache.join(format!("unfinished-{name}")),
        );
        if !file.exists() {
            eprintln!("making {name}");
            make(&unfinished).with_context(|| format!("cannot make {name}"))?;
            fs::rename(&unfinished, &file)?;
        }
        Ok(file)
    }
}

/// Runs `command`, and fails with its messages unless it succeeds.
pub fn run(command: &mut Command) -> Result<()> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
