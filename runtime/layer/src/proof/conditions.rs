//! Truths, and what a branch on one tells.

use super::arithmetic::{Numbers, limits};
use super::facts::{Fact, Facts, Path};
use super::form::Form;

/// How deep conditions are followed into their parts.
const DEPTH_LIMIT: u32 = 32;

/// How many undecided facts are looked at again after a branch.
const MOST_REVISITED: usize = 6;

/// A condition's position, and whether it is turned round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Truth(usize, bool);

impl Truth {
    pub const TRUE: Self = Self(0, false);
    pub const UNKNOWN: Self = Self(1, false);

    pub fn not(self) -> Self {
        Self(self.0, !self.1)
    }

    pub fn is(self, wanted: bool) -> Self {
        if wanted { self } else { self.not() }
    }
}

#[derive(Clone, Copy)]
enum Condition {
    Always,
    Unknown,
    AtMostZero(Form),
    Zero(Form),
    Both(Truth, Truth),
    /// What is known if it holds, and if it does not. `None` is for what cannot be.
    Implies([Option<Path>; 2]),
}

pub struct Conditions(Vec<Condition>);

impl Conditions {
    pub fn new() -> Self {
        Self(vec![Condition::Always, Condition::Unknown])
    }

    fn add(&mut self, condition: Condition) -> Truth {
        self.0.push(condition);
        Truth(self.0.len() - 1, false)
    }

    pub fn both(&mut self, left: Truth, right: Truth) -> Truth {
        match (left, right) {
            (Truth::TRUE, other) | (other, Truth::TRUE) => other,
            _ => self.add(Condition::Both(left, right)),
        }
    }

    pub fn implying(&mut self, paths: [Option<Path>; 2]) -> Truth {
        self.add(Condition::Implies(paths))
    }

    pub fn less(&mut self, left: &Form, right: &Form) -> Option<Truth> {
        Some(self.add(Condition::AtMostZero(left.sub(right)?.plus(1))))
    }

    /// Compilers write `0 <= x && x < n` as one such comparison.
    pub fn less_unsigned(
        &mut self,
        numbers: &Numbers,
        path: Path,
        sides: [&Form; 2],
        bits: u32,
    ) -> Option<Truth> {
        let read =
            |is_signed| sides.map(|side| numbers.try_read(path, side, limits(bits, is_signed)));
        if let [Some(left), Some(right)] = read(false) {
            return self.less(&left, &right);
        }
        let [Some(left), Some(right)] = read(true) else {
            return None;
        };
        let less = self.less(&left, &right)?;
        if numbers.facts.is_at_least(path, &right, 0) {
            let is_negative = self.less(&left, &0.into())?;
            Some(self.both(is_negative.not(), less))
        } else {
            numbers.facts.is_at_least(path, &left, 0).then_some(())?;
            let is_negative = self.less(&right, &0.into())?;
            Some(self.both(is_negative.not(), less.not()).not())
        }
    }

    pub fn equal(
        &mut self,
        numbers: &Numbers,
        path: Path,
        [left, right]: [&Form; 2],
        bits: u32,
    ) -> Option<Truth> {
        let (gap, most) = (left.sub(right)?, limits(bits, false).1);
        let gap = match numbers.facts.is_within(path, &gap, (-most, most)) {
            true => gap,
            false => numbers.try_read(path, &gap, limits(bits, true))?,
        };
        Some(self.add(Condition::Zero(gap)))
    }

    /// Continues `path` with `truth`, unless it holds for no thread there.
    pub fn assume(&self, facts: &mut Facts, path: Path, truth: Truth) -> Option<Path> {
        let further = self.assume_within(facts, path, truth, DEPTH_LIMIT)?;
        let undecided =
            facts
                .undecided(path)
                .take(if further == path { 0 } else { MOST_REVISITED });
        Vec::from_iter(undecided)
            .into_iter()
            .try_fold(further, |path, fact| match fact {
                Fact::NotBoth(number) => {
                    self.assume_within(facts, path, Truth(number, true), DEPTH_LIMIT)
                }
                _ => facts.assume(path, fact),
            })
    }

    fn assume_within(
        &self,
        facts: &mut Facts,
        path: Path,
        truth: Truth,
        depth: u32,
    ) -> Option<Path> {
        if depth == 0 || facts.spend() <= 0 {
            return Some(path);
        }
        let inner =
            |facts: &mut Facts, path, truth| self.assume_within(facts, path, truth, depth - 1);
        match (self.0[truth.0], !truth.1) {
            (Condition::Always, holds) => holds.then_some(path),
            (Condition::Unknown, _) => Some(path),
            (Condition::AtMostZero(form), true) => facts.assume(path, Fact::AtMostZero(form)),
            (Condition::AtMostZero(form), false) => {
                facts.assume(path, Fact::AtMostZero(form.negated().plus(1)))
            }
            (Condition::Zero(form), true) => {
                let path = facts.assume(path, Fact::AtMostZero(form))?;
                facts.assume(path, Fact::AtMostZero(form.negated()))
            }
            (Condition::Zero(form), false) => facts.assume(path, Fact::NotZero(form)),
            (Condition::Both(left, right), true) => {
                let path = inner(facts, path, left)?;
                inner(facts, path, right)
            }
            (Condition::Both(left, right), false) => {
                match [left, right].map(|part| inner(facts, path, part.not())) {
                    [Some(left), Some(right)] => {
                        let path = facts.join(left, right);
                        facts.assume(path, Fact::NotBoth(truth.0))
                    }
                    [left, right] => left.or(right),
                }
            }
            (Condition::Implies(paths), holds) => {
                let news = facts.beyond(paths[usize::from(!holds)]?, path);
                news.into_iter()
                    .try_fold(path, |path, fact| facts.assume(path, fact))
            }
        }
    }
}
