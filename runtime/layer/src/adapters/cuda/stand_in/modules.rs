//! The driver's calls that load and drop code.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs;
use std::os::unix::ffi::OsStrExt;

use runtime_abi::layer::run::{ELF_HEADER_SIZE, Store, Stored, elf_size};

use super::kernels::{OWNER, forget_kernels};
use super::real::replacements;
use crate::adapters::cuda::adapter::Cuda;
use crate::adapters::cuda::driver::Driver;
use crate::core::ImageId;
use crate::process::with_adapter;
use crate::system::thread::in_layer;
use crate::system::warn;

const FAT_BINARIES: [[u8; 4]; 2] = [0xba55_ed50_u32.to_le_bytes(), 0x4662_43b1_u32.to_le_bytes()];

/// # Safety
/// `image` must be null, or what the driver takes: a cubin, a fat binary, or PTX with a zero byte after it.
unsafe fn bytes_of<'a>(image: *const u8) -> Option<&'a [u8]> {
    // SAFETY: each kind has four bytes or more, and tells its own length.
    unsafe {
        match *image.cast::<[u8; 4]>().as_ref()? {
            magic if FAT_BINARIES.contains(&magic) => None,
            [0x7f, b'E', b'L', b'F'] => Some(std::slice::from_raw_parts(
                image,
                elf_size(std::slice::from_raw_parts(image, ELF_HEADER_SIZE))?,
            )),
            _ => Some(CStr::from_ptr(image.cast()).to_bytes()),
        }
    }
}

/// The file with the checked form of a cubin or of PTX, if there is one.
fn checked_form(plain: &[u8]) -> Option<std::path::PathBuf> {
    let store = Store::of_run().filter(|_| !in_layer())?;
    let is_text = elf_size(plain).is_none()
        && !plain.contains(&0)
        && memchr::memmem::find(plain, b".version").is_some();
    if is_text && let Err(error) = store.add(plain, None) {
        warn(format!(
            "some PTX runs unchecked: cannot run device-post-link: {error}"
        ));
    }
    let image = Some(store.file(plain, Stored::Image)).filter(|file| file.exists());
    if image.is_none()
        && let Ok(cause) = fs::read_to_string(store.file(plain, Stored::Failure))
    {
        warn(format!("some kernels run unchecked: {cause}"));
    }
    image
}

/// Loads the checked form if that can be done, and else what the program gave.
fn load(checked: Option<c_int>, plain: impl FnOnce() -> c_int) -> c_int {
    if checked == Some(0) {
        return 0;
    }
    let status = plain();
    if let Some(error) = checked.filter(|_| status == 0) {
        warn(format!(
            "some kernels run unchecked: the driver refuses their checked form with error {error}; it may be older than their compiler"
        ));
    }
    status
}

/// # Safety
/// As for [`bytes_of`].
unsafe fn load_data(image: *const u8, is_kept: bool, real: impl Fn(*const u8) -> c_int) -> c_int {
    // SAFETY: the caller's promise.
    let checked = unsafe { bytes_of(image) }
        .and_then(checked_form)
        .and_then(|file| fs::read(file).ok());
    let try_it = |mut bytes: Vec<u8>| {
        bytes.push(0);
        real(if is_kept {
            bytes.leak().as_ptr()
        } else {
            bytes.as_ptr()
        })
    };
    load(checked.map(try_it), || real(image))
}

/// # Safety
/// `path` must be null or a C string.
unsafe fn load_file(path: *const c_char, real: impl Fn(*const c_char) -> c_int) -> c_int {
    // SAFETY: the caller's promise.
    let name = (!path.is_null()).then(|| unsafe { CStr::from_ptr(path) });
    let plain = name.map(|name| fs::read(OsStr::from_bytes(name.to_bytes())).ok());
    let checked = plain.flatten().and_then(|plain| checked_form(&plain));
    let try_it = |file: std::path::PathBuf| {
        real(
            [file.as_os_str().as_bytes(), b"\0"]
                .concat()
                .as_ptr()
                .cast(),
        )
    };
    load(checked.map(try_it), || real(path))
}

/// Their sinks are still read, so nothing waits here.
fn unloading(is_going: impl Fn(&ImageId) -> bool) {
    with_adapter(|core, _: &Cuda| {
        core.unloading::<Cuda>(|image| image.owner == OWNER && is_going(image));
        forget_kernels();
    });
}

replacements! { real;
    fn [cuModuleLoad](out: usize, path: *const c_char) {
        // SAFETY: the driver asks the same of it.
        unsafe { load_file(path, |path| (real.function)(out, path)) }
    }
    fn [cuModuleLoadData](out: usize, image: *const u8) {
        // SAFETY: the driver asks the same of it.
        unsafe { load_data(image, false, |image| (real.function)(out, image)) }
    }
    fn [cuModuleLoadDataEx](out: usize, image: *const u8, count: u32, options: usize, values: usize) {
        // SAFETY: the driver asks the same of it.
        unsafe { load_data(image, false, |image| (real.function)(out, image, count, options, values)) }
    }
    fn [cuLibraryLoadData](out: usize, image: *const u8, jit: usize, jit_values: usize, jit_count: u32, options: usize, values: usize, count: u32) {
        // SAFETY: the driver asks the same of it. An option may promise that the image stays.
        unsafe { load_data(image, count != 0, |image| (real.function)(out, image, jit, jit_values, jit_count, options, values, count)) }
    }
    fn [cuLibraryLoadFromFile](out: usize, path: *const c_char, jit: usize, jit_values: usize, jit_count: u32, options: usize, values: usize, count: u32) {
        // SAFETY: the driver asks the same of it.
        unsafe { load_file(path, |path| (real.function)(out, path, jit, jit_values, jit_count, options, values, count)) }
    }
    fn [cuModuleUnload](module: usize) {
        unloading(|image| image.handle == module);
        (real.function)(module)
    }
    fn [cuLibraryUnload](library: usize) {
        // To ask for its modules would load them. The others are armed again at their next launch.
        unloading(|_| true);
        (real.function)(library)
    }
    fn [cuCtxDestroy_v2](context: usize) {
        with_adapter(|core, cuda: &Cuda| Driver::loaded()?.in_own_context(context, |_| {
            cuda.before_reset(core);
            Ok(())
        }));
        forget_kernels();
        (real.function)(context)
    }
    fn [cuDevicePrimaryCtxReset_v2](device: c_int) {
        with_adapter(|core, cuda: &Cuda| Driver::loaded()?.in_primary_context(device, |_| {
            cuda.before_reset(core);
            Ok(())
        }));
        forget_kernels();
        (real.function)(device)
    }
}
