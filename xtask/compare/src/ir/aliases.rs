//! The deliberate difference in the IR: the reference loses the definition of a used alias.

use std::collections::{HashMap, HashSet};

use super::listing::{Listing, Symbol};
use super::token::{Token, tokens};

/// Removes each alias that `ours` defines and `reference` only declares, and whatever `ours` holds
/// just for those aliases. Returns their names.
pub fn set_aside<'a>(reference: &mut Listing<'a>, ours: &mut Listing<'a>) -> Vec<String> {
    let theirs: HashMap<_, _> = by_name(&reference.symbols);
    let aliases: Vec<&str> = (ours.symbols.iter())
        .filter(|symbol| has_word(symbol, "alias"))
        .filter(|symbol| {
            theirs
                .get(symbol.name)
                .is_some_and(|twin| is_declaration(twin))
        })
        .map(|symbol| symbol.name)
        .collect();
    if aliases.is_empty() {
        return Vec::new();
    }

    let mine = by_name(&ours.symbols);
    let mut extra: HashSet<&str> = aliases.iter().copied().collect();
    let mut pending = aliases.clone();
    while let Some(name) = pending.pop() {
        let lines = mine.get(name).into_iter().flat_map(|symbol| &symbol.lines);
        for token in lines.flat_map(|line| tokens(line)) {
            if let Token::Global(used) = token
                && !theirs.contains_key(used)
                && extra.insert(used)
            {
                pending.push(used);
            }
        }
    }

    reference
        .symbols
        .retain(|symbol| !extra.contains(symbol.name));
    ours.symbols.retain(|symbol| !extra.contains(symbol.name));
    ours.types
        .retain(|name, _| reference.types.contains_key(name));
    ours.comdats
        .retain(|name, _| reference.comdats.contains_key(name));
    aliases.into_iter().map(str::to_owned).collect()
}

fn by_name<'a, 's>(symbols: &'s [Symbol<'a>]) -> HashMap<&'a str, &'s Symbol<'a>> {
    symbols.iter().map(|symbol| (symbol.name, symbol)).collect()
}

fn is_declaration(symbol: &Symbol) -> bool {
    has_word(symbol, "declare") || has_word(symbol, "external")
}

fn has_word(symbol: &Symbol, word: &str) -> bool {
    tokens(symbol.lines[0]).any(|token| match token {
        Token::Text(text) => !text.starts_with('"') && text.split(' ').any(|each| each == word),
        _ => false,
    })
}
