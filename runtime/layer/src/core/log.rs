//! Where reports go: a standard stream or a file, as text or JSON.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use runtime_abi::layer::{Json, Options, with_process_id};

use super::colour;
use crate::errors::Error;
use crate::system::{Stream, warn};

/// The destinations of reports.
pub struct Log {
    text: Option<Destination>,
    json: Option<Destination>,
    wants_colour: bool,
}

enum Destination {
    Stream(Stream),
    /// Appended to, and made only when there is something to say. `%p` is still in the path.
    File(PathBuf),
}

impl Log {
    pub fn new(options: &Options) -> Result<Self> {
        let main = match &options.log_path {
            None => Destination::Stream(Stream::Error),
            Some(path) if path.as_os_str() == "stderr" => Destination::Stream(Stream::Error),
            Some(path) if path.as_os_str() == "stdout" => Destination::Stream(Stream::Output),
            Some(path) => Destination::file("log_path", path)?,
        };
        let (text, json) = match &options.json {
            Json::Off => (Some(main), None),
            Json::InLog => (None, Some(main)),
            Json::File(path) => (Some(main), Some(Destination::file("json", path)?)),
        };
        Ok(Self {
            text,
            json,
            wants_colour: colour::is_wanted(),
        })
    }

    pub fn report(&self, error: &Error) {
        if self.text.is_some() {
            self.note(&error.to_string());
        }
        if let Some(json) = &self.json {
            json.write(&format!("{}\n", error.to_json()));
        }
    }

    /// Writes a message to the text log, if there is one.
    pub fn note(&self, message: &str) {
        let text = format!("=={}=={message}\n", std::process::id());
        match &self.text {
            Some(Destination::Stream(stream)) if self.wants_colour && stream.is_terminal() => {
                stream.print(&colour::paint(&text));
            }
            Some(destination) => destination.write(&text),
            None => {}
        }
    }
}

impl Destination {
    /// Checks the folder now, not after hours, and pins the path against a later `chdir`.
    fn file(key: &str, path: &Path) -> Result<Self> {
        let path = std::path::absolute(path).with_context(|| format!("DEVSAN_OPTIONS: {key}"))?;
        let file = with_process_id(&path, std::process::id());
        ensure!(
            file.parent().is_some_and(Path::is_dir) && !file.is_dir(),
            "DEVSAN_OPTIONS: {key} must name a file in a folder that exists, not {}",
            file.display()
        );
        Ok(Self::File(path))
    }

    fn write(&self, text: &str) {
        let path = match self {
            Self::Stream(stream) => return stream.print(text),
            Self::File(path) => with_process_id(path, std::process::id()),
        };
        let file = File::options().append(true).create(true).open(&path);
        if let Err(error) = file.and_then(|mut file| file.write_all(text.as_bytes())) {
            // The system's own words for an error may need `malloc`, which a rescue must not call.
            warn(format!(
                "cannot write to {}: {}",
                path.display(),
                error.kind()
            ));
            Stream::Error.print(text);
        }
    }
}
