//! The table of images that are watched.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::adapter::{DeviceId, ImageId};
use super::image::{Image, Records};
use crate::system::{lock, lock_or_give_up};

/// How hard a collection looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// One word for each image, unless that shows a new record.
    NextRecord,
    /// Every slot, with no call into a runtime, which may be broken or gone. A fault can leave one
    /// slot unfinished before finished ones.
    HostMemory,
    /// Every slot, and the memory of one device or of all. Its kernels must have ended.
    Device(Option<DeviceId>),
}

/// Sinks are read only under its lock, so none is read after its image has left.
#[derive(Default)]
pub struct Images(Mutex<Table>);

#[derive(Default)]
struct Table {
    loaded: FxHashMap<ImageId, Arc<Image>>,
    /// Those and the unloaded ones whose sinks last, oldest first.
    watched: Vec<Arc<Image>>,
}

impl Images {
    pub fn get(&self, id: ImageId) -> Option<Arc<Image>> {
        lock(&self.0).loaded.get(&id).cloned()
    }

    /// The loaded images of one device, or of all.
    pub fn on(&self, device: impl Into<Option<DeviceId>>) -> Vec<Arc<Image>> {
        let device = device.into();
        let table = lock(&self.0);
        let wanted = table
            .loaded
            .values()
            .filter(|image| device.is_none_or(|device| device == image.id.device));
        wanted.cloned().collect()
    }

    /// Adds an image, unless another thread was first. Gives the one that counts.
    pub fn add(&self, image: Image) -> Arc<Image> {
        let Table { loaded, watched } = &mut *lock(&self.0);
        let entry = loaded.entry(image.id).or_insert_with(|| {
            let image = Arc::new(image);
            watched.push(Arc::clone(&image));
            image
        });
        Arc::clone(entry)
    }

    /// The images that need a closer look, with their new records in the host's memory.
    pub fn news(&self, depth: Depth) -> Vec<(Arc<Image>, Records)> {
        let Some(table) = lock_or_give_up(&self.0) else {
            return Vec::new();
        };
        let news = |image: &Arc<Image>| {
            if depth == Depth::NextRecord && !image.has_next_record() {
                return None;
            }
            let records = image.new_records();
            let is_drained = [None, Some(image.id.device)]
                .map(Depth::Device)
                .contains(&depth);
            let is_unsettled = is_drained && image.settle();
            (is_unsettled || !records.is_empty()).then(|| (Arc::clone(image), records))
        };
        table.watched.iter().filter_map(news).collect()
    }

    /// Frees some ids for other images.
    pub fn unload(&self, is_going: impl Fn(&ImageId) -> bool) {
        let mut table = lock(&self.0);
        table.loaded.retain(|id, _| !is_going(id));
        (table.watched).retain(|image| !is_going(&image.id) || image.unload());
    }

    pub fn clear(&self) {
        *lock(&self.0) = Table::default();
    }
}
