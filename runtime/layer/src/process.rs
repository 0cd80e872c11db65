//! The one core that all loaders of a process share, and the ways in which that process ends.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use runtime_abi::layer::{OPTIONS_VARIABLE, Options};

use crate::core::{Adapter, Core};
use crate::system::tally::tally;
use crate::system::thread::{as_layer, in_layer};
use crate::system::{ending, lock, lock_or_give_up, locks, or_stop, signals};

static SHARED: Mutex<Shared> = Mutex::new(Shared {
    loaders: 0,
    core: None,
    has_had_core: false,
});

struct Shared {
    /// How many have joined and not left.
    loaders: usize,
    core: Option<Arc<Core>>,
    /// A library was closed and another opened: the new core continues the old one's trace.
    has_had_core: bool,
}

/// Runs a hook, and then stops the program if the core has reported and should halt.
///
/// Gives `None` after the last loader has left, and for a call that the layer itself caused.
pub fn with_core<T>(hook: impl FnOnce(&Core) -> T) -> Option<T> {
    if in_layer() {
        return None;
    }
    let core = lock(&SHARED).core.clone()?;
    as_layer(|| {
        let result = hook(&core);
        act_on(&core);
        Some(result)
    })
}

/// The same for the hook of an adapter.
pub fn with_adapter<A: Adapter, T>(hook: impl FnOnce(&Core, &A) -> T) -> Option<T> {
    with_core(|core| Some(hook(core, core.adapter()?)))?
}

/// Counts a loader in. The first makes the core; if it cannot, the program stops.
pub fn join(adapters: fn() -> Vec<Box<dyn Adapter>>) {
    locks::guard_forks(|| _ = with_core(Core::forked));
    // A signal handler could not map it.
    tally();
    signals::on_fatal_signal(before_death);
    ending::at_start_of_exit(|| _ = with_core(Core::search_unstarted));
    let mut shared = lock(&SHARED);
    if shared.loaders == 0 {
        let core = or_stop(new_core(adapters(), shared.has_had_core));
        (shared.core, shared.has_had_core) = (Some(Arc::new(core)), true);
    }
    shared.loaders += 1;
}

fn new_core(adapters: Vec<Box<dyn Adapter>>, continue_trace: bool) -> Result<Core> {
    let text = std::env::var_os(OPTIONS_VARIABLE).unwrap_or_default();
    let options = Options::parse(text.as_encoded_bytes())?;
    Core::new(options, adapters, continue_trace)
}

/// Counts a loader out. The last closes the core.
pub fn leave() {
    let mut shared = lock(&SHARED);
    shared.loaders = shared.loaders.saturating_sub(1);
    let Some(core) = shared.core.clone().filter(|_| shared.loaders == 0) else {
        return;
    };
    drop(shared);
    as_layer(|| {
        core.leave();
        act_on(&core);
        // Another thread may have opened a library meanwhile, and made a new core.
        (lock(&SHARED).core).take_if(|current| Arc::ptr_eq(current, &core));
        core.close();
    });
}

/// Arranges to wait for the devices and collect when the program exits.
///
/// Exit handlers run last to first, so this is called whenever a runtime has started.
pub fn finish_before_shutdown() {
    ending::at_exit(finish);
}

/// Arranges the same ahead of every exit handler, if the main thread calls this and ends the process.
pub fn finish_at_start_of_exit() {
    ending::at_start_of_exit(finish);
}

fn finish() {
    with_core(Core::exit);
}

/// Does to the process what the core's state calls for.
fn act_on(core: &Core) {
    if core.take_new_start() {
        finish_before_shutdown();
    }
    if !core.has_reported() {
        return;
    }
    let status = core.options.exitcode;
    tell_the_run(status);
    if core.options.halt_on_error {
        core.flush_trace();
        // Another thread that gets here waits for the end.
        static HALTING: Mutex<()> = Mutex::new(());
        let _only_thread = lock(&HALTING);
        core.summarize();
        ending::exit_now(status);
    } else if status != 0 {
        ending::set_exit_status(status);
    }
}

/// Under `run`, a report in any process decides the status.
fn tell_the_run(status: u8) {
    if let Some(tally) = tally() {
        (tally.status).fetch_max(status.into(), Ordering::Relaxed);
    }
}

/// A kernel on a CPU device has faulted, or the program aborts.
fn before_death() {
    let core = lock_or_give_up(&SHARED).and_then(|shared| shared.core.clone());
    if let Some(core) = core {
        core.crashed();
        if core.has_reported() {
            tell_the_run(core.options.exitcode);
        }
    }
}
