//! Reads the input, and tells who is able to process it.

use super::files::STANDARD_STREAM;
use crate::cli::Options;
use crate::install::LIBRARIES_VARIABLE;
use crate::lower::{esimd, sanitizer_table};
use crate::oneapi::{self, Release};
use crate::{install, ir_file};
use anyhow::{Context, Result, ensure};
use device_llvm::inkwell::context::Context as LlvmContext;
use device_llvm::inkwell::module::Module;
use device_pass::ir::prelude::*;
use runtime_abi::names::printable;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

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
    /// The device libraries that are still to be linked in.
    libraries: Vec<Vec<u8>>,
    producer: Option<String>,
}

/// The Intel compiler that an input comes from.
pub struct Compiler {
    /// Its name for messages.
    pub name: String,
    /// What is known of it.
    pub release: &'static Release,
}

impl Compiler {
    fn oneapi(version: &str) -> Self {
        Self {
            name: format!("oneAPI {}", printable(version)),
            release: oneapi::release(version),
        }
    }

    fn of_ident(ident: &str) -> Option<Self> {
        match ident.strip_prefix(INTEL_IDENT) {
            Some(rest) => rest.split(' ').next().map(Self::oneapi),
            None => ident.contains("/intel/llvm").then(|| Self {
                name: "the open-source DPC++".to_owned(),
                release: &oneapi::UNKNOWN,
            }),
        }
    }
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
            fs::File::open(path).map(|file| Box::new(file) as _)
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
            device_container::is_bitcode(&bytes) || !bytes.contains(&0),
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
        let mut input = Self {
            name,
            producer: device_llvm::producer(&bytes),
            bytes,
            libraries: Vec::new(),
        };
        input.libraries = input.read_libraries()?;
        Ok(input)
    }

    /// Only the reference's `llvm-link` is known to do as LLVM's linker does. The libraries show which one the driver has.
    fn read_libraries(&self) -> Result<Vec<Vec<u8>>> {
        let is_reference = self
            .linker()
            .is_some_and(|linker| *linker.release == oneapi::REFERENCE);
        let read = |path: PathBuf| {
            let library =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            ensure!(
                is_reference && device_llvm::producer(&library) == self.producer,
                "{}: it and {} are not both from one oneAPI {}; unset {LIBRARIES_VARIABLE}",
                self.name,
                path.display(),
                oneapi::REFERENCE.series
            );
            Ok(library)
        };
        let paths = env::var_os(LIBRARIES_VARIABLE);
        paths.iter().flat_map(env::split_paths).map(read).collect()
    }

    /// Reads the module, which is neither verified nor given a data layout.
    pub fn parse<'ctx>(&self, context: &'ctx LlvmContext) -> Result<Module<'ctx>> {
        match &self.libraries[..] {
            [] => ir_file::read_as_it_is(context, &self.bytes, &self.name),
            libraries => ir_file::read_with_libraries(context, &self.bytes, libraries, &self.name),
        }
    }

    /// The LLVM version of the build that must process this, if the input says.
    pub fn llvm_major(&self) -> Option<u32> {
        if let Some(linker) = self.linker() {
            return Some(linker.release.llvm);
        }
        let [oldest, newest] = install::BUILDS;
        Some(ir_file::llvm_major(self.producer.as_deref()?)?.clamp(oldest, newest))
    }

    /// The oneAPI that linked this input. It shows before the input is parsed.
    pub fn linker(&self) -> Option<Compiler> {
        let version = self.producer.as_deref()?.strip_prefix(INTEL_PRODUCER)?;
        Some(Compiler::oneapi(version))
    }

    /// That, or else one that compiled the input: an untested one if there is any, or the newest.
    pub fn compiler(&self, module: &Module<'_>) -> Option<Compiler> {
        self.linker().or_else(|| {
            let idents = module.named_list("llvm.ident")?.into_iter();
            idents
                .filter_map(|ident| str::from_utf8(ident.operand(0)?.string()?).ok())
                .filter_map(Compiler::of_ident)
                .max_by_key(|compiler| (!compiler.release.is_tested, compiler.release.series))
        })
    }
}

/// What makes Intel's tool need all of this run, and not just its ESIMD parts, if anything does.
pub fn intel_only_feature(module: &Module<'_>, options: &Options) -> Option<&'static str> {
    if options.ompoffload_explicit_simd {
        return Some("OpenMP explicit SIMD");
    }
    if !esimd::is_in(module) {
        return None;
    }
    // Lowering it edits the functions that it calls, which may then be entry points of other images.
    let exports_functions =
        options.allow_device_image_dependencies || !options.emit_only_kernels_as_entry_points;
    if exports_functions && module.functions().into_iter().any(esimd::is_invoke_simd) {
        Some("invoke_simd")
    } else if options.ir_output_only {
        Some("ESIMD with -ir-output-only")
    } else if options.ompoffload_link_entries.is_some() {
        Some("ESIMD in OpenMP code")
    } else {
        // Intel's tool would rewrite the table of kernels a second time.
        sanitizer_table::find(module).map(|_| "ESIMD under Intel's sanitizers")
    }
}
