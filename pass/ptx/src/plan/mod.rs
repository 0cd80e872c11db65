//! Decides which accesses are checked, which share a check, and what each function must be passed.

pub mod claims;
pub mod function;
pub mod groups;
pub mod ignore;
pub mod kernel;
pub mod needs;
pub mod program;
