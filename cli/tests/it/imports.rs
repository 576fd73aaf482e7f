//! No two modules import each other, directly or through others. Sibling folders count as a whole, except for
//! those of the features.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};
use twenty48_test_support::repository;

/// A feature's folder has files of several layers: `output` uses the text of a race, and the command `race` uses
/// `output`. So each of these files counts as a module of its own.
const CLI_FEATURES: [&str; 8] =
    ["daily", "explore", "learn", "practice", "race", "replay", "review", "stats"];

/// From the root of a crate.
type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// The paths that it names, as they are written.
    uses: Vec<ItemPath>,
    /// The names that it imports from its own crate, with their paths as they are written.
    imported_names: BTreeMap<String, ItemPath>,
    /// The names that it only passes on, with their paths as they are written.
    reexports: BTreeMap<String, ItemPath>,
    /// The modules that it declares, without those for tests.
    children: Vec<String>,
}

fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<ItemPath> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![with(&name.ident)],
        UseTree::Rename(rename) => vec![with(&rename.ident)],
        UseTree::Glob(_) => vec![prefix.into()],
        UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, prefix)).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        for path in leaves(&item.tree, &[]) {
            match item.vis {
                Visibility::Inherited => {
                    if matches!(&path[0][..], "crate" | "self" | "super") {
                        let name = path.iter().rfind(|&name| name != "self").unwrap();
                        self.imported_names.insert(name.clone(), path.clone());
                    }
                    self.uses.push(path);
                }
                _ => drop(self.reexports.insert(path.last().unwrap().clone(), path)),
            }
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" && item.content.is_none() {
            self.children.push(item.ident.to_string().replace("r#", ""));
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: ItemPath = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if names.len() > 1 || self.reexports.contains_key(&names[0]) {
            self.uses.push(names);
        }
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    fn read(src: &Path) -> Self {
        let (mut modules, mut to_read) = (BTreeMap::new(), vec![ItemPath::new()]);
        while let Some(path) = to_read.pop() {
            let stem = src.join(path.join("/"));
            let files = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")];
            let text = files.iter().find_map(|file| fs::read_to_string(file).ok()).unwrap();
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&text).unwrap());
            to_read.extend(
                module.children.iter().map(|child| [&path[..], std::slice::from_ref(child)].concat()),
            );
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` means in the module `from`.
    fn resolve(&self, from: &[String], path: &[String]) -> ItemPath {
        let Some((first, rest)) = path.split_first() else { return from.into() };
        let module = &self.0[from];
        match first.trim_start_matches("r#") {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(from, rest),
            "super" => self.resolve(&from[..from.len() - 1], rest),
            name if module.children.iter().any(|child| child == name)
                && !(rest.is_empty() && module.reexports.contains_key(name)) =>
            {
                self.resolve(&[from, &[name.into()]].concat(), rest)
            }
            name => match (module.reexports.get(name), module.imported_names.get(name)) {
                (Some(target), _) => self.resolve(from, target),
                // As in `race::text::result()` after `use crate::race`.
                (None, Some(target)) if !rest.is_empty() => self.resolve(from, &[target, rest].concat()),
                _ => from.into(),
            },
        }
    }

    /// Each import, as the two modules that contain its ends just below the folder that they share.
    fn imports(&self, features: &[&str]) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (from, module) in &self.0 {
            for to in module.uses.iter().map(|path| self.resolve(from, path)).filter(|to| to != from) {
                let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count() + 1;
                let name = |path: &ItemPath| {
                    let is_feature = path.first().is_some_and(|folder| features.contains(&&folder[..]));
                    match path.get(..if is_feature { depth.max(2) } else { depth }) {
                        Some(start) => start.join("/"),
                        None => format!("{}/mod.rs", path.join("/")),
                    }
                };
                imports.insert((name(from), name(&to)));
            }
        }
        imports
    }

    /// The imports that are part of a cycle.
    fn cycles(&self, features: &[&str]) -> Vec<String> {
        let imports = self.imports(features);
        let leads_back = |(from, to): &&(String, String)| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![to]);
            while let Some(module) = next.pop() {
                if seen.insert(module) {
                    next.extend(imports.iter().filter(|(user, _)| user == module).map(|(_, used)| used));
                }
            }
            seen.contains(from)
        };
        imports.iter().filter(leads_back).map(|(from, to)| format!("{from} -> {to}")).collect()
    }
}

#[test]
fn no_modules_import_each_other() {
    let crates: [(&str, &[&str]); 3] = [("shared", &[]), ("daemon", &[]), ("cli", &CLI_FEATURES)];
    let cycles =
        crates.map(|(name, features)| Crate::read(&repository().join(name).join("src")).cycles(features));
    assert!(cycles.iter().all(Vec::is_empty), "{cycles:#?}");
}

#[test]
fn a_cycle_through_a_reexport_is_found() {
    let src = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "mod a; mod b; mod c; pub use b::B;"),
        ("a.rs", "pub struct A(crate::B);"),
        ("b.rs", "use super::a::A; pub struct B(Box<A>);"),
        ("c.rs", "use crate::{B, a::A};"),
    ];
    files.iter().for_each(|(name, text)| fs::write(src.path().join(name), text).unwrap());
    assert_eq!(Crate::read(src.path()).cycles(&[]), ["a -> b", "b -> a"]);
}

#[test]
fn a_feature_may_span_layers_but_a_cycle_through_one_of_its_files_is_found() {
    let src = tempfile::tempdir().unwrap();
    fs::create_dir(src.path().join("race")).unwrap();
    let write = |name: &str, text: &str| fs::write(src.path().join(name), text).unwrap();
    write("lib.rs", "mod output; mod race;");
    write("output.rs", "use crate::race; fn print() { race::text::standing() }");
    write("race/mod.rs", "pub mod command; pub mod text;");
    write("race/command.rs", "use crate::output::print;");
    write("race/text.rs", "");
    assert_eq!(Crate::read(src.path()).cycles(&["race"]), [""; 0]);
    write("race/text.rs", "use crate::output::print;");
    assert_eq!(Crate::read(src.path()).cycles(&["race"]), ["output -> race/text", "race/text -> output"]);
}
