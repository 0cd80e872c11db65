//! Makes the twin of a kernel: a copy that is passed the bounds of its arguments.
//!
//! The kernel itself keeps its parameters, since a launch that the layer does not see passes no more.

use super::bounds::Bounds;
use super::declare;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::plan::launches::Launch;
use crate::ir::prelude::*;
use crate::sycl;
use device_llvm::inkwell::builder::Builder;
use device_llvm::{Global, Value, erase_all};
use runtime_abi::sanitizer::Spare;
use rustc_hash::FxHashMap;

/// The twin of a kernel.
pub struct Bounded<'m> {
    pub twin: Global<'m>,
    /// Its own parameter or instruction for each of the kernel's.
    pub copies: FxHashMap<Value<'m>, Value<'m>>,
    /// The parameter that holds the launch's word.
    pub launch: Value<'m>,
    /// Its roots that have bounds from the launch.
    pub granted: Vec<(Value<'m>, Bounds<'m>)>,
}

/// Makes the twin, and has the kernel say when it runs. `number` is the kernel's.
pub fn make<'m>(context: Context<'m>, launch: &Launch<'m>, number: u32) -> Bounded<'m> {
    let (unit, kernel) = (context.unit, launch.kernel);
    let words = vec![unit.integer_type(64).any(); 1 + 3 * launch.roots.len()];
    let copy = kernel.duplicate("");
    let twin = copy.widen(
        &words,
        &format!("{}{}", Spare::Bounded.prefix(), kernel.label()),
    );
    erase_all(&[copy]);
    twin.set_linkage(kernel.get_linkage());
    twin.set_visibility(kernel.get_visibility());
    twin.set_dso_local(kernel.is_dso_local());
    twin.remove_attribute(sycl::ENTRY_POINT);

    let (own, all) = (kernel.parameters(), twin.parameters());
    let added = &all[own.len()..];
    let code = kernel.instructions().into_iter().zip(twin.instructions());
    let copies: FxHashMap<_, _> = own
        .into_iter()
        .zip(all.iter().copied())
        .chain(code)
        .collect();
    let bounds = |root: usize| Bounds::from_fn(|part| added[1 + 3 * root + part as usize].int());
    let granted = launch
        .values
        .iter()
        .map(|&(value, root)| (copies[&value], bounds(root)));

    let start = kernel.entry().start();
    let mark = declare::helper(context, Helper::Mark);
    let located = kernel
        .instructions()
        .into_iter()
        .find(|at| at.source().is_some());
    (Builder::before(start).call(mark, &[unit.word(number.into()).value()]))
        .locate_like(located.unwrap_or(start));
    Bounded {
        twin,
        launch: added[0],
        granted: granted.collect(),
        copies,
    }
}
