//! Finds what the oldest judge's Rust cannot build, with only today's compiler at hand.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use grid_judge::text;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::check::bare;
use crate::external;

/// The oldest Rust among the judges that bundles are for.
const OLDEST_RUST: &str = "1.75";
/// These have been in the prelude only since 1.80.
const NEW_IN_PRELUDE: [&str; 4] = ["size_of", "size_of_val", "align_of", "align_of_val"];

/// A warning for each line of `code`, which is saved at `source`, that needs a newer Rust.
pub(super) fn warnings(code: &str, source: &Path, libraries: &[OsString]) -> Result<Vec<String>> {
    let mut numbers = in_syntax(&syn::parse_file(code)?);
    numbers.extend(in_library(source, libraries)?);
    let mut warnings = Vec::new();
    for (line, _) in code.lines().zip(1..).filter(|(_, number)| numbers.contains(number)) {
        let line = text::visible(line.trim());
        warnings.push(format!("a judge with Rust {OLDEST_RUST} cannot build this line: {line}"));
    }
    Ok(warnings)
}

/// Clippy knows when each part of the standard library came. Without it, this finds nothing.
fn in_library(source: &Path, libraries: &[OsString]) -> Result<Vec<usize>> {
    let folder = source.parent().unwrap_or(source);
    grid_cli::write_whole(&folder.join("clippy.toml"), format!("msrv = '{OLDEST_RUST}'\n"))?;
    let mut clippy = bare(Path::new("clippy-driver"), source, libraries);
    clippy.env("CLIPPY_CONF_DIR", folder).env_remove("CLIPPY_ARGS").arg("--out-dir").arg(folder);
    clippy.args(["--emit=metadata", "--error-format=json", "-Awarnings"]);
    let Ok(output) = external::output(clippy.arg("--force-warn=clippy::incompatible_msrv")) else {
        return Ok(Vec::new());
    };
    let diagnostics = serde_json::Deserializer::from_slice(&output.stderr).into_iter();
    let lines = diagnostics
        .map_while(Result::<serde_json::Value, _>::ok)
        .filter(|diagnostic| diagnostic["code"]["code"] == "clippy::incompatible_msrv")
        .filter_map(|diagnostic| diagnostic["spans"][0]["line_start"].as_u64()?.try_into().ok());
    Ok(lines.collect())
}

/// The newer syntax that a solution is likely to have, outside the arguments of macros.
fn in_syntax(file: &syn::File) -> BTreeSet<usize> {
    let mut found = NewerSyntax::default();
    found.visit_file(file);
    let unimported = found.prelude_uses.iter().filter(|(name, _)| !found.imports.contains(name));
    found.lines.extend(unimported.map(|&(_, line)| line));
    found.lines
}

#[derive(Default)]
struct NewerSyntax {
    lines: BTreeSet<usize>,
    prelude_uses: Vec<(String, usize)>,
    imports: BTreeSet<String>,
}

impl NewerSyntax {
    fn note_if(&mut self, is_newer: bool, node: &impl Spanned) {
        if is_newer {
            self.lines.insert(node.span().start().line);
        }
    }
}

impl Visit<'_> for NewerSyntax {
    fn visit_pat(&mut self, pattern: &syn::Pat) {
        let is_exclusive = matches!(
            pattern,
            syn::Pat::Range(syn::PatRange {
                limits: syn::RangeLimits::HalfOpen(_),
                end: Some(_),
                ..
            })
        );
        self.note_if(is_exclusive, pattern);
        visit::visit_pat(self, pattern);
    }

    fn visit_expr(&mut self, expression: &syn::Expr) {
        self.note_if(matches!(expression, syn::Expr::Const(_) | syn::Expr::RawAddr(_)), expression);
        if let syn::Expr::Path(syn::ExprPath { path, .. }) = expression {
            let first = path.segments.first().map(|segment| segment.ident.to_string());
            let name = first.filter(|name| NEW_IN_PRELUDE.contains(&name.as_str()));
            self.prelude_uses.extend(name.map(|name| (name, path.span().start().line)));
        }
        visit::visit_expr(self, expression);
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.imports.insert(name.ident.to_string());
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.note_if(attribute.path().is_ident("expect"), attribute);
    }

    fn visit_constraint(&mut self, bound_on_associated_type: &syn::Constraint) {
        self.note_if(true, bound_on_associated_type);
    }

    fn visit_precise_capture(&mut self, capture: &syn::PreciseCapture) {
        self.note_if(true, capture);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_newer_syntax_from_its_older_neighbours() {
        let pairs = [
            ("fn f() { if let 0..=5 | 7.. = 1 {} }", "fn f() { if let 0..5 = 1 {} }"),
            ("const A: u8 = { 1 };", "fn f() { const { 1 }; }"),
            (
                "use std::mem::size_of; const A: usize = size_of::<u8>();",
                "const A: usize = size_of::<u8>();",
            ),
            ("#[allow(unused)] fn f() {}", "#[expect(unused)] fn f() {}"),
            ("fn f(_: impl Iterator<Item = u8>) {}", "fn f(_: impl Iterator<Item: Copy>) {}"),
            ("fn f() -> impl Sized {}", "fn f() -> impl Sized + use<> {}"),
        ];
        for (older, newer) in pairs {
            let lines = |code: &str| in_syntax(&syn::parse_file(&format!("\n{code}")).unwrap());
            assert_eq!((lines(older), lines(newer)), ([].into(), [2].into()), "{newer}");
        }
    }
}
