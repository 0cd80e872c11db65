//! Reads a device linker's command line: which arguments are bitcode, and which are machine code.

use super::kept_ir;
use crate::temporary;
use anyhow::{Context, Result};
use device_container::code::Machine;
use runtime_abi::image::Architecture;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// The C library's start-up files, which an image for the host target links like any library.
const START_UP_FILES: [&str; 3] = ["crt", "Scrt", "clang_rt.crt"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Bitcode,
    MachineCode,
    Output,
    Other,
}

/// The arguments of `ld`, `ld.lld` or `clang-nvlink-wrapper`.
pub struct LinkerArgs(Vec<(Role, OsString)>);

impl LinkerArgs {
    /// Looks at the first bytes of each file among `words`.
    pub fn read(words: Vec<OsString>) -> Self {
        let mut is_output = false;
        let classify = |word: OsString| {
            let role = if is_output {
                Role::Output
            } else {
                role_of(Path::new(&word)).unwrap_or(Role::Other)
            };
            is_output = word == "-o";
            (role, word)
        };
        Self(words.into_iter().map(classify).collect())
    }

    fn paths(&self, wanted: Role) -> impl Iterator<Item = &Path> {
        self.0
            .iter()
            .filter(move |(role, _)| *role == wanted)
            .map(|(_, word)| Path::new(word))
    }

    /// The image that the linker writes.
    pub fn output(&self) -> Option<&Path> {
        self.paths(Role::Output).last()
    }

    /// Names the image. The wrapper calls it `<program>.<architecture>.<processor>-<random>.img`.
    pub fn label(&self) -> String {
        let stem = self
            .output()
            .and_then(Path::file_stem)
            .unwrap_or_default()
            .to_string_lossy();
        let name = stem.rsplit_once('-').map_or(&*stem, |(name, _)| name);
        format!("device image {}", name.trim_end_matches('.'))
    }

    /// The kind of device that the link is for.
    pub fn machine(&self) -> Machine {
        let is_amdgcn = self.has("elf64_amdgpu")
            || self.joined_value("-plugin-opt=mcpu=gfx").is_some()
            || self.label().contains(".amdgcn.");
        match self.has("-arch") {
            true => Machine::Nvptx,
            false if is_amdgcn => Machine::Amdgcn,
            false => Machine::Cpu,
        }
    }

    /// All the arguments.
    pub fn words(&self) -> impl Iterator<Item = &OsStr> {
        self.0.iter().map(|(_, word)| word.as_os_str())
    }

    /// Whether `word` is an argument.
    pub fn has(&self, word: &str) -> bool {
        self.words().any(|own| own == word)
    }

    /// The word after `option`.
    pub fn value_after(&self, option: &str) -> Option<&OsStr> {
        self.words().skip_while(|word| *word != option).nth(1)
    }

    /// The rest of the last argument that begins with `start`.
    pub fn joined_value(&self, start: &str) -> Option<&OsStr> {
        let values = self
            .words()
            .filter_map(|word| word.as_bytes().strip_prefix(start.as_bytes()));
        values.last().map(OsStr::from_bytes)
    }

    /// The inputs that are bitcode.
    pub fn bitcode(&self) -> impl Iterator<Item = &Path> {
        self.paths(Role::Bitcode)
    }

    /// The same, to put other files in their places.
    pub fn bitcode_mut(&mut self) -> impl Iterator<Item = &mut OsString> {
        let inputs = self.0.iter_mut().filter(|(role, _)| *role == Role::Bitcode);
        inputs.map(|(_, word)| word)
    }

    /// The inputs that are machine code already.
    pub fn machine_code(&self) -> impl Iterator<Item = &Path> {
        self.paths(Role::MachineCode)
    }

    /// The name of the object from which the wrapper has extracted the input `path`.
    pub fn object_name(path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let end = start_of_triple(&name);
        end.map_or_else(|| name.to_string(), |end| format!("{}.o", &name[..end]))
    }

    /// Replaces the machine code that has its IR beside it by that IR, which goes into `folder`.
    pub fn use_kept_ir(&mut self, folder: &Path) -> Result<()> {
        let inputs = self.0.iter_mut().enumerate();
        for (index, (role, word)) in inputs.filter(|(_, (role, _))| *role == Role::MachineCode) {
            let name = Self::object_name(Path::new(word));
            let object = fs::read(&word).with_context(|| format!("cannot read {name}"))?;
            if let Some(bitcode) = kept_ir::behind(&object).with_context(|| name.clone())? {
                let file = folder.join(format!("{index}-{name}"));
                temporary::write(&file, bitcode)?;
                (*role, *word) = (Role::Bitcode, file.into());
            }
        }
        Ok(())
    }

    /// The arguments, with one file in place of all the bitcode files.
    pub fn with_bitcode_replaced(&self, module: &Path) -> Vec<OsString> {
        let first = self.0.iter().position(|(role, _)| *role == Role::Bitcode);
        let kept = self.0.iter().filter(|(role, _)| *role != Role::Bitcode);
        let mut words: Vec<_> = kept.map(|(_, word)| word.clone()).collect();
        words.insert(first.unwrap_or(words.len()), module.into());
        words
    }
}

fn role_of(path: &Path) -> Option<Role> {
    let mut header = [0; 18];
    File::open(path.is_file().then_some(path)?)
        .ok()?
        .read_exact(&mut header)
        .ok()?;
    if device_container::is_bitcode(&header) {
        return Some(Role::Bitcode);
    }
    let is_object = matches!(header, [0x7F, b'E', b'L', b'F', .., 1, 0]);
    let name = path.file_name()?.to_string_lossy();
    let is_extracted = start_of_triple(&name).is_some();
    let is_start_up = !is_extracted && START_UP_FILES.iter().any(|start| name.starts_with(start));
    (is_object && !is_start_up).then_some(Role::MachineCode)
}

/// Where, in the name of an extracted copy, the wrapper has put a triple after the object's name.
fn start_of_triple(name: &str) -> Option<usize> {
    let mut dashes = name.rmatch_indices('-').map(|(dash, _)| dash);
    dashes.find(|dash| Architecture::of(&name[dash + 1..]) != Architecture::Other)
}
