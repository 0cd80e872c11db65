//! The calls that the CUDA adapter makes. Handles are plain numbers here.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use anyhow::{Context as _, Result, bail, ensure};
use runtime_abi::layer::Runtimes;
use runtime_abi::sanitizer::STATE_SYMBOL;

use crate::sanitizer::{Device, Sink};
use crate::system::library::{CUDA_DRIVER, Library, function_table, text};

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
        // SAFETY: the arguments are plain values, the driver's own handles, or pointers to live
        // memory of the size that the function takes.
        let status = unsafe { ($driver.$name)($($argument),*) };
        $driver.check(status, stringify!($name))
    }};
}

impl Driver {
    /// The driver that the program has loaded. This never loads it.
    pub fn loaded() -> Result<&'static Self> {
        static DRIVER: OnceLock<Driver> = OnceLock::new();
        if let Some(driver) = DRIVER.get() {
            return Ok(driver);
        }
        let library =
            Library::loaded(Path::new(CUDA_DRIVER)).context("the driver is not loaded")?;
        let driver = Self::load(&library).context("the driver must be for CUDA 12.0 or later")?;
        Ok(DRIVER.get_or_init(|| driver))
    }

    fn check(&self, status: c_int, function: &str) -> Result<()> {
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

    pub fn current_context(&'static self) -> Result<Context> {
        let mut context = Context {
            driver: self,
            handle: 0,
            id: 0,
            device: 0,
        };
        call!(self, cuCtxGetCurrent(&mut context.handle))?;
        ensure!(context.handle != 0, "no context is current");
        call!(self, cuCtxGetId(context.handle, &mut context.id))?;
        call!(self, cuCtxGetDevice(&mut context.device))?;
        Ok(context)
    }

    pub fn module_of(&self, function: usize) -> Result<usize> {
        let mut module = 0;
        call!(self, cuFuncGetModule(&mut module, function))?;
        Ok(module)
    }

    /// The address of a module's state variable, if the module is sanitized.
    pub fn state_of(&self, module: usize) -> Result<Option<u64>> {
        let (name, mut address, mut size) = (CString::new(STATE_SYMBOL)?, 0, 0);
        // SAFETY: the module is loaded, and the rest are live values of the right types.
        match unsafe { (self.cuModuleGetGlobal_v2)(&mut address, &mut size, module, name.as_ptr()) }
        {
            ERROR_NOT_FOUND => Ok(None),
            status => self
                .check(status, "cuModuleGetGlobal")
                .map(|()| Some(address)),
        }
    }

    /// A sink and its address on the device. The memory is ours, so it outlives the context.
    pub fn pinned_sink(&self) -> Result<(Sink, u64)> {
        let (sink, mut address) = (Sink::in_own_pages(), 0);
        let flags = HOST_REGISTER_PORTABLE_AND_MAPPED;
        call!(
            self,
            cuMemHostRegister_v2(sink.address(), Sink::SIZE, flags)
        )?;
        call!(
            self,
            cuMemHostGetDevicePointer_v2(&mut address, sink.address(), 0)
        )?;
        Ok((sink, address))
    }

    /// Waits for the runtime's context on each device that has one. Errors are the program's.
    pub fn wait_for_devices(&'static self) {
        let mut count = 0;
        let _ = call!(self, cuDeviceGetCount(&mut count));
        for device in 0..count {
            let (mut flags, mut active, mut handle) = (0, 0, 0);
            if call!(
                self,
                cuDevicePrimaryCtxGetState(device, &mut flags, &mut active)
            )
            .is_ok()
                && active != 0
                && call!(self, cuDevicePrimaryCtxRetain(&mut handle, device)).is_ok()
            {
                Context {
                    driver: self,
                    handle,
                    id: 0,
                    device,
                }
                .wait();
                let _ = call!(self, cuDevicePrimaryCtxRelease_v2(device));
            }
        }
    }
}

/// A context on one device.
#[derive(Clone, Copy)]
pub struct Context {
    driver: &'static Driver,
    handle: usize,
    /// Unlike the handle, never used again.
    pub id: u64,
    device: c_int,
}

impl Context {
    /// Waits for all of the context's work, whether that succeeds or not.
    pub fn wait(&self) {
        let _ = self.while_current(|| call!(self.driver, cuCtxSynchronize()));
    }

    fn while_current(&self, calls: impl FnOnce() -> Result<()>) -> Result<()> {
        call!(self.driver, cuCtxPushCurrent_v2(self.handle))?;
        let result = self.driver.outside_capture(calls);
        call!(self.driver, cuCtxPopCurrent_v2(&mut 0))?;
        result
    }

    /// Carries out a copy on a stream of its own.
    fn copy(&self, enqueue: impl FnOnce(usize) -> Result<()>) -> Result<()> {
        self.while_current(|| {
            let mut stream = 0;
            call!(
                self.driver,
                cuStreamCreate(&mut stream, STREAM_NON_BLOCKING)
            )?;
            let copied =
                enqueue(stream).and_then(|()| call!(self.driver, cuStreamSynchronize(stream)));
            call!(self.driver, cuStreamDestroy_v2(stream)).and(copied)
        })
    }
}

impl Device for Context {
    fn read(&self, address: u64, into: &mut [u8]) -> Result<()> {
        self.copy(|stream| {
            call!(
                self.driver,
                cuMemcpyDtoHAsync_v2(into.as_mut_ptr(), address, into.len(), stream)
            )
        })
    }

    fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        self.copy(|stream| {
            call!(
                self.driver,
                cuMemcpyHtoDAsync_v2(address, bytes.as_ptr(), bytes.len(), stream)
            )
        })
    }

    fn is_cpu(&self) -> bool {
        false
    }

    fn name(&self) -> String {
        format!("CUDA device {}", self.device)
    }
}

/// One loader's copy of the CUDA runtime.
#[derive(Clone, Copy)]
pub struct Cudart {
    /// Tells loaders apart.
    pub loader: usize,
    get_function: unsafe extern "C" fn(*mut *mut c_void, *const c_void) -> c_int,
    peek_at_error: extern "C" fn() -> c_int,
    take_error: extern "C" fn() -> c_int,
}

impl Cudart {
    pub fn of(runtimes: &Runtimes) -> Result<Self> {
        let cudart = || {
            Some(Self {
                loader: std::ptr::from_ref(runtimes).addr(),
                get_function: runtimes.cuda_get_func_by_symbol?,
                peek_at_error: runtimes.cuda_peek_at_last_error?,
                take_error: runtimes.cuda_get_last_error?,
            })
        };
        cudart().context("the sanitizer needs the runtime of CUDA 11.0 or later")
    }

    /// Loads a kernel into the current context. A failure leaves no error for the program to find.
    pub fn function(&self, kernel: usize) -> Option<usize> {
        let had_error = (self.peek_at_error)() != 0;
        let mut function = null_mut();
        // SAFETY: the runtime only looks the address up among its registered stubs.
        if unsafe { (self.get_function)(&mut function, kernel as *const c_void) } == 0 {
            return Some(function.addr());
        }
        if !had_error {
            (self.take_error)();
        }
        None
    }
}
