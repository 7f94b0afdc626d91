//! `bench --workspace`: how `verify` copes with 200 problems.

mod generated;

use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use grid_judge::process::{Ending, Outcome, Usage};
use grid_judge::text;
use grid_workspace::workspace::Workspace;

use self::generated::{Generated, CASES, EDITED};
use super::measure::Subject;
use super::rows::{Experiment, Speed, Table, Yardstick};

pub(super) fn measure(workspace: &Workspace, runs: Option<NonZeroUsize>) -> Result<Table> {
    text::note("making and building workspaces of 8, 20 and 200 problems");
    let [small, medium, large] = [8, 20, 200].map(|count| Generated::make(workspace, count));
    let (small, medium, large) = (small?, medium?, large?);

    let all = |generated: &Generated| {
        let name = format!("verify {} problems, with nothing to build", generated.count);
        generated.verify(&[]).map(|program| Subject::new(&name, program))
    };
    let after_edit = |generated: &Generated, arguments: &[&str]| -> Result<Subject> {
        let name = format!("edit one of {}, verify {}", generated.count, arguments.join(" "));
        let verify = Subject::new(&name, generated.verify(arguments)?);
        let generated = generated.clone();
        Ok(Subject::custom(&name, move || {
            generated.edit()?;
            let outcome = verify.run()?;
            require_all_passed(String::from_utf8_lossy(&outcome.stdout).lines().last())?;
            Ok(outcome)
        }))
    };

    let mut table = Table::default();
    let mut add = |ours, theirs, most| {
        table.add(&Experiment::new(ours, vec![Yardstick::timed(theirs, Speed::Within(most))]), runs)
    };
    add(all(&large)?, all(&medium)?, 12.0)?;
    add(after_edit(&large, &[EDITED])?, after_edit(&small, &[EDITED])?, 1.5)?;
    add(after_edit(&large, &["--changed", "HEAD"])?, after_edit(&large, &[EDITED])?, 2.0)?;

    let name = format!("save one of {}, under verify {EDITED} --watch", large.count);
    let generated = large.clone();
    let watching = Subject::custom(&name, move || time_a_save(&generated));
    add(watching, after_edit(&large, &[EDITED])?, 1.0)?;
    Ok(table)
}

/// Starts `verify --watch`, lets it finish its first round, and times the second. It is stopped
/// again, since it would also build the other subject's edits.
fn time_a_save(generated: &Generated) -> Result<Outcome> {
    /// Long enough for the watcher to be idle.
    const PAUSE: Duration = Duration::from_millis(100);

    let mut command = Command::new(std::env::current_exe()?);
    command.args(["verify", EDITED, "--watch"]).current_dir(&generated.root);
    command.env("CARGO_TARGET_DIR", generated.root.join("target"));
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let report = BufReader::new(watcher.stdout.take().context("it has no stdout")?);
    let mut tallies = report.lines().map_while(Result::ok).filter(|line| line.ends_with(" failed"));
    let mut time_second_round = || -> Result<Duration> {
        require_all_passed(tallies.next().as_deref())?;
        thread::sleep(PAUSE);
        generated.edit()?;
        let saved = Instant::now();
        require_all_passed(tallies.next().as_deref())?;
        Ok(saved.elapsed())
    };
    let wall = time_second_round();
    watcher.kill()?;
    watcher.wait()?;
    let usage = Usage { wall: wall?, ..Usage::default() };
    Ok(Outcome { ending: Ending::Exited(0), usage, stdout: Vec::new(), stderr: Vec::new() })
}

/// A run that judged the wrong cases, or none, must not pass for a quick one.
fn require_all_passed(last_line: Option<&str>) -> Result<()> {
    let expected = format!("{CASES} passed, 0 failed");
    ensure!(last_line == Some(&expected), "verify ended with {last_line:?}, not {expected:?}");
    Ok(())
}
