//! The attributes with which the SYCL compiler marks functions and variables.

pub mod device_global;

/// The source file of a kernel or `SYCL_EXTERNAL` function.
pub const MODULE_ID: &str = "sycl-module-id";

/// The set to which a virtual function belongs.
pub const VIRTUAL: &str = "indirectly-callable";

/// A function that may be called through a pointer.
pub const REFERENCED_INDIRECTLY: &str = "referenced-indirectly";

/// An entry point of its image.
pub const ENTRY_POINT: &str = "sycl-entry-point";

/// The register allocation mode that a kernel asks for.
pub const REGISTER_MODE: &str = "sycl-register-alloc-mode";

/// The register file size that a kernel asks for.
pub const GRF_SIZE: &str = "sycl-grf-size";

/// The optimisation level of a kernel's source file.
pub const OPT_LEVEL: &str = "sycl-optlevel";
