//! What `verify` says about snapshots, besides each case's verdict.

use std::env;

use grid_judge::cli::shard::Shard;
use grid_judge::cli::CommandLine;
use grid_judge::format::testdata::CaseFiles;
use grid_judge::report::Entry;
use grid_judge::text;
use itertools::Itertools;

use crate::snapshot::rests_on_snapshot;
use crate::workspace::{Member, SnapshotScope, SNAPSHOT};

/// Points out the cases that have no answer, and the snapshots that nothing reads.
pub(super) fn note_doubtful_cases(cases: &[(&Member, &CaseFiles)]) {
    let note = |remark: &str, is_meant: fn(&CaseFiles, &Member) -> bool| {
        const MOST: usize = 10;
        let meant = cases.iter().filter(|(member, case)| is_meant(case, member)).collect_vec();
        let title = |(member, case): &&(&Member, &CaseFiles)| member.title_of(case);
        let mut names = meant.iter().take(MOST).map(title).join(", ");
        if meant.len() > MOST {
            names += &format!(" and {} more", meant.len() - MOST);
        }
        if !meant.is_empty() {
            text::note(format!("{remark}: {names}"));
        }
    };
    note(
        "these rest on a snapshot alone, with no .out file to say what is right",
        rests_on_snapshot,
    );
    note("with snapshot = \"none\", the .snap files of these are not used", |case, member| {
        member.snapshots == SnapshotScope::None && case.has(SNAPSHOT)
    });
    note("these need no snapshot, so their .snap files can be deleted", |case, member| {
        let is_used = member.keeps_snapshot(case) || member.keeps_only_digest(case);
        member.snapshots == SnapshotScope::Unanswered && case.has(SNAPSHOT) && !is_used
    });
}

/// Explains the tally, if some of its failures are right answers that have no snapshot yet.
pub(super) fn first_snapshots(entries: &[Entry], accept: &CommandLine) -> Option<String> {
    let right = entries.iter().filter(|entry| entry.is_minor_failure()).count();
    let failed = entries.iter().filter(|entry| !entry.passed()).count();
    let (cases, snapshots) = match right {
        0 => return None,
        1 => ("1 case is right, and counts".to_owned(), "its snapshot"),
        _ => (format!("{right} cases are right, and count"), "their snapshots"),
    };
    let opening = if right == failed { "No answer is wrong." } else { "Besides those," };
    Some(format!("  {opening} {cases} as failed only until you accept {snapshots}:\n    {accept}"))
}

/// Markdown that tells the reader of a GitHub step's summary how to take its new snapshots.
pub(super) fn remedy(entries: &[Entry], shard: Option<Shard>) -> String {
    if entries.iter().all(|entry| entry.objection().is_none()) {
        return String::new();
    }
    let run = env::var("GITHUB_RUN_ID").unwrap_or("RUN".into());
    // The workflow gives its artifacts these names.
    let mut artifact = format!("snapshots-{}", env::var("RUNNER_OS").unwrap_or("Linux".into()));
    if let Some(shard) = shard {
        artifact += &format!("-{}", shard.number());
    }
    let download = CommandLine::new("gh run download")
        .word(run)
        .flag("--name", Some(artifact))
        .flag("--dir", Some("testdata"));
    format!(
        "If the new outputs are right, run `cargo xtask verify --accept`, or take them from this \
         run:\n\n{}\n",
        text::code_block("sh", &format!("{download} && cargo xtask accept"))
    )
}
