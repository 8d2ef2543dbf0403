//! What `ha-pdb` costs policy-server as namespaces are added. Every second one is a hosted control
//! plane, and the others are tenants', whose objects have no owners.

use std::ops::Range;
use std::{env, fs, thread};

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::judge::{JUDGED, Judge};
use crate::admission::objects::{budget, deployment};
use crate::rig::{ControlPlane, Options, audit_log, in_parallel, text};
use crate::upstream;

const DEPLOYMENTS: usize = 45;
const BUDGETS: usize = 12;
const ROUNDS: u32 = 1000;

/// The stored objects of one namespace: its budgets, then its Deployments.
type Stored = Vec<Value>;

pub fn a_scan_starts_few_watches() -> Result<()> {
    const NAMESPACES: usize = 4;
    let (plane, judge) = start("footprint")?;
    scan(&judge, &populate(&plane, 0..NAMESPACES, false)?)?;
    let events = plane.audit_log()?;
    let watches = judge.watches(&events);
    ensure!(
        (NAMESPACES..=3 * NAMESPACES).contains(&watches.len())
            && watches
                .iter()
                .all(|collection| collection.contains("/namespaces/")),
        "policy-server watches {watches:#?}"
    );
    let log = fs::read_to_string(
        plane
            .folder
            .join(format!("{}.log", upstream::POLICY_SERVER)),
    )?;
    let errors = Vec::from_iter(log.lines().filter(|line| line.contains("ERROR")));
    ensure!(
        errors.is_empty(),
        "healthy look-ups are logged as errors: {errors:#?}"
    );
    Ok(())
}

/// Measures policy-server at several numbers of namespaces, which the variable `NAMESPACES` may
/// set, as in `3,100`.
pub fn bench() -> Result<()> {
    let sizes = env::var("NAMESPACES").unwrap_or_else(|_| "3,300,1000".into());
    let (plane, judge) = start("fleet-sizes")?;
    let mut fleet = Vec::new();
    for size in sizes.split(',') {
        fleet.extend(populate(&plane, fleet.len()..size.parse()?, false)?);
        println!("\n{size} namespaces");
        for pass in ["first", "second"] {
            println!(
                "  the {pass} scan: {:.1?}",
                judge.cpu_time(|| scan(&judge, &fleet))?
            );
        }
        println!("  peak memory: {} MiB", judge.peak_mebibytes()?);
        println!("  watches: {}", judge.watches(&plane.audit_log()?).len());
        for (place, stored) in [("a control plane", &fleet[0]), ("a tenant", &fleet[1])] {
            time_calls(&plane, &judge, place, stored)?;
        }
    }
    thread::scope(|scope| {
        let scanning = scope.spawn(|| scan(&judge, &fleet));
        populate(&plane, fleet.len()..fleet.len() + 10, true)?;
        scanning.join().map_err(|_| anyhow!("the scan panicked"))?
    })?;
    let timeouts = judge.timeouts(&plane.audit_log()?);
    println!("\n{timeouts} writes timed out, with ten namespaces filled during a scan");
    Ok(())
}

/// Measures policy-server while namespaces come and go. The variable `CHURN` may set their number.
pub fn churn() -> Result<()> {
    let count = env::var("CHURN").map_or(Ok(5000), |count| count.parse())?;
    let (plane, judge) = start("churn")?;
    for numbers in Vec::from_iter(0..count).chunks(1000) {
        in_parallel(numbers, |&number| come_and_go(&plane, number))?;
        let events = plane.audit_log()?;
        println!(
            "{} namespaces came and went: {} watches, {} MiB, {} writes timed out",
            numbers[0] + numbers.len(),
            judge.watches(&events).len(),
            judge.peak_mebibytes()?,
            judge.timeouts(&events),
        );
    }
    Ok(())
}

/// Makes a namespace, writes a budget and its Deployment as Helm does, and deletes all three.
fn come_and_go(plane: &ControlPlane, number: usize) -> Result<()> {
    let namespace = format!("preview-{number}");
    plane.create_namespace(&namespace)?;
    let mut paths = Vec::new();
    for mut object in [budget("web", "web", 1), deployment("web", 2)] {
        object["metadata"]["namespace"] = namespace.as_str().into();
        object["metadata"]["labels"] = json!({JUDGED: "true"});
        let collection = plane.api.collection_of(&object)?;
        plane
            .api
            .post(&format!("{collection}?fieldManager=helm"), &object)?;
        paths.push(plane.api.path_of(&object)?);
    }
    for path in paths.iter().rev() {
        plane.api.call(Method::DELETE, path, None)?;
    }
    // The test stands in for the namespace controller, which would list every kind.
    let path = format!("/api/v1/namespaces/{namespace}");
    let mut deleting = plane.api.call(Method::DELETE, &path, None)?;
    deleting["spec"] = json!({});
    plane
        .api
        .call(Method::PUT, &format!("{path}/finalize"), Some(&deleting))?;
    Ok(())
}

/// Starts a cluster in which no controller makes pods, or overwrites the status that [`fill`] gives
/// a budget.
fn start(name: &str) -> Result<(ControlPlane, Judge)> {
    let options = Options {
        audit_policy: Some(&audit_log::policy()),
        controllers: Some("clusterrole-aggregation"),
        ..Options::default()
    };
    let plane = ControlPlane::start_with(name, options)?;
    let judge = Judge::start(&plane)?;
    Ok((plane, judge))
}

fn scan(judge: &Judge, fleet: &[Stored]) -> Result<()> {
    in_parallel(fleet, |stored| {
        stored.iter().try_for_each(|object| judge.audit(object))
    })?;
    Ok(())
}

/// Prints the CPU time of each sort of call about one namespace.
fn time_calls(plane: &ControlPlane, judge: &Judge, place: &str, stored: &Stored) -> Result<()> {
    let each = |call: &dyn Fn() -> Result<()>| -> Result<_> {
        call()?;
        Ok(judge.cpu_time(|| (0..ROUNDS).try_for_each(|_| call()))? / ROUNDS)
    };
    let unbudgeted = format!("app-{BUDGETS}");
    for (old, mut new) in [
        (&stored[BUDGETS], deployment("new", 2)),
        (&stored[0], budget("new", &unbudgeted, 1)),
    ] {
        new["metadata"]["namespace"] = old["metadata"]["namespace"].clone();
        new["metadata"]["labels"] = json!({JUDGED: "true"});
        let path = format!("{}?dryRun=All", plane.api.collection_of(&new)?);
        let write = each(&|| plane.api.post(&path, &new).map(drop))?;
        let audit = each(&|| judge.audit(old))?;
        println!(
            "  a {} of {place}: write {write:.2?}, audit {audit:.2?}",
            text(&new["kind"])
        );
    }
    Ok(())
}

fn populate(plane: &ControlPlane, numbers: Range<usize>, is_judged: bool) -> Result<Vec<Stored>> {
    in_parallel(&Vec::from_iter(numbers), |&number| {
        fill(plane, number, is_judged)
    })
}

/// Makes a namespace in which each Deployment of two replicas has a sound budget.
fn fill(plane: &ControlPlane, number: usize, is_judged: bool) -> Result<Stored> {
    let namespace = format!("team-{number}");
    plane.create_namespace(&namespace)?;
    let name = |index| format!("app-{index}");
    let deployments =
        (0..DEPLOYMENTS).map(|index| deployment(&name(index), if index < BUDGETS { 2 } else { 1 }));
    let budgets = (0..BUDGETS).map(|index| budget(&name(index), &name(index), 1));
    let store = |mut object: Value| {
        object["metadata"]["namespace"] = namespace.as_str().into();
        object["metadata"]["labels"] = json!({JUDGED: is_judged.to_string()});
        if number.is_multiple_of(2) {
            object["metadata"]["ownerReferences"] = json!([{
                "apiVersion": "hypershift.openshift.io/v1beta1", "kind": "HostedControlPlane",
                "name": namespace, "uid": namespace, "controller": true,
            }]);
        }
        let mut stored = plane.api.create(&object)?;
        if stored["kind"] != "PodDisruptionBudget" {
            return Ok(stored);
        }
        stored["status"] = json!({
            "observedGeneration": 1, "expectedPods": 2, "currentHealthy": 2, "desiredHealthy": 1, "disruptionsAllowed": 1,
        });
        let status = format!("{}/status", plane.api.path_of(&stored)?);
        plane.api.call(Method::PUT, &status, Some(&stored))
    };
    budgets.chain(deployments).map(store).collect()
}
