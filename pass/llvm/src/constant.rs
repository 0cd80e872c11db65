//! Making constants, and reading them.

use crate::{Global, Type, TypeKind, Value, ffi};
use inkwell::llvm_sys::core::*;

impl<'ctx> Type<'ctx> {
    /// The all-zero constant.
    pub fn zero(self) -> Value<'ctx> {
        // SAFETY: the type is valid.
        Value::wrap(unsafe { LLVMConstNull(self.raw()) })
    }

    /// The constant `undef`.
    pub fn undef(self) -> Value<'ctx> {
        // SAFETY: the type is valid.
        Value::wrap(unsafe { LLVMGetUndef(self.raw()) })
    }

    /// The integer constant of this type, from the low bits of `value`.
    pub fn constant(self, value: u64) -> Value<'ctx> {
        let unused = 64_u32.saturating_sub(self.bits().expect("an integer type"));
        // SAFETY: the type is an integer, and the value was cut to fit it.
        Value::wrap(unsafe { LLVMConstInt(self.raw(), value << unused >> unused, 0) })
    }

    /// The constant with these bits, if this is an integer of at most 64 bits or a float.
    pub fn number(self, bits: u64) -> Option<Value<'ctx>> {
        let width = match self.kind() {
            TypeKind::Integer(width @ ..=64) => width,
            TypeKind::Half => 16,
            TypeKind::Float => 32,
            TypeKind::Double => 64,
            _ => return None,
        };
        let integer = Self::integer(self.context(), width).constant(bits);
        // SAFETY: the integer is as wide as this type.
        Some(Value::wrap(unsafe {
            LLVMConstBitCast(integer.raw(), self.raw())
        }))
    }

    /// The constant struct or array of this type, if the members are constants that fit it.
    pub fn aggregate(self, members: &[Value<'ctx>]) -> Option<Value<'ctx>> {
        let fits = |(member, index): (&Value<'ctx>, u64)| {
            member.is_constant() && self.member(index) == Some(member.ty())
        };
        if self.member_count()? != members.len() as u64 || !members.iter().zip(0..).all(fits) {
            return None;
        }
        let pointer = members.as_ptr().cast_mut().cast();
        // SAFETY: the members were checked above, and `Value` is a transparent pointer.
        unsafe {
            match self.kind() {
                TypeKind::Struct => Some(LLVMConstNamedStruct(
                    self.raw(),
                    pointer,
                    members.len() as u32,
                )),
                TypeKind::Array => Some(LLVMConstArray2(
                    LLVMGetElementType(self.raw()),
                    pointer,
                    members.len() as u64,
                )),
                _ => None,
            }
        }
        .map(Value::wrap)
    }
}

impl<'ctx> Global<'ctx> {
    /// Its address in `address_space`, as a constant of this integer type.
    pub fn address(self, address_space: u32, integer: Type<'ctx>) -> Value<'ctx> {
        assert!(integer.bits().is_some());
        // SAFETY: a global is a pointer constant, and the types are a pointer and an integer.
        Value::wrap(unsafe {
            let pointer = Type::pointer(integer.context(), address_space).raw();
            LLVMConstPtrToInt(LLVMConstPointerCast(self.raw(), pointer), integer.raw())
        })
    }
}

impl Value<'_> {
    /// Whether this is a constant. Globals are constants.
    pub fn is_constant(self) -> bool {
        self.is_a(LLVMIsAConstant)
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undef(self) -> bool {
        self.is_a(LLVMIsAUndefValue)
    }

    /// Whether this is an all-zero constant.
    pub fn is_zero(self) -> bool {
        // SAFETY: the value is live.
        unsafe { LLVMIsNull(self.raw()) != 0 }
    }

    /// The zero-extended value of an integer constant of at most 64 bits.
    pub fn integer(self) -> Option<u64> {
        let fits = matches!(self.ty().kind(), TypeKind::Integer(..=64));
        // SAFETY: the value is an integer constant that fits.
        (fits && self.is_a(LLVMIsAConstantInt))
            .then(|| unsafe { LLVMConstIntGetZExtValue(self.raw()) })
    }

    /// The sign-extended value of an integer constant of at most 64 bits.
    pub fn signed_integer(self) -> Option<i64> {
        // SAFETY: only an integer constant that fits is asked.
        self.integer()
            .map(|_| unsafe { LLVMConstIntGetSExtValue(self.raw()) })
    }

    /// The lowest `size` bytes of an integer or floating-point constant, little-endian.
    pub fn number_bytes(self, size: usize) -> Option<Vec<u8>> {
        let is_number = self.is_a(LLVMIsAConstantInt) || self.is_a(LLVMIsAConstantFP);
        // SAFETY: the value is a constant, and the shim gives zero past its last word.
        let word = |index| unsafe { ffi::dpl_constant_word(self.raw(), index) }.to_le_bytes();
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
        Self::wrap_nullable(unsafe { LLVMGetAggregateElement(self.raw(), index) })
    }

    /// All members of a constant struct, array or vector.
    pub fn members(self) -> Option<Vec<Self>> {
        (0..self.ty().member_count()?)
            .map(|index| self.member(index))
            .collect()
    }
}
