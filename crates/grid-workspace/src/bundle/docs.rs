//! Cuts a library's doc comments down to what helps the reader of a submission.

use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::Attribute;

use super::edits::Edits;

/// Whether a library keeps its doc comments. The examples in those go either way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LibraryDocs {
    Kept,
    Dropped,
}

pub(super) fn trim_docs(file: &syn::File, docs: LibraryDocs, edits: &mut Edits) {
    let mut lines = DocLines::default();
    lines.visit_file(file);
    let lines: Vec<_> = lines.0.iter().map(|line| line.span().byte_range()).collect();
    let texts: Vec<_> = lines.iter().map(|line| edits.original(line.clone())).collect();
    let content = |at: usize| texts[at].trim_start_matches(['/', '!']).trim();

    let mut dropped = vec![docs == LibraryDocs::Dropped; lines.len()];
    let mut fences = (0..lines.len()).filter(|&at| content(at).starts_with("```"));
    while let Some((open, close)) = fences.next().zip(fences.next()) {
        if content(open) != "```text" {
            let is_lead_in = |&at: &usize| matches!(content(at), "" | "# Example" | "# Examples");
            let start = (0..open).rev().take_while(is_lead_in).last().unwrap_or(open);
            dropped[start..=close].fill(true);
        }
    }
    for (line, _) in lines.into_iter().zip(dropped).filter(|(_, dropped)| *dropped) {
        edits.remove(line);
    }
}

#[derive(Default)]
struct DocLines<'ast>(Vec<&'ast Attribute>);

impl<'ast> Visit<'ast> for DocLines<'ast> {
    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if attribute.path().is_ident("doc") {
            self.0.push(attribute);
        }
    }
}
