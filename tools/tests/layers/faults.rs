//! The ways in which a crate's imports can fail to point one way.

use std::path::{Path, PathBuf};

use crate::imports::Imports;

/// A crate's top-level modules, lowest layer first. A module may import its own layer and those before it.
pub(crate) type Layers = &'static [&'static [&'static str]];

/// Describes each import that points up, each circle of imports, and each module that `layers` gets wrong.
pub(crate) fn faults(imports: &Imports, layers: Layers) -> Vec<String> {
    let layer_of = |file: &Path| layers.iter().position(|layer| layer.contains(&top_level_module(file)));
    let mut faults = Vec::new();
    for (file, imported) in imports {
        let Some(layer) = layer_of(file) else {
            faults.push(format!("{} is in no layer", file.display()));
            continue;
        };
        let above = imported.iter().filter(|target| layer_of(target) > Some(layer));
        faults.extend(
            above.map(|target| format!("{} imports {}, which is above it", file.display(), target.display())),
        );
    }
    let is_missing = |module: &&&str| imports.keys().all(|file| top_level_module(file) != **module);
    faults.extend(
        layers
            .iter()
            .copied()
            .flatten()
            .filter(is_missing)
            .map(|module| format!("there is no module {module}")),
    );
    let mut visited = Vec::new();
    imports.keys().for_each(|file| find_circles(imports, file, &mut Vec::new(), &mut visited, &mut faults));
    faults
}

fn top_level_module(file: &Path) -> &str {
    file.iter().next().and_then(|first| first.to_str()).unwrap_or_default().trim_end_matches(".rs")
}

/// Searches depth first from `file`. `trail` is the chain of imports that led to it.
fn find_circles<'a>(
    imports: &'a Imports,
    file: &'a PathBuf,
    trail: &mut Vec<&'a PathBuf>,
    visited: &mut Vec<&'a PathBuf>,
    faults: &mut Vec<String>,
) {
    if let Some(start) = trail.iter().position(|earlier| *earlier == file) {
        let names: Vec<_> =
            trail[start..].iter().chain([&file]).map(|file| file.display().to_string()).collect();
        faults.push(format!("a circle: {}", names.join(" -> ")));
    } else if !visited.contains(&file) {
        visited.push(file);
        trail.push(file);
        imports[file].iter().for_each(|target| find_circles(imports, target, trail, visited, faults));
        trail.pop();
    }
}
