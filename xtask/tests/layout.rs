//! Dependencies run one way, as `docs/architecture.md` says, and unsafe code stays in its modules.

mod modules;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use modules::Crate;
use serde_json::Value;
use testkit::{root, succeed};

/// Each folder of crates, with the other such folders that its crates may use.
const MAY_USE: [(&str, &[&str]); 5] = [
    ("runtime-abi", &[]),
    ("runtime", &["runtime-abi"]),
    ("pass", &["runtime-abi"]),
    ("post-link/container", &["runtime-abi", "pass/ptx"]),
    ("post-link", &["runtime-abi", "runtime/loader", "pass"]),
];

/// The modules of the bounds pass. Each may use only those before it.
const STAGES: [&str; 8] = [
    "base", "find", "trace", "plan", "emit", "tables", "early", "image",
];

const MAY_BE_UNSAFE: [&str; 13] = [
    "pass/llvm/src",
    "pass/plugin/src/ffi.rs",
    "pass/src/bounds/base/last_words.rs",
    "post-link/src/process/signals.rs",
    "post-link/src/process/sys.rs",
    "runtime/layer/src/adapters",
    "runtime/layer/src/interface.rs",
    "runtime/layer/src/core/mirror.rs",
    "runtime/layer/src/core/sink.rs",
    "runtime/layer/src/system",
    "runtime/layer/src/tracer/cupti",
    "runtime/stand-in/src",
    "xtask/bench/src/sys.rs",
];

fn relative(path: &Path) -> PathBuf {
    path.strip_prefix(root()).unwrap().to_owned()
}

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["metadata", "--no-deps", "--format-version=1"])
        .current_dir(root());
    let metadata: Value = serde_json::from_str(&succeed(&mut cargo).stdout).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

/// Each crate's folder, with those of the workspace's crates that it needs outside its tests.
fn crates() -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let describe = |package: &Value| {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        let needed = package["dependencies"].as_array().unwrap().iter();
        let needed = needed
            .filter(|dependency| dependency["kind"] != "dev")
            .filter_map(|dependency| Some(relative(dependency["path"].as_str()?.as_ref())));
        (relative(manifest.parent().unwrap()), needed.collect())
    };
    packages().iter().map(describe).collect()
}

/// The Rust files below a folder, if it exists, with their text.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root().join(folder)).into_iter().flatten() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push((relative(&path), fs::read_to_string(path).unwrap()));
        }
    }
    found
}

#[test]
fn a_crate_uses_only_the_folders_that_it_may() {
    let crates = crates();
    assert!(crates[Path::new("post-link")].contains(&"pass".into()));
    for (folder, needed) in crates {
        let Some((own, allowed)) = MAY_USE.iter().find(|(own, _)| folder.starts_with(own)) else {
            assert!(
                folder.starts_with("xtask") || folder == Path::new("fuzz"),
                "{folder:?}"
            );
            continue;
        };
        for used in needed {
            let may = allowed
                .iter()
                .chain([own])
                .any(|allowed| used.starts_with(allowed));
            assert!(may, "{folder:?} uses {used:?}");
        }
    }
}

#[test]
fn no_modules_use_each_other_at_any_depth() {
    let (mut edges, mut circles) = (0, Vec::new());
    for package in packages() {
        for target in package["targets"].as_array().unwrap() {
            let file = Path::new(target["src_path"].as_str().unwrap());
            for (parent, siblings) in Crate::read(file).uses() {
                edges += siblings.values().flatten().count();
                let found = modules::circles(&siblings).join(", ");
                if !found.is_empty() {
                    circles.push(format!("{:?}, in {parent:?}: {found}", relative(file)));
                }
            }
        }
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
    assert!(edges > 300, "only {edges} uses were seen");
}

#[test]
fn a_circle_is_noticed() {
    let circles = |code: &str| -> Vec<_> {
        let uses = Crate::parse(code, root()).uses();
        uses.values().flat_map(modules::circles).collect()
    };
    for code in [
        "mod a { use crate::{c, b::X}; } mod b { crate::a::f() } mod c { /* crate::a */ }",
        "mod m { mod a { use super::b::{self, X}; } mod b { f!(crate::m::a::Y) } }",
        "mod a { mod deep { use super::super::b::*; } } mod b { use super::a::deep; }",
        "pub use b::X as Y; mod a { use super::Y; } mod b { fn f(x: super::a::Z) {} }",
    ] {
        assert_eq!(circles(code), ["a -> b", "b -> a"], "{code}");
    }
    let one_way = r#"mod a { use super::b; } mod b { use std::a; const A: &str = "super::a"; }"#;
    assert_eq!(circles(one_way), [""; 0]);
}

#[test]
fn a_stage_of_the_pass_uses_only_earlier_ones() {
    let uses = Crate::read(&root().join("pass/src/lib.rs")).uses();
    let stages = &uses[&["bounds".to_owned()][..]];
    let rank = |name: &String| {
        let rank = STAGES.iter().position(|stage| stage == name);
        rank.unwrap_or_else(|| panic!("{name} belongs in one of {STAGES:?}"))
    };
    assert!(stages["emit"].contains("plan"));
    for (user, list) in stages {
        for used in list {
            assert!(rank(used) < rank(user), "{user} uses {used}");
        }
    }
}

#[test]
fn the_stages_before_emit_have_no_builder_and_edit_nothing() {
    const EDITS: [&str; 8] = [
        "Builder<",
        "Builder::",
        "_builder(",
        ".build_",
        ".set_",
        ".erase",
        ".replace_",
        ".remove_",
    ];
    let edits = |stage: &str| -> Vec<_> {
        let mut files = sources(&Path::new("pass/src/bounds").join(stage));
        assert!(!files.is_empty(), "{stage}");
        files.retain(|(path, text)| {
            !path.starts_with("pass/src/bounds/base/ignore")
                && EDITS.iter().any(|edit| text.contains(edit))
        });
        files.into_iter().map(|(path, _)| path).collect()
    };
    assert!(!edits("emit").is_empty());
    for stage in STAGES.iter().take_while(|&&stage| stage != "emit") {
        assert_eq!(edits(stage), Vec::<PathBuf>::new());
    }
}

#[test]
fn only_the_listed_modules_allow_unsafe_code() {
    let all = crates()
        .into_keys()
        .flat_map(|folder| sources(&folder.join("src")));
    let allowing: Vec<_> = all
        .filter(|(_, text)| text.contains("(unsafe_code"))
        .collect();
    assert!(allowing.len() >= MAY_BE_UNSAFE.len());
    for (path, _) in allowing {
        assert!(
            MAY_BE_UNSAFE.iter().any(|place| path.starts_with(place)),
            "{path:?}"
        );
    }
}
