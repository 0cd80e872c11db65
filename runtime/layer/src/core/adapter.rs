//! What the core asks of an offload runtime.

use std::any::{Any, TypeId};

use anyhow::{Context, Result, ensure};
use runtime_abi::sanitizer::Plain;

use super::mirror::Mirror;
use super::sink::Sink;
use crate::errors::{Device, Memory};
use crate::tracer::Tracer;

/// A device, as its adapter knows it. The core only compares the numbers, and hands them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeviceId {
    pub adapter: TypeId,
    /// The context that its memory belongs to.
    pub context: usize,
    pub handle: usize,
}

impl DeviceId {
    pub fn of<A: Adapter>(context: usize, handle: usize) -> Self {
        Self {
            adapter: TypeId::of::<A>(),
            context,
            handle,
        }
    }
}

/// One copy of an image, on one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageId {
    pub device: DeviceId,
    /// What brought the image, and takes it away again: a library, say.
    pub owner: usize,
    /// Tells an owner's images apart.
    pub handle: usize,
}

/// A block as its runtime knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allocation {
    pub device: DeviceId,
    pub start: u64,
    pub size: u64,
    pub memory: Memory,
    /// What the adapter needs to know it again. The core only hands it back.
    pub token: u64,
}

/// What the core must know of a device.
pub struct DeviceFacts {
    pub in_reports: Device,
    /// Whether it shares the host's allocator.
    pub is_cpu: bool,
}

/// The services of one runtime. Only [`Adapter::wait`] and [`Adapter::release`] may wait for the program's work.
///
/// Any thread may call any of them, and several may at once.
pub trait Adapter: Any + Send + Sync {
    /// The device's address of an image's state variable, if the image is sanitized.
    fn find_state(&self, image: ImageId) -> Result<Option<u64>>;

    /// The addresses of the `Part`s of an image whose state was found.
    fn find_parts(&self, _image: ImageId) -> Result<Vec<u64>> {
        Ok(Vec::new())
    }

    /// Describes the device of an image whose state was found.
    fn describe(&self, image: ImageId) -> Result<DeviceFacts>;

    /// Gives host memory that the device can write to.
    fn pin(&self, device: DeviceId) -> Result<Sink>;

    /// Copies from a device. It is an error, and no worse, if the context has gone.
    fn read(&self, device: DeviceId, address: u64, into: &mut [u8]) -> Result<()>;

    /// Copies to a device.
    fn write(&self, device: DeviceId, address: u64, bytes: &[u8]) -> Result<()>;

    /// Gives zeroed host memory that the device can read.
    fn share(&self, device: DeviceId, size: usize) -> Result<Mirror>;

    /// Gives device memory.
    fn allocate(&self, device: DeviceId, size: usize) -> Result<u64>;

    /// Copies from what [`Adapter::share`] gave to the device, in time for the launch at hand.
    fn refresh(&self, device: DeviceId, to: u64, from: u64, size: usize) -> Result<()>;

    /// Whether a block is still the one that it was. A library that is not watched may have freed it.
    fn still_has(&self, allocation: &Allocation) -> bool;

    /// Whether it is certain that nothing lies at `address`.
    fn is_vacant(&self, _address: u64) -> bool {
        false
    }

    /// Frees a block that the quarantine has held; `at_once` even if that takes a wait for its fence.
    fn release(&self, allocation: &Allocation, fence: usize, at_once: bool);

    /// Whether a kernel may run after its launch has returned, and is told the time of that launch.
    fn queues_launches(&self) -> bool {
        true
    }

    /// Names the images that may have run by a route that the adapter does not see.
    fn find_unseen(&self, _found: &dyn Fn(ImageId)) {}

    /// Waits for the kernels that still run. Their errors are the program's.
    fn wait(&self) {}

    /// Gives the tracer what has happened on the devices.
    fn flush_trace(&self, _tracer: &Tracer) {}

    /// The process exits, and the runtime is about to shut down.
    fn before_shutdown(&self, _tracer: Option<&Tracer>) {}

    /// The last loader has left, and no sink is read again.
    fn disconnect(&self) {}

    /// This is a forked child. Forgets the parent's images and work, and calls no runtime.
    fn forked(&self);
}

/// The most bytes that one table of an image may have.
const TABLE_LIMIT: u64 = 1 << 30;

pub fn read_bytes(
    adapter: &dyn Adapter,
    device: DeviceId,
    address: u64,
    size: u64,
) -> Result<Vec<u8>> {
    ensure!(
        size <= TABLE_LIMIT,
        "it has a table of {size} bytes; the limit is {TABLE_LIMIT}"
    );
    let mut bytes = vec![0; usize::try_from(size)?];
    if size > 0 {
        adapter.read(device, address, &mut bytes)?;
    }
    Ok(bytes)
}

pub fn read_value<T: Plain>(adapter: &dyn Adapter, device: DeviceId, address: u64) -> Result<T> {
    T::read(&read_bytes(adapter, device, address, T::SIZE as u64)?).context("short read")
}
