//! A constant plus multiples of symbols.

/// A number of which only a range and some facts are known. Newer ones are greater.
pub type Symbol = u32;

const MOST_TERMS: usize = 8;

/// With these limits, and symbols of 64 bits, no sum overflows.
const FACTOR_LIMIT: u64 = 1 << 56;
const CONSTANT_LIMIT: u128 = 1 << 100;

/// Its terms are in the order of their symbols, and those that it lacks are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub constant: i128,
    count: usize,
    symbols: [Symbol; MOST_TERMS],
    factors: [i64; MOST_TERMS],
}

impl From<i128> for Form {
    fn from(constant: i128) -> Self {
        Self {
            constant,
            ..Self::default()
        }
    }
}

impl Form {
    pub fn term(symbol: Symbol, factor: i64) -> Self {
        let mut form = Self {
            count: 1,
            ..Self::default()
        };
        (form.symbols[0], form.factors[0]) = (symbol, factor);
        form
    }

    pub fn terms(&self) -> impl Iterator<Item = (Symbol, i128)> {
        (0..self.count).map(|at| (self.symbols[at], self.factors[at].into()))
    }

    pub fn as_constant(&self) -> Option<i128> {
        (self.count == 0).then_some(self.constant)
    }

    pub fn newest(&self) -> Option<(Symbol, i128)> {
        let last = self.count.checked_sub(1)?;
        Some((self.symbols[last], self.factors[last].into()))
    }

    pub fn has_terms_of(&self, other: &Self) -> bool {
        self.symbols == other.symbols && self.factors == other.factors
    }

    pub fn plus(mut self, constant: i128) -> Self {
        self.constant += constant;
        self
    }

    pub fn negated(mut self) -> Self {
        self.factors = self.factors.map(|factor| -factor);
        Self {
            constant: -self.constant,
            ..self
        }
    }

    /// With `value` in place of its newest symbol.
    pub fn with_newest(mut self, value: i128) -> Self {
        if let Some((_, factor)) = self.newest() {
            self.count -= 1;
            (self.symbols[self.count], self.factors[self.count]) = (0, 0);
            self.constant += factor * value;
        }
        self
    }

    /// `own * self + theirs * other`, unless that is beyond the limits.
    pub fn combined(&self, own: i128, other: &Self, theirs: i128) -> Option<Self> {
        let constant =
            (self.constant.checked_mul(own)?).checked_add(other.constant.checked_mul(theirs)?)?;
        let mut out = (constant.unsigned_abs() < CONSTANT_LIMIT).then(|| Self::from(constant))?;
        let (mut left, mut right) = (0, 0);
        while left < self.count || right < other.count {
            let next = |form: &Self, at: usize| {
                if at < form.count {
                    form.symbols[at]
                } else {
                    Symbol::MAX
                }
            };
            let symbol = next(self, left).min(next(other, right));
            let mut factor = 0_i64;
            for (form, at, scale) in [(self, &mut left, own), (other, &mut right, theirs)] {
                if next(form, *at) == symbol {
                    factor = factor
                        .checked_add(form.factors[*at].checked_mul(scale.try_into().ok()?)?)?;
                    *at += 1;
                }
            }
            if factor != 0 {
                (out.count < MOST_TERMS && factor.unsigned_abs() < FACTOR_LIMIT).then_some(())?;
                (out.symbols[out.count], out.factors[out.count]) = (symbol, factor);
                out.count += 1;
            }
        }
        Some(out)
    }

    pub fn add(&self, other: &Self) -> Option<Self> {
        self.combined(1, other, 1)
    }

    pub fn sub(&self, other: &Self) -> Option<Self> {
        self.combined(1, other, -1)
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        self.combined(factor, &Self::default(), 0)
    }

    /// Cancels the newest symbol, which both have. Gives the sum, and the positive multiple of `self` in it.
    pub fn cancelled_by(&self, other: &Self) -> Option<(Self, i128)> {
        let [own, theirs] = [self.newest()?.1 as i64, other.newest()?.1 as i64];
        let common = divisor_of(own, theirs);
        let scale = (theirs.abs() / common).into();
        Some((
            self.combined(scale, other, (-own * theirs.signum() / common).into())?,
            scale,
        ))
    }

    /// The greatest common divisor of its factors, or zero.
    pub fn grain(&self) -> i128 {
        self.factors[..self.count]
            .iter()
            .copied()
            .fold(0, divisor_of)
            .into()
    }

    /// The form with the smallest factors that is at most zero for the same integers.
    pub fn tightened(mut self) -> Self {
        let grain = self.grain();
        if grain > 1 {
            self.factors = self.factors.map(|factor| factor / grain as i64);
            self.constant = -(-self.constant).div_euclid(grain);
        }
        self
    }

    /// `(whole, rest)` with `self = divisor * whole + rest`, where `rest` has the terms that do not divide.
    pub fn split(&self, divisor: i128) -> (Self, Self) {
        let mut whole = Self::from(self.constant.div_euclid(divisor));
        let mut rest = Self::from(self.constant.rem_euclid(divisor));
        for (symbol, factor) in self.terms() {
            let (part, factor) = match factor % divisor {
                0 => (&mut whole, factor / divisor),
                _ => (&mut rest, factor),
            };
            (part.symbols[part.count], part.factors[part.count]) = (symbol, factor as i64);
            part.count += 1;
        }
        (whole, rest)
    }

    pub fn is_multiple_of(&self, divisor: i128) -> bool {
        self.split(divisor).1 == Self::default()
    }
}

fn divisor_of(left: i64, right: i64) -> i64 {
    let (mut left, mut right) = (left.abs(), right.abs());
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}
