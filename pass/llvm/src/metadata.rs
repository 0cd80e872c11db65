//! Metadata, and changes to it that last for one image only.

use crate::{Type, Value, ffi};
use inkwell::context::ContextRef;
use inkwell::llvm_sys::LLVMOpaqueMetadata;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMMetadataRef;
use std::marker::PhantomData;
use std::ptr::NonNull;

/// A metadata node, string or constant.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metadata<'ctx>(NonNull<LLVMOpaqueMetadata>, PhantomData<&'ctx ()>);

/// The kinds of [`Metadata`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum MetadataKind {
    /// Any node but a compile unit.
    Node,
    CompileUnit,
    String,
    Constant,
    Other,
}

/// The lists of a compile unit. Each number is the operand that holds the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum UnitList {
    Enums = 4,
    RetainedTypes = 5,
    Globals = 6,
    Imports = 7,
}

impl<'ctx> Metadata<'ctx> {
    pub(crate) fn wrap(raw: LLVMMetadataRef) -> Self {
        Self::wrap_nullable(raw).expect("LLVM returned metadata")
    }

    pub(crate) fn wrap_nullable(raw: LLVMMetadataRef) -> Option<Self> {
        NonNull::new(raw).map(|raw| Self(raw, PhantomData))
    }

    pub(crate) fn raw(self) -> LLVMMetadataRef {
        self.0.as_ptr()
    }

    /// The node `!{...}` with these operands.
    pub fn tuple(context: ContextRef<'ctx>, operands: &[Self]) -> Self {
        // SAFETY: `Metadata` is a transparent pointer, and LLVM only reads the slice.
        Self::wrap(unsafe {
            LLVMMDNodeInContext2(
                context.raw(),
                operands.as_ptr().cast_mut().cast(),
                operands.len(),
            )
        })
    }

    /// A metadata string.
    pub fn from_string(context: ContextRef<'ctx>, text: &[u8]) -> Self {
        // SAFETY: LLVM copies the text.
        Self::wrap(unsafe {
            LLVMMDStringInContext2(context.raw(), text.as_ptr().cast(), text.len())
        })
    }

    /// A constant as metadata.
    pub fn from_constant(constant: Value<'ctx>) -> Self {
        assert!(constant.is_constant());
        // SAFETY: the value is a live constant.
        Self::wrap(unsafe { LLVMValueAsMetadata(constant.raw()) })
    }

    /// The constant `i32 number` as metadata.
    pub fn from_u32(context: ContextRef<'ctx>, number: u32) -> Self {
        Self::from_constant(Type::integer(context, 32).constant(number.into()))
    }

    /// What kind of metadata this is.
    pub fn kind(self) -> MetadataKind {
        // SAFETY: the metadata is live; the numbers are those of `MetadataTag` in the shim.
        match unsafe { ffi::dpl_metadata_tag(self.raw()) } {
            0 => MetadataKind::Node,
            1 => MetadataKind::CompileUnit,
            2 => MetadataKind::String,
            3 => MetadataKind::Constant,
            _ => MetadataKind::Other,
        }
    }

    /// Whether this has operands.
    pub fn is_node(self) -> bool {
        matches!(self.kind(), MetadataKind::Node | MetadataKind::CompileUnit)
    }

    /// A node's operands, of which any may be null. Other metadata has none.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Option<Self>> + Clone {
        self.operand_slots().iter().copied()
    }

    fn operand_slots(self) -> &'ctx [Option<Self>] {
        if !self.is_node() {
            return &[];
        }
        let mut count = 0;
        // SAFETY: the metadata is a node, whose operands are nullable pointers as `Option<Self>`
        // is. Callers finish reading before the node is patched.
        unsafe {
            std::slice::from_raw_parts(ffi::dpl_node_operands(self.raw(), &mut count).cast(), count)
        }
    }

    /// One operand of a node, unless it is null or missing.
    pub fn operand(self, index: usize) -> Option<Self> {
        self.operand_slots().get(index).copied().flatten()
    }

    /// The text of a metadata string.
    pub fn string(self) -> Option<&'ctx [u8]> {
        if self.kind() != MetadataKind::String {
            return None;
        }
        // SAFETY: the metadata is a string, whose text belongs to the context.
        unsafe { ffi::dpl_metadata_string(self.raw()).get() }
    }

    /// The constant that this wraps.
    pub fn constant(self) -> Option<Value<'ctx>> {
        // SAFETY: only a constant is asked.
        (self.kind() == MetadataKind::Constant)
            .then(|| Value::wrap(unsafe { ffi::dpl_metadata_constant(self.raw()) }))
    }

    /// The zero-extended value of an integer constant.
    pub fn integer(self) -> Option<u64> {
        self.constant()?.integer()
    }

    /// Whether this is the debug record of a global whose value is in the record itself.
    pub fn describes_constant(self) -> bool {
        // SAFETY: the metadata is live.
        unsafe { ffi::dpl_describes_constant(self.raw()) }
    }

    /// Empties one of a compile unit's lists.
    pub fn clear_list(self, list: UnitList) {
        if self.kind() == MetadataKind::CompileUnit {
            patch(self, list as u32, None, true);
        }
    }

    fn is_distinct(self) -> bool {
        // SAFETY: only a node is asked.
        self.is_node() && unsafe { ffi::dpl_node_is_distinct(self.raw()) }
    }
}

/// Changed operands, which are put back when this is dropped.
///
/// A patched node is not uniqued again, so create no metadata while patches are in place.
#[derive(Default)]
pub struct Patches<'ctx>(Vec<Original<'ctx>>);

struct Original<'ctx> {
    node: Metadata<'ctx>,
    index: u32,
    operand: Option<Metadata<'ctx>>,
    distinct: bool,
}

impl<'ctx> Patches<'ctx> {
    /// Changes an operand. Setting it to null makes the node distinct, as erasing a global does
    /// to the nodes that mention it.
    pub fn set(&mut self, node: Metadata<'ctx>, index: usize, new: Option<Metadata<'ctx>>) {
        let operand = node
            .operands()
            .nth(index)
            .expect("the node has this operand");
        if operand != new {
            let original = Original {
                node,
                index: index as u32,
                operand,
                distinct: node.is_distinct(),
            };
            patch(
                node,
                original.index,
                new,
                original.distinct || new.is_none(),
            );
            self.0.push(original);
        }
    }
}

impl Drop for Patches<'_> {
    fn drop(&mut self) {
        while let Some(original) = self.0.pop() {
            patch(
                original.node,
                original.index,
                original.operand,
                original.distinct,
            );
        }
    }
}

fn patch(node: Metadata<'_>, index: u32, new: Option<Metadata<'_>>, distinct: bool) {
    // SAFETY: each caller has checked that this is a node with this operand.
    unsafe {
        ffi::dpl_node_patch(
            node.raw(),
            index,
            new.map_or(std::ptr::null_mut(), Metadata::raw),
            distinct,
        )
    }
}
