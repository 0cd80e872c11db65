//! Reads the reports and the trace of a program's run.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Ran;

/// What the first line of every report holds.
pub const REPORT: &str = "ERROR: DeviceSanitizer: out-of-bounds-access";

/// The options under which a program reports every bad access, as JSON.
pub const ALL_AS_JSON: &str = "json=1:halt_on_error=0";

/// The exit status, standard output, and the number of reports in text.
pub fn outcome(ran: &Ran) -> (i32, &str, usize) {
    (ran.code, &ran.stdout, ran.stderr.matches(REPORT).count())
}

/// The events of one category in a folder's `trace.json`.
pub fn events(folder: &Path, category: &str) -> Vec<Value> {
    let trace: Value =
        serde_json::from_slice(&fs::read(folder.join("trace.json")).unwrap()).unwrap();
    let all = trace["traceEvents"].as_array().unwrap().iter();
    all.filter(|event| event["cat"] == category)
        .cloned()
        .collect()
}

/// The JSON reports of a run, in order. Requires the exit status to agree with them.
#[track_caller]
pub fn reports(ran: &Ran) -> Vec<Value> {
    let lines = ran.stderr.lines().filter(|line| line.starts_with('{'));
    let reports: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(ran.code, i32::from(!reports.is_empty()), "{ran}");
    reports
}

/// What a report says of the access, such as `write 4 at 40 of global table[40]`.
pub fn summary(report: &Value) -> String {
    let variable = &report["variable"];
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    format!(
        "{} {} at {} of {} {}[{}]",
        text(&report["access"]),
        report["size"],
        report["offset"],
        text(&variable["space"]),
        text(&variable["name"]),
        variable["size"]
    )
}
