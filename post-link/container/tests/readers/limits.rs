//! The limits on nesting and size.

use crate::build::{self, PTX};
use crate::{errors, scan};
use device_container::Error;
use device_container::limits::{MAX_DEPTH, MAX_UNPACKED};

fn hits_limit(data: &[u8], which: &str) -> bool {
    matches!(errors(&scan(data))[..], [Error::Limit(message)] if message.contains(which))
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    for wrap in [build::offload_binary, build::archive] {
        let deepest = (0..MAX_DEPTH).fold(PTX.to_vec(), |inner, _| wrap(&inner));
        let units = scan(&deepest);
        assert!(errors(&units).is_empty() && units[0].images.len() == 1);
        assert!(hits_limit(&wrap(&deepest), "nest"));
    }
}

#[test]
fn a_stated_size_over_the_limit_is_refused_unread() {
    let size = MAX_UNPACKED as usize + 1;
    assert!(hits_limit(
        &build::compressed_bundle(3, PTX, size),
        "unpacks"
    ));
    assert!(hits_limit(&build::fatbin(PTX, size), "unpacks"));
    let zstd_header = [
        b"\x28\xB5\x2F\xFD\xC0\x00",
        &(size as u64).to_le_bytes()[..],
    ]
    .concat();
    assert!(hits_limit(&zstd_header, "unpacks"));
}

#[test]
fn a_stated_size_that_is_wrong_is_damage() {
    for size in [PTX.len() - 1, PTX.len() + 1] {
        for data in [
            build::compressed_bundle(3, PTX, size),
            build::fatbin(PTX, size),
        ] {
            assert!(matches!(errors(&scan(&data))[..], [Error::Damaged(_)]));
        }
    }
}

#[test]
fn members_that_overlap_cannot_multiply_the_work() {
    // 100 to the power of 8 images, in 27 kB.
    let bomb = (0..8).fold(b"x".to_vec(), |inner, _| build::bundle(&inner, 100));
    assert!(
        errors(&scan(&bomb))
            .iter()
            .any(|error| matches!(error, Error::Limit(_)))
    );
}
