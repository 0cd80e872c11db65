//! A small seeded generator, so that a seed names the same case for ever.

/// SplitMix64.
pub struct Rng(u64);

impl Rng {
    /// Different `stream`s of one `seed` are independent.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mixed = Self(seed).next();
        Self(mixed ^ Self(!stream).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut value = self.0;
        value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        value ^ (value >> 31)
    }

    /// A number from 0 to `limit - 1`.
    pub fn below(&mut self, limit: usize) -> usize {
        usize::try_from(self.next() >> 32).expect("32 bits fit") % limit
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// The same for numbers that may be negative.
    pub fn signed_between(&mut self, low: i64, high: i64) -> i64 {
        low + self.between(0, high.abs_diff(low) as usize) as i64
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// One of `items`, each as often as its weight says.
    pub fn weighted<T: Clone>(&mut self, items: &[(usize, T)]) -> T {
        let tickets = items
            .iter()
            .flat_map(|(weight, item)| std::iter::repeat_n(item, *weight));
        self.pick(&tickets.collect::<Vec<_>>()).clone()
    }

    /// Each of `items` with the given chance, in random order.
    pub fn subset<T: Clone>(&mut self, items: &[T], percent: usize) -> Vec<T> {
        let mut chosen: Vec<T> = items
            .iter()
            .filter(|_| self.chance(percent))
            .cloned()
            .collect();
        self.shuffle(&mut chosen);
        chosen
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The seeds to try: `FIRST..END` or just `END` in the environment's `variable`, or else `0..end`.
pub fn seeds(variable: &str, end: u64) -> Vec<u64> {
    let parse = |text: String| -> Option<std::ops::Range<u64>> {
        let (first, end) = text.split_once("..").unwrap_or(("0", &text));
        Some(first.parse().ok()?..end.parse().ok()?).filter(|range| !range.is_empty())
    };
    let range = std::env::var(variable).map_or(Some(0..end), parse);
    range
        .unwrap_or_else(|| panic!("{variable} must be like 100 or 100..200"))
        .collect()
}
