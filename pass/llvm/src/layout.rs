//! Sizes and offsets in memory.

use crate::{Type, TypeKind, Value, ffi};
use inkwell::context::ContextRef;
use inkwell::llvm_sys::prelude::LLVMTypeRef;
use inkwell::llvm_sys::target::*;
use std::marker::PhantomData;

/// A module's data layout. A type without a fixed size, such as an opaque struct, gives `None`.
#[derive(Clone, Copy)]
pub struct Layout<'module>(LLVMTargetDataRef, PhantomData<&'module ()>);

impl Layout<'_> {
    pub(crate) fn wrap(raw: LLVMTargetDataRef) -> Self {
        Self(raw, PhantomData)
    }

    fn measure<T>(
        self,
        ty: Type<'_>,
        query: unsafe extern "C" fn(LLVMTargetDataRef, LLVMTypeRef) -> T,
    ) -> Option<T> {
        // SAFETY: the layout and the type are valid, and each query needs only a sized type.
        unsafe { ffi::dpl_has_fixed_size(ty.raw()).then(|| query(self.0, ty.raw())) }
    }

    /// The bytes that a variable of this type takes, with its tail padding.
    pub fn allocation_size(self, ty: Type<'_>) -> Option<u64> {
        self.measure(ty, LLVMABISizeOfType)
    }

    /// The bytes that a store of this type may write.
    pub fn store_size(self, ty: Type<'_>) -> Option<u64> {
        self.measure(ty, LLVMStoreSizeOfType)
    }

    /// The least alignment of this type.
    pub fn alignment(self, ty: Type<'_>) -> Option<u32> {
        self.measure(ty, LLVMABIAlignmentOfType)
    }

    /// The alignment that a variable of this type gets when it states none.
    pub fn preferred_alignment(self, ty: Type<'_>) -> Option<u32> {
        self.measure(ty, LLVMPreferredAlignmentOfType)
    }

    /// Where a member of a struct, array or vector starts.
    pub fn offset(self, ty: Type<'_>, index: u64) -> Option<u64> {
        let member = ty.member(index)?;
        self.allocation_size(ty)?;
        match ty.kind() {
            TypeKind::Struct => {
                // SAFETY: the struct is sized and has this field.
                Some(unsafe { LLVMOffsetOfElement(self.0, ty.raw(), index as u32) })
            }
            _ => self.allocation_size(member)?.checked_mul(index),
        }
    }

    /// Takes casts and constant offsets off a pointer, and gives what is left with their sum.
    pub fn constant_base<'ctx>(self, pointer: Value<'ctx>) -> (Value<'ctx>, i64) {
        assert!(pointer.ty().is_pointer());
        let mut offset = 0;
        // SAFETY: the layout is valid, and the value is a pointer.
        let base = unsafe { ffi::dpl_constant_base(self.0, pointer.raw(), &mut offset) };
        (Value::wrap(base), offset)
    }

    /// The integer type as wide as a pointer into this address space.
    pub fn pointer_integer<'ctx>(
        self,
        context: ContextRef<'ctx>,
        address_space: u32,
    ) -> Type<'ctx> {
        // SAFETY: the layout and the context are valid.
        Type::wrap(unsafe { LLVMIntPtrTypeForASInContext(context.raw(), self.0, address_space) })
    }
}
