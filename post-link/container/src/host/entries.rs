//! Reads a table of offload entries.

use super::memory::Memory;
use crate::limits::Budget;
use crate::{Error, Result};
use runtime_abi::image::entry::{Entry, Layout, Producer};

/// The layout of the table at `address`, which its first record gives away.
pub(crate) fn layout(memory: &Memory, address: u64) -> Result<Layout> {
    let first = memory.at(address)?;
    // In the plain layout the prefix overlaps a pointer, which may happen to look the same.
    let versioned = first.all().starts_with(&Layout::VERSIONED_PREFIX)
        && !memory.is_relocated(address + Layout::PLAIN.name)
        && memory.string(address + Layout::VERSIONED.name).is_ok();
    Ok(if versioned {
        Layout::VERSIONED
    } else {
        Layout::PLAIN
    })
}

/// The entries in `size` bytes at `address`. `producer` is for records that name none.
pub(crate) fn read(
    memory: &Memory,
    address: u64,
    size: usize,
    producer: Option<Producer>,
    budget: &Budget,
) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    if size == 0 {
        return Ok(entries);
    }
    budget.read(size)?;
    let layout = layout(memory, address)?;
    if !(size as u64).is_multiple_of(layout.length) {
        return Err(Error::damaged(
            "the offload entry table is not a whole number of records",
        ));
    }
    for start in (address..address + size as u64).step_by(layout.length as usize) {
        let record = memory.at(start)?;
        let own = layout
            .producer
            .map(|offset| record.u16(offset))
            .transpose()?;
        let Some(producer) = own.and_then(Producer::from_number).or(producer) else {
            continue;
        };
        if memory.pointer(start + layout.name)? != 0 {
            entries.push(Entry {
                producer,
                name: budget.name(memory.string(start + layout.name)?)?,
                size: record.u64(layout.size)?,
                flags: record.u32(layout.flags)?,
            });
        }
    }
    Ok(entries)
}
