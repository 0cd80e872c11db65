//! Plans the images of a module, and builds each from only what it reaches.

mod cleanup;
mod esimd;
mod extract;
mod facts;
mod graph;
mod groups;
mod image_scope;
mod imports;
mod journal;
mod named_lists;
mod select;
mod units;

pub use esimd::EsimdPart;
pub use extract::SplitImage;
pub use imports::is_importable;
pub use named_lists::REGISTERED_KERNELS;

use crate::cli::Options;
use crate::lower::{self, openmp, spec_const};
use anyhow::Result;
use device_llvm::inkwell::module::Module;
use device_llvm::{Global, Unit};
use device_pass::ir::prelude::*;
use device_pass::sycl;
use extract::{Extracted, Source};
use graph::{Graph, Id};
use journal::Journal;
use named_lists::NamedLists;
use select::{Job, Scope, Selector};

/// The plan for a module's images, and what building them needs.
pub struct Splitter<'a, 'ctx> {
    module: Unit<'ctx>,
    selector: Selector<'a, 'ctx>,
    lists: NamedLists<'ctx>,
    jobs: Vec<Job>,
    esimd_parts: Vec<EsimdPart>,
    /// How many numbers the images take. The two halves of a group share theirs.
    numbers: usize,
}

impl<'a, 'ctx> Splitter<'a, 'ctx> {
    /// Plans the images. From here on only the splitter may touch the module.
    pub fn plan(module: &'ctx Module<'_>, options: &'a Options) -> Result<Self> {
        let graph = Graph::new(module);
        let groups = groups::form(&graph, options)?;
        if options.device_globals {
            image_scope::check(&graph, &groups)?;
        }
        let mut splitter = Self {
            module: module.into(),
            selector: Selector::new(graph, options),
            lists: NamedLists::new(module, options.own.stable_images)?,
            jobs: Vec::new(),
            esimd_parts: Vec::new(),
            numbers: 0,
        };
        let shares_variables = openmp::shares_variables(options);
        if shares_variables {
            let callbacks = splitter.selector.graph.ids_where(|global| {
                global.is_function()
                    && !global.is_declaration()
                    && global.has_attribute(sycl::REFERENCED_INDIRECTLY)
            });
            splitter.add_group(callbacks, Scope::Variables, false);
        }
        if options.own.stable_images {
            splitter
                .selector
                .prune_variables(groups.iter().flatten().copied());
        }
        let has_esimd = lower::esimd::is_in(module);
        for entries in groups {
            let scope = match options.split {
                _ if shares_variables && entries.is_empty() => continue,
                _ if shares_variables => Scope::Code,
                Some(_) if !entries.is_empty() => Scope::Reachable,
                _ => Scope::Everything,
            };
            splitter.add_group(entries, scope, has_esimd);
        }
        Ok(splitter)
    }

    /// How many images this tool builds itself.
    pub fn image_count(&self) -> usize {
        self.jobs.len()
    }

    /// The parts of which Intel's tool must make the other images.
    pub fn esimd_parts(&self) -> &[EsimdPart] {
        &self.esimd_parts
    }

    /// The first number that no image has.
    pub fn next_number(&self) -> usize {
        self.numbers
    }

    /// Takes an image's code out of the input, which is whole again when the result is dropped.
    ///
    /// The image is a copy if `will_be_edited` holds for its globals.
    pub fn extract(
        &mut self,
        index: usize,
        will_be_edited: impl Fn(&[Global<'ctx>]) -> bool,
    ) -> Extracted<'_, 'ctx> {
        let source = Source {
            module: self.module,
            selector: &self.selector,
            lists: &mut self.lists,
        };
        Extracted::new(source, &self.jobs[index], will_be_edited)
    }

    /// Builds a part's module and passes it to `consume`. Intel's tool does all the cleaning up.
    pub fn with_esimd_part<R>(
        &mut self,
        part: &EsimdPart,
        consume: impl FnOnce(&Module<'ctx>) -> Result<R>,
    ) -> Result<R> {
        part.with_module(self.module, &self.selector.graph, &mut self.lists, consume)
    }

    fn add_group(&mut self, entries: Vec<Id>, scope: Scope, may_have_esimd: bool) {
        let selector = &self.selector;
        let group = Job {
            number: self.numbers,
            entries,
            scope,
            with_defaults: false,
            keeps_unused: self.jobs.is_empty(),
        };
        let (part, job) = match may_have_esimd.then(|| esimd::set_apart(selector, &group)) {
            Some(Some((part, rest))) => (Some(part), rest),
            _ => (None, Some(group)),
        };
        let uses_constants = |job: &&Job| {
            let members = selector.select(job, &mut Journal::default()).1;
            members
                .iter()
                .any(|member| spec_const::is_intrinsic(selector.graph.global(member.id)))
        };
        let twin = job
            .as_ref()
            .filter(|job| selector.options.default_spec_const_images && uses_constants(job))
            .map(|job| Job {
                number: job.number + 1,
                with_defaults: true,
                ..job.clone()
            });
        let has_twin = twin.is_some() || part.as_ref().is_some_and(|part| part.may_have_twin);
        self.numbers += 1 + usize::from(has_twin);
        let jobs: Vec<_> = job.into_iter().chain(twin).collect();
        if let Some(mut part) = part {
            part.plain_images = jobs.len();
            self.esimd_parts.push(part);
        }
        self.jobs.extend(jobs);
    }
}
