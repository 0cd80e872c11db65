//! Has a checked form stored of each cubin that NVRTC hands out.

use std::ffi::{CStr, c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

use runtime_abi::layer::run::Store;

use crate::layer::with_caller;
use crate::linker::{file_of, find, is_own, real_dlsym};

pub const GET_CUBIN: &CStr = c"nvrtcGetCUBIN";

const ERROR_INTERNAL: c_int = 11;

type Get = unsafe extern "C" fn(usize, *mut u8) -> c_int;

/// The real function of each copy of NVRTC that the process has.
static COPIES: [AtomicPtr<c_void>; 4] = [const { AtomicPtr::new(null_mut()) }; 4];

extern "C" fn of_copy<const COPY: usize>(program: usize, out: *mut u8) -> c_int {
    get(COPIES[COPY].load(Ordering::Acquire), program, out, true)
}

/// NVIDIA's own libraries compile kernels too, and run unchanged.
fn is_watched(caller: *const c_void) -> bool {
    let file = file_of(caller);
    let name = file
        .to_bytes()
        .rsplit(|&byte| byte == b'/')
        .next()
        .unwrap_or_default();
    ![
        "libcublas",
        "libcudnn",
        "libcufft",
        "libcusparse",
        "libcutensor",
    ]
    .iter()
    .any(|own| name.starts_with(own.as_bytes()))
}

/// What a caller of `dlsym` gets in place of `real`.
pub fn replace(real: *mut c_void, caller: *const c_void) -> *mut c_void {
    let hooks: [Get; 4] = [of_copy::<0>, of_copy::<1>, of_copy::<2>, of_copy::<3>];
    let takes = |copy: &AtomicPtr<c_void>| match copy.compare_exchange(
        null_mut(),
        real,
        Ordering::AcqRel,
        Ordering::Acquire,
    ) {
        Ok(_) => true,
        Err(other) => other == real,
    };
    let copy = is_watched(caller)
        .then(|| COPIES.iter().position(takes))
        .flatten();
    copy.map_or(real, |copy| hooks[copy] as *mut c_void)
}

/// For a caller that is linked with NVRTC, and may be alone in seeing its copy.
extern "C" fn linked(program: usize, out: *mut u8, caller: *const c_void) -> c_int {
    let mut real = find(&file_of(caller), GET_CUBIN);
    if real.is_null() || is_own(real) {
        // SAFETY: the name is a C string.
        real = unsafe { real_dlsym()(libc::RTLD_NEXT, GET_CUBIN.as_ptr()) };
    }
    get(real, program, out, is_watched(caller))
}

with_caller!(nvrtcGetCUBIN, linked);

fn get(real: *mut c_void, program: usize, out: *mut u8, is_watched: bool) -> c_int {
    // SAFETY: these functions all take a program and a place for their result.
    let call = |function, out| unsafe {
        std::mem::transmute::<*mut c_void, Option<Get>>(function)
            .map_or(ERROR_INTERNAL, |get| get(program, out))
    };
    let status = call(real, out);
    let Some(store) = Store::of_run().filter(|_| status == 0 && is_watched) else {
        return status;
    };
    let library = file_of(real);
    let fetch = |get_size: &CStr, get: &CStr| {
        let mut size = 0_usize;
        (call(find(&library, get_size), (&raw mut size).cast()) == 0 && size > 1).then_some(())?;
        let mut bytes = vec![0; size];
        (call(find(&library, get), bytes.as_mut_ptr()) == 0).then_some(bytes)
    };
    if let Some((cubin, ptx)) =
        fetch(c"nvrtcGetCUBINSize", GET_CUBIN).zip(fetch(c"nvrtcGetPTXSize", c"nvrtcGetPTX"))
        && let Err(error) = store.add(ptx.strip_suffix(b"\0").unwrap_or(&ptx), Some(&cubin))
    {
        eprintln!(
            "DeviceSanitizer: warning: kernels from NVRTC run unchecked: cannot run device-post-link: {error}"
        );
    }
    status
}
