//! Saves the response files that can be read only once, since `exec` and the compiler both read them.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::cli::words;
use crate::process::supervise;
use crate::temporary;

/// Replaces each `@FILE` that is or leads to a pipe by a file in the folder that comes back.
pub fn save_pipes(args: &mut [OsString]) -> Result<Option<TempDir>> {
    let is_due = |arg: &OsString| leads_to_a_pipe(arg.as_bytes());
    if !args.iter().any(is_due) {
        return Ok(None);
    }
    // A pipe may keep this waiting, so signals are held back only afterwards.
    let mut texts = Vec::new();
    for arg in args.iter_mut().filter(|arg| is_due(arg)) {
        let text = quote(&words::expand(vec![arg.clone()])?);
        texts.push((arg, text));
    }
    supervise::defer_signals();
    let folder = temporary::folder()?;
    for (index, (arg, text)) in texts.into_iter().enumerate() {
        let file = folder.path().join(format!("arguments-{index}"));
        temporary::write(&file, &text)?;
        *arg = OsString::from_iter(["@".as_ref(), file.as_os_str()]);
    }
    Ok(Some(folder))
}

/// The file that `word` names as a response file, if there is one.
fn file_of(word: &[u8]) -> Option<&Path> {
    let path = Path::new(OsStr::from_bytes(word.strip_prefix(b"@")?));
    (path.exists() && !path.is_dir()).then_some(path)
}

/// Whether `word` names a pipe, or a file that names another response file, which may be one.
fn leads_to_a_pipe(word: &[u8]) -> bool {
    let names_another = |text: Vec<u8>| {
        let words = words::split(&runtime_abi::text::decode(&text));
        words.iter().any(|word| file_of(word.as_bytes()).is_some())
    };
    file_of(word).is_some_and(|file| !file.is_file() || fs::read(file).is_ok_and(names_another))
}

/// The text of a response file with these words.
pub fn quote(words: &[OsString]) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        text.push(b'"');
        for &byte in word.as_bytes() {
            if b"\"\\".contains(&byte) {
                text.push(b'\\');
            }
            text.push(byte);
        }
        text.extend(b"\"\n");
    }
    text
}
