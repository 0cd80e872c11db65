//! Hashes files, and programs with the libraries that they load. No path gets into a hash.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, io};

use super::{Cache, Hash, Key, Reason};
use crate::install;
use crate::options::OwnOptions;
use crate::process::Messages;

/// From this size on, a file's hash is remembered in the cache.
const LARGE: u64 = 1 << 20;

/// A file that changed so lately may change again and keep its time.
const FRESH: Duration = Duration::from_secs(2);

/// The C and C++ run times, and libraries that only load, allocate, schedule or read. They differ between
/// machines, and have no say in what a compiler writes.
const NEUTRAL_LIBRARIES: [&str; 27] = [
    "ld-linux",
    "libc.",
    "libm.",
    "libdl.",
    "librt.",
    "libpthread.",
    "libutil.",
    "libgcc_s.",
    "libstdc++.",
    "libatomic.",
    "libz.",
    "libzstd.",
    "liblzma.",
    "libxml2.",
    "libicu",
    "libiconv.",
    "libedit.",
    "libtinfo",
    "libbsd.",
    "libmd.",
    "libffi.",
    "libtbb",
    "libhwloc",
    "libOpenCL.",
    "libz3.",
    "libfakeroot",
    "libeatmydata",
];

pub fn unreadable(path: &Path) -> Reason {
    format!("{} cannot be read", name_of(path))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

impl Cache {
    /// The hash of a file that no job of this link writes.
    pub fn file(&self, path: &Path) -> Result<Hash, Reason> {
        let mut hashes = self.hashes.lock().expect("hashing does not panic");
        if !hashes.contains_key(path) {
            hashes.insert(
                path.to_owned(),
                self.remembered(path).map_err(|_| unreadable(path))?,
            );
        }
        Ok(hashes[path])
    }

    fn remembered(&self, path: &Path) -> io::Result<Hash> {
        let file = File::open(path)?;
        let (facts, hash) = (file.metadata()?, || {
            Ok(blake3::Hasher::new().update_reader(&file)?.finalize())
        });
        let changed =
            SystemTime::UNIX_EPOCH + Duration::from_secs(facts.ctime().max(0).cast_unsigned());
        if facts.len() < LARGE || !changed.elapsed().is_ok_and(|age| age > FRESH) {
            return hash();
        }
        // A folder may come from another machine, whose numbers mean nothing here.
        let mut key = Key::new("file");
        key.add(fs::read("/proc/sys/kernel/random/boot_id").unwrap_or_default());
        key.add(format!(
            "{:?}",
            (
                facts.dev(),
                facts.ino(),
                facts.len(),
                facts.modified()?,
                facts.ctime(),
                facts.ctime_nsec()
            )
        ));
        match self
            .folder
            .read(key.finish())
            .and_then(|entry| Hash::from_slice(entry.output()).ok())
        {
            Some(known) => Ok(known),
            None => hash()
                .inspect(|hash| self.store(key.finish(), hash.as_bytes(), &Messages::default())),
        }
    }

    /// The hash of a program and of its libraries.
    pub fn program(&self, path: &Path) -> Result<Hash, Reason> {
        self.files(&loaded_by(path, &[], None)?)
    }

    /// One hash for the contents of several files.
    pub fn files(&self, paths: &[PathBuf]) -> Result<Hash, Reason> {
        let mut key = Key::new("files");
        for path in paths {
            key.add_hash(self.file(path)?);
        }
        Ok(key.finish())
    }

    /// The hash of this tool, and of those of its options and their files that reach an image.
    pub fn this_tool(&self, own: &OwnOptions) -> Result<Hash, Reason> {
        let program = install::program().map_err(|error| error.to_string())?;
        let builds = install::BUILDS
            .into_iter()
            .filter_map(|major| install::build_for(major).ok());
        let mut key = Key::new("this tool");
        key.add_hash(self.files(&Vec::from_iter([program].into_iter().chain(builds)))?);
        key.add_hash(self.files(&own.ignore_lists)?);
        let options = OwnOptions {
            ignore_lists: Vec::new(),
            trace: false,
            jobs: None,
            time: false,
            driver_jobs: false,
            cache: None,
            cache_size: None,
            ..own.clone()
        };
        options
            .to_args()
            .iter()
            .for_each(|word| _ = key.add(word.as_bytes()));
        Ok(key.finish())
    }
}

/// A program, and the libraries that bear on its work if it also opens those of `opened` that exist.
///
/// The dynamic linker is asked, so its own rules apply; `folder` is searched last.
pub fn loaded_by(
    program: &Path,
    opened: &[&OsStr],
    folder: Option<&Path>,
) -> Result<Vec<PathBuf>, Reason> {
    let program = which::which(program).map_err(|_| unreadable(program))?;
    let mut files = vec![program.clone()];
    match install::is_dynamic(&program) {
        None => return Err(format!("{} is a script", name_of(&program))),
        Some(false) => return Ok(files),
        Some(true) => {}
    }
    let extended = |variable, more: &[&OsStr]| {
        let old = env::var_os(variable).filter(|old| !old.is_empty());
        Vec::from_iter(old.as_deref().into_iter().chain(more.iter().copied())).join(OsStr::new(":"))
    };
    let mut command = Command::new(&program);
    command
        .env("LD_TRACE_LOADED_OBJECTS", "1")
        .env("LD_PRELOAD", extended("LD_PRELOAD", opened));
    command.env(
        "LD_LIBRARY_PATH",
        extended("LD_LIBRARY_PATH", folder.map(Path::as_os_str).as_slice()),
    );
    let listing = command
        .stdin(Stdio::null())
        .output()
        .ok()
        .filter(|ran| ran.status.success());
    for line in listing
        .ok_or_else(|| unreadable(&program))?
        .stdout
        .split(|&byte| byte == b'\n')
    {
        let start = memchr::memmem::find(line, b" => ").map_or(1, |arrow| arrow + 4);
        let path = memchr::memmem::rfind(line, b" (0x").and_then(|end| line.get(start..end));
        let path = path.map(|path| PathBuf::from(OsStr::from_bytes(path)));
        files.extend(path.filter(|path| {
            path.is_file()
                && !NEUTRAL_LIBRARIES
                    .iter()
                    .any(|start| name_of(path).starts_with(start))
        }));
    }
    Ok(files)
}
