//! Remembers the proofs of one kernel, and limits the time that they take.

use runtime_abi::sanitizer::claim::{Claim, Input};
use rustc_hash::FxHashMap;

use super::walk::Walk;

/// The sizes of a launch, as [`Input::Size`] numbers them.
pub type Sizes = [u64; 7];

/// Work is counted in steps of about 50 to 100 ns. One proof may take so many.
const MOST_WORK: i64 = 25_000;

/// What a kernel may spend at first, and may save up.
const MOST_CREDIT: i64 = 60_000;

/// Each launch earns this much, and one more for so many threads, whose checks a proof would save.
const INCOME: i64 = 5;
const THREADS_PER_STEP: u64 = 1 << 16;

/// How many verdicts of one claim are kept.
const MOST_VERDICTS: usize = 512;

/// How many launches of a sweep are proved ahead at first, and by what that grows or shrinks.
const FIRST_REACH: u32 = 16;
const REACH_FACTOR: u32 = 4;

/// Launches whose inputs change by the same steps each time, as in a loop over a matrix's diagonal.
#[derive(Default)]
struct Sweep {
    last: Vec<u64>,
    steps: Vec<i32>,
    /// How many more of them are proved.
    proved: u32,
    /// How many to try next.
    reach: u32,
}

impl Sweep {
    /// Notes a launch, and tells whether it goes on from those before.
    fn goes_on(&mut self, inputs: &[u64]) -> bool {
        let mut is_next = true;
        for ((last, step), &input) in self.last.iter_mut().zip(&mut self.steps).zip(inputs) {
            let new = i32::try_from(input.wrapping_sub(*last).cast_signed()).ok();
            is_next &= new == Some(*step);
            (*last, *step) = (input, new.unwrap_or(0));
        }
        if !is_next {
            (self.proved, self.reach) = (0, FIRST_REACH);
        }
        is_next
    }
}

/// A claim, and what is known of it.
struct Case {
    claim: Claim,
    verdicts: FxHashMap<Vec<u64>, bool>,
    sweep: Sweep,
}

impl Case {
    fn holds(&mut self, inputs: &[u64], credit: &mut i64) -> bool {
        let sweep = &mut self.sweep;
        let goes_on = sweep.goes_on(inputs);
        if let Some(left) = sweep.proved.checked_sub(1) {
            sweep.proved = left;
            return true;
        } else if let Some(&verdict) = self.verdicts.get(inputs) {
            return verdict;
        } else if *credit <= 0 {
            return false;
        }
        let mut prove = |further| {
            let mut walk = Walk::new(&self.claim, inputs, &sweep.steps, further, MOST_WORK);
            let verdict = walk.prove();
            *credit -= MOST_WORK - walk.numbers.facts.spend();
            verdict
        };
        if goes_on && sweep.reach > 1 && prove(sweep.reach) {
            (sweep.proved, sweep.reach) = (sweep.reach, sweep.reach.saturating_mul(REACH_FACTOR));
            return true;
        }
        let verdict = prove(0);
        if goes_on && verdict {
            sweep.reach /= REACH_FACTOR;
        }
        if self.verdicts.len() == MOST_VERDICTS {
            self.verdicts.clear();
        }
        self.verdicts.insert(inputs.to_vec(), verdict);
        verdict
    }
}

pub struct Prover {
    cases: Vec<Case>,
    credit: i64,
    inputs: Vec<u64>,
}

impl Prover {
    pub fn new(claims: Vec<Claim>) -> Self {
        let case = |claim: Claim| {
            let count = claim.inputs.len();
            let sweep = Sweep {
                last: vec![0; count],
                steps: vec![0; count],
                ..Sweep::default()
            };
            Case {
                claim,
                verdicts: FxHashMap::default(),
                sweep,
            }
        };
        Self {
            cases: claims.into_iter().map(case).collect(),
            credit: MOST_CREDIT,
            inputs: Vec::new(),
        }
    }

    /// Whether all claims are known to hold. `argument` reads so many bytes at an offset into a parameter.
    pub fn proves(&mut self, sizes: &Sizes, argument: impl Fn(u32, u32, u32) -> u64) -> bool {
        let threads = sizes[..Input::SHARED as usize]
            .iter()
            .fold(1, |all: u64, &size| all.saturating_mul(size));
        self.credit =
            MOST_CREDIT.min(self.credit + INCOME + (threads / THREADS_PER_STEP).cast_signed());
        self.cases.iter_mut().all(|case| {
            self.inputs.clear();
            self.inputs
                .extend(case.claim.inputs.iter().map(|input| match *input {
                    Input::Size(position) => sizes[position as usize],
                    Input::Argument {
                        parameter,
                        offset,
                        length,
                    } => argument(parameter, offset, length),
                }));
            case.holds(&self.inputs, &mut self.credit)
        })
    }
}

#[cfg(test)]
mod tests {
    use runtime_abi::sanitizer::claim::{Block, NONE, Operation, Step};

    use super::*;

    /// For `bytes[first + thread]`, where the block has 1,000 bytes.
    fn prover() -> Prover {
        let steps = [
            (Operation::Input, 32, [0, NONE, NONE]),
            (Operation::Below, 32, [0, NONE, NONE]),
            (Operation::Input, 64, [1, NONE, NONE]),
            (Operation::Add, 64, [1, 2, NONE]),
            (Operation::Constant, 64, [1, 0, NONE]),
            (Operation::Constant, 64, [1000, 0, NONE]),
            (Operation::Check, 1, [3, 4, 5]),
        ];
        let first = Input::Argument {
            parameter: 0,
            offset: 0,
            length: 8,
        };
        Prover::new(vec![Claim {
            inputs: vec![Input::Size(Input::BLOCK), first],
            steps: steps
                .map(|(operation, bits, operands)| Step {
                    operation,
                    bits,
                    operands,
                })
                .into(),
            blocks: vec![Block {
                end: 7,
                ..Block::default()
            }],
        }])
    }

    fn proves(prover: &mut Prover, threads: u64, first: i64) -> bool {
        prover.proves(&[1, 1, 1, threads, 1, 1, 0], |_, _, _| {
            first.cast_unsigned()
        })
    }

    #[test]
    fn a_sweep_is_proved_up_to_the_edge_with_few_proofs() {
        for firsts in [Vec::from_iter(-5..1100), Vec::from_iter((-5..1100).rev())] {
            let mut prover = prover();
            for first in firsts {
                assert_eq!(
                    proves(&mut prover, 10, first),
                    (0..=990).contains(&first),
                    "{first}"
                );
            }
            let verdicts = prover.cases[0].verdicts.values();
            assert!(verdicts.filter(|&&holds| holds).count() < 20);
        }
    }

    #[test]
    fn without_credit_only_known_launches_are_proved_until_more_is_earned() {
        let mut prover = prover();
        assert!(proves(&mut prover, 32, 0));
        prover.credit = -10 * INCOME;
        assert!(proves(&mut prover, 32, 0));
        let tries = (1..).find(|_| proves(&mut prover, 64, 7));
        assert_eq!(tries, Some(10));
    }
}
