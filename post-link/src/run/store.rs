//! Stores the checked forms of what a program compiles under `run`.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use device_container::code::registers;
use runtime_abi::layer::run::{Store, Stored};

use crate::exec::hook;
use crate::process::supervise;
use crate::rewrite::{self, PtxasArgs, Source};
use crate::temporary;

/// The own options of the run, one to a line.
pub const OWN_OPTIONS_VARIABLE: &str = "DEVSAN_RUN_OPTIONS";

/// The type of an ELF file that a linker has yet to finish.
const RELOCATABLE: [u8; 2] = [1, 0];

/// Stores what `finish` makes of the checked PTX, or else the reason why that failed, for the layer to tell.
fn store(ptx: &str, plain: &[u8], finish: impl FnOnce(String) -> Result<Vec<u8>>) -> Result<()> {
    let store = Store::of_run().context("this is for `device-post-link run` alone")?;
    if plain.get(16..18) == Some(&RELOCATABLE) || store.file(plain, Stored::Image).exists() {
        return Ok(());
    }
    let own = hook::options_in(OWN_OPTIONS_VARIABLE)?;
    let rewritten = Source {
        own: &own,
        main_file: "",
        is_relocatable: false,
    }
    .rewrite(ptx, &|_| registers(plain));
    match rewritten.and_then(|new| new.map(|new| finish(new.text)).transpose()) {
        Ok(checked) => checked.map_or(Ok(()), |image| {
            temporary::write_whole(&store.file(plain, Stored::Image), &image)
        }),
        Err(error) => temporary::write_whole(
            &store.file(plain, Stored::Failure),
            format!("{error:#}").as_bytes(),
        ),
    }
}

/// Reads PTX, a zero byte, and the cubin that was made of it if there is one. The driver will assemble the result.
pub fn from_input() -> Result<ExitCode> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (ptx, cubin) = (
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    );
    store(
        &String::from_utf8_lossy(ptx),
        if cubin.is_empty() { ptx } else { cubin },
        |text| Ok(text.into()),
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Runs the `real` ptxas as it was asked, and then again for the store.
pub fn as_ptxas(real: &OsStr, args: Vec<OsString>) -> Result<ExitCode> {
    let status = supervise::run(Command::new(real).args(&args))?;
    supervise::end_by_signal_if_due();
    let PtxasArgs {
        options,
        input,
        output,
    } = PtxasArgs::read(args);
    let Some(input) = input.filter(|_| status == ExitCode::SUCCESS && output.is_file()) else {
        return Ok(status);
    };
    let plain = fs::read(&output).with_context(|| format!("cannot read {}", output.display()))?;
    store(&rewrite::read(&input)?, &plain, |text| {
        let folder = temporary::folder()?;
        let [ptx, cubin] = ["checked.ptx", "checked.cubin"].map(|name| folder.path().join(name));
        temporary::write(&ptx, text.as_bytes())?;
        let result = Command::new(real)
            .args(options)
            .arg(&ptx)
            .arg("-o")
            .arg(&cubin)
            .output()?;
        ensure!(
            result.status.success(),
            "ptxas refuses their checked form, which is this tool's fault: {}",
            String::from_utf8_lossy(&result.stderr).trim()
        );
        Ok(fs::read(&cubin)?)
    })?;
    Ok(status)
}
