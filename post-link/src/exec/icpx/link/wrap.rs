//! Makes a wrapped object without passing the images' bytes through LLVM, which is slow at it.
//!
//! Intel's wrapper gets a short text in place of each image. Its assembly is then made to include the real files.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::plan::{Step, value_of};
use crate::process::{Pool, capture};
use crate::table::{self, Row};

/// The size of a placeholder. The section of a much smaller image would get other flags.
const SIZE: u64 = 48;

/// Whether the two steps are the usual ones: one table of SYCL images that are not compressed, and a plain compile.
pub fn is_usual(wrap: &Step, assemble: &Step) -> bool {
    let is_among = |word: &OsString, starts: &[&str]| {
        starts.iter().any(|start| value_of(word, start).is_some())
    };
    let options = [
        "-o=",
        "-host=x86_64-",
        "-compile-opts=",
        "-link-opts=",
        "-target=",
        "-kind=sycl",
    ];
    let wraps = matches!(&wrap.args[..], [before @ .., batch, _] if batch == "-batch" && before.iter().all(|word| is_among(word, &options)));
    let compiles = matches!(&assemble.args[..], [target, c, o, _, _, after @ ..]
        if is_among(target, &["--target="]) && c == "-c" && o == "-o" && after.iter().all(|word| word == "-fPIC"));
    wraps && compiles && wrap.each.is_none() && assemble.each.is_none()
}

fn placeholder(number: usize) -> String {
    format!("image{number:043}")
}

/// Does both steps. Gives `None` on any surprise, which includes a message; the usual way is then still open.
pub fn run(pool: &Pool, wrap: &Step, assemble: &Step) -> Option<()> {
    let quietly = |program: &Path, args: &[&OsStr]| {
        let ran = capture(Command::new(program).args(args), |command| {
            pool.status(command)
        })
        .ok()?;
        (ran.status.success() && ran.messages.out.is_empty() && ran.messages.error.is_empty())
            .then_some(())
    };
    let beside = |ending: &str| wrap.outputs[0].with_added_extension(ending);
    let (table, options) = wrap.args.split_last()?;
    let text = fs::read(table)
        .ok()
        .filter(|text| text.starts_with(b"[Code|Properties|Symbols]\n"))?;
    let (mut images, mut rows) = (Vec::new(), Vec::new());
    for (number, row) in table::parse(&text).ok()?.into_iter().enumerate() {
        let code = beside(&number.to_string());
        fs::write(&code, placeholder(number)).ok()?;
        images.push((
            row.code.clone(),
            row.code
                .metadata()
                .ok()
                .filter(|file| file.len() >= SIZE)?
                .len(),
        ));
        rows.push(Row {
            code,
            properties: Some(row.properties?),
            symbols: Some(row.symbols?),
        });
    }
    let (table, assembly) = (beside("table"), beside("s"));
    fs::write(&table, table::write(true, true, rows.into_iter())).ok()?;
    quietly(
        &wrap.program,
        &Vec::from_iter(
            options
                .iter()
                .map(OsString::as_os_str)
                .chain([table.as_os_str()]),
        ),
    )?;

    let mut args = Vec::from_iter(assemble.args.iter().map(OsString::as_os_str));
    let object = args[3];
    (args[1], args[3]) = ("-S".as_ref(), assembly.as_os_str());
    quietly(&assemble.program, &args)?;
    fs::write(
        &assembly,
        with_images(&fs::read_to_string(&assembly).ok()?, &images)?,
    )
    .ok()?;
    // The assembler must pad functions as the compiler would have.
    let options = [
        "-Xclangas",
        "-target-feature",
        "-Xclangas",
        "+fast-15bytenop",
        "-c",
        "-o",
    ]
    .map(OsStr::new);
    quietly(
        &assemble.program,
        &[&args[..1], &options, &[object, assembly.as_os_str()]].concat(),
    )
}

/// Puts in each image and its size. The size stands with its symbol, in its end address, and in `.tgtimg`.
fn with_images(assembly: &str, images: &[(PathBuf, u64)]) -> Option<String> {
    let lines = Vec::from_iter(assembly.lines());
    let mut symbols = HashMap::new();
    for pair in lines.windows(2) {
        let number = pair[1]
            .strip_prefix("\t.ascii\t\"image")
            .and_then(|rest| rest.strip_suffix('"')?.parse().ok());
        if let Some(number) = number.filter(|&number| pair[1].contains(&placeholder(number))) {
            symbols.insert(pair[0].strip_suffix(':')?, images.get(number)?);
        }
    }
    let (mut out, mut changes) = (String::new(), [0; 4]);
    for (&before, &line) in [""].iter().chain(&lines).zip(&lines) {
        let image = |text: &str, start: &str, end: &str| {
            symbols
                .get(text.strip_prefix(start)?.strip_suffix(end)?)
                .copied()
        };
        let sized = [
            image(line, "\t.size\t", ", 48"),
            image(line, "\t.quad\t", "+48"),
        ];
        let code = line.split('#').next()?.trim_end();
        if let Some((file, _)) = image(before, "", ":") {
            let name = String::from_iter(
                file.as_os_str()
                    .as_bytes()
                    .iter()
                    .map(|byte| format!("\\{byte:03o}")),
            );
            _ = writeln!(out, "\t.incbin\t\"{name}\"");
            changes[0] += 1;
        } else if let Some((kind, (_, size))) = sized
            .into_iter()
            .enumerate()
            .find_map(|(kind, image)| Some((kind, image?)))
        {
            _ = writeln!(out, "{}{size}", line.strip_suffix("48")?);
            changes[1 + kind] += 1;
        } else if let Some((_, size)) =
            image(before, "\t.quad\t", "").filter(|_| code == "\t.quad\t48")
        {
            _ = writeln!(out, "\t.quad\t{size}");
            changes[3] += 1;
        } else {
            out.extend([line, "\n"]);
        }
    }
    (changes == [images.len(); 4] && symbols.len() == images.len()).then_some(out)
}
