//! Finds the blocks that map clauses make and delete, by asking libomptarget before and after.
//!
//! The runtime's own way to tell is OMPT, of which a process can have only one tool, and only from its
//! start. So the maps of a target region are carried out around it, as if by `target data`.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ffi::c_int;
use std::sync::Arc;

use runtime_abi::layer::{MapFunction, OpenMpMaps};

use super::adapter::OpenMp;
use super::runtime::Runtime;
use crate::core::{Call, Core};
use crate::errors::Memory;
use crate::process::with_adapter;

const ALWAYS: u64 = 0x4;
const POINTER_AND_OBJECT: u64 = 0x10;
const RETURN_PARAMETER: u64 = 0x40;
const PRIVATE: u64 = 0x80;
const LITERAL: u64 = 0x100;
const ATTACH: u64 = 0x4000;

/// One thing that a construct maps.
struct Item {
    /// The pointer that device code starts from, as the host has it.
    base: u64,
    start: u64,
    size: u64,
    /// Where the device had its start before the construct.
    before: Option<u64>,
}

/// The items of the construct that this thread is carrying out. A user's mapper adds to them.
struct Gathered {
    runtime: &'static Runtime,
    device: c_int,
    items: Vec<Item>,
}

thread_local! {
    /// Points at a value on the stack, so that no destructor of the thread has to come after any other.
    static GATHERING: std::cell::Cell<*const RefCell<Gathered>> = const { std::cell::Cell::new(std::ptr::null()) };
}

impl Gathered {
    /// # Safety
    /// The arguments must be those of one map.
    unsafe fn add(&mut self, base: u64, start: u64, size: u64, flags: u64) {
        if flags & (PRIVATE | LITERAL) != 0 || start == 0 {
            return;
        }
        let is_pointer = flags & (POINTER_AND_OBJECT | ATTACH) != 0;
        self.items.push(Item {
            base: if is_pointer {
                // SAFETY: with those flags, the base is the address of a pointer, which the runtime reads too.
                unsafe { (base as *const u64).read_unaligned() }
            } else {
                base
            },
            start,
            size: if flags & ATTACH == 0 { size } else { 0 },
            before: self.runtime.address_of(start as usize, self.device),
        });
    }
}

/// A user's mapper has named one more item.
///
/// # Safety
/// The arguments must be those of `__tgt_push_mapper_component`.
pub unsafe extern "C" fn component(base: u64, start: u64, size: u64, flags: u64) {
    // SAFETY: the pointer is set only while its value is alive, and the rest is the caller's promise.
    unsafe {
        GATHERING
            .get()
            .as_ref()
            .map(|gathered| gathered.borrow_mut().add(base, start, size, flags))
    };
}

/// The map clauses of one construct, on a device that exists.
pub struct Construct {
    maps: OpenMpMaps,
    runtime: &'static Runtime,
    device: c_int,
}

impl Construct {
    /// # Safety
    /// `maps` must be valid for as long as the result is used.
    pub unsafe fn new(maps: OpenMpMaps, runtime: &'static Runtime, device: c_int) -> Self {
        Self {
            maps,
            runtime,
            device,
        }
    }

    fn column<T>(&self, first: *const T) -> &[T] {
        let count = if first.is_null() {
            0
        } else {
            self.maps.count.max(0) as usize
        };
        if count == 0 {
            &[]
        } else {
            // SAFETY: each array of the maps is null or has `count` elements.
            unsafe { std::slice::from_raw_parts(first, count) }
        }
    }

    /// The items, but for those that a mapper will name.
    fn gather(&self) -> Gathered {
        let Self {
            maps,
            runtime,
            device,
        } = *self;
        let mut gathered = Gathered {
            runtime,
            device,
            items: Vec::new(),
        };
        let [bases, starts, sizes, types] =
            [maps.bases, maps.starts, maps.sizes, maps.types].map(|first| self.column(first));
        for index in 0..types.len() {
            if self
                .column(maps.mappers)
                .get(index)
                .is_none_or(|mapper| mapper.is_null())
            {
                // SAFETY: they are those of one map.
                unsafe { gathered.add(bases[index], starts[index], sizes[index], types[index]) };
            }
        }
        gathered
    }

    /// Calls the runtime with the maps, less some flags, and gives all their items.
    fn carry_out(&self, function: MapFunction, without: u64, gathered: Gathered) -> Vec<Item> {
        let maps = self.maps;
        let types = Vec::from_iter(self.column(maps.types).iter().map(|flags| flags & !without));
        let gathered = RefCell::new(gathered);
        let outer = GATHERING.replace(&gathered);
        // SAFETY: the arguments are the program's.
        unsafe {
            function(
                maps.location,
                self.device.into(),
                maps.count,
                maps.bases,
                maps.starts,
                maps.sizes,
                types.as_ptr(),
                maps.names,
                maps.mappers,
            )
        };
        GATHERING.set(outer);
        gathered.into_inner().items
    }

    /// Carries out `target data`, or `target enter data`.
    pub fn begin(&self, call: impl FnOnce(&Core) -> Arc<Call>) {
        self.note(
            self.carry_out(
                self.runtime.__tgt_target_data_begin_mapper,
                0,
                self.gather(),
            ),
            call,
        );
    }

    /// Carries out the end of the former, or `target exit data`.
    pub fn end(&self) {
        self.end_without(0);
    }

    /// Maps what a target region would, if that is anything. [`Construct::after_region`] must then follow.
    pub fn before_region(&self, call: impl FnOnce(&Core) -> Arc<Call>) -> bool {
        let gathered = self.gather();
        let maps_any = gathered
            .items
            .iter()
            .any(|item| item.size != 0 && item.before.is_none())
            || self
                .column(self.maps.mappers)
                .iter()
                .any(|mapper| !mapper.is_null());
        let items = match maps_any {
            true => self.carry_out(
                self.runtime.__tgt_target_data_begin_mapper,
                ALWAYS | RETURN_PARAMETER,
                gathered,
            ),
            false => gathered.items,
        };
        self.note(items, call);
        maps_any
    }

    pub fn after_region(&self) {
        self.end_without(ALWAYS | RETURN_PARAMETER);
    }

    fn end_without(&self, flags: u64) {
        let items = self.carry_out(
            self.runtime.__tgt_target_data_end_mapper,
            flags,
            self.gather(),
        );
        with_adapter(|core, _: &OpenMp| {
            items
                .iter()
                .filter_map(|item| item.before)
                .for_each(|address| core.review(address))
        });
    }

    /// Tells the core of the blocks that are new, and of the bases that lie outside their blocks.
    fn note(&self, mut items: Vec<Item>, call: impl FnOnce(&Core) -> Arc<Call>) {
        let address_of = |host: u64| self.runtime.address_of(host as usize, self.device);
        // A structure comes before its members.
        items.sort_by_key(|item| (item.start, Reverse(item.size)));
        with_adapter(|core, openmp: &OpenMp| {
            let (call, mut covered) = (std::cell::LazyCell::new(|| call(core)), 0);
            for item in items
                .iter()
                .filter(|item| item.size != 0 && item.before.is_none())
            {
                let is_whole = |&start: &u64| {
                    address_of(item.start + item.size - 1) == Some(start + item.size - 1)
                };
                if let Some(start) = (item.start >= covered)
                    .then(|| address_of(item.start))
                    .flatten()
                    .filter(is_whole)
                {
                    core.block_made(
                        openmp.block(self.device, (start, item.size), Memory::Mapped, item.start),
                        Arc::clone(&call),
                    );
                    covered = item.start + item.size;
                }
            }
            for item in items.iter().filter(|item| item.base != item.start) {
                if let Some(start) = item.before.or_else(|| address_of(item.start)) {
                    core.block_has_base(
                        start.wrapping_sub(item.start.wrapping_sub(item.base)),
                        start,
                    );
                }
            }
        });
    }
}
