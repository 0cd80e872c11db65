//! Finds a function's calls, and the instructions that store their arguments.

use rustc_hash::FxHashMap;

use crate::read::syntax::{Atom, Body, Form, Instruction, Module, Prototype, Space};

/// The most bytes of a parameter that is passed on by a copy.
const PARAMETER_LIMIT: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// By its position in the module.
    Defined(usize),
    /// One that another file defines.
    Outside(usize),
    Pointer,
    /// A function of the driver or the device's runtime, or a call of an unusual form.
    Other,
}

pub struct Call<'a> {
    pub instruction: usize,
    pub callee: Callee,
    /// The position of the callee among the operands. The arguments follow it.
    pub operand: usize,
    /// For each argument that is one word: the instruction that passes it, and its operand.
    pub words: Vec<Option<(usize, Atom<'a>)>>,
}

impl Prototype<'_> {
    /// Whether a call of it can be given more arguments, and be passed on.
    pub fn is_ordinary(&self) -> bool {
        let mut all = self.results.iter().chain(&self.parameters);
        !self.is_odd && all.all(|parameter| parameter.size <= Some(PARAMETER_LIMIT))
    }

    /// The positions of the parameters that may be pointers.
    pub fn words(&self) -> Vec<usize> {
        (0..self.parameters.len())
            .filter(|&at| self.parameters[at].is_word())
            .collect()
    }
}

fn is_built_in(name: &str) -> bool {
    ["vprintf", "malloc", "free", "__assertfail"].contains(&name)
        || (name.strip_prefix("cuda")).is_some_and(|rest| rest.starts_with(char::is_uppercase))
        || ["__cuda", "__nv_aligned", "__devsan_"]
            .iter()
            .any(|start| name.starts_with(start))
}

/// Whether the kernel fails here.
pub fn is_fatal(instruction: &Instruction<'_>) -> bool {
    instruction.name == "trap"
        || instruction.name == "call" && instruction.plain(0) == Atom::Name("__assertfail")
}

/// Those among some instructions that run one after another.
pub fn find<'a>(
    module: &Module<'a>,
    body: &Body<'a>,
    block: std::ops::Range<usize>,
) -> Vec<Call<'a>> {
    let (mut calls, mut stored) = (Vec::new(), FxHashMap::default());
    for position in block {
        let instruction = &body.instructions[position];
        match (instruction.name, &instruction.operands[..]) {
            ("st", [slot, _])
                if instruction.space() == Space::Param && instruction.integer_size() == Some(8) =>
            {
                stored.insert(slot.only(), (position, instruction.plain(1)));
            }
            ("call", operands @ [first, ..]) => {
                let operand = usize::from(first.form == Form::List);
                let arguments = operands
                    .get(operand + 1)
                    .filter(|list| list.form == Form::List);
                let arguments = arguments.map_or(&[][..], |list| &list.atoms);
                let suits = |prototype: &Prototype| {
                    prototype.is_ordinary() && prototype.parameters.len() == arguments.len()
                };
                let callee = match instruction.plain(operand) {
                    Atom::Name(name) => match module
                        .named
                        .get(name)
                        .map(|&at| (at, &module.functions[at]))
                    {
                        Some((_, callee)) if callee.is_kernel || !suits(&callee.prototype) => {
                            Callee::Other
                        }
                        Some((at, callee))
                            if callee.body.is_some() && !name.starts_with("__devsan_") =>
                        {
                            Callee::Defined(at)
                        }
                        Some((at, _)) if !is_built_in(name) => Callee::Outside(at),
                        _ => Callee::Other,
                    },
                    Atom::Register(_) if body.prototypes.get(&position).is_some_and(suits) => {
                        Callee::Pointer
                    }
                    _ => Callee::Other,
                };
                let word = |&argument: &Atom<'a>| match argument {
                    Atom::Register(_) => Some((position, argument)),
                    _ => stored.get(&argument).copied(),
                };
                calls.push(Call {
                    instruction: position,
                    callee,
                    operand,
                    words: arguments.iter().map(word).collect(),
                });
            }
            _ => {}
        }
    }
    calls
}
