//! What a loader calls when its file makes, frees or maps a block through libomptarget.
#![allow(unsafe_code)]

use std::ffi::c_int;

use anyhow::Context;
use runtime_abi::layer::{Call, OpenMpMaps};

use super::adapter::OpenMp;
use super::maps::Construct;
use super::runtime;
use crate::adapters::heap::call_of;
use crate::core::Freeing;
use crate::errors::Memory;
use crate::process::with_adapter;
use crate::system::or_stop;

pub extern "C" fn made(call: &Call, start: u64, size: u64, device: c_int) {
    with_adapter(|core, openmp: &OpenMp| {
        if let Some(device) = or_stop(runtime::get().context("OpenMP")).device(device.into()) {
            core.block_made(
                openmp.block(device, (start, size), Memory::Device, 0),
                call_of(core, call),
            );
        }
    });
}

pub extern "C" fn free(call: &Call, start: u64) -> c_int {
    let is_done = with_adapter(|core, _: &OpenMp| {
        let call = call_of(core, call);
        match core.before_free::<OpenMp>(start, 0, &call) {
            Freeing::Unknown => false,
            Freeing::Refused => true,
            Freeing::Live(allocation, _) => {
                let is_held = allocation.memory == Memory::Device && core.may_hold(allocation.size);
                core.block_freed(allocation, call, false, is_held.then_some(0));
                is_held
            }
        }
    });
    is_done.unwrap_or(false).into()
}

/// # Safety
/// `maps` must hold the arguments of the runtime's function for the beginning or the end.
pub unsafe extern "C" fn map(call: &Call, maps: &OpenMpMaps, is_end: c_int) {
    let runtime = or_stop(runtime::get().context("OpenMP"));
    // SAFETY: the caller's promise.
    unsafe {
        let Some(device) = runtime.device(maps.device) else {
            let function = if is_end == 0 {
                runtime.__tgt_target_data_begin_mapper
            } else {
                runtime.__tgt_target_data_end_mapper
            };
            return function(
                maps.location,
                maps.device,
                maps.count,
                maps.bases,
                maps.starts,
                maps.sizes,
                maps.types,
                maps.names,
                maps.mappers,
            );
        };
        let construct = Construct::new(*maps, runtime, device);
        if is_end == 0 {
            construct.begin(|core| call_of(core, call))
        } else {
            construct.end()
        }
    }
}
