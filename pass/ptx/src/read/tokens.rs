//! Splits PTX into words and punctuation.

/// PTX that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line} of the PTX: {cause}")]
pub struct Error {
    line: usize,
    cause: String,
}

/// What reading gives.
pub type Result<T> = std::result::Result<T, Error>;

/// One piece of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A directive, a name or a number.
    Word(&'a [u8]),
    /// A string.
    Text,
    /// Any other byte.
    Mark(u8),
}

/// A place in the text.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a [u8],
    start: usize,
    rest: &'a [u8],
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'%' | b'.')
}

impl<'a> Tokens<'a> {
    /// Starts at the beginning.
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            start: 0,
            rest: text,
        }
    }

    /// Where the last token starts.
    pub fn start(&self) -> usize {
        self.start
    }

    /// Where it ends.
    pub fn end(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// An error at the current line.
    pub fn error(&self, cause: &str) -> Error {
        self.error_at(self.end(), cause)
    }

    /// An error at the line of a byte.
    pub fn error_at(&self, byte: usize, cause: &str) -> Error {
        let before = &self.text[..byte];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        Error {
            line,
            cause: cause.to_owned(),
        }
    }

    /// The next token, or nothing at the end of the text.
    pub fn advance(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            self.start = self.end();
            match self.rest {
                [] => return Ok(None),
                [b'/', b'/', ..] | [b'#', ..] => {
                    let end = memchr::memchr(b'\n', self.rest).unwrap_or(self.rest.len());
                    self.rest = &self.rest[end..];
                }
                [b'/', b'*', comment @ ..] => {
                    let end = memchr::memmem::find(comment, b"*/");
                    self.rest =
                        &comment[end.ok_or_else(|| self.error("a comment never ends"))? + 2..];
                }
                [b'"', text @ ..] => {
                    self.rest =
                        after_string(text).ok_or_else(|| self.error("a string never ends"))?;
                    return Ok(Some(Token::Text));
                }
                [first, tail @ ..] if is_in_word(*first) => {
                    // Directives may touch, as in `.global.u32`; the dot in `8.8` is no such seam.
                    let is_seam = |byte| byte == b'.' && *first == b'.';
                    let length = tail
                        .iter()
                        .take_while(|&&b| is_in_word(b) && !is_seam(b))
                        .count();
                    let (word, rest) = self.rest.split_at(length + 1);
                    self.rest = rest;
                    return Ok(Some(Token::Word(word)));
                }
                [mark, rest @ ..] => {
                    self.rest = rest;
                    return Ok(Some(Token::Mark(*mark)));
                }
            }
        }
    }

    /// The next token of a statement that is not finished.
    pub fn expect(&mut self) -> Result<Token<'a>> {
        self.advance()?
            .ok_or_else(|| self.error("the text is cut short"))
    }

    /// The next token, which must be a word.
    pub fn word(&mut self) -> Result<&'a [u8]> {
        match self.expect()? {
            Token::Word(word) => Ok(word),
            _ => Err(self.error("expected a name or a number")),
        }
    }

    /// The next token, which stays.
    pub fn peek(&self) -> Result<Option<Token<'a>>> {
        self.clone().advance()
    }

    /// Takes the next token if it is `mark`.
    pub fn take(&mut self, mark: u8) -> Result<bool> {
        let mut ahead = self.clone();
        let found = ahead.advance()? == Some(Token::Mark(mark));
        if found {
            *self = ahead;
        }
        Ok(found)
    }

    /// Skips to just after the `close` that matches an `open` already taken.
    pub fn skip_group(&mut self, open: u8, close: u8) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.expect()? {
                Token::Mark(mark) if mark == open => depth += 1,
                Token::Mark(mark) if mark == close => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }
}

fn after_string(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        match text {
            [b'"', rest @ ..] => return Some(rest),
            [b'\\', _, rest @ ..] | [_, rest @ ..] => text = rest,
            [] => return None,
        }
    }
}

/// The size of a fundamental type such as `.u64`, with or without its dot.
pub fn type_width(name: &[u8]) -> Option<usize> {
    let [b'b' | b's' | b'u' | b'f', bits @ ..] = name.strip_prefix(b".").unwrap_or(name) else {
        return None;
    };
    match bits {
        b"8" => Some(1),
        b"16" | b"f16" => Some(2),
        b"32" | b"16x2" | b"f16x2" => Some(4),
        b"64" | b"32x2" => Some(8),
        b"128" => Some(16),
        _ => None,
    }
}

/// The value of an integer literal.
pub fn integer(word: &[u8]) -> Option<u64> {
    let (digits, radix) = match word.strip_suffix(b"U").unwrap_or(word) {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', b'b' | b'B', digits @ ..] => (digits, 2),
        digits @ [b'0', ..] => (digits, 8),
        digits => (digits, 10),
    };
    u64::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}
