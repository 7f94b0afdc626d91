//! The crates that `Cargo.lock` pins.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result};
use grid_judge::files;
use serde::Deserialize;

#[derive(Default, Deserialize)]
pub(crate) struct Lock {
    #[serde(default)]
    package: Vec<Locked>,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: String,
    /// The workspace's own crates have none.
    source: Option<String>,
    /// Each is a name, then the version if the name alone is ambiguous.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl Lock {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        toml::from_str(&files::decode(bytes)?).context("cannot read Cargo.lock")
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.package.iter().map(|locked| locked.name.as_str())
    }

    /// The name, version and source of every outside crate that a crate of the workspace leads to.
    pub(crate) fn outside_crates_of(&self, name: &str) -> BTreeSet<[&str; 3]> {
        let mut outside = BTreeSet::new();
        let mut seen = HashSet::new();
        let mut waiting = vec![name];
        while let Some(wanted) = waiting.pop() {
            for locked in self.package.iter().filter(|locked| locked.is(wanted)) {
                if let Some(source) = &locked.source {
                    outside.insert([&locked.name, &locked.version, source].map(String::as_str));
                }
                for dependency in &locked.dependencies {
                    if seen.insert(dependency) {
                        waiting.push(dependency);
                    }
                }
            }
        }
        outside
    }
}

impl Locked {
    fn is(&self, wanted: &str) -> bool {
        let mut words = wanted.split(' ');
        words.next() == Some(&self.name) && words.next().is_none_or(|word| word == self.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_leads_only_to_the_versions_that_it_uses() {
        let lock = Lock::parse(
            br#"package = [
                { name = "a", version = "0.1.0", dependencies = ["library"] },
                { name = "b", version = "0.1.0", dependencies = ["far 2.0.0"] },
                { name = "library", version = "0.1.0", dependencies = ["near"] },
                { name = "near", version = "1.0.0", source = "s", dependencies = ["far 1.0.0"] },
                { name = "far", version = "1.0.0", source = "s" },
                { name = "far", version = "2.0.0", source = "s" },
            ]"#,
        )
        .unwrap();
        let of = |name| Vec::from_iter(lock.outside_crates_of(name));
        assert_eq!(of("a"), [["far", "1.0.0", "s"], ["near", "1.0.0", "s"]]);
        assert_eq!(of("b"), [["far", "2.0.0", "s"]]);
    }
}
