//! The run-time options in `DEVSAN_OPTIONS`: `key=value:key=value`.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// The environment variable that holds the options.
pub const OPTIONS_VARIABLE: &str = "DEVSAN_OPTIONS";

const KEYS: &str = "halt_on_error, exitcode, log_path, json, strict_roots, trace, cupti_path";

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
    /// The file for reports, in place of standard error.
    pub log_path: Option<PathBuf>,
    /// The form of reports.
    pub json: Json,
    /// Also report a looked-up pointer that strays into another known variable.
    pub strict_roots: bool,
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
    /// Parses the variable's value. A value in quotes may hold colons; the last of a key wins.
    pub fn parse(text: &[u8]) -> Result<Self, OptionsError> {
        let mut options = Self::default();
        let mut rest = text.trim_ascii();
        while !rest.is_empty() {
            let (item, after) = next_item(rest)?;
            if let Some((key, value)) = item {
                options.set(key, value)?;
            }
            rest = after.trim_ascii();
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
            b"exitcode" => {
                let number = str::from_utf8(value)
                    .ok()
                    .and_then(|text| text.parse().ok());
                self.exitcode = number.ok_or_else(|| wrong("a number from 0 to 255"))?;
            }
            b"json" => {
                self.json = match flag() {
                    Ok(true) => Json::InLog,
                    Ok(false) => Json::Off,
                    Err(_) if value.iter().any(|byte| b"./".contains(byte)) => Json::File(path()?),
                    Err(_) => return Err(wrong("0, 1, or a path with a dot or slash in it")),
                }
            }
            b"log_path" => self.log_path = Some(path()?),
            b"trace" => self.trace = Some(path()?),
            b"cupti_path" => self.cupti_path = Some(path()?),
            _ => {
                return Err(OptionsError(format!(
                    "unknown key {}; the keys are {KEYS}",
                    shown(key)
                )));
            }
        }
        Ok(())
    }
}

type Item<'a> = Option<(&'a [u8], &'a [u8])>;

/// Splits off the first `key=value`, or an empty item, and gives what follows its colon.
fn next_item(text: &[u8]) -> Result<(Item<'_>, &[u8]), OptionsError> {
    let (item, after) = split_at_first(text, b':').unwrap_or((text, &[]));
    if item.is_empty() {
        return Ok((None, after));
    }
    let Some((key, value)) = split_at_first(item, b'=') else {
        return Err(OptionsError(format!(
            "{} is not key=value; put a value that holds a colon in quotes",
            shown(item)
        )));
    };
    let [quote @ (b'"' | b'\''), ..] = value else {
        return Ok((Some((key, value.trim_ascii_end())), after));
    };
    match split_at_first(&text[key.len() + 2..], *quote) {
        Some((value, after @ ([] | [b':', ..]))) => Ok((Some((key, value)), after)),
        _ => Err(OptionsError(format!(
            "the value of {} must end with its quote",
            shown(key)
        ))),
    }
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
            :trace=t \xff.json:cupti_path=x=y\r\n";
        let expected = Options {
            halt_on_error: false,
            exitcode: 7,
            log_path: Some("a:b".into()),
            json: Json::InLog,
            strict_roots: true,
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
    fn mistakes_are_named() {
        for (text, expected) in [
            ("halt=1", "unknown key `halt`; the keys are halt_on_error"),
            ("trace", "`trace` is not key=value"),
            ("trace=", "`trace` must be a path"),
            ("exitcode=256", "from 0 to 255, not `256`"),
            ("json=yes", "`json` must be 0, 1, or a path"),
            ("strict_roots=2", "must be 0 or 1"),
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
