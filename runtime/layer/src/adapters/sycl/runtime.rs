//! The calls that the SYCL adapter makes to Unified Runtime 0.12. Handles are plain numbers here.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, ensure};
use zerocopy::{FromBytes, IntoBytes};

use crate::core::{Mirror, Sink};
use crate::system::library::{Library, function_table};
use crate::system::lock;
use crate::system::locks::assert_none_held;

pub type Handle = usize;
pub type Status = u32;

const DEVICE_INFO_TYPE: u32 = 0;
const DEVICE_TYPE_CPU: u32 = 4;
const CONTEXT_INFO_NUM_DEVICES: u32 = 0;
const CONTEXT_INFO_DEVICES: u32 = 1;
const MEM_INFO_SIZE: u32 = 0;
const USM_INFO_BASE: u32 = 1;
const USM_INFO_SIZE: u32 = 2;
pub const KERNEL_INFO_FUNCTION_NAME: u32 = 0;
pub const KERNEL_INFO_NUM_ARGS: u32 = 1;
const KERNEL_INFO_PROGRAM: u32 = 4;
const PROGRAM_INFO_CONTEXT: u32 = 1;
const PROGRAM_INFO_NUM_DEVICES: u32 = 2;
const PROGRAM_INFO_DEVICES: u32 = 3;
const QUEUE_INFO_CONTEXT: u32 = 0;
const QUEUE_INFO_DEVICE: u32 = 1;
const EVENT_INFO_EXECUTION_STATUS: u32 = 3;
const PROFILING_INFO_QUEUED: u32 = 0;
const PROFILING_INFO_START: u32 = 2;
const PROFILING_INFO_END: u32 = 3;

/// `ur_queue_properties_t`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QueueProperties {
    kind: u32,
    next: *mut c_void,
    flags: u32,
}

impl QueueProperties {
    /// The same properties, or the default ones, with profiling on.
    pub fn with_profiling(properties: Option<&Self>) -> Self {
        let plain = properties.copied().unwrap_or(Self {
            kind: 14,
            next: null_mut(),
            flags: 0,
        });
        Self {
            flags: plain.flags | 1 << 1,
            ..plain
        }
    }
}

/// `ur_code_location_t`.
#[repr(C)]
pub struct CodeLocation {
    pub function: *const c_char,
    pub file: *const c_char,
    pub line: u32,
    pub column: u32,
}

/// Gives the place in the program of the command that this thread is submitting.
pub type LocationCallback = unsafe extern "C" fn(usize) -> CodeLocation;

type GetInfo = unsafe extern "C" fn(Handle, u32, usize, *mut c_void, *mut usize) -> Status;

function_table! {
    /// The functions that the adapter calls or hooks.
    Runtime {
        fn urAdapterRelease(Handle) -> Status;
        fn urCommandBufferAppendKernelLaunchExp(
            Handle, Handle, u32, *const usize, *const usize, *const usize, u32, *const Handle, u32,
            *const u32, u32, *const Handle, *mut u32, *mut Handle, *mut Handle) -> Status;
        fn urContextGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urContextGetNativeHandle(Handle, *mut usize) -> Status;
        fn urContextRelease(Handle) -> Status;
        fn urContextRetain(Handle) -> Status;
        fn urDeviceGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urEnqueueCommandBufferExp(Handle, Handle, u32, *const Handle, *mut Handle) -> Status;
        fn urEnqueueEventsWait(Handle, u32, *const Handle, *mut Handle) -> Status;
        fn urEnqueueKernelLaunch(
            Handle, Handle, u32, *const usize, *const usize, *const usize, u32, *const c_void, u32,
            *const Handle, *mut Handle) -> Status;
        fn urEnqueueUSMFill(Handle, u64, usize, *const c_void, usize, u32, *const Handle, *mut Handle) -> Status;
        fn urEnqueueUSMFill2D(
            Handle, u64, usize, usize, *const c_void, usize, usize, u32, *const Handle, *mut Handle) -> Status;
        fn urEnqueueUSMMemcpy2D(
            Handle, bool, u64, usize, u64, usize, usize, usize, u32, *const Handle, *mut Handle) -> Status;
        fn urEnqueueUSMMemcpy(Handle, bool, u64, u64, usize, u32, *const Handle, *mut Handle) -> Status;
        fn urEventGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urEventGetProfilingInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urEventRelease(Handle) -> Status;
        fn urEventRetain(Handle) -> Status;
        fn urEventWait(u32, *const Handle) -> Status;
        fn urKernelCreate(Handle, *const c_char, *mut Handle) -> Status;
        fn urKernelCreateWithNativeHandle(usize, Handle, Handle, *const c_void, *mut Handle) -> Status;
        fn urKernelGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urKernelGetNativeHandle(Handle, *mut usize) -> Status;
        fn urKernelRelease(Handle) -> Status;
        fn urKernelSetArgLocal(Handle, u32, usize, *const c_void) -> Status;
        fn urKernelSetArgMemObj(Handle, u32, *const c_void, Handle) -> Status;
        fn urKernelSetArgPointer(Handle, u32, *const c_void, u64) -> Status;
        fn urKernelSetArgValue(Handle, u32, usize, *const c_void, *const u8) -> Status;
        fn urLoaderConfigSetCodeLocationCallback(Handle, LocationCallback, usize) -> Status;
        fn urMemGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urProgramCreateWithBinary(
            Handle, u32, *const Handle, *const usize, *const *const u8, *const c_void, *mut Handle
        ) -> Status;
        fn urProgramCreateWithIL(Handle, *const u8, usize, *const c_void, *mut Handle) -> Status;
        fn urProgramGetGlobalVariablePointer(Handle, Handle, *const c_char, *mut usize, *mut u64) -> Status;
        fn urProgramGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urProgramGetNativeHandle(Handle, *mut usize) -> Status;
        fn urProgramLink(Handle, u32, *const Handle, *const c_char, *mut Handle) -> Status;
        fn urProgramLinkExp(
            Handle, u32, *const Handle, u32, *const Handle, *const c_char, *mut Handle) -> Status;
        fn urProgramRelease(Handle) -> Status;
        fn urProgramRetain(Handle) -> Status;
        fn urQueueCreate(Handle, Handle, *const QueueProperties, *mut Handle) -> Status;
        fn urQueueFinish(Handle) -> Status;
        fn urQueueGetInfo(Handle, u32, usize, *mut c_void, *mut usize) -> Status;
        fn urQueueRelease(Handle) -> Status;
        fn urQueueRetain(Handle) -> Status;
        fn urUSMDeviceAlloc(Handle, Handle, *const c_void, Handle, usize, *mut u64) -> Status;
        fn urUSMFree(Handle, u64) -> Status;
        fn urUSMGetMemAllocInfo(Handle, u64, u32, usize, *mut u64, *mut usize) -> Status;
        fn urUSMHostAlloc(Handle, *const c_void, Handle, usize, *mut u64) -> Status;
        fn urUSMSharedAlloc(Handle, Handle, *const c_void, Handle, usize, *mut u64) -> Status;
    }
}

/// Calls a function of the runtime, and names it in the error.
macro_rules! call {
    ($runtime:expr, $name:ident($($argument:expr),*)) => {{
        assert_none_held();
        // SAFETY: the arguments are plain values, live handles, or pointers to live memory of the
        // size that the function takes.
        let status = unsafe { ($runtime.$name)($($argument),*) };
        check(status, stringify!($name))
    }};
}

fn check(status: Status, function: &str) -> Result<()> {
    ensure!(status == 0, "{function} failed with error {status}");
    Ok(())
}

/// Asks for a property of a known size.
fn fill(get: GetInfo, handle: Handle, property: u32, into: &mut [u8]) -> Result<()> {
    assert_none_held();
    // SAFETY: the handle is live, and the size is the slice's.
    let status = unsafe {
        get(
            handle,
            property,
            into.len(),
            into.as_mut_ptr().cast(),
            null_mut(),
        )
    };
    check(status, "a query")
}

/// Asks for a property that is one integer or handle.
fn info<T: FromBytes + IntoBytes>(get: GetInfo, handle: Handle, property: u32) -> Result<T> {
    let mut value = T::new_zeroed();
    fill(get, handle, property, value.as_mut_bytes()).map(|()| value)
}

/// The real functions. A hook may be entered even after it was taken out, so they stay.
static RUNTIME: OnceLock<Runtime> = OnceLock::new();

/// The runtime, once a loader has brought SYCL.
pub fn runtime() -> Option<&'static Runtime> {
    RUNTIME.get()
}

/// Takes the runtime from the libsycl that holds `address`, unless there is one already.
pub fn load(address: usize) -> Result<&'static Runtime> {
    let runtime = Runtime::load(&Library::containing(address)?)?;
    Ok(RUNTIME.get_or_init(|| runtime))
}

/// What a queue is about to run.
#[derive(Clone, Copy)]
pub enum Work {
    Kernel(Handle),
    Graph,
}

/// When a command was enqueued, started and ended, in nanoseconds on the device's clock.
pub struct Times {
    /// Zero under Level Zero.
    pub queued: u64,
    pub start: u64,
    pub end: u64,
}

impl Runtime {
    pub fn program_of(&self, kernel: Handle) -> Result<Handle> {
        info(self.urKernelGetInfo, kernel, KERNEL_INFO_PROGRAM)
    }

    pub fn name_of(&self, kernel: Handle) -> Result<String> {
        let mut size = 0;
        call!(
            self,
            urKernelGetInfo(kernel, KERNEL_INFO_FUNCTION_NAME, 0, null_mut(), &mut size)
        )?;
        let mut name = vec![0_u8; size];
        fill(
            self.urKernelGetInfo,
            kernel,
            KERNEL_INFO_FUNCTION_NAME,
            &mut name,
        )?;
        Ok(String::from_utf8_lossy(&name)
            .trim_end_matches('\0')
            .to_owned())
    }

    pub fn new_kernel(&self, program: Handle, name: &CStr) -> Result<Handle> {
        let mut kernel = 0;
        call!(self, urKernelCreate(program, name.as_ptr(), &mut kernel)).map(|()| kernel)
    }

    pub fn release_kernel(&self, kernel: Handle) {
        let _ = call!(self, urKernelRelease(kernel));
    }

    pub fn set_word(&self, kernel: Handle, index: u32, word: u64) -> Result<()> {
        call!(
            self,
            urKernelSetArgValue(kernel, index, 8, null(), word.as_bytes().as_ptr())
        )
    }

    pub fn size_of_buffer(&self, buffer: Handle) -> Result<u64> {
        info(self.urMemGetInfo, buffer, MEM_INFO_SIZE)
    }

    /// The start and the size of the block of USM that holds `address`.
    pub fn block_at(&self, context: Handle, address: u64) -> Result<(u64, u64)> {
        let (mut start, mut size) = (0, 0);
        call!(
            self,
            urUSMGetMemAllocInfo(context, address, USM_INFO_BASE, 8, &mut start, null_mut())
        )?;
        call!(
            self,
            urUSMGetMemAllocInfo(context, address, USM_INFO_SIZE, 8, &mut size, null_mut())
        )?;
        Ok((start, size))
    }

    pub fn free(&self, context: Handle, start: u64) {
        let _ = call!(self, urUSMFree(context, start));
    }

    /// Keeps a context, so that its handle is never another's and its blocks can be freed later.
    pub fn keep_context(&self, context: Handle) -> Result<KeptContext> {
        let mut devices = vec![
            0;
            info::<u32>(self.urContextGetInfo, context, CONTEXT_INFO_NUM_DEVICES)?
                as usize
        ];
        fill(
            self.urContextGetInfo,
            context,
            CONTEXT_INFO_DEVICES,
            devices.as_mut_bytes(),
        )?;
        let is_cpu = devices
            .iter()
            .all(|&device| self.is_cpu(device).unwrap_or(false));
        let mut native = context;
        let _ = call!(self, urContextGetNativeHandle(context, &mut native));
        call!(self, urContextRetain(context))?;
        Ok(KeptContext {
            is_cpu,
            owner: ((native >> 3) as u32).max(1),
            kept: Kept(context, self.urContextRelease),
        })
    }

    pub fn context_of(&self, queue: Handle) -> Result<Handle> {
        info(self.urQueueGetInfo, queue, QUEUE_INFO_CONTEXT)
    }

    pub fn device_of(&self, queue: Handle) -> Result<Handle> {
        info(self.urQueueGetInfo, queue, QUEUE_INFO_DEVICE)
    }

    /// The address of a variable of a built program, if it has one of that name.
    pub fn variable(&self, program: Handle, device: Handle, name: &str) -> Option<u64> {
        let (name, mut address) = (CString::new(name).ok()?, 0);
        let name = name.as_ptr();
        call!(
            self,
            urProgramGetGlobalVariablePointer(device, program, name, &mut 0, &mut address)
        )
        .ok()?;
        Some(address)
    }

    /// A program's context, and the devices there that it is for.
    pub fn devices_of(&self, program: Handle) -> Result<(Handle, Vec<Handle>)> {
        let get = self.urProgramGetInfo;
        let mut devices = vec![0; info::<u32>(get, program, PROGRAM_INFO_NUM_DEVICES)? as usize];
        fill(get, program, PROGRAM_INFO_DEVICES, devices.as_mut_bytes())?;
        Ok((info(get, program, PROGRAM_INFO_CONTEXT)?, devices))
    }

    pub fn is_cpu(&self, device: Handle) -> Result<bool> {
        Ok(info::<u32>(self.urDeviceGetInfo, device, DEVICE_INFO_TYPE)? == DEVICE_TYPE_CPU)
    }

    /// Keeps a program, and so its variables and its handle.
    pub fn keep_program(&self, program: Handle) -> Result<Kept> {
        call!(self, urProgramRetain(program)).map(|()| Kept(program, self.urProgramRelease))
    }

    pub fn keep_queue(&self, queue: Handle) -> Result<Kept> {
        call!(self, urQueueRetain(queue)).map(|()| Kept(queue, self.urQueueRelease))
    }

    /// A queue of the layer's own, which keeps its context.
    pub fn side_queue(&'static self, context: Handle, device: Handle) -> Result<SideQueue> {
        call!(self, urContextRetain(context))?;
        let (context, mut queue) = (Kept(context, self.urContextRelease), 0);
        call!(self, urQueueCreate(context.0, device, null(), &mut queue))?;
        Ok(SideQueue {
            runtime: self,
            blocks: Mutex::default(),
            queue: Kept(queue, self.urQueueRelease),
            context,
        })
    }

    /// Waits for a queue. Errors are the program's.
    pub fn finish(&self, queue: Handle) {
        let _ = call!(self, urQueueFinish(queue));
    }

    pub fn keep_event(&self, event: Handle) -> Result<Kept> {
        self.retain_event(event)
            .map(|()| Kept(event, self.urEventRelease))
    }

    /// Errors are the program's.
    pub fn wait_for(&self, event: Handle) {
        let _ = call!(self, urEventWait(1, &event));
    }

    pub fn retain_event(&self, event: Handle) -> Result<()> {
        call!(self, urEventRetain(event))
    }

    pub fn release_event(&self, event: Handle) {
        let _ = call!(self, urEventRelease(event));
    }

    /// Whether a command has yet to end, well or badly.
    pub fn is_running(&self, event: Handle) -> bool {
        let status = info::<u32>(self.urEventGetInfo, event, EVENT_INFO_EXECUTION_STATUS);
        matches!(status, Ok(1..=3))
    }

    pub fn times(&self, event: Handle) -> Result<Times> {
        let time = |which| info(self.urEventGetProfilingInfo, event, which);
        Ok(Times {
            queued: time(PROFILING_INFO_QUEUED)?,
            start: time(PROFILING_INFO_START)?,
            end: time(PROFILING_INFO_END)?,
        })
    }
}

/// A reference of the layer's own to a handle. Dropping it calls the runtime.
pub struct Kept(pub Handle, unsafe extern "C" fn(Handle) -> Status);

impl Drop for Kept {
    fn drop(&mut self) {
        assert_none_held();
        // SAFETY: the function releases handles of this kind, and this reference is used no more.
        unsafe { (self.1)(self.0) };
    }
}

/// A context that has blocks.
pub struct KeptContext {
    kept: Kept,
    pub is_cpu: bool,
    /// The same for all contexts that wrap one native context, and so share their blocks.
    pub owner: u32,
}

impl KeptContext {
    pub fn handle(&self) -> Handle {
        self.kept.0
    }
}

/// The layer's way to one device's memory, beside the program's queues. Dropping it frees its blocks.
pub struct SideQueue {
    runtime: &'static Runtime,
    blocks: Mutex<Vec<u64>>,
    queue: Kept,
    context: Kept,
}

impl SideQueue {
    /// Host memory that has the same address on the device.
    pub fn sink(&self) -> Result<Sink> {
        // SAFETY: the memory has the size asked for. The adapter drops this queue only once the core
        // has let go of its images.
        unsafe { Sink::adopt(self.on_host(Sink::SIZE)?.cast()) }
            .context("urUSMHostAlloc gave no memory")
    }

    /// The same for a mirror.
    pub fn mirror(&self, size: usize) -> Result<Mirror> {
        // SAFETY: as above, and of its devices.
        unsafe { Mirror::adopt(self.on_host(size)?, size) }.context("urUSMHostAlloc gave no memory")
    }

    fn on_host(&self, size: usize) -> Result<*mut u8> {
        let mut start = 0;
        call!(
            self.runtime,
            urUSMHostAlloc(self.context.0, null(), 0, size, &mut start)
        )?;
        lock(&self.blocks).push(start);
        Ok(start as *mut u8)
    }

    pub fn on_device(&self, device: Handle, size: usize) -> Result<u64> {
        let mut start = 0;
        call!(
            self.runtime,
            urUSMDeviceAlloc(self.context.0, device, null(), 0, size, &mut start)
        )?;
        lock(&self.blocks).push(start);
        Ok(start)
    }

    pub fn read(&self, address: u64, into: &mut [u8]) -> Result<()> {
        self.copy(into.as_mut_ptr() as u64, address, into.len())
    }

    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        self.copy(address, bytes.as_ptr() as u64, bytes.len())
    }

    pub fn copy(&self, to: u64, from: u64, size: usize) -> Result<()> {
        call!(
            self.runtime,
            urEnqueueUSMMemcpy(self.queue.0, true, to, from, size, 0, null(), null_mut())
        )
    }
}

impl Drop for SideQueue {
    fn drop(&mut self) {
        let blocks = std::mem::take(&mut *lock(&self.blocks));
        blocks
            .into_iter()
            .for_each(|block| self.runtime.free(self.context.0, block));
    }
}
