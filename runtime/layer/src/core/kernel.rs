//! The kernels of an image that checks the heap.

use std::mem::offset_of;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::{Context, Result};
use runtime_abi::sanitizer::{Catalog, HeapControl, HeapHeader, HeapState, Part, Plain, Signature};
use rustc_hash::FxHashMap;

use super::adapter::{Adapter, DeviceId, ImageId, read_bytes, read_value};

/// What such an image has beyond any other.
pub struct Kernels {
    pub signatures: Vec<Signature>,
    /// Each kernel's symbol, and its number by that.
    names: OnceLock<(Vec<String>, FxHashMap<String, usize>)>,
    /// The device's address of each run of marks, and its length.
    marks: Vec<(u64, usize)>,
    /// For each kernel, whether a proof has let it run in place of its twin.
    has_run_plain: Vec<AtomicBool>,
    /// The device's address of its `HeapControl`.
    control: u64,
    /// The table that the latter leads to, or zero.
    table: AtomicU64,
}

impl Kernels {
    /// Copies the tables of the image whose state is at `state`. Those of its parts join its own `catalog`.
    pub fn open(
        adapter: &dyn Adapter,
        id: ImageId,
        state: u64,
        catalog: &mut Vec<u8>,
    ) -> Result<Self> {
        const DAMAGED: &str = "its table of kernels is damaged; build the program again";
        let read = |address, size| read_bytes(adapter, id.device, address, size);
        let mut headers: Vec<HeapHeader> = vec![read_value(
            adapter,
            id.device,
            state + offset_of!(HeapState, header) as u64,
        )?];
        let parts = adapter.find_parts(id)?;
        if !parts.is_empty() {
            let mut whole = Catalog::decode(catalog).unwrap_or_default();
            for address in parts {
                let part: Part = read_value(adapter, id.device, address)?;
                let more =
                    Catalog::decode(&read(part.catalog, part.catalog_size)?).context(DAMAGED)?;
                whole.sites.extend(more.sites);
                whole.objects.extend(more.objects);
                whole.kernels.extend(more.kernels);
                whole.calls.extend(more.calls);
                whole.inlined_at.extend(more.inlined_at);
                headers.push(part.kernels);
            }
            *catalog = whole.encode();
        }
        let (mut signatures, mut marks) = (Vec::new(), Vec::new());
        for header in headers {
            let more = Signature::decode(&read(header.signatures, header.signatures_size)?)
                .context(DAMAGED)?;
            marks.push((header.marks, more.len()));
            signatures.extend(more);
        }
        Ok(Self {
            has_run_plain: signatures.iter().map(|_| false.into()).collect(),
            signatures,
            names: OnceLock::new(),
            marks,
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

    pub fn runs_plain(&self, number: usize) {
        self.has_run_plain[number].store(true, Ordering::Relaxed);
    }

    /// The numbers of the kernels that have run in place of their twins, with no proof.
    pub fn marked(&self, catalog: &[u8], adapter: &dyn Adapter, device: DeviceId) -> Vec<usize> {
        let read = |&(address, length): &(u64, usize)| {
            read_bytes(adapter, device, address, length as u64).unwrap_or_else(|_| vec![0; length])
        };
        let marks = self
            .marks
            .iter()
            .flat_map(read)
            .enumerate()
            .filter(|&(_, mark)| mark == 1);
        // Several parts may define a kernel, and the linker keeps the code of one.
        let numbers =
            marks.filter_map(|(number, _)| self.number(catalog, self.symbol(catalog, number)));
        numbers
            .filter(|&number| !self.has_run_plain[number].load(Ordering::Relaxed))
            .collect()
    }
}
