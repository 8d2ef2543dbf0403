//! A line for each node that needs attention, and then the blockers by cause.

use std::collections::BTreeMap;

use fleetwarden_manifests::text::{count, printable, some_of, table};

use super::{BlockerCause, Drain, DrainOutcome};

const ASSUMPTION: &str = "This assumes that other nodes have room, and that a replacement becomes ready unless its pod is crashing.";

pub(super) fn of(drains: &[Drain]) -> String {
    if drains.is_empty() {
        return String::new();
    }
    let mut shown = Vec::from_iter(drains.iter().filter(|drain| drain.needs_attention()));
    shown.sort_by_key(|drain| std::cmp::Reverse(drain.outcome));
    let sections = [nodes(&shown), causes(&shown), unowned(&shown)];
    let sections = sections
        .into_iter()
        .filter(|section| !section.is_empty())
        .map(|section| section + "\n");
    sections.chain([summary(drains)]).collect()
}

fn nodes(drains: &[&Drain]) -> String {
    let pods = |number| {
        if number == 0 {
            "-".to_owned()
        } else {
            count(number, "pod")
        }
    };
    let rows = drains.iter().map(|drain| {
        let outages = Some(some_of(&drain.outages, 3)).filter(|names| !names.is_empty());
        [
            drain.name.clone(),
            drain.outcome.to_string(),
            pods(drain.blockers.len()),
            pods(drain.unowned.len()),
            outages.unwrap_or("-".into()),
        ]
    });
    let head = [
        "NODE",
        "OUTCOME",
        "BLOCKED",
        "NO OWNER",
        "LOSES EVERY READY REPLICA",
    ]
    .map(String::from);
    match drains {
        [] => String::new(),
        _ => table(&Vec::from_iter([head].into_iter().chain(rows))),
    }
}

fn causes(drains: &[&Drain]) -> String {
    let mut pods: BTreeMap<&BlockerCause, Vec<String>> = BTreeMap::new();
    for drain in drains {
        for blocker in &drain.blockers {
            let pod = format!("{}/{} on {}", blocker.namespace, blocker.pod, drain.name);
            pods.entry(&blocker.why).or_default().push(pod);
        }
    }
    let entries = pods.into_iter().map(|(why, pods)| {
        format!(
            "{}: {}\n  pods: {}\n  fix: {}\n",
            why.outcome,
            printable(&why.cause),
            printable(&some_of(pods, 4)),
            printable(&why.fix)
        )
    });
    Vec::from_iter(entries).join("\n")
}

fn unowned(drains: &[&Drain]) -> String {
    let pods = drains.iter().flat_map(|drain| {
        (drain.unowned.iter())
            .map(|pod| format!("{}/{} on {}", pod.namespace, pod.name, drain.name))
    });
    match printable(&some_of(pods, 20)) {
        pods if pods.is_empty() => String::new(),
        pods => format!(
            "no owner: Nothing brings these pods back, and a drain without --force stops at them.\n  pods: {pods}\n"
        ),
    }
}

fn summary(drains: &[Drain]) -> String {
    let ending = |outcome| {
        drains
            .iter()
            .filter(|drain| drain.outcome == outcome)
            .count()
    };
    let [drain, hang, fail] = [
        DrainOutcome::Drains,
        DrainOutcome::Hangs,
        DrainOutcome::Fails,
    ]
    .map(ending);
    let outages = count(
        drains.iter().map(|drain| drain.outages.len()).sum(),
        "outage",
    );
    let nodes = count(drains.len(), "node");
    format!(
        "{nodes}, each drained alone: {drain} would drain, {hang} hang, {fail} fail; {outages}\n{ASSUMPTION}\n"
    )
}
