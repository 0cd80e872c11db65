//! Defines the variables that the layer and the support code share, as `runtime_abi` lays them out.

use crate::bounds::base::context::Context;
use crate::bounds::base::target::Target;
use crate::bounds::trace::objects::{Objects, Size};
use crate::ir::prelude::*;
use device_llvm::inkwell::GlobalVisibility;
use device_llvm::{Global, Unit, Value};
use runtime_abi::sanitizer::{
    CATALOG_SYMBOL, COVERAGE_SYMBOL, HEAP_VERSION, Header, HeapControl, Index, MAGIC, Piece,
    Placement, SIGNATURES_SYMBOL, STATE_SYMBOL, Signature, State,
};

const PLACEMENTS_SYMBOL: &str = "__devsan_placements";
const PIECES_SYMBOL: &str = "__devsan_pieces";
const MARKS_SYMBOL: &str = "__devsan_marks";

/// One row of the table of [`Placement`]s.
pub struct Placed<'m> {
    variable: Global<'m>,
    size: u64,
    object: u64,
}

impl<'m> Placed<'m> {
    pub fn new(variable: Global<'m>, objects: &mut Objects<'m>) -> Self {
        let size = if let Some(Size::Fixed(size)) = objects.extent(variable.value()) {
            size
        } else {
            0
        };
        let object = if objects.is_ignored(variable.value()) {
            Placement::IGNORED
        } else {
            objects.key(variable.value())
        };
        Self {
            variable,
            size,
            object,
        }
    }
}

/// Defines the state and the tables, and gives them.
pub fn define<'m>(
    context: Context<'m>,
    catalog: &[u8],
    coverage: &[u8],
    signatures: &[Signature],
    placed: &[Placed<'m>],
) -> [Global<'m>; 7] {
    let Context { unit, target, .. } = context;
    let (space, word, half) = (
        target.global_space(),
        unit.integer_type(64),
        unit.integer_type(32),
    );
    let visible = |name, value: Value<'m>, alignment| {
        let variable = unit.define_variable(name, space, value);
        variable.set_alignment(alignment);
        if target != Target::Spir {
            variable.set_visibility(GlobalVisibility::Protected);
        }
        variable
    };
    let constant = |name, bytes: &[u8], alignment| {
        let variable = visible(
            name,
            unit.context().const_string(bytes, false).value(),
            alignment,
        );
        variable.set_constant(true);
        variable
    };
    let changed_at_run_time = |name, value, alignment| {
        let variable = visible(name, value, alignment);
        variable.set_externally_initialized(true);
        variable
    };
    let zeros = |bytes: usize| word.array(bytes as u64 / 8).zero();

    let placements = unit.define_variable(PLACEMENTS_SYMBOL, space, rows(unit, target, placed));
    let catalog_size = unit.word(catalog.len() as u64);
    let catalog = constant(CATALOG_SYMBOL, catalog, 8);
    let coverage = constant(COVERAGE_SYMBOL, coverage, 4);
    let room = zeros(Index::capacity(placed.len()) * size_of::<Piece>());
    let pieces = changed_at_run_time(PIECES_SYMBOL, room, 32);
    let marks = changed_at_run_time(MARKS_SYMBOL, zeros(signatures.len() + 8), 8);
    let mut signatures = Signature::encode(signatures);
    let signatures_size = unit.word(signatures.len() as u64);
    // A variable cannot be empty.
    signatures.push(0);
    let signatures = constant(SIGNATURES_SYMBOL, &signatures, 4);
    let header = [
        unit.word(MAGIC),
        half.const_int(HEAP_VERSION.into(), false),
        half.const_int(placed.len() as u64, false),
        catalog.address(space, word),
        catalog_size,
        placements.address(space, word),
        pieces.address(space, word),
    ];
    let mut fields = Vec::from(header.map(Into::into));
    fields.push(zeros(size_of::<State>() - size_of::<Header>()).as_basic_value_enum());
    let heap_header = [
        signatures.address(space, word),
        signatures_size,
        marks.address(space, word),
    ];
    fields.extend(heap_header.map(|field| field.as_basic_value_enum()));
    fields.push(zeros(size_of::<HeapControl>()).as_basic_value_enum());
    let state = changed_at_run_time(
        STATE_SYMBOL,
        unit.context().const_struct(&fields, false).value(),
        16,
    );
    [
        state, catalog, coverage, placements, pieces, signatures, marks,
    ]
}

/// The words of the [`Placement`]s.
fn rows<'m>(unit: Unit<'m>, target: Target, placed: &[Placed<'m>]) -> Value<'m> {
    let words = placed.iter().flat_map(|row| {
        let space = target.lookup_space(row.variable.value());
        let address = (row.variable).address(space.unwrap_or_default(), unit.integer_type(64));
        [address, unit.word(row.size), unit.word(row.object)]
    });
    // A variable cannot be empty.
    let words = Vec::from_iter(words.chain([unit.word(0)]));
    unit.integer_type(64).const_array(&words).value()
}
