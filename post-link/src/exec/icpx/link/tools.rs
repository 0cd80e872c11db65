//! Does one job of a link, or one of its images.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::plan::{Kind, Plan, Step};
use super::{bundles, wrap};
use crate::exec::{hook, response_files};
use crate::install::{self, POST_LINK, REFERENCE_VARIABLE};
use crate::options::OwnOptions;
use crate::process::{Pool, Ran, capture};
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
    /// The step for whose output this one is the last, if it does that step's work too.
    pub fn wrapper_of(&self, step: &Step) -> Option<&Step> {
        let before =
            &self.plan.steps[*step.needs.first().filter(|_| step.kind == Kind::Assemble)?];
        wrap::is_usual(before, step).then_some(before)
    }

    /// Runs a step with these arguments. A failure comes back with the kind of job that it was in.
    pub fn run(&self, step: &Step, args: &[OsString]) -> Result<(Kind, Ran)> {
        let shortcut = match (step.kind, self.wrapper_of(step)) {
            (Kind::Unbundle, _) => bundles::unbundle(self.plan, args),
            (Kind::ToIr, _) => bundles::to_ir(args),
            (_, Some(wrapper)) => wrap::run(self.pool, wrapper, step),
            _ => None,
        };
        if shortcut.is_some() {
            return Ok((step.kind, Ran::default()));
        }
        let mut ran = match self.wrapper_of(step) {
            Some(wrapper) => self.program(wrapper, &wrapper.args)?,
            None => Ran::default(),
        };
        if !ran.status.success() {
            return Ok((Kind::Wrap, ran));
        }
        let last = self.program(step, args)?;
        ran.messages.append(&last.messages);
        Ok((
            step.kind,
            Ran {
                status: last.status,
                ..ran
            },
        ))
    }

    fn program(&self, step: &Step, args: &[OsString]) -> Result<Ran> {
        let mut command = Command::new(&step.program);
        if step.kind == Kind::PostLink {
            command = Command::new(install::program()?);
            command
                .arg0(POST_LINK)
                .env(REFERENCE_VARIABLE, self.reference)
                .env(hook::OPTIONS_VARIABLE, hook::encode_options(self.own)?);
        }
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
