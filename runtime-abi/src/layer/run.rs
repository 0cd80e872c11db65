//! What `device-post-link run`, the stand-in that it preloads, and the layer agree on.
//!
//! Compilers are only watched, and write plain code as ever. For each cubin that one makes, the checked
//! form goes into the [`Store`], and takes its place when the program loads it.

use std::env;
use std::ffi::c_void;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::Call;

/// The library that `run` preloads.
pub const STAND_IN_FILE: &str = "libdevice_sanitizer_stand_in.so";

/// Names the layer's file. A loader also takes its folder.
pub const LAYER_VARIABLE: &str = "DEVSAN_LAYER_PATH";

/// Names the `device-post-link` that has started the program.
pub const TOOL_VARIABLE: &str = "DEVSAN_RUN_TOOL";

/// Names the folder of the [`Store`]. It is set only if kernels are checked.
pub const STORE_VARIABLE: &str = "DEVSAN_RUN_STORE";

/// Names the file that holds the [`Tally`].
pub const TALLY_VARIABLE: &str = "DEVSAN_RUN_TALLY";

/// Names the real ptxas, for a `device-post-link` that is called in its place.
pub const PTXAS_VARIABLE: &str = "DEVICE_POST_LINK_PTXAS";

/// The layer's export for the stand-in: `fn() -> &'static StandIn`. The first call starts the layer.
pub const STAND_IN_ENTRY_POINT: &std::ffi::CStr = c"devsan_layer_stand_in";

/// The layer's services to the stand-in, which is always of its own build.
#[repr(C)]
pub struct StandIn {
    /// Gives what the program is to call in place of a function of the driver.
    pub replace: extern "C" fn(*mut c_void) -> *mut c_void,
    /// `devsan_pool_alloc`.
    pub pool_alloc: extern "C" fn(&Call, u64, u64),
    /// `devsan_pool_free`.
    pub pool_free: extern "C" fn(&Call, u64),
    /// The process ends.
    pub leave: extern "C" fn(),
}

/// What all processes of one run count together.
#[repr(C)]
#[derive(Default)]
pub struct Tally {
    /// The launches of kernels with checks.
    pub checked: AtomicU64,
    /// All others.
    pub unchecked: AtomicU64,
    /// The exit status that a report asks for, or zero.
    pub status: AtomicU32,
}

/// The checked forms of kernels that were compiled at run time.
pub struct Store(pub PathBuf);

/// The kinds of file in the [`Store`].
#[derive(Clone, Copy)]
pub enum Stored {
    /// A cubin, or PTX.
    Image,
    /// The message that says why there is none.
    Failure,
}

impl Store {
    /// That of this run, if it checks kernels.
    pub fn of_run() -> Option<Self> {
        env::var_os(STORE_VARIABLE).map(|folder| Self(folder.into()))
    }

    /// The file for a plain cubin, or for PTX.
    pub fn file(&self, plain: &[u8], kind: Stored) -> PathBuf {
        let plain = elf_size(plain)
            .and_then(|size| plain.get(..size))
            .unwrap_or(plain);
        let [high, low] = [0_u8, 1].map(|half| {
            let mut hasher = DefaultHasher::new();
            (half, plain).hash(&mut hasher);
            hasher.finish()
        });
        self.0.join(format!(
            "{high:016x}{low:016x}.{}",
            ["image", "failure"][kind as usize]
        ))
    }

    /// Has the checked form of `ptx` stored, under the `cubin` that was made of it or else under itself.
    pub fn add(&self, ptx: &[u8], cubin: Option<&[u8]>) -> std::io::Result<()> {
        use std::io::Write;
        if self.file(cubin.unwrap_or(ptx), Stored::Image).exists() {
            return Ok(());
        }
        let mut tool = Command::new(env::var_os(TOOL_VARIABLE).unwrap_or_default());
        let mut child = tool
            .arg(STORE_COMMAND)
            .stdin(std::process::Stdio::piped())
            .spawn()?;
        let written = child
            .stdin
            .take()
            .map(|mut input| input.write_all(&[ptx, b"\0", cubin.unwrap_or_default()].concat()));
        // A program that ignores its children's ends makes this fail, though only once the child has ended.
        let _ = child.wait();
        written.unwrap_or(Ok(()))
    }
}

/// The first argument by which [`Store::add`] calls the tool.
pub const STORE_COMMAND: &str = "--store-checked-kernels";

/// How many bytes an ELF file's header has.
pub const ELF_HEADER_SIZE: usize = 64;

/// The size of the ELF file with this header, whose tables come last. The driver is not told it either.
pub fn elf_size(header: &[u8]) -> Option<usize> {
    let header = header
        .get(..ELF_HEADER_SIZE)
        .filter(|header| header.starts_with(b"\x7fELF\x02"))?;
    let number = |at: usize, size: usize| {
        header[at..at + size]
            .iter()
            .rev()
            .fold(0, |all, &byte| all << 8 | usize::from(byte))
    };
    let end = |start, entry| number(start, 8).checked_add(number(entry, 2) * number(entry + 2, 2));
    Some(end(32, 54)?.max(end(40, 58)?))
}

/// Passes a macro the names of the driver's functions that the layer may replace.
#[macro_export]
macro_rules! with_driver_calls {
    ($then:ident) => {
        $then! {
            cuInit cuGetProcAddress cuGetProcAddress_v2
            cuLaunchKernel cuLaunchKernel_ptsz cuLaunchKernelEx cuLaunchKernelEx_ptsz
            cuLaunchCooperativeKernel cuLaunchCooperativeKernel_ptsz
            cuFuncSetAttribute cuFuncSetCacheConfig cuKernelSetAttribute
            cuGraphLaunch cuGraphLaunch_ptsz cuGraphAddKernelNode_v2 cuGraphKernelNodeGetParams_v2
            cuGraphKernelNodeSetParams_v2 cuGraphExecKernelNodeSetParams_v2
            cuModuleLoad cuModuleLoadData cuModuleLoadDataEx cuLibraryLoadData cuLibraryLoadFromFile
            cuModuleUnload cuLibraryUnload cuCtxDestroy_v2 cuDevicePrimaryCtxReset_v2
            cuMemAlloc_v2 cuMemAllocHost_v2 cuMemAllocManaged cuMemHostAlloc cuMemAllocPitch_v2
            cuMemAllocAsync cuMemAllocAsync_ptsz cuMemAllocFromPoolAsync cuMemAllocFromPoolAsync_ptsz
            cuMemFree_v2 cuMemFreeHost cuMemFreeAsync cuMemFreeAsync_ptsz
            cuMemCreate cuMemGetInfo_v2 cuMemPoolTrimTo cuMemPoolGetAttribute cuMemPoolDestroy
            cuCtxSynchronize cuCtxSynchronize_v2 cuStreamSynchronize cuStreamSynchronize_ptsz
            cuStreamQuery cuStreamQuery_ptsz cuEventSynchronize cuEventQuery cuMemcpyDtoH_v2 cuMemcpyDtoH_v2_ptds
        }
    };
}
