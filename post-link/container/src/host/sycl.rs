//! Reads the image records that SYCL's wrapper object passes to `__sycl_register_lib`.
//!
//! They have no section or magic number of their own, and a stripped program has no symbol for
//! them. So data is searched for their first word, and a match counts if its pointers hold up.

use super::entries;
use super::memory::Memory;
use crate::bytes::Bytes;
use crate::elf::{Elf, Section};
use crate::limits::Budget;
use crate::packing::bundle;
use crate::{Error, Registration, Result};
use object::elf::{SHF_ALLOC, SHT_DYNSYM, SHT_SYMTAB};
use runtime_abi::image::entry::Producer;
use runtime_abi::properties::{PropertySets, Value};

const REGISTER_FUNCTION: &[u8] = b"__sycl_register_lib";
const KIND_SYCL: u8 = 4;
const SET_SIZE: usize = 24;
const PROPERTY_SIZE: usize = 32;

/// One image, as the runtime gets it.
pub(crate) struct Record<'a> {
    pub target: String,
    pub code: &'a [u8],
    pub registration: Registration,
}

/// Whether this is the section in which a wrapper lays images end to end. Only the records tell
/// them apart, and not every wrapper uses such a section.
pub(crate) fn holds_images(section: &Section) -> bool {
    let id = section.name.strip_prefix(bundle::MAGIC.as_bytes());
    section.has_flag(SHF_ALLOC) && id.is_some_and(|id| id.starts_with(b"sycl-"))
}

/// Whether the file is worth searching. The sanitizer's loader names the SYCL runtime in any program.
pub(crate) fn may_register_images(file: &Elf, budget: &Budget) -> Result<bool> {
    if file.sections.iter().any(holds_images) {
        return Ok(true);
    }
    let table = if file.identity.is_relocatable() {
        SHT_SYMTAB
    } else {
        SHT_DYNSYM
    };
    let symbols = file.symbols(table, budget)?;
    Ok(symbols
        .iter()
        .any(|symbol| symbol.name == REGISTER_FUNCTION && !symbol.defined))
}

pub(crate) fn read<'a>(memory: &Memory<'a>, budget: &Budget) -> Result<Vec<Record<'a>>> {
    let mut records = Vec::new();
    for &(start, data) in memory.regions() {
        budget.read(data.len())?;
        let skip = start.wrapping_neg() % 8;
        let (words, _) = data
            .get(skip as usize..)
            .unwrap_or_default()
            .as_chunks::<8>();
        for (word, address) in words.iter().zip((start + skip..).step_by(8)) {
            // u16 version, u8 kind, u8 format, padding.
            if let [version @ 1..=3, 0, KIND_SYCL, 0..=4, 0, 0, 0, 0] = *word {
                records.extend(record(memory, address, version, budget)?);
            }
        }
    }
    Ok(records)
}

/// The record at `address`, or nothing if it only began like one.
fn record<'a>(
    memory: &Memory<'a>,
    address: u64,
    version: u8,
    budget: &Budget,
) -> Result<Option<Record<'a>>> {
    // Three strings follow the first word, and before version 3 a manifest's two pointers.
    let ranges = address + if version < 3 { 48 } else { 32 };
    let (Ok(target), Ok((_, code))) = (memory.string(address + 8), memory.range(ranges)) else {
        return Ok(None);
    };
    budget.read(target.len())?;
    if code.is_empty() || target.is_empty() || !target.iter().all(u8::is_ascii_graphic) {
        return Ok(None);
    }
    let (table, bytes) = memory.range(ranges + 16)?;
    let registration = Registration {
        entries: entries::read(memory, table, bytes.len(), Some(Producer::Sycl), budget)?,
        properties: properties(memory, ranges + 32, budget)?,
    };
    Ok(Some(Record {
        target: budget.name(target)?,
        code,
        registration,
    }))
}

/// The address of each `size`-byte element of the range stored at `address`.
fn elements(memory: &Memory, address: u64, size: usize) -> Result<impl Iterator<Item = u64>> {
    let (start, bytes) = memory.range(address)?;
    Ok((start..).step_by(size).take(bytes.len() / size))
}

fn properties(memory: &Memory, address: u64, budget: &Budget) -> Result<PropertySets> {
    let mut sets = PropertySets::default();
    for set in elements(memory, address, SET_SIZE)? {
        let keys = sets.touch(&budget.name(memory.string(set)?)?);
        for property in elements(memory, set + 8, PROPERTY_SIZE)? {
            let key = budget.name(memory.string(property)?)?;
            keys.insert(key, value(memory, property, budget)?);
        }
    }
    Ok(sets)
}

/// A property is a name, a pointer to bytes, a u32 type, and a u64 that is a number or a size.
fn value(memory: &Memory, property: u64, budget: &Budget) -> Result<Value> {
    let fields = memory.at(property)?;
    let bytes = || -> Result<Bytes> {
        let bytes = memory
            .at(memory.pointer(property + 8)?)?
            .part(0, fields.u64(24)?)?;
        budget.keep(bytes.all().len())?;
        Ok(bytes)
    };
    match fields.u32(16)? {
        1 => Ok(Value::U32(fields.u32(24)?)),
        2 => {
            let bytes = bytes()?;
            let bits = bytes.u64(0)?;
            Ok(Value::Bytes {
                bits,
                data: bytes.part(8, bits.div_ceil(8))?.all().to_vec(),
            })
        }
        3 => Ok(Value::bytes(bytes()?.string(0)?)),
        other => Err(Error::Unsupported(format!(
            "SYCL property type {other} is not known"
        ))),
    }
}
