//! The system calls behind child processes and limits.

#![allow(unsafe_code)]

use super::signals;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::ExitStatus;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

/// A forked process. Dropping it kills the process and waits for it.
pub struct Child(libc::pid_t);

impl Child {
    /// Runs `body` in a copy of this process, which exits with the result and runs no destructors.
    /// The copy is killed if this process dies. The process must have only one thread.
    pub fn spawn(body: impl FnOnce() -> u8) -> io::Result<Self> {
        let parent = std::process::id();
        // SAFETY: with one thread no lock can be held across the fork.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                // SAFETY: these calls change only this process's own settings.
                unsafe {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                    // A full file-size quota is then an error from `write`, like a full disk.
                    libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                }
                forbid_core_dump();
                signals::reset();
                if std::os::unix::process::parent_id() != parent {
                    exit_now(1);
                }
                match std::panic::catch_unwind(std::panic::AssertUnwindSafe(body)) {
                    Ok(code) => exit_now(code),
                    Err(_) => std::process::abort(),
                }
            }
            pid => Ok(Self(pid)),
        }
    }

    /// The process's id.
    pub fn id(&self) -> libc::pid_t {
        self.0
    }

    /// Waits for the process to end.
    pub fn wait(self) -> io::Result<ExitStatus> {
        let status = wait_for(self.0);
        std::mem::forget(self);
        status
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // SAFETY: the process has not been waited for, so its id is still its own.
        unsafe { libc::kill(self.0, libc::SIGKILL) };
        _ = wait_for(self.0);
    }
}

fn wait_for(pid: libc::pid_t) -> io::Result<ExitStatus> {
    let mut status = 0;
    // SAFETY: `status` outlives the call.
    while unsafe { libc::waitpid(pid, &mut status, 0) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(ExitStatus::from_raw(status))
}

/// Returns when a child has ended, and leaves it to be waited for.
pub fn await_end(child: u32) {
    let mut facts = std::mem::MaybeUninit::zeroed();
    // SAFETY: `facts` outlives the call, and is never read.
    while unsafe {
        libc::waitid(
            libc::P_PID,
            child,
            facts.as_mut_ptr(),
            libc::WEXITED | libc::WNOWAIT,
        )
    } == -1
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
}

/// The process that started this tool. Call it once before forking, so that children know it too.
pub fn caller_id() -> u32 {
    static CALLER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
    *CALLER.get_or_init(std::os::unix::process::parent_id)
}

/// Keeps this process from leaving a core file.
pub fn forbid_core_dump() {
    let none = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the record outlives the call.
    unsafe { libc::setrlimit(libc::RLIMIT_CORE, &none) };
}

/// Ends the process at once. Freeing a large module first would only cost time.
pub fn exit_now(code: u8) -> ! {
    _ = io::Write::flush(&mut io::stdout());
    // SAFETY: `_exit` has no precondition.
    unsafe { libc::_exit(code.into()) }
}

/// A counter that forked processes share. It is never freed.
pub fn shared_counter() -> io::Result<&'static AtomicUsize> {
    let (access, sharing) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_SHARED | libc::MAP_ANONYMOUS,
    );
    // SAFETY: a new anonymous mapping touches no other memory.
    let page = unsafe {
        libc::mmap(
            std::ptr::null_mut(),
            size_of::<AtomicUsize>(),
            access,
            sharing,
            -1,
            0,
        )
    };
    if page == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the page is aligned, zeroed and stays mapped.
    Ok(unsafe { &*page.cast() })
}

/// Waits until the file can be read or the time is up, and says whether it can.
pub fn wait_readable(file: &impl std::os::fd::AsRawFd, timeout: Duration) -> bool {
    let mut entry = libc::pollfd {
        fd: file.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: `entry` outlives the call.
    unsafe { libc::poll(&mut entry, 1, timeout.as_millis() as i32) > 0 }
}

/// Has the command's process killed if this one dies.
pub fn die_with_parent(command: &mut std::process::Command) {
    // SAFETY: the closure makes one system call, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
}

/// Limits on this process until the value is dropped. Past the time limit it gets `SIGXCPU`.
pub struct Limits([(libc::__rlimit_resource_t, libc::rlimit); 2]);

impl Limits {
    /// Allows this much more processor time, and this much memory in all.
    pub fn impose(time: Duration, memory: u64) -> Self {
        let mut used = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: `used` outlives the call.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut used) };
        let seconds = used.tv_sec as u64 + time.as_secs() + 1;
        Self(
            [(libc::RLIMIT_CPU, seconds), (libc::RLIMIT_DATA, memory)].map(|(resource, limit)| {
                let mut old = libc::rlimit {
                    rlim_cur: libc::RLIM_INFINITY,
                    rlim_max: libc::RLIM_INFINITY,
                };
                // SAFETY: both records outlive their calls.
                unsafe {
                    libc::getrlimit(resource, &mut old);
                    libc::setrlimit(
                        resource,
                        &libc::rlimit {
                            rlim_cur: limit.min(old.rlim_cur),
                            ..old
                        },
                    );
                }
                (resource, old)
            }),
        )
    }
}

impl Drop for Limits {
    fn drop(&mut self) {
        for (resource, old) in &self.0 {
            // SAFETY: the record outlives the call.
            unsafe { libc::setrlimit(*resource, old) };
        }
    }
}

/// The jobserver of the make or ninja that started this process. Call it before opening any file.
pub fn open_jobserver() -> Result<jobserver::Client, jobserver::FromEnvError> {
    // SAFETY: no file has been opened, so the numbers in MAKEFLAGS cannot name one of ours; the
    // crate also checks that they are pipes.
    unsafe { jobserver::Client::from_env_ext(true) }.client
}
