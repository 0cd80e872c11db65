//! Finds the variables that a pointer from memory or from the host may point into.

use super::objects::{Objects, Size};
use super::pointers::sources;
use crate::bounds::base::context::Context;
use crate::bounds::find::access::Access;
use crate::bounds::find::user_code::has_runtime_name;
use crate::ir::TypeKind;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Opcode, Value};
use rustc_hash::FxHashSet;

/// The variables among which roots are looked up; none if that could find no bug worth its cost.
pub fn variables<'m>(
    context: Context<'m>,
    objects: &Objects<'m>,
    functions: &[Global<'m>],
) -> Vec<Global<'m>> {
    const INTERNAL_PREFIXES: [&str; 7] = [
        "llvm.",
        ".offloading.",
        "__omp_offloading_",
        "__Asan",
        "__Msan",
        "__Tsan",
        "__clang_",
    ];
    let is_openmp = context.unit.has_flag("openmp-device");
    let is_the_users = |variable: Global<'m>| {
        let name = variable.label();
        // OpenMP's source locations have no names.
        let is_runtime =
            is_openmp && (name.is_empty() || has_runtime_name(variable) && name.starts_with('_'));
        !is_runtime
            && !INTERNAL_PREFIXES
                .iter()
                .any(|prefix| name.starts_with(prefix))
    };
    let mut variables = context.unit.variables();
    variables.retain(|&variable| {
        matches!(objects.extent(variable.value()), Some(Size::Fixed(_)))
            && context.target.lookup_space(variable.value()).is_some()
            && variable.is_emitted()
            && !variable.is_thread_local()
            && is_the_users(variable)
            && (!variable.is_local() || escapes(context, variable))
    });
    // Once there is one, all count: a root at the start of any must not pass for another's end.
    let functions: FxHashSet<_> = functions.iter().copied().collect();
    let is_wanted = |&variable: &Global<'m>| {
        !objects.is_ignored(variable.value())
            && !is_incidental(context, variable)
            && (!variable.is_local() || is_known_to(&functions, variable.value()))
    };
    if !variables.iter().any(is_wanted) {
        variables.clear();
    }
    variables
}

/// Whether anything uses `value` but code outside `functions`, which is the OpenMP runtime's.
fn is_known_to<'m>(functions: &FxHashSet<Global<'m>>, value: Value<'m>) -> bool {
    value
        .users()
        .into_iter()
        .any(|user| match user.get_function() {
            Some(function) => functions.contains(&function),
            None => user.kind() != Kind::Expression || is_known_to(functions, user),
        })
}

/// Whether a variable is one that nearly any file has, though its author declared no data: a string
/// literal, a table of a class, an empty tag of a library, or the place of SYCL's failed `assert`.
fn is_incidental<'m>(context: Context<'m>, variable: Global<'m>) -> bool {
    let (name, ty) = (variable.label(), variable.value_type());
    let is_literal = variable.is_local() && variable.is_constant() && variable.has_unnamed_addr();
    is_literal
        || [
            "_ZTV",
            "_ZTT",
            "_ZTC",
            "_ZTI",
            "_ZTS",
            "SPIR_AssertHappenedMem",
        ]
        .iter()
        .any(|prefix| name.starts_with(prefix))
        || ty.kind() == TypeKind::Struct && context.unit.layout().allocation_size(ty) == Some(1)
}

/// Whether the address of `variable` is used for more than accesses and comparisons.
fn escapes<'m>(context: Context<'m>, variable: Global<'m>) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![variable.value()];
    while let Some(pointer) = pending.pop() {
        for user in pointer.users() {
            let only_accesses = |access: Access<'m>| {
                access.pointers().filter(|&at| at == pointer).count()
                    == user.operands().filter(|&at| at == pointer).count()
            };
            if user.ty().is_pointer() && sources(user).contains(&pointer) {
                pending.extend(seen.insert(user).then_some(user));
            } else if !user.is(Opcode::ICmp)
                && !Access::of(context, user).is_some_and(only_accesses)
            {
                return true;
            }
        }
    }
    false
}
