//! Adds the spare copies of CUDA kernels.

use crate::bounds::base::blame;
use crate::bounds::base::helpers::{self, Helper};
use crate::bounds::base::names::original_name;
use crate::bounds::plan::spares::{Product, Spares};
use crate::ir::convention;
use crate::ir::prelude::*;
use device_llvm::Global;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::module::Linkage;
use indexmap::IndexMap;
use runtime_abi::sanitizer::{SYMBOL_PREFIX, Spare};

const REGISTER_CAP: &str = "nvvm.maxnreg";

/// Caps the kernels that get a cap in place of a spare.
pub fn cap_kernels(spares: &Spares<'_>) {
    for &(kernel, cap) in &spares.capped {
        limit_registers(kernel, cap);
    }
}

/// Adds the spares without checks. It must come before the checks are lowered.
pub fn add_unchecked(spares: &Spares<'_>) {
    for copy in copy(spares, Spare::Unchecked, |_| true) {
        for call in copy.instructions() {
            if helpers::is_check(call) || Helper::Fail.is_called_by(call) {
                call.replace_uses_with(call.ty().constant(helpers::is_check(call).into()));
                call.erase();
            }
        }
        copy.prune();
    }
}

/// Adds the others, once the support code is there.
pub fn add_checked<'m>(spares: &Spares<'m>) {
    // In relocatable code, ptxas puts a kernel's cap on the functions that it calls, for all
    // their callers. Whoever uses the plugin alone may make such code of any image.
    let is_copied = |callee: Global<'m>| {
        spares.product == Product::Relocatable || callee.label().starts_with(SYMBOL_PREFIX)
    };
    for spare in [Spare::Registers64, Spare::Registers32] {
        for (kernel, copy) in spares.kernels(spare).zip(copy(spares, spare, is_copied)) {
            limit_registers(copy, spares.cap(spare, kernel));
        }
    }
    let unit = spares.context.unit;
    for kernel in spares.kernels(Spare::Independent) {
        let name = format!("{}{}", Spare::Independent.prefix(), original_name(kernel));
        let mark = unit.declare(
            name,
            unit.context().void_type().function(&[]),
            convention::PTX_KERNEL,
        );
        mark.set_linkage(kernel.get_linkage());
        Builder::in_new(mark.append_block()).leave(None);
    }
}

/// Copies the kernels that want `spare`, and what they call if it `is_copied`. Gives the copies,
/// those of the kernels first.
fn copy<'m>(
    spares: &Spares<'m>,
    spare: Spare,
    is_copied: impl Fn(Global<'m>) -> bool,
) -> Vec<Global<'m>> {
    let duplicate = |function: Global<'m>| {
        blame::at(function);
        let name = if function.is_kernel() {
            original_name(function).into()
        } else {
            function.label()
        };
        function.duplicate(&format!("{}{name}", spare.prefix()))
    };
    let mut copies: IndexMap<_, _> = spares
        .kernels(spare)
        .map(|kernel| (kernel, duplicate(kernel)))
        .collect();
    let mut next = 0;
    while let Some((_, &copy)) = copies.get_index(next) {
        for call in copy.instructions() {
            let callee = call
                .callee()
                .filter(|&at| !at.is_declaration() && !at.is_kernel() && is_copied(at));
            if let Some(callee) = callee {
                call.set_callee(*copies.entry(callee).or_insert_with(|| {
                    let copy = duplicate(callee);
                    copy.set_linkage(Linkage::Internal);
                    copy
                }));
            }
        }
        next += 1;
    }
    copies.into_values().collect()
}

fn limit_registers(kernel: Global<'_>, cap: u32) {
    let own =
        (kernel.attribute(REGISTER_CAP)).and_then(|text| str::from_utf8(text).ok()?.parse().ok());
    kernel.set_attribute(REGISTER_CAP, &cap.min(own.unwrap_or(cap)).to_string());
}
