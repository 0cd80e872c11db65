//! The kernels that are passed the bounds of their arguments, and what libsycl has set those to.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use runtime_abi::sanitizer::{Epoch, Grant, Root, UNKNOWN_KERNEL};
use rustc_hash::FxHashMap;

use super::runtime::{Handle, Runtime};
use crate::core::{Argument, Core, Kernel, Launch};
use crate::system::lock;

/// A kernel of an image that checks the heap. If it has a twin, its handle is the twin's.
#[derive(Clone)]
pub struct Checked {
    pub symbol: Arc<str>,
    /// It, on each device that its program is for.
    kernels: Arc<[Kernel]>,
    /// What each root is set to.
    arguments: Vec<Argument>,
    /// What the twin's further parameters are set to.
    words: Vec<u64>,
    /// Whether the program has its native handle, and so may set arguments and launch it unseen.
    is_exposed: bool,
}

impl Checked {
    /// `kernels` must not be empty.
    pub fn new(symbol: &str, kernels: Vec<Kernel>) -> Self {
        let arguments = vec![Argument::Unknown; kernels[0].signature().roots.len()];
        Self {
            symbol: symbol.into(),
            kernels: kernels.into(),
            arguments,
            words: Vec::new(),
            is_exposed: false,
        }
    }

    pub fn has_twin(&self) -> bool {
        self.kernels[0].signature().has_twin
    }

    /// How many parameters libsycl knows of.
    pub fn parameters(&self) -> u32 {
        self.kernels[0].signature().parameters
    }

    /// Sets those of the twin's further parameters that are not yet `words`.
    fn send(&mut self, runtime: &Runtime, handle: Handle, words: Vec<u64>) -> Result<()> {
        let changed = (0..).zip(&words).filter(|&(index, word)| {
            self.has_twin() && self.words.get(index as usize) != Some(word)
        });
        for (index, word) in changed {
            runtime.set_word(handle, self.parameters() + index, *word)?;
        }
        self.words = words;
        Ok(())
    }

    /// Lets the twin touch any memory through its arguments.
    fn unbind(&mut self, runtime: &Runtime, handle: Handle) -> Result<()> {
        let grants = self
            .arguments
            .iter()
            .flat_map(|_| Grant::unbounded(0).words());
        let words = [Epoch::ALWAYS.launch(UNKNOWN_KERNEL)]
            .into_iter()
            .chain(grants)
            .collect();
        self.send(runtime, handle, words)
    }
}

/// libsycl has one thread at a time set the arguments of a kernel and launch it.
#[derive(Default)]
pub struct Kernels(Mutex<FxHashMap<Handle, Checked>>);

impl Kernels {
    /// Notes a new handle, which may have been another kernel's.
    pub fn made(&self, runtime: &Runtime, handle: Handle, checked: Option<Checked>) -> Result<()> {
        lock(&self.0).remove(&handle);
        if let Some(mut checked) = checked {
            checked.unbind(runtime, handle)?;
            lock(&self.0).insert(handle, checked);
        }
        Ok(())
    }

    /// The kernel that the twin `handle` stands in for.
    pub fn original_of(&self, handle: Handle) -> Option<Checked> {
        lock(&self.0)
            .get(&handle)
            .filter(|checked| checked.has_twin())
            .cloned()
    }

    /// Notes an argument. `at` gives what lies at an offset in it.
    pub fn set(&self, handle: Handle, index: u32, at: impl Fn(u32) -> Argument) {
        if let Some(Checked {
            kernels, arguments, ..
        }) = lock(&self.0).get_mut(&handle)
        {
            for (&Root { parameter, offset }, argument) in
                kernels[0].signature().roots.iter().zip(arguments)
            {
                if parameter == index {
                    *argument = at(offset);
                }
            }
        }
    }

    pub fn has(&self, handle: Handle) -> bool {
        lock(&self.0).contains_key(&handle)
    }

    /// Passes a kernel its bounds, for a launch on `device`. Gives the blocks among its arguments.
    pub fn bind(
        &self,
        core: &Core,
        runtime: &Runtime,
        handle: Handle,
        device: Handle,
        launch: Launch,
    ) -> Result<Vec<u64>> {
        let mut blocks = Vec::new();
        self.edit(handle, |checked| {
            let Some(kernel) = checked
                .kernels
                .iter()
                .find(|kernel| kernel.device().handle == device)
            else {
                return checked.unbind(runtime, handle);
            };
            let mut words = vec![0; 1 + 3 * checked.arguments.len()];
            core.launching(
                kernel,
                launch,
                checked.arguments.iter().copied(),
                &mut words,
            );
            blocks.extend(
                checked
                    .arguments
                    .iter()
                    .filter_map(|argument| match *argument {
                        Argument::Pointer(address) => core.block_at(address),
                        _ => None,
                    }),
            );
            checked.send(runtime, handle, words)
        })?;
        Ok(blocks)
    }

    /// A launch has taken its arguments, and the next may be one that the layer does not see.
    pub fn launched(&self, runtime: &Runtime, handle: Handle) -> Result<()> {
        let is_exposed = lock(&self.0)
            .get(&handle)
            .is_some_and(|checked| checked.is_exposed);
        if is_exposed {
            self.edit(handle, |checked| checked.unbind(runtime, handle))
        } else {
            Ok(())
        }
    }

    /// A kernel may run with arguments that the layer does not see: with `for_good`, at any later time.
    pub fn unbind(
        &self,
        core: &Core,
        runtime: &Runtime,
        handle: Handle,
        for_good: bool,
    ) -> Result<()> {
        self.edit(handle, |checked| {
            checked.is_exposed |= for_good;
            if checked.has_twin() {
                let reason = if for_good {
                    "a launch by its native handle gets no bounds"
                } else {
                    "a launch in a graph that can be updated, or is for several devices, gets no bounds"
                };
                core.warn_of_fewer_checks(&checked.symbol, reason);
            }
            checked.unbind(runtime, handle)
        })
    }

    /// Works on a copy, outside the lock.
    fn edit(&self, handle: Handle, work: impl FnOnce(&mut Checked) -> Result<()>) -> Result<()> {
        let Some(mut checked) = lock(&self.0).get(&handle).cloned() else {
            return Ok(());
        };
        work(&mut checked)?;
        lock(&self.0).insert(handle, checked);
        Ok(())
    }

    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}
