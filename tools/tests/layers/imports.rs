//! Reads a crate's source, and finds which of its files import which.
//!
//! An import through a re-export counts as an import of the file that defines the item. Test code is left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{Attribute, Item, UseTree, visit::Visit};

/// A path such as `crate::room::Room`, as its segments.
type Segments = Vec<String>;

/// For each file, the files that it imports. Paths are relative to the crate's `src` folder.
pub(crate) type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

pub(crate) fn imports(root_file: &Path) -> Imports {
    let (src, root) = (root_file.parent().unwrap(), Path::new(root_file.file_name().unwrap()));
    let mut tree = ModuleTree { src, modules: BTreeMap::new() };
    tree.read(Vec::new(), root);
    let mut imports = Imports::new();
    for (name, module) in &tree.modules {
        let targets = module.paths.iter().flat_map(|path| tree.resolve(name, path));
        let files =
            targets.map(|target| tree.modules[&target].file.clone()).filter(|file| *file != module.file);
        imports.entry(module.file.clone()).or_default().extend(files);
    }
    imports
}

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// What each `use` brings in: its name here, which is `*` for a glob, and its path.
    uses: Vec<(String, Segments)>,
    /// Every path that the module mentions, in a `use` or anywhere else.
    paths: Vec<Segments>,
}

struct ModuleTree<'a> {
    src: &'a Path,
    modules: BTreeMap<Segments, Module>,
}

impl ModuleTree<'_> {
    fn read(&mut self, name: Segments, file: &Path) {
        let source = fs::read_to_string(self.src.join(file)).unwrap();
        self.add(name, file, &syn::parse_file(&source).unwrap().items);
    }

    fn add(&mut self, name: Segments, file: &Path, items: &[Item]) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for item in items {
            match item {
                Item::Mod(child) if is_test(&child.attrs) => {}
                Item::Mod(child) => {
                    let name = [name.clone(), vec![child.ident.to_string()]].concat();
                    match &child.content {
                        Some((_, items)) => self.add(name, file, items),
                        None => self.read(name.clone(), &self.file_of(&name)),
                    }
                }
                item => module.visit_item(item),
            }
        }
        self.modules.insert(name, module);
    }

    fn file_of(&self, module: &Segments) -> PathBuf {
        let folder: PathBuf = module.iter().collect();
        let flat = folder.with_extension("rs");
        if self.src.join(&flat).exists() { flat } else { folder.join("mod.rs") }
    }

    /// The modules that define the item which `path` names inside `module`. There are several if `cfg` chooses
    /// between them, and none if the path names a module or another crate's item.
    fn resolve(&self, module: &Segments, path: &[String]) -> Vec<Segments> {
        let [first, rest @ ..] = path else { return Vec::new() };
        let child = [module.clone(), vec![first.clone()]].concat();
        match first.as_str() {
            "crate" => self.resolve_item(&Vec::new(), rest),
            "super" => self.resolve_item(&module[..module.len() - 1].to_vec(), rest),
            "self" => self.resolve_item(module, rest),
            _ if self.modules.contains_key(&child) && !rest.is_empty() => self.resolve_item(&child, rest),
            _ => self
                .uses(module, first)
                .flat_map(|used| self.resolve(module, &[used, rest].concat()))
                .collect(),
        }
    }

    /// Like `resolve`, for a path that is known to stay inside this crate.
    fn resolve_item(&self, module: &Segments, path: &[String]) -> Vec<Segments> {
        let [first, ..] = path else { return Vec::new() };
        let is_child = self.modules.contains_key(&[module.clone(), vec![first.clone()]].concat());
        if first != "*" && (first == "super" || is_child || self.uses(module, first).next().is_some()) {
            return self.resolve(module, path);
        }
        vec![module.clone()]
    }

    fn uses<'a>(&'a self, module: &Segments, name: &'a str) -> impl Iterator<Item = &'a [String]> + use<'a> {
        // `use name;` and `use name::name;` start outside the crate, and following them would never end.
        let is_wanted = move |(alias, path): &&(String, Segments)| alias == name && path[0] != name;
        self.modules[module].uses.iter().filter(is_wanted).map(|(_, path)| path.as_slice())
    }
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                return self.add_use([path, vec![step.ident.to_string()]].concat(), &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
            UseTree::Glob(_) => ("*".into(), None),
        };
        path.extend((last != "self").then_some(last));
        self.uses.push((alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone()));
        self.paths.push(path);
    }

    /// A macro's arguments are only tokens, so each run of names joined by `::` is taken for a path.
    fn add_paths_in(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Segments::new(), 0);
        for token in tokens {
            match token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) if std::mem::take(&mut colons) == 2 => path.push(name.to_string()),
                TokenTree::Ident(name) => {
                    self.paths.push(std::mem::replace(&mut path, vec![name.to_string()]));
                }
                TokenTree::Group(group) => self.add_paths_in(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if !is_test(&item.attrs) {
            self.add_use(Vec::new(), &item.tree);
        }
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if !is_test(&item.attrs) {
            syn::visit::visit_item_fn(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        if !is_test(&item.attrs) {
            syn::visit::visit_impl_item_fn(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in(call.tokens.clone());
    }

    /// `pub(in crate::room)` names a module without importing anything from it.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn is_test(attributes: &[Attribute]) -> bool {
    let is_cfg_test = |attribute: &Attribute| {
        attribute
            .meta
            .require_list()
            .is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    };
    attributes.iter().any(is_cfg_test)
}
