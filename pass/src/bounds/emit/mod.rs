//! The fourth stage: writes the checks, the fast paths, and the copies of functions that they need.

pub mod bounded;
pub mod bounds;
pub mod compute;
pub mod declare;
pub mod fast_path;
pub mod guard;
pub mod hull;
pub mod large;
pub mod lower;
pub mod marks;
pub mod passing;
pub mod promises;
pub mod proved;
pub mod reports;
pub mod slots;
pub mod slow_copy;
pub mod spares;
pub mod tracker;
