//! Points the calls of a copy at other copies, and passes them bounds.

use super::bounds::{self, Bounds, three};
use super::text::{Edits, spelled};
use crate::plan::function::Plan;
use crate::plan::program::{Program, Target, word};
use crate::read::syntax::Form;

pub fn name_of(program: &Program<'_, '_>, target: Target) -> String {
    match target {
        Target::Copy(at) => format!("__devsan_checked_{}", program.module.functions[at].name),
        Target::Export(at) => format!("__devsan_export_{}", program.module.functions[at].name),
        Target::Dispatcher(shape) => format!("__devsan_dispatch_{shape}"),
    }
}

/// `declarations` gets those of the registers that this takes.
pub fn redirect<'a>(
    program: &Program<'_, 'a>,
    plan: &Plan<'_, 'a>,
    bounds: &Bounds<'_, '_, 'a>,
    edits: &mut Edits,
    declarations: &mut String,
) {
    let (code, mut declared) = (&plan.code, 0);
    for call in &plan.calls {
        let Some(target) = program.target(plan, call) else {
            continue;
        };
        let instruction = &code.body.instructions[call.instruction];
        let own = instruction
            .operands
            .get(call.operand + 1)
            .filter(|list| list.form == Form::List && !list.atoms.is_empty());
        let mut arguments = Vec::from_iter(
            own.map(|list| code.module.text[list.span.start + 1..list.span.end - 1].to_owned()),
        );
        arguments.push("%ds_launch".to_owned());
        for (index, position) in program.taken_by(target).into_iter().enumerate() {
            let (passed, mut out) = (three(&format!("%ds_passed{index}")), String::new());
            if index == declared {
                *declarations += &format!(".reg .b64 {};\n", passed.join(", "));
                declared += 1;
            }
            bounds::copy(
                &mut out,
                "",
                &passed,
                &bounds.of(word(plan, call, position).unwrap_or_default()),
            );
            let store = call.words[position].map_or(call.instruction, |(store, _)| store);
            edits.insert(code.body.instructions[store].span.start, out);
            arguments.extend(passed);
        }
        if let Target::Dispatcher(_) = target {
            arguments.push(spelled(code.body, instruction.plain(call.operand)));
        }
        let span = instruction.operands[call.operand].span.start..instruction.span.end;
        edits.replace(
            span,
            format!("{}, ({});", name_of(program, target), arguments.join(", ")),
        );
    }
}
