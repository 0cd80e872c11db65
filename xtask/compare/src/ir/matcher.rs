//! Walks two modules in step, pairing their metadata nodes and local names one to one.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::listing::{Listing, Symbol};
use super::token::{Token, name_length, tokens};
use crate::report::{side_by_side, unmatched};

/// `Err` holds the description of a difference.
type Outcome = Result<(), String>;

/// A one-to-one relation that grows as the walk goes on.
#[derive(Clone, Default)]
struct Pairing<T> {
    forward: HashMap<T, T>,
    taken: HashSet<T>,
}

#[derive(PartialEq)]
enum Pair {
    New,
    Known,
    Conflict,
}

impl<T: Copy + Eq + Hash> Pairing<T> {
    fn pair(&mut self, left: T, right: T) -> Pair {
        match self.forward.get(&left) {
            Some(known) if *known == right => Pair::Known,
            None if self.taken.insert(right) => {
                self.forward.insert(left, right);
                Pair::New
            }
            _ => Pair::Conflict,
        }
    }
}

/// The state of one comparison.
#[derive(Clone)]
pub struct Matcher<'a> {
    reference: &'a Listing<'a>,
    ours: &'a Listing<'a>,
    nodes: Pairing<usize>,
    locals: Pairing<&'a str>,
    /// Nodes that are paired, and whose contents are still to be compared.
    pending: Vec<(usize, usize)>,
}

impl<'a> Matcher<'a> {
    /// Starts with nothing paired.
    pub fn new(reference: &'a Listing<'a>, ours: &'a Listing<'a>) -> Self {
        Self {
            reference,
            ours,
            nodes: Pairing::default(),
            locals: Pairing::default(),
            pending: Vec::new(),
        }
    }

    /// Compares everything, and stops at the first difference.
    pub fn run(mut self) -> Outcome {
        let (reference, ours) = (self.reference, self.ours);
        if reference.header != ours.header {
            let (left, right) = (reference.header.join("\n"), ours.header.join("\n"));
            return Err(side_by_side("the module's header", &left, &right));
        }
        let names = |listing: &Listing<'a>| listing.symbols.iter().map(|each| each.name).collect();
        let (left, right): (Vec<_>, Vec<_>) = (names(reference), names(ours));
        if left != right {
            return Err(unmatched("symbols", &left, &right));
        }
        for (left, right) in reference.symbols.iter().zip(&ours.symbols) {
            self.symbol(left, right)?;
        }
        self.definitions("types", &reference.types, &ours.types)?;
        self.definitions("comdats", &reference.comdats, &ours.comdats)?;
        self.definitions(
            "named metadata",
            &reference.named_metadata,
            &ours.named_metadata,
        )?;
        self.compile_units()
    }

    fn symbol(&mut self, left: &Symbol<'a>, right: &Symbol<'a>) -> Outcome {
        self.locals = Pairing::default();
        for index in 0..left.lines.len().max(right.lines.len()) {
            let line = |symbol: &Symbol<'a>| symbol.lines.get(index).copied().unwrap_or("}");
            self.line(line(left), line(right))
                .map_err(|detail| format!("{}, line {}: {detail}", left.name, index + 1))?;
        }
        Ok(())
    }

    fn definitions(
        &mut self,
        what: &str,
        left: &BTreeMap<&str, &'a str>,
        right: &BTreeMap<&str, &'a str>,
    ) -> Outcome {
        if !left.keys().eq(right.keys()) {
            let names = |map: &BTreeMap<&str, &str>| {
                map.keys().map(ToString::to_string).collect::<Vec<_>>()
            };
            return Err(unmatched(what, &names(left), &names(right)));
        }
        for ((name, left), right) in left.iter().zip(right.values()) {
            self.line(left, right)
                .map_err(|detail| format!("{what}, {name}: {detail}"))?;
        }
        Ok(())
    }

    /// Units that code refers to are paired by now. Each other one needs an equal among the rest.
    fn compile_units(&mut self) -> Outcome {
        let (left, mut right) = (compile_units(self.reference), compile_units(self.ours));
        for unit in left {
            let position = match self.nodes.forward.get(&unit) {
                Some(twin) => right.iter().position(|other| other == twin),
                None => self.find_equal_unit(unit, &right)?,
            };
            let file = || unit_files(self.reference, &[unit]).concat();
            right.remove(position.ok_or_else(|| format!("our llvm.dbg.cu lacks {}", file()))?);
        }
        // The reference forgets to list some units that it refers to, which makes its image invalid.
        right.retain(|unit| !self.nodes.taken.contains(unit));
        match right.is_empty() {
            true => Ok(()),
            false => Err(unmatched(
                "units in llvm.dbg.cu",
                &[],
                &unit_files(self.ours, &right),
            )),
        }
    }

    fn find_equal_unit(
        &mut self,
        unit: usize,
        candidates: &[usize],
    ) -> Result<Option<usize>, String> {
        let file = unit_files(self.reference, &[unit]);
        let mut failure = None;
        for (position, &candidate) in candidates.iter().enumerate() {
            if unit_files(self.ours, &[candidate]) != file {
                continue;
            }
            let mut trial = self.clone();
            if !trial.pair_nodes(unit, candidate) {
                continue;
            }
            match trial.pending_nodes() {
                Ok(()) => {
                    *self = trial;
                    return Ok(Some(position));
                }
                Err(detail) => failure = Some(format!("llvm.dbg.cu: {detail}")),
            }
        }
        failure.map_or(Ok(None), Err)
    }

    /// Compares two lines, and all the metadata that they lead to.
    fn line(&mut self, left: &'a str, right: &'a str) -> Outcome {
        self.tokens(left, right)?;
        self.pending_nodes()
            .map_err(|detail| format!("{detail}\n  reached from: {}", clipped(left)))
    }

    fn pending_nodes(&mut self) -> Outcome {
        while let Some((left, right)) = self.pending.pop() {
            self.tokens(self.reference.node(left), self.ours.node(right))
                .map_err(|detail| format!("metadata !{left} (our !{right}): {detail}"))?;
        }
        Ok(())
    }

    fn tokens(&mut self, left: &'a str, right: &'a str) -> Outcome {
        let differ = |what: &str| Err(side_by_side(what, left, right));
        if let (Some(left), Some(right)) = (label(left), label(right)) {
            return if self.pair_locals(left, right) {
                Ok(())
            } else {
                differ("the block")
            };
        }
        let (mut left_tokens, mut right_tokens) = (tokens(left), tokens(right));
        loop {
            match (left_tokens.next(), right_tokens.next()) {
                (None, None) => return Ok(()),
                (Some(Token::Node(a)), Some(Token::Node(b))) => {
                    if !self.pair_nodes(a, b) {
                        let what = format!("the identity of !{a} (our !{b})");
                        let contents =
                            side_by_side("its text", self.reference.node(a), self.ours.node(b));
                        return Err(format!(
                            "{}\n  {contents}",
                            side_by_side(&what, left, right)
                        ));
                    }
                }
                (Some(Token::AttributeGroup(a)), Some(Token::AttributeGroup(b))) => {
                    let (a, b) = (
                        self.reference.attribute_group(a),
                        self.ours.attribute_group(b),
                    );
                    if a != b {
                        return Err(side_by_side("the attribute list", a, b));
                    }
                }
                (Some(Token::Local(a)), Some(Token::Local(b))) if self.pair_locals(a, b) => {}
                (Some(Token::Local(_)), _) => return differ("the text"),
                (a, b) if a == b => {}
                _ => return differ("the text"),
            }
        }
    }

    fn pair_nodes(&mut self, left: usize, right: usize) -> bool {
        let pair = self.nodes.pair(left, right);
        if pair == Pair::New {
            self.pending.push((left, right));
        }
        pair != Pair::Conflict
    }

    /// A type's name counts; a value's or a block's does not.
    fn pair_locals(&mut self, left: &'a str, right: &'a str) -> bool {
        match (
            self.reference.types.contains_key(left),
            self.ours.types.contains_key(right),
        ) {
            (true, true) => left == right,
            _ => self.locals.pair(left, right) != Pair::Conflict,
        }
    }
}

/// The name of the block that `line` starts, if it starts one.
fn label(line: &str) -> Option<&str> {
    let (name, rest) = line.split_at(name_length(line));
    rest.starts_with(':').then_some(name)
}

fn nodes_in(line: &str) -> impl Iterator<Item = usize> {
    tokens(line).filter_map(|token| match token {
        Token::Node(number) => Some(number),
        _ => None,
    })
}

fn compile_units(listing: &Listing) -> Vec<usize> {
    nodes_in(listing.compile_units).collect()
}

/// The `DIFile` of each unit, which is the first node that a unit names.
fn unit_files<'a>(listing: &Listing<'a>, units: &[usize]) -> Vec<&'a str> {
    let file = |unit| {
        nodes_in(listing.node(unit))
            .next()
            .map_or("", |file| listing.node(file))
    };
    units.iter().copied().map(file).collect()
}

fn clipped(line: &str) -> String {
    line.trim().chars().take(200).collect()
}
