//! The library's exports, and the hooks that it puts in each loader's table.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use runtime_abi::layer::run::StandIn;
use runtime_abi::layer::{
    Dispatch, HEAP_INTERFACE_VERSION, HeapDispatch, HeapHooks, Hooks, INTERFACE_VERSION, Interface,
};

use crate::adapters::{self, cuda, heap, openmp};
use crate::core::Core;
use crate::process::{self, with_core};
use crate::system::thread::in_layer;

/// Fills `out` and returns `version` if this layer serves that. Otherwise returns the newest that it does.
///
/// # Safety
/// `out` must be null, or point to room for an `Interface`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn devsan_layer_get_interface(version: u32, out: *mut Interface) -> u32 {
    let init = match version {
        INTERFACE_VERSION => init,
        HEAP_INTERFACE_VERSION => init_with_heap,
        _ => return HEAP_INTERFACE_VERSION,
    };
    if !out.is_null() {
        // SAFETY: the caller's promise.
        unsafe { out.write(Interface { init, tear_down }) };
    }
    version
}

/// Starts the layer for the library that `run` preloads.
#[unsafe(no_mangle)]
pub extern "C" fn devsan_layer_stand_in() -> &'static StandIn {
    static JOINING: Once = Once::new();
    if !in_layer() {
        JOINING.call_once(|| {
            process::join(adapters::all);
            cuda::stand_in::start();
            HAS_STAND_IN.store(true, Ordering::Release);
        });
    }
    &StandIn {
        replace,
        pool_alloc: heap::pool_alloc,
        pool_free: heap::pool_free,
        leave,
    }
}

static HAS_STAND_IN: AtomicBool = AtomicBool::new(false);

/// The stand-in may have got its table for a look-up of the layer's own, which joins nothing.
extern "C" fn replace(real: *mut c_void) -> *mut c_void {
    devsan_layer_stand_in();
    cuda::stand_in::replace(real)
}

extern "C" fn leave() {
    if HAS_STAND_IN.swap(false, Ordering::AcqRel) {
        process::leave();
    }
}

unsafe extern "C" fn init_with_heap(dispatch: *mut Dispatch) {
    let hooks = HeapHooks {
        pool_alloc: heap::pool_alloc,
        pool_free: heap::pool_free,
        may_touch: heap::may_touch,
        release_held: heap::release_held,
        cuda_made: cuda::heap_hooks::made,
        cuda_free: cuda::heap_hooks::free,
        cuda_launch: cuda::heap_hooks::launch,
        cuda_graph_launch: cuda::heap_hooks::graph_launch,
        openmp_made: openmp::heap_hooks::made,
        openmp_free: openmp::heap_hooks::free,
        openmp_map: openmp::heap_hooks::map,
        openmp_component: openmp::component,
    };
    // SAFETY: with this version, the loader's table is the start of a larger one.
    unsafe {
        init(dispatch);
        (&raw mut (*dispatch.cast::<HeapDispatch>()).hooks).write(hooks);
    }
    with_core(Core::watch_heap);
}

unsafe extern "C" fn init(dispatch: *mut Dispatch) {
    let hooks = Hooks {
        synchronized,
        openmp_register: openmp::register,
        openmp_unregister: openmp::unregister,
        openmp_launch: openmp::launch,
        cuda_register: cuda::register,
        cuda_prepare: cuda::prepare,
        cuda_reset: cuda::before_reset,
    };
    process::join(adapters::all);
    // SAFETY: the loader passes its own table, with `runtimes` filled in.
    unsafe {
        adapters::connect(&(*dispatch).runtimes);
        (&raw mut (*dispatch).hooks).write(hooks);
    }
}

unsafe extern "C" fn tear_down(dispatch: *mut Dispatch) {
    // SAFETY: the loader passes the table that it gave to `init`.
    adapters::forget(unsafe { &(*dispatch).runtimes });
    with_core(Core::file_closed);
    process::leave();
}

extern "C" fn synchronized() {
    with_core(Core::waited);
}
