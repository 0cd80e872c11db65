//! Finds the place in the program that submits a SYCL command.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::runtime::LocationCallback;
use crate::core::{Call, Core};
use crate::system::library::{exported_name, text};
use crate::system::lock;
use crate::system::modules::modules;
use crate::system::unwind::callers;
use crate::tracer::CallSite;

#[derive(Default)]
pub struct CallSites {
    callback: Mutex<Option<(LocationCallback, usize)>>,
    /// The code of libsycl and of this layer: the call site is the first frame outside it.
    runtime_code: Mutex<Arc<[Range<usize>]>>,
}

impl CallSites {
    /// Notes where libsycl, which holds `address`, and this layer lie.
    pub fn locate_runtime(&self, address: usize) {
        let own = Self::current as *const () as usize;
        let mut files = modules();
        files.retain(|file| file.contains(address) || file.contains(own));
        let code = files.iter().flat_map(|file| file.ranges(libc::PT_LOAD));
        *lock(&self.runtime_code) = code.collect();
    }

    /// Takes libsycl's function for the place in the source, and its argument.
    pub fn set_callback(&self, callback: LocationCallback, data: usize) {
        *lock(&self.callback) = Some((callback, data));
    }

    /// The call of `function` that this thread is making, and whether the program itself has made it.
    pub fn call(&self, core: &Core, function: &CStr) -> (Arc<Call>, bool) {
        let (callers, code) = (callers(), Arc::clone(&lock(&self.runtime_code)));
        let inside = callers
            .iter()
            .take_while(|address| code.iter().any(|code| code.contains(address)))
            .count();
        // libsycl also allocates when it is called for something else. That matters only for leaks.
        let is_the_programs = !core.options.detect_leaks
            || callers[..inside]
                .last()
                .is_some_and(|&entry| exported_name(entry).contains("alloc"));
        (core.call(function, &callers[inside..]), is_the_programs)
    }

    /// That of the command which this thread is submitting.
    pub fn current(&self) -> CallSite {
        let code = Arc::clone(&lock(&self.runtime_code));
        let is_outside = |address: &usize| !code.iter().any(|code| code.contains(address));
        let mut site = CallSite {
            return_address: callers().iter().copied().find(is_outside).unwrap_or(0),
            ..CallSite::default()
        };
        let callback = *lock(&self.callback);
        if let Some((callback, data)) = callback {
            // SAFETY: libsycl gave the callback and its argument; its strings are null or static.
            unsafe {
                let place = callback(data);
                (site.file, site.function, site.line) =
                    (text(place.file), text(place.function), place.line);
            }
        }
        site
    }
}
