//! The README's commands work as they are written.

use std::fs;
use std::os::unix::fs::symlink;

use testkit::sanitizer::REPORT;
use testkit::{cached, input, llvm_prefix, oneapi, root, run, scratch, succeed};

/// The lines of the README's shell examples that start with `program`, without their comments.
fn commands(program: &str) -> Vec<String> {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let examples = readme
        .split("```")
        .filter_map(|block| block.strip_prefix("sh\n"));
    let lines = examples
        .flat_map(str::lines)
        .filter(|line| line.starts_with(program));
    lines
        .map(|line| line.split(" #").next().unwrap().trim().to_owned())
        .collect()
}

#[test]
fn ci_runs_the_cargo_commands() {
    let ci = fs::read_to_string(root().join(".ci/run")).unwrap();
    let mut commands = commands("cargo ");
    // The tests of the installs run that one.
    commands.retain(|command| command != "cargo xtask dist");
    assert!(commands.len() >= 2);
    for command in commands {
        assert!(
            ci.lines().any(|line| line == command),
            "CI does not run `{command}`"
        );
    }
}

#[test]
fn the_compiler_commands_build_programs() {
    let folder = scratch();
    for (name, file) in [
        ("device-post-link", testkit::tool(21)),
        ("app.cpp", input("sycl/device_globals.cpp")),
        ("app.c", input("install/overflow.c")),
        ("app.cu", input("install/overflow.cu")),
    ] {
        symlink(file, folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("train.py"), "").unwrap();
    let shell = |line: &str| {
        let mut shell = oneapi::command("sh");
        shell
            .env(
                "DEVICE_POST_LINK_KERNEL_CACHE",
                folder.path().join("kernels"),
            )
            .env("CLANG", llvm_prefix(22))
            .env("CUDA", cached("cuda"))
            .current_dir(folder.path());
        let environment = r#"export PATH="$PWD:$CLANG/bin:$CUDA/bin:$PATH" LIBRARY_PATH="$CUDA/lib64" LD_LIBRARY_PATH="$CLANG/lib:$LD_LIBRARY_PATH""#;
        shell.arg("-c").arg(format!("{environment}; {line}"));
        shell
    };

    let commands = commands("device-post-link ");
    assert!(commands.len() >= 3);
    for command in commands {
        succeed(&mut shell(&command));
        if command.contains("app.cpp ") {
            assert_eq!(succeed(&mut shell("./app")).stdout, "ok\n");
        } else if command.contains("app.c ") {
            let ran = run(&mut shell("./app"));
            assert!(ran.stderr.contains(REPORT), "{ran}");
        } else if command.contains("app.cu ") {
            // There may be no GPU to run it on.
            let shown = succeed(&mut shell("device-post-link inspect app"));
            assert!(
                shown.stdout.contains("sm_90") && shown.stdout.contains("overflow"),
                "{shown}"
            );
        }
    }
}
