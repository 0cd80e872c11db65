//! A run that cannot finish leaves no table, no image and no process.

use crate::{ALL, TOOL, Work, many_kernels};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use testkit::{Ran, run, succeed};

#[test]
fn a_failed_write_takes_the_earlier_table_with_it() {
    let work = Work::with_input(many_kernels(20));
    succeed(&mut work.command(ALL));
    let message = work.refusal(run(&mut work.command_in_shell("ulimit -f 1", ALL)));
    assert!(
        message.contains("error writing the file 'out/t_0.bc'")
            && message.contains("free some space"),
        "{message}"
    );
}

#[test]
fn a_full_disk_under_the_last_table_removes_the_others() {
    let work = Work::with_input(many_kernels(2));
    let mut command = work.command(ALL);
    let message = work.refusal(run(command.args(["-o", "/dev/full"])));
    assert!(message.contains("'/dev/full': No space left"), "{message}");
}

#[test]
fn a_missing_folder_or_input_is_named() {
    let work = Work::with_input(many_kernels(2));
    let message = work.refusal(run(&mut work.command("-symbols -out-dir=nowhere")));
    assert!(
        message.contains("'nowhere/t_0.sym'") && message.contains("create its folder"),
        "{message}"
    );
    let message = work.refusal(run(Command::new(TOOL)
        .args(["-symbols", "-o", "out/a|b", "in"])
        .current_dir(&work.0)));
    assert!(message.contains("a table cannot name"), "{message}");
    fs::remove_file(work.path("in")).unwrap();
    assert!(
        work.refusal(run(&mut work.command(ALL)))
            .contains("in: Could not open input file")
    );
}

fn children(process: &str) -> Vec<String> {
    let list =
        fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap_or_default();
    list.split_whitespace().map(str::to_owned).collect()
}

/// Starts a run that cannot finish, since one image's file is a pipe that nobody reads. Returns
/// once there are images, with the ids of the planning process and of a worker.
fn stuck_run(work: &Work) -> (Child, [String; 2]) {
    succeed(Command::new("mkfifo").arg(work.path("out/t_30.bc")));
    let child = work
        .command("-split=kernel --jobs=2")
        .stderr(Stdio::piped())
        .process_group(0)
        .spawn()
        .unwrap();
    while !work.path("out/t_39.bc").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    let planner = children(&child.id().to_string()).remove(0);
    let worker = children(&planner).remove(0);
    (child, [planner, worker])
}

#[test]
fn a_signal_leaves_nothing_behind() {
    for case in ["Ctrl-C", "terminate", "kill the planner"] {
        let work = Work::with_input(many_kernels(40));
        let (child, [planner, worker]) = stuck_run(&work);
        let (signal, target, expected) = match case {
            "Ctrl-C" => ("INT", format!("-{}", child.id()), "interrupted"),
            "terminate" => ("TERM", child.id().to_string(), "interrupted"),
            _ => ("KILL", planner.clone(), "was killed"),
        };
        succeed(Command::new("bash").args(["-c", &format!("kill -{signal} -- {target}")]));
        // Standard error ends only when every process that holds it has gone.
        let ran = Ran::from(child.wait_with_output().unwrap());
        fs::remove_file(work.path("out/t_30.bc")).unwrap();
        let message = work.refusal(ran);
        assert!(
            message.contains(expected),
            "{case} ({planner}, {worker}): {message}"
        );
    }
}

#[test]
fn a_killed_worker_fails_the_run() {
    let work = Work::with_input(many_kernels(40));
    // Each of the two workers gets stuck on one pipe.
    let pipes = [work.path("out/t_10.bc"), work.path("out/t_11.bc")];
    succeed(Command::new("mkfifo").args(&pipes));
    let child = work
        .command("-split=kernel --jobs=2")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let worker = loop {
        match children(&child.id().to_string())
            .first()
            .and_then(|planner| children(planner).pop())
        {
            Some(worker) => break worker,
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    };
    succeed(Command::new("bash").args(["-c", &format!("kill -KILL {worker}")]));
    let readers = pipes.each_ref().map(|pipe| {
        fs::File::options()
            .read(true)
            .write(true)
            .open(pipe)
            .unwrap()
    });
    let ran = Ran::from(child.wait_with_output().unwrap());
    drop(readers);
    pipes.iter().for_each(|pipe| fs::remove_file(pipe).unwrap());
    let message = work.refusal(ran);
    assert!(message.contains("a worker ended early"), "{message}");
}
