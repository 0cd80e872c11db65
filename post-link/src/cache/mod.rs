//! The link cache: results of tools, kept by a hash of all that they depend on.
//!
//! What cannot be read is a miss, and what cannot be written is one warning.

pub mod back_end;
pub mod command;
mod counts;
mod entry;
mod folder;
mod key;
mod programs;

pub use entry::Entry;
pub use key::{Hash, Key};

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, Once};
use std::{env, io};

use anyhow::Result;

use crate::options::OwnOptions;
use crate::process::{Messages, Ran, message};
use counts::Counts;
use folder::Folder;

/// Names a file that the first of a link's processes to warn creates, so that the others need not.
const WARNED_VARIABLE: &str = "DEVICE_POST_LINK_CACHE_WARNED";

/// The size limit in bytes, unless `--cache-size` gives one.
const DEFAULT_LIMIT: u64 = 5 << 30;

/// Why a result cannot be kept. It reads as the end of "not cached, as".
pub type Reason = String;

/// A cache folder in use. Dropping it adds what it has counted to the folder's statistics.
pub struct Cache {
    folder: Folder,
    limit: u64,
    counts: Mutex<Counts>,
    hashes: Mutex<HashMap<PathBuf, Hash>>,
    warning: Once,
}

impl Cache {
    /// The cache that `own` asks for.
    pub fn of(own: &OwnOptions) -> Result<Option<Self>> {
        let Some(path) = &own.cache else {
            return Ok(None);
        };
        Ok(Some(Self {
            folder: Folder::at(path.as_deref())?,
            limit: own.cache_size.map_or(DEFAULT_LIMIT, |size| size.0),
            counts: Mutex::default(),
            hashes: Mutex::default(),
            warning: Once::new(),
        }))
    }

    /// Looks an entry up, and counts a hit or a miss for this `kind` of result.
    pub fn get(&self, kind: &str, key: Hash) -> Option<Entry> {
        let entry = self.folder.read(key);
        self.count(|counts| counts.note(kind, entry.is_some()));
        entry
    }

    /// Keeps the file `output` and the messages of the tool that wrote it.
    pub fn put(&self, key: Hash, output: &Path, messages: &Messages) {
        if let Ok(output) = fs::read(output)
            && !output.is_empty()
        {
            self.store(key, &output, messages);
        }
    }

    /// Restores `output`, or has `run` make it. Only a success is kept.
    pub fn through(
        &self,
        kind: &str,
        key: Result<Hash, Reason>,
        output: &Path,
        run: impl FnOnce() -> Result<Ran>,
    ) -> Result<Ran> {
        match key.map(|key| (key, self.get(kind, key))) {
            Ok((_, Some(entry))) => entry.restore(output).map(|()| Ran {
                messages: entry.messages,
                ..Ran::default()
            }),
            Ok((key, None)) => run().inspect(|ran| {
                _ = ran
                    .status
                    .success()
                    .then(|| self.put(key, output, &ran.messages))
            }),
            Err(reason) => {
                self.pass_over(&format!("an image was not cached, as {reason}"));
                run()
            }
        }
    }

    /// Counts something that went without the cache.
    pub fn pass_over(&self, reason: &str) {
        self.count(|counts| *counts.reasons.entry(reason.to_owned()).or_default() += 1);
    }

    /// What this process has found and missed, in words.
    pub fn summary(&self) -> Vec<String> {
        self.count(|counts| counts.lines())
    }

    /// Ends this process's use of the cache, and leaves it to those that `command` starts.
    ///
    /// Between them they warn only once, by the temporary file `mark`.
    pub fn finish_before(self, mark: PathBuf, command: &mut Command) {
        self.save_counts();
        if self.warning.is_completed() {
            _ = File::create(&mark);
        }
        command.env(WARNED_VARIABLE, mark);
    }

    fn save_counts(&self) {
        let new = self.count(std::mem::take);
        if new != Counts::default() {
            let added = self.folder.add_counts(&new, self.limit);
            added.unwrap_or_else(|error| self.warn(&error));
        }
    }

    fn count<R>(&self, change: impl FnOnce(&mut Counts) -> R) -> R {
        change(&mut self.counts.lock().expect("counting does not panic"))
    }

    fn store(&self, key: Hash, output: &[u8], messages: &Messages) {
        let stored = self.folder.write(key, output, messages, self.limit);
        stored.unwrap_or_else(|error| self.warn(&error));
    }

    fn warn(&self, error: &io::Error) {
        self.warning.call_once(|| {
            let mark = env::var_os(WARNED_VARIABLE).map(File::create_new);
            if !matches!(mark, Some(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists) {
                message::warning(format_args!(
                    "cannot write to the cache in {}: {error}; free some space, or name another folder with --cache=DIR",
                    self.folder.path().display()
                ));
            }
        });
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.save_counts();
    }
}
