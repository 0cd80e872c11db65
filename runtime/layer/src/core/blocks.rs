//! The events of the heap: what the core does when a block is made, copied, freed or left behind.

use std::any::TypeId;
use std::ffi::CStr;
use std::sync::Arc;

use runtime_abi::sanitizer::table::Tree;
use rustc_hash::FxHashMap;

use super::adapter::{Adapter, Allocation, DeviceId};
use super::calls::Call;
use super::heap::{Asker, Block, Held, NewBlock, Quarantine, Standing};
use super::state::Core;
use crate::errors::{Deed, Error, HeapError, Kind};
use crate::system::lock;

/// What is to become of a free.
pub enum Freeing {
    /// The layer does not know the memory, so the runtime gets the call.
    Unknown,
    /// It was an error, which has been reported. Nothing is freed.
    Refused,
    /// The block is live. The adapter calls [`Core::block_freed`] next.
    Live(Allocation, Standing),
}

/// What adapters call.
impl Core {
    /// The call of `function` that returns to `callers`.
    pub fn call(&self, function: &CStr, callers: &[usize]) -> Arc<Call> {
        self.calls.get(function, callers)
    }

    pub fn block_made(&self, new: NewBlock, call: Arc<Call>) {
        if new.allocation.start != 0 && new.allocation.size != 0 {
            let blocks = &mut lock(&self.heap).blocks;
            blocks.made(new, call);
            // Its neighbours are at hand now. Its first launch would have to search for them.
            let strict_roots = self.options.strict_roots;
            blocks.grant(
                new.allocation.start,
                Asker {
                    owner: new.owner,
                    strict_roots,
                },
            );
        }
        if self.options.detect_leaks {
            self.runtime_started(new.allocation.device.adapter, 0);
        }
    }

    /// The start of the runtime's block that holds `address`, or whose rounding does.
    pub fn block_at(&self, address: u64) -> Option<u64> {
        lock(&self.heap)
            .blocks
            .holding(Tree::Allocated, address)
            .map(|block| block.start)
    }

    /// Lets `base` stand for the block that holds `address`.
    pub fn block_has_base(&self, base: u64, address: u64) {
        lock(&self.heap).blocks.add_base(base, address);
    }

    /// Forgets the block that holds `address` if its runtime no longer has it.
    pub fn review(&self, address: u64) {
        self.vouched_for(address);
    }

    /// The program is about to free `address` through the runtime of `A`, in the context `owner`.
    pub fn before_free<A: Adapter>(&self, address: u64, owner: u32, call: &Arc<Call>) -> Freeing {
        let is_own = |block: &Block| {
            block
                .allocation
                .is_some_and(|at| at.device.adapter == TypeId::of::<A>())
        };
        let block = self
            .vouched_for(address)
            .filter(|block| address < block.end());
        let Some(block) = block.or_else(|| self.released_at(address)).filter(is_own) else {
            return Freeing::Unknown;
        };
        let kind = match block.allocation {
            _ if address != block.start => Kind::BadFree,
            _ if !block.is_live() => Kind::DoubleFree,
            Some(allocation) if block.owner == owner => {
                return Freeing::Live(allocation, block.standing);
            }
            _ => Kind::BadContext,
        };
        self.report_call(kind, Deed::Free(call.describe()), &block, address);
        Freeing::Refused
    }

    /// In bytes, for each device.
    pub fn quarantine_size(&self) -> u64 {
        u64::from(self.options.quarantine_size_mb) << 20
    }

    /// Whether the quarantine takes a block of this size.
    pub fn may_hold(&self, size: u64) -> bool {
        size <= self.quarantine_size() && self.may_search()
    }

    /// A live block is freed. With a fence, which may be zero, the quarantine holds it; without one, the
    /// runtime is about to get it back. `is_ordered` says that work which is queued may still use it.
    pub fn block_freed(
        &self,
        allocation: Allocation,
        call: Arc<Call>,
        is_ordered: bool,
        fence: Option<usize>,
    ) {
        let held = fence.map(|fence| Held {
            allocation,
            fence,
            is_ordered,
        });
        {
            let heap = &mut *lock(&self.heap);
            let was_live = heap.blocks.freed(&allocation, call, is_ordered);
            match held {
                Some(held) if was_live => heap.quarantine.push(held),
                Some(_) => {}
                None => heap.blocks.gone(&allocation, true),
            }
        }
        self.release(
            |quarantine| quarantine.pop_over(held.as_ref()?, self.quarantine_size()),
            false,
        );
    }

    /// Gives all held blocks back to their runtimes, and tells whether there were any.
    pub fn release_held(&self) -> bool {
        self.release(Quarantine::pop_any, true)
    }

    /// Whether a copy or a fill may touch `size` bytes at `address`. If not, that has been reported.
    pub fn may_touch(
        &self,
        address: u64,
        size: u64,
        is_write: bool,
        call: impl FnOnce() -> Arc<Call>,
    ) -> bool {
        let block = {
            let blocks = &lock(&self.heap).blocks;
            // A pool may treat all of its memory as one.
            let is_whole = || {
                (blocks.holding(Tree::Allocated, address)).is_some_and(|slab| {
                    slab.is_live() && (slab.start, slab.size) == (address, size)
                })
            };
            // On a CPU, the rest of a block's rounding may be the host's own memory.
            let is_bad = |block: &&Block| {
                size != 0
                    && address <= block.end()
                    && (!block.is_live() || size > block.end() - address)
                    && !is_whole()
            };
            blocks.innermost(address).filter(is_bad).cloned()
        };
        let Some(block) = block
            .filter(|_| self.block_at(address).is_none() || self.vouched_for(address).is_some())
        else {
            return true;
        };
        let kind = if block.is_live() {
            Kind::OutOfBounds
        } else {
            Kind::UseAfterFree
        };
        let deed = Deed::Copy {
            call: call().describe(),
            is_write,
            width: size,
        };
        self.report_call(kind, deed, &block, address);
        false
    }

    pub fn pool_made(&self, start: u64, size: u64, call: Arc<Call>) {
        if start != 0 && start.checked_add(size).is_some() {
            let is_ordered = self.is_queued_on(start);
            lock(&self.heap)
                .blocks
                .pool_made(start, size, call, is_ordered);
        }
    }

    pub fn pool_freed(&self, start: u64, call: Arc<Call>) {
        let is_ordered = self.is_queued_on(start);
        let freed = lock(&self.heap)
            .blocks
            .pool_freed(start, Arc::clone(&call), is_ordered);
        if let Err(block) = freed {
            let kind = if block.start == start {
                Kind::DoubleFree
            } else {
                Kind::BadFree
            };
            self.report_call(kind, Deed::Free(call.describe()), &block, start);
        }
    }

    /// The runtime of `A` is about to shut down. What it has not been given back has leaked.
    pub fn runtime_ending<A: Adapter>(&self) {
        let is_own = |device: DeviceId| device.adapter == TypeId::of::<A>();
        if self.may_search() {
            self.release_held();
        }
        if self.options.detect_leaks {
            self.report_leaks(|block| {
                block
                    .allocation
                    .is_some_and(|allocation| is_own(allocation.device))
            });
        }
        self.memory_gone(is_own);
    }

    /// Some devices have gone, or are about to, with all their memory.
    pub fn memory_gone(&self, is_gone: impl Fn(DeviceId) -> bool) {
        let heap = &mut *lock(&self.heap);
        let all = heap
            .blocks
            .after(Tree::Allocated, 0)
            .filter_map(|block| block.allocation);
        for allocation in Vec::from_iter(all.filter(|allocation| is_gone(allocation.device))) {
            heap.blocks.gone(&allocation, false);
        }
        heap.quarantine.forget(&is_gone);
        heap.blocks
            .table_if_made()
            .into_iter()
            .for_each(|table| table.drop_views(&is_gone));
    }
}

impl Core {
    /// Whether the kernels that use the memory at `address` know when they were launched.
    fn is_queued_on(&self, address: u64) -> bool {
        let slab = lock(&self.heap)
            .blocks
            .holding(Tree::Allocated, address)
            .and_then(|slab| slab.allocation);
        slab.and_then(|slab| self.adapter_of(slab.device))
            .is_none_or(Adapter::queues_launches)
    }

    /// Whether the runtime still has a block. Another library may have freed it; it is then forgotten.
    pub(super) fn confirm(&self, allocation: &Allocation) -> bool {
        let is_there = self
            .adapter_of(allocation.device)
            .is_some_and(|adapter| adapter.still_has(allocation));
        if !is_there {
            lock(&self.heap).blocks.gone(allocation, false);
        }
        is_there
    }

    /// The runtime's block that holds `address`, if the runtime still has it.
    fn vouched_for(&self, address: u64) -> Option<Block> {
        let block = lock(&self.heap)
            .blocks
            .holding(Tree::Allocated, address)
            .cloned()?;
        (block.standing == Standing::Captured || self.confirm(&block.allocation?)).then_some(block)
    }

    /// The freed block that started at `address`, if nothing has been made there since.
    pub(super) fn released_at(&self, address: u64) -> Option<Block> {
        let block = lock(&self.heap).blocks.released_at(address).cloned()?;
        self.adapter_of(block.allocation?.device)?
            .is_vacant(address)
            .then_some(block)
    }

    /// `at_once` asks that the memory be free for any use when this returns.
    fn release(&self, next: impl Fn(&mut Quarantine) -> Option<Held>, at_once: bool) -> bool {
        let take = || next(&mut lock(&self.heap).quarantine);
        let mut has_released = false;
        while let Some(Held {
            allocation, fence, ..
        }) = take()
        {
            if let Some(adapter) = self
                .adapter_of(allocation.device)
                .filter(|_| self.confirm(&allocation))
            {
                lock(&self.heap).blocks.gone(&allocation, true);
                adapter.release(&allocation, fence, at_once);
                has_released = true;
            }
        }
        has_released
    }

    fn report_call(&self, kind: Kind, deed: Deed, block: &Block, address: u64) {
        // What kernels have done comes first.
        self.waited();
        let offset = address.wrapping_sub(block.start).cast_signed();
        self.report(&[Error::Heap(HeapError {
            kind,
            deed,
            block: Some(block.describe()),
            offset,
        })]);
    }

    /// Forgets the blocks that other libraries have freed, while their runtimes can still be asked.
    pub(super) fn confirm_all(&self) {
        let all: Vec<_> = (lock(&self.heap).blocks.after(Tree::Allocated, 0))
            .filter_map(|block| block.allocation)
            .collect();
        all.iter()
            .for_each(|allocation| _ = self.confirm(allocation));
    }

    /// Reports some live blocks, with one report for each place that made them.
    pub(super) fn report_leaks(&self, is_wanted: impl Fn(&Block) -> bool) {
        let mut leaks = FxHashMap::<_, (Block, u64, u64)>::default();
        {
            let blocks = &lock(&self.heap).blocks;
            let all = [Tree::Allocated, Tree::Pooled]
                .into_iter()
                .flat_map(|tree| blocks.after(tree, 0));
            for block in all.filter(|block| {
                block.is_live() && block.standing == Standing::Made && is_wanted(block)
            }) {
                let (first, count, bytes) = leaks
                    .entry(block.made.callers.clone())
                    .or_insert_with(|| (block.clone(), 0, 0));
                (*count, *bytes) = (*count + 1, *bytes + block.size);
                if block.serial < first.serial {
                    *first = block.clone();
                }
            }
        }
        let mut leaks: Vec<_> = leaks.into_values().collect();
        leaks.sort_by_key(|(first, ..)| first.serial);
        let error = |(first, blocks, bytes): (Block, u64, u64)| {
            Error::Heap(HeapError {
                kind: Kind::Leak,
                deed: Deed::Leak { blocks, bytes },
                block: Some(first.describe()),
                offset: 0,
            })
        };
        self.report(&Vec::from_iter(leaks.into_iter().map(error)));
    }
}
