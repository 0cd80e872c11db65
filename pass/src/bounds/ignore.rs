//! The list of functions, files and variables to leave unchecked.
//!
//! A line is `fun:PATTERN`, `src:PATTERN` or `global:PATTERN`, as for clang's sanitizers.

use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use runtime_abi::names::{self, Form, Region};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The size from which a file is taken for something other than a list.
const SIZE_LIMIT: u64 = 16 << 20;

/// How much of a demangled name patterns are matched against.
const NAME_LIMIT: usize = 1 << 20;

/// What the user asked to leave unchecked.
#[derive(Clone, Debug, Default)]
pub struct IgnoreList {
    functions: GlobSet,
    files: GlobSet,
    variables: GlobSet,
}

impl IgnoreList {
    /// Reads and joins the lists in `paths`.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut patterns = Patterns::new();
        for path in paths {
            let path = path.as_ref();
            read_text(path)
                .and_then(|text| patterns.add(&text))
                .with_context(|| format!("cannot use the ignore list {}", path.display()))?;
        }
        patterns.build()
    }

    /// Parses the text of one list.
    pub fn parse(text: &str) -> Result<Self> {
        let mut patterns = Patterns::new();
        patterns.add(text)?;
        patterns.build()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.files.is_empty() && self.variables.is_empty()
    }

    /// Whether it names this function or its file.
    pub(super) fn has_code(&self, function: &str, file: &str) -> bool {
        has_name(&self.functions, function) || self.has_file(file)
    }

    /// Whether it names this variable.
    pub(super) fn has_variable(&self, name: &str) -> bool {
        has_name(&self.variables, name)
    }

    /// A pattern may leave out any folders at the front of the path.
    fn has_file(&self, file: &str) -> bool {
        let mut starts = file.match_indices('/').map(|(at, _)| at + 1).chain([0]);
        !file.is_empty() && starts.any(|start| self.files.is_match(&file[start..]))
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

fn has_name(patterns: &GlobSet, name: &str) -> bool {
    !patterns.is_empty()
        && spellings(name)
            .iter()
            .any(|spelling| patterns.is_match(spelling))
}

/// The ways in which a user may write a name that the compiler has mangled or added to.
fn spellings(name: &str) -> Vec<String> {
    let mut spellings = vec![name.to_owned()];
    // Copies are `f.1`, outlined regions `f.omp_outlined`, and C's static locals `f.x`.
    spellings.extend(
        name.split('.')
            .filter(|part| !part.is_empty())
            .map(str::to_owned),
    );
    let mut symbol = name.split('.').next().unwrap_or(name);
    if let Some(Region { function, .. }) = Region::of(symbol) {
        spellings.push(function.to_owned());
        symbol = function;
    }
    let demangled = |form| names::demangle(symbol, form, NAME_LIMIT);
    spellings.extend(demangled(Form::Full));
    if let Some(qualified) = demangled(Form::WithoutSignature) {
        spellings.extend(qualified.rsplit("::").next().map(str::to_owned));
        spellings.push(qualified);
    }
    spellings
}

struct Patterns {
    functions: GlobSetBuilder,
    files: GlobSetBuilder,
    variables: GlobSetBuilder,
}

impl Patterns {
    fn new() -> Self {
        Self {
            functions: GlobSet::builder(),
            files: GlobSet::builder(),
            variables: GlobSet::builder(),
        }
    }

    fn add(&mut self, text: &str) -> Result<()> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        for (index, line) in lines.flat_map(|line| line.split('\r')).enumerate() {
            self.add_line(line.trim())
                .with_context(|| format!("line {}", index + 1))?;
        }
        Ok(())
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let (kind, pattern) = line.split_once(':').unwrap_or_default();
        let set = match kind.trim_end() {
            "fun" => &mut self.functions,
            "src" => &mut self.files,
            "global" | "var" => &mut self.variables,
            _ => bail!(
                "{line:.80?} is not an entry; write fun:PATTERN, src:PATTERN or global:PATTERN"
            ),
        };
        let pattern = pattern.trim_start();
        if pattern.is_empty() {
            bail!("a pattern must follow \"{kind}:\"");
        }
        set.add(GlobBuilder::new(pattern).backslash_escape(true).build()?);
        Ok(())
    }

    fn build(self) -> Result<IgnoreList> {
        let build = |set: GlobSetBuilder| {
            set.build()
                .context("the ignore list has too many patterns; join some with *")
        };
        Ok(IgnoreList {
            functions: build(self.functions)?,
            files: build(self.files)?,
            variables: build(self.variables)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn a_function_is_found_under_each_spelling() {
        for pattern in [
            "_ZN2ns4stepEPi",
            "ns::step(int\\*)",
            "ns::step",
            "step",
            "ns::*",
        ] {
            let list = IgnoreList::parse(&format!("fun:{pattern}")).unwrap();
            assert!(list.has_code("_ZN2ns4stepEPi", ""), "{pattern}");
            assert!(!list.has_code("_Z5otherv", "") && !list.has_variable("_ZN2ns4stepEPi"));
        }
    }

    #[test]
    fn a_function_covers_its_target_regions() {
        let list = IgnoreList::parse("fun:solve_lower").unwrap();
        for tail in ["l12", "l12_omp_outlined", "l12.omp_outlined", "l12_debug__"] {
            assert!(list.has_code(&format!("__omp_offloading_fe00_1a_solve_lower_{tail}"), ""));
        }
        assert!(!list.has_code("__omp_offloading_fe00_1a_solve_l12", ""));
    }

    #[test]
    fn a_file_is_found_by_the_end_of_its_path() {
        let list =
            IgnoreList::parse("\u{feff}# old code\r\n\r\nsrc: légacy code/*.cu \r\n").unwrap();
        assert!(list.has_code("f", "/home/légacy code/deep/a.cu"));
        assert!(!list.has_code("f", "/home/not légacy code/a.cu"));
    }

    #[test]
    fn a_name_that_explodes_is_matched_by_its_start() {
        let symbol = testkit::exploding_symbol();
        assert!(
            IgnoreList::parse("fun:__f(A<*")
                .unwrap()
                .has_code(&symbol, "")
        );
        assert!(!IgnoreList::parse("fun:g").unwrap().has_code(&symbol, ""));
    }

    #[test]
    fn a_comment_ends_at_any_kind_of_line_break() {
        for end in ["\n", "\r\n", "\r"] {
            let list = IgnoreList::parse(&["# old", "global:table", ""].join(end)).unwrap();
            assert!(list.has_variable("table"), "{end:?}");
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        for line in ["type:int", "table", "fun:", "fun:[a"] {
            let error = IgnoreList::parse(&format!("fun:f\n{line}")).unwrap_err();
            assert!(format!("{error:#}").starts_with("line 2: "), "{error:#}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

        #[test]
        fn an_escaped_name_matches_itself(name in "(_Z|__omp_offloading_)?[a-zA-Z0-9_.é*\\[\\]{}?]{1,30}") {
            let escaped: String = name.chars().flat_map(|letter| ['\\', letter]).collect();
            let list = IgnoreList::parse(&format!("global:{escaped}")).unwrap();
            prop_assert!(list.has_variable(&name));
        }
    }
}
