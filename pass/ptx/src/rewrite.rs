//! Runs the stages on a module.

use std::collections::HashMap;

use indexmap::IndexSet;
use runtime_abi::sanitizer::{
    Counts, Coverage, LEFT_PREFIX, Outcome, Part, STATE_SYMBOL, Signature,
};

use crate::emit::whole::{Additions, Edits, mark};
use crate::plan::ignore::Ignore;
use crate::plan::kernel::Twin;
use crate::plan::program::{Program, Target};
use crate::read::syntax::{Function, Linkage, Module};
use crate::read::tokens::Result;
use crate::tables::catalog::{Keys, key};
use crate::tables::state::{self, Role};
use crate::tables::support;

/// How to rewrite a module.
pub struct Options<'o> {
    /// Whether a device link follows.
    pub is_relocatable: bool,
    /// What to leave unchecked.
    pub ignore: &'o dyn Ignore,
    /// Tells how many registers some kernels have without checks. A twin gets no more than keeps its
    /// launches working, which is 64 for a kernel that is left out.
    pub registers: &'o dyn Fn(&[&str]) -> HashMap<String, u32>,
}

/// A module with checks.
pub struct Rewritten {
    /// Its PTX.
    pub text: String,
    /// What became of its accesses.
    pub counts: Counts,
}

/// Gives `None` if there is nothing to do, as the module has its checks.
///
/// A module from the LLVM pass gets them only in the kernels that the pass has left to this.
pub fn rewrite(text: &str, options: &Options<'_>) -> Result<Option<Rewritten>> {
    let module = crate::read::read(text)?;
    let names = IndexSet::<_>::from_iter(module.variables.iter().map(|variable| variable.name));
    let role = match (names.contains(STATE_SYMBOL), options.is_relocatable) {
        (true, _) => Role::Guest,
        (_, true) => Role::Linked,
        _ => Role::Whole,
    };
    let is_wanted = |function: &Function<'_>| {
        role != Role::Guest || names.contains(&*format!("{LEFT_PREFIX}{}", function.name))
    };
    let is_kernel = |at: &usize| {
        module.functions[*at].is_kernel
            && module.functions[*at].body.is_some()
            && is_wanted(&module.functions[*at])
    };
    let kernels = Vec::from_iter((0..module.functions.len()).filter(is_kernel));
    if role == Role::Guest && (kernels.is_empty() || names.contains(&*Part::symbol(""))) {
        return Ok(None);
    }
    let program = Program::of(&module, options.ignore, is_wanted);
    let twins = Vec::from_iter(
        kernels
            .iter()
            .map(|&at| Twin::of(&program, program.plans[at].as_ref()?)),
    );
    let is_exported = |at: &usize| {
        role == Role::Linked
            && program.takes[*at].is_some()
            && module.functions[*at].linkage != Linkage::Internal
    };
    let exports = (0..module.functions.len())
        .filter(is_exported)
        .map(Target::Export);
    let targets = program.reach(
        None,
        twins
            .iter()
            .flatten()
            .flat_map(|twin| twin.reach.iter().copied())
            .chain(exports)
            .collect(),
    );

    let asked = Vec::from_iter(
        twins
            .iter()
            .flatten()
            .filter(|twin| twin.needs_registers())
            .map(|twin| twin.plan.code.function.name),
    );
    let registers = if asked.is_empty() {
        HashMap::new()
    } else {
        (options.registers)(&asked)
    };
    let unit = format!("{:016x}", key(text))[1..][..Part::DIGITS].to_owned();
    let mut keys = Keys {
        module: &module,
        ignore: options.ignore,
        unit,
        catalog: Default::default(),
        calls: Default::default(),
    };
    let mut additions = Additions::default();
    additions.add_functions(&program, &targets, &mut keys);
    for twin in twins.iter().flatten() {
        additions.add_twin(
            &program,
            twin,
            registers.get(twin.plan.code.function.name).copied(),
            &mut keys,
        );
    }

    let coverage = count(&program, &kernels, &twins, &targets);
    let signature = |(&at, twin): (&usize, &Option<Twin>)| {
        let plain = || Signature {
            parameters: module.functions[at].prototype.parameters.len() as u32,
            is_plain: true,
            ..Signature::default()
        };
        twin.as_ref()
            .map_or_else(plain, |twin| twin.signature.clone())
    };
    let signatures = Vec::from_iter(kernels.iter().zip(&twins).map(signature));
    keys.catalog.kernels = kernels
        .iter()
        .map(|&at| module.functions[at].name.to_owned())
        .collect();
    let needs_mark = |number: usize| {
        twins[number].is_some()
            || program.plans[kernels[number]].as_ref().is_none_or(|plan| {
                !plan.groups.is_empty() || !program.reach(Some(plan), IndexSet::new()).is_empty()
            })
    };
    let mut out = marked(&module, &kernels, &state::marks_of(&keys.unit), needs_mark);
    state::write(&mut out, role, keys, &signatures, &coverage);
    if !additions.code.is_empty() {
        out.extend([&additions.tables, support::CODE, &additions.code]);
    }
    Ok(Some(Rewritten {
        text: out,
        counts: coverage.image,
    }))
}

/// The module's own text, in which some kernels tell when they run.
fn marked(
    module: &Module<'_>,
    kernels: &[usize],
    marks: &str,
    needs_mark: impl Fn(usize) -> bool,
) -> String {
    let (mut edits, mut out) = (Edits::default(), String::new());
    edits.insert(
        module.header_end,
        format!(" .global .b8 {marks}[{}];", kernels.len().max(1)),
    );
    for (number, &at) in kernels
        .iter()
        .enumerate()
        .filter(|(number, _)| needs_mark(*number))
    {
        (module.functions[at].body.iter())
            .for_each(|body| edits.insert(body.start, mark(marks, number)));
    }
    edits.apply(module.text, 0..module.text.len(), &mut out);
    out + "\n"
}

fn count(
    program: &Program<'_, '_>,
    kernels: &[usize],
    twins: &[Option<Twin>],
    targets: &IndexSet<Target>,
) -> Coverage {
    let mut coverage = Coverage::default();
    // A kernel that has no room for a twin's parameters calls the plain functions.
    let plain_reach = |(&at, twin): (&usize, &Option<Twin>)| match (&program.plans[at], twin) {
        (Some(plan), None) => program.reach(Some(plan), IndexSet::new()),
        _ => IndexSet::new(),
    };
    let plain_reach = Vec::from_iter(kernels.iter().zip(twins).map(plain_reach));
    let runs_plain = IndexSet::<_>::from_iter(plain_reach.iter().flatten().copied());
    let counts = Vec::from_iter(program.module.functions.iter().enumerate().map(
        |(at, function)| {
            let twin = kernels
                .binary_search(&at)
                .is_ok_and(|number| twins[number].is_some());
            let counts = program.counts(at, twin || targets.contains(&Target::Copy(at)));
            // A function with a copy that nothing calls never runs from a twin.
            let is_unused = !function.is_kernel
                && program.takes[at].is_some()
                && !targets.contains(&Target::Copy(at))
                && !runs_plain.contains(&Target::Copy(at));
            coverage.image += if is_unused { Counts::default() } else { counts };
            counts
        },
    ));
    for ((&at, twin), plain) in kernels.iter().zip(twins).zip(&plain_reach) {
        let mut sum = counts[at];
        for target in twin.as_ref().map_or(plain, |twin| &twin.reach) {
            match *target {
                Target::Copy(callee) if twin.is_none() => sum += program.counts(callee, false),
                Target::Copy(callee) => sum += counts[callee],
                Target::Export(_) => sum.add(Outcome::NoCode, 1),
                Target::Dispatcher(_) => {}
            }
        }
        coverage
            .kernels
            .push((program.module.functions[at].name.to_owned(), sum));
    }
    coverage
}
