//! The options of the post-link step.

use crate::options::OwnOptions;
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The values of `-split`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SplitMode {
    /// One image per source file and set of device requirements
    Source,
    /// One image per entry point
    Kernel,
    /// The same as source
    Auto,
}

/// The values of `-spec-const`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SpecConstMode {
    /// SPIR-V specialization constants
    Native,
    /// Loads from a buffer
    Emulation,
}

/// One `-o`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The device whose images the table lists, or empty for all images.
    pub target: String,
    /// The table, or the module with `-ir-output-only`. `-` is standard output.
    pub path: PathBuf,
}

impl From<OsString> for Output {
    fn from(value: OsString) -> Self {
        let mut parts = value.as_bytes().splitn(2, |&byte| byte == b',');
        let (target, path) = match (parts.next().unwrap_or_default(), parts.next()) {
            (path, None | Some([])) => (&[][..], path),
            (target, Some(path)) => (target, path),
        };
        Self {
            target: String::from_utf8_lossy(target).into_owned(),
            path: OsStr::from_bytes(path).into(),
        }
    }
}

const USAGE: &str = "device-post-link [OPTIONS] [INPUT]
       device-post-link exec [OWN OPTIONS] COMPILER [ARG]...
       device-post-link run [--sanitize=bounds] [--trace[=FILE]] PROGRAM [ARG]...
       device-post-link cache stats|zero|clear [DIR]
       device-post-link rewrite PTX -o FILE
       device-post-link verify [--json] FILE...
       device-post-link inspect [--json] FILE...";

/// Splits linked device code into images and writes their properties, as sycl-post-link does
///
/// Options take one dash or two. A switch takes an optional =true or =false. @FILE stands for the
/// words in FILE.
#[derive(Clone, Debug, Parser)]
#[command(name = "device-post-link", version, override_usage = USAGE, no_binary_name = true, args_override_self = true)]
pub struct Options {
    /// The linked module, as bitcode or IR text; - is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,

    /// A table to write, with the images that TARGET can run; may be repeated
    #[arg(short = 'o', long = "o", value_name = "[TARGET,]FILE", value_parser = OsStringValueParser::new().map(Output::from))]
    pub outputs: Vec<Output>,

    /// The folder for the files that the tables list
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<OsString>,

    /// How to divide the entry points among images [default: one image]
    #[arg(long, value_name = "MODE")]
    pub split: Option<SplitMode>,

    /// How to lower specialization constants [default: leave them]
    #[arg(long, value_name = "MODE")]
    pub spec_const: Option<SpecConstMode>,

    /// Write a .prop file for each image
    #[arg(long)]
    pub properties: bool,

    /// Write a .sym file for each image
    #[arg(long)]
    pub symbols: bool,

    /// Describe device globals, and check that no two images share an image-scope one
    #[arg(long)]
    pub device_globals: bool,

    /// Describe the kernel arguments that the compiler removed
    #[arg(long)]
    pub emit_param_info: bool,

    /// Describe work-group sizes and the names of device globals
    #[arg(long)]
    pub emit_program_metadata: bool,

    /// List each image's kernels in its properties
    #[arg(long)]
    pub emit_kernel_names: bool,

    /// List the functions that each image exports
    #[arg(long)]
    pub emit_exported_symbols: bool,

    /// List the functions that each image imports
    #[arg(long)]
    pub emit_imported_symbols: bool,

    /// Give ESIMD code images of its own, which Intel's tool makes
    #[arg(long)]
    pub split_esimd: bool,

    /// Have Intel's tool lower ESIMD code
    #[arg(long)]
    pub lower_esimd: bool,

    /// Do not treat SYCL_EXTERNAL functions as entry points
    #[arg(long)]
    pub emit_only_kernels_as_entry_points: bool,

    /// Let an image import SYCL_EXTERNAL functions from another
    #[arg(long)]
    pub allow_device_image_dependencies: bool,

    /// Add a copy of each image with the defaults of its specialization constants
    #[arg(long = "generate-device-image-default-spec-consts")]
    pub default_spec_const_images: bool,

    /// The folder of the bfloat16 libraries
    #[arg(long, value_name = "DIR")]
    pub device_lib_dir: Option<OsString>,

    /// Write one module to the first -o, and no table
    #[arg(long)]
    pub ir_output_only: bool,

    /// Write IR text instead of bitcode
    #[arg(short = 'S', long = "S")]
    pub text: bool,

    /// Allow bitcode on a terminal
    #[arg(short = 'f', long = "f")]
    pub force: bool,

    /// Gather Intel OpenMP's offload entries into one table
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pub ompoffload_link_entries: Option<OsString>,

    /// Sort that table by name
    #[arg(long)]
    pub ompoffload_sort_entries: bool,

    /// Make the variables in that table internal
    #[arg(long)]
    pub ompoffload_make_globals_static: bool,

    /// Make OpenMP kernels explicit SIMD; such a run goes to Intel's tool
    #[arg(long)]
    pub ompoffload_explicit_simd: bool,

    /// Accepted for Intel's tool; only ESIMD output depends on these
    #[arg(long = "O2", aliases = ["O0", "O1", "O3", "Os", "Oz", "force-disable-esimd-opt"], hide = true)]
    esimd_optimization: bool,

    /// Accepted for Intel's tool
    #[arg(long, hide = true)]
    spec_constant_mode: Option<OsString>,

    /// The options that Intel's tool does not have.
    #[command(flatten)]
    pub own: OwnOptions,
}
