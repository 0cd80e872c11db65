//! What is known of registered libraries, and the core's services on libomptarget.
//!
//! An image's owner is its library's descriptor, and its handle the host's address for its state.

use std::ffi::c_int;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::descriptor::Registration;
use super::runtime;
use crate::core::{
    Adapter, Allocation, Core, DeviceFacts, DeviceId, ImageId, Mirror, NewBlock, Sink, Standing,
};
use crate::errors::{Device, Dialect, Memory};
use crate::system::lock;

#[derive(Default)]
pub struct OpenMp {
    libraries: Mutex<Vec<OffloadLibrary>>,
    pub has_warned_of_fallback: AtomicBool,
}

/// One call of `__tgt_register_lib`.
struct OffloadLibrary {
    registration: Registration,
    armed_on: Vec<c_int>,
}

/// A target region that is about to run.
pub struct Region {
    pub symbol: String,
    pub is_sanitized: bool,
    /// Whether its image is armed on the device that it was looked up for.
    pub is_armed: bool,
}

impl OpenMp {
    pub fn add(&self, registration: Registration) {
        let armed_on = Vec::new();
        lock(&self.libraries).push(OffloadLibrary {
            registration,
            armed_on,
        });
    }

    /// Collects for the last time, and gives the descriptor that the runtime has.
    pub fn remove(&self, core: &Core, descriptor: usize) -> Option<usize> {
        core.unloading::<Self>(|image| image.owner == descriptor);
        // The runtime shuts down with its last library.
        let is_last = lock(&self.libraries).len() == 1;
        if is_last {
            core.runtime_ending::<Self>();
        }
        let mut libraries = lock(&self.libraries);
        let at =
            (libraries.iter()).position(|library| library.registration.original == descriptor)?;
        Some(libraries.remove(at).registration.registered)
    }

    /// The program uses a device. That loads every library's image onto it, so all are armed.
    pub fn arm_all(&self, core: &Core, device: c_int) -> Result<()> {
        let unarmed = |library: &OffloadLibrary| {
            (!library.armed_on.contains(&device)).then_some(ImageId {
                device: device_of(device),
                owner: library.registration.original,
                handle: library.registration.state?,
            })
        };
        let images: Vec<_> = lock(&self.libraries).iter().filter_map(unarmed).collect();
        for image in images {
            if core.image_in_use(image)? {
                self.with_library(image, |library| library.armed_on.push(device));
            }
        }
        Ok(())
    }

    /// A new block of a device. For mapped data, `host` is where the host has its start.
    pub fn block(
        &self,
        device: c_int,
        (start, size): (u64, u64),
        memory: Memory,
        host: u64,
    ) -> NewBlock {
        let may_be_host = lock(&self.libraries)
            .iter()
            .any(|library| library.registration.has_host_image);
        NewBlock {
            allocation: Allocation {
                device: device_of(device),
                start,
                size,
                memory,
                token: host,
            },
            // That of `malloc`, or of a GPU's allocator.
            alignment: if may_be_host { 16 } else { 256 },
            is_ordered: false,
            lead: 0,
            owner: 0,
            standing: Standing::Made,
        }
    }

    /// The region whose entry has that address.
    pub fn region(&self, address: usize, device: Option<c_int>) -> Option<Region> {
        lock(&self.libraries).iter().find_map(|library| {
            let symbol = library.registration.kernels.get(&address)?;
            Some(Region {
                symbol: symbol.to_string_lossy().into_owned(),
                is_sanitized: library.registration.state.is_some(),
                is_armed: device.is_some_and(|device| library.armed_on.contains(&device)),
            })
        })
    }

    fn with_library<T>(
        &self,
        image: ImageId,
        act: impl FnOnce(&mut OffloadLibrary) -> T,
    ) -> Option<T> {
        let is_owner =
            |library: &&mut OffloadLibrary| library.registration.state == Some(image.handle);
        lock(&self.libraries).iter_mut().find(is_owner).map(act)
    }

    /// Copies a catalog that a stand-in's header leads to. Gives `false` for any other address.
    fn read_host_catalog(&self, address: u64, into: &mut [u8]) -> bool {
        let libraries = lock(&self.libraries);
        let catalog = (libraries
            .iter()
            .flat_map(|library| &library.registration.catalogs))
        .find(|catalog| (catalog.as_ptr() as u64, catalog.len()) == (address, into.len()));
        catalog
            .map(|catalog| into.copy_from_slice(catalog))
            .is_some()
    }
}

pub fn device_of(number: c_int) -> DeviceId {
    DeviceId::of::<OpenMp>(0, number as usize)
}

fn number(device: DeviceId) -> c_int {
    device.handle as c_int
}

impl Adapter for OpenMp {
    fn find_state(&self, image: ImageId) -> Result<Option<u64>> {
        Ok(runtime::get()?.address_of(image.handle, number(image.device)))
    }

    fn describe(&self, image: ImageId) -> Result<DeviceFacts> {
        let in_reports = Device {
            name: format!("OpenMP device {}", number(image.device)),
            dialect: Dialect::Cuda,
        };
        let is_cpu = self.with_library(image, |library| library.registration.has_host_image);
        Ok(DeviceFacts {
            in_reports,
            is_cpu: is_cpu == Some(true),
        })
    }

    fn pin(&self, device: DeviceId) -> Result<Sink> {
        runtime::get()?.sink(number(device))
    }

    fn read(&self, device: DeviceId, address: u64, into: &mut [u8]) -> Result<()> {
        if self.read_host_catalog(address, into) {
            return Ok(());
        }
        runtime::get()?.read(number(device), address, into)
    }

    fn write(&self, device: DeviceId, address: u64, bytes: &[u8]) -> Result<()> {
        runtime::get()?.write(number(device), address, bytes)
    }

    fn share(&self, device: DeviceId, size: usize) -> Result<Mirror> {
        runtime::get()?.mirror(number(device), size)
    }

    fn allocate(&self, device: DeviceId, size: usize) -> Result<u64> {
        runtime::get()?.allocate(number(device), size)
    }

    fn refresh(&self, device: DeviceId, to: u64, from: u64, size: usize) -> Result<()> {
        runtime::get()?.refresh(number(device), to, from, size)
    }

    /// Nothing tells whether a block of `omp_target_alloc`'s is still there.
    fn still_has(&self, allocation: &Allocation) -> bool {
        let Allocation {
            device,
            start,
            size,
            memory,
            token: host,
        } = *allocation;
        let is_mapped = |offset: u64| {
            runtime::get().is_ok_and(|runtime| {
                runtime.address_of((host + offset) as usize, number(device)) == Some(start + offset)
            })
        };
        memory != Memory::Mapped || is_mapped(0) && is_mapped(size - 1)
    }

    fn release(&self, allocation: &Allocation, _: usize, _: bool) {
        if let Ok(runtime) = runtime::get() {
            runtime.free(number(allocation.device), allocation.start);
        }
    }

    /// A region's data stay until it has ended, and it looks all of them up.
    fn queues_launches(&self) -> bool {
        false
    }

    fn forked(&self) {
        for library in lock(&self.libraries).iter_mut() {
            library.armed_on.clear();
        }
    }
}
