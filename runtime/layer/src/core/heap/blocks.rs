//! The blocks that are live or freed, by address, kept in step with the table that devices read.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use runtime_abi::sanitizer::table::{Entry, Tree};
use runtime_abi::sanitizer::{Epoch, UNBOUNDED};
use rustc_hash::FxHashMap;

use super::block::{Block, Granted, NewBlock, Standing};
use super::pages::Pages;
use crate::core::adapter::Allocation;
use crate::core::calls::Call;

/// How many forgotten blocks can still be named in a report.
const GONE_LIMIT: usize = 1 << 14;

/// How many freed blocks of pools are known, until their addresses are used again.
const FREED_LIMIT: usize = 1 << 16;

/// The most bases of one block.
const BASE_LIMIT: usize = 64;

/// What the start of any allocation is a multiple of.
const LEAST_ALIGNMENT: u64 = 16;

/// Blocks by their first addresses. No two overlap.
type Map = BTreeMap<u64, Box<Block>>;

#[derive(Default)]
pub struct Blocks {
    allocated: Map,
    pooled: Map,
    /// Each base's link, with the starts of the blocks that it stands for.
    bases: FxHashMap<u64, (u32, Vec<u64>)>,
    /// Where pools have freed blocks, oldest first.
    freed_in_pools: VecDeque<(Range<u64>, u32)>,
    /// How many blocks of pools start at an address, but have no addresses of their own: empty ones, and
    /// those that another pool hands out parts of.
    unmapped: BTreeMap<u64, usize>,
    /// Forgotten blocks, oldest first; and by start, the number of each that went back to its runtime.
    gone: VecDeque<Box<Block>>,
    released: FxHashMap<u64, usize>,
    gone_count: usize,
    last_serial: u32,
    /// That of the last launch, and whether a block has changed since.
    epoch: Epoch,
    has_changed: bool,
    /// The bounds of the starts that launches have passed, until a block at or before one changes.
    pub(super) granted: FxHashMap<u64, Granted>,
    /// Made when a device first needs it.
    table: Option<Pages>,
}

/// What the rest of the core asks.
impl Blocks {
    /// The blocks of one tree that start at or before `address`, the nearest first.
    pub fn at_or_before(&self, tree: Tree, address: u64) -> impl Iterator<Item = &Block> {
        self.map(tree)
            .range(..=address)
            .rev()
            .map(|(_, block)| &**block)
    }

    /// Those that start after it, the nearest first.
    pub fn after(&self, tree: Tree, address: u64) -> impl Iterator<Item = &Block> {
        self.map(tree)
            .range(address.saturating_add(1)..)
            .map(|(_, block)| &**block)
    }

    /// The block of one tree whose addresses hold `address`.
    pub fn holding(&self, tree: Tree, address: u64) -> Option<&Block> {
        (self.at_or_before(tree, address).next()).filter(|block| address - block.from < block.reach)
    }

    /// The same, where a pool's block comes first.
    pub fn innermost(&self, address: u64) -> Option<&Block> {
        self.holding(Tree::Pooled, address)
            .or_else(|| self.holding(Tree::Allocated, address))
    }

    /// The block that started at `address` until it went back to its runtime.
    pub fn released_at(&self, address: u64) -> Option<&Block> {
        let age = self.gone_count - self.released.get(&address)?;
        Some(&self.gone[self.gone.len() - age])
    }

    /// A block by its number, for a report.
    pub fn numbered(&self, serial: u32) -> Option<&Block> {
        let all = self
            .pooled
            .values()
            .chain(self.allocated.values())
            .chain(self.gone.iter().rev());
        all.map(|block| &**block)
            .find(|block| block.serial == serial)
    }

    /// The epoch of a launch that is made now.
    pub fn launch(&mut self) -> Epoch {
        if std::mem::take(&mut self.has_changed) || self.epoch == Epoch::ALWAYS {
            self.epoch = self.epoch.next();
        }
        self.epoch
    }

    pub fn table(&mut self) -> &mut Pages {
        if self.table.is_none() {
            let mut table = Pages::default();
            for block in self.allocated.values_mut().chain(self.pooled.values_mut()) {
                enter(&mut table, block);
            }
            self.table = Some(table);
            (Vec::from_iter(self.bases.keys().copied()).into_iter())
                .for_each(|base| self.edit_base(base, |_| {}));
        }
        self.table.get_or_insert_default()
    }

    pub fn table_if_made(&mut self) -> Option<&mut Pages> {
        self.table.as_mut()
    }
}

/// What runtimes do.
impl Blocks {
    pub fn made(&mut self, new: NewBlock, call: Arc<Call>) {
        let Allocation { start, size, .. } = new.allocation;
        let mut block = Block {
            allocation: Some(new.allocation),
            standing: new.standing,
            born: self.stamp(new.is_ordered),
            lead: new.lead,
            owner: new.owner,
            serial: self.next_serial(),
            ..Block::new(start, size, call)
        };
        // What is in the way was freed unseen, unless only its rounding is.
        while let Some(old) = self.last_in(Tree::Allocated, start..block.end()) {
            let (from, is_whole) = (old.from, old.end() <= start);
            match is_whole {
                true => self.shorten(from, start),
                false => self.forget(from, false),
            }
        }
        self.forget_pooled(start..block.end());
        self.released.remove(&start);
        let next = self
            .after(Tree::Allocated, start)
            .next()
            .map_or(u64::MAX, |next| next.from);
        let alignment = new.alignment.min(1 << start.trailing_zeros());
        block.reach = block.end().next_multiple_of(alignment).min(next) - start;
        self.insert(Box::new(block));
    }

    /// Marks a live block as freed. Gives `false` if it is not there, or not live.
    pub fn freed(&mut self, allocation: &Allocation, call: Arc<Call>, is_ordered: bool) -> bool {
        let is_live = self.of(allocation).is_some_and(Block::is_live);
        if is_live {
            let (died, range) = (
                self.stamp(is_ordered),
                allocation.start..allocation.start + allocation.size,
            );
            let inside = self
                .pooled
                .range(range)
                .filter(|(_, block)| block.is_live());
            let inside: Vec<_> = inside.map(|(&from, _)| (Tree::Pooled, from)).collect();
            for (tree, from) in inside
                .into_iter()
                .chain([(Tree::Allocated, allocation.start)])
            {
                self.edit(tree, from, |block| {
                    (block.freed, block.died) = (Some(Arc::clone(&call)), died)
                });
            }
        }
        is_live
    }

    /// Forgets a block that its runtime has back, or is about to.
    pub fn gone(&mut self, allocation: &Allocation, is_released: bool) {
        if self.of(allocation).is_some() {
            self.forget(allocation.start, is_released);
        }
    }

    /// Lets `base`, which lies outside the block that holds `address`, stand for that block.
    pub fn add_base(&mut self, base: u64, address: u64) {
        let is_new = |block: &&Block| {
            !(block.start..block.end()).contains(&base) && !block.bases.contains(&base)
        };
        let Some(start) = self
            .holding(Tree::Allocated, address)
            .filter(is_new)
            .map(|block| block.start)
        else {
            return;
        };
        let mut oldest = None;
        self.edit(Tree::Allocated, start, |block| {
            oldest = (block.bases.len() == BASE_LIMIT).then(|| block.bases.remove(0));
            block.bases.push(base);
        });
        oldest
            .into_iter()
            .for_each(|oldest| self.edit_base(oldest, |starts| starts.retain(|&at| at != start)));
        self.edit_base(base, |starts| starts.push(start));
    }
}

/// What pools do. `is_ordered` says that work which was queued earlier may still see the old state.
impl Blocks {
    pub fn pool_made(&mut self, start: u64, size: u64, call: Arc<Call>, is_ordered: bool) {
        if size == 0 {
            return *self.unmapped.entry(start).or_default() += 1;
        }
        let mut block = Block {
            born: self.stamp(is_ordered),
            serial: self.next_serial(),
            ..Block::new(start, size, call)
        };
        if let Some(slab) = self.holding(Tree::Allocated, start) {
            (block.owner, block.lead) =
                (slab.owner, if slab.start == start { slab.lead } else { 0 });
            block.standing = slab.standing;
            self.edit(Tree::Allocated, slab.from, |slab| slab.is_pool = true);
        }
        while let Some(from) = self
            .last_in(Tree::Pooled, start..block.end())
            .map(|old| old.from)
        {
            let old = self.remove(Tree::Pooled, from);
            if old.is_live() && old.start <= start && block.end() <= old.end() {
                *self.unmapped.entry(old.start).or_default() += 1;
            }
            // A kernel that is still queued may have the right to what is left of a freed block.
            for left in [old.from..start, block.end()..old.from + old.reach] {
                if !old.is_live() && !left.is_empty() {
                    self.insert(Box::new(Block {
                        from: left.start,
                        reach: left.end - left.start,
                        ..(*old).clone()
                    }));
                }
            }
            self.remember(old, false);
        }
        self.insert(Box::new(block));
    }

    /// Gives the block that `start` lies in, if it is not the start of a live one.
    pub fn pool_freed(
        &mut self,
        start: u64,
        call: Arc<Call>,
        is_ordered: bool,
    ) -> Result<(), Box<Block>> {
        let block = self
            .holding(Tree::Pooled, start)
            .map(|block| Box::new(block.clone()));
        let is_due = block
            .as_ref()
            .is_some_and(|block| block.is_live() && block.start == start);
        // If an empty block has the start of another, it is not known which goes first.
        if let Some(count) = self.unmapped.remove(&start) {
            self.unmapped
                .extend((count > 1).then_some((start, count - 1)));
            return Ok(());
        }
        let Some(block) = block else { return Ok(()) };
        if !is_due {
            return Err(block);
        }
        let died = self.stamp(is_ordered);
        self.edit(Tree::Pooled, start, |block| {
            (block.freed, block.died) = (Some(call), died)
        });
        self.freed_in_pools
            .push_back((start..block.end(), block.serial));
        if self.freed_in_pools.len() > FREED_LIMIT {
            self.forget_oldest_in_pools();
        }
        Ok(())
    }

    fn forget_oldest_in_pools(&mut self) {
        let Some((range, serial)) = self.freed_in_pools.pop_front() else {
            return;
        };
        let left = self
            .pooled
            .range(range)
            .filter(|(_, block)| block.serial == serial);
        for (from, died) in Vec::from_iter(left.map(|(&from, block)| (from, block.died))) {
            // It becomes free space, which it was not for an earlier launch.
            if let Some(slab) = self.holding(Tree::Allocated, from) {
                self.edit(Tree::Allocated, slab.from, |slab| {
                    slab.born = slab.born.max(died)
                });
            }
            let block = self.remove(Tree::Pooled, from);
            self.remember(block, false);
        }
    }
}

impl Blocks {
    fn map(&self, tree: Tree) -> &Map {
        if tree == Tree::Pooled {
            &self.pooled
        } else {
            &self.allocated
        }
    }

    fn map_and_table(&mut self, tree: Tree) -> (&mut Map, Option<&mut Pages>) {
        self.has_changed = true;
        (
            if tree == Tree::Pooled {
                &mut self.pooled
            } else {
                &mut self.allocated
            },
            self.table.as_mut(),
        )
    }

    fn of(&self, allocation: &Allocation) -> Option<&Block> {
        let block = self.allocated.get(&allocation.start)?;
        (block.allocation.as_ref() == Some(allocation)).then_some(block)
    }

    fn last_in(&self, tree: Tree, range: Range<u64>) -> Option<&Block> {
        (self.at_or_before(tree, range.end - 1).next())
            .filter(|block| block.from + block.reach > range.start)
    }

    /// The time of a change that is made now.
    fn stamp(&self, is_ordered: bool) -> Epoch {
        if is_ordered {
            self.epoch.next()
        } else {
            Epoch::ALWAYS
        }
    }

    fn next_serial(&mut self) -> u32 {
        self.last_serial = self.last_serial.checked_add(1).unwrap_or(1);
        self.last_serial
    }

    fn forget_grants(&mut self, ends: [u64; 3]) {
        ends.iter().for_each(|end| _ = self.granted.remove(end));
    }

    fn insert(&mut self, mut block: Box<Block>) {
        self.forget_grants(block.ends());
        let (map, table) = self.map_and_table(block.tree());
        table.into_iter().for_each(|table| enter(table, &mut block));
        map.insert(block.from, block);
    }

    fn remove(&mut self, tree: Tree, from: u64) -> Box<Block> {
        let (map, table) = self.map_and_table(tree);
        let block = map.remove(&from).expect("the caller has found it");
        if let Some(table) = table.filter(|_| block.link != 0) {
            table.remove(tree, block.link);
        }
        self.forget_grants(block.ends());
        block
    }

    /// Changes anything but a block's addresses.
    fn edit(&mut self, tree: Tree, from: u64, change: impl FnOnce(&mut Block)) {
        let (map, table) = self.map_and_table(tree);
        let block = map.get_mut(&from).expect("the caller has found it");
        change(block);
        if let Some(table) = table.filter(|_| block.link != 0) {
            table.set_entry(block.link, block.entry());
        }
        let ends = block.ends();
        self.forget_grants(ends);
    }

    /// Ends a block's rounding at `end`.
    fn shorten(&mut self, from: u64, end: u64) {
        let mut block = self.remove(Tree::Allocated, from);
        block.reach = end - from;
        self.insert(block);
    }

    fn forget(&mut self, start: u64, is_released: bool) {
        let block = self.remove(Tree::Allocated, start);
        self.forget_pooled(start..block.end());
        // To a launch that is still queued, the next block's start may be this one's end.
        for tree in [Tree::Allocated, Tree::Pooled] {
            if !block.is_live() && self.map(tree).contains_key(&block.end()) {
                self.edit(tree, block.end(), |next| {
                    next.born = next.born.max(block.died)
                });
            }
        }
        for &base in &block.bases {
            self.edit_base(base, |starts| starts.retain(|&at| at != start));
        }
        self.remember(block, is_released);
    }

    fn forget_pooled(&mut self, range: Range<u64>) {
        while let Some(from) = self
            .last_in(Tree::Pooled, range.clone())
            .map(|block| block.from)
        {
            let block = self.remove(Tree::Pooled, from);
            self.remember(block, false);
        }
        self.unmapped.extract_if(range, |_, _| true).for_each(drop);
    }

    fn remember(&mut self, block: Box<Block>, is_released: bool) {
        if self.gone.len() == GONE_LIMIT
            && let Some(oldest) = self.gone.pop_front()
            && self.released.get(&oldest.start) == Some(&(self.gone_count - GONE_LIMIT))
        {
            self.released.remove(&oldest.start);
        }
        if is_released && !block.is_live() && block.standing != Standing::Captured {
            self.released.insert(block.start, self.gone_count);
        }
        self.gone.push_back(block);
        self.gone_count += 1;
    }

    /// Changes the blocks that `base` stands for. If there are several, it has no bounds.
    fn edit_base(&mut self, base: u64, change: impl FnOnce(&mut Vec<u64>)) {
        let (old, mut starts) = self.bases.remove(&base).unwrap_or_default();
        change(&mut starts);
        let entry = starts.first().map(|start| {
            let own = self.allocated[start].entry();
            let (start, size) = if starts.len() == 1 {
                (own.start, own.size)
            } else {
                (0, UNBOUNDED)
            };
            // It may be the start of memory that is not known.
            let flags = u32::from(base.is_multiple_of(LEAST_ALIGNMENT)) * Entry::FOLLOWS_UNKNOWN;
            Entry {
                from: base,
                reach: 1,
                start,
                size,
                flags,
                ..own
            }
        });
        let link = self.table.as_mut().map_or(0, |table| {
            if old != 0 {
                table.remove(Tree::Bases, old);
            }
            entry.map_or(0, |entry| table.insert(Tree::Bases, entry))
        });
        self.bases
            .extend((!starts.is_empty()).then_some((base, (link, starts))));
    }
}

/// A captured block has no entry, since nothing says when its graph gives up its addresses.
fn enter(table: &mut Pages, block: &mut Block) {
    block.link = match block.standing {
        Standing::Captured => 0,
        _ => table.insert(block.tree(), block.entry()),
    };
}
