//! Tells what a name means at a place in a function.

use rustc_hash::FxHashMap;

use super::syntax::{Atom, Register};

/// The most scopes around one another.
pub const DEPTH_LIMIT: usize = 64;

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Atom(Atom<'a>),
    /// A register of this size.
    Register(usize),
    /// So many numbered ones.
    Registers(usize, u64),
}

pub struct Scopes<'a> {
    /// The numbers of those that are open, from the outermost.
    open: Vec<usize>,
    /// For each scope, the one around it.
    pub parents: Vec<usize>,
    /// By scope, name, and whether the name is followed by a number.
    meanings: FxHashMap<(usize, &'a str, bool), Meaning<'a>>,
    numbers: FxHashMap<(usize, &'a str), Register>,
    pub registers: Vec<(&'a str, usize)>,
}

impl<'a> Scopes<'a> {
    pub fn new() -> Self {
        Self {
            open: vec![0],
            parents: vec![0],
            meanings: FxHashMap::default(),
            numbers: FxHashMap::default(),
            registers: Vec::new(),
        }
    }

    pub fn current(&self) -> usize {
        self.open.last().copied().unwrap_or(0)
    }

    /// Gives `false` if that would be too deep.
    pub fn enter(&mut self) -> bool {
        self.parents.push(self.current());
        self.open.push(self.parents.len() - 1);
        self.open.len() <= DEPTH_LIMIT
    }

    /// Gives `false` if that was the function's own.
    pub fn leave(&mut self) -> bool {
        self.open.pop();
        !self.open.is_empty()
    }

    pub fn declare(&mut self, name: &'a str, meaning: Meaning<'a>) {
        let is_numbered = matches!(meaning, Meaning::Registers(..));
        self.meanings
            .insert((self.current(), name, is_numbered), meaning);
    }

    pub fn resolve(&mut self, name: &'a str) -> Option<Atom<'a>> {
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = name[stem.len()..].parse::<u64>().ok();
        let (scope, meaning) = self.open.iter().rev().find_map(|&scope| {
            let is_among = |meaning: &&Meaning| matches!(meaning, Meaning::Registers(_, count) if number.is_some_and(|number| number < *count));
            let numbered = || self.meanings.get(&(scope, stem, true)).filter(is_among);
            Some((scope, *self.meanings.get(&(scope, name, false)).or_else(numbered)?))
        })?;
        Some(match meaning {
            Meaning::Atom(atom) => atom,
            Meaning::Register(size) | Meaning::Registers(size, _) => {
                Atom::Register(*self.numbers.entry((scope, name)).or_insert_with(|| {
                    self.registers.push((name, size));
                    self.registers.len() - 1
                }))
            }
        })
    }
}
