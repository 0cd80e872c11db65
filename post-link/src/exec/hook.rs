//! What `exec` passes to the tools that it hooks in.

use std::ffi::OsString;

/// The arguments of the post-link step.
pub fn post_link_args(args: Vec<OsString>) -> anyhow::Result<Vec<OsString>> {
    Ok(args)
}
