//! Runs a program so that what it prints can be kept, and shown in one piece.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};

use super::message;

/// What a program printed.
#[derive(Clone, Default)]
pub struct Messages {
    /// Its standard output.
    pub out: Vec<u8>,
    /// Its standard error.
    pub error: Vec<u8>,
}

impl Messages {
    /// Adds what was printed later.
    pub fn append(&mut self, later: &Self) {
        self.out.extend(&later.out);
        self.error.extend(&later.error);
    }

    /// Prints them as the program did.
    pub fn print(&self) {
        message::relay(&self.out, &self.error);
    }
}

/// How a program ended. The default is a silent success.
#[derive(Default)]
pub struct Ran {
    /// Its status.
    pub status: ExitStatus,
    /// What it printed.
    pub messages: Messages,
}

/// Has `run` run the command to its end.
pub fn capture(
    command: &mut Command,
    run: impl FnOnce(&mut Command) -> Result<ExitStatus>,
) -> Result<Ran> {
    let advice = "cannot keep a tool's messages; free some space, or set TMPDIR";
    let pair = || {
        tempfile::tempfile()
            .and_then(|file| Ok((file.try_clone()?, file)))
            .context(advice)
    };
    let ((to_out, out), (to_error, error)) = (pair()?, pair()?);
    let status = run(command.stdout(to_out).stderr(to_error))?;
    let read = |mut file: File| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
        io::Result::Ok(bytes)
    };
    let messages = Messages {
        out: read(out).context(advice)?,
        error: read(error).context(advice)?,
    };
    Ok(Ran { status, messages })
}
