//! The one system call that the standard library lacks.

#![allow(unsafe_code)]

/// The CPU seconds of every descendant that has ended.
pub fn children_cpu_time() -> f64 {
    // SAFETY: all-zero bytes are a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
        .sum()
}
