//! What checked device code and the sanitizer layer agree on.
//!
//! A checked image defines one variable, [`STATE_SYMBOL`], of type [`State`]; that name is also the
//! mark of a sanitized image. For each copy of the image on a device, the layer
//!
//! 1. reads the [`Header`], and through it the [`Catalog`] and the [`Placement`]s;
//! 2. before the first launch, writes the [`Index`] and the [`Control`] block;
//! 3. at synchronisation points, reads [`Record`]s and turns each into a [`Finding`].
//!
//! An image that checks the heap has a [`HeapState`] in that variable, and [`Signature`]s.
//!
//! An image that missed step 2 still checks every access whose object the compiler could see.
//! All numbers are little-endian, and all addresses are the device's.

mod catalog;
pub mod claim;
mod coverage;
mod finding;
mod heap;
mod index;
mod part;
mod plain;
mod signature;
mod spare;
mod state;
pub mod table;

pub use catalog::{Access, Call, Catalog, CatalogError, Location, Object, Site, Space};
pub use coverage::{COVERAGE_SYMBOL, Counts, Coverage, Outcome};
pub use finding::Finding;
pub use heap::{
    ALIGNMENT_MASK, Epoch, Grant, HEAP_VERSION, HeapControl, HeapHeader, HeapState, KERNEL_BITS,
    NULL_LIMIT, Tag, Verdict,
};
pub use index::{Index, Piece, Placement};
pub use part::{LEFT_PREFIX, Part};
pub use plain::Plain;
pub use signature::{MOST_PARAMETERS, MOST_ROOTS, Root, SIGNATURES_SYMBOL, Signature};
pub use spare::Spare;
pub use state::{Control, Header, Record, State, Tally};

/// The variable that holds an image's [`State`]. An image is sanitized if it defines this.
pub const STATE_SYMBOL: &str = "__devsan_state";

/// The variable that holds an image's encoded [`Catalog`].
pub const CATALOG_SYMBOL: &str = "__devsan_catalog";

/// How the name of every function and variable that the pass adds begins.
pub const SYMBOL_PREFIX: &str = "__devsan_";

/// The first eight bytes of a [`State`].
pub const MAGIC: u64 = u64::from_le_bytes(*b"DEVSANst");

/// The version of a plain [`State`]. The layer refuses an image of any but this and [`HEAP_VERSION`].
pub const VERSION: u32 = 1;

/// How many different faults one image records.
pub const RECORD_CAPACITY: usize = 64;

/// [`Record::object`] when the pointer's object was looked up at run time.
pub const LOOKED_UP: u64 = 0;

/// [`Record::kernel`] when several kernels reach the access through a function pointer.
pub const UNKNOWN_KERNEL: u32 = u32::MAX;

/// The size given to a pointer into no known object. Every access fits in it.
pub const UNBOUNDED: u64 = u64::MAX;
