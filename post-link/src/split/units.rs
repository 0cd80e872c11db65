//! The input's compile units, and which of their globals an image describes.

use crate::marks::UnitList;
use device_llvm::inkwell::context::ContextRef;
use device_llvm::{Global, Metadata};
use device_pass::ir::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// One compile unit.
struct CompileUnit<'ctx> {
    node: Metadata<'ctx>,
    records: Vec<Metadata<'ctx>>,
    /// The records, by index, that hold their own value and so stay in every image.
    constants: Vec<usize>,
}

/// The compile units, each known by its place in `llvm.dbg.cu`.
pub struct CompileUnits<'ctx> {
    units: Vec<CompileUnit<'ctx>>,
    places: FxHashMap<Metadata<'ctx>, usize>,
    /// The unit and index of each global's record.
    homes: FxHashMap<Metadata<'ctx>, (usize, usize)>,
    with_constants: Vec<usize>,
}

/// For each unit that has any, the indices of the records of an image's globals.
pub type LiveRecords = BTreeMap<usize, Vec<usize>>;

impl<'ctx> CompileUnits<'ctx> {
    /// Indexes the nodes of `llvm.dbg.cu`. If `is_stable`, a constant's record brings its unit into no image.
    pub fn new(nodes: &[Metadata<'ctx>], is_stable: bool) -> Self {
        let (mut units, mut places, mut homes) =
            (Vec::new(), FxHashMap::default(), FxHashMap::default());
        for &node in nodes.iter().filter(|node| node.is_compile_unit()) {
            let place = units.len();
            if *places.entry(node).or_insert(place) != place {
                continue;
            }
            let list = node.operand(UnitList::Globals as usize);
            let records: Vec<_> = list
                .into_iter()
                .flat_map(Metadata::operands)
                .flatten()
                .collect();
            let mut constants = Vec::new();
            for (index, &record) in records.iter().enumerate() {
                if *homes.entry(record).or_insert((place, index)) == (place, index)
                    && record.describes_constant()
                {
                    constants.push(index);
                }
            }
            units.push(CompileUnit {
                node,
                records,
                constants,
            });
        }
        let with_constants = (0..units.len())
            .filter(|&place| !is_stable && !units[place].constants.is_empty())
            .collect();
        Self {
            units,
            places,
            homes,
            with_constants,
        }
    }

    /// Whether the input has no debug info.
    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// The place of a listed unit.
    pub fn place(&self, node: Metadata<'ctx>) -> Option<usize> {
        self.places.get(&node).copied()
    }

    /// The unit at a place.
    pub fn node(&self, place: usize) -> Metadata<'ctx> {
        self.units[place].node
    }

    /// The records that stay in an image with these variables.
    pub fn live_records(&self, variables: &[Global<'_>]) -> LiveRecords {
        let with_constants = |&place: &usize| (place, self.units[place].constants.clone());
        let mut live = LiveRecords::from_iter(self.with_constants.iter().map(with_constants));
        for record in variables
            .iter()
            .flat_map(|variable| variable.debug_records())
        {
            if let Some(&(place, index)) = self.homes.get(&record) {
                live.entry(place)
                    .or_insert_with(|| with_constants(&place).1)
                    .push(index);
            }
        }
        for indices in live.values_mut() {
            indices.sort_unstable();
            indices.dedup();
        }
        live
    }

    /// The unit's list of globals in an image.
    pub fn globals_list(
        &self,
        context: ContextRef<'ctx>,
        place: usize,
        live: &LiveRecords,
    ) -> Option<Metadata<'ctx>> {
        let unit = &self.units[place];
        let indices = live.get(&place).unwrap_or(&unit.constants);
        if indices.len() == unit.records.len() {
            return unit.node.operand(UnitList::Globals as usize);
        }
        let records: Vec<_> = indices.iter().map(|&index| unit.records[index]).collect();
        Some(context.tuple(&records))
    }
}
