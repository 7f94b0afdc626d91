//! Which parts of a bundle the solver needs.

use std::collections::BTreeSet;

use super::lookup::Lookup;
use super::outline::{Kind, Outline, Part, PartId};
use super::uses::Path;

/// The first byte of each needed part. All that starts before `solver_length` is needed.
pub(super) fn needed(outline: &Outline, solver_length: usize) -> BTreeSet<usize> {
    let parts = &outline.parts;
    let defined = parts.iter().flat_map(|part| &part.uses.macro_rules);
    let mut reach = Reach {
        parts,
        lookup: Lookup::new(outline),
        own_macros: defined.map(|(name, _)| name.as_str()).collect(),
        needed: BTreeSet::new(),
        members: BTreeSet::new(),
        in_macros: BTreeSet::new(),
    };
    loop {
        let known = reach.needed.len();
        for (id, part) in parts.iter().enumerate() {
            if !reach.needed.contains(&id) && (part.start < solver_length || reach.implies(part)) {
                reach.add(id);
            }
        }
        if reach.needed.len() == known {
            return reach.needed.iter().map(|&id| parts[id].start).collect();
        }
    }
}

struct Reach<'a> {
    parts: &'a [Part],
    lookup: Lookup<'a>,
    /// The macros that the bundle defines.
    own_macros: BTreeSet<&'a str>,
    needed: BTreeSet<PartId>,
    /// The methods and constants that needed code names, of whatever type.
    members: BTreeSet<&'a str>,
    /// The names in the bundle's own macros and in their calls. A macro can put them together in
    /// any way, in any module.
    in_macros: BTreeSet<&'a str>,
}

impl<'a> Reach<'a> {
    /// Adds a part, and all that its paths lead to.
    fn add(&mut self, id: PartId) {
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            if !self.needed.insert(id) {
                continue;
            }
            let Part { module, uses, .. } = &self.parts[id];
            waiting.push(*module);
            for path in &uses.paths {
                waiting.extend(self.lookup.follow(*module, path).passed);
            }
            self.members.extend(uses.members.iter().map(String::as_str));
            for (name, names) in uses.macro_calls.iter().chain(&uses.macro_rules) {
                if self.own_macros.contains(name.as_str()) {
                    self.in_macros.insert(name);
                    self.in_macros.extend(names.iter().map(String::as_str));
                }
            }
            if let Kind::Import(path) = &self.parts[id].kind {
                // A macro is in scope by its place in the text, so no path leads to it.
                let last = path.last().and_then(|name| self.own_macros.get(name.as_str()));
                self.in_macros.extend(last);
            }
        }
    }

    /// Whether `part` is needed although no path leads to it.
    fn implies(&self, part: &Part) -> bool {
        let name = part.name.as_deref();
        let is_in_macro = name.is_some_and(|name| self.in_macros.contains(name));
        match &part.kind {
            Kind::Macro => is_in_macro,
            Kind::TraitImpl(subjects) => self.has_all(part, subjects),
            Kind::Member(subjects) => {
                name.is_none_or(|name| self.is_called(name)) && self.has_all(part, subjects)
            }
            _ if !self.needed.contains(&part.module) => false,
            Kind::Glob(_) | Kind::Opaque => true,
            Kind::Import(path) => is_in_macro || self.may_import_trait(part, path),
            _ => is_in_macro || self.is_called_trait(part),
        }
    }

    /// Whether each of the bundle's own types and traits among `paths` is needed.
    fn has_all(&self, part: &Part, paths: &[Path]) -> bool {
        paths.iter().all(|path| {
            let mut ends = self.lookup.follow(part.module, path).ends;
            ends.retain(|&end| matches!(self.parts[end].kind, Kind::Type | Kind::Trait { .. }));
            ends.is_empty() || ends.iter().any(|end| self.needed.contains(end))
        })
    }

    /// A trait is used by calling its methods, so its import may be needed and never be named.
    fn may_import_trait(&self, part: &Part, path: &Path) -> bool {
        let ends = self.lookup.follow(part.module, path).ends;
        if ends.is_empty() {
            return path.last().is_some_and(|name| name.starts_with(char::is_uppercase));
        }
        ends.iter().any(|&end| self.is_called_trait(&self.parts[end]))
    }

    fn is_called_trait(&self, part: &Part) -> bool {
        let Kind::Trait { members } = &part.kind else { return false };
        members.iter().any(|member| self.is_called(member))
    }

    fn is_called(&self, member: &str) -> bool {
        self.members.contains(member) || self.in_macros.contains(member)
    }
}
