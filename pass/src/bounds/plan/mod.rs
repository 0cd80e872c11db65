//! The third stage: which checks are needed, which merge, and which move ahead of a loop.
//! It changes no IR.

pub mod census;
pub mod claims;
pub mod conditions;
pub mod doubt;
pub mod group;
pub mod large;
pub mod launches;
pub mod left;
pub mod linear;
pub mod needs;
pub mod region;
pub mod spares;
pub mod stretch;
pub mod sweep;
pub mod traits;
