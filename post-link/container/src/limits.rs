//! Limits on nesting and size. They lie far above real use, and keep a hostile file from taking
//! much time or memory.

use crate::{Error, Result};
use std::cell::Cell;

/// How deep archives, containers and compression may nest. Real files reach 5.
pub const MAX_DEPTH: usize = 16;
/// How many unpacked bytes may be held at once: one image, and the containers around it.
pub const MAX_UNPACKED: u64 = 1 << 30;
/// How many times its own size a file may cost to read, beyond [`MAX_UNPACKED`].
pub const MAX_EXPANSION: u64 = 64;
/// How many bytes of names and properties may be kept from one file.
pub const MAX_KEPT: u64 = 1 << 30;

/// The least that an image or a container counts for, so that empty ones are not free.
const PART_COST: usize = 4096;
/// What a name counts for beyond its length: the record that it belongs to.
const RECORD_COST: u64 = 128;

/// What is left of the limits while one file is read.
///
/// Offsets may overlap, so a small file can name the same bytes any number of times.
pub struct Budget {
    work: Cell<u64>,
    kept: Cell<u64>,
    unpacked: Cell<u64>,
}

impl Budget {
    /// The budget of a file of `size` bytes.
    pub fn for_file(size: usize) -> Self {
        let work = (size as u64)
            .saturating_mul(MAX_EXPANSION)
            .saturating_add(MAX_UNPACKED);
        Self {
            work: work.into(),
            kept: MAX_KEPT.into(),
            unpacked: MAX_UNPACKED.into(),
        }
    }

    /// Pays for reading an image or a container.
    pub(crate) fn visit(&self, size: usize) -> Result<()> {
        self.read(size.max(PART_COST))
    }

    /// Pays for looking at `size` bytes.
    pub(crate) fn read(&self, size: usize) -> Result<()> {
        spend(&self.work, size as u64, || {
            format!("its parts add up to over 1 GiB plus {MAX_EXPANSION} times its size, the limit")
        })
    }

    /// Pays for keeping a record that holds `size` bytes.
    pub(crate) fn keep(&self, size: usize) -> Result<()> {
        spend(&self.kept, size as u64 + RECORD_COST, || {
            "its names and properties add up to over 1 GiB, the limit".to_owned()
        })
    }

    /// Pays for a name, and copies it.
    pub(crate) fn name(&self, name: &[u8]) -> Result<String> {
        // A byte that is not UTF-8 takes three in the copy.
        self.keep(name.len() * if name.is_ascii() { 1 } else { 3 })?;
        Ok(String::from_utf8_lossy(name).into_owned())
    }

    /// How many more bytes may be unpacked now.
    pub(crate) fn room(&self) -> u64 {
        self.unpacked.get()
    }

    /// Runs `body` while `size` unpacked bytes are held.
    pub(crate) fn holding<T>(&self, size: usize, body: impl FnOnce() -> T) -> T {
        let room = self
            .unpacked
            .replace(self.room().saturating_sub(size as u64));
        let result = body();
        self.unpacked.set(room);
        result
    }
}

fn spend(account: &Cell<u64>, cost: u64, excess: impl FnOnce() -> String) -> Result<()> {
    let left = account.get().checked_sub(cost);
    account.set(left.unwrap_or(0));
    left.map(drop).ok_or_else(|| Error::Limit(excess()))
}
