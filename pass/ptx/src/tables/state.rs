//! Writes the state variable, and the tables that it leads to.

use std::mem::offset_of;

use runtime_abi::sanitizer::{
    COVERAGE_SYMBOL, Coverage, HEAP_VERSION, HeapState, Index, MAGIC, Part, Piece, Placement,
    STATE_SYMBOL, Signature,
};

use super::catalog::Keys;
use super::data::{bytes, words};
use crate::read::syntax::{Linkage, Space};

/// How a file's tables are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is the image, and its state leads to them.
    Whole,
    /// It will be linked with others, which all share one state. They are a [`Part`].
    Linked,
    /// The LLVM pass has given it a state. They are a part too.
    Guest,
}

pub fn marks_of(unit: &str) -> String {
    format!("__devsan_marks_{unit}")
}

pub fn write(
    out: &mut String,
    role: Role,
    mut keys: Keys<'_, '_>,
    signatures: &[Signature],
    coverage: &Coverage,
) {
    let unit = keys.unit.clone();
    let placements = if role == Role::Whole {
        place(&mut keys)
    } else {
        Vec::new()
    };
    let mut table = |name: &str, content: Vec<u8>| {
        bytes(out, "", &format!("__devsan_{name}_{unit}"), &content);
        [
            format!("generic(__devsan_{name}_{unit})"),
            content.len().to_string(),
        ]
    };
    let [catalog, catalog_size] = table("catalog", keys.catalog.encode());
    let [signatures, signatures_size] = table("signatures", Signature::encode(signatures));
    let heap_header = [
        signatures,
        signatures_size,
        format!("generic({})", marks_of(&unit)),
    ];
    if role != Role::Guest {
        bytes(
            out,
            ".weak ",
            &format!("{COVERAGE_SYMBOL}_{unit}"),
            &coverage.encode(),
        );
    }

    let mut state = vec!["0".to_owned(); size_of::<HeapState>() / 8];
    let version = u64::from(HEAP_VERSION) | (placements.len() as u64) << 32;
    state[..2].clone_from_slice(&[MAGIC, version].map(|word| format!("{word:#x}")));
    if role == Role::Whole {
        let room = Index::capacity(placements.len()) * size_of::<Piece>();
        *out += &format!(".global .align 32 .b8 __devsan_pieces_{unit}[{room}];\n");
        words(
            out,
            "",
            &format!("__devsan_placements_{unit}"),
            placements.into_iter().flatten(),
        );
        let [placements, pieces] =
            ["placements", "pieces"].map(|name| format!("generic(__devsan_{name}_{unit})"));
        state[2..6].clone_from_slice(&[catalog, catalog_size, placements, pieces]);
        state[offset_of!(HeapState, header) / 8..][..3].clone_from_slice(&heap_header);
    } else {
        (0..unit.len())
            .for_each(|length| bytes(out, ".weak ", &Part::symbol(&unit[..length]), &[1]));
        words(
            out,
            ".weak ",
            &Part::symbol(&unit),
            [catalog, catalog_size].into_iter().chain(heap_header),
        );
    }
    match role {
        Role::Whole => words(out, ".visible ", STATE_SYMBOL, state.into_iter()),
        Role::Linked => words(out, ".weak ", STATE_SYMBOL, state.into_iter()),
        Role::Guest => {}
    }
}

/// The global variables that a loaded pointer may point into.
fn place(keys: &mut Keys<'_, '_>) -> Vec<[String; 3]> {
    let module = keys.module;
    let placement = |(at, variable): (usize, &crate::read::syntax::Variable<'_>)| {
        let is_own =
            !variable.is_inner && !variable.is_managed && variable.linkage != Linkage::Extern;
        let size = variable
            .size
            .filter(|_| variable.space == Space::Global && is_own)?;
        Some([
            format!("generic({})", variable.name),
            size.to_string(),
            keys.object(at).unwrap_or(Placement::IGNORED).to_string(),
        ])
    };
    module
        .variables
        .iter()
        .enumerate()
        .filter_map(placement)
        .collect()
}
