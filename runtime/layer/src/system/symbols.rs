//! Finds the functions and lines of host code, in the files that it was loaded from.

use std::collections::BTreeMap;
use std::path::Path;

use addr2line::Loader;
use runtime_abi::sanitizer::Location;

use super::modules::Place;

/// A function's symbol, which is empty if unknown, and the line in it.
pub type Source = (String, Location);

/// The files that have been opened, or could not be.
#[derive(Default)]
pub struct Symbols<'a>(BTreeMap<&'a Path, Option<Loader>>);

impl<'a> Symbols<'a> {
    /// The call that returns to `place`, and then those that it was inlined through. It is never empty.
    pub fn of_call(&mut self, place: &'a Place) -> Vec<Source> {
        let file = (self.0.entry(&place.file)).or_insert_with(|| Loader::new(&place.file).ok());
        let Some(file) = file else {
            return vec![Source::default()];
        };
        let (address, mut sources) = (place.offset.saturating_sub(1) as u64, Vec::new());
        let mut frames = file.find_frames(address).ok();
        while let Some(frame) = frames.as_mut().and_then(|frames| frames.next().ok()?) {
            let name = frame
                .function
                .and_then(|name| Some(name.raw_name().ok()?.into_owned()));
            let location = frame.location.map(|at| Location {
                file: at.file.unwrap_or_default().to_owned(),
                line: at.line.unwrap_or(0),
                column: at.column.unwrap_or(0),
            });
            sources.push((name.unwrap_or_default(), location.unwrap_or_default()));
        }
        let (mut name, location) = sources.pop().unwrap_or_default();
        if name.is_empty() {
            name = file.find_symbol(address).unwrap_or_default().to_owned();
        }
        sources.push((name, location));
        sources
    }
}
