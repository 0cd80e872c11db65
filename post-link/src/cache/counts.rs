//! The statistics of a cache folder.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How often one kind of result was looked for.
#[derive(Default, Deserialize, PartialEq, Serialize)]
pub struct Lookups {
    pub hits: u64,
    pub misses: u64,
}

#[derive(Default, Deserialize, PartialEq, Serialize)]
pub struct Counts {
    pub lookups: BTreeMap<String, Lookups>,
    /// How often each reason kept something from the cache.
    pub reasons: BTreeMap<String, u64>,
}

impl Counts {
    pub fn note(&mut self, kind: &str, is_hit: bool) {
        let lookups = self.lookups.entry(kind.to_owned()).or_default();
        *if is_hit {
            &mut lookups.hits
        } else {
            &mut lookups.misses
        } += 1;
    }

    pub fn add(&mut self, more: &Self) {
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        for (kind, more) in &more.lookups {
            let sum = self.lookups.entry(kind.clone()).or_default();
            add(&mut sum.hits, more.hits);
            add(&mut sum.misses, more.misses);
        }
        for (reason, &more) in &more.reasons {
            add(self.reasons.entry(reason.clone()).or_default(), more);
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let plural = |count: u64, ending| if count == 1 { "" } else { ending };
        let lookups = self
            .lookups
            .iter()
            .map(|(kind, &Lookups { hits, misses })| {
                format!(
                    "{kind}: {hits} hit{}, {misses} miss{}",
                    plural(hits, "s"),
                    plural(misses, "es")
                )
            });
        let reasons = self
            .reasons
            .iter()
            .map(|(reason, &count)| format!("{count} time{}: {reason}", plural(count, "s")));
        lookups.chain(reasons).collect()
    }
}
