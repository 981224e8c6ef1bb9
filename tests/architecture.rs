//! What docs/architecture.md says of the source's shape.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the bottom up.
const LAYERS: [&str; 14] = [
    "base", "board", "solver", "games", "pack", "explain", "picture", "design", "formats",
    "export", "checker", "editor", "ui", "cli",
];

type Module = Vec<String>;

/// Each module under a folder with its code, apart from tests and comments.
fn modules(folder: &Path, parent: &[String]) -> Vec<(Module, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).expect("the folder exists") {
        let path = entry.expect("the folder lists").path();
        let name = path.file_stem().expect("a name").to_string_lossy();
        let module = [parent, &[name.to_string()]].concat();
        if ["tests", "testing", "lib", "main"].contains(&&*name) {
            continue;
        } else if path.is_dir() {
            found.extend(modules(&path, &module));
        } else {
            let text = fs::read_to_string(&path).expect("the source reads");
            let code = text
                .lines()
                .take_while(|line| !line.ends_with("mod tests {"))
                .filter(|line| !line.trim_start().starts_with("//"));
            found.push((module, code.collect()));
        }
    }
    found
}

/// The paths at the start of `text`, with any braces multiplied out, and the text after them.
fn paths<'a>(mut text: &'a str, mut prefix: Module, found: &mut Vec<Module>) -> &'a str {
    loop {
        text = text.trim_start();
        if let Some(mut rest) = text.strip_prefix('{') {
            while !rest.starts_with('}') {
                rest = paths(rest, prefix.clone(), found);
                rest = rest[rest.find([',', '}']).expect("it closes")..].trim_start_matches(',');
            }
            return &rest[1..];
        }
        let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        match &text[..text.len() - rest.len()] {
            "super" => drop(prefix.pop()),
            "crate" => prefix.clear(),
            name => prefix.push(name.into()),
        }
        let Some(rest) = rest.strip_prefix("::") else {
            found.push(prefix);
            return rest;
        };
        text = rest;
    }
}

/// Which module uses which, each taken at the level where the two are neighbours.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let modules = modules(Path::new("src"), &[]);
    let mut imports: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, code) in &modules {
        let mut used = Vec::new();
        let starts = code
            .match_indices("crate::")
            .chain(code.match_indices("super::"));
        for (at, _) in starts.filter(|(at, _)| !code[..*at].ends_with(':')) {
            paths(&code[at..], module.clone(), &mut used);
        }
        for path in used {
            // What `lib.rs` exports would hide the layer that it comes from.
            let is_by_layer = path
                .first()
                .is_none_or(|first| first == "testing" || LAYERS.contains(&first.as_str()));
            assert!(is_by_layer, "{module:?} uses {path:?} through lib.rs");
            let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), path.get(..=shared))
                && modules.iter().any(|(known, _)| known == to)
            {
                imports.entry(from.into()).or_default().insert(to.into());
            }
        }
    }
    imports
}

#[test]
fn imports_run_down_the_layers() {
    let height = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    for (from, used) in imports().iter().filter(|(from, _)| from.len() == 1) {
        for to in used {
            assert!(height(to) < height(from), "{from:?} uses {to:?}");
        }
    }
}

#[test]
fn no_imports_go_in_a_circle() {
    let mut imports = imports();
    // What uses nothing, or is used by nothing, is in no circle.
    loop {
        let before = imports.clone();
        imports.retain(|from, used| {
            used.iter().any(|to| before.contains_key(to))
                && before.values().any(|others| others.contains(from))
        });
        if imports == before {
            break;
        }
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
}

/// A table that was solved in part may solve the rest when it is asked, and a frame must never wait for that.
#[test]
fn the_window_solves_only_whole_tables() {
    for (module, code) in modules(Path::new("src"), &[]) {
        if ["editor", "ui"].contains(&module[0].as_str()) {
            let code = code.replace("Extent::Whole", "");
            assert!(
                !code.contains("Extent::") && !code.contains("solve_opening"),
                "{module:?}"
            );
        }
    }
}
