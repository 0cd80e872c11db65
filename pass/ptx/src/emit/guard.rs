//! What both kinds of check share: their conditions, and the skipping of accesses.

use std::collections::BTreeMap;

use runtime_abi::sanitizer::Access as Direction;

use super::bounds::Three;
use super::text::{Edits, prefix, put, spelled};
use crate::find::access::Width;
use crate::plan::groups::Group;
use crate::read::syntax::{Atom, Register};
use crate::trace::code::Code;

/// The register of a group's first access, and its size in bits. A variable is moved into one first.
pub fn base(out: &mut String, code: &Code<'_, '_>, group: &Group<'_>) -> (String, usize) {
    match group.first().base {
        Atom::Variable(at) => {
            put!(
                out,
                "mov.u64 %ds_address, {};",
                code.module.variables[at].name
            );
            if group.first().space == crate::read::syntax::Space::Generic {
                put!(
                    out,
                    "cvta.{}.u64 %ds_address, %ds_address;",
                    code.module.variables[at].space.name()
                );
            }
            ("%ds_address".to_owned(), 64)
        }
        atom => (spelled(code.body, atom), 8 * code.size(group.base)),
    }
}

/// If a group's width is known only at run time, puts it in `%ds_width`.
pub fn width(out: &mut String, code: &Code<'_, '_>, group: &Group<'_>) -> bool {
    let Width::Scaled {
        factor,
        register,
        more,
    } = group.first().width
    else {
        return false;
    };
    put!(
        out,
        "mad.lo.u32 %ds_width, {}, {factor}, {more};",
        spelled(code.body, register)
    );
    true
}

/// Sets `%ds_offset` to the distance from the start of the bounds to the group's `high`, and `%ds_bad` to
/// whether the group lies outside them.
pub fn compare(
    out: &mut String,
    code: &Code<'_, '_>,
    group: &Group<'_>,
    address: &str,
    [start, size, _]: &Three,
) {
    put!(
        out,
        "sub.s64 %ds_offset, {address}, {start};\nadd.s64 %ds_offset, %ds_offset, {};",
        group.high
    );
    put!(out, "setp.gt.u64 %ds_bad, %ds_offset, {size};");
    if width(out, code, group) {
        put!(
            out,
            "sub.s64 %ds_left, {size}, %ds_offset;\ncvt.u64.u32 %ds_wide, %ds_width;\nsetp.lt.or.u64 %ds_bad, %ds_left, %ds_wide, %ds_bad;"
        );
    } else {
        put!(
            out,
            "setp.lt.or.u64 %ds_bad, %ds_offset, {}, %ds_bad;",
            group.high - group.low
        );
    }
}

/// Sets each of `predicates` if the group is misaligned.
pub fn test_alignment(out: &mut String, group: &Group<'_>, address: &str, predicates: &[&str]) {
    if group.alignment > 1 {
        let wanted = group.anchor.wrapping_neg().cast_unsigned() % group.alignment;
        put!(
            out,
            "cvt.u32.u64 %ds_word, {address};\nand.b32 %ds_word, %ds_word, {};",
            group.alignment - 1
        );
        predicates.iter().for_each(|predicate| {
            put!(
                out,
                "setp.ne.or.u32 {predicate}, %ds_word, {wanted}, {predicate};"
            )
        });
    }
}

/// Clears each of `predicates` if the group touches nothing in this thread.
pub fn test_activity(
    out: &mut String,
    code: &Code<'_, '_>,
    group: &Group<'_>,
    predicates: &[&str],
) {
    let access = group.first();
    let mut require = |test: String| {
        put!(out, "{test};");
        predicates
            .iter()
            .for_each(|predicate| put!(out, "and.pred {predicate}, {predicate}, %ds_go;"));
    };
    let guard = code.body.instructions[access.instruction].guard;
    for (atom, wanted) in guard
        .map(|guard| (guard, true))
        .into_iter()
        .chain(access.unless.map(|unless| (unless, false)))
    {
        require(truth(code, atom, wanted));
    }
    if let Some(lanes @ ..32) = access.lanes {
        require(format!(
            "mov.u32 %ds_word, %laneid;\nsetp.lt.u32 %ds_go, %ds_word, {lanes}"
        ));
    }
    if matches!(access.width, Width::Scaled { .. }) {
        require("setp.ne.u32 %ds_go, %ds_width, 0".to_owned());
    }
}

/// An instruction that sets `%ds_go` to whether a predicate is as `wanted`.
fn truth(code: &Code<'_, '_>, atom: Atom<'_>, wanted: bool) -> String {
    let name = spelled(code.body, atom);
    let opcode = if name.starts_with('!') == wanted {
        "not"
    } else {
        "mov"
    };
    format!("{opcode}.pred %ds_go, {}", name.trim_start_matches('!'))
}

/// For each instruction, the predicates under which it is skipped.
#[derive(Default)]
pub struct Skips(BTreeMap<usize, Vec<String>>);

impl Skips {
    pub fn add(&mut self, group: &Group<'_>, predicate: &str) {
        for (access, _) in &group.members {
            self.0
                .entry(access.instruction)
                .or_default()
                .push(predicate.to_owned());
        }
    }

    /// This comes after the checks, whose code it follows.
    pub fn apply(self, code: &Code<'_, '_>, edits: &mut Edits) {
        for (position, predicates) in self.0 {
            let (instruction, mut out) = (&code.body.instructions[position], String::new());
            let is_read = |register: Register| {
                instruction.operands[1..]
                    .iter()
                    .any(|operand| operand.atoms.contains(&Atom::Register(register)))
            };
            for &atom in instruction.results() {
                if let Atom::Register(register) = atom
                    && let (name, size @ (2 | 4 | 8)) = code.body.registers[register]
                {
                    // Without a guard, ptxas sees that the old value is dead.
                    let is_live = instruction.guard.is_some() || is_read(register);
                    let guard = if is_live {
                        format!("@{} ", predicates[0])
                    } else {
                        String::new()
                    };
                    put!(out, "{guard}mov.b{} {name}, 0;", 8 * size);
                }
            }
            if let ([only], None) = (&predicates[..], instruction.guard) {
                out += &format!("@!{only} ");
            } else {
                put!(
                    out,
                    "mov.pred %ds_go, 0;\n{}mov.pred %ds_go, 1;",
                    prefix(code.body, instruction.guard)
                );
                predicates
                    .iter()
                    .for_each(|predicate| put!(out, "@{predicate} mov.pred %ds_go, 0;"));
                out += "@%ds_go ";
            }
            edits.replace(instruction.span.start..instruction.start, out);
        }
    }
}

/// Whether a group only loads, and does so in every thread that gets there.
pub fn only_loads(code: &Code<'_, '_>, group: &Group<'_>) -> bool {
    group.members.iter().all(|(access, _)| {
        let instruction = &code.body.instructions[access.instruction];
        access.direction == Direction::Read
            && instruction.name == "ld"
            && instruction.guard.is_none()
            && !instruction.has("volatile")
    })
}
