//! The objects that HyperShift's own tests expect of its control plane.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fleetwarden_manifests::from_yaml;
use serde_json::{Value, json};
use ureq::http::Method;

use super::SOURCE;
use super::cluster::HostedCluster;
use crate::rig::{Ran, in_parallel, items, program, text};
use crate::upstream;

/// This folder has one for each component, with the default fixtures and a folder for each variant.
const TESTDATA: &str = "control-plane-operator/controllers/hostedcontrolplane/testdata";

const BUDGET: &str = "PodDisruptionBudget";
const WORKLOADS: [&str; 2] = ["Deployment", "StatefulSet"];

/// A HostedControlPlane's `controllerAvailabilityPolicy`.
#[derive(Clone, Copy, Debug)]
enum Availability {
    /// The fixtures have none, so their budgets have no limit and allow no eviction. No cluster
    /// does, since the CRD has a default.
    Unset,
    HighlyAvailable,
    SingleReplica,
}

impl Availability {
    /// The fixture as it is under this policy. `support/controlplane-component`.
    fn apply(self, fixture: &Value) -> Value {
        let mut object = fixture.clone();
        let (field, value) = match (self, text(&fixture["kind"])) {
            (Self::HighlyAvailable, BUDGET) => ("maxUnavailable", 1),
            (Self::SingleReplica, BUDGET) => ("minAvailable", 1),
            (Self::SingleReplica, kind) if WORKLOADS.contains(&kind) => ("replicas", 1),
            _ => return object,
        };
        object["spec"][field] = value.into();
        object
    }

    /// What `check` must find in each budget. It must find nothing else.
    fn finding(self) -> Option<&'static str> {
        match self {
            Self::Unset => Some("deny blocks-drain"),
            Self::HighlyAvailable => None,
            Self::SingleReplica => Some("warn pins-single-replica"),
        }
    }
}

/// Requires that `check` denies nothing in any variant of the control plane, under either policy.
pub fn give_no_denial() -> Result<()> {
    use Availability::{HighlyAvailable, SingleReplica, Unset};
    for (variant, fixtures) in control_planes()? {
        let budgets = fixtures.iter().filter(|object| object["kind"] == BUDGET);
        let budgets = Vec::from_iter(budgets.map(|budget| text(&budget["metadata"]["name"])));
        for availability in [HighlyAvailable, SingleReplica, Unset] {
            let objects = Vec::from_iter(fixtures.iter().map(|object| availability.apply(object)));
            let expected = budgets
                .iter()
                .filter_map(|name| Some(format!("{BUDGET}/{name} {}", availability.finding()?)));
            let found = findings(&objects)?;
            ensure!(
                found == expected.collect(),
                "{variant:?}, {availability:?}: {found:#?}"
            );
        }
        println!("{:>6} fixtures: {}", fixtures.len(), variant.display());
    }
    Ok(())
}

/// Sends each workload and budget to a real control plane's namespace, as its operator. Each is a
/// dry run, and so arrives before all the others, which is the hardest order.
pub fn pass_admission(cluster: &HostedCluster<'_>) -> Result<()> {
    let api = cluster.control_plane_operator()?;
    let owner = api.get(&cluster.control_plane_path()?)?["metadata"].take();
    let mut fixtures = Vec::from_iter(control_planes()?.into_values().flatten());
    fixtures.retain(is_workload_or_budget);
    let outcomes = in_parallel(&fixtures, |fixture| {
        let mut object = Availability::HighlyAvailable.apply(fixture);
        let metadata = &mut object["metadata"];
        metadata["namespace"] = json!(cluster.namespace);
        metadata["resourceVersion"].take();
        for reference in metadata["ownerReferences"]
            .as_array_mut()
            .into_iter()
            .flatten()
        {
            reference["name"] = owner["name"].clone();
            reference["uid"] = owner["uid"].clone();
        }
        let path = format!("{}?dryRun=All", api.collection_of(&object)?);
        let reply = api.send(Method::POST, &path, Some(&object))?;
        // Kubernetes refuses a few before admission, such as one whose volume names no Secret.
        let is_invalid = reply.code == 422 && !reply.body.contains("denied");
        ensure!(reply.code == 201 || is_invalid, "{}", reply.body);
        Ok(is_invalid)
    })?;
    let invalid = outcomes.iter().filter(|is_invalid| **is_invalid).count();
    let passed = outcomes.len() - invalid;
    println!("{passed:>6} fixtures pass admission, and {invalid} are invalid");
    ensure!(passed > invalid, "too few fixtures reached a policy");
    Ok(())
}

fn is_workload_or_budget(object: &Value) -> bool {
    object["kind"] == BUDGET || WORKLOADS.contains(&text(&object["kind"]))
}

/// What `check` finds, each as `Kind/name level rule`.
fn findings(objects: &[Value]) -> Result<BTreeSet<String>> {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let mut check = Command::new(program("debug"));
    check.args(["check", "-", "--format=json"]);
    let (code, report) = Ran::command(&mut check, &list.to_string())?.json()?;
    let is_judged = !items(&report["unjudged"]).iter().any(is_workload_or_budget);
    ensure!(code < 2 && is_judged, "{report:#}");
    let findings = items(&report["findings"]).iter().map(|finding| {
        let [kind, name, level, rule] =
            ["kind", "name", "level", "rule"].map(|key| text(&finding[key]));
        format!("{kind}/{name} {level} {rule}")
    });
    Ok(findings.collect())
}

/// The objects of each variant of the control plane.
fn control_planes() -> Result<BTreeMap<OsString, Vec<Value>>> {
    let mut variants = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (_, component) in entries(&upstream::source(SOURCE)?.join(TESTDATA))? {
        for (name, path) in entries(&component)? {
            let (variant, files) = match path.is_dir() {
                true => (name, entries(&path)?),
                false => ("default".into(), [(name, path)].into()),
            };
            // A file is named after its object, and a few objects are under two components.
            variants.entry(variant).or_default().extend(files);
        }
    }
    ensure!(!variants.is_empty(), "{TESTDATA} has no fixture");
    let read = |file: &PathBuf| -> Result<Value> {
        from_yaml(&fs::read(file)?).with_context(|| file.display().to_string())
    };
    (variants.into_iter())
        .map(|(variant, files)| Ok((variant, files.values().map(read).collect::<Result<_>>()?)))
        .collect()
}

/// The paths in a folder, by their names.
fn entries(folder: &Path) -> Result<BTreeMap<OsString, PathBuf>> {
    let entries =
        fs::read_dir(folder)?.map(|entry| entry.map(|entry| (entry.file_name(), entry.path())));
    Ok(entries.collect::<Result<_, _>>()?)
}
