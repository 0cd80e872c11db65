//! Turns a record into what a report says.

use super::{Catalog, LOOKED_UP, Object, Placement, Record};

/// Where a bad access lies, beside the variable that it missed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<'a> {
    /// The variable that it missed.
    pub object: &'a Object,
    /// That variable's size in bytes.
    pub size: u64,
    /// Where the access starts, in bytes from the start of the variable.
    pub offset: i64,
}

impl<'a> Finding<'a> {
    /// Resolves a ready record. Gives `None` if it names what the image's tables do not hold.
    pub fn new(record: &Record, catalog: &'a Catalog, placements: &[Placement]) -> Option<Self> {
        let (object, size, offset) = if record.object == LOOKED_UP {
            let placed = nearest(record, placements)?;
            (
                placed.object,
                placed.size,
                record.address.wrapping_sub(placed.address).cast_signed(),
            )
        } else {
            (record.object, record.size, record.offset)
        };
        Some(Self {
            object: catalog.objects.get(&object)?,
            size,
            offset,
        })
    }
}

/// The bounds of a pointer on a boundary span two variables: picks the one on the access's side.
fn nearest<'a>(record: &Record, placements: &'a [Placement]) -> Option<&'a Placement> {
    let start = record.address.wrapping_sub(record.offset.cast_unsigned());
    placements
        .iter()
        .filter(|placed| placed.size != 0)
        .find(|placed| {
            if record.offset < 0 {
                placed.address == start
            } else {
                placed.end() == start.wrapping_add(record.size)
            }
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sanitizer::{Access, Location, Site, Space};

    #[test]
    fn a_boundary_pointer_names_the_variable_on_the_side_of_the_access() {
        let object = |name: &str| Object {
            name: name.into(),
            space: Space::Global,
            declared: Location::default(),
        };
        let site = Site {
            access: Access::Read,
            function: "f".into(),
            location: Location::default(),
        };
        let catalog = Catalog {
            sites: [(5, site)].into(),
            objects: [(1, object("low")), (2, object("high"))].into(),
            ..Catalog::default()
        };
        let placements = [
            Placement {
                address: 100,
                size: 8,
                object: 1,
            },
            Placement {
                address: 108,
                size: 16,
                object: 2,
            },
        ];
        for (address, offset, expected) in [(96, -4, ("low", 8, -4)), (124, 24, ("high", 16, 16))] {
            let record = Record {
                site: 5,
                offset,
                size: 24,
                address,
                ..Record::default()
            };
            let found = Finding::new(&record, &catalog, &placements).unwrap();
            assert_eq!(
                (found.object.name.as_str(), found.size, found.offset),
                expected
            );
        }
    }
}
