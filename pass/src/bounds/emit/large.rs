//! Splits a large function in two. It asks once, at its start, whether most of its checks will pass,
//! and leaves those to a copy that is not optimised.

use super::fast_path;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::base::names::name_of_copy;
use crate::bounds::plan::large;
use crate::ir::TypeKind;
use crate::ir::prelude::*;
use device_llvm::inkwell::IntPredicate;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::module::Linkage;
use device_llvm::{Block, Evolution, Global, Kind, Opcode, Value};
use rustc_hash::FxHashMap;

/// The size and alignment of the memory that stands in for a bad access.
const SCRATCH: u32 = 64;

/// Parts of the back end take the square of a block's length, or of the number of a value's uses.
const CHECKS_PER_BLOCK: usize = 64;

/// Moves the checks of `function` that one test can cover to a copy, if they are many, and gives that.
pub fn split<'m>(context: Context<'m>, function: Global<'m>) -> Option<Global<'m>> {
    let start = large::first_effect(context, function)?;
    let (entry, body) = (function.entry(), start.split_before());
    let evolution = Evolution::new(function);
    let groups = large::groups(context, &evolution, entry)?;
    let code = function.instructions();
    let copy = function.duplicate(&name_of_copy(function));
    copy.set_linkage(Linkage::Internal);
    if function.is_kernel() {
        copy.set_calling_convention(context.target.convention());
    }
    for attribute in ["alwaysinline", "optsize", "minsize", "optdebug"] {
        copy.remove_attribute(attribute);
    }
    for attribute in ["noinline", "optnone", "cold"] {
        copy.add_builtin_attribute(attribute);
    }

    let test = fast_path::test(context, entry, &groups, &evolution);
    drop(evolution);
    straighten(context, copy);

    let detour = function.append_block();
    // A call of a function with debug information needs a line.
    let like = code
        .iter()
        .copied()
        .find(|at| at.source().is_some())
        .unwrap_or(start);
    let builder = Builder::at_end(detour, like);
    let result = builder.call(copy, &function.parameters());
    builder.leave((result.ty().kind() != TypeKind::Void).then_some(result));

    entry.terminator().erase();
    Builder::at_end(entry, like).branch_likely(test, body, detour);
    for (user, index) in groups.into_iter().flat_map(|group| group.uses) {
        let check = user.operand(index);
        user.set_operand(index, check.ty().constant(1));
        check.erase_if_unused();
    }
    function.prune();
    function.join_blocks();
    Some(copy)
}

/// Takes the branches out of the checks of plain loads and stores, which go to scratch memory when
/// they fail. The register allocator's time grows with the blocks times the values that cross them.
fn straighten<'m>(context: Context<'m>, copy: Global<'m>) {
    let unit = context.unit;
    let entry = Builder::before(copy.entry().start()).without_location();
    let scratch = || entry.alloca_array(unit.integer_type(8), unit.word(SCRATCH.into()), SCRATCH);
    let [zeros, waste] = [scratch(), scratch()];
    entry.clear(zeros, unit.word(SCRATCH.into()));
    for head in copy.blocks().collect::<Vec<_>>() {
        let branch = head.terminator();
        let Some((access, fail)) = guarded_by(context, head) else {
            continue;
        };
        fail.move_before(branch);
        let builder = Builder::before(branch);
        let pointer = computed_anew(
            context,
            &builder,
            access.operand(access.operand_count() - 1),
        );
        let instead = if access.is(Opcode::Load) {
            zeros
        } else {
            waste
        };
        let is_allowed = builder.compare(fail.int(), IntPredicate::SLT, fail.ty().constant(0));
        access.set_pointer(builder.select_pointer(is_allowed, pointer.pointer(), instead));
        branch.set_operand(0, is_allowed.ty().constant(1));
    }
    copy.prune();
    copy.join_blocks();
    shorten_blocks(copy);
}

/// Cuts long blocks into pieces, each of which fetches the parameters from the stack for itself.
fn shorten_blocks(copy: Global<'_>) {
    let mut slots = FxHashMap::default();
    for block in copy.blocks().collect::<Vec<_>>() {
        let fails = block
            .instructions()
            .filter(|at| Helper::Fail.is_called_by(*at));
        let starts: Vec<_> = fails.step_by(CHECKS_PER_BLOCK).skip(1).collect();
        for start in starts.into_iter().rev() {
            fetch_parameters(copy, start.split_before(), &mut slots);
        }
    }
}

/// Makes `piece` load the pointer parameters that it uses, and their addresses, from `slots`.
fn fetch_parameters<'m>(
    copy: Global<'m>,
    piece: Block<'m>,
    slots: &mut FxHashMap<Value<'m>, Value<'m>>,
) {
    let is_parameter_or_its_address = |value: Value<'m>| {
        let is_address =
            value.is(Opcode::PtrToInt) && value.is_instruction() && value.block() != piece;
        let source = if is_address { value.operand(0) } else { value };
        source.kind() == Kind::Parameter && source.ty().address_space().is_some()
    };
    let (builder, mut fetched) = (Builder::before(piece.start()), FxHashMap::default());
    for user in piece.instructions().collect::<Vec<_>>() {
        for (index, value) in (0..).zip(user.operands().collect::<Vec<_>>()) {
            if is_parameter_or_its_address(value) {
                let slot = *slots.entry(value).or_insert_with(|| saved(copy, value));
                let fetch = || builder.load(value.ty(), slot);
                user.set_operand(index, *fetched.entry(value).or_insert_with(fetch));
            }
        }
    }
}

/// A new stack slot that holds `value`.
fn saved<'m>(function: Global<'m>, value: Value<'m>) -> Value<'m> {
    let builder = Builder::before(function.entry().start());
    let slot = builder.without_location().alloca(value.ty());
    Builder::after(value).store(value, slot);
    slot.value()
}

/// Repeats the sum of a parameter and a constant. The optimiser shares those among accesses that lie
/// far apart, and the register allocator would then split each of them many times.
fn computed_anew<'m>(context: Context<'m>, builder: &Builder<'m>, pointer: Value<'m>) -> Value<'m> {
    let unit = context.unit;
    let (base, offset) = unit.layout().constant_base(pointer);
    if base.kind() != Kind::Parameter || base.ty() != pointer.ty() {
        return pointer;
    }
    let offset = [unit.word(offset.cast_unsigned())];
    builder.gep(unit.integer_type(8).any(), &offset, false, base)
}

/// The load or store that the check at the end of `head` guards, and the call for its failure.
fn guarded_by<'m>(context: Context<'m>, head: Block<'m>) -> Option<(Value<'m>, Value<'m>)> {
    Helper::FitsBlock
        .is_called_by(head.terminator().get_operand(0)?)
        .then_some(())?;
    let [access, fail] = head.successors().map(Block::start).collect::<Vec<_>>()[..] else {
        return None;
    };
    let moved = match access.opcode()? {
        Opcode::Load => access,
        Opcode::Store => access.operand(0),
        _ => return None,
    };
    let pointer = access.operand(access.operand_count() - 1);
    let is_plain = context.unit.layout().store_size(moved.ty())? <= SCRATCH.into()
        && pointer.ty().address_space() == Some(context.target.stack_space())
        && Helper::Fail.is_called_by(fail);
    is_plain.then_some((access, fail))
}
