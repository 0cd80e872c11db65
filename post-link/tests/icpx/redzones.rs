//! Intel's address sanitizer sees an overflow of an image-scope `char[5]` once this tool pads it.

use testkit::succeed;

use crate::harness::{Build, SPLIT, is_ok, object};

const SANITIZED: [&str; 3] = ["-fsycl", "-Xarch_device", "-fsanitize=address"];
const NO_PADDING: [&str; 2] = ["-Xarch_device", "-mllvm=-asan-device-globals=0"];
const REDZONES: [&str; 1] = ["--sanitize=redzones"];
const REPORT: &str = "ERROR: DeviceSanitizer: out-of-bounds-access on Device Global";

fn link(own: &[&str], compiler_pads: bool, units: &[&str], split: &str) -> Build {
    let flags = [
        &SANITIZED[..],
        if compiler_pads { &[] } else { &NO_PADDING },
    ]
    .concat();
    let objects = units.iter().map(|unit| {
        object(
            &testkit::input(&format!("icpx/redzones/{unit}.cpp")),
            &flags,
        )
    });
    let build = Build::new();
    succeed(
        build
            .icpx(own)
            .args(SANITIZED)
            .arg(format!("{SPLIT}{split}"))
            .args(objects),
    );
    build
}

#[track_caller]
fn assert_silent(build: &Build, unit: &str, linkage: &str, index: &str) {
    let ran = build.run(&[unit, linkage, index]);
    assert!(
        ran.stderr.contains("DeviceSanitizer: ASAN"),
        "the sanitizer did not start\n{ran}"
    );
    assert!(
        is_ok(&ran) && !ran.stderr.contains("out-of-bounds-access"),
        "{unit} {linkage} {index}\n{ran}"
    );
}

#[track_caller]
fn assert_reported(build: &Build, unit: &str, linkage: &str, index: &str) {
    let ran = build.run(&[unit, linkage, index]);
    let reported = ran.stderr.contains(REPORT) && ran.stderr.contains("WRITE of size 1");
    assert!(ran.code != 0 && reported, "{unit} {linkage} {index}\n{ran}");
}

/// In each unit, `g[5]` is missed without the option and reported with it, and `g[4]` is clean.
fn check(units: &[&str], linkage: &str, split: &str) -> Build {
    let (plain, padded) = (
        link(&[], false, units, split),
        link(&REDZONES, false, units, split),
    );
    for unit in units {
        assert_silent(&plain, unit, linkage, "5");
        assert_silent(&padded, unit, linkage, "4");
        assert_reported(&padded, unit, linkage, "5");
    }
    plain.assert_links(1);
    padded
}

#[test]
fn one_global_is_guarded_to_the_end_of_its_red_zone() {
    let padded = check(&["first"], "extern", "auto");
    assert_reported(&padded, "first", "extern", "31");
}

#[test]
fn globals_of_two_units_are_guarded() {
    check(&["first", "second"], "extern", "off");
}

#[test]
fn static_globals_of_two_images_are_guarded_and_can_be_copied() {
    check(&["first", "second"], "static", "per_source");
}

#[test]
fn the_compilers_own_padding_still_works() {
    for own in [&[][..], &REDZONES] {
        let build = link(own, true, &["first"], "auto");
        assert_silent(&build, "first", "extern", "4");
        assert_reported(&build, "first", "extern", "5");
        build.assert_links(1);
    }
}
