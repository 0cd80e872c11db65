//! The run-time options in `DEVSAN_OPTIONS`: each `key=value`, parted by colons, commas or spaces.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The environment variable that holds the options.
pub const OPTIONS_VARIABLE: &str = "DEVSAN_OPTIONS";

const KEYS: [&str; 10] = [
    "halt_on_error",
    "exitcode",
    "log_path",
    "json",
    "strict_roots",
    "detect_leaks",
    "quarantine_size_mb",
    "prove_launches",
    "trace",
    "cupti_path",
];

/// Whether and where reports are written as JSON, one object a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Json {
    /// Text only.
    Off,
    /// JSON in place of text.
    InLog,
    /// Text as usual, and JSON in this file.
    File(PathBuf),
}

/// The parsed options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// Stop the program at the first synchronisation point that finds a report.
    pub halt_on_error: bool,
    /// The exit status after a report.
    pub exitcode: u8,
    /// The file for reports, in place of standard error; or `stdout` or `stderr`.
    pub log_path: Option<PathBuf>,
    /// The form of reports.
    pub json: Json,
    /// Also report a looked-up pointer that strays from one variable or block into another.
    pub strict_roots: bool,
    /// At exit, report the blocks that were never freed.
    pub detect_leaks: bool,
    /// How many MiB of freed blocks each device keeps from being used again.
    pub quarantine_size_mb: u32,
    /// Leave out the checks of a CUDA launch that can be proved to pass.
    pub prove_launches: bool,
    /// The file for a trace.
    pub trace: Option<PathBuf>,
    /// The CUPTI library, or its folder.
    pub cupti_path: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            halt_on_error: true,
            exitcode: 1,
            log_path: None,
            json: Json::Off,
            strict_roots: false,
            detect_leaks: false,
            quarantine_size_mb: 256,
            prove_launches: true,
            trace: None,
            cupti_path: None,
        }
    }
}

/// What is wrong with an option, and how to write it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionsError(String);

impl fmt::Display for OptionsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{OPTIONS_VARIABLE}: {}", self.0)
    }
}

impl std::error::Error for OptionsError {}

impl Options {
    /// Parses the variable's value. A value in quotes may hold any separator; the last of a key wins.
    pub fn parse(text: &[u8]) -> Result<Self, OptionsError> {
        let mut options = Self::default();
        let mut rest = skip_separators(text);
        while !rest.is_empty() {
            let item = first_item(rest)?;
            options.set(item.key, item.value)?;
            rest = skip_separators(item.rest);
        }
        Ok(options)
    }

    fn set(&mut self, key: &[u8], value: &[u8]) -> Result<(), OptionsError> {
        let wrong = |wanted: &str| {
            OptionsError(format!(
                "{} must be {wanted}, not {}",
                shown(key),
                shown(value)
            ))
        };
        let flag = || match value {
            b"1" | b"true" => Ok(true),
            b"0" | b"false" => Ok(false),
            _ => Err(wrong("0 or 1")),
        };
        let path = || match value {
            [] => Err(wrong("a path")),
            _ => Ok(PathBuf::from(OsStr::from_bytes(value))),
        };
        match key {
            b"halt_on_error" => self.halt_on_error = flag()?,
            b"strict_roots" => self.strict_roots = flag()?,
            b"detect_leaks" => self.detect_leaks = flag()?,
            b"prove_launches" => self.prove_launches = flag()?,
            b"exitcode" => {
                self.exitcode = number(value).ok_or_else(|| wrong("a number from 0 to 255"))?;
            }
            b"quarantine_size_mb" => {
                self.quarantine_size_mb =
                    number(value).ok_or_else(|| wrong("a whole number of MiB"))?;
            }
            b"json" => {
                self.json = match flag() {
                    Ok(true) => Json::InLog,
                    Ok(false) => Json::Off,
                    Err(_) if looks_like_path(value) => Json::File(path()?),
                    Err(_) => return Err(wrong("0, 1, or a path with a dot or slash in it")),
                }
            }
            b"log_path" => self.log_path = Some(path()?),
            b"trace" => self.trace = Some(path()?),
            b"cupti_path" => self.cupti_path = Some(path()?),
            _ => {
                return Err(OptionsError(format!(
                    "unknown key {}; the keys are {}",
                    shown(key),
                    KEYS.join(", ")
                )));
            }
        }
        Ok(())
    }
}

fn number<T: FromStr>(value: &[u8]) -> Option<T> {
    str::from_utf8(value).ok()?.parse().ok()
}

/// Whether a byte may part options, as a colon always does.
fn is_gap(byte: &u8) -> bool {
    *byte == b',' || byte.is_ascii_whitespace()
}

fn skip_separators(text: &[u8]) -> &[u8] {
    let is_separator = |byte: &&u8| **byte == b':' || is_gap(byte);
    &text[text.iter().take_while(is_separator).count()..]
}

/// One `key=value`, and the text that follows it.
struct Item<'a> {
    key: &'a [u8],
    value: &'a [u8],
    rest: &'a [u8],
}

fn first_item(text: &[u8]) -> Result<Item<'_>, OptionsError> {
    let part = split_at_first(text, b':').map_or(text, |(part, _)| part);
    let Some((key, value)) = split_at_first(part, b'=') else {
        return Err(OptionsError(format!(
            "{} is not key=value; put a value that holds a colon in quotes",
            shown(part)
        )));
    };
    let after_key = &text[key.len() + 1..];
    let [quote @ (b'"' | b'\''), quoted @ ..] = after_key else {
        let value = unquoted_value(key, value);
        let rest = &after_key[value.len()..];
        return Ok(Item { key, value, rest });
    };
    match split_at_first(quoted, *quote) {
        Some((value, rest)) if rest.is_empty() || skip_separators(rest) != rest => {
            Ok(Item { key, value, rest })
        }
        _ => Err(OptionsError(format!(
            "the value of {} must end with its quote",
            shown(key)
        ))),
    }
}

/// The value at the start of `text`. A comma or space ends a path only if a known key follows.
fn unquoted_value<'a>(key: &[u8], text: &'a [u8]) -> &'a [u8] {
    let is_key = |key: &[u8]| KEYS.iter().any(|known| known.as_bytes() == key);
    let starts_item = |text| split_at_first(text, b'=').is_some_and(|(key, _)| is_key(key));
    let mut gaps = (0..text.len()).filter(|&at| is_gap(&text[at]));
    let end = gaps.find(|&at| starts_item(skip_separators(&text[at..])));
    let value = text[..end.unwrap_or(text.len())].trim_ascii_end();
    match key {
        b"log_path" | b"trace" | b"cupti_path" => value,
        b"json" if looks_like_path(value) => value,
        _ => value.split(is_gap).next().unwrap_or_default(),
    }
}

fn looks_like_path(value: &[u8]) -> bool {
    value.iter().any(|byte| b"./".contains(byte))
}

fn split_at_first(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

fn shown(text: &[u8]) -> String {
    format!("`{}`", String::from_utf8_lossy(text).escape_debug())
}

/// Puts the process id in place of each `%p`.
pub fn with_process_id(path: &Path, process: u32) -> PathBuf {
    let mut expanded = Vec::new();
    let mut rest = path.as_os_str().as_bytes();
    loop {
        rest = match rest {
            [] => return OsStr::from_bytes(&expanded).into(),
            [b'%', b'p', after @ ..] => {
                expanded.extend(process.to_string().bytes());
                after
            }
            [byte, after @ ..] => {
                expanded.push(*byte);
                after
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_read() {
        let text = b"halt_on_error=0:exitcode=7::log_path='a:b':json=1: strict_roots=true\
            :detect_leaks=1,quarantine_size_mb=0:prove_launches=0:trace=t \xff.json:cupti_path=x=y\r\n";
        let expected = Options {
            halt_on_error: false,
            exitcode: 7,
            log_path: Some("a:b".into()),
            json: Json::InLog,
            strict_roots: true,
            detect_leaks: true,
            quarantine_size_mb: 0,
            prove_launches: false,
            trace: Some(OsStr::from_bytes(b"t \xff.json").into()),
            cupti_path: Some("x=y".into()),
        };
        assert_eq!(Options::parse(text), Ok(expected));
        assert_eq!(Options::parse(b""), Ok(Options::default()));
        assert_eq!(
            Options::parse(b"json=r.json").unwrap().json,
            Json::File("r.json".into())
        );
    }

    #[test]
    fn commas_and_spaces_part_options_as_colons_do() {
        let items = [
            "exitcode=7",
            "log_path=a.txt",
            "json=1",
            "trace='t, json=0'",
            "cupti_path=/c",
            "json=r.json",
            "halt_on_error=0",
        ];
        let expected = Options::parse(items.join(":").as_bytes()).unwrap();
        assert_eq!(expected.trace, Some("t, json=0".into()));
        for gap in [",", " ", "\t", "\r\n", ", ", " : ", ",,"] {
            let text = format!("{gap}{}{gap}", items.join(gap));
            assert_eq!(
                Options::parse(text.as_bytes()),
                Ok(expected.clone()),
                "{text}"
            );
        }
        let typo = Options::parse(b"json=1,halt=0").unwrap_err().to_string();
        assert!(typo.contains("unknown key `halt`"), "{typo}");
    }

    #[test]
    fn a_path_keeps_its_commas_and_spaces() {
        for path in [
            "my logs/a",
            "a,b/c,",
            "runs/n=1,m=2 k=3",
            "./a,trace",
            " a.b",
        ] {
            let text = format!("log_path={path}:json={path}:trace={path}");
            let options = Options::parse(text.as_bytes()).unwrap();
            assert_eq!(options.log_path, Some(path.into()));
            assert_eq!(options.json, Json::File(path.into()));
            assert_eq!(options.trace, Some(path.into()));
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, expected) in [
            ("halt=1", "unknown key `halt`; the keys are halt_on_error"),
            ("trace", "`trace` is not key=value"),
            ("trace=", "`trace` must be a path"),
            ("exitcode=256", "from 0 to 255, not `256`"),
            ("json=yes", "`json` must be 0, 1, or a path"),
            ("strict_roots=2", "must be 0 or 1"),
            ("quarantine_size_mb=-1", "must be a whole number of MiB"),
            ("trace='a", "must end with its quote"),
            ("trace='a'b", "must end with its quote"),
        ] {
            let message = Options::parse(text.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }

    #[test]
    fn any_short_text_gives_a_path_from_the_text_or_a_one_line_error() {
        let parts = ["trace", "=", ":", "'", "\"", " ", "\n", "x"];
        for number in 0..parts.len().pow(6) {
            let text: String = (0..6)
                .map(|place| parts[number >> (3 * place) & 7])
                .collect();
            match Options::parse(text.as_bytes()) {
                Ok(options) => {
                    assert!(
                        options
                            .trace
                            .is_none_or(|path| text.contains(path.to_str().unwrap()))
                    );
                }
                Err(error) => assert!(!error.to_string().contains('\n')),
            }
        }
    }

    #[test]
    fn the_process_id_replaces_every_mark() {
        assert_eq!(
            with_process_id(Path::new("%p/a%.%p"), 42),
            Path::new("42/a%.42")
        );
    }
}
