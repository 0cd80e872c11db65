//! Writes the headers of checked functions, and the small ones that only pass a call on.

use super::bounds::{parameter_stem, three};
use super::calls::name_of;
use super::text::put;
use crate::plan::program::{Program, Target};
use crate::read::syntax::{Linkage, Prototype, Variable};

/// The names of the parameters that a copy has beyond its function's.
pub fn added(taken: impl IntoIterator<Item = usize>) -> Vec<String> {
    let bounds = taken
        .into_iter()
        .flat_map(|position| three(&parameter_stem(position)));
    ["__devsan_launch".to_owned()]
        .into_iter()
        .chain(bounds)
        .collect()
}

/// `own` are the declarations of the function's parameters.
pub fn parameter_list(own: &str, added: &[String]) -> String {
    let added = added.iter().map(|name| format!(".param .b64 {name}"));
    format!(
        "({})",
        Vec::from_iter(
            [own.to_owned()]
                .into_iter()
                .filter(|own| !own.is_empty())
                .chain(added)
        )
        .join(",\n")
    )
}

fn declared(parameter: &Variable<'_>, name: &str) -> String {
    let size = parameter.size.unwrap_or(0);
    match parameter.is_array {
        true => format!(".param .align {} .b8 {name}[{size}]", parameter.alignment),
        false => format!(".param .b{} {name}", 8 * size),
    }
}

fn list(all: &[Variable<'_>], name: impl Fn(usize) -> String) -> String {
    Vec::from_iter(
        all.iter()
            .enumerate()
            .map(|(position, one)| declared(one, &name(position))),
    )
    .join(", ")
}

fn in_parentheses(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("({text}) ")
    }
}

/// All before the body or the semicolon.
pub fn header(program: &Program<'_, '_>, target: Target) -> String {
    let (prototype, mut added) = (program.prototype(target), added(program.taken_by(target)));
    let (results, parameters) = match target {
        Target::Copy(_) => (
            prototype.results_text.to_owned(),
            prototype.parameters_text.to_owned(),
        ),
        _ => (
            list(&prototype.results, |at| format!("__devsan_out{at}")),
            list(&prototype.parameters, |at| format!("__devsan_in{at}")),
        ),
    };
    let linkage = match target {
        Target::Export(at) if program.module.functions[at].linkage == Linkage::Visible => {
            ".visible "
        }
        Target::Export(_) => ".weak ",
        _ => "",
    };
    added.extend(matches!(target, Target::Dispatcher(_)).then(|| "__devsan_callee".to_owned()));
    format!(
        "{linkage}.func {}{}{}",
        in_parentheses(&results),
        name_of(program, target),
        parameter_list(&parameters, &added)
    )
}

/// The body of an export or a dispatcher.
///
/// The export of a function that is only declared is weak, and serves if that function's file has no checks.
pub fn body(out: &mut String, program: &Program<'_, '_>, target: Target) {
    let prototype = program.prototype(target);
    put!(
        out,
        "{{\n.reg .b64 %ds_part, %ds_callee;\n.reg .pred %ds_go;"
    );
    for name in added(program.taken_by(target)) {
        put!(out, ".reg .b64 %{name};\nld.param.u64 %{name}, [{name}];");
    }
    let to_copy = |out: &mut String, at: usize| {
        let passed = added(program.taken_by(Target::Copy(at)))
            .into_iter()
            .map(|name| format!("%{name}"));
        pass_on(
            out,
            prototype,
            &name_of(program, Target::Copy(at)),
            passed.collect(),
            "",
        );
    };
    match target {
        Target::Dispatcher(shape) => {
            put!(out, "ld.param.u64 %ds_callee, [__devsan_callee];");
            for &at in &program.pointed_at[shape] {
                put!(
                    out,
                    "mov.u64 %ds_part, {};\nsetp.ne.u64 %ds_go, %ds_part, %ds_callee;",
                    program.module.functions[at].name
                );
                put!(out, "@%ds_go bra $ds_not{at};");
                to_copy(out, at);
                put!(out, "$ds_not{at}:");
            }
            let [results, parameters] = [&prototype.results, &prototype.parameters]
                .map(|all| list(all, |_| "_".to_owned()));
            put!(
                out,
                "$ds_prototype: .callprototype {}_ ({parameters});",
                in_parentheses(&results)
            );
            pass_on(out, prototype, "%ds_callee", Vec::new(), ", $ds_prototype");
        }
        Target::Copy(at) | Target::Export(at) if program.takes[at].is_some() => to_copy(out, at),
        Target::Copy(at) | Target::Export(at) => pass_on(
            out,
            prototype,
            program.module.functions[at].name,
            Vec::new(),
            "",
        ),
    }
    put!(out, "}}");
}

/// Calls `callee` with the function's own arguments and some `more`, and returns its result.
fn pass_on(
    out: &mut String,
    prototype: &Prototype<'_>,
    callee: &str,
    more: Vec<String>,
    tail: &str,
) {
    let names = |stem: &str, count: usize| {
        Vec::from_iter((0..count).map(|at| format!("__devsan_{stem}{at}")))
    };
    let (arguments, results) = (
        names("argument", prototype.parameters.len()),
        names("result", prototype.results.len()),
    );
    put!(out, "{{");
    for (one, name) in prototype
        .parameters
        .iter()
        .zip(&arguments)
        .chain(prototype.results.iter().zip(&results))
    {
        put!(out, "{};", declared(one, name));
    }
    copy(
        out,
        &prototype.parameters,
        &names("in", arguments.len()),
        &arguments,
    );
    let receiver = if results.is_empty() {
        String::new()
    } else {
        format!("({}), ", results.join(", "))
    };
    put!(
        out,
        "call {receiver}{callee}, ({}){tail};",
        [arguments, more].concat().join(", ")
    );
    copy(
        out,
        &prototype.results,
        &results,
        &names("out", results.len()),
    );
    put!(out, "}}\nret;");
}

fn copy(out: &mut String, all: &[Variable<'_>], from: &[String], to: &[String]) {
    for (one, (from, to)) in all.iter().zip(from.iter().zip(to)) {
        let size = one.size.unwrap_or(0);
        let step = 1 << (size | one.alignment | 8).trailing_zeros();
        for offset in (0..size).step_by(step) {
            put!(
                out,
                "ld.param.b{0} %ds_part, [{from}+{offset}];\nst.param.b{0} [{to}+{offset}], %ds_part;",
                8 * step
            );
        }
    }
}
