//! What inkwell lacks or panics on, as extension traits over a C++ shim. This is the only crate
//! with unsafe LLVM code; `docs/architecture.md` says why it is sound, and where that ends.
#![doc = include_str!("../tests/lifetimes.md")]
#![allow(unsafe_code)]
#![allow(clippy::wrong_self_convention, reason = "handles are `Copy`")]

#[macro_use]
mod ffi;

mod builder;
mod evolution;
mod function;
mod global;
mod handles;
mod image;
mod instruction;
mod io;
mod metadata;
mod module;
mod types;
mod value;

pub use evolution::{Evolution, Expression, Operation};
pub use global::{Reference, erase_all};
pub use handles::{Block, Comdat, Global, Metadata, Type, Value};
pub use image::{Loan, ModuleCopy};
pub use inkwell::{self, values::InstructionOpcode as Opcode};
pub use io::{
    Verdict, producer, read, read_with_libraries, verify, write_bitcode, write_stable_bitcode,
};
pub use metadata::{Patches, Place};
pub use module::{Layout, Unit, freeing_erased};
pub use value::Kind;

/// The extension traits, and those of inkwell that they build on.
pub mod prelude {
    pub use crate::function::{BlockExt, FunctionExt};
    pub use crate::instruction::{CallExt, InstructionExt};
    pub use crate::metadata::{Annotated, ContextExt};
    pub use crate::{builder::BuilderExt, global::GlobalExt, module::ModuleExt};
    pub use crate::{types::TypeExt, value::ValueExt};
    pub use inkwell::values::BasicValue;
}

/// The major version of the LLVM that this build uses.
pub const MAJOR: u32 = if cfg!(feature = "llvm22") { 22 } else { 21 };
