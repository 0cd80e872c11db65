//! What clang's jobs tell of the device code that a command compiles and links.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use runtime_abi::image::Architecture;

use super::{Job, Jobs};

fn is_nvptx(triple: &OsStr) -> bool {
    Architecture::of(triple.as_bytes()).is_nvptx()
}

impl Job {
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

    /// The ptxas that a job runs.
    pub fn ptxas(&self) -> Option<&OsStr> {
        self.jobs
            .iter()
            .find(|job| job.runs("ptxas"))
            .map(|job| job.0[0].as_os_str())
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
