//! Follows a path through modules and imports. It ignores privacy and shadowing, and so finds all
//! that the compiler would, and perhaps more.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Kind, Outline, PartId, ROOT};

pub(super) struct Lookup<'a> {
    outline: &'a Outline,
    /// The parts that each module has under each name.
    named: BTreeMap<(PartId, &'a str), Vec<PartId>>,
    /// Pairs of a module and one whose names it takes with `*`, directly or not.
    globs: BTreeSet<(PartId, PartId)>,
}

/// Where a path leads.
#[derive(Default)]
pub(super) struct Resolution {
    /// The definitions that it may mean. For the path of a member, that is its type or its trait.
    pub(super) ends: Vec<PartId>,
    /// Those, and the modules and imports on the way.
    pub(super) passed: Vec<PartId>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(outline: &'a Outline) -> Self {
        let mut lookup = Self { outline, named: BTreeMap::new(), globs: BTreeSet::new() };
        for (id, part) in outline.parts.iter().enumerate() {
            if let (Some(name), false) = (&part.name, matches!(part.kind, Kind::Member(_))) {
                lookup.named.entry((part.module, name)).or_default().push(id);
            }
        }
        while lookup.add_globs() {}
        lookup
    }

    pub(super) fn follow(&self, module: PartId, path: &[String]) -> Resolution {
        let mut passed = Vec::new();
        let ends = self.walk(module, path, &mut passed, &mut Vec::new());
        Resolution { ends, passed }
    }

    /// Whether it found any more. One `*` may bring in the start of another's path.
    fn add_globs(&mut self) -> bool {
        let known = self.globs.len();
        for part in &self.outline.parts {
            let Kind::Glob(path) = &part.kind else { continue };
            for source in self.follow(part.module, path).ends {
                let sources = Vec::from_iter(self.scopes(source));
                self.globs.extend(sources.into_iter().map(|source| (part.module, source)));
            }
        }
        self.globs.len() > known
    }

    /// The modules whose names `module` has.
    fn scopes(&self, module: PartId) -> impl Iterator<Item = PartId> + '_ {
        let sources = self.globs.range((module, 0)..(module + 1, 0)).map(|&(_, source)| source);
        [module].into_iter().chain(sources)
    }

    /// `open` holds the imports that are being followed, since one may seem to lead to itself.
    fn walk(
        &self,
        module: PartId,
        path: &[String],
        passed: &mut Vec<PartId>,
        open: &mut Vec<PartId>,
    ) -> Vec<PartId> {
        let mut places = vec![module];
        for name in path {
            let mut next = Vec::new();
            for place in places {
                let part = &self.outline.parts[place];
                match name.as_str() {
                    _ if !matches!(part.kind, Kind::Module) => next.push(place),
                    "crate" => next.push(ROOT),
                    "self" => next.push(place),
                    "super" => next.push(part.module),
                    _ => next.extend(self.find(place, name, passed, open)),
                }
            }
            next.sort_unstable();
            next.dedup();
            passed.extend(&next);
            places = next;
        }
        places
    }

    fn find(
        &self,
        module: PartId,
        name: &str,
        passed: &mut Vec<PartId>,
        open: &mut Vec<PartId>,
    ) -> Vec<PartId> {
        let mut found = Vec::new();
        for &id in self.scopes(module).filter_map(|scope| self.named.get(&(scope, name))).flatten()
        {
            let part = &self.outline.parts[id];
            match &part.kind {
                Kind::Import(_) if open.contains(&id) => {}
                Kind::Import(path) => {
                    passed.push(id);
                    open.push(id);
                    found.extend(self.walk(part.module, path, passed, open));
                    open.pop();
                }
                _ => found.push(id),
            }
        }
        found
    }
}
