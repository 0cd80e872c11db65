//! The methods of [`Value`] for functions, their parameters, and calls.

use super::shim::*;
use super::{Block, Kind, Opcode, Type, Value};
use inkwell::llvm_sys::core::*;
use std::iter::successors;

/// Functions.
impl<'m> Value<'m> {
    /// Its blocks, the entry first.
    pub fn blocks(self) -> Vec<Block<'m>> {
        let first = Block::optional(ffi!(LLVMGetFirstBasicBlock(self.expect(Kind::Function))));
        successors(first, |block| {
            Block::optional(ffi!(LLVMGetNextBasicBlock(block.0)))
        })
        .collect()
    }

    /// The entry block of a definition.
    pub fn entry(self) -> Block<'m> {
        Block::new(ffi!(LLVMGetFirstBasicBlock(self.expect(Kind::Function))))
    }

    /// All its instructions.
    pub fn instructions(self) -> Vec<Self> {
        self.blocks()
            .into_iter()
            .flat_map(Block::instructions)
            .collect()
    }

    /// Its parameters.
    pub fn parameters(self) -> Vec<Self> {
        let count = ffi!(LLVMCountParams(self.expect(Kind::Function)));
        (0..count)
            .map(|index| Self::new(ffi!(LLVMGetParam(self.0, index))))
            .collect()
    }

    /// Whether it takes a variable number of arguments.
    pub fn is_variadic(self) -> bool {
        ffi!(LLVMIsFunctionVarArg(LLVMGlobalGetValueType(
            self.expect(Kind::Function)
        ))) != 0
    }

    /// The number of its calling convention.
    pub fn calling_convention(self) -> u32 {
        ffi!(LLVMGetFunctionCallConv(self.expect(Kind::Function)))
    }

    /// Adds one of LLVM's attributes that take no value, or a string attribute with `value`.
    pub fn add_attribute(self, name: &str, value: &str) {
        ffi!(dpl_instrument_add_attribute(
            self.expect(Kind::Function),
            &Text::new(name),
            &Text::new(value)
        ));
    }

    /// Says that it touches no memory, or with `hidden_state` none that the module can see.
    pub fn limit_effects(self, hidden_state: bool) {
        ffi!(dpl_instrument_limit_effects(
            self.expect(Kind::Function),
            hidden_state
        ));
    }

    /// Adds an empty block at its end.
    pub fn append_block(self) -> Block<'m> {
        let context = ffi!(LLVMGetTypeContext(self.ty().0));
        Block::new(ffi!(LLVMAppendBasicBlockInContext(
            context,
            self.expect(Kind::Function),
            c"".as_ptr()
        )))
    }

    /// Folds branches on constants and erases the blocks that nothing reaches.
    pub fn prune(self) {
        assert!(!self.is_declaration());
        ffi!(dpl_instrument_prune(self.expect(Kind::Function)));
    }

    /// Turns promotable `alloca`s of this function into SSA values, and erases them.
    pub fn promote(self, slots: &[Self]) {
        assert!(
            slots
                .iter()
                .all(|slot| slot.is_promotable() && slot.function() == self)
        );
        if !slots.is_empty() {
            ffi!(dpl_instrument_promote(
                Self::raw(slots).as_ptr(),
                slots.len()
            ));
        }
    }

    /// Moves its body to a new internal function with `extra` parameters at the end.
    ///
    /// Every direct call, and a new body of this function, calls that one with poison for them.
    pub fn widen(self, extra: &[Type<'m>], name: &str) -> Self {
        assert!(!self.is_declaration() && !self.is_variadic());
        let extra: Vec<_> = extra.iter().map(|ty| ty.0).collect();
        let wide = ffi!(dpl_instrument_widen(
            self.0,
            extra.as_ptr(),
            extra.len(),
            &Text::new(name)
        ));
        ffi!(dpl_instrument_forward(self.0));
        for call in self.calls() {
            ffi!(dpl_instrument_redirect(call.0, wide));
        }
        Self::new(wide)
    }

    /// The instructions that call it directly.
    pub fn calls(self) -> Vec<Self> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut users = self.users();
        users.retain(|&user| user.callee() == Some(self) && seen.insert(user));
        users
    }
}

/// Parameters and instructions.
impl Value<'_> {
    /// The function that a parameter or instruction belongs to.
    pub fn function(self) -> Self {
        Self::new(match self.kind() {
            Kind::Parameter => ffi!(LLVMGetParamParent(self.0)),
            _ => ffi!(LLVMGetBasicBlockParent(self.block().0)),
        })
    }

    /// The position of a parameter.
    pub fn parameter_index(self) -> u32 {
        ffi!(dpl_instrument_parameter_index(self.expect(Kind::Parameter)))
    }

    /// What a `call` or `invoke` calls: a function, a pointer or inline assembly.
    pub fn called(self) -> Option<Self> {
        (self.is(Opcode::LLVMCall) || self.is(Opcode::LLVMInvoke))
            .then(|| Self::new(ffi!(LLVMGetCalledValue(self.0))))
    }

    /// The function that a `call` calls, if it names one and agrees with its type.
    pub fn callee(self) -> Option<Self> {
        self.called().filter(|called| {
            called.kind() == Kind::Function
                && ffi!(LLVMGlobalGetValueType(called.0) == LLVMGetCalledFunctionType(self.0))
        })
    }

    /// The arguments of a `call`; none for anything else.
    pub fn arguments(self) -> Vec<Self> {
        let count = self
            .called()
            .map_or(0, |_| ffi!(LLVMGetNumArgOperands(self.0)));
        (0..count).map(|index| self.operand(index)).collect()
    }

    /// Makes an `invoke` return to a block that nothing else leads to, and gives that block's start.
    pub fn isolate_return(self) -> Self {
        assert!(self.is(Opcode::LLVMInvoke));
        ffi!(dpl_instrument_isolate_return(self.0));
        Block::new(ffi!(LLVMGetNormalDest(self.0))).start()
    }

    /// Whether it is a `musttail` call.
    pub fn is_must_tail(self) -> bool {
        self.is(Opcode::LLVMCall) && ffi!(dpl_instrument_is_must_tail(self.0))
    }
}
