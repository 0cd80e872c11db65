//! Decides for each CUDA kernel on the spare copies that keep its launches working.
//!
//! Checks take registers, and only ptxas and the launch will tell whether too many. A cap on the
//! kernel itself would slow the launches that fit anyway, so the caps go on copies.

use super::traits::Traits;
use crate::bounds::base::context::Context;
use crate::bounds::base::target::Target;
use crate::bounds::trace::graph::Graph;
use crate::ir::prelude::*;
use device_llvm::Global;
use runtime_abi::sanitizer::Spare;
use rustc_hash::{FxHashMap, FxHashSet};

/// The attributes with which ptxas already keeps a kernel's largest block launchable.
const BLOCK_LIMITS: [&str; 2] = ["nvvm.maxntid", "nvvm.reqntid"];

/// The registers with which a block of any size fits.
pub const ANY_BLOCK: u32 = 64;

/// The same for as many blocks as a multiprocessor can hold.
const ANY_GRID: u32 = 32;

/// The cap in place of [`ANY_BLOCK`] for a light kernel, whose own code needs no more than this.
/// The loader then prefers the spare wherever it lets more large blocks run at once.
const LIGHT_CAP: u32 = 40;

/// The cap of a light OpenMP kernel. Left alone, ptxas spends far more on keeping values across reports.
const OPENMP_CAP: u32 = 96;

/// The most threads of a block that leave each of them more than that.
const OPENMP_CAP_THREADS: u64 = 512;

/// A light kernel carries at most so many registers' worth from one block to the next.
const LIGHT_CARRIED: u64 = 20;

/// And has at most so many instructions.
const LIGHT_INSTRUCTIONS: usize = 2000;

/// A kernel without checks is compiled a little differently too. With fewer instructions than
/// this, it is far from any limit.
const SMALL: usize = 100;

/// What the back end makes of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// Finished code, as for CUDA without a device link.
    Whole,
    /// The same, and the PTX rewriter will see it first.
    Rewritten,
    /// Relocatable code, in which a function has the same registers for all kernels that call it.
    Relocatable,
}

/// The spares that an image gets.
pub struct Spares<'m> {
    pub context: Context<'m>,
    pub product: Product,
    /// The kernels that get a cap themselves.
    pub capped: Vec<(Global<'m>, u32)>,
    /// Each spare, with its kernel.
    wanted: Vec<(Spare, Global<'m>)>,
    light: FxHashSet<Global<'m>>,
}

impl<'m> Spares<'m> {
    /// Looks at `functions` while their checks are still calls.
    pub fn plan(context: Context<'m>, functions: &[Global<'m>], product: Product) -> Self {
        let (mut wanted, mut light) = (Vec::new(), FxHashSet::default());
        let mut capped = Vec::new();
        if context.target == Target::Nvptx {
            let graph = Graph::new(functions);
            let traits: FxHashMap<_, _> = functions
                .iter()
                .map(|&at| (at, Traits::of(context, at)))
                .collect();
            let has_twin = |kernel: &Global<'m>| {
                let name = format!("{}{}", Spare::Bounded.prefix(), kernel.label());
                context.unit.find_function(name).is_some()
            };
            for &kernel in functions
                .iter()
                .filter(|at| at.is_kernel() && !has_twin(at))
            {
                let all = graph
                    .reach(kernel)
                    .into_iter()
                    .map(|at| traits[&at])
                    .fold(Traits::default(), Traits::with);
                light.extend(is_light(all).then_some(kernel));
                if context.unit.has_flag("openmp-device") {
                    capped.extend(own_cap(all, kernel, product).map(|cap| (kernel, cap)));
                } else {
                    let spares = spares_of(all, kernel, product);
                    wanted.extend(spares.into_iter().map(|spare| (spare, kernel)));
                }
            }
        }
        Self {
            context,
            product,
            capped,
            wanted,
            light,
        }
    }

    /// The registers that one of the capped spares of `kernel` may take.
    pub fn cap(&self, spare: Spare, kernel: Global<'m>) -> u32 {
        match spare {
            Spare::Registers32 => ANY_GRID,
            _ if self.light.contains(&kernel) => LIGHT_CAP,
            _ => ANY_BLOCK,
        }
    }

    /// The kernels that get `spare`.
    pub fn kernels(&self, spare: Spare) -> impl Iterator<Item = Global<'m>> {
        self.wanted
            .iter()
            .filter(move |at| at.0 == spare)
            .map(|at| at.1)
    }
}

/// A guess. If it is wrong, the loader sees that from the kernel's registers, and uses the spare
/// only for a launch that would fail without it.
fn is_light(traits: Traits) -> bool {
    traits.has_checks
        && traits.carried <= LIGHT_CARRIED
        && traits.instructions <= LIGHT_INSTRUCTIONS
        && traits.least_registers <= LIGHT_CAP
}

pub fn has_any_block(kernel: Global<'_>) -> bool {
    !BLOCK_LIMITS.iter().any(|limit| kernel.has_attribute(limit))
}

/// ptxas refuses relocatable code that calls a function with more registers than its cap.
fn allows(traits: Traits, product: Product, cap: u32) -> bool {
    traits.least_registers <= cap && !(traits.calls_out && product == Product::Relocatable)
}

/// libomptarget launches no spare. It shrinks a block that does not fit, which only a bare kernel
/// would notice.
fn own_cap(traits: Traits, kernel: Global<'_>, product: Product) -> Option<u32> {
    let threads = || -> Option<u64> {
        let sizes = str::from_utf8(kernel.attribute(BLOCK_LIMITS[0])?)
            .ok()?
            .split(',');
        sizes
            .map(|size| size.parse::<u16>().ok().map(u64::from))
            .take(3)
            .product()
    };
    let has_room = threads().is_some_and(|threads| threads <= OPENMP_CAP_THREADS)
        && !kernel.has_attribute("nvvm.minctasm");
    let cap = match has_any_block(kernel) && !traits.starts_openmp {
        true => ANY_BLOCK,
        false => (has_room && is_light(traits)).then_some(OPENMP_CAP)?,
    };
    (traits.has_checks && allows(traits, product, cap)).then_some(cap)
}

/// The spares of `kernel`, which has these `traits` with all that it runs.
fn spares_of(traits: Traits, kernel: Global<'_>, product: Product) -> Vec<Spare> {
    if !traits.has_checks && traits.instructions < SMALL {
        return Vec::new();
    }
    let capped = [
        (has_any_block(kernel), ANY_BLOCK, Spare::Registers64),
        (traits.may_wait, ANY_GRID, Spare::Registers32),
    ];
    let needed = capped.into_iter().filter(|&(is_needed, ..)| is_needed);
    let mut spares: Vec<_> = needed
        .filter_map(|(_, cap, spare)| match allows(traits, product, cap) {
            true => Some(spare),
            false => traits.has_checks.then_some(Spare::Unchecked),
        })
        .chain((!traits.may_wait).then_some(Spare::Independent))
        .collect();
    spares.dedup();
    spares
}
