//! The groups of a Polygon testset, and their points.

use anyhow::{bail, Result};
use itertools::Itertools;

use super::xml::{PointsPolicy, Testset};
use crate::problem::{Aggregation, Group, Node, Package, Rule};

/// Scores the package, if its tests or its groups have points.
pub(super) fn add(package: &mut Package, testset: &Testset) -> Result<()> {
    let of_tests = testset.tests.iter().map(|test| test.points);
    let mut all_points = of_tests.chain(testset.groups.iter().map(|group| group.points)).flatten();
    if !all_points.any(|points| points > 0.0) {
        return Ok(());
    }
    let members = |group: Option<&String>| {
        let tests = package.cases.iter().zip(testset.tests.iter());
        tests.filter(|(_, test)| test.group.as_ref() == group).map(|(case, _)| case).collect_vec()
    };
    let dependencies = |name: &String| {
        let declared = testset.groups.iter().filter(|group| group.name == *name);
        declared.flat_map(|group| group.dependencies.iter()).map(|one| &one.group).collect_vec()
    };
    let declared = testset.groups.iter().map(|group| &group.name);
    let mut waiting =
        declared.chain(testset.tests.iter().flat_map(|test| &test.group)).unique().collect_vec();

    // A group is scored after those that it depends on.
    let mut done = Vec::new();
    let mut nodes = Vec::new();
    while let Some(first) = waiting.first() {
        let is_ready = |name: &&String| dependencies(name).iter().all(|other| done.contains(other));
        let Some(ready) = waiting.iter().position(is_ready) else {
            bail!("the group {first:?} depends on one that is missing, or on a cycle of groups");
        };
        let name = waiting.remove(ready);
        let cases = members(Some(name));
        let keys = testset.groups.iter().find(|group| group.name == *name);
        let (aggregation, max_score) = match keys.and_then(|keys| keys.policy) {
            Some(PointsPolicy::CompleteGroup) => {
                let of_cases = cases.iter().filter_map(|case| case.points).sum();
                (Aggregation::PassFail, keys.and_then(|keys| keys.points).or(Some(of_cases)))
            }
            Some(PointsPolicy::EachTest) | None => (Aggregation::Sum, None),
        };
        let require_pass = dependencies(name).into_iter().map(|name| title(name)).collect();
        nodes.push(Node::Group(Group {
            name: title(name),
            rule: Rule::Aggregated { max_score, aggregation, require_pass },
            nodes: cases.iter().map(|case| Node::Case(case.name.clone())).collect(),
        }));
        done.push(name);
    }
    nodes.extend(members(None).iter().map(|case| Node::Case(case.name.clone())));

    let aggregation = Aggregation::Sum;
    let rule = Rule::Aggregated { max_score: None, aggregation, require_pass: Vec::new() };
    package.groups = Some(Group { name: String::new(), rule, nodes });
    package.is_scored = true;
    Ok(())
}

/// Groups are often numbered, as tests are.
fn title(name: &str) -> String {
    format!("group-{name}")
}
