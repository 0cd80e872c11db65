//! CUDA's blocks: how they are made and freed, and how the table gets to a device in time.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use runtime_abi::layer::CudaMemory;
use rustc_hash::FxHashMap;

use super::driver::Driver;
use super::memory::Functions;
use crate::core::{Allocation, Call, Core, DeviceId, NewBlock, Standing};
use crate::errors::Memory;
use crate::system::lock;

/// What CUDA promises of a block's start.
const ALIGNMENT: u64 = 256;

/// The bit of a token, beside the driver's number, that marks a block which was made in a stream.
const ORDERED: u64 = 1 << 63;

/// The device's free memory is asked for whenever so many bytes have been made or freed.
const TURNOVER: u64 = 32 << 20;

/// What the layer keeps in one context. It goes with that.
struct Side {
    stream: usize,
    /// Follows the last copy to the hints.
    refreshed: usize,
    is_refreshing: AtomicBool,
}

#[derive(Default)]
pub struct Heap {
    sides: Mutex<FxHashMap<DeviceId, Arc<Side>>>,
    turnover: AtomicU64,
    /// So little memory is free that nothing is held: another library's allocation is not tried again.
    is_tight: AtomicBool,
}

/// All of these need the block's or the device's context to be current.
impl Heap {
    pub fn made(
        &self,
        core: &Core,
        device: DeviceId,
        call: Arc<Call>,
        (start, size): (u64, u64),
        family: CudaMemory,
        stream: usize,
    ) -> Result<()> {
        let functions = Functions::loaded()?;
        let is_ordered = family == CudaMemory::Ordered;
        let (standing, token) = match functions.number_at(start) {
            _ if is_ordered && functions.is_capturing(stream) => (Standing::Captured, 0),
            Ok(number) => (
                Standing::Made,
                number | if is_ordered { ORDERED } else { 0 },
            ),
            Err(_) => return Ok(()),
        };
        let memory = match family {
            CudaMemory::Device | CudaMemory::Ordered => Memory::Device,
            CudaMemory::Managed => Memory::Managed,
            CudaMemory::Pinned => Memory::Host,
        };
        let new = NewBlock {
            allocation: Allocation {
                device,
                start,
                size,
                memory,
                token,
            },
            alignment: ALIGNMENT,
            is_ordered,
            lead: if core.block_at(start - 1).is_some() {
                0
            } else {
                functions.size_before(start)
            },
            owner: 0,
            standing,
        };
        core.block_made(new, call);
        self.mind_the_room(core, size)
    }

    /// Frees a live block as far as the program can tell. Gives whether the quarantine holds it.
    pub fn free(
        &self,
        core: &Core,
        allocation: Allocation,
        call: Arc<Call>,
        stream: Option<usize>,
    ) -> Result<bool> {
        let functions = Functions::loaded()?;
        self.mind_the_room(core, allocation.size)?;
        let may_hold = core.may_hold(allocation.size) && !self.is_tight.load(Ordering::Relaxed);
        let is_ordered = stream.is_some() || allocation.token & ORDERED != 0;
        let mut fence = 0;
        if let Some(stream) = stream.filter(|_| may_hold) {
            fence = functions.new_event()?;
            (functions.record(fence, stream)).inspect_err(|_| functions.drop_event(fence))?;
        } else if !is_ordered {
            // The program's free would wait for the device. To free another block waits in just that way,
            // while `cuCtxSynchronize` would break the capture of any stream.
            self.side(allocation.device)?;
            functions.free(allocation.memory, functions.allocate(allocation.memory, 1)?)?;
            core.waited();
        }
        core.block_freed(allocation, call, is_ordered, may_hold.then_some(fence));
        Ok(may_hold)
    }

    pub fn release(&self, allocation: &Allocation, fence: usize, at_once: bool) -> Result<()> {
        let functions = Functions::loaded()?;
        if fence == 0 {
            return functions.free(allocation.memory, allocation.start);
        }
        let freed = if at_once {
            (functions.wait_for(fence))
                .and_then(|()| functions.free(allocation.memory, allocation.start))
        } else {
            // The stream of the hints must not wait for the program's work.
            let driver = Driver::loaded()?;
            let (side, has_passed) = (self.side(allocation.device)?, functions.has_passed(fence));
            let free_in = |stream| functions.free_in(stream, allocation.start);
            match has_passed {
                true => free_in(side.stream),
                false => driver.with_stream(|stream| {
                    functions
                        .order(stream, fence)
                        .and_then(|()| free_in(stream))
                }),
            }
        };
        functions.drop_event(fence);
        freed
    }

    /// Starts a copy to the hints. [`Heap::order_after_refresh`] must follow.
    pub fn refresh(&self, device: DeviceId, to: u64, from: u64, size: usize) -> Result<()> {
        let side = self.side(device)?;
        Driver::loaded()?.start_write(to, from, size, side.stream)?;
        Functions::loaded()?.record(side.refreshed, side.stream)?;
        side.is_refreshing.store(true, Ordering::Release);
        Ok(())
    }

    /// Holds up `stream` until the hints have arrived.
    pub fn order_after_refresh(&self, device: DeviceId, stream: usize) -> Result<()> {
        let side = lock(&self.sides).get(&device).cloned();
        let Some(side) = side.filter(|side| side.is_refreshing.swap(false, Ordering::AcqRel))
        else {
            return Ok(());
        };
        let functions = Functions::loaded()?;
        Driver::loaded()?.outside_capture(|| {
            if functions.has_passed(side.refreshed) {
                return Ok(());
            }
            side.is_refreshing.store(true, Ordering::Release);
            functions.order(stream, side.refreshed)
        })
    }

    fn side(&self, device: DeviceId) -> Result<Arc<Side>> {
        if let Some(side) = lock(&self.sides).get(&device) {
            return Ok(Arc::clone(side));
        }
        let functions = Functions::loaded()?;
        // Small blocks share a page. While this one keeps its page, a free costs no more than a wait.
        functions.allocate(Memory::Device, 1)?;
        let side = Side {
            stream: Driver::loaded()?.new_stream()?,
            refreshed: functions.new_event()?,
            is_refreshing: false.into(),
        };
        Ok(Arc::clone(
            lock(&self.sides).entry(device).or_insert(Arc::new(side)),
        ))
    }

    fn mind_the_room(&self, core: &Core, bytes: u64) -> Result<()> {
        if self.turnover.fetch_add(bytes, Ordering::Relaxed) + bytes >= TURNOVER {
            self.turnover.store(0, Ordering::Relaxed);
            let is_tight = Functions::loaded()?.free_bytes()? / 4 < core.quarantine_size();
            if !self.is_tight.swap(is_tight, Ordering::Relaxed) && is_tight {
                core.release_held();
            }
        }
        Ok(())
    }
}

impl Heap {
    pub fn still_has(allocation: &Allocation) -> bool {
        Functions::loaded().is_ok_and(|functions| {
            functions.number_at(allocation.start) == Ok(allocation.token & !ORDERED)
        })
    }

    pub fn forget(&self, is_gone: impl Fn(DeviceId) -> bool) {
        lock(&self.sides).retain(|&device, _| !is_gone(device));
    }
}
