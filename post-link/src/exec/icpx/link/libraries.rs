//! Has the post-link step link the device libraries as it reads, which saves writing and reading all device code once more.

use std::env;
use std::ffi::OsString;

use super::plan::{Kind, Step};
use crate::exec::hook;

/// A run of the post-link step that does the job before it too.
pub struct Joined {
    /// Its arguments, with that job's input in the place of its output.
    pub args: Vec<OsString>,
    /// The libraries, as a list of paths.
    pub libraries: OsString,
}

/// Gives `None` unless the two are the usual jobs for SYCL code.
pub fn join(link: &Step, post_link: &Step) -> Option<Joined> {
    let [only_needed, files @ .., o, output, quiet] = &link.args[..] else {
        return None;
    };
    let ((code, libraries), (input, options)) =
        (files.split_first()?, post_link.args.split_last()?);
    let is_file = |word: &OsString| word.as_encoded_bytes().starts_with(b"/");
    let is_usual = (link.kind, post_link.kind) == (Kind::DeviceLink, Kind::PostLink)
        && link.each.is_none()
        && post_link.each.is_none()
        && [only_needed, o, quiet] == ["-only-needed", "-o", "--suppress-warnings"]
        && files.iter().all(is_file)
        && !libraries.is_empty()
        && input == output
        && !options.iter().any(|word| word == "-ir-output-only")
        // What is saved must be a whole input.
        && hook::save_folder().is_none();
    is_usual.then_some(Joined {
        args: [options, std::slice::from_ref(code)].concat(),
        libraries: env::join_paths(libraries).ok()?,
    })
}
