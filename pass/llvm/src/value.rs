//! What every kind of value has: a type, a name, operands and users.

use crate::ffi::{self, Str};
use crate::{Global, Metadata, Opcode, Type};
use inkwell::llvm_sys::LLVMValueKind::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use std::borrow::Cow;
use std::marker::PhantomData;

/// Any LLVM value.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value<'ctx>(LLVMValueRef, PhantomData<&'ctx ()>);

/// What a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A function.
    Function,
    /// A global variable.
    Variable,
    /// Another name for a global.
    Alias,
    /// A function's parameter.
    Parameter,
    /// An instruction.
    Instruction,
    /// A constant that has an opcode and operands.
    Expression,
    /// Inline assembly.
    Assembly,
    /// Any other constant, a block, or metadata.
    Other,
}

impl<'ctx> Value<'ctx> {
    pub(crate) fn wrap(raw: LLVMValueRef) -> Self {
        Self::wrap_nullable(raw).expect("LLVM returned a value")
    }

    pub(crate) fn wrap_nullable(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0
    }

    /// The pointer, after asserting the kind.
    pub(crate) fn expect(self, kind: Kind) -> LLVMValueRef {
        assert_eq!(self.kind(), kind);
        self.0
    }

    pub(crate) fn is_a(self, test: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        // SAFETY: the `LLVMIsA*` tests accept any value.
        !unsafe { test(self.0) }.is_null()
    }

    /// What it is.
    pub fn kind(self) -> Kind {
        // SAFETY: the value is live.
        match unsafe { LLVMGetValueKind(self.0) } {
            LLVMFunctionValueKind => Kind::Function,
            LLVMGlobalVariableValueKind => Kind::Variable,
            LLVMGlobalAliasValueKind => Kind::Alias,
            LLVMArgumentValueKind => Kind::Parameter,
            LLVMInstructionValueKind => Kind::Instruction,
            LLVMConstantExprValueKind => Kind::Expression,
            LLVMInlineAsmValueKind => Kind::Assembly,
            _ => Kind::Other,
        }
    }

    /// The opcode of an instruction or constant expression.
    pub fn opcode(self) -> Option<Opcode> {
        // SAFETY: each accessor is used on its own kind.
        unsafe {
            match self.kind() {
                Kind::Instruction => Some(LLVMGetInstructionOpcode(self.0)),
                Kind::Expression => Some(LLVMGetConstOpcode(self.0)),
                _ => None,
            }
        }
    }

    /// Whether it has this opcode.
    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// The value as a function, variable, alias or ifunc.
    pub fn as_global(self) -> Option<Global<'ctx>> {
        self.is_a(LLVMIsAGlobalValue).then(|| Global::wrap(self.0))
    }

    /// The value as a global variable.
    pub fn as_variable(self) -> Option<Global<'ctx>> {
        self.as_global().filter(|global| global.is_variable())
    }

    /// The value's type.
    pub fn ty(self) -> Type<'ctx> {
        // SAFETY: the value is live.
        Type::wrap(unsafe { LLVMTypeOf(self.0) })
    }

    /// The type of what a variable, an `alloca` or a `byval` parameter holds.
    pub fn held_type(self) -> Option<Type<'ctx>> {
        // SAFETY: each accessor is used on its own kind.
        let raw = unsafe {
            match self.kind() {
                Kind::Variable => LLVMGlobalGetValueType(self.0),
                Kind::Parameter => ffi::dpl_by_value_type(self.0),
                _ if self.is(Opcode::LLVMAlloca) => LLVMGetAllocatedType(self.0),
                _ => return None,
            }
        };
        (!raw.is_null()).then(|| Type::wrap(raw))
    }

    /// The name, which is empty if there is none. It is valid until the value is renamed.
    pub fn name(self) -> &'ctx [u8] {
        let mut size = 0;
        // SAFETY: the value is live and owns its name.
        unsafe { ffi::bytes(LLVMGetValueName2(self.0, &mut size), size) }
    }

    /// The name as text.
    pub fn label(self) -> Cow<'ctx, str> {
        String::from_utf8_lossy(self.name())
    }

    /// Renames the value, and returns it. LLVM adds a suffix if the name is taken.
    pub fn named(self, name: impl AsRef<[u8]>) -> Self {
        let name = name.as_ref().to_vec();
        // SAFETY: the value is live, and the name is a copy, so it cannot overlap the old one.
        unsafe { LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()) };
        self
    }

    /// The value behind any pointer casts and all-zero GEPs.
    pub fn strip_pointer_casts(self) -> Self {
        // SAFETY: the value is live.
        Self::wrap(unsafe { ffi::dpl_strip_pointer_casts(self.0) })
    }

    /// The users, once per use, in use-list order. For a global they can lie in any module.
    pub fn users(self) -> Vec<Self> {
        let mut users = Vec::new();
        if self.is_a(LLVMIsAConstant)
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

    /// How many operands it has. A call's last is the callee.
    pub fn operand_count(self) -> u32 {
        if !self.is_a(LLVMIsAUser) {
            return 0;
        }
        // SAFETY: the value is a user.
        unsafe { LLVMGetNumOperands(self.0) }.cast_unsigned()
    }

    /// The operands of an instruction or a constant.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).filter_map(move |index| self.get_operand(index))
    }

    /// An operand, if there is one at this index.
    pub fn get_operand(self, index: u32) -> Option<Self> {
        // SAFETY: only an index in range is asked for.
        let raw =
            (index < self.operand_count()).then(|| unsafe { LLVMGetOperand(self.0, index) })?;
        Self::wrap_nullable(raw)
    }

    /// An operand that the opcode guarantees.
    pub fn operand(self, index: u32) -> Self {
        self.get_operand(index).expect("an operand")
    }

    /// The metadata of this kind on an instruction, function or variable. Asking registers the
    /// kind with the context, which shows in all bitcode written later.
    pub fn attachment(self, kind: &str) -> Option<Metadata<'ctx>> {
        // SAFETY: the value is live, and the name outlives the call.
        Metadata::wrap_nullable(unsafe { ffi::dpl_attachment(self.0, Str::of(kind)) })
    }

    /// Attaches a node to an instruction, function or variable.
    pub fn attach(self, kind: &str, node: Metadata<'ctx>) {
        assert!((self.is_instruction() || self.is_a(LLVMIsAGlobalObject)) && node.is_node());
        // SAFETY: the kinds were checked above.
        unsafe { ffi::dpl_set_attachment(self.0, Str::of(kind), node.raw()) }
    }

    /// Removes an attribute from a function or call, its result and its parameters.
    pub fn remove_attribute(self, name: &str) {
        // SAFETY: the value is live, and the shim leaves other kinds alone.
        unsafe { ffi::dpl_remove_attribute(self.0, Str::of(name)) }
    }
}
