//! The names that CAPA sends to the cloud, against those that `name-pattern` reads and derives.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::cluster::{Cluster, NAMESPACE};
use crate::providers::PERSON;
use crate::rig::text;

/// `name-pattern` quotes a derived name only when it is bad, as a load balancer's is in this
/// namespace. It is as long as [`NAMESPACE`], so CAPA would hash the same names in both.
pub const TWIN_NAMESPACE: &str = "internal";

pub const RULE: &str = "aws-load-balancer-prefix";

/// Requires that the names which were `sent` for a cluster are the ones that the presets judge.
pub fn check(cluster: &Cluster<'_>, sent: &BTreeSet<(String, String)>) -> Result<()> {
    for (action, name) in sent {
        println!("  {action} {name}");
    }
    let of = |wanted: &str| {
        let names = sent.iter().filter(|(action, _)| action == wanted);
        Vec::from_iter(names.map(|(_, name)| name.as_str()))
    };
    let spec = &cluster.infrastructure["spec"];
    let buckets = of("CreateBucket");
    ensure!(
        buckets == spec["s3Bucket"]["name"].as_str().as_slice(),
        "the buckets are {buckets:?}"
    );

    let (secondary, primary): (Vec<_>, Vec<_>) = (of("CreateLoadBalancer").into_iter())
        .partition(|name| *name == text(&spec["secondaryControlPlaneLoadBalancer"]["name"]));
    let has_secondary = spec["secondaryControlPlaneLoadBalancer"].is_object();
    ensure!(
        primary.len() == 1 && secondary.len() == usize::from(has_secondary),
        "the load balancers are {primary:?} and {secondary:?}"
    );

    let line = format!(
        "kubectl --namespace {TWIN_NAMESPACE} {PERSON} create --dry-run=server --filename -"
    );
    // In the same region, `shared-cloud-resources` would deny the twin whatever its names.
    let mut twin = cluster.infrastructure.clone();
    twin["spec"]["region"] = "eu-west-1".into();
    let twin = cluster.plane.run(&line, &twin.to_string())?;
    let Some(rest) = primary[0].strip_prefix(NAMESPACE) else {
        return twin
            .is_accepted()
            .with_context(|| format!("CAPA sends {}", primary[0]));
    };
    twin.is_denied_by(RULE)?;
    twin.fails_with(&format!("\"{TWIN_NAMESPACE}{rest}\""))
}
