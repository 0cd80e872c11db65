//! The cache hits when it may, and only then.

use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use testkit::{input, oneapi, succeed};

use crate::harness::{Build, TOOL, files_in, object};
use crate::jobs::replace_tool;

const JIT: &str = "icpx -fsycl main.o other.o";
const AOT: &str = "icpx -fsycl -fno-sycl-link-spirv -fsycl-targets=spir64_x86_64 -fsycl-device-code-split=off main.o other.o";

fn exec_with(tool: &Path, build: &Build, line: &str) -> Command {
    let mut command = build.command(tool);
    command
        .env_remove("DEVICE_POST_LINK_SAVE_DIR")
        .args(["exec", "--cache=cache"])
        .args(line.split(' '));
    command
}

fn exec(build: &Build, line: &str) -> Command {
    exec_with(TOOL.as_ref(), build, line)
}

fn statistics(build: &Build) -> Value {
    serde_json::from_str(
        &succeed(
            build
                .command(TOOL)
                .args(["cache", "stats", "--json", "cache"]),
        )
        .stdout,
    )
    .unwrap()
}

/// Runs a link, and gives its misses of wrapped objects, of translations and of compiled images.
#[track_caller]
fn misses(build: &Build, link: &mut Command) -> [u64; 3] {
    fs::create_dir_all(build.path("cache")).unwrap();
    succeed(build.command(TOOL).args(["cache", "zero", "cache"]));
    succeed(link);
    let all = statistics(build);
    assert!(
        all["lookups"]
            .as_object()
            .is_some_and(|kinds| !kinds.is_empty()),
        "{all}"
    );
    let [wrapped, translated, cpu, gpu] = ["wrapped object", "llvm-spirv", "opencl-aot", "ocloc"]
        .map(|kind| all["lookups"][kind]["misses"].as_u64().unwrap_or(0));
    [wrapped, translated, cpu + gpu]
}

fn entries(build: &Build) -> Vec<PathBuf> {
    files_in(&build.path("cache"))
        .iter()
        .filter(|part| part.is_dir())
        .flat_map(|part| files_in(part))
        .collect()
}

fn program(build: &Build) -> Vec<u8> {
    fs::read(build.path("a.out")).unwrap()
}

/// Replaces a file, which may be a hard link, by a copy with one more word.
fn alter(file: &Path) {
    succeed(
        Command::new("sh")
            .args([
                "-c",
                r#"cp "$0" "$0.new" && printf '\n\n\n\n' >> "$0.new" && mv "$0.new" "$0""#,
            ])
            .arg(file),
    );
}

#[test]
fn each_option_and_setting_is_part_of_the_key() {
    let build = Build::with_two_units();
    let link = |line: &str| misses(&build, &mut exec(&build, line));
    assert_eq!([link(AOT), link(AOT)], [[1, 1, 1], [0, 0, 0]]);
    succeed(
        build
            .command("cc")
            .args(["-xc", "-c", "/dev/null", "-o", "host.o"]),
    );
    assert_eq!(
        link(&format!(
            "--jobs=1 --time --trace {AOT} host.o -lm -o other"
        )),
        [0, 0, 0]
    );
    assert_eq!(link(&format!("--driver-jobs {AOT}")), [0, 0, 0]);
    assert_eq!(link(&format!("{AOT} -Xs -march=sse4.2")), [1, 0, 1]);
    assert_eq!(
        link(&format!("{AOT} -Xspirv-translator --spirv-mem2reg"))[..2],
        [1, 1]
    );
    assert_eq!(link(&format!("{AOT} -fPIC")), [1, 0, 0]);
    assert_eq!(link(&format!("--trim-debug-info {AOT}")), [1, 0, 0]);
    for name in [
        "CL_CONFIG_USE_VECTORIZER",
        "OCL_ANY",
        "OPENCL_ANY",
        "DISABLE_INFER_AS",
    ] {
        assert_eq!(
            misses(&build, exec(&build, AOT).env(name, "0")),
            [1, 0, 1],
            "{name}"
        );
    }
    assert_eq!(
        misses(
            &build,
            exec(&build, AOT)
                .env("UNRELATED", "1")
                .env("OCL_ICD_FILENAMES_SAVED", "/x")
        ),
        [0, 0, 0]
    );
    fs::write(build.path("cl.cfg"), "CL_CONFIG_USE_VECTORIZER = False\n").unwrap();
    assert_eq!(link(AOT), [1, 0, 1]);

    fs::write(build.path("cl.cfg"), "CL_CONFIG_DUMP_BIN = True\n").unwrap();
    assert_eq!(link(AOT), [0, 0, 0]);
    let reasons = succeed(
        build
            .command(TOOL)
            .args(["cache", "stats", "--cache=cache"]),
    )
    .stdout;
    assert!(
        reasons.contains("1 time: a wrapped object was not cached, as a back end is set to dump"),
        "{reasons}"
    );

    let checked = format!("--sanitize=bounds --sanitize-ignorelist=list {JIT}");
    for (list, expected) in [("", 1), ("", 0), ("fun:triple\n", 1)] {
        fs::write(build.path("list"), list).unwrap();
        assert_eq!(link(&checked)[0], expected);
    }
    assert!(
        succeed(&mut exec(&build, &checked))
            .stderr
            .contains("memory operations")
    );
}

#[test]
fn each_tool_and_library_is_part_of_the_key_and_no_path_is() {
    let (first, build) = (Build::with_two_units(), Build::with_two_units());
    succeed(&mut exec(&first, AOT));
    succeed(
        build
            .command("cp")
            .arg("-r")
            .arg(first.path("cache"))
            .arg("."),
    );
    let copy = tempfile::tempdir_in(oneapi::prefix().join("..")).unwrap();
    succeed(
        Command::new("cp")
            .arg("-al")
            .args(["bin", "lib"].map(|part| oneapi::prefix().join(part)))
            .arg(copy.path()),
    );
    let tool = copy.path().join("device-post-link");
    for major in ["", "-llvm21", "-llvm22"] {
        let from = PathBuf::from(format!("{TOOL}{major}"));
        from.exists()
            .then(|| succeed(Command::new("cp").arg(from).arg(copy.path())));
    }
    let link = || {
        let mut command = exec_with(
            &tool,
            &build,
            &format!("{}/bin/{AOT}", copy.path().display()),
        );
        command.env_remove("OCL_ICD_FILENAMES").env(
            "OCL_ICD_VENDORS",
            copy.path().join("lib/intel-ocl-cpu/libintelocl.so"),
        );
        misses(
            &build,
            command.env("LD_LIBRARY_PATH", copy.path().join("lib")),
        )
    };
    assert_eq!(link(), [0, 0, 0]);
    assert!(program(&first) == program(&build));
    for (file, expected) in [
        ("device-post-link", [1, 0, 0]),
        ("bin/compiler/llvm-link", [1, 0, 0]),
        ("bin/compiler/sycl-post-link", [1, 0, 0]),
        ("bin/compiler/clang-offload-wrapper", [1, 0, 0]),
        ("lib/libsycl-cmath.bc", [1, 0, 0]),
        ("bin/compiler/llvm-spirv", [1, 1, 0]),
        ("bin/opencl-aot", [1, 0, 1]),
        ("lib/intel-ocl-cpu/cl.cfg", [1, 0, 1]),
        ("lib/intel-ocl-cpu/cllibraryz0.o", [1, 0, 1]),
        ("lib/intel-ocl-cpu/libintelocl.so", [1, 0, 1]),
    ] {
        alter(&copy.path().join(file));
        assert_eq!(link(), expected, "{file}");
    }
}

#[test]
fn ocloc_is_known_by_the_compiler_that_it_loads() {
    let build = Build::with_two_units();
    let make = |flags: &str| {
        succeed(
            build
                .command("cc")
                .arg(input("icpx/fake_ocloc.c"))
                .args(flags.split(' ')),
        )
    };
    make("-o ocloc -ldl");
    let bundle = "__CLANG_OFFLOAD_BUNDLE__sycl-";
    for name in ["main.o", "other.o"] {
        let renamed = format!(
            "--rename-section={bundle}spir64_x86_64-unknown-unknown={bundle}spir64_gen-unknown-unknown"
        );
        succeed(
            build
                .command(testkit::llvm_tool(22, "llvm-objcopy"))
                .args([&renamed, name]),
        );
    }
    let command = |own: &str, device: &str| {
        let mut command = exec(
            &build,
            &format!(
                "{own} icpx -B. -fsycl -fsycl-targets=spir64_gen -fsycl-device-code-split=off main.o other.o -Xs"
            ),
        );
        command
            .arg(format!("-device {device}"))
            .env("LD_LIBRARY_PATH", build.path(""));
        command
    };
    for version in [1, 2] {
        make(&format!("-DVERSION={version} -shared -o libigc.so.1"));
        assert_eq!(
            [(); 2].map(|()| misses(&build, &mut command("--jobs=2", "pvc"))[2]),
            [1, 0]
        );
        assert!(
            memchr::memmem::find(&program(&build), format!("compiler {version}").as_bytes())
                .is_some()
        );
    }
    assert_eq!(
        misses(&build, &mut command("--driver-jobs", "pvc")),
        [0, 0, 0]
    );
    assert_eq!(misses(&build, &mut command("--jobs=2", "dg2"))[2], 1);
    assert_eq!(
        misses(&build, command("--jobs=2", "pvc").env("IGC_Flag", "1"))[2],
        1
    );
    for own in ["--jobs=2", "--driver-jobs"] {
        assert_eq!(
            succeed(&mut command(own, "pvc")).stdout,
            "Build succeeded.\n"
        );
    }
}

#[test]
fn a_script_in_a_tools_place_is_never_cached() {
    let build = Build::with_two_units();
    replace_tool(&build, "llvm-spirv", r#"echo >> calls; exec "$real" "$@""#);
    for own in ["--jobs=2", "--jobs=2", "--driver-jobs"] {
        succeed(&mut exec(&build, &format!("{own} {JIT} -Btools")));
    }
    assert_eq!(fs::read(build.path("calls")).unwrap().len(), 6);
    assert_eq!(
        statistics(&build)["reasons"]["a wrapped object was not cached, as llvm-spirv is a script"],
        2
    );
}

#[test]
fn a_damaged_entry_is_a_miss() {
    let build = Build::with_two_units();
    succeed(&mut exec(&build, JIT));
    let good = program(&build);
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.truncate(bytes.len() - 1),
        Vec::clear,
        |bytes| bytes[7] += 1,
        |bytes| *bytes.last_mut().unwrap() ^= 1,
    ];
    for damage in damages {
        for file in entries(&build) {
            let mut bytes = fs::read(&file).unwrap();
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
        assert_eq!(misses(&build, &mut exec(&build, JIT)), [1, 2, 0]);
        assert!(program(&build) == good);
    }
    fs::File::options()
        .append(true)
        .open(build.path("cache/device-post-link-counts.json"))
        .unwrap()
        .write_all(b"x")
        .unwrap();
    assert_eq!(succeed(&mut exec(&build, JIT)).stderr, "");
    assert_eq!(statistics(&build)["lookups"]["wrapped object"]["hits"], 1);
}

#[test]
fn links_share_a_folder_and_may_be_killed() {
    let build = Build::with_two_units();
    succeed(build.icpx(&[]).args(JIT.split(' ').skip(1)));
    let good = program(&build);
    // So small a cache drops entries while others read them.
    let start = |number: u64| {
        let line = format!(
            "--cache-size=16K {}{JIT} -o {number}.out",
            if number % 3 == 2 {
                "--driver-jobs "
            } else {
                ""
            }
        );
        exec(&build, &line)
            .process_group(0)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for number in 0..8 {
        let mut victim = start(number);
        std::thread::sleep(Duration::from_millis(100 + 90 * number));
        testkit::run(Command::new("bash").args(["-c", &format!("kill -KILL -- -{}", victim.id())]));
        victim.wait().unwrap();
    }
    for (number, child) in Vec::from_iter((0..6).map(start)).into_iter().enumerate() {
        let ran = child.wait_with_output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
        assert!(fs::read(build.path(&format!("{number}.out"))).unwrap() == good);
    }
    let all = statistics(&build);
    assert!(
        all["bytes"]
            .as_u64()
            .is_some_and(|bytes| (1..=16 << 10).contains(&bytes)),
        "{all}"
    );
    succeed(build.command(TOOL).args(["cache", "clear", "cache"]));
    assert_eq!(statistics(&build)["entries"], 0);
}

#[test]
fn a_cache_that_cannot_be_written_is_one_warning() {
    for is_full in [false, true] {
        for own in ["--jobs=2", "--driver-jobs"] {
            let build = Build::with_two_units();
            let setup = if is_full {
                "mkdir cache; for n in $(seq 0 255); do ln -s /dev/full cache/$(printf %02x $n); done"
            } else {
                "touch cache"
            };
            succeed(build.command("sh").args(["-c", setup]));
            let ran = succeed(&mut exec(&build, &format!("{own} {JIT}")));
            assert!(
                ran.stderr.lines().count() == 1
                    && ran.stderr.contains("warning: cannot write to the cache"),
                "{ran}"
            );
            build.assert_ok();
        }
    }
}

#[test]
fn with_stable_images_an_edit_leaves_other_units_alone() {
    let build = Build::new();
    for (name, edit) in [("old.o", "-DOLD"), ("new.o", "-DEDITED")] {
        fs::copy(
            object(
                &input("icpx/edits.cpp"),
                &["-fsycl", "-O2", "-DUNIT=1", edit],
            ),
            build.path(name),
        )
        .unwrap();
    }
    fs::copy(input("icpx/edits.cpp"), build.path("main.cpp")).unwrap();
    let compile = || succeed(&mut exec(&build, "icpx -fsycl -O2 -c main.cpp -o main.o"));
    let link = |own: &str, objects: &str| {
        let misses = misses(
            &build,
            &mut exec(&build, &format!("{own} icpx -fsycl {objects}")),
        );
        build.assert_ok();
        misses[1]
    };
    compile();
    assert_eq!(
        [
            link("--jobs=2", "old.o main.o"),
            link("--jobs=2", "new.o main.o")
        ],
        [2, 2]
    );
    assert_eq!(
        [
            link("--stable-images", "old.o main.o"),
            link("--stable-images", "new.o main.o")
        ],
        [2, 1]
    );
    assert_eq!(link("--stable-images", "main.o new.o"), 0);
    compile();
    assert_eq!(link("--stable-images", "main.o new.o"), 0);
}

#[test]
fn a_checkout_elsewhere_hits() {
    let build = Build::new();
    let translations = ["one", "other"].map(|name| {
        let checkout = build.path(name);
        fs::create_dir(&checkout).unwrap();
        fs::copy(input("icpx/edits.cpp"), checkout.join("main.cpp")).unwrap();
        let at = checkout.display();
        let compile =
            format!("icpx -fsycl -O2 -g -ffile-prefix-map={at}=. -c {at}/main.cpp -o main.o");
        succeed(exec(&build, &compile).current_dir(&checkout));
        let link = format!("--stable-images icpx -fsycl -O2 -g -fsycl-link {at}/main.o");
        misses(&build, &mut exec(&build, &link))[1]
    });
    assert_eq!(translations, [1, 0]);
}
