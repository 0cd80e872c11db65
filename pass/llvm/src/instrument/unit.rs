//! A module, as the source of handles.

use super::shim::*;
use super::{Kind, Type, Value};
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use inkwell::module::Module;
use inkwell::values::{AsValueRef, FunctionValue};
use std::ffi::{CStr, CString};
use std::iter::successors;
use std::marker::PhantomData;

/// A borrowed module.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'m>(LLVMModuleRef, PhantomData<&'m ()>);

impl<'m> Unit<'m> {
    /// Borrows `module`.
    pub fn new(module: &'m Module<'_>) -> Self {
        Self(module.as_mut_ptr(), PhantomData)
    }

    pub(super) fn context(self) -> LLVMContextRef {
        ffi!(LLVMGetModuleContext(self.0))
    }

    /// The handle of one of its functions.
    pub fn adopt(self, function: FunctionValue<'_>) -> Value<'m> {
        assert_eq!(ffi!(LLVMGetGlobalParent(function.as_value_ref())), self.0);
        Value::new(function.as_value_ref())
    }

    /// Its target triple.
    pub fn triple(self) -> String {
        ffi!(CStr::from_ptr(LLVMGetTarget(self.0)))
            .to_string_lossy()
            .into_owned()
    }

    /// The name of the file that it was compiled from.
    pub fn source_file(self) -> String {
        let mut length = 0;
        let start = ffi!(LLVMGetSourceFileName(self.0, &mut length)).cast();
        Text { start, length }.to_lossy()
    }

    /// Whether it has this module flag.
    pub fn has_flag(self, name: &str) -> bool {
        !ffi!(LLVMGetModuleFlag(self.0, name.as_ptr().cast(), name.len())).is_null()
    }

    /// Its functions, defined or not.
    pub fn functions(self) -> Vec<Value<'m>> {
        let first = Value::optional(ffi!(LLVMGetFirstFunction(self.0)));
        successors(first, |at| Value::optional(ffi!(LLVMGetNextFunction(at.0)))).collect()
    }

    /// Its variables, defined or not.
    pub fn variables(self) -> Vec<Value<'m>> {
        let first = Value::optional(ffi!(LLVMGetFirstGlobal(self.0)));
        successors(first, |at| Value::optional(ffi!(LLVMGetNextGlobal(at.0)))).collect()
    }

    /// The function of this name.
    pub fn function(self, name: &str) -> Option<Value<'m>> {
        Value::optional(ffi!(LLVMGetNamedFunctionWithLength(
            self.0,
            name.as_ptr().cast(),
            name.len()
        )))
    }

    /// The variable of this name.
    pub fn variable(self, name: &str) -> Option<Value<'m>> {
        Value::optional(ffi!(LLVMGetNamedGlobalWithLength(
            self.0,
            name.as_ptr().cast(),
            name.len()
        )))
    }

    /// The integer type of this width.
    pub fn integer_type(self, bits: u32) -> Type<'m> {
        Type::new(ffi!(LLVMIntTypeInContext(self.context(), bits)))
    }

    /// The pointer type of this address space.
    pub fn pointer_type(self, address_space: u32) -> Type<'m> {
        Type::new(ffi!(LLVMPointerTypeInContext(
            self.context(),
            address_space
        )))
    }

    /// A 64-bit constant.
    pub fn word(self, value: u64) -> Value<'m> {
        self.integer_type(64).constant(value)
    }

    /// The bytes that a variable of this type takes.
    pub fn allocated_size(self, ty: Type<'m>) -> Option<u64> {
        let mut size = 0;
        ffi!(dpl_instrument_size(self.0, ty.0, true, &mut size)).then_some(size)
    }

    /// The bytes that a load or store of this type touches.
    pub fn stored_size(self, ty: Type<'m>) -> Option<u64> {
        let mut size = 0;
        ffi!(dpl_instrument_size(self.0, ty.0, false, &mut size)).then_some(size)
    }

    /// Takes casts and constant offsets off a pointer, and gives what is left with their sum.
    pub fn constant_base(self, pointer: Value<'m>) -> (Value<'m>, i64) {
        assert!(pointer.ty().is_pointer());
        let mut offset = 0;
        let base = Value::new(ffi!(dpl_instrument_constant_base(
            self.0,
            pointer.0,
            &mut offset
        )));
        (base, offset)
    }

    /// The address of a variable in `address_space`, as a 64-bit constant.
    pub fn address_of(self, variable: Value<'m>, address_space: u32) -> Value<'m> {
        let pointer = self.pointer_type(address_space).0;
        let cast = ffi!(LLVMConstPointerCast(
            variable.expect(Kind::Variable),
            pointer
        ));
        Value::new(ffi!(LLVMConstPtrToInt(cast, self.integer_type(64).0)))
    }

    /// Adds an external variable.
    pub fn add_variable(self, name: &str, initializer: Value<'m>, address_space: u32) -> Value<'m> {
        assert!(initializer.is_constant());
        let name = CString::new(name).expect("a name without NUL");
        let raw = ffi!(LLVMAddGlobalInAddressSpace(
            self.0,
            initializer.ty().0,
            name.as_ptr(),
            address_space
        ));
        ffi!(LLVMSetInitializer(raw, initializer.0));
        Value::new(raw)
    }

    /// Adds `bytes` to the named metadata `name`. Linking modules joins their lists.
    pub fn add_note(self, name: &str, bytes: &[u8]) {
        ffi!(dpl_instrument_add_note(
            self.0,
            &Text::new(name),
            &Text::new(bytes)
        ));
    }

    /// Removes and gives all that [`Unit::add_note`] added.
    pub fn take_notes(self, name: &str) -> Vec<Vec<u8>> {
        let mut notes = Vec::new();
        ffi!(dpl_instrument_take_notes(
            self.0,
            &Text::new(name),
            collect,
            &mut notes
        ));
        notes
    }

    /// Links IR text in. That erases the declarations that it defines.
    pub fn link(self, code: &str) -> Result<(), String> {
        let mut reasons = Vec::new();
        ffi!(dpl_instrument_link(
            self.0,
            &Text::new(&format!("{code}\0")),
            collect,
            &mut reasons
        ));
        reasons.pop().map_or(Ok(()), |reason| {
            Err(String::from_utf8_lossy(&reason).into_owned())
        })
    }

    /// Declares a function.
    pub fn declare(
        self,
        name: &str,
        result: Type<'m>,
        parameters: &[Type<'m>],
        convention: u32,
    ) -> Value<'m> {
        let name = CString::new(name).expect("a name without NUL");
        let mut raw: Vec<_> = parameters.iter().map(|ty| ty.0).collect();
        let ty = ffi!(LLVMFunctionType(
            result.0,
            raw.as_mut_ptr(),
            raw.len() as u32,
            0
        ));
        let function = ffi!(LLVMAddFunction(self.0, name.as_ptr(), ty));
        ffi!(LLVMSetFunctionCallConv(function, convention));
        Value::new(function)
    }
}
