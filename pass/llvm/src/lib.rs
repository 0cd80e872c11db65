//! Safe access to the parts of LLVM that inkwell lacks. This is the only crate with unsafe LLVM code.
//!
//! [`Value`], [`Global`], [`Type`] and [`Metadata`] are copyable handles that borrow the context.
//! Unlike inkwell's enums they accept every kind of IR, and an accessor that does not apply to a
//! kind returns `None`. As with inkwell, a handle must not be used once its object has been erased.

#![allow(unsafe_code)]

mod builder;
mod copy;
mod ffi;
mod global;
pub mod instrument;
mod io;
mod loan;
mod metadata;
mod module;
mod types;
mod value;

pub use builder::Builder;
pub use copy::ModuleCopy;
pub use global::{Comdat, Global, GlobalKind, Reference};
pub use inkwell;
pub use inkwell::llvm_sys::LLVMOpcode as Opcode;
pub use io::{Verdict, is_bitcode, producer, read, verify, write_bitcode, write_text};
pub use loan::{Journal, Loan};
pub use metadata::{Metadata, MetadataKind, Patches, UnitList};
pub use module::ModuleExt;
pub use types::{Layout, Type, TypeKind};
pub use value::Value;

#[cfg(test)]
use device_llvm_static as _;

/// The major version of the LLVM that this build uses.
pub const MAJOR: u32 = if cfg!(feature = "llvm22") { 22 } else { 21 };
