//! SYCL programs, SPIR-V, tables and property files.

use crate::support::{Folder, assert_fails, list, text};
use serde_json::{Value, json};
use testkit::oneapi;

fn run_oneapi(folder: &Folder, program: impl AsRef<std::ffi::OsStr>, args: &str) {
    testkit::succeed(&mut folder.prepare(oneapi::command(program), args));
}

fn property<'a>(sets: &'a Value, set: &str, key: &str) -> &'a Value {
    let set = list(sets).iter().find(|own| own["name"] == set).unwrap();
    list(&set["properties"])
        .iter()
        .find(|property| property["name"] == key)
        .unwrap()
}

/// A folder with the table `t.table`, from a module with one padded global.
fn padded_table() -> Folder {
    let folder = Folder::with(&["verify/padded.ll"]);
    let ran = folder.tool("--sanitize=redzones -split=auto -properties -symbols -device-globals -emit-program-metadata -o t.table padded.ll");
    assert_eq!(ran.code, 0, "{ran}");
    folder
}

#[test]
fn a_program_is_read_stripped_compressed_and_compiled_ahead_of_time() {
    let folder = Folder::with(&["sycl/device_globals.cpp"]);
    run_oneapi(
        &folder,
        "icpx",
        "-fsycl -fsycl-targets=spir64,spir64_x86_64 -fPIC -c device_globals.cpp -o a.o",
    );
    run_oneapi(
        &folder,
        "icpx",
        "-fsycl -fsycl-targets=spir64,spir64_x86_64 a.o -s -o both",
    );
    run_oneapi(
        &folder,
        "icpx",
        "-fsycl --offload-compress -shared a.o -o packed.so",
    );
    folder.assert_passes("a.o both packed.so", 5);

    let files = &folder.json("inspect", "both packed.so", 0)["files"];
    let images: Vec<_> = list(files)
        .iter()
        .flat_map(|file| list(&file["units"][0]["images"]))
        .collect();
    let mut formats: Vec<_> = images.iter().map(|image| text(&image["format"])).collect();
    formats.sort_unstable();
    assert_eq!(formats, ["intel-opencl", "spirv", "spirv"]);
    assert_eq!(images[2]["containers"], json!(["SYCL wrapper", "zstd"]));
    for image in images {
        assert_eq!(image["entries"][0], image["kernels"][0]["name"]);
        assert!(
            list(&image["globals"])
                .iter()
                .any(|global| global["name"] == "image_counter" && global["size"] == 8)
        );
        assert_eq!(
            property(
                &image["properties"],
                "SYCL/device globals",
                "_Z13image_counter"
            )["decoded"],
            "8 bytes, image scope"
        );
    }
}

#[test]
fn a_wrapped_image_must_have_its_entries() {
    let folder = padded_table();
    run_oneapi(&folder, oneapi::tool("llvm-spirv"), "t_0.bc -o t_0.spv");
    folder.write("spirv.table", folder.text("t.table").replace(".bc", ".spv"));
    let wrap = || {
        run_oneapi(
            &folder,
            oneapi::tool("clang-offload-wrapper"),
            "-kind=sycl -target=spir64 -host=x86_64-unknown-linux-gnu -batch spirv.table -o wrapper.bc",
        );
        folder.llvm("llc", "-filetype=obj wrapper.bc -o wrapper.o");
    };
    wrap();
    folder.assert_passes("t.table spirv.table wrapper.o", 3);
    folder.patch("t_0.spv", "_ZTS4Fill", "_ZTS4Pill");
    wrap();
    folder.assert_faults(
        "spirv.table wrapper.o",
        &[("missing-symbol", "_ZTS4Fill"); 2],
    );

    let spirv = folder.read("t_0.spv");
    folder.write("cut.spv", &spirv[..spirv.len() - 4]);
    assert_fails(&folder.tool("verify cut.spv"), &["cut.spv: damaged SPIR-V"]);
}

#[test]
fn redzones_show_in_ir_and_in_spirv() {
    let folder = padded_table();
    run_oneapi(&folder, oneapi::tool("llvm-spirv"), "t_0.bc -o t_0.spv");
    for file in ["t_0.bc", "t_0.spv"] {
        let ran = folder.tool(&format!("inspect {file}"));
        assert!(
            ran.stdout
                .contains("global _ZN4grid5cellsE (grid::cells): 5 bytes, redzone of 27 bytes\n"),
            "{ran}"
        );
    }
}

#[test]
fn properties_get_their_types() {
    let folder = padded_table();
    let lone = &folder.json("inspect", "t_0.prop", 0)["files"][0]["properties"];
    assert_eq!(
        lone,
        &folder.json("inspect", "t.table", 0)["files"][0]["units"][0]["images"][0]["properties"]
    );
    let typed = |set, key| {
        let property = property(lone, set, key);
        json!([property["type"], property["value"], property["decoded"]])
    };
    assert_eq!(
        typed("SYCL/devicelib req mask", "DeviceLibReqMask"),
        json!(["u32", 0, null])
    );
    assert_eq!(
        typed("SYCL/program metadata", "cells@global_id_mapping"),
        json!(["string", "_ZN4grid5cellsE", null])
    );
    assert_eq!(
        typed("SYCL/program metadata", "_ZTS4Fill@reqd_work_group_size"),
        json!([
            "byte-array",
            [8, 0, 0, 0, 4, 0, 0, 0, 1, 0, 0, 0],
            "[8, 4, 1]"
        ])
    );

    let sets = "[SYCL/kernel param opt]\nk=2|DAAAAAAAAAQB\n[SYCL/misc properties]\nsanUsed=2|gAAAAAAAAAQYzFmb\n[other]\nx=2|gAAAAAAAAAgBAAAA\n";
    folder.write("more.prop", sets);
    let expected = "more.prop: property file\n  [SYCL/kernel param opt]\n    k = byte array: of 3 arguments, removed [0, 2]\n  \
                    [SYCL/misc properties]\n    sanUsed = string \"asan\"\n  [other]\n    x = byte array of 4: 06 00 00 00\n";
    assert_eq!(folder.tool("inspect more.prop").stdout, expected);
}

#[test]
fn a_table_that_names_a_damaged_or_missing_file_fails() {
    let folder = padded_table();
    folder.write("t_0.prop", "[set]\nkey=3|1\n");
    for command in ["verify", "inspect"] {
        assert_fails(
            &folder.tool(&format!("{command} t.table")),
            &["t.table: row 1: t_0.prop", "line 2"],
        );
    }
    std::fs::remove_file(folder.path("t_0.prop")).unwrap();
    assert_fails(
        &folder.tool("verify t.table"),
        &["t_0.prop: there is no such file"],
    );
}
