//! A CycloneDX bill of materials: the crates linked into each module and into the command.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use cyclonedx_bom::models::component::Classification;
use cyclonedx_bom::models::dependency::{Dependencies, Dependency};
use cyclonedx_bom::models::hash::{Hash, HashAlgorithm, HashValue, Hashes};
use cyclonedx_bom::models::license::{LicenseChoice, Licenses};
use cyclonedx_bom::prelude::{
    Bom, Component, Components, Metadata, Purl, SpdxExpression, SpecVersion,
};

use super::sha256;
use crate::release::{NAME, VERSION};
use crate::repo;

/// A built file, and what it was built from.
pub struct Product<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    pub package: String,
    /// The target triple, or `None` for the host's.
    pub target: Option<&'a str>,
}

/// The document as JSON, dated `date`.
pub fn of(products: &[Product<'_>], date: &str) -> Result<Vec<u8>> {
    let mut components = BTreeMap::new();
    let mut dependencies = Vec::new();
    for product in products {
        let crates = crates(product)?;
        dependencies.push(dependency(product.path, crates.keys().map(String::as_str)));
        components.extend(crates);
        let mut file = application(product.path);
        file.hashes = Some(Hashes(vec![Hash {
            alg: HashAlgorithm::SHA_256,
            content: HashValue(sha256(product.bytes)),
        }]));
        components.insert(product.path.to_owned(), file);
    }
    dependencies.push(dependency(
        NAME,
        products.iter().map(|product| product.path),
    ));
    let bom = Bom {
        // A random serial number would make each build differ.
        serial_number: None,
        metadata: Some(Metadata {
            timestamp: Some(date.to_owned().try_into()?),
            component: Some(application(NAME)),
            ..Metadata::default()
        }),
        components: Some(Components(components.into_values().collect())),
        dependencies: Some(Dependencies(dependencies)),
        ..Bom::default()
    };
    let mut json = Vec::new();
    bom.output_as_json(&mut json, SpecVersion::V1_5)?;
    Ok(json)
}

fn application(name: &str) -> Component {
    let reference = Some(name.to_owned());
    Component::new(Classification::Application, name, VERSION, reference)
}

fn dependency<'a>(of: &str, on: impl Iterator<Item = &'a str>) -> Dependency {
    Dependency {
        dependency_ref: of.to_owned(),
        dependencies: on.map(str::to_owned).collect(),
        provides: Vec::new(),
    }
}

/// Each crate's component, by package URL. `cargo tree` resolves features for this package alone.
/// cargo-cyclonedx resolves them for the workspace, and would list crates that no module holds.
fn crates(product: &Product<'_>) -> Result<BTreeMap<String, Component>> {
    let mut tree = repo::cargo();
    tree.args(["tree", "--locked", "--package", &product.package])
        .args(["--edges", "normal,no-proc-macro", "--prefix", "none"])
        .args(["--format", "{p}|{l}|"])
        .args(
            product
                .target
                .iter()
                .flat_map(|target| ["--target", target]),
        );
    let lines = String::from_utf8(repo::output(&mut tree)?)?;
    let read = |line| component(line).with_context(|| format!("cargo tree printed `{line}`"));
    lines.lines().map(read).collect()
}

/// Reads a line such as `serde v1.0.0 (path)|MIT|`.
fn component(line: &str) -> Result<(String, Component)> {
    let fields = line.split_once(" v").and_then(|(name, rest)| {
        let version = rest.split([' ', '|']).next()?;
        Some((name, version, rest.rsplit('|').nth(1)?))
    });
    let (name, version, license) = fields.context("expected a name, a version and a licence")?;
    let purl = Purl::new("cargo", name, version)?;
    let reference = purl.to_string();
    let mut component = Component::new(
        Classification::Library,
        name,
        version,
        Some(reference.clone()),
    );
    component.purl = Some(purl);
    if !license.is_empty() {
        let expression = SpdxExpression::parse_lax(license.to_owned())?;
        component.licenses = Some(Licenses(vec![LicenseChoice::Expression(expression)]));
    }
    Ok((reference, component))
}
