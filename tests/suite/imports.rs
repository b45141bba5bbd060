//! Imports have no cycles, between files or between folders.
//!
//! A path counts for the file that defines its item, wherever it is re-exported. Test code is left out. A method call
//! names no path, so it is not seen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Item, UseTree, Visibility};

/// A Rust path, such as `["super", "walk", "Leg"]`.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    defined: BTreeSet<String>,
    /// What each `use` brings into scope, by its name here.
    imported: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path in its code and in its private `use` lines.
    mentioned: BTreeSet<Segments>,
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let (last, name) = match tree {
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(tree, path.clone(), is_reexport));
            }
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_reexport);
            }
        };
        if last != "self" {
            path.push(last.to_string());
        }
        if !is_reexport {
            self.mentioned.insert(path.clone());
        }
        self.imported.insert(name.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's arguments have no grammar, so whatever is joined by `::` is taken for a path.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
        let paths = words.filter(|word| word.contains("::"));
        self.mentioned.extend(paths.map(|path| path.split("::").map(str::to_owned).collect()));
        self.visit_path(&call.path);
    }
}

/// An item's attributes, and the name that it defines.
fn heading(item: &Item) -> (&[syn::Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Mod(item) => (&item.attrs, None),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

fn is_cfg_test(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|condition| condition == "test")
}

/// A crate's modules, each under the folder that its children lie in, or would.
#[derive(Default)]
struct Crate {
    root: PathBuf,
    modules: BTreeMap<PathBuf, Module>,
}

/// What a path leads to, with the module that it is or that defines it.
enum Found {
    Module(PathBuf),
    Item(PathBuf),
}

impl Crate {
    fn read(root_file: &Path) -> Self {
        let root = root_file.parent().unwrap();
        let mut read = Self { root: root.to_owned(), ..Self::default() };
        read.add_file(root, root_file);
        read
    }

    fn add_file(&mut self, at: &Path, file: &Path) {
        let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        self.add_module(at, file, &syn::parse_file(&text).unwrap().items);
    }

    fn add_module(&mut self, at: &Path, file: &Path, items: &[Item]) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            let (attributes, name) = heading(item);
            if attributes.iter().any(is_cfg_test) {
                continue;
            }
            if let Item::Macro(call) = item {
                // A macro declares the files that it names, as for the built-in goals.
                let text = call.mac.tokens.to_string();
                let named = text.split_whitespace().map(|word| at.join(word)).filter(|_| file.ends_with("mod.rs"));
                for child in named.filter(|child| child.with_extension("rs").is_file() && !child.ends_with("mod")) {
                    self.add_file(&child, &child.with_extension("rs"));
                }
            }
            let Item::Mod(child) = item else {
                module.defined.extend(name.map(ToString::to_string));
                module.visit_item(item);
                continue;
            };
            let at = at.join(child.ident.to_string());
            match &child.content {
                // It lies elsewhere, and is checked there.
                None if child.attrs.iter().any(|attribute| attribute.path().is_ident("path")) => {}
                Some((_, items)) => self.add_module(&at, file, items),
                None if at.join("mod.rs").exists() => self.add_file(&at, &at.join("mod.rs")),
                None => self.add_file(&at, &at.with_extension("rs")),
            }
        }
        self.modules.insert(at.to_owned(), module);
    }

    /// Follows a path from a module. One into another crate, or to a local name, leads nowhere.
    fn resolve(&self, from: &Path, path: &[String]) -> Option<Found> {
        let mut found = self.look_up(from, &path[0], path.len() == 1)?;
        for (nth, name) in path.iter().enumerate().skip(1) {
            let Found::Module(at) = found else { break };
            // What a module is not seen to define, one of its macros does.
            found = self.look_up(&at, name, nth == path.len() - 1).unwrap_or(Found::Item(at));
        }
        Some(found)
    }

    /// A function may share a module's name. It is meant only at the end of a path.
    fn look_up(&self, at: &Path, name: &str, is_last: bool) -> Option<Found> {
        let module = &self.modules[at];
        let child = || self.modules.contains_key(&at.join(name)).then(|| Found::Module(at.join(name)));
        let defined = || module.defined.contains(name).then(|| Found::Item(at.to_owned()));
        let imported = || self.resolve(at, module.imported.get(name).filter(|path| is_last || path[0] != name)?);
        let globbed = || {
            let mut globs = module.globs.iter().filter(|_| is_last);
            globs.find_map(|glob| match self.resolve(at, &[&glob[..], &[name.to_owned()]].concat())? {
                Found::Item(owner) if self.modules[&owner].defined.contains(name) => Some(Found::Item(owner)),
                _ => None,
            })
        };
        match name {
            "crate" => Some(Found::Module(self.root.clone())),
            "self" => Some(Found::Module(at.to_owned())),
            "super" => Some(Found::Module(at.parent()?.to_owned())),
            _ if is_last => defined().or_else(imported).or_else(child).or_else(globbed),
            _ => child().or_else(imported).or_else(defined),
        }
    }

    /// Each import as an edge between siblings: the files or folders at which the two files' paths part.
    /// A cycle of files is then a cycle too, in the innermost folder that holds them all.
    fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for (at, module) in &self.modules {
            for path in &module.mentioned {
                let Some(Found::Item(owner)) = self.resolve(at, path) else { continue };
                let files = [&module.file, &self.modules[&owner].file];
                let [from, to] = files.map(|file| file.strip_prefix(&self.root).unwrap());
                let Some(shared) = from.iter().zip(to).position(|(a, b)| a != b) else { continue };
                let [importer, imported] = [from, to].map(|file| file.iter().take(shared + 1).collect());
                let cause = format!("{}: {}", from.display(), path.join("::"));
                graph.entry(importer).or_default().entry(imported).or_default().push(cause);
            }
        }
        graph
    }
}

/// Who imports from whom, and by which paths.
type Graph = BTreeMap<PathBuf, BTreeMap<PathBuf, Vec<String>>>;

/// Breadth-first search. The cycle begins at its least member, so that it reads the same from any start.
fn shortest_cycle<'a>(graph: &'a Graph, start: &'a PathBuf) -> Option<Vec<&'a PathBuf>> {
    let (mut trails, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(mut trail) = trails.pop_front() {
        for next in graph.get(trail[trail.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                let least = (0..trail.len()).min_by_key(|&nth| trail[nth])?;
                trail.rotate_left(least);
                return Some(trail);
            }
            if seen.insert(next) {
                trails.push_back([&trail[..], &[next]].concat());
            }
        }
    }
    None
}

/// The shortest cycle through each file and folder of a crate, as text.
fn cycles(root_file: &Path) -> String {
    let graph = Crate::read(root_file).graph();
    let cycles: BTreeSet<_> = graph.keys().filter_map(|start| shortest_cycle(&graph, start)).collect();
    let mut text = String::new();
    for cycle in cycles {
        text += "cycle:\n";
        for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            writeln!(text, "  {} -> {}", from.display(), to.display()).unwrap();
            graph[from][to].iter().for_each(|cause| writeln!(text, "      {cause}").unwrap());
        }
    }
    text
}

fn assert_no_cycles(root_file: &str) {
    let found = cycles(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root_file));
    assert!(found.is_empty(), "under {root_file}:\n{found}");
}

#[test]
fn the_library_has_no_import_cycles() {
    assert_no_cycles("src/lib.rs");
}

#[test]
fn the_binary_has_no_import_cycles() {
    assert_no_cycles("src/bin/critters/main.rs");
}

fn cycles_in(files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    cycles(&folder.path().join("lib.rs")).replace('\\', "/")
}

#[test]
fn a_cycle_is_found_through_a_reexport_and_a_macro() {
    let found = cycles_in(&[
        ("lib.rs", "mod a; mod b; pub use a::A;"),
        ("a.rs", "pub struct A; fn f() { dbg!(super::b::B); }"),
        ("b.rs", "use crate::A; pub struct B;"),
    ]);
    assert_eq!(found, "cycle:\n  a.rs -> b.rs\n      a.rs: super::b::B\n  b.rs -> a.rs\n      b.rs: crate::A\n");
}

#[test]
fn a_folder_counts_as_a_whole() {
    let found = cycles_in(&[
        ("lib.rs", "mod a; mod b;"),
        ("a/mod.rs", "pub mod low; fn f(_: crate::b::B) {}"),
        ("a/low.rs", "pub struct Low;"),
        ("b.rs", "use crate::a::low; pub struct B(low::Low);"),
    ]);
    assert_eq!(found, "cycle:\n  a -> b.rs\n      a/mod.rs: crate::b::B\n  b.rs -> a\n      b.rs: low::Low\n");
}

#[test]
fn a_parent_depends_on_a_child_only_by_using_it_outside_tests() {
    let with = |parent| cycles_in(&[("lib.rs", parent), ("a.rs", "pub struct A(super::Top);")]);
    assert_eq!(with("mod a; pub use a::A; struct Top; #[cfg(test)] mod tests { use crate::a::A; }"), "");
    assert_ne!(with("mod a; pub use a::A; struct Top(Box<A>);"), "");
    assert_ne!(with("mod a; struct Top(Box<a::A>);"), "");
}
