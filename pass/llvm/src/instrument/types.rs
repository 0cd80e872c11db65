//! Types, and constants of them.

use super::Value;
use inkwell::llvm_sys::LLVMTypeKind::{self, *};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMTypeRef;
use std::marker::PhantomData;

/// Any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type<'m>(pub(super) LLVMTypeRef, PhantomData<&'m ()>);

impl<'m> Type<'m> {
    pub(super) fn new(raw: LLVMTypeRef) -> Self {
        Self(raw, PhantomData)
    }

    fn kind(self) -> LLVMTypeKind {
        ffi!(LLVMGetTypeKind(self.0))
    }

    /// Whether this is `void`.
    pub fn is_void(self) -> bool {
        self.kind() == LLVMVoidTypeKind
    }

    /// Whether this is an array or a structure.
    pub fn is_aggregate(self) -> bool {
        matches!(self.kind(), LLVMArrayTypeKind | LLVMStructTypeKind)
    }

    /// Whether this is a pointer.
    pub fn is_pointer(self) -> bool {
        self.kind() == LLVMPointerTypeKind
    }

    /// The address space of a pointer.
    pub fn address_space(self) -> Option<u32> {
        self.is_pointer()
            .then(|| ffi!(LLVMGetPointerAddressSpace(self.0)))
    }

    /// The width of an integer.
    pub fn bits(self) -> Option<u32> {
        (self.kind() == LLVMIntegerTypeKind).then(|| ffi!(LLVMGetIntTypeWidth(self.0)))
    }

    /// The element and length of a vector.
    pub fn lanes(self) -> Option<(Self, u32)> {
        (self.kind() == LLVMVectorTypeKind).then(|| {
            (
                Self::new(ffi!(LLVMGetElementType(self.0))),
                ffi!(LLVMGetVectorSize(self.0)),
            )
        })
    }

    /// The array of `length` of these.
    pub fn array(self, length: u64) -> Self {
        Self::new(ffi!(LLVMArrayType2(self.0, length)))
    }

    /// The constant whose bits are all zero.
    pub fn zero(self) -> Value<'m> {
        assert!(!self.is_void());
        Value::new(ffi!(LLVMConstNull(self.0)))
    }

    /// An integer constant, from the low bits of `value`.
    pub fn constant(self, value: u64) -> Value<'m> {
        let unused = 64u32.saturating_sub(self.bits().expect("an integer type"));
        Value::new(ffi!(LLVMConstInt(self.0, value << unused >> unused, 0)))
    }

    /// The constant array of these `elements`.
    pub fn constant_array(self, elements: &[Value<'m>]) -> Value<'m> {
        assert!(
            elements
                .iter()
                .all(|element| element.is_constant() && element.ty() == self)
        );
        let mut raw = Value::raw(elements);
        Value::new(ffi!(LLVMConstArray2(
            self.0,
            raw.as_mut_ptr(),
            raw.len() as u64
        )))
    }
}
