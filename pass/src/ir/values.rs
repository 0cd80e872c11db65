//! Values, constants and instructions.

use super::types::{TypeKind, Types};
use device_llvm::inkwell::AtomicOrdering;
use device_llvm::inkwell::attributes::{Attribute, AttributeLoc};
use device_llvm::inkwell::values::{
    CallSiteValue, InstructionValue, IntValue, LLVMTailCallKind, PhiValue, PointerValue,
};
use device_llvm::prelude::*;
use device_llvm::{Block, Global, Kind, Opcode, Type, Value};
use std::borrow::Cow;

impl<'m, T: ValueExt<'m>> Values<'m> for T {}
impl<'m, T: ValueExt<'m>> Instructions<'m> for T {}

/// Questions for a value of any kind.
pub trait Values<'m>: ValueExt<'m> {
    /// The same value, which must be an integer.
    fn int(self) -> IntValue<'m> {
        self.value().as_basic_value_enum().into_int_value()
    }

    /// The same value, which must be a pointer.
    fn pointer(self) -> PointerValue<'m> {
        self.value().as_basic_value_enum().into_pointer_value()
    }

    /// It as a global variable.
    fn as_variable(self) -> Option<Global<'m>> {
        self.as_global().filter(|_| self.kind() == Kind::Variable)
    }

    /// Whether it is an instruction or constant expression with this opcode.
    fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// Its name as text.
    fn label(self) -> Cow<'m, str> {
        String::from_utf8_lossy(self.name())
    }

    /// The operands of an instruction or a constant.
    fn operands(self) -> impl Iterator<Item = Value<'m>> {
        (0..self.operand_count()).filter_map(move |index| self.get_operand(index))
    }

    /// An operand that the opcode guarantees.
    fn operand(self, index: u32) -> Value<'m> {
        self.get_operand(index).expect("an operand")
    }

    /// The zero-extended value of an integer constant of at most 64 bits.
    fn integer(self) -> Option<u64> {
        self.ty().bits()?;
        self.int().get_zero_extended_constant()
    }

    /// The sign-extended value of an integer constant of at most 64 bits.
    fn signed_integer(self) -> Option<i64> {
        self.ty().bits()?;
        self.int().get_sign_extended_constant()
    }

    /// The lowest `size` bytes of an integer or floating-point constant, little-endian.
    fn number_bytes(self, size: usize) -> Option<Vec<u8>> {
        let mut bytes = self.raw_number()?;
        bytes.resize(size, 0);
        Some(bytes)
    }

    /// The bytes of a constant `i8` array, with any terminator.
    fn string(self) -> Option<Vec<u8>> {
        let ty = self.ty();
        if ty.kind() != TypeKind::Array || ty.member(0)?.bits() != Some(8) {
            return None;
        }
        (0..ty.member_count()?)
            .map(|index| Some(self.member(index)?.integer()? as u8))
            .collect()
    }

    /// All members of a constant struct, array or vector.
    fn members(self) -> Option<Vec<Value<'m>>> {
        (0..self.ty().member_count()?)
            .map(|index| self.member(index))
            .collect()
    }
}

fn parameter_attribute(parameter: Value<'_>, name: &str) -> Option<Attribute> {
    let place = AttributeLoc::Param(parameter.parameter_index());
    let function = parameter.get_function()?.as_function()?;
    function.get_enum_attribute(place, Attribute::get_named_enum_kind_id(name))
}

/// Questions and edits for instructions. An edit panics on any other value.
pub trait Instructions<'m>: ValueExt<'m> {
    /// Whether it is an instruction.
    fn is_instruction(self) -> bool {
        self.kind() == Kind::Instruction
    }

    /// The same value, which must be an instruction.
    fn instruction(self) -> InstructionValue<'m> {
        self.value().as_instruction_value().expect("an instruction")
    }

    /// The block of an instruction.
    fn block(self) -> Block<'m> {
        self.instruction()
            .get_parent()
            .expect("an instruction that is not erased")
    }

    /// The instruction before it in its block. Asking for that block panics if it has been erased.
    fn previous(self) -> Option<Value<'m>> {
        self.block();
        Some(self.instruction().get_previous_instruction()?.value())
    }

    /// The instruction after it in its block.
    fn next(self) -> Option<Value<'m>> {
        self.block();
        Some(self.instruction().get_next_instruction()?.value())
    }

    /// Changes an operand to a value of the same type.
    fn set_operand(self, index: u32, value: impl ValueExt<'m>) {
        assert_eq!(self.operand(index).ty(), value.ty());
        self.instruction().set_operand(index, value.value());
    }

    /// Makes a load or store go through another pointer, in any address space.
    fn set_pointer(self, pointer: impl ValueExt<'m>) {
        assert!(self.is(Opcode::Load) || self.is(Opcode::Store));
        self.instruction()
            .set_operand(self.operand_count() - 1, pointer.pointer());
    }

    /// The function of a parameter or an instruction.
    fn function(self) -> Global<'m> {
        self.get_function().expect("a parameter or an instruction")
    }

    /// Erases an instruction that has no users.
    fn erase(self) {
        let erased = self.erase_if_unused();
        assert!(erased, "an instruction without users");
    }

    /// Gives it the debug location of another instruction.
    fn locate_like(self, other: Value<'m>) {
        let location = other.instruction().get_debug_location();
        self.instruction().set_debug_location(location);
    }

    /// Whether it is a load that is volatile or atomic, and so may see what others have written.
    fn is_fresh_load(self) -> bool {
        self.is(Opcode::Load)
            && (self.instruction().get_volatile() == Ok(true)
                || self.instruction().get_atomic_ordering() != Ok(AtomicOrdering::NotAtomic))
    }

    /// Makes a load or store volatile, and returns it.
    fn volatile(self) -> Self {
        (self.instruction().set_volatile(true)).expect("a load or a store");
        self
    }

    /// Whether it is arithmetic that promises not to overflow, as signed or as unsigned numbers.
    fn never_wraps(self, signed: bool) -> bool {
        let promise = match self.opcode().filter(|_| self.is_instruction()) {
            Some(Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl) => match signed {
                true => self.instruction().get_no_signed_wrap_flag(),
                false => self.instruction().get_no_unsigned_wrap_flag(),
            },
            Some(Opcode::Or) => self.instruction().get_disjoint_flag(),
            _ => return false,
        };
        promise == Ok(true)
    }

    /// Whether it is a `zext` of a number that is not negative.
    fn extends_non_negative(self) -> bool {
        self.is_instruction() && self.instruction().get_non_negative_flag() == Ok(true)
    }

    /// The values of a `phi`, with the blocks that they come from.
    fn incoming(self) -> Vec<(Value<'m>, Block<'m>)> {
        self.operands().zip(self.incoming_blocks()).collect()
    }

    /// Adds a value to a `phi`.
    fn add_edge(self, value: impl ValueExt<'m>, from: Block<'m>) {
        assert_eq!(self.ty(), value.ty());
        let phi = PhiValue::try_from(self.instruction()).expect("a phi");
        phi.add_incoming(&[(&value.value(), from)]);
    }

    /// The arguments of a call; none for anything else.
    fn arguments(self) -> Vec<Value<'m>> {
        let count = self.argument_count() as usize;
        self.operands().take(count).collect()
    }

    /// Whether it is a `call` of `function`, with whatever type.
    fn is_call_of(self, function: Global<'m>) -> bool {
        self.is(Opcode::Call) && self.called() == Some(function.value())
    }

    /// Whether a parameter promises that nothing is written through it.
    fn is_only_read(self) -> bool {
        parameter_attribute(self.value(), "readonly").is_some()
    }

    /// The alignment that a load, store or atomic states, or that a pointer parameter does.
    fn stated_alignment(self) -> Option<u64> {
        match self.kind() {
            Kind::Parameter => Some(parameter_attribute(self.value(), "align")?.get_enum_value()),
            _ => self.instruction().get_alignment().ok().map(u64::from),
        }
    }

    /// The alignment that a call states for one of its arguments.
    fn argument_alignment(self, index: u32) -> Option<u64> {
        let call = CallSiteValue::try_from(self.instruction()).ok()?;
        let kind = Attribute::get_named_enum_kind_id("align");
        Some(
            call.get_enum_attribute(AttributeLoc::Param(index), kind)?
                .get_enum_value(),
        )
    }

    /// The type and alignment of an argument that a call copies from where it points.
    fn by_value_argument(self, index: u32) -> Option<(Type<'m>, u32)> {
        let mut alignment = 1;
        Some((self.by_value_type(index, &mut alignment)?, alignment))
    }

    /// Makes a call go to another function of the same type.
    fn set_callee(self, callee: Global<'m>) {
        assert!(self.callee().map(Global::value_type) == Some(callee.value_type()));
        self.set_operand(self.operand_count() - 1, callee);
    }

    /// The text and the constraints of the inline assembly that it calls.
    fn assembly(self) -> Option<(String, String)> {
        Some((self.assembly_part(false)?, self.assembly_part(true)?))
    }

    /// Whether it is a `musttail` call.
    fn is_must_tail(self) -> bool {
        self.is(Opcode::Call)
            && self.instruction().get_tail_call_kind()
                == Ok(LLVMTailCallKind::LLVMTailCallKindMustTail)
    }

    /// Takes back a `tail` call's promise that the callee sees none of the caller's stack.
    fn allow_stack_arguments(self) {
        if self.is(Opcode::Call) && !self.is_must_tail() {
            let plain = LLVMTailCallKind::LLVMTailCallKindNone;
            (self.instruction().set_tail_call_kind(plain)).expect("a call");
        }
    }
}
