//! Types, their constants and their layout in memory.

use crate::Value;
use inkwell::context::ContextRef;
use inkwell::llvm_sys::LLVMTypeKind::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMTypeRef;
use inkwell::llvm_sys::target::*;
use inkwell::types::AnyType;
use std::ffi::CStr;
use std::marker::PhantomData;

/// Any LLVM type. Types live as long as their context, so a handle is always valid.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type<'ctx>(LLVMTypeRef, PhantomData<&'ctx ()>);

/// The kinds of type that the tool tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum TypeKind {
    /// An integer of this many bits.
    Integer(u32),
    Half,
    Float,
    Double,
    /// A pointer into this address space.
    Pointer(u32),
    Struct,
    Array,
    /// A vector of fixed length.
    Vector,
    Other,
}

impl<'ctx> Type<'ctx> {
    pub(crate) fn wrap(raw: LLVMTypeRef) -> Self {
        Self(raw, PhantomData)
    }

    pub(crate) fn raw(self) -> LLVMTypeRef {
        self.0
    }

    /// The handle for one of inkwell's types.
    pub fn of(ty: impl AnyType<'ctx>) -> Self {
        Self::wrap(ty.as_type_ref())
    }

    /// The context that owns the type.
    pub fn context(self) -> ContextRef<'ctx> {
        // SAFETY: the type is valid, and so is its context.
        unsafe { ContextRef::new(LLVMGetTypeContext(self.0)) }
    }

    /// What kind of type this is.
    pub fn kind(self) -> TypeKind {
        // SAFETY: the type is valid, and each accessor is used on its own kind.
        unsafe {
            match LLVMGetTypeKind(self.0) {
                LLVMIntegerTypeKind => TypeKind::Integer(LLVMGetIntTypeWidth(self.0)),
                LLVMHalfTypeKind => TypeKind::Half,
                LLVMFloatTypeKind => TypeKind::Float,
                LLVMDoubleTypeKind => TypeKind::Double,
                LLVMPointerTypeKind => TypeKind::Pointer(LLVMGetPointerAddressSpace(self.0)),
                LLVMStructTypeKind => TypeKind::Struct,
                LLVMArrayTypeKind => TypeKind::Array,
                LLVMVectorTypeKind => TypeKind::Vector,
                _ => TypeKind::Other,
            }
        }
    }

    /// The number of members of a struct, array or vector.
    pub fn member_count(self) -> Option<u64> {
        // SAFETY: each accessor is used on its own kind.
        unsafe {
            match self.kind() {
                TypeKind::Struct => Some(LLVMCountStructElementTypes(self.0).into()),
                TypeKind::Array => Some(LLVMGetArrayLength2(self.0)),
                TypeKind::Vector => Some(LLVMGetVectorSize(self.0).into()),
                _ => None,
            }
        }
    }

    /// The type of a struct's field, or of the elements of an array or vector whatever the index.
    pub fn member(self, index: u64) -> Option<Self> {
        let count = self.member_count()?;
        // SAFETY: the type has members, and a field's index is in range.
        unsafe {
            match self.kind() {
                TypeKind::Struct => {
                    (index < count).then(|| LLVMStructGetTypeAtIndex(self.0, index as u32))
                }
                _ => Some(LLVMGetElementType(self.0)),
            }
        }
        .map(Self::wrap)
    }

    /// The name of an identified struct or a target type; empty for any other.
    pub fn name(self) -> Vec<u8> {
        // SAFETY: each accessor is used on its own kind, and its C string is copied at once.
        unsafe {
            let name = match LLVMGetTypeKind(self.0) {
                LLVMStructTypeKind if LLVMIsLiteralStruct(self.0) == 0 => LLVMGetStructName(self.0),
                LLVMTargetExtTypeKind => LLVMGetTargetExtTypeName(self.0),
                _ => std::ptr::null(),
            };
            if name.is_null() {
                Vec::new()
            } else {
                CStr::from_ptr(name).to_bytes().to_vec()
            }
        }
    }

    /// The type as IR text.
    pub fn text(self) -> String {
        // SAFETY: the type is valid, and the message is freed after it is copied.
        unsafe {
            let message = LLVMPrintTypeToString(self.0);
            let text = CStr::from_ptr(message).to_string_lossy().into_owned();
            LLVMDisposeMessage(message);
            text
        }
    }

    /// An array of this type.
    pub fn array(self, length: u64) -> Self {
        // SAFETY: the type is valid.
        Self::wrap(unsafe { LLVMArrayType2(self.0, length) })
    }

    /// The type of a function that returns this type.
    pub fn function(self, parameters: &[Self]) -> Self {
        // SAFETY: `Type` is a transparent pointer, and LLVM only reads the slice.
        Self::wrap(unsafe {
            LLVMFunctionType(
                self.0,
                parameters.as_ptr().cast_mut().cast(),
                parameters.len() as u32,
                0,
            )
        })
    }

    /// The literal, unpacked struct of this type followed by `rest`.
    pub fn struct_with(self, rest: &[Self]) -> Self {
        let mut fields: Vec<_> = [self].iter().chain(rest).map(|ty| ty.0).collect();
        // SAFETY: the fields are valid types of one context.
        Self::wrap(unsafe {
            LLVMStructTypeInContext(
                self.context().raw(),
                fields.as_mut_ptr(),
                fields.len() as u32,
                0,
            )
        })
    }

    /// A new identified struct, without a name, whose only field is this type.
    pub fn in_new_struct(mut self) -> Self {
        // SAFETY: the new struct is opaque until it gets its one field here.
        Self::wrap(unsafe {
            let wrapper = LLVMStructCreateNamed(self.context().raw(), c"".as_ptr());
            LLVMStructSetBody(wrapper, &mut self.0, 1, 0);
            wrapper
        })
    }

    /// The all-zero constant.
    pub fn zero(self) -> Value<'ctx> {
        // SAFETY: the type is valid.
        Value::wrap(unsafe { LLVMConstNull(self.0) })
    }

    /// The constant `undef`.
    pub fn undef(self) -> Value<'ctx> {
        // SAFETY: the type is valid.
        Value::wrap(unsafe { LLVMGetUndef(self.0) })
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
        // SAFETY: the integer is as wide as this type, and the bits are cut to fit it.
        Some(Value::wrap(unsafe {
            let integer = LLVMIntTypeInContext(self.context().raw(), width);
            LLVMConstBitCast(
                LLVMConstInt(integer, bits & (u64::MAX >> (64 - width)), 0),
                self.0,
            )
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
                TypeKind::Struct => {
                    Some(LLVMConstNamedStruct(self.0, pointer, members.len() as u32))
                }
                TypeKind::Array => Some(LLVMConstArray2(
                    LLVMGetElementType(self.0),
                    pointer,
                    members.len() as u64,
                )),
                _ => None,
            }
        }
        .map(Value::wrap)
    }
}

/// A module's data layout. A type without a size, such as an opaque struct, gives `None`.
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
        unsafe { (LLVMTypeIsSized(ty.0) != 0).then(|| query(self.0, ty.0)) }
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
            // SAFETY: the struct is sized and has this field.
            TypeKind::Struct => Some(unsafe { LLVMOffsetOfElement(self.0, ty.0, index as u32) }),
            _ => self.allocation_size(member)?.checked_mul(index),
        }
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
