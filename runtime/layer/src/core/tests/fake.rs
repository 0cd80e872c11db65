//! An adapter with two devices, whose memory is a vector of bytes. Each holds one image.

use std::fs;
use std::mem::offset_of;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Barrier, Mutex};

use anyhow::{Result, bail, ensure};
use runtime_abi::layer::{Json, Options};
use runtime_abi::sanitizer::{
    Access, Catalog, Control, Header, Index, Location, MAGIC, Object, Piece, Placement, Plain,
    RECORD_CAPACITY, Record, Site, Space, State, VERSION,
};
use serde_json::Value;

use crate::core::adapter::{Adapter, Allocation, DeviceFacts, DeviceId, ImageId};
use crate::core::mirror::Mirror;
use crate::core::sink::Sink;
use crate::core::state::Core;
use crate::errors::{Device, Dialect};
use crate::system::lock;
use crate::system::locks::assert_none_held;

/// A device whose image is not sanitized.
pub const PLAIN: usize = 2;
/// The catalog has the sites from 1 up to this, each on the line of its number.
pub const UNKNOWN_SITE: u64 = RECORD_CAPACITY as u64 + 1;
const VARIABLE: u64 = 7;

pub fn image(device: usize) -> ImageId {
    ImageId {
        device: DeviceId::of::<Fake>(0, device),
        owner: 0,
        handle: 0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    FindState,
    Describe,
    Pin,
    Read,
    Write,
    FindUnseen,
    Wait,
}

pub struct Fake {
    /// Each starts with the image's state.
    memories: [Mutex<Vec<u8>>; 2],
    calls: Mutex<Vec<Call>>,
    meeting: Mutex<Option<Arc<(Call, Barrier)>>>,
    has_failed: AtomicBool,
    /// The starts of the blocks that it has been given back.
    pub freed: Mutex<Vec<u64>>,
}

impl Fake {
    pub fn take_calls(&self) -> Vec<Call> {
        std::mem::take(&mut lock(&self.calls))
    }

    /// Makes each such call wait at a barrier.
    pub fn meet_in(&self, meeting: Option<(Call, Barrier)>) {
        *lock(&self.meeting) = meeting.map(Arc::new);
    }

    pub fn break_down(&self) {
        self.has_failed.store(true, Ordering::Relaxed);
    }

    pub fn control(&self, device: usize) -> Control {
        self.edit(device, |state| state.control)
    }

    /// Does what checked code does on a bad access.
    pub fn fail_at(&self, device: usize, site: u64) {
        self.begin_to_fail_at(device, site)();
    }

    /// Takes a slot and chooses where its record goes. The result writes the record.
    pub fn begin_to_fail_at(&self, device: usize, site: u64) -> impl FnOnce() {
        let (slot, sink) = self.edit(device, |State { tally, control, .. }| {
            let slot = (tally.keys.iter()).position(|&key| key == 0 || u64::from(key) == site);
            let slot = slot.unwrap();
            tally.keys[slot] = site as u32;
            tally.counts[slot] += 1;
            (slot, control.sink)
        });
        let record = Record {
            ready: 1,
            site,
            object: VARIABLE,
            offset: 16,
            size: 16,
            width: 4,
            ..Record::default()
        };
        move || match sink {
            0 => self.edit(device, |state| state.records[slot] = record),
            _ => Sink::write_as_device(sink, slot, record),
        }
    }

    fn edit<T>(&self, device: usize, change: impl FnOnce(&mut State) -> T) -> T {
        let mut memory = lock(&self.memories[device]);
        let mut state = State::read(&memory).unwrap();
        let result = change(&mut state);
        memory[..State::SIZE].copy_from_slice(&state.to_bytes());
        result
    }

    fn enter(&self, call: Call) -> Result<()> {
        assert_none_held();
        lock(&self.calls).push(call);
        let meeting = lock(&self.meeting).clone();
        if let Some((_, barrier)) = meeting.as_deref().filter(|(place, _)| *place == call) {
            barrier.wait();
        }
        ensure!(
            !self.has_failed.load(Ordering::Relaxed),
            "the device has failed"
        );
        Ok(())
    }
}

impl Adapter for Fake {
    fn find_state(&self, image: ImageId) -> Result<Option<u64>> {
        self.enter(Call::FindState)?;
        Ok((image.device.handle != PLAIN).then_some(0))
    }

    fn describe(&self, image: ImageId) -> Result<DeviceFacts> {
        self.enter(Call::Describe)?;
        let in_reports = Device {
            name: format!("fake {}", image.device.handle),
            dialect: Dialect::Cuda,
        };
        Ok(DeviceFacts {
            in_reports,
            is_cpu: false,
        })
    }

    fn pin(&self, _: DeviceId) -> Result<Sink> {
        self.enter(Call::Pin).map(|()| Sink::in_own_pages())
    }

    fn read(&self, device: DeviceId, address: u64, into: &mut [u8]) -> Result<()> {
        self.enter(Call::Read)?;
        into.copy_from_slice(
            &lock(&self.memories[device.handle])[address as usize..][..into.len()],
        );
        Ok(())
    }

    fn write(&self, device: DeviceId, address: u64, bytes: &[u8]) -> Result<()> {
        self.enter(Call::Write)?;
        lock(&self.memories[device.handle])[address as usize..][..bytes.len()]
            .copy_from_slice(bytes);
        Ok(())
    }

    fn share(&self, _: DeviceId, size: usize) -> Result<Mirror> {
        self.enter(Call::Pin).map(|()| Mirror::in_own_pages(size))
    }

    fn allocate(&self, _: DeviceId, _: usize) -> Result<u64> {
        bail!("the device is full")
    }

    fn refresh(&self, _: DeviceId, _: u64, _: u64, _: usize) -> Result<()> {
        unreachable!("there are no hints to refresh")
    }

    fn still_has(&self, allocation: &Allocation) -> bool {
        assert_none_held();
        !lock(&self.freed).contains(&allocation.start)
    }

    fn release(&self, allocation: &Allocation, _: usize, _: bool) {
        assert_none_held();
        lock(&self.freed).push(allocation.start);
    }

    fn find_unseen(&self, found: &dyn Fn(ImageId)) {
        if self.enter(Call::FindUnseen).is_ok() {
            (0..=PLAIN).map(image).for_each(found);
        }
    }

    fn wait(&self) {
        let _ = self.enter(Call::Wait);
    }

    fn forked(&self) {}
}

/// A device's memory with a fresh image: its state, one placement, the pieces and the catalog.
fn memory() -> Mutex<Vec<u8>> {
    let site = |line| Site {
        access: Access::Write,
        function: "put".into(),
        location: Location {
            file: "fake.c".into(),
            line,
            column: 0,
        },
    };
    let variable = Object {
        name: "table".into(),
        space: Space::Global,
        declared: Location::default(),
    };
    let catalog = Catalog {
        sites: (1..UNKNOWN_SITE)
            .map(|key| (key, site(key as u32)))
            .collect(),
        objects: [(VARIABLE, variable)].into(),
        kernels: vec!["kernel".into()],
        ..Catalog::default()
    }
    .encode();
    let mut memory = vec![0; State::SIZE];
    let mut append = |bytes: &[u8]| {
        memory.extend(bytes);
        (memory.len() - bytes.len()) as u64
    };
    let placement = Placement {
        address: 1 << 20,
        size: 16,
        object: VARIABLE,
    };
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        placement_count: 1,
        placements: append(&placement.to_bytes()),
        pieces: append(&[0; Index::capacity(1) * Piece::SIZE]),
        catalog: append(&catalog),
        catalog_size: catalog.len() as u64,
    };
    memory[offset_of!(State, header)..][..Header::SIZE].copy_from_slice(&header.to_bytes());
    Mutex::new(memory)
}

/// A core over a [`Fake`], with its log and its JSON in a scratch folder.
pub struct Rig {
    pub core: Core,
    folder: testkit::TempDir,
}

impl Rig {
    pub fn new(options: &str) -> Self {
        let folder = testkit::scratch();
        let options = Options {
            log_path: Some(folder.path().join("log")),
            json: Json::File(folder.path().join("json")),
            ..Options::parse(options.as_bytes()).unwrap()
        };
        let fake = Fake {
            memories: [memory(), memory()],
            calls: Mutex::default(),
            meeting: Mutex::default(),
            has_failed: false.into(),
            freed: Mutex::default(),
        };
        let core = Core::new(options, vec![Box::new(fake)], false).unwrap();
        Self { core, folder }
    }

    /// With both images armed, and no calls on record.
    pub fn armed() -> Self {
        let rig = Self::new("");
        assert!((0..PLAIN).all(|device| rig.core.image_in_use(image(device)).unwrap()));
        rig.fake().take_calls();
        rig
    }

    pub fn fake(&self) -> &Fake {
        self.core.adapter().unwrap()
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn reports(&self) -> Vec<Value> {
        let json = fs::read_to_string(self.folder.path().join("json")).unwrap();
        let reports = json.lines().map(serde_json::from_str);
        reports.collect::<Result<_, _>>().unwrap()
    }

    /// The line of each report's site.
    pub fn lines(&self) -> Vec<u64> {
        let line = |report: &Value| report["location"]["line"].as_u64().unwrap();
        self.reports().iter().map(line).collect()
    }
}
