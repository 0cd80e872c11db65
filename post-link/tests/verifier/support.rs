//! A scratch folder in which commands run.

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;
use testkit::Ran;

pub const TOOL: &str = env!("CARGO_BIN_EXE_device-post-link");

pub struct Folder(TempDir);

impl Folder {
    /// A folder with copies of some test inputs, and a `tmp` for temporary files.
    pub fn with(inputs: &[&str]) -> Self {
        let folder = Self(testkit::scratch());
        fs::create_dir(folder.path("tmp")).unwrap();
        for input in inputs {
            let name = input.rsplit('/').next().unwrap();
            fs::copy(testkit::input(input), folder.path(name)).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Replaces every occurrence of some bytes by as many others.
    pub fn patch(&self, name: &str, old: &str, new: &str) {
        let mut bytes = self.read(name);
        let places: Vec<_> = memchr::memmem::find_iter(&bytes, old).collect();
        assert!(!places.is_empty(), "{name} has no {old}");
        for place in places {
            bytes[place..place + old.len()].copy_from_slice(new.as_bytes());
        }
        self.write(name, bytes);
    }

    /// Makes `command` run here, with more arguments, which spaces separate.
    pub fn prepare(&self, mut command: Command, args: &str) -> Command {
        command
            .args(args.split_whitespace())
            .current_dir(self.0.path())
            .env("TMPDIR", self.path("tmp"));
        command
    }

    pub fn tool(&self, args: &str) -> Ran {
        testkit::run(&mut self.prepare(Command::new(TOOL), args))
    }

    /// Runs one of LLVM 22's programs, which must succeed.
    #[track_caller]
    pub fn llvm(&self, program: &str, args: &str) {
        testkit::succeed(&mut self.prepare(Command::new(testkit::llvm_tool(22, program)), args));
    }

    /// What `verify` or `inspect` prints as JSON, when it exits with `code`.
    #[track_caller]
    pub fn json(&self, command: &str, args: &str, code: i32) -> Value {
        let ran = self.tool(&format!("{command} --json {args}"));
        assert_eq!(ran.code, code, "{command} {args}\n{ran}");
        serde_json::from_str(&ran.stdout).unwrap()
    }

    /// Asserts that `verify` passes, with so many images checked and none unchecked.
    #[track_caller]
    pub fn assert_passes(&self, args: &str, images: usize) {
        let report = self.json("verify", args, 0);
        assert_eq!(list(&report["checked"]).len(), images, "{report:#}");
        assert!(list(&report["unchecked"]).is_empty(), "{report:#}");
    }

    /// Asserts that `verify` finds just these faults, each a rule and a symbol.
    #[track_caller]
    pub fn assert_faults(&self, args: &str, expected: &[(&str, &str)]) {
        let report = self.json("verify", args, 1);
        let faults = list(&report["faults"]).iter();
        let found: Vec<_> = faults
            .map(|fault| (text(&fault["rule"]), text(&fault["symbol"])))
            .collect();
        assert_eq!(found, expected, "{report:#}");
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Asserts an exit with 1 and a message that has all these parts.
#[track_caller]
pub fn assert_fails(ran: &Ran, parts: &[&str]) {
    assert_eq!(ran.code, 1, "{ran}");
    for part in parts {
        assert!(ran.stderr.contains(part), "no {part:?} in\n{ran}");
    }
}
