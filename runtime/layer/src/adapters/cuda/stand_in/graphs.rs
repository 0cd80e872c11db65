//! The driver's calls on graphs. A node holds a kernel's twin, and the program sees its own kernel.
#![allow(unsafe_code)]

use std::ffi::c_int;

use super::kernels::Checked;
use super::launches::{Values, launch};
use super::real::replacements;
use crate::adapters::cuda::adapter::Cuda;
use crate::adapters::cuda::binding::NO_STREAM;
use crate::adapters::cuda::heap_hooks::graph_launch;
use crate::process::with_adapter;

/// `CUDA_KERNEL_NODE_PARAMS_v2`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Node {
    function: usize,
    sizes: [u32; 7],
    values: Values,
    extra: usize,
    /// Counts if there is no function.
    kernel: usize,
    context: usize,
}

/// # Safety
/// `node` must be null, or what the driver takes.
unsafe fn set(node: *const Node, real: impl Fn(*const Node) -> c_int) -> c_int {
    // SAFETY: the caller's promise.
    let Some(&wanted) = (unsafe { node.as_ref() }) else {
        return real(node);
    };
    let own = if wanted.function == 0 {
        wanted.kernel
    } else {
        wanted.function
    };
    let go = |function, values| {
        if function == own {
            real(node)
        } else {
            real(&Node {
                function,
                values,
                kernel: 0,
                ..wanted
            })
        }
    };
    // SAFETY: the caller's promise.
    unsafe { launch(own, wanted.values, wanted.sizes, NO_STREAM, go) }
}

replacements! { real;
    fn [cuGraphLaunch, cuGraphLaunch_ptsz](graph: usize, stream: usize) {
        graph_launch(real.stream(stream));
        (real.function)(graph, stream)
    }
    fn [cuGraphAddKernelNode_v2](out: usize, graph: usize, after: usize, count: usize, node: *const Node) {
        // SAFETY: the driver asks the same of it.
        unsafe { set(node, |node| (real.function)(out, graph, after, count, node)) }
    }
    fn [cuGraphKernelNodeSetParams_v2](handle: usize, node: *const Node) {
        // SAFETY: the driver asks the same of it.
        unsafe { set(node, |node| (real.function)(handle, node)) }
    }
    fn [cuGraphExecKernelNodeSetParams_v2](graph: usize, handle: usize, node: *const Node) {
        // SAFETY: the driver asks the same of it.
        unsafe { set(node, |node| (real.function)(graph, handle, node)) }
    }
    fn [cuGraphKernelNodeGetParams_v2](handle: usize, out: *mut Node) {
        let status = (real.function)(handle, out);
        if status == 0 {
            // SAFETY: the driver has filled it in.
            let node = unsafe { &mut *out };
            if let Some(own) = with_adapter(|core, _: &Cuda| Checked::of(core, node.function).ok()??.original()).flatten() {
                (node.function, node.kernel) = (own, 0);
            }
        }
        status
    }
}
