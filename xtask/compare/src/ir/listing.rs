//! Sorts the lines of a printed module by what they define.

use std::collections::BTreeMap;

use super::token::{Token, name_length, tokens};

/// A variable, an alias or a function.
pub struct Symbol<'a> {
    /// The name, with its `@`.
    pub name: &'a str,
    /// Its first line and, for a function definition, the body.
    pub lines: Vec<&'a str>,
}

/// The parts of one module.
#[derive(Default)]
pub struct Listing<'a> {
    /// The source name, the target, and any line of a kind not listed below.
    pub header: Vec<&'a str>,
    /// Type definitions by name, without the `%`.
    pub types: BTreeMap<&'a str, &'a str>,
    /// Comdat definitions by name.
    pub comdats: BTreeMap<&'a str, &'a str>,
    /// Symbols in module order.
    pub symbols: Vec<Symbol<'a>>,
    /// The line of each named metadata node, by name.
    pub named_metadata: BTreeMap<&'a str, &'a str>,
    /// The list `llvm.dbg.cu`, which is not in `named_metadata`.
    pub compile_units: &'a str,
    attribute_groups: Vec<&'a str>,
    nodes: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    /// Reads text as LLVM's printer writes it.
    pub fn parse(text: &'a str) -> Self {
        let mut listing = Self::default();
        let mut lines = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with(';'));
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let body = lines.by_ref().take_while(|line| *line != "}");
                listing.add_symbol(std::iter::once(line).chain(body).collect());
            } else if line.starts_with("declare ") || line.starts_with('@') {
                listing.add_symbol(vec![line]);
            } else if listing.add_definition(line).is_none() {
                listing.header.push(line);
            }
        }
        listing
    }

    /// The contents of metadata node `!number`.
    pub fn node(&self, number: usize) -> &'a str {
        self.nodes.get(number).copied().unwrap_or_default()
    }

    /// The contents of attribute group `#number`.
    pub fn attribute_group(&self, number: usize) -> &'a str {
        self.attribute_groups
            .get(number)
            .copied()
            .unwrap_or_default()
    }

    fn add_symbol(&mut self, lines: Vec<&'a str>) {
        let name = tokens(lines[0]).find_map(|token| match token {
            Token::Global(name) => Some(name),
            _ => None,
        });
        self.symbols.push(Symbol {
            name: name.unwrap_or_default(),
            lines,
        });
    }

    /// Files a line of the form `name = value`; `None` if it is of no known kind.
    fn add_definition(&mut self, line: &'a str) -> Option<()> {
        if let Some(rest) = line.strip_prefix("attributes #") {
            let (number, group) = rest.split_once(" = ")?;
            put(&mut self.attribute_groups, number.parse().ok()?, group);
        } else if let Some(rest) = line.strip_prefix('!') {
            let (name, value) = rest.split_once(" = ")?;
            match name.parse() {
                Ok(number) => put(&mut self.nodes, number, value),
                Err(_) if name == "llvm.dbg.cu" => self.compile_units = value,
                Err(_) => drop(self.named_metadata.insert(name, line)),
            }
        } else if let Some(rest) = line.strip_prefix('%') {
            self.types.insert(&rest[..name_length(rest)], line);
        } else {
            let rest = line.strip_prefix('$')?;
            self.comdats.insert(&rest[..name_length(rest)], line);
        }
        Some(())
    }
}

fn put<'a>(list: &mut Vec<&'a str>, index: usize, value: &'a str) {
    if list.len() <= index {
        list.resize(index + 1, "");
    }
    list[index] = value;
}
