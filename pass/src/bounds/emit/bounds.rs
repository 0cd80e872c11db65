//! What goes along with a pointer.

use device_llvm::inkwell::values::IntValue;

/// The bounds of a pointer, as three 64-bit values.
#[derive(Clone, Copy)]
pub struct Bounds<'m> {
    /// The bytes from the start of the bounds to the pointer.
    pub offset: IntValue<'m>,
    pub size: IntValue<'m>,
    /// The variable's key in the catalog, a heap block's tag, or the root that was looked up.
    pub object: IntValue<'m>,
}

impl<'m> Bounds<'m> {
    pub fn from_fn(mut part: impl FnMut(u32) -> IntValue<'m>) -> Self {
        Self {
            offset: part(0),
            size: part(1),
            object: part(2),
        }
    }

    pub fn parts(self) -> [IntValue<'m>; 3] {
        [self.offset, self.size, self.object]
    }
}
