//! Does the work of the bundler and of `spirv-to-ir-wrapper` where it is plain: on objects that hold bitcode.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{self, Path};

use device_container::{BUNDLE_MAGIC, is_bitcode};
use object::elf::{ET_REL, FileHeader64, SHF_EXCLUDE, SectionHeader64};
use object::read::elf::{FileHeader, SectionHeader};
use object::{LittleEndian as Little, ReadCache, StringTable};

use super::plan::{Plan, value_of};

/// The option by which the bundler gets an object.
pub const INPUT: &str = "-input=";

/// Gives `None`, with nothing written, if the real bundler must do it.
///
/// The host's part is the object itself, since a final link drops the sections with device code.
pub fn unbundle(plan: &Plan, args: &[OsString]) -> Option<()> {
    let values = |option| Vec::from_iter(args.iter().filter_map(|word| value_of(word, option)));
    let (&[input], &[targets], outputs) = (
        &values(INPUT)[..],
        &values("-targets=")[..],
        values("-output="),
    ) else {
        return None;
    };
    let is_known = |word: &OsString| {
        ["-type=o", "-unbundle", "-allow-missing-bundles"]
            .iter()
            .any(|known| word == known)
            || [INPUT, "-targets=", "-output=", "-base-temp-dir="]
                .iter()
                .any(|option| value_of(word, option).is_some())
    };
    let targets = Vec::from_iter(targets.to_str()?.split(','));
    let keeps_sections = |word: &OsString| {
        ["-r", "-i", "-Ur", "--relocatable", "-relocatable"]
            .iter()
            .any(|option| word == option)
    };
    (args.iter().all(is_known)
        && targets.len() == outputs.len()
        && !plan.steps.last()?.args.iter().any(keeps_sections))
    .then_some(())?;

    let reader = ReadCache::new(File::open(input).ok()?);
    let bundles = bundles_of(&reader)?;
    let mut files = Vec::new();
    for (target, output) in targets.into_iter().zip(outputs).filter(|(_, output)| {
        plan.files
            .get(Path::new(output))
            .is_some_and(|file| file.readers > 0)
    }) {
        let content = match bundles.iter().find(|(name, _)| *name == target) {
            _ if target.starts_with("host-") => None,
            Some((_, section)) => Some(
                section
                    .data(Little, &reader)
                    .ok()
                    .filter(|code| is_bitcode(code))?,
            ),
            // The bundler also takes other spellings of a target.
            None => Some(bundles.is_empty().then_some(&[][..])?),
        };
        files.push((output, content));
    }
    let written = files
        .iter()
        .try_for_each(|(output, content)| match content {
            Some(code) => fs::write(output, code),
            None => symlink(path::absolute(input)?, output),
        });
    written
        .inspect_err(|_| {
            files
                .iter()
                .for_each(|(output, _)| _ = fs::remove_file(output))
        })
        .ok()
}

/// The targets that a compiler's own object has bundles for.
pub fn targets(object: &Path) -> Option<Vec<String>> {
    let reader = ReadCache::new(object.is_file().then(|| File::open(object))?.ok()?);
    Some(Vec::from_iter(
        bundles_of(&reader)?
            .into_iter()
            .map(|(target, _)| target.to_owned()),
    ))
}

/// Each target with its section, if the object is a compiler's own.
fn bundles_of(reader: &ReadCache<File>) -> Option<Vec<(&str, &SectionHeader64<Little>)>> {
    let header = FileHeader64::<Little>::parse(reader).ok()?;
    (header.endian().is_ok() && header.e_type(Little) == ET_REL).then_some(())?;
    let sections = header.section_headers(Little, reader).ok()?;
    // The names are read in one piece, since an object may have thousands of sections.
    let names = sections.get(header.shstrndx(Little, reader).ok()? as usize)?;
    let names = names.data(Little, reader).ok()?;
    let names = StringTable::new(names, 0, names.len() as u64);
    let mut bundles = Vec::new();
    for section in sections {
        if let Some(target) = section
            .name(Little, names)
            .ok()?
            .strip_prefix(BUNDLE_MAGIC.as_bytes())
        {
            let target = str::from_utf8(target).ok()?;
            let is_dropped = section.sh_flags(Little) == u64::from(SHF_EXCLUDE);
            // After `ld -r`, one section holds the bundles of several objects.
            (is_dropped
                && (!target.starts_with("host-") || section.sh_size(Little) == 1)
                && bundles.iter().all(|(other, _)| *other != target))
            .then_some(())?;
            bundles.push((target, section));
        }
    }
    Some(bundles)
}

/// Gives `None` if the input needs translating.
pub fn to_ir(args: &[OsString]) -> Option<()> {
    let [input, option, output, ..] = args else {
        return None;
    };
    let mut start = Vec::new();
    File::open(input)
        .ok()?
        .take(4)
        .read_to_end(&mut start)
        .ok()?;
    let is_ir = (start.is_empty() || is_bitcode(&start)) && !input.as_bytes().ends_with(b".spv");
    (is_ir && option == "-o").then(|| fs::hard_link(input, output).ok())?
}
