//! The jobserver's tokens. The guard holds them for its child, since only the guard is sure to
//! outlive a crash or a request to stop, and to give them back.

use super::sys;
use jobserver::{Acquired, Client, FromEnvErrorKind, HelperThread};
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::thread::{self, JoinHandle};

/// The jobserver, if it could be opened.
static CLIENT: OnceLock<Client> = OnceLock::new();
/// In a guarded process, its line to the guard.
static LINE: OnceLock<UnixStream> = OnceLock::new();

/// The jobserver of the make or ninja that started this process.
pub struct Jobserver(());

/// The jobserver that the environment names. Call it before opening any file.
///
/// One that cannot be opened grants nothing: make closes it for a recipe without `+`, and counts
/// that recipe as one job.
pub fn inherited_jobserver() -> Option<Jobserver> {
    match sys::open_jobserver() {
        Ok(client) => _ = CLIENT.set(client),
        Err(error) => {
            if let FromEnvErrorKind::NoEnvVar | FromEnvErrorKind::NoJobserver = error.kind() {
                return None;
            }
        }
    }
    Some(Jobserver(()))
}

impl Jobserver {
    /// A thread that waits for each token that is asked of it, and gives it to `receive`.
    pub(super) fn lender(
        &self,
        receive: impl FnMut(io::Result<Acquired>) + Send + 'static,
    ) -> Option<HelperThread> {
        CLIENT.get()?.clone().into_helper_thread(receive).ok()
    }

    /// Takes up to `wanted` of the tokens that are free right now. Hold one loan at a time.
    pub(super) fn borrow(&self, wanted: usize) -> Loan {
        Loan(if wanted == 0 { 0 } else { ask_guard(wanted) })
    }
}

/// Tokens that the guard holds until this is dropped.
pub(super) struct Loan(usize);

impl Loan {
    pub fn tokens(&self) -> usize {
        self.0
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if self.0 != 0 {
            ask_guard(0);
        }
    }
}

/// Asks the guard to hold so many tokens in all, and returns how many it holds.
fn ask_guard(wanted: usize) -> usize {
    let ask = |line| send(line, wanted).and_then(|()| receive(line)).ok();
    LINE.get().and_then(ask).unwrap_or(0)
}

fn send(mut line: &UnixStream, count: usize) -> io::Result<()> {
    line.write_all(&count.to_ne_bytes())
}

fn receive(mut line: &UnixStream) -> io::Result<usize> {
    let mut bytes = [0; size_of::<usize>()];
    line.read_exact(&mut bytes)?;
    Ok(usize::from_ne_bytes(bytes))
}

/// Both ends of the line between a guard and its child, before the fork.
pub(super) struct Line {
    guard: UnixStream,
    child: UnixStream,
}

impl Line {
    /// Gives nothing if there is no jobserver, or if an outer guard serves this process.
    pub fn new() -> Option<Self> {
        CLIENT.get().filter(|_| LINE.get().is_none())?;
        let (guard, child) = UnixStream::pair().ok()?;
        Some(Self { guard, child })
    }

    /// Keeps the child's end.
    pub fn enter_child(self) {
        _ = LINE.set(self.child);
    }

    /// Serves the child on a thread, which returns all tokens when the child and its workers have gone.
    pub fn serve(self) -> Option<JoinHandle<()>> {
        let (line, client) = (self.guard, CLIENT.get()?);
        let serve = move || {
            let mut held: Vec<Acquired> = Vec::new();
            while let Ok(wanted) = receive(&line) {
                held.truncate(wanted);
                held.extend((held.len()..wanted).map_while(|_| client.try_acquire().ok()?));
                _ = send(&line, held.len());
            }
        };
        thread::Builder::new().spawn(serve).ok()
    }
}
