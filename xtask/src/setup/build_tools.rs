//! The build tools that `exec` is tried with, beside the system's own CMake.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::Result;

use super::{apt, conda, in_cache, pip};

/// Makes sure of ccache, CMake 4.5, and a view of the cached CUDA toolkit that CMake accepts.
pub fn install() -> Result<()> {
    apt::install(&["ccache"])?;
    in_cache("cmake-4.5", "cmake/data/bin/cmake", |folder| {
        pip::unpack(folder, &["cmake==4.5.1"])
    })?;
    in_cache("cuda-for-cmake", "bin/crt/link.stub", nvidia_layout)
}

/// CMake asks nvcc where the toolkit is, and conda's names a folder in which clang finds none.
fn nvidia_layout(folder: &Path) -> Result<()> {
    conda::create(folder, &["--no-deps", "cuda-crt-tools=12.9"])?;
    let cuda = testkit::cached("cuda");
    for part in [
        "include",
        "lib64",
        "nvvm",
        "bin/ptxas",
        "bin/nvlink",
        "bin/fatbinary",
    ] {
        symlink(cuda.join(part), folder.join(part))?;
    }
    fs::copy(cuda.join("bin/nvcc"), folder.join("bin/nvcc"))?;
    Ok(fs::write(
        folder.join("bin/nvcc.profile"),
        "TOP = $(_HERE_)/..\n",
    )?)
}
