//! Reads a device linker's command line: which arguments are bitcode, and which are machine code.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// What the wrapper puts between an object's name and the rest of its extracted copy's name.
const TRIPLE_STARTS: [&str; 5] = [
    "-nvptx64-",
    "-amdgcn-",
    "-x86_64-",
    "-aarch64-",
    "-powerpc64",
];
/// The C library's start-up files, which an image for the host target links like any library.
const START_UP_FILES: [&str; 3] = ["crt", "Scrt", "clang_rt.crt"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Bitcode,
    MachineCode,
    Output,
    Other,
}

/// The arguments of `ld.lld` or `clang-nvlink-wrapper`.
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

    /// The names of the objects whose device code is machine code already.
    pub fn machine_code_objects(&self) -> Vec<String> {
        let name = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let end = TRIPLE_STARTS
                .iter()
                .filter_map(|start| name.rfind(start))
                .max();
            end.map_or_else(|| name.to_string(), |end| format!("{}.o", &name[..end]))
        };
        self.paths(Role::MachineCode).map(name).collect()
    }

    /// The arguments, with one module in place of all the bitcode files.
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
    if device_llvm::is_bitcode(&header) {
        return Some(Role::Bitcode);
    }
    let is_object = matches!(header, [0x7F, b'E', b'L', b'F', .., 1, 0]);
    let name = path.file_name()?.to_string_lossy();
    let is_extracted = TRIPLE_STARTS.iter().any(|start| name.contains(start));
    let is_start_up = !is_extracted && START_UP_FILES.iter().any(|start| name.starts_with(start));
    (is_object && !is_start_up).then_some(Role::MachineCode)
}
