//! Decides what each kernel must be told at its launch.

use super::needs::Pending;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::{self, Helper};
use crate::bounds::base::target::Target;
use crate::bounds::find::access::Access;
use crate::bounds::trace::arguments;
use crate::bounds::trace::graph::Graph;
use crate::bounds::trace::pointers::{Origin, Origins};
use crate::ir::prelude::*;
use device_llvm::{Global, Opcode, Value};
use indexmap::IndexSet;
use runtime_abi::sanitizer::claim::Claim;
use runtime_abi::sanitizer::{MOST_PARAMETERS, MOST_ROOTS, Root, Signature};
use rustc_hash::{FxHashMap, FxHashSet};

/// A kernel that is to get a twin.
pub struct Launch<'m> {
    pub kernel: Global<'m>,
    /// The roots that the twin is given bounds for.
    pub roots: Vec<Root>,
    /// The values that are those roots, each with its position among them.
    pub values: Vec<(Value<'m>, usize)>,
}

/// The kernels among `functions` that may touch the heap, and have room for more parameters.
pub fn plan<'m>(
    context: Context<'m>,
    functions: &[Global<'m>],
    accesses: &Pending<'m>,
    origins: &Origins<'m>,
) -> Vec<Launch<'m>> {
    if !context.has_twins() {
        return Vec::new();
    }
    let graph = Graph::new(functions);
    let touches_heap = |function: &Global<'m>| {
        let mut pointers = accesses
            .get(function)
            .into_iter()
            .flatten()
            .flat_map(Access::pointers);
        pointers.any(|pointer| origins.of(pointer).may_be(Origin::RUN_TIME))
    };
    let kernels = (functions.iter().copied())
        .filter(|&kernel| kernel.is_kernel() && graph.reach(kernel).iter().any(touches_heap));
    let launch = |kernel| {
        let room = room_for_roots(context, kernel)?;
        let (mut roots, mut values) = (IndexSet::new(), Vec::new());
        for (value, root) in arguments::roots(context, kernel) {
            if origins.of(value) == Origin::RUN_TIME
                && (roots.len() < room || roots.contains(&root))
            {
                values.push((value, roots.insert_full(root).0));
            }
        }
        let roots = Vec::from_iter(roots);
        Some(Launch {
            kernel,
            roots,
            values,
        })
    };
    kernels.filter_map(launch).collect()
}

/// For how many roots the parameters have room, if they have any for the launch's own word.
fn room_for_roots<'m>(context: Context<'m>, kernel: Global<'m>) -> Option<usize> {
    // What every version of CUDA allows, and every device of OpenCL.
    let limit: u64 = if context.target == Target::Spir {
        1024
    } else {
        4096
    };
    let (layout, parameters) = (context.unit.layout(), kernel.parameters());
    let mut used = 0_u64;
    for parameter in &parameters {
        let ty = parameter.held_type().unwrap_or(parameter.ty());
        let alignment = parameter
            .stated_alignment()
            .filter(|_| parameter.held_type().is_some());
        let alignment = alignment
            .unwrap_or(1)
            .max(layout.alignment(ty).unwrap_or(8).into());
        used = used.next_multiple_of(alignment) + layout.allocation_size(ty).unwrap_or(8);
    }
    let words = (limit.checked_sub(used)? / 8).checked_sub(1)?;
    (parameters.len() <= MOST_PARAMETERS && !kernel.is_variadic())
        .then_some(MOST_ROOTS.min(words as usize / 3))
}

/// Whether some numbers lead to a check that is still used, or leave their function.
fn have_effect(numbers: &[Value<'_>]) -> bool {
    let mut reached = IndexSet::<_>::from_iter(numbers.iter().copied());
    let mut next = 0;
    while let Some(&value) = reached.get_index(next) {
        let leaves =
            value.is(Opcode::Call) && !helpers::is_check(value) || value.ty().bits().is_none();
        if leaves {
            return true;
        }
        reached.extend(value.users());
        next += 1;
    }
    false
}

/// For each kernel that has a twin: that, and the plan for it.
pub type Twinned<'l, 'm> = FxHashMap<Global<'m>, (Global<'m>, &'l Launch<'m>)>;

/// What the layer is told of each kernel among `functions`, once their checks are written.
///
/// `proved_of` gives the copy for proved launches of a kernel or its twin, and what must be proved.
pub fn signatures<'m>(
    context: Context<'m>,
    functions: &[Global<'m>],
    twinned: &Twinned<'_, 'm>,
    mut proved_of: impl FnMut(Global<'m>) -> Option<(Global<'m>, Vec<Claim>)>,
) -> Vec<Signature> {
    let graph = Graph::new(functions);
    let look_ups = Helper::LookUp.calls(context.unit).into_iter();
    let looking_up: FxHashSet<_> = look_ups.map(Value::function).collect();
    let twins: FxHashSet<_> = twinned.values().map(|&(twin, _)| twin).collect();
    let signature = |kernel: &Global<'m>| {
        let twin = twinned.get(kernel);
        let lead = twin.map_or(*kernel, |&(twin, _)| twin);
        let reached = graph.reach(lead);
        let (proved, claims) = proved_of(lead).unwrap_or((lead, Vec::new()));
        let added = &proved.parameters()[kernel.parameters().len()..];
        Signature {
            claims: Claim::encode(&claims),
            claims_all_roots: proved != lead && !have_effect(added.get(1..).unwrap_or_default()),
            has_twin: twin.is_some(),
            looks_up: reached.iter().any(|function| looking_up.contains(function)),
            parameters: kernel.parameters().len() as u32,
            roots: twin
                .map(|(_, launch)| launch.roots.clone())
                .unwrap_or_default(),
            ..Signature::default()
        }
    };
    let is_own =
        |kernel: &&Global<'m>| context.target.is_kernel(**kernel) && !twins.contains(*kernel);
    functions.iter().filter(is_own).map(signature).collect()
}
