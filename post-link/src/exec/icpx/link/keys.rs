//! The keys of a link's results.
//!
//! A file of gathered device code is known by its content. Any later one is known by how it is made, so the
//! key of a wrapped object is at hand before the device link has run.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::plan::{Kind, Piece, Plan, Step, listed, value_of};
use crate::builtins::devicelib::BFLOAT16_LIBRARIES;
use crate::cache::{Cache, Hash, Key, Reason, back_end};
use crate::options::OwnOptions;

pub struct Keys<'a> {
    plan: &'a Plan,
    cache: &'a Cache,
    /// The hash of each step's tool. For a back end, that takes in its arguments.
    pub tools: Vec<Result<Hash, Reason>>,
    steps: Vec<Result<Hash, Reason>>,
}

impl<'a> Keys<'a> {
    /// The gathering steps must have run. `reference` is Intel's post-link tool.
    pub fn of(plan: &'a Plan, cache: &'a Cache, own: &OwnOptions, reference: &Path) -> Self {
        let mut keys = Self {
            plan,
            cache,
            tools: Vec::new(),
            steps: Vec::new(),
        };
        let mut known = HashMap::<(&Path, Vec<OsString>), _>::new();
        for step in &plan.steps {
            let is_keyed = !step.kind.gathers() && step.kind != Kind::HostLink;
            let args = if step.kind.is_back_end() {
                step.args_for(plan, "".as_ref(), "".as_ref())
            } else {
                Vec::new()
            };
            let tool = known
                .entry((&step.program, args))
                .or_insert_with_key(|(program, args)| match step.kind {
                    _ if !is_keyed => Err(Reason::new()),
                    Kind::PostLink => Ok(Key::new("post-link")
                        .add_hash(cache.this_tool(own)?)
                        .add_hash(cache.program(reference)?)
                        .finish()),
                    kind if kind.is_back_end() => back_end::identity(cache, program, args),
                    _ => cache.program(program),
                });
            keys.steps
                .push(tool.clone().and_then(|tool| keys.recipe(step, tool)));
            keys.tools.push(tool.clone());
        }
        keys
    }

    /// The key of a step's output.
    pub fn get(&self, number: usize) -> Result<Hash, Reason> {
        self.steps[number].clone()
    }

    fn recipe(&self, step: &Step, tool: Hash) -> Result<Hash, Reason> {
        let mut key = Key::new("step");
        key.add_hash(tool).add([u8::from(step.each.is_some())]);
        // An object without device code adds nothing to such a link, so a program may gain one and still hit.
        let takes_all = step.kind == Kind::DeviceLink
            && !step
                .args
                .iter()
                .any(|word| word.as_bytes().ends_with(b"-only-needed"));
        for word in &step.args {
            match self.plan.pieces(word)[..] {
                [_] if step.outputs[0] == *word => {}
                [_] => self.add_word(&mut key, step.kind, word)?,
                _ if takes_all
                    && self.is_gathered(word.as_ref())
                    && Path::new(word).metadata().is_ok_and(|file| file.len() == 0) => {}
                ref pieces => {
                    for piece in pieces {
                        match *piece {
                            Piece::Text(text) => key.add(text),
                            Piece::Temporary(file)
                                if step.outputs.iter().any(|output| output == file) =>
                            {
                                key.add("output")
                            }
                            Piece::Temporary(file) => key.add_hash(self.of_file(file)?),
                        };
                    }
                }
            }
        }
        Ok(key.finish())
    }

    /// Files count by their content, and folders not at all, so that a toolchain may lie anywhere.
    fn add_word(&self, key: &mut Key, kind: Kind, word: &OsStr) -> Result<(), Reason> {
        let bytes = word.as_bytes();
        let start = if bytes.starts_with(b"-") {
            memchr::memchr(b'=', bytes).map_or(0, |at| at + 1)
        } else {
            usize::from(bytes.starts_with(b"@"))
        };
        let (option, path) = (
            &bytes[..start],
            Path::new(OsStr::from_bytes(&bytes[start..])),
        );
        if let Some(folder) = value_of(word, "--device-lib-dir=") {
            let libraries = BFLOAT16_LIBRARIES
                .map(|name| Path::new(folder).join(name))
                .into_iter()
                .filter(|file| file.exists());
            key.add(option)
                .add_hash(self.cache.files(&Vec::from_iter(libraries))?);
        } else if kind == Kind::Assemble && path.is_absolute() && path.is_dir() {
            key.add(option);
        } else if path.is_file() {
            key.add(if kind == Kind::DeviceLink {
                option
            } else {
                bytes
            })
            .add_hash(self.cache.file(path)?);
        } else {
            key.add(bytes);
        }
        Ok(())
    }

    fn is_gathered(&self, file: &Path) -> bool {
        self.plan
            .files
            .get(file)
            .is_some_and(|file| self.plan.steps[file.maker].kind.gathers())
    }

    fn of_file(&self, file: &Path) -> Result<Hash, Reason> {
        let (number, mut key) = (self.plan.files[file].maker, Key::new("file"));
        let maker = &self.plan.steps[number];
        if !maker.kind.gathers() {
            let place = maker
                .outputs
                .iter()
                .take_while(|output| *output != file)
                .count();
            return Ok(key
                .add_hash(self.get(number)?)
                .add(place.to_le_bytes())
                .finish());
        }
        let mut add_contents = || {
            for part in if maker.writes_lists() {
                listed(file)?
            } else {
                vec![PathBuf::from(file)]
            } {
                key.add_hash(
                    blake3::Hasher::new()
                        .update_reader(File::open(part)?)?
                        .finalize(),
                );
            }
            std::io::Result::Ok(key.finish())
        };
        add_contents().map_err(|_| "an input's device code cannot be read".into())
    }
}
