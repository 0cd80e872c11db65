//! `exec nvcc`, for CUDA 12 and 13, and the rewriter on what Triton writes. No LLVM takes part, so one build runs them.
#![cfg(feature = "llvm21")]

mod builds;
mod libraries;
mod rewriter;

use std::fs;
use std::process::Command;

use serde_json::Value;
use testkit::{Ran, TempDir, nvcc};

const TOOL: &str = env!("CARGO_BIN_EXE_device-post-link");

const KERNEL: &str = "__global__ void poke(float *p, int i) { p[i] = 1; }\nvoid launch(float *p) { poke<<<1, 1>>>(p, 1); }\n";
const MAIN: &str =
    "void launch(float *);\nint main(int count, char **) { if (count > 1) launch(0); }\n";

/// A folder with `kernel.cu` and `main.cpp`, whose path has a space.
struct Project {
    folder: TempDir,
    major: u32,
}

impl Project {
    fn new(major: u32) -> Self {
        let project = Self {
            folder: tempfile::Builder::new()
                .prefix("dpl test")
                .tempdir()
                .unwrap(),
            major,
        };
        project.write("kernel.cu", KERNEL);
        project.write("main.cpp", MAIN);
        project
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join(name)).unwrap()).into_owned()
    }

    fn has(&self, name: &str) -> bool {
        self.folder.path().join(name).exists()
    }

    /// In the script, `checked` is `exec --sanitize=bounds`, and `nvcc` is on `PATH`.
    fn try_to(&self, script: &str) -> Ran {
        let nvcc = nvcc(self.major);
        let mut command = Command::new("bash");
        command
            .current_dir(&self.folder)
            .env("TOOL", TOOL)
            .env("BIN", nvcc.parent().unwrap())
            .env("ROOT", testkit::root());
        command
            .env("LIB", nvcc.parent().unwrap().with_file_name("lib64"))
            .env("CACHE", testkit::cached(""));
        testkit::run(command.arg("-ec").arg(format!(
            "PATH=$BIN:$PATH; checked() {{ \"$TOOL\" exec --sanitize=bounds \"$@\"; }}\n{script}"
        )))
    }

    #[track_caller]
    fn run(&self, script: &str) -> Ran {
        let ran = self.try_to(script);
        assert_eq!(ran.code, 0, "CUDA {}: {script}\n{ran}", self.major);
        ran
    }

    #[track_caller]
    fn assert_refused(&self, script: &str, cause: &str) {
        let ran = self.try_to(script);
        assert!(
            ran.code != 0 && ran.stderr.contains(cause),
            "{script}\n{ran}"
        );
    }

    /// Requires a file to verify, to have the loader, and to have a twin and checks in each image with kernels. Gives those.
    #[track_caller]
    fn checked_images(&self, file: &str) -> Vec<Value> {
        let ran = self.run(&format!(
            "\"$TOOL\" verify {file} >&2; \"$TOOL\" inspect --json {file}"
        ));
        let json: Value = serde_json::from_str(&ran.stdout).unwrap();
        let unit = &json["files"][0]["units"][0];
        let mut images = unit["images"].as_array().unwrap().clone();
        images.retain(|image| image["kernels"][0].is_object());
        assert!(
            unit["sanitizer_loader"] == true && !images.is_empty(),
            "{ran}"
        );
        for image in &images {
            assert!(
                image["sanitized"] == true && image["accesses"]["checked"].as_u64() > Some(0),
                "{image}"
            );
        }
        assert!(
            self.run(&format!(
                "\"$CACHE/cuda/bin/cuobjdump\" -symbols -ptx {file}"
            ))
            .stdout
            .contains("__devsan_bounded_")
        );
        images
    }
}
