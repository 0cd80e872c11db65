//! Turns a process that is ptxas into `device-post-link`, which runs it and then stores a checked form.

use std::env;
use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use runtime_abi::layer::run::{PTXAS_VARIABLE, STORE_VARIABLE, TOOL_VARIABLE};

/// nvcc sets this for its tools. Its code is checked only if it is built through `exec`.
const NVCC_VARIABLE: &str = "NVVMIR_LIBRARY_DIR";

/// glibc passes a constructor the arguments of `main`.
extern "C" fn start(count: c_int, words: *const *const c_char) {
    // SAFETY: there are so many, and each is a C string.
    let word =
        |index: usize| OsStr::from_bytes(unsafe { CStr::from_ptr(*words.add(index)) }.to_bytes());
    let is_ptxas = count > 1
        && Path::new(word(0))
            .file_name()
            .is_some_and(|name| name.as_bytes().starts_with(b"ptxas"));
    let is_set = |name| env::var_os(name).is_some();
    if !is_ptxas || !is_set(STORE_VARIABLE) || is_set(PTXAS_VARIABLE) || is_set(NVCC_VARIABLE) {
        return;
    }
    let error = match env::current_exe() {
        Ok(real) => Command::new(env::var_os(TOOL_VARIABLE).unwrap_or_default())
            .arg0("ptxas")
            .args((1..count as usize).map(word))
            .env(PTXAS_VARIABLE, real)
            .exec(),
        Err(error) => error,
    };
    eprintln!(
        "DeviceSanitizer: error: cannot run device-post-link in place of ptxas: {error}; keep {TOOL_VARIABLE} as `run` sets it"
    );
    std::process::exit(1);
}

#[used]
// SAFETY: the section holds functions of this type.
#[unsafe(link_section = ".init_array")]
static START: extern "C" fn(c_int, *const *const c_char) = start;
