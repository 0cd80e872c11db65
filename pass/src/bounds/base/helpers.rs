//! The functions that checks call. In a finished image, each is replaced or defined.

use crate::ir::prelude::*;
use device_llvm::{Global, Opcode, Unit, Value};

/// A function that checks call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Helper {
    /// `(offset, width, size) -> i1`: whether the access is inside its bounds. The optimiser cannot
    /// take this call apart, so checks can still be found, and merged, after it has run.
    Fits,
    /// `(offset, width, size, alignment) -> i1`: the same where the bounds may be a heap block's. The
    /// offset must also be a multiple of the alignment, which is a constant.
    FitsBlock,
    /// `(address) -> size`, for a variable that another unit defines.
    SizeOf,
    /// `() -> i32`: the size of the block's dynamic shared memory, on NVIDIA.
    DynamicSize,
    /// `(root, launch) -> [offset, size]`: the bounds of a pointer that is known only at run time.
    LookUp,
    /// `(site, object, offset, size, width, address, launch)`: records a bad access and gives a zero
    /// that the optimiser cannot see. Gives -1 if the pointer may go there after all.
    Fail,
    /// `(kernel)`: notes that a kernel runs in place of its twin.
    Mark,
    /// `(pointer)`: seems to use a value and what it points at, until the image is finished.
    Keep,
    /// `() -> i32`: how many work-items the sub-group has, on SPIR.
    SubGroupSize,
    /// `(frame)`: what becomes of [`Helper::Fail`], with its arguments in memory, if the access is surely bad.
    Report,
    /// The same for bounds that a launch has passed.
    ReportGranted,
    /// The same for any bounds.
    ReportAny,
}

impl Helper {
    /// The operand of [`Helper::Fail`] that names the variable or block.
    pub const OBJECT_OPERAND: u32 = 1;

    /// Those that the support code defines.
    pub const DEFINED: [Self; 7] = [
        Self::DynamicSize,
        Self::LookUp,
        Self::Mark,
        Self::SubGroupSize,
        Self::Report,
        Self::ReportGranted,
        Self::ReportAny,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fits => "__devsan_fits",
            Self::FitsBlock => "__devsan_fits_block",
            Self::DynamicSize => "__devsan_dynamic_size",
            Self::Mark => "__devsan_mark",
            Self::SizeOf => "__devsan_size_of",
            Self::LookUp => "__devsan_look_up",
            Self::Fail => "__devsan_fail",
            Self::Keep => "__devsan_keep",
            Self::SubGroupSize => "__devsan_sub_group_size",
            Self::Report => "__devsan_report",
            Self::ReportGranted => "__devsan_report_granted",
            Self::ReportAny => "__devsan_report_any",
        }
    }

    pub fn is_called_by(self, value: Value<'_>) -> bool {
        (value.called()).is_some_and(|called| called.name() == self.name().as_bytes())
    }

    /// All calls of it.
    pub fn calls(self, unit: Unit<'_>) -> Vec<Value<'_>> {
        unit.find_function(self.name())
            .map(Global::calls)
            .unwrap_or_default()
    }
}

/// A use of a check: the user and the operand's position.
pub type Use<'m> = (Value<'m>, u32);

/// Each use of a check by `instructions`.
pub fn checks_in<'m>(instructions: impl IntoIterator<Item = Value<'m>>) -> Vec<Use<'m>> {
    let users = instructions
        .into_iter()
        .filter(|user| !user.is(Opcode::Phi));
    users
        .flat_map(|user| (0..user.operand_count()).map(move |index| (user, index)))
        .filter(|&(user, index)| is_check(user.operand(index)))
        .collect()
}

/// Whether `value` is the verdict of a check that has not been lowered yet.
pub fn is_check(value: Value<'_>) -> bool {
    Helper::Fits.is_called_by(value) || Helper::FitsBlock.is_called_by(value)
}

/// The multiple that the offset of `check` must be.
pub fn alignment_of(check: Value<'_>) -> u64 {
    let stated = Helper::FitsBlock
        .is_called_by(check)
        .then(|| check.operand(3));
    stated.and_then(Values::integer).unwrap_or(1)
}
