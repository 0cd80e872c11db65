//! Builds the fakes and programs of `test-inputs/runtime/` in a scratch folder, and runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use runtime_abi::layer::LAYER_FILE;
use runtime_abi::sanitizer::{Access, Catalog, Location, Object, Site, Space};
use serde_json::Value;
use testkit::Ran;

pub const WARNING: &str = "DeviceSanitizer: warning";

/// How a file is linked: as by `exec --sanitize=bounds`, or by `exec --trace`.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Sanitize,
    Trace,
}

/// A folder with the fake driver in `lib/`.
pub struct Bench {
    folder: tempfile::TempDir,
}

impl Bench {
    pub fn new() -> Self {
        let bench = Self {
            folder: testkit::scratch(),
        };
        let bytes: String = catalog()
            .encode()
            .iter()
            .map(|byte| format!("{byte},"))
            .collect();
        fs::write(bench.path("catalog.inc"), bytes).unwrap();
        bench.compile(
            "lib/libcuda.so.1",
            &["fake_driver.c", "fake_memory.c"],
            &["-shared", "-Wl,-soname,libcuda.so.1"],
        );
        bench.compile("hide.so", &["hide_installed.c"], &["-shared"]);
        bench.compile(
            "cudart.o",
            &["fake_cudart.c"],
            &["-c", "-fvisibility=hidden"],
        );
        bench
    }

    /// A bench with `program`, which holds a sanitized image.
    pub fn with_program() -> Self {
        let bench = Self::new();
        bench.program(Link::Sanitize, &[]);
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Compiles sources of `test-inputs/runtime/`.
    pub fn compile(&self, output: &str, sources: &[&str], flags: &[&str]) {
        testkit::succeed(self.compiler(output, sources).args(flags));
    }

    fn compiler(&self, output: &str, sources: &[&str]) -> Command {
        fs::create_dir_all(self.path(output).parent().unwrap()).unwrap();
        let mut command = Command::new("cc");
        command
            .current_dir(self.path(""))
            .args(["-fPIC", "-I.", "-o", output, "-I"]);
        command.arg(testkit::root().join("runtime-abi/include"));
        command.args(
            sources
                .iter()
                .map(|source| testkit::input("runtime").join(source)),
        );
        command
    }

    /// Compiles them, and links them with a loader.
    pub fn link(&self, output: &str, sources: &[&str], link: Link, flags: &[&str]) {
        let loader = device_sanitizer_loader::object(&layer(), link == Link::Sanitize).unwrap();
        fs::write(self.path("loader.o"), loader).unwrap();
        let loader = device_sanitizer_loader::link_args(Path::new("loader.o"));
        testkit::succeed(self.compiler(output, sources).args(flags).args(loader));
    }

    /// Builds `program`, with an image, a static runtime and a loader.
    pub fn program(&self, link: Link, flags: &[&str]) {
        self.link(
            "program",
            &["script.c", "fake_image.c"],
            link,
            &[&["cudart.o"], flags].concat(),
        );
    }

    /// Builds `program` with no loader and no runtime.
    pub fn bare_program(&self) {
        self.compile("program", &["script.c"], &["-ldl", "-lpthread"]);
    }

    /// Builds `lib/<name>`, with an image, a static runtime and a loader of its own.
    pub fn library(&self, name: &str) {
        self.link(
            &format!("lib/{name}"),
            &["fake_image.c"],
            Link::Sanitize,
            &["-shared", "cudart.o"],
        );
    }

    /// Builds the fake CUPTI.
    pub fn cupti(&self, output: &str, flags: &[&str]) {
        let headers = testkit::cached("cupti-12/targets/x86_64-linux/include");
        let mut compiler = self.compiler(output, &["fake_cupti.c"]);
        testkit::succeed(compiler.arg("-shared").arg("-I").arg(headers).args(flags));
    }

    /// `program` with these options and steps, in an environment that holds nothing else.
    pub fn command(&self, options: &str, steps: &str) -> Command {
        let mut command = Command::new(self.path("program"));
        command
            .current_dir(self.path(""))
            .args(steps.split_whitespace())
            .env_clear();
        command
            .env("LD_PRELOAD", self.path("hide.so"))
            .env("BENCH", self.path(""));
        command
            .env("LD_LIBRARY_PATH", self.path("lib"))
            .env("DEVSAN_OPTIONS", options);
        command
    }

    pub fn run(&self, options: &str, steps: &str) -> Ran {
        testkit::run(&mut self.command(options, steps))
    }

    /// The events of one category in `trace.json`.
    pub fn events(&self, category: &str) -> Vec<Value> {
        testkit::sanitizer::events(self.folder.path(), category)
    }
}

pub fn layer() -> PathBuf {
    testkit::artifact(LAYER_FILE)
}

fn catalog() -> Catalog {
    let at = |line| Location {
        file: "fake.cu".into(),
        line,
        column: 0,
    };
    let site = |key: u32| {
        (
            key.into(),
            Site {
                access: Access::Write,
                function: "_Z3putl".into(),
                location: at(10 + key),
            },
        )
    };
    let table = Object {
        name: "_ZN2ns5tableE".into(),
        space: Space::Global,
        declared: at(3),
    };
    Catalog {
        sites: (1..=64).map(site).collect(),
        objects: [(7, table)].into(),
        kernels: vec!["_Z4pokel".into()],
        ..Catalog::default()
    }
}
