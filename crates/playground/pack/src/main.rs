//! Writes the parts of the playground that come from Rust: the module's bindings and the examples.
//!
//! Usage: `fleetwarden-playground-pack MODULE BINDINGS_DIR EXAMPLES_DIR`

mod answers;
mod catalogue;
mod example;
mod menu;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use wasm_bindgen_cli_support::Bindgen;

use crate::example::Linked;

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

    // The page fetches an example that is not on the menu only when a link names it.
    let mut linked = answers::read()?;
    for (id, case) in catalogue::read()? {
        let steps = example::steps(&case)?.into_iter();
        let steps = steps.map(|(example, _)| example).collect();
        linked.push((
            id,
            Linked {
                title: case.title,
                steps,
            },
        ));
    }
    for (id, example) in linked {
        write(&examples.join(format!("{id}.json")), &example)?;
    }
    write(&examples.join("menu.json"), &menu::read()?)
}

fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value)?;
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, json))
        .with_context(|| format!("writing {}", path.display()))
}
