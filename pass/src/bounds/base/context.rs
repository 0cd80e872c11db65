//! What every stage needs to know.

use super::ignore::IgnoreList;
use super::target::Target;
use crate::ir::prelude::*;
use crate::sycl::MODULE_ID;
use device_llvm::{Global, Unit};

/// The attribute of a function that `check_early` has seen.
pub const SEEN_EARLY: &str = "devsan-early";

/// The attribute of a function that is to stay unchecked.
pub const IGNORED: &str = "devsan-ignored";

/// The module, its device, and what to leave unchecked.
#[derive(Clone, Copy)]
pub struct Context<'m> {
    pub unit: Unit<'m>,
    pub target: Target,
    pub ignore: &'m IgnoreList,
}

impl<'m> Context<'m> {
    /// Gives `None` for host code, and for devices that the pass does not know.
    pub fn new(unit: Unit<'m>, ignore: &'m IgnoreList) -> Option<Self> {
        Some(Self {
            unit,
            target: Target::of(unit)?,
            ignore,
        })
    }

    /// Whether the layer can launch a kernel's twin in its place. OpenMP's kernels look all roots up,
    /// since their regions are called by the runtime, which passes no bounds.
    pub fn has_twins(self) -> bool {
        // Intel's sanitizers pass an argument of their own, to the kernels that these tables name.
        const INTELS: [&str; 3] = [
            "__AsanKernelMetadata",
            "__MsanKernelMetadata",
            "__TsanKernelMetadata",
        ];
        matches!(self.target, Target::Nvptx | Target::Spir)
            && !self.unit.has_flag("openmp-device")
            && INTELS.iter().all(|name| self.unit.find(name).is_none())
    }

    pub fn ignores_function(self, function: Global<'m>) -> bool {
        let is_listed = || {
            let main_file = self.file_of(function);
            let file = (function.source()).map_or_else(|| main_file.clone(), |source| source.file);
            let sources = || {
                let sources = function
                    .instructions()
                    .into_iter()
                    .filter_map(|at| at.source());
                sources.map(|source| (source.name, source.file)).collect()
            };
            (self.ignore).has_function(&function.label(), &file, &main_file, sources)
        };
        function.has_attribute(IGNORED)
            || function.has_builtin_attribute("disable_sanitizer_instrumentation")
            || function.has_builtin_attribute("naked")
            || !self.ignore.is_empty() && is_listed()
    }

    /// The main source file of the unit that a function came from.
    pub fn file_of(self, function: Global<'m>) -> String {
        let recorded = function
            .attribute(SEEN_EARLY)
            .or_else(|| function.attribute(MODULE_ID));
        recorded.map_or_else(
            || self.unit.source_file(),
            |file| String::from_utf8_lossy(file).into_owned(),
        )
    }
}
