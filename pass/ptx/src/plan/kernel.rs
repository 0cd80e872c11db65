//! Decides on a kernel's twin: its roots, its claims and its registers.

use indexmap::IndexSet;
use runtime_abi::sanitizer::claim::Claim;
use runtime_abi::sanitizer::{MOST_PARAMETERS, MOST_ROOTS, Root as Argument, Signature};

use super::claims;
use super::function::Plan;
use super::program::{Program, Target};
use crate::read::syntax::{Atom, Instruction, Space};
use crate::trace::steps::Root;

/// The bytes of parameters that every version of CUDA allows.
const PARAMETER_BYTES: u64 = 4096;

/// The most registers with which a block of each size fits, from 1,024 threads down.
const REGISTER_CLASSES: [u32; 7] = [64, 72, 80, 96, 128, 168, 255];

/// With this many, the device holds as many threads as it can.
const FEWEST_REGISTERS: u32 = 32;

/// A kernel with fewer instructions is far from needing a second class.
const SMALL: usize = 200;

/// A kernel of so many instructions is large, and with so many for each check those are few.
const LARGE: usize = 1000;
const SPARSE: usize = 50;

pub struct Twin<'p, 'm, 'a> {
    pub plan: &'p Plan<'m, 'a>,
    pub signature: Signature,
    /// What its calls lead to.
    pub reach: IndexSet<Target>,
    /// For each group, whether a proved launch needs no check of it.
    pub is_claimed: Vec<bool>,
    /// Whether its blocks may wait for each other, so that as many must fit as of the kernel.
    may_wait: bool,
}

impl<'p, 'm, 'a> Twin<'p, 'm, 'a> {
    /// Gives `None` if the kernel has nothing to check, or no room for a further parameter.
    pub fn of(program: &Program<'m, 'a>, plan: &'p Plan<'m, 'a>) -> Option<Self> {
        let reach = program.reach(Some(plan), IndexSet::new());
        (!plan.groups.is_empty() || !reach.is_empty()).then_some(())?;
        let needs = program.needs(plan, plan.groups.iter());
        let mut roots = Vec::from_iter(needs.roots.iter().filter_map(argument));
        let (wanted, room) = (roots.len(), room_for_roots(plan)?);
        roots.truncate(room);
        let callee_looks_up = |target: &Target| match *target {
            Target::Copy(at) => program.plans[at]
                .iter()
                .any(|plan| program.needs(plan, plan.groups.iter()).looks_up()),
            Target::Export(_) => true,
            Target::Dispatcher(_) => false,
        };
        // A third copy of a large kernel with few checks would cost more to assemble than it saves.
        let size = plan.code.body.instructions.len();
        let is_sparse = size >= LARGE && size >= SPARSE * plan.groups.len();
        let (claims, is_claimed) = claims::of(plan, &roots)
            .filter(|(_, is_claimed)| {
                !is_sparse || reach.is_empty() && !is_claimed.contains(&false)
            })
            .unwrap_or_else(|| (Vec::new(), vec![false; plan.groups.len()]));
        let left = plan
            .groups
            .iter()
            .zip(&is_claimed)
            .filter(|(_, is)| !**is)
            .map(|(group, _)| group);
        let is_whole = !claims.is_empty() && reach.is_empty() && left.clone().next().is_none();
        let signature = Signature {
            has_twin: true,
            looks_up: needs.looks_up() || wanted > room || reach.iter().any(callee_looks_up),
            parameters: plan.code.function.prototype.parameters.len() as u32,
            roots,
            claims_all_roots: !claims.is_empty()
                && !program
                    .needs(plan, left)
                    .roots
                    .iter()
                    .any(|root| argument(root).is_some()),
            claims: Claim::encode(&claims),
            is_plain: true,
            proved_is_plain: is_whole,
        };
        Some(Self {
            plan,
            signature,
            reach,
            is_claimed,
            may_wait: may_wait(plan),
        })
    }

    pub fn has_proved_copy(&self) -> bool {
        !self.signature.claims.is_empty() && !self.signature.proved_is_plain
    }

    /// The linker refuses a kernel whose callee, in another file, has more registers than its limit.
    pub fn calls_out(&self) -> bool {
        self.reach
            .iter()
            .any(|target| matches!(target, Target::Export(_)))
    }

    /// Whether it needs a limit on its registers to fit each launch that the kernel fits.
    fn needs_limit(&self) -> bool {
        !self.calls_out() && (self.may_wait || !has_block_limit(self.plan))
    }

    /// Whether that limit depends on how many the kernel has.
    pub fn needs_registers(&self) -> bool {
        self.needs_limit()
            && (self.may_wait
                || !self.reach.is_empty()
                || self.plan.code.body.instructions.len() >= SMALL)
    }

    pub fn register_limit(&self, plain: Option<u32>) -> Option<u32> {
        let limit = match plain {
            Some(plain) if self.may_wait => plain.next_multiple_of(8).clamp(FEWEST_REGISTERS, 255),
            _ if has_block_limit(self.plan) => return None,
            _ => REGISTER_CLASSES
                .into_iter()
                .find(|&most| most >= plain.unwrap_or(0))?,
        };
        self.needs_limit().then_some(limit)
    }
}

fn argument(root: &Root) -> Option<Argument> {
    match *root {
        Root::Argument(argument) => Some(argument),
        _ => None,
    }
}

/// Whether a directive keeps ptxas to what the kernel's launches can take.
pub fn is_block_limit(directive: &str) -> bool {
    [".maxntid", ".reqntid", ".maxnreg"]
        .iter()
        .any(|name| directive.starts_with(name))
}

fn has_block_limit(plan: &Plan<'_, '_>) -> bool {
    plan.code
        .function
        .directives
        .iter()
        .any(|directive| is_block_limit(directive))
}

fn room_for_roots(plan: &Plan<'_, '_>) -> Option<usize> {
    let prototype = Some(&plan.code.function.prototype)
        .filter(|at| !at.is_odd && at.parameters.len() <= MOST_PARAMETERS)?;
    let add = |used: u64, parameter: &crate::read::syntax::Variable<'_>| {
        used.checked_next_multiple_of(parameter.alignment)?
            .checked_add(parameter.size?)
    };
    let used = prototype.parameters.iter().try_fold(0, add)?;
    // A kernel that already has more is for a device that takes 32,764.
    let limit = if used > PARAMETER_BYTES {
        32_760
    } else {
        PARAMETER_BYTES
    };
    Some(MOST_ROOTS.min((limit.checked_sub(used)? / 8).checked_sub(1)? as usize / 3))
}

/// Whether it uses a grid's barrier, or may spin on global memory with no limit on its block.
fn may_wait(plan: &Plan<'_, '_>) -> bool {
    let (graph, code) = (&plan.code.graph, &plan.code.body.instructions);
    let is_barrier = |at: &Instruction<'_>| matches!(at.plain(1), Atom::Name(name) if name.starts_with("%envreg"));
    let polls = |at: &Instruction<'_>| {
        let is_fresh = ["volatile", "acquire", "relaxed", "cv"]
            .iter()
            .any(|name| at.has(name));
        matches!(at.space(), Space::Generic | Space::Global)
            && (at.name == "ld" && is_fresh || at.name == "atom")
    };
    let spins = |(block, range): (usize, &std::ops::Range<usize>)| {
        graph.successors[block].contains(&block)
            && range.len() < 8
            && code[range.clone()].iter().any(polls)
    };
    code.iter().any(is_barrier)
        || !has_block_limit(plan) && graph.blocks.iter().enumerate().any(spins)
}
