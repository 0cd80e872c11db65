//! The copy of a region that keeps its checks.
//!
//! It runs only if the region may have a bug, but a kernel has the registers of its worst path. So
//! it is kept small, and the optimiser is kept from making it fast.

use super::{compute, marks};
use crate::bounds::base::context::Context;
use crate::bounds::base::notes::{self, SCRATCH};
use crate::bounds::base::target::Target;
use crate::bounds::find::access::Access;
use crate::bounds::plan::linear::Linear;
use crate::bounds::trace::pointers::{Origin, Origins};
use crate::ir::TypeKind;
use crate::ir::prelude::*;
use device_llvm::inkwell::builder::Builder;
use device_llvm::{Block, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Copies `blocks`, which are in flow order, and gives the copy of the first.
///
/// `covered` are the uses of checks that only the copy will keep. `is_repeated` says that the
/// region lies in a loop.
pub fn make<'m>(
    context: Context<'m>,
    blocks: &[Block<'m>],
    covered: &[(Value<'m>, u32)],
    is_repeated: bool,
) -> Block<'m> {
    let copies = blocks[0].duplicate_with(&blocks[1..]);
    let instructions = |blocks: &[Block<'m>]| -> Vec<_> {
        blocks
            .iter()
            .flat_map(|block| block.instructions())
            .collect()
    };
    let originals = instructions(blocks);
    let copy_of: FxHashMap<_, _> = originals
        .iter()
        .copied()
        .zip(instructions(&copies))
        .collect();
    keep_loops_rolled(context, &copies, &originals);
    if context.target == Target::Nvptx {
        pin_results(context, &copies);
    }

    let word = context.unit.integer_type(64);
    let mut secret_zero = None;
    for &(user, index) in covered {
        let user = copy_of[&user];
        let (check, builder) = (user.operand(index), Builder::before(user));
        if is_repeated {
            // Otherwise each offset would be computed ahead of the loop, and take registers there.
            let slot = *secret_zero.get_or_insert_with(|| {
                let start = copies[0].start();
                let slot = scratch(context, start, 0);
                Builder::before(start).store(word.zero(), slot).volatile();
                slot
            });
            let Linear {
                terms, constant, ..
            } = Linear::of_check(check);
            let zero = builder.load_integer(word, slot).volatile();
            let sum =
                terms
                    .into_iter()
                    .fold(word.constant(constant.cast_unsigned()), |sum, mut term| {
                        term.value = builder.xor(
                            term.value,
                            builder.resize(zero, term.value.get_type(), false),
                        );
                        builder.add(compute::term(&builder, term, word), sum)
                    });
            let mut arguments = check.arguments();
            arguments[0] = sum.value();
            user.set_operand(
                index,
                builder.call(check.callee().expect("a helper"), &arguments),
            );
        }
    }
    copies[0]
}

/// ptxas puts arithmetic off until later blocks, and meanwhile keeps all that was loaded for it.
/// Storing each result where it is computed stops that.
fn pin_results<'m>(context: Context<'m>, copies: &[Block<'m>]) {
    let mut from_memory = FxHashSet::default();
    for at in copies
        .iter()
        .flat_map(|block| block.instructions())
        .collect::<Vec<_>>()
    {
        let is_loaded = at.is(Opcode::Load);
        if !is_loaded && !at.operands().any(|operand| from_memory.contains(&operand)) {
            continue;
        }
        from_memory.insert(at);
        let is_number = matches!(
            at.ty().kind(),
            TypeKind::Float | TypeKind::Double | TypeKind::Integer(32)
        );
        let is_used_later = || at.users().iter().all(|user| user.block() != at.block());
        if is_number && !is_loaded && !at.is(Opcode::Phi) && is_used_later() {
            let slot = scratch(context, at, 1);
            Builder::after(at).store(at, slot).volatile();
        }
    }
}

/// One of two words on the stack of the function that holds `instruction`, which all its copies share.
fn scratch<'m>(context: Context<'m>, instruction: Value<'m>, index: u64) -> Value<'m> {
    let (entry, word) = (
        instruction.function().entry(),
        context.unit.integer_type(64),
    );
    let mut slots = entry.instructions().take_while(|at| at.is(Opcode::Alloca));
    let slot = slots
        .find(|slot| notes::on(*slot, SCRATCH).is_some())
        .unwrap_or_else(|| {
            let slot = Builder::before(entry.start())
                .without_location()
                .alloca(word.array(2))
                .value();
            marks::attach(slot, SCRATCH, &[]);
            slot
        });
    Builder::before(instruction).gep(word.any(), &[context.unit.word(index)], true, slot)
}

fn keep_loops_rolled<'m>(context: Context<'m>, copies: &[Block<'m>], code: &[Value<'m>]) {
    const HINTS: [&str; 2] = ["llvm.licm.disable", "llvm.loop.unroll.disable"];
    let order: FxHashMap<_, _> = copies.iter().copied().zip(0..).collect();
    let repeats = |block: &&Block<'m>| {
        block
            .successors()
            .any(|next| order.get(&next).is_some_and(|at| *at <= order[*block]))
    };
    let latches: Vec<_> = copies.iter().filter(repeats).collect();
    // A local array stays in registers only if every loop over it is unrolled.
    if !latches.is_empty() && !indexes_local_array(context, code) {
        let context = context.unit.context();
        let hints = HINTS.map(|name| context.tuple(&[context.string(name.as_bytes())]));
        latches
            .into_iter()
            .for_each(|latch| latch.set_loop_hints(&hints));
    }
}

fn indexes_local_array<'m>(context: Context<'m>, code: &[Value<'m>]) -> bool {
    let layout = context.unit.layout();
    let accesses = code.iter().filter_map(|&at| Access::of(context, at));
    let mut pointers: Vec<_> = accesses
        .flat_map(|access| access.pointers().collect::<Vec<_>>())
        .collect();
    pointers.retain(|&pointer| !layout.constant_base(pointer).0.is(Opcode::Alloca));
    let origins = Origins::trace(pointers.iter().copied(), |root| {
        if root.is(Opcode::Alloca) {
            Origin::OBJECT
        } else {
            Origin::NOWHERE
        }
    });
    pointers
        .into_iter()
        .any(|pointer| origins.of(pointer) == Origin::OBJECT)
}
