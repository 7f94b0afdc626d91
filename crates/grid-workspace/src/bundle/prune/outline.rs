//! A bundle as a list of the parts that can each stay or go.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{ImplItem, Item, TraitItem, UseTree};

use super::uses::{Path, Uses};

/// A place in [`Outline::parts`].
pub(super) type PartId = usize;

/// The module that is the whole file.
pub(super) const ROOT: PartId = 0;

pub(super) struct Outline {
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    pub(super) kind: Kind,
    /// What it defines or imports.
    pub(super) name: Option<String>,
    /// The module that holds it.
    pub(super) module: PartId,
    /// Its first byte.
    pub(super) start: usize,
    pub(super) uses: Uses,
}

pub(super) enum Kind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Trait {
        members: Vec<String>,
    },
    /// A function, a constant, a static or an alias of a type.
    Value,
    Macro,
    /// One name of a `use`.
    Import(Path),
    /// The `*` of a `use`.
    Glob(Path),
    /// An `impl` of a trait, with the paths in its type and its trait.
    TraitImpl(Vec<Path>),
    /// One item of any other `impl`, with the paths in its type.
    Member(Vec<Path>),
    /// Something that may define any name, such as the call of a macro.
    Opaque,
}

/// The first byte of a node, attributes included.
pub(super) fn start(node: &impl Spanned) -> usize {
    node.span().byte_range().start
}

impl Outline {
    pub(super) fn of(file: &syn::File) -> Self {
        let root =
            Part { kind: Kind::Module, name: None, module: ROOT, start: 0, uses: Uses::default() };
        let mut outline = Self { parts: vec![root] };
        for item in &file.items {
            outline.add_item(item, ROOT);
        }
        outline
    }

    fn add_item(&mut self, item: &Item, module: PartId) {
        let (kind, name) = match item {
            Item::Use(import) => return self.add_imports(&import.tree, Path::new(), module),
            Item::Impl(block) if block.trait_.is_none() => return self.add_members(block, module),
            Item::Mod(inner) => {
                let id = self.push(Kind::Module, Some(&inner.ident), module, item);
                for item in inner.content.iter().flat_map(|(_, items)| items) {
                    self.add_item(item, id);
                }
                return;
            }
            Item::Impl(block) => (Kind::TraitImpl(subjects(block)), None),
            Item::Struct(item) => (Kind::Type, Some(&item.ident)),
            Item::Enum(item) => (Kind::Type, Some(&item.ident)),
            Item::Union(item) => (Kind::Type, Some(&item.ident)),
            Item::Trait(item) => (Kind::Trait { members: members(item) }, Some(&item.ident)),
            Item::Fn(item) => (Kind::Value, Some(&item.sig.ident)),
            Item::Type(item) => (Kind::Value, Some(&item.ident)),
            Item::Const(item) if item.ident != "_" => (Kind::Value, Some(&item.ident)),
            Item::Static(item) if !is_allocator(item) => (Kind::Value, Some(&item.ident)),
            Item::Macro(item) if item.ident.is_some() => (Kind::Macro, item.ident.as_ref()),
            _ => (Kind::Opaque, None),
        };
        let id = self.push(kind, name, module, item);
        let mut inner = InnerImports::default();
        inner.visit_item(item);
        self.add_code(id, item, inner);
    }

    fn add_members(&mut self, block: &syn::ItemImpl, module: PartId) {
        for member in &block.items {
            let name = match member {
                ImplItem::Fn(method) => Some(&method.sig.ident),
                ImplItem::Const(constant) => Some(&constant.ident),
                _ => None,
            };
            let id = self.push(Kind::Member(subjects(block)), name, module, member);
            let uses = &mut self.parts[id].uses;
            uses.add(block.generics.to_token_stream());
            uses.add(block.generics.where_clause.to_token_stream());
            uses.add(block.self_ty.to_token_stream());
            let mut inner = InnerImports::default();
            inner.visit_impl_item(member);
            self.add_code(id, member, inner);
        }
    }

    /// Records what a part uses. A `use` within it counts as one of its module, which it needs.
    fn add_code(&mut self, id: PartId, code: &impl ToTokens, inner: InnerImports) {
        self.parts[id].uses.add(code.to_token_stream());
        let first = self.parts.len();
        for tree in inner.0 {
            self.add_imports(tree, Path::new(), self.parts[id].module);
        }
        let paths =
            Vec::from_iter(self.parts[first..].iter().flat_map(|part| part.uses.paths.clone()));
        self.parts[id].uses.paths.extend(paths);
    }

    fn add_imports(&mut self, tree: &UseTree, mut path: Path, module: PartId) {
        let (original, rename) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_imports(&step.tree, path, module);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_imports(tree, path.clone(), module);
                }
                return;
            }
            UseTree::Glob(_) => {
                let id = self.push(Kind::Glob(path.clone()), None, module, tree);
                return self.parts[id].uses.paths.push(path);
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        if original != "self" {
            path.push(original.to_string());
        }
        let id = self.push(Kind::Import(path.clone()), None, module, tree);
        self.parts[id].name = rename.or(path.last().cloned());
        self.parts[id].uses.paths.push(path);
    }

    fn push(
        &mut self,
        kind: Kind,
        name: Option<&syn::Ident>,
        module: PartId,
        node: &impl Spanned,
    ) -> PartId {
        let name = name.map(ToString::to_string);
        self.parts.push(Part { kind, name, module, start: start(node), uses: Uses::default() });
        self.parts.len() - 1
    }
}

fn subjects(block: &syn::ItemImpl) -> Vec<Path> {
    let mut uses = Uses::default();
    uses.add(block.self_ty.to_token_stream());
    if let Some((path, _)) = &block.trait_ {
        uses.add(path.to_token_stream());
    }
    let is_parameter =
        |path: &Path| block.generics.type_params().any(|parameter| parameter.ident == path[0]);
    uses.paths.into_iter().filter(|path| !is_parameter(path)).collect()
}

fn members(definition: &syn::ItemTrait) -> Vec<String> {
    let name = |member: &TraitItem| match member {
        TraitItem::Fn(method) => Some(method.sig.ident.to_string()),
        TraitItem::Const(constant) => Some(constant.ident.to_string()),
        _ => None,
    };
    definition.items.iter().filter_map(name).collect()
}

fn is_allocator(item: &syn::ItemStatic) -> bool {
    item.attrs.iter().any(|attribute| attribute.path().is_ident("global_allocator"))
}

/// The `use` lines within a function or any other item.
#[derive(Default)]
struct InnerImports<'ast>(Vec<&'ast UseTree>);

impl<'ast> Visit<'ast> for InnerImports<'ast> {
    fn visit_item_use(&mut self, import: &'ast syn::ItemUse) {
        self.0.push(&import.tree);
    }
}
