//! Damaged, foreign and oddly saved files.

use crate::clang::Target;
use crate::support::{Folder, TOOL, assert_fails, list};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use testkit::{Ran, Rng};

/// Runs the tool with 4 GiB of address space.
fn capped(folder: &Folder, args: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 4194304 && exec \"$0\" \"$@\"", TOOL]);
    testkit::run(&mut folder.prepare(shell, args))
}

/// A folder with one sound file of each kind, and their names.
fn sound_files() -> (Folder, Vec<&'static str>) {
    let folder = Folder::for_openmp(Target::Nvptx);
    let ir = folder.linked_ir(Target::Nvptx, "main.c table.c");
    folder.images(Target::Nvptx, &ir);
    folder.cuda(
        "fatbinary",
        "-64 --create image.fatbin --compress-all --image3=kind=elf,sm=90,file=image.cubin",
    );
    folder.llvm(
        "llvm-offload-binary",
        "-o image.bin --image=file=image.cubin,kind=openmp,triple=nvptx64",
    );
    folder.llvm("llvm-ar", "rc image.a image.cubin");
    (
        folder,
        vec![
            "image.bc",
            "image.cubin",
            "image.fatbin",
            "image.bin",
            "image.a",
            "with-ir",
        ],
    )
}

#[test]
fn cut_and_damaged_files_end_in_a_message() {
    let (folder, files) = sound_files();
    let mut rng = Rng::new(0x5EED, 0);
    for file in files {
        let sound = folder.read(file);
        for length in [9, sound.len() / 3, sound.len() - 9] {
            folder.write("cut", &sound[..length]);
            for command in ["verify cut", "inspect cut"] {
                assert_fails(&capped(&folder, command), &["cut: ", "damaged"]);
            }
        }
        let names: Vec<_> = (0..40).map(|index| format!("damaged-{index}")).collect();
        for name in &names {
            let mut bytes = sound.clone();
            (0..8).for_each(|_| bytes[rng.below(sound.len())] = rng.below(256) as u8);
            folder.write(name, bytes);
        }
        // Whatever becomes of each, the sound file after them is still checked.
        let ran = capped(
            &folder,
            &format!("verify --json {} {file}", names.join(" ")),
        );
        assert!(ran.code <= 1 && !ran.stderr.contains("panicked"), "{ran}");
        let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        assert!(
            list(&report["checked"]).last().unwrap()["file"]
                .as_str()
                .unwrap()
                .starts_with(file)
        );
    }
}

#[test]
fn foreign_files_are_named_and_checking_nothing_fails() {
    let folder = Folder::with(&["openmp/main.c", "verify/padded.ll"]);
    folder.write("empty", "");
    folder.write("native", "CTNI and then machine code");
    for file in ["main.c", "empty", "missing", "tmp", "/dev/zero"] {
        assert_fails(
            &capped(&folder, &format!("verify {file}")),
            &[&format!("{file}: ")],
        );
        assert_fails(
            &capped(&folder, &format!("inspect {file}")),
            &[&format!("{file}: ")],
        );
    }
    assert_fails(
        &folder.tool("verify native"),
        &["unchecked: native", "INTC", "nothing was checked"],
    );
    let report = folder.json("verify", "native padded.ll", 0);
    assert_eq!(
        (
            list(&report["checked"]).len(),
            list(&report["unchecked"]).len()
        ),
        (1, 1)
    );
    assert_fails(&folder.tool("verify"), &["FILE"]);
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let (folder, _) = sound_files();
    folder.write("image.prop", "[SYCL/misc properties]\noptLevel=1|2\n");
    for file in ["image.ll", "image.ptx", "image.prop"] {
        let clean = folder.json("inspect", file, 0).to_string();
        let saved = format!("\u{feff}{}", folder.text(file).replace('\n', "\r\n"));
        let (before, after) = (folder.read(file).len(), saved.len());
        folder.write(file, saved);
        let expected = clean.replace(&format!("\"size\":{before}"), &format!("\"size\":{after}"));
        assert_eq!(folder.json("inspect", file, 0).to_string(), expected);
    }
}

#[test]
fn odd_names_are_escaped() {
    let folder = Folder::with(&[]);
    let file = OsStr::from_bytes(b"caf\xE9 \"x\".ll");
    let ir = "target triple = \"nvptx64\"\ndefine ptx_kernel void @\"__omp_offloading_a\\0Aok: \\22\\1B\"() { ret void }";
    std::fs::write(folder.path("").join(file), ir).unwrap();
    let run = |args| testkit::run(folder.prepare(Command::new(TOOL), args).arg(file));
    assert_fails(
        &run("verify"),
        &["__omp_offloading_a\\nok: \"\\u{1b}_kernel_environment"],
    );
    assert!(
        run("inspect")
            .stdout
            .contains("kernel __omp_offloading_a\\nok")
    );
    let report: serde_json::Value = serde_json::from_str(&run("verify --json").stdout).unwrap();
    assert_eq!(
        report["faults"][1]["kernel"],
        "__omp_offloading_a\nok: \"\x1B"
    );
}

#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::with(&["verify/padded.ll"]);
    for command in ["verify padded.ll", "inspect padded.ll"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        assert_fails(
            &testkit::run(folder.prepare(Command::new(TOOL), command).stdout(full)),
            &["cannot write"],
        );
    }
}

#[test]
fn a_zstd_bomb_that_states_no_size_meets_the_limit() {
    let folder = Folder::with(&[]);
    // A window of 2 TiB, and 12 GiB in blocks that each repeat one byte.
    let (header, block) = (b"\x28\xB5\x2F\xFD\x00\xF8", b"\x02\x00\x10x");
    folder.write("bomb", [&header[..], &block.repeat(100_000)].concat());
    assert_fails(
        &capped(&folder, "verify bomb"),
        &["bomb: ", "over 1 GiB, the limit"],
    );
}
