//! Does one job of a link, or one of its images.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::plan::{Kind, Plan, Step};
use super::{bundles, libraries, wrap};
use crate::exec::{hook, response_files};
use crate::install::{self, LIBRARIES_VARIABLE, POST_LINK, REFERENCE_VARIABLE};
use crate::options::OwnOptions;
use crate::process::{Messages, Pool, Ran, capture};
use crate::temporary;

/// Arguments of more bytes than this go to a linker in a response file.
const LONG: usize = 64 << 10;

pub struct Tools<'a> {
    pub plan: &'a Plan,
    pub pool: &'a Pool,
    pub own: &'a OwnOptions,
    /// Intel's post-link tool.
    pub reference: &'a Path,
}

impl Tools<'_> {
    /// The step before this one, if this one does its work too.
    pub fn taken_in_by(&self, step: &Step) -> Option<&Step> {
        let [only] = step.needs[..] else {
            return None;
        };
        let before = &self.plan.steps[only];
        let is_taken_in = match step.kind {
            Kind::PostLink => libraries::join(before, step).is_some(),
            Kind::Assemble => wrap::is_usual(before, step),
            _ => false,
        };
        (is_taken_in && self.plan.files[&before.outputs[0]].readers == 1).then_some(before)
    }

    /// Runs a step with these arguments. A failure comes back with the kind of job that it was in.
    ///
    /// Where a shortcut does not work, for whatever reason, the driver's own jobs run and have the last word.
    pub fn run(&self, step: &Step, args: &[OsString]) -> Result<(Kind, Ran)> {
        let (before, silent) = (self.taken_in_by(step), |()| Ran::default());
        let shortcut = match (step.kind, before) {
            (Kind::Unbundle, _) => bundles::unbundle(self.plan, args).map(silent),
            (Kind::ToIr, _) => bundles::to_ir(args).map(silent),
            (Kind::PostLink, Some(link)) => self.post_link_with_libraries(link, step),
            (Kind::Assemble, Some(wrapper)) => wrap::run(self.pool, wrapper, step).map(silent),
            _ => None,
        };
        if let Some(ran) = shortcut {
            return Ok((step.kind, ran));
        }
        let mut messages = Messages::default();
        if let Some(before) = before {
            let ran = self.program(before, &before.args)?;
            if !ran.status.success() {
                return Ok((before.kind, ran));
            }
            messages = ran.messages;
        }
        let last = self.program(step, args)?;
        messages.append(&last.messages);
        Ok((step.kind, Ran { messages, ..last }))
    }

    fn post_link_with_libraries(&self, link: &Step, step: &Step) -> Option<Ran> {
        let (joined, mut command) = (libraries::join(link, step)?, self.post_link().ok()?);
        command
            .args(joined.args)
            .env(LIBRARIES_VARIABLE, joined.libraries);
        let ran = capture(&mut command, |command| self.pool.status(command));
        ran.ok().filter(|ran| ran.status.success())
    }

    fn post_link(&self) -> Result<Command> {
        let mut command = Command::new(install::program()?);
        command
            .arg0(POST_LINK)
            .env(REFERENCE_VARIABLE, self.reference)
            .env(hook::OPTIONS_VARIABLE, hook::encode_options(self.own)?);
        Ok(command)
    }

    fn program(&self, step: &Step, args: &[OsString]) -> Result<Ran> {
        let mut command = match step.kind {
            Kind::PostLink => self.post_link()?,
            _ => Command::new(&step.program),
        };
        let is_linker = matches!(
            step.kind,
            Kind::TrialLink | Kind::DeviceLink | Kind::HostLink
        );
        if is_linker
            && step.each.is_none()
            && args.iter().map(|word| word.len() + 1).sum::<usize>() > LONG
        {
            let file = self
                .plan
                .folder
                .join(step.outputs[0].file_name().unwrap_or_default())
                .with_added_extension("arguments");
            temporary::write(&file, &response_files::quote(args))?;
            command.arg(OsString::from_iter(["@".as_ref(), file.as_os_str()]));
        } else {
            command.args(args);
        }
        if step.kind == Kind::HostLink {
            self.pool.hide_progress();
            return Ok(Ran {
                status: self.pool.status(&mut command)?,
                ..Ran::default()
            });
        }
        capture(&mut command, |command| self.pool.status(command))
    }
}
