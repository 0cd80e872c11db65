//! What debug information says of a value.

use crate::ffi::{self, RawSource, Str};
use crate::{Global, Metadata, Value};
use inkwell::llvm_sys::prelude::LLVMValueRef;
use std::path::Path;

/// A name and a place in the source.
#[derive(Clone, Debug)]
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

impl Value<'_> {
    /// Where debug information puts a variable, a function or an instruction.
    pub fn source(self) -> Option<Source> {
        self.read_source(ffi::dpl_source)
    }

    /// The local variable that debug information says lies at this address.
    pub fn declaration(self) -> Option<Source> {
        self.read_source(ffi::dpl_declaration)
    }

    fn read_source(
        self,
        fill: unsafe extern "C" fn(LLVMValueRef, &mut RawSource),
    ) -> Option<Source> {
        let empty = Str::of("");
        let mut raw = RawSource {
            name: empty,
            directory: empty,
            file: empty,
            line: 0,
            column: 0,
        };
        // SAFETY: both shim functions accept any value, and give strings that the context owns.
        let [name, directory, file] = unsafe {
            fill(self.raw(), &mut raw);
            [raw.name, raw.directory, raw.file]
                .map(|text| String::from_utf8_lossy(text.get().unwrap_or_default()))
        };
        (!file.is_empty()).then(|| Source {
            name: name.into_owned(),
            file: Path::new(&*directory).join(&*file).display().to_string(),
            line: raw.line,
            column: raw.column,
        })
    }
}

impl<'ctx> Global<'ctx> {
    /// The debug records that describe a variable.
    pub fn debug_records(self) -> Vec<Metadata<'ctx>> {
        if !self.is_variable() {
            return Vec::new();
        }
        // SAFETY: the value is a variable, and the shim visits nodes.
        ffi::collect(
            |raw| Metadata::wrap(raw.cast()),
            |visit| unsafe { ffi::dpl_each_debug_attachment(self.raw(), visit) },
        )
    }
}
