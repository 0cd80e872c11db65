//! Opens the layer, and passes it the calls for pools.

use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStringExt;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

use runtime_abi::layer::Call;
use runtime_abi::layer::run::{LAYER_VARIABLE, STAND_IN_ENTRY_POINT, StandIn};

use crate::linker::real_dlsym;

static LAYER: AtomicPtr<StandIn> = AtomicPtr::new(null_mut());

fn started() -> Option<&'static StandIn> {
    // SAFETY: it is null, or the table of a library that is never unloaded.
    unsafe { LAYER.load(Ordering::Acquire).as_ref() }
}

/// Stops the program if the layer cannot be loaded. No lock is held, as a constructor may get here too.
pub fn layer() -> &'static StandIn {
    started().unwrap_or_else(|| {
        let path = CString::new(std::env::var_os(LAYER_VARIABLE).unwrap_or_default().into_vec()).unwrap_or_default();
        // SAFETY: the names are C strings, and the layer's export has this type.
        unsafe {
            let library = libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL | libc::RTLD_NODELETE);
            let entry = if library.is_null() { library } else { real_dlsym()(library, STAND_IN_ENTRY_POINT.as_ptr()) };
            let Some(entry) = std::mem::transmute::<*mut c_void, Option<extern "C" fn() -> &'static StandIn>>(entry) else {
                let cause = CStr::from_ptr(libc::dlerror()).to_string_lossy();
                eprintln!("DeviceSanitizer: error: cannot load the layer: {cause}; keep {LAYER_VARIABLE} as `device-post-link run` sets it");
                libc::_exit(1)
            };
            let table = entry();
            LAYER.store(std::ptr::from_ref(table).cast_mut(), Ordering::Release);
            table
        }
    })
}

extern "C" fn leave() {
    started().into_iter().for_each(|layer| (layer.leave)());
}

#[used]
// SAFETY: the section holds functions of this type.
#[unsafe(link_section = ".fini_array")]
static LEAVE: extern "C" fn() = leave;

extern "C" fn pool_alloc(start: u64, size: u64, caller: *const c_void) {
    (layer().pool_alloc)(
        &Call {
            function: c"devsan_pool_alloc".as_ptr(),
            caller,
        },
        start,
        size,
    );
}

extern "C" fn pool_free(start: u64, _: u64, caller: *const c_void) {
    (layer().pool_free)(
        &Call {
            function: c"devsan_pool_free".as_ptr(),
            caller,
        },
        start,
    );
}

/// Exports `$name`, which calls `$inner` with its two arguments and the address that it returns to.
macro_rules! with_caller {
    ($name:ident, $inner:path) => {
        // SAFETY: it only fills in the register of a third argument.
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            std::arch::naked_asm!("mov rdx, [rsp]", "jmp {}", sym $inner)
        }
    };
}
pub(crate) use with_caller;

with_caller!(__devsan_pool_alloc, pool_alloc);
with_caller!(__devsan_pool_free, pool_free);

/// What objects from nvcc refer to, so that a library without the loader loads only here.
#[unsafe(export_name = "checked_device_code_must_be_linked_by_device_post_link_exec_or_started_by_device_post_link_run")]
static GUARD: u8 = 0;
