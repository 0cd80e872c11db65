//! The adapter for SYCL, in oneAPI 2025.3.
//!
//! A program reaches SYCL through templates that no linker can wrap, so this adapter sits one level
//! down, between libsycl and Unified Runtime (`hooks`).

mod hooks;
mod runtime;
mod timing;

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use runtime_abi::sanitizer::STATE_SYMBOL;
use rustc_hash::{FxHashMap, FxHashSet};

pub use hooks::{connect, disconnect};
pub use timing::trace_finished_kernels;

use crate::process::{Layers, finish_before_shutdown};
use crate::sanitizer::{Depth, Source};
use crate::system::imports::Imports;
use crate::system::lock;
use runtime::{Handle, Runtime, SideQueue};

/// The owner of every SYCL image: they all go when the runtime shuts down.
const OWNER: usize = 1;

/// The adapter's part of the process's state.
#[derive(Default)]
pub struct Adapter {
    /// libsycl's import table, while it is hooked.
    imports: Mutex<Option<Imports>>,
    known: Mutex<Known>,
    timing: Mutex<timing::Timing>,
}

#[derive(Default)]
struct Known {
    /// The names of the state variables in each sanitized program: one for each image in it.
    programs: FxHashMap<Handle, Vec<String>>,
    /// Programs and the devices that they are armed on.
    armed: FxHashSet<(Handle, Handle)>,
    /// The programs of kernels in command graphs, whose device is known only when they run.
    in_graphs: FxHashMap<Handle, FxHashSet<Handle>>,
    /// By context and device.
    side_queues: FxHashMap<(Handle, Handle), SideQueue>,
    /// The program's queues that were given a sanitized or traced kernel.
    busy_queues: FxHashSet<Handle>,
    waits_at_exit: bool,
}

/// The names of the state variables that an image seems to define: the mark, with the image's id.
fn state_names(image: &[u8]) -> Vec<String> {
    let names = memchr::memmem::find_iter(image, STATE_SYMBOL).map(|at| {
        let suffix = image[at + STATE_SYMBOL.len()..].first_chunk::<17>();
        let id = suffix
            .filter(|[first, id @ ..]| *first == b'_' && id.iter().all(u8::is_ascii_hexdigit));
        format!(
            "{STATE_SYMBOL}{}",
            id.map_or("".into(), |id| String::from_utf8_lossy(id))
        )
    });
    names.collect()
}

/// Notes a new program, made from images or linked from other programs.
fn program_made(layers: &Layers, program: Handle, images: &[&[u8]], parts: &[Handle]) {
    let mut names: Vec<_> = images.iter().flat_map(|image| state_names(image)).collect();
    let mut known = lock(&layers.sycl.known);
    names.extend(
        parts
            .iter()
            .filter_map(|part| known.programs.get(part))
            .flatten()
            .cloned(),
    );
    names.sort();
    names.dedup();
    if names.is_empty() {
        known.programs.remove(&program); // The handle may have been a sanitized program's.
    } else {
        known.programs.insert(program, names);
    }
}

/// Notes a kernel that goes into a command graph.
fn add_to_graph(layers: &Layers, runtime: &Runtime, graph: Handle, kernel: Handle) -> Result<()> {
    let program = runtime.program_of(kernel)?;
    lock(&layers.sycl.known)
        .in_graphs
        .entry(graph)
        .or_default()
        .insert(program);
    Ok(())
}

/// What a queue is about to run.
#[derive(Clone, Copy)]
pub enum Work {
    Kernel(Handle),
    Graph(Handle),
}

/// Arms the programs of some work on its queue's device.
fn prepare(layers: &Layers, runtime: &'static Runtime, queue: Handle, work: Work) -> Result<()> {
    let mut known = lock(&layers.sycl.known);
    if known.programs.is_empty() && layers.tracer.is_none() {
        return Ok(());
    }
    known.busy_queues.insert(queue);
    match work {
        Work::Kernel(kernel) => known.arm(layers, runtime, queue, runtime.program_of(kernel)?)?,
        Work::Graph(graph) => {
            for program in known.in_graphs.remove(&graph).unwrap_or_default() {
                known.arm(layers, runtime, queue, program)?;
            }
        }
    }
    if !std::mem::replace(&mut known.waits_at_exit, true) {
        finish_before_shutdown();
    }
    Ok(())
}

impl Known {
    fn arm(
        &mut self,
        layers: &Layers,
        runtime: &'static Runtime,
        queue: Handle,
        program: Handle,
    ) -> Result<()> {
        let Some(names) = self.programs.get(&program) else {
            return Ok(());
        };
        let device = runtime.device_of(queue)?;
        if !self.armed.insert((program, device)) {
            return Ok(());
        }
        runtime.keep_program(program)?;
        let context = runtime.context_of(queue)?;
        let side_queue = match self.side_queues.get(&(context, device)) {
            Some(&side_queue) => side_queue,
            None => runtime
                .side_queue(context, device)
                .context("cannot make a queue")?,
        };
        self.side_queues.insert((context, device), side_queue);
        let states: Vec<_> = names
            .iter()
            .filter_map(|name| runtime.variable(program, device, name))
            .collect();
        ensure!(
            !states.is_empty(),
            "the device does not give the address of {}, so its reports would be lost; the \
             sanitizer is known to work on the OpenCL CPU device",
            names[0]
        );
        states.into_iter().try_for_each(|state| {
            let sink = side_queue.sink()?;
            let (device, sink_address) = (Box::new(side_queue), sink.address() as u64);
            let source = Source {
                device,
                state,
                sink,
                sink_address,
                owner: OWNER,
                spare_catalog: None,
            };
            layers.sanitizer.arm(source)
        })
    }
}

/// The program has waited for a queue or an event.
fn synchronized(layers: &Layers, runtime: &Runtime) {
    timing::trace_oldest_kernels(layers, runtime);
    layers.synchronized();
}

/// Nothing can wait for a queue after this, so the layer does.
fn before_queue_release(layers: &Layers, runtime: &Runtime, queue: Handle) {
    if lock(&layers.sycl.known).busy_queues.remove(&queue) {
        runtime.finish(queue);
        synchronized(layers, runtime);
    }
}

/// Waits for every queue that was given a kernel.
pub fn wait_for_queues(layers: &Layers) {
    let Some(runtime) = hooks::runtime() else {
        return;
    };
    // The lock keeps the program from releasing one meanwhile.
    lock(&layers.sycl.known)
        .busy_queues
        .iter()
        .for_each(|&queue| runtime.finish(queue));
}

/// The runtime is about to free its devices, and the sinks with them.
fn before_shutdown(layers: &Layers) {
    layers.collect(Depth::HostMemoryOnly);
    layers.sanitizer.retire(OWNER);
    *lock(&layers.sycl.known) = Known::default();
    *lock(&layers.sycl.timing) = timing::Timing::default();
}

#[cfg(test)]
mod tests {
    use super::state_names;

    #[test]
    fn an_id_is_taken_only_if_it_is_whole() {
        let image = b"..__devsan_state_0123456789abcdef00__devsan_state_12\0__devsan_state";
        let expected = [
            "__devsan_state_0123456789abcdef",
            "__devsan_state",
            "__devsan_state",
        ];
        assert_eq!(state_names(image), expected);
        assert!(state_names(b"__devsan_catalog").is_empty());
    }
}
