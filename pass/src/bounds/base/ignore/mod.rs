//! The list of functions, files and variables to leave unchecked.
//!
//! As in clang, the last matching entry of each prefix decides, and code is unchecked if any prefix
//! says so.

mod spellings;
mod syntax;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail};
use globset::{GlobSet, GlobSetBuilder};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use syntax::{Entry, List, Prefix};

/// The size from which a file is taken for something other than a list.
const SIZE_LIMIT: u64 = 16 << 20;

/// What the user asked to leave unchecked.
#[derive(Clone, Debug, Default)]
pub struct IgnoreList {
    functions: Patterns,
    files: Patterns,
    main_files: Patterns,
    variables: Patterns,
    /// The last `fun:PATTERN=sanitize` that may need more than a function's bare name to match.
    last_qualified_exemption: Option<usize>,
    warnings: Vec<String>,
}

impl IgnoreList {
    /// Reads and joins the lists in `paths`. A later list overrides an earlier one.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut all = List::default();
        for path in paths {
            let name = path.as_ref().display();
            let list = read_text(path.as_ref())
                .and_then(|text| syntax::parse(&text))
                .with_context(|| format!("cannot use the ignore list {name}"))?;
            all.entries.extend(list.entries);
            let named = |warning| format!("the ignore list {name}: {warning}");
            all.warnings.extend(list.warnings.into_iter().map(named));
        }
        Self::new(all)
    }

    /// Parses the text of one list.
    pub fn parse(text: &str) -> Result<Self> {
        Self::new(syntax::parse(text)?)
    }

    fn new(List { entries, warnings }: List) -> Result<Self> {
        let of = |prefix| entries.iter().filter(move |entry| entry.prefix == prefix);
        let is_qualified = |entry: &Entry| {
            let is_sign = |letter: char| letter.is_ascii_digit() || ":(<".contains(letter);
            entry.pattern.glob().contains(is_sign) || entry.pattern.glob().contains("_Z")
        };
        Ok(Self {
            functions: Patterns::new(of(Prefix::Function))?,
            files: Patterns::new(of(Prefix::File))?,
            main_files: Patterns::new(of(Prefix::MainFile))?,
            variables: Patterns::new(of(Prefix::Variable))?,
            last_qualified_exemption: (of(Prefix::Function).enumerate())
                .filter_map(|(index, entry)| {
                    (entry.exempts && is_qualified(entry)).then_some(index)
                })
                .last(),
            warnings,
        })
    }

    /// The lines that were accepted but cannot be followed, each with its place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether it lists nothing.
    pub fn is_empty(&self) -> bool {
        [
            &self.functions,
            &self.files,
            &self.main_files,
            &self.variables,
        ]
        .iter()
        .all(|patterns| patterns.set.is_empty())
    }

    /// Whether a whole function is unchecked. It is not if `=sanitize` names code that was inlined
    /// into it; `sources` gives the function and the file in which each instruction was written.
    pub fn has_function(
        &self,
        symbol: &str,
        file: &str,
        main_file: &str,
        sources: impl FnOnce() -> Vec<(String, String)>,
    ) -> bool {
        if self
            .main_files
            .last_for_path(main_file)
            .is_some_and(Match::lists)
        {
            return true;
        }
        let by_name = self
            .functions
            .last_for_name(symbol)
            .is_some_and(Match::lists);
        let by_file = self.files.last_for_path(file).is_some_and(Match::lists);
        if !by_name && !by_file {
            return false;
        }
        if by_name && !self.functions.has_exemptions || by_file && !self.files.has_exemptions {
            return true;
        }
        let exempts = |found: Option<Match>| found.is_some_and(|found| found.exempts);
        let mut sources = sources();
        sources.sort_unstable();
        sources.dedup();
        !sources.iter().any(|(name, file)| {
            (!by_name || exempts(self.functions.last_for_name(name)))
                && (!by_file || exempts(self.files.last_for_path(file)))
        })
    }

    /// Whether it names the function or the file in which debug information puts an instruction.
    pub fn has_code(&self, function: &str, file: &str) -> bool {
        // `-gline-tables-only` records `ns::f(int)` as `f`, which `fun:ns::f=sanitize` may mean.
        let is_final = |found: Match| {
            function.starts_with("_Z") || self.last_qualified_exemption < Some(found.index)
        };
        (self.functions.last_for_name(function))
            .is_some_and(|found| found.lists() && is_final(found))
            || self.files.last_for_path(file).is_some_and(Match::lists)
    }

    /// Whether it names this variable.
    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.last_for_name(name).is_some_and(Match::lists)
    }
}

fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == SIZE_LIMIT {
        bail!(
            "it has {} MiB or more; name a text file with one pattern on each line",
            SIZE_LIMIT >> 20
        );
    }
    String::from_utf8(bytes).context("it is not text; save it as UTF-8")
}

/// The entries of one prefix, in their order.
#[derive(Clone, Debug, Default)]
struct Patterns {
    set: GlobSet,
    exempts: Vec<bool>,
    has_exemptions: bool,
}

/// An entry that matches.
#[derive(Clone, Copy)]
struct Match {
    index: usize,
    exempts: bool,
}

impl Match {
    fn lists(self) -> bool {
        !self.exempts
    }
}

impl Patterns {
    fn new<'a>(entries: impl Iterator<Item = &'a Entry>) -> Result<Self> {
        let (mut set, mut exempts) = (GlobSetBuilder::new(), Vec::new());
        for entry in entries {
            set.add(entry.pattern.clone());
            exempts.push(entry.exempts);
        }
        Ok(Self {
            set: (set.build())
                .context("the ignore list has too many patterns; join some with *")?,
            has_exemptions: exempts.contains(&true),
            exempts,
        })
    }

    fn last_for_name(&self, name: &str) -> Option<Match> {
        if self.set.is_empty() {
            return None;
        }
        self.last(spellings::of_name(name).iter().map(String::as_str))
    }

    fn last_for_path(&self, path: &str) -> Option<Match> {
        self.last(spellings::of_path(path))
    }

    fn last<'a>(&self, spellings: impl Iterator<Item = &'a str>) -> Option<Match> {
        let index = spellings.flat_map(|text| self.set.matches(text)).max()?;
        Some(Match {
            index,
            exempts: self.exempts[index],
        })
    }
}
