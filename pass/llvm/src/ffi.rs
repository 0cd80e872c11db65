//! Declarations of the C++ shim, and the adapters that turn closures into its callbacks.

use inkwell::llvm_sys::prelude::*;
use std::ffi::{c_char, c_int, c_uint, c_void};

/// Borrowed bytes. A null pointer means "absent".
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Str {
    data: *const u8,
    size: usize,
}

impl Str {
    pub fn of(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        let bytes = bytes.as_ref();
        Self {
            data: bytes.as_ptr(),
            size: bytes.len(),
        }
    }

    /// # Safety
    /// The bytes must stay valid and unchanged for `'a`.
    pub unsafe fn get<'a>(self) -> Option<&'a [u8]> {
        // SAFETY: the shim pairs each pointer with its size; the caller vouches for the lifetime.
        (!self.data.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.data, self.size) })
    }
}

/// The bytes behind a C API pointer and length; a null pointer gives none.
///
/// # Safety
/// As for [`Str::get`].
pub unsafe fn bytes<'a>(data: *const c_char, size: usize) -> &'a [u8] {
    // SAFETY: passed on to the caller.
    unsafe {
        Str {
            data: data.cast(),
            size,
        }
        .get()
    }
    .unwrap_or_default()
}

#[repr(C)]
pub struct Sink {
    state: *mut c_void,
    receive: unsafe extern "C" fn(*mut c_void, Str),
}

impl Sink {
    /// Appends to `buffer`, which must outlive the shim call that gets this sink.
    pub fn appending_to(buffer: &mut Vec<u8>) -> Self {
        unsafe extern "C" fn receive(state: *mut c_void, bytes: Str) {
            // SAFETY: `state` is the buffer below, and the bytes are valid during this call.
            unsafe { (*state.cast::<Vec<u8>>()).extend_from_slice(bytes.get().unwrap_or_default()) }
        }
        Self {
            state: std::ptr::from_mut(buffer).cast(),
            receive,
        }
    }
}

#[repr(C)]
pub struct Visitor {
    state: *mut c_void,
    visit: unsafe extern "C" fn(*mut c_void, c_uint, *mut c_void),
}

impl Visitor {
    /// Calls `closure`, which must outlive the shim call that gets this visitor.
    pub fn calling<F: FnMut(c_uint, *mut c_void)>(closure: &mut F) -> Self {
        unsafe extern "C" fn visit<F: FnMut(c_uint, *mut c_void)>(
            state: *mut c_void,
            tag: c_uint,
            pointer: *mut c_void,
        ) {
            // SAFETY: `state` is the closure below, which nothing else uses during the call.
            unsafe { (*state.cast::<F>())(tag, pointer) }
        }
        Self {
            state: std::ptr::from_mut(closure).cast(),
            visit: visit::<F>,
        }
    }
}

/// Gathers what a shim function visits.
pub fn collect<T>(wrap: impl Fn(*mut c_void) -> T, call: impl FnOnce(Visitor)) -> Vec<T> {
    let mut items = Vec::new();
    call(Visitor::calling(&mut |_, pointer| {
        items.push(wrap(pointer))
    }));
    items
}

/// Opaque here; `shim/global.cpp` asserts the size.
#[repr(C)]
#[derive(Default)]
pub struct GlobalState([u64; 5]);

pub enum ValueMap {}

unsafe extern "C" {
    // shim/module.cpp
    pub fn dpl_disable_verification_on_read();
    pub fn dpl_read(context: LLVMContextRef, bytes: Str, name: Str, error: Sink) -> LLVMModuleRef;
    pub fn dpl_producer(bytes: Str, out: Sink);
    pub fn dpl_is_broken(module: LLVMModuleRef, debug_info: &mut bool, problems: Sink) -> bool;
    pub fn dpl_write_bitcode(module: LLVMModuleRef, out: Sink);
    pub fn dpl_write_text(module: LLVMModuleRef, out: Sink);
    pub fn dpl_empty_module_like(module: LLVMModuleRef) -> LLVMModuleRef;
    pub fn dpl_triple(module: LLVMModuleRef) -> Str;
    pub fn dpl_find_global(module: LLVMModuleRef, name: Str) -> LLVMValueRef;
    pub fn dpl_each_global(module: LLVMModuleRef, visit: Visitor);
    pub fn dpl_each_named_list(module: LLVMModuleRef, visit: Visitor);
    pub fn dpl_each_list_node(list: LLVMNamedMDNodeRef, visit: Visitor);
    pub fn dpl_set_named_list(
        module: LLVMModuleRef,
        name: Str,
        nodes: *const LLVMMetadataRef,
        count: usize,
    );
    pub fn dpl_remove_named_list(module: LLVMModuleRef, name: Str);
    pub fn dpl_map_create() -> *mut ValueMap;
    pub fn dpl_map_dispose(map: *mut ValueMap);
    pub fn dpl_map_value(map: *mut ValueMap, value: LLVMValueRef) -> LLVMValueRef;
    pub fn dpl_copy_header(
        map: *mut ValueMap,
        module: LLVMModuleRef,
        global: LLVMValueRef,
    ) -> LLVMValueRef;
    pub fn dpl_copy_content(map: *mut ValueMap, global: LLVMValueRef);

    // shim/global.cpp
    pub fn dpl_attribute(global: LLVMValueRef, name: Str) -> Str;
    pub fn dpl_set_attribute(global: LLVMValueRef, name: Str, value: Str);
    pub fn dpl_parameter_with_attribute(function: LLVMValueRef, name: Str) -> c_int;
    pub fn dpl_attachment(global: LLVMValueRef, kind: Str) -> LLVMMetadataRef;
    pub fn dpl_set_attachment(object: LLVMValueRef, kind: Str, node: LLVMMetadataRef);
    pub fn dpl_is_discardable(global: LLVMValueRef) -> bool;
    pub fn dpl_is_dso_local(global: LLVMValueRef) -> bool;
    pub fn dpl_set_dso_local(global: LLVMValueRef, local: bool);
    pub fn dpl_save_state(global: LLVMValueRef, state: &mut GlobalState);
    pub fn dpl_restore_state(global: LLVMValueRef, state: &GlobalState);
    pub fn dpl_move_global(global: LLVMValueRef, module: LLVMModuleRef);
    pub fn dpl_replace_variable(old: LLVMValueRef, initializer: LLVMValueRef) -> LLVMValueRef;
    pub fn dpl_clear_attachments(object: LLVMValueRef);
    pub fn dpl_drop_content(global: LLVMValueRef);
    pub fn dpl_is_used(global: LLVMValueRef) -> bool;
    pub fn dpl_erase_global(global: LLVMValueRef);
    pub fn dpl_each_reference(global: LLVMValueRef, visit: Visitor);
    pub fn dpl_is_mentioned_by_metadata(constant: LLVMValueRef) -> bool;
    pub fn dpl_strip_pointer_casts(value: LLVMValueRef) -> LLVMValueRef;
    pub fn dpl_struct_return_type(call: LLVMValueRef) -> LLVMTypeRef;
    pub fn dpl_result_element_type(gep: LLVMValueRef) -> LLVMTypeRef;
    pub fn dpl_constant_word(constant: LLVMValueRef, index: c_uint) -> u64;
    pub fn dpl_truncate_or_bitcast(
        value: LLVMValueRef,
        ty: LLVMTypeRef,
        name: *const c_char,
        before: LLVMValueRef,
    ) -> LLVMValueRef;
    pub fn dpl_gep(
        ty: LLVMTypeRef,
        pointer: LLVMValueRef,
        indices: *const LLVMValueRef,
        count: usize,
        in_bounds: bool,
        name: *const c_char,
        before: LLVMValueRef,
    ) -> LLVMValueRef;

    // shim/metadata.cpp
    pub fn dpl_metadata_tag(metadata: LLVMMetadataRef) -> c_uint;
    pub fn dpl_node_operands(node: LLVMMetadataRef, count: &mut usize) -> *const LLVMMetadataRef;
    pub fn dpl_metadata_string(string: LLVMMetadataRef) -> Str;
    pub fn dpl_metadata_constant(constant: LLVMMetadataRef) -> LLVMValueRef;
    pub fn dpl_node_is_distinct(node: LLVMMetadataRef) -> bool;
    pub fn dpl_node_patch(
        node: LLVMMetadataRef,
        index: c_uint,
        new: LLVMMetadataRef,
        distinct: bool,
    );
    pub fn dpl_describes_constant(metadata: LLVMMetadataRef) -> bool;
    pub fn dpl_each_debug_attachment(variable: LLVMValueRef, visit: Visitor);
    pub fn dpl_each_metadata_root(global: LLVMValueRef, visit: Visitor);
}
