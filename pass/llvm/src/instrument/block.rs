//! Basic blocks.

use super::shim::dpl_instrument_duplicate;
use super::{Kind, Opcode, Value};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMBasicBlockRef;
use std::iter::successors;
use std::marker::PhantomData;

/// A basic block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block<'m>(pub(super) LLVMBasicBlockRef, PhantomData<&'m ()>);

impl<'m> Block<'m> {
    pub(super) fn new(raw: LLVMBasicBlockRef) -> Self {
        Self::optional(raw).expect("a block")
    }

    pub(super) fn optional(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    /// Its instructions, in order.
    pub fn instructions(self) -> impl Iterator<Item = Value<'m>> {
        successors(
            Value::optional(ffi!(LLVMGetFirstInstruction(self.0))),
            |at| at.next(),
        )
    }

    /// Its first instruction that is neither a `phi` nor an `alloca` of a fixed size.
    pub fn start(self) -> Value<'m> {
        let leads = |at: &Value| {
            at.is(Opcode::LLVMPHI)
                || at.is(Opcode::LLVMLandingPad)
                || at.is(Opcode::LLVMAlloca) && at.operand(0).is_constant()
        };
        self.instructions()
            .find(|at| !leads(at))
            .expect("a terminator")
    }

    /// Its last instruction.
    pub fn terminator(self) -> Value<'m> {
        Value::new(ffi!(LLVMGetBasicBlockTerminator(self.0)))
    }

    /// The blocks that it branches to.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let branch = self.terminator().0;
        (0..ffi!(LLVMGetNumSuccessors(branch)))
            .map(move |index| Self::new(ffi!(LLVMGetSuccessor(branch, index))))
    }

    /// The blocks that branch to it.
    pub fn predecessors(self) -> impl Iterator<Item = Self> {
        let users = Value::new(ffi!(LLVMBasicBlockAsValue(self.0))).users();
        users
            .into_iter()
            .filter(|user| user.kind() == Kind::Instruction)
            .map(Value::block)
    }

    /// Moves it behind another block in the function's list.
    pub fn move_after(self, other: Self) {
        ffi!(LLVMMoveBasicBlockAfter(self.0, other.0));
    }

    /// Copies `blocks`, which are entered through the first only, and gives the first's copy.
    ///
    /// Later code gets its values from whichever version ran. The caller adds the way in.
    pub fn duplicate(blocks: &[Self]) -> Self {
        assert!(blocks[0].instructions().all(|at| !at.is(Opcode::LLVMPHI)));
        let raw: Vec<_> = blocks.iter().map(|block| block.0).collect();
        Self::new(ffi!(dpl_instrument_duplicate(raw.as_ptr(), raw.len())))
    }
}
