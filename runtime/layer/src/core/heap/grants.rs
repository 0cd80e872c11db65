//! Gives a kernel's argument its bounds. `judge.h` has the same rules for pointers that are looked up.

use runtime_abi::sanitizer::table::Tree;
use runtime_abi::sanitizer::{Grant, Verdict};

use super::block::{Block, Granted};
use super::blocks::Blocks;

/// What bears on the bounds of a launch's arguments.
#[derive(Clone, Copy)]
pub struct Asker {
    /// The launch's context, if only its own blocks may be used.
    pub owner: u32,
    pub strict_roots: bool,
}

impl Blocks {
    /// The bounds of `root`, if it lies in a block or ends one.
    pub fn grant(&mut self, root: u64, asker: Asker) -> Option<Granted> {
        if let Some(&granted) = self.granted.get(&root) {
            return Some(granted);
        }
        let (block, grant) = self.find_grant(root, asker)?;
        let slab = || self.holding(Tree::Allocated, block.start)?.allocation;
        let granted = Granted {
            grant,
            standing: block.standing,
            allocation: block.allocation.or_else(slab),
        };
        if block.is_live() && block.start == root && block.owner == 0 {
            self.granted.insert(root, granted);
        }
        Some(granted)
    }

    /// The block that `root` lies in or ends, and the bounds within which no access needs judging.
    fn find_grant(&self, root: u64, asker: Asker) -> Option<(&Block, Grant)> {
        let pooled = self
            .at_or_before(Tree::Pooled, root)
            .next()
            .filter(|block| root <= block.from + block.reach);
        let block = match (pooled, self.at_or_before(Tree::Allocated, root).next()) {
            (Some(pooled), Some(allocated))
                if allocated.from == root && pooled.from + pooled.reach == root =>
            {
                allocated
            }
            (pooled, allocated) => pooled.or(allocated).filter(|block| root <= block.end())?,
        };
        let is_usable = |other: &&Block| other.is_live() && other.owner == block.owner;
        let before = || {
            self.innermost(block.start.wrapping_sub(1))
                .filter(|other| is_usable(other) && other.end() == block.start)
        };
        let first = || before().map_or(block.start - block.lead, |other| other.start);
        let next = || self.after(block.tree(), root).next().filter(is_usable);
        let (bounds, verdict) = match (block.is_live(), root == block.start) {
            _ if block.owner != 0 && block.owner != asker.owner => (root..root, Verdict::Foreign),
            // A start may also be the end of the block before.
            (true, true) => (first()..block.end(), Verdict::Outside),
            (false, true) => (first()..root, Verdict::Freed),
            (true, false) if asker.strict_roots => (block.start..block.end(), Verdict::Outside),
            (false, false) if asker.strict_roots => (root..root, Verdict::Freed),
            // Any live block is allowed. These are the likely ones, which so take no judging.
            (true, false) => {
                let touching = next().filter(|next| next.start == block.end());
                (first()..touching.unwrap_or(block).end(), Verdict::Inner)
            }
            (false, false) => (
                next().map_or(root..root, |next| next.start..next.end()),
                Verdict::InnerFreed,
            ),
        };
        let grant = Grant {
            lead: root.wrapping_sub(bounds.start),
            size: bounds.end - bounds.start,
            object: block.tag(verdict),
        };
        Some((block, grant))
    }
}
