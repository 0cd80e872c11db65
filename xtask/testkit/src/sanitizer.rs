//! Reads the reports of a sanitized run.

use serde_json::Value;
use testkit::Ran;

/// The options under which a program reports every bad access, as JSON.
pub const ALL_AS_JSON: &str = "json=1:halt_on_error=0";

/// The reports of a run, in order. Requires the exit status to agree with them.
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
