//! Tells the layer's own calls of a runtime from the program's, since both reach its hooks.

use std::cell::Cell;

thread_local! {
    static IN_LAYER: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread's calls to a runtime are the layer's own, not the program's.
pub fn in_layer() -> bool {
    IN_LAYER.get()
}

/// Runs work whose calls are the layer's own.
pub fn as_layer<T>(work: impl FnOnce() -> T) -> T {
    let before = IN_LAYER.replace(true);
    let result = work();
    IN_LAYER.set(before);
    result
}
