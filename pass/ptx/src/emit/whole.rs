//! Writes all that a module gains.

use indexmap::IndexSet;
use runtime_abi::sanitizer::Spare;

use super::copy::{Copy, Members};
use super::forward;
pub use super::text::Edits;
use super::text::put;
use crate::plan::kernel::{Twin, is_block_limit};
use crate::plan::program::{Program, Target};
use crate::tables::catalog::Keys;
use crate::tables::data::words;

/// The variables with the members of groups, and the functions.
#[derive(Default)]
pub struct Additions {
    pub tables: String,
    pub code: String,
}

impl Additions {
    pub fn add_functions<'a>(
        &mut self,
        program: &Program<'_, 'a>,
        targets: &IndexSet<Target>,
        keys: &mut Keys<'_, 'a>,
    ) {
        for &target in targets {
            put!(self.code, "{};", forward::header(program, target));
        }
        for &target in targets {
            put!(self.code, "{}", forward::header(program, target));
            match (target, keys.unit.clone()) {
                (Target::Copy(at), unit) => {
                    let plan = program.plans[at]
                        .as_ref()
                        .expect("only a function with a plan has a copy");
                    let members = self.declare(Members::of(
                        plan,
                        format!("__devsan_members_{unit}_{}", plan.code.function.name),
                        &[],
                        keys,
                    ));
                    let copy = Copy {
                        program,
                        plan,
                        members: &members,
                        granted: &[],
                        is_left_out: &[],
                        suffix: "_checked",
                    };
                    copy.write(&mut self.code, keys);
                }
                _ => forward::body(&mut self.code, program, target),
            }
        }
    }

    /// Adds a kernel's twin, and its copy for proved launches. `registers` are the kernel's own.
    pub fn add_twin<'a>(
        &mut self,
        program: &Program<'_, 'a>,
        twin: &Twin<'_, '_, 'a>,
        registers: Option<u32>,
        keys: &mut Keys<'_, 'a>,
    ) {
        let (plan, kernel, granted) = (twin.plan, twin.plan.code.function, &twin.signature.roots);
        let members = self.declare(Members::of(
            plan,
            format!("__devsan_members_{}_{}", keys.unit, kernel.name),
            granted,
            keys,
        ));
        let parameters = forward::parameter_list(
            kernel.prototype.parameters_text,
            &forward::added(0..granted.len()),
        );
        let is_limit =
            |directive: &str| is_block_limit(directive) || directive.starts_with(".minnctapersm");
        let limit = twin.register_limit(registers);
        let is_dropped = |directive: &str| {
            twin.calls_out() && is_limit(directive)
                || limit.is_some() && directive.starts_with(".maxnreg")
        };
        let proved =
            twin.has_proved_copy()
                .then_some((Spare::Proved, &twin.is_claimed[..], "_proved"));
        for (spare, is_left_out, suffix) in [(Spare::Bounded, &[][..], "_checked")]
            .into_iter()
            .chain(proved)
        {
            put!(
                self.code,
                "{}.entry {}{}{parameters}",
                kernel.linkage.directive(),
                spare.prefix(),
                kernel.name
            );
            (kernel
                .directives
                .iter()
                .filter(|directive| !is_dropped(directive)))
            .for_each(|directive| put!(self.code, "{directive}"));
            limit
                .into_iter()
                .for_each(|limit| put!(self.code, ".maxnreg {limit}"));
            Copy {
                program,
                plan,
                members: &members,
                granted,
                is_left_out,
                suffix,
            }
            .write(&mut self.code, keys);
        }
    }

    fn declare(&mut self, members: Members) -> Members {
        if !members.words.is_empty() {
            words(
                &mut self.tables,
                "",
                &members.name,
                members.words.iter().map(|word| format!("{word:#x}")),
            );
        }
        members
    }
}

/// What a kernel itself does first, so that the layer learns that it has run. One line, to keep the others' numbers.
pub fn mark(marks: &str, number: usize) -> String {
    format!(
        "{{ .reg .b32 %ds_a, %ds_b; .reg .pred %ds_go; mov.u32 %ds_a, %tid.x; mov.u32 %ds_b, %ctaid.x; or.b32 %ds_a, %ds_a, %ds_b; \
         setp.eq.u32 %ds_go, %ds_a, 0; mov.u32 %ds_b, 1; @%ds_go st.global.u8 [{marks}+{number}], %ds_b; }} "
    )
}
