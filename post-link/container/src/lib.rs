//! Finds the device images in a file and reads their symbols.
//!
//! [`scan`] walks archives, host ELF files and containers down to the images. Every length and
//! offset in them is untrusted, and [`limits`] bounds the work. LLVM IR is the one format read
//! elsewhere, through [`IrReader`], so this crate builds and is fuzzed without LLVM.

mod bytes;
pub mod code;
mod detect;
mod elf;
mod error;
mod host;
pub mod limits;
mod packing;
mod scan;
mod unit;

pub use detect::{detect, is_bitcode};
pub use error::{Error, Result};
pub use packing::bundle::MAGIC as BUNDLE_MAGIC;
pub use scan::{Ir, IrReader, scan};
pub use unit::{Fatbin, FoundImage, FoundUnit, Registration, UnitKind};
