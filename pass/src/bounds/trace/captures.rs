//! Finds the parameters and loads that always point at one place in one variable.
//!
//! That is how a local array reaches an OpenMP region or task, or a lambda that captures it. The
//! runtime makes those calls, or the pointer lies in memory, so no bounds can be passed beside it.

use super::flow::{Base, CELL, Flow, Item};
use super::objects::{Objects, Size};
use crate::bounds::base::blame;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Opcode, Value};
use rustc_hash::FxHashMap;

/// How many cells on either side of a captured array's address may hold its length.
const NEIGHBOURS: i64 = 16;

/// The size of a captured variable, as the function that uses it can know it.
#[derive(Clone, Copy)]
pub enum Length {
    Fixed(u64),
    /// As many times `each` bytes as this parameter says.
    Parameter {
        index: u32,
        each: u64,
    },
    /// The same for the word at `distance` from where the pointer was loaded.
    Beside {
        distance: i64,
        each: u64,
    },
}

/// Where a root points.
#[derive(Clone, Copy)]
pub struct Capture {
    /// The variable's key in the catalog.
    pub object: u64,
    pub offset: i64,
    pub length: Length,
}

/// The variable behind each such root.
#[derive(Default)]
pub struct Captures<'m>(FxHashMap<Value<'m>, Capture>);

impl<'m> Captures<'m> {
    /// Looks at the parameters of `functions`, and `with_loads` at their loads too.
    pub fn find(functions: &[Global<'m>], objects: &mut Objects<'m>, with_loads: bool) -> Self {
        let mut flow = Flow::new(objects.context);
        let mut captures = Self::default();
        for &function in functions {
            blame::at(function);
            let loads = with_loads
                .then(|| function.instructions())
                .into_iter()
                .flatten();
            let roots = (function.parameters().into_iter())
                .chain(loads.filter(|at| at.is(Opcode::Load)))
                .filter(|root| root.ty().is_pointer() && root.held_type().is_none());
            for root in roots {
                if let Some(capture) = capture(&mut flow, objects, root) {
                    captures.0.insert(root, capture);
                }
            }
        }
        captures
    }

    pub fn get(&self, root: Value<'m>) -> Option<Capture> {
        self.0.get(&root).copied()
    }

    /// Notes that `function`, which has no body of its own, is about to be erased.
    pub fn forget(&mut self, function: Global<'m>) {
        for parameter in function.parameters() {
            self.0.remove(&parameter);
        }
    }

    /// Notes that a function has been copied. `copies` leads from each of its values to the copy's.
    pub fn add_copies(&mut self, copies: &FxHashMap<Value<'m>, Value<'m>>) {
        for (&old, &new) in copies {
            self.0.extend(self.get(old).map(|capture| (new, capture)));
        }
    }

    /// Notes that `twin` has taken over the body of `function`.
    pub fn add_copy(&mut self, function: Global<'m>, twin: Global<'m>) {
        for (old, new) in function.parameters().into_iter().zip(twin.parameters()) {
            self.0.extend(self.get(old).map(|capture| (new, capture)));
        }
    }
}

fn capture<'m>(flow: &mut Flow<'m>, objects: &mut Objects<'m>, root: Value<'m>) -> Option<Capture> {
    let place = flow.place(root)?;
    let Base::Value(variable) = place.base else {
        return None;
    };
    let length = match objects.size(variable)? {
        Size::Fixed(size) => Length::Fixed(size),
        Size::Counted { count, each } => {
            // Through recursion, the array could be of another call than the count.
            let owner = variable.function();
            let reenters =
                |value: Value<'m>| value.kind() == Kind::Parameter && value.function() == owner;
            (flow.trace(Item::Value(root), reenters) == Some(place)).then_some(())?;
            counted(flow, root, count, each)?
        }
        Size::Linked | Size::Dynamic => return None,
    };
    Some(Capture {
        object: objects.key(variable),
        offset: place.offset,
        length,
    })
}

/// Clang captures the length of a variable-length array along with its address.
fn counted<'m>(
    flow: &mut Flow<'m>,
    root: Value<'m>,
    count: Value<'m>,
    each: u64,
) -> Option<Length> {
    let is_count = |flow: &mut Flow<'m>, item| {
        let place = flow.trace(item, |value| value == count);
        place.is_some_and(|place| place.base == Base::Value(count) && place.offset == 0)
    };
    (count.ty().bits() == Some(64)).then_some(())?;
    for (index, parameter) in (0..).zip(root.function().parameters()) {
        if parameter.ty() == count.ty() && is_count(flow, Item::Value(parameter)) {
            return Some(Length::Parameter { index, each });
        }
    }
    let cell = flow.place(root.is(Opcode::Load).then(|| root.operand(0))?)?;
    let mut distances = (-NEIGHBOURS..=NEIGHBOURS).map(|cells| cells * CELL);
    let distance = distances.find(|&distance| is_count(flow, Item::Cell(cell.plus(distance))))?;
    Some(Length::Beside { distance, each })
}
