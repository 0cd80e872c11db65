//! Writes the checked copies of kernels and functions. The originals keep their code.
//!
//! In a twin, a check of one variable or argument has no branch. It skips a bad access and notes the
//! first in registers, and the thread reports that as it ends. Any other check calls the judge at once.

mod bounds;
mod calls;
mod copy;
mod deferred;
mod forward;
mod guard;
mod immediate;
mod products;
mod text;
pub mod whole;
