//! Metadata, and changes to it that last for one image only.

use crate::ffi::Str;
use crate::handles::{Metadata, Value};
use inkwell::{context::ContextRef, values::AnyValue};
use std::{ffi::c_void, marker::PhantomData};

unsafe extern "C" {
    safe fn dpl_patches_create() -> *mut c_void;
    fn dpl_patches_undo(patches: *mut c_void);
}

/// A name, a folder and a file; a line and a column. All are empty if nothing is known.
pub type Place = ([String; 3], u32, u32);

#[repr(C)]
pub struct RawPlace([Str; 3], u32, u32);
outcomes!(Place = |raw: RawPlace| (raw.0.map(|text| String::read(text)), raw.1, raw.2););

impl<'m> Metadata<'m> {
    shim! { metadata by |metadata: Self| metadata.0.as_ptr();
        /// Whether it has operands.
        pub fn is_node(self) -> bool;
        /// Whether it is a compile unit.
        pub fn is_compile_unit(self) -> bool;
        /// How many operands it has.
        pub fn operand_count(self) -> usize;
        /// One operand, unless it is null or mentions a global. A node outlives the modules that it
        /// mentions, so such an operand is read through `ModuleExt::mention`.
        pub fn operand(self, index: usize) -> Option<Metadata<'m>>;
        /// Moves `index` on to an operand that is a node, and gives that, or to one that mentions a
        /// global. If there is neither, `index` becomes `usize::MAX`.
        pub fn seek(self, index: &mut usize) -> Option<Metadata<'m>>;
        /// The text of a metadata string.
        pub fn string(self) -> Option<&'m [u8]>;
        /// The constant that it wraps.
        pub fn constant(self) -> Option<Value<'m>>;
        /// Whether it is the debug record of a global whose value is in the record itself.
        pub fn describes_constant(self) -> bool;
        /// What a debug location says.
        pub fn place(self) -> Place;
        /// For a debug location in inlined code, that of the call.
        pub fn inlined_at(self) -> Option<Metadata<'m>>;
        /// Sets an operand of a compile unit to null.
        pub fn clear(self, index: usize) -> ();
        fn patch(self, index: usize, new: Option<Metadata<'m>>, undo: *mut c_void) -> ();
    }

    /// Its operands, as [`Self::operand`] gives them.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Option<Self>> + Clone {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }
}

impl<'m> ContextExt<'m> for ContextRef<'m> {}
impl<'m, T: AnyValue<'m> + Copy> Annotated<'m> for T {}

/// Making metadata.
pub trait ContextExt<'m>: Into<ContextRef<'m>> {
    shim! { context by |context: Self| context.into().raw();
        /// The node `!{...}` with these operands.
        fn tuple(self, operands: &[Metadata<'m>]) -> Metadata<'m>;
        /// A metadata string.
        fn string(self, text: &[u8]) -> Metadata<'m>;
        /// The same metadata for as long as this context lives, if it is one of its nodes.
        fn node(self, metadata: Metadata<'_>) -> Option<Metadata<'m>>;
    }
}

/// The metadata and debug information of any value.
pub trait Annotated<'m>: AnyValue<'m> + Copy {
    shim! { annotated by crate::value::raw;
        /// A constant as metadata.
        fn as_metadata(self) -> Metadata<'m>;
        /// The node of this kind on an instruction, function or variable. Asking registers the kind
        /// with the context, which shows in all bitcode written later.
        fn attachment(self, kind: &str) -> Option<Metadata<'m>>;
        /// Attaches a node to an instruction, function or variable.
        fn attach(self, kind: &str, node: Metadata<'m>) -> ();
        /// Where debug information puts a variable, a function or an instruction.
        fn place(self) -> Place;
        /// The local variable that debug information says lies at this address.
        fn declared_place(self) -> Place;
    }
}

/// Changed operands, which are put back when this is dropped.
///
/// A patched node is not uniqued again, so create no metadata while patches are in place.
pub struct Patches<'m>(*mut c_void, PhantomData<&'m ()>);

impl<'m> Patches<'m> {
    /// Changes operands. A null one makes its node distinct, as erasing a global would.
    pub fn apply(changes: &[(Metadata<'m>, usize, Option<Metadata<'m>>)]) -> Self {
        let patches = Self(dpl_patches_create(), PhantomData);
        for &(node, index, new) in changes {
            node.patch(index, new, patches.0);
        }
        patches
    }
}

impl Drop for Patches<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was made in `apply` and is not used again.
        unsafe { dpl_patches_undo(self.0) }
    }
}
