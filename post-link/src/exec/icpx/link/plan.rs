//! Turns the driver's list of jobs into a graph, or says why the driver must run them itself.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::cache::{Reason, back_end};
use crate::exec::icpx::new_driver::LINKER_WRAPPER;
use crate::install::POST_LINK;

/// What a job is for, in the order of a link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Unbundle,
    ToIr,
    /// The host link that shows which members of archives are needed.
    TrialLink,
    ListNeeded,
    DeviceLink,
    PostLink,
    Table,
    Translate,
    CompileForCpu,
    CompileForGpu,
    Wrap,
    /// It makes an object of what [`Kind::Wrap`] wrote.
    Assemble,
    HostLink,
}

impl Kind {
    fn of(program: &str) -> Option<Self> {
        let [translator, for_cpu, for_gpu] = back_end::NAMES;
        Some(match program {
            "clang-offload-bundler" => Self::Unbundle,
            "spirv-to-ir-wrapper" => Self::ToIr,
            "clang-offload-deps" => Self::ListNeeded,
            "llvm-link" => Self::DeviceLink,
            POST_LINK => Self::PostLink,
            "file-table-tform" => Self::Table,
            "clang-offload-wrapper" => Self::Wrap,
            "clang" => Self::Assemble,
            _ if program == translator => Self::Translate,
            _ if program == for_cpu => Self::CompileForCpu,
            _ if program == for_gpu => Self::CompileForGpu,
            _ if program
                .split(['-', '.'])
                .any(|part| ["ld", "mold"].contains(&part)) =>
            {
                Self::TrialLink
            }
            _ => return None,
        })
    }

    /// Whether it takes device code out of the inputs. Such a job always runs, and its output is hashed.
    pub fn gathers(self) -> bool {
        self <= Self::ListNeeded
    }

    pub fn is_back_end(self) -> bool {
        (Self::Translate..=Self::CompileForGpu).contains(&self)
    }
}

/// What `llvm-foreach` adds: the command runs for each line of one file, and its outputs are listed in another.
pub struct Each {
    pub inputs: PathBuf,
    pub outputs: PathBuf,
    pub extension: OsString,
}

pub struct Step {
    pub kind: Kind,
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub each: Option<Each>,
    /// The steps whose files it reads.
    pub needs: Vec<usize>,
    pub outputs: Vec<PathBuf>,
}

/// A temporary file.
pub struct Temporary {
    /// The step that writes it.
    pub maker: usize,
    /// How often other steps name it.
    pub readers: usize,
}

pub struct Plan {
    /// The last one writes the link's output.
    pub steps: Vec<Step>,
    pub files: HashMap<PathBuf, Temporary>,
    /// The value of `-fsycl-max-parallel-link-jobs`.
    pub limit: Option<NonZeroUsize>,
    /// The folder that has every temporary file below it.
    pub folder: PathBuf,
}

/// A part of an argument.
pub enum Piece<'a> {
    Text(&'a [u8]),
    Temporary(&'a Path),
}

pub fn value_of<'a>(word: &'a OsStr, option: &str) -> Option<&'a OsStr> {
    word.as_bytes()
        .strip_prefix(option.as_bytes())
        .map(OsStr::from_bytes)
}

impl Plan {
    /// The driver has put its temporary files below `folder`.
    pub fn of(jobs: &[Vec<OsString>], folder: &Path) -> Result<Self, Reason> {
        let mut plan = Self {
            steps: Vec::new(),
            files: HashMap::new(),
            limit: None,
            folder: folder.into(),
        };
        for (number, words) in jobs.iter().enumerate() {
            let step = plan.read(words, number + 1 == jobs.len())?;
            plan.steps.push(step);
        }
        match plan.steps.iter().any(|step| step.kind == Kind::PostLink) {
            true => Ok(plan),
            false => Err("the link has no post-link step".into()),
        }
    }

    /// The link's output.
    pub fn output(&self) -> &Path {
        &self.steps[self.steps.len() - 1].outputs[0]
    }

    /// Splits an argument at the temporary files in it, which are parted by commas.
    pub fn pieces<'a>(&self, word: &'a OsStr) -> Vec<Piece<'a>> {
        let (word, mut pieces, mut done) = (word.as_bytes(), Vec::new(), 0);
        let mut starts = memmem::find_iter(word, self.folder.as_os_str().as_bytes()).peekable();
        while let Some(start) = starts.next() {
            let end = starts.peek().map_or(word.len(), |next| next - 1);
            pieces.extend([
                Piece::Text(&word[done..start]),
                Piece::Temporary(Path::new(OsStr::from_bytes(&word[start..end]))),
            ]);
            done = end;
        }
        pieces.push(Piece::Text(&word[done..]));
        pieces
    }

    /// An argument in which some temporary files have other names.
    pub fn renamed<'a>(
        &self,
        word: &'a OsStr,
        name: impl Fn(&Path) -> Option<&'a Path>,
    ) -> OsString {
        let text = |piece| match piece {
            Piece::Temporary(file) => name(file).unwrap_or(file).as_os_str(),
            Piece::Text(text) => OsStr::from_bytes(text),
        };
        self.pieces(word).into_iter().map(text).collect()
    }

    fn read(&mut self, words: &[OsString], is_last: bool) -> Result<Step, Reason> {
        let (each, words) = match Path::new(&words[0]).ends_with("llvm-foreach") {
            true => self
                .read_each(words)
                .map(|(each, inner)| (Some(each), inner))
                .ok_or("llvm-foreach has an unknown option")?,
            false => (None, words),
        };
        let (program, args) = (PathBuf::from(&words[0]), words[1..].to_vec());
        let name = program
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if name == LINKER_WRAPPER {
            return Err("--offload-new-driver is in use".into());
        }
        let unknown = || format!("the link has an unknown job of {name}");
        let kind = match Kind::of(&name).ok_or_else(unknown)? {
            Kind::TrialLink if is_last => Kind::HostLink,
            kind => kind,
        };
        let mut step = Step {
            kind,
            program,
            args,
            each,
            needs: Vec::new(),
            outputs: Vec::new(),
        };
        self.connect(&mut step, is_last).ok_or_else(unknown)?;

        let has = |start: &str| step.args.iter().any(|word| value_of(word, start).is_some());
        let is_known = match kind {
            Kind::Unbundle => has("-unbundle"),
            Kind::Assemble if !matches!(step.needs[..], [only] if self.steps[only].kind == Kind::Wrap) =>
            {
                return Err("the command also compiles".into());
            }
            Kind::Assemble => {
                !has("-split-dwarf") && !has("-ftime-trace") && !has("-opt-record-file")
            }
            _ => true,
        };
        let has_outputs = if is_last {
            step.outputs.len() == 1 && kind >= Kind::Assemble
        } else {
            !step.outputs.is_empty()
        };
        (is_known && has_outputs)
            .then_some(step)
            .ok_or_else(unknown)
    }

    fn read_each<'a>(&mut self, words: &'a [OsString]) -> Option<(Each, &'a [OsString])> {
        let (options, inner) = words.split_at(words.iter().position(|word| word == "--")?);
        let mut known = 1;
        let mut value = |option| {
            options
                .iter()
                .find_map(|word| value_of(word, option))
                .inspect(|_| known += 1)
        };
        let each = Each {
            inputs: value("--in-file-list=")?.into(),
            outputs: value("--out-file-list=")?.into(),
            extension: value("--out-ext=")?.into(),
        };
        let is_usual = value("--in-replace=")? == each.inputs
            && value("--out-replace=")? == each.outputs
            && value("--out-dir=").is_none_or(|folder| Path::new(folder).starts_with(&self.folder));
        self.limit = value("--jobs=")
            .and_then(|jobs| jobs.to_str()?.parse().ok())
            .or(self.limit);
        (is_usual && known == options.len() && inner.len() > 1).then_some((each, &inner[1..]))
    }

    /// The first job that names a temporary file must be one that writes it. The driver may have written others itself.
    fn connect(&mut self, step: &mut Step, is_last: bool) -> Option<()> {
        for (at, word) in step
            .args
            .iter()
            .enumerate()
            .filter(|(_, word)| value_of(word, "-base-temp-dir=").is_none())
        {
            let follows_option = at > 0
                && ["-o", "-output"]
                    .iter()
                    .any(|option| step.args[at - 1] == *option);
            let is_output = follows_option
                || ["-o=", "-output=", "-outputs="]
                    .iter()
                    .any(|option| value_of(word, option).is_some());
            let pieces = self.pieces(word);
            if follows_option && pieces.len() == 1 {
                is_last.then(|| step.outputs.push(word.into()))?;
            }
            for piece in pieces {
                let Piece::Temporary(file) = piece else {
                    continue;
                };
                match (self.files.get_mut(file), is_output) {
                    (Some(known), false) if known.maker != self.steps.len() => {
                        known.readers += 1;
                        step.needs.push(known.maker);
                    }
                    (None, true) if !is_last => {
                        let (maker, readers) = (self.steps.len(), 0);
                        self.files.insert(file.into(), Temporary { maker, readers });
                        step.outputs.push(file.into());
                    }
                    _ => return None,
                }
            }
        }
        step.needs.sort_unstable();
        step.needs.dedup();
        Some(())
    }

    /// The steps that `last` leads to, itself included, as far as `goes_on` holds; in order.
    pub fn closure(
        &self,
        last: impl IntoIterator<Item = usize>,
        goes_on: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let (mut found, mut pending) = (std::collections::BTreeSet::new(), Vec::from_iter(last));
        while let Some(number) = pending.pop() {
            if goes_on(number) && found.insert(number) {
                pending.extend(&self.steps[number].needs);
            }
        }
        found.into_iter().collect()
    }
}

impl Step {
    /// The arguments for one input of a job that runs for each, with the output that it gets.
    pub fn args_for(&self, plan: &Plan, input: &Path, output: &Path) -> Vec<OsString> {
        let name = |file: &Path| match &self.each {
            Some(each) if file == each.inputs => Some(input),
            Some(each) if file == each.outputs => Some(output),
            _ => None,
        };
        Vec::from_iter(self.args.iter().map(|word| plan.renamed(word, name)))
    }

    /// Whether its outputs list other files, one to a line.
    pub fn writes_lists(&self) -> bool {
        self.each.is_some() || self.args.iter().any(|word| word == "-type=aoo")
    }
}

/// The files that a list names.
pub fn listed(list: &Path) -> std::io::Result<Vec<PathBuf>> {
    Ok(crate::table::lines(&std::fs::read(list)?)
        .map(|line| OsStr::from_bytes(line).into())
        .collect())
}
