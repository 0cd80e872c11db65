//! Mapped data, `omp_target_alloc` and pools, on the OpenMP host target.

use std::sync::LazyLock;

use serde_json::{Value, json};
use testkit::openmp::Program;
use testkit::sanitizer::{ALL_AS_JSON, reports};
use testkit::{input, line_of};

use crate::heap_cases::{assert_cases_pass, assert_model_agrees, include_flag};
use crate::openmp::{BOUNDS, TOOL};

const SOURCE: &str = "heap/openmp.cpp";

static BUILDS: LazyLock<Vec<Program>> = LazyLock::new(|| {
    compare::parallel::map(&["-O0", "-O2"], |level| {
        let flags = [level, "-g", &include_flag()];
        Program::build(TOOL, &[BOUNDS], &flags, &[input(SOURCE)])
    })
});

#[test]
fn bugs_are_reported_and_controls_are_clean() {
    for program in &*BUILDS {
        assert_cases_pass(|options, args| program.run(options, args), 23, &[]);
    }
}

#[test]
fn random_sequences_agree_with_the_model() {
    for program in &*BUILDS {
        assert_model_agrees(|options, args| program.run(options, args), 16);
    }
}

#[test]
fn a_report_has_the_stacks_that_made_and_freed_its_block() {
    for program in &*BUILDS {
        let found = reports(&program.run(ALL_AS_JSON, &["use_after_free", "1"]));
        let block = &found[0]["heap_block"];
        let frames = |call: &Value| {
            let stack = call["stack"].as_array().unwrap().iter().take(2);
            Value::from_iter(stack.map(|at| json!([at["function"], at["location"]["line"]])))
        };
        let case = line_of(SOURCE, "CASE(use_after_free");
        let made = json!([
            ["make(unsigned long)", line_of(SOURCE, "int *make(")],
            ["use_after_free(int)", case + 1]
        ]);
        let freed = json!([
            ["release(void*)", line_of(SOURCE, "void release(")],
            ["use_after_free(int)", case + 2]
        ]);
        assert_eq!(block["size"], 64, "{block}");
        assert_eq!(
            (frames(&block["allocated"]), frames(&block["freed"])),
            (made, freed)
        );
    }
}
