//! Makes a compile repeat itself.
//!
//! The driver draws a random prefix for the names of a unit's static device globals and specialization
//! constants, so that each compile changes its images. It need only differ between the objects of a program.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path};

use crate::cache::Key;
use crate::exec::command_line::CommandLine;

const OPTION: &str = "-fsycl-unique-prefix=";

/// The arguments that set the prefix, if the command compiles one source to a named object.
///
/// It is a hash of both paths, as `-ffile-prefix-map` makes them, and of the macros on the command line.
pub fn args(line: &CommandLine) -> Option<[OsString; 2]> {
    let has_own = line
        .words
        .iter()
        .any(|word| word.as_bytes().starts_with(OPTION.as_bytes()));
    let [source] = Vec::from_iter(line.sources())[..] else {
        return None;
    };
    (line.is_sycl() && line.has("-c") && !has_own).then_some(())?;
    let mut key = Key::new("unit");
    for file in [Path::new(source), line.output()?] {
        key.add(mapped(line, &path::absolute(file).ok()?));
    }
    line.values("-D")
        .for_each(|definition| _ = key.add(definition.as_bytes()));
    Some([
        "-Xclang".into(),
        format!("{OPTION}uid{}", &key.finish().to_hex()[..16]).into(),
    ])
}

fn mapped(line: &CommandLine, file: &Path) -> Vec<u8> {
    let apply = |map: &OsStr| {
        let (old, new) = map
            .as_bytes()
            .split_at(memchr::memchr(b'=', map.as_bytes())?);
        Some([&new[1..], file.as_os_str().as_bytes().strip_prefix(old)?].concat())
    };
    line.values("-ffile-prefix-map=")
        .filter_map(apply)
        .last()
        .unwrap_or_else(|| file.as_os_str().as_bytes().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prefix(line: &str) -> Option<OsString> {
        let words = Vec::from_iter(format!("-fsycl {line}").split(' ').map(OsString::from));
        args(&CommandLine::read(&words)).map(|[_, prefix]| prefix)
    }

    #[test]
    fn follows_the_paths_and_the_macros() {
        let first = prefix("-c /a/k.cpp -o /a/k.o -ffile-prefix-map=/a=.");
        assert_eq!(
            first,
            prefix("-c /b/k.cpp -o /b/k.o -ffile-prefix-map=/b=. -O1")
        );
        for other in [
            "/b/k.cpp -o /a/k.o",
            "/a/k.cpp -o /a/j.o",
            "/a/k.cpp -o /a/k.o -D X",
        ] {
            let other = prefix(&format!("-c {other} -ffile-prefix-map=/a=."));
            assert!(other.is_some() && other != first);
        }
        for none in [
            "-c a.cpp b.cpp",
            "a.cpp -o a",
            "-c a.cpp -o a.o -Xclang -fsycl-unique-prefix=own",
        ] {
            assert_eq!(prefix(none), None, "{none}");
        }
    }
}
