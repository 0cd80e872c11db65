//! Puts accesses behind their checks.
//!
//! [`prepare`] computes everything in front of each access, and only then does [`apply`] add
//! branches. A guarded load is replaced by a `phi`, which would leave stale any bounds held in Rust.

use super::bounds::Bounds;
use super::tracker::Tracker;
use super::{compute, declare, marks, promises};
use crate::bounds::base::helpers::Helper;
use crate::bounds::base::names::unmangled;
use crate::bounds::base::target::Target;
use crate::bounds::find::access::Access;
use crate::bounds::find::builtins;
use crate::bounds::find::span::Span;
use crate::bounds::trace::pointers::Origin;
use crate::ir::TypeKind;
use crate::ir::prelude::*;
use device_llvm::inkwell::IntPredicate;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Block, Kind, Opcode, Value};
use runtime_abi::sanitizer::{Access as Direction, UNKNOWN_KERNEL};

/// A check whose parts stand in front of its access.
pub struct Check<'m> {
    access: Value<'m>,
    fits: IntValue<'m>,
    /// The call of [`Helper::Fail`].
    fail: IntValue<'m>,
    /// Whether that call may allow the access.
    may_pass: bool,
    /// Whether it is for the source of a copy.
    is_source: bool,
    /// Whether its result must meet its stand-in in memory. Intel's CPU compiler crashes on a `phi` of structures.
    needs_slot: bool,
}

/// Computes the checks of `accesses`.
pub fn prepare<'m>(tracker: &mut Tracker<'_, 'm>, accesses: &[Access<'m>]) -> Vec<Check<'m>> {
    let mut checks = Vec::new();
    for access in accesses.iter().filter(|access| !access.spans.is_empty()) {
        // `apply` goes backwards, so this puts a copy's destination check outside its source check.
        checks.extend(
            access
                .spans
                .iter()
                .rev()
                .filter_map(|span| prepare_span(tracker, access.instruction, span)),
        );
        if access.complete && tracker.is_early() {
            marks::done(access.instruction);
        }
    }
    checks
}

/// Gives `None` if the check cannot fail.
fn prepare_span<'m>(
    tracker: &mut Tracker<'_, 'm>,
    access: Value<'m>,
    span: &Span,
) -> Option<Check<'m>> {
    let context = tracker.context;
    let unit = context.unit;
    let pointer = span.pointer(access);
    let Bounds {
        offset,
        size,
        object,
    } = tracker.bounds(pointer);
    let [skipped, width] = compute::extent(context, span, access);
    let builder = Builder::before(access);
    let offset = builder.add(offset, skipped);
    let may_pass = tracker.origins.of(pointer).may_be(Origin::RUN_TIME);
    let has_address = may_pass && context.target.lookup_space(pointer).is_some();
    let alignment = if has_address {
        span.alignment(unit, access)
    } else {
        1
    };
    // The optimiser must see through a local array's check to keep the array in registers.
    let is_local =
        (tracker.origins.only_root(pointer)).is_none_or(|root| root.kind() != Kind::Variable);
    let fits = if may_pass {
        let arguments = [offset, width, size, unit.word(alignment)];
        builder.ask(declare::helper(context, Helper::FitsBlock), &arguments)
    } else if offset.is_const() && size.is_const() || tracker.is_early() && is_local {
        compute::fits(&builder, offset, width, size)
    } else {
        builder.ask(
            declare::helper(context, Helper::Fits),
            &[offset, width, size],
        )
    };
    if fits.integer() == Some(1) {
        return None;
    }
    let address = if has_address {
        // Accesses that lie a fixed distance apart then share one register for their reports.
        let (base, distance) = match unit.layout().constant_base(pointer) {
            (base, distance) if base.ty() == pointer.ty() => (base, distance),
            _ => (pointer, 0),
        };
        let distance = builder.add(unit.word(distance.cast_unsigned()), skipped);
        builder.add(compute::address(context, &builder, base), distance)
    } else {
        unit.word(0)
    };
    let site = unit.word(tracker.objects.site(access, span.direction, alignment));
    let launch = unit.word(UNKNOWN_KERNEL.into());
    let fail = builder.ask(
        declare::helper(context, Helper::Fail),
        &[site, object, offset, size, width, address, launch],
    );
    let is_source = span.direction == Direction::Read
        && (access.callee()).is_some_and(|callee| builtins::is_copy(&callee.label()));
    Some(Check {
        access,
        fits,
        fail,
        may_pass,
        is_source,
        needs_slot: context.target == Target::Spir
            && matches!(access.ty().kind(), TypeKind::Struct | TypeKind::Array),
    })
}

/// Makes each access depend on its check.
pub fn apply(checks: Vec<Check<'_>>) {
    // Backwards, each split moves only a few instructions.
    for check in checks.into_iter().rev() {
        promises::forget_dereferenceable_arguments(check.access);
        branch(&check);
    }
}

fn branch(check: &Check<'_>) {
    let &Check { access, fail, .. } = check;
    let head = access.block();
    let body = access.split_before();
    let tail = access
        .next()
        .expect("an access is no terminator")
        .split_before();
    let failed = access.function().append_block();
    head.terminator().erase();
    Builder::at_end(head, access).branch_likely(check.fits, body, failed);

    let mut skipped = failed;
    let leave = Builder::at_end(failed, access).branch(tail);
    fail.move_before(leave);
    if check.may_pass {
        skipped = leave.split_before();
        failed.terminator().erase();
        let builder = Builder::at_end(failed, access);
        let is_bad = builder.compare(fail, IntPredicate::SGE, fail.get_type().const_zero());
        builder.branch_likely(is_bad, skipped, body);
    }
    stand_in(check, body, skipped, tail);
}

/// Gives the program what the access would have, had the memory held zeros.
fn stand_in<'m>(check: &Check<'m>, body: Block<'m>, skipped: Block<'m>, tail: Block<'m>) {
    let access = check.access;
    let builder = Builder::before(skipped.terminator());
    if check.is_source {
        marks::done(builder.clear(access.operand(0).pointer(), access.operand(2).int()));
    }
    let ty = access.ty();
    if ty.kind() == TypeKind::Void || access.users().is_empty() {
        return;
    }
    let callee = access
        .callee()
        .map(|callee| callee.label())
        .unwrap_or_default();
    let value = if matches!(unmangled(&callee), "memcpy" | "memmove" | "memset")
        && access.operand(0).ty() == ty
    {
        access.operand(0)
    } else if unmangled(&callee) == "__spirv_GroupAsyncCopy"
        && let Some(&event) = access.arguments().last().filter(|last| last.ty() == ty)
    {
        event
    } else if access.is(Opcode::AtomicCmpXchg) {
        // An exchange that always failed would keep its loop going for ever.
        builder.with_member(ty.zero(), 1, builder.is_zero(access.operand(1)))
    } else if ty.is_pointer() {
        // If the optimiser saw a null pointer or divisor here, it would remove this path.
        builder.to_pointer(check.fail, ty).value()
    } else if ty.bits().is_some() {
        builder.resize(check.fail, ty.int(), false).value()
    } else {
        ty.zero()
    };
    if check.needs_slot {
        let slot = Builder::before(access.function().entry().start())
            .without_location()
            .alloca(ty);
        access.replace_uses_with(Builder::before(tail.start()).load(ty, slot));
        builder.store(value, slot);
        Builder::after(access).store(access, slot);
        return;
    }
    let merged = Builder::before(tail.start()).phi(ty);
    access.replace_uses_with(merged);
    merged.add_edge(access, body);
    merged.add_edge(value, skipped);
}
