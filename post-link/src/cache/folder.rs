//! The files of a cache, which any number of processes may use at once.
//!
//! An entry is `XX/KEY.entry`, and appears by a rename. The ledger of sizes and statistics is changed under a lock.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::entry::Entry;
use super::key::Hash;
use crate::install;
use crate::process::Messages;

/// Names the folder for a `--cache` that names none.
const FOLDER_VARIABLE: &str = "DEVICE_POST_LINK_LINK_CACHE";
const LEDGER: &str = "device-post-link-counts.json";

/// An unfinished entry of this age is what a killed link has left.
const ABANDONED: Duration = Duration::from_secs(3600);

#[derive(Default, Deserialize, Serialize)]
struct Ledger {
    /// Never less than the size of the entries, if it is known.
    bytes: Option<u64>,
    counts: Counts,
}

/// A file that a cache has written.
pub struct Stored {
    used: SystemTime,
    path: PathBuf,
    pub size: u64,
    pub is_finished: bool,
}

pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`, or else the default one. It need not exist.
    pub fn at(path: Option<&Path>) -> Result<Self> {
        let path = path
            .map(Path::to_owned)
            .or_else(|| install::user_cache(FOLDER_VARIABLE, "links"));
        let path = path.with_context(|| {
            format!("the cache has no folder; name one, or set HOME or {FOLDER_VARIABLE}")
        })?;
        Ok(Self(path::absolute(&path).with_context(|| {
            format!("cannot find the cache {path:?}; name a folder")
        })?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    fn place(&self, key: Hash) -> PathBuf {
        let name = key.to_hex();
        self.0.join(&name[..2]).join(format!("{name}.entry"))
    }

    /// An entry that is found becomes the newest.
    pub fn read(&self, key: Hash) -> Option<Entry> {
        let (path, mut bytes) = (self.place(key), Vec::new());
        let mut file = path.is_file().then(|| File::open(path))?.ok()?;
        file.read_to_end(&mut bytes).ok()?;
        Entry::decode(key, bytes).inspect(|_| _ = file.set_modified(SystemTime::now()))
    }

    /// An entry that is over the limit by itself is not kept.
    pub fn write(
        &self,
        key: Hash,
        output: &[u8],
        messages: &Messages,
        limit: u64,
    ) -> io::Result<()> {
        let (path, size) = (self.place(key), Entry::size(output, messages));
        if size > limit {
            return Ok(());
        }
        let parent = path.parent().expect("an entry lies in a folder");
        fs::create_dir_all(parent)?;
        let mut draft = tempfile::Builder::new()
            .prefix(&format!("{key}."))
            .suffix(".part")
            .permissions(fs::Permissions::from_mode(0o666))
            .tempfile_in(parent)?;
        // The room is booked first, so that a link which is killed leaves nothing uncounted.
        self.with_ledger(|ledger| self.make_room(ledger, size, limit))?;
        Entry::encode(draft.as_file_mut(), key, output, messages)?;
        draft
            .persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    }

    pub fn add_counts(&self, more: &Counts, limit: u64) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        self.with_ledger(|ledger| {
            ledger.counts.add(more);
            self.make_room(ledger, 0, limit);
        })
    }

    pub fn counts(&self) -> Counts {
        let file = File::open(self.0.join(LEDGER)).inspect(|file| _ = file.lock_shared());
        file.map(|file| read_ledger(&file).counts)
            .unwrap_or_default()
    }

    /// Forgets the statistics, and with `entries` those too.
    pub fn clear(&self, entries: bool) -> io::Result<()> {
        if entries {
            self.files()
                .iter()
                .filter(|file| file.is_finished || file.is_abandoned())
                .try_for_each(|file| fs::remove_file(&file.path))?;
        }
        match self.0.join(LEDGER).exists() {
            true => self.with_ledger(|ledger| *ledger = Ledger::default()),
            false => Ok(()),
        }
    }

    fn with_ledger(&self, change: impl FnOnce(&mut Ledger)) -> io::Result<()> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.0.join(LEDGER))?;
        // On a file system without locks, links that run at once may miscount.
        _ = file.lock();
        let mut ledger = read_ledger(&file);
        change(&mut ledger);
        let text = serde_json::to_vec(&ledger)?;
        file.write_all_at(&text, 0)?;
        file.set_len(text.len() as u64)
    }

    /// If `size` more bytes would pass the limit, drops the oldest entries until a tenth of it is free.
    fn make_room(&self, ledger: &mut Ledger, size: u64, limit: u64) {
        let known = ledger
            .bytes
            .and_then(|bytes| bytes.checked_add(size))
            .filter(|&bytes| bytes <= limit);
        ledger.bytes = known.or_else(|| {
            let mut files = self.files();
            files.retain(|file| !(file.is_abandoned() && fs::remove_file(&file.path).is_ok()));
            files.sort_unstable_by_key(|file| file.used);
            let mut bytes = size + files.iter().map(|file| file.size).sum::<u64>();
            let goal = if bytes > limit {
                limit - limit / 10
            } else {
                limit
            };
            for file in files.iter().filter(|file| file.is_finished) {
                if bytes > goal && fs::remove_file(&file.path).is_ok() {
                    bytes -= file.size;
                }
            }
            Some(bytes)
        });
    }

    /// The files that have the names and places of entries.
    pub fn files(&self) -> Vec<Stored> {
        let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        let parts = list(&self.0).filter(|part| {
            part.file_name().len() == 2 && part.file_type().is_ok_and(|kind| kind.is_dir())
        });
        parts
            .flat_map(|part| list(&part.path()))
            .filter_map(|file| self.stored(&file))
            .collect()
    }

    fn stored(&self, file: &fs::DirEntry) -> Option<Stored> {
        let (path, facts) = (
            file.path(),
            file.metadata().ok().filter(fs::Metadata::is_file)?,
        );
        let place = self.place(path.file_prefix().and_then(OsStr::to_str)?.parse().ok()?);
        let is_draft = path.parent() == place.parent() && path.extension()? == "part";
        (is_draft || path == place).then_some(Stored {
            used: facts.modified().ok()?,
            path,
            size: facts.len(),
            is_finished: !is_draft,
        })
    }
}

impl Stored {
    fn is_abandoned(&self) -> bool {
        !self.is_finished && self.used.elapsed().is_ok_and(|age| age > ABANDONED)
    }
}

/// One that is damaged starts again.
fn read_ledger(file: &File) -> Ledger {
    serde_json::from_reader(io::BufReader::new(file)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(folder: &Folder, number: u8, limit: u64) -> Hash {
        let key = blake3::hash(&[number]);
        folder
            .write(key, &[number; 944], &Messages::default(), limit)
            .unwrap();
        age(&folder.place(key), 100 - u64::from(number));
        key
    }

    fn age(file: &Path, minutes: u64) {
        _ = File::open(file)
            .map(|file| file.set_modified(SystemTime::now() - Duration::from_secs(60 * minutes)));
    }

    #[test]
    fn the_entries_used_longest_ago_go_first_and_nothing_else() {
        let scratch = testkit::scratch();
        let folder = Folder::at(Some(scratch.path())).unwrap();
        let keys = Vec::from_iter((0..10).map(|number| put(&folder, number, 10_000)));
        let beside = |ending: &str| folder.place(keys[0]).with_extension(ending);
        let strangers = [
            beside("txt"),
            beside("entry.bak"),
            beside("").with_file_name("notes.entry"),
            scratch.path().join("x.part"),
        ];
        for file in strangers
            .iter()
            .chain([&beside("old.part"), &beside("new.part")])
        {
            fs::write(file, "").unwrap();
            age(file, if *file == beside("new.part") { 1 } else { 1000 });
        }
        assert!(folder.read(keys[0]).is_some());
        put(&folder, 10, 10_000);
        let gone = Vec::from_iter((0..10).filter(|&number| !folder.place(keys[number]).exists()));
        assert_eq!(gone, [1, 2]);
        assert!(!beside("old.part").exists() && beside("new.part").exists());

        assert!(folder.read(put(&folder, 11, 999)).is_none());
        fs::write(scratch.path().join(LEDGER), "{\"bytes\":1,").unwrap();
        put(&folder, 12, 5000);
        assert_eq!(
            folder.files().iter().map(|file| file.size).sum::<u64>(),
            4000
        );
        folder.clear(true).unwrap();
        assert!(folder.files().len() == 1 && strangers.iter().all(|file| file.exists()));
    }
}
