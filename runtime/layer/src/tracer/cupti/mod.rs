//! Traces CUDA through CUPTI: driver calls by callback, kernels and copies by activity record.
#![allow(unsafe_code)]

mod probe;
mod records;
mod search;

use std::ffi::{CStr, c_char, c_int};
use std::ops::Range;
use std::path::Path;
use std::ptr::null;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Context, Result, bail};

use super::{DeviceWork, Timeline, Track};
use crate::process::in_layer;
use crate::system::library::{function_table, text};
use crate::system::{lock, warn};
use records::*;

/// The size of each activity buffer. CUPTI hands a full one back, and it is freed.
const BUFFER_SIZE: usize = 1 << 20;

const ACTIVITIES: [u32; 4] = [
    ACTIVITY_KIND_CONCURRENT_KERNEL,
    ACTIVITY_KIND_MEMCPY,
    ACTIVITY_KIND_MEMCPY2,
    ACTIVITY_KIND_MEMSET,
];

type OnCall = unsafe extern "C" fn(*const Subscriber, u32, u32, *const CallbackData);
type OnBufferNeeded = unsafe extern "C" fn(*mut *mut u8, *mut usize, *mut usize);
type OnBufferFull = unsafe extern "C" fn(usize, u32, *mut u8, usize, usize);

function_table! {
    /// The functions of CUPTI that the tracer needs. Handles are plain numbers here.
    Api {
        fn cuptiGetVersion(*mut u32) -> c_int;
        fn cuptiGetResultString(c_int, *mut *const c_char) -> c_int;
        fn cuptiGetTimestamp(*mut u64) -> c_int;
        fn cuptiSubscribe(*mut usize, OnCall, *const Subscriber) -> c_int;
        fn cuptiUnsubscribe(usize) -> c_int;
        fn cuptiEnableDomain(u32, usize, u32) -> c_int;
        fn cuptiActivityRegisterCallbacks(OnBufferNeeded, OnBufferFull) -> c_int;
        fn cuptiActivityEnable(u32) -> c_int;
        fn cuptiActivityDisable(u32) -> c_int;
        fn cuptiActivityFlushAll(u32) -> c_int;
        fn cuptiActivityGetNextRecord(*mut u8, usize, *mut *const u32) -> c_int;
        fn cuptiActivityGetNumDroppedRecords(usize, u32, *mut usize) -> c_int;
    }
}

/// Calls a function of CUPTI, and names it in the error.
macro_rules! call {
    ($api:expr, $name:ident($($argument:expr),*)) => {{
        // SAFETY: the arguments are plain values, CUPTI's own handles, callbacks of the right
        // signature, or pointers to live memory of the right type.
        let status = unsafe { ($api.$name)($($argument),*) };
        $api.check(status, stringify!($name))
    }};
}

impl Api {
    fn check(&self, status: c_int, function: &str) -> Result<()> {
        if status == SUCCESS {
            return Ok(());
        }
        let mut name = null();
        // SAFETY: CUPTI gives a static string, if it succeeds.
        let name = unsafe {
            let known = (self.cuptiGetResultString)(status, &mut name) == SUCCESS;
            if known { text(name) } else { "unknown".into() }
        };
        let advice = match status {
            ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED => {
                "CUPTI serves one tool at a time, and another has it: run without Nsight, \
                 compute-sanitizer or the program's own profiler."
            }
            _ => {
                "Check that an NVIDIA driver is installed, and that cupti_path names a CUPTI that it supports."
            }
        };
        bail!("{function} failed with error {status} ({name}).\n  {advice}")
    }
}

/// What CUPTI's callbacks work with.
pub struct Subscriber {
    api: Api,
    timeline: Arc<Timeline>,
    /// What to take from CUPTI's times to get the timeline's.
    clock_offset: u64,
    on_driver_start: fn(),
    /// A bit for each of [`START_UP_CALLS`] that has returned.
    started: AtomicU8,
    has_warned: AtomicBool,
}

/// The driver and CUPTI set up exit handlers as late as the first of each of these.
const START_UP_CALLS: [&str; 4] = [
    "cuInit",
    "cuDevicePrimaryCtxRetain",
    "cuCtxCreate",
    "cuLaunch",
];

/// CUPTI gives its buffer callbacks no argument of ours, so they find the subscriber here.
static BUFFER_RECEIVER: Mutex<Weak<Subscriber>> = Mutex::new(Weak::new());

/// A subscription to CUPTI.
pub struct Session {
    subscriber: Arc<Subscriber>,
    handle: usize,
    enabled: Vec<u32>,
    /// A forked child has neither CUPTI's threads nor its contexts.
    process: u32,
}

impl Session {
    /// Finds CUPTI, subscribes and turns recording on. A failure leaves nothing on.
    pub fn enable(path: Option<&Path>, timeline: &Arc<Timeline>, on_start: fn()) -> Result<Self> {
        let (path, library) = search::open(path)?;
        let api = Api::load(&library).map_err(|error| {
            anyhow::anyhow!(
                "{error}.\n  Set cupti_path in DEVSAN_OPTIONS to a copy of CUPTI 12 or 13."
            )
        });
        api.and_then(|api| Self::subscribe(api, timeline, on_start))
            .with_context(|| format!("tried {}", path.display()))
    }

    fn subscribe(api: Api, timeline: &Arc<Timeline>, on_driver_start: fn()) -> Result<Self> {
        let (mut version, mut time, mut handle) = (0, 0, 0);
        probe::check_that_it_starts(&api)?;
        call!(api, cuptiGetVersion(&mut version))?;
        // CUDA 12.0 to 12.9 count from 19, and 13.x is 13xxxx.
        if !matches!(version, 19..100 | 130_000..140_000) {
            bail!(
                "its API version is {version}, whose records are not known.\n  Set cupti_path in \
                 DEVSAN_OPTIONS to a copy of CUPTI 12 or 13."
            );
        }
        // The first call may start CUPTI, and take long.
        call!(api, cuptiGetTimestamp(&mut time))?;
        let now = timeline.now();
        call!(api, cuptiGetTimestamp(&mut time))?;
        let subscriber = Arc::new(Subscriber {
            api,
            timeline: Arc::clone(timeline),
            clock_offset: time.wrapping_sub(now),
            on_driver_start,
            started: AtomicU8::new(0),
            has_warned: AtomicBool::new(false),
        });
        call!(
            subscriber.api,
            cuptiSubscribe(&mut handle, on_call, Arc::as_ptr(&subscriber))
        )?;
        let mut session = Self {
            subscriber,
            handle,
            enabled: Vec::new(),
            process: std::process::id(),
        };
        match session.start_recording() {
            Ok(()) => Ok(session),
            Err(error) => {
                session.subscriber.has_warned.store(true, Ordering::Relaxed);
                session.disable();
                Err(error)
            }
        }
    }

    fn start_recording(&mut self) -> Result<()> {
        *lock(&BUFFER_RECEIVER) = Arc::downgrade(&self.subscriber);
        let api = &self.subscriber.api;
        call!(
            api,
            cuptiActivityRegisterCallbacks(on_buffer_needed, on_buffer_full)
        )?;
        for kind in ACTIVITIES {
            call!(api, cuptiActivityEnable(kind))?;
            self.enabled.push(kind);
        }
        call!(api, cuptiEnableDomain(1, self.handle, CB_DOMAIN_DRIVER_API))
    }

    /// Has CUPTI hand over all records, finished or not.
    pub fn flush(&self) {
        if self.process == std::process::id() && !self.enabled.is_empty() {
            let subscriber = &self.subscriber;
            subscriber.note(call!(
                subscriber.api,
                cuptiActivityFlushAll(ACTIVITY_FLAG_FLUSH_FORCED)
            ));
        }
    }

    /// Takes the last records and unsubscribes.
    pub fn disable(self) {
        self.flush();
        let subscriber = self.subscriber;
        if self.process == std::process::id() {
            for kind in self.enabled {
                subscriber.note(call!(subscriber.api, cuptiActivityDisable(kind)));
            }
            subscriber.note(call!(subscriber.api, cuptiUnsubscribe(self.handle)));
        }
        *lock(&BUFFER_RECEIVER) = Weak::new();
        // A callback may still be under way on another thread.
        std::mem::forget(subscriber);
    }
}

impl Subscriber {
    /// Warns of the first call that fails after start-up.
    fn note(&self, result: Result<()>) {
        if let Err(error) = result
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            warn(format!(
                "the trace may lack CUDA kernels and copies: {error}"
            ));
        }
    }

    fn note_start_up(&self, function: &str) {
        if let Some(step) = START_UP_CALLS
            .iter()
            .position(|call| function.starts_with(call))
            && self.started.fetch_or(1 << step, Ordering::Relaxed) & 1 << step == 0
        {
            (self.on_driver_start)();
        }
    }

    /// # Safety
    /// `buffer` must hold `size` bytes of CUPTI's records.
    unsafe fn read_buffer(&self, buffer: *mut u8, size: usize) -> Result<()> {
        let mut record = null();
        loop {
            // SAFETY: the caller's promise; a record starts with its kind, which names its type.
            unsafe {
                match (self.api.cuptiActivityGetNextRecord)(buffer, size, &mut record) {
                    ERROR_MAX_LIMIT_REACHED => return Ok(()),
                    status => self.api.check(status, "cuptiActivityGetNextRecord")?,
                }
                match *record {
                    ACTIVITY_KIND_CONCURRENT_KERNEL => {
                        let kernel = &*record.cast::<Kernel>();
                        self.add_kernel(kernel, &text(kernel.name));
                    }
                    kind @ (ACTIVITY_KIND_MEMCPY | ACTIVITY_KIND_MEMSET) => {
                        let transfer = &*record.cast::<Transfer>();
                        self.add_transfer(kind, transfer, transfer.correlation);
                    }
                    kind @ ACTIVITY_KIND_MEMCPY2 => {
                        let peer = &*record.cast::<PeerTransfer>();
                        self.add_transfer(kind, &peer.transfer, peer.correlation);
                    }
                    _ => {}
                }
            }
        }
    }

    /// The record's time on the timeline. One that was cut short has none, and counts as dropped.
    fn time(&self, start: u64, end: u64) -> Option<Range<u64>> {
        if start == 0 || end < start {
            self.timeline.count_dropped(1);
            return None;
        }
        let ours = |time: u64| time.wrapping_sub(self.clock_offset).cast_signed().max(0) as u64;
        Some(ours(start)..ours(end))
    }

    fn add_kernel(&self, kernel: &Kernel, name: &str) {
        let Kernel {
            device,
            stream,
            grid,
            block,
            ..
        } = *kernel;
        let Some(time) = self.time(kernel.start, kernel.end) else {
            return;
        };
        self.timeline.device_work(&DeviceWork {
            category: "kernel",
            name,
            track: Track::CudaStream { device, stream },
            time,
            correlation: kernel.correlation.into(),
            details: &[
                ("device", device.into()),
                ("stream", stream.into()),
                ("grid", grid.into()),
                ("block", block.into()),
            ],
        });
    }

    fn add_transfer(&self, kind: u32, transfer: &Transfer, correlation: u32) {
        let Transfer {
            device,
            stream,
            bytes,
            ..
        } = *transfer;
        let Some(time) = self.time(transfer.start, transfer.end) else {
            return;
        };
        let direction = COPY_KINDS
            .get(usize::from(transfer.direction))
            .unwrap_or(&COPY_KINDS[0]);
        let (category, name) = match kind {
            ACTIVITY_KIND_MEMSET => ("memset", "Memset".to_owned()),
            _ => ("memcpy", format!("Memcpy {direction}")),
        };
        self.timeline.device_work(&DeviceWork {
            category,
            name: &name,
            track: Track::CudaStream { device, stream },
            time,
            correlation: correlation.into(),
            details: &[
                ("device", device.into()),
                ("stream", stream.into()),
                ("bytes", bytes.into()),
            ],
        });
    }
}

unsafe extern "C" fn on_call(
    subscriber: *const Subscriber,
    domain: u32,
    _: u32,
    data: *const CallbackData,
) {
    if domain != CB_DOMAIN_DRIVER_API {
        return;
    }
    // SAFETY: the subscriber is never freed, and this domain's callbacks get this data.
    unsafe {
        let (subscriber, data) = (&*subscriber, &*data);
        let now = subscriber.timeline.now();
        if data.site == API_ENTER {
            return data.correlation_data.write(now);
        }
        let name = CStr::from_ptr(data.function_name).to_string_lossy();
        subscriber.note_start_up(&name);
        if !in_layer() {
            let enqueues = ["cuLaunch", "cuMemcpy", "cuMemset", "cuGraphLaunch"]
                .iter()
                .any(|prefix| name.starts_with(prefix));
            let result = data.return_value.as_ref().copied().unwrap_or(0);
            let (time, id) = (*data.correlation_data..now, data.correlation.into());
            subscriber
                .timeline
                .driver_call(&name, time, id, result, enqueues);
        }
    }
}

unsafe extern "C" fn on_buffer_needed(buffer: *mut *mut u8, size: *mut usize, records: *mut usize) {
    // SAFETY: CUPTI passes its own variables. With no buffer, it drops records and counts them.
    unsafe {
        *buffer = libc::calloc(BUFFER_SIZE, 1).cast();
        *size = if (*buffer).is_null() { 0 } else { BUFFER_SIZE };
        *records = 0;
    }
}

unsafe extern "C" fn on_buffer_full(
    context: usize,
    stream: u32,
    buffer: *mut u8,
    _: usize,
    used: usize,
) {
    let receiver = lock(&BUFFER_RECEIVER).upgrade();
    if let Some(subscriber) = receiver {
        if used > 0 {
            // SAFETY: CUPTI has filled this much of the buffer.
            subscriber.note(unsafe { subscriber.read_buffer(buffer, used) });
        }
        let mut dropped = 0;
        subscriber.note(call!(
            subscriber.api,
            cuptiActivityGetNumDroppedRecords(context, stream, &mut dropped)
        ));
        subscriber.timeline.count_dropped(dropped as u64);
    }
    // SAFETY: it came from `on_buffer_needed`, and CUPTI is done with it.
    unsafe { libc::free(buffer.cast()) };
}
