//! Temporary folders, and files that appear whole.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// A new temporary folder. Its path is absolute, since a driver may change its working folder.
pub fn folder() -> Result<TempDir> {
    let parent = env::temp_dir();
    let create = |parent| {
        tempfile::Builder::new()
            .prefix("device-post-link-")
            .tempdir_in(parent)
    };
    std::path::absolute(&parent)
        .and_then(create)
        .with_context(|| {
            format!(
                "cannot create a folder in {}; set TMPDIR to a writable folder",
                parent.display()
            )
        })
}

/// Writes a file in a temporary folder.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| {
        format!(
            "cannot write {}; free some space, or set TMPDIR",
            path.display()
        )
    })
}

/// Writes a file, which no one ever sees half done.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if path.exists() && !path.is_file() {
            return fs::write(path, bytes);
        }
        let mut builder = tempfile::Builder::new();
        let file = builder
            .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666))
            .tempfile_in(path.with_file_name(""))?;
        fs::write(&file, bytes)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
