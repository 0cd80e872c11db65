//! The copies of a kernel that may run in its place.
//!
//! Each is a kernel in the same image, whose name is a prefix and the kernel's name. A kernel has only
//! those that it may need. If it has a twin, the others are copies of that, with its parameters.

/// What a spare is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spare {
    /// Checked, with at most 64 registers, which fits a block of any size.
    Registers64,
    /// Checked, with at most 32 registers, which fits any cooperative grid.
    Registers32,
    /// Without checks, for a kernel with an instruction that is too wide for such a cap.
    Unchecked,
    /// Empty, and never launched. It says that the kernel's blocks never wait for each other, so
    /// a cooperative launch that does not fit may be made as an ordinary one.
    Independent,
    /// The twin, which is passed the bounds of heap blocks as its [`Signature`](super::Signature) says.
    Bounded,
    /// Without the checks that its [claims](super::claim) stand for.
    Proved,
}

impl Spare {
    /// Every kind.
    pub const ALL: [Self; 6] = [
        Self::Registers64,
        Self::Registers32,
        Self::Unchecked,
        Self::Independent,
        Self::Bounded,
        Self::Proved,
    ];

    /// What goes in front of the kernel's name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Registers64 => "__devsan_regs64_",
            Self::Registers32 => "__devsan_regs32_",
            Self::Unchecked => "__devsan_unchecked_",
            Self::Independent => "__devsan_independent_",
            Self::Bounded => "__devsan_bounded_",
            Self::Proved => "__devsan_proved_",
        }
    }

    /// If `symbol` is a spare's, its kind and the symbol of its kernel.
    pub fn of(symbol: &str) -> Option<(Self, &str)> {
        (Self::ALL.into_iter())
            .find_map(|spare| Some((spare, symbol.strip_prefix(spare.prefix())?)))
    }
}
