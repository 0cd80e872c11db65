//! Reads PTX as far as the rewriter needs it. What it does not know keeps its place in the text.

mod body;
mod declaration;
mod module;
mod operand;
mod scopes;
pub mod syntax;
pub mod tokens;

pub use module::read;
