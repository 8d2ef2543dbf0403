//! Compiles the policies to Wasm and annotates them.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::metadata::annotate;
use crate::repo::{self, PolicyFolder};

/// What the modules are compiled for.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// Writes `dist/<policy>.wasm` for the named policies, or for all when none is named.
pub fn run(names: &[String]) -> Result<()> {
    let mut policies = PolicyFolder::all()?;
    for name in names {
        let known = policies.iter().any(|policy| policy.name == *name);
        ensure!(known, "there is no folder policies/{name}");
    }
    policies.retain(|policy| names.is_empty() || names.contains(&policy.name));

    // The metadata is read first, so that a missing file is reported before the long compilation.
    let metadata = policies
        .iter()
        .map(PolicyFolder::metadata)
        .collect::<Result<Vec<_>>>()?;
    let packages: Vec<_> = policies
        .iter()
        .map(|policy| format!("policy-{}", policy.name))
        .collect();
    for ((policy, metadata), mut module) in policies.iter().zip(metadata).zip(compile(&packages)?) {
        annotate(&metadata, &mut module)?;
        repo::write(&policy.module(), &module)?;
        println!(
            "{:>4} KB  dist/{}.wasm",
            module.len().div_ceil(1000),
            policy.name
        );
    }
    Ok(())
}

/// Compiles the packages and returns their modules, in the same order.
fn compile(packages: &[String]) -> Result<Vec<Vec<u8>>> {
    let mut build = repo::cargo();
    build
        .args(["build", "--locked", "--profile", "module"])
        .args(["--target", TARGET])
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .env("CARGO_ENCODED_RUSTFLAGS", rustflags().join("\x1f"));
    let module = |package: &String| format!("{}.wasm", package.replace('-', "_"));
    repo::build(&mut build, &Vec::from_iter(packages.iter().map(module)))
        .context("compiling the modules, each of which must have crate-type `cdylib`")
}

/// Keeps this machine's paths and flags out of the modules, so that builds are reproducible.
fn rustflags() -> Vec<String> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    // Each registry has a folder of its own, named after its address.
    let registries = cargo_home.and_then(|home| fs::read_dir(home.join("registry/src")).ok());
    let mut flags: Vec<_> = (registries.into_iter().flatten().flatten())
        .map(|registry| format!("--remap-path-prefix={}=crates", registry.path().display()))
        .collect();
    flags.sort();
    flags
}
