//! Loads a crate's files into one text, ready to stand inside a bundle.
//!
//! syn finds the places to change, but the changes are made to the text itself, so comments and
//! layout survive. Nothing is indented anew: that would alter strings that span lines.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure, Result};
use grid_judge::files;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, ItemMod, Lit, Meta};

use super::configuration::is_disabled;
use super::crates::Crate;
use super::edits::Edits;

/// Deeper than this, `#[path]` attributes must be going round in a circle.
const MAX_DEPTH: usize = 32;

/// The crate with each `mod name;` filled in, and without what a judge would not compile: tests,
/// and items behind features that are off.
pub(super) fn load(krate: &Crate) -> Result<String> {
    let folder = krate.root.parent().unwrap_or(Path::new(""));
    Ok(load_file(krate, &krate.root, folder, 0)?.unwrap_or_default())
}

/// Parses Rust, with the place of a mistake in the message.
pub(super) fn parse(text: &str, origin: &dyn std::fmt::Display) -> Result<syn::File> {
    syn::parse_file(text)
        .map_err(|error| anyhow!("{origin}:{}: {error}", error.span().start().line))
}

/// `None` is a file that switches itself off with `#![cfg(…)]`.
fn load_file(krate: &Crate, path: &Path, modules: &Path, depth: usize) -> Result<Option<String>> {
    ensure!(depth < MAX_DEPTH, "{} is a module of itself", path.display());
    let text = files::read_text(path)?.replace("\r\n", "\n");
    let file = parse(&text, &path.display())?;
    if is_disabled(&file.attrs, &krate.features) {
        return Ok(None);
    }
    let mut loader = Loader {
        krate,
        path,
        modules: modules.to_owned(),
        inline_depth: 0,
        depth,
        edits: Edits::new(&text),
        error: None,
    };
    loader.visit_file(&file);
    if let Some(error) = loader.error {
        return Err(error);
    }
    Ok(Some(loader.edits.apply()))
}

struct Loader<'a> {
    krate: &'a Crate,
    path: &'a Path,
    /// The folder in which `mod name;` looks, at the place being visited.
    modules: PathBuf,
    inline_depth: usize,
    depth: usize,
    edits: Edits<'a>,
    error: Option<anyhow::Error>,
}

impl Loader<'_> {
    /// Removes `node` if a judge would not compile it, and says whether it stays.
    fn keeps(&mut self, node: &impl quote::ToTokens) -> bool {
        let leading = |input: syn::parse::ParseStream| {
            let attributes = input.call(Attribute::parse_outer)?;
            input.parse::<proc_macro2::TokenStream>()?;
            Ok(attributes)
        };
        let attributes = syn::parse::Parser::parse2(leading, node.to_token_stream());
        let disabled = is_disabled(&attributes.unwrap_or_default(), &self.krate.features);
        if disabled {
            let mut range = node.span().byte_range();
            if self.edits.original(range.end..).starts_with(',') {
                range.end += 1;
            }
            self.edits.remove_with_comments(range);
        }
        !disabled
    }

    fn fill_in(&mut self, module: &ItemMod, semicolon: Range<usize>) -> Result<()> {
        let name = syn::ext::IdentExt::unraw(&module.ident).to_string();
        let (file, modules) = match path_attribute(module) {
            Some(path) => {
                let base = if self.inline_depth > 0 { &self.modules } else { self.folder() };
                let file = base.join(path);
                (file.clone(), file.parent().unwrap_or(base).to_owned())
            }
            None => {
                let modules = self.modules.join(&name);
                let files = [self.modules.join(format!("{name}.rs")), modules.join("mod.rs")];
                let Some(file) = files.into_iter().find(|file| file.is_file()) else {
                    bail!("{}: found no file for `mod {name};`", self.path.display());
                };
                (file, modules)
            }
        };
        match load_file(self.krate, &file, &modules, self.depth + 1)? {
            Some(text) => {
                let has_gap = self.edits.original(semicolon.end..).starts_with("\n\n");
                let (text, gap) = (text.trim(), if has_gap { "" } else { "\n" });
                self.edits.replace(semicolon, format!(" {{\n{text}\n}} // mod {name}{gap}"));
            }
            None => self.edits.remove_with_comments(module.span().byte_range()),
        }
        Ok(())
    }

    /// What a macro that reads Cargo's environment or a file stands for. A judge has neither.
    fn expand(&self, call: &syn::Macro) -> Result<Option<String>> {
        let (Some(name), Ok(argument)) =
            (call.path.segments.last(), call.parse_body::<syn::LitStr>())
        else {
            return Ok(None);
        };
        let argument = argument.value();
        Ok(match name.ident.to_string().as_str() {
            "include_str" => {
                Some(format!("{:?}", files::read_text(&self.folder().join(argument))?))
            }
            "env" => self.krate.environment.get(&argument).map(|value| format!("{value:?}")),
            _ => None,
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn note(&mut self, outcome: Result<()>) {
        self.error = self.error.take().or(outcome.err());
    }
}

/// Methods of [`Visit`] that remove a node which a judge would not compile, and enter any other.
macro_rules! visit_if_kept {
    ($($method:ident($node:ty),)*) => {$(
        fn $method(&mut self, node: &'ast $node) {
            if self.keeps(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Loader<'_> {
    visit_if_kept! {
        visit_item(Item),
        visit_impl_item(syn::ImplItem),
        visit_stmt(syn::Stmt),
        visit_arm(syn::Arm),
        visit_field(syn::Field),
        visit_field_value(syn::FieldValue),
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if let Some(semicolon) = module.semi.filter(|_| module.content.is_none()) {
            module.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
            let outcome = self.fill_in(module, semicolon.span.byte_range());
            return self.note(outcome);
        }
        let inner = path_attribute(module).unwrap_or_else(|| module.ident.to_string());
        let inner = self.modules.join(inner);
        let outer = std::mem::replace(&mut self.modules, inner);
        self.inline_depth += 1;
        visit::visit_item_mod(self, module);
        self.inline_depth -= 1;
        self.modules = outer;
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let from_a_file = matches!(&attribute.meta, Meta::NameValue(pair)
            if pair.path.is_ident("doc") && matches!(pair.value, Expr::Macro(_)));
        let settled = super::configuration::is_always_met(attribute, &self.krate.features);
        if from_a_file || settled || attribute.path().is_ident("path") {
            self.edits.remove(attribute.span().byte_range());
        }
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        match self.expand(call) {
            Ok(Some(literal)) => self.edits.replace(call.span().byte_range(), literal),
            Ok(None) => {
                // The arguments of most macros are expressions, which may hold such calls too.
                let list = syn::punctuated::Punctuated::<Expr, syn::Token![,]>::parse_terminated;
                for argument in call.parse_body_with(list).iter().flatten() {
                    Visit::visit_expr(self, argument);
                }
            }
            Err(error) => self.note(Err(error)),
        }
    }
}

fn path_attribute(module: &ItemMod) -> Option<String> {
    module.attrs.iter().find_map(|attribute| match &attribute.meta {
        Meta::NameValue(syn::MetaNameValue { path, value: Expr::Lit(literal), .. })
            if path.is_ident("path") =>
        {
            let Lit::Str(text) = &literal.lit else { return None };
            Some(text.value())
        }
        _ => None,
    })
}
