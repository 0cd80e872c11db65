//! Picks the job by the name the program was called under and by its first argument.

use device_post_link::exec::clang::left_kernels;
use device_post_link::{cache, exec, inspect, process, rewrite, run, step, verify};
use runtime_abi::layer::run::{PTXAS_VARIABLE, STORE_COMMAND};
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut args = env::args_os();
    let program = args.next().unwrap_or_default();
    let name = Path::new(&program)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    dispatch(&name, args.collect()).unwrap_or_else(|error| {
        process::message::error(error);
        ExitCode::FAILURE
    })
}

fn dispatch(name: &str, mut args: Vec<OsString>) -> anyhow::Result<ExitCode> {
    let is_clangs = args.first().is_some_and(|first| first == "-m64");
    if let Some(real) = env::var_os(left_kernels::PTXAS_VARIABLE).filter(|_| is_clangs) {
        return left_kernels::as_ptxas(&real, args);
    }
    match (name, args.first().and_then(|first| first.to_str())) {
        ("cicc", _) => exec::nvcc::stand_in(args),
        ("ptxas", _) => {
            run::store::as_ptxas(&env::var_os(PTXAS_VARIABLE).unwrap_or_default(), args)
        }
        (_, Some(STORE_COMMAND)) => run::store::from_input(),
        ("ld" | "ld.lld" | "lld" | "clang-nvlink-wrapper", _) => exec::clang::stand_in(name, args),
        ("clang-linker-wrapper", _) => exec::icpx::linker_wrapper(args),
        _ if cache::back_end::NAMES.contains(&name) => exec::icpx::back_end(name, args),
        ("sycl-post-link", _) => step::run_for_driver(exec::hook::post_link_args(args)?),
        (_, Some("exec")) => exec::run(args.split_off(1)),
        (_, Some("cache")) => cache::command::run(args.split_off(1)),
        (_, Some("run")) => run::run(args.split_off(1)),
        (_, Some("rewrite")) => rewrite::run(args.split_off(1)),
        (_, Some("verify")) => verify::run(args.split_off(1)),
        (_, Some("inspect")) => inspect::run(args.split_off(1)),
        _ => step::run(args),
    }
}
