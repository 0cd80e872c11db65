//! Inserting instructions, for values and types of any kind.

use crate::{Global, Type, TypeKind, Value, ffi};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMBuilderRef;
use std::ffi::CStr;

/// Inserts instructions, without a debug location, before one instruction.
///
/// Operands of the wrong type make a module that LLVM's verifier refuses.
pub struct Builder<'ctx> {
    builder: inkwell::builder::Builder<'ctx>,
    before: Value<'ctx>,
}

impl<'ctx> Builder<'ctx> {
    /// A builder that inserts before `instruction`.
    pub fn before(instruction: Value<'ctx>) -> Self {
        assert!(
            instruction.opcode().is_some(),
            "a position is an instruction"
        );
        let builder = instruction.ty().context().create_builder();
        // SAFETY: the builder is new and the position is an instruction.
        unsafe {
            LLVMPositionBuilderBefore(builder.as_mut_ptr(), instruction.raw());
            LLVMSetCurrentDebugLocation2(builder.as_mut_ptr(), std::ptr::null_mut());
        }
        Self {
            builder,
            before: instruction,
        }
    }

    fn raw(&self) -> LLVMBuilderRef {
        self.builder.as_mut_ptr()
    }

    /// Calls a function with its own type and calling convention.
    pub fn call(&self, function: Global<'ctx>, arguments: &[Value<'ctx>]) -> Value<'ctx> {
        let convention = function
            .calling_convention()
            .expect("a callee is a function");
        let (pointer, count) = (arguments.as_ptr().cast_mut().cast(), arguments.len() as u32);
        // SAFETY: the callee is a function, and `Value` is a transparent pointer.
        Value::wrap(unsafe {
            let call = LLVMBuildCall2(
                self.raw(),
                function.value_type().raw(),
                function.value().raw(),
                pointer,
                count,
                c"".as_ptr(),
            );
            LLVMSetInstructionCallConv(call, convention);
            call
        })
    }

    /// Loads at the type's own alignment.
    pub fn load(&self, ty: Type<'ctx>, pointer: Value<'ctx>, name: &CStr) -> Value<'ctx> {
        // SAFETY: the builder is positioned and the handles are live.
        Value::wrap(unsafe { LLVMBuildLoad2(self.raw(), ty.raw(), pointer.raw(), name.as_ptr()) })
    }

    /// Stores at the type's own alignment.
    pub fn store(&self, value: Value<'ctx>, pointer: Value<'ctx>) -> Value<'ctx> {
        // SAFETY: the builder is positioned and the handles are live.
        Value::wrap(unsafe { LLVMBuildStore(self.raw(), value.raw(), pointer.raw()) })
    }

    /// Truncates an integer, or casts any value to its own type. Nothing is folded.
    pub fn cast(&self, value: Value<'ctx>, ty: Type<'ctx>, name: &CStr) -> Value<'ctx> {
        let narrows = matches!((value.ty().kind(), ty.kind()), (TypeKind::Integer(from), TypeKind::Integer(to)) if from > to);
        assert!(narrows || value.ty() == ty);
        // SAFETY: the position is an instruction and the types were checked above.
        Value::wrap(unsafe {
            ffi::dpl_truncate_or_bitcast(value.raw(), ty.raw(), name.as_ptr(), self.before.raw())
        })
    }

    /// An address computation, whose indices must suit the type. Nothing is folded.
    pub fn gep(
        &self,
        ty: Type<'ctx>,
        pointer: Value<'ctx>,
        indices: &[Value<'ctx>],
        in_bounds: bool,
        name: &CStr,
    ) -> Value<'ctx> {
        // SAFETY: the position is an instruction, and `Value` is a transparent pointer.
        Value::wrap(unsafe {
            ffi::dpl_gep(
                ty.raw(),
                pointer.raw(),
                indices.as_ptr().cast(),
                indices.len(),
                in_bounds,
                name.as_ptr(),
                self.before.raw(),
            )
        })
    }

    /// Stack space for `count` values, at the given or else the type's preferred alignment.
    pub fn alloca(
        &self,
        ty: Type<'ctx>,
        count: Option<Value<'ctx>>,
        alignment: Option<u32>,
    ) -> Value<'ctx> {
        assert!(alignment.is_none_or(u32::is_power_of_two));
        let count = count.map_or(std::ptr::null_mut(), Value::raw);
        // SAFETY: the builder is positioned, a null count means one, and the alignment is valid.
        Value::wrap(unsafe {
            let slot = LLVMBuildArrayAlloca(self.raw(), ty.raw(), count, c"".as_ptr());
            if let Some(alignment) = alignment {
                LLVMSetAlignment(slot, alignment);
            }
            slot
        })
    }

    /// Gives `instruction` the debug location of the position. A constant is left alone.
    pub fn locate(&self, instruction: Value<'ctx>) {
        use inkwell::llvm_sys::debuginfo::{
            LLVMInstructionGetDebugLoc, LLVMInstructionSetDebugLoc,
        };
        if instruction.opcode().is_some() {
            // SAFETY: both values are instructions, and a null location is allowed.
            unsafe {
                LLVMInstructionSetDebugLoc(
                    instruction.raw(),
                    LLVMInstructionGetDebugLoc(self.before.raw()),
                )
            }
        }
    }
}
