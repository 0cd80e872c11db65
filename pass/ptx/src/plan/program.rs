//! Decides what the functions of a module pass to each other.

use indexmap::{IndexMap, IndexSet};
use runtime_abi::sanitizer::{Counts, Outcome};

use super::function::Plan;
use super::groups::Group;
use super::ignore::Ignore;
use super::needs::Needs;
use crate::find::access::{self, Effect};
use crate::find::calls::{Call, Callee};
use crate::flow::values::Value;
use crate::read::syntax::{Atom, Function, Module, Prototype, Space};
use crate::trace::code::Code;
use crate::trace::steps::Root;

/// The size and alignment of each result and parameter, and whether it is an array.
pub type Shape = [Vec<(u64, u64, bool)>; 2];

pub fn shape_of(prototype: &Prototype<'_>) -> Shape {
    [&prototype.results, &prototype.parameters].map(|all| {
        all.iter()
            .map(|one| (one.size.unwrap_or(0), one.alignment, one.is_array))
            .collect()
    })
}

/// What a checked call leads to, in place of its callee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The checked copy of a function, which takes the bounds that it has a use for.
    Copy(usize),
    /// A function with the bounds of all its words, for calls between files.
    Export(usize),
    /// A function that picks the copy for a pointer, by its position in [`Program::pointed_at`].
    Dispatcher(usize),
}

pub struct Program<'m, 'a> {
    pub module: &'m Module<'a>,
    /// For each function, unless it is only declared or cannot be followed.
    pub plans: Vec<Option<Plan<'m, 'a>>>,
    /// For each function that has a checked copy, the parameters whose bounds that takes.
    pub takes: Vec<Option<Vec<usize>>>,
    /// The functions with a copy whose addresses are taken.
    pub pointed_at: IndexMap<Shape, Vec<usize>>,
}

impl<'m, 'a> Program<'m, 'a> {
    /// Looks only at the functions that are `wanted`.
    pub fn of(
        module: &'m Module<'a>,
        ignore: &dyn Ignore,
        wanted: impl Fn(&Function<'a>) -> bool,
    ) -> Self {
        let plan = |function: &'m Function<'a>| {
            Some(Plan::of(
                wanted(function).then(|| Code::of(module, function))??,
                ignore,
            ))
        };
        let plans = Vec::from_iter(module.functions.iter().map(plan));
        let takes = Vec::from_iter(plans.iter().map(|plan| takes(plan.as_ref()?)));

        let code = module
            .functions
            .iter()
            .filter_map(|function| function.body.as_ref())
            .flat_map(|body| &body.instructions);
        let moved = code
            .filter(|at| at.name != "call")
            .flat_map(|at| &at.operands)
            .filter_map(|operand| match operand.only() {
                Atom::Name(name) => Some(name),
                _ => None,
            });
        let mut taken = Vec::from_iter(
            moved
                .chain(module.mentioned.iter().copied())
                .filter_map(|name| module.named.get(name).copied()),
        );
        taken.sort_unstable();
        taken.dedup();
        let mut pointed_at = IndexMap::<_, Vec<_>>::new();
        for at in taken.into_iter().filter(|&at| takes[at].is_some()) {
            pointed_at
                .entry(shape_of(&module.functions[at].prototype))
                .or_default()
                .push(at);
        }
        Self {
            module,
            plans,
            takes,
            pointed_at,
        }
    }

    pub fn target(&self, plan: &Plan<'_, 'a>, call: &Call<'a>) -> Option<Target> {
        match call.callee {
            Callee::Defined(at) => self.takes[at].as_ref().map(|_| Target::Copy(at)),
            Callee::Outside(at) => Some(Target::Export(at)),
            Callee::Pointer => self
                .pointed_at
                .get_index_of(&shape_of(&plan.code.body.prototypes[&call.instruction]))
                .map(Target::Dispatcher),
            Callee::Other => None,
        }
    }

    pub fn prototype(&self, target: Target) -> &'m Prototype<'a> {
        let at = match target {
            Target::Copy(at) | Target::Export(at) => at,
            Target::Dispatcher(shape) => self.pointed_at[shape][0],
        };
        &self.module.functions[at].prototype
    }

    /// The parameters whose bounds it takes.
    pub fn taken_by(&self, target: Target) -> Vec<usize> {
        match target {
            Target::Copy(at) => self.takes[at].clone().unwrap_or_default(),
            _ => self.prototype(target).words(),
        }
    }

    /// What a copy of a function needs for the checks of some `groups`, and for its calls.
    pub fn needs<'g>(
        &self,
        plan: &Plan<'_, 'a>,
        groups: impl Iterator<Item = &'g Group<'a>>,
    ) -> Needs
    where
        'a: 'g,
    {
        let passed = plan.calls.iter().flat_map(|call| {
            let taken = self.target(plan, call).map(|target| self.taken_by(target));
            taken
                .into_iter()
                .flatten()
                .filter_map(|position| word(plan, call, position))
        });
        Needs::of(plan, groups.map(|group| group.base).chain(passed))
    }

    /// All that some targets and the calls of a function lead to.
    pub fn reach(
        &self,
        plan: Option<&Plan<'_, 'a>>,
        mut all: IndexSet<Target>,
    ) -> IndexSet<Target> {
        let targets = |plan: &Plan<'_, 'a>| {
            Vec::from_iter(plan.calls.iter().filter_map(|call| self.target(plan, call)))
        };
        all.extend(plan.into_iter().flat_map(targets));
        let mut next = 0;
        while let Some(&target) = all.get_index(next) {
            match target {
                Target::Copy(at) => all.extend(self.plans[at].iter().flat_map(targets)),
                Target::Export(at) => all.extend(self.takes[at].as_ref().map(|_| Target::Copy(at))),
                Target::Dispatcher(shape) => {
                    all.extend(self.pointed_at[shape].iter().copied().map(Target::Copy))
                }
            }
            next += 1;
        }
        all
    }

    /// What becomes of a function's accesses. Without `is_copied`, none is checked.
    pub fn counts(&self, at: usize, is_copied: bool) -> Counts {
        let mut counts = Counts::default();
        match (&self.plans[at], &self.module.functions[at].body) {
            (Some(plan), _) => {
                for outcome in Outcome::ALL {
                    let is_lost = outcome == Outcome::Checked && !is_copied;
                    counts.add(
                        if is_lost { Outcome::Unknown } else { outcome },
                        plan.counts[outcome],
                    );
                }
            }
            (None, body) => {
                let code = body
                    .iter()
                    .flat_map(|body| &body.instructions)
                    .filter(|at| at.space() != Space::Param);
                counts.add(
                    Outcome::Unknown,
                    code.filter(|at| !matches!(access::effect(0, at), Effect::None))
                        .count() as u32,
                );
            }
        }
        counts
    }
}

/// What a call passes at a position, if that is one word.
pub fn word<'a>(plan: &Plan<'_, 'a>, call: &Call<'a>, position: usize) -> Option<Value> {
    call.words[position].map(|(instruction, atom)| plan.code.values.read(instruction, atom))
}

fn takes(plan: &Plan<'_, '_>) -> Option<Vec<usize>> {
    let function = plan.code.function;
    (!function.is_kernel && function.prototype.is_ordinary() && plan.has_work()).then_some(())?;
    let calls = plan
        .calls
        .iter()
        .filter(|call| call.callee != Callee::Other);
    let passed = calls
        .flat_map(|call| (0..call.words.len()).filter_map(|position| word(plan, call, position)));
    let needs = Needs::of(
        plan,
        plan.groups.iter().map(|group| group.base).chain(passed),
    );
    let position = |root: &Root| match *root {
        Root::Parameter(position) => Some(position),
        _ => None,
    };
    Some(needs.roots.iter().filter_map(position).collect())
}
