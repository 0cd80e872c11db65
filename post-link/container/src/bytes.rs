//! Bounds-checked reads of little-endian fields.

use crate::{Error, Result};

/// Untrusted bytes, and what to call them in an error.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<'a> {
    data: &'a [u8],
    what: &'static str,
}

impl<'a> Bytes<'a> {
    pub fn new(data: &'a [u8], what: &'static str) -> Self {
        Self { data, what }
    }

    pub fn all(self) -> &'a [u8] {
        self.data
    }

    pub fn from(self, offset: u64) -> Result<Self> {
        let data = usize::try_from(offset)
            .ok()
            .and_then(|offset| self.data.get(offset..));
        Ok(Self {
            data: data.ok_or_else(|| Error::cut(self.what))?,
            ..self
        })
    }

    pub fn part(self, offset: u64, length: u64) -> Result<Self> {
        let rest = self.from(offset)?.data;
        let data = usize::try_from(length)
            .ok()
            .and_then(|length| rest.get(..length));
        Ok(Self {
            data: data.ok_or_else(|| Error::cut(self.what))?,
            ..self
        })
    }

    fn array<const N: usize>(self, offset: u64) -> Result<[u8; N]> {
        let field = self.from(offset)?.data.first_chunk().copied();
        field.ok_or_else(|| Error::cut(self.what))
    }

    pub fn u16(self, offset: u64) -> Result<u16> {
        self.array(offset).map(u16::from_le_bytes)
    }

    pub fn u32(self, offset: u64) -> Result<u32> {
        self.array(offset).map(u32::from_le_bytes)
    }

    pub fn u64(self, offset: u64) -> Result<u64> {
        self.array(offset).map(u64::from_le_bytes)
    }

    /// The bytes from `offset` up to the next NUL.
    pub fn string(self, offset: u64) -> Result<&'a [u8]> {
        let rest = self.from(offset)?.data;
        let length = memchr::memchr(0, rest).ok_or_else(|| Error::cut(self.what))?;
        Ok(&rest[..length])
    }
}
