//! Builds a key from parts, so that no two lists of parts give the same one.

use std::env;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

pub use blake3::Hash;

/// A key that is being put together.
#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    /// Starts the key of some kind of result.
    pub fn new(kind: &str) -> Self {
        let mut key = Self(blake3::Hasher::new());
        key.add(kind);
        key
    }

    /// Adds a part.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        let part = part.as_ref();
        self.0.update(&part.len().to_le_bytes()).update(part);
        self
    }

    /// Adds the hash of a part.
    pub fn add_hash(&mut self, hash: Hash) -> &mut Self {
        self.0.update(&usize::MAX.to_le_bytes());
        self.add(hash.as_bytes())
    }

    /// Adds the variables of the environment whose names pass `is_wanted`, and gives them back.
    pub fn add_variables(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<(OsString, OsString)> {
        let mut all =
            Vec::from_iter(env::vars_os().filter(|(name, _)| is_wanted(&name.to_string_lossy())));
        all.sort();
        self.add(all.len().to_le_bytes());
        for (name, value) in &all {
            self.add(name.as_bytes()).add(value.as_bytes());
        }
        all
    }

    /// The key of the parts so far.
    pub fn finish(&self) -> Hash {
        self.0.finalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_borders_between_parts_count() {
        assert_ne!(
            Key::new("").add("ab").add("c").finish(),
            Key::new("").add("a").add("bc").finish()
        );
    }
}
