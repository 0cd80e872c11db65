//! The ways to install: the tarball, the wheel, and `cargo install`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use testkit::sanitizer::REPORT;
use testkit::{TempDir, cached, input, llvm_tool, oneapi, run, scratch, succeed};

/// All that a program may need from a machine with no LLVM.
const SYSTEM_LIBRARIES: [&str; 6] = [
    "libc.so",
    "libm.so",
    "libdl.so",
    "libpthread.so",
    "libgcc_s.so",
    "ld-linux",
];

/// `program`, in `folder`, with no variable that could lead to the checkout or the tool cache.
fn isolated(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .current_dir(folder);
    command
}

/// The post-link step pads and splits, and `verify` and `inspect` read the result.
fn assert_does_the_main_job(tool: &Path, module: &Path) {
    let folder = scratch();
    let call = || isolated(tool, folder.path());
    succeed(
        call()
            .args([
                "--sanitize=redzones",
                "-split=kernel",
                "-properties",
                "-o",
                "a.table",
            ])
            .arg(module),
    );
    succeed(call().args(["verify", "a_0.bc"]));
    let shown = succeed(call().args(["inspect", "a.table"]));
    assert!(
        shown.stdout.contains("a_1.bc") && shown.stdout.contains("redzone"),
        "{shown}"
    );
}

/// Builds an OpenMP program with a bug, with checks, for the host device.
fn build_with_checks(tool: &Path, folder: &Path) -> Command {
    let mut command = isolated(tool, folder);
    command
        .args(["exec", "--sanitize=bounds"])
        .arg(llvm_tool(22, "clang"));
    command
        .args(["-fopenmp", "-fopenmp-targets=x86_64-pc-linux-gnu"])
        .arg(input("install/overflow.c"));
    command.arg(format!(
        "-Wl,-rpath,{}/lib",
        testkit::llvm_prefix(22).display()
    ));
    command
}

/// The file of `cargo xtask dist` whose name ends so.
fn packed(ending: &str) -> PathBuf {
    static OUTPUT: LazyLock<PathBuf> = LazyLock::new(|| {
        let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dist");
        _ = fs::remove_dir_all(&output);
        succeed(
            Command::new(env!("CARGO_BIN_EXE_xtask"))
                .args(["dist", "--dev", "--output"])
                .arg(&output),
        );
        output
    });
    let mut files = fs::read_dir(&*OUTPUT)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    files
        .find(|file| file.to_string_lossy().ends_with(ending))
        .unwrap()
}

fn unpack_the_tarball(place: &Path) -> PathBuf {
    let tarball = packed(".tar.gz");
    fs::create_dir(place).unwrap();
    succeed(
        Command::new("tar")
            .arg("-xf")
            .arg(tarball)
            .current_dir(place),
    );
    place.join("device-post-link")
}

#[test]
fn the_tarball_works_wherever_it_is_unpacked() {
    let folder = scratch();
    let root = unpack_the_tarball(&folder.path().join("any wheré"));
    // A link from elsewhere must lead back to the installation.
    let tool = folder.path().join("device-post-link");
    std::os::unix::fs::symlink(root.join("bin/device-post-link"), &tool).unwrap();

    for file in [
        "bin/device-post-link",
        "bin/device-post-link-llvm22",
        "lib/libdevice_sanitizer_layer.so",
    ] {
        let dynamic = succeed(
            Command::new("readelf")
                .arg("--dynamic")
                .arg(root.join(file)),
        )
        .stdout;
        let needed: Vec<_> = dynamic
            .lines()
            .filter(|line| line.contains("(NEEDED)"))
            .collect();
        let is_system = |line: &&str| SYSTEM_LIBRARIES.iter().any(|name| line.contains(name));
        assert!(
            !needed.is_empty() && needed.iter().all(is_system) && !dynamic.contains("PATH)"),
            "{file}: {dynamic}"
        );
    }

    for major in [21, 22] {
        let bitcode = folder.path().join("demo.bc");
        succeed(
            Command::new(llvm_tool(major, "llvm-as"))
                .arg(input("demo.ll"))
                .arg("-o")
                .arg(&bitcode),
        );
        assert_does_the_main_job(&tool, &bitcode);
    }

    succeed(&mut build_with_checks(&tool, folder.path()));
    let program = folder.path().join("a.out");
    let ran = run(&mut isolated(&program, folder.path()));
    assert!(ran.code != 0 && ran.stderr.contains(REPORT), "{ran}");
    let layer = root.join("lib/libdevice_sanitizer_layer.so");
    assert!(String::from_utf8_lossy(&fs::read(program).unwrap()).contains(layer.to_str().unwrap()));

    for (file, expected) in [
        ("include/device_sanitizer.h", "#include"),
        ("LICENSE", "LLVM Exceptions"),
        ("share/man/man1/device-post-link.1", "sanitize"),
        ("share/man/man1/device-post-link-exec.1", "COMPILER"),
        ("share/zsh/site-functions/_device-post-link", "--sanitize"),
        (
            "share/fish/vendor_completions.d/device-post-link.fish",
            "sanitize",
        ),
    ] {
        assert!(
            fs::read_to_string(root.join(file))
                .unwrap()
                .contains(expected),
            "{file}"
        );
    }
    let complete = r#". "$0"; COMP_WORDS=(device-post-link verify --js); COMP_CWORD=2
                      $(complete -p device-post-link | sed -E 's/.*-F ([^ ]+).*/\1/') device-post-link --js verify
                      echo "${COMPREPLY[@]}""#;
    let completions = root.join("share/bash-completion/completions/device-post-link.bash");
    assert_eq!(
        succeed(Command::new("bash").args(["-c", complete]).arg(completions)).stdout,
        "--json\n"
    );
    let hooked = succeed(
        isolated(
            &root.join("libexec/device-post-link/sycl-post-link"),
            folder.path(),
        )
        .arg("--version"),
    );
    assert!(hooked.stdout.contains("device-post-link"), "{hooked}");
}

fn environment_with_the_wheel() -> TempDir {
    let folder = scratch();
    succeed(
        Command::new("python3")
            .args(["-m", "venv"])
            .arg(folder.path()),
    );
    succeed(
        Command::new(folder.path().join("bin/pip"))
            .args(["install", "--no-index"])
            .arg(packed(".whl")),
    );
    folder
}

#[test]
fn the_wheel_serves_the_pages_for_newcomers() {
    let environment = environment_with_the_wheel();
    let (tool, folder) = (environment.path().join("bin/device-post-link"), scratch());
    let name = packed(".whl").display().to_string();
    assert!(name.contains("-py3-none-manylinux_2_"), "{name}");
    let ran = succeed(
        isolated(&tool, folder.path())
            .env("HOME", folder.path())
            .args(["run", "--sanitize=bounds", "true"]),
    );
    assert!(ran.stderr.contains("0 checked"), "{ran}");
    succeed(
        Command::new(llvm_tool(21, "llvm-as"))
            .arg(input("demo.ll"))
            .arg("-o")
            .arg(folder.path().join("a.bc")),
    );
    assert_does_the_main_job(
        &tool.with_file_name("device-post-link-llvm22"),
        &folder.path().join("a.bc"),
    );

    let tools = r#"export PATH="$WHEEL/bin:$CLANG/bin:$CUDA/bin:$PATH" LD_LIBRARY_PATH="$CLANG/lib:$LD_LIBRARY_PATH""#;
    for page in ["start-cuda", "start-openmp", "start-sycl", "testing"] {
        let mut shell = if page == "start-sycl" {
            oneapi::command("sh")
        } else {
            Command::new("sh")
        };
        shell
            .env("WHEEL", environment.path())
            .env("CLANG", testkit::llvm_prefix(22))
            .env("CUDA", cached("cuda-13/nvidia/cu13"));
        shell
            .env("PYTHONPATH", cached("pytest"))
            .current_dir(testkit::root());
        succeed(
            shell
                .arg("-c")
                .arg(format!("{tools}; python3 xtask/follow.py docs/{page}.md")),
        );
    }

    succeed(Command::new(environment.path().join("bin/pip")).args([
        "uninstall",
        "--yes",
        "device-post-link",
    ]));
    assert!(
        !tool.exists()
            && !environment
                .path()
                .join("lib/libdevice_sanitizer_layer.so")
                .exists()
    );
}

#[test]
fn a_page_that_is_wrong_is_not_followed() {
    let folder = scratch();
    for (block, fault) in [
        ("$ echo a; echo b\nb\na", "did not print: a"),
        ("$ false", "exit status is 1"),
        ("$ echo ERROR\nERROR", "exit status is 0"),
    ] {
        let page = folder.path().join("page.md");
        fs::write(&page, format!("```console\n{block}\n```\n")).unwrap();
        let ran = run(Command::new("python3")
            .arg(testkit::root().join("xtask/follow.py"))
            .arg(page));
        assert!(ran.code == 1 && ran.stdout.contains(fault), "{ran}");
    }
}

/// This installs the last commit, not the working tree.
#[test]
fn cargo_install_gives_the_one_program() {
    let folder = scratch();
    let mut install = Command::new(env!("CARGO"));
    install
        .args(["install", "--debug", "--locked", "--git"])
        .arg(format!("file://{}", testkit::root().display()));
    install
        .arg("--root")
        .arg(folder.path())
        .arg("device-post-link");
    // A build folder shared with this checkout would mix up the two copies of each package.
    succeed(install.env("CARGO_TARGET_DIR", folder.path().join("target")));

    let tool = folder.path().join("bin/device-post-link");
    assert_does_the_main_job(&tool, &input("demo.ll"));
    let ran = run(&mut build_with_checks(&tool, folder.path()));
    assert!(ran.code == 1 && ran.stderr.contains("tarball"), "{ran}");
}
