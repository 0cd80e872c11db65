//! The operations on numbers. Each gives `None` for a result of which nothing is known.
//!
//! A form stands for its lowest bits, so sums and multiples are exact although they wrap.

use super::facts::{Facts, Path};
use super::form::Form;

/// The least and the greatest number of so many bits.
pub fn limits(bits: u32, is_signed: bool) -> (i128, i128) {
    let low = if is_signed { -(1 << (bits - 1)) } else { 0 };
    (low, low + (1 << bits) - 1)
}

/// The symbol for one form over one constant.
struct Quotient {
    of: (Form, i128),
    result: Form,
    path: Path,
}

pub struct Numbers {
    pub facts: Facts,
    quotients: Vec<Quotient>,
}

impl Numbers {
    pub fn new(fuel: i64) -> Self {
        Self {
            facts: Facts::new(fuel),
            quotients: Vec::new(),
        }
    }

    pub fn between(&mut self, path: Path, (low, high): (i128, i128)) -> Option<Form> {
        if low == high {
            return Some(low.into());
        }
        let is_small = low.abs().max(high.abs()) <= 1 << 64;
        is_small.then(|| Form::term(self.facts.symbol(path, low, high), 1))
    }

    pub fn any(&mut self, path: Path, bits: u32) -> Form {
        let (low, high) = limits(bits, true);
        Form::term(self.facts.symbol(path, low, high), 1)
    }

    /// Any number below `count`, which must be positive.
    pub fn below(&mut self, path: Path, count: &Form) -> Option<Form> {
        let (_, most) = Some(self.facts.range(path, count)).filter(|at| at.0 > 0)?;
        let result = self.between(path, (0, most - 1))?;
        if most > 1 {
            self.facts.define(result.plus(1).sub(count));
        }
        Some(result)
    }

    /// The same bits as a number within `limits`, if they wrap alike for all threads.
    pub fn try_read(&self, path: Path, form: &Form, limits: (i128, i128)) -> Option<Form> {
        if self.facts.is_within(path, form, limits) {
            return Some(*form);
        }
        let ((low, high), count) = (self.facts.range(path, form), limits.1 - limits.0 + 1);
        let turns = (low - limits.0).div_euclid(count);
        (high - turns * count <= limits.1).then(|| form.plus(-turns * count))
    }

    pub fn read(&mut self, path: Path, form: &Form, limits: (i128, i128)) -> Option<Form> {
        self.try_read(path, form, limits)
            .or_else(|| self.between(path, limits))
    }

    pub fn multiply(&mut self, path: Path, left: &Form, right: &Form) -> Option<Form> {
        match (left.as_constant(), right.as_constant()) {
            (Some(factor), _) => right.times(factor),
            (_, Some(factor)) => left.times(factor),
            _ => {
                let ((a, b), (c, d)) =
                    (self.facts.range(path, left), self.facts.range(path, right));
                let mut corners = [
                    a.checked_mul(c)?,
                    a.checked_mul(d)?,
                    b.checked_mul(c)?,
                    b.checked_mul(d)?,
                ];
                corners.sort_unstable();
                (corners[0] > i128::MIN).then(|| self.between(path, (corners[0], corners[3])))?
            }
        }
    }

    pub fn power(&mut self, path: Path, exponent: &Form, bits: u32) -> Option<Form> {
        let (low, high) = self.facts.range(path, exponent);
        (0 <= low && low <= high && high < bits.into())
            .then(|| self.between(path, (1 << low, 1 << high)))?
    }

    pub fn length(&mut self, path: Path, number: &Form) -> Option<Form> {
        let (low, high) = self.facts.range(path, number);
        let length = |number: i128| i128::from(i128::BITS - number.leading_zeros());
        (low >= 0).then(|| self.between(path, (length(low), length(high))))?
    }

    pub fn floor(&mut self, path: Path, number: &Form, divisor: &Form) -> Option<Form> {
        let (least, most) =
            Some(self.facts.range(path, divisor)).filter(|at| at.0 > 0 && at.1 > 0)?;
        if least == most {
            return self.floor_by(path, number, least);
        }
        let (low, high) = self.facts.range(path, number);
        let ends = |end: i128| (end.div_euclid(least), end.div_euclid(most));
        let (low, high) = (ends(low), ends(high));
        self.between(path, (low.0.min(low.1), high.0.max(high.1)))
    }

    /// A shift and a mask of one number share their symbol, and so add up to that number again.
    fn floor_by(&mut self, path: Path, number: &Form, divisor: i128) -> Option<Form> {
        let (whole, rest) = number.split(divisor);
        if rest.as_constant().is_some() {
            return Some(whole);
        }
        let is_same =
            |old: &&Quotient| old.of == (rest, divisor) && self.facts.continues(path, old.path);
        if let Some(old) = self.quotients.iter().rev().take(32).find(is_same) {
            return whole.add(&old.result);
        }
        let (low, high) = self.facts.range(path, &rest);
        let result = self.between(path, (low.div_euclid(divisor), high.div_euclid(divisor)))?;
        if result.as_constant().is_none() {
            let excess = result.combined(divisor, &rest, -1);
            self.facts.define(excess);
            self.facts
                .define(excess.map(|excess| excess.negated().plus(1 - divisor)));
        }
        self.quotients.push(Quotient {
            of: (rest, divisor),
            result,
            path,
        });
        whole.add(&result)
    }

    fn rest_of(&mut self, path: Path, number: &Form, divisor: i128) -> Option<Form> {
        let rest = number.combined(1, &self.floor_by(path, number, divisor)?, -divisor)?;
        self.known_below(path, rest, divisor)
    }

    /// `form` as one symbol, whose range keeps that it is below `limit` and not negative.
    fn known_below(&mut self, path: Path, form: Form, limit: i128) -> Option<Form> {
        if form.terms().count() < 2 {
            return Some(form);
        }
        let ((low, high), grain) = (self.facts.range(path, &form), form.grain());
        let residue = form.constant.rem_euclid(grain);
        let steps = [low.max(0), high.min(limit - 1)].map(|end| (end - residue).div_euclid(grain));
        let result = self
            .between(path, (steps[0].max(0), steps[1]))?
            .times(grain)?
            .plus(residue);
        if result.as_constant().is_none() {
            self.facts.define(result.sub(&form));
            self.facts.define(form.sub(&result));
        }
        Some(result)
    }

    pub fn quotient(&mut self, path: Path, number: &Form, divisor: &Form) -> Option<Form> {
        if self.facts.is_at_least(path, number, 0) {
            return self.floor(path, number, divisor);
        }
        let ((low, high), divisor) = (self.facts.range(path, number), divisor.as_constant()?);
        (divisor > 0).then(|| self.between(path, (low / divisor, high / divisor)))?
    }

    pub fn remainder(&mut self, path: Path, number: &Form, divisor: &Form) -> Option<Form> {
        let (least, most) = Some(self.facts.range(path, divisor)).filter(|at| at.0 > 0)?;
        match self.facts.is_at_least(path, number, 0) {
            true if least == most => self.rest_of(path, number, most),
            true => self.between(path, (0, most - 1)),
            false => self.between(path, (1 - most, most - 1)),
        }
    }

    pub fn and(&mut self, path: Path, left: &Form, right: &Form, bits: u32) -> Option<Form> {
        let constant = |form: &Form| Some(form.as_constant()? & limits(bits, false).1);
        match (constant(left), constant(right)) {
            (Some(left), Some(right)) => Some((left & right).into()),
            (Some(mask), _) => self.mask(path, right, mask, bits),
            (_, Some(mask)) => self.mask(path, left, mask, bits),
            _ => {
                let read = [left, right].map(|form| self.try_read(path, form, limits(bits, false)));
                let most = read
                    .iter()
                    .flatten()
                    .map(|form| self.facts.most(path, form))
                    .min()?;
                let result = self.between(path, (0, most))?;
                for form in read.iter().flatten().filter(|_| most != 0) {
                    self.facts.define(result.sub(form));
                }
                Some(result)
            }
        }
    }

    /// Takes each run of the mask's bits in turn.
    fn mask(&mut self, path: Path, number: &Form, mut mask: i128, bits: u32) -> Option<Form> {
        const MOST_RUNS: u32 = 3;
        if (mask & !(mask << 1)).count_ones() > MOST_RUNS {
            return self.between(path, (0, mask));
        }
        let (mut sum, mut rest, mut shift) = (Form::default(), *number, 0);
        while mask != 0 {
            let gap = mask.trailing_zeros();
            let run = (mask >> gap).trailing_ones();
            rest = self.floor_by(path, &rest, 1 << gap)?;
            shift += gap;
            let part = if shift + run < bits {
                self.rest_of(path, &rest, 1 << run)?
            } else {
                rest
            };
            sum = sum.combined(1, &part, 1 << shift)?;
            mask = mask >> (gap + run) << run;
        }
        Some(sum)
    }

    /// `left + right`, less `times` their common bits: once for an `or`, and twice for a `xor`.
    pub fn mix(
        &mut self,
        path: Path,
        [left, right]: [&Form; 2],
        bits: u32,
        times: i128,
    ) -> Option<Form> {
        let exact = |numbers: &mut Self, left: &Form, right: &Form| {
            left.add(right)?
                .combined(1, &numbers.and(path, left, right, bits)?, -times)
        };
        let has_constant = left.as_constant().or(right.as_constant()).is_some();
        let is_small = |form| self.facts.is_within(path, form, limits(bits, false));
        if !is_small(left) || !is_small(right) {
            return has_constant.then(|| exact(self, left, right))?;
        }
        let most = self
            .facts
            .most(path, left)
            .max(self.facts.most(path, right));
        let limit = u128::try_from(most + 1).ok()?.checked_next_power_of_two()? as i128;
        if has_constant {
            let form = exact(self, left, right)?;
            return self.known_below(path, form, limit);
        }
        let result = self.between(path, (0, limit - 1))?;
        if result.as_constant().is_none() {
            self.facts.define(result.sub(&left.add(right)?));
            for side in [left, right].into_iter().filter(|_| times == 1) {
                self.facts.define(side.sub(&result));
            }
        }
        Some(result)
    }
}
