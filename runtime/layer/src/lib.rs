//! `libdevice_sanitizer_layer.so`: collects and prints the sanitizer's reports, and traces launches.
//!
//! Every loader in a process joins one state (`process`) through the only export (`interface`). An
//! adapter for each offload runtime (`adapters`) sees launches and synchronisation points, and
//! serves two layers in order: the `sanitizer`, then the `tracer`.

mod adapters;
mod interface;
mod names;
mod process;
mod sanitizer;
mod system;
mod tracer;
