//! Works out the origin of every value of a function.

use super::code::Code;
use super::steps::{Root, Step};
use crate::flow::values::Value;
use crate::read::syntax::{Form, Space};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Null, or not reached yet.
    #[default]
    Nothing,
    Integer,
    One(Root),
    /// It depends on the way that the thread has come.
    Several,
    Lost,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Known {
    origin: Origin,
    /// Whether something that may be a pointer was added, and subtracted. With both, it may be
    /// `q + (p - r)`, which an optimiser is free to write as `(p - r) + q`.
    has_plus: bool,
    has_minus: bool,
}

pub struct Origins {
    pub steps: Vec<Step>,
    users: Vec<Vec<Value>>,
    may_point: Vec<bool>,
    /// It comes from a pointer, or can only be the base of an address.
    is_sure: Vec<bool>,
    /// It is multiplied or shifted somewhere, which tells against its being a pointer.
    is_scaled: Vec<bool>,
    known: Vec<Known>,
}

impl Origins {
    pub fn of(code: &Code<'_, '_>) -> Self {
        let count = code.values.all.len();
        let steps = Vec::from_iter((0..count).map(|value| Step::of(code, value)));
        let mut users = vec![Vec::new(); count];
        for (value, step) in steps.iter().enumerate() {
            step.operands()
                .into_iter()
                .for_each(|operand| users[operand].push(value));
        }
        let mut origins = Self {
            steps,
            users,
            may_point: vec![false; count],
            is_sure: vec![false; count],
            is_scaled: vec![false; count],
            known: vec![Known::default(); count],
        };
        origins.find_pointers(code);
        origins.follow();
        origins.unsettle_loaded();
        origins
    }

    pub fn get(&self, value: Value) -> Origin {
        self.known[value].origin
    }

    pub fn is_sure(&self, value: Value) -> bool {
        self.is_sure[value]
    }

    /// The operand whose bounds a sum, a difference or a copy has.
    pub fn followed(&self, value: Value) -> Option<Value> {
        match self.steps[value] {
            Step::Same(only) | Step::Narrow(only) | Step::Difference(Some(only), _) => Some(only),
            Step::Sum(left, right) => match self.rank(left).cmp(&self.rank(right)) {
                std::cmp::Ordering::Less => Some(right),
                std::cmp::Ordering::Equal => None,
                std::cmp::Ordering::Greater => Some(left),
            },
            _ => None,
        }
    }

    /// How likely a value is to be a pointer.
    fn rank(&self, value: Value) -> u8 {
        match (
            self.is_sure[value],
            self.may_point[value],
            self.is_scaled[value],
        ) {
            (true, ..) => 3,
            (_, true, false) => 2,
            (_, true, true) => 1,
            _ => 0,
        }
    }

    fn find_pointers(&mut self, code: &Code<'_, '_>) {
        let starts = |value: &Value| matches!(self.steps[*value], Step::Root(_) | Step::Lost);
        let starts = Vec::from_iter((0..self.steps.len()).filter(starts));
        self.may_point = self.spread(starts.clone(), false);

        let mut sure =
            Vec::from_iter(starts.into_iter().filter(|&value| match self.steps[value] {
                Step::Root(Root::Argument(root)) => {
                    code.function.prototype.parameters[root.parameter as usize].is_pointer
                }
                Step::Root(root) => matches!(root, Root::Variable(_)),
                _ => false,
            }));
        for position in code.graph.blocks.iter().cloned().flatten() {
            let instruction = &code.body.instructions[position];
            let addresses = instruction
                .operands
                .iter()
                .filter(|at| at.form == Form::Address && instruction.space() != Space::Param);
            sure.extend(addresses.map(|address| code.values.read(position, address.only())));
            match instruction.name {
                "cvta" => sure.push(code.operand(position, 1)),
                "mul" | "mad" | "shl" | "div" | "rem" => {
                    [1, 2].into_iter().for_each(|index| {
                        self.is_scaled[code.anchor(code.operand(position, index)).0] = true
                    });
                }
                _ => {}
            }
        }
        for value in 0..self.steps.len() {
            self.is_scaled[value] |= self.is_scaled[code.anchor(value).0];
        }

        // Backwards, as long as there is only one way that a pointer can have come.
        let mut seeds = Vec::new();
        while let Some(value) = sure.pop() {
            if self.may_point[value] && !std::mem::replace(&mut self.is_sure[value], true) {
                seeds.push(value);
                match self.steps[value] {
                    Step::Sum(left, right) if self.may_point[left] && self.may_point[right] => {}
                    Step::Difference(left, _) => sure.extend(left),
                    ref step => sure.extend(step.operands()),
                }
            }
        }
        self.is_sure = self.spread(seeds, true);
        (0..self.steps.len()).for_each(|value| self.may_point[value] |= self.is_sure[value]);
    }

    /// Marks the values that some lead to.
    fn spread(&self, mut pending: Vec<Value>, may_narrow: bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.steps.len()];
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut is_reached[value], true) {
                pending.extend(
                    self.users[value]
                        .iter()
                        .filter(|&&user| match self.steps[user] {
                            Step::Narrow(_) => may_narrow,
                            Step::Difference(left, _) => left == Some(value),
                            _ => true,
                        }),
                );
            }
        }
        is_reached
    }

    fn follow(&mut self) {
        let mut pending = Vec::from_iter((0..self.steps.len()).rev().map(|value| (value, value)));
        while let Some((value, changed)) = pending.pop() {
            let old = self.known[value];
            let new = match &self.steps[value] {
                // Each arm joins by itself, or a choice among many would take the square of their number.
                Step::Choice(arms) if changed == value => {
                    arms.iter().fold(old, |all, &arm| all.with(self.known[arm]))
                }
                Step::Choice(_) => old.with(self.known[changed]),
                _ => old.with(self.computed(value)),
            };
            if new != old {
                self.known[value] = new;
                pending.extend(self.users[value].iter().map(|&user| (user, value)));
            }
        }
    }

    fn computed(&self, value: Value) -> Known {
        let only = |origin| Known {
            origin,
            ..Known::default()
        };
        let mut known = match self.steps[value] {
            Step::Nothing | Step::Choice(_) => return Known::default(),
            Step::Root(root) => return only(Origin::One(root)),
            Step::Lost => return only(Origin::Lost),
            Step::Integer => return only(Origin::Integer),
            Step::Narrow(_) if !self.is_sure[value] => return only(Origin::Integer),
            Step::Same(from) | Step::Narrow(from) => return self.known[from],
            _ if !self.may_point[value] => only(Origin::Integer),
            _ => self
                .followed(value)
                .map_or(only(Origin::Lost), |from| self.known[from]),
        };
        let (other, is_subtracted) = match self.steps[value] {
            Step::Sum(left, right) if self.followed(value) == Some(right) => (left, false),
            Step::Sum(left, right) => {
                known.has_minus |= self.known[left].has_minus;
                (right, false)
            }
            Step::Difference(_, right) => (right, true),
            _ => return known,
        };
        let (rank, beside) = (self.rank(other), self.known[other]);
        known.has_plus |= beside.has_plus || rank == 3 || rank == 2 && !is_subtracted;
        known.has_minus |= beside.has_minus || rank >= 2 && is_subtracted;
        if known.has_plus && known.has_minus && self.may_point[value] {
            known.origin = Origin::Lost;
        }
        known
    }

    /// The bounds of a pointer that is loaded in a loop are replaced on each trip. So a value that
    /// starts as null, and may then be one from an earlier trip, must carry its own.
    fn unsettle_loaded(&mut self) {
        let is_loaded = |origin| matches!(origin, Origin::One(Root::Loaded(_)));
        let has_nothing = |value: &Value| match &self.steps[*value] {
            Step::Choice(arms) => arms.iter().any(|&arm| self.get(arm) == Origin::Nothing),
            _ => false,
        };
        let mut pending = Vec::from_iter((0..self.steps.len()).filter(has_nothing));
        while let Some(value) = pending.pop() {
            if is_loaded(self.get(value)) {
                self.known[value].origin = Origin::Several;
                let inherits =
                    |user: &&Value| self.followed(**user).is_none_or(|from| from == value);
                pending.extend(self.users[value].iter().filter(inherits));
            }
        }
    }
}

impl Known {
    fn with(self, other: Self) -> Self {
        let origin = match (self.origin, other.origin) {
            (Origin::Nothing, only) | (only, Origin::Nothing) => only,
            (left, right) if left == right => left,
            (Origin::Lost, _) | (_, Origin::Lost) => Origin::Lost,
            _ => Origin::Several,
        };
        Self {
            origin,
            has_plus: self.has_plus || other.has_plus,
            has_minus: self.has_minus || other.has_minus,
        }
    }
}
