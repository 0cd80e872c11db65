//! The order in which copies of CUPTI are tried.

use std::fs;
use std::process::Command;

use crate::bench::{Bench, WARNING};

fn place_copies(bench: &Bench, copies: &[&str]) {
    bench.cupti("original.so", &[]);
    for copy in copies {
        fs::create_dir_all(bench.path(copy).parent().unwrap()).unwrap();
        fs::copy(bench.path("original.so"), bench.path(copy)).unwrap();
    }
}

/// The copy that the program subscribed to, within the bench.
fn chosen(bench: &Bench, command: &mut Command) -> Option<String> {
    let ran = testkit::succeed(command);
    let path = ran
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("subscribed to "));
    assert_eq!(
        ran.stderr.matches(WARNING).count(),
        usize::from(path.is_none()),
        "{ran}"
    );
    Some(
        path?
            .trim_start_matches(bench.path("").to_str().unwrap())
            .to_owned(),
    )
}

#[test]
fn each_place_is_tried_before_the_next() {
    let order = [
        "loaded/libcupti.so.2025.1",
        "lib/libcupti.so.13",
        "lib/libcupti.so.12",
        "lib/libcupti.so",
        "toolkit/extras/CUPTI/lib64/libcupti.so.12",
        "toolkit/targets/x86_64-linux/lib/libcupti.so.13",
        "on-path/lib64/libcupti.so",
        "conda/lib/libcupti.so.13",
        "wheels/nvidia/cu13/lib/libcupti.so.13",
        "venv/lib/python3.12/site-packages/nvidia/cuda_cupti/lib/libcupti.so.12",
    ];
    let bench = Bench::with_program();
    place_copies(
        &bench,
        &[&order[..], &["explicit/copy.so", "on-path/bin/nvcc"]].concat(),
    );
    let command = |options: &str| {
        let mut command = bench.command(&format!("trace=trace.json:{options}"), "good sync");
        let folders = [
            ("CUDA_HOME", "toolkit"),
            ("PATH", "on-path/bin"),
            ("CONDA_PREFIX", "conda"),
            ("PYTHONPATH", "wheels"),
            ("VIRTUAL_ENV", "venv"),
        ];
        command.envs(folders.map(|(variable, folder)| (variable, bench.path(folder))));
        // A copy that does not load, as this hidden one, is passed over.
        command.env("CUDA_PATH", testkit::cached("cupti-12"));
        if bench.path(order[0]).exists() {
            let preloads = ["hide.so", order[0]].map(|name| bench.path(name));
            command.env("LD_PRELOAD", std::env::join_paths(preloads).unwrap());
        }
        command
    };
    assert_eq!(
        chosen(&bench, &mut command("cupti_path=explicit/copy.so")).unwrap(),
        "explicit/copy.so"
    );
    assert_eq!(
        chosen(&bench, &mut command("cupti_path=conda/lib")).unwrap(),
        order[7]
    );
    assert_eq!(
        chosen(&bench, &mut command("cupti_path=libcupti.so.13")),
        None
    );
    for copy in order {
        assert_eq!(chosen(&bench, &mut command("")).as_deref(), Some(copy));
        fs::remove_file(bench.path(copy)).unwrap();
    }
    let warning = testkit::succeed(&mut command("")).stderr;
    for part in [
        "libcupti.so.13: ",
        "libcupti.so.12: ",
        "libcupti.so: ",
        "toolkit/extras",
        "cupti_path=",
    ] {
        assert!(warning.contains(part), "{part}: {warning}");
    }
}

#[test]
fn the_current_folder_is_never_searched() {
    let bench = Bench::with_program();
    place_copies(
        &bench,
        &[
            "libcupti.so.13",
            "libcupti.so",
            "lib64/libcupti.so",
            "nvidia/cu13/lib/libcupti.so.13",
        ],
    );
    let command = |entry: &str| {
        let mut command = bench.command("trace=trace.json", "good sync");
        command.env(
            "LD_LIBRARY_PATH",
            format!("{entry}:{}", bench.path("lib").display()),
        );
        command.envs(["CUDA_HOME", "CONDA_PREFIX", "PYTHONPATH", "PATH"].map(|name| (name, entry)));
        command
    };
    for entry in ["", "."] {
        assert_eq!(chosen(&bench, &mut command(entry)), None);
    }
    place_copies(&bench, &["lib/libcupti.so.13"]);
    assert_eq!(
        chosen(&bench, &mut command("")).unwrap(),
        "lib/libcupti.so.13"
    );
}
