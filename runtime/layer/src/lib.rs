//! `libdevice_sanitizer_layer.so`: collects and prints the sanitizer's reports, and traces launches.
//!
//! Each module uses only those that follow it here. Loaders and the stand-in enter through the exports
//! (`interface`). `adapters` turn each runtime's calls into events. `process` holds the one `core`
//! that takes them, and ends the program when it should. The core makes `errors` of the devices'
//! records, and marks them in the trace of the `tracer`. It asks `proof` which launches need
//! no checks. `names` and `system` serve them all.

mod adapters;
mod core;
mod errors;
mod interface;
mod names;
mod process;
mod proof;
mod system;
mod tracer;
