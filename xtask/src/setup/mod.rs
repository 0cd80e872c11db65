//! Installs what a task lacks. Whatever can live in the tool cache goes there.

mod apt;
mod build_tools;
mod conda;
mod pip;

use std::env;
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use device_llvm_locate::Llvm;

use crate::shell;

/// clang 22 with its offload run times, `lit`, `FileCheck`, the build tools that tests drive, pip,
/// and Csmith and Eigen, whose code the sanitizer is tried on.
const SYSTEM_PACKAGES: [&str; 18] = [
    "llvm-22-dev",
    "llvm-22-tools",
    "clang-22",
    "clang-tools-22",
    "lld-22",
    "libomp-22-dev",
    "liboffload-22-dev",
    "libzstd-dev",
    "zlib1g-dev",
    "cmake",
    "ninja-build",
    "make",
    "git",
    "python3-pip",
    "python3-venv",
    "csmith",
    "libcsmith-dev",
    "libeigen3-dev",
];

/// nvcc and its tools, libdevice, and the headers and static run time.
const CUDA_PACKAGES: [&str; 13] = [
    "--no-deps",
    "cuda-nvcc-impl=12.9",
    "cuda-crt-tools=12.9",
    "cuda-nvcc-tools=12.9",
    "cuda-nvvm-tools=12.9",
    "cuda-nvvm-impl=12.9",
    "cuda-cudart-dev_linux-64=12.9",
    "cuda-cudart-static_linux-64=12.9",
    "cuda-crt-dev_linux-64=12.9",
    "cuda-nvcc-dev_linux-64=12.9",
    "cuda-cccl_linux-64=12.9",
    "libcurand-dev=10.3.10",
    "cuda-cuobjdump=12.9",
];

/// The same of CUDA 13, with NVRTC.
const CUDA_13_WHEELS: [&str; 6] = [
    "nvidia-cuda-nvcc==13.0.*",
    "nvidia-nvvm==13.0.*",
    "nvidia-cuda-crt==13.0.*",
    "nvidia-cuda-runtime==13.0.*",
    "nvidia-cuda-cccl==13.0.*",
    "nvidia-cuda-nvrtc==13.0.*",
];

/// Makes sure of one LLVM to build against, at the least cost, and returns its major version.
pub fn any_llvm() -> Result<u32> {
    let installed = [21, 22].into_iter().find(|&major| has_llvm(major));
    // Debian 12 has LLVM 22 and not 21.
    let major = installed.unwrap_or(if conda::client().is_some() { 21 } else { 22 });
    llvm(major).map(|()| major)
}

/// Makes sure of LLVM `major` with its headers and static libraries.
pub fn llvm(major: u32) -> Result<()> {
    let variable = device_llvm_locate::prefix_variable(major);
    if has_llvm(major) {
        return Ok(());
    }
    if env::var_os(&variable).is_none() {
        let name = format!("llvm-{major}");
        in_cache(&name, "bin/llvm-config", |folder| {
            if conda::client().is_some() {
                let version = if major == 21 {
                    "llvmdev=21.1.8"
                } else {
                    "llvmdev=22"
                };
                conda::create(folder, &[version, "zlib", "zstd", "zstd-static"])
            } else if apt::is_available() {
                llvm_from_apt(&name, folder).with_context(|| {
                    format!("apt cannot supply LLVM {major}; {}", conda::GET_A_CLIENT)
                })
            } else {
                bail!(
                    "neither apt nor a conda client is here to get LLVM {major}. Either {}; or install LLVM \
                     {major} with its headers and static libraries, and set {variable} to its folder",
                    conda::GET_A_CLIENT
                )
            }
        })?;
    }
    Llvm::find(major)
        .map(drop)
        .map_err(|message| anyhow!(message))
}

/// Makes sure of Intel's compiler, with the reference tool and the CPU run time.
pub fn oneapi() -> Result<()> {
    in_cache("oneapi", "bin/compiler/sycl-post-link", |folder| {
        conda::create(folder, &["dpcpp_linux-64=2025.3.2"])
    })
}

/// Makes sure of another release of that compiler, such as `2025.2`.
pub fn other_oneapi(release: &str) -> Result<()> {
    let name = testkit::oneapi::folder_of(release);
    in_cache(&name, "bin/compiler/sycl-post-link", |folder| {
        conda::create(folder, &[&format!("dpcpp_linux-64={release}")])
    })
}

/// Makes sure of the Python linter, and returns its path.
pub fn ruff() -> Result<PathBuf> {
    in_cache("ruff", "bin/ruff", |folder| {
        conda::create(folder, &["--no-deps", "ruff"])
    })?;
    Ok(testkit::cached("ruff/bin/ruff"))
}

/// Makes sure of the Python type checker, and returns its path.
pub fn mypy() -> Result<PathBuf> {
    in_cache("mypy", "bin/mypy", |folder| {
        conda::create(folder, &["mypy"])
    })?;
    Ok(testkit::cached("mypy/bin/mypy"))
}

/// Makes sure of clang 22 and the other tools that come from apt.
pub fn system_packages() -> Result<()> {
    apt::install(&SYSTEM_PACKAGES)
}

/// Makes sure of every tool that a test uses.
pub fn everything() -> Result<()> {
    oneapi()?;
    system_packages()?;
    llvm(21)?;
    llvm(22)?;
    in_cache("cuda", "targets/x86_64-linux/nvvm/bin/cicc", |folder| {
        conda::create(folder, &CUDA_PACKAGES)?;
        // clang and nvcc expect NVIDIA's layout.
        symlink("../../nvvm", folder.join("targets/x86_64-linux/nvvm"))?;
        symlink("targets/x86_64-linux/include", folder.join("include"))?;
        Ok(symlink("targets/x86_64-linux/lib", folder.join("lib64"))?)
    })?;
    in_cache("cuda-13", "nvidia/cu13/lib64", |folder| {
        pip::unpack(folder, &CUDA_13_WHEELS)?;
        Ok(symlink("lib", folder.join("nvidia/cu13/lib64"))?)
    })?;
    in_cache("triton", "triton", |folder| {
        pip::unpack(folder, &["triton==3.6.0"])
    })?;
    in_cache("rmm", "librmm", |folder| {
        pip::unpack(folder, &["librmm-cu13==26.10.0", "rapids-logger==0.3.*"])
    })?;
    in_cache("pytest", "bin/pytest", |folder| {
        pip::unpack(
            folder,
            &[
                "pytest==8.*",
                "pluggy",
                "iniconfig",
                "packaging",
                "pygments",
            ],
        )
    })?;
    build_tools::install()?;
    for major in [12, 13] {
        let packages = [
            "cuda-cupti-dev",
            "cuda-cupti",
            "cuda-cudart-dev_linux-64",
            "cuda-crt-dev_linux-64",
        ];
        let packages = packages.map(|package| format!("{package}={major}.*"));
        let arguments: Vec<&str> = ["--no-deps"]
            .into_iter()
            .chain(packages.iter().map(String::as_str))
            .collect();
        in_cache(
            &format!("cupti-{major}"),
            "targets/x86_64-linux/include/cupti.h",
            |folder| conda::create(folder, &arguments),
        )?;
    }
    in_cache("onedpl", "include/oneapi/dpl/algorithm", |folder| {
        pip::unpack(folder, &["onedpl-devel==2022.10.0"])
    })?;
    // This package conflicts with libomp-22-dev, so it cannot be installed.
    let old_runtime = "usr/lib/llvm-19/lib/libomptarget-nvptx-sm_90.bc";
    in_cache("llvm-19", old_runtime, |folder| {
        apt::unpack(folder, &["libomp-19-dev"])
    })
}

/// An install that was cut short may look whole to the search.
fn has_llvm(major: u32) -> bool {
    Llvm::find(major).is_ok_and(|llvm| !unfinished_mark(&llvm.prefix).exists())
}

fn llvm_from_apt(name: &str, folder: &Path) -> Result<()> {
    apt::unpack(
        folder,
        &[
            name,
            &format!("{name}-dev"),
            "zlib1g-dev",
            "libzstd-dev",
            "libz3-4",
        ],
    )?;
    let prefix = Path::new("usr/lib").join(name);
    // The build looks for the archives beside LLVM's, and `llvm-config` for its solver library.
    for library in ["libz.a", "libzstd.a", "libz3.so.4"] {
        let system_folder = format!("../../{}-linux-gnu", env::consts::ARCH);
        symlink(
            Path::new(&system_folder).join(library),
            folder.join(&prefix).join("lib").join(library),
        )?;
    }
    Ok(symlink(prefix.join("bin"), folder.join("bin"))?)
}

/// Runs `install` on the cache folder `name`, unless an earlier install finished and left `proof`.
fn in_cache(name: &str, proof: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let cache = device_llvm_locate::cache_dir()
        .context("set HOME or DEVICE_POST_LINK_CACHE, to give the tools a place")?;
    let folder = cache.join(name);
    let mark = unfinished_mark(&folder);
    let is_done = || folder.join(proof).exists() && !mark.exists();
    if is_done() {
        return Ok(());
    }
    fs::create_dir_all(&cache).with_context(|| {
        format!(
            "cannot create {}; set DEVICE_POST_LINK_CACHE to another folder",
            cache.display()
        )
    })?;
    let lock = File::create(cache.join(".lock"))?;
    lock.lock()?;
    if is_done() {
        return Ok(());
    }
    shell::step(&format!("Install {name} into {}", folder.display()), || {
        File::create(&mark)?;
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        install(&folder)?;
        Ok(fs::remove_file(&mark)?)
    })
}

fn unfinished_mark(folder: &Path) -> PathBuf {
    folder.with_extension("unfinished")
}
