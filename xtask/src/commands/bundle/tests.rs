//! Bundles each of this workspace's own problems.

use std::collections::HashMap;

use super::*;
use crate::audit::{self, Built};
use crate::workspace::signature;

/// Set `JUDGE_RUSTC` to check with the oldest compiler that a judge has.
#[test]
fn every_problem_bundles() {
    let rustc = PathBuf::from(std::env::var_os("JUDGE_RUSTC").unwrap_or("rustc".into()));
    let workspace = audit::workspace();
    let mut trees = HashMap::new();
    for Built { member, tools } in audit::problems() {
        let name = member.name();
        if member.problem.source_path(Role::Solver).is_some() {
            continue;
        }
        let max_size = match name {
            "counting-tilings" | "last-rook" => 8000,
            "labyrinth" | "polyomino" => 16_000,
            _ => parse_size(DEFAULT_MAX_SIZE).unwrap(),
        };
        let tree = trees.entry(signature(member.package().unwrap()));
        let tree = tree.or_insert_with(|| Tree::of(workspace, member).expect(name));

        let bundle = fitted(workspace, member, tree, max_size).expect(name);
        refuse_outside_crates(member, &bundle, &[]).unwrap();
        let warn = |warning: &str| panic!("{name}: {warning}");
        try_out(workspace, member, tools, &bundle, &rustc, warn).expect(name);
    }
    assert!(!trees.is_empty());
}
