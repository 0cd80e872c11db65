//! Keeps the bounds of roots, and of values with several, in registers.
//!
//! Bounds are a start in the generic space, a size, and the object that a report names.

use std::collections::BTreeMap;

use runtime_abi::sanitizer::{Root as Argument, Tag, UNBOUNDED};

use super::text::{Edits, prefix, put, spelled};
use crate::flow::values::{Definition, Value};
use crate::plan::function::Plan;
use crate::plan::needs::Needs;
use crate::read::syntax::{Atom, Register, Space};
use crate::tables::catalog::Keys;
use crate::tables::support::LOOK_UP;
use crate::trace::origins::Origin;
use crate::trace::steps::{Root, Step};

/// The names of three registers, or three constants.
pub type Three = [String; 3];

pub fn three(stem: &str) -> Three {
    ["start", "size", "object"].map(|part| format!("{stem}_{part}"))
}

fn unbounded() -> Three {
    [1 << 63, UNBOUNDED, 0].map(|word: u64| format!("{word:#x}"))
}

fn beside(register: Register) -> Three {
    three(&format!("%ds_beside{register}"))
}

pub fn copy(out: &mut String, guard: &str, to: &Three, from: &Three) {
    to.iter()
        .zip(from)
        .for_each(|(to, from)| put!(out, "{guard}mov.b64 {to}, {from};"));
}

pub struct Bounds<'p, 'm, 'a> {
    plan: &'p Plan<'m, 'a>,
    needs: &'p Needs,
    numbers: BTreeMap<Root, usize>,
}

impl<'p, 'm, 'a> Bounds<'p, 'm, 'a> {
    pub fn new(plan: &'p Plan<'m, 'a>, needs: &'p Needs) -> Self {
        Self {
            plan,
            needs,
            numbers: needs.roots.iter().copied().zip(0..).collect(),
        }
    }

    pub fn stem(&self, root: Root) -> String {
        format!("%ds_root{}", self.numbers[&root])
    }

    /// Those of a value, while its register holds it.
    pub fn of(&self, value: Value) -> Three {
        match (
            self.plan.origins.get(value),
            self.plan.code.values.register(value),
        ) {
            (Origin::One(root), _) => three(&self.stem(root)),
            (Origin::Several, Some(register)) => beside(register),
            _ => unbounded(),
        }
    }

    /// Declares the registers, and fills in what is known at the start. `granted` are a twin's roots.
    pub fn open(&self, out: &mut String, granted: &[Argument], keys: &mut Keys<'_, '_>) {
        let code = &self.plan.code;
        let mut registers = Vec::from_iter(
            self.needs
                .carried
                .iter()
                .filter_map(|&value| code.values.register(value)),
        );
        registers.sort_unstable();
        registers.dedup();
        for carried in registers.into_iter().map(beside) {
            put!(out, ".reg .b64 {};", carried.join(", "));
            copy(out, "", &carried, &unbounded());
        }
        for &root in &self.needs.roots {
            let all = three(&self.stem(root));
            let [start, size, object] = &all;
            put!(out, ".reg .b64 {};", all.join(", "));
            let mut receive = |stem: String| {
                all.iter()
                    .zip(three(&stem))
                    .for_each(|(register, parameter)| {
                        put!(out, "ld.param.u64 {register}, [{parameter}];")
                    });
            };
            match root {
                Root::Loaded(_) => copy(out, "", &all, &unbounded()),
                Root::Parameter(position) => receive(parameter_stem(position)),
                Root::Argument(argument) => {
                    let position = granted.binary_search(&argument);
                    position
                        .iter()
                        .for_each(|&position| receive(parameter_stem(position)));
                    let name = code.function.prototype.parameters[argument.parameter as usize].name;
                    put!(
                        out,
                        "ld.param.u64 %ds_address, [{name}+{}];",
                        argument.offset
                    );
                    match position {
                        // What a twin is given in place of the start is the root's distance from that.
                        Ok(_) => put!(out, "sub.s64 {start}, %ds_address, {start};"),
                        Err(_) => look_up(out, "", "%ds_address", &all),
                    }
                }
                Root::Variable(at) => match keys.object(at) {
                    None => copy(out, "", &all, &unbounded()),
                    Some(key) => {
                        let variable = &code.module.variables[at];
                        put!(
                            out,
                            "mov.u64 {start}, {};\ncvta.{}.u64 {start}, {start};",
                            variable.name,
                            variable.space.name()
                        );
                        put!(out, "mov.u64 {object}, {key};");
                        match variable.size {
                            Some(fixed) => put!(out, "mov.u64 {size}, {fixed};"),
                            None => put!(
                                out,
                                "mov.u32 %ds_word, %dynamic_smem_size;\ncvt.u64.u32 {size}, %ds_word;"
                            ),
                        }
                    }
                },
            }
        }
    }

    /// Looks up each loaded root, and moves carried bounds along with their values.
    pub fn follow(&self, edits: &mut Edits) {
        let code = &self.plan.code;
        let loaded = self.needs.roots.iter().filter_map(|root| match *root {
            Root::Loaded(value) => Some((value, true)),
            _ => None,
        });
        for (value, is_root) in loaded.chain(self.needs.carried.iter().map(|&value| (value, false)))
        {
            let Definition::Result {
                instruction: position,
                register,
                ..
            } = code.values.all[value]
            else {
                continue;
            };
            let instruction = &code.body.instructions[position];
            let (guard, mut out) = (prefix(code.body, instruction.guard), String::from("\n"));
            if is_root {
                look_up(
                    &mut out,
                    &guard,
                    code.body.registers[register].0,
                    &three(&self.stem(Root::Loaded(value))),
                );
            } else if let Some(choice) =
                self.choose_extreme(&guard, value, position, &beside(register))
            {
                edits.insert(instruction.span.start, choice);
                continue;
            } else {
                self.carry(&mut out, &guard, value, position, &beside(register));
            }
            // No call may come between a call and the loads of its result.
            let is_result = |at: &usize| {
                let load = &code.body.instructions[*at];
                load.name == "ld"
                    && load.space() == Space::Param
                    && matches!(
                        load.operands.get(1).map(|slot| slot.only()),
                        Some(Atom::Variable(_))
                    )
            };
            let last = (position..code.body.instructions.len())
                .take(64)
                .take_while(is_result)
                .last();
            edits.insert(
                code.body.instructions[last.unwrap_or(position)].span.end,
                out,
            );
        }
    }

    /// The bounds of a `min` or `max` of two pointers. This goes first, as the result may replace an operand.
    fn choose_extreme(
        &self,
        guard: &str,
        value: Value,
        position: usize,
        to: &Three,
    ) -> Option<String> {
        let (code, origins) = (&self.plan.code, &self.plan.origins);
        let instruction = &code.body.instructions[position];
        let (Origin::Several, Step::Choice(arms), "min" | "max", [ty], [_, a, b]) = (
            origins.get(value),
            &origins.steps[value],
            instruction.name,
            &instruction.qualifiers[..],
            &instruction.operands[..],
        ) else {
            return None;
        };
        let relation = if instruction.name == "min" {
            "le"
        } else {
            "ge"
        };
        let [a, b] = [a, b].map(|operand| &code.module.text[operand.span.clone()]);
        let mut out =
            format!("{{\n.reg .pred %ds_first;\nsetp.{relation}.{ty} %ds_first, {a}, {b};\n");
        let (first, second) = (self.of(arms[0]), self.of(arms[1]));
        for part in 0..3 {
            put!(
                out,
                "{guard}selp.b64 {}, {}, {}, %ds_first;",
                to[part],
                first[part],
                second[part]
            );
        }
        Some(out + "}\n")
    }

    fn carry(&self, out: &mut String, guard: &str, value: Value, position: usize, to: &Three) {
        let (origins, instruction) = (
            &self.plan.origins,
            &self.plan.code.body.instructions[position],
        );
        match (origins.get(value), &origins.steps[value]) {
            (Origin::Several, Step::Choice(arms)) if instruction.name == "selp" => {
                let (first, second) = (self.of(arms[0]), self.of(arms[1]));
                let choice = spelled(self.plan.code.body, instruction.plain(3));
                (0..3).for_each(|part| {
                    put!(
                        out,
                        "{guard}selp.b64 {}, {}, {}, {choice};",
                        to[part],
                        first[part],
                        second[part]
                    )
                });
            }
            (Origin::Several, _) => copy(
                out,
                guard,
                to,
                &origins
                    .followed(value)
                    .map_or_else(unbounded, |from| self.of(from)),
            ),
            _ => copy(out, guard, to, &self.of(value)),
        }
    }
}

/// How the three parameters with the bounds of a root or another parameter begin.
pub fn parameter_stem(position: usize) -> String {
    format!("__devsan_of{position}")
}

fn look_up(out: &mut String, guard: &str, root: &str, [start, size, object]: &Three) {
    put!(
        out,
        "{{\n.param .align 16 .b8 __devsan_found[16];\n.reg .b64 %ds_lead, %ds_room, %ds_root;\nmov.b64 %ds_root, {root};"
    );
    put!(
        out,
        "call (__devsan_found), {LOOK_UP}, (%ds_root, %ds_launch);\nld.param.v2.b64 {{%ds_lead, %ds_room}}, [__devsan_found];"
    );
    put!(
        out,
        "{guard}sub.s64 {start}, %ds_root, %ds_lead;\n{guard}mov.b64 {size}, %ds_room;"
    );
    put!(
        out,
        "and.b64 %ds_root, %ds_root, 0xffffffffffff;\n{guard}or.b64 {object}, %ds_root, {:#x};\n}}",
        Tag::ROOT
    );
}
