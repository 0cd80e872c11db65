//! Splits PTX into words and punctuation.

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A directive, a name or a number.
    Word(&'a [u8]),
    /// A string, whose content never matters here.
    Text,
    Mark(u8),
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'%' | b'.')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, rest: text }
    }

    /// An error at the current line.
    pub fn error(&self, cause: &str) -> Error {
        let before = &self.text[..self.text.len() - self.rest.len()];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        Error::Damaged(format!("line {line} of the PTX: {cause}"))
    }

    /// The next token, or nothing at the end of the text.
    pub fn next(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            self.rest = self.rest.trim_ascii_start();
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
        self.next()?
            .ok_or_else(|| self.error("the text is cut short"))
    }

    pub fn word(&mut self) -> Result<&'a [u8]> {
        match self.expect()? {
            Token::Word(word) => Ok(word),
            _ => Err(self.error("expected a name or a number")),
        }
    }

    /// Takes the next token if it is `mark`.
    pub fn take(&mut self, mark: u8) -> Result<bool> {
        let mut ahead = self.clone();
        let found = ahead.next()? == Some(Token::Mark(mark));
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
