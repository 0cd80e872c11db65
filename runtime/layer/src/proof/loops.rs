//! Takes the threads through a claim's blocks in order, and through all trips of its loops at once.
//!
//! A loop's first trip runs as it is. From that, the values of all later trips are guessed. A *probe* runs
//! the loop's blocks on the guesses, to confirm them and to learn when the loop goes on.

use std::ops::Range;

use super::arithmetic::limits;
use super::facts::{Fact, Path};
use super::form::{Form, Symbol};
use super::merge::{Spread, Value};
use super::walk::{Arrival, Walk};

/// How many trips of a short loop run one by one.
const MOST_SINGLE_TRIPS: usize = 64;

/// The limits on a loop's trips that are tried. With a small one, fewer numbers may wrap.
const TRIP_LIMITS: [i128; 3] = [1 << 12, 1 << 20, 1 << 40];

/// What a merge at the head of a loop is on each trip.
#[derive(Clone, Copy, PartialEq)]
enum Guess {
    /// Its first value, and so much more each time.
    Steps(i128),
    /// With how often it has been widened.
    Within(Spread, u32),
    Unknown,
}

/// For each way out of a loop, its path and the values that are used after the loop.
type Exits = Vec<(Path, Vec<Value>)>;

impl Walk<'_> {
    /// Whether the claim holds.
    pub fn prove(&mut self) -> bool {
        self.arrivals.push(Arrival {
            to: 0,
            path: Path::default(),
            values: Vec::new(),
        });
        self.run_all(0..self.claim.blocks.len()).is_some() && self.arrivals.is_empty()
    }

    fn run_all(&mut self, mut blocks: Range<usize>) -> Option<()> {
        while let Some(next) = self
            .arrivals
            .iter()
            .map(|at| at.to)
            .filter(|to| blocks.contains(to))
            .min()
        {
            let arrival = self.gather(next)?;
            match self.claim.blocks[next].span {
                0 => self.run(&arrival)?,
                _ => self.repeat(arrival)?,
            }
            blocks.start = next + 1;
        }
        Some(())
    }

    fn repeat(&mut self, mut entry: Arrival) -> Option<()> {
        let head = &self.claim.blocks[entry.to];
        let mut exits = Exits::new();
        for trip in 1.. {
            let Some(next) = self.trip(&entry, &mut exits)? else {
                break;
            };
            let is_counting = |(old, new): (&Value, &Value)| {
                old != new && new.number().and_then(Form::as_constant).is_some()
            };
            if !(head.is_short
                && trip < MOST_SINGLE_TRIPS
                && entry.values.iter().zip(&next.values).any(is_counting))
            {
                let any = self.any_trip(&entry, &next)?;
                self.trip(&any, &mut exits)?;
                break;
            }
            entry = next;
        }
        if !head.escapes.is_empty() {
            for (&slot, value) in head.escapes.iter().zip(self.merge_all(&exits).1) {
                self.values[slot as usize] = value;
            }
        }
        Some(())
    }

    /// Runs a loop's blocks once, and gives the threads that go round again.
    fn trip(&mut self, entry: &Arrival, exits: &mut Exits) -> Option<Option<Arrival>> {
        let (head, earlier) = (&self.claim.blocks[entry.to], self.arrivals.len());
        self.run(entry)?;
        self.run_all(entry.to + 1..entry.to + head.span as usize)?;
        let next = self.gather(entry.to);
        let escaping = || {
            head.escapes
                .iter()
                .map(|&slot| self.values[slot as usize])
                .collect()
        };
        exits.extend(
            self.arrivals
                .get(earlier..)?
                .iter()
                .map(|exit| (exit.path, escaping())),
        );
        Some(next)
    }

    fn probe(&mut self, entry: &Arrival) -> Option<Option<Arrival>> {
        let (was_probing, earlier) = (
            std::mem::replace(&mut self.is_probing, true),
            self.arrivals.len(),
        );
        let next = self.trip(entry, &mut Exits::new());
        self.arrivals.truncate(earlier);
        self.is_probing = was_probing;
        next
    }

    /// The threads at the start of the trip `first`, which follows `before`, or of any later one.
    fn any_trip(&mut self, before: &Arrival, first: &Arrival) -> Option<Arrival> {
        let guess = |(old, new): (&Value, &Value)| {
            let step = || new.number()?.sub(old.number()?)?.as_constant();
            step()
                .filter(|step| step.abs() < 1 << 48)
                .map_or_else(|| self.spread(first.path, new), Guess::Steps)
        };
        let mut guesses: Vec<_> = before.values.iter().zip(&first.values).map(guess).collect();
        let mut limits = &TRIP_LIMITS[..];
        loop {
            let last = self.room(first, &guesses).min(limits[0]);
            let trip = self.numbers.facts.symbol(first.path, 0, last);
            let any = self.guessed(first, &guesses, trip);
            let Some(next) = self.probe(&any)? else {
                return Some(first.clone());
            };
            let goes_on = self.conditions_to_go_on(first.path, next.path, trip);
            let facts = &mut self.numbers.facts;
            let going = goes_on.iter().try_fold(next.path, |path, &form| {
                facts.assume(path, Fact::AtMostZero(form))
            });
            let Some(going) = going else {
                return Some(first.clone());
            };
            let ends = facts.is_at_most(going, &Form::term(trip, 1), last - 1);
            let counts = |guess: &Guess| matches!(guess, Guess::Steps(step) if *step != 0);
            if self.correct(
                &mut guesses,
                first,
                &any,
                &Arrival {
                    path: going,
                    ..next.clone()
                },
            ) {
                continue;
            }
            if ends || !guesses.iter().any(counts) {
                self.narrow(
                    &mut guesses,
                    first,
                    &Arrival {
                        path: going,
                        ..next
                    },
                );
                let path = self.after_going_on(first.path, &goes_on);
                return Some(Arrival {
                    path,
                    ..self.guessed(first, &guesses, trip)
                });
            } else if last == limits[0] && limits.len() > 1 {
                limits = &limits[1..];
            } else {
                for (guess, value) in guesses
                    .iter_mut()
                    .zip(&first.values)
                    .filter(|(guess, _)| counts(guess))
                {
                    *guess = self.spread(first.path, value);
                }
            }
        }
    }

    fn spread(&self, path: Path, value: &Value) -> Guess {
        (value.number()).map_or(Guess::Unknown, |form| {
            Guess::Within(Spread::of(&self.numbers.facts, path, form), 0)
        })
    }

    /// The limits of each merge of a block.
    fn limits_at(&self, block: usize) -> impl Iterator<Item = (i128, i128)> {
        self.claim.steps[self.claim.slots(block)]
            .iter()
            .map(|step| limits(step.bits, true))
    }

    /// How many trips fit, with a margin, before a number that steps would wrap.
    fn room(&self, first: &Arrival, guesses: &[Guess]) -> i128 {
        let room = |((guess, value), (least, most)): ((&Guess, &Value), (i128, i128))| {
            let Guess::Steps(step) = *guess else {
                return None;
            };
            let (low, high) = self.numbers.facts.range(first.path, value.number()?);
            let trips = if step > 0 { most - high } else { least - low }.checked_div(step)?;
            (trips > 1).then(|| trips - (trips / 2).min(8))
        };
        let all = guesses
            .iter()
            .zip(&first.values)
            .zip(self.limits_at(first.to));
        all.filter_map(room).min().unwrap_or(i128::MAX)
    }

    fn guessed(&mut self, first: &Arrival, guesses: &[Guess], trip: Symbol) -> Arrival {
        let value = |(guess, value): (&Guess, &Value)| {
            let form = match *guess {
                Guess::Steps(step) => value
                    .number()
                    .and_then(|start| start.combined(1, &Form::term(trip, 1), step)),
                Guess::Within(spread, _) => spread.pick(&mut self.numbers, first.path),
                Guess::Unknown => None,
            };
            form.map_or(Value::Unknown, Value::Number)
        };
        Arrival {
            values: guesses.iter().zip(&first.values).map(value).collect(),
            ..*first
        }
    }

    /// Weakens the guesses that do not carry over from `any` trip to the `next`. Gives whether there were some.
    fn correct(
        &self,
        guesses: &mut [Guess],
        first: &Arrival,
        any: &Arrival,
        next: &Arrival,
    ) -> bool {
        let mut has_changed = false;
        for (index, (guess, (least, most))) in
            guesses.iter_mut().zip(self.limits_at(first.to)).enumerate()
        {
            let new = next.values.get(index).unwrap_or(&Value::Unknown);
            let moved = || {
                new.number()?
                    .sub(any.values[index].number()?)?
                    .as_constant()
            };
            let better = match *guess {
                Guess::Steps(step) if moved() == Some(step) => continue,
                Guess::Steps(_) => self.spread(first.path, &first.values[index]),
                Guess::Unknown => continue,
                Guess::Within(old, count) => match self.spread(next.path, new) {
                    Guess::Within(new, _) if old.with(new) == old => continue,
                    Guess::Within(new, _) if count < 3 => {
                        let mut wider = old.with(new);
                        if count > 0 && new.low < old.low {
                            wider.low = least.min(wider.low);
                        }
                        if count > 0 && new.high > old.high {
                            wider.high = most.max(wider.high);
                        }
                        Guess::Within(wider, count + 1)
                    }
                    _ => Guess::Unknown,
                },
            };
            (*guess, has_changed) = (better, true);
        }
        has_changed
    }

    /// A merge is its first value, or one that a trip has passed on.
    fn narrow(&self, guesses: &mut [Guess], first: &Arrival, next: &Arrival) {
        for (guess, (start, passed)) in guesses
            .iter_mut()
            .zip(first.values.iter().zip(&next.values))
        {
            if !matches!(guess, Guess::Steps(_))
                && let Guess::Within(start, _) = self.spread(first.path, start)
                && let Guess::Within(passed, _) = self.spread(next.path, passed)
            {
                *guess = Guess::Within(start.with(passed), 0);
            }
        }
    }

    /// The forms over `trip` and older symbols that are at most zero whenever the loop goes on.
    fn conditions_to_go_on(&self, entry: Path, next: Path, trip: Symbol) -> Vec<Form> {
        let facts = &self.numbers.facts;
        let factor_in = |form: &Form| Some(form.newest().filter(|&(symbol, _)| symbol == trip)?.1);
        let condition = |fact| match fact {
            Fact::NotBoth(_) => None,
            Fact::AtMostZero(form) => factor_in(&form).map(|_| form),
            // A number that steps up to zero from below cannot pass it, since the loop ends there.
            Fact::NotZero(form) => {
                let form = form.times(factor_in(&form)?.signum())?;
                let (step, start) = (factor_in(&form)?, form.with_newest(0));
                (start.is_multiple_of(step) && facts.is_at_most(entry, &start, 0))
                    .then(|| form.plus(step))
            }
        };
        facts
            .beyond(next, entry)
            .into_iter()
            .filter_map(condition)
            .collect()
    }

    /// Adds that the conditions held one trip earlier, as nearly as they do for the first.
    fn after_going_on(&mut self, entry: Path, conditions: &[Form]) -> Path {
        let facts = &mut self.numbers.facts;
        conditions.iter().fold(entry, |path, form| {
            let step = form.newest().map_or(0, |(_, step)| step);
            let slack = facts.most(entry, &form.with_newest(-1)).max(0);
            facts
                .assume(path, Fact::AtMostZero(form.plus(-step - slack)))
                .unwrap_or(path)
        })
    }
}
