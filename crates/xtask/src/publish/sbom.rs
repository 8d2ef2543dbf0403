//! A CycloneDX bill of materials: the crates linked into each module and into the command.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::sha256;
use crate::release::{NAME, VERSION};
use crate::repo;

/// A built file, and what it was built from.
pub struct Product<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    pub package: String,
    /// Without one, this machine's.
    pub target: Option<&'a str>,
}

/// The document, dated `date`.
pub fn of(products: &[Product<'_>], date: &str) -> Result<Value> {
    let mut components = BTreeMap::new();
    let mut dependencies = Vec::new();
    for product in products {
        let crates = crates(product)?;
        let uses: Vec<_> = crates.keys().collect();
        dependencies.push(json!({"ref": product.path, "dependsOn": uses}));
        components.extend(crates);
        let file = json!({
            "type": "application",
            "bom-ref": product.path,
            "name": product.path,
            "hashes": [{"alg": "SHA-256", "content": sha256(product.bytes)}],
        });
        components.insert(product.path.to_owned(), file);
    }
    let paths: Vec<_> = products.iter().map(|product| product.path).collect();
    dependencies.push(json!({"ref": NAME, "dependsOn": paths}));
    Ok(json!({
        "bomFormat": "CycloneDX",
        "specVersion": "1.5",
        "version": 1,
        "metadata": {
            "timestamp": date,
            "component": {"type": "application", "bom-ref": NAME, "name": NAME, "version": VERSION},
        },
        "components": components.values().collect::<Vec<_>>(),
        "dependencies": dependencies,
    }))
}

/// Each crate's component, by package URL. `cargo tree` resolves features for this package alone.
fn crates(product: &Product<'_>) -> Result<BTreeMap<String, Value>> {
    let mut tree = repo::cargo();
    tree.args(["tree", "--locked", "--package", &product.package])
        .args(["--edges", "normal,no-proc-macro", "--prefix", "none"])
        .args(["--format", "{p}|{l}|"])
        .args(product.target.iter().flat_map(|it| ["--target", it]));
    let lines = String::from_utf8(repo::output(&mut tree)?)?;
    let read = |line| component(line).with_context(|| format!("cargo tree printed `{line}`"));
    lines.lines().map(read).collect()
}

/// Reads a line such as `serde v1.0.0 (path)|MIT|`.
fn component(line: &str) -> Option<(String, Value)> {
    let (package, license) = line.rsplit_once('|')?.0.rsplit_once('|')?;
    let (name, rest) = package.split_once(" v")?;
    let version = rest.split(' ').next()?;
    let purl = format!("pkg:cargo/{name}@{}", version.replace('+', "%2B"));
    // Older crates write `/` for SPDX's `OR`.
    let expression = json!({"expression": license.replace('/', " OR ")});
    let component = json!({
        "type": "library",
        "bom-ref": purl,
        "purl": purl,
        "name": name,
        "version": version,
        "licenses": Vec::from_iter((!license.is_empty()).then_some(expression)),
    });
    Some((purl, component))
}
