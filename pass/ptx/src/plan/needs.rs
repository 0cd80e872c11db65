//! Finds whose bounds a copy of a function must have at hand.

use std::collections::BTreeSet;

use super::function::Plan;
use crate::flow::values::Value;
use crate::trace::origins::Origin;
use crate::trace::steps::{Root, Step};

#[derive(Default)]
pub struct Needs {
    pub roots: BTreeSet<Root>,
    /// The values whose bounds are kept in registers beside their own.
    pub carried: BTreeSet<Value>,
}

impl Needs {
    /// What it takes to know the bounds of some values.
    pub fn of(plan: &Plan<'_, '_>, values: impl IntoIterator<Item = Value>) -> Self {
        let mut needs = Self::default();
        let mut pending = Vec::from_iter(values.into_iter().map(|value| (value, false)));
        while let Some((value, is_in_register)) = pending.pop() {
            let origin = plan.origins.get(value);
            if let Origin::One(root) = origin {
                needs.roots.insert(root);
            }
            if (is_in_register || origin == Origin::Several) && needs.carried.insert(value) {
                match &plan.origins.steps[value] {
                    // What an instruction does not write was in the same register before.
                    Step::Choice(arms) if plan.code.source(value).is_none() => {
                        pending.extend(arms.iter().map(|&arm| (arm, true)))
                    }
                    _ if origin != Origin::Several => {}
                    Step::Choice(arms) => pending.extend(arms.iter().map(|&arm| (arm, false))),
                    _ => pending.extend(plan.origins.followed(value).map(|from| (from, false))),
                }
            }
        }
        needs
    }

    pub fn looks_up(&self) -> bool {
        self.roots
            .iter()
            .any(|root| matches!(root, Root::Loaded(_)))
    }
}
