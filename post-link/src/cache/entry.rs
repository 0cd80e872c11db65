//! The bytes of an entry: a mark with the version, a checksum, two lengths, the messages, and the output.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::key::{Hash, Key};
use crate::process::Messages;
use crate::temporary;

const MARK: &[u8; 8] = b"DPLLINK1";
const HEADER: usize = MARK.len() + blake3::OUT_LEN + 16;

/// A result that was found.
pub struct Entry {
    /// What its tool printed.
    pub messages: Messages,
    bytes: Vec<u8>,
    start: usize,
}

/// It takes the key in, so that an entry under another's name is damaged.
fn checksum(key: Hash, [out, error, output]: [&[u8]; 3]) -> Hash {
    Key::new("entry")
        .add_hash(key)
        .add(out)
        .add(error)
        .add(output)
        .finish()
}

impl Entry {
    /// Gives `None` for anything but a whole entry of this version for this key.
    pub(super) fn decode(key: Hash, bytes: Vec<u8>) -> Option<Self> {
        let (sum, rest) = bytes.strip_prefix(MARK)?.split_first_chunk()?;
        let (out, rest) = rest.split_first_chunk()?;
        let (error, rest) = rest.split_first_chunk()?;
        let (out, rest) = rest.split_at_checked(usize::from_le_bytes(*out))?;
        let (error, output) = rest.split_at_checked(usize::from_le_bytes(*error))?;
        (checksum(key, [out, error, output]) == Hash::from_bytes(*sum)).then_some(())?;
        let messages = Messages {
            out: out.into(),
            error: error.into(),
        };
        Some(Self {
            messages,
            start: bytes.len() - output.len(),
            bytes,
        })
    }

    pub(super) fn size(output: &[u8], messages: &Messages) -> u64 {
        (HEADER + messages.out.len() + messages.error.len() + output.len()) as u64
    }

    pub(super) fn encode(
        to: &mut impl Write,
        key: Hash,
        output: &[u8],
        Messages { out, error }: &Messages,
    ) -> io::Result<()> {
        let sum = checksum(key, [out, error, output]);
        let lengths = [out, error].map(|part| part.len().to_le_bytes());
        to.write_all(
            &[
                &MARK[..],
                sum.as_bytes(),
                lengths.as_flattened(),
                out,
                error,
            ]
            .concat(),
        )?;
        to.write_all(output)
    }

    pub(super) fn output(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// Writes the output where its tool would have.
    pub fn restore(&self, path: &Path) -> Result<()> {
        temporary::write(path, self.output())
            .inspect_err(|_| _ = path.is_file().then(|| std::fs::remove_file(path)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_makes_an_entry_a_miss() {
        let (key, mut bytes) = (blake3::hash(b"key"), Vec::new());
        let messages = Messages {
            out: b"out".into(),
            error: b"error".into(),
        };
        Entry::encode(&mut bytes, key, b"output", &messages).unwrap();
        assert_eq!(bytes.len() as u64, Entry::size(b"output", &messages));
        let entry = Entry::decode(key, bytes.clone()).unwrap();
        assert_eq!(
            [entry.output(), &entry.messages.out, &entry.messages.error],
            [&b"output"[..], b"out", b"error"]
        );

        assert!(Entry::decode(blake3::hash(b"other"), bytes.clone()).is_none());
        assert!(Entry::decode(key, [&bytes[..], b"\0"].concat()).is_none());
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            assert!(
                Entry::decode(key, changed).is_none()
                    && Entry::decode(key, bytes[..at].into()).is_none(),
                "{at}"
            );
        }
    }
}
