//! Finding and opening the layer, and sharing it between loaders.

use std::fs;

use object::{Object, ObjectSymbol};
use runtime_abi::layer::run::STAND_IN_ENTRY_POINT;
use runtime_abi::layer::{ENTRY_POINT, LAYER_FILE, LOADER_SECTION};

use crate::bench::{Bench, Link, WARNING, layer};
use testkit::sanitizer::outcome;

#[test]
fn the_layer_exports_one_function_and_needs_no_gpu_library() {
    let bytes = fs::read(layer()).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let (imports, exports): (Vec<_>, Vec<_>) = file
        .dynamic_symbols()
        .partition(|symbol| symbol.is_undefined());
    let mut exports: Vec<_> = exports
        .iter()
        .map(|symbol| symbol.name().unwrap())
        .collect();
    exports.sort();
    assert_eq!(
        exports,
        [ENTRY_POINT, STAND_IN_ENTRY_POINT.to_str().unwrap()]
    );
    assert!(
        imports
            .iter()
            .all(|symbol| !symbol.name().unwrap().starts_with("cu"))
    );
}

#[test]
fn a_missing_layer_stops_the_program_before_main() {
    let bench = Bench::with_program();
    for (chosen, tried) in [
        ("/no/such.so", "/no/such.so".to_owned()),
        ("lib", format!("./lib/{LAYER_FILE}")),
    ] {
        let ran = testkit::run(
            bench
                .command("", "good sync")
                .env("DEVSAN_LAYER_PATH", chosen),
        );
        assert_eq!(outcome(&ran), (1, "", 0));
        assert!(ran.stderr.contains(&format!("tried {tried}: ")), "{ran}");
        assert!(ran.stderr.contains("Set DEVSAN_LAYER_PATH"), "{ran}");
    }
}

#[test]
fn another_version_or_another_library_stops_the_program() {
    let bench = Bench::with_program();
    fs::write(
        bench.path("new.c"),
        format!("unsigned {ENTRY_POINT}() {{ return 99; }}"),
    )
    .unwrap();
    bench.compile("lib/new.so", &[], &["-shared", "new.c"]);
    for (library, expected) in [
        (
            "lib/new.so",
            "it has interface version 99, and this program needs version 2",
        ),
        (
            "lib/libcuda.so.1",
            "undefined symbol: devsan_layer_get_interface",
        ),
    ] {
        let ran = testkit::run(bench.command("", "good").env("DEVSAN_LAYER_PATH", library));
        assert_eq!(outcome(&ran), (1, "", 0));
        assert!(ran.stderr.contains(expected), "{ran}");
    }
}

#[test]
fn the_layer_refuses_a_loader_of_another_version() {
    let bench = Bench::new();
    let source = "#include \"device_sanitizer.h\"
        int main(void) {
          devsan_interface out = {0};
          return devsan_layer_get_interface(3, &out) != 2 || out.init || out.tear_down;
        }";
    fs::write(bench.path("ask.c"), source).unwrap();
    bench.compile("program", &[], &["ask.c", layer().to_str().unwrap()]);
    assert_eq!(bench.run("", "").code, 0);
}

#[test]
fn an_image_of_another_version_stops_the_program() {
    let bench = Bench::new();
    bench.program(Link::Sanitize, &["-DRECORD_VERSION=5"]);
    let ran = bench.run("", "good sync");
    assert_eq!(outcome(&ran), (1, "", 0));
    assert!(
        ran.stderr
            .contains("records of version 5, and this layer reads up to version 2"),
        "{ran}"
    );
}

#[test]
fn a_sanitized_hip_program_stops_rather_than_lose_its_reports() {
    let bench = Bench::new();
    bench.program(
        Link::Sanitize,
        &["-D__cudaRegisterFatBinary=__hipRegisterFatBinary"],
    );
    let ran = bench.run("", "");
    assert!(
        outcome(&ran) == (1, "", 0) && ran.stderr.contains("reports from HIP"),
        "{ran}"
    );
}

#[test]
fn a_moved_layer_is_found_by_its_folder() {
    let bench = Bench::with_program();
    fs::create_dir(bench.path("é x")).unwrap();
    fs::copy(layer(), bench.path("é x").join(LAYER_FILE)).unwrap();
    let ran = testkit::run(
        bench
            .command("", "bad sync")
            .env("DEVSAN_LAYER_PATH", "é x"),
    );
    assert_eq!(outcome(&ran), (1, "", 1));
}

#[test]
fn the_mark_turns_the_layer_on() {
    let bench = Bench::new();
    let without_layer = |options| {
        testkit::run(
            bench
                .command(options, "good sync")
                .env("DEVSAN_LAYER_PATH", "/no/such.so"),
        )
    };
    bench.program(Link::Trace, &[]);
    assert_eq!(outcome(&bench.run("", "bad sync")), (1, "", 1));
    assert_eq!(outcome(&without_layer("")), (1, "", 0));

    bench.program(Link::Trace, &["-DUNMARKED"]);
    for (options, warnings) in [("", 0), ("trace=trace.json", 1)] {
        let ran = without_layer(options);
        assert_eq!(outcome(&ran), (0, "synced 0\ndone\n", 0));
        assert_eq!(ran.stderr.matches(WARNING).count(), warnings);
    }
}

#[test]
fn every_linker_keeps_the_loader_and_its_section() {
    let bench = Bench::new();
    bench.library("liba.so");
    let lld = format!(
        "-B{}",
        testkit::llvm_tool(22, "ld.lld").parent().unwrap().display()
    );
    for linker in [
        &["-fuse-ld=bfd", "-no-pie"],
        &["-fuse-ld=bfd", "-pie"],
        &["-fuse-ld=lld", &lld],
    ] {
        let flags = ["-s", "-Wl,--gc-sections,--no-as-needed", "-Llib", "-la"];
        bench.program(Link::Sanitize, &[&linker[..], &flags].concat());
        let bytes = fs::read(bench.path("program")).unwrap();
        assert!(
            object::File::parse(&*bytes)
                .unwrap()
                .section_by_name(LOADER_SECTION)
                .is_some()
        );
        assert_eq!(
            bench
                .run("halt_on_error=0", "bad use=liba.so other sync")
                .stderr
                .matches("2 reports")
                .count(),
            1
        );
    }
}

fn two_libraries() -> Bench {
    let bench = Bench::new();
    bench.bare_program();
    bench.library("liba.so");
    bench.library("libb.so");
    bench
}

#[test]
fn two_loaders_share_one_state_and_the_last_tears_it_down() {
    let bench = two_libraries();
    // One library's wait finds the other's fault, and the same fault in both is one report.
    let ran = bench.run("", "open=liba.so bad open=libb.so sync");
    assert_eq!(outcome(&ran), (1, "", 1));
    let steps = "open=liba.so bad sync open=libb.so bad sync close=liba.so use=libb.so other sync";
    let ran = bench.run("halt_on_error=0", steps);
    assert_eq!(
        outcome(&ran),
        (1, "synced 0\nsynced 0\nclosed liba.so\nsynced 0\ndone\n", 2)
    );
    assert_eq!(ran.stderr.matches("SUMMARY").count(), 1);
    assert!(
        ran.stderr
            .ends_with("SUMMARY: DeviceSanitizer: 2 reports\n"),
        "{ran}"
    );
}

#[test]
fn a_report_outlives_its_library_and_the_layer_starts_again() {
    let steps = "open=liba.so bad close=liba.so open=libb.so other close=libb.so";
    let ran = two_libraries().run("halt_on_error=0:exitcode=9", steps);
    assert_eq!(
        outcome(&ran),
        (9, "closed liba.so\nclosed libb.so\ndone\n", 2)
    );
    assert_eq!(
        ran.stderr
            .matches("SUMMARY: DeviceSanitizer: 1 report\n")
            .count(),
        2
    );
}

#[test]
fn a_reset_spares_a_closed_library_that_a_graph_had_armed() {
    let steps = "open=liba.so open=libb.so good-graph close=liba.so use=libb.so reset";
    let ran = two_libraries().run("", steps);
    assert_eq!(outcome(&ran), (0, "closed liba.so\ndone\n", 0));
}

#[test]
fn loaders_come_and_go_on_several_threads() {
    // A wrong order of locks shows only in some runs. Half of the launches are graphs, which arm
    // the other library too, while another thread may be closing it.
    let program = two_libraries();
    for _ in 0..30 {
        let ran = program.run("", "race=liba.so race=libb.so race=liba.so race=libb.so");
        assert_eq!((outcome(&ran), &*ran.stderr), ((0, "done\n", 0), ""));
    }
}
