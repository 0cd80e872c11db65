//! Reads what lies outside the bodies of functions.

use rustc_hash::FxHashMap;

use super::body;
use super::declaration::Cursor;
use super::syntax::{Function, Linkage, Module, Space, Variable};
use super::tokens::{Result, Token, Tokens, integer};

struct Reader<'a> {
    cursor: Cursor<'a>,
    module: Module<'a>,
    /// The position of each variable outside the functions.
    outer: FxHashMap<&'a str, usize>,
}

pub fn read(text: &str) -> Result<Module<'_>> {
    let mut reader = Reader {
        cursor: Cursor {
            text,
            tokens: Tokens::new(text.as_bytes()),
        },
        module: Module {
            text,
            ..Module::default()
        },
        outer: FxHashMap::default(),
    };
    reader.header()?;
    let mut linkage = Linkage::Internal;
    while let Some(token) = reader.cursor.tokens.advance()? {
        linkage = match token {
            Token::Word(b".visible") => Linkage::Visible,
            Token::Word(b".weak" | b".common") => Linkage::Weak,
            Token::Word(b".extern") => Linkage::Extern,
            Token::Word([b'.', ..]) => reader.directive(linkage).map(|()| Linkage::Internal)?,
            Token::Mark(b';') => Linkage::Internal,
            _ => return Err(reader.cursor.tokens.error("expected a directive")),
        };
    }
    Ok(reader.module)
}

impl<'a> Reader<'a> {
    fn header(&mut self) -> Result<()> {
        let cursor = &mut self.cursor;
        for directive in [".version", ".target", ".address_size"] {
            if cursor.tokens.advance()? != Some(Token::Word(directive.as_bytes())) {
                return Err(cursor.tokens.error(&format!("expected {directive}")));
            }
            cursor.word()?;
            while cursor.tokens.take(b',')? {
                cursor.word()?;
            }
        }
        self.module.header_end = cursor.tokens.end();
        (cursor.last() == "64")
            .then_some(())
            .ok_or_else(|| cursor.tokens.error("addresses must have 64 bits"))
    }

    fn directive(&mut self, linkage: Linkage) -> Result<()> {
        let name = self.cursor.last();
        match name {
            ".entry" | ".func" => self.function(name == ".entry", linkage),
            ".file" => self.file(),
            ".section" => self.section(),
            ".alias" => {
                let alias = self.cursor.word()?;
                self.cursor.require(b',')?;
                let real = self.module.named.get(self.cursor.word()?).copied();
                self.module.named.extend(real.map(|real| (alias, real)));
                Ok(())
            }
            _ => match Space::named(&name[1..]) {
                Some(space) => self.variables(space, linkage),
                None => self.cursor.skip_statement(),
            },
        }
    }

    fn variables(&mut self, space: Space, linkage: Linkage) -> Result<()> {
        let module = &mut self.module;
        for declared in self
            .cursor
            .declaration(space, |name| _ = module.mentioned.insert(name))?
        {
            let variable = Variable {
                linkage,
                ..declared.variable
            };
            // A definition may follow its declaration.
            let position = *self
                .outer
                .entry(variable.name)
                .or_insert(module.variables.len());
            match module.variables.get_mut(position) {
                None => module.variables.push(variable),
                Some(earlier) if linkage != Linkage::Extern => *earlier = variable,
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn function(&mut self, is_kernel: bool, linkage: Linkage) -> Result<()> {
        let (cursor, module) = (&mut self.cursor, &mut self.module);
        let (name, prototype) = cursor.prototype()?;
        let (mut directives, mut start) = (Vec::new(), 0);
        let body = loop {
            match cursor.tokens.expect()? {
                Token::Mark(b';') => break None,
                Token::Mark(b'{') => {
                    break Some(body::read(
                        cursor,
                        &prototype,
                        &mut module.variables,
                        &self.outer,
                    )?);
                }
                Token::Word([b'.', ..]) => start = cursor.tokens.start(),
                token => {
                    // A pragma brings its own semicolon.
                    _ = token == Token::Text && cursor.tokens.take(b';')?;
                    directives
                        .pop()
                        .ok_or_else(|| cursor.tokens.error("expected a function's body"))?;
                }
            }
            directives.push(cursor.since(start));
        };
        let function = Function {
            name,
            is_kernel,
            linkage,
            prototype,
            directives,
            body,
        };
        let position = *module.named.entry(name).or_insert(module.functions.len());
        match module.functions.get_mut(position) {
            None => module.functions.push(function),
            Some(earlier) if function.body.is_some() => *earlier = function,
            Some(_) => {}
        }
        Ok(())
    }

    fn file(&mut self) -> Result<()> {
        let (number, mut path) = (self.cursor.number()?, String::new());
        // A folder may come before the name.
        while self.cursor.tokens.peek()? == Some(Token::Text) {
            self.cursor.tokens.expect()?;
            let part = unquoted(self.cursor.last());
            path = if path.is_empty() || part.starts_with('/') {
                part
            } else {
                format!("{path}/{part}")
            };
        }
        while self.cursor.tokens.take(b',')? {
            self.cursor.word()?;
        }
        self.module.files.insert(number, path);
        Ok(())
    }

    /// Keeps the strings of the debug information, which name inlined functions.
    fn section(&mut self) -> Result<()> {
        let has_strings = self.cursor.word()? == ".debug_str";
        self.cursor.require(b'{')?;
        if !has_strings {
            return self.cursor.tokens.skip_group(b'{', b'}');
        }
        let (mut label, mut bytes) = ("", Vec::new());
        loop {
            match self.cursor.tokens.expect()? {
                Token::Mark(b'}') => return Ok(()),
                Token::Word(b"0") => {
                    self.module
                        .strings
                        .insert(label, String::from_utf8_lossy(&bytes).into_owned());
                    (label, bytes) = ("", Vec::new());
                }
                Token::Word([b'.', ..]) => {}
                Token::Word(word) => match integer(word) {
                    Some(byte) => bytes.push(byte as u8),
                    None => label = self.cursor.last(),
                },
                _ => {}
            }
        }
    }
}

/// Compilers write a byte outside ASCII as a backslash and three octal digits.
fn unquoted(string: &str) -> String {
    let (mut rest, mut bytes) = (
        string
            .as_bytes()
            .get(1..string.len().saturating_sub(1))
            .unwrap_or_default(),
        Vec::new(),
    );
    loop {
        let byte;
        (byte, rest) = match *rest {
            [
                b'\\',
                high @ b'0'..=b'3',
                middle @ b'0'..=b'7',
                low @ b'0'..=b'7',
                ref tail @ ..,
            ] => ((high & 7) << 6 | (middle & 7) << 3 | low & 7, tail),
            [b'\\', byte, ref tail @ ..] | [byte, ref tail @ ..] => (byte, tail),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
    }
}
