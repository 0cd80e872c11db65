//! Works out which of the input's globals an image holds.

use super::cleanup::{self, Member, Rules};
use super::graph::{Graph, Id};
use super::imports::is_importable;
use super::journal::Journal;
use crate::builtins;
use crate::cli::Options;
use device_llvm::Global;
use device_pass::ir::prelude::*;
use device_pass::sycl;

/// What an image starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The whole input.
    Everything,
    /// What the entry points need, and every variable that cannot be discarded.
    Reachable,
    /// What the entry points need, with the variables of [`Scope::Variables`] only declared.
    Code,
    /// The variables that Intel OpenMP's images share, and the functions called through pointers.
    Variables,
}

/// One image to be built.
#[derive(Clone)]
pub struct Job {
    /// The number in its files' names.
    pub number: usize,
    pub entries: Vec<Id>,
    pub scope: Scope,
    /// Specialization constants become their defaults.
    pub with_defaults: bool,
    /// It holds the variables that no image needs, since the host may still copy to them.
    pub keeps_unused: bool,
}

impl Job {
    /// Whether Intel's tool would edit the input in place for this image, and not copy from it.
    pub fn is_the_whole_input(&self) -> bool {
        self.scope == Scope::Everything && !self.with_defaults
    }
}

/// The input's reference graph, and what all images need to know of it.
pub struct Selector<'a, 'ctx> {
    pub options: &'a Options,
    pub graph: Graph<'ctx>,
    /// The defined variables that cannot be discarded.
    lasting: Vec<Id>,
    /// With `--stable-images`: those of them that every image holds, and those that no entry point needs.
    /// Any other is only in the images that need it.
    pruned: Option<(Vec<Id>, Vec<Id>)>,
    /// The local variables that a function's comdat may bring along.
    local_in_comdats: Vec<Id>,
    importable: Vec<bool>,
}

impl<'a, 'ctx> Selector<'a, 'ctx> {
    pub fn new(graph: Graph<'ctx>, options: &'a Options) -> Self {
        Self {
            options,
            lasting: graph.ids_where(|global| {
                global.is_variable() && !global.is_declaration() && !global.is_discardable()
            }),
            pruned: None,
            local_in_comdats: graph.ids_where(|global| {
                global.is_variable() && global.is_local() && global.comdat().is_some()
            }),
            importable: graph
                .iter()
                .map(|(_, global)| is_importable(global, options.allow_device_image_dependencies))
                .collect(),
            graph,
        }
    }

    /// The definitions that these need, and those that the variables which cannot be discarded need.
    pub fn reachable_from(&self, roots: &[Id]) -> Vec<Id> {
        let roots = roots.iter().chain(&self.lasting).copied();
        self.graph.needed_by(roots, |id| self.importable[id])
    }

    /// From now on an image holds only the variables that it needs. `entries` are those of all images.
    pub fn prune_variables(&mut self, entries: impl IntoIterator<Item = Id>) {
        // Run times look for these by name, in any image.
        let is_reserved = |id: &Id| {
            [&b"__"[..], b"llvm."]
                .iter()
                .any(|start| self.graph.global(*id).name().starts_with(start))
        };
        let (reserved, mut others): (Vec<Id>, Vec<Id>) =
            self.lasting.iter().partition(|id| is_reserved(id));
        let needed = self.graph.needed_by(entries, |id| self.importable[id]);
        others.retain(|id| needed.binary_search(id).is_err());
        self.pruned = Some((reserved, others));
    }

    /// How the image is cleaned up.
    pub fn rules(&self, job: &Job) -> Rules {
        Rules {
            allow_dependencies: self.options.allow_device_image_dependencies,
            defines_virtual_functions: job
                .entries
                .iter()
                .any(|&entry| self.graph.global(entry).has_attribute(sycl::VIRTUAL)),
            keep_unused_aliases: job.scope == Scope::Everything,
        }
    }

    /// The number of definitions that the image starts from, and its members after one clean-up.
    pub fn select(&self, job: &Job, journal: &mut Journal<'ctx>) -> (usize, Vec<Member>) {
        let entries = job.entries.iter().copied();
        let is_imported = |id: Id| self.importable[id];
        let defined = match job.scope {
            Scope::Everything => self.graph.definitions(),
            Scope::Reachable => match &self.pruned {
                Some((reserved, unused)) => {
                    let kept = reserved
                        .iter()
                        .chain(unused.iter().filter(|_| job.keeps_unused));
                    self.graph
                        .needed_by(entries.chain(kept.copied()), is_imported)
                }
                None => self.reachable_from(&job.entries),
            },
            Scope::Variables => {
                let mut defined = self.graph.needed_by(entries, is_imported);
                defined.extend(&self.lasting);
                defined.sort_unstable();
                defined.dedup();
                defined
            }
            Scope::Code => {
                let mut defined = self.graph.needed_by(
                    entries.chain(self.local_in_comdats.iter().copied()),
                    is_imported,
                );
                defined.retain(|id| self.lasting.binary_search(id).is_err());
                defined
            }
        };
        (
            defined.len(),
            cleanup::run(
                &self.graph,
                &defined,
                &job.entries,
                self.rules(job),
                journal,
            ),
        )
    }

    /// The input's globals that these members stand for.
    pub fn globals(&self, members: &[Member]) -> Vec<Global<'ctx>> {
        members
            .iter()
            .map(|member| self.graph.global(member.id))
            .collect()
    }

    /// The functions that the image calls but nothing will supply.
    pub fn undefined_functions(&self, job: &Job, members: &[Member]) -> Vec<String> {
        if job.scope != Scope::Reachable
            || job.with_defaults
            || self.options.allow_device_image_dependencies
        {
            return Vec::new();
        }
        let is_undefined = |global: Global<'_>, member: &Member| {
            global.is_function()
                && (global.is_declaration() || !member.with_content)
                && !builtins::is_builtin(global.name())
        };
        let globals = members
            .iter()
            .map(|member| (self.graph.global(member.id), member));
        globals
            .filter(|&(global, member)| is_undefined(global, member))
            .map(|(global, _)| global.label().into_owned())
            .collect()
    }
}
