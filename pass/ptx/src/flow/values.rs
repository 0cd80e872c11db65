//! Gives each write of a register a number of its own, as in static single assignment.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::read::syntax::{Atom, Body, Instruction, Register};

/// A position in [`Values::all`].
pub type Value = usize;

/// What a register holds before it is written.
pub const UNDEFINED: Value = 0;

/// The work that one instruction allows. Only a tangle of jumps needs more.
const WORK: usize = 200;

pub enum Definition<'a> {
    Undefined,
    /// An operand that is no register.
    Given(Atom<'a>),
    /// What an instruction writes to the register at this position among its results.
    Result {
        instruction: usize,
        lane: usize,
        register: Register,
    },
    /// What a register holds after an instruction with a guard.
    Guarded {
        instruction: usize,
        new: Value,
        old: Value,
        register: Register,
    },
    /// One value for each predecessor of a block.
    Merge {
        register: Register,
        arms: Vec<(usize, Value)>,
    },
}

pub struct Values<'a> {
    pub all: Vec<Definition<'a>>,
    /// Those of each block, with its merges first.
    pub of_block: Vec<Vec<Value>>,
    /// For each instruction, what its operands hold before it.
    reads: FxHashMap<(usize, Register), Value>,
    given: FxHashMap<Atom<'a>, Value>,
}

fn registers_in<'a>(atoms: impl IntoIterator<Item = Atom<'a>>) -> impl Iterator<Item = Register> {
    atoms.into_iter().filter_map(|atom| match atom {
        Atom::Register(register) | Atom::Negated(register) => Some(register),
        _ => None,
    })
}

/// With the results if it has a guard, as they may then keep what they held.
fn read_by<'a>(instruction: &Instruction<'a>) -> impl Iterator<Item = Atom<'a>> {
    let skipped = usize::from(!instruction.results().is_empty() && instruction.guard.is_none());
    let operands = instruction.operands.iter().skip(skipped);
    operands
        .flat_map(|operand| operand.atoms.iter().copied())
        .chain(instruction.guard)
}

impl<'a> Values<'a> {
    /// Gives `None` if that would take more than linear time.
    pub fn of(body: &Body<'a>, graph: &Graph) -> Option<Self> {
        let mut values = Self {
            all: vec![Definition::Undefined],
            of_block: vec![Vec::new(); graph.blocks.len()],
            reads: FxHashMap::default(),
            given: FxHashMap::default(),
        };
        let tree = Tree::of(graph);
        values.add_merges(body, graph, &tree)?;
        values.follow(body, graph, &tree);
        Some(values)
    }

    /// What an operand of an instruction holds. A negated predicate gives the predicate's value.
    pub fn read(&self, instruction: usize, atom: Atom<'a>) -> Value {
        let found = match atom {
            Atom::Register(register) | Atom::Negated(register) => {
                self.reads.get(&(instruction, register))
            }
            _ => self.given.get(&atom),
        };
        found
            .or_else(|| self.given.get(&Atom::Unknown))
            .copied()
            .unwrap_or(UNDEFINED)
    }

    pub fn number(&self, value: Value) -> Option<i64> {
        match self.all[value] {
            Definition::Given(Atom::Number(number)) => Some(number),
            _ => None,
        }
    }

    pub fn register(&self, value: Value) -> Option<Register> {
        match self.all[value] {
            Definition::Result { register, .. }
            | Definition::Guarded { register, .. }
            | Definition::Merge { register, .. } => Some(register),
            Definition::Undefined | Definition::Given(_) => None,
        }
    }

    fn add(&mut self, block: usize, definition: Definition<'a>) -> Value {
        self.all.push(definition);
        self.of_block[block].push(self.all.len() - 1);
        self.all.len() - 1
    }

    fn add_merges(&mut self, body: &Body<'a>, graph: &Graph, tree: &Tree) -> Option<()> {
        let mut work = WORK * (body.instructions.len() + 1);
        let mut writers = vec![Vec::new(); body.registers.len()];
        let mut exposed = Vec::new();
        for (block, range) in graph.blocks.iter().enumerate() {
            for instruction in &body.instructions[range.clone()] {
                let is_exposed = |register: &Register| writers[*register].last() != Some(&block);
                exposed.extend(
                    registers_in(read_by(instruction))
                        .filter(is_exposed)
                        .map(|register| (register, block)),
                );
                for register in registers_in(instruction.results().iter().copied()) {
                    if writers[register].last() != Some(&block) {
                        writers[register].push(block);
                    }
                }
            }
        }
        let mut needs_merges = vec![false; writers.len()];
        for (register, block) in exposed {
            needs_merges[register] |= !matches!(writers[register][..], [only] if only != block && tree.holds(only, block));
        }

        let mut frontiers = vec![Vec::new(); graph.blocks.len()];
        for (block, all) in graph.predecessors.iter().enumerate() {
            for mut above in all.iter().copied() {
                while above != graph.dominators[block] && frontiers[above].last() != Some(&block) {
                    work = work.checked_sub(1)?;
                    frontiers[above].push(block);
                    above = graph.dominators[above];
                }
            }
        }
        let mut merged = vec![None; graph.blocks.len()];
        for (register, mut pending) in writers
            .into_iter()
            .enumerate()
            .filter(|&(at, _)| needs_merges[at])
        {
            while let Some(writer) = pending.pop() {
                work = work.checked_sub(frontiers[writer].len())?;
                for &block in &frontiers[writer] {
                    if merged[block].replace(register) != Some(register) {
                        work = work.checked_sub(graph.predecessors[block].len())?;
                        self.add(
                            block,
                            Definition::Merge {
                                register,
                                arms: Vec::new(),
                            },
                        );
                        pending.push(block);
                    }
                }
            }
        }
        Some(())
    }

    fn follow(&mut self, body: &Body<'a>, graph: &Graph, tree: &Tree) {
        let merges = self.of_block.clone();
        let mut held = vec![UNDEFINED; body.registers.len()];
        // What each write has replaced, with its block.
        let mut replaced: Vec<(usize, Register, Value)> = Vec::new();
        self.give(Atom::Unknown);
        for &block in &tree.order {
            while let Some((_, register, old)) =
                replaced.pop_if(|(writer, ..)| !tree.holds(*writer, block))
            {
                held[register] = old;
            }
            for &merge in &merges[block] {
                let register = self.register(merge).unwrap_or_default();
                replaced.push((
                    block,
                    register,
                    std::mem::replace(&mut held[register], merge),
                ));
            }
            for instruction in graph.blocks[block].clone() {
                let code = &body.instructions[instruction];
                for atom in read_by(code) {
                    match atom {
                        Atom::Register(register) | Atom::Negated(register) => {
                            _ = self.reads.insert((instruction, register), held[register])
                        }
                        _ => self.give(atom),
                    }
                }
                for (lane, &atom) in code.results().iter().enumerate() {
                    let Atom::Register(register) = atom else {
                        continue;
                    };
                    let (mut new, old) = (
                        self.add(
                            block,
                            Definition::Result {
                                instruction,
                                lane,
                                register,
                            },
                        ),
                        held[register],
                    );
                    if code.guard.is_some() {
                        new = self.add(
                            block,
                            Definition::Guarded {
                                instruction,
                                new,
                                old,
                                register,
                            },
                        );
                    }
                    held[register] = new;
                    replaced.push((block, register, old));
                }
            }
            for &merge in graph.successors[block]
                .iter()
                .flat_map(|&next| &merges[next])
            {
                if let Definition::Merge { register, arms } = &mut self.all[merge] {
                    arms.push((block, held[*register]));
                }
            }
        }
    }

    fn give(&mut self, atom: Atom<'a>) {
        if !self.given.contains_key(&atom) {
            let value = self.add(0, Definition::Given(atom));
            self.given.insert(atom, value);
        }
    }
}

/// The tree of dominators.
struct Tree {
    /// Each block, and then all below it.
    order: Vec<usize>,
    /// Where each is in that order, and how many are in its subtree.
    places: Vec<(usize, usize)>,
}

impl Tree {
    fn of(graph: &Graph) -> Self {
        let count = graph.blocks.len();
        let mut places = vec![(0, 1); count];
        for block in (1..count).rev() {
            places[graph.dominators[block]].1 += places[block].1;
        }
        let (mut order, mut taken) = (vec![0; count], vec![1; count]);
        for block in 1..count {
            let above = graph.dominators[block];
            places[block].0 = places[above].0 + taken[above];
            taken[above] += places[block].1;
            order[places[block].0] = block;
        }
        Self { order, places }
    }

    fn holds(&self, above: usize, block: usize) -> bool {
        let (start, size) = self.places[above];
        (start..start + size).contains(&self.places[block].0)
    }
}
