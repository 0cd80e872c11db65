//! What is known of symbols on each path, and what follows from that.
//!
//! A fact says that a form is at most zero, and bounds its newest symbol by older ones. So a form is
//! bounded by cancelling its symbols one by one, from the newest.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;

use super::form::{Form, Symbol};

/// How many consequences of one fact are kept.
const MOST_CONSEQUENCES: usize = 12;

/// How many facts one bound may rest on. More are tried only for one that is asked for.
const DEPTHS: [u32; 2] = [3, 7];

/// How many forms are looked at for one bound.
const MOST_TRIES: u32 = 400;

/// The facts that hold on a path, named by the last of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    AtMostZero(Form),
    NotZero(Form),
    /// The condition of this number, which is of two parts, does not hold. Later facts may tell which part.
    NotBoth(usize),
}

struct Link {
    fact: Fact,
    before: Path,
    /// Has a bit for the newest symbol of each bound so far, and [`UNDECIDED`] for any other fact.
    mentions: u64,
}

struct Unknown {
    low: i128,
    high: i128,
    /// It has a meaning on this path and its continuations.
    path: Path,
    /// The facts that come with it.
    definition: Range<usize>,
    /// If there are any, one of these is zero.
    choices: Vec<Form>,
}

pub struct Facts {
    links: Vec<Link>,
    symbols: Vec<Unknown>,
    definitions: Vec<Form>,
    /// How much more work may be done. Without any, answers are merely less exact.
    fuel: Cell<i64>,
}

fn bit(symbol: Symbol) -> u64 {
    1 << (symbol % 63)
}

const UNDECIDED: u64 = 1 << 63;

impl Facts {
    pub fn new(fuel: i64) -> Self {
        let start = Link {
            fact: Fact::AtMostZero(0.into()),
            before: Path(0),
            mentions: 0,
        };
        Self {
            links: vec![start],
            symbols: Vec::new(),
            definitions: Vec::new(),
            fuel: fuel.into(),
        }
    }

    /// Counts one piece of work, and gives the fuel that is left.
    pub fn spend(&self) -> i64 {
        self.fuel.update(|fuel| fuel - 1);
        self.fuel.get()
    }

    /// A new number from `low` to `high`, which have at most 64 bits.
    pub fn symbol(&mut self, path: Path, low: i128, high: i128) -> Symbol {
        let definition = self.definitions.len()..self.definitions.len();
        self.symbols.push(Unknown {
            low,
            high,
            path,
            definition,
            choices: Vec::new(),
        });
        self.symbols.len() as Symbol - 1
    }

    /// Says that `fact` is at most zero. It must hold of the newest symbol, and say nothing of the others.
    pub fn define(&mut self, fact: Option<Form>) {
        let own = fact.filter(|fact| {
            let is_newest = |(symbol, _)| symbol as usize + 1 == self.symbols.len();
            fact.newest().is_some_and(is_newest) && self.rough_top(fact) > 0
        });
        if let (Some(fact), Some(symbol)) = (own, self.symbols.last_mut()) {
            self.definitions.push(fact.tightened());
            symbol.definition.end += 1;
        }
    }

    /// Says that one of `choices` is zero. Each must hold of the newest symbol.
    pub fn define_as_one_of(&mut self, choices: Vec<Form>) {
        if let Some(symbol) = self.symbols.last_mut() {
            symbol.choices = choices;
        }
    }

    /// Whether all symbols of `form` have a meaning on `path`.
    pub fn is_defined(&self, path: Path, form: &Form) -> bool {
        form.terms()
            .all(|(symbol, _)| self.continues(path, self.symbols[symbol as usize].path))
    }

    pub fn continues(&self, mut path: Path, earlier: Path) -> bool {
        while path > earlier {
            path = self.links[path.0].before;
        }
        path == earlier
    }

    /// The longest path that both continue.
    fn fork(&self, mut left: Path, mut right: Path) -> Path {
        while left != right {
            let later = if left > right { &mut left } else { &mut right };
            *later = self.links[later.0].before;
        }
        left
    }

    /// The facts that `path` has and `other` lacks, the oldest first.
    pub fn beyond(&self, mut path: Path, other: Path) -> Vec<Fact> {
        let (fork, mut facts) = (self.fork(path, other), Vec::new());
        while path != fork {
            facts.push(self.links[path.0].fact);
            path = self.links[path.0].before;
        }
        facts.reverse();
        facts
    }

    /// What holds on both.
    pub fn join(&mut self, left: Path, right: Path) -> Path {
        let others = self.beyond(right, left);
        let common = self
            .beyond(left, right)
            .into_iter()
            .filter(|fact| others.contains(fact));
        common.fold(self.fork(left, right), |path, fact| self.push(path, fact))
    }

    /// Continues `path` with no news. What is defined from then on has no meaning for threads that went elsewhere.
    pub fn mark(&mut self, path: Path) -> Path {
        self.push(path, Fact::AtMostZero(0.into()))
    }

    /// Continues `path`, unless no thread can go that way.
    pub fn assume(&mut self, path: Path, fact: Fact) -> Option<Path> {
        match fact {
            Fact::AtMostZero(form) => self.assume_bound(path, form),
            Fact::NotZero(form) if self.is_at_most(path, &form, 0) => {
                self.assume_bound(path, form.plus(1))
            }
            Fact::NotZero(form) if self.is_at_least(path, &form, 0) => {
                self.assume_bound(path, form.negated().plus(1))
            }
            _ if self.undecided(path).any(|old| old == fact) => Some(path),
            _ => Some(self.push(path, fact)),
        }
    }

    /// Adds what follows for older symbols too, which is also how a contradiction comes out.
    fn assume_bound(&mut self, mut path: Path, first: Form) -> Option<Path> {
        let (mut pending, mut room) = (VecDeque::new(), MOST_CONSEQUENCES);
        let mut first = Some(first);
        while let Some(form) = first
            .take()
            .or_else(|| pending.pop_front())
            .map(Form::tightened)
        {
            if self.rough_top(&form.negated()) < 0 {
                return None;
            }
            let is_news = room != 0 && self.rough_top(&form) > 0;
            let Some((symbol, factor)) = form.newest().filter(|_| is_news) else {
                continue;
            };
            let says_more = |old: &Form| old.has_terms_of(&form) && old.constant >= form.constant;
            if self.bounds(path, symbol, factor).any(says_more) {
                continue;
            }
            let opposed = self.bounds(path, symbol, -factor);
            pending.extend(opposed.filter_map(|other| Some(form.cancelled_by(other)?.0)));
            pending.push_back(form.with_newest(self.end(symbol, -factor)));
            if room == MOST_CONSEQUENCES {
                let older = form.with_newest(0).negated();
                pending.push_back(Form::term(symbol, factor as i64).plus(-self.rough_top(&older)));
            }
            (path, room) = (self.push(path, Fact::AtMostZero(form)), room - 1);
        }
        Some(path)
    }

    fn push(&mut self, before: Path, fact: Fact) -> Path {
        self.spend();
        let own = match fact {
            Fact::AtMostZero(form) => form.newest().map_or(0, |(symbol, _)| bit(symbol)),
            Fact::NotZero(_) | Fact::NotBoth(_) => UNDECIDED,
        };
        let mentions = self.links[before.0].mentions | own;
        self.links.push(Link {
            fact,
            before,
            mentions,
        });
        Path(self.links.len() - 1)
    }

    /// The facts of `path` from the newest, as far back as some have the `mark`.
    fn back_to(&self, path: Path, mark: u64) -> impl Iterator<Item = &Fact> {
        let links = std::iter::successors(Some(&self.links[path.0]), |link| {
            Some(&self.links[link.before.0])
        });
        links
            .take_while(move |link| link.mentions & mark != 0)
            .map(|link| &link.fact)
    }

    /// The facts that are no bounds yet, the newest first.
    pub fn undecided(&self, path: Path) -> impl Iterator<Item = Fact> {
        self.back_to(path, UNDECIDED)
            .copied()
            .filter(|fact| !matches!(fact, Fact::AtMostZero(_)))
    }

    /// The facts that bound `symbol` from above, or from below if `side` is negative.
    fn bounds(&self, path: Path, symbol: Symbol, side: i128) -> impl Iterator<Item = &Form> {
        let forms = self
            .back_to(path, bit(symbol))
            .filter_map(|fact| match fact {
                Fact::AtMostZero(form) => Some(form),
                _ => None,
            });
        let own = &self.definitions[self.symbols[symbol as usize].definition.clone()];
        forms.chain(own).filter(move |form| {
            form.newest()
                .is_some_and(|(newest, factor)| newest == symbol && (factor > 0) == (side > 0))
        })
    }

    fn end(&self, symbol: Symbol, side: i128) -> i128 {
        let Unknown { low, high, .. } = self.symbols[symbol as usize];
        if side > 0 { high } else { low }
    }

    /// The most that `form` can be, by the ranges of its symbols alone.
    fn rough_top(&self, form: &Form) -> i128 {
        let tops = form
            .terms()
            .map(|(symbol, factor)| factor * self.end(symbol, factor));
        tops.sum::<i128>() + form.constant
    }

    /// The most that `form` can be. It stops looking once that is down to `enough`.
    fn top(
        &self,
        path: Path,
        form: &Form,
        enough: Option<i128>,
        depth: u32,
        tries: &mut u32,
    ) -> i128 {
        let mut best = self.rough_top(form);
        let is_done = |best| enough.is_some_and(|enough| best <= enough);
        let is_open = |_: &_| !is_done(best) && depth != 0 && *tries != 0 && self.spend() > 0;
        let Some((symbol, factor)) = form.newest().filter(is_open) else {
            return best;
        };
        *tries -= 1;
        let mut by = |fact: &Form| {
            let (rest, scale) = form.cancelled_by(fact)?;
            let enough = enough.and_then(|enough| (enough + 1).checked_mul(scale)?.checked_sub(1));
            Some(
                self.top(path, &rest, enough, depth - 1, tries)
                    .div_euclid(scale),
            )
        };
        for fact in self.bounds(path, symbol, factor) {
            best = best.min(by(fact).unwrap_or(best));
            if is_done(best) {
                return best;
            }
        }
        if enough.is_some() {
            let mut choices = self.symbols[symbol as usize].choices.iter();
            let most = choices.try_fold(None, |most, choice| {
                Some(most.max(Some(by(choice).filter(|&top| is_done(top))?)))
            });
            if let Some(Some(most)) = most {
                return most;
            }
        }
        best.min(self.top(
            path,
            &form.with_newest(self.end(symbol, factor)),
            enough,
            depth,
            tries,
        ))
    }

    pub fn most(&self, path: Path, form: &Form) -> i128 {
        self.top(path, form, None, DEPTHS[0], &mut { MOST_TRIES })
    }

    pub fn range(&self, path: Path, form: &Form) -> (i128, i128) {
        (-self.most(path, &form.negated()), self.most(path, form))
    }

    pub fn is_at_most(&self, path: Path, form: &Form, limit: i128) -> bool {
        let is_shown =
            |depth| self.top(path, form, Some(limit), depth, &mut { MOST_TRIES }) <= limit;
        DEPTHS.into_iter().any(is_shown)
    }

    pub fn is_at_least(&self, path: Path, form: &Form, limit: i128) -> bool {
        self.is_at_most(path, &form.negated(), -limit)
    }

    pub fn is_within(&self, path: Path, form: &Form, (low, high): (i128, i128)) -> bool {
        self.is_at_least(path, form, low) && self.is_at_most(path, form, high)
    }
}
