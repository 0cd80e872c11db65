//! The tools that turn one image into another, and all that their output depends on.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::programs::{loaded_by, unreadable};
use super::{Cache, Hash, Key, Reason};

/// The names of these tools.
pub const NAMES: [&str; 3] = ["llvm-spirv", "opencl-aot", "ocloc"];

/// What the CPU compiler reads from its own folder.
const CPU_FILES: [&str; 5] = [
    "libcommon_clang",
    "clbltfn",
    "cllibrary",
    "libocl_svml",
    "cl.cfg",
];
const CPU_VARIABLES: [&str; 5] = [
    "CL_CONFIG_",
    "OCL",
    "OPENCL_",
    "VOLCANO_",
    "DISABLE_INFER_AS",
];

/// These only lead to the CPU compiler, whose content counts in their place.
const DRIVER_VARIABLES: [&str; 3] = ["OCL_ICD_FILENAMES", "OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"];

/// How the flags of `/proc/cpuinfo` begin that name instructions. Others change with the kernel.
const INSTRUCTION_SETS: [&str; 24] = [
    "sse", "ssse", "pni", "avx", "amx", "apx", "fma", "f16c", "bmi", "abm", "adx", "popcnt", "aes",
    "vaes", "pclmul", "vpclmul", "gfni", "sha", "mov", "cx16", "rdrand", "rdseed", "xop", "tbm",
];

const GPU_LIBRARIES: [&str; 4] = [
    "libigc.so.1",
    "libigc.so.2",
    "libigdfcl.so.1",
    "libigdfcl.so.2",
];
const GPU_VARIABLES: [&str; 2] = ["IGC_", "NEO"];
const GPU_SETTINGS: [&str; 2] = ["/tmp/IntelIGC/debugFlags/Options.txt", "igdrcl.config"];

/// The hash of a back end: its files, its settings and its arguments, less the names of input and output.
pub fn identity(cache: &Cache, program: &Path, args: &[OsString]) -> Result<Hash, Reason> {
    let name = program.file_name().unwrap_or_default();
    let mut key = Key::new(&name.to_string_lossy());
    for word in args {
        key.add(word.as_bytes());
        refuse_side_effects(word.as_bytes())?;
        let bytes = word.as_bytes();
        let value = bytes
            .strip_prefix(b"@")
            .or_else(|| bytes.splitn(2, |&byte| byte == b'=').last());
        if let Some(file) = value
            .map(OsStr::from_bytes)
            .map(Path::new)
            .filter(|path| path.is_file())
        {
            key.add_hash(cache.file(file)?);
        }
    }
    let files = match name.as_bytes() {
        b"opencl-aot" => of_cpu_compiler(&mut key, program, args)?,
        b"ocloc" => of_gpu_compiler(&mut key, program)?,
        _ => loaded_by(program, &[], None)?,
    };
    Ok(key.add_hash(cache.files(&files)?).finish())
}

/// The key of what the back end with this identity makes of a file.
pub fn key(identity: Hash, input: &Path) -> Result<Hash, Reason> {
    let mut key = Key::new("image");
    key.add_hash(identity)
        .add(fs::read(input).map_err(|_| "an image cannot be read")?);
    // ocloc takes these in.
    for ending in ["_options.txt", "_internal_options.txt"] {
        key.add(
            fs::read(OsString::from_iter([
                input.with_extension("").as_os_str(),
                ending.as_ref(),
            ]))
            .unwrap_or_default(),
        );
    }
    Ok(key.finish())
}

/// A hit would write no dump, and would read no replacement.
fn refuse_side_effects(setting: &[u8]) -> Result<(), Reason> {
    let text = String::from_utf8_lossy(setting).to_lowercase();
    let is_off = |line: &str| {
        line.rsplit_once('=')
            .is_some_and(|(_, value)| ["", "0", "false"].contains(&value.trim()))
    };
    let mut lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with(['#', '/']) && !is_off(line));
    match lines.any(|line| {
        ["dump", "override", "inject"]
            .iter()
            .any(|word| line.contains(word))
    }) {
        true => Err("a back end is set to dump or replace code".into()),
        false => Ok(()),
    }
}

fn add_settings(
    key: &mut Key,
    is_variable: impl Fn(&str) -> bool,
    files: &[&Path],
) -> Result<(), Reason> {
    for (name, value) in key.add_variables(is_variable) {
        refuse_side_effects(&[name.as_bytes(), b"=", value.as_bytes()].concat())?;
    }
    files.iter().try_for_each(|file| {
        let text = fs::read(file).unwrap_or_default();
        key.add(&text);
        refuse_side_effects(&text)
    })
}

fn starts_with_any(name: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| name.starts_with(start))
}

fn is_named(path: &Path, starts: &[&str]) -> bool {
    starts_with_any(
        &path.file_name().unwrap_or_default().to_string_lossy(),
        starts,
    )
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path()),
    );
    files.retain(|file| file.is_file());
    files.sort();
    files
}

fn of_cpu_compiler(
    key: &mut Key,
    program: &Path,
    args: &[OsString],
) -> Result<Vec<PathBuf>, Reason> {
    let drivers = opencl_drivers(&loaded_by(program, &[], None)?[0]);
    let mut files = loaded_by(
        program,
        &Vec::from_iter(drivers.iter().map(|path| path.as_os_str())),
        None,
    )?;
    let compilers = Vec::from_iter(
        files
            .iter()
            .filter(|file| is_named(file, &["libintelocl"]))
            .cloned(),
    );
    if compilers.is_empty() {
        return Err("the compiler behind opencl-aot was not found".into());
    }
    // It looks beside the name by which it was opened, and then in the folder above.
    let folders = compilers
        .iter()
        .flat_map(|compiler| compiler.ancestors().skip(1).take(2));
    files.extend(
        folders
            .flat_map(files_in)
            .filter(|file| is_named(file, &CPU_FILES)),
    );
    let settings = files
        .iter()
        .map(PathBuf::as_path)
        .filter(|file| file.ends_with("cl.cfg"));
    let is_variable = |name: &str| {
        starts_with_any(name, &CPU_VARIABLES) && !starts_with_any(name, &DRIVER_VARIABLES)
    };
    add_settings(
        key,
        is_variable,
        &Vec::from_iter(settings.chain([Path::new("cl.cfg")])),
    )?;
    if !args
        .iter()
        .any(|word| starts_with_any(&word.to_string_lossy(), &["-march", "--march"]))
    {
        let path = Path::new("/proc/cpuinfo");
        key.add(processor(
            &fs::read_to_string(path).map_err(|_| unreadable(path))?,
        ));
    }
    Ok(files)
}

/// The names of Intel's CPU compiler that either of the two OpenCL loaders may come upon.
fn opencl_drivers(program: &Path) -> Vec<PathBuf> {
    let named = |variable| {
        env::var_os(variable)
            .into_iter()
            .flat_map(|list| Vec::from_iter(env::split_paths(&list)))
    };
    let [libraries, vendors @ ..] =
        DRIVER_VARIABLES.map(|variable| Vec::from_iter(named(variable)));
    let usual = [
        program.with_file_name("../etc/OpenCL/vendors"),
        "/etc/OpenCL/vendors".into(),
    ];
    let lists = vendors.concat().into_iter().chain(usual).flat_map(|path| {
        if path.is_dir() {
            files_in(&path)
        } else {
            vec![path]
        }
    });
    let listed = lists.map(
        |path| match path.extension().is_some_and(|ending| ending == "icd") {
            true => OsStr::from_bytes(fs::read(path).unwrap_or_default().trim_ascii()).into(),
            false => path,
        },
    );
    libraries
        .into_iter()
        .chain(listed)
        .filter(|path| is_named(path, &["libintelocl"]))
        .collect()
}

/// The first processor's model and instruction sets.
fn processor(cpuinfo: &str) -> String {
    let fields = cpuinfo.lines().map_while(|line| line.split_once(':'));
    let words = fields.flat_map(|(name, value)| {
        let is_model = ["vendor_id", "cpu family", "model"].contains(&name.trim());
        value.split_whitespace().filter(move |word| {
            is_model || name.trim() == "flags" && starts_with_any(word, &INSTRUCTION_SETS)
        })
    });
    Vec::from_iter(words).join(" ")
}

fn of_gpu_compiler(key: &mut Key, program: &Path) -> Result<Vec<PathBuf>, Reason> {
    let own = loaded_by(program, &[], None)?;
    let folder = own
        .iter()
        .find(|file| is_named(file, &["libocloc"]))
        .and_then(|file| file.parent());
    let files = loaded_by(program, &GPU_LIBRARIES.map(OsStr::new), folder)?;
    if !files.iter().any(|file| is_named(file, &["libigc"])) {
        return Err("the compiler behind ocloc was not found".into());
    }
    add_settings(
        key,
        |name| starts_with_any(name, &GPU_VARIABLES),
        &GPU_SETTINGS.map(Path::new),
    )?;
    Ok(files)
}

/// The places, among a back end's arguments, of its input and of the word that ends in its output.
pub fn files_among<'a>(name: &str, args: &'a [OsString]) -> Option<(usize, usize, &'a Path)> {
    let only = |places: Vec<usize>| (places.len() == 1).then(|| places[0]);
    let after = |option: &str| Vec::from_iter((1..args.len()).filter(|&at| args[at - 1] == option));
    let joined = (0..args.len()).filter(|&at| args[at].as_bytes().starts_with(b"-o="));
    let (input, output) = if name == "ocloc" {
        let is_exact =
            args.iter().any(|word| word == "-output_no_suffix") && after("-out_dir").is_empty();
        (
            only(after("-file"))?,
            only(after("-output")).filter(|_| is_exact)?,
        )
    } else {
        let output = only(after("-o").into_iter().chain(joined).collect())?;
        (
            only(
                (0..args.len())
                    .filter(|&at| at != output && Path::new(&args[at]).is_file())
                    .collect(),
            )?,
            output,
        )
    };
    let word = args[output].as_bytes();
    Some((
        input,
        output,
        Path::new(OsStr::from_bytes(word.strip_prefix(b"-o=").unwrap_or(word))),
    ))
    .filter(|_| word != b"-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_processor_is_its_model_and_its_instructions() {
        let first = "processor\t: 0\nvendor_id\t: GenuineIntel\ncpu family\t: 6\nmodel\t\t: 85\nmodel name\t: Xeon @ 2GHz\n\
                     cpu MHz\t\t: 2000.1\nflags\t\t: fpu sse2 pti avx2 avx512f\n\nprocessor\t: 1\nmodel\t\t: 85\n";
        assert_eq!(processor(first), "GenuineIntel 6 85 sse2 avx2 avx512f");
    }

    #[test]
    fn only_a_dump_that_is_on_counts() {
        for off in [
            "CL_CONFIG_DUMP_BIN = False\n# dump it",
            "IGC_ShaderDumpEnable=0",
            "-O2",
        ] {
            assert_eq!(refuse_side_effects(off.as_bytes()), Ok(()), "{off}");
        }
        for on in [
            "A = 0\nCL_CONFIG_DUMP_BIN = True",
            "IGC_ShaderOverride=1",
            "--bo=-dump-opt-llvm",
        ] {
            assert!(refuse_side_effects(on.as_bytes()).is_err(), "{on}");
        }
    }
}
