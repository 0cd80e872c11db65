//! Says what kind of root each pointer has, as far as each run of the pass can tell.

use super::captures::Captures;
use super::objects::Objects;
use super::pointers::{self, Origin, Origins};
use super::{calls, regions};
use crate::bounds::base::context::Context;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Opcode, Value};
use runtime_abi::sanitizer::Space;
use rustc_hash::FxHashSet;

/// Follows `pointers` within a function that is not linked yet.
pub fn in_sight<'m>(
    pointers: impl IntoIterator<Item = Value<'m>>,
    objects: &Objects<'m>,
    captures: &Captures<'m>,
) -> Origins<'m> {
    Origins::trace(pointers, |root| {
        if captures.get(root).is_some() || objects.size(root).is_some() {
            Origin::OBJECT
        } else if pointers::is_nowhere(root) {
            Origin::NOWHERE
        } else {
            Origin::RUN_TIME
        }
    })
}

/// Follows `pointers` through the whole image, to all that bounds will be passed from.
pub fn in_image<'m>(
    pointers: impl IntoIterator<Item = Value<'m>>,
    widenable: &FxHashSet<Global<'m>>,
    objects: &Objects<'m>,
    captures: &Captures<'m>,
) -> Origins<'m> {
    let context = objects.context;
    let is_granted = |root: Value<'m>| {
        root.kind() == Kind::Parameter
            && root.function().is_kernel()
            && context.has_twins()
            && context.target.may_be_granted(root)
    };
    let sources = |pointer: Value<'m>| {
        let mut sources = pointers::sources(pointer);
        if captures.get(pointer).is_none() {
            sources.extend(calls::sources(pointer, widenable));
        }
        sources
    };
    Origins::trace_through(pointers, sources, |root| {
        if captures.get(root).is_some() || objects.size(root).is_some() {
            Origin::OBJECT
        } else if objects.extent(root).is_some() {
            Origin::IGNORED
        } else if root.kind() == Kind::Variable {
            Origin::UNSIZED
        } else if pointers::is_nowhere(root) {
            Origin::NOWHERE
        } else if root.kind() == Kind::Function || is_granted(root) || can_look_up(context, root) {
            Origin::RUN_TIME
        } else {
            Origin::UNKNOWN
        }
    })
}

/// Whether `root` may be a pointer of the program's into a heap block or a global variable.
fn can_look_up<'m>(context: Context<'m>, root: Value<'m>) -> bool {
    let is_computed = root.kind() == Kind::Parameter
        || root.is_instruction() && !root.is(Opcode::CallBr) && !root.is_must_tail();
    let is_the_runtimes = regions::is_thread_parameter(root)
        || (root.callee()).is_some_and(|callee| {
            callee.name().starts_with(b"__kmpc_") || callee.name() == b"malloc"
        });
    is_computed
        && context.target.lookup_space(root).is_some()
        && !is_the_runtimes
        && !is_enclosing_word(root)
        && !(root.is(Opcode::IntToPtr) && is_from_driver(root.operand(0), 3))
        && !(root.is(Opcode::IntToPtr) && is_on_chip(context, root.operand(0)))
}

/// Whether `number` is the address of a shared or local array, moved or rounded. No look-up finds those.
fn is_on_chip<'m>(context: Context<'m>, number: Value<'m>) -> bool {
    let is_step = |at: Value<'m>| {
        [Opcode::And, Opcode::Add, Opcode::Sub]
            .into_iter()
            .any(|opcode| at.is(opcode))
    };
    let steps = std::iter::successors(Some(number), |&at| is_step(at).then(|| at.operand(0)));
    let cast = steps.take(8).find(|at| at.is(Opcode::PtrToInt));
    let is_shared = |variable| context.target.space_of(variable) == Space::Shared;
    (cast.and_then(|cast| pointers::chain(cast.operand(0)).last()))
        .is_some_and(|root| root.is(Opcode::Alloca) || root.as_variable().is_some_and(is_shared))
}

/// Whether `number` is put together from the registers in which the driver passes the room for a grid's barrier.
fn is_from_driver(number: Value<'_>, depth: u32) -> bool {
    let is_glue = [Opcode::Or, Opcode::Shl, Opcode::ZExt]
        .into_iter()
        .any(|opcode| number.is(opcode));
    let is_part = |part: Value<'_>| part.is_const() || is_from_driver(part, depth - 1);
    number
        .assembly()
        .is_some_and(|(text, _)| text.contains("%envreg"))
        || depth != 0 && is_glue && number.operands().all(is_part)
}

/// Whether `root` is the word around a smaller value. Atomics on bytes and halves are made of such
/// words, which may end behind their block.
fn is_enclosing_word(root: Value<'_>) -> bool {
    let masked = match root.callee() {
        Some(callee) => callee.name().starts_with(b"llvm.ptrmask").then_some(root),
        None => {
            (root.is(Opcode::IntToPtr).then(|| root.operand(0))).filter(|at| at.is(Opcode::And))
        }
    };
    masked.is_some_and(|masked| masked.operand(1).signed_integer() == Some(-4))
}

/// Follows `pointers` within a function of an image, to roots that have bounds there: variables,
/// those that a call or a launch `passes` bounds with, and any other if the function `looks_up`.
pub fn in_function<'m>(
    pointers: impl IntoIterator<Item = Value<'m>>,
    objects: &Objects<'m>,
    captures: &Captures<'m>,
    passes: impl Fn(Value<'m>) -> bool,
    looks_up: bool,
) -> Origins<'m> {
    Origins::trace(pointers, |root| {
        if captures.get(root).is_some() || objects.size(root).is_some() {
            Origin::OBJECT
        } else if objects.extent(root).is_some() {
            Origin::NOWHERE
        } else if passes(root) || looks_up && can_look_up(objects.context, root) {
            Origin::RUN_TIME
        } else {
            Origin::NOWHERE
        }
    })
}
