//! One heap block.

use std::sync::Arc;

use runtime_abi::sanitizer::table::{Entry, Tree};
use runtime_abi::sanitizer::{Epoch, Grant, Tag, Verdict};

use crate::core::adapter::Allocation;
use crate::core::calls::Call;
use crate::errors::{HeapBlock, Memory};

/// Who can vouch for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The runtime has made it for the program.
    Made,
    /// The runtime has made it for its own use, so it is no leak.
    Internal,
    /// A graph that is being captured will make it, each time that it runs.
    Captured,
}

/// What an adapter says of a block that its runtime has made.
#[derive(Clone, Copy)]
pub struct NewBlock {
    pub allocation: Allocation,
    /// No other block starts before the next multiple of this.
    pub alignment: u64,
    /// Whether work that was queued earlier may still use its addresses for another block.
    pub is_ordered: bool,
    /// The size of the unknown memory that ends where it starts.
    pub lead: u64,
    /// The context that alone may use it, or zero.
    pub owner: u32,
    pub standing: Standing,
}

/// The bounds of a root, and who can vouch for them.
#[derive(Clone, Copy)]
pub struct Granted {
    pub grant: Grant,
    pub standing: Standing,
    /// The runtime's block that it lies in.
    pub allocation: Option<Allocation>,
}

#[derive(Clone)]
pub struct Block {
    pub start: u64,
    pub size: u64,
    /// The addresses that lead to it: with its rounding, or what is left of a pool's freed block.
    pub from: u64,
    pub reach: u64,
    /// `None` for a pool's block.
    pub allocation: Option<Allocation>,
    pub standing: Standing,
    pub serial: u32,
    pub made: Arc<Call>,
    pub freed: Option<Arc<Call>>,
    pub born: Epoch,
    pub died: Epoch,
    pub lead: u64,
    pub owner: u32,
    /// Whether a pool has handed out a part of it.
    pub is_pool: bool,
    /// The addresses outside it that stand for it.
    pub bases: Vec<u64>,
    /// That of its entry in the table, or zero.
    pub link: u32,
}

impl Block {
    /// One that has no rounding, and is no runtime's.
    pub fn new(start: u64, size: u64, made: Arc<Call>) -> Self {
        Self {
            start,
            size,
            from: start,
            reach: size,
            allocation: None,
            standing: Standing::Made,
            serial: 0,
            made,
            freed: None,
            born: Epoch::ALWAYS,
            died: Epoch::NEVER,
            lead: 0,
            owner: 0,
            is_pool: false,
            bases: Vec::new(),
            link: 0,
        }
    }

    pub fn end(&self) -> u64 {
        self.start + self.size
    }

    /// The starts whose bounds may depend on it.
    pub fn ends(&self) -> [u64; 3] {
        [self.from, self.from + self.reach, self.end()]
    }

    pub fn is_live(&self) -> bool {
        self.freed.is_none()
    }

    pub fn tree(&self) -> Tree {
        self.allocation.map_or(Tree::Pooled, |_| Tree::Allocated)
    }

    pub fn tag(&self, verdict: Verdict) -> u64 {
        Tag {
            verdict,
            family: self.made.family,
            serial: self.serial,
        }
        .to_word()
    }

    pub fn entry(&self) -> Entry {
        Entry {
            from: self.from,
            start: self.start,
            size: self.size,
            born: self.born,
            died: self.died,
            reach: self.reach,
            tag: self.tag(Verdict::Outside),
            owner: self.owner,
            flags: u32::from(self.is_pool) * Entry::IS_POOL
                + u32::from(self.lead != 0) * Entry::FOLLOWS_UNKNOWN,
        }
    }

    /// This reads the files of the stacks' code, so hold no lock.
    pub fn describe(&self) -> HeapBlock {
        HeapBlock {
            memory: self
                .allocation
                .map_or(Memory::Pooled, |allocation| allocation.memory),
            address: Some(self.start),
            size: self.size,
            made: Some(self.made.describe()),
            freed: self.freed.as_deref().map(Call::describe),
        }
    }
}
