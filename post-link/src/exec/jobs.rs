//! Asks clang's driver what it would run. That is exact where reading its arguments would be a
//! guess: configuration files, wrapper scripts and defaults all take part.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::Command;

use runtime_abi::image::Architecture;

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

fn is_nvptx(triple: &OsStr) -> bool {
    Architecture::of(triple.as_bytes()).is_nvptx()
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

    /// Whether this compiles CUDA or HIP for a device.
    fn compiles_gpu_language(&self) -> bool {
        self.has("-cc1") && self.has("-fcuda-is-device") && !self.has("-fopenmp-is-target-device")
    }

    fn targets_nvptx(&self) -> bool {
        self.values("-triple").any(is_nvptx)
    }

    /// Whether this compiles for a device.
    fn compiles_for_device(&self) -> bool {
        self.compiles_gpu_language() || self.has("-fopenmp-is-target-device")
    }

    /// The words that follow each use of `option`.
    fn values(&self, option: &'static str) -> impl Iterator<Item = &OsStr> {
        let pairs = self.0.windows(2).filter(move |pair| pair[0] == option);
        pairs.map(|pair| pair[1].as_os_str())
    }

    /// For the linker wrapper, the triple of the host.
    pub fn host_triple(&self) -> Option<&OsStr> {
        let mut words = self.0.iter().map(|word| word.as_bytes());
        words.find_map(|word| word.strip_prefix(b"--host-triple=").map(OsStr::from_bytes))
    }

    /// The argument that says how much debug information a compile makes.
    fn debug_level(&self) -> Option<&OsStr> {
        let level = (self.0.iter()).rfind(|word| word.as_bytes().starts_with(b"-debug-info-kind="));
        level.map(OsString::as_os_str)
    }

    /// The folder of the program.
    pub fn folder(&self) -> Option<&Path> {
        Path::new(&self.0[0]).parent()
    }

    /// For the linker wrapper, the folders in which the user has told it to look for device tools.
    pub fn device_tool_folders(&self) -> impl Iterator<Item = &Path> {
        let folders = self
            .0
            .iter()
            .filter_map(|word| word.as_bytes().strip_prefix(b"--device-compiler=-B"));
        folders.map(|folder| Path::new(OsStr::from_bytes(folder)))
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

    /// Whether any device code is compiled.
    pub fn compiles_device_code(&self) -> bool {
        self.jobs.iter().any(Job::compiles_for_device)
    }

    /// Whether machine code for a device is packed into an object, for a device link to come.
    pub fn packs_machine_code(&self) -> bool {
        let makes_code =
            |job: &Job| job.compiles_for_device() && (job.has("-S") || job.has("-emit-obj"));
        self.jobs.iter().any(makes_code)
            && self.jobs.iter().any(|job| job.runs("llvm-offload-binary"))
            && !self.compiles_whole_images()
    }

    /// Each value of `-mllvm` in a device compile, with the processor that the compile is for.
    pub fn llvm_options(&self) -> Vec<(&OsStr, &OsStr)> {
        // The driver adds this one by itself, and it has done its work before the link.
        let is_asked_for = |word: &&OsStr| *word != "-enable-memcpyopt-without-libcalls";
        let compiles = self.jobs.iter().filter(|job| job.compiles_for_device());
        per_processor(compiles, "-target-cpu", |job| {
            // The plain link of such code has OpenMPOpt, without which kernels take many times as long.
            let is_optimised_late = job.has("-fopenmp-is-target-device")
                && job.has("-flto=full")
                && job.targets_nvptx();
            let mut words: Vec<_> = job.values("-mllvm").filter(is_asked_for).collect();
            if is_optimised_late && !words.iter().any(|word| switches_openmp_opt(word)) {
                words.push("-openmp-opt-disable=false".as_ref());
            }
            words
        })
    }

    /// The same for the arguments of ptxas, apart from those that every run of it has.
    pub fn ptxas_options(&self) -> Vec<(&OsStr, &OsStr)> {
        let runs = self.jobs.iter().filter(|job| job.runs("ptxas"));
        per_processor(runs, "--gpu-name", |job| {
            // The driver's own come first, then the files, and then those of -Xcuda-ptxas.
            let words = || job.0.iter().skip(1).map(OsString::as_os_str);
            let drivers = words()
                .take_while(|word| *word != "--gpu-name")
                .filter(|word| {
                    *word != "-m64" && *word != "-v" && !word.as_bytes().starts_with(b"-O")
                });
            let users = words().skip_while(|word| *word != "--output-file").skip(3);
            drivers.chain(users.filter(|word| *word != "-c")).collect()
        })
    }

    /// The `-cuid=` argument, if one source gets one. It is a hash of the driver's arguments, and
    /// goes into the names of static kernels and variables.
    pub fn only_unit_id(&self) -> Option<&OsStr> {
        let words = self.jobs.iter().flat_map(|job| &job.0);
        let mut ids = words.filter(|word| word.as_bytes().starts_with(b"-cuid="));
        let first = ids.next()?;
        ids.all(|id| id == first).then_some(first)
    }

    /// Whether a job runs a program whose name starts with `name`.
    pub fn runs(&self, name: &str) -> bool {
        self.jobs.iter().any(|job| job.runs(name))
    }

    /// The ptxas that a job runs.
    pub fn ptxas(&self) -> Option<&OsStr> {
        self.jobs
            .iter()
            .find(|job| job.runs("ptxas"))
            .map(|job| job.0[0].as_os_str())
    }

    /// Whether `word` is an argument of a job.
    pub fn mentions(&self, word: &str) -> bool {
        self.jobs.iter().any(|job| job.has(word))
    }

    /// Whether CUDA is compiled for a device.
    pub fn compiles_cuda(&self) -> bool {
        self.jobs
            .iter()
            .any(|job| job.compiles_gpu_language() && job.0.iter().any(|word| is_nvptx(word)))
    }

    /// If optimised code for NVIDIA would get lines but no variables, the argument that describes
    /// those too and changes nothing for the other targets.
    pub fn fuller_debug_level(&self) -> Option<&OsStr> {
        let compiles = self.jobs.iter().filter(|job| job.has("-cc1"));
        let (nvptx, others): (Vec<_>, Vec<_>) = compiles.partition(|job| job.targets_nvptx());
        let has_only_lines = |job: &&Job| {
            job.debug_level() == Some("-debug-info-kind=line-directives-only".as_ref())
        };
        let usual = Some("-debug-info-kind=constructor".as_ref());
        let level = others.first().map_or(usual, |job| job.debug_level())?;
        let is_fuller = !nvptx.is_empty()
            && nvptx.iter().all(has_only_lines)
            && others.iter().all(|job| job.debug_level() == Some(level))
            && !level.as_bytes().ends_with(b"-only");
        is_fuller.then_some(level)
    }

    /// Whether a source file becomes a finished image, with no device link to come.
    pub fn compiles_whole_images(&self) -> bool {
        self.jobs
            .iter()
            .any(|job| job.compiles_gpu_language() && !job.has("-fgpu-rdc"))
    }

    /// Whether device code is compiled or linked.
    pub fn involves_device_code(&self) -> bool {
        self.compiles_device_code()
            || self.linker_wrapper().is_some()
            || self.hip_linker().is_some()
    }

    /// The job that links the device code and then the host code.
    pub fn linker_wrapper(&self) -> Option<&Job> {
        self.jobs
            .iter()
            .find(|job| job.runs("clang-linker-wrapper") && !job.has("--emit-fatbin-only"))
    }

    /// The device link of HIP, which by default goes without the wrapper.
    pub fn hip_linker(&self) -> Option<&Job> {
        self.jobs
            .iter()
            .find(|job| job.runs("lld") && job.has("elf64_amdgpu"))
    }

    /// Whether the last job is a host link.
    pub fn ends_in_link(&self) -> bool {
        self.jobs
            .last()
            .is_some_and(|job| job.has("--eh-frame-hdr") || job.runs("clang-linker-wrapper"))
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

/// The `words` of the first job for each processor, which is the value of `option`.
fn per_processor<'a>(
    jobs: impl Iterator<Item = &'a Job>,
    option: &'static str,
    words: impl Fn(&'a Job) -> Vec<&'a OsStr>,
) -> Vec<(&'a OsStr, &'a OsStr)> {
    let (mut seen, mut found) = (Vec::new(), Vec::new());
    for job in jobs {
        if let Some(processor) = job.values(option).last().filter(|own| !seen.contains(own)) {
            seen.push(processor);
            found.extend(words(job).into_iter().map(|word| (processor, word)));
        }
    }
    found
}

/// Whether a value of `-mllvm` turns LLVM's optimiser for OpenMP on or off.
pub fn switches_openmp_opt(word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    word.trim_start_matches('-').split('=').next() == Some("openmp-opt-disable")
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
