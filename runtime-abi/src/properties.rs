//! SYCL property sets and the text of a `.prop` file.
//!
//! A set is a line `[name]` followed by lines `key=1|number` or `key=2|bytes`. Nothing is escaped.

use indexmap::IndexMap;
use std::fmt::Write as _;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// In a specialization constant's descriptor, the id that marks padding.
pub const PADDING: u32 = u32::MAX;

/// One property's value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Type 1.
    U32(u32),
    /// Type 2. `data` holds `bits` rounded up to whole bytes.
    Bytes {
        /// The size in bits.
        bits: u64,
        /// The content, least significant bit first.
        data: Vec<u8>,
    },
}

impl Value {
    /// Whole bytes, or a string without a terminator.
    pub fn bytes(data: impl Into<Vec<u8>>) -> Self {
        let data = data.into();
        let bits = data.len() as u64 * 8;
        Self::Bytes { bits, data }
    }

    /// An array of little-endian 32-bit numbers.
    pub fn u32s(numbers: impl IntoIterator<Item = u32>) -> Self {
        let bytes = numbers.into_iter().flat_map(u32::to_le_bytes);
        Self::bytes(bytes.collect::<Vec<_>>())
    }

    /// An array of little-endian 64-bit numbers.
    pub fn u64s(numbers: impl IntoIterator<Item = u64>) -> Self {
        let bytes = numbers.into_iter().flat_map(u64::to_le_bytes);
        Self::bytes(bytes.collect::<Vec<_>>())
    }

    /// One bit per flag.
    pub fn bits(flags: &[bool]) -> Self {
        let pack = |byte: &[bool]| {
            byte.iter()
                .rfold(0, |bits, &flag| bits << 1 | u8::from(flag))
        };
        Self::Bytes {
            bits: flags.len() as u64,
            data: flags.chunks(8).map(pack).collect(),
        }
    }
}

/// The keys of one set, in insertion order.
pub type Set = IndexMap<String, Value>;

/// The sets of one image, in the order in which they were first touched.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PropertySets(IndexMap<String, Set>);

/// A key that the file format cannot hold.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the name {0:?} cannot be a key of a property file; \
     use a name that is not empty, does not start with '[' and has no '=', NUL or line break"
)]
pub struct BadKey(pub String);

/// Why the text of a `.prop` file could not be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: &'static str,
}

impl PropertySets {
    /// The set of this name, which is added if it is new.
    pub fn touch(&mut self, set: &str) -> &mut Set {
        self.0.entry(set.to_owned()).or_default()
    }

    /// Sets a key. One that exists keeps its place.
    pub fn insert(&mut self, set: &str, key: &str, value: Value) -> Result<(), BadKey> {
        if !is_valid_key(key) {
            return Err(BadKey(key.to_owned()));
        }
        self.touch(set).insert(key.to_owned(), value);
        Ok(())
    }

    /// Each set with its name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Set)> {
        self.0.iter().map(|(name, set)| (name.as_str(), set))
    }

    /// The text of a `.prop` file.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (name, set) in self.iter() {
            text.extend(["[", name, "]\n"]);
            for (key, value) in set {
                text.push_str(key);
                match value {
                    Value::U32(number) => _ = write!(text, "=1|{number}"),
                    Value::Bytes { bits, data } => {
                        text.push_str("=2|");
                        encode(bits.to_le_bytes().iter().chain(data), &mut text);
                    }
                }
                text.push('\n');
            }
        }
        text
    }

    /// Reads the text of a `.prop` file. A byte-order mark, CRLF and blank lines are accepted.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        let mut sets = Self::default();
        let mut current = None;
        let text = crate::text::decode(file.as_ref());
        let text = String::from_utf8_lossy(&text);
        for (index, line) in text.lines().map(str::trim_ascii_end).enumerate() {
            let fail = |cause| ParseError {
                line: index + 1,
                cause,
            };
            if let Some(header) = line.strip_prefix('[') {
                let name = header.strip_suffix(']');
                let name = name.ok_or_else(|| fail("the set's name has no closing ']'"))?;
                sets.touch(name);
                current = Some(name);
            } else if !line.is_empty() {
                let set = current.ok_or_else(|| fail("expected a '[set name]' line first"))?;
                let (key, value) = parse_property(line).map_err(fail)?;
                sets.touch(set).insert(key.to_owned(), value);
            }
        }
        Ok(sets)
    }
}

fn is_valid_key(key: &str) -> bool {
    let breaks_format = |byte| matches!(byte, b'=' | b'\n' | b'\r' | 0);
    !key.is_empty() && !key.starts_with('[') && !key.bytes().any(breaks_format)
}

fn parse_property(line: &str) -> Result<(&str, Value), &'static str> {
    const SHAPE: &str = "expected 'key=type|value'";
    let (key, typed) = line.split_once('=').ok_or(SHAPE)?;
    if !is_valid_key(key) {
        return Err("the key is empty or holds a control character");
    }
    let value = match typed.split_once('|').ok_or(SHAPE)? {
        ("1", number) => Value::U32(number.parse().or(Err("expected a 32-bit decimal number"))?),
        ("2", encoded) => {
            let stream = decode(encoded).ok_or("the bytes hold a character outside A-Za-z0-9+/")?;
            let (size, data) = stream
                .split_first_chunk()
                .ok_or("the bytes lack their size")?;
            let bits = u64::from_le_bytes(*size);
            if bits.div_ceil(8) != data.len() as u64 {
                return Err("the bytes are not as long as their size says");
            }
            let data = data.to_vec();
            Value::Bytes { bits, data }
        }
        _ => return Err("the type is neither 1 (number) nor 2 (bytes)"),
    };
    Ok((key, value))
}

/// Base 64 with the least significant bit first and no padding, unlike RFC 4648.
fn encode<'a>(bytes: impl Iterator<Item = &'a u8>, text: &mut String) {
    let (mut pending, mut count) = (0_usize, 0);
    for &byte in bytes {
        pending |= usize::from(byte) << count;
        count += 8;
        while count >= 6 {
            text.push(ALPHABET[pending & 63].into());
            pending >>= 6;
            count -= 6;
        }
    }
    if count > 0 {
        text.push(ALPHABET[pending].into());
    }
}

fn decode(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    let (mut pending, mut count) = (0_usize, 0);
    for character in text.bytes() {
        pending |= ALPHABET.iter().position(|&digit| digit == character)? << count;
        count += 6;
        if count >= 8 {
            bytes.push(pending as u8);
            pending >>= 8;
            count -= 8;
        }
    }
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn one(value: Value) -> PropertySets {
        let mut sets = PropertySets::default();
        sets.insert("s", "k", value).unwrap();
        sets
    }

    #[test]
    fn writes_what_the_sycl_runtime_reads() {
        for (value, text) in [
            (Value::U32(u32::MAX), "1|4294967295"),
            (Value::bytes(""), "2|AAAAAAAAAAA"),
            (Value::u32s([6]), "2|gAAAAAAAAAgBAAAA"),
            (Value::bits(&[true, false, true]), "2|DAAAAAAAAAQB"),
            (Value::bytes("asan"), "2|gAAAAAAAAAQYzFmb"),
            (Value::u32s([8, 1]), "2|ABAAAAAAAAACAAAABAAAAA"),
        ] {
            assert_eq!(one(value).to_text(), format!("[s]\nk={text}\n"));
        }
    }

    #[test]
    fn refuses_keys_that_would_corrupt_the_file() {
        for key in ["", "a=b", "a\nb", "a\rb", "[a", "a\0"] {
            let result = PropertySets::default().insert("s", key, Value::U32(1));
            assert_eq!(result, Err(BadKey(key.to_owned())));
        }
    }

    #[test]
    fn reads_files_as_editors_save_them() {
        let saved = PropertySets::parse("\u{feff}[s]\r\n\r\nk=1|7 \r\n");
        assert_eq!(saved, Ok(one(Value::U32(7))));
    }

    #[test]
    fn names_the_faulty_line() {
        for text in [
            "\nk=1|1",
            "[s]\nk",
            "[s]\nk=3|1",
            "[s]\nk=1|-1",
            "[s]\nk=2|gAAAAAAAAAA",
        ] {
            assert_eq!(PropertySets::parse(text).unwrap_err().line, 2, "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn round_trips(flags: Vec<bool>) {
            let sets = one(Value::bits(&flags));
            prop_assert_eq!(PropertySets::parse(sets.to_text()), Ok(sets));
        }
    }
}
