//! The IR that a compile without a sanitizer keeps behind each device object.
//!
//! `pass/plugin/kept_ir.cpp` writes it: the object, the bitcode, its length and a magic word.

use crate::sanitize;
use crate::temporary;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::process::Command;
use tempfile::TempDir;

/// Names the folder through which the device compiles pass their IR to the host compile.
const FOLDER_VARIABLE: &str = "DEVICE_POST_LINK_KEPT_IR";
const MAGIC: &[u8] = b"DEVSANIR";

/// Makes the compiles of `command` keep their IR, once it gets `args`. The folder must outlast it.
///
/// An installation without the plugin has no sanitizer, and keeps nothing.
pub fn request(
    command: &mut Command,
    args: &mut Vec<OsString>,
    back_end: Vec<OsString>,
) -> Result<Option<TempDir>> {
    let Ok(plugin) = sanitize::plugin() else {
        return Ok(None);
    };
    let folder = temporary::folder()?;
    let options = ["-devsan-keep-ir".into()].into_iter().chain(back_end);
    command.env(FOLDER_VARIABLE, folder.path());
    args.extend(sanitize::plugin_args(&plugin, options));
    Ok(Some(folder))
}

/// The bitcode that follows `object`, if any does.
pub fn behind(object: &[u8]) -> Result<Option<&[u8]>> {
    let Some(rest) = object.strip_suffix(MAGIC) else {
        return Ok(None);
    };
    let bitcode = rest.split_last_chunk().and_then(|(rest, length)| {
        let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
        rest.get(rest.len().checked_sub(length)?..)
    });
    bitcode
        .filter(|bitcode| device_container::is_bitcode(bitcode))
        .context("the IR beside its device code is damaged; compile it again")
        .map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_bitcode_and_distrusts_its_length() {
        let object =
            |length: u64| [b"\x7FELFBC\xC0\xDEir", &length.to_le_bytes()[..], MAGIC].concat();
        assert_eq!(behind(&object(6)).unwrap().unwrap(), b"BC\xC0\xDEir");
        assert_eq!(behind(b"\x7FELF").unwrap(), None);
        for length in [0, 7, 11, u64::MAX] {
            assert!(behind(&object(length)).is_err());
        }
        assert!(behind(MAGIC).is_err());
    }
}
