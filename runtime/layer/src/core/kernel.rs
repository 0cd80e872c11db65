//! The kernels of an image that checks the heap.

use std::mem::offset_of;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use runtime_abi::sanitizer::{Catalog, HeapControl, HeapHeader, HeapState, Plain, Signature};
use rustc_hash::FxHashMap;

use super::adapter::{Adapter, DeviceId, read_bytes, read_value};

/// What such an image has beyond any other.
pub struct Kernels {
    pub signatures: Vec<Signature>,
    /// Each kernel's symbol, and its number by that.
    names: OnceLock<(Vec<String>, FxHashMap<String, usize>)>,
    /// The device's addresses of its marks and of its `HeapControl`.
    marks: u64,
    control: u64,
    /// The table that the latter leads to, or zero.
    table: AtomicU64,
}

impl Kernels {
    /// Copies the tables of the image whose state is at `state`.
    pub fn open(adapter: &dyn Adapter, device: DeviceId, state: u64) -> Result<Self> {
        let header: HeapHeader = read_value(
            adapter,
            device,
            state + offset_of!(HeapState, header) as u64,
        )?;
        let bytes = read_bytes(adapter, device, header.signatures, header.signatures_size)?;
        Ok(Self {
            signatures: Signature::decode(&bytes)
                .context("its table of kernels is damaged; build the program again")?,
            names: OnceLock::new(),
            marks: header.marks,
            control: state + offset_of!(HeapState, control) as u64,
            table: 0.into(),
        })
    }

    fn names(&self, catalog: &[u8]) -> &(Vec<String>, FxHashMap<String, usize>) {
        self.names.get_or_init(|| {
            let symbols = Catalog::decode(catalog).unwrap_or_default().kernels;
            let numbers = symbols
                .iter()
                .cloned()
                .zip(0..self.signatures.len())
                .collect();
            (symbols, numbers)
        })
    }

    pub fn number(&self, catalog: &[u8], symbol: &str) -> Option<usize> {
        self.names(catalog).1.get(symbol).copied()
    }

    pub fn symbol(&self, catalog: &[u8], number: usize) -> &str {
        self.names(catalog).0.get(number).map_or("", String::as_str)
    }

    /// Whether any of its launches has needed the table.
    pub fn has_table(&self) -> bool {
        self.table.load(Ordering::Acquire) != 0
    }

    /// Tells the device where the table is, unless it knows.
    pub fn point_at(
        &self,
        adapter: &dyn Adapter,
        device: DeviceId,
        control: &HeapControl,
    ) -> Result<()> {
        if self.table.load(Ordering::Acquire) != control.table {
            adapter.write(device, self.control, &control.to_bytes())?;
            self.table.store(control.table, Ordering::Release);
        }
        Ok(())
    }

    /// The numbers of the kernels that have run in place of their twins.
    pub fn marked(&self, adapter: &dyn Adapter, device: DeviceId) -> Vec<usize> {
        let marks = read_bytes(adapter, device, self.marks, self.signatures.len() as u64)
            .unwrap_or_default();
        (0..marks.len())
            .filter(|&number| marks[number] == 1)
            .collect()
    }
}
