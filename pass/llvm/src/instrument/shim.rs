//! Declarations of `shim/instrument.cpp`.

use inkwell::llvm_sys::prelude::{
    LLVMBasicBlockRef as BlockRef, LLVMBuilderRef, LLVMModuleRef as ModuleRef,
    LLVMTypeRef as TypeRef, LLVMValueRef as ValueRef,
};
use std::ffi::c_void;

/// Borrowed bytes.
#[repr(C)]
pub struct Text {
    pub start: *const u8,
    pub length: usize,
}

impl Text {
    pub fn new(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self {
            start: bytes.as_ref().as_ptr(),
            length: bytes.as_ref().len(),
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        if self.length == 0 {
            return Vec::new();
        }
        // SAFETY: the shim gives the start and length of a string that LLVM owns, and each caller
        // copies it before anything is changed.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }.to_vec()
    }

    pub fn to_lossy(&self) -> String {
        String::from_utf8_lossy(&self.to_vec()).into_owned()
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

#[repr(C)]
#[derive(Default)]
pub struct RawSource {
    pub name: Text,
    pub directory: Text,
    pub file: Text,
    pub line: u32,
    pub column: u32,
}

pub type Visit = extern "C" fn(&mut Vec<Vec<u8>>, &Text);

pub extern "C" fn collect(texts: &mut Vec<Vec<u8>>, text: &Text) {
    texts.push(text.to_vec());
}

// The vector is opaque to the shim, which only hands it back to `collect`.
#[allow(improper_ctypes)]
unsafe extern "C" {
    pub fn dpl_instrument_take_notes(
        module: ModuleRef,
        name: &Text,
        visit: Visit,
        notes: &mut Vec<Vec<u8>>,
    );
    pub fn dpl_instrument_link(
        module: ModuleRef,
        code: &Text,
        fail: Visit,
        reasons: &mut Vec<Vec<u8>>,
    );
}

pub type EvolutionRef = *mut c_void;
pub type ExpressionRef = *const c_void;

unsafe extern "C" {
    pub fn dpl_instrument_source(value: ValueRef, out: &mut RawSource);
    pub fn dpl_instrument_declaration(value: ValueRef, out: &mut RawSource);
    pub fn dpl_instrument_attribute(value: ValueRef, name: &Text, out: &mut Text) -> bool;
    pub fn dpl_instrument_add_attribute(function: ValueRef, name: &Text, value: &Text);
    pub fn dpl_instrument_limit_effects(function: ValueRef, hidden_state: bool);
    pub fn dpl_instrument_remove_attribute(value: ValueRef, name: &Text);
    pub fn dpl_instrument_label(value: ValueRef, kind: &Text, out: &mut Text) -> bool;
    pub fn dpl_instrument_set_label(value: ValueRef, kind: &Text, bytes: &Text);
    pub fn dpl_instrument_add_note(module: ModuleRef, name: &Text, bytes: &Text);
    pub fn dpl_instrument_size(module: ModuleRef, of: TypeRef, padded: bool, out: &mut u64)
    -> bool;
    pub fn dpl_instrument_constant_base(
        module: ModuleRef,
        pointer: ValueRef,
        offset: &mut i64,
    ) -> ValueRef;
    pub fn dpl_instrument_element_offset(builder: LLVMBuilderRef, element: ValueRef) -> ValueRef;
    pub fn dpl_instrument_by_value_type(parameter: ValueRef) -> TypeRef;
    pub fn dpl_instrument_parameter_index(parameter: ValueRef) -> u32;
    pub fn dpl_instrument_is_interposable(global: ValueRef) -> bool;
    pub fn dpl_instrument_is_emitted(global: ValueRef) -> bool;
    pub fn dpl_instrument_is_must_tail(call: ValueRef) -> bool;
    pub fn dpl_instrument_must_stay_single(instruction: ValueRef) -> bool;
    pub fn dpl_instrument_is_promotable(slot: ValueRef) -> bool;
    pub fn dpl_instrument_promote(slots: *const ValueRef, count: usize);
    pub fn dpl_instrument_move_before(instruction: ValueRef, next: ValueRef);
    pub fn dpl_instrument_split_before(instruction: ValueRef) -> BlockRef;
    pub fn dpl_instrument_isolate_return(invoke: ValueRef);
    pub fn dpl_instrument_prune(function: ValueRef);
    pub fn dpl_instrument_locate_like(builder: LLVMBuilderRef, instruction: ValueRef);
    pub fn dpl_instrument_duplicate(blocks: *const BlockRef, count: usize) -> BlockRef;
    pub fn dpl_instrument_widen(
        function: ValueRef,
        extra: *const TypeRef,
        count: usize,
        name: &Text,
    ) -> ValueRef;
    pub fn dpl_instrument_redirect(call: ValueRef, wide: ValueRef) -> ValueRef;
    pub fn dpl_instrument_forward(function: ValueRef) -> ValueRef;
    pub fn dpl_instrument_keep(global: ValueRef);

    pub fn dpl_evolution_create(function: ValueRef) -> EvolutionRef;
    pub fn dpl_evolution_dispose(this: EvolutionRef);
    pub fn dpl_evolution_dominates(this: EvolutionRef, value: ValueRef, block: BlockRef) -> bool;
    pub fn dpl_evolution_before_loop(this: EvolutionRef, block: BlockRef) -> BlockRef;
    pub fn dpl_evolution_of(this: EvolutionRef, value: ValueRef) -> ExpressionRef;
    pub fn dpl_evolution_type(expression: ExpressionRef) -> TypeRef;
    pub fn dpl_evolution_maximum(this: EvolutionRef, expression: ExpressionRef) -> u64;
    pub fn dpl_evolution_shape(expression: ExpressionRef, number: &mut i64) -> u32;
    pub fn dpl_evolution_operand(expression: ExpressionRef, index: usize) -> ExpressionRef;
    pub fn dpl_evolution_steps(
        this: EvolutionRef,
        recurrence: ExpressionRef,
        block: BlockRef,
    ) -> ExpressionRef;
    pub fn dpl_evolution_is_known_at(
        this: EvolutionRef,
        expression: ExpressionRef,
        block: BlockRef,
    ) -> bool;
    pub fn dpl_evolution_expand(
        this: EvolutionRef,
        expression: ExpressionRef,
        block: BlockRef,
    ) -> ValueRef;
}
