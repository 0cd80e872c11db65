//! The programs of `test-inputs/sycl/` print `ok`, and each link gives the reference's images.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use compare::parallel;

use crate::harness::{Build, SPLIT, TOOL, files_in, is_ok, object, own_flags, sources_of};

const SPLITS: [&str; 3] = ["off", "per_source", "per_kernel"];
const OPTIMIZED: &str = "-O2";
const UNOPTIMIZED: &str = "-O0 -g";

/// A program, and how to build it. What is `None` stays as its `// FLAGS:` line has it.
#[derive(Clone, Debug)]
struct Variant {
    program: String,
    split: Option<&'static str>,
    level: Option<&'static str>,
    new_driver: bool,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Passed,
    /// The program does not work this way with Intel's own tool either.
    Unsupported,
    Failed(String),
}

impl Variant {
    fn plain(program: &str) -> Self {
        Self {
            program: program.to_owned(),
            split: None,
            level: None,
            new_driver: false,
        }
    }

    /// The variant under each split mode.
    fn each_split(self) -> [Self; 3] {
        SPLITS.map(|split| Self {
            split: Some(split),
            ..self.clone()
        })
    }

    fn sources(&self) -> Vec<PathBuf> {
        sources_of(&testkit::input("sycl").join(&self.program))
    }

    /// The flags of the compiles, and the split flag, which only the link heeds.
    fn flags(&self) -> (Vec<String>, Option<String>) {
        let (split, rest) = own_flags(&self.sources());
        let (level, rest): (Vec<_>, Vec<_>) = rest
            .iter()
            .map(String::as_str)
            .partition(|flag| flag.starts_with("-O") || *flag == "-g");
        let level = self.level.map_or(level, |level| level.split(' ').collect());

        let mut flags = [
            vec!["-fsycl"],
            rest,
            if level.is_empty() {
                vec![OPTIMIZED]
            } else {
                level
            },
        ]
        .concat();
        flags.extend(self.new_driver.then_some("--offload-new-driver"));
        let split = self
            .split
            .map(|mode| format!("{SPLIT}{mode}"))
            .or(split.first().map(ToString::to_string));
        (flags.into_iter().map(String::from).collect(), split)
    }

    fn link(&self, mut icpx: Command) -> Result<(), String> {
        let (flags, split) = self.flags();
        let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
        let objects = self
            .sources()
            .into_iter()
            .map(|source| object(&source, &flags));
        let link = testkit::run(icpx.args(&flags).args(split).args(objects));
        if link.code != 0 {
            return Err(format!("the link failed: {link}"));
        }
        // A link that is handed over equals the reference's, and so would prove nothing.
        let may_hand_over = flags.contains(&"-g") && testkit::oneapi::other_release().is_some();
        assert!(
            may_hand_over || !link.stderr.contains("handing over"),
            "{link}"
        );
        Ok(())
    }

    fn link_and_run(&self, build: &Build, icpx: Command) -> Result<(), String> {
        self.link(icpx)?;
        let ran = build.run(&[]);
        if is_ok(&ran) {
            Ok(())
        } else {
            Err(format!("the program failed: {ran}"))
        }
    }

    /// The program must come out the same with a cold cache, with a warm one, and if the driver runs the jobs.
    /// It must also work with stable images.
    fn relink(&self, build: &Build) -> Result<(), String> {
        let program = || fs::read(build.path("a.out")).unwrap();
        let icpx = |own| {
            let mut command = build.icpx(&[own]);
            command.env_remove("DEVICE_POST_LINK_SAVE_DIR");
            command
        };
        let first = program();
        for own in ["--cache=cache", "--cache=cache", "--driver-jobs"] {
            self.link(icpx(own))?;
            (program() == first)
                .then_some(())
                .ok_or(format!("{own} changes the program"))?;
        }
        let counts = testkit::succeed(build.command(TOOL).args(["cache", "stats", "cache"])).stdout;
        let kind = if self.new_driver {
            "llvm-spirv"
        } else {
            "wrapped object"
        };
        (counts.contains(kind) && !counts.contains(&format!("{kind}: 0 hits")))
            .then_some(())
            .ok_or(counts)?;
        self.link_and_run(build, icpx("--stable-images"))
            .map_err(|problem| format!("with stable images, {problem}"))
    }

    fn check(&self) -> Outcome {
        let build = Build::new();
        let result = self.link_and_run(&build, build.icpx(&[]));
        match (build.compare_links(), result) {
            (Err(difference), _) => Outcome::Failed(difference),
            (Ok(0), Ok(())) => Outcome::Failed("the driver never called this tool".to_owned()),
            (Ok(_), Ok(())) => self
                .relink(&build)
                .map_or_else(Outcome::Failed, |()| verify(&build)),
            (Ok(_), Err(_)) if self.link_and_run(&build, build.command("icpx")).is_err() => {
                Outcome::Unsupported
            }
            (Ok(_), Err(problem)) => Outcome::Failed(problem),
        }
    }
}

/// The verifier must understand all of a working program, and find no fault in it.
fn verify(build: &Build) -> Outcome {
    let ran = testkit::run(build.command(TOOL).args(["verify", "a.out"]));
    match ran.code == 0 && !ran.to_string().contains("unchecked") {
        true => Outcome::Passed,
        false => Outcome::Failed(format!("verify objects: {ran}")),
    }
}

fn programs() -> Vec<String> {
    let name = |path: &PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    files_in(&testkit::input("sycl")).iter().map(name).collect()
}

/// Prints each outcome, and requires that none is a failure. Returns how many passed.
fn check_all(variants: &[Variant]) -> usize {
    let outcomes = parallel::map(variants, |variant| {
        let (outcome, (flags, split)) = (variant.check(), variant.flags());
        let title = format!(
            "{} {} {}",
            variant.program,
            flags.join(" "),
            split.unwrap_or_default()
        );
        match &outcome {
            Outcome::Failed(problem) => println!("{title}: {problem}"),
            other => println!("{title}: {other:?}"),
        }
        outcome
    });
    let count = |wanted| {
        outcomes
            .iter()
            .filter(|outcome| **outcome == wanted)
            .count()
    };
    let (passed, unsupported) = (count(Outcome::Passed), count(Outcome::Unsupported));
    println!(
        "{passed} of {} builds passed; {unsupported} fail with the reference too",
        variants.len()
    );
    assert_eq!(passed + unsupported, variants.len());
    passed
}

#[test]
fn every_program_works_with_its_own_flags() {
    let variants: Vec<_> = programs()
        .iter()
        .map(|program| Variant::plain(program))
        .collect();
    assert!(variants.len() >= 13);
    assert_eq!(check_all(&variants), variants.len());
}

#[test]
fn programs_work_in_each_split_mode() {
    let programs = [
        "device_globals",
        "external_two_units",
        "spec_const_composite",
        "local_memory_reduction",
    ];
    let variants = programs
        .map(|program| Variant::plain(program).each_split())
        .concat();
    assert_eq!(check_all(&variants), variants.len());
}

#[test]
fn programs_work_unoptimized_and_with_the_new_driver() {
    let variant = |program, split, level, new_driver| Variant {
        split: Some(split),
        level: Some(level),
        new_driver,
        ..Variant::plain(program)
    };
    let variants = [
        variant("spec_const_composite", "per_kernel", UNOPTIMIZED, false),
        variant("virtual_functions", "per_source", UNOPTIMIZED, false),
        variant("spec_const_scalar", "off", UNOPTIMIZED, true),
        variant("spec_const_scalar", "per_kernel", UNOPTIMIZED, true),
        variant("spec_const_aot", "per_source", OPTIMIZED, true),
    ];
    assert_eq!(check_all(&variants), variants.len());
}

#[test]
#[ignore = "builds and runs every program twelve times; run it with `cargo xtask matrix`"]
fn the_whole_matrix_works() {
    let mut variants = Vec::new();
    for program in programs() {
        for (level, new_driver) in [
            (OPTIMIZED, false),
            (UNOPTIMIZED, false),
            (OPTIMIZED, true),
            (UNOPTIMIZED, true),
        ] {
            variants.extend(
                Variant {
                    level: Some(level),
                    new_driver,
                    ..Variant::plain(&program)
                }
                .each_split(),
            );
        }
    }
    assert!(check_all(&variants) > variants.len() * 2 / 3);
}
