//! `ha-pdb` against the disruption controller and the eviction API, on random sets.

pub mod fixes;
mod observe;
mod sets;
mod settle;

use anyhow::{Result, ensure};
use fleetwarden_check::{Clock, Config, ReportedFinding};
use fleetwarden_manifests::Reader;
use fleetwarden_rules::{Timestamp, allowed_evictions};
use serde_json::{Value, json};

use self::observe::{Findings, Observed, observe};
use self::sets::{Kind, Set};
use crate::random::{Random, Tally};
use crate::rig::{Api, ControlPlane, in_parallel};

const SETS: usize = 320;

#[derive(Clone, Copy, Debug)]
enum Form {
    /// The set as its manifests describe it, before its Jobs have run.
    Written,
    Dumped,
}

pub fn agree_with_the_disruption_controller() -> Result<()> {
    let mut random = Random::seeded()?;
    let sets: Vec<_> = (0..SETS)
        .map(|number| Set::random(format!("set-{number}"), &mut random))
        .collect();
    let plane = ControlPlane::start("budgets")?;
    settle::settle(&plane, &sets)?;
    let observed = in_parallel(&sets, |set| observe(&plane.api, set))?;
    let dump = dump(&plane.api)?;

    let mut tally = Tally::default();
    let mut disagreements = Vec::new();
    for (set, observed) in sets.iter().zip(&observed) {
        let written: Vec<_> = set.workload_manifests().chain(&set.budgets).collect();
        let dumped = dump
            .iter()
            .filter(|object| object["metadata"]["namespace"] == *set.namespace);
        for (form, objects) in [
            (Form::Written, written.clone()),
            (Form::Dumped, dumped.collect()),
        ] {
            if let Err(error) = compare(&objects, form, observed) {
                disagreements.push(format!(
                    "{} as {form:?}: {error}\n{}",
                    set.namespace,
                    json!(written)
                ));
            }
        }
        count(observed, &mut tally);
    }
    ensure!(
        disagreements.is_empty(),
        "{} disagreements, among them:\n{}",
        disagreements.len(),
        disagreements[..disagreements.len().min(5)].join("\n\n")
    );
    tally.require(&[
        "allows none",
        "allows one",
        "allows more",
        "sync failed",
        "sound set",
        "missing-budget",
        "blocks-drain",
        "pins-single-replica",
        "budget-too-loose",
        "overlapping-budgets",
        "selects-nothing",
    ])
}

/// The cluster as `kubectl get` prints it, with defaults, statuses and ReplicaSets.
fn dump(api: &Api) -> Result<Vec<Value>> {
    let mut objects = api.list("policy/v1", "PodDisruptionBudget")?;
    objects.extend(api.list("autoscaling/v2", "HorizontalPodAutoscaler")?);
    objects.extend(api.list("apps/v1", "ReplicaSet")?);
    for kind in Kind::ALL {
        objects.extend(api.list(kind.api_version(), &format!("{kind:?}"))?);
    }
    Ok(objects)
}

fn compare(objects: &[&Value], form: Form, observed: &Observed) -> Result<()> {
    let texts: Vec<_> = objects.iter().map(ToString::to_string).collect();
    let ours = allowed_evictions(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
    let ours: Vec<_> = ours.into_iter().flatten().collect();
    let theirs: Vec<_> = observed
        .budgets
        .iter()
        .map(|budget| budget.allowed)
        .collect();
    ensure!(
        ours == theirs,
        "we allow {ours:?} evictions, and the controller {theirs:?}"
    );

    let ours = check(objects)?.into_iter();
    let ours: Findings = ours
        .map(|finding| (finding.rule, finding.object.name))
        .collect();
    let of_jobs = match form {
        Form::Written => vec![
            ("overlapping-budgets", &observed.overlapped_jobs),
            ("blocks-drain", &observed.held_by_jobs_alone),
        ],
        Form::Dumped => vec![("blocked-now", &observed.held_by_jobs_alone)],
    };
    let of_jobs = of_jobs
        .into_iter()
        .flat_map(|(rule, names)| names.iter().map(move |name| (rule, name)));
    let theirs = observed.findings.iter().map(|(rule, name)| (*rule, name));
    let theirs: Findings = theirs
        .chain(of_jobs)
        .map(|(rule, name)| (rule.to_owned(), name.clone()))
        .collect();
    ensure!(
        ours == theirs,
        "we find {ours:?}, and the cluster shows {theirs:?}"
    );
    Ok(())
}

fn check(objects: &[&Value]) -> Result<Vec<ReportedFinding>> {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let inputs = Reader::new("default").read("set.json", list.to_string().as_bytes());
    let report = fleetwarden_check::check(
        &inputs,
        &Config::read(b"")?,
        Clock::Present(Timestamp::from_unix(0)),
    );
    ensure!(report.problems.is_empty(), "{:?}", report.problems);
    Ok(report.findings)
}

fn count(observed: &Observed, tally: &mut Tally) {
    for budget in &observed.budgets {
        tally.count(match budget.allowed {
            _ if budget.sync_failed => "sync failed",
            0 => "allows none",
            1 => "allows one",
            _ => "allows more",
        });
    }
    for (rule, _) in &observed.findings {
        tally.count(rule);
    }
    if observed.findings.is_empty() {
        tally.count("sound set");
    }
}
