//! Turns each call of [`Helper::Fail`] into one of a small function that fills in the rest.
//!
//! A failed check hardly ever runs, but all that it keeps in registers counts against its kernel,
//! and each of its instructions against the compile time. So a variable's check passes only its site,
//! a constant, and values that the code has at hand anyway. A block's check has more to say, and
//! stores that word by word. Checks that agree in the rest share a function.

use super::{compute, declare};
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::plan::linear::{Linear, Term};
use crate::bounds::trace::objects::Objects;
use crate::ir::prelude::*;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::module::Linkage;
use device_llvm::inkwell::values::IntValue;
use device_llvm::{Global, Kind, Type, Value};
use runtime_abi::sanitizer::SYMBOL_PREFIX;
use rustc_hash::FxHashMap;

/// Some operands of [`Helper::Fail`], each of which is a word of the frame.
const SITE: usize = 0;
const OBJECT: usize = Helper::OBJECT_OPERAND as usize;
const OFFSET: usize = 2;
const SIZE: usize = 3;
const ADDRESS: usize = 5;
const OPERANDS: u64 = 7;

/// The words of a frame in which an access is judged, as `frame.h` lays them out.
const JUDGED_WORDS: u64 = 26;

/// The most values that are passed in place of their sum.
const TERM_LIMIT: usize = 3;

/// How a reporting function gets one operand of [`Helper::Fail`].
#[derive(Clone, PartialEq, Eq, Hash)]
enum Part<'m> {
    Fixed(u64),
    Passed,
    /// It is in the frame already.
    Stored,
    /// A root is in the frame, and wants its tag.
    Root,
    /// As a 32-bit constant, and then terms of these types, signs and scales.
    Sum(Vec<(Type<'m>, bool, i64)>),
}

/// Gives each inlined copy of a site its own key, so that its report has the calls that led there.
pub fn name_callers(objects: &mut Objects<'_>) {
    let unit = objects.context.unit;
    for call in Helper::Fail.calls(unit) {
        let site = call.operand(SITE as u32).integer();
        if let Some(key) = site.and_then(|site| objects.inlined_site(site, call)) {
            call.set_operand(SITE as u32, unit.word(key));
        }
    }
}

/// Replaces all calls of [`Helper::Fail`].
pub fn lower(context: Context<'_>) {
    let unit = context.unit;
    let Some(fail) = unit.find_function(Helper::Fail.name()) else {
        return;
    };
    let has_look_ups = !Helper::LookUp.calls(unit).is_empty();
    let mut functions = FxHashMap::default();
    // In the order of the code, so that the output does not depend on that of the uses.
    for caller in unit.functions() {
        let mut frame = None;
        for call in caller
            .instructions()
            .into_iter()
            .filter(|at| at.callee() == Some(fail))
        {
            let operands: Vec<_> = call.arguments().into_iter().map(Values::int).collect();
            let is_granted = caller.is_kernel() && operands[OBJECT].kind() == Kind::Parameter;
            let report = match operands[ADDRESS].is_const() {
                true => Helper::Report,
                false if is_granted || !has_look_ups => Helper::ReportGranted,
                false => Helper::ReportAny,
            };
            let builder = Builder::before(call);
            let (parts, arguments) = match report {
                Helper::Report => take_apart(context, &operands),
                _ => store(
                    context,
                    &builder,
                    &operands,
                    *frame.get_or_insert_with(|| judged_frame(context, caller)),
                ),
            };
            let function = *(functions.entry((report, parts)))
                .or_insert_with_key(|(_, parts)| define(context, report, parts, &arguments));
            call.replace_uses_with(builder.call(function, &arguments));
            call.erase();
        }
    }
}

fn judged_frame<'m>(context: Context<'m>, function: Global<'m>) -> Value<'m> {
    let unit = context.unit;
    let builder = Builder::before(function.entry().start()).without_location();
    let frame = builder.alloca(unit.integer_type(64).array(JUDGED_WORDS));
    builder
        .to_pointer(frame, unit.pointer_type(context.target.frame_space()))
        .value()
}

/// Stores the operands that are not constants. The arguments are the frame and the site.
///
/// A root that was looked up is judged by itself, so its bounds need not be kept for this.
fn store<'m>(
    context: Context<'m>,
    builder: &Builder<'m>,
    operands: &[IntValue<'m>],
    frame: Value<'m>,
) -> (Vec<Part<'m>>, Vec<Value<'m>>) {
    let root = compute::untagged(operands[OBJECT]);
    let put = |index: usize, value: IntValue<'m>, part| {
        let word = builder.element(context.unit.integer_type(64), frame, index as u64);
        builder.store(value, word).volatile();
        part
    };
    let part = |(index, &operand): (usize, &IntValue<'m>)| match (index, root, operand.integer()) {
        (SITE, ..) => Part::Passed,
        (OBJECT, Some(root), _) => put(index, root, Part::Root),
        (OFFSET | SIZE, Some(_), _) => Part::Fixed(0),
        (.., Some(number)) => Part::Fixed(number),
        _ => put(index, operand, Part::Stored),
    };
    (
        operands.iter().enumerate().map(part).collect(),
        vec![frame, operands[SITE].value()],
    )
}

fn take_apart<'m>(
    context: Context<'m>,
    operands: &[IntValue<'m>],
) -> (Vec<Part<'m>>, Vec<Value<'m>>) {
    let mut arguments = Vec::new();
    let mut part = |(index, &operand): (usize, &IntValue<'m>)| {
        if index == OFFSET {
            let Linear {
                terms, constant, ..
            } = Linear::of(operand, false);
            if terms.len() <= TERM_LIMIT && i32::try_from(constant).is_ok() {
                arguments.push(
                    context
                        .unit
                        .integer_type(32)
                        .constant(constant.cast_unsigned()),
                );
                arguments.extend(terms.iter().map(|term| term.value));
                let form = |term: &Term<'m>| (term.value.ty(), term.signed, term.scale);
                return Part::Sum(terms.iter().map(form).collect());
            }
        }
        match operand.integer().filter(|_| index != SITE) {
            Some(number) => Part::Fixed(number),
            None => {
                arguments.push(operand);
                Part::Passed
            }
        }
    };
    let parts = operands.iter().enumerate().map(&mut part).collect();
    (parts, arguments.into_iter().map(ValueExt::value).collect())
}

fn define<'m>(
    context: Context<'m>,
    report: Helper,
    parts: &[Part<'m>],
    arguments: &[Value<'m>],
) -> Global<'m> {
    let Context { unit, target, .. } = context;
    let (word, result) = (unit.integer_type(64), unit.integer_type(32));
    let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
    let function = unit.declare(
        format!("{SYMBOL_PREFIX}report_at"),
        result.function(&types),
        target.convention(),
    );
    function.set_linkage(Linkage::Internal);
    for attribute in ["cold", "noinline", "nounwind"] {
        function.add_builtin_attribute(attribute);
    }
    declare::keep_openmp_mode(function);

    let builder = Builder::in_new(function.append_block());
    let mut parameters = function.parameters().into_iter();
    let mut next = || parameters.next().expect("one for each argument");
    let frame = match report {
        Helper::Report => builder.alloca(word.array(OPERANDS)).value(),
        _ => next(),
    };
    for (index, part) in (0..).zip(parts) {
        let operand = match part {
            Part::Stored => continue,
            Part::Root => {
                let root = builder.load_integer(word, builder.element(word, frame, index));
                compute::tagged(context, &builder, root)
            }
            Part::Fixed(number) => word.constant(*number),
            Part::Passed => next().int(),
            Part::Sum(terms) => {
                let constant = builder.resize(next().int(), word, true);
                terms.iter().fold(constant, |sum, &(_, signed, scale)| {
                    let term = Term {
                        value: next().int(),
                        signed,
                        scale,
                    };
                    builder.add(sum, compute::term(&builder, term, word))
                })
            }
        };
        builder.store(operand, builder.element(word, frame, index));
    }
    let frame = builder.to_pointer(frame, unit.pointer_type(target.frame_space()));
    builder.leave(Some(
        builder.call(declare::helper(context, report), &[frame.value()]),
    ));
    function
}
