//! What became of an image's accesses, as the variable [`COVERAGE_SYMBOL`] records it.
//!
//! Encoded, it is a `u32` that says how many counts make a row, the image's row, and then each
//! kernel's row with its name (a `u32` length and UTF-8). Counts are `u32`s in the order of
//! [`Outcome::ALL`], to which a later version may only append reasons for being unchecked.

use std::ops::{AddAssign, Index};

use super::Plain;
use crate::names::counted;

/// The variable that holds an image's encoded [`Coverage`]. On SPIR a suffix follows.
pub const COVERAGE_SYMBOL: &str = "__devsan_coverage";

/// What became of one access in the code. All from [`Outcome::Unknown`] on are unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It cannot leave its variable.
    Proved,
    /// It is compared with the bounds of its variable, or of the block that its pointer lies in.
    Checked,
    /// The user asked to leave it alone.
    Ignored,
    /// No bounds can be found for its pointer. In an image of version 1, that goes for all of the heap.
    Unknown,
    /// It is in a variable whose size the image does not know; in version 1, also in dynamic shared memory.
    Unsized,
    /// It is inline assembly that the pass cannot read.
    Assembly,
    /// It is an intrinsic or built-in whose reach the pass does not know.
    BuiltIn,
    /// It is a call, with a pointer, of a function that the image has no IR for.
    NoCode,
}

impl Outcome {
    /// Every outcome, in the order in which counts are stored.
    pub const ALL: [Self; 8] = [
        Self::Proved,
        Self::Checked,
        Self::Ignored,
        Self::Unknown,
        Self::Unsized,
        Self::Assembly,
        Self::BuiltIn,
        Self::NoCode,
    ];

    /// Whether a bug in such an access goes unseen, though the user did not ask for that.
    pub fn is_unchecked(self) -> bool {
        self >= Self::Unknown
    }

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        self.words().0
    }

    /// What follows a number of such accesses in text.
    pub fn text(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Proved => ("proved_safe", "proved safe"),
            Self::Checked => ("checked", "checked"),
            Self::Ignored => ("ignored", "ignored"),
            Self::Unknown => ("heap_or_unknown", "through pointers without bounds"),
            Self::Unsized => ("unknown_size", "in variables of unknown size"),
            Self::Assembly => ("inline_assembly", "in inline assembly"),
            Self::BuiltIn => ("built_in", "in intrinsics and built-ins"),
            Self::NoCode => ("no_ir", "in calls of code without IR"),
        }
    }
}

/// How many accesses had each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts([u32; Outcome::ALL.len()]);

impl Index<Outcome> for Counts {
    type Output = u32;

    fn index(&self, outcome: Outcome) -> &u32 {
        &self.0[outcome as usize]
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        for outcome in Outcome::ALL {
            self.add(outcome, other[outcome]);
        }
    }
}

impl Counts {
    /// Counts some more accesses.
    pub fn add(&mut self, outcome: Outcome, count: u32) {
        self.0[outcome as usize] = self[outcome].saturating_add(count);
    }

    /// The number of accesses.
    pub fn total(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    /// The number of unchecked accesses.
    pub fn unchecked(&self) -> u64 {
        self.gaps().map(|gap| u64::from(self[gap])).sum()
    }

    /// The reasons for which some accesses are unchecked.
    pub fn gaps(&self) -> impl Iterator<Item = Outcome> {
        (Outcome::ALL.into_iter()).filter(|&outcome| outcome.is_unchecked() && self[outcome] != 0)
    }

    /// One line with the counts, and one with the reasons if any access is unchecked.
    pub fn lines(&self) -> Vec<String> {
        let part = |outcome: Outcome| format!("{} {}", self[outcome], outcome.text());
        let (total, unchecked) = (self.total(), self.unchecked());
        let mut first = format!(
            "{}: {}, {unchecked} unchecked",
            counted(total, "memory operation"),
            [Outcome::Proved, Outcome::Checked, Outcome::Ignored]
                .map(part)
                .join(", ")
        );
        if unchecked == 0 {
            return vec![first];
        }
        first += &format!(" ({}%)", (100 * unchecked).div_ceil(total));
        let reasons: Vec<_> = self.gaps().map(part).collect();
        vec![first, format!("unchecked: {}", reasons.join(", "))]
    }

    fn take(rest: &mut &[u8], length: usize) -> Option<Self> {
        let mut counts = Self::default();
        let row = u32::read_all(rest.split_off(..length.checked_mul(u32::SIZE)?)?);
        // A reason that this version does not know still counts as unchecked.
        let outcomes = Outcome::ALL
            .into_iter()
            .chain(std::iter::repeat(Outcome::Unknown));
        outcomes
            .zip(row)
            .for_each(|(outcome, count)| counts.add(outcome, count));
        Some(counts)
    }
}

/// The counts of one image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Those of all its code, with each function counted once.
    pub image: Counts,
    /// Each kernel's mangled name, with the counts of all the code that it may run.
    pub kernels: Vec<(String, Counts)>,
}

impl Coverage {
    /// The bytes to put in an image.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = (Outcome::ALL.len() as u32).to_bytes();
        self.image.0.write(&mut out);
        for (name, counts) in &self.kernels {
            counts.0.write(&mut out);
            (name.len() as u32).write(&mut out);
            out.extend(name.as_bytes());
        }
        out
    }

    /// Reads what [`Coverage::encode`] wrote, or gives `None` if the bytes are damaged.
    pub fn decode(mut rest: &[u8]) -> Option<Self> {
        let number = |rest: &mut &[u8]| usize::try_from(u32::read(rest.split_off(..4)?)?).ok();
        let length = number(&mut rest)?;
        let mut coverage = Self {
            image: Counts::take(&mut rest, length)?,
            kernels: Vec::new(),
        };
        while !rest.is_empty() {
            let counts = Counts::take(&mut rest, length)?;
            let size = number(&mut rest)?;
            let name = str::from_utf8(rest.split_off(..size)?).ok()?;
            coverage.kernels.push((name.to_owned(), counts));
        }
        Some(coverage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOME: Counts = Counts([5, 190, 0, 3, 0, 1, 0, 0]);

    #[test]
    fn round_trips_and_refuses_a_cut_row() {
        let coverage = Coverage {
            image: SOME,
            kernels: vec![("é".into(), SOME), ("k".into(), Counts::default())],
        };
        let bytes = coverage.encode();
        assert_eq!(Coverage::decode(&bytes), Some(coverage));
        assert_eq!(Coverage::decode(&bytes[..bytes.len() - 1]), None);
    }

    #[test]
    fn a_reason_from_a_later_version_stays_unchecked() {
        let bytes = [9_u32, 1, 2, 0, 0, 0, 0, 0, 0, 4].to_bytes();
        let image = Coverage::decode(&bytes).unwrap().image;
        assert_eq!((image.total(), image.unchecked()), (7, 4));
    }

    #[test]
    fn the_share_is_rounded_up_and_reasons_are_named() {
        assert_eq!(
            SOME.lines(),
            [
                "199 memory operations: 5 proved safe, 190 checked, 0 ignored, 4 unchecked (3%)",
                "unchecked: 3 through pointers without bounds, 1 in inline assembly"
            ]
        );
        assert_eq!(
            Counts::default().lines(),
            ["0 memory operations: 0 proved safe, 0 checked, 0 ignored, 0 unchecked"]
        );
    }
}
