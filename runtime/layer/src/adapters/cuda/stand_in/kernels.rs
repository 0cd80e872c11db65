//! Finds the checked copies of a function of the driver's, and picks the one to run.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use anyhow::{Context as _, Result};
use runtime_abi::sanitizer::Spare;
use rustc_hash::FxHashMap;

use crate::adapters::cuda::adapter::current_device;
use crate::adapters::cuda::driver::{Driver, call};
use crate::core::{self, Core, DeviceId, ImageId};
use crate::system::library::{CUDA_DRIVER, Library, function_table, text};
use crate::system::lock;
use crate::system::locks::assert_none_held;

/// The owner of the images that no loader has found.
pub const OWNER: usize = 1;

const MOST_THREADS: c_int = 0;

/// The attributes that a program can set: of shared memory, and of clusters.
const SETTINGS: [c_int; 7] = [8, 9, 11, 12, 13, 14, 15];

/// Rises whenever the program has changed a setting of any kernel.
pub static SETTINGS_VERSION: AtomicU64 = AtomicU64::new(1);

function_table! {
    /// The driver's calls on functions.
    Functions {
        fn cuKernelGetFunction(*mut usize, usize) -> c_int;
        fn cuFuncGetName(*mut *const c_char, usize) -> c_int;
        fn cuModuleGetFunction(*mut usize, usize, *const c_char) -> c_int;
        fn cuFuncGetAttribute(*mut c_int, c_int, usize) -> c_int;
        fn cuFuncSetAttribute(usize, c_int, c_int) -> c_int;
    }
}

impl Functions {
    fn loaded() -> Result<&'static Self> {
        static FUNCTIONS: OnceLock<Functions> = OnceLock::new();
        if let Some(functions) = FUNCTIONS.get() {
            return Ok(functions);
        }
        let library =
            Library::loaded(Path::new(CUDA_DRIVER)).context("the driver is not loaded")?;
        let functions =
            Self::load(&library).context("`run` needs a driver for CUDA 12.3 or later")?;
        Ok(FUNCTIONS.get_or_init(|| functions))
    }

    fn check(&self, status: c_int, function: &str) -> Result<()> {
        Driver::loaded()?.check(status, function)
    }

    fn attribute(&self, function: usize, attribute: c_int) -> Option<c_int> {
        let mut value = 0;
        call!(self, cuFuncGetAttribute(&mut value, attribute, function))
            .ok()
            .map(|()| value)
    }

    fn find(&self, module: usize, name: &str) -> Option<usize> {
        let (name, mut function) = (CString::new(name).ok()?, 0);
        call!(
            self,
            cuModuleGetFunction(&mut function, module, name.as_ptr())
        )
        .ok()
        .map(|()| function)
    }
}

/// One copy of a kernel.
struct Variant {
    function: usize,
    most_threads: u64,
    /// That of the settings which it has.
    version: AtomicU64,
}

/// A function of a sanitized module.
pub struct Checked {
    function: usize,
    module: usize,
    symbol: String,
    /// Unless it is a copy itself, or its image is of version 1.
    pub kernel: Option<core::Kernel>,
    variants: [OnceLock<Option<Variant>>; Spare::ALL.len()],
}

type Known = FxHashMap<(DeviceId, usize), Option<Arc<Checked>>>;

static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);

/// Some code is about to go, and other code may get its handles.
pub fn forget_kernels() {
    lock(&KNOWN).clear();
}

impl Checked {
    /// Arms the module of a `CUfunction` or a `CUkernel`. Gives `None` if that is not sanitized, or
    /// if the launch will fail anyway.
    pub fn of(core: &Core, handle: usize) -> Result<Option<Arc<Self>>> {
        let (driver, functions) = (Driver::loaded()?, Functions::loaded()?);
        let Ok(device) = current_device() else {
            return Ok(None);
        };
        if let Some(known) = lock(&KNOWN).get(&(device, handle)) {
            return Ok(known.clone());
        }
        let mut function = handle;
        let module = driver.outside_capture(|| {
            driver.module_of(handle).or_else(|_| {
                call!(functions, cuKernelGetFunction(&mut function, handle))
                    .and_then(|()| driver.module_of(function))
            })
        });
        let Ok(module) = module else { return Ok(None) };
        let (image, mut checked) = (
            ImageId {
                device,
                owner: OWNER,
                handle: module,
            },
            None,
        );
        if core.image_in_use(image)? {
            let mut name = std::ptr::null();
            call!(functions, cuFuncGetName(&mut name, function))?;
            // SAFETY: the driver has given a C string.
            let symbol = unsafe { text(name) };
            checked = Some(Arc::new(Self {
                function,
                module,
                kernel: core.kernel(image, &symbol),
                symbol,
                variants: Default::default(),
            }));
        }
        lock(&KNOWN).insert((device, handle), checked.clone());
        Ok(checked)
    }

    /// If it is a copy, the kernel that the program knows.
    pub fn original(&self) -> Option<usize> {
        Functions::loaded()
            .ok()?
            .find(self.module, Spare::of(&self.symbol)?.1)
    }

    /// One of its copies, with its settings, if that can run blocks of so many threads.
    pub fn fitting(&self, spare: Spare, threads: u64) -> Option<usize> {
        let (functions, driver, slot) = (
            Functions::loaded().ok()?,
            Driver::loaded().ok()?,
            &self.variants[spare as usize],
        );
        if slot.get().is_none() {
            let find = || {
                let function =
                    functions.find(self.module, &format!("{}{}", spare.prefix(), self.symbol))?;
                Some(Variant {
                    function,
                    most_threads: functions
                        .attribute(function, MOST_THREADS)?
                        .try_into()
                        .ok()?,
                    version: 0.into(),
                })
            };
            let _ = slot.set(driver.outside_capture(|| Ok(find())).ok()?);
        }
        let variant = slot
            .get()?
            .as_ref()
            .filter(|variant| variant.most_threads >= threads)?;
        let version = SETTINGS_VERSION.load(Ordering::Acquire);
        if variant.version.load(Ordering::Acquire) != version {
            for setting in SETTINGS {
                if let Some(wanted) = functions.attribute(self.function, setting)
                    && functions.attribute(variant.function, setting) != Some(wanted)
                {
                    let _ = call!(
                        functions,
                        cuFuncSetAttribute(variant.function, setting, wanted)
                    );
                }
            }
            variant.version.store(version, Ordering::Release);
        }
        Some(variant.function)
    }
}
