//! Remembers the program's calls by their stacks, and finds their lines when a report needs them.

use std::borrow::Borrow;
use std::ffi::CStr;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::errors::{Frame, HostCall};
use crate::names::readable;
use crate::system::lock;
use crate::system::modules::Place;
use crate::system::symbols::{Source, Symbols};

/// The most calls that are kept for being made again. A recursive program has no end of them.
const LIMIT: usize = 1 << 14;

/// How the symbols of SYCL's headers begin. A stack starts with the program's own code.
const SYCL: [&str; 2] = ["_ZN4sycl", "_ZNK4sycl"];

/// One call of a runtime, from one stack.
pub struct Call {
    function: String,
    pub callers: Box<[usize]>,
    /// Found at once, as a library may be closed before the report.
    places: Vec<Place>,
    stack: OnceLock<Arc<[Frame]>>,
    /// Twelve bits of a hash.
    pub family: u16,
}

impl Call {
    /// This reads the files of the stack's code, so hold no lock.
    pub fn describe(&self) -> HostCall {
        let stack = self.stack.get_or_init(|| {
            let (mut symbols, mut frames) = (Symbols::default(), Vec::new());
            for place in &self.places {
                let is_first = frames.is_empty();
                let is_in_header = |(symbol, _): &Source| {
                    is_first && SYCL.iter().any(|name| symbol.starts_with(name))
                };
                frames.extend(
                    symbols
                        .of_call(place)
                        .into_iter()
                        .skip_while(is_in_header)
                        .map(|(symbol, location)| Frame {
                            function: readable(&symbol),
                            location,
                            module: place.file.to_string_lossy().into_owned(),
                            offset: place.offset,
                        }),
                );
                if frames.last().is_some_and(|frame| frame.function == "main") {
                    break;
                }
            }
            frames.into()
        });
        HostCall {
            function: self.function.clone(),
            stack: Arc::clone(stack),
        }
    }
}

/// Makes a set of calls one that is asked by stack.
struct ByStack(Arc<Call>);

impl Borrow<[usize]> for ByStack {
    fn borrow(&self) -> &[usize] {
        &self.0.callers
    }
}

impl Hash for ByStack {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.callers.hash(state);
    }
}

impl PartialEq for ByStack {
    fn eq(&self, other: &Self) -> bool {
        self.0.callers == other.0.callers
    }
}

impl Eq for ByStack {}

#[derive(Default)]
pub struct Calls(Mutex<FxHashSet<ByStack>>);

impl Calls {
    /// The call of `function` that returns to `callers`.
    pub fn get(&self, function: &CStr, callers: &[usize]) -> Arc<Call> {
        let known = lock(&self.0).get(callers).map(|known| Arc::clone(&known.0));
        if let Some(known) = known.filter(|known| known.function.as_bytes() == function.to_bytes())
        {
            return known;
        }
        let call = Arc::new(Call {
            function: function.to_string_lossy().into_owned(),
            callers: callers.into(),
            places: Place::of_all(callers),
            stack: OnceLock::new(),
            family: (FxBuildHasher.hash_one(callers) >> 20 & 0xfff) as u16,
        });
        let mut all = lock(&self.0);
        if all.len() == LIMIT {
            all.clear();
        }
        all.replace(ByStack(Arc::clone(&call)));
        call
    }

    /// A library has gone, and another may get its addresses.
    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}
