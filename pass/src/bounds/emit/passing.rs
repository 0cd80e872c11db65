//! Passes bounds, and the launch's word, through calls.
//!
//! A function that needs them moves to a widened copy with more parameters, which all direct calls then
//! use. The original stays, as a stub that calls the copy, for anything else that refers to it.

use super::bounded::Bounded;
use super::bounds::Bounds;
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::base::names::name_of_copy;
use crate::bounds::plan::needs::Needs;
use crate::bounds::trace::calls::is_addressable;
use crate::bounds::trace::kernels::Kernels;
use crate::ir::prelude::*;
use crate::sycl;
use device_llvm::inkwell::builder::Builder;
use device_llvm::inkwell::module::Linkage;
use device_llvm::{Global, Kind, Opcode, Value};
use runtime_abi::sanitizer::{Epoch, UNKNOWN_KERNEL};
use rustc_hash::FxHashMap;

/// Gives the direct calls of each variadic function a copy that nothing else refers to.
///
/// Only that can get more parameters, as no stub could pass its arguments on.
pub fn separate_variadic(functions: &mut Vec<Global<'_>>) {
    let is_shared = |function: &Global<'_>| !function.is_local() || is_addressable(*function);
    let takes_pointer =
        |function: &Global<'_>| function.parameters().iter().any(|at| at.ty().is_pointer());
    for function in functions.clone() {
        if function.is_variadic()
            && is_shared(&function)
            && takes_pointer(&function)
            && !function.calls().is_empty()
        {
            let copy = function.duplicate(&name_of_copy(function));
            copy.set_linkage(Linkage::Internal);
            function
                .calls()
                .into_iter()
                .for_each(|call| call.set_callee(copy));
            functions.push(copy);
        }
    }
}

/// The positions of a widened function's added parameters.
struct Signature {
    /// Each pointer parameter, with the first of the three that hold its bounds.
    bounds: Vec<(u32, u32)>,
    /// Points at three words for the bounds of the result.
    result: Option<u32>,
    launch: Option<u32>,
}

/// The widened functions of an image.
pub struct Passing<'m> {
    context: Context<'m>,
    widened: FxHashMap<Global<'m>, Signature>,
    /// The roots of kernels' twins that have bounds from the launch.
    granted: FxHashMap<Value<'m>, Bounds<'m>>,
    /// The parameter in which each such twin gets the launch's word.
    launches: FxHashMap<Global<'m>, Value<'m>>,
}

impl<'m> Passing<'m> {
    pub fn new(context: Context<'m>) -> Self {
        Self {
            context,
            widened: FxHashMap::default(),
            granted: FxHashMap::default(),
            launches: FxHashMap::default(),
        }
    }

    /// Makes the widened copy of `function`. Calls pass poison until [`Outgoing::send`] has run.
    pub fn widen(&mut self, function: Global<'m>, mut needs: Needs) -> Global<'m> {
        let unit = self.context.unit;
        let word = unit.integer_type(64).any();
        let first = function.parameters().len();
        let mut extra = Vec::new();
        let mut add = |types: &[_]| {
            extra.extend_from_slice(types);
            u32::try_from(first + extra.len() - types.len())
                .expect("LLVM counts parameters in 32 bits")
        };
        needs.parameters.sort_unstable();
        let signature = Signature {
            bounds: needs
                .parameters
                .iter()
                .map(|&index| (index, add(&[word; 3])))
                .collect(),
            result: needs
                .result
                .then(|| add(&[unit.pointer_type(self.context.target.stack_space()).any()])),
            launch: needs.launch.then(|| add(&[word])),
        };
        let wide = function.widen(&extra, &name_of_copy(function));
        for attribute in [
            sycl::REFERENCED_INDIRECTLY,
            sycl::VIRTUAL,
            sycl::ENTRY_POINT,
        ] {
            wide.remove_attribute(attribute);
        }
        if let Some(result) = signature.result {
            for call in wide.calls() {
                let first = call
                    .function()
                    .entry()
                    .instructions()
                    .next()
                    .expect("a terminator");
                call.set_operand(result, Builder::before(first).alloca(word.array(3)));
            }
        }
        self.widened.insert(wide, signature);
        wide
    }

    /// Notes what the twin of a kernel gets from its launch.
    pub fn add_bounded(&mut self, bounded: &Bounded<'m>) {
        self.granted.extend(bounded.granted.iter().copied());
        self.launches.insert(bounded.twin, bounded.launch);
    }

    /// The parameter in which `function` gets the launch's word.
    fn launch_parameter(&self, function: Global<'m>) -> Option<Value<'m>> {
        let added = || Some(function.parameters()[self.widened.get(&function)?.launch? as usize]);
        self.launches.get(&function).copied().or_else(added)
    }

    /// Whether [`Passing::received`] has bounds for `root`.
    pub fn receives(&self, root: Value<'m>) -> bool {
        self.granted.contains_key(&root)
            || self
                .first_of_bounds(root)
                .or_else(|| self.result_operand(root))
                .is_some()
    }

    /// The bounds that come with a launch, a parameter or the result of a call.
    pub fn received(&self, root: Value<'m>) -> Option<Bounds<'m>> {
        if let Some(&bounds) = self.granted.get(&root) {
            return Some(bounds);
        }
        if let Some(first) = self.first_of_bounds(root) {
            let parameters = root.function().parameters();
            return Some(Bounds::from_fn(|part| {
                parameters[(first + part) as usize].int()
            }));
        }
        let words = root.operand(self.result_operand(root)?);
        let (builder, word) = (Builder::after(root), self.context.unit.integer_type(64));
        Some(Bounds::from_fn(|part| {
            builder.load_integer(word, builder.element(word, words, part.into()))
        }))
    }

    fn first_of_bounds(&self, root: Value<'m>) -> Option<u32> {
        let signature = self
            .widened
            .get(&(root.kind() == Kind::Parameter).then(|| root.function())?)?;
        signature
            .bounds
            .iter()
            .find(|(index, _)| *index == root.parameter_index())
            .map(|&(_, first)| first)
    }

    fn result_operand(&self, root: Value<'m>) -> Option<u32> {
        self.widened.get(&root.callee()?)?.result
    }

    /// The pointers whose bounds leave `function`.
    pub fn outgoing(&self, function: Global<'m>) -> Vec<Outgoing<'m>> {
        let mut outgoing = Vec::new();
        for at in function.instructions() {
            if let Some(signature) = at.callee().and_then(|callee| self.widened.get(&callee)) {
                let arguments = signature.bounds.iter();
                outgoing.extend(arguments.map(|&(index, first)| Outgoing {
                    at,
                    pointer: at.operand(index),
                    position: first,
                }));
            } else if at.is(Opcode::Return)
                && let Some(position) = self
                    .widened
                    .get(&function)
                    .and_then(|signature| signature.result)
            {
                outgoing.push(Outgoing {
                    at,
                    pointer: at.operand(0),
                    position,
                });
            }
        }
        outgoing
    }
}

/// A pointer that is passed or returned with its bounds.
pub struct Outgoing<'m> {
    /// The call or the `ret`.
    pub at: Value<'m>,
    pub pointer: Value<'m>,
    /// The added parameter through which the bounds go.
    position: u32,
}

impl<'m> Outgoing<'m> {
    /// Hands over the pointer's bounds.
    pub fn send(&self, bounds: Bounds<'m>) {
        let word = bounds.size.get_type();
        for (part, value) in (0..).zip(bounds.parts()) {
            if self.at.is(Opcode::Return) {
                let words = self.at.function().parameters()[self.position as usize];
                let builder = Builder::before(self.at);
                builder.store(value, builder.element(word, words, part.into()));
            } else {
                self.at.set_operand(self.position + part, value);
            }
        }
    }
}

/// Tells the failed checks and the look-ups of `function`, and the functions that it calls, which
/// kernel runs and when that was launched.
pub fn name_launch<'m>(
    context: Context<'m>,
    function: Global<'m>,
    passing: &Passing<'m>,
    kernels: &Kernels<'m>,
) {
    let number = kernels.number(function);
    let fixed = context.unit.word(Epoch::ALWAYS.launch(number)).value();
    let launch = passing.launch_parameter(function).unwrap_or(fixed);
    for call in function.instructions() {
        let last = || call.argument_count() - 1;
        if Helper::Fail.is_called_by(call) {
            // A variable's check has no use for the time.
            let is_fixed =
                number != UNKNOWN_KERNEL && call.operand(Helper::OBJECT_OPERAND).is_const();
            call.set_operand(last(), if is_fixed { fixed } else { launch });
        } else if Helper::LookUp.is_called_by(call) {
            call.set_operand(last(), launch);
        } else if let Some(operand) = call
            .callee()
            .and_then(|callee| passing.widened.get(&callee)?.launch)
        {
            call.set_operand(operand, launch);
        }
    }
}
