//! A heap block, as a report speaks of it.

use std::fmt;

use runtime_abi::names::counted;
use serde_json::{Value, json};

use super::host_call::HostCall;

/// What kind of memory a block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    Device,
    Managed,
    /// Host memory that devices can reach.
    Host,
    /// SYCL's shared USM.
    Shared,
    /// OpenMP's copy of host data.
    Mapped,
    Pooled,
    Buffer,
    LocalAccessor,
    /// That of a block which the layer has forgotten since the launch.
    Unknown,
}

impl Memory {
    /// Its word in JSON, and what text calls a block of it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Device => ("device", "a block of device memory"),
            Self::Managed => ("managed", "a block of managed memory"),
            Self::Host => ("host", "a block of pinned host memory"),
            Self::Shared => ("shared", "a block of shared USM"),
            Self::Mapped => ("mapped", "a block of mapped data"),
            Self::Pooled => ("pool", "a block of a pool"),
            Self::Buffer => ("buffer", "a buffer"),
            Self::LocalAccessor => ("local_accessor", "a local accessor"),
            Self::Unknown => ("unknown", "a heap block"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct HeapBlock {
    pub memory: Memory,
    pub address: Option<u64>,
    pub size: u64,
    pub made: Option<HostCall>,
    pub freed: Option<HostCall>,
}

impl HeapBlock {
    /// One of which nothing else is known.
    pub fn bare(memory: Memory, size: u64) -> Self {
        Self {
            memory,
            address: None,
            size,
            made: None,
            freed: None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.memory.words().1
    }

    pub fn to_json(&self) -> Value {
        json!({
            "memory": self.memory.words().0,
            "address": self.address.map(|address| format!("{address:#x}")),
            "size": self.size,
            "allocated": self.made.as_ref().map(HostCall::to_json),
            "freed": self.freed.as_ref().map(HostCall::to_json),
        })
    }
}

/// Its name and size, and the stacks that made and freed it.
impl fmt::Display for HeapBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}", self.name(), counted(self.size, "byte"))?;
        match self.address {
            Some(address) => write!(f, " at {address:#x})")?,
            None => write!(f, ")")?,
        }
        for (verb, call) in [("allocated", &self.made), ("freed", &self.freed)] {
            if let Some(call) = call {
                write!(f, "\nIt was {verb} by {call}")?;
            }
        }
        Ok(())
    }
}
