//! The methods of [`Value`] for `call` and `invoke`.

use crate::{Block, Global, Opcode, Type, Value, ffi};
use inkwell::llvm_sys::LLVMTailCallKind::LLVMTailCallKindMustTail;
use inkwell::llvm_sys::core::*;

impl<'ctx> Value<'ctx> {
    /// What it calls: a function, a pointer or inline assembly.
    pub fn called(self) -> Option<Self> {
        let calls = matches!(self.opcode()?, Opcode::LLVMCall | Opcode::LLVMInvoke);
        // SAFETY: only a call is asked.
        calls.then(|| Self::wrap(unsafe { LLVMGetCalledValue(self.raw()) }))
    }

    /// The function that it calls, if it names one and agrees with its type.
    pub fn callee(self) -> Option<Global<'ctx>> {
        let callee = self.called()?.as_global()?;
        // SAFETY: the value is a call.
        let ty = Type::wrap(unsafe { LLVMGetCalledFunctionType(self.raw()) });
        (callee.is_function() && callee.value_type() == ty).then_some(callee)
    }

    /// The arguments of a call; none for anything else.
    pub fn arguments(self) -> Vec<Self> {
        // SAFETY: only a call is asked.
        let count = self
            .called()
            .map_or(0, |_| unsafe { LLVMGetNumArgOperands(self.raw()) });
        self.operands().take(count as usize).collect()
    }

    /// Whether it is a `call` of `function`, with whatever type.
    pub fn is_call_of(self, function: Global<'ctx>) -> bool {
        self.is(Opcode::LLVMCall) && self.called() == Some(function.value())
    }

    /// The type that a call returns through its first argument.
    pub fn struct_return_type(self) -> Option<Type<'ctx>> {
        // SAFETY: the value is a call.
        let raw = self
            .is_a(LLVMIsACallInst)
            .then(|| unsafe { ffi::dpl_struct_return_type(self.raw()) })?;
        (!raw.is_null()).then(|| Type::wrap(raw))
    }

    /// Whether it is a `musttail` call.
    pub fn is_must_tail(self) -> bool {
        // SAFETY: only a `call` is asked.
        self.is(Opcode::LLVMCall)
            && unsafe { LLVMGetTailCallKind(self.raw()) } == LLVMTailCallKindMustTail
    }

    /// Makes an `invoke` return to a block that nothing else leads to, and gives that block's start.
    pub fn isolate_return(self) -> Self {
        assert!(self.is(Opcode::LLVMInvoke));
        // SAFETY: the value is an `invoke`.
        let next = unsafe {
            ffi::dpl_isolate_return(self.raw());
            LLVMGetNormalDest(self.raw())
        };
        Block::wrap(next).start()
    }
}
