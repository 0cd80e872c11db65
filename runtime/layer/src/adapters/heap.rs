//! What a loader calls about the heap, whatever its runtime.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_int};
use std::sync::{Arc, OnceLock};

use runtime_abi::layer::Call as RawCall;

use crate::core::{Call, Core};
use crate::process::with_core;
use crate::system::modules::Module;
use crate::system::unwind::callers;

/// The call that a loader speaks of, with this thread's stack from its caller on. Without one, that
/// is the first outside the layer.
pub fn call_of(core: &Core, call: &RawCall) -> Arc<Call> {
    // SAFETY: a loader names the function by a static string.
    let function = unsafe { CStr::from_ptr(call.function) };
    let (callers, caller) = (callers(), [call.caller.addr()]);
    let first = if call.caller.is_null() {
        let layer = own_module();
        callers
            .iter()
            .position(|&address| layer.is_none_or(|layer| !layer.contains(address)))
    } else {
        callers.iter().position(|address| *address == caller[0])
    };
    core.call(function, first.map_or(&caller, |first| &callers[first..]))
}

fn own_module() -> Option<&'static Module> {
    static OWN: OnceLock<Option<Module>> = OnceLock::new();
    if OWN.get().is_none() {
        let _ = OWN.set(Module::containing(own_module as *const () as usize));
    }
    OWN.get()?.as_ref()
}

pub extern "C" fn pool_alloc(call: &RawCall, start: u64, size: u64) {
    with_core(|core| core.pool_made(start, size, call_of(core, call)));
}

pub extern "C" fn pool_free(call: &RawCall, start: u64) {
    with_core(|core| core.pool_freed(start, call_of(core, call)));
}

pub extern "C" fn may_touch(call: &RawCall, start: u64, size: u64, is_write: c_int) -> c_int {
    let may = with_core(|core| core.may_touch(start, size, is_write != 0, || call_of(core, call)));
    may.unwrap_or(true).into()
}

pub extern "C" fn release_held() -> c_int {
    with_core(Core::release_held).unwrap_or(false).into()
}
