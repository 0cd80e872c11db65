//! The JSON that `verify`, `inspect` and `cache stats` print.

use serde::Serialize;
use std::io::{self, Write};

/// The version of these documents. It changes when a field goes or changes meaning.
const VERSION: u32 = 1;

/// Writes one document, the version and then the fields of `content`, and a line break.
pub fn write(out: &mut impl Write, content: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<T> {
        version: u32,
        #[serde(flatten)]
        content: T,
    }
    serde_json::to_writer_pretty(
        &mut *out,
        &Document {
            version: VERSION,
            content,
        },
    )?;
    writeln!(out)
}
