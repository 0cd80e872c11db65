//! Launches that need a spare kernel, over a fake runtime that counts registers.
//!
//! `crowded_image.c` has the kernels, and `crowded_steps.c` the steps. Device 0 holds 4 blocks of
//! 256 threads at 128 registers, 8 at 64, and 16 at 32 or fewer.

use std::fs;

use runtime_abi::sanitizer::Spare;

use crate::bench::{Bench, Link, WARNING};

const LONG_NAME_SIZE: usize = 50_000;
const PROGRAM: [&str; 3] = ["script.c", "crowded_steps.c", "crowded_image.c"];

/// A bench with the fake runtime of one version of CUDA, as `crowded.o`.
struct Crowded {
    bench: Bench,
    flags: Vec<String>,
}

impl Crowded {
    fn new(version: u32, flags: &[&str]) -> Self {
        let bench = Bench::new();
        let macros = ["REGS64", "REGS32", "UNCHECKED", "INDEPENDENT"];
        let mut defines = format!("#define LONG_NAME \"{}\"\n", "_".repeat(LONG_NAME_SIZE));
        for (name, spare) in macros.iter().zip(Spare::ALL) {
            defines += &format!("#define {name} \"{}\"\n", spare.prefix());
        }
        fs::write(bench.path("spares.inc"), defines).unwrap();
        let headers = testkit::cached(&format!("cupti-{version}/targets/x86_64-linux/include"));
        let mut all = vec![format!("-I{}", headers.display())];
        all.extend(flags.iter().map(ToString::to_string));
        let crowded = Self { bench, flags: all };
        let flags = crowded.flags(&["-c"]);
        (crowded.bench).compile("crowded.o", &["crowded_cudart.c"], &flags);
        crowded
    }

    /// With `program`, which has the image, a static runtime and the C++ library.
    fn with_program(version: u32, flags: &[&str]) -> Self {
        let crowded = Self::new(version, flags);
        let libraries = ["crowded.o", "-Wl,--no-as-needed", "-l:libstdc++.so.6"];
        crowded.link("program", &PROGRAM, &libraries);
        crowded
    }

    fn flags<'a>(&'a self, more: &[&'a str]) -> Vec<&'a str> {
        let own = self.flags.iter().map(String::as_str);
        own.chain(more.iter().copied()).collect()
    }

    fn link(&self, output: &str, sources: &[&str], flags: &[&str]) {
        (self.bench).link(output, sources, Link::Sanitize, &self.flags(flags));
    }

    /// What the steps print, with symbols as in `regs64_tile`; and their standard error.
    fn run(&self, steps: &str) -> (String, String) {
        let mut command = self.bench.command("", steps);
        command.env("MALLOC_PERTURB_", "1");
        let ran = testkit::succeed(command.env("CROWDED_THREADS", "1"));
        let short = |word: &str| match word.split_once("_Z4") {
            Some((prefix, name)) => prefix.replace("__devsan_", "") + &name[..4],
            None => word.to_owned(),
        };
        let lines = ran.stdout.strip_suffix("done\n").unwrap().lines();
        let lines = lines.map(|line| line.split(' ').map(short).collect::<Vec<_>>().join(" "));
        (lines.collect::<Vec<_>>().join("; "), ran.stderr)
    }

    /// Requires each row's steps to print its text, and no warning.
    #[track_caller]
    fn expect(&self, rows: &[(&str, &str)]) {
        for &(steps, expected) in rows {
            assert_eq!(self.run(steps), (expected.into(), "".into()), "{steps}");
        }
    }
}

fn program() -> Crowded {
    Crowded::with_program(12, &[])
}

#[test]
fn the_loader_registers_the_prefixes_of_the_interface() {
    let ran = program().bench.run("", "names");
    let names: Vec<_> = ran.stdout.lines().skip(1).take(Spare::ALL.len()).collect();
    let expected = Spare::ALL.map(|spare| format!("{}_Z4slimv", spare.prefix()));
    assert_eq!(names, expected);
}

#[test]
fn a_file_that_is_only_traced_has_no_spares() {
    let crowded = Crowded::new(12, &[]);
    let flags = crowded.flags(&["crowded.o"]);
    (crowded.bench).link("program", &PROGRAM, Link::Trace, &flags);
    crowded.expect(&[("launch,tile,1,1024 questions", "error 701; questions 0")]);
}

#[test]
fn each_form_of_launch_runs_the_first_variant_that_fits() {
    let per_thread = ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM"];
    for (version, flags) in [(12, &[][..]), (12, &per_thread), (13, &[])] {
        let program = Crowded::with_program(version, flags);
        for (ordinary, cooperative) in [("launch", "together"), ("extended", "extended-together")] {
            for (call, launch, expected) in [
                (ordinary, "slim,1,1024", "slim"),
                (ordinary, "tile,1,512", "tile"),
                (ordinary, "tile,1,514", "regs64_tile"),
                (ordinary, "wait,99,1024", "regs64_wait"),
                (cooperative, "wait,4,256", "wait together"),
                (cooperative, "wait,5,256", "regs64_wait together"),
                (cooperative, "wait,16,256", "regs32_wait together"),
                (cooperative, "wait,4,1024", "regs32_wait together"),
                (cooperative, "tile,8,256", "regs64_tile together"),
                (cooperative, "tile,16,256", "tile"),
                (cooperative, "tile,4,1024", "regs64_tile"),
                (cooperative, "wide,8,256", "wide"),
            ] {
                let steps = format!("{call},{launch} last");
                program.expect(&[(&steps, &format!("{expected}; last 0"))]);
            }
        }
    }
}

#[test]
fn a_spare_with_a_few_registers_less_runs_a_grid_that_needs_the_room() {
    program().expect(&[
        ("launch,near,99,512", "regs64_near"),
        // The grid has room as it is; the spare has no more; the spare would spill much.
        ("launch,near,4,512", "near"),
        ("launch,near,99,1024", "near"),
        ("launch,tile,99,512 last", "tile; last 0"),
        ("launch,bare,99,512 last", "bare; last 0"),
    ]);
}

#[test]
fn a_launch_that_no_build_could_make_gets_the_runtimes_error() {
    program().expect(&[
        ("launch,tile,1,2048 last", "error 9; last 9"),
        ("launch,tile,1,0 last", "error 9; last 9"),
        ("launch,tile,1,1024,65536 last", "error 1; last 1"),
        ("launch,bare,1,1024 last", "error 701; last 701"),
        ("together,bare,5,256 last", "error 720; last 720"),
        ("together,wait,17,256 last", "error 720; last 720"),
        ("together,tile,17,256 last", "error 720; last 720"),
    ]);
}

#[test]
fn a_launch_that_fits_asks_little_or_nothing() {
    program().expect(&[
        // After the first, only for the current device.
        (
            "launch,tile,9,256 questions launch,tile,9,256 questions",
            "tile; questions 1; tile; questions 2",
        ),
        (
            "launch,tile,1,512 questions launch,tile,1,512 questions",
            "tile; questions 3; tile; questions 5",
        ),
    ]);
}

#[test]
fn a_pending_error_outlives_the_search_for_a_spare() {
    program().expect(&[
        (
            "mistake together,tile,16,256 last last",
            "error 101; tile; last 101; last 0",
        ),
        (
            "second-device mistake together,wait,32,256 last",
            "error 101; regs32_wait together; last 101",
        ),
        (
            "mistake occupancy,bare,1,1024 last",
            "error 101; occupancy 0 0 0; last 101",
        ),
    ]);
}

#[test]
fn a_spare_follows_its_kernels_settings_on_each_device() {
    let (allow, launch) = ("allow,tile,0,0,65536", "launch,tile,1,1024,65536");
    for version in [12, 13] {
        Crowded::with_program(version, &[]).expect(&[
            (
                &format!("{launch} {allow} {launch} allow,tile,0,0,100 {launch}"),
                "error 1; regs64_tile; error 1",
            ),
            (
                &format!("{allow} {launch} second-device {launch} {allow} {launch}"),
                "regs64_tile; error 1; regs64_tile",
            ),
            (
                "allow,wait,0,0,65536 together,wait,16,256,65536",
                "regs32_wait together",
            ),
            (
                "tune,tile launch,tile,1,1024",
                "regs64_tile with 9 11 12 13 14 15",
            ),
            (
                "together,wait,8,256 second-device together,wait,8,256",
                "regs64_wait together; wait together",
            ),
        ]);
    }
}

#[test]
fn an_unchecked_kernel_is_named_once() {
    let program = program();
    let (output, warnings) = program.run("launch,wide,1,1024 together,wide,4,1024 last");
    assert_eq!(output, "unchecked_wide; unchecked_wide; last 0");
    let start = format!("{WARNING}: kernel wide() runs unchecked");
    assert!(
        warnings.starts_with(&start) && warnings.lines().count() == 1,
        "{warnings}"
    );

    let (output, again) = program.run("launch,slim,1,2 threads:together,wide,2,1024");
    assert_eq!(output.matches("unchecked_wide together").count(), 200);
    assert_eq!(again, warnings);
}

#[test]
fn occupancy_is_that_of_the_variant_which_would_run() {
    program().expect(&[
        ("occupancy,tile,1,256", "occupancy 2 2 2"),
        ("occupancy,tile,1,512", "occupancy 1 1 1"),
        ("occupancy,tile,1,1024", "occupancy 1 1 1"),
        ("occupancy,wide,1,1024", "occupancy 1 1 1"),
        ("occupancy,tile,1,1024,65536", "occupancy 0 0 0"),
        ("occupancy,bare,1,1024 last", "occupancy 0 0 0; last 0"),
    ]);
}

#[test]
fn a_node_holds_a_spare_and_shows_its_kernel() {
    for version in [12, 13] {
        let program = Crowded::with_program(version, &[]);
        for form in ["", "-any"] {
            for (steps, expected) in [
                ("add#,tile,1,1024 get run", "node of tile; regs64_tile"),
                ("add#,tile,1,1024 set#,tile,1,512 run", "tile"),
                (
                    "add#,slim,1,2 get set#,wait,1,1024 get run",
                    "node of slim; node of wait; regs64_wait",
                ),
                ("add#,tile,1,2 run update#,tile,1,1024", "tile; regs64_tile"),
                (
                    "add#,wait,4,1024 cooperate get run",
                    "node of wait; regs32_wait together",
                ),
                (
                    "add#,wait,1,2 cooperate set#,wait,8,256 run update#,wait,16,256",
                    "regs64_wait together; regs32_wait together",
                ),
                ("add#,tile,16,256 cooperate run", "tile"),
                ("add#,tile,1,2 cooperate set#,tile,16,256 run", "tile"),
                ("add#,bare,1,1024", "error 701"),
            ] {
                program.expect(&[(&steps.replace('#', form), expected)]);
            }
        }
    }
}

#[test]
fn a_program_finds_the_spares_of_a_library_through_a_shared_runtime() {
    let crowded = Crowded::new(12, &[]);
    (crowded.bench).compile("lib/libcudart.so", &[], &["-shared", "crowded.o"]);
    let flags = ["-shared", "-Llib", "-Wl,--no-as-needed", "-lcudart"];
    crowded.link("lib/libimage.so", &["crowded_image.c"], &flags);
    let flags = ["-Llib", "-Wl,--no-as-needed", "-limage", "-lcudart"];
    crowded.link("program", &PROGRAM[..2], &flags);
    crowded.expect(&[
        ("together,tile,4,1024 last", "regs64_tile; last 0"),
        ("add,tile,1,1024 get run", "node of tile; regs64_tile"),
    ]);
    // This program has no C++ library to make the name readable.
    let (_, warnings) = crowded.run("repeat=2 launch,wide,1,1024");
    assert_eq!(warnings.matches("kernel _Z4widev runs").count(), 1);
}

#[test]
fn a_closed_library_frees_its_names() {
    let crowded = Crowded::new(12, &[]);
    crowded.bench.bare_program();
    let flags = ["-shared", "-Wl,-Bsymbolic", "crowded.o"];
    crowded.link("lib/liba.so", &PROGRAM[1..], &flags);
    let (output, _) = crowded.run(&"open=liba.so heap launch,tile,1,1024 close=liba.so ".repeat(6));
    assert_eq!(output.matches("regs64_tile").count(), 6);
    let sizes: Vec<usize> = output
        .split("; ")
        .filter_map(|line| line.strip_prefix("heap ")?.parse().ok())
        .collect();
    assert!(sizes[0] > 5 * LONG_NAME_SIZE, "{sizes:?}");
    assert!(sizes[5] < sizes[1] + LONG_NAME_SIZE, "{sizes:?}");
}

#[test]
fn a_trace_names_a_spare_as_its_kernel() {
    let bench = program().bench;
    bench.cupti("lib/libcupti.so.13", &[]);
    let ran = bench.run("trace=trace.json", "launch,tile,1,2 launch,tile,1,1024");
    assert!(ran.stdout.contains(Spare::Registers64.prefix()), "{ran}");
    let (mut calls, kernels) = (bench.events("cuda_driver"), bench.events("kernel"));
    calls.retain(|call| call["name"] == "cuLaunchKernel");
    for index in 0..2 {
        assert_eq!(kernels[index]["name"], "tile()");
        assert_eq!(calls[index]["args"]["kernel"], "tile()", "{calls:?}");
    }
}
