//! Makes one value of those that arrive by several paths.

use super::arithmetic::Numbers;
use super::conditions::{Conditions, Truth};
use super::facts::{Facts, Path};
use super::form::Form;

/// How many low bits of a number are followed, for its alignment.
const LOW_BITS: u32 = 6;

/// With more arms than this, a merged number is not compared with each.
const MOST_COMPARED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Form),
    Truth(Truth),
    Unknown,
}

impl Value {
    pub fn number(&self) -> Option<&Form> {
        if let Self::Number(form) = self {
            Some(form)
        } else {
            None
        }
    }

    pub fn truth(&self) -> Truth {
        if let Self::Truth(truth) = *self {
            truth
        } else {
            Truth::UNKNOWN
        }
    }
}

/// The numbers from `low` to `high` that leave `residue` when they are divided by 2 to the `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spread {
    pub low: i128,
    pub high: i128,
    shift: u32,
    residue: i128,
}

impl Spread {
    pub fn of(facts: &Facts, path: Path, form: &Form) -> Self {
        let ((low, high), shift) = (
            facts.range(path, form),
            form.grain().trailing_zeros().min(LOW_BITS),
        );
        Self {
            low,
            high,
            shift,
            residue: form.constant.rem_euclid(1 << shift),
        }
    }

    pub fn with(self, other: Self) -> Self {
        let shift = (self.residue - other.residue)
            .trailing_zeros()
            .min(self.shift)
            .min(other.shift);
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            shift,
            residue: self.residue.rem_euclid(1 << shift),
        }
    }

    /// Any one of them.
    pub fn pick(self, numbers: &mut Numbers, path: Path) -> Option<Form> {
        let steps = (
            -((self.residue - self.low) >> self.shift),
            (self.high - self.residue) >> self.shift,
        );
        Some(
            numbers
                .between(path, steps)?
                .times(1 << self.shift)?
                .plus(self.residue),
        )
    }
}

/// The value on `path`, where `arms` meet.
pub fn merge(
    numbers: &mut Numbers,
    conditions: &mut Conditions,
    path: Path,
    arms: &[(Path, Value)],
) -> Value {
    match arms {
        [(_, first), others @ ..] if others.iter().all(|(_, other)| other == first) => *first,
        _ if arms
            .iter()
            .any(|(_, value)| matches!(value, Value::Truth(_))) =>
        {
            let paths = [true, false].map(|wanted| {
                let facts = &mut numbers.facts;
                let open = |(path, value): &(Path, Value)| {
                    conditions.assume(facts, *path, value.truth().is(wanted))
                };
                let open: Vec<_> = arms.iter().filter_map(open).collect();
                open.into_iter()
                    .reduce(|left, right| facts.join(left, right))
            });
            Value::Truth(conditions.implying(paths))
        }
        _ => merge_numbers(numbers, path, arms).map_or(Value::Unknown, Value::Number),
    }
}

/// The result is also bounded by each arm, which is what makes a minimum or a clamp exact.
fn merge_numbers(numbers: &mut Numbers, path: Path, arms: &[(Path, Value)]) -> Option<Form> {
    let arms = arms
        .iter()
        .map(|(path, value)| Some((*path, value.number()?)));
    let arms = arms.collect::<Option<Vec<_>>>()?;
    let spreads = arms
        .iter()
        .map(|&(path, form)| Spread::of(&numbers.facts, path, form));
    let result = spreads.reduce(Spread::with)?.pick(numbers, path)?;
    let facts = &mut numbers.facts;
    if arms.len() > MOST_COMPARED || result.as_constant().is_some() {
        return Some(result);
    }
    facts.define_as_one_of(
        arms.iter()
            .map(|(_, arm)| result.sub(arm))
            .collect::<Option<_>>()
            .unwrap_or_default(),
    );
    for &(_, mark) in &arms {
        if mark.as_constant().is_none() && facts.is_defined(path, mark) {
            for side in [1, -1] {
                let lead = |&(path, form): &(Path, &Form)| {
                    Some(facts.most(path, &form.combined(side, mark, -side)?))
                };
                let most = arms
                    .iter()
                    .try_fold(i128::MIN, |most, arm| Some(most.max(lead(arm)?)));
                facts.define(
                    most.and_then(|most| Some(result.combined(side, mark, -side)?.plus(-most))),
                );
            }
        }
    }
    Some(result)
}
