//! The names and source lines behind the numbers in a record.
//!
//! Encoded, a catalog is four lists, each after its `u32` length: strings (a `u32` length and
//! UTF-8), sites, objects and kernels. The last three name strings by their `u32` index.
//! One with inlined code has two more: calls, and pairs of keys for [`Catalog::inlined_at`].

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use super::Plain;

/// What an access does to memory. An atomic update is a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// A load, or the source of a copy.
    Read,
    /// Anything that may change memory.
    Write,
}

/// The kind of memory that an object lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// One copy for the device.
    Global,
    /// Read-only memory.
    Constant,
    /// One copy for each block or work-group.
    Shared,
    /// One copy for each thread.
    Local,
}

/// A place in the source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file; empty if unknown.
    pub file: String,
    /// The line; zero without debug information.
    pub line: u32,
    /// The column; zero if unknown.
    pub column: u32,
}

/// One checked access in the program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// Whether it reads or writes.
    pub access: Access,
    /// The function that it was written in, mangled.
    pub function: String,
    /// Where it is.
    pub location: Location,
}

/// A call that was inlined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The function that makes it, mangled.
    pub function: String,
    /// Where it is.
    pub location: Location,
}

/// The most calls that are followed outwards from a site.
const CALLER_LIMIT: usize = 256;

/// One variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// Its name, mangled; empty if the compiler kept none.
    pub name: String,
    /// The memory that it lies in.
    pub space: Space,
    /// Where it was declared.
    pub declared: Location,
}

/// Everything that the records of one image can refer to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    /// The checked accesses, by key.
    pub sites: BTreeMap<u64, Site>,
    /// The variables, by key.
    pub objects: BTreeMap<u64, Object>,
    /// The kernels' mangled names.
    pub kernels: Vec<String>,
    /// The inlined calls that lead to sites, by key.
    pub calls: BTreeMap<u64, Call>,
    /// For the key of a site or a call in inlined code, that of the call which it came from.
    pub inlined_at: BTreeMap<u64, u64>,
}

/// The bytes are not an encoded [`Catalog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CatalogError;

impl fmt::Display for CatalogError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the image's table of checked accesses is damaged")
    }
}

impl std::error::Error for CatalogError {}

impl Catalog {
    /// Enters a call, which lies in the code of the call `outer`.
    pub fn add_call(&mut self, key: u64, call: Call, outer: Option<u64>) {
        self.calls.insert(key, call);
        self.inlined_at.extend(outer.map(|outer| (key, outer)));
    }

    /// The inlined calls that lead to a site, innermost first.
    pub fn callers(&self, site: u64) -> impl Iterator<Item = &Call> {
        let outer = |key: &u64| self.inlined_at.get(key).copied();
        std::iter::successors(outer(&site), outer)
            .map_while(|key| self.calls.get(&key))
            .take(CALLER_LIMIT)
    }

    /// The bytes to put in an image.
    pub fn encode(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.count(self.sites.len());
        for (&key, site) in &self.sites {
            writer.entry(key, site.access as u32, &site.function, &site.location);
        }
        writer.count(self.objects.len());
        for (&key, object) in &self.objects {
            writer.entry(key, object.space as u32, &object.name, &object.declared);
        }
        writer.count(self.kernels.len());
        self.kernels.iter().for_each(|name| writer.string(name));
        if !self.calls.is_empty() {
            writer.count(self.calls.len());
            for (&key, call) in &self.calls {
                writer.entry(key, 0, &call.function, &call.location);
            }
            writer.count(self.inlined_at.len());
            for (&inner, &outer) in &self.inlined_at {
                [inner, outer].write(&mut writer.body);
            }
        }
        [
            narrow(writer.indices.len()).to_bytes(),
            writer.strings,
            writer.body,
        ]
        .concat()
    }

    /// Reads what [`Catalog::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self, CatalogError> {
        Reader {
            rest: bytes,
            strings: Vec::new(),
        }
        .catalog()
        .ok_or(CatalogError)
    }
}

fn narrow(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

#[derive(Default)]
struct Writer<'a> {
    indices: HashMap<&'a str, usize>,
    strings: Vec<u8>,
    body: Vec<u8>,
}

impl<'a> Writer<'a> {
    fn count(&mut self, count: usize) {
        narrow(count).write(&mut self.body);
    }

    fn string(&mut self, text: &'a str) {
        let next = self.indices.len();
        let index = *self.indices.entry(text).or_insert(next);
        if index == next {
            narrow(text.len()).write(&mut self.strings);
            self.strings.extend(text.as_bytes());
        }
        self.count(index);
    }

    fn entry(&mut self, key: u64, kind: u32, name: &'a str, location: &'a Location) {
        key.write(&mut self.body);
        kind.write(&mut self.body);
        self.string(name);
        self.string(&location.file);
        [location.line, location.column].write(&mut self.body);
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    strings: Vec<&'a str>,
}

impl Reader<'_> {
    fn number<T: Plain>(&mut self) -> Option<T> {
        T::read(self.rest.split_off(..T::SIZE)?)
    }

    fn count(&mut self) -> Option<usize> {
        self.number::<u32>()?.try_into().ok()
    }

    fn string(&mut self) -> Option<String> {
        let index = self.count()?;
        self.strings.get(index).map(|&text| text.to_owned())
    }

    fn entry<K: Copy>(&mut self, kinds: &[K]) -> Option<(u64, K, String, Location)> {
        let key = self.number()?;
        let kind = *kinds.get(self.count()?)?;
        let (name, file) = (self.string()?, self.string()?);
        let [line, column] = self.number()?;
        Some((key, kind, name, Location { file, line, column }))
    }

    fn catalog(mut self) -> Option<Catalog> {
        for _ in 0..self.count()? {
            let length = self.count()?;
            self.strings
                .push(str::from_utf8(self.rest.split_off(..length)?).ok()?);
        }
        let mut catalog = Catalog::default();
        for _ in 0..self.count()? {
            let (key, access, function, location) = self.entry(&[Access::Read, Access::Write])?;
            catalog.sites.insert(
                key,
                Site {
                    access,
                    function,
                    location,
                },
            );
        }
        for _ in 0..self.count()? {
            let spaces = [Space::Global, Space::Constant, Space::Shared, Space::Local];
            let (key, space, name, declared) = self.entry(&spaces)?;
            catalog.objects.insert(
                key,
                Object {
                    name,
                    space,
                    declared,
                },
            );
        }
        for _ in 0..self.count()? {
            catalog.kernels.push(self.string()?);
        }
        if !self.rest.is_empty() {
            for _ in 0..self.count()? {
                let (key, (), function, location) = self.entry(&[()])?;
                catalog.calls.insert(key, Call { function, location });
            }
            for _ in 0..self.count()? {
                let [inner, outer] = self.number()?;
                catalog.inlined_at.insert(inner, outer);
            }
        }
        self.rest.is_empty().then_some(catalog)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Catalog {
        let location = Location {
            file: "é.cu".into(),
            line: 7,
            column: 3,
        };
        let site = Site {
            access: Access::Write,
            function: "k".into(),
            location: location.clone(),
        };
        let object = Object {
            name: "tile".into(),
            space: Space::Shared,
            declared: location,
        };
        Catalog {
            sites: [(9, site)].into(),
            objects: [(4, object)].into(),
            kernels: vec!["k".into()],
            ..Catalog::default()
        }
    }

    #[test]
    fn round_trips() {
        assert_eq!(Catalog::decode(&sample().encode()), Ok(sample()));
    }

    #[test]
    fn callers_come_innermost_first_and_a_circle_ends() {
        let mut catalog = sample();
        for (key, function, outer) in [(1, "outer", None), (2, "inner", Some(1))] {
            let (function, location) = (function.into(), Location::default());
            catalog.add_call(key, Call { function, location }, outer);
        }
        catalog.inlined_at.insert(9, 2);
        let mut read = Catalog::decode(&catalog.encode()).unwrap();
        let names = Vec::from_iter(read.callers(9).map(|call| &call.function));
        assert_eq!(names, ["inner", "outer"]);
        read.inlined_at.insert(1, 2);
        assert_eq!(read.callers(9).count(), CALLER_LIMIT);
    }

    #[test]
    fn cut_or_changed_bytes_never_give_the_same_catalog() {
        let bytes = sample().encode();
        for at in 0..bytes.len() {
            assert_eq!(Catalog::decode(&bytes[..at]), Err(CatalogError));
            let mut changed = bytes.clone();
            changed[at] ^= 0xff;
            assert_ne!(Catalog::decode(&changed), Ok(sample()));
        }
    }
}
