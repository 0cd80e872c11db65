//! The last command that was given each block.
//!
//! Under OpenCL, to free a block waits for the commands that it is an argument of, and programs lean on
//! that. So a free that the quarantine takes must wait too.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::runtime::{Handle, Kept, Runtime};
use crate::system::lock;

/// Each command's event, by its block's start. Dropping one calls the runtime.
#[derive(Default)]
pub struct Uses(Mutex<FxHashMap<u64, Arc<Kept>>>);

impl Uses {
    pub fn note(&self, runtime: &Runtime, event: Handle, blocks: &[u64]) {
        let Some(event) = (!blocks.is_empty())
            .then(|| runtime.keep_event(event).ok())
            .flatten()
            .map(Arc::new)
        else {
            return;
        };
        for &block in blocks {
            let earlier = lock(&self.0).insert(block, Arc::clone(&event));
            drop(earlier);
        }
    }

    pub fn wait_for(&self, runtime: &Runtime, block: u64) {
        let event = lock(&self.0).remove(&block);
        event.iter().for_each(|event| runtime.wait_for(event.0));
    }

    /// Gives the events up, to be dropped or forgotten.
    pub fn take(&self) -> impl Sized + use<> {
        std::mem::take(&mut *lock(&self.0))
    }
}
