//! The checks without a branch, and the code that reports their first fault when a thread ends.
//!
//! `%ds_fault` is zero, or twice the position of a group's members plus a rank. An access that the judge
//! may yet allow is carried out, and has the low rank, so that a fault which is certain takes its place.

use runtime_abi::sanitizer::{Root as Argument, Tag, Verdict};

use super::bounds::{self, Bounds, three};
use super::text::{Edits, prefix, put, spelled};
use super::{guard, immediate};
use crate::find::access::{Access, Width};
use crate::find::calls::is_fatal;
use crate::plan::function::Plan;
use crate::plan::groups::Group;
use crate::plan::needs::Needs;
use crate::read::syntax::{Space, Variable};
use crate::tables::support::{MEMBER_SIZE, SETTLE_GRANTED};
use crate::trace::code::Code;
use crate::trace::origins::Origin;
use crate::trace::steps::Root;

const CERTAIN: usize = 1 << 31;
const DOUBTFUL: usize = 1;

/// How the registers begin that have the bounds of a fault through one of several arguments.
const CHOSEN: &str = "%ds_chosen";

/// What a check compares with, and whether it does so in 32 bits. With no root, that is one of several arguments.
pub type Kind = (Option<Root>, bool);

/// For each group, its kind if it can have such a check. `granted` are the twin's roots.
pub fn kinds(plan: &Plan<'_, '_>, granted: &[Argument]) -> Vec<Option<Kind>> {
    let is_granted = |root: &Root| matches!(root, Root::Argument(argument) if granted.binary_search(argument).is_ok());
    let is_choice =
        |group: &&Group<'_>| group.origin == Origin::Several && group.first().space.is_flat();
    let choices = Needs::of(
        plan,
        plan.groups.iter().filter(is_choice).map(|group| group.base),
    );
    let chooses_arguments = plan.code.function.is_kernel && choices.roots.iter().all(is_granted);
    let kind = |group: &Group<'_>| match group.origin {
        Origin::One(root @ Root::Variable(_)) if plan.code.function.is_kernel => {
            Some((Some(root), plan.code.size(group.base) == 4))
        }
        Origin::One(root) if is_granted(&root) => Some((Some(root), false)),
        _ => (chooses_arguments && is_choice(&group)).then_some((None, false)),
    };
    plan.groups.iter().map(kind).collect()
}

/// The distance within a group whose offset a failed check notes.
pub fn noted(group: &Group<'_>, kind: Option<Kind>) -> i64 {
    if matches!(kind, Some((Some(Root::Variable(_)), _))) {
        group.low
    } else {
        group.high
    }
}

pub fn open(out: &mut String) {
    put!(out, ".reg .b64 {};", three(CHOSEN).join(", "));
    bounds::copy(out, "", &three(CHOSEN), &["0"; 3].map(String::from));
    put!(
        out,
        ".reg .b32 %ds_fault, %ds_fault_narrow, %ds_fault_width, %ds_rank, %ds_narrow;\n.reg .b64 %ds_fault_offset;"
    );
    put!(
        out,
        ".reg .pred %ds_first, %ds_traps;\nmov.u32 %ds_fault, 0;"
    );
    put!(
        out,
        "mov.u32 %ds_fault_narrow, 0;\nmov.u32 %ds_fault_width, 0;\nmov.u64 %ds_fault_offset, 0;"
    );
}

/// Sets `skip` if the group must not run. Its members start at position `first` of their table.
pub fn check(
    out: &mut String,
    code: &Code<'_, '_>,
    group: &Group<'_>,
    (root, is_narrow): Kind,
    bounds: &Bounds<'_, '_, '_>,
    skip: &str,
    first: usize,
) {
    let (address, all) = (guard::base(out, code, group).0, bounds.of(group.base));
    if let Some(Root::Variable(at)) = root {
        compare_with_variable(out, code, group, &code.module.variables[at], &address, skip);
        guard::test_activity(out, code, group, &[skip]);
        put!(
            out,
            "setp.ge.and.s32 %ds_first, %ds_fault, 0, {skip};\n@%ds_first mov.u32 %ds_fault, {:#x};",
            CERTAIN + 2 * first
        );
    } else {
        // The tags of certain verdicts are the least of all objects, if read with a sign.
        let doubtful = (Tag::of(Verdict::Inner).to_word() >> 32) as i32;
        guard::compare(out, code, group, &address, &all);
        put!(
            out,
            "mov.b64 {{%ds_narrow, %ds_word}}, {};\nsetp.lt.and.s32 {skip}, %ds_word, {doubtful}, %ds_bad;",
            all[2]
        );
        guard::test_alignment(out, group, &address, &[skip, "%ds_bad"]);
        guard::test_activity(out, code, group, &[skip, "%ds_bad"]);
        put!(
            out,
            "selp.u32 %ds_rank, {CERTAIN:#x}, {DOUBTFUL}, {skip};\nsetp.lt.and.u32 %ds_first, %ds_fault, %ds_rank, %ds_bad;"
        );
        put!(
            out,
            "@%ds_first add.u32 %ds_fault, %ds_rank, {};",
            2 * first
        );
    }
    if root.is_none() {
        bounds::copy(out, "@%ds_first ", &three(CHOSEN), &all);
    }
    match is_narrow {
        true => put!(out, "@%ds_first mov.u32 %ds_fault_narrow, %ds_narrow;"),
        false => put!(out, "@%ds_first mov.u64 %ds_fault_offset, %ds_offset;"),
    }
    if matches!(group.first().width, Width::Scaled { .. }) {
        put!(out, "@%ds_first mov.u32 %ds_fault_width, %ds_width;");
    }
}

/// The register for a variable's address, and the one for an offset into it.
fn registers(bits: usize) -> (&'static str, &'static str) {
    if bits == 32 {
        ("%ds_word", "%ds_narrow")
    } else {
        ("%ds_left", "%ds_offset")
    }
}

fn compare_with_variable(
    out: &mut String,
    code: &Code<'_, '_>,
    group: &Group<'_>,
    variable: &Variable<'_>,
    address: &str,
    skip: &str,
) {
    let bits = 8 * code.size(group.base);
    let (start, offset) = registers(bits);
    address_of(out, group, variable, bits);
    put!(
        out,
        "sub.s{bits} {offset}, {address}, {start};\nadd.s{bits} {offset}, {offset}, {};",
        group.low
    );
    let (is_scaled, span) = (guard::width(out, code, group), group.high - group.low);
    match variable.size.map(u64::cast_signed) {
        Some(size) if !is_scaled => put!(
            out,
            "setp.ge.u{bits} {skip}, {offset}, {};",
            (size - span + 1).max(0)
        ),
        Some(size) if size >> 31 != 0 => {
            put!(
                out,
                "cvt.u64.u32 %ds_wide, %ds_width;\nsub.s64 %ds_wide, {size}, %ds_wide;\nsetp.gt.u64 {skip}, %ds_offset, %ds_wide;"
            );
        }
        size => {
            put!(
                out,
                "mov.u32 %ds_rank, {};",
                size.map_or("%dynamic_smem_size".to_owned(), |size| size.to_string())
            );
            put!(
                out,
                "sub.s32 %ds_rank, %ds_rank, {};",
                if is_scaled {
                    "%ds_width".to_owned()
                } else {
                    span.to_string()
                }
            );
            put!(
                out,
                "add.s32 %ds_rank, %ds_rank, 1;\nmax.s32 %ds_rank, %ds_rank, 0;"
            );
            match bits {
                32 => put!(out, "setp.ge.u32 {skip}, {offset}, %ds_rank;"),
                _ => put!(
                    out,
                    "cvt.u64.u32 %ds_wide, %ds_rank;\nsetp.ge.u64 {skip}, {offset}, %ds_wide;"
                ),
            }
        }
    }
}

/// Puts a variable's address, in the space of a group, into the register for that.
fn address_of(out: &mut String, group: &Group<'_>, variable: &Variable<'_>, bits: usize) {
    let start = registers(bits).0;
    put!(out, "mov.u{bits} {start}, {};", variable.name);
    if group.first().space == Space::Generic {
        put!(out, "cvta.{}.u64 {start}, {start};", variable.space.name());
    }
}

/// What the rows of a matrix in shared memory need.
const MATRIX_ALIGNMENT: u64 = 16;

/// Points a bad group at its variable's start in place of skipping it, if that can be done and pays.
///
/// ptxas can then still join neighbouring loads. And no thread can leave out what its warp does together.
pub fn redirect(
    out: &mut String,
    edits: &mut Edits,
    code: &Code<'_, '_>,
    group: &Group<'_>,
    kind: Kind,
    skip: &str,
) -> bool {
    let (Some(Root::Variable(at)), _) = kind else {
        return false;
    };
    let (variable, bits) = (&code.module.variables[at], 8 * code.size(group.base));
    let slack = (group.low - group.anchor).rem_euclid(group.alignment.cast_signed());
    let span = (slack + group.high - group.low).cast_unsigned();
    let has_room = variable.size >= Some(span) && variable.alignment >= group.alignment;
    let pays = group.members.len() > 1
        && variable.space != Space::Global
        && has_room
        && guard::only_loads(code, group);
    // Behind a guard, each load of a matrix would keep registers of its own.
    let loads_matrix = |(access, _): &(Access<'_>, i64)| {
        let instruction = &code.body.instructions[access.instruction];
        instruction.name == "wmma" && instruction.has("load")
    };
    let is_of_matrices = variable.space == Space::Shared
        && variable.alignment >= MATRIX_ALIGNMENT
        && variable.size.is_none_or(|size| size >= span)
        && group.members.iter().all(loads_matrix);
    if !pays && !is_of_matrices && group.first().lanes.is_none() {
        return false;
    }
    if is_of_matrices && variable.size.is_none() {
        // With so little dynamic memory, those loads would fault wherever they start. The report goes first.
        put!(
            out,
            "mov.u32 %ds_word, %dynamic_smem_size;\nsetp.lt.and.u32 %ds_bad, %ds_word, {span}, {skip};"
        );
        put!(out, "mov.pred %ds_traps, 1;\n@%ds_bad bra $ds_report;");
    }
    let (address, start, register) = (
        guard::base(out, code, group).0,
        registers(bits).0,
        format!("{skip}_to{bits}"),
    );
    address_of(out, group, variable, bits);
    put!(
        out,
        "add.s{bits} {start}, {start}, {};\nselp.b{bits} {register}, {start}, {address}, {skip};",
        slack - group.low
    );
    for (access, distance) in &group.members {
        let operand = &code.body.instructions[access.instruction].operands[access.operand];
        edits.replace(operand.span.clone(), format!("[{register}+{distance}]"));
    }
    true
}

/// Sends each thread that has a fault to the report before it ends.
///
/// A jump to a `ret` becomes one itself, so that threads which leave early wait for no others.
pub fn intercept(edits: &mut Edits, code: &Code<'_, '_>) {
    let all = &code.body.instructions;
    let ends = |position: usize| {
        all.get(position)
            .is_none_or(|at| matches!(at.name, "ret" | "exit") && at.guard.is_none())
    };
    for instruction in all {
        let is_end = matches!(instruction.name, "ret" | "exit")
            || instruction.name == "bra" && instruction.targets.iter().all(|&to| ends(to));
        if !is_end && !is_fatal(instruction) {
            continue;
        }
        let mut out = String::new();
        let (test, guard) = (
            if is_end { "ne" } else { "lt" },
            instruction.guard.map(|guard| spelled(code.body, guard)),
        );
        match &guard {
            Some(guard) => put!(out, "setp.{test}.and.s32 %ds_bad, %ds_fault, 0, {guard};"),
            None => put!(out, "setp.{test}.s32 %ds_bad, %ds_fault, 0;"),
        }
        put!(
            out,
            "mov.pred %ds_traps, {};\n@%ds_bad bra $ds_report;",
            u8::from(!is_end)
        );
        if is_end {
            edits.replace(
                instruction.span.clone(),
                format!("{out}{}ret;", prefix(code.body, instruction.guard)),
            );
        } else {
            edits.insert(start_of_call(code, instruction), out);
        }
    }
}

/// No jump may come between a call and the stores of its arguments.
fn start_of_call(code: &Code<'_, '_>, call: &crate::read::syntax::Instruction<'_>) -> usize {
    let before = &code.body.instructions[..code
        .body
        .instructions
        .partition_point(|at| at.start < call.start)];
    let stores = before
        .iter()
        .rev()
        .take_while(|at| call.guard.is_none() && at.name == "st" && at.space() == Space::Param);
    stores.last().unwrap_or(call).span.start
}

/// The end of the twin. `starts` has the position in `table` of the first members of each kind, in order.
pub fn close(out: &mut String, bounds: &Bounds<'_, '_, '_>, table: &str, starts: &[(usize, Kind)]) {
    let found = three("%ds_found");
    put!(
        out,
        "\nsetp.eq.u32 %ds_bad, %ds_fault, 0;\n@%ds_bad ret;\nmov.pred %ds_traps, 0;\n$ds_report:"
    );
    put!(
        out,
        ".reg .b64 {};\nbfe.u32 %ds_rank, %ds_fault, 1, 30;",
        found.join(", ")
    );
    for (index, &(first, (root, is_narrow))) in starts.iter().enumerate() {
        let guard = if index == 0 { "" } else { "@%ds_go " };
        put!(out, "setp.ge.u32 %ds_go, %ds_rank, {first};");
        bounds::copy(
            out,
            guard,
            &found,
            &three(&root.map_or(CHOSEN.to_owned(), |root| bounds.stem(root))),
        );
        match is_narrow {
            true => put!(out, "{guard}cvt.s64.s32 %ds_offset, %ds_fault_narrow;"),
            false => put!(out, "{guard}mov.b64 %ds_offset, %ds_fault_offset;"),
        }
    }
    put!(
        out,
        "mov.u64 %ds_left, {table};\nmad.wide.u32 %ds_left, %ds_rank, {MEMBER_SIZE}, %ds_left;"
    );
    immediate::settle(out, SETTLE_GRANTED, "%ds_offset", &found, "%ds_fault_width");
    put!(out, "@%ds_traps trap;\nret;");
}
