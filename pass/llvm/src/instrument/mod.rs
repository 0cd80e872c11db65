//! Untyped handles for passes that walk and rewrite instructions.
//!
//! inkwell's typed values suit a front end. A pass instead follows operands and users of any kind,
//! so here every value is one [`Value`], and a query that does not apply gives `None` or `false`.
//! Edits assert what LLVM would crash on. As in inkwell, a handle must not be used after the
//! method that erases its value.

#![allow(unsafe_code)]

/// Calls LLVM or the shim.
macro_rules! ffi {
    ($call:expr) => {{
        // SAFETY: every pointer passed comes from a handle, whose lifetime keeps its module alive,
        // and the calling method has checked that it is of the kind that the callee takes.
        unsafe { $call }
    }};
}

mod block;
mod builder;
mod evolution;
mod function;
mod shim;
mod types;
mod unit;
mod value;

pub use block::Block;
pub use builder::Builder;
pub use evolution::{Evolution, Expression, Shape};
pub use inkwell::llvm_sys::{LLVMIntPredicate as Predicate, LLVMOpcode as Opcode};
pub use types::Type;
pub use unit::Unit;
pub use value::{Kind, Source, Value};
