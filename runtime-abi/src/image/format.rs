//! The formats in which device code is stored.

use serde::Serialize;
use std::fmt;

/// What a run of bytes holds, judged by its content alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// LLVM bitcode, bare or in its wrapper.
    LlvmBitcode,
    /// LLVM IR as text.
    LlvmText,
    /// SPIR-V, in either byte order.
    Spirv,
    /// NVIDIA's virtual assembly.
    Ptx,
    /// An ELF file for an NVIDIA GPU.
    Cubin,
    /// An ELF file for an AMD GPU.
    Hsaco,
    /// Intel's patch-token binary, which starts with the number `INTC`.
    IntelPatchTokens,
    /// An ELF file of type 0xFF04: an OpenCL executable.
    IntelOpencl,
    /// An ELF file of type 0xFF12, or one with a `.ze_info` section.
    IntelZebin,
    /// Any other ELF file: host code, or an OpenMP image for the host target.
    Elf,
    /// An `ar` archive.
    Archive,
    /// LLVM's `OffloadBinary` container.
    OffloadBinary,
    /// NVIDIA's fatbin container.
    CudaFatbin,
    /// Clang's offload bundle.
    OffloadBundle,
    /// Clang's offload bundle, compressed.
    CompressedBundle,
    /// A Zstandard frame.
    Zstd,
    /// None of these.
    Unknown,
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::LlvmBitcode => "LLVM bitcode",
            Self::LlvmText => "LLVM text",
            Self::Spirv => "SPIR-V",
            Self::Ptx => "PTX",
            Self::Cubin => "cubin",
            Self::Hsaco => "hsaco",
            Self::IntelPatchTokens => "Intel native binary (INTC)",
            Self::IntelOpencl => "Intel native binary (OpenCL ELF)",
            Self::IntelZebin => "Intel native binary (zebin)",
            Self::Elf => "ELF",
            Self::Archive => "ar archive",
            Self::OffloadBinary => "OffloadBinary",
            Self::CudaFatbin => "CUDA fatbin",
            Self::OffloadBundle => "offload bundle",
            Self::CompressedBundle => "compressed offload bundle",
            Self::Zstd => "zstd",
            Self::Unknown => "unknown format",
        })
    }
}
