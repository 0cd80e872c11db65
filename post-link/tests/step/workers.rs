//! The number of workers, and that it does not show in the output.

use crate::{ALL, Work, many_kernels};
use testkit::succeed;

#[test]
fn output_is_the_same_for_any_job_count() {
    let input = many_kernels(150);
    for extra in [
        "",
        "--trim-debug-info -generate-device-image-default-spec-consts",
        "--sanitize=bounds",
    ] {
        let outputs = [1, 2, 7, 7].map(|jobs| {
            let work = Work::with_input(&input);
            let ran = succeed(&mut work.command(&format!("{ALL} {extra} --time --jobs={jobs}")));
            assert!(ran.stderr.contains(&format!("workers: {jobs})")), "{ran}");
            work.written()
        });
        assert!(outputs[0].len() > 450);
        assert!(
            outputs.iter().all(|output| *output == outputs[0]),
            "{extra}"
        );
    }
}

#[test]
fn a_jobserver_limits_the_workers_and_gets_its_tokens_back() {
    let work = Work::with_input(many_kernels(20));
    for (tokens, workers) in [(0, 1), (2, 3), (9, 5)] {
        let jobserver = jobserver::Client::new(tokens).unwrap();
        let mut command = work.command("-split=kernel --time --jobs=5");
        jobserver.configure_make(&mut command);
        let ran = succeed(&mut command);
        assert!(
            ran.stderr.contains(&format!("workers: {workers})")),
            "{ran}"
        );
        assert_eq!(jobserver.available().unwrap(), tokens);
    }
}

#[test]
fn a_long_run_shows_a_progress_bar_only_on_a_terminal() {
    let work = Work::with_input(many_kernels(1));
    let slow = format!(
        "(sleep 2; cat in) | '{}' -symbols -o out/t.table",
        crate::TOOL
    );
    let on_terminal = succeed(
        std::process::Command::new("script")
            .args(["-qec", &slow, "/dev/null"])
            .current_dir(&work.0),
    );
    assert!(
        on_terminal.stdout.contains("device-post-link [---"),
        "{on_terminal}"
    );
    assert!(on_terminal.stdout.ends_with("\r\x1b[K"), "{on_terminal}");
    let in_pipe = succeed(
        std::process::Command::new("sh")
            .args(["-c", &slow])
            .current_dir(&work.0),
    );
    assert_eq!(in_pipe.stderr, "");
}
