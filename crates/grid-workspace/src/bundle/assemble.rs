//! Joins a solver and its libraries into one file: the solver first, then each library as a
//! module of it.

use std::collections::BTreeMap;

use anyhow::{ensure, Result};
use itertools::Itertools;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::crates::{Crate, Outside};
use super::docs::{trim_docs, LibraryDocs};
use super::edits::Edits;
use super::layout::{tidy, Layout};
use super::prune::prune;
use super::{paths, source};

/// One source file.
pub struct Bundle {
    /// What is to be submitted.
    pub text: String,
    /// The outside packages that it needs, by the names its code uses.
    pub(super) outside: BTreeMap<String, Outside>,
}

/// Bundles `crates`, of which the first is the binary.
pub(super) fn assemble(crates: &[Crate], docs: LibraryDocs, layout: Layout) -> Result<Bundle> {
    let texts: Vec<String> = crates.iter().map(|krate| text_of(krate, docs)).try_collect()?;
    let solver_length = texts[0].len();
    let text = tidy(&prune(&texts.concat(), solver_length)?, solver_length, layout)?;

    let mut outside = BTreeMap::new();
    for item in source::parse(&text, &"the bundle")?.items {
        let module = match &item {
            syn::Item::Mod(module) => Some(module.ident.to_string()),
            _ => None,
        };
        let krate = crates.iter().find(|krate| krate.module == module).unwrap_or(&crates[0]);
        for mention in paths::mentions(item.to_token_stream()) {
            let name = mention.name.to_string();
            if let Some(dependency) = krate.outside.get(&name).filter(|_| mention.starts_path) {
                outside.insert(name, dependency.clone());
            }
        }
    }
    Ok(Bundle { text, outside })
}

/// A whole crate, as it stands in the bundle.
fn text_of(krate: &Crate, docs: LibraryDocs) -> Result<String> {
    let text = source::load(krate)?;
    let file = source::parse(&text, &krate.root.display())?;
    refuse_extern_crates(krate, &file)?;
    let mut edits = Edits::new(&text);
    paths::rewrite(krate, file.to_token_stream(), &mut edits);
    let Some(module) = &krate.module else {
        return Ok(format!("{}\n", edits.apply().trim()));
    };
    let docs = if krate.is_shared { LibraryDocs::Dropped } else { docs };
    trim_docs(&file, docs, &mut edits);
    let mut library = Library { edits, exported_macros: Vec::new() };
    library.visit_file(&file);
    Ok(library.into_module(module))
}

/// Edition 2021 has no need of these, and they cannot name a module.
fn refuse_extern_crates(krate: &Crate, file: &syn::File) -> Result<()> {
    for item in &file.items {
        if let syn::Item::ExternCrate(syn::ItemExternCrate { ident, .. }) = item {
            let name = ident.to_string();
            ensure!(
                !krate.libraries.contains_key(&name) && !krate.outside.contains_key(&name),
                "{}: replace `extern crate {name}` with `use` lines",
                krate.root.display()
            );
        }
    }
    Ok(())
}

/// Turns a library's text into a module.
///
/// `#[macro_export]` would put a macro at the bundle's root, where its users do not look and its
/// name may be taken. So the attribute goes. `#[macro_use]` carries the macro out to the library's
/// own root instead, and a `use` there gives it back the path that it had.
struct Library<'a> {
    edits: Edits<'a>,
    exported_macros: Vec<String>,
}

impl Library<'_> {
    fn into_module(self, name: &str) -> String {
        let mut text = self.edits.apply().trim().to_owned();
        if !self.exported_macros.is_empty() {
            let macros = self.exported_macros.iter().unique().join(", ");
            text += &format!("\n\nmod exported_macros {{\n    pub(crate) use {{{macros}}};\n}}\n");
            text += &format!("pub(crate) use exported_macros::{{{macros}}};");
        }
        let allow = "#[allow(dead_code, unused_imports, unused_macros)]";
        format!("\n{allow}\nmod {name} {{\n{text}\n}} // mod {name}\n")
    }
}

impl<'ast> Visit<'ast> for Library<'_> {
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        let before = self.exported_macros.len();
        visit::visit_item_mod(self, module);
        let marked = module.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"));
        if self.exported_macros.len() > before && !marked {
            let head = match module.vis {
                syn::Visibility::Inherited => module.mod_token.span,
                _ => module.vis.span(),
            };
            self.edits.insert(head.byte_range().start, "#[macro_use]\n");
        }
    }

    fn visit_item_macro(&mut self, item: &'ast syn::ItemMacro) {
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        if let Some((attribute, name)) = export.zip(item.ident.as_ref()) {
            self.edits.remove(attribute.span().byte_range());
            self.exported_macros.push(name.to_string());
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        if attribute.path().is_ident("no_std") {
            self.edits.remove(attribute.span().byte_range());
        }
    }
}
