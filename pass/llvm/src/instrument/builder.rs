//! Inserts instructions. Operations on constants give constants.

use super::shim::{dpl_instrument_element_offset, dpl_instrument_locate_like};
use super::{Block, Kind, Opcode, Predicate, Type, Value};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMContextRef};
use std::ffi::c_char;
use std::marker::PhantomData;

const UNNAMED: *const c_char = c"".as_ptr();

/// How much more often [`Builder::branch_likely`] takes its first way.
const LIKELY_WEIGHT: u64 = 1 << 20;

/// A place at which to insert instructions.
pub struct Builder<'m> {
    raw: LLVMBuilderRef,
    context: LLVMContextRef,
    module: PhantomData<&'m ()>,
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        ffi!(LLVMDisposeBuilder(self.raw));
    }
}

impl<'m> Builder<'m> {
    fn located_like(instruction: Value<'m>) -> Self {
        let context = ffi!(LLVMGetTypeContext(instruction.ty().0));
        let raw = ffi!(LLVMCreateBuilderInContext(context));
        ffi!(dpl_instrument_locate_like(
            raw,
            instruction.expect(Kind::Instruction)
        ));
        Self {
            raw,
            context,
            module: PhantomData,
        }
    }

    /// Inserts in front of `instruction`, with its debug location.
    pub fn before(instruction: Value<'m>) -> Self {
        let builder = Self::located_like(instruction);
        ffi!(LLVMPositionBuilderBefore(builder.raw, instruction.0));
        builder
    }

    /// Inserts at the end of `block`, with the debug location of `like`.
    pub fn at_end(block: Block<'m>, like: Value<'m>) -> Self {
        let builder = Self::located_like(like);
        ffi!(LLVMPositionBuilderAtEnd(builder.raw, block.0));
        builder
    }

    /// Inserts where a parameter or the result of an instruction is first available.
    pub fn after(value: Value<'m>) -> Self {
        Self::before(match value.kind() {
            Kind::Parameter => value.function().entry().start(),
            _ if value.is(Opcode::LLVMPHI) => value.block().start(),
            _ if value.is(Opcode::LLVMInvoke) => value.isolate_return(),
            _ => value.next().expect("not a terminator"),
        })
    }

    fn binary(&self, opcode: Opcode, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        assert!(left.ty() == right.ty() && left.ty().bits().is_some());
        Value::new(ffi!(LLVMBuildBinOp(
            self.raw, opcode, left.0, right.0, UNNAMED
        )))
    }

    /// The wrapping sum.
    pub fn add(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        match (left.integer(), right.integer()) {
            (Some(0), _) => right,
            (_, Some(0)) => left,
            _ => self.binary(Opcode::LLVMAdd, left, right),
        }
    }

    /// The wrapping difference.
    pub fn sub(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        self.binary(Opcode::LLVMSub, left, right)
    }

    /// The wrapping product.
    pub fn mul(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        self.binary(Opcode::LLVMMul, left, right)
    }

    /// Both conditions.
    pub fn and(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        match (left.integer(), right.integer()) {
            (Some(-1), _) | (_, Some(0)) => right,
            (_, Some(-1)) | (Some(0), _) => left,
            _ => self.binary(Opcode::LLVMAnd, left, right),
        }
    }

    /// Either condition.
    pub fn or(&self, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        match (left.integer(), right.integer()) {
            (Some(0), _) | (_, Some(-1)) => right,
            (_, Some(0)) | (Some(-1), _) => left,
            _ => self.binary(Opcode::LLVMOr, left, right),
        }
    }

    /// A comparison of integers or pointers.
    pub fn compare(&self, left: Value<'m>, predicate: Predicate, right: Value<'m>) -> Value<'m> {
        assert_eq!(left.ty(), right.ty());
        Value::new(ffi!(LLVMBuildICmp(
            self.raw, predicate, left.0, right.0, UNNAMED
        )))
    }

    /// One of two values.
    pub fn select(&self, condition: Value<'m>, yes: Value<'m>, no: Value<'m>) -> Value<'m> {
        assert_eq!(yes.ty(), no.ty());
        if yes == no {
            return yes;
        }
        Value::new(ffi!(LLVMBuildSelect(
            self.raw,
            condition.0,
            yes.0,
            no.0,
            UNNAMED
        )))
    }

    /// The value, with poison replaced by anything.
    pub fn freeze(&self, value: Value<'m>) -> Value<'m> {
        if value.integer().is_some() {
            return value;
        }
        Value::new(ffi!(LLVMBuildFreeze(self.raw, value.0, UNNAMED)))
    }

    /// An integer, cut or extended to another width.
    pub fn resize(&self, value: Value<'m>, to: Type<'m>, signed: bool) -> Value<'m> {
        assert!(value.ty().bits().is_some() && to.bits().is_some());
        Value::new(ffi!(LLVMBuildIntCast2(
            self.raw,
            value.0,
            to.0,
            signed.into(),
            UNNAMED
        )))
    }

    /// A pointer as an integer or in another address space, or an integer as a pointer.
    pub fn cast_pointer(&self, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        Value::new(if value.ty().is_pointer() {
            ffi!(LLVMBuildPointerCast(self.raw, value.0, to.0, UNNAMED))
        } else {
            assert!(to.is_pointer());
            ffi!(LLVMBuildIntToPtr(self.raw, value.0, to.0, UNNAMED))
        })
    }

    /// The bytes that a `getelementptr` adds to its base, computed with wrapping.
    pub fn element_offset(&self, element: Value<'m>) -> Value<'m> {
        assert!(element.is(Opcode::LLVMGetElementPtr));
        Value::new(ffi!(dpl_instrument_element_offset(self.raw, element.0)))
    }

    /// A `phi` without values.
    pub fn phi(&self, ty: Type<'m>) -> Value<'m> {
        Value::new(ffi!(LLVMBuildPhi(self.raw, ty.0, UNNAMED)))
    }

    /// One member of an aggregate.
    pub fn member(&self, aggregate: Value<'m>, index: u32) -> Value<'m> {
        assert!(aggregate.ty().is_aggregate());
        Value::new(ffi!(LLVMBuildExtractValue(
            self.raw,
            aggregate.0,
            index,
            UNNAMED
        )))
    }

    /// An aggregate with one member replaced.
    pub fn with_member(&self, aggregate: Value<'m>, index: u32, member: Value<'m>) -> Value<'m> {
        assert!(aggregate.ty().is_aggregate());
        Value::new(ffi!(LLVMBuildInsertValue(
            self.raw,
            aggregate.0,
            member.0,
            index,
            UNNAMED
        )))
    }

    /// One element of a vector.
    pub fn lane(&self, vector: Value<'m>, index: Value<'m>) -> Value<'m> {
        assert!(vector.ty().lanes().is_some());
        Value::new(ffi!(LLVMBuildExtractElement(
            self.raw, vector.0, index.0, UNNAMED
        )))
    }

    /// A stack slot.
    pub fn alloca(&self, ty: Type<'m>) -> Value<'m> {
        Value::new(ffi!(LLVMBuildAlloca(self.raw, ty.0, UNNAMED)))
    }

    /// The address of element `index` in an array of `ty`.
    pub fn element(&self, ty: Type<'m>, array: Value<'m>, mut index: Value<'m>) -> Value<'m> {
        assert!(array.ty().is_pointer());
        Value::new(ffi!(LLVMBuildGEP2(
            self.raw,
            ty.0,
            array.0,
            &mut index.0,
            1,
            UNNAMED
        )))
    }

    /// A load.
    pub fn load(&self, ty: Type<'m>, pointer: Value<'m>) -> Value<'m> {
        assert!(pointer.ty().is_pointer());
        Value::new(ffi!(LLVMBuildLoad2(self.raw, ty.0, pointer.0, UNNAMED)))
    }

    /// A store.
    pub fn store(&self, value: Value<'m>, pointer: Value<'m>) -> Value<'m> {
        assert!(pointer.ty().is_pointer());
        Value::new(ffi!(LLVMBuildStore(self.raw, value.0, pointer.0)))
    }

    /// Sets `length` bytes to zero.
    pub fn clear(&self, pointer: Value<'m>, length: Value<'m>) -> Value<'m> {
        assert!(pointer.ty().is_pointer() && length.ty().bits().is_some());
        let zero = Type::new(ffi!(LLVMInt8TypeInContext(self.context))).zero();
        Value::new(ffi!(LLVMBuildMemSet(
            self.raw, pointer.0, zero.0, length.0, 1
        )))
    }

    /// A call in the function's own convention.
    pub fn call(&self, function: Value<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        assert!(
            function
                .parameters()
                .iter()
                .map(|at| at.ty())
                .eq(arguments.iter().map(|at| at.ty()))
        );
        let mut raw = Value::raw(arguments);
        let ty = ffi!(LLVMGlobalGetValueType(function.0));
        let call = ffi!(LLVMBuildCall2(
            self.raw,
            ty,
            function.0,
            raw.as_mut_ptr(),
            raw.len() as u32,
            UNNAMED
        ));
        ffi!(LLVMSetInstructionCallConv(
            call,
            function.calling_convention()
        ));
        Value::new(call)
    }

    /// A branch.
    pub fn branch(&self, to: Block<'m>) -> Value<'m> {
        Value::new(ffi!(LLVMBuildBr(self.raw, to.0)))
    }

    /// A branch that nearly always finds `condition` true.
    pub fn branch_likely(&self, condition: Value<'m>, yes: Block<'m>, no: Block<'m>) -> Value<'m> {
        let branch = ffi!(LLVMBuildCondBr(self.raw, condition.0, yes.0, no.0));
        let int = Type::new(ffi!(LLVMInt32TypeInContext(self.context)));
        let weight = |weight| ffi!(LLVMValueAsMetadata(int.constant(weight).0));
        let (title, kind) = ("branch_weights", "prof");
        let title = ffi!(LLVMMDStringInContext2(
            self.context,
            title.as_ptr().cast(),
            title.len()
        ));
        let mut parts = [title, weight(LIKELY_WEIGHT), weight(1)];
        let node = ffi!(LLVMMDNodeInContext2(
            self.context,
            parts.as_mut_ptr(),
            parts.len()
        ));
        let kind = ffi!(LLVMGetMDKindIDInContext(
            self.context,
            kind.as_ptr().cast(),
            kind.len() as u32
        ));
        ffi!(LLVMSetMetadata(
            branch,
            kind,
            LLVMMetadataAsValue(self.context, node)
        ));
        Value::new(branch)
    }
}
