//! Gives sites and variables their keys.

use std::hash::{DefaultHasher, Hash, Hasher};

use runtime_abi::sanitizer::{
    ALIGNMENT_MASK, Call, Catalog, Location, Object, Site, Space as Memory,
};
use rustc_hash::FxHashMap;

use crate::find::access::Access;
use crate::plan::ignore::{Ignore, source_name, source_of};
use crate::read::syntax::{Module, Place, Space};
use crate::trace::code::Code;

/// The same in each file, so that linked catalogs agree. It is neither zero nor a tag.
pub fn key(of: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish() >> 1 | 8
}

pub struct Keys<'m, 'a> {
    pub module: &'m Module<'a>,
    pub ignore: &'m dyn Ignore,
    /// Tells this file's tables from those of any other.
    pub unit: String,
    pub catalog: Catalog,
    /// The keys of inlined calls, by their function and their position in it.
    pub calls: FxHashMap<(&'a str, usize), u64>,
}

impl<'a> Keys<'_, 'a> {
    pub fn site(&mut self, code: &Code<'_, 'a>, access: &Access<'a>) -> u64 {
        let place = code.body.instructions[access.instruction].place;
        let Call { function, location } = self.describe(code, place);
        let site = Site {
            access: access.direction,
            function,
            location,
        };
        let call = place.call.map(|call| self.call(code, call));
        // Without a line, only its place in the code tells one from another.
        let key = key((&site, call, (place.line == 0).then_some(access.instruction)));
        let key = key & !ALIGNMENT_MASK | u64::from(access.alignment.trailing_zeros());
        self.catalog.sites.insert(key, site);
        self.catalog.inlined_at.extend(call.map(|call| (key, call)));
        key
    }

    fn describe(&self, code: &Code<'_, 'a>, place: Place<'a>) -> Call {
        let (function, file) = source_of(self.module, code.function, place);
        Call {
            function: function.to_owned(),
            location: Location {
                file: file.to_owned(),
                line: place.line,
                column: place.column,
            },
        }
    }

    fn call(&mut self, code: &Code<'_, 'a>, innermost: usize) -> u64 {
        let (name, places) = (code.function.name, &code.body.calls);
        let chain = std::iter::successors(Some(innermost), |&at| places[at].call);
        let new = Vec::from_iter(chain.take_while(|&at| !self.calls.contains_key(&(name, at))));
        for at in new.into_iter().rev() {
            let call = self.describe(code, places[at]);
            let outer = places[at].call.map(|outer| self.calls[&(name, outer)]);
            let key = key((&call, outer));
            self.catalog.add_call(key, call, outer);
            self.calls.insert((name, at), key);
        }
        self.calls[&(name, innermost)]
    }

    /// Gives `None` for a variable that is not checked.
    pub fn object(&mut self, at: usize) -> Option<u64> {
        let variable = &self.module.variables[at];
        let name = source_name(variable.name);
        (variable.is_sized() && !self.ignore.has_variable(name)).then_some(())?;
        let (space, name) = match variable.space {
            Space::Local if name.starts_with("__local_depot") => (Memory::Local, ""),
            Space::Local => (Memory::Local, name),
            Space::Shared => (Memory::Shared, name),
            Space::Const => (Memory::Constant, name),
            _ => (Memory::Global, name),
        };
        let object = Object {
            name: name.to_owned(),
            space,
            declared: Location::default(),
        };
        let key = key(&object);
        self.catalog.objects.insert(key, object);
        Some(key)
    }
}
