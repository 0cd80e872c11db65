//! Computes, beside each pointer, where in its bounds it points.
//!
//! Offsets are sums of indices and never come from addresses, so a local array that has a check
//! does not escape, and the optimiser can still keep it in registers.

use super::bounds::Bounds;
use super::passing::Passing;
use super::{compute, declare, marks};
use crate::bounds::base::context::Context;
use crate::bounds::base::helpers::Helper;
use crate::bounds::trace::captures::{Capture, Captures, Length};
use crate::bounds::trace::objects::{Objects, Size};
use crate::bounds::trace::pointers::{Derivation, Origin, Origins, sources};
use crate::ir::prelude::*;
use device_llvm::inkwell::builder::Builder;
use device_llvm::{Global, Kind, Value};
use runtime_abi::sanitizer::{LOOKED_UP, UNBOUNDED};
use rustc_hash::FxHashMap;

/// Where roots get their bounds from, besides being variables.
#[derive(Clone, Copy)]
pub struct RootBounds<'a, 'm> {
    pub captures: &'a Captures<'m>,
    /// `None` before the link.
    pub passing: Option<&'a Passing<'m>>,
}

/// Computes bounds in one function, each at most once.
pub struct Tracker<'a, 'm> {
    pub context: Context<'m>,
    pub objects: &'a mut Objects<'m>,
    pub origins: &'a Origins<'m>,
    function: Global<'m>,
    roots: RootBounds<'a, 'm>,
    known: FxHashMap<Value<'m>, Bounds<'m>>,
}

impl<'a, 'm> Tracker<'a, 'm> {
    pub fn new(
        function: Global<'m>,
        objects: &'a mut Objects<'m>,
        origins: &'a Origins<'m>,
        roots: RootBounds<'a, 'm>,
    ) -> Self {
        Self {
            context: objects.context,
            objects,
            origins,
            function,
            roots,
            known: FxHashMap::default(),
        }
    }

    /// Whether the optimiser has yet to see the code.
    pub fn is_early(&self) -> bool {
        self.roots.passing.is_none()
    }

    /// The bounds of a pointer whose origin was traced.
    pub fn bounds(&mut self, pointer: Value<'m>) -> Bounds<'m> {
        if let Some(&known) = self.known.get(&pointer) {
            return known;
        }
        // Chains can be long, so this keeps its own stack. Every cycle has a `phi`, whose bounds
        // are made first and filled in last.
        let mut pending = vec![pointer];
        let mut merges = Vec::new();
        let mut explored = 0;
        loop {
            while let Some(&next) = pending.last() {
                if self.known.contains_key(&next) {
                    pending.pop();
                } else if let Some(source) = self.missing_source(next) {
                    pending.push(source);
                } else {
                    let bounds = self.derive(next, &mut merges);
                    self.known.insert(next, bounds);
                }
            }
            let Some(&merge) = merges.get(explored) else {
                break;
            };
            pending.extend(sources(merge));
            explored += 1;
        }
        merges.into_iter().for_each(|merge| self.fill(merge));
        self.known[&pointer]
    }

    /// Gives the `phi`s that stand beside `merge` their values.
    fn fill(&self, merge: Value<'m>) {
        let merged = self.known[&merge];
        for (value, from) in merge.incoming() {
            let own = self.known[&value];
            match self.origins.only_root(merge) {
                Some(_) => merged.offset.add_edge(own.offset, from),
                None => (merged.parts().into_iter().zip(own.parts()))
                    .for_each(|(phi, part)| phi.add_edge(part, from)),
            }
        }
    }

    fn missing_source(&self, pointer: Value<'m>) -> Option<Value<'m>> {
        let needed = match Derivation::of(pointer) {
            _ if self.origins.of(pointer) == Origin::NOWHERE => Vec::new(),
            Derivation::Merge => self.origins.only_root(pointer).into_iter().collect(),
            _ => sources(pointer),
        };
        needed
            .into_iter()
            .find(|source| !self.known.contains_key(source))
    }

    fn derive(&mut self, pointer: Value<'m>, merges: &mut Vec<Value<'m>>) -> Bounds<'m> {
        let unit = self.context.unit;
        let word = unit.integer_type(64);
        if self.origins.of(pointer) == Origin::NOWHERE {
            // In the middle, so that no distance leads out.
            return Bounds {
                offset: unit.word(1 << 63),
                size: unit.word(UNBOUNDED),
                object: unit.word(LOOKED_UP),
            };
        }
        let only_root = self.origins.only_root(pointer);
        match (Derivation::of(pointer), only_root) {
            (Derivation::Same(base), _) => self.known[&base],
            (Derivation::Element(base), _) => {
                pointer.allow_wrapping();
                let builder = self.builder_at(pointer);
                let step = builder.resize(builder.element_offset(pointer), word, true);
                let base = self.known[&base];
                Bounds {
                    offset: builder.add(base.offset, step),
                    ..base
                }
            }
            (Derivation::Merge, _) => {
                merges.push(pointer);
                let builder = Builder::before(pointer);
                match only_root {
                    Some(root) => Bounds {
                        offset: builder.phi(word).int(),
                        ..self.known[&root]
                    },
                    None => Bounds::from_fn(|_| builder.phi(word).int()),
                }
            }
            (Derivation::Choice, _) => {
                let [yes, no] = [1, 2].map(|index| self.known[&pointer.operand(index)].parts());
                let (builder, condition) = (Builder::before(pointer), pointer.operand(0).int());
                Bounds::from_fn(|part| {
                    builder.select(condition, yes[part as usize], no[part as usize])
                })
            }
            (Derivation::Root, _) => self.root(pointer),
        }
    }

    /// Where to compute things about `value`.
    fn builder_at(&self, value: Value<'m>) -> Builder<'m> {
        match value.kind() {
            Kind::Instruction | Kind::Parameter => Builder::after(value),
            _ => Builder::before(self.function.entry().start()),
        }
    }

    fn root(&mut self, root: Value<'m>) -> Bounds<'m> {
        let context = self.context;
        let unit = context.unit;
        if let Some(capture) = self.roots.captures.get(root) {
            return self.captured(root, capture);
        }
        if let Some(bounds) = self
            .roots
            .passing
            .and_then(|passing| passing.received(root))
        {
            return bounds;
        }
        let Some(size) = self.objects.size(root) else {
            return compute::look_up(context, &self.builder_at(root), root);
        };
        let size = match size {
            Size::Fixed(size) => unit.word(size),
            Size::Counted { count, each } => {
                let builder = self.builder_at(root);
                builder.mul(
                    builder.resize(count.int(), unit.integer_type(64), false),
                    unit.word(each),
                )
            }
            Size::Dynamic => {
                let builder = self.builder_at(root);
                let size = builder.ask(declare::helper(context, Helper::DynamicSize), &[]);
                builder.resize(size, unit.integer_type(64), false)
            }
            Size::Linked => {
                let space = root.ty().address_space().unwrap_or_default();
                let variable = root.as_variable().expect("only a variable is linked");
                self.builder_at(root).ask(
                    declare::helper(context, Helper::SizeOf),
                    &[variable.address(space, unit.integer_type(64))],
                )
            }
        };
        Bounds {
            offset: unit.word(0),
            size,
            object: unit.word(self.objects.key(root)),
        }
    }

    fn captured(&self, root: Value<'m>, capture: Capture) -> Bounds<'m> {
        let unit = self.context.unit;
        let builder = self.builder_at(root);
        let size = match capture.length {
            Length::Fixed(size) => unit.word(size),
            Length::Parameter { index, each } => builder.mul(
                self.function.parameters()[index as usize].int(),
                unit.word(each),
            ),
            Length::Beside { distance, each } => {
                let cell = builder.element(
                    unit.integer_type(8),
                    root.operand(0),
                    distance.cast_unsigned(),
                );
                let count = builder.load_integer(unit.integer_type(64), cell);
                marks::done(count.value());
                builder.mul(count, unit.word(each))
            }
        };
        Bounds {
            offset: unit.word(capture.offset.cast_unsigned()),
            size,
            object: unit.word(capture.object),
        }
    }
}
