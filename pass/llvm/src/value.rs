//! Constants and instructions.

use crate::{Global, Opcode, Type, TypeKind, ffi};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::values::AnyValue;
use std::marker::PhantomData;

/// Any LLVM value.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value<'ctx>(LLVMValueRef, PhantomData<&'ctx ()>);

impl<'ctx> Value<'ctx> {
    pub(crate) fn wrap(raw: LLVMValueRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn wrap_nullable(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then(|| Self::wrap(raw))
    }

    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0
    }

    /// The handle for one of inkwell's values.
    pub fn of(value: impl AnyValue<'ctx>) -> Self {
        Self::wrap(value.as_value_ref())
    }

    pub(crate) fn is(self, test: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        // SAFETY: the `LLVMIsA*` tests accept any value.
        !unsafe { test(self.0) }.is_null()
    }

    /// The value's type.
    pub fn ty(self) -> Type<'ctx> {
        // SAFETY: the value is live.
        Type::wrap(unsafe { LLVMTypeOf(self.0) })
    }

    /// The name, which is empty if there is none. It is valid until the value is renamed.
    pub fn name(self) -> &'ctx [u8] {
        let mut size = 0;
        // SAFETY: the value is live and owns its name.
        unsafe { ffi::bytes(LLVMGetValueName2(self.0, &mut size), size) }
    }

    /// Renames the value. LLVM adds a suffix if the name is taken.
    pub fn set_name(self, name: impl AsRef<[u8]>) {
        let name = name.as_ref().to_vec();
        // SAFETY: the value is live, and the name is a copy, so it cannot overlap the old one.
        unsafe { LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()) }
    }

    /// The value as a function, variable, alias or ifunc.
    pub fn as_global(self) -> Option<Global<'ctx>> {
        self.is(LLVMIsAGlobalValue).then(|| Global::wrap(self.0))
    }

    /// The value behind any pointer casts and all-zero GEPs.
    pub fn strip_pointer_casts(self) -> Self {
        // SAFETY: the value is live.
        Self::wrap(unsafe { ffi::dpl_strip_pointer_casts(self.0) })
    }

    /// The operands of an instruction or a constant.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        let count = if self.is(LLVMIsAUser) {
            // SAFETY: the value is a user.
            unsafe { LLVMGetNumOperands(self.0) }
        } else {
            0
        };
        // SAFETY: each index is in range.
        (0..count as u32)
            .filter_map(move |index| Self::wrap_nullable(unsafe { LLVMGetOperand(self.0, index) }))
    }

    /// One operand.
    pub fn operand(self, index: usize) -> Option<Self> {
        self.operands().nth(index)
    }

    /// Changes an instruction's operand to a value of the same type.
    pub fn set_operand(self, index: usize, value: Self) {
        assert!(self.opcode().is_some() && self.operand(index).map(Self::ty) == Some(value.ty()));
        // SAFETY: the index and the type were checked above.
        unsafe { LLVMSetOperand(self.0, index as u32, value.0) }
    }

    /// The users, once per use, in use-list order. For a global they can lie in any module.
    pub fn users(self) -> Vec<Self> {
        let mut users = Vec::new();
        if self.is(LLVMIsAConstant)
            && self.as_global().is_none()
            && self.operands().next().is_none()
        {
            // Plain data such as `i32 0` has no use list.
            return users;
        }
        // SAFETY: the value is live, and its list does not change during the walk.
        unsafe {
            let mut next = LLVMGetFirstUse(self.0);
            while !next.is_null() {
                users.push(Self::wrap(LLVMGetUser(next)));
                next = LLVMGetNextUse(next);
            }
        }
        users
    }

    /// Moves all uses to a value of the same type.
    pub fn replace_uses_with(self, new: Self) {
        assert!(
            self != new && self.ty() == new.ty(),
            "a replacement has the same type"
        );
        // SAFETY: both values are live and the types agree.
        unsafe { LLVMReplaceAllUsesWith(self.0, new.0) }
    }

    /// Whether this is a constant. Globals are constants.
    pub fn is_constant(self) -> bool {
        self.is(LLVMIsAConstant)
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undef(self) -> bool {
        self.is(LLVMIsAUndefValue)
    }

    /// Whether this is an all-zero constant.
    pub fn is_zero(self) -> bool {
        // SAFETY: the value is live.
        unsafe { LLVMIsNull(self.0) != 0 }
    }

    /// The zero-extended value of an integer constant of at most 64 bits.
    pub fn integer(self) -> Option<u64> {
        let fits = matches!(self.ty().kind(), TypeKind::Integer(..=64));
        // SAFETY: the value is an integer constant that fits.
        (fits && self.is(LLVMIsAConstantInt)).then(|| unsafe { LLVMConstIntGetZExtValue(self.0) })
    }

    /// The lowest `size` bytes of an integer or floating-point constant, little-endian.
    pub fn number_bytes(self, size: usize) -> Option<Vec<u8>> {
        let is_number = self.is(LLVMIsAConstantInt) || self.is(LLVMIsAConstantFP);
        // SAFETY: the value is a constant, and the shim gives zero past its last word.
        let word = |index| unsafe { ffi::dpl_constant_word(self.0, index) }.to_le_bytes();
        is_number.then(|| (0..).flat_map(word).take(size).collect())
    }

    /// The bytes of a constant `i8` array, with any terminator.
    pub fn string(self) -> Option<Vec<u8>> {
        let ty = self.ty();
        if ty.kind() != TypeKind::Array || ty.member(0)?.kind() != TypeKind::Integer(8) {
            return None;
        }
        (0..ty.member_count()?)
            .map(|index| Some(self.member(index)?.integer()? as u8))
            .collect()
    }

    /// A member of a constant struct, array or vector, also of a zero or `undef` one.
    pub fn member(self, index: u64) -> Option<Self> {
        let index = u32::try_from(index)
            .ok()
            .filter(|_| self.is_constant() && Some(index) < self.ty().member_count())?;
        // SAFETY: the value is a constant aggregate with this member.
        Self::wrap_nullable(unsafe { LLVMGetAggregateElement(self.0, index) })
    }

    /// All members of a constant struct, array or vector.
    pub fn members(self) -> Option<Vec<Self>> {
        (0..self.ty().member_count()?)
            .map(|index| self.member(index))
            .collect()
    }

    /// The opcode, if this is an instruction.
    pub fn opcode(self) -> Option<Opcode> {
        // SAFETY: the value is an instruction.
        self.is(LLVMIsAInstruction)
            .then(|| unsafe { LLVMGetInstructionOpcode(self.0) })
    }

    /// The function that holds this instruction.
    pub fn function(self) -> Option<Global<'ctx>> {
        self.opcode()?;
        // SAFETY: the value is an instruction, and none is ever left without a block.
        Some(Global::wrap(unsafe {
            LLVMGetBasicBlockParent(LLVMGetInstructionParent(self.0))
        }))
    }

    /// The instruction before this one in its block.
    pub fn previous(self) -> Option<Self> {
        self.opcode()?;
        // SAFETY: the value is an instruction.
        Self::wrap_nullable(unsafe { LLVMGetPreviousInstruction(self.0) })
    }

    /// The instruction after this one in its block.
    pub fn next(self) -> Option<Self> {
        self.opcode()?;
        // SAFETY: the value is an instruction.
        Self::wrap_nullable(unsafe { LLVMGetNextInstruction(self.0) })
    }

    /// The arguments, if this is a call of `callee`.
    pub fn arguments_to(self, callee: Global<'ctx>) -> Option<Vec<Self>> {
        // SAFETY: the accessors are used on a call only.
        unsafe {
            let calls = self.is(LLVMIsACallInst) && LLVMGetCalledValue(self.0) == callee.value().0;
            calls.then(|| {
                self.operands()
                    .take(LLVMGetNumArgOperands(self.0) as usize)
                    .collect()
            })
        }
    }

    /// The type that a call returns through its first argument.
    pub fn struct_return_type(self) -> Option<Type<'ctx>> {
        // SAFETY: the value is a call.
        let raw = self
            .is(LLVMIsACallInst)
            .then(|| unsafe { ffi::dpl_struct_return_type(self.0) })?;
        (!raw.is_null()).then(|| Type::wrap(raw))
    }

    /// The type that an `alloca` or a GEP instruction points at.
    pub fn pointee(self) -> Option<Type<'ctx>> {
        // SAFETY: each accessor is used on its own kind.
        unsafe {
            match self.opcode()? {
                Opcode::LLVMAlloca => Some(LLVMGetAllocatedType(self.0)),
                Opcode::LLVMGetElementPtr => Some(ffi::dpl_result_element_type(self.0)),
                _ => None,
            }
        }
        .map(Type::wrap)
    }

    /// Whether this is a cast instruction.
    pub fn is_cast(self) -> bool {
        self.is(LLVMIsACastInst)
    }

    /// Erases an instruction if it has no users, and says whether it did.
    pub fn erase_if_unused(self) -> bool {
        let unused = self.opcode().is_some() && self.users().is_empty();
        if unused {
            // SAFETY: the value is an instruction that nothing refers to.
            unsafe { LLVMInstructionEraseFromParent(self.0) }
        }
        unused
    }
}
