//! The memory of the table of blocks, and its copy for each device.

use std::collections::VecDeque;
use std::mem::offset_of;
use std::ops::Range;

use runtime_abi::sanitizer::HeapControl;
use runtime_abi::sanitizer::table::{Entry, Head, PAGE_SIZE};
use zerocopy::IntoBytes;

use crate::core::adapter::DeviceId;
use crate::core::mirror::Mirror;

/// A node or an entry is used again only after so many others, as a kernel may be on its way to it.
const RESTING: usize = 256;

/// One copy is cheaper than two that lie nearer than this.
const GAP: usize = 64 << 10;

/// The table as one device has it.
#[derive(Clone, Copy)]
pub struct View {
    pub device: DeviceId,
    pub mirror: Mirror,
    pub control: HeapControl,
}

struct Copy {
    view: View,
    /// The pages that the hints lack, and a flag for each page.
    changed: (Vec<usize>, Vec<bool>),
}

/// Each write goes to every mirror at once.
pub struct Pages {
    words: Vec<u64>,
    copies: Vec<Copy>,
    free_nodes: VecDeque<u32>,
    free_entries: VecDeque<u32>,
}

impl Default for Pages {
    fn default() -> Self {
        Self {
            words: vec![0; size_of::<Head>() / 8],
            copies: Vec::new(),
            free_nodes: VecDeque::new(),
            free_entries: VecDeque::new(),
        }
    }
}

impl Pages {
    pub fn size(&self) -> usize {
        self.words.len() * 8
    }

    /// The 32 bits at an offset.
    pub fn get(&self, offset: u32) -> u32 {
        (self.words[offset as usize / 8] >> (offset % 8 * 8)) as u32
    }

    pub fn set(&mut self, offset: u32, value: u32) {
        let (index, shift) = (offset as usize / 8, offset % 8 * 8);
        self.set_word(
            index,
            self.words[index] & !(0xffff_ffff << shift) | u64::from(value) << shift,
        );
    }

    pub fn entry(&self, link: u32) -> Entry {
        let mut entry = Entry::default();
        entry
            .as_mut_bytes()
            .copy_from_slice(&self.words.as_bytes()[link as usize..][..size_of::<Entry>()]);
        entry
    }

    pub fn set_entry(&mut self, link: u32, entry: Entry) {
        let words: [u64; 8] = zerocopy::transmute!(entry);
        (link as usize / 8..)
            .zip(words)
            .for_each(|(index, word)| self.set_word(index, word));
        let version = offset_of!(Head, version) as u32;
        self.set(version, self.get(version).wrapping_add(1));
    }

    fn set_word(&mut self, index: usize, word: u64) {
        if std::mem::replace(&mut self.words[index], word) == word {
            return;
        }
        let page = index * 8 / PAGE_SIZE;
        for Copy {
            view,
            changed: (pages, flags),
        } in &mut self.copies
        {
            view.mirror.set(index, word);
            if !std::mem::replace(&mut flags[page], true) {
                pages.push(page);
            }
        }
    }

    /// The offset of a node whose links are all zero.
    pub fn new_node(&mut self) -> u32 {
        while self.free_nodes.len() <= RESTING {
            let page = self.grow();
            self.free_nodes.push_front(page);
        }
        self.free_nodes.pop_front().expect("it was filled")
    }

    /// Takes back a node that nothing links to any more.
    pub fn free_node(&mut self, offset: u32) {
        (offset as usize / 8..)
            .take(PAGE_SIZE / 8)
            .for_each(|index| self.set_word(index, 0));
        self.free_nodes.push_back(offset);
    }

    pub fn new_entry(&mut self, entry: Entry) -> u32 {
        while self.free_entries.len() <= RESTING {
            let page = self.grow();
            let links = (page..page + PAGE_SIZE as u32).step_by(size_of::<Entry>());
            links.for_each(|link| self.free_entries.push_front(link));
        }
        let link = self.free_entries.pop_front().expect("it was filled");
        self.set_entry(link, entry);
        link
    }

    pub fn free_entry(&mut self, link: u32) {
        self.set_entry(
            link,
            Entry {
                reach: 0,
                ..self.entry(link)
            },
        );
        self.free_entries.push_back(link);
    }

    /// Adds a page, and gives up the views that have no room for it.
    fn grow(&mut self) -> u32 {
        let offset = self.size();
        self.words.resize(self.words.len() + PAGE_SIZE / 8, 0);
        let flag = offset_of!(Head, is_outgrown);
        let outgrown = self.words[flag / 8] | 1 << (flag % 8 * 8);
        for copy in (self.copies).extract_if(.., |copy| copy.view.mirror.size() == offset) {
            copy.view.mirror.set(flag / 8, outgrown);
        }
        u32::try_from(offset).expect("a host has no memory for so many blocks")
    }

    pub fn view(&self, device: DeviceId) -> Option<View> {
        self.copies
            .iter()
            .map(|copy| copy.view)
            .find(|view| view.device == device)
    }

    /// Fills in a view whose mirror and hints are all zero, if it has room and is its device's first.
    pub fn add_view(&mut self, view: View) {
        if self.view(view.device).is_none() && self.size() <= view.mirror.size() {
            (0..)
                .zip(&self.words)
                .for_each(|(index, &word)| view.mirror.set(index, word));
            let mut flags = vec![true; self.size() / PAGE_SIZE];
            let pages = Vec::from_iter(0..flags.len());
            flags.resize(view.mirror.size() / PAGE_SIZE, false);
            self.copies.push(Copy {
                view,
                changed: (pages, flags),
            });
        }
    }

    pub fn drop_views(&mut self, is_going: impl Fn(DeviceId) -> bool) {
        self.copies.retain(|copy| !is_going(copy.view.device));
    }

    /// The bytes that must be copied to the hints of `view`.
    pub fn take_changes(&mut self, view: &View) -> Vec<Range<usize>> {
        let mut runs = Vec::<Range<usize>>::new();
        for copy in self
            .copies
            .iter_mut()
            .filter(|copy| copy.view.control == view.control)
        {
            let (pages, flags) = &mut copy.changed;
            pages.sort_unstable();
            for page in pages.drain(..) {
                flags[page] = false;
                let start = page * PAGE_SIZE;
                match runs.last_mut() {
                    Some(last) if start - last.end < GAP => last.end = start + PAGE_SIZE,
                    _ => runs.push(start..start + PAGE_SIZE),
                }
            }
        }
        runs
    }
}
