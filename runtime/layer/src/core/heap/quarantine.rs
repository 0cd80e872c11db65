//! The freed blocks that are kept from their runtime, so that their addresses stay theirs.
//!
//! To give a block back may wait for its device. So a free pushes out only blocks of its own *lane*,
//! whose frees wait for the same.

use std::collections::VecDeque;

use crate::core::adapter::{Allocation, DeviceId};
use crate::errors::Memory;

/// A block counts as at least so many bytes, which bounds their number.
const LEAST_SIZE: u64 = 4096;

/// A lane may keep this part of the limit, however much its device's other lanes hold.
const SHARE: u64 = 8;

#[derive(Clone, Copy)]
pub struct Held {
    pub allocation: Allocation,
    /// What its adapter must wait for before it frees the block, or zero.
    pub fence: usize,
    /// Whether the program's free did not wait for the device.
    pub is_ordered: bool,
}

impl Held {
    fn lane(&self) -> (DeviceId, Memory, bool) {
        (
            self.allocation.device,
            self.allocation.memory,
            self.is_ordered,
        )
    }

    fn size(&self) -> u64 {
        self.allocation.size.max(LEAST_SIZE)
    }
}

struct Lane {
    key: (DeviceId, Memory, bool),
    queue: VecDeque<Held>,
    bytes: u64,
}

#[derive(Default)]
pub struct Quarantine(Vec<Lane>);

impl Quarantine {
    pub fn push(&mut self, held: Held) {
        let key = held.lane();
        let at = (self.0.iter().position(|lane| lane.key == key)).unwrap_or_else(|| {
            self.0.push(Lane {
                key,
                queue: VecDeque::new(),
                bytes: 0,
            });
            self.0.len() - 1
        });
        self.0[at].bytes += held.size();
        self.0[at].queue.push_back(held);
    }

    /// Takes the oldest block out of the lane of `newest`, if its device has more than `limit` bytes.
    pub fn pop_over(&mut self, newest: &Held, limit: u64) -> Option<Held> {
        let lanes = self
            .0
            .iter()
            .filter(|lane| lane.key.0 == newest.allocation.device);
        let total: u64 = lanes.map(|lane| lane.bytes).sum();
        let lane = self.0.iter_mut().find(|lane| lane.key == newest.lane())?;
        (total > limit && lane.bytes > limit / SHARE).then(|| lane.pop())?
    }

    pub fn pop_any(&mut self) -> Option<Held> {
        self.0.iter_mut().find_map(Lane::pop)
    }

    /// Drops the blocks of devices that have gone.
    pub fn forget(&mut self, is_gone: impl Fn(DeviceId) -> bool) {
        self.0.retain(|lane| !is_gone(lane.key.0));
    }
}

impl Lane {
    fn pop(&mut self) -> Option<Held> {
        let held = self.queue.pop_front()?;
        self.bytes -= held.size();
        Some(held)
    }
}
