//! Brings a function into the shape in which pointers can be followed.

use device_llvm::{Global, Opcode, Value};

/// Drops dead blocks, and keeps pointers in SSA values rather than stack slots.
///
/// Unoptimised code spills every pointer variable, which would hide where it came from.
pub fn simplify(function: Global<'_>) {
    function.prune();
    // Done now, as it changes the edges that `phi`s name.
    for last in function.blocks().map(|block| block.terminator()) {
        if last.is(Opcode::LLVMInvoke) && last.ty().is_pointer() {
            last.isolate_return();
        }
    }
    let entry = function.entry();
    let fixed_slots = || -> Vec<_> {
        entry
            .instructions()
            .filter(|at| at.is(Opcode::LLVMAlloca) && at.operand(0).is_constant())
            .collect()
    };
    // Promoting a slot can free another, whose address it held.
    loop {
        let mut slots = fixed_slots();
        slots.retain(|slot| slot.held_type().is_some_and(|ty| ty.is_pointer()));
        slots.iter().copied().for_each(bypass_casts);
        slots.retain(|slot| slot.is_promotable());
        if slots.is_empty() {
            break;
        }
        function.promote(&slots);
    }
    // A slot that a check split off the entry block would be allocated at run time.
    let start = entry.start();
    let late: Vec<_> = std::iter::successors(start.next(), |at| at.next()).collect();
    for slot in late
        .into_iter()
        .filter(|at| at.is(Opcode::LLVMAlloca) && at.operand(0).is_constant())
    {
        slot.move_before(start);
    }
}

/// On SPIR and AMDGPU, clang reaches every slot through a cast to the generic address space.
fn bypass_casts(slot: Value<'_>) {
    for cast in slot
        .users()
        .into_iter()
        .filter(|user| user.is(Opcode::LLVMAddrSpaceCast))
    {
        for user in cast.users() {
            match user.opcode() {
                Some(Opcode::LLVMLoad) => user.set_pointer(slot),
                Some(Opcode::LLVMStore) if user.operand(1) == cast => user.set_pointer(slot),
                _ => {}
            }
        }
        if cast.users().is_empty() {
            cast.erase();
        }
    }
}
