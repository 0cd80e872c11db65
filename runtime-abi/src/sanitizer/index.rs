//! The table in which device code looks up a pointer that it knows only at run time.
//!
//! Only the loader knows where variables lie, so the layer builds the table. It cuts the address
//! space into pieces whose pointers share their bounds, which leaves the device a plain search.

use super::{Control, UNBOUNDED};
use zerocopy::{FromBytes, Immutable, IntoBytes};

/// Where one variable was loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Placement {
    /// Its address.
    pub address: u64,
    /// Its size in bytes.
    pub size: u64,
    /// A key of [`Catalog::objects`](super::Catalog::objects), or [`Placement::IGNORED`].
    pub object: u64,
}

impl Placement {
    /// Stands for a variable that accesses may land in, but whose pointers are not checked.
    pub const IGNORED: u64 = 0;

    /// The address just past it.
    pub fn end(&self) -> u64 {
        self.address.saturating_add(self.size)
    }
}

/// A run of addresses, which ends where the next piece begins.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
pub struct Piece {
    /// Its first address.
    pub from: u64,
    /// The start of the bounds of a pointer into it.
    pub start: u64,
    /// The size of those bounds, or [`UNBOUNDED`].
    pub size: u64,
    /// The end of the variable that it is part of, or zero.
    pub object_end: u64,
}

/// The pieces for one loaded image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Index {
    pieces: Vec<Piece>,
}

impl Index {
    /// The most pieces that `placements` variables can need.
    pub const fn capacity(placements: usize) -> usize {
        4 * placements + 2
    }

    /// Builds the index.
    ///
    /// A heap block might begin right behind a variable if that address is a multiple of
    /// `heap_alignment`: 256 on a GPU, the page size on a CPU. Such an end pointer is not checked.
    pub fn new(placements: &[Placement], heap_alignment: u64) -> Self {
        let variables = disjoint(placements);
        let mut index = Self { pieces: Vec::new() };
        index.cut(0, None, 0);
        let mut previous: Option<&Placement> = None;
        for variable in &variables {
            let (start, end) = (variable.address, variable.end());
            let own = bounds(variable, variable);
            let at_start = match previous {
                Some(neighbour) if neighbour.end() == start => bounds(neighbour, variable),
                _ => own,
            };
            index.cut(start, at_start, end);
            index.cut(start + 1, own, end);
            index.cut(end, own.filter(|_| !end.is_multiple_of(heap_alignment)), 0);
            index.cut(end + 1, None, 0);
            previous = Some(variable);
        }
        index.cut(u64::MAX, None, 0);
        index
    }

    /// Starts a piece at `from`, in place of any that start there or later.
    fn cut(&mut self, from: u64, bounds: Option<(u64, u64)>, object_end: u64) {
        while self.pieces.pop_if(|last| last.from >= from).is_some() {}
        let (start, size) = bounds.unwrap_or((0, UNBOUNDED));
        self.pieces.push(Piece {
            from,
            start,
            size,
            object_end,
        });
    }

    /// The piece that holds `address`.
    pub fn find(&self, address: u64) -> &Piece {
        &self.pieces[self.pieces.partition_point(|piece| piece.from <= address) - 1]
    }

    /// What to write to [`Header::pieces`](super::Header::pieces).
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pieces.as_bytes().to_vec()
    }

    /// What to write to [`State::control`](super::State::control), after the pieces.
    pub fn control(&self, strict_roots: bool, sink: u64) -> Control {
        let (lowest, extent) = match self.pieces.as_slice() {
            [_, first, .., last, _] => (first.from, last.from - first.from),
            _ => (0, 0),
        };
        Control {
            lowest,
            extent,
            sink,
            piece_count: u32::try_from(self.pieces.len()).unwrap_or(u32::MAX),
            strict_roots: strict_roots.into(),
        }
    }
}

/// The start and size of what runs from `first` to `last`, unless one of them is ignored.
fn bounds(first: &Placement, last: &Placement) -> Option<(u64, u64)> {
    (first.object != Placement::IGNORED && last.object != Placement::IGNORED)
        .then(|| (first.address, last.end() - first.address))
}

/// Sorts by address. Variables that overlap, as merged constants do, become one ignored variable.
fn disjoint(placements: &[Placement]) -> Vec<Placement> {
    let mut sorted = placements.to_vec();
    sorted.retain(|placed| placed.address != 0 && placed.size != 0 && placed.end() < u64::MAX - 1);
    sorted.sort_by_key(|placed| placed.address);
    sorted.dedup_by(|next, kept| {
        let overlaps = next.address < kept.end();
        if overlaps {
            kept.size = kept.end().max(next.end()) - kept.address;
            kept.object = Placement::IGNORED;
        }
        overlaps
    });
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn index(variables: &[(u64, u64, u64)]) -> Index {
        let placed = |&(address, size, object)| Placement {
            address,
            size,
            object,
        };
        let index = Index::new(&variables.iter().map(placed).collect::<Vec<_>>(), 256);
        assert!(index.pieces.len() <= Index::capacity(variables.len()));
        index
    }

    fn bounds_at(index: &Index, address: u64) -> Option<(u64, u64)> {
        let piece = index.find(address);
        (piece.size != UNBOUNDED).then_some((piece.start, piece.size))
    }

    #[test]
    fn a_pointer_belongs_to_its_variable_up_to_the_end() {
        let index = index(&[(1000, 16, 1)]);
        for (address, inside) in [(999, false), (1000, true), (1016, true), (1017, false)] {
            assert_eq!(bounds_at(&index, address), inside.then_some((1000, 16)));
        }
        assert_eq!(index.find(1015).object_end, 1016);
        assert_eq!(index.find(1016).object_end, 0);
        let control = index.control(true, 8);
        assert_eq!((control.lowest, control.extent), (1000, 17));
    }

    #[test]
    fn a_pointer_on_a_boundary_belongs_to_both() {
        let index = index(&[(1016, 1, 2), (1000, 16, 1), (1017, 3, 3)]);
        assert_eq!(bounds_at(&index, 1015), Some((1000, 16)));
        assert_eq!(bounds_at(&index, 1016), Some((1000, 17)));
        assert_eq!(bounds_at(&index, 1017), Some((1016, 4)));
        assert_eq!(bounds_at(&index, 1018), Some((1017, 3)));
    }

    #[test]
    fn an_end_pointer_that_may_start_a_heap_block_is_not_checked() {
        assert_eq!(bounds_at(&index(&[(1008, 16, 1)]), 1024), None);
    }

    #[test]
    fn ignored_and_overlapping_variables_are_known_but_not_checked() {
        let index = index(&[(1000, 8, 0), (2000, 8, 1), (2004, 8, 2)]);
        for (address, end) in [(1004, 1008), (2002, 2012)] {
            assert_eq!(bounds_at(&index, address), None);
            assert_eq!(index.find(address).object_end, end);
        }
    }

    #[test]
    fn no_variables_turn_look_ups_off() {
        assert_eq!(
            index(&[(0, 4, 1), (u64::MAX, 4, 2)])
                .control(false, 0)
                .extent,
            0
        );
    }
}
