//! Decides what each function must be passed for its checks.

use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::find::access::Access;
use crate::bounds::trace::kernels::Kernels;
use crate::bounds::trace::pointers::{Origin, Origins};
use crate::bounds::trace::{calls, pointers};
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Value};
use runtime_abi::sanitizer::UNKNOWN_KERNEL;
use rustc_hash::{FxHashMap, FxHashSet};

/// The accesses that each function has yet to check.
pub type Pending<'m> = FxHashMap<Global<'m>, Vec<Access<'m>>>;

/// What a function wants from its callers.
#[derive(Default)]
pub struct Needs {
    /// The positions of the parameters whose bounds it wants.
    pub parameters: Vec<u32>,
    /// Whether it hands back the bounds of its result.
    pub result: bool,
    /// Whether it wants the launch's word.
    pub launch: bool,
}

/// Finds who must pass what, for those of `pointers` to have bounds that are `worth_passing`.
pub fn of_bounds<'m>(
    mut pointers: Vec<Value<'m>>,
    widenable: &FxHashSet<Global<'m>>,
    worth_passing: impl Fn(Value<'m>) -> bool,
) -> FxHashMap<Global<'m>, Needs> {
    let mut needs = FxHashMap::<_, Needs>::default();
    let mut seen = FxHashSet::default();
    while let Some(pointer) = pointers.pop() {
        if !seen.insert(pointer) || !worth_passing(pointer) {
            continue;
        }
        pointers.extend(pointers::sources(pointer));
        if pointer.kind() == Kind::Parameter {
            let (function, index) = (pointer.function(), pointer.parameter_index());
            if widenable.contains(&function) && pointer.held_type().is_none() {
                needs.entry(function).or_default().parameters.push(index);
                pointers.extend(calls::sources(pointer, widenable));
            }
        } else if let Some(callee) = pointer.callee().filter(|callee| widenable.contains(callee))
            && !std::mem::replace(&mut needs.entry(callee).or_default().result, true)
        {
            pointers.extend(calls::sources(pointer, widenable));
        }
    }
    needs
}

/// Adds the launch's word to the needs of the functions that report for several kernels, and of those
/// that must know when their kernel was launched.
pub fn add_launches<'m>(
    context: Context<'m>,
    needs: &mut FxHashMap<Global<'m>, Needs>,
    accesses: &Pending<'m>,
    widenable: &FxHashSet<Global<'m>>,
    kernels: &Kernels<'m>,
    origins: &Origins<'m>,
) {
    let may_be_heap = |access: &Access<'m>| {
        (access.pointers()).any(|pointer| origins.of(pointer).may_be(Origin::RUN_TIME))
    };
    let mut timed = Vec::new();
    if context.has_twins() {
        timed.extend(
            accesses
                .iter()
                .filter(|(_, list)| list.iter().any(may_be_heap))
                .map(|(&at, _)| at),
        );
        timed.extend(
            needs
                .iter()
                .filter(|(_, needs)| needs.result)
                .map(|(&at, _)| at),
        );
    }
    let mut spread = |mut functions: Vec<Global<'m>>, is_wanted: &dyn Fn(Global<'m>) -> bool| {
        while let Some(function) = functions.pop() {
            if is_wanted(function)
                && widenable.contains(&function)
                && !std::mem::replace(&mut needs.entry(function).or_default().launch, true)
            {
                functions.extend(function.calls().into_iter().map(Value::function));
            }
        }
    };
    spread(timed, &|_| true);
    let checking = accesses
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(&at, _)| at);
    let checked = Helper::Fail
        .calls(context.unit)
        .into_iter()
        .map(Value::function);
    spread(checking.chain(checked).collect(), &|function| {
        kernels.number(function) == UNKNOWN_KERNEL
    });
}
