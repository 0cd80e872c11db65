//! Runs the stages on a whole image.

use super::base::blame;
use super::base::context::{Context, IGNORED, SEEN_EARLY};
use super::base::ignore::IgnoreList;
use super::base::target::Target;
use super::emit::passing::{self, Passing};
use super::emit::tracker::{RootBounds, Tracker};
use super::emit::{bounded, guard, lower, marks, promises, proved, reports, slots, spares};
use super::find::access::Access;
use super::find::coverage::Coverage;
use super::find::user_code;
use super::plan::doubt::Doubts;
use super::plan::launches::{self, Launch, Twinned};
use super::plan::needs::{self, Needs, Pending};
use super::plan::spares::{Product, Spares};
use super::plan::{census, claims, left};
use super::tables;
use super::trace::captures::Captures;
use super::trace::kernels::Kernels;
use super::trace::objects::Objects;
use super::trace::pointers::Origin;
use super::trace::{addressable, calls, origins};
use crate::ir::prelude::*;
use anyhow::{Context as _, Result, ensure};
use device_llvm::inkwell::module::Module;
use device_llvm::{Global, Unit, erase_all};
use runtime_abi::sanitizer::Coverage as Census;
use runtime_abi::sanitizer::claim::Claim;
use rustc_hash::{FxHashMap, FxHashSet};

/// Checks what is still unchecked in a whole image, and makes it ready to run.
///
/// An image that is already finished stays as it is.
pub fn finish(module: &Module<'_>, ignore: &IgnoreList) -> Result<Coverage> {
    finish_as(module, ignore, Product::Relocatable)
}

/// The same, for a caller who knows what the back end will make.
pub fn finish_as(module: &Module<'_>, ignore: &IgnoreList, product: Product) -> Result<Coverage> {
    let unit = Unit::from(module);
    let context = Context::new(unit, ignore).with_context(|| {
        format!(
            "bounds checks do not support the target {:?}; they support spir64, nvptx64, amdgcn and the OpenMP host target",
            unit.triple_text()
        )
    })?;
    if tables::are_present(unit) {
        ensure!(
            unit.functions()
                .iter()
                .all(|function| !function.has_attribute(SEEN_EARLY)),
            "some linked device code already has the tables of a whole image; compile it again with -foffload-lto"
        );
        return Ok(Coverage::default());
    }
    blame::guard(|| {
        let coverage = check_image(context, product)?;
        blame::verify(module).map(|()| coverage)
    })
}

fn check_image(context: Context<'_>, product: Product) -> Result<Coverage> {
    let unit = context.unit;
    let mut objects = Objects::linked(context)
        .context("rebuild all device code with this version of the tool")?;
    marks::remove_catalogs(unit);
    lower::resolve_sizes(context, &mut objects);
    promises::remove_keeps(unit);
    let mut functions = user_code::user_functions(context);
    let placed = addressable::variables(context, &objects, &functions);

    passing::separate_variadic(&mut functions);
    let mut coverage = Coverage::default();
    let mut work = Work::new(functions, &mut objects, &mut coverage);
    let (counts, needs, launches) = work.plan(&objects, product);
    work.widen(needs);
    let twinned = work.add_bounded(&launches);

    // The runtime's own functions may call a widened one too.
    for function in unit
        .functions()
        .into_iter()
        .filter(|at| !at.is_declaration())
    {
        blame::at(function);
        // A kernel that has a twin seldom runs, so it is not worth look-ups that find no variable.
        work.check(
            function,
            &mut objects,
            !twinned.contains_key(&function) || !placed.is_empty(),
        );
    }
    let Work {
        functions,
        kernels,
        left,
        ..
    } = work;
    reports::name_callers(&mut objects);
    promises::forget_effects(context, &functions);
    for function in unit.functions() {
        function.remove_attribute(SEEN_EARLY);
        function.remove_attribute(IGNORED);
    }

    let signatures = launches::signatures(context, &functions, &twinned, |kernel| {
        (!left.contains(&kernel)).then(|| add_proved(context, kernel))?
    });
    let own = Vec::from_iter(functions.iter().copied().filter(|at| !left.contains(at)));
    let spares = Spares::plan(context, &own, product);
    spares::cap_kernels(&spares);
    spares::add_unchecked(&spares);
    lower::run(context);

    blame::at_image();
    let keys: Vec<_> = placed
        .iter()
        .map(|&variable| tables::Placed::new(variable, &mut objects))
        .collect();
    let mut catalog = objects.into_catalog();
    catalog.kernels = kernels.names;
    tables::add(context, &catalog, &counts, &signatures, &keys)?;
    spares::add_checked(&spares);
    left.into_iter()
        .for_each(|kernel| tables::leave(context, kernel));
    Ok(coverage)
}

/// Gives a CUDA kernel its copy for proved launches, if it can have one, and gives what must be proved.
fn add_proved<'m>(context: Context<'m>, kernel: Global<'m>) -> Option<(Global<'m>, Vec<Claim>)> {
    blame::at(kernel);
    let is_cuda = context.target == Target::Nvptx && context.has_twins();
    let found = is_cuda.then(|| claims::of(context, kernel))??;
    Some((proved::add(kernel, &found.uses), found.claims))
}

/// What is known of an image's code, kept in step as functions get copies.
struct Work<'m> {
    context: Context<'m>,
    functions: Vec<Global<'m>>,
    accesses: Pending<'m>,
    kernels: Kernels<'m>,
    captures: Captures<'m>,
    passing: Passing<'m>,
    /// The kernels that the PTX rewriter is to check.
    left: Vec<Global<'m>>,
}

impl<'m> Work<'m> {
    /// Finds the accesses of `functions` that are in doubt.
    fn new(functions: Vec<Global<'m>>, objects: &mut Objects<'m>, coverage: &mut Coverage) -> Self {
        let context = objects.context;
        let kernels = Kernels::find(context, &functions);
        let mut accesses = Pending::default();
        for &function in &functions {
            blame::at(function);
            slots::simplify(context.unit, function);
            if !context.ignores_function(function) {
                coverage.add(context, function);
                let doubts = Doubts::of(function, objects);
                doubts.listed.into_iter().for_each(marks::ignored);
                accesses.insert(function, doubts.accesses);
            }
        }
        Self {
            context,
            captures: Captures::find(&functions, objects, true),
            passing: Passing::new(context),
            functions,
            accesses,
            kernels,
            left: Vec::new(),
        }
    }

    /// Counts the accesses, drops those that can have no bounds, and says who must pass what.
    fn plan(
        &mut self,
        objects: &Objects<'m>,
        product: Product,
    ) -> (Census, FxHashMap<Global<'m>, Needs>, Vec<Launch<'m>>) {
        let Self {
            context,
            ref functions,
            ref mut accesses,
            ref kernels,
            ref captures,
            ..
        } = *self;
        let widenable: FxHashSet<_> = (functions.iter().copied())
            .filter(|&at| calls::can_widen(context, at))
            .collect();
        let pointers: Vec<_> = accesses
            .values()
            .flatten()
            .flat_map(Access::pointers)
            .collect();
        let origins = origins::in_image(pointers.iter().copied(), &widenable, objects, captures);
        let counts = census::count(functions, objects, &origins);
        let has_bounds = |pointer| {
            origins
                .of(pointer)
                .may_be(Origin::OBJECT | Origin::RUN_TIME)
        };
        let mut needs = needs::of_bounds(pointers, &widenable, |pointer| {
            captures.get(pointer).is_none() && has_bounds(pointer)
        });
        for list in accesses.values_mut() {
            list.retain(|access| access.pointers().any(has_bounds));
        }
        if product == Product::Rewritten {
            self.left = left::kernels(functions, accesses);
            self.left
                .iter()
                .for_each(|kernel| _ = accesses.remove(kernel));
        }
        needs::add_launches(context, &mut needs, accesses, &widenable, kernels, &origins);
        (
            counts,
            needs,
            launches::plan(context, functions, accesses, &origins),
        )
    }

    /// Moves each function that has needs to a copy with more parameters.
    fn widen(&mut self, mut needs: FxHashMap<Global<'m>, Needs>) {
        let mut stubs = Vec::new();
        for function in self.functions.clone() {
            let Some(needs) = needs.remove(&function) else {
                continue;
            };
            blame::at(function);
            let wide = self.passing.widen(function, needs);
            self.kernels.add_copy(function, wide);
            self.captures.add_copy(function, wide);
            let moved = self.accesses.remove(&function).unwrap_or_default();
            self.accesses.insert(wide, moved);
            self.functions.push(wide);
            stubs.push(function);
        }
        let unused: FxHashSet<_> = stubs
            .into_iter()
            .filter(|stub| stub.is_local() && stub.users().is_empty())
            .collect();
        self.functions.retain(|function| !unused.contains(function));
        unused.iter().for_each(|&stub| self.captures.forget(stub));
        erase_all(&Vec::from_iter(unused));
    }

    /// Gives kernels their twins.
    fn add_bounded<'l>(&mut self, launches: &'l [Launch<'m>]) -> Twinned<'l, 'm> {
        let mut add = |launch: &'l Launch<'m>| {
            let kernel = launch.kernel;
            blame::at(kernel);
            let bounded = bounded::make(self.context, launch, self.kernels.number(kernel));
            self.kernels.add_copy(kernel, bounded.twin);
            self.captures.add_copies(&bounded.copies);
            self.passing.add_bounded(&bounded);
            let mut copied = self.accesses.get(&kernel).cloned().unwrap_or_default();
            for access in &mut copied {
                access.instruction = bounded.copies[&access.instruction];
            }
            self.accesses.insert(bounded.twin, copied);
            self.functions.push(bounded.twin);
            (kernel, (bounded.twin, launch))
        };
        launches.iter().map(&mut add).collect()
    }

    /// Guards the accesses of one function, and sends bounds along with its calls and results.
    fn check(&mut self, function: Global<'m>, objects: &mut Objects<'m>, looks_up: bool) {
        let mut accesses = self.accesses.remove(&function).unwrap_or_default();
        let (captures, passing) = (&self.captures, &self.passing);
        let outgoing = passing.outgoing(function);
        let pointers = (accesses.iter().flat_map(Access::pointers))
            .chain(outgoing.iter().map(|out| out.pointer));
        let passes = |root| passing.receives(root);
        let origins = origins::in_function(pointers, objects, captures, passes, looks_up);
        for access in &mut accesses {
            access.retain(|pointer| origins.of(pointer) != Origin::NOWHERE);
        }
        let roots = RootBounds {
            captures,
            passing: Some(passing),
        };
        let mut tracker = Tracker::new(function, objects, &origins, roots);
        for out in &outgoing {
            out.send(tracker.bounds(out.pointer));
        }
        guard::apply(guard::prepare(&mut tracker, &accesses));
        passing::name_launch(self.context, function, passing, &self.kernels);
    }
}
