//! The command line of the post-link step: LLVM's option syntax, turned into clap's.

mod definition;
pub mod words;

pub use definition::{Options, Output, SpecConstMode, SplitMode};

use crate::options::OwnOptions;
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Arg, Args, Command, CommandFactory, FromArgMatches, Parser};
use runtime_abi::names::printable;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::os::unix::ffi::OsStrExt;
use std::process::ExitCode;

/// A command line that has been read.
#[derive(Debug)]
pub enum Request {
    /// Post-link a module.
    Run(Box<Invocation>),
    /// A driver passed this word, which this tool does not know. The options are the known ones,
    /// and the input is a guess.
    HandOver(String, Box<Invocation>),
    /// Print this help or version text.
    Print(String),
}

/// The options of a run, and the words that ask another tool for the same.
#[derive(Debug)]
pub struct Invocation {
    /// What was asked for.
    pub options: Options,
    /// The arguments that Intel's tool knows too, as they were written.
    pub shared_args: Vec<OsString>,
    /// Those of them that say how to treat the code, and not which files to read and write.
    pub lowering_args: Vec<OsString>,
}

/// Who wrote a command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    /// A person, for whom an unknown option or value is a mistake.
    User,
    /// A compiler driver, which may be newer than this tool.
    Driver,
}

/// The options that name files or choose their form.
const FILE_OPTIONS: [&str; 4] = ["o", "out-dir", "device-lib-dir", "S"];

/// The definition of the post-link step's options.
pub fn command() -> Command {
    Options::command()
}

/// Reads the arguments of a command such as `exec`, and runs it. Help and mistakes are printed.
pub fn run_subcommand<A: Parser>(
    args: &[OsString],
    run: impl FnOnce(A) -> Result<ExitCode>,
) -> Result<ExitCode> {
    match A::try_parse_from(args) {
        Ok(parsed) => run(parsed),
        Err(message) => {
            message.print()?;
            Ok(ExitCode::from(u8::from(message.use_stderr())))
        }
    }
}

/// Reads the arguments, after expanding response files.
pub fn parse(args: Vec<OsString>, caller: Caller) -> Result<Request> {
    parse_from(words::expand(args)?, caller)
}

/// Reads a user's arguments in which response files have been expanded.
pub fn parse_words(words: Vec<OsString>) -> Result<Request> {
    parse_from(words, Caller::User)
}

fn parse_from(words: Vec<OsString>, caller: Caller) -> Result<Request> {
    let command = command();
    let mut line = Line::read(&command, words, caller)?;
    if line.unknown.is_some() {
        // An unknown option's value may pass for an input. Every driver puts the real one last.
        line.inputs = line.inputs.pop().into_iter().collect();
    }
    let matches = match command.try_get_matches_from(line.for_clap()?) {
        Err(error) if !error.use_stderr() => return Ok(Request::Print(error.to_string())),
        result => result.map_err(|error| {
            anyhow!(
                "{}",
                error.to_string().trim_start_matches("error: ").trim_end()
            )
        })?,
    };
    let invocation = Box::new(Invocation {
        options: Options::from_arg_matches(&matches)?,
        shared_args: line.shared,
        lowering_args: line.lowering,
    });
    if let Some(word) = line.unknown {
        return Ok(Request::HandOver(word, invocation));
    }
    if !matches.contains_id("ompoffload_link_entries") && !has_action(&invocation.options) {
        bail!("no actions specified; try --help for usage info");
    }
    check_combination(&invocation.options)?;
    Ok(Request::Run(invocation))
}

/// The words of a command line, sorted by their role.
#[derive(Default)]
struct Line {
    /// Each option as `--name` or `--name=value`.
    options: Vec<OsString>,
    inputs: Vec<OsString>,
    shared: Vec<OsString>,
    lowering: Vec<OsString>,
    /// The first option or value from a driver that this tool does not know.
    unknown: Option<String>,
}

impl Line {
    fn read(command: &Command, words: Vec<OsString>, caller: Caller) -> Result<Self> {
        let own = OwnOptions::augment_args(Command::new("own"));
        let mut line = Self::default();
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let bytes = word.as_bytes();
            let Some(option) = bytes
                .strip_prefix(b"--")
                .or(bytes.strip_prefix(b"-"))
                .filter(|_| word != "-")
            else {
                line.inputs.push(word.clone());
                line.shared.push(word);
                continue;
            };
            if option.is_empty() {
                line.inputs.extend(words.as_slice().iter().cloned());
                line.shared.extend([word].into_iter().chain(words));
                break;
            }
            let mut parts = option.splitn(2, |&byte| byte == b'=');
            let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
            if let Some(request) = help_or_version(&name) {
                return Ok(Self {
                    options: vec![request.into()],
                    ..Self::default()
                });
            }
            let Some(argument) = find(command, &name) else {
                ensure!(
                    caller == Caller::Driver,
                    "Unknown command line argument '{}'; try --help for the options",
                    word.display()
                );
                line.note_unknown(word.display());
                line.shared.push(word);
                continue;
            };
            let attached = parts.next().map(OsStr::from_bytes);
            let needs_value =
                argument.get_action().takes_values() && !argument.is_require_equals_set();
            let separate = if needs_value && attached.is_none() {
                Some(
                    words
                        .next()
                        .with_context(|| format!("the option -{name} needs a value; add one"))?,
                )
            } else {
                None
            };
            let (value, is_own) = (
                attached.or(separate.as_deref()),
                find(&own, &name).is_some(),
            );
            match value.filter(|_| caller == Caller::Driver && !is_own) {
                Some(value) if !takes(argument, value) => {
                    line.note_unknown(format_args!("-{name}={}", value.display()))
                }
                _ => line.add(argument, value)?,
            }
            if !is_own {
                let written = [word.clone()].into_iter().chain(separate);
                if !FILE_OPTIONS.contains(&&*name) {
                    line.lowering.extend(written.clone());
                }
                line.shared.extend(written);
            }
        }
        Ok(line)
    }

    fn note_unknown(&mut self, word: impl Display) {
        self.unknown
            .get_or_insert_with(|| printable(&word.to_string()).into_owned());
    }

    fn add(&mut self, argument: &Arg, value: Option<&OsStr>) -> Result<()> {
        let name = argument.get_long().unwrap_or_default();
        let mut word = OsString::from(format!("--{name}"));
        match value {
            Some(value) if argument.get_action().takes_values() => {
                word.extend([OsStr::new("="), value])
            }
            Some(value) => match switch_value(value) {
                Some(true) => {}
                Some(false) => {
                    self.options.retain(|earlier| *earlier != word);
                    return Ok(());
                }
                None => bail!(
                    "'{}' is no value for the switch -{name}; use true or false",
                    value.as_bytes().escape_ascii()
                ),
            },
            None => {}
        }
        self.options.push(word);
        Ok(())
    }

    fn for_clap(&self) -> Result<Vec<OsString>> {
        if let [first, second, ..] = &self.inputs[..] {
            bail!(
                "Too many positional arguments specified: '{}' and '{}'; give one linked module",
                first.display(),
                second.display()
            );
        }
        Ok([&self.options[..], &["--".into()], &self.inputs].concat())
    }
}

fn switch_value(value: &OsStr) -> Option<bool> {
    match value.as_bytes() {
        b"" | b"1" | b"true" | b"True" | b"TRUE" => Some(true),
        b"0" | b"false" | b"False" | b"FALSE" => Some(false),
        _ => None,
    }
}

/// Whether this is one of the values that the option knows.
fn takes(argument: &Arg, value: &OsStr) -> bool {
    if !argument.get_action().takes_values() {
        return switch_value(value).is_some();
    }
    let known = argument.get_possible_values();
    known.is_empty() || known.iter().any(|known| value == known.get_name())
}

fn find<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    let is_named = |argument: &&Arg| {
        argument.get_long() == Some(name)
            || argument
                .get_all_aliases()
                .is_some_and(|aliases| aliases.contains(&name))
    };
    command.get_arguments().find(is_named)
}

fn help_or_version(name: &str) -> Option<&'static str> {
    match name {
        "h" | "help-list" | "help-list-hidden" => Some("-h"),
        "help" | "help-hidden" => Some("--help"),
        "V" | "version" => Some("--version"),
        _ => None,
    }
}

/// The actions that need a table, with whether each is on.
fn table_actions(options: &Options) -> [(&'static str, bool); 8] {
    [
        ("split-esimd", options.split_esimd),
        ("symbols", options.symbols),
        ("properties", options.properties),
        ("emit-param-info", options.emit_param_info),
        ("emit-program-metadata", options.emit_program_metadata),
        ("emit-kernel-names", options.emit_kernel_names),
        ("emit-exported-symbols", options.emit_exported_symbols),
        ("emit-imported-symbols", options.emit_imported_symbols),
    ]
}

fn has_action(options: &Options) -> bool {
    table_actions(options).iter().any(|(_, on)| *on)
        || options.split.is_some()
        || options.spec_const.is_some()
        || options.device_globals
        || options.lower_esimd
        || options.ompoffload_make_globals_static
        || options.own.trim_debug_info
        || !options.own.sanitize.is_empty()
}

fn check_combination(options: &Options) -> Result<()> {
    if options.ir_output_only {
        let splits = (
            "split=",
            matches!(options.split, Some(SplitMode::Kernel | SplitMode::Source)),
        );
        let defaults = (
            "generate-device-image-default-spec-consts",
            options.default_spec_const_images,
        );
        if let Some((name, _)) = [splits]
            .into_iter()
            .chain(table_actions(options))
            .chain([defaults])
            .find(|(_, on)| *on)
        {
            bail!("-{name} can't be used with -ir-output-only; drop one of the two");
        }
    } else if options.ompoffload_link_entries.is_some()
        && options.split != Some(SplitMode::Kernel)
        && !options.split_esimd
    {
        bail!(
            "-ompoffload-link-entries can only be used with -ir-output-only or -split=kernel or -split-esimd"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(line: &str) -> Result<Box<Invocation>> {
        match parse_words(words::split(line.as_bytes()))? {
            Request::Run(invocation) => Ok(invocation),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn takes_one_dash_or_two_and_the_last_value() {
        let options =
            run("-split=auto --split kernel -symbols -properties --symbols=0 -O2 -Oz -- -in")
                .unwrap()
                .options;
        assert_eq!(options.split, Some(SplitMode::Kernel));
        assert!(options.properties && !options.symbols);
        assert_eq!(options.input, OsStr::new("-in"));
    }

    #[test]
    fn cuts_each_output_at_its_first_comma() {
        let options = run("-symbols -o - --o=t,a,b -o c, -o -x").unwrap().options;
        let outputs: Vec<_> = options
            .outputs
            .iter()
            .map(|o| (o.target.as_str(), o.path.to_str().unwrap()))
            .collect();
        assert_eq!(outputs, [("", "-"), ("t", "a,b"), ("", "c"), ("", "-x")]);
    }

    #[test]
    fn keeps_own_options_from_the_other_tool() {
        let invocation = run("--jobs 2 -O1 -sanitize=redzones -split auto --time in").unwrap();
        assert_eq!(invocation.shared_args, ["-O1", "-split", "auto", "in"]);
    }

    #[test]
    fn hands_over_what_only_a_driver_knows() {
        let read = |line: &str| parse(words::split(line.as_bytes()), Caller::Driver);
        for (args, unknown) in [
            ("-id-queries-range int -symbols", "-id-queries-range"),
            ("-split none -new", "-split=none"),
            ("-symbols=all", "-symbols=all"),
        ] {
            let line = format!("{args} -o t in");
            let Ok(Request::HandOver(word, invocation)) = read(&format!("--jobs 2 {line}")) else {
                panic!("{line}");
            };
            assert_eq!(word, unknown);
            assert_eq!(invocation.shared_args, words::split(line.as_bytes()));
            assert_eq!(invocation.options.input, OsStr::new("in"));
        }
        assert!(read("-symbols --sanitize=all in").is_err());
    }

    #[test]
    fn explains_bad_lines() {
        let lines = [
            "in",
            "-symbols=0 in",
            "-of in",
            "-sym in",
            "-symbols=yes in",
            "-split=none in",
            "-symbols -o",
            "-symbols a b",
            "-symbols --jobs=0",
            "-ir-output-only -split=kernel",
            "-ir-output-only -properties",
            "-ompoffload-link-entries in",
        ];
        let messages = lines.map(|line| format!("$ {line}\n{}\n", run(line).unwrap_err()));
        insta::assert_snapshot!(messages.join("\n"));
    }
}
