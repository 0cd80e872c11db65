//! Types.

use inkwell::context::ContextRef;
use inkwell::llvm_sys::LLVMTypeKind::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMTypeRef;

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
    Void,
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

    /// The integer type of this width.
    pub fn integer(context: ContextRef<'ctx>, bits: u32) -> Self {
        // SAFETY: the context is live.
        Self::wrap(unsafe { LLVMIntTypeInContext(context.raw(), bits) })
    }

    /// The pointer type of this address space.
    pub fn pointer(context: ContextRef<'ctx>, address_space: u32) -> Self {
        // SAFETY: the context is live.
        Self::wrap(unsafe { LLVMPointerTypeInContext(context.raw(), address_space) })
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
                LLVMVoidTypeKind => TypeKind::Void,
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

    /// The width of an integer.
    pub fn bits(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Integer(bits) => Some(bits),
            _ => None,
        }
    }

    /// The address space of a pointer.
    pub fn address_space(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Pointer(space) => Some(space),
            _ => None,
        }
    }

    /// Whether this is a pointer.
    pub fn is_pointer(self) -> bool {
        self.address_space().is_some()
    }

    /// The element and the length of a vector.
    pub fn lanes(self) -> Option<(Self, u64)> {
        (self.kind() == TypeKind::Vector).then(|| self.member(0).zip(self.member_count()))?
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
}
