//! Enters runs of addresses in the trees of the table, and takes them out.
//!
//! A kernel may be searching meanwhile. So a node is filled before it is linked, and is unlinked before
//! it is cleared.

use std::mem::offset_of;

use runtime_abi::sanitizer::table::{ADDRESS_BITS, DIGIT_BITS, Entry, Head, Tree, start_slot};

use super::pages::Pages;

const DIGITS: u32 = 1 << DIGIT_BITS;

/// A link's offset, and the `2^bits` addresses from `first` on that it stands for.
#[derive(Clone, Copy)]
struct Slot {
    offset: u32,
    first: u64,
    bits: u32,
}

/// The first and the last of some addresses, in the bits that the trees take.
type Run = (u64, u64);

fn run_of(entry: &Entry) -> Run {
    let first = entry.from % (1 << ADDRESS_BITS);
    (first, first.saturating_add(entry.reach - 1))
}

impl Slot {
    fn top(tree: Tree) -> Self {
        Self {
            offset: (offset_of!(Head, trees) + 4 * tree as usize) as u32,
            first: 0,
            bits: ADDRESS_BITS,
        }
    }

    /// The slots of `node`, which stands for this one's addresses, that `run` touches.
    fn below(self, node: u32, (first, last): Run) -> impl Iterator<Item = Self> {
        let bits = self.bits - DIGIT_BITS;
        let digit = |address: u64| {
            (address.saturating_sub(self.first) >> bits).min((DIGITS - 1).into()) as u32
        };
        (digit(first)..=digit(last)).map(move |digit| Self {
            offset: node + 4 * digit,
            first: self.first + (u64::from(digit) << bits),
            bits,
        })
    }
}

fn start_offset(entry: &Entry) -> u32 {
    (offset_of!(Head, starts) + 4 * start_slot(entry.from)) as u32
}

impl Pages {
    /// Gives the link of the new entry, whose addresses must be no other's in that tree.
    pub fn insert(&mut self, tree: Tree, entry: Entry) -> u32 {
        let link = self.new_entry(entry);
        self.paint(Slot::top(tree), link, run_of(&entry));
        self.set(start_offset(&entry), link);
        link
    }

    pub fn remove(&mut self, tree: Tree, link: u32) {
        let entry = self.entry(link);
        if self.get(start_offset(&entry)) == link {
            self.set(start_offset(&entry), 0);
        }
        self.erase(Slot::top(tree), link, run_of(&entry));
        self.free_entry(link);
    }

    fn paint(&mut self, slot: Slot, link: u32, run: Run) {
        let present = self.get(slot.offset);
        if present == 0 || slot.bits == 0 {
            return self.set(slot.offset, link);
        }
        let node = if present & 1 == 1 {
            present - 1
        } else {
            self.new_node()
        };
        if present & 1 == 0 {
            let other = run_of(&self.entry(present));
            slot.below(node, other)
                .for_each(|below| self.set(below.offset, present));
        }
        slot.below(node, run)
            .for_each(|below| self.paint(below, link, run));
        self.set(slot.offset, node + 1);
    }

    /// Gives whether the slot's link has changed.
    fn erase(&mut self, slot: Slot, link: u32, run: Run) -> bool {
        let present = self.get(slot.offset);
        if present & 1 == 0 {
            self.set(slot.offset, if present == link { 0 } else { present });
            return present == link;
        }
        let node = present - 1;
        if slot
            .below(node, run)
            .filter(|&below| self.erase(below, link, run))
            .count()
            == 0
        {
            return false;
        }
        let mut left = (0..DIGITS)
            .map(|digit| self.get(node + 4 * digit))
            .filter(|&link| link != 0);
        let only = left.next().unwrap_or(0);
        let is_needless = only & 1 == 0 && left.all(|other| other == only);
        if is_needless {
            self.set(slot.offset, only);
            self.free_node(node);
        }
        is_needless
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use testkit::Rng;

    /// What the device does.
    fn find(pages: &Pages, address: u64) -> Option<u64> {
        let (mut link, mut shift) = (pages.get(Slot::top(Tree::Pooled).offset), ADDRESS_BITS);
        while link & 1 == 1 {
            shift -= DIGIT_BITS;
            link = pages.get(link - 1 + 4 * ((address >> shift) as u32 % DIGITS));
        }
        let entry = pages.entry(link);
        (address.wrapping_sub(entry.from) < entry.reach).then_some(entry.from)
    }

    #[test]
    fn every_edge_of_every_run_is_found_and_all_nodes_come_back() {
        let (mut pages, mut runs) = (Pages::default(), BTreeMap::<u64, (u64, u32)>::new());
        let mut random = Rng::new(1, 0);
        let mut number = |bits: usize| random.below(1 << bits) as u64;
        for step in 0..20_000 {
            let scale = [8, 16, 30, 45][step % 4];
            let (from, reach) = (0x7000_0000_0000 + number(scale), 1 + number(scale - 5));
            match runs.range(..from + reach).next_back() {
                Some((&other, &(length, link))) if other + length > from => {
                    pages.remove(Tree::Pooled, link);
                    runs.remove(&other);
                }
                _ => {
                    let link = pages.insert(
                        Tree::Pooled,
                        Entry {
                            from,
                            reach,
                            ..Entry::default()
                        },
                    );
                    runs.insert(from, (reach, link));
                }
            }
            let edges = runs
                .iter()
                .flat_map(|(&from, &(reach, _))| [from - 1, from, from + reach - 1, from + reach]);
            for address in edges {
                let holder = runs
                    .range(..=address)
                    .next_back()
                    .filter(|(from, run)| address < *from + run.0);
                assert_eq!(find(&pages, address), holder.map(|(&from, _)| from));
            }
        }
        assert!(
            runs.len() > 20 && pages.size() < 400_000,
            "{}",
            pages.size()
        );
        runs.values()
            .for_each(|&(_, link)| pages.remove(Tree::Pooled, link));
        assert_eq!(pages.get(Slot::top(Tree::Pooled).offset), 0);
    }
}
