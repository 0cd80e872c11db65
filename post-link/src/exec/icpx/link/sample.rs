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

use super::bundles::{self, INPUT};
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
    /// Gives `None` if those, or the driver's `warnings`, do not treat the ends of each row alike.
    pub fn complete(&self, plan: &Plan, jobs: &[Words], warnings: &[u8]) -> Option<Vec<Words>> {
        let mut copies = vec![Vec::new(); jobs.len()];
        let (mut between, mut shared) = (HashMap::<&OsStr, Words>::new(), BTreeSet::new());
        let (args, texts) = (self.args(), other_texts(plan, jobs, warnings));
        for row in &self.rows {
            let [first, middle @ .., last] = &self.words[row.clone()] else {
                return None;
            };
            let is_a_model = |end: &OsString| {
                args.iter().filter(|arg| *arg == end).count() == 1
                    && !mentions(&texts, end.as_bytes())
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

/// All that the driver says, less temporary files and the bundler's inputs. An object that stands there has a use that is not copied.
fn other_texts(plan: &Plan, jobs: &[Words], warnings: &[u8]) -> Vec<u8> {
    let words = jobs
        .iter()
        .flatten()
        .filter(|word| value_of(word, INPUT).is_none());
    let texts = words
        .flat_map(|word| plan.pieces(word))
        .filter_map(|piece| match piece {
            Piece::Text(text) => Some(text),
            Piece::Temporary(_) => None,
        });
    Vec::from_iter(texts.chain([warnings])).join(&0)
}

/// `a.out` is no mention of `a.o`.
fn mentions(text: &[u8], object: &[u8]) -> bool {
    memmem::find_iter(text, object).any(|at| {
        !text
            .get(at + object.len())
            .is_some_and(u8::is_ascii_alphanumeric)
    })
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
    OsString::from_iter([INPUT.as_ref(), object])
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

        let is_of_an_end = |piece: &Piece<'_>| match *piece {
            Piece::Temporary(file) => names
                .iter()
                .any(|(&own, other)| own == file || other == file),
            Piece::Text(_) => false,
        };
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

#[cfg(test)]
mod tests {
    use super::*;

    const JOBS: &str =
        "clang-offload-bundler -unbundle -input=a.o -output=/T/a.bc -output=/T/a-host.o
clang-offload-bundler -unbundle -input=d.o -output=/T/d.bc -output=/T/d-host.o
llvm-link /T/a.bc /T/d.bc -o /T/all.bc
sycl-post-link -o /T/table /T/all.bc
ld -o a.out /T/a-host.o /T/d-host.o /T/table";

    fn complete(jobs: &str, warnings: &str) -> Option<String> {
        let words = |line: &str| Words::from_iter(line.split(' ').map(OsString::from));
        let (jobs, command) = (
            Vec::from_iter(jobs.lines().map(words)),
            words("-fsycl a.o x/b.o y/b.o d.o"),
        );
        let sample = Sample {
            words: &command,
            rows: vec![1..=4],
        };
        let plan = Plan::of(&jobs, "/T".as_ref()).unwrap();
        let all = sample.complete(&plan, &jobs, warnings.as_bytes())?;
        let lines = all
            .iter()
            .map(|job| job.join(" ".as_ref()).into_string().unwrap());
        Some(Vec::from_iter(lines).join("\n"))
    }

    #[test]
    fn the_objects_between_get_jobs_and_files_of_their_own() {
        let expected =
            "clang-offload-bundler -unbundle -input=a.o -output=/T/a.bc -output=/T/a-host.o
clang-offload-bundler -unbundle -input=x/b.o -output=/T/b-2-0.bc -output=/T/b-2-1.o
clang-offload-bundler -unbundle -input=y/b.o -output=/T/b-3-0.bc -output=/T/b-3-1.o
clang-offload-bundler -unbundle -input=d.o -output=/T/d.bc -output=/T/d-host.o
llvm-link /T/a.bc /T/b-2-0.bc /T/b-3-0.bc /T/d.bc -o /T/all.bc
sycl-post-link -o /T/table /T/all.bc
ld -o a.out /T/a-host.o /T/b-2-1.o /T/b-3-1.o /T/d-host.o /T/table";
        assert_eq!(complete(JOBS, "warning: old option").unwrap(), expected);
    }

    #[test]
    fn any_other_treatment_is_refused() {
        for (usual, other) in [
            ("/T/a.bc /T/d.bc", "/T/d.bc /T/a.bc"),
            ("/T/a.bc /T/d.bc", "/T/a.bc,/T/d.bc"),
            ("/T/a.bc /T/d.bc", "/T/a.bc -x /T/d.bc"),
            ("/T/a.bc /T/d.bc", "/T/d.bc"),
            ("/T/a-host.o /T/d-host.o", "a.o d.o"),
            ("-input=d.o", "-input=d.o -x"),
            ("-o a.out", "-o a.out --record=a.o+d.o"),
        ] {
            assert_eq!(complete(&JOBS.replace(usual, other), ""), None, "{other}");
        }
        assert_eq!(complete(JOBS, "warning: d.o is old"), None);
    }
}
