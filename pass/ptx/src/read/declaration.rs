//! Reads the declarations of variables, registers and parameters.

use super::syntax::{Linkage, Prototype, Space, Variable};
use super::tokens::{Result, Token, Tokens, integer, type_width};

/// Tokens, with the text that they are of.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub tokens: Tokens<'a>,
}

/// One name of a declaration.
pub struct Declared<'a> {
    pub variable: Variable<'a>,
    /// For `name<count>`.
    pub count: Option<u64>,
    pub is_vector: bool,
}

impl<'a> Cursor<'a> {
    /// The last token's text.
    pub fn last(&self) -> &'a str {
        self.since(self.tokens.start())
    }

    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.tokens.end()).unwrap_or_default()
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.tokens.word().map(|_| self.last())
    }

    pub fn number(&mut self) -> Result<u64> {
        integer(self.tokens.word()?).ok_or_else(|| self.tokens.error("expected a number"))
    }

    pub fn require(&mut self, mark: u8) -> Result<()> {
        match self.tokens.expect()? {
            Token::Mark(found) if found == mark => Ok(()),
            _ => Err(self
                .tokens
                .error(&format!("expected '{}'", char::from(mark)))),
        }
    }

    /// Skips a statement, with its semicolon.
    pub fn skip_statement(&mut self) -> Result<()> {
        while self.tokens.expect()? != Token::Mark(b';') {}
        Ok(())
    }

    /// Reads what follows a state space, up to the semicolon. `mention` gets the names in initializers.
    pub fn declaration(
        &mut self,
        space: Space,
        mut mention: impl FnMut(&'a str),
    ) -> Result<Vec<Declared<'a>>> {
        let (element, is_vector) = self.element(space)?;
        let (mut all, mut name) = (Vec::new(), element.name);
        loop {
            let mut variable = self.dimensions(Variable {
                name,
                ..element.clone()
            })?;
            let mut count = None;
            if self.tokens.take(b'<')? {
                count = Some(self.number()?);
                self.require(b'>')?;
            }
            if self.tokens.take(b'=')? {
                self.initializer(&mut mention)?;
            }
            variable.size = variable.size.filter(|&size| size != 0);
            all.push(Declared {
                variable,
                count,
                is_vector,
            });
            if !self.tokens.take(b',')? {
                return self.require(b';').map(|()| all);
            }
            name = self.word()?;
        }
    }

    /// Reads the qualifiers and the first name.
    fn element(&mut self, space: Space) -> Result<(Variable<'a>, bool)> {
        let (mut width, mut lanes, mut alignment) = (None, 1, None);
        let (mut is_pointer, mut is_managed) = (false, false);
        let name = loop {
            match self.word()? {
                ".align" if is_pointer => _ = self.number()?,
                ".align" => alignment = Some(self.number()?),
                ".ptr" => is_pointer = true,
                ".v2" => lanes = 2,
                ".v4" => lanes = 4,
                ".v8" => lanes = 8,
                qualifier if qualifier.starts_with('.') => {
                    width = type_width(qualifier.as_bytes()).or(width);
                    let start = self.tokens.end();
                    if self.tokens.take(b'(')? {
                        self.tokens.skip_group(b'(', b')')?;
                        is_managed |= self.since(start).contains(".managed");
                    }
                }
                name => break name,
            }
        };
        let size = width.map(|width| width as u64 * lanes);
        let variable = Variable {
            name,
            space,
            linkage: Linkage::Internal,
            size,
            alignment: alignment
                .or(size)
                .filter(|at| at.is_power_of_two())
                .unwrap_or(1),
            is_array: false,
            is_pointer,
            is_managed,
            is_inner: false,
        };
        Ok((variable, lanes != 1))
    }

    fn dimensions(&mut self, mut variable: Variable<'a>) -> Result<Variable<'a>> {
        while self.tokens.take(b'[')? {
            let start = self.tokens.end();
            self.tokens.skip_group(b'[', b']')?;
            let length = integer(self.since(start).trim_end_matches(']').trim().as_bytes());
            let size = variable
                .size
                .zip(length)
                .and_then(|(size, length)| size.checked_mul(length));
            (variable.size, variable.is_array) = (size.filter(|size| size >> 62 == 0), true);
        }
        Ok(variable)
    }

    fn initializer(&mut self, mention: &mut impl FnMut(&'a str)) -> Result<()> {
        let mut depth = 0_usize;
        loop {
            let before = self.tokens.clone();
            match self.tokens.expect()? {
                Token::Mark(b'{' | b'(') => depth += 1,
                Token::Mark(b'}' | b')') => depth = depth.saturating_sub(1),
                Token::Mark(mark @ (b',' | b';')) if depth == 0 || mark == b';' => {
                    self.tokens = before;
                    return Ok(());
                }
                Token::Word([first, ..]) if !first.is_ascii_digit() => mention(self.last()),
                _ => {}
            }
        }
    }

    /// Reads a function's results, its name and its parameters.
    pub fn prototype(&mut self) -> Result<(&'a str, Prototype<'a>)> {
        let mut prototype = Prototype::default();
        if self.tokens.peek()? == Some(Token::Word(b".attribute")) {
            self.word()?;
            self.require(b'(')?;
            self.tokens.skip_group(b'(', b')')?;
        }
        (prototype.results, prototype.results_text) = self.parameters(&mut prototype.is_odd)?;
        let name = self.word()?;
        (prototype.parameters, prototype.parameters_text) =
            self.parameters(&mut prototype.is_odd)?;
        Ok((name, prototype))
    }

    fn parameters(&mut self, is_odd: &mut bool) -> Result<(Vec<Variable<'a>>, &'a str)> {
        let mut all = Vec::new();
        if !self.tokens.take(b'(')? || self.tokens.take(b')')? {
            return Ok((all, ""));
        }
        let start = self.tokens.end();
        loop {
            *is_odd |= self.word()? != ".param";
            let element = self.element(Space::Param)?.0;
            let parameter = self.dimensions(element)?;
            *is_odd |= parameter.size.is_none();
            all.push(parameter);
            let text = self.since(start);
            if !self.tokens.take(b',')? {
                return self.require(b')').map(|()| (all, text));
            }
        }
    }
}
