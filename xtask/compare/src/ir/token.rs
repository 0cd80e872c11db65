//! Cuts a line of printed IR into the pieces that need different treatment.

/// A piece of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// `!12`
    Node(usize),
    /// `#3`
    AttributeGroup(usize),
    /// `%name`, without the `%`: a local value, a block or a type.
    Local(&'a str),
    /// `@name`, with the `@`.
    Global(&'a str),
    /// Anything else, to be taken as it stands.
    Text(&'a str),
}

/// The tokens of `line`, up to its comment.
pub fn tokens(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (token, length) = first_token(line)?;
        line = &line[length..];
        Some(token)
    })
}

/// The length of the plain or quoted name that `text` starts with.
pub fn name_length(text: &str) -> usize {
    if text.starts_with('"') {
        return string_length(text);
    }
    text.bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-$._".contains(byte))
        .count()
}

fn first_token(line: &str) -> Option<(Token<'_>, usize)> {
    let first = *line.as_bytes().first()?;
    match first {
        b';' => None,
        b'%' => {
            let end = 1 + name_length(&line[1..]);
            Some((Token::Local(&line[1..end]), end))
        }
        b'@' => {
            let end = 1 + name_length(&line[1..]);
            Some((Token::Global(&line[..end]), end))
        }
        b'!' | b'#' => {
            let end = 1 + line[1..].bytes().take_while(u8::is_ascii_digit).count();
            let token = match line[1..end].parse() {
                Ok(number) if first == b'!' => Token::Node(number),
                Ok(number) => Token::AttributeGroup(number),
                Err(_) => Token::Text(&line[..end]),
            };
            Some((token, end))
        }
        b'"' => {
            let end = string_length(line);
            Some((Token::Text(&line[..end]), end))
        }
        _ => {
            let end = line
                .bytes()
                .take_while(|byte| !b";%@!#\"".contains(byte))
                .count();
            Some((Token::Text(line[..end].trim_end()), end))
        }
    }
}

/// LLVM prints a quote inside a string as `\22`, so the next quote ends it.
fn string_length(text: &str) -> usize {
    text[1..].find('"').map_or(text.len(), |at| at + 2)
}
