//! Sums the counts of accesses over the images of a program.

use device_container::FoundUnit;
use runtime_abi::sanitizer::{Counts, Spare};
use std::collections::{BTreeMap, BTreeSet};

/// The counts of a whole program, if any of its images has some.
///
/// Images with the same kernels are the same code if they differ in target or format, and of those
/// the form with the most accesses counts. Otherwise they come from different files, and all count.
pub fn of_program(units: &[FoundUnit]) -> Option<Counts> {
    let mut by_kernels: BTreeMap<BTreeSet<String>, BTreeMap<_, Counts>> = BTreeMap::new();
    let images = units.iter().flat_map(|unit| &unit.images);
    for image in images.filter(|image| image.linked) {
        let Some(coverage) = image.coverage() else {
            continue;
        };
        let names = coverage.kernels.into_iter().map(|(name, _)| name);
        let kernels = names.filter(|name| Spare::of(name).is_none()).collect();
        let forms = by_kernels.entry(kernels).or_default();
        let form = (&image.target, image.format.to_string());
        *forms.entry(form).or_default() += coverage.image;
    }
    by_kernels
        .into_values()
        .filter_map(|forms| forms.into_values().max_by_key(Counts::total))
        .reduce(|mut sum, counts| {
            sum += counts;
            sum
        })
}
