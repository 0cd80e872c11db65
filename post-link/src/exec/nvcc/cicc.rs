//! Runs the real `cicc`, and adds the checks to the PTX that it has written.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use runtime_abi::layer::NVCC_GUARD;

use crate::exec::hook;
use crate::process::supervise;
use crate::rewrite::Source;

/// Names the folder of the real tool.
pub const REAL_VARIABLE: &str = "DEVICE_POST_LINK_CICC_PATH";

/// The options that nvcc will give to ptxas, one to a line.
pub const PTXAS_VARIABLE: &str = "DEVICE_POST_LINK_PTXAS_OPTIONS";

/// How the files begin by which each call is counted.
const CALL_PREFIX: &str = "called-";

/// How often the tool in `folder` has done its work.
pub fn calls(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| {
            entry
                .file_name()
                .as_bytes()
                .starts_with(CALL_PREFIX.as_bytes())
        })
        .count()
}

/// Does the job of `cicc`.
pub fn stand_in(args: Vec<OsString>) -> Result<ExitCode> {
    let variable = |name| {
        env::var_os(name).with_context(|| {
            format!("{name} is not set; call this only through `device-post-link exec nvcc`")
        })
    };
    let status = supervise::run(
        Command::new(Path::new(&variable(REAL_VARIABLE)?).join("cicc")).args(&args),
    )?;
    supervise::end_by_signal_if_due();
    if status != ExitCode::SUCCESS {
        return Ok(status);
    }
    let value = |option: &str| {
        args.windows(2)
            .rfind(|pair| pair[0] == option)
            .map(|pair| pair[1].as_os_str())
    };
    let main_file = value("--orig_src_path_name")
        .or(value("--orig_src_file_name"))
        .unwrap_or_default()
        .to_string_lossy();
    let own = hook::own_options()?;
    let source = Source {
        own: &own,
        main_file: &main_file,
        is_relocatable: args.iter().any(|arg| arg == "--device-c"),
    };

    let architecture = value("-arch")
        .unwrap_or_default()
        .to_string_lossy()
        .replace("compute_", "-arch=sm_");
    let ptxas = [
        vec!["ptxas".into(), architecture.into()],
        hook::lines_of(PTXAS_VARIABLE),
    ]
    .concat();
    let ptx = value("-o").context("cicc was given no -o; use nvcc of CUDA 12 or 13")?;
    (source.rewrite_file(ptx.as_ref(), &ptxas)).with_context(|| {
        format!("cannot check the device code of {main_file}; nvcc --keep saves its PTX")
    })?;
    if let Some(stub) = value("--stub_file_name").filter(|stub| Path::new(stub).exists()) {
        let append = || {
            File::options()
                .append(true)
                .open(stub)?
                .write_all(host_code(source.is_relocatable).as_bytes())
        };
        append().with_context(|| format!("cannot write {}", stub.display()))?;
    }
    tempfile::Builder::new()
        .prefix(CALL_PREFIX)
        .tempfile_in(variable("CICC_PATH")?)?
        .keep()?;
    Ok(status)
}

/// What the host's object gains.
fn host_code(is_relocatable: bool) -> String {
    // Without the loader or `run`, no kernel would be checked.
    let mut code = format!(
        "\nextern \"C\" __attribute__((visibility(\"default\"))) const char {NVCC_GUARD};\n\
         extern \"C\" __attribute__((weak, visibility(\"hidden\"))) const char __devsan_checked_by_nvcc = 1;\n\
         static const char *volatile __devsan_guard;\n\
         __attribute__((constructor)) static void __devsan_require_guard() {{ __devsan_guard = &{NVCC_GUARD}; }}\n"
    );
    // nvlink drops the kernels and variables that match no pattern in these sections.
    for section in ["KE", "KI", "DE", "DI"]
        .into_iter()
        .filter(|_| is_relocatable)
    {
        code += &format!(
            "__asm__(\".pushsection .nvHR{section},\\\"a\\\"\\n.asciz \\\"__devsan_*\\\"\\n.popsection\");\n"
        );
    }
    code
}
