//! The interface between a program's loaders and the layer library.
//!
//! `include/device_sanitizer.h` declares the same for C.

mod heap;
mod options;
pub mod run;

use std::ffi::{c_int, c_void};

pub use heap::{
    Arguments, BOUND, Call, CudaLaunch, CudaMemory, HEAP_INTERFACE_VERSION, HeapDispatch,
    HeapHooks, MapFunction, OpenMpMaps, PLAIN, PROVED,
};
pub use options::{Json, OPTIONS_VARIABLE, Options, OptionsError, with_process_id};

/// The version of a plain [`Dispatch`]. A layer serves this and [`HEAP_INTERFACE_VERSION`].
pub const INTERFACE_VERSION: u32 = 1;

/// The layer library's file name.
pub const LAYER_FILE: &str = "libdevice_sanitizer_layer.so";

/// The layer's export for loaders: `fn(version: u32, out: *mut Interface) -> u32`.
pub const ENTRY_POINT: &str = "devsan_layer_get_interface";

/// The ELF section that holds the [`LinkRecord`]. A file has the loader if it has this section.
pub const LOADER_SECTION: &str = ".devsan_loader";

/// What an object from nvcc refers to. Only the loader and the stand-in of `run` define it.
pub const NVCC_GUARD: &str = "checked_device_code_must_be_linked_by_device_post_link_exec_or_started_by_device_post_link_run";

/// The start of a [`LinkRecord`].
pub const LOADER_MAGIC: [u8; 16] = *b"DEVSAN loader 1\0";

/// The room for [`LinkRecord::layer_path`].
pub const PATH_CAPACITY: usize = 4096;

/// What the link tells the loader.
#[repr(C)]
pub struct LinkRecord {
    /// [`LOADER_MAGIC`].
    pub magic: [u8; 16],
    /// Not zero if the link sanitized its images. The mark of a compressed image cannot be seen.
    pub sanitized: u32,
    /// The layer's full path, ended by a zero byte.
    pub layer_path: [u8; PATH_CAPACITY],
}

/// What a loader is linked to. A runtime that is absent has null pointers.
///
/// The CUDA functions come from the loader because every library may hold its own static cudart.
#[repr(C)]
pub struct Runtimes {
    /// Any address in libomptarget.
    pub openmp: *const c_void,
    /// Any address in libsycl.
    pub sycl: *const c_void,
    /// `cudaGetFuncBySymbol`.
    pub cuda_get_func_by_symbol:
        Option<unsafe extern "C" fn(*mut *mut c_void, *const c_void) -> c_int>,
    /// `cudaPeekAtLastError`.
    pub cuda_peek_at_last_error: Option<extern "C" fn() -> c_int>,
    /// `cudaGetLastError`.
    pub cuda_get_last_error: Option<extern "C" fn() -> c_int>,
}

/// One call of `__tgt_target_kernel`.
#[repr(C)]
pub struct OpenMpLaunch {
    /// The real function, which takes the next six fields.
    pub run:
        unsafe extern "C" fn(*const c_void, i64, i32, i32, *const c_void, *mut c_void) -> c_int,
    /// The `ident_t` of the target region, or null.
    pub location: *const c_void,
    /// The device number; -1 for the default device.
    pub device: i64,
    /// The number of teams asked for.
    pub teams: i32,
    /// The thread limit asked for.
    pub threads: i32,
    /// The address in the region's offload entry; null if the device was used in another way.
    pub region: *const c_void,
    /// The kernel's arguments.
    pub arguments: *mut c_void,
    /// Where the call returns to.
    pub caller: *const c_void,
}

/// What a loader calls when the program calls its runtime.
///
/// SYCL has none: the layer hooks the calls that libsycl makes.
#[repr(C)]
pub struct Hooks {
    /// After the program waited for a device.
    pub synchronized: extern "C" fn(),
    /// Gives the descriptor to pass to `__tgt_register_lib` in place of the program's.
    pub openmp_register: unsafe extern "C" fn(*mut c_void) -> *mut c_void,
    /// Gives the same descriptor again, for `__tgt_unregister_lib`.
    pub openmp_unregister: extern "C" fn(*mut c_void) -> *mut c_void,
    /// Carries out a launch, and returns its result.
    pub openmp_launch: unsafe extern "C" fn(&OpenMpLaunch) -> c_int,
    /// Names one kernel of each sanitized fat binary, by its host stub. Null says that the loader's
    /// fat binaries are about to be unregistered.
    pub cuda_register: extern "C" fn(&Runtimes, *const c_void),
    /// Before a kernel may run; null stands for any kernel of any loader.
    pub cuda_prepare: extern "C" fn(&Runtimes, *const c_void),
    /// Before the current device is reset.
    pub cuda_reset: extern "C" fn(),
}

/// One loader's table.
#[repr(C)]
pub struct Dispatch {
    /// Filled in by the loader.
    pub runtimes: Runtimes,
    /// Filled in by [`Interface::init`].
    pub hooks: Hooks,
}

/// What [`ENTRY_POINT`] hands out.
#[repr(C)]
pub struct Interface {
    /// Counts a loader in and hooks its table. The first builds the process's state. It stops the
    /// program if it fails.
    pub init: unsafe extern "C" fn(*mut Dispatch),
    /// Counts a loader out. The last frees the state. The hooks stay safe to call.
    pub tear_down: unsafe extern "C" fn(*mut Dispatch),
}
