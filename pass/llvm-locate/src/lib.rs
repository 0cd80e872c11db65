//! Finds an LLVM installation to build against. Build scripts and `xtask` share this search.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The components whose static libraries the tool links.
const COMPONENTS: [&str; 8] = [
    "core",
    "irreader",
    "bitwriter",
    "analysis",
    "transformutils",
    "linker",
    "target",
    "executionengine",
];

/// The folder, outside the checkout, into which set-up installs tools.
pub fn cache_dir() -> Option<PathBuf> {
    let folder = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    folder("DEVICE_POST_LINK_CACHE").or_else(|| {
        let caches = folder("XDG_CACHE_HOME").or_else(|| Some(folder("HOME")?.join(".cache")))?;
        Some(caches.join("device-post-link"))
    })
}

/// The variable that names the installation of this LLVM version, in llvm-sys's spelling.
pub fn prefix_variable(major: u32) -> String {
    format!("LLVM_SYS_{major}1_PREFIX")
}

/// An LLVM installation with headers and static libraries.
#[derive(Clone, Debug)]
pub struct Llvm {
    /// The folder that holds `bin`, `include` and `lib`.
    pub prefix: PathBuf,
    /// The folder of the static libraries.
    pub lib_dir: PathBuf,
    /// The flags with which C++ code must be compiled to match the libraries.
    cxx_flags: Vec<String>,
    /// The file names of the static libraries, in link order.
    pub archives: Vec<String>,
}

impl Llvm {
    /// Searches the prefix variable; if that is unset, the system, `PATH` and the cache.
    pub fn find(major: u32) -> Result<Self, String> {
        let variable = prefix_variable(major);
        if let Some(prefix) = env::var_os(&variable) {
            let config = Path::new(&prefix).join("bin/llvm-config");
            return Self::query(&config, major).ok_or_else(|| {
                format!(
                    "{variable} is {}, which holds no LLVM {major} with headers and static \
                     libraries; correct it or unset it",
                    prefix.display()
                )
            });
        }
        let installed = [
            format!("/usr/lib/llvm-{major}/bin/llvm-config"),
            format!("llvm-config-{major}"),
            "llvm-config".to_owned(),
        ];
        let cached = cache_dir().map(|cache| cache.join(format!("llvm-{major}/bin/llvm-config")));
        let mut candidates = installed.into_iter().map(PathBuf::from).chain(cached);
        candidates
            .find_map(|config| Self::query(&config, major))
            .ok_or_else(|| {
                format!(
                    "LLVM {major} with headers and static libraries was not found; install \
                 llvm-{major}-dev (Debian) or llvmdev={major} (conda-forge) and set {variable} to \
                 its folder, or run `cargo xtask demo` in a checkout, which installs it"
                )
            })
    }

    /// The LLVM that the cargo features of the calling build script's crate select.
    ///
    /// Ends the build script with a message if there is none.
    pub fn for_build_script() -> Self {
        let selected = |major: &u32| env::var_os(format!("CARGO_FEATURE_LLVM{major}")).is_some();
        let found = match [21, 22].into_iter().filter(selected).collect::<Vec<_>>()[..] {
            [major] => {
                println!("cargo::rerun-if-env-changed={}", prefix_variable(major));
                Self::find(major)
            }
            _ => Err("select one of the features llvm21 and llvm22; \
                      for LLVM 22, pass --no-default-features --features llvm22"
                .to_owned()),
        };
        found.unwrap_or_else(|message| {
            eprintln!("error: {message}");
            std::process::exit(1)
        })
    }

    /// A compiler for C++ that is linked with this LLVM, or loaded into it.
    pub fn cxx(&self) -> cc::Build {
        let mut build = cc::Build::new();
        build
            .cpp(true)
            // An executable links the C++ library through `device-llvm-static`; a plugin's host has it.
            .cpp_link_stdlib(None)
            .debug(false)
            .define("NDEBUG", None)
            .flag("-fno-rtti")
            .flags(&self.cxx_flags);
        build
    }

    fn query(config: &Path, major: u32) -> Option<Self> {
        let ask = |args: &[&str]| {
            let output = Command::new(config).args(args).output().ok()?;
            let text = String::from_utf8(output.stdout).ok()?;
            output.status.success().then(|| text.trim().to_owned())
        };
        let words = |text: String| {
            text.split_whitespace()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        if !ask(&["--version"])?.starts_with(&format!("{major}.")) {
            return None;
        }
        let include_dir = ask(&["--includedir"])?;
        if !Path::new(&include_dir).join("llvm/IR/Module.h").exists() {
            return None;
        }
        // The include folder may hold spaces, so it is kept out of the word splitting.
        let mut cxx_flags = words(ask(&["--cxxflags"])?.replace(&format!("-I{include_dir}"), ""));
        cxx_flags.push(format!("-isystem{include_dir}"));
        Some(Self {
            prefix: ask(&["--prefix"])?.into(),
            lib_dir: ask(&["--libdir"])?.into(),
            cxx_flags,
            archives: words(ask(
                &[&["--link-static", "--libnames"][..], &COMPONENTS].concat()
            )?),
        })
    }
}
