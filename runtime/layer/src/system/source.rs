//! Reads lines of the program's source, for reports.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// How far into a file a line is sought.
const SIZE_LIMIT: u64 = 16 << 20;

/// A line, counted from 1, without the space around it. Gives `None` if it is empty or not to be had.
pub fn line(file: &Path, number: u32) -> Option<String> {
    let index = number.checked_sub(1)? as usize;
    // A relative path may lead to another file than the compiler's. Opening a pipe would wait for its writer.
    (file.is_absolute() && file.is_file()).then_some(())?;
    let (mut file, mut bytes) = (File::open(file).ok()?.take(SIZE_LIMIT), Vec::new());
    file.read_to_end(&mut bytes).ok()?;
    let bytes = runtime_abi::text::decode(&bytes);
    let text = String::from_utf8_lossy(&bytes);
    let line = text.lines().nth(index)?.trim();
    (!line.is_empty()).then(|| line.replace('\t', " "))
}
