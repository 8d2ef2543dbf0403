//! Writes the parts of the playground that come from Rust: the module's bindings and the examples.
//!
//! Usage: `fleetwarden-playground-pack MODULE BINDINGS_DIR EXAMPLES_DIR`

mod answers;
mod catalogue;
mod example;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, bindings, examples] = paths.as_slice() else {
        bail!("usage: fleetwarden-playground-pack MODULE BINDINGS_DIR EXAMPLES_DIR");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("checker")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(bindings)
        .with_context(|| format!("binding {}", module.display()))?;

    // The page fetches a case's steps only when it is chosen.
    let mut all = Vec::new();
    for (entry, case) in catalogue::read()? {
        let steps = example::steps(&case)?.into_iter();
        all.push((
            entry,
            Vec::from_iter(steps.map(|(example, _)| example.without_needless_time())),
        ));
    }
    let origins = all.partition_point(|(entry, _)| entry.origin);
    all.splice(origins..origins, answers::read()?);
    let mut index = Vec::new();
    for (entry, steps) in all.into_iter().filter(|(_, steps)| !steps.is_empty()) {
        write(&examples.join(format!("{}.json", entry.id)), &steps)?;
        index.push(entry);
    }
    write(&examples.join("index.json"), &index)
}

fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value)?;
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, json))
        .with_context(|| format!("writing {}", path.display()))
}
