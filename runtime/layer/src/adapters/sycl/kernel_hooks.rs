//! The functions that libsycl calls in place of Unified Runtime's, to make kernels and set arguments.
//!
//! libsycl is handed a kernel's twin in its place, and sets the same arguments on that.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_void};

use anyhow::Result;
use runtime_abi::sanitizer::{Plain, Spare};

use super::adapter::Sycl;
use super::hooking::{array, must, real};
use super::runtime::{Handle, KERNEL_INFO_FUNCTION_NAME, KERNEL_INFO_NUM_ARGS, Status};
use crate::core::{Argument, Core};
use crate::process::with_adapter;
use crate::system::library::text;

pub unsafe extern "C" fn create(program: Handle, name: *const c_char, out: *mut Handle) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let status = (real().urKernelCreate)(program, name, out);
        if status == 0 {
            must(|core, sycl| made(core, sycl, program, &text(name), &mut *out));
        }
        status
    }
}

fn made(
    core: &Core,
    sycl: &Sycl,
    program: Handle,
    symbol: &str,
    handle: &mut Handle,
) -> Result<()> {
    let checked = sycl.kernel_made(core, program, symbol)?;
    if checked.as_ref().is_some_and(|checked| checked.has_twin()) {
        let twin = real().new_kernel(
            program,
            &CString::new(format!("{}{symbol}", Spare::Bounded.prefix()))?,
        )?;
        real().release_kernel(std::mem::replace(handle, twin));
    }
    sycl.kernels.made(real(), *handle, checked)
}

pub unsafe extern "C" fn adopt(
    native: usize,
    context: Handle,
    program: Handle,
    properties: *const c_void,
    out: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let status =
            (real().urKernelCreateWithNativeHandle)(native, context, program, properties, out);
        if status == 0 {
            must(|_, sycl| sycl.kernels.made(real(), *out, None));
        }
        status
    }
}

pub unsafe extern "C" fn expose(kernel: Handle, out: *mut usize) -> Status {
    must(|core, sycl| sycl.kernels.unbind(core, real(), kernel, true));
    // SAFETY: libsycl's own arguments.
    unsafe { (real().urKernelGetNativeHandle)(kernel, out) }
}

/// A twin has its kernel's name and parameters.
pub unsafe extern "C" fn describe(
    kernel: Handle,
    property: u32,
    room: usize,
    out: *mut c_void,
    size: *mut usize,
) -> Status {
    const INVALID_SIZE: Status = 49;
    let is_hidden = [KERNEL_INFO_FUNCTION_NAME, KERNEL_INFO_NUM_ARGS].contains(&property);
    let original =
        is_hidden.then(|| with_adapter(|_, sycl: &Sycl| sycl.kernels.original_of(kernel)));
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let bytes = match original.flatten().flatten() {
            None => return (real().urKernelGetInfo)(kernel, property, room, out, size),
            Some(original) if property == KERNEL_INFO_NUM_ARGS => original.parameters().to_bytes(),
            Some(original) => [original.symbol.as_bytes(), &[0]].concat(),
        };
        size.as_mut()
            .into_iter()
            .for_each(|size| *size = bytes.len());
        if !out.is_null() {
            if room < bytes.len() {
                return INVALID_SIZE;
            }
            out.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
        }
    }
    0
}

fn set(kernel: Handle, index: u32, at: impl Fn(u32) -> Argument) {
    with_adapter(|_, sycl: &Sycl| sycl.kernels.set(kernel, index, at));
}

pub unsafe extern "C" fn set_value(
    kernel: Handle,
    index: u32,
    size: usize,
    properties: *const c_void,
    value: *const u8,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        let word_at = |offset: u32| u64::read(array(value, size).get(offset as usize..)?);
        set(kernel, index, |offset| {
            word_at(offset).map_or(Argument::Unknown, Argument::Pointer)
        });
        (real().urKernelSetArgValue)(kernel, index, size, properties, value)
    }
}

pub unsafe extern "C" fn set_pointer(
    kernel: Handle,
    index: u32,
    properties: *const c_void,
    pointer: u64,
) -> Status {
    set(kernel, index, |_| Argument::Pointer(pointer));
    // SAFETY: libsycl's own arguments.
    unsafe { (real().urKernelSetArgPointer)(kernel, index, properties, pointer) }
}

pub unsafe extern "C" fn set_local(
    kernel: Handle,
    index: u32,
    size: usize,
    properties: *const c_void,
) -> Status {
    set(kernel, index, |_| Argument::Local(size as u64));
    // SAFETY: libsycl's own arguments.
    unsafe { (real().urKernelSetArgLocal)(kernel, index, size, properties) }
}

pub unsafe extern "C" fn set_buffer(
    kernel: Handle,
    index: u32,
    properties: *const c_void,
    buffer: Handle,
) -> Status {
    with_adapter(|_, sycl: &Sycl| {
        if sycl.kernels.has(kernel) {
            let size = (buffer != 0)
                .then(|| real().size_of_buffer(buffer).ok())
                .flatten();
            sycl.kernels.set(kernel, index, |_| {
                size.map_or(Argument::Unknown, Argument::Buffer)
            });
        }
    });
    // SAFETY: libsycl's own arguments.
    unsafe { (real().urKernelSetArgMemObj)(kernel, index, properties, buffer) }
}

/// With `command` or `others`, the arguments can be changed later, where no hook sees which kernel they are for.
pub unsafe extern "C" fn append(
    buffer: Handle,
    kernel: Handle,
    rank: u32,
    offset: *const usize,
    global: *const usize,
    local: *const usize,
    other_count: u32,
    others: *const Handle,
    point_count: u32,
    points: *const u32,
    wait_count: u32,
    waits: *const Handle,
    point: *mut u32,
    event: *mut Handle,
    command: *mut Handle,
) -> Status {
    // SAFETY: libsycl's own arguments, used as the function's contract allows.
    unsafe {
        if command.is_null() && other_count == 0 {
            must(|core, sycl| sycl.before_append(core, kernel));
        } else {
            for &kernel in array(others, other_count as usize).iter().chain([&kernel]) {
                must(|core, sycl| sycl.kernels.unbind(core, real(), kernel, false));
            }
        }
        (real().urCommandBufferAppendKernelLaunchExp)(
            buffer,
            kernel,
            rank,
            offset,
            global,
            local,
            other_count,
            others,
            point_count,
            points,
            wait_count,
            waits,
            point,
            event,
            command,
        )
    }
}
