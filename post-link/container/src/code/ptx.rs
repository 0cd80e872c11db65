//! The symbols of PTX text: its kernels, functions and variables. Function bodies are skipped.

use super::{Code, EncodedCounts, HEAD_LENGTH, Kind, Machine, Symbol, Visibility};
use crate::limits::Budget;
use crate::{Error, Result};
use device_ptx::tokens::{Token, Tokens, integer, type_width};

/// LLVM leaves out the zeros that end an initializer. Counts end in far fewer than this.
const MAX_OMITTED_ZEROS: u64 = 1024;

/// Reads PTX, which ends at a NUL if there is one, as it does for the driver.
pub fn read(data: &[u8], budget: &Budget) -> Result<Code> {
    let text = &data[..memchr::memchr(0, data).unwrap_or(data.len())];
    let code = Code::new(Machine::Nvptx, String::new());
    let mut reader = Reader {
        tokens: Tokens::new(text),
        code,
        budget,
    };
    reader.module()?;
    if reader.code.target.is_empty() {
        return Err(Error::damaged("the PTX has no .target line"));
    }
    Ok(reader.code)
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    code: Code,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn module(&mut self) -> Result<()> {
        let mut linkage = None;
        while let Some(token) = self.tokens.advance()? {
            let visibility = linkage.take().unwrap_or(Visibility::Hidden);
            match token {
                Token::Word(b".visible" | b".weak" | b".common") => {
                    linkage = Some(Visibility::Visible)
                }
                Token::Word(b".extern") => linkage = Some(Visibility::Undefined),
                Token::Word(b".target") => {
                    self.code.target = self.budget.name(self.tokens.word()?)?
                }
                Token::Word(b".entry") => self.function(Kind::Kernel, visibility)?,
                Token::Word(b".func") => self.function(Kind::Function, visibility)?,
                Token::Word(b".global" | b".const" | b".shared") => self.variables(visibility)?,
                Token::Mark(b'{') => self.tokens.skip_group(b'{', b'}')?,
                Token::Mark(b'}') => return Err(self.tokens.error("a '}' closes nothing").into()),
                _ => {}
            }
        }
        match linkage {
            Some(_) => Err(self.tokens.error("the text is cut short").into()),
            None => Ok(()),
        }
    }

    fn function(&mut self, kind: Kind, visibility: Visibility) -> Result<()> {
        let mut name = None;
        let visibility = loop {
            match self.tokens.expect()? {
                Token::Mark(b'(') => self.tokens.skip_group(b'(', b')')?,
                // A pragma before the body brings its own semicolon.
                Token::Text => _ = self.tokens.take(b';')?,
                Token::Mark(b';') => break Visibility::Undefined,
                Token::Mark(b'{') => {
                    self.tokens.skip_group(b'{', b'}')?;
                    break visibility;
                }
                Token::Word(word) if name.is_none() && !word.starts_with(b".") => name = Some(word),
                _ => {}
            }
        };
        let name = name.ok_or_else(|| self.tokens.error("a function has no name"))?;
        self.code
            .add(self.budget.name(name)?, Symbol::new(kind, visibility));
        Ok(())
    }

    /// Reads what follows the state space: `.align 8 .u64 a[6] = {...}, b;`.
    fn variables(&mut self, visibility: Visibility) -> Result<()> {
        let (mut width, mut lanes) = (None, 1);
        let mut name = loop {
            match self.tokens.word()? {
                b".align" => _ = self.tokens.word()?,
                b".v2" => lanes = 2,
                b".v4" => lanes = 4,
                b".v8" => lanes = 8,
                qualifier if qualifier.starts_with(b".") => {
                    width = type_width(qualifier).or(width);
                    if self.tokens.take(b'(')? {
                        self.tokens.skip_group(b'(', b')')?;
                    }
                }
                name => break name,
            }
        };
        loop {
            let mut symbol = Symbol::new(Kind::Variable, visibility);
            let count = self
                .dimensions()?
                .and_then(|count| count.checked_mul(lanes));
            let holds_counts = symbol.is_defined() && EncodedCounts::are_in(name);
            let values = if self.tokens.take(b'=')? {
                self.initializer(holds_counts)?
            } else {
                Values::default()
            };
            if let Some(width) = width.filter(|_| symbol.is_defined()) {
                let stated = (values.count > 0).then_some(values.count);
                symbol.size = count
                    .or(stated)
                    .and_then(|count| count.checked_mul(width as u64));
                symbol.head = values.head(width, symbol.size.unwrap_or(0));
            }
            if holds_counts {
                let size = symbol.size.filter(|_| width == Some(1));
                let content = size.and_then(|size| values.into_bytes(size));
                self.budget
                    .keep(name.len() + content.as_ref().map_or(0, Vec::len))?;
                self.code.counts.add(name, content);
            }
            self.code.add(self.budget.name(name)?, symbol);
            match self.tokens.expect()? {
                Token::Mark(b';') => return Ok(()),
                Token::Mark(b',') => name = self.tokens.word()?,
                _ => return Err(self.tokens.error("expected ';' after a variable").into()),
            }
        }
    }

    /// The number of elements, unless a dimension is left open.
    fn dimensions(&mut self) -> Result<Option<u64>> {
        let mut count = Some(1_u64);
        while self.tokens.take(b'[')? {
            let mut length = None;
            if !self.tokens.take(b']')? {
                length = integer(self.tokens.word()?);
                if !self.tokens.take(b']')? {
                    length = None;
                    self.tokens.skip_group(b'[', b']')?;
                }
            }
            count = count
                .zip(length)
                .and_then(|(count, length)| count.checked_mul(length));
        }
        Ok(count)
    }

    /// Reads an initializer's elements. One that is not a plain integer is `None`.
    fn initializer(&mut self, keep_bytes: bool) -> Result<Values> {
        let mut values = Values {
            bytes: keep_bytes.then(Vec::new),
            ..Values::default()
        };
        let mut element: Vec<Token> = Vec::new();
        let mut depth = 0_usize;
        loop {
            let before = self.tokens.clone();
            let token = self.tokens.expect()?;
            match token {
                Token::Mark(b'{') => depth += 1,
                Token::Mark(b',' | b';' | b'}') => {
                    values.push(&element);
                    element.clear();
                    if depth == 0 || token == Token::Mark(b';') {
                        self.tokens = before;
                        return Ok(values);
                    }
                    depth -= usize::from(token == Token::Mark(b'}'));
                }
                // Three tokens are enough to tell that an element is an expression.
                _ if element.len() < 3 => element.push(token),
                _ => {}
            }
        }
    }
}

/// How many elements an initializer has, and the first few.
#[derive(Default)]
struct Values {
    count: u64,
    first: Vec<Option<u64>>,
    /// The low byte of each, if they were asked for and all are plain integers.
    bytes: Option<Vec<u8>>,
}

impl Values {
    fn push(&mut self, element: &[Token]) {
        let value = match *element {
            [] => return,
            [Token::Word(digits)] => integer(digits),
            [Token::Mark(b'-'), Token::Word(digits)] => integer(digits).map(u64::wrapping_neg),
            _ => None,
        };
        self.count += 1;
        if self.first.len() < HEAD_LENGTH {
            self.first.push(value);
        }
        match (&mut self.bytes, value) {
            (Some(bytes), Some(value)) => bytes.push(value as u8),
            _ => self.bytes = None,
        }
    }

    /// The whole of an array of `size` bytes.
    fn into_bytes(self, size: u64) -> Option<Vec<u8>> {
        let omitted = size.checked_sub(self.count)?;
        let mut bytes = self.bytes.filter(|_| omitted <= MAX_OMITTED_ZEROS)?;
        bytes.resize(bytes.len() + omitted as usize, 0);
        Some(bytes)
    }

    /// The known first bytes of a variable of `size` bytes. What is not initialized is zero.
    fn head(&self, width: usize, size: u64) -> Vec<u8> {
        let elements = self.first.iter().copied().chain(std::iter::repeat(Some(0)));
        let bytes = elements
            .map_while(|value| value)
            .flat_map(|value| value.to_le_bytes().into_iter().take(width));
        bytes.take(size.min(HEAD_LENGTH as u64) as usize).collect()
    }
}
