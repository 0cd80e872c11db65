//! Decides which accesses still need a check.

use crate::bounds::base::notes::{self, DONE};
use crate::bounds::find::access::Access;
use crate::bounds::find::span::Span;
use crate::bounds::trace::objects::{Objects, Size};
use crate::bounds::trace::regions;
use crate::ir::prelude::*;
use device_llvm::{Global, Value};
use runtime_abi::sanitizer::Outcome;

/// The accesses of one function that are neither done nor plainly inside their variable.
#[derive(Default)]
pub struct Doubts<'m> {
    /// Those to check.
    pub accesses: Vec<Access<'m>>,
    /// Those that the ignore list names by their source, and that have no mark of that yet.
    pub listed: Vec<Value<'m>>,
}

impl<'m> Doubts<'m> {
    pub fn of(function: Global<'m>, objects: &Objects<'m>) -> Self {
        let mut doubts = Self::default();
        for instruction in function.instructions() {
            let Some(mut access) = Access::of(objects.context, instruction) else {
                continue;
            };
            match settle(&mut access, objects) {
                None => doubts.accesses.push(access),
                Some(Outcome::Ignored) if notes::on(instruction, DONE).is_none() => {
                    doubts.listed.push(instruction);
                }
                Some(_) => {}
            }
        }
        doubts
    }
}

/// Drops the spans that need no check, and gives the outcome if there is nothing left to do.
pub fn settle<'m>(access: &mut Access<'m>, objects: &Objects<'m>) -> Option<Outcome> {
    let (context, instruction) = (objects.context, access.instruction);
    (access.spans).retain(|span| !is_plainly_safe(instruction, span, objects));
    if access.spans.is_empty() {
        return Some(Outcome::Proved);
    }
    let is_listed = || {
        let source = instruction.source();
        source.is_some_and(|source| context.ignore.has_code(&source.name, &source.file))
    };
    match notes::on(instruction, DONE) {
        Some(notes::IGNORED) => Some(Outcome::Ignored),
        Some(_) => Some(Outcome::Checked),
        None => (!context.ignore.is_empty() && is_listed()).then_some(Outcome::Ignored),
    }
}

fn is_plainly_safe<'m>(instruction: Value<'m>, span: &Span, objects: &Objects<'m>) -> bool {
    let Some((skip, length)) = span.constant_extent(instruction) else {
        return false;
    };
    let layout = objects.context.unit.layout();
    let (base, offset) = layout.constant_base(span.pointer(instruction));
    let end = u64::try_from(offset.wrapping_add(skip)).map(|start| length.saturating_add(start));
    // SPIR reads a thread's numbers from variables that no module defines.
    length == 0
        || base.as_variable().is_some() && base.name().starts_with(b"__spirv_BuiltIn")
        || regions::is_thread_parameter(base)
        || matches!((end, objects.extent(base)), (Ok(end), Some(Size::Fixed(size))) if end <= size)
}
