//! Reads the input, and tells who is able to process it.

use super::files::STANDARD_STREAM;
use crate::cli::Options;
use crate::marks::Mark;
use crate::{builtins, install, ir_file};
use anyhow::{Result, ensure};
use device_llvm::inkwell::module::Module;
use device_llvm::{Global, ModuleExt};
use std::io::Read;
use std::path::Path;

/// The oneAPI versions whose own tool this one has been compared with.
const TESTED_VERSIONS: [&str; 1] = ["2025.3.2"];
/// The LLVM that those versions read.
const ONEAPI_LLVM: u32 = 21;

const INTEL_PRODUCER: &str = "Intel.oneAPI.DPCPP.Compiler_";
const INTEL_IDENT: &str = "Intel(R) oneAPI DPC++/C++ Compiler ";

/// Several times the largest module that fits in a workstation's memory once it is parsed.
const MAX_SIZE: u64 = 16 << 30;

/// The input's bytes.
pub struct Input {
    /// Its name for messages.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
    producer: Option<String>,
}

/// The name of an input for messages.
pub fn name_of(path: &Path) -> String {
    if path == STANDARD_STREAM {
        "<stdin>".to_owned()
    } else {
        path.display().to_string()
    }
}

impl Input {
    /// Reads a file, or standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let source: std::io::Result<Box<dyn Read>> = if path == STANDARD_STREAM {
            Ok(Box::new(std::io::stdin()))
        } else {
            std::fs::File::open(path).map(|file| Box::new(file) as _)
        };
        let unreadable = |error| {
            anyhow::anyhow!(
                "{name}: Could not open input file: {error}; name the output of the device link"
            )
        };
        let mut source = source.map_err(unreadable)?;
        let mut bytes = Vec::new();
        source
            .by_ref()
            .take(4096)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        ensure!(
            device_llvm::is_bitcode(&bytes) || !bytes.contains(&0),
            "{name}: is neither LLVM bitcode nor IR text in UTF-8; name the output of the device link"
        );
        _ = bytes.try_reserve(path.metadata().map_or(0, |file| file.len().min(MAX_SIZE)) as usize);
        source
            .take(MAX_SIZE)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        ensure!(
            (bytes.len() as u64) < MAX_SIZE,
            "{name}: is larger than {} GiB; link fewer objects at once",
            MAX_SIZE >> 30
        );
        Ok(Self {
            name,
            producer: device_llvm::producer(&bytes),
            bytes,
        })
    }

    /// The LLVM version of the build that must process this, if the input says.
    pub fn llvm_major(&self) -> Option<u32> {
        let producer = self.producer.as_deref()?;
        if producer.starts_with(INTEL_PRODUCER) {
            return Some(ONEAPI_LLVM);
        }
        let [oldest, newest] = install::BUILDS;
        Some(ir_file::llvm_major(producer)?.clamp(oldest, newest))
    }

    fn oneapi_version(&self) -> Option<&str> {
        self.producer.as_deref()?.strip_prefix(INTEL_PRODUCER)
    }

    /// The untested oneAPI version that linked this input. It shows before the input is parsed.
    pub fn untested_linker(&self) -> Option<String> {
        self.oneapi_version()
            .filter(|version| !TESTED_VERSIONS.contains(version))
            .map(|version| format!("oneAPI {version}"))
    }

    /// For input that does not say which oneAPI linked it: an untested one that compiled it.
    pub fn untested_compiler(&self, module: &Module<'_>) -> Option<String> {
        let idents = module
            .named_list("llvm.ident")
            .filter(|_| self.oneapi_version().is_none())?;
        idents
            .iter()
            .filter_map(|ident| str::from_utf8(ident.operand(0)?.string()?).ok())
            .find_map(|ident| {
                match ident
                    .strip_prefix(INTEL_IDENT)
                    .and_then(|rest| rest.split(' ').next())
                {
                    Some(version) => {
                        (!TESTED_VERSIONS.contains(&version)).then(|| format!("oneAPI {version}"))
                    }
                    None => ident
                        .contains("/intel/llvm")
                        .then(|| "the open-source DPC++".to_owned()),
                }
            })
    }
}

/// What in this run needs Intel's own lowering, if anything does.
pub fn intel_only_feature(module: &Module<'_>, options: &Options) -> Option<&'static str> {
    let feature = |function: Global<'_>| {
        let name = function.name();
        if name.starts_with(b"_Z33__regcall3____builtin_invoke_simd") {
            return Some("invoke_simd");
        }
        let is_intrinsic =
            builtins::after_mangling_prefix(name).is_some_and(|rest| rest.starts_with(b"__esimd_"));
        ((is_intrinsic && function.is_used()) || Mark::ExplicitSimd.is_on(function))
            .then_some("ESIMD")
    };
    options
        .ompoffload_explicit_simd
        .then_some("OpenMP explicit SIMD")
        .or_else(|| module.functions().into_iter().find_map(feature))
}
