//! What the layer needs of the operating system.

pub mod ending;
pub mod imports;
pub mod library;
pub mod locks;
mod messages;
pub mod modules;
pub mod rescue;
pub mod signals;
pub mod source;
pub mod symbols;
pub mod tally;
pub mod thread;
pub mod unwind;

pub use locks::{lock, lock_or_give_up};
pub use messages::{Stream, or_stop, warn};
