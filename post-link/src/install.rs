//! Finds the other parts of this installation, and names the tool that it stands in for.
//!
//! The tarball and the wheel have the programs in `bin/` and the libraries in `lib/`, wherever they are
//! installed. Cargo's build folder has both side by side. `cargo install` gives one program only.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use object::elf::{FileHeader64, PT_INTERP};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{Endianness, ReadCache};

/// The LLVM versions that there is a build for. The last reads the IR of all older ones.
pub const BUILDS: [u32; 2] = [21, 22];

/// The name by which Intel's drivers call the post-link step.
pub const POST_LINK: &str = "sycl-post-link";

/// The toolchain's own `sycl-post-link`, which gets the input that this tool hands over.
pub const REFERENCE_VARIABLE: &str = "DEVICE_POST_LINK_REFERENCE";

/// The device libraries that the step links into its input, where `exec` has left that job out.
pub const LIBRARIES_VARIABLE: &str = "DEVICE_POST_LINK_DEVICE_LIBRARIES";

const HOW_TO_GET_IT: &str = "install the wheel or the release tarball, which `cargo xtask dist` \
                             makes in a checkout: `cargo install` gives only the one program";

/// The running program, with symbolic links resolved.
pub fn program() -> Result<PathBuf> {
    env::current_exe().context("cannot find this program's own file; is /proc mounted?")
}

/// The path of one of this installation's shared libraries.
pub fn library(file_name: &str) -> Result<PathBuf> {
    library_of(&program()?, file_name)
}

/// The program of this installation that is built against LLVM `major`.
pub fn build_for(major: u32) -> Result<PathBuf> {
    build_beside(&program()?, major)
}

/// The folder that `variable` names, or else this tool's folder `name` in the user's cache.
pub fn user_cache(variable: &str, name: &str) -> Option<PathBuf> {
    let named = |variable| {
        env::var_os(variable)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let root = || named("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    named(variable).or_else(|| Some(root()?.join("device-post-link").join(name)))
}

/// Whether a program is started by the dynamic linker. Gives `None` for a script.
pub fn is_dynamic(program: &Path) -> Option<bool> {
    let reader = ReadCache::new(File::open(program).ok()?);
    let header = FileHeader64::<Endianness>::parse(&reader).ok()?;
    let endian = header.endian().ok()?;
    Some(
        header
            .program_headers(endian, &reader)
            .ok()?
            .iter()
            .any(|segment| segment.p_type(endian) == PT_INTERP),
    )
}

fn library_of(program: &Path, file_name: &str) -> Result<PathBuf> {
    let beside = program.with_file_name(file_name);
    let in_lib = program
        .ancestors()
        .nth(2)
        .map(|root| root.join("lib").join(file_name));
    let found = in_lib
        .into_iter()
        .chain([beside])
        .find(|path| path.is_file());
    found.with_context(|| {
        format!(
            "{file_name} is not installed with {}; {HOW_TO_GET_IT}",
            program.display()
        )
    })
}

fn build_beside(program: &Path, major: u32) -> Result<PathBuf> {
    let sibling = program.with_file_name(format!("device-post-link-llvm{major}"));
    // A wheel can hold no link, so there the default build has only its plain name.
    let plain = program.with_file_name("device-post-link");
    if major == BUILDS[0] && !sibling.is_file() && plain != program && plain.is_file() {
        return Ok(plain);
    }
    anyhow::ensure!(
        sibling.is_file(),
        "the build for LLVM {major}, {}, is missing; {HOW_TO_GET_IT}",
        sibling.display()
    );
    Ok(sibling)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn finds_the_parts_of_either_layout() {
        let root = testkit::scratch();
        let path = |name: &str| root.path().join(name);
        for name in [
            "lib/libshipped.so",
            "bin/libbuilt.so",
            "bin/device-post-link-llvm22",
        ] {
            fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            fs::write(path(name), "").unwrap();
        }
        let program = path("bin/device-post-link");
        assert_eq!(
            library_of(&program, "libshipped.so").unwrap(),
            path("lib/libshipped.so")
        );
        assert_eq!(
            library_of(&program, "libbuilt.so").unwrap(),
            path("bin/libbuilt.so")
        );
        assert_eq!(
            build_beside(&program, 22).unwrap(),
            path("bin/device-post-link-llvm22")
        );
        fs::write(&program, "").unwrap();
        let newer = path("bin/device-post-link-llvm22");
        assert_eq!(build_beside(&newer, 21).unwrap(), program);
        for missing in [
            library_of(&program, "libother.so"),
            build_beside(&program, 21),
        ] {
            assert!(missing.unwrap_err().to_string().contains("release tarball"));
        }
    }
}
