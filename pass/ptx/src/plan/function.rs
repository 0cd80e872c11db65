//! Decides what becomes of each access of one function.

use runtime_abi::sanitizer::{Counts, Outcome};

use super::groups::{Group, Grouper};
use super::ignore::{Ignore, source_name, source_of};
use crate::find::access::{self, Access, Effect, Width};
use crate::find::calls::{self, Call, Callee};
use crate::flow::values::{Definition, Value};
use crate::read::syntax::{Atom, Space};
use crate::trace::code::Code;
use crate::trace::origins::{Origin, Origins};
use crate::trace::steps::{Root, alignment_mask};

pub struct Plan<'m, 'a> {
    pub code: Code<'m, 'a>,
    pub origins: Origins,
    pub groups: Vec<Group<'a>>,
    pub calls: Vec<Call<'a>>,
    pub counts: Counts,
    /// For each value that is a variable's address plus a constant, those two.
    fixed: Vec<Option<(usize, i64)>>,
}

impl<'m, 'a> Plan<'m, 'a> {
    pub fn of(code: Code<'m, 'a>, ignore: &dyn Ignore) -> Self {
        let mut plan = Self {
            origins: Origins::of(&code),
            fixed: fixed_addresses(&code),
            code,
            groups: Vec::new(),
            calls: Vec::new(),
            counts: Counts::default(),
        };
        let (module, function, body) = (plan.code.module, plan.code.function, plan.code.body);
        let source =
            |position: usize| source_of(module, function, body.instructions[position].place);
        let sources = || {
            (0..body.instructions.len())
                .map(source)
                .map(|(name, file)| (name.into(), file.into()))
                .collect()
        };
        let file = if body.instructions.is_empty() {
            ""
        } else {
            source(0).1
        };
        let is_listed = ignore.has_function(source_name(function.name), file, &sources);

        let mut grouper = Grouper::default();
        for (block, range) in plan.code.graph.blocks.iter().enumerate() {
            grouper.cut();
            plan.calls.extend(calls::find(module, body, range.clone()));
            for position in range.clone() {
                let instruction = &body.instructions[position];
                let is_ignored =
                    || is_listed || ignore.has_code(source(position).0, source(position).1);
                match access::effect(position, instruction) {
                    Effect::None if instruction.name == "call" => grouper.cut(),
                    Effect::None => {}
                    Effect::Unknown => plan.counts.add(
                        if is_ignored() {
                            Outcome::Ignored
                        } else {
                            Outcome::BuiltIn
                        },
                        1,
                    ),
                    Effect::Accesses(all) => {
                        for access in all {
                            let number =
                                |atom| plan.code.number(plan.code.values.read(position, atom));
                            let access = access.with_sizes(&body.registers).with_constant(number);
                            let Some((mut outcome, origin)) = plan.judge(&access, ignore) else {
                                continue;
                            };
                            if outcome != Outcome::Proved && is_ignored() {
                                outcome = Outcome::Ignored;
                            } else if outcome == Outcome::Checked {
                                grouper.add(&plan.code, block, access, origin);
                            }
                            plan.counts.add(outcome, 1);
                        }
                    }
                }
            }
        }
        plan.groups = grouper.groups;
        plan
    }

    /// Whether it may run checks.
    pub fn has_work(&self) -> bool {
        !self.groups.is_empty() || self.calls.iter().any(|call| call.callee != Callee::Other)
    }

    /// Gives `None` for what only passes an argument or a result.
    fn judge(&self, access: &Access<'a>, ignore: &dyn Ignore) -> Option<(Outcome, Origin)> {
        let code = &self.code;
        let base = code.values.read(access.instruction, access.base);
        let is_slot = access.space == Space::Param && !matches!(access.base, Atom::Register(_));
        if is_slot
            || code
                .parameter_at(access.instruction, access.base, access.offset)
                .is_some()
        {
            return None;
        }
        let origin = self.origins.get(base);
        let is_own = code.function.is_kernel && matches!(origin, Origin::One(Root::Variable(_)));
        let outcome = match origin {
            _ if matches!(access.space, Space::Cluster | Space::Param) => Outcome::Unknown,
            _ if !matches!(code.size(base), 4 | 8)
                || access.space.is_flat() && code.size(base) != 8 =>
            {
                Outcome::Unknown
            }
            Origin::Nothing | Origin::Integer | Origin::Lost => Outcome::Unknown,
            _ if access.lanes.is_some() && !is_own => Outcome::BuiltIn,
            Origin::One(Root::Variable(at)) => self.judge_variable(access, base, at, ignore),
            Origin::One(Root::Argument(_) | Root::Loaded(_)) if !access.space.is_flat() => {
                Outcome::Unknown
            }
            Origin::One(_) | Origin::Several => Outcome::Checked,
        };
        let is_word = outcome == Outcome::Checked
            && access.width == Width::Fixed(4)
            && self.is_rounded_to_word(base);
        Some((if is_word { Outcome::BuiltIn } else { outcome }, origin))
    }

    fn judge_variable(
        &self,
        access: &Access<'a>,
        base: Value,
        at: usize,
        ignore: &dyn Ignore,
    ) -> Outcome {
        let variable = &self.code.module.variables[at];
        let is_inside = || {
            let start = u64::try_from(self.fixed[base]?.1 + access.offset).ok()?;
            let Width::Fixed(width) = access.width else {
                return None;
            };
            Some(start + width <= variable.size?)
        };
        if access.space != Space::Generic && access.space != variable.space {
            Outcome::Unknown
        } else if is_inside() == Some(true) {
            Outcome::Proved
        } else if ignore.has_variable(source_name(variable.name)) {
            Outcome::Ignored
        } else if !variable.is_sized() {
            Outcome::Unsized
        } else {
            Outcome::Checked
        }
    }

    /// Whether an address is that of the word around a byte or a half, which may well pass a block's end.
    fn is_rounded_to_word(&self, mut value: Value) -> bool {
        let code = &self.code;
        for _ in 0..4 {
            let Some((position, instruction)) = code.source(value) else {
                break;
            };
            let second = code.operand(position, 2);
            match instruction.name {
                "mov" | "cvta" | "cvt" => value = code.operand(position, 1),
                "and" => {
                    return alignment_mask(code, second, code.size(value)) == Some(4);
                }
                "sub" => {
                    let mask = code.source(second).filter(|(_, mask)| mask.name == "and");
                    return mask.is_some_and(|(at, _)| {
                        matches!(code.number(code.operand(at, 2)), Some(2 | 3))
                    });
                }
                _ => break,
            }
        }
        false
    }
}

fn fixed_addresses(code: &Code<'_, '_>) -> Vec<Option<(usize, i64)>> {
    let mut all: Vec<Option<(usize, i64)>> = Vec::new();
    for (value, definition) in code.values.all.iter().enumerate() {
        let moved = |from: Value, by: i64| {
            let (variable, offset) = (*all.get(from)?)?;
            Some((
                variable,
                i32::try_from(offset.checked_add(by)?).ok()?.into(),
            ))
        };
        let fixed = match (definition, code.source(value), code.anchor(value)) {
            (Definition::Given(Atom::Variable(at)), ..) => Some((*at, 0)),
            (_, _, (anchor, distance)) if anchor != value => moved(anchor, distance),
            (_, Some((position, instruction)), _)
                if matches!(instruction.name, "mov" | "cvta" | "cvt") =>
            {
                let source = instruction
                    .operands
                    .get(1)
                    .filter(|_| instruction.results().len() == 1);
                source.and_then(|source| {
                    moved(code.values.read(position, source.only()), source.offset)
                })
            }
            _ => None,
        };
        all.push(fixed);
    }
    all
}
