//! Drops the items of the libraries that the solver does not need.
//!
//! The whole bundle is cut into parts: functions, types, methods, imported names and so on
//! (`outline`). Each part mentions some paths and methods (`uses`), and a path leads to other parts
//! (`lookup`). Starting from the solver, whatever is reached stays (`reach`).
//!
//! No types are inferred. A method stays if its type does and needed code calls any method of that
//! name, and an `impl` of a trait stays if its types and its trait do. So a few items too many may
//! stay, which costs only bytes.

mod lookup;
mod outline;
mod reach;
mod uses;

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{Item, UseTree};

use self::outline::{start, Outline};
use super::edits::Edits;
use super::source;

/// `text` without what is not needed. Its first `solver_length` bytes are the solver, which stays.
pub(super) fn prune(text: &str, solver_length: usize) -> Result<String> {
    let file = source::parse(text, &"the bundle")?;
    let needed = reach::needed(&Outline::of(&file), solver_length);
    let mut pruner = Pruner { needed, edits: Edits::new(text) };
    pruner.prune(&file.items);
    Ok(pruner.edits.apply())
}

struct Pruner<'a> {
    /// Where each needed part starts.
    needed: BTreeSet<usize>,
    edits: Edits<'a>,
}

impl Pruner<'_> {
    fn prune(&mut self, items: &[Item]) {
        for item in items {
            let stays = match item {
                Item::Use(import) => self.prune_import(&import.tree),
                Item::Impl(block) if block.trait_.is_none() => self.prune_members(&block.items),
                _ => self.is_needed(item),
            };
            if !stays {
                self.edits.remove_with_comments(item.span().byte_range());
            } else if let Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = item {
                self.prune(items);
            }
        }
    }

    /// Whether any member stays.
    fn prune_members(&mut self, members: &[syn::ImplItem]) -> bool {
        let spare = members.iter().filter(|member| !self.is_needed(member)).collect_vec();
        for member in &spare {
            self.edits.remove_with_comments(member.span().byte_range());
        }
        spare.len() < members.len()
    }

    /// Whether any name stays.
    fn prune_import(&mut self, tree: &UseTree) -> bool {
        let Some(rest) = self.needed_of(tree) else { return false };
        self.edits.replace(tree.span().byte_range(), rest);
        true
    }

    /// The text of `tree` with only its needed names, if it has any.
    fn needed_of(&self, tree: &UseTree) -> Option<String> {
        let text = |tree: &UseTree| self.edits.original(tree.span().byte_range()).to_owned();
        match tree {
            UseTree::Path(path) => Some(format!("{}::{}", path.ident, self.needed_of(&path.tree)?)),
            UseTree::Group(group) => {
                let rest = group.items.iter().filter_map(|tree| self.needed_of(tree)).collect_vec();
                if rest.is_empty() {
                    None
                } else if rest.iter().cloned().eq(group.items.iter().map(text)) {
                    Some(text(tree))
                } else if rest.len() == 1 && !rest[0].starts_with("self") {
                    Some(rest.concat())
                } else {
                    Some(format!("{{{}}}", rest.join(", ")))
                }
            }
            _ => self.is_needed(tree).then(|| text(tree)),
        }
    }

    fn is_needed(&self, node: &impl Spanned) -> bool {
        self.needed.contains(&start(node))
    }
}

#[cfg(test)]
mod tests;
