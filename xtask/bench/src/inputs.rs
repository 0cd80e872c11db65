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
/// How many it has with two operations.
pub const KERNELS_PER_SMALL_UNIT: usize = 32;
/// The flags of the compiles whose link is captured.
const FLAGS: [&str; 3] = ["-fsycl", "-O2", "-g"];

/// A change to one unit. It moves no line.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// None at all.
    None,
    /// To the arithmetic of one kernel.
    Kernel,
    /// To a file without kernels.
    Host,
    /// To the size of the launches, in a file that has kernels.
    Launch,
}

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
    fn objects(&self, kernels: usize) -> Result<Vec<PathBuf>> {
        self.units(kernels / KERNELS_PER_UNIT, &FLAGS, Edit::None)
    }

    /// The objects of a program with so many small units, of which the middle one has the edit.
    pub fn small_units(&self, count: usize, flags: &[&str], edit: Edit) -> Result<Vec<PathBuf>> {
        self.units(count, &[flags, &["-DOPS=2"]].concat(), edit)
    }

    fn units(&self, count: usize, flags: &[&str], edit: Edit) -> Result<Vec<PathBuf>> {
        let source = fs::read_to_string(testkit::input("bench/oplib.cpp"))?;
        let edited = match edit {
            Edit::None | Edit::Host => source.clone(),
            Edit::Kernel => source.replacen(
                "b[i]);",
                "b[i]); if constexpr (Op == UNIT * 8 && std::is_same_v<T, float>) *out *= 3;",
                1,
            ),
            Edit::Launch => source.replacen("range(1024, 64)", "range(2048, 64)", 1),
        };
        let mut objects = parallel::map(&Vec::from_iter(0..count), |&unit| {
            let define = format!("-DUNIT={unit}");
            self.compile(
                &format!("unit{unit}"),
                if unit == count / 2 { &edited } else { &source },
                &[flags, &[&define]].concat(),
            )
        });
        let main = if matches!(edit, Edit::Host) {
            "int main() { return 1; }\n"
        } else {
            "int main() {}\n"
        };
        objects.push(self.compile("main", main, flags));
        objects.into_iter().collect()
    }

    /// Each unit needs a file name of its own, since that decides the split by source.
    ///
    /// As in a real build, an edited unit gets the same command as before. With `-g`, its device code holds that command.
    fn compile(&self, name: &str, source: &str, flags: &[&str]) -> Result<PathBuf> {
        let (file, object) = (format!("{name}.cpp"), format!("{name}.o"));
        let args = [flags, &["-c", &file, "-o", &object]].concat();
        let mut hasher = DefaultHasher::new();
        (source, &args).hash(&mut hasher);
        self.cached(&format!("{name}-{:016x}.o", hasher.finish()), |output| {
            fs::write(self.cache.join(&file), source)?;
            run(oneapi::command("icpx").args(&args).current_dir(&self.cache))?;
            Ok(fs::rename(self.cache.join(&object), output)?)
        })
    }

    /// Objects with renamed copies of one small unit's device code, which are far quicker to make than to compile.
    pub fn renamed_units(&self, count: usize) -> Result<Vec<PathBuf>> {
        let source = fs::read_to_string(testkit::input("bench/oplib.cpp"))?;
        let device = self.compile(
            "oplib",
            &source,
            &["-fsycl", "-fsycl-device-only", "-O2", "-DOPS=2", "-DUNIT=0"],
        )?;
        let text = Command::new(llvm_tool(21, "llvm-dis"))
            .arg(device)
            .args(["-o", "-"])
            .output()?
            .stdout;
        let (text, host) = (String::from_utf8(text)?, self.compile("empty", "", &[])?);
        let mut objects = parallel::map(&Vec::from_iter(0..count), |unit| {
            self.cached(&format!("renamed{unit}.o"), |output| {
                let (ir, bitcode) = (output.with_extension("ll"), output.with_extension("bc"));
                fs::write(&ir, text.replace("oplib", &format!("o{unit:04}")))?;
                run(Command::new(llvm_tool(21, "llvm-as")).arg(&ir))?;
                let mut bundler = oneapi::command(oneapi::tool("clang-offload-bundler"));
                bundler.args([
                    "-type=o",
                    "-targets=sycl-spir64-unknown-unknown,host-x86_64-unknown-linux-gnu",
                ]);
                run(bundler
                    .arg("-input")
                    .arg(&bitcode)
                    .arg("-input")
                    .arg(&host)
                    .arg("-output")
                    .arg(output))?;
                Ok([ir, bitcode].iter().try_for_each(fs::remove_file)?)
            })
        });
        objects.push(self.compile("main", "int main() {}\n", &[]));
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
