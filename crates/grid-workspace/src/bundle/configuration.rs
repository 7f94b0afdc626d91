//! Evaluates `#[cfg(…)]` as a judge's compiler would.

use std::collections::BTreeSet;

use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// Whether these attributes mark a test, or have a condition that is false on every judge.
pub(super) fn is_disabled(attributes: &[Attribute], features: &BTreeSet<String>) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("test") || condition(attribute, features) == Some(false)
    })
}

/// Whether this is a condition that is true on every judge, and so need not be written.
pub(super) fn is_always_met(attribute: &Attribute, features: &BTreeSet<String>) -> bool {
    condition(attribute, features) == Some(true)
}

fn condition(attribute: &Attribute, features: &BTreeSet<String>) -> Option<bool> {
    attribute.path().is_ident("cfg").then(|| evaluate(&attribute.parse_args().ok()?, features))?
}

/// `None` is a condition that only the judge can settle, such as `unix`.
fn evaluate(predicate: &Meta, features: &BTreeSet<String>) -> Option<bool> {
    let name = predicate.path().get_ident()?.to_string();
    match (name.as_str(), predicate) {
        ("test" | "doc" | "doctest", Meta::Path(_)) => Some(false),
        ("feature", Meta::NameValue(pair)) => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(name), .. }) => {
                Some(features.contains(&name.value()))
            }
            _ => None,
        },
        ("not", Meta::List(list)) => Some(!evaluate(&list.parse_args().ok()?, features)?),
        ("all" | "any", Meta::List(list)) => {
            let parts =
                list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
            let values: Vec<_> = parts.iter().map(|part| evaluate(part, features)).collect();
            let decisive = name == "any";
            if values.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!values.contains(&None)).then_some(!decisive)
            }
        }
        _ => None,
    }
}
