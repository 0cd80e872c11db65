//! Learns a link's jobs from a command with fewer objects.
//!
//! The driver starts its bundler twice for each object before it answers, which is most of a large link that the cache has.
//! So of each row of like objects it sees only the two ends. If it treats those alike, the objects between get the same jobs.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::bundles;
use super::plan::{Piece, Plan, value_of};

/// A program and its arguments.
pub type Words = Vec<OsString>;

/// A command, and its rows of more than two objects that have the same targets.
pub struct Sample<'a> {
    words: &'a [OsString],
    rows: Vec<RangeInclusive<usize>>,
}

impl<'a> Sample<'a> {
    /// Gives `None` if no object can be left out. Response files must have been expanded.
    pub fn of(words: &'a [OsString]) -> Option<Self> {
        let targets = |word: &OsString| {
            let is_object = !word.as_bytes().starts_with(b"-") && word.as_bytes().ends_with(b".o");
            is_object.then(|| bundles::targets(word.as_ref()))?
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for row in Vec::from_iter(words.iter().map(targets)).chunk_by(PartialEq::eq) {
            if row.len() > 2 && row[0].is_some() {
                rows.push(start..=start + row.len() - 1);
            }
            start += row.len();
        }
        let quotes_otherwise = |word: &OsString| value_of(word, "--rsp-quoting").is_some();
        (!rows.is_empty() && !words.iter().any(quotes_otherwise)).then_some(Self { words, rows })
    }

    /// How many objects the driver need not see.
    pub fn left_out(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.end() - row.start() - 1)
            .sum()
    }

    /// The arguments to ask the driver with.
    pub fn args(&self) -> Words {
        let (mut args, mut done) = (Vec::new(), 0);
        for row in &self.rows {
            args.extend_from_slice(&self.words[done..=*row.start()]);
            done = *row.end();
        }
        [&args, &self.words[done..]].concat()
    }

    /// The jobs of the whole command, from the driver's for [`Self::args`], which make `plan`.
    ///
    /// Gives `None` if those, or the driver's `warnings`, tell the ends of a row apart.
    pub fn complete(&self, plan: &Plan, jobs: &[Words], warnings: &[u8]) -> Option<Vec<Words>> {
        let mut copies = vec![Vec::new(); jobs.len()];
        let (mut between, mut shared) = (HashMap::<&OsStr, Words>::new(), BTreeSet::new());
        let args = self.args();
        for row in &self.rows {
            let [first, middle @ .., last] = &self.words[row.clone()] else {
                return None;
            };
            let is_a_model = |end: &OsString| {
                memmem::find(warnings, end.as_bytes()).is_none()
                    && args.iter().filter(|arg| *arg == end).count() == 1
            };
            (is_a_model(first) && is_a_model(last)).then_some(())?;
            let chain = Chain::of(plan, jobs, first, last)?;
            shared.extend(chain.shared.iter().copied());
            for (place, object) in (row.start() + 1..).zip(middle) {
                let names = chain.names_for(object.as_ref(), place);
                for &step in &chain.steps {
                    copies[step].push(chain.job_for(&jobs[step], object, &names));
                }
                for (file, name) in names {
                    let files = between.entry(file.as_os_str()).or_default();
                    files.push(name.into());
                }
            }
        }
        shared
            .iter()
            .all(|&step| copies[step].is_empty())
            .then_some(())?;
        let mut all = Vec::new();
        for (job, copies) in jobs.iter().zip(copies) {
            if copies.is_empty() {
                let with_between = |word: &OsString| {
                    let others = between.get(word.as_os_str()).into_iter().flatten();
                    Vec::from_iter(others.chain([word]).cloned())
                };
                all.push(job.iter().flat_map(with_between).collect());
            } else {
                all.extend(copies.into_iter().chain([job.clone()]));
            }
        }
        Some(all)
    }
}

/// What stands in a copied job for each temporary file of its model.
type Names<'a> = HashMap<&'a Path, PathBuf>;

/// The jobs that serve the last object of a row, and not the first.
struct Chain<'a> {
    plan: &'a Plan,
    input: OsString,
    steps: Vec<usize>,
    /// The jobs that serve both.
    shared: Vec<usize>,
}

fn input(object: &OsStr) -> OsString {
    OsString::from_iter(["-input=".as_ref(), object])
}

impl<'a> Chain<'a> {
    /// The first object must have the same jobs, and any other job must take each of its files just before the last one's.
    fn of(plan: &'a Plan, jobs: &[Words], first: &OsStr, last: &OsStr) -> Option<Self> {
        let [for_first, for_last] = [first, last].map(|object| {
            let (input, mut serves) = (input(object), Vec::new());
            for step in &plan.steps {
                serves.push(
                    step.args.contains(&input) || step.needs.iter().any(|&need| serves[need]),
                );
            }
            serves
        });
        let steps = |pair| {
            Vec::from_iter(
                (0..jobs.len()).filter(|&step| (for_first[step], for_last[step]) == pair),
            )
        };
        let firsts = steps((true, false));
        let chain = Self {
            plan,
            input: input(last),
            steps: steps((false, true)),
            shared: steps((true, true)),
        };
        let names = Names::from_iter(
            chain
                .files(&chain.steps)
                .zip(chain.files(&firsts).map(Path::to_owned)),
        );
        let copies = chain
            .steps
            .iter()
            .map(|&step| chain.job_for(&jobs[step], first, &names));
        (!firsts.is_empty() && copies.eq(firsts.iter().map(|&step| jobs[step].clone())))
            .then_some(())?;

        let is_of_an_end = |piece: &Piece<'_>| matches!(piece, Piece::Temporary(file) if names.iter().any(|(own, other)| own == file || other == file));
        let takes_both = |job: &Words| {
            let pairs = job.windows(2).filter(|pair| {
                names
                    .get(Path::new(&pair[1]))
                    .is_some_and(|name| *name == pair[0])
            });
            let pieces = job.iter().flat_map(|word| plan.pieces(word));
            2 * pairs.count() == pieces.filter(is_of_an_end).count()
        };
        chain
            .shared
            .iter()
            .all(|&step| takes_both(&jobs[step]))
            .then_some(chain)
    }

    fn files(&self, steps: &[usize]) -> impl Iterator<Item = &'a Path> {
        let plan = self.plan;
        steps
            .iter()
            .flat_map(move |&step| &plan.steps[step].outputs)
            .map(PathBuf::as_path)
    }

    /// Like the driver's, they start with the object's name, by which a linker's messages lead to it.
    fn names_for(&self, object: &Path, place: usize) -> Names<'a> {
        let name = |(number, file): (usize, &'a Path)| {
            let mut name = object.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{place}-{number}."));
            name.push(file.extension().unwrap_or_default());
            (file, file.with_file_name(name))
        };
        self.files(&self.steps).enumerate().map(name).collect()
    }

    fn job_for(&self, job: &Words, object: &OsStr, names: &Names<'_>) -> Words {
        let word_for = |word: &OsString| match *word == self.input {
            true => input(object),
            false => self
                .plan
                .renamed(word, |file| names.get(file).map(PathBuf::as_path)),
        };
        job.iter().map(word_for).collect()
    }
}
