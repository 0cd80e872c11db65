//! Tells which of a kernel's integers have bounds that its launch fixes, and what they are made of.

use super::shape::Shape;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::trace::arguments::Arguments;
use crate::ir::prelude::*;
use device_llvm::{Opcode, Value};
use runtime_abi::sanitizer::claim::Input;
use rustc_hash::{FxHashMap, FxHashSet};

/// A number from memory with no more bits than this may well index a table that has room for all.
const NARROW: u64 = 8;

/// A value that a claim does not compute.
#[derive(Clone, Copy)]
pub enum Source {
    Constant(u64),
    Input(Input),
    /// The thread's or the block's number along the axis that has this size.
    Index(u32),
}

/// What an instruction does, as far as a claim can follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Plain(Opcode),
    Least { is_signed: bool },
    Most { is_signed: bool },
    Magnitude,
    SaturatedDifference,
    LeadingZeros,
    Product24 { is_signed: bool },
    Lane,
}

pub struct Sources<'m> {
    given: FxHashMap<Value<'m>, Source>,
    /// The instructions that a claim can compute, and whose results then have bounds.
    computed: FxHashSet<Value<'m>>,
}

impl<'m> Sources<'m> {
    pub fn find(context: Context<'m>, shape: &Shape<'m>) -> Self {
        let kernel = shape.blocks[0].terminator().function();
        let arguments = Arguments::of(context, kernel);
        let mut code = Vec::from_iter(shape.blocks.iter().flat_map(|block| block.instructions()));
        let argument = |value| {
            let (root, length) = arguments.place(value)?;
            Some(Source::Input(Input::Argument {
                parameter: root.parameter,
                offset: root.offset,
                length,
            }))
        };
        let numbers = kernel
            .parameters()
            .into_iter()
            .chain(code.iter().copied())
            .filter(|&at| is_number(at));
        let given =
            numbers.filter_map(|value| Some((value, register(value).or_else(|| argument(value))?)));
        let given = given.collect();
        code.retain(|&at| is_number(at) && deed(at).is_some());
        let mut sources = Self {
            given,
            computed: code.iter().copied().collect(),
        };
        loop {
            sources.withdraw(code);
            code = sources.of_endless_loops(shape);
            if code.is_empty() {
                return sources;
            }
            code.iter().for_each(|phi| _ = sources.computed.remove(phi));
            code = code.into_iter().flat_map(ValueExt::users).collect();
        }
    }

    pub fn given(&self, value: Value<'m>) -> Option<Source> {
        value
            .integer()
            .map(Source::Constant)
            .or_else(|| self.given.get(&value).copied())
    }

    pub fn is_computed(&self, value: Value<'m>) -> bool {
        self.computed.contains(&value)
    }

    pub fn is_bounded(&self, value: Value<'m>) -> bool {
        self.is_computed(value) || self.given(value).is_some()
    }

    /// Drops those of the `doubtful` that depend on memory, and then their users.
    fn withdraw(&mut self, mut doubtful: Vec<Value<'m>>) {
        while let Some(value) = doubtful.pop() {
            if self.is_computed(value) && !self.follows(value) {
                self.computed.remove(&value);
                doubtful.extend(value.users());
            }
        }
    }

    /// Whether `value` has bounds, given what is taken to have some so far. A truth must tell something.
    fn follows(&self, value: Value<'m>) -> bool {
        let has = |index| self.is_bounded(value.operand(index));
        let (operands, bits) = (operands_of(value), value.ty().bits().unwrap_or(0));
        let is_bounded = |&operand: &Value<'m>| self.is_bounded(operand);
        let all = operands.iter().all(is_bounded);
        match deed(value) {
            Some(Deed::Plain(Opcode::Phi | Opcode::Select | Opcode::And | Opcode::Or))
                if bits == 1 =>
            {
                operands.iter().any(is_bounded)
            }
            Some(Deed::Plain(Opcode::Select)) => has(1) && has(2),
            Some(Deed::Plain(Opcode::And)) => has(0) || has(1),
            Some(Deed::Plain(Opcode::URem)) => has(1),
            Some(Deed::Plain(Opcode::ZExt | Opcode::SExt)) => {
                all || value
                    .operand(0)
                    .ty()
                    .bits()
                    .is_some_and(|from| (2..=NARROW).contains(&from.into()))
            }
            Some(Deed::Plain(Opcode::LShr)) => {
                all || value
                    .operand(1)
                    .integer()
                    .is_some_and(|by| by.saturating_add(NARROW) >= bits.into())
            }
            _ => all,
        }
    }

    /// The numbers that go round in loops which only memory ends.
    fn of_endless_loops(&self, shape: &Shape<'m>) -> Vec<Value<'m>> {
        let mut ended = FxHashSet::default();
        for (number, block) in shape.blocks.iter().enumerate() {
            if condition_of(block.terminator()).is_some_and(|condition| self.is_bounded(condition))
            {
                let leaves = |head: &&usize| {
                    shape.successors[number]
                        .iter()
                        .any(|&to| !shape.loops[to].contains(head))
                };
                ended.extend(shape.loops[number].iter().filter(leaves).copied());
            }
        }
        let endless =
            (0..shape.blocks.len()).filter(|&at| shape.is_head(at) && !ended.contains(&at));
        let phis = endless.flat_map(|head| {
            shape.blocks[head]
                .instructions()
                .take_while(|at| at.is(Opcode::Phi))
        });
        phis.filter(|&phi| self.is_computed(phi)).collect()
    }
}

/// What a branch with two ways decides by.
pub fn condition_of(terminator: Value<'_>) -> Option<Value<'_>> {
    (terminator.is(Opcode::Br) && terminator.operand_count() == 3).then(|| terminator.operand(0))
}

/// For a call, that is without its callee.
pub fn operands_of(value: Value<'_>) -> Vec<Value<'_>> {
    if value.is(Opcode::Call) {
        value.arguments()
    } else {
        value.operands().collect()
    }
}

pub fn deed(value: Value<'_>) -> Option<Deed> {
    use Opcode::*;
    const PLAIN: [Opcode; 20] = [
        Add, Sub, Mul, Shl, LShr, AShr, UDiv, SDiv, URem, SRem, And, Or, Xor, ZExt, SExt, Trunc,
        ICmp, Select, Phi, Freeze,
    ];
    const ON_TRUTHS: [Opcode; 8] = [And, Or, Xor, ZExt, SExt, Select, Phi, Freeze];
    let opcode = value.opcode()?;
    let has_truths = operands_of(value)
        .first()
        .is_some_and(|first| first.ty().bits() == Some(1));
    if !operands_of(value).into_iter().all(is_number) || has_truths && !ON_TRUTHS.contains(&opcode)
    {
        return None;
    } else if PLAIN.contains(&opcode) {
        return Some(Deed::Plain(opcode));
    }
    let name = value.callee()?.label();
    Some(match name.strip_prefix("llvm.")?.rsplit_once('.')? {
        (name @ ("smin" | "umin"), _) => Deed::Least {
            is_signed: name == "smin",
        },
        (name @ ("smax" | "umax"), _) => Deed::Most {
            is_signed: name == "smax",
        },
        ("abs", _) => Deed::Magnitude,
        ("usub.sat", _) => Deed::SaturatedDifference,
        ("ctlz", _) => Deed::LeadingZeros,
        ("nvvm.mul24", kind) => Deed::Product24 {
            is_signed: kind == "i",
        },
        ("nvvm.read.ptx.sreg", "laneid") => Deed::Lane,
        _ => return None,
    })
}

fn is_number(value: Value<'_>) -> bool {
    value.ty().bits().is_some_and(|bits| bits <= 64)
}

fn register(value: Value<'_>) -> Option<Source> {
    if Helper::DynamicSize.is_called_by(value) {
        return Some(Source::Input(Input::Size(Input::SHARED)));
    }
    let name = value.callee()?.label();
    let name = name.strip_prefix("llvm.nvvm.read.ptx.sreg.")?;
    let Some((name, axis)) = name.split_once('.') else {
        return (name == "warpsize").then_some(Source::Constant(32));
    };
    let axis = ["x", "y", "z"].iter().position(|&known| known == axis)? as u32;
    Some(match name {
        "tid" => Source::Index(Input::BLOCK + axis),
        "ctaid" => Source::Index(Input::GRID + axis),
        "ntid" => Source::Input(Input::Size(Input::BLOCK + axis)),
        "nctaid" => Source::Input(Input::Size(Input::GRID + axis)),
        _ => return None,
    })
}
