//! How `inspect` shows the counts of accesses and the spares of a kernel.

use runtime_abi::sanitizer::{Counts, Outcome, Spare};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// In JSON, the totals and the count of each outcome.
#[derive(Clone, Copy)]
pub struct CountsView(pub Counts);

impl Serialize for CountsView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("total", &self.0.total())?;
        map.serialize_entry("unchecked", &self.0.unchecked())?;
        for outcome in Outcome::ALL {
            map.serialize_entry(outcome.key(), &self.0[outcome])?;
        }
        map.end()
    }
}

/// In JSON, one word.
#[derive(Clone, Copy)]
pub struct SpareView(pub Spare);

impl SpareView {
    /// What the text calls it.
    pub fn text(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self.0 {
            Spare::Registers64 => ("registers-64", "checked with at most 64 registers"),
            Spare::Registers32 => ("registers-32", "checked with at most 32 registers"),
            Spare::Unchecked => ("unchecked", "unchecked"),
            Spare::Independent => ("independent", "a mark that its blocks are independent"),
            Spare::Bounded => ("bounded", "a twin that is passed the bounds of heap blocks"),
            Spare::Proved => ("proved", "a copy for launches that are proved safe"),
        }
    }
}

impl Serialize for SpareView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.words().0)
    }
}
