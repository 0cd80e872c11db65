//! Runs the programs of `test-inputs/heap/`, which list their own cases and share one model.

use testkit::Ran;

/// Runs a program with `DEVSAN_OPTIONS` and arguments.
pub trait Run: Fn(&str, &[&str]) -> Ran + Sync {}
impl<T: Fn(&str, &[&str]) -> Ran + Sync> Run for T {}

pub fn include_flag() -> String {
    format!("-I{}/runtime-abi/include", testkit::root().display())
}

/// Requires each control to be silent, and each bug to give the report that its case names.
pub fn assert_cases_pass(run: impl Run, fewest: usize, left_out: &[&str]) {
    let list = run("", &[]);
    let mut cases: Vec<_> = list
        .stdout
        .lines()
        .filter_map(|at| at.split_once(' '))
        .collect();
    cases.retain(|(name, _)| !left_out.contains(name));
    assert!(cases.len() >= fewest, "{list}");
    let failures = compare::parallel::map(&cases, |&(name, report)| {
        let options = if name == "leak" { "detect_leaks=1" } else { "" };
        let control = run(options, &[name, "0"]);
        if (control.code, &*control.stdout, &*control.stderr) != (0, "", "") {
            return Some(format!("{name} 0: {control}"));
        }
        let bug = (report != "clean").then(|| run(options, &[name, "1"]))?;
        let status = i32::from(!report.starts_with("warning"));
        (bug.code != status || bug.stderr.matches(report).count() == 0)
            .then(|| format!("{name} 1: {bug}"))
    });
    let failures: Vec<_> = failures.into_iter().flatten().collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Requires the sequences of the first `seeds` to agree with the model, with and without a quarantine.
pub fn assert_model_agrees(run: impl Run, seeds: u32) {
    compare::parallel::map(&Vec::from_iter(0..seeds), |&seed| {
        let quarantine = if seed % 4 < 2 { 256 } else { 0 };
        let options = format!("halt_on_error=0:quarantine_size_mb={quarantine}");
        let ran = run(&options, &["model", &seed.to_string()]);
        assert_eq!(ran.stdout, "done\n", "seed {seed}: {ran}");
        if seed % 2 == 0 {
            assert_eq!((ran.code, &*ran.stderr), (0, ""), "seed {seed}");
        } else {
            let kinds = ["out-of-bounds-access", "use-after-free"];
            let has_both = kinds.iter().all(|kind| ran.stderr.contains(kind));
            assert!(ran.code == 1 && has_both, "seed {seed}: {ran}");
        }
    });
}
