//! What differs between devices.

use crate::ir::GLOBAL_MEMORY;
use crate::ir::convention;
use crate::ir::prelude::*;
use device_llvm::{Global, Kind, Unit, Value};
use runtime_abi::names::Region;
use runtime_abi::sanitizer::Space;

/// The address space of shared memory, on every GPU target.
const SHARED: u32 = 3;

/// A device that the pass knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Nvptx,
    Amdgcn,
    Spir,
    /// The CPU as an OpenMP offload device.
    Host,
}

impl Target {
    pub fn of(unit: Unit<'_>) -> Option<Self> {
        use runtime_abi::image::Architecture::{self, *};
        match Architecture::of(unit.triple_text()) {
            Nvptx64 => Some(Self::Nvptx),
            Amdgcn => Some(Self::Amdgcn),
            Spir64 | Spirv64 => Some(Self::Spir),
            X86_64 | Aarch64 if unit.has_flag("openmp-device") => Some(Self::Host),
            _ => None,
        }
    }

    /// The address space of ordinary variables.
    pub fn global_space(self) -> u32 {
        if self == Self::Host { 0 } else { GLOBAL_MEMORY }
    }

    /// The address space of stack slots.
    pub fn stack_space(self) -> u32 {
        if self == Self::Amdgcn { 5 } else { 0 }
    }

    /// The address space in which a stack slot is cheapest to pass.
    pub fn frame_space(self) -> u32 {
        if self == Self::Nvptx {
            5
        } else {
            self.stack_space()
        }
    }

    /// The calling convention of functions that are not kernels.
    pub fn convention(self) -> u32 {
        if self == Self::Spir {
            convention::SPIR_FUNC
        } else {
            0
        }
    }

    /// The kind of memory that a global variable lies in.
    pub fn space_of(self, variable: Global<'_>) -> Space {
        match (self, variable.ty().address_space()) {
            (_, Some(SHARED)) => Space::Shared,
            (Self::Nvptx | Self::Amdgcn, Some(4)) | (Self::Spir, Some(2)) => Space::Constant,
            _ if variable.is_constant() => Space::Constant,
            _ => Space::Global,
        }
    }

    /// The address space in which a pointer's bits can be compared with the addresses of global
    /// variables and heap blocks, or `None` if it cannot point at one.
    pub fn lookup_space(self, pointer: Value<'_>) -> Option<u32> {
        match (self, pointer.ty().address_space()?) {
            (Self::Nvptx, 4) => Some(0),
            (Self::Nvptx, space @ (0 | 1))
            | (Self::Amdgcn, space @ (0 | 1 | 4))
            | (Self::Spir, space @ (1 | 4 | 5 | 6))
            | (Self::Host, space @ 0) => Some(space),
            _ => None,
        }
    }

    /// Whether a launch may know the bounds of such a pointer: also those of a SYCL local accessor.
    pub fn may_be_granted(self, pointer: Value<'_>) -> bool {
        let is_local_accessor = self == Self::Spir
            && pointer.kind() == Kind::Parameter
            && pointer.ty().address_space() == Some(SHARED);
        is_local_accessor || self.lookup_space(pointer).is_some()
    }

    pub fn is_kernel(self, function: Global<'_>) -> bool {
        match self {
            Self::Host => Region::of(&function.label()).is_some_and(|region| region.is_kernel),
            _ => function.is_kernel(),
        }
    }
}
