//! Gives each image the input's named metadata, less what speaks of other images.

use super::facts::{Fact, FactFinder, Facts};
use super::units::CompileUnits;
use crate::marks::{COMPILE_UNITS, UnitList};
use anyhow::{Result, bail};
use device_llvm::inkwell::context::ContextRef;
use device_llvm::inkwell::module::Module;
use device_llvm::{Global, Metadata, Patches, Value};
use device_pass::ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

const EXECUTION_MODES: &str = "spirv.ExecutionMode";

/// The names and numbers of all aspects, which only the compiler needs.
const ASPECT_NAMES: &str = "sycl_aspects";

/// The named metadata whose one node lists pairs of a kernel's source name and its symbol.
pub const REGISTERED_KERNELS: &str = "sycl_registered_kernels";

/// Nodes that belong to a function, with their places in their list.
type ByFunction<'ctx> = FxHashMap<Global<'ctx>, Vec<(usize, Metadata<'ctx>)>>;

/// The input's named metadata, indexed so that an image's share costs only its own size.
pub struct NamedLists<'ctx> {
    context: ContextRef<'ctx>,
    /// Every list in order. Those that differ between images are empty here.
    lists: Vec<(&'ctx [u8], Vec<Metadata<'ctx>>)>,
    units: CompileUnits<'ctx>,
    execution_modes: Option<ByFunction<'ctx>>,
    registered_kernels: Option<ByFunction<'ctx>>,
    /// `None` if there are no facts to find: no unit, and no global that metadata mentions.
    finder: Option<FactFinder<'ctx>>,
    facts_of_lists: Option<Facts>,
}

impl<'ctx> NamedLists<'ctx> {
    /// Indexes the module's lists. If `is_stable`, an image lists only the units that its code leads to.
    pub fn new(module: &'ctx Module<'_>, is_stable: bool) -> Result<Self> {
        let names = module.list_names().into_iter().filter_map(Metadata::string);
        let list = |name| Some((name, module.named_list(name)?));
        let mut lists: Vec<_> = names.filter_map(list).collect();
        let mut take = |name: &str| {
            let list = lists
                .iter_mut()
                .find(|(other, _)| *other == name.as_bytes());
            list.map(|(_, nodes)| std::mem::take(nodes))
        };
        let units = CompileUnits::new(&take(COMPILE_UNITS).unwrap_or_default(), is_stable);
        let execution_modes = take(EXECUTION_MODES)
            .filter(|nodes| !nodes.is_empty())
            .map(|nodes| index(nodes, |node| module.mention(node, 0)?.as_global()));
        let registered_kernels = match take(REGISTERED_KERNELS).as_deref() {
            Some([list, ..]) => Some(index(registered_pairs(*list)?, |pair| {
                module.find(pair.operand(1)?.string()?)
            })),
            _ => None,
        };
        let has_facts = !units.is_empty()
            || module
                .all_globals()
                .iter()
                .any(|global| global.is_mentioned_by_metadata());
        let mut finder = has_facts.then(FactFinder::new);
        let facts_of_lists = finder
            .as_mut()
            .map(|finder| finder.of_all(lists.iter().flat_map(|(_, nodes)| nodes).copied()));
        Ok(Self {
            context: module.context(),
            lists,
            units,
            execution_modes,
            registered_kernels,
            finder,
            facts_of_lists,
        })
    }

    /// What the metadata of these globals of the input leads to.
    pub fn facts_of(&mut self, globals: &[Global<'ctx>]) -> Vec<Facts> {
        let of_each = |finder: &mut FactFinder<'ctx>| {
            globals
                .iter()
                .map(|&global| finder.of_global(global))
                .collect()
        };
        self.finder.as_mut().map(of_each).unwrap_or_default()
    }

    /// What the metadata of a copied image leads to.
    pub fn facts_of_copy(&mut self, image: &Module<'_>) -> Vec<Facts> {
        let of_each = |finder: &mut FactFinder<'ctx>| {
            image
                .all_globals()
                .into_iter()
                .map(|global| finder.of_copy(self.context, global))
                .collect()
        };
        self.finder.as_mut().map(of_each).unwrap_or_default()
    }

    /// Whether these globals have a debug record whose value is a global for which `is_absent`
    /// holds. Only copying the code can clear such a value.
    pub fn records_mention(
        &mut self,
        globals: &[Global<'ctx>],
        is_absent: impl Fn(Global<'ctx>) -> bool,
    ) -> bool {
        let sets: FxHashSet<Facts> = self.facts_of(globals).into_iter().collect();
        let mut facts = self
            .finder
            .iter()
            .flat_map(|finder| sets.iter().flat_map(|&set| finder.list(set)));
        facts.any(|fact| matches!(fact, Fact::Record(value) if value.globals().into_iter().any(&is_absent)))
    }

    /// Adds the lists to an image, so that lists added later come after them. Only an image that
    /// `is_the_whole_input` gets the names of the aspects.
    pub fn start(&self, image: &Module<'_>, is_the_whole_input: bool) {
        for (name, nodes) in &self.lists {
            if is_the_whole_input || *name != ASPECT_NAMES.as_bytes() {
                image.set_named_list(name, nodes);
            }
        }
    }

    /// Fills in the lists that differ between images, and fits the shared nodes to this image for
    /// as long as the result lives.
    ///
    /// `members` are the input's globals that the image holds, and `sets` what their
    /// metadata leads to. `counterpart` gives what stands in the image for an operand of a node.
    pub fn finish<'i>(
        &mut self,
        image: &'i Module<'_>,
        members: &[Global<'ctx>],
        mut sets: Vec<Facts>,
        counterpart: impl Fn(Metadata<'ctx>, usize) -> Option<Value<'i>>,
    ) -> Patches<'i>
    where
        'ctx: 'i,
    {
        let context = self.context;
        let modes = self
            .execution_modes
            .as_ref()
            .map(|index| share(index, members));
        match modes.as_deref() {
            Some([]) => image.remove_named_list(EXECUTION_MODES),
            Some(nodes) => image.set_named_list(EXECUTION_MODES, nodes),
            None => {}
        }
        if let Some(index) = &self.registered_kernels {
            image.set_named_list(REGISTERED_KERNELS, &[context.tuple(&share(index, members))]);
        }

        let Some(finder) = &mut self.finder else {
            return Patches::apply(&[]);
        };

        let records = self.units.live_records(&image.variables());
        sets.extend(self.facts_of_lists);
        sets.push(finder.of_all(modes.into_iter().flatten()));
        sets.push(finder.of_all(records.keys().map(|&place| self.units.node(place))));
        let (mut seen_sets, mut live_units, mut changes) =
            (FxHashSet::default(), BTreeSet::new(), Vec::new());
        while let Some(set) = sets.pop() {
            let facts: Vec<_> = if seen_sets.insert(set) {
                finder.list(set).collect()
            } else {
                continue;
            };
            for fact in facts {
                match fact {
                    Fact::Unit(unit) => {
                        let Some(place) = self
                            .units
                            .place(unit)
                            .filter(|&place| live_units.insert(place))
                        else {
                            continue;
                        };
                        let (slot, globals) = (
                            UnitList::Globals as usize,
                            self.units.globals_list(context, place, &records),
                        );
                        let others = unit
                            .operands()
                            .enumerate()
                            .filter(|&(index, _)| index != slot);
                        sets.push(
                            finder.of_all(others.filter_map(|(_, operand)| operand).chain(globals)),
                        );
                        changes.push((unit, slot, globals));
                    }
                    Fact::Operand(node, index) => {
                        let constant = counterpart(node, index);
                        changes.push((node, index, constant.map(Annotated::as_metadata)));
                    }
                    Fact::Record(_) => {}
                }
            }
        }
        if !self.units.is_empty() {
            let nodes: Vec<_> = live_units
                .into_iter()
                .map(|place| self.units.node(place))
                .collect();
            image.set_named_list(COMPILE_UNITS, &nodes);
        }
        Patches::apply(&changes)
    }
}

fn registered_pairs(list: Metadata<'_>) -> Result<Vec<Metadata<'_>>> {
    let mut pairs = Vec::new();
    for item in list.operands() {
        match item.filter(|item| item.is_node()) {
            Some(item) if item.operands().len() != 2 => {}
            Some(pair)
                if pair
                    .operands()
                    .all(|part| part.and_then(Metadata::string).is_some()) =>
            {
                pairs.push(pair)
            }
            _ => bail!(
                "!{REGISTERED_KERNELS} must list !{{!\"name\", !\"symbol\"}} pairs; correct it, or compile the code again"
            ),
        }
    }
    Ok(pairs)
}

fn index<'ctx>(
    nodes: Vec<Metadata<'ctx>>,
    owner: impl Fn(Metadata<'ctx>) -> Option<Global<'ctx>>,
) -> ByFunction<'ctx> {
    let mut index = ByFunction::default();
    for (place, node) in nodes.into_iter().enumerate() {
        if let Some(function) = owner(node).filter(|global| global.is_function()) {
            index.entry(function).or_default().push((place, node));
        }
    }
    index
}

fn share<'ctx>(index: &ByFunction<'ctx>, members: &[Global<'ctx>]) -> Vec<Metadata<'ctx>> {
    let mut nodes: Vec<_> = members
        .iter()
        .filter_map(|member| index.get(member))
        .flatten()
        .copied()
        .collect();
    nodes.sort_unstable_by_key(|&(place, _)| place);
    nodes.into_iter().map(|(_, node)| node).collect()
}
