//! Works out which kernel each function runs in.

use crate::bounds::base::context::Context;
use crate::ir::prelude::*;
use device_llvm::{Global, Value};
use runtime_abi::sanitizer::UNKNOWN_KERNEL;
use rustc_hash::FxHashMap;

/// The kernels of an image, and who they reach.
pub struct Kernels<'m> {
    pub names: Vec<String>,
    /// For each function, the number of the only kernel that runs it, or [`UNKNOWN_KERNEL`].
    numbers: FxHashMap<Global<'m>, u32>,
}

impl<'m> Kernels<'m> {
    pub fn find(context: Context<'m>, functions: &[Global<'m>]) -> Self {
        let (kernels, others): (Vec<Global>, Vec<Global>) = functions
            .iter()
            .partition(|&&at| context.target.is_kernel(at));
        let mut runs = FxHashMap::<_, Vec<_>>::default();
        let mut pending: Vec<_> = kernels.iter().copied().zip(0..).collect();
        for &function in &others {
            for user in function.users() {
                if starts(user, function) {
                    runs.entry(user.function()).or_default().push(function);
                } else {
                    pending.push((
                        function,
                        if kernels.len() == 1 {
                            0
                        } else {
                            UNKNOWN_KERNEL
                        },
                    ));
                }
            }
        }
        let mut numbers = FxHashMap::default();
        while let Some((function, number)) = pending.pop() {
            let before = numbers.get(&function).copied();
            let after = if before.is_none_or(|before| before == number) {
                number
            } else {
                UNKNOWN_KERNEL
            };
            if numbers.insert(function, after) != Some(after) {
                pending.extend(
                    runs.get(&function)
                        .into_iter()
                        .flatten()
                        .map(|&callee| (callee, after)),
                );
            }
        }
        Self {
            names: kernels
                .into_iter()
                .map(|kernel| kernel.label().into_owned())
                .collect(),
            numbers,
        }
    }

    /// The number of the only kernel that runs `function`, or [`UNKNOWN_KERNEL`].
    pub fn number(&self, function: Global<'m>) -> u32 {
        self.numbers
            .get(&function)
            .copied()
            .unwrap_or(UNKNOWN_KERNEL)
    }

    /// Notes that `twin` has the body of `function`, or a copy of it.
    pub fn add_copy(&mut self, function: Global<'m>, twin: Global<'m>) {
        self.numbers.insert(twin, self.number(function));
    }
}

/// Whether `user` calls `function`, or has the OpenMP runtime call it within the same kernel.
fn starts<'m>(user: Value<'m>, function: Global<'m>) -> bool {
    user.is_instruction()
        && user.callee().is_some_and(|callee| {
            callee == function && !user.arguments().contains(&function.value())
                || callee.label().starts_with("__kmpc_")
        })
}
