//! Follows pointers back to their roots.

use crate::bounds::base::names::unmangled;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::BitOr;

/// How a pointer comes from others.
pub enum Derivation<'m> {
    /// It is this one, in another type.
    Same(Value<'m>),
    /// It is a `getelementptr` of this one.
    Element(Value<'m>),
    /// It is a `phi`.
    Merge,
    /// It is a `select`.
    Choice,
    /// It does not.
    Root,
}

impl<'m> Derivation<'m> {
    pub fn of(pointer: Value<'m>) -> Self {
        const IDENTITIES: [&str; 4] = [
            "llvm.launder.invariant.group",
            "llvm.strip.invariant.group",
            "llvm.ptr.annotation",
            "__spirv_GenericCastToPtr",
        ];
        let is_identity = |callee: Global<'m>| {
            IDENTITIES
                .iter()
                .any(|name| unmangled(&callee.label()).starts_with(name))
        };
        let first = pointer
            .operands()
            .next()
            .filter(|first| first.ty().is_pointer());
        match (pointer.opcode(), first) {
            (Some(Opcode::GetElementPtr), Some(base)) => Self::Element(base),
            (Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Freeze), Some(base)) => {
                Self::Same(base)
            }
            (Some(Opcode::Call), Some(base))
                if pointer.callee().is_some_and(is_identity) && !pointer.arguments().is_empty() =>
            {
                Self::Same(base)
            }
            (Some(Opcode::Phi), _) => Self::Merge,
            (Some(Opcode::Select), _) => Self::Choice,
            (None, Some(aliased))
                if pointer.kind() == Kind::Alias
                    && !pointer.as_global().is_some_and(Global::is_interposable) =>
            {
                Self::Same(aliased)
            }
            _ => Self::Root,
        }
    }
}

/// The pointers that `pointer` directly comes from; none for a root.
pub fn sources(pointer: Value<'_>) -> Vec<Value<'_>> {
    match Derivation::of(pointer) {
        Derivation::Same(base) | Derivation::Element(base) => vec![base],
        Derivation::Merge => pointer.operands().collect(),
        Derivation::Choice => pointer.operands().skip(1).collect(),
        Derivation::Root => Vec::new(),
    }
}

/// `pointer` and those that it comes from, up to its root or to where several ways meet.
pub fn chain(pointer: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(pointer), |&at| match Derivation::of(at) {
        Derivation::Same(base) | Derivation::Element(base) => Some(base),
        _ => None,
    })
}

/// Whether a root is null or undefined, so that it says nothing of a pointer that it merges into.
pub fn is_nowhere(root: Value<'_>) -> bool {
    root.kind() == Kind::Other
}

/// The kinds of root that a pointer may have, as a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin(u8);

impl Origin {
    /// Nothing that has bounds.
    pub const NOWHERE: Self = Self(0);
    /// A variable whose size is known.
    pub const OBJECT: Self = Self(1);
    /// A pointer whose bounds, if any, are found at run time.
    pub const RUN_TIME: Self = Self(2);
    /// A variable on the ignore list. Only the census tells this and the next two from nowhere.
    pub const IGNORED: Self = Self(4);
    /// A variable whose size is not known.
    pub const UNSIZED: Self = Self(8);
    /// A pointer that nothing can give bounds to.
    pub const UNKNOWN: Self = Self(16);

    pub fn may_be(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Origin {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What is known of one pointer's roots.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Roots<'m> {
    origin: Origin,
    /// The root, if there is just one.
    only: Option<Value<'m>>,
}

/// The origins of some pointers, and of all that they come from.
pub struct Origins<'m>(FxHashMap<Value<'m>, Roots<'m>>);

impl<'m> Origins<'m> {
    pub fn trace(
        pointers: impl IntoIterator<Item = Value<'m>>,
        of_root: impl Fn(Value<'m>) -> Origin,
    ) -> Self {
        Self::trace_through(pointers, sources, of_root)
    }

    /// The same, where `sources` tells what each pointer directly comes from.
    pub fn trace_through(
        pointers: impl IntoIterator<Item = Value<'m>>,
        sources: impl Fn(Value<'m>) -> Vec<Value<'m>>,
        of_root: impl Fn(Value<'m>) -> Origin,
    ) -> Self {
        let mut known = FxHashMap::default();
        let mut derived = FxHashMap::<_, Vec<_>>::default();
        let mut seen = FxHashSet::default();
        let mut changed = Vec::new();
        let mut pending: Vec<_> = pointers.into_iter().collect();
        while let Some(pointer) = pending.pop() {
            if !seen.insert(pointer) {
                continue;
            }
            let sources = sources(pointer);
            if sources.is_empty() {
                known.insert(
                    pointer,
                    Roots {
                        origin: of_root(pointer),
                        only: Some(pointer),
                    },
                );
                changed.push(pointer);
            }
            for &source in &sources {
                derived.entry(source).or_default().push(pointer);
            }
            pending.extend(sources);
        }
        while let Some(source) = changed.pop() {
            let new = known[&source];
            for &pointer in derived.get(&source).into_iter().flatten() {
                let joined = known.get(&pointer).map_or(new, |old: &Roots| Roots {
                    origin: old.origin | new.origin,
                    only: old.only.filter(|_| old.only == new.only),
                });
                if known.insert(pointer, joined) != Some(joined) {
                    changed.push(pointer);
                }
            }
        }
        Self(known)
    }

    pub fn of(&self, pointer: Value<'m>) -> Origin {
        self.0
            .get(&pointer)
            .map_or(Origin::NOWHERE, |roots| roots.origin)
    }

    /// The root of `pointer`, if it has just one.
    pub fn only_root(&self, pointer: Value<'m>) -> Option<Value<'m>> {
        self.0.get(&pointer)?.only
    }
}
