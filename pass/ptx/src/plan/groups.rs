//! Accesses that one comparison can stand for.

use rustc_hash::FxHashMap;

use crate::find::access::{Access, Width};
use crate::flow::values::Value;
use crate::read::syntax::{Atom, Space};
use crate::trace::code::Code;
use crate::trace::origins::Origin;

/// The most bytes between the first access of a group and any other.
const REACH: i64 = 1 << 24;

/// Accesses that lie a fixed distance apart, and that all run if the first does.
pub struct Group<'a> {
    /// Each with its distance from the register of the first.
    pub members: Vec<(Access<'a>, i64)>,
    pub block: usize,
    /// What that register holds.
    pub base: Value,
    pub origin: Origin,
    /// The least distance, and the greatest plus its width if that is fixed.
    pub low: i64,
    pub high: i64,
    /// All are aligned if the address at the distance `anchor` has this alignment.
    pub alignment: u64,
    pub anchor: i64,
}

impl<'a> Group<'a> {
    pub fn first(&self) -> &Access<'a> {
        &self.members[0].0
    }

    /// Takes an access in, unless its alignment could then not be told.
    fn admit(&mut self, access: Access<'a>, distance: i64, width: u64) -> bool {
        let agrees = (distance - self.anchor)
            .cast_unsigned()
            .is_multiple_of(access.alignment.min(self.alignment));
        if agrees && distance.abs() < REACH {
            if access.alignment > self.alignment {
                (self.alignment, self.anchor) = (access.alignment, distance);
            }
            (self.low, self.high) = (
                self.low.min(distance),
                self.high.max(distance + width as i64),
            );
            self.members.push((access, distance));
            return true;
        }
        false
    }
}

/// What the members of a group have in common: a value, a guard with its sign, and a space.
type Key = (Value, Option<(Value, bool)>, Space);

#[derive(Default)]
pub struct Grouper<'a> {
    pub groups: Vec<Group<'a>>,
    open: FxHashMap<Key, usize>,
}

impl<'a> Grouper<'a> {
    /// What follows may not run after what came before.
    pub fn cut(&mut self) {
        self.open = FxHashMap::default();
    }

    pub fn add(&mut self, code: &Code<'_, 'a>, block: usize, access: Access<'a>, origin: Origin) {
        let base = code.values.read(access.instruction, access.base);
        let width = match access.width {
            Width::Fixed(width) => width,
            Width::Scaled { .. } => 0,
        };
        if width != 0 && access.unless.is_none() && access.lanes.is_none() {
            let guard = code.body.instructions[access.instruction].guard;
            let guard = guard.map(|guard| {
                (
                    code.values.read(access.instruction, guard),
                    matches!(guard, Atom::Negated(_)),
                )
            });
            let (anchor, distance) = code.anchor(base);
            let key = (anchor, guard, access.space);
            if let Some(group) = self.open.get(&key).map(|&at| &mut self.groups[at])
                && group.admit(
                    access,
                    distance - code.anchor(group.base).1 + access.offset,
                    width,
                )
            {
                return;
            }
            self.open.insert(key, self.groups.len());
        }
        self.groups.push(Group {
            members: vec![(access, access.offset)],
            block,
            base,
            origin,
            low: access.offset,
            high: access.offset + width as i64,
            alignment: access.alignment,
            anchor: access.offset,
        });
    }
}
