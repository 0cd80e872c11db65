//! The post-link step: read, prepare, plan, write each image, write the tables.

mod emit;
mod esimd;
mod files;
mod handover;
mod input;
mod pipeline;
mod scratch;

use crate::cli::{self, Caller, Invocation, Options, Request};
use crate::marks::{self, COMPILE_UNITS};
use crate::oneapi::{self, Release};
use crate::process::timing::Timer;
use crate::process::workers::{self, Allowance};
use crate::process::{self, Outputs, message, progress};
use crate::split::Splitter;
use crate::verify::openmp::Stage;
use crate::{ir_file, lower, sanitize, table, verify};
use anyhow::{Context, Result, bail, ensure};
use device_llvm::Verdict;
use device_llvm::inkwell::context::Context as LlvmContext;
use device_llvm::inkwell::debug_info::debug_metadata_version;
use device_llvm::inkwell::module::Module;
use device_pass::ir::prelude::*;
use device_pass::redzones;
use emit::{Emitter, Written};
use files::{Files, ImageName, STANDARD_STREAM};
use handover::Reason;
use input::{Compiler, Input};
use pipeline::Pipeline;
use runtime_abi::sanitizer::Counts;
use scratch::Scratch;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

/// Below this size of input, starting a worker costs more than it saves.
const SMALL_INPUT: usize = 32 << 10;

/// Runs the step with the arguments of `sycl-post-link` and this tool's own.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    run_for(Caller::User, args)
}

/// The same for a compiler driver, whose run goes to Intel's tool if an argument is unknown here.
pub fn run_for_driver(args: Vec<OsString>) -> Result<ExitCode> {
    run_for(Caller::Driver, args)
}

fn run_for(caller: Caller, args: Vec<OsString>) -> Result<ExitCode> {
    let jobserver = process::inherited_jobserver();
    let invocation = match cli::parse(args, caller)? {
        Request::Run(invocation) => invocation,
        Request::HandOver(word, invocation) => return handover::unread(word, &invocation),
        Request::Print(text) => {
            _ = std::io::stdout().write_all(text.as_bytes());
            return Ok(ExitCode::SUCCESS);
        }
    };
    let options = &invocation.options;
    let files = Files::new(options)?;
    let scratch = Scratch::reserve();
    process::guarded_with_outputs(&input::name_of(&options.input), |guard| {
        let mut timer = Timer::start();
        progress::set_total(1);
        // An earlier run's output must not outlive a failure, unless it is also the input.
        let is_input = |path: &Path| {
            path.canonicalize().is_ok_and(|path| {
                options
                    .input
                    .canonicalize()
                    .is_ok_and(|input| input == path)
            })
        };
        for output in files
            .outputs
            .iter()
            .filter(|output| output.path != *STANDARD_STREAM && !is_input(&output.path))
        {
            files::retire(&output.path)?;
            guard.announce([&output.path])?;
        }
        let input = Input::read(&options.input)?;
        let run = Run {
            invocation: &invocation,
            options,
            input: &input,
            files: &files,
            guard,
            scratch: &scratch,
            jobserver: jobserver.as_ref(),
        };
        let code = run.dispatch(&mut timer)?;
        if options.own.time {
            timer.print();
        }
        Ok(code)
    })
}

/// The result of one of the workers' tasks.
#[derive(Deserialize, Serialize)]
enum Done {
    /// The input is valid, apart from this fault in its debug info.
    Verified(Option<String>),
    Images(Vec<Written>),
}

struct Run<'a> {
    invocation: &'a Invocation,
    options: &'a Options,
    input: &'a Input,
    files: &'a Files,
    guard: &'a Outputs,
    scratch: &'a Scratch,
    jobserver: Option<&'a process::Jobserver>,
}

impl Run<'_> {
    /// Does the run here, or hands it to whoever can.
    fn dispatch(&self, timer: &mut Timer) -> Result<ExitCode> {
        let hand_over = |reason, replacement: Option<Vec<u8>>, timer: &mut Timer| {
            let (input, replacement) = (self.input, replacement.as_deref());
            let code = handover::to_intel(
                &reason,
                self.invocation,
                input,
                replacement,
                self.files,
                self.guard,
            );
            timer.end("Intel's sycl-post-link");
            code
        };
        if let Some(reason) = self
            .input
            .linker()
            .and_then(|linker| self.untested(&linker))
        {
            return hand_over(reason, None, timer);
        }
        if let Some(major) = self
            .input
            .llvm_major()
            .filter(|&major| major != device_llvm::MAJOR)
        {
            return handover::to_other_build(major, self.invocation, self.input);
        }
        if self.options.own.bounds() {
            sanitize::vet_ignore_lists(&self.options.own)?;
        }
        let module = self.parse()?;
        let lacked_layout = ir_file::supply_layout(module);
        timer.end("read");
        if self.options.own.redzones() && !redzones::is_checked(module) {
            self.warn(redzones::UNCHECKED_WARNING);
        }
        let compiler = self.input.compiler(module);
        let release = compiler
            .as_ref()
            .map_or(&oneapi::REFERENCE, |compiler| compiler.release);
        let has_debug_info = module.named_list(COMPILE_UNITS).is_some();
        if let Some(compiler) = compiler {
            if let Some(reason) = self.untested(&compiler) {
                return hand_over(reason, None, timer);
            }
            let own = &self.options.own;
            ensure!(
                !own.bounds() || release.has_layer || own.allow_untested_version,
                "{}: cannot apply --sanitize=bounds, because a checked program would stop at its start on the run time of {}; \
                 use oneAPI {}, or build this code without it",
                self.input.name,
                compiler.name,
                oneapi::REFERENCE.series
            );
            if has_debug_info && !release.reads_our_debug_info {
                return hand_over(Reason::DebugInfo(compiler.name), None, timer);
            }
        }
        if let Some(feature) = input::intel_only_feature(module, self.options) {
            // Without `-o`, the tool names its files after the input, so it must read that itself.
            let with_layout = (lacked_layout && !self.options.outputs.is_empty())
                .then(|| check_ir(module).map(|_| ir_file::bitcode(module)))
                .transpose()
                .with_context(|| self.input.name.clone())?;
            return hand_over(Reason::Feature(feature), with_layout, timer);
        }
        if has_debug_info
            && module.get_debug_metadata_version() != debug_metadata_version()
            && ir_file::strip_debug_info(module)
        {
            self.warn("ignoring debug info of an unknown version");
        }
        if let Some(fault) = self.split(module, release, timer)? {
            self.warn(format_args!("ignoring invalid debug info: {fault}"));
            let module = self.parse()?;
            ir_file::supply_layout(module);
            ir_file::strip_debug_info(module);
            if let Some(fault) = self.split(module, release, timer)? {
                bail!(
                    "{}: invalid debug info: {fault}; compile the code again",
                    self.input.name
                );
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn untested(&self, compiler: &Compiler) -> Option<Reason> {
        let is_allowed = compiler.release.is_tested || self.options.own.allow_untested_version;
        (!is_allowed).then(|| Reason::Version(compiler.name.clone()))
    }

    /// The module is never freed: the process is about to end, and freeing takes time.
    fn parse(&self) -> Result<&'static Module<'static>> {
        let context = Box::leak(Box::new(LlvmContext::create()));
        let module = self.input.parse(context)?;
        // As in Intel's tool, no folder name gets into an image this way.
        let source = module.source_file();
        if let Some((_, file)) = source.rsplit_once('/') {
            #[expect(clippy::disallowed_methods, reason = "the old name was copied")]
            module.set_source_file_name(file);
        }
        marks::register(context);
        if self.options.own.bounds() {
            sanitize::prepare_context(context);
        }
        Ok(Box::leak(Box::new(module)))
    }

    fn warn(&self, text: impl std::fmt::Display) {
        message::warning(format_args!("{}: {text}", self.input.name));
    }

    /// Writes all output, unless the debug info is invalid; then it returns the fault.
    fn split(
        &self,
        module: &Module<'_>,
        release: &Release,
        timer: &mut Timer,
    ) -> Result<Option<String>> {
        let (options, name) = (self.options, &self.input.name);
        let is_small = self.input.bytes.len() < SMALL_INPUT;
        // LLVM's verifier takes as long as writing many images, so for a large input it runs
        // beside them, as task 0. No table is written before its verdict. The bounds pass and Intel's
        // tool rely on valid IR, so they must wait.
        let verifies_first = is_small || options.own.bounds() || lower::esimd::is_in(module);
        if verifies_first && let Some(fault) = check_ir(module).with_context(|| name.clone())? {
            return Ok(Some(fault));
        }
        let verified = verify::check(module, name, &options.own.rules, Stage::Finished)?;
        let is_edited = lower::prepare(module, options).with_context(|| name.clone())?;
        timer.end("prepare");
        let pipeline = Pipeline::new(module, options);
        let mut splitter = Splitter::plan(module, options).with_context(|| name.clone())?;
        let (parts, next_number) = (splitter.esimd_parts().to_vec(), splitter.next_number());
        let count = parts.len() + splitter.image_count();
        let lowerer = (!parts.is_empty())
            .then(|| esimd::Lowerer::new(self.invocation, name, self.scratch))
            .transpose()?;
        if !options.ir_output_only {
            self.guard.announce(
                (0..next_number)
                    .flat_map(|number| self.files.of_image(ImageName::plain(number)))
                    .filter(|path| *path != options.input),
            )?;
        }
        timer.end("plan");

        let changes_code = is_edited
            || lowerer.is_some()
            || options.own.trim_debug_info
            || !options.own.sanitize.is_empty()
            || options.own.stable_images
            || options.text;
        let may_name_input =
            !changes_code && count == 1 && options.outputs.is_empty() && options.input.is_file();
        let mut emitter = Emitter {
            options,
            release,
            files: self.files,
            guard: self.guard,
            verified,
            may_name_input,
            buffer: Vec::new(),
        };
        // The single module of `-ir-output-only` stays in this process until it is known to be valid.
        let alone = options.ir_output_only || (is_small && options.own.jobs.is_none());
        let allowance = Allowance::new(
            options.own.jobs,
            if alone { 1 } else { count + 1 },
            self.jobserver,
        );
        // Intel's tool is the slowest at an image, so its parts start first.
        let results = workers::run(count + 1, &allowance, |task| {
            match (task.checked_sub(1), &lowerer) {
                (None, _) if verifies_first => Ok(Done::Verified(None)),
                (None, _) => check_ir(module).map(Done::Verified),
                (Some(index), Some(lowerer)) if index < parts.len() => {
                    let part = &parts[index];
                    splitter
                        .with_esimd_part(part, |module| lowerer.lower(part, module, &mut emitter))
                        .map(Done::Images)
                }
                (Some(index), _) => pipeline
                    .run(&mut splitter, index - parts.len(), &mut emitter)
                    .map(|written| Done::Images(vec![written])),
            }
        });
        timer.end(format!(
            "verify and write (images: {count}, workers: {})",
            allowance.workers()
        ));
        drop(allowance);
        std::mem::forget(splitter);

        let mut images = Vec::new();
        for result in results.with_context(|| name.clone())? {
            match result {
                Done::Verified(None) => {}
                Done::Verified(fault) => return Ok(fault),
                Done::Images(written) => images.extend(written),
            }
        }
        images.sort_by_key(|image| image.name.order());
        lowerer.inspect(|lowerer| lowerer.report(name, &parts));
        self.warn_of_undefined_functions(&images);
        let counts = sum_counts(&images);
        if options.ir_output_only {
            files::publish(&self.files.outputs[0].path, &emitter.buffer, self.guard)?;
        } else {
            self.write_tables(images, next_number, &mut emitter)?;
        }
        counts
            .iter()
            .flat_map(Counts::lines)
            .for_each(message::note);
        timer.end("tables");
        Ok(None)
    }

    fn warn_of_undefined_functions(&self, images: &[Written]) {
        for function in images
            .iter()
            .flat_map(|image| &image.undefined)
            .collect::<indexmap::IndexSet<_>>()
        {
            message::warning(format_args!(
                "Undefined function {function} found in {}. This may result in runtime errors.",
                self.input.name
            ));
        }
    }

    fn write_tables(
        &self,
        mut images: Vec<Written>,
        next_number: usize,
        emitter: &mut Emitter<'_>,
    ) -> Result<()> {
        if images.iter().any(|image| image.is_the_input) {
            table::check_cell(self.options.input.as_os_str())?;
            message::note(" no modifications to the input LLVM IR have been made");
        }
        if let Some(folder) = self
            .options
            .device_lib_dir
            .as_ref()
            .filter(|_| images.iter().any(|image| image.needs_bfloat16))
        {
            images.extend(emitter.bfloat16_libraries(folder.as_ref(), next_number)?);
        }
        for (table, output) in self.files.outputs.iter().enumerate() {
            let listed = images
                .iter()
                .filter(|image| !image.left_out_of.contains(&table));
            let rows = listed.map(|image| match image.is_the_input {
                true => (image.name, self.options.input.clone()),
                false => (image.name, self.files.code(image.name)),
            });
            files::publish(
                &output.path,
                &self.files.table(&output.target, rows),
                self.guard,
            )?;
        }
        Ok(())
    }
}

/// The counts of accesses in all images, if any image has some.
fn sum_counts(images: &[Written]) -> Option<Counts> {
    let mut sum = None;
    for coverage in images.iter().filter_map(|image| image.counts.decode()) {
        *sum.get_or_insert_default() += coverage.image;
    }
    sum
}

/// Fails if the IR is invalid, and returns any fault that is in the debug info alone.
fn check_ir(module: &Module<'_>) -> Result<Option<String>> {
    let first_lines = |text: String, count| text.lines().take(count).collect::<Vec<_>>().join("\n");
    match device_llvm::verify(module) {
        Verdict::Valid => Ok(None),
        Verdict::BrokenDebugInfo(problems) => Ok(Some(first_lines(problems, 1))),
        Verdict::Broken(problems) => bail!(
            "the IR is not valid, so build it again: {}",
            first_lines(problems, 6)
        ),
    }
}
