//! The calls that the CUDA adapter makes to the driver. Handles are plain numbers here.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::ptr::null;
use std::sync::OnceLock;

use anyhow::{Context as _, Result, bail, ensure};

use crate::core::{Mirror, Sink};
use crate::system::library::{CUDA_DRIVER, Library, function_table, text};
use crate::system::locks::assert_none_held;

const ERROR_NOT_FOUND: c_int = 500;
const CAPTURE_MODE_RELAXED: c_int = 2;
const STREAM_NON_BLOCKING: u32 = 1;
const HOST_REGISTER_PORTABLE_AND_MAPPED: u32 = 3;

function_table! {
    /// The driver API.
    Driver {
        fn cuGetErrorName(c_int, *mut *const c_char) -> c_int;
        fn cuDeviceGetCount(*mut c_int) -> c_int;
        fn cuDevicePrimaryCtxGetState(c_int, *mut u32, *mut c_int) -> c_int;
        fn cuDevicePrimaryCtxRetain(*mut usize, c_int) -> c_int;
        fn cuDevicePrimaryCtxRelease_v2(c_int) -> c_int;
        fn cuCtxGetCurrent(*mut usize) -> c_int;
        fn cuCtxGetId(usize, *mut u64) -> c_int;
        fn cuCtxGetDevice(*mut c_int) -> c_int;
        fn cuCtxPushCurrent_v2(usize) -> c_int;
        fn cuCtxPopCurrent_v2(*mut usize) -> c_int;
        fn cuCtxSynchronize() -> c_int;
        fn cuThreadExchangeStreamCaptureMode(*mut c_int) -> c_int;
        fn cuFuncGetModule(*mut usize, usize) -> c_int;
        fn cuModuleGetGlobal_v2(*mut u64, *mut usize, usize, *const c_char) -> c_int;
        fn cuMemHostRegister_v2(usize, usize, u32) -> c_int;
        fn cuMemHostGetDevicePointer_v2(*mut u64, usize, u32) -> c_int;
        fn cuStreamCreate(*mut usize, u32) -> c_int;
        fn cuStreamSynchronize(usize) -> c_int;
        fn cuStreamDestroy_v2(usize) -> c_int;
        fn cuMemcpyDtoHAsync_v2(*mut u8, u64, usize, usize) -> c_int;
        fn cuMemcpyHtoDAsync_v2(u64, *const u8, usize, usize) -> c_int;
    }
}

/// Calls a driver function, and names it in the error.
macro_rules! call {
    ($driver:expr, $name:ident($($argument:expr),*)) => {{
        assert_none_held();
        // SAFETY: the arguments are plain values, the driver's own handles, or pointers to live
        // memory of the size that the function takes.
        let status = unsafe { ($driver.$name)($($argument),*) };
        $driver.check(status, stringify!($name))
    }};
}
pub(super) use call;

static DRIVER: OnceLock<Driver> = OnceLock::new();

/// A context that was alive once. It holds no handle, since the program may destroy it at any time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Context {
    /// Never used again.
    pub id: u64,
    pub device: c_int,
}

impl Driver {
    /// The driver that the program has loaded. This never loads it.
    pub fn loaded() -> Result<&'static Self> {
        if let Some(driver) = Self::found_before() {
            return Ok(driver);
        }
        let library =
            Library::loaded(Path::new(CUDA_DRIVER)).context("the driver is not loaded")?;
        let driver = Self::load(&library).context("the driver must be for CUDA 12.0 or later")?;
        Ok(DRIVER.get_or_init(|| driver))
    }

    /// The same, if an earlier call found it. This costs nothing.
    pub fn found_before() -> Option<&'static Self> {
        DRIVER.get()
    }

    pub fn check(&self, status: c_int, function: &str) -> Result<()> {
        if status == 0 {
            return Ok(());
        }
        let mut name = null();
        // SAFETY: the driver gives a static string, or leaves the pointer null.
        let name = unsafe {
            (self.cuGetErrorName)(status, &mut name);
            text(name)
        };
        bail!("{function} failed with error {status} {name}")
    }

    /// Runs calls that the driver would otherwise refuse, or punish, while a stream is captured.
    pub fn outside_capture<T>(&self, calls: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut mode = CAPTURE_MODE_RELAXED;
        call!(self, cuThreadExchangeStreamCaptureMode(&mut mode))?;
        let result = calls();
        call!(self, cuThreadExchangeStreamCaptureMode(&mut mode))?;
        result
    }

    pub fn current_context(&self) -> Result<Context> {
        let (mut handle, mut id, mut device) = (0, 0, 0);
        call!(self, cuCtxGetCurrent(&mut handle))?;
        ensure!(handle != 0, "no context is current");
        call!(self, cuCtxGetId(handle, &mut id))?;
        call!(self, cuCtxGetDevice(&mut device))?;
        Ok(Context { id, device })
    }

    /// Makes calls in a context, if that is known to be alive: as this thread's, or as the primary
    /// context of its device.
    pub fn in_context<T>(&self, wanted: Context, calls: impl FnOnce() -> Result<T>) -> Result<T> {
        if self
            .current_context()
            .is_ok_and(|current| current == wanted)
        {
            return self.outside_capture(calls);
        }
        self.in_primary_context(wanted.device, |primary| {
            ensure!(primary == wanted, "the context is out of reach");
            self.outside_capture(calls)
        })
    }

    /// Makes each context that is within reach current in turn. This creates none.
    pub fn in_each_context(&self, visit: impl Fn(Context)) {
        let current = self.current_context().ok();
        current.into_iter().for_each(&visit);
        let mut count = 0;
        let _ = call!(self, cuDeviceGetCount(&mut count));
        for device in 0..count {
            let _ = self.in_primary_context(device, |primary| {
                if Some(primary) != current {
                    visit(primary);
                }
                Ok(())
            });
        }
    }

    pub fn in_primary_context<T>(
        &self,
        device: c_int,
        calls: impl FnOnce(Context) -> Result<T>,
    ) -> Result<T> {
        let (mut active, mut handle) = (0, 0);
        call!(
            self,
            cuDevicePrimaryCtxGetState(device, &mut 0, &mut active)
        )?;
        ensure!(active != 0, "device {device} has no context");
        call!(self, cuDevicePrimaryCtxRetain(&mut handle, device))?;
        let result = self.in_own_context(handle, calls);
        call!(self, cuDevicePrimaryCtxRelease_v2(device)).and(result)
    }

    /// Makes calls in the context of a handle that is alive.
    pub fn in_own_context<T>(
        &self,
        handle: usize,
        calls: impl FnOnce(Context) -> Result<T>,
    ) -> Result<T> {
        call!(self, cuCtxPushCurrent_v2(handle))?;
        let result = self.current_context().and_then(calls);
        call!(self, cuCtxPopCurrent_v2(&mut 0)).and(result)
    }

    pub fn module_of(&self, function: usize) -> Result<usize> {
        let mut module = 0;
        call!(self, cuFuncGetModule(&mut module, function))?;
        Ok(module)
    }

    /// The address of a module's variable, if it has one of that name.
    pub fn variable(&self, module: usize, name: &str) -> Result<Option<u64>> {
        let (name, mut address, mut size) = (CString::new(name)?, 0, 0);
        // SAFETY: the module is loaded, and the rest are live values of the right types.
        match unsafe { (self.cuModuleGetGlobal_v2)(&mut address, &mut size, module, name.as_ptr()) }
        {
            ERROR_NOT_FOUND => Ok(None),
            status => self
                .check(status, "cuModuleGetGlobal")
                .map(|()| Some(address)),
        }
    }

    /// A sink for the current context. The memory is ours, so it outlives the context.
    pub fn pinned_sink(&self) -> Result<Sink> {
        let mut sink = Sink::in_own_pages();
        sink.device_address = self.pin(sink.address(), Sink::SIZE)?;
        Ok(sink)
    }

    /// The same for a mirror.
    pub fn pinned_mirror(&self, size: usize) -> Result<Mirror> {
        let mut mirror = Mirror::in_own_pages(size);
        mirror.device_address = self.pin(mirror.address() as usize, size)?;
        Ok(mirror)
    }

    /// Gives the device's address.
    fn pin(&self, address: usize, size: usize) -> Result<u64> {
        let mut on_device = 0;
        call!(
            self,
            cuMemHostRegister_v2(address, size, HOST_REGISTER_PORTABLE_AND_MAPPED)
        )?;
        call!(
            self,
            cuMemHostGetDevicePointer_v2(&mut on_device, address, 0)
        )?;
        Ok(on_device)
    }

    /// Waits for all of the current context's work, whether that succeeds or not.
    pub fn wait(&self) {
        let _ = self.outside_capture(|| call!(self, cuCtxSynchronize()));
    }

    pub fn read(&self, address: u64, into: &mut [u8]) -> Result<()> {
        let (to, size) = (into.as_mut_ptr(), into.len());
        self.copy(|stream| call!(self, cuMemcpyDtoHAsync_v2(to, address, size, stream)))
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        let (from, size) = (bytes.as_ptr(), bytes.len());
        self.copy(|stream| call!(self, cuMemcpyHtoDAsync_v2(address, from, size, stream)))
    }

    /// Starts a copy from a mirror.
    pub fn start_write(&self, to: u64, from: u64, size: usize, stream: usize) -> Result<()> {
        call!(
            self,
            cuMemcpyHtoDAsync_v2(to, from as *const u8, size, stream)
        )
    }

    /// Carries out a copy in the current context, on a stream of its own.
    fn copy(&self, enqueue: impl FnOnce(usize) -> Result<()>) -> Result<()> {
        self.with_stream(|stream| {
            enqueue(stream).and_then(|()| call!(self, cuStreamSynchronize(stream)))
        })
    }

    /// A stream that waits for none of the program's.
    pub fn new_stream(&self) -> Result<usize> {
        let mut stream = 0;
        call!(self, cuStreamCreate(&mut stream, STREAM_NON_BLOCKING)).map(|()| stream)
    }

    /// Lends such a stream. What is queued on it still runs.
    pub fn with_stream(&self, work: impl FnOnce(usize) -> Result<()>) -> Result<()> {
        let stream = self.new_stream()?;
        let result = work(stream);
        call!(self, cuStreamDestroy_v2(stream)).and(result)
    }
}
