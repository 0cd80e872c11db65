//! Carries the options for LLVM's back end and for ptxas from each compile to a sanitizing link,
//! where the machine code is made. The plugin records them in the unit's IR.

use crate::exec::jobs::Jobs;
use crate::process::message;
use device_llvm::inkwell::module::Module;
use device_pass::ir::prelude::*;
use indexmap::IndexMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

/// The named metadata that `pass/plugin/link_options.cpp` writes: the tool's name, then its words.
const LIST: &str = "devsan.link.options";
const LLVM: &str = "llvm";
const PTXAS: &str = "ptxas";
const REGISTER_LIMIT: &str = "maxrregcount";

/// The plugin's options that record what `jobs` would pass to the back end and to ptxas.
pub fn plugin_options(jobs: &Jobs) -> Vec<OsString> {
    let tools = [(LLVM, jobs.llvm_options()), (PTXAS, jobs.ptxas_options())];
    let mut options = Vec::new();
    for (tool, words) in tools {
        for (processor, word) in words {
            let start = format!("-devsan-link-option={},{tool},", processor.display());
            options.push(OsString::from_iter([start.as_ref(), word]));
        }
    }
    options
}

/// What the units of one image were compiled with.
#[derive(Debug, Default)]
pub struct Options {
    /// The values of `-mllvm`.
    pub llvm: Vec<OsString>,
    /// The arguments of ptxas.
    pub ptxas: Vec<OsString>,
}

impl Options {
    /// Takes the records out of a linked module.
    pub fn take_from(module: &Module<'_>, label: &str) -> Self {
        let records = module.named_list(LIST).unwrap_or_default();
        module.remove_named_list(LIST);
        let of = |tool: &str| {
            let units = records.iter().filter_map(|record| {
                let mut words = record.operands().filter_map(|word| word?.string());
                (words.next()? == tool.as_bytes()).then(|| words.collect())
            });
            let (words, conflicts) = merge(units.collect());
            for conflict in conflicts {
                message::warning(format_args!(
                    "{label}: its files were compiled with different values of one {tool} option, \
                     and checked code is generated for all at once, with {conflict}; \
                     give them the same value"
                ));
            }
            words
        };
        Self {
            llvm: of(LLVM),
            ptxas: of(PTXAS),
        }
    }

    /// As text, for another process.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (tag, words) in [(b'l', &self.llvm), (b'p', &self.ptxas)] {
            for word in words {
                bytes.extend([&[tag], word.as_bytes(), &[0]].concat());
            }
        }
        bytes
    }

    /// Reads what [`Self::encode`] gave.
    pub fn decode(bytes: &[u8]) -> Self {
        let tagged = |tag: u8| {
            let words = bytes.split(|byte| *byte == 0);
            words
                .filter_map(|word| Some(OsStr::from_bytes(word.strip_prefix(&[tag])?).into()))
                .collect()
        };
        Self {
            llvm: tagged(b'l'),
            ptxas: tagged(b'p'),
        }
    }
}

/// The options of all units, each once, and those for which the units disagree.
///
/// The first value wins, except that the lowest limit on registers does: it lets every kernel launch.
fn merge(units: Vec<Vec<&[u8]>>) -> (Vec<OsString>, Vec<String>) {
    let mut merged: IndexMap<String, (Vec<&[u8]>, bool)> = IndexMap::new();
    for unit in units {
        let mut own: IndexMap<String, Vec<&[u8]>> = IndexMap::new();
        for option in unit.chunk_by(|_, next| !next.starts_with(b"-")) {
            own.entry(name(option[0])).or_default().extend(option);
        }
        for (name, words) in own {
            let is_limit = name == REGISTER_LIMIT;
            let (chosen, differs) = merged.entry(name).or_insert((words.clone(), false));
            *differs |= spelled(chosen).trim_start_matches('-').replace(' ', "=")
                != spelled(&words).trim_start_matches('-').replace(' ', "=");
            if is_limit && last_number(&words) < last_number(chosen) {
                *chosen = words;
            }
        }
    }
    let conflicts = merged.values().filter(|(_, differs)| *differs);
    let words = merged.values().flat_map(|(words, _)| words);
    (
        words.map(|word| OsStr::from_bytes(word).into()).collect(),
        conflicts.map(|(words, _)| spelled(words)).collect(),
    )
}

/// An option's name, without dashes or value.
pub fn name(word: &[u8]) -> String {
    let word = String::from_utf8_lossy(word);
    let name = word.trim_start_matches('-').split('=').next();
    match name.unwrap_or_default() {
        "O0" | "O1" | "O2" | "O3" | "O4" | "opt-level" => "O".to_owned(),
        name => name.to_owned(),
    }
}

fn spelled(words: &[&[u8]]) -> String {
    String::from_utf8_lossy(&words.join(&b' ')).into_owned()
}

fn last_number(words: &[&[u8]]) -> u32 {
    let text = spelled(words);
    let value = text.rsplit([' ', '=']).next();
    value
        .and_then(|value| value.parse().ok())
        .unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(units: &[&str]) -> (String, Vec<String>) {
        let units = units
            .iter()
            .map(|unit| unit.split(' ').map(str::as_bytes).collect());
        let (words, conflicts) = merge(units.collect());
        (words.join(" ".as_ref()).into_string().unwrap(), conflicts)
    }

    #[test]
    fn each_option_comes_once() {
        assert_eq!(
            merged(&["-v --fmad false", "-fmad=false -x=1 -x=2", "-v"]),
            ("-v --fmad false -x=1 -x=2".to_owned(), Vec::new())
        );
    }

    #[test]
    fn the_lowest_register_limit_wins_and_otherwise_the_first_value() {
        let (words, conflicts) = merged(&["--maxrregcount=128 -O1", "-maxrregcount 32 -O3"]);
        assert_eq!(words, "-maxrregcount 32 -O1");
        assert_eq!(conflicts, ["-maxrregcount 32", "-O1"]);
    }
}
