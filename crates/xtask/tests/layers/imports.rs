//! What each module of a crate refers to, read from its source. Tests are left out.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree};

/// A path such as `crate::policy::Rules` or `std::fs`, by its segments.
pub type ItemPath = Vec<String>;

/// The modules of one crate, by their paths, which start with `crate`.
pub struct Crate(BTreeMap<ItemPath, Module>);

#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// The names that `use` brings into the module, and what each stands for.
    imported: BTreeMap<String, ItemPath>,
    /// Every path in the module, as it is written.
    paths: Vec<ItemPath>,
    strings: Vec<String>,
}

impl Crate {
    /// Reads the library in `src`, or else the program.
    pub fn read(src: &Path) -> Self {
        let mut modules = BTreeMap::new();
        let mut roots = ["lib.rs", "main.rs"].map(|name| src.join(name)).into_iter();
        let root = roots.find(|file| file.exists()).unwrap();
        let mut pending = vec![(vec!["crate".to_owned()], root)];
        while let Some((path, file)) = pending.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
            for child in &module.children {
                let stem = src.join(path[1..].join("/")).join(child);
                let file = match stem.join("mod.rs") {
                    file if file.exists() => file,
                    _ => stem.with_extension("rs"),
                };
                pending.push(([&path[..], std::slice::from_ref(child)].concat(), file));
            }
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// Each module, with each item that it refers to, under the path where that item is defined.
    pub fn references(&self) -> impl Iterator<Item = (&ItemPath, ItemPath)> {
        self.0.iter().flat_map(move |(from, module)| {
            let paths = module.paths.iter();
            paths.map(move |path| (from, self.resolve(from, path)))
        })
    }

    /// Each module, with each of its string literals.
    pub fn strings(&self) -> impl Iterator<Item = (&ItemPath, &String)> {
        let modules = self.0.iter();
        modules.flat_map(|(path, module)| module.strings.iter().map(move |text| (path, text)))
    }

    /// Whether the module has modules of its own.
    pub fn is_folder(&self, path: &[String]) -> bool {
        (self.0.get(path)).is_some_and(|module| !module.children.is_empty())
    }

    /// Follows `path` from the module `from`, through imports and re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> ItemPath {
        let mut reached = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let Some(module) = self.0.get(&reached) else {
                return [&reached, &path[index..]].concat();
            };
            // In `use glob::glob`, the first segment is the crate, and not the import itself.
            let import = (module.imported.get(segment)).filter(|import| import[0] != *segment);
            match (segment.as_str(), import) {
                ("crate", _) => reached.truncate(1),
                ("super", _) => reached.truncate(reached.len() - 1),
                ("self", _) => {}
                _ if module.children.contains(segment) => reached.push(segment.clone()),
                (_, Some(import)) => reached = self.resolve(&reached, import),
                _ if index == 0 => return path.to_vec(),
                _ => reached.push(segment.clone()),
            }
        }
        reached
    }
}

impl Module {
    fn import(&mut self, mut prefix: ItemPath, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.import(prefix, &path.tree);
            }
            UseTree::Group(group) => {
                for item in &group.items {
                    self.import(prefix.clone(), item);
                }
                return;
            }
            UseTree::Glob(_) => return self.paths.push(prefix),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if name != "self" {
            prefix.push(name.to_string());
        }
        let alias = alias.or_else(|| prefix.last().cloned()).unwrap();
        self.imported.insert(alias, prefix.clone());
        self.paths.push(prefix);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let attributes = match item {
            Item::Mod(item) => &item.attrs[..],
            Item::Use(item) => &item.attrs,
            Item::Fn(item) => &item.attrs,
            Item::Impl(item) => &item.attrs,
            _ => &[],
        };
        if !attributes.iter().any(is_for_tests) {
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        match item.content {
            None => self.children.push(item.ident.to_string()),
            // An inline module counts as a part of its file.
            Some(_) => visit::visit_item_mod(self, item),
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let segments = path.segments.iter();
            let segments = segments.map(|segment| segment.ident.to_string());
            self.paths.push(segments.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_lit_str(&mut self, literal: &syn::LitStr) {
        self.strings.push(literal.value());
    }

    /// Attributes hold comments and the settings of derives, which steer no logic.
    fn visit_attribute(&mut self, _: &Attribute) {}
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let condition = attribute.parse_args::<syn::Ident>();
    attribute.path().is_ident("cfg") && condition.is_ok_and(|condition| condition == "test")
}
