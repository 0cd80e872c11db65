//! One copy of a sanitized image on one device: arming it, and turning its records into errors.

use std::mem::offset_of;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::{Result, ensure};
use runtime_abi::sanitizer::{
    Catalog, Finding, HEAP_VERSION, Header, HeapControl, Index, MAGIC, Piece, Placement, Plain,
    RECORD_CAPACITY, Record, Signature, State, Tag, VERSION, Verdict,
};

use super::adapter::{Adapter, DeviceFacts, ImageId, read_bytes, read_value};
use super::heap::Block;
use super::kernel::Kernels;
use super::sink::Sink;
use crate::errors::{
    Access, Damaged, Deed, Error, HeapBlock, HeapError, Kind, Memory, OutOfBounds,
};

/// A set of slots, one bit for each.
type Slots = u64;
const _: () = assert!(RECORD_CAPACITY == Slots::BITS as usize);

/// Finished records, each with its slot.
pub type Records = Vec<(usize, Record)>;

/// An image's tables and its sink. Several threads may arm it, or collect from it, at once.
pub struct Image {
    pub id: ImageId,
    facts: DeviceFacts,
    /// The device's address of its `State`.
    state: u64,
    /// The device's address of the room for its index.
    pieces: u64,
    sink: Sink,
    /// Copied early, as a faulted device cannot be read; decoded only for an error.
    catalog: Vec<u8>,
    placements: Vec<Placement>,
    index: Index,
    /// If it checks the heap.
    kernels: Option<Kernels>,
    /// Set once it is armed.
    head_start: OnceLock<HeadStart>,
    reported: AtomicU64,
    /// No record can turn up in the device's memory any more.
    is_settled: AtomicBool,
    is_loaded: AtomicBool,
}

/// What the device had done by the time that it knew of the sink.
struct HeadStart {
    /// These slots' records may never reach the sink.
    taken: Slots,
    records: Records,
}

impl Image {
    /// Copies an image's tables, and gets it a sink. This changes nothing on the device.
    pub fn open(adapter: &dyn Adapter, id: ImageId, state: u64) -> Result<Self> {
        let read = |address, size| read_bytes(adapter, id.device, address, size);
        let header: Header =
            read_value(adapter, id.device, state + offset_of!(State, header) as u64)?;
        ensure!(
            header.magic == MAGIC,
            "its state variable is damaged; build the program again"
        );
        ensure!(
            [VERSION, HEAP_VERSION].contains(&header.version),
            "it has records of version {}, and this layer reads up to version {HEAP_VERSION}; build the \
             program and take the layer from the same device-post-link",
            header.version
        );
        let placements_size = u64::from(header.placement_count) * Placement::SIZE as u64;
        let placements = Placement::read_all(&read(header.placements, placements_size)?);
        let facts = adapter.describe(id)?;
        let mut catalog = read(header.catalog, header.catalog_size)?;
        let kernels = (header.version == HEAP_VERSION)
            .then(|| Kernels::open(adapter, id, state, &mut catalog));
        Ok(Self {
            id,
            state,
            pieces: header.pieces,
            catalog,
            index: Index::new(&placements, if facts.is_cpu { 4096 } else { 256 }),
            kernels: kernels.transpose()?,
            placements,
            facts,
            sink: adapter.pin(id.device)?,
            head_start: OnceLock::new(),
            reported: 0.into(),
            is_settled: false.into(),
            is_loaded: true.into(),
        })
    }

    /// Gives the device its index and the address of the sink, and fetches what it recorded before.
    ///
    /// Every thread writes the same bytes, so none has to wait for another.
    pub fn arm(&self, adapter: &dyn Adapter, strict_roots: bool) -> Result<()> {
        if self.head_start.get().is_some() {
            return Ok(());
        }
        let (device, index) = (self.id.device, &self.index);
        if !self.placements.is_empty() {
            adapter.write(device, self.pieces, &index.to_bytes())?;
        }
        let control = index.control(strict_roots, self.sink.device_address);
        let address = self.state + offset_of!(State, control) as u64;
        adapter.write(device, address, &control.to_bytes())?;

        let state: State = read_value(adapter, device, self.state)?;
        let taken = slots(Slots::MAX).filter(|&slot| state.tally.keys[slot] != 0);
        let _ = self.head_start.set(HeadStart {
            taken: set_of(taken),
            records: slots(Slots::MAX)
                .filter_map(|slot| finished(&state, slot))
                .collect(),
        });
        Ok(())
    }

    /// Slots fill in order, so it is nearly always one read that tells whether there is news.
    pub fn has_next_record(&self) -> bool {
        let open = !self.reported.load(Ordering::Acquire);
        let taken = self.head_start.get().map_or(0, |start| start.taken);
        let next = slots(open & !taken).take(1);
        (slots(open & taken).chain(next)).any(|slot| self.on_host(slot).is_some())
    }

    /// The records in the host's memory that were not reported yet.
    pub fn new_records(&self) -> Records {
        let open = slots(!self.reported.load(Ordering::Acquire));
        open.filter_map(|slot| Some((slot, self.on_host(slot)?)))
            .collect()
    }

    fn on_host(&self, slot: usize) -> Option<Record> {
        self.sink.record(slot).or_else(|| {
            let mut early = self.head_start.get()?.records.iter();
            early.find_map(|&(at, record)| (at == slot).then_some(record))
        })
    }

    /// Whether to look into the device's memory once more, now that its kernels have ended. One that
    /// ran while the image was armed may have left its record there.
    pub fn settle(&self) -> bool {
        !self.is_settled.swap(true, Ordering::Relaxed)
    }

    /// The device's copy of the state, unless the image has gone or the device has failed.
    pub fn read_state(&self, adapter: &dyn Adapter) -> Option<State> {
        let is_loaded = self.is_loaded.load(Ordering::Relaxed);
        let state: State =
            is_loaded.then(|| read_value(adapter, self.id.device, self.state).ok())??;
        // It may have been unloaded unseen, and its memory used again.
        (state.control.sink == self.sink.device_address).then_some(state)
    }

    /// Adds the records that are in the device's copy alone, and were not reported yet.
    pub fn add_records_of(&self, state: &State, records: &mut Records) {
        let known = self.reported.load(Ordering::Acquire) | slots_of(records);
        records.extend(slots(!known).filter_map(|slot| finished(state, slot)));
    }

    /// What records mean; with counts, if there is a copy of the device's state.
    pub fn errors(
        &self,
        records: &Records,
        state: Option<&State>,
        numbered: impl Fn(u32) -> Option<Block>,
    ) -> Vec<Error> {
        let catalog = Catalog::decode(&self.catalog).unwrap_or_default();
        let device = &self.facts.in_reports;
        let error = |slot: usize, record: &Record| {
            let count = state
                .map(|state| state.tally.counts[slot])
                .filter(|&count| count > 0);
            let access = Access::new(record, &catalog, device.clone(), count)?;
            Some(
                match Tag::from_word(record.object).filter(|_| self.kernels.is_some()) {
                    Some(tag) => Error::Heap(heap_error(
                        record,
                        tag.verdict,
                        numbered(tag.serial),
                        access,
                    )),
                    None => Error::OutOfBounds(OutOfBounds::new(
                        &Finding::new(record, &catalog, &self.placements)?,
                        access,
                    )),
                },
            )
        };
        let damaged = |slot| {
            Error::Damaged(Damaged {
                device: device.name.clone(),
                state: self.state,
                slot,
            })
        };
        (records.iter())
            .map(|(slot, record)| error(*slot, record).unwrap_or_else(|| damaged(*slot)))
            .collect()
    }

    /// Call this only once their errors are out: until then, another thread's wait must find them.
    pub fn mark_reported(&self, records: &Records) {
        self.reported.fetch_or(slots_of(records), Ordering::Release);
    }

    /// The device's copy is about to go. Gives `false` if the sink may go with it.
    pub fn unload(&self) -> bool {
        self.is_loaded.store(false, Ordering::Relaxed);
        self.sink.is_lasting
    }
}

/// What launches ask. An image that does not check the heap has no kernels here.
impl Image {
    pub fn signatures(&self) -> &[Signature] {
        self.kernels
            .as_ref()
            .map_or(&[], |kernels| &kernels.signatures)
    }

    pub fn number_of(&self, symbol: &str) -> Option<usize> {
        self.kernels.as_ref()?.number(&self.catalog, symbol)
    }

    pub fn symbol_of(&self, number: usize) -> &str {
        self.kernels
            .as_ref()
            .map_or("", |kernels| kernels.symbol(&self.catalog, number))
    }

    pub fn variable_at(&self, address: u64) -> &Piece {
        self.index.find(address)
    }

    pub fn is_on_cpu(&self) -> bool {
        self.facts.is_cpu
    }

    pub fn runs_plain(&self, number: usize) {
        self.kernels
            .iter()
            .for_each(|kernels| kernels.runs_plain(number));
    }

    pub fn has_table(&self) -> bool {
        self.kernels.as_ref().is_some_and(Kernels::has_table)
    }

    pub fn point_at(&self, adapter: &dyn Adapter, control: &HeapControl) -> Result<()> {
        (self.kernels.iter())
            .try_for_each(|kernels| kernels.point_at(adapter, self.id.device, control))
    }

    /// The numbers of the kernels that have run in place of their twins.
    pub fn marked(&self, adapter: &dyn Adapter) -> Vec<usize> {
        let kernels = self
            .kernels
            .as_ref()
            .filter(|_| self.is_loaded.load(Ordering::Relaxed));
        kernels
            .map(|kernels| kernels.marked(&self.catalog, adapter, self.id.device))
            .unwrap_or_default()
    }
}

/// `block` is the one that the record's tag names, if that is still known.
fn heap_error(
    record: &Record,
    verdict: Verdict,
    block: Option<Block>,
    access: Access,
) -> HeapError {
    let (kind, memory) = match verdict {
        Verdict::Freed | Verdict::InnerFreed => (Kind::UseAfterFree, Memory::Unknown),
        Verdict::Null => (Kind::Null, Memory::Unknown),
        Verdict::Foreign => (Kind::BadContext, Memory::Unknown),
        Verdict::Misaligned => (Kind::Misaligned, Memory::Unknown),
        Verdict::Buffer => (Kind::OutOfBounds, Memory::Buffer),
        Verdict::LocalAccessor => (Kind::OutOfBounds, Memory::LocalAccessor),
        Verdict::Outside | Verdict::Inner => (Kind::OutOfBounds, Memory::Unknown),
    };
    let (offset, mut block) = match block {
        _ if kind == Kind::Null => (record.address.cast_signed(), None),
        Some(block) => (
            record.address.wrapping_sub(block.start).cast_signed(),
            Some(block.describe()),
        ),
        None => (record.offset, Some(HeapBlock::bare(memory, record.size))),
    };
    // It may have been freed since the launch.
    block
        .iter_mut()
        .filter(|_| kind != Kind::UseAfterFree)
        .for_each(|block| block.freed = None);
    HeapError {
        kind,
        deed: Deed::Kernel(access),
        block,
        offset,
    }
}

/// Whether the last slot is among some records, so that further faults go unrecorded.
pub fn fill_the_image(records: &Records) -> bool {
    records.iter().any(|&(slot, _)| slot == RECORD_CAPACITY - 1)
}

/// The members of a set, in order.
fn slots(mut set: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (set != 0).then_some(set.trailing_zeros())?;
        set &= set - 1;
        Some(slot as usize)
    })
}

fn set_of(slots: impl Iterator<Item = usize>) -> Slots {
    slots.fold(0, |set, slot| set | 1 << slot)
}

fn slots_of(records: &Records) -> Slots {
    set_of(records.iter().map(|&(slot, _)| slot))
}

fn finished(state: &State, slot: usize) -> Option<(usize, Record)> {
    Some((slot, state.records[slot])).filter(|(_, record)| record.ready != 0)
}
