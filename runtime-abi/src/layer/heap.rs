//! What a loader that watches the heap has beyond a [`Dispatch`].

use std::ffi::{c_char, c_int, c_void};

use super::{Dispatch, Runtimes};
use crate::sanitizer::{MOST_PARAMETERS, MOST_ROOTS};

/// With this version, the table that a loader passes is the start of a [`HeapDispatch`].
pub const HEAP_INTERFACE_VERSION: u32 = 2;

/// One call that the program makes.
#[repr(C)]
pub struct Call {
    /// What it calls, as a static string.
    pub function: *const c_char,
    /// Where that returns to.
    pub caller: *const c_void,
}

/// The families of CUDA's calls that make and free blocks.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CudaMemory {
    /// `cudaMalloc` and `cudaFree`.
    Device,
    /// `cudaMallocManaged`.
    Managed,
    /// `cudaMallocHost` and `cudaFreeHost`.
    Pinned,
    /// `cudaMallocAsync` and `cudaFreeAsync`.
    Ordered,
}

/// A launch of a CUDA kernel, or a graph's node for one.
#[repr(C)]
pub struct CudaLaunch {
    /// The loader's.
    pub runtimes: *const Runtimes,
    /// The kernel's host stub.
    pub kernel: *const c_void,
    /// Gives a kernel's symbol in memory from `malloc`, or null.
    pub symbol_of: unsafe extern "C" fn(*const c_void) -> *mut c_char,
    /// The address of each argument. It may be null if there are none.
    pub values: *const *const u8,
    /// The stream, as the driver names it; all ones for a node.
    pub stream: usize,
    /// The grid's three sizes, the block's, and the bytes of dynamic shared memory.
    pub sizes: [u64; 7],
    /// Not zero if the kernel's copy for proved launches fits this one, and so would run.
    pub takes_proof: c_int,
}

/// In the answer to a [`CudaLaunch`]: the kernel has a twin, whose arguments are filled in.
pub const BOUND: c_int = 1;
/// The same: the kernel's claims hold for this launch.
pub const PROVED: c_int = 2;
/// The same: they cover all its checks, so the kernel itself is to run.
pub const PLAIN: c_int = 4;

/// Room for the arguments of a kernel's twin.
#[repr(C)]
pub struct Arguments {
    /// The address of each.
    pub values: [*const u8; MOST_PARAMETERS + 1 + 3 * MOST_ROOTS],
    /// Those that the kernel lacks.
    pub words: [u64; 1 + 3 * MOST_ROOTS],
}

/// The map clauses of one OpenMP construct: the arguments of `__tgt_target_data_begin_mapper`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OpenMpMaps {
    /// The construct's `ident_t`, or null.
    pub location: *const c_void,
    /// The device number; -1 for the default device.
    pub device: i64,
    /// The length of each array.
    pub count: i32,
    /// What the device's code starts from.
    pub bases: *const u64,
    /// The first byte that is mapped.
    pub starts: *const u64,
    /// How many are.
    pub sizes: *const u64,
    /// The flags of each.
    pub types: *const u64,
    /// Null, or what the source calls each.
    pub names: *const c_void,
    /// Null, or the user's mapper for each.
    pub mappers: *const *const c_void,
}

/// The type of `__tgt_target_data_begin_mapper` and `__tgt_target_data_end_mapper`.
pub type MapFunction = unsafe extern "C" fn(
    *const c_void,
    i64,
    i32,
    *const u64,
    *const u64,
    *const u64,
    *const u64,
    *const c_void,
    *const *const c_void,
);

/// What a loader calls when the program makes, uses or frees a block. A result is true unless zero.
#[repr(C)]
pub struct HeapHooks {
    /// `devsan_pool_alloc`.
    pub pool_alloc: extern "C" fn(&Call, u64, u64),
    /// `devsan_pool_free`.
    pub pool_free: extern "C" fn(&Call, u64),
    /// Whether a copy or fill may read, or write, so many bytes at an address.
    pub may_touch: extern "C" fn(&Call, u64, u64, c_int) -> c_int,
    /// Empties the quarantine, and tells whether it held anything.
    pub release_held: extern "C" fn() -> c_int,
    /// A block of this start and size was made. The stream counts for [`CudaMemory::Ordered`].
    pub cuda_made: extern "C" fn(&Call, u64, u64, CudaMemory, usize),
    /// Before a free. Tells whether the layer has dealt with it, so that it must not be passed on.
    pub cuda_free: extern "C" fn(&Call, u64, CudaMemory, usize) -> c_int,
    /// Before a kernel may run. Gives a sum of [`BOUND`], [`PROVED`] and [`PLAIN`].
    pub cuda_launch: unsafe extern "C" fn(&CudaLaunch, *mut Arguments) -> c_int,
    /// Before a graph is launched into a stream.
    pub cuda_graph_launch: extern "C" fn(usize),
    /// A block of this start and size was made for a device.
    pub openmp_made: extern "C" fn(&Call, u64, u64, c_int),
    /// As [`Self::cuda_free`].
    pub openmp_free: extern "C" fn(&Call, u64) -> c_int,
    /// Carries out the beginning of some maps, or their end.
    pub openmp_map: unsafe extern "C" fn(&Call, &OpenMpMaps, c_int),
    /// A user's mapper adds this base, start, size and type to the maps that are being carried out.
    pub openmp_component: unsafe extern "C" fn(u64, u64, u64, u64),
}

/// The table of a loader that watches the heap.
#[repr(C)]
pub struct HeapDispatch {
    /// What every loader has.
    pub dispatch: Dispatch,
    /// Filled in by [`Interface::init`](super::Interface::init).
    pub hooks: HeapHooks,
}
