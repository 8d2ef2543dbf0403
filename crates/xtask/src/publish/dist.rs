//! The release archive.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::archive::{self, Files};
use super::artifact::Artifact;
use super::sbom::{self, Product};
use super::sha256;
use crate::release::{NAME, Release, VERSION};
use crate::repo::{self, PolicyFolder};
use crate::{build, generate};

const CHECKSUMS: &str = "SHA256SUMS";

/// What to build, and where to put it.
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to. The default is dist/.
    #[arg(long)]
    out: Option<PathBuf>,
    /// The cargo profile of the command.
    #[arg(long, default_value = "release")]
    profile: String,
}

/// Writes the archive, and beside it a copy of each file that is the same on every platform.
pub fn run(options: &Args) -> Result<()> {
    generate::run(true)?;
    let release = Release::read()?;
    let mut modules = Vec::new();
    for policy in PolicyFolder::all()? {
        let bytes = Artifact::module(&policy, &release)?.layer.bytes;
        modules.push((format!("{}.wasm", policy.name), bytes, policy));
    }
    let programs = build_programs(&options.profile)?;

    let built = modules.iter().map(|(path, bytes, policy)| Product {
        path,
        bytes,
        package: format!("policy-{}", policy.name),
        target: Some(build::TARGET),
    });
    let products = Vec::from_iter(built.chain(programs.iter().map(|(path, bytes)| Product {
        path,
        bytes,
        package: NAME.to_owned(),
        target: None,
    })));
    let sbom = sbom::of(&products, release.date(VERSION)?)?;

    let base_name = format!("{NAME}-{VERSION}");
    let modules = modules.into_iter().map(|(path, bytes, _)| (path, bytes));
    let mut published: Files = modules.collect();
    published.insert(
        format!("{base_name}.tgz"),
        Artifact::chart(&release)?.layer.bytes,
    );
    published.insert(format!("{base_name}.cdx.json"), sbom);

    let mut packed = published.clone();
    packed.extend(programs);
    for (path, source) in [
        ("LICENSE", "LICENSE"),
        ("policies.yml", "chart/standalone/policies.yml"),
    ] {
        packed.insert(path.to_owned(), archive::read(&repo::root().join(source))?);
    }
    let archive = archive::pack(&base_name, &with_checksums(packed))?;
    published.insert(format!("{base_name}-{OS}-{ARCH}.tar.gz"), archive);

    let out = (options.out.clone()).unwrap_or_else(|| repo::root().join("dist"));
    for (name, bytes) in with_checksums(published) {
        let path = out.join(name);
        repo::write(&path, &bytes)?;
        println!("{:>5} KB  {}", bytes.len().div_ceil(1000), path.display());
    }
    Ok(())
}

/// Adds the file that `sha256sum --check` reads.
fn with_checksums(mut files: Files) -> Files {
    let line = |(path, bytes): (&String, &Vec<u8>)| format!("{}  {path}\n", sha256(bytes));
    let lines: String = files.iter().map(line).collect();
    files.insert(CHECKSUMS.to_owned(), lines.into_bytes());
    files
}

/// The command and its kubectl plugin, by their paths in the archive.
fn build_programs(profile: &str) -> Result<Files> {
    let mut build = repo::cargo();
    build.args(["build", "--locked", "--package", NAME, "--profile", profile]);
    let names = ["", "kubectl-"].map(|prefix| format!("{prefix}{NAME}{EXE_SUFFIX}"));
    let programs = repo::build(&mut build, &names).context("building the command")?;
    Ok(names
        .iter()
        .map(|name| format!("bin/{name}"))
        .zip(programs)
        .collect())
}
