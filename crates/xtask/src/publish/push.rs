//! Publishes the modules and the chart.

use anyhow::{Context, Result, ensure};

use super::artifact::Artifact;
use super::registry::RegistryClient;
use super::sign::Signer;
use crate::generate;
use crate::release::Release;
use crate::repo::PolicyFolder;

/// Where and how to push.
#[derive(clap::Args)]
pub struct Args {
    /// The registry, as host/path.
    registry: String,
    /// Use plain HTTP.
    #[arg(long)]
    insecure: bool,
    /// Sign with cosign, without a key.
    #[arg(long)]
    sign: bool,
    /// Sign with cosign, with this key.
    #[arg(long)]
    key: Option<String>,
}

/// Pushes what the registry lacks, and prints each artifact's address with its digest.
pub fn run(options: &Args) -> Result<()> {
    let registry = RegistryClient::new(&options.registry, options.insecure)?;
    let signer = (options.sign || options.key.is_some()).then_some(Signer {
        key: options.key.as_deref(),
        plain_http: options.insecure,
    });
    signer.as_ref().map(Signer::check).transpose()?;
    // A stale chart would name the wrong versions, under a tag that cannot be taken back.
    generate::run(true)?;

    let release = Release::read()?;
    let mut artifacts = Vec::new();
    for policy in PolicyFolder::all()? {
        artifacts.push(Artifact::module(&policy, &release)?);
    }
    // The chart goes last, so that no published chart names a module that is missing.
    artifacts.push(Artifact::chart(&release)?);

    for (artifact, digest) in artifacts
        .iter()
        .zip(existing_digests(&registry, &artifacts)?)
    {
        let tagged = registry.tagged(artifact);
        let failed = |step| format!("{step} {tagged} (run this again to finish)");
        let (outcome, digest) = match digest {
            Some(digest) => ("present", digest),
            None => {
                let digest = registry.push(artifact).with_context(|| failed("pushing"))?;
                ("pushed", digest)
            }
        };
        let address = format!("{tagged}@{digest}");
        println!("{outcome:<7} {address}");
        if let Some(signer) = &signer {
            signer.sign(&address).with_context(|| failed("signing"))?;
        }
    }
    Ok(())
}

/// The digest of each artifact that is there already. Fails if a tag holds other bytes.
fn existing_digests(
    registry: &RegistryClient,
    artifacts: &[Artifact],
) -> Result<Vec<Option<String>>> {
    let mut digests = Vec::new();
    let mut conflicts = Vec::new();
    for artifact in artifacts {
        let tagged = registry.tagged(artifact);
        let published =
            (registry.published(artifact)).with_context(|| format!("reading {tagged}"))?;
        // Layers are compared instead of manifests, because kwctl or helm may have pushed the same
        // bytes with other annotations.
        let layers = [artifact.layer.digest()];
        if published
            .as_ref()
            .is_some_and(|published| published.layers != layers)
        {
            conflicts.push(tagged);
        }
        digests.push(published.map(|published| published.digest));
    }
    ensure!(
        conflicts.is_empty(),
        "nothing was pushed, because these tags hold other bytes:\n  {}\n\
         policy-server never fetches a tag twice, so raise the version or push to another path",
        conflicts.join("\n  ")
    );
    Ok(digests)
}
