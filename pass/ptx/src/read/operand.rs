//! Reads an instruction's opcode and operands.

use super::declaration::Cursor;
use super::syntax::{Atom, Form, Operand};
use super::tokens::{Result, Token, integer};

/// Reads the rest of an opcode whose first word has been taken, and gives all of it.
pub fn opcode<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    let start = cursor.tokens.start();
    loop {
        let rest = &cursor.text.as_bytes()[cursor.tokens.end()..];
        if rest.starts_with(b"::") {
            cursor.require(b':')?;
            cursor.require(b':')?;
        } else if !matches!(cursor.tokens.peek()?, Some(Token::Word([b'.', ..]))) {
            return Ok(cursor.since(start));
        }
        cursor.word()?;
    }
}

/// Reads the operands, and the semicolon after them.
pub fn operands<'a>(
    cursor: &mut Cursor<'a>,
    resolve: &mut impl FnMut(&'a str) -> Atom<'a>,
) -> Result<Vec<Operand<'a>>> {
    let (mut all, mut tokens, mut depth, mut span) = (Vec::new(), Vec::new(), 0_usize, 0..0);
    loop {
        let token = cursor.tokens.expect()?;
        match token {
            Token::Mark(b';') if depth != 0 => {
                return Err(cursor.tokens.error("a bracket is left open"));
            }
            Token::Mark(mark @ (b',' | b';')) if depth == 0 => {
                if !tokens.is_empty() {
                    all.push(Operand {
                        span: span.clone(),
                        ..operand(&tokens, resolve)
                    });
                    tokens.clear();
                }
                if mark == b';' {
                    return Ok(all);
                }
                continue;
            }
            Token::Mark(b'(' | b'[' | b'{') => depth += 1,
            Token::Mark(b')' | b']' | b'}') => {
                depth = (depth.checked_sub(1))
                    .ok_or_else(|| cursor.tokens.error("expected ';' after an instruction"))?;
            }
            _ => {}
        }
        if tokens.is_empty() {
            span.start = cursor.tokens.start();
        }
        span.end = cursor.tokens.end();
        tokens.push((token, cursor.last()));
    }
}

type Piece<'a> = (Token<'a>, &'a str);

fn operand<'a>(tokens: &[Piece<'a>], resolve: &mut impl FnMut(&'a str) -> Atom<'a>) -> Operand<'a> {
    let (mut form, inner) = match tokens {
        [(Token::Mark(b'['), _), inner @ .., (Token::Mark(b']'), _)] => (Form::Address, inner),
        [
            (Token::Mark(b'{' | b'('), _),
            inner @ ..,
            (Token::Mark(b'}' | b')'), _),
        ] => (Form::List, inner),
        _ => (Form::Plain, tokens),
    };
    let is_comma = |(token, _): &Piece| matches!(token, Token::Mark(b',' | b'|'));
    let parts = inner.split(is_comma).filter(|part| !part.is_empty());
    let (mut atoms, offsets): (Vec<_>, Vec<_>) = parts.map(|part| sum(part, resolve)).unzip();
    if atoms.len() > 1 {
        form = if form == Form::Plain {
            Form::List
        } else {
            form
        };
        let moved = atoms
            .iter_mut()
            .zip(&offsets)
            .filter(|(_, offset)| **offset != 0);
        moved.for_each(|(atom, _)| *atom = Atom::Unknown);
    }
    let offset = if let [offset] = offsets[..] {
        offset
    } else {
        0
    };
    Operand {
        form,
        atoms,
        offset,
        span: 0..0,
    }
}

/// A name or a number, and the constant that is added to it.
fn sum<'a>(tokens: &[Piece<'a>], resolve: &mut impl FnMut(&'a str) -> Atom<'a>) -> (Atom<'a>, i64) {
    if let Some(number) = constant(tokens) {
        return (Atom::Number(number), 0);
    }
    match *tokens {
        [(Token::Word([b'0'..=b'9', ..]), _)] => (Atom::Unknown, 0),
        [(Token::Word(_), name)] => (resolve(name), 0),
        [(Token::Mark(b'!'), _), (Token::Word(_), name)] => match resolve(name) {
            Atom::Register(register) => (Atom::Negated(register), 0),
            _ => (Atom::Unknown, 0),
        },
        [
            (Token::Word(_), name),
            (Token::Mark(b'+'), _),
            ref added @ ..,
        ] => constant(added).map_or((Atom::Unknown, 0), |offset| (resolve(name), offset)),
        _ => (Atom::Unknown, 0),
    }
}

fn constant(tokens: &[Piece<'_>]) -> Option<i64> {
    match *tokens {
        [(Token::Word(digits), _)] => integer(digits).map(u64::cast_signed),
        [(Token::Mark(b'-'), _), (Token::Word(digits), _)] => {
            Some(integer(digits)?.cast_signed().wrapping_neg())
        }
        _ => None,
    }
}
