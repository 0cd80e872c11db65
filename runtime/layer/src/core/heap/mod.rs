//! What is known of the heap. This is data and rules alone: nothing here locks, or calls a runtime.

mod block;
mod blocks;
mod grants;
mod pages;
mod quarantine;
mod trees;

pub use block::{Block, NewBlock, Standing};
pub use blocks::Blocks;
pub use grants::Asker;
pub use pages::View;
pub use quarantine::{Held, Quarantine};
