//! What debug information says of a value.

use device_llvm::prelude::*;
use device_llvm::{Metadata, Place};
use std::path::Path;

/// A name and a place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The variable's name, or the mangled name of the function that the code was written in.
    pub name: String,
    /// The file.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column, or zero.
    pub column: u32,
}

impl Source {
    /// What a debug location says.
    pub fn at(location: Metadata<'_>) -> Option<Self> {
        known(location.place())
    }
}

impl<'m, T: Annotated<'m>> Located<'m> for T {}

/// Places in the source.
pub trait Located<'m>: Annotated<'m> {
    /// Where debug information puts a variable, a function or an instruction.
    fn source(self) -> Option<Source> {
        known(self.place())
    }

    /// The local variable that debug information says lies at this address.
    fn declaration(self) -> Option<Source> {
        known(self.declared_place())
    }
}

fn known(([name, folder, file], line, column): Place) -> Option<Source> {
    (!file.is_empty()).then(|| Source {
        name,
        file: Path::new(&folder).join(&file).display().to_string(),
        line,
        column,
    })
}
