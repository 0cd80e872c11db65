//! Turns the calls that stand for checks into plain code.

use super::helpers::{self, Helper};
use super::{Context, fast_path};
use device_llvm::{Builder, Global, ModuleExt, Value};
use runtime_abi::sanitizer::UNBOUNDED;
use rustc_hash::{FxHashMap, FxHashSet};

/// Adds fast paths, then replaces the calls of the helpers that the support code does not define.
pub fn run(context: Context<'_>) {
    let unit = context.unit;
    let checks = || {
        [Helper::Fits, Helper::FitsRoot]
            .into_iter()
            .flat_map(|helper| helper.calls(unit))
    };
    let checking: FxHashSet<_> = checks().map(Value::function).collect();
    let mut functions = unit.functions();
    functions.retain(|function| checking.contains(function));
    functions
        .iter()
        .for_each(|&function| fast_path::add(context, function));
    checks().for_each(|call| compare(context, call));
    functions.into_iter().for_each(Global::prune);

    let mut frames = FxHashMap::default();
    for call in Helper::Fail.calls(unit) {
        let frame = *frames.entry(call.function()).or_insert_with(|| {
            let words = unit.integer_type(64).array(call.arguments().len() as u64);
            Builder::before(call.function().entry().start()).alloca(words)
        });
        report(context, call, frame);
    }
}

fn compare<'m>(context: Context<'m>, call: Value<'m>) {
    if !call.users().is_empty() {
        let [position, width, limit] = [0, 1, 2].map(|index| call.operand(index));
        let builder = Builder::before(call);
        call.replace_uses_with(
            if call.callee() == context.unit.find_function(Helper::FitsRoot.name()) {
                let (lead, size) = helpers::look_up(context, limit);
                helpers::fits(&builder, builder.add(lead, position), width, size)
            } else if limit.signed_integer() == Some(UNBOUNDED.cast_signed()) {
                call.ty().constant(1)
            } else {
                helpers::fits(&builder, position, width, limit)
            },
        );
    }
    call.erase();
}

/// Passes the arguments in memory. In registers, they would count against the whole kernel.
fn report<'m>(context: Context<'m>, call: Value<'m>, frame: Value<'m>) {
    let builder = Builder::before(call);
    for (index, argument) in (0..).zip(call.arguments()) {
        builder.store(
            argument,
            builder.gep(argument.ty(), frame, &[context.unit.word(index)], false),
        );
    }
    let frame = builder.cast_pointer(
        frame,
        context.unit.pointer_type(context.target.frame_space()),
    );
    call.replace_uses_with(builder.call(Helper::Report.get(context), &[frame]));
    call.erase();
}
