//! The variables whose bounds the compiler knows, and the catalog that names them and the sites.

use crate::bounds::base::context::Context;
use crate::bounds::base::names::original_name;
use crate::bounds::base::notes::{self, CATALOGS, LABEL};
use crate::bounds::base::target::Target;
use crate::ir::Source;
use crate::ir::prelude::*;
use crate::sycl::device_global;
use anyhow::Result;
use device_llvm::{Global, Kind, Metadata, Opcode, Value};
use runtime_abi::sanitizer::{
    ALIGNMENT_MASK, Access, Call, Catalog, Location, Object, Site, Space, Tag,
};
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

/// The size of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size<'m> {
    Fixed(u64),
    /// `count` elements of `each` bytes.
    Counted {
        count: Value<'m>,
        each: u64,
    },
    /// Known only after the link.
    Linked,
    /// That of the block's dynamic shared memory.
    Dynamic,
}

/// Finds variables' sizes, and gathers the catalog.
pub struct Objects<'m> {
    pub context: Context<'m>,
    linked: bool,
    catalog: Catalog,
    sites_seen: FxHashMap<Global<'m>, u32>,
    /// The keys of the debug locations of inlined calls.
    calls: FxHashMap<Metadata<'m>, u64>,
}

impl<'m> Objects<'m> {
    pub fn early(context: Context<'m>) -> Self {
        Self {
            context,
            linked: false,
            catalog: Catalog::default(),
            sites_seen: FxHashMap::default(),
            calls: FxHashMap::default(),
        }
    }

    /// Starts from all that the early stage left in the module.
    pub fn linked(context: Context<'m>) -> Result<Self> {
        let mut catalog = Catalog::default();
        for note in notes::list(context.unit, CATALOGS) {
            let part = Catalog::decode(note)?;
            catalog.sites.extend(part.sites);
            catalog.objects.extend(part.objects);
        }
        Ok(Self {
            linked: true,
            catalog,
            ..Self::early(context)
        })
    }

    pub fn into_catalog(self) -> Catalog {
        self.catalog
    }

    /// The size of the variable that `value` is the address of, unless that is ignored.
    pub fn size(&self, value: Value<'m>) -> Option<Size<'m>> {
        self.extent(value).filter(|_| !self.is_ignored(value))
    }

    /// The size of the variable that `value` is the address of.
    pub fn extent(&self, value: Value<'m>) -> Option<Size<'m>> {
        let held = || {
            self.context
                .unit
                .layout()
                .allocation_size(value.held_type()?)
        };
        let counted = |count: Value<'m>, each: u64| match count.signed_integer().map(u64::try_from)
        {
            Some(Ok(count)) => count.checked_mul(each).map(Size::Fixed),
            _ => count.ty().bits().map(|_| Size::Counted { count, each }),
        };
        let size = match value.as_variable() {
            Some(variable) if self.linked && variable.is_declaration() => {
                let target = self.context.target;
                let is_dynamic = target == Target::Nvptx
                    && target.space_of(variable) == Space::Shared
                    && held() == Some(0);
                is_dynamic.then_some(Size::Dynamic)
            }
            Some(variable)
                if !self.linked && (variable.is_declaration() || variable.is_interposable()) =>
            {
                // A declaration in shared memory is the block's dynamic part.
                (self.context.target.space_of(variable) != Space::Shared).then_some(Size::Linked)
            }
            Some(variable) => held().map(|size| Size::Fixed(unpadded(variable, size))),
            _ if value.kind() == Kind::Parameter => held().map(Size::Fixed),
            _ if value.is(Opcode::Alloca) => counted(value.operand(0), held()?),
            _ if is_shared_allocation(value) => counted(*value.arguments().first()?, 1),
            _ => None,
        };
        size.filter(|&size| size != Size::Fixed(0))
    }

    pub fn is_ignored(&self, value: Value<'m>) -> bool {
        let ignore = self.context.ignore;
        notes::on(value, LABEL).is_some_and(<[u8]>::is_empty)
            || !ignore.is_empty() && ignore.has_variable(&self.describe(value).1.name)
    }

    /// The note that is to keep the description of `value`, if it is a variable that a check may name.
    pub fn label(&self, value: Value<'m>) -> Option<Vec<u8>> {
        if is_declaration(value) || self.extent(value).is_none() || value.is_promotable() {
            return None;
        }
        if self.is_ignored(value) {
            return Some(Vec::new());
        }
        let catalog = Catalog {
            objects: [self.describe(value)].into(),
            ..Catalog::default()
        };
        Some(catalog.encode())
    }

    /// Enters a variable in the catalog, and gives its key.
    pub fn key(&mut self, value: Value<'m>) -> u64 {
        let (key, object) = self.describe(value);
        if self.linked || !is_declaration(value) {
            self.catalog.objects.insert(key, object);
        }
        key
    }

    /// Enters a variable under the key that units which only declare it have used.
    pub fn enter_by_name(&mut self, variable: Global<'m>) {
        self.catalog
            .objects
            .insert(key_of(&variable.label()), self.describe(variable.value()).1);
    }

    /// Enters an access in the catalog, and gives its key, which also tells the `alignment` that it needs.
    pub fn site(&mut self, instruction: Value<'m>, access: Access, alignment: u64) -> u64 {
        let function = instruction.function();
        let source = instruction.source();
        let name = source
            .as_ref()
            .map_or_else(|| original_name(function), |source| source.name.clone());
        let site = Site {
            access,
            function: name,
            location: location(source).unwrap_or_default(),
        };
        // Without lines, only their order tells the accesses of a function apart.
        let earlier = self.sites_seen.entry(function).or_default();
        *earlier += u32::from(site.location.line == 0);
        let key = key_of(&(&site, (site.location.line == 0).then_some(*earlier)));
        let key = key & !ALIGNMENT_MASK | u64::from(alignment.trailing_zeros());
        self.catalog.sites.insert(key, site);
        key
    }

    /// Enters the site `key` anew with the calls that `check` was inlined through, if there are any.
    pub fn inlined_site(&mut self, key: u64, check: Value<'m>) -> Option<u64> {
        let call = self.call(check.attachment("dbg")?.inlined_at()?)?;
        let site = self.catalog.sites.get(&key)?.clone();
        // Checks that the optimiser has merged keep only what their places have in common.
        (check.source()?.name == site.function).then_some(())?;
        let key = key_of(&(key, call)) & !ALIGNMENT_MASK | key & ALIGNMENT_MASK;
        self.catalog.sites.insert(key, site);
        self.catalog.inlined_at.insert(key, call);
        Some(key)
    }

    fn call(&mut self, innermost: Metadata<'m>) -> Option<u64> {
        let chain = std::iter::successors(Some(innermost), |at| at.inlined_at());
        let new = Vec::from_iter(chain.take_while(|at| !self.calls.contains_key(at)));
        for at in new.into_iter().rev() {
            let source = Source::at(at);
            let call = Call {
                function: (source.iter().map(|source| &*source.name)).collect(),
                location: location(source).unwrap_or_default(),
            };
            let outer = at.inlined_at().map(|outer| self.calls[&outer]);
            let key = key_of(&(&call, outer));
            self.catalog.add_call(key, call, outer);
            self.calls.insert(at, key);
        }
        self.calls.get(&innermost).copied()
    }

    fn describe(&self, value: Value<'m>) -> (u64, Object) {
        let labelled = notes::on(value, LABEL)
            .and_then(|label| Catalog::decode(label).ok()?.objects.pop_first());
        labelled.unwrap_or_else(|| {
            let variable = value.as_variable();
            let object =
                variable.map_or_else(|| self.local(value), |variable| self.global(variable));
            let key = match variable {
                Some(variable) if !variable.is_local() => key_of(&object.name),
                // Without lines, only their units tell private variables of one name apart.
                _ => key_of(&(&object, self.unit_of(value))),
            };
            (key, object)
        })
    }

    fn unit_of(&self, value: Value<'m>) -> String {
        let context = self.context;
        (value.get_function()).map_or_else(
            || context.unit.source_file(),
            |function| context.file_of(function),
        )
    }

    fn global(&self, variable: Global<'m>) -> Object {
        Object {
            name: variable.label().into_owned(),
            space: self.context.target.space_of(variable),
            declared: location(variable.source()).unwrap_or_default(),
        }
    }

    fn local(&self, slot: Value<'m>) -> Object {
        let casts = slot
            .users()
            .into_iter()
            .filter(|user| user.is(Opcode::AddrSpaceCast));
        let source = [slot].into_iter().chain(casts).find_map(Value::declaration);
        // Inlining and splitting add to a slot's name after a dot.
        let own_name = || {
            slot.label()
                .split('.')
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        Object {
            name: source
                .as_ref()
                .map_or_else(own_name, |source| source.name.clone()),
            space: Space::Local,
            declared: location(source).unwrap_or_default(),
        }
    }
}

/// Whether it is OpenMP's call for a local variable that other threads may see.
pub fn is_shared_allocation(value: Value<'_>) -> bool {
    (value.callee()).is_some_and(|callee| callee.name() == b"__kmpc_alloc_shared")
}

/// The size that the user gave a SYCL device global, which a redzone may have added to.
fn unpadded(variable: Global<'_>, size: u64) -> u64 {
    let stated = variable
        .attribute(device_global::SIZE)
        .filter(|_| device_global::has_image_scope(variable))
        .and_then(|text| str::from_utf8(text).ok()?.parse::<u64>().ok());
    stated.map_or(size, |stated| stated.min(size))
}

fn is_declaration(value: Value<'_>) -> bool {
    value.as_global().is_some_and(Global::is_declaration)
}

fn location(source: Option<Source>) -> Option<Location> {
    source.map(
        |Source {
             file, line, column, ..
         }| Location { file, line, column },
    )
}

/// A key that is the same in every unit and every run, and is neither zero nor a heap block's tag.
///
/// Being a plain number, it survives whatever the optimiser and the linker do to a check.
pub fn key_of(entry: &impl Hash) -> u64 {
    /// FNV-1a, as the standard library's hash may change between versions.
    struct Stable(u64);

    impl Hasher for Stable {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |hash, &byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            });
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut hasher = Stable(0xcbf2_9ce4_8422_2325);
    entry.hash(&mut hasher);
    (hasher.finish() % Tag::ROOT).max(1)
}
