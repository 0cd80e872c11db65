//! An image's symbols, in one shape for all formats, and the readers that find them.

mod counts;
pub(crate) mod elf;
pub mod ptx;
mod registers;
pub mod spirv;

pub use counts::EncodedCounts;
pub use registers::registers;
pub use runtime_abi::image::Machine;

use indexmap::IndexMap;
use runtime_abi::image::openmp::{Parameter, is_target_region};
use runtime_abi::sanitizer::Spare;
use serde::{Deserialize, Serialize};

/// How many of a variable's first bytes are read.
pub const HEAD_LENGTH: usize = 8;

/// What a symbol names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// A function that the host can launch.
    Kernel,
    /// Any other function.
    Function,
    /// Data.
    Variable,
}

/// Who can reach a symbol, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    /// The image uses it, and does not define it.
    Undefined,
    /// Only the image itself: it is local, internal or hidden.
    Hidden,
    /// A runtime that looks it up by name.
    Visible,
}

/// One symbol.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    /// What it names.
    pub kind: Kind,
    /// Who can reach it.
    pub visibility: Visibility,
    /// A variable's size, if the format tells.
    pub size: Option<u64>,
    /// As many of a variable's first [`HEAD_LENGTH`] bytes as are known before loading.
    pub head: Vec<u8>,
    /// For a kernel in IR, whether it calls the OpenMP runtime's start-up function.
    pub calls_init: bool,
}

impl Symbol {
    /// A symbol of which nothing more is known.
    pub fn new(kind: Kind, visibility: Visibility) -> Self {
        Self {
            kind,
            visibility,
            size: None,
            head: Vec::new(),
            calls_init: false,
        }
    }

    /// Whether the image defines it.
    pub fn is_defined(&self) -> bool {
        self.visibility != Visibility::Undefined
    }
}

/// A variable that has been padded for an address sanitizer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Redzone {
    /// The variable's name.
    pub variable: String,
    /// The size that the program sees.
    pub size: u64,
    /// The size with the redzone.
    pub padded_size: u64,
}

/// What is known of an image's content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    /// The family of processors.
    pub machine: Machine,
    /// The triple or the processor that the image names. May be empty.
    pub target: String,
    /// The symbols, in the image's order.
    pub symbols: IndexMap<String, Symbol>,
    /// The newest major version of clang that the image credits.
    pub clang_major: Option<u32>,
    /// For IR that has the OpenMP runtime's start-up function, that function's parameters.
    pub init_parameters: Option<Vec<Parameter>>,
    /// The records of [`runtime_abi::redzone::TABLE`], whose name may have a suffix.
    pub redzones: Vec<Redzone>,
    /// What the bounds pass says became of its accesses.
    pub counts: EncodedCounts,
}

/// The major version in a compiler's description of itself, such as `Debian clang version 22.1.8`.
pub fn clang_major(description: &[u8]) -> Option<u32> {
    let description = String::from_utf8_lossy(description);
    let (_, version) = description.split_once("clang version ")?;
    version.split_once('.')?.0.parse().ok()
}

impl Code {
    /// An image with no symbols.
    pub fn new(machine: Machine, target: String) -> Self {
        Self {
            machine,
            target,
            symbols: IndexMap::new(),
            clang_major: None,
            init_parameters: None,
            redzones: Vec::new(),
            counts: EncodedCounts::default(),
        }
    }

    /// Adds a symbol. Of two with one name, the better defined stays; a kernel wins a tie.
    pub fn add(&mut self, name: String, symbol: Symbol) {
        let rank = |symbol: &Symbol| (symbol.visibility, symbol.kind == Kind::Kernel);
        if self
            .symbols
            .get(&name)
            .is_none_or(|known| rank(&symbol) > rank(known))
        {
            self.symbols.insert(name, symbol);
        }
    }

    /// Notes a compiler's description of itself.
    pub fn credit(&mut self, compiler: &[u8]) {
        self.clang_major = self.clang_major.max(clang_major(compiler));
    }

    /// Whether the image defines a symbol.
    pub fn defines(&self, name: &str) -> bool {
        self.symbols.get(name).is_some_and(Symbol::is_defined)
    }

    /// The kernels that the image defines, without the spare copies that the sanitizer has added.
    pub fn kernels(&self) -> impl Iterator<Item = (&str, &Symbol)> {
        let is_spare = |name| Spare::of(name).is_some_and(|(_, kernel)| self.defines(kernel));
        // On OpenMP's host target a kernel is an exported function.
        let is_region = |(name, symbol): &(&str, &Symbol)| {
            self.machine == Machine::Cpu
                && symbol.visibility == Visibility::Visible
                && is_target_region(name)
        };
        (self.defined(Kind::Kernel))
            .filter(move |(name, _)| !is_spare(name))
            .chain(self.defined(Kind::Function).filter(is_region))
    }

    /// The spare copies of a kernel.
    pub fn spares(&self, kernel: &str) -> impl Iterator<Item = Spare> {
        let exists = move |spare: &Spare| self.defines(&format!("{}{kernel}", spare.prefix()));
        Spare::ALL.into_iter().filter(exists)
    }

    /// The symbols of one kind that the image defines.
    pub fn defined(&self, kind: Kind) -> impl Iterator<Item = (&str, &Symbol)> {
        let all = self
            .symbols
            .iter()
            .map(|(name, symbol)| (name.as_str(), symbol));
        all.filter(move |(_, symbol)| symbol.kind == kind && symbol.is_defined())
    }
}
