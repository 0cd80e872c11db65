//! Applies `--sanitize=bounds` in each flow.

use crate::options::OwnOptions;
use device_llvm::inkwell::module::Module;

/// Adds the bounds checks to one SYCL image.
pub fn check_image(_module: &Module<'_>, _own: &OwnOptions) -> anyhow::Result<()> {
    anyhow::bail!("--sanitize=bounds is not built yet")
}
