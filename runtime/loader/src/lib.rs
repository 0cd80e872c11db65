//! The loader: a small C object (from `c/`) that `exec` links into a program or shared library.
//!
//! The linker's `--wrap` sends the program's calls to its offload runtime through the loader, which
//! opens the layer when it is needed and passes them on. It is C so that it brings no language
//! runtime into the user's link. This crate holds the compiled object and says how to link it.

use std::ffi::OsString;
use std::mem::offset_of;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use object::{Object, ObjectSymbol};
use runtime_abi::layer::{LOADER_MAGIC, LinkRecord, PATH_CAPACITY};

const OBJECT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/loader.o"));

/// The loader as an object file, set to open the layer at `layer`.
///
/// With `sanitized`, it opens the layer even if it sees no mark in an image.
/// Gives `None` if the path is longer than the system allows.
pub fn object(layer: &Path, sanitized: bool) -> Option<Vec<u8>> {
    let path = layer.as_os_str().as_bytes();
    if path.len() >= PATH_CAPACITY {
        return None;
    }
    let mut object = OBJECT.to_vec();
    let record = &mut object[memchr::memmem::find(OBJECT, &LOADER_MAGIC)?..];
    record[offset_of!(LinkRecord, sanitized)] = sanitized.into();
    record[offset_of!(LinkRecord, layer_path)..][..path.len()].copy_from_slice(path);
    Some(object)
}

/// The compiler driver's arguments that link in the [`object`] at `file`. They go last.
pub fn link_args(file: &Path) -> Vec<OsString> {
    let wraps = format!("-Wl,--wrap={}", wrapped_functions().join(",--wrap="));
    // The driver adds libomptarget after these, and only weak references to it remain.
    let keep_runtimes = "-Wl,--no-as-needed";
    let libraries = ["-ldl", "-lpthread"];
    let mut args = vec![
        "-Xlinker".into(),
        file.into(),
        wraps.into(),
        keep_runtimes.into(),
        // For a pool in a library that the program opens itself.
        "-Wl,--export-dynamic-symbol=__devsan_pool_alloc,--export-dynamic-symbol=__devsan_pool_free".into(),
    ];
    args.extend(libraries.map(OsString::from));
    args
}

/// The runtime functions that the loader stands in for.
fn wrapped_functions() -> Vec<&'static str> {
    let file = object::File::parse(OBJECT).expect("the build script made an ELF object");
    file.symbols()
        .filter_map(|symbol| symbol.name().ok()?.strip_prefix("__wrap_"))
        .collect()
}

#[cfg(test)]
mod tests {
    use object::ObjectSection;
    use runtime_abi::layer::LOADER_SECTION;

    use super::*;

    #[test]
    fn the_link_record_holds_the_path() {
        let bytes = object(Path::new("/a b/é.so"), true).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        let record = file
            .section_by_name(LOADER_SECTION)
            .unwrap()
            .data()
            .unwrap();
        assert_eq!(record.len(), size_of::<LinkRecord>());
        assert!(record.starts_with("DEVSAN loader 1\0\x01\0\0\0/a b/é.so\0".as_bytes()));
        assert_eq!(object(Path::new(&"x".repeat(PATH_CAPACITY)), true), None);
    }

    #[test]
    fn no_runtime_is_required_at_link_time() {
        let file = object::File::parse(OBJECT).unwrap();
        let real: Vec<_> = file
            .symbols()
            .filter(|symbol| symbol.name().unwrap().starts_with("__real_"))
            .collect();
        assert_eq!(real.len(), wrapped_functions().len());
        assert!(real.iter().all(ObjectSymbol::is_weak));
    }
}
