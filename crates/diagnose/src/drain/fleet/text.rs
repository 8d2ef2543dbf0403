//! A line for each cluster that needs attention, and then the causes, each once for the whole fleet.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_manifests::text::{count, headed, printable, some_of};
use fleetwarden_rules::kubernetes::ObjectId;

use super::{ClusterDrains, ClusterOutcome};
use crate::drain::fold::{self, Fold, Placed};
use crate::drain::text::{self, ASSUMPTION, NAMES_SHOWN};
use crate::drain::{Drain, FailOn};

/// The most clusters that each get a line. Beyond that, those with the same causes share one.
const CLUSTERS_SHOWN: usize = 20;

/// The number of causes that a cluster's line refers to.
const CAUSES_SHOWN: usize = 8;

pub(super) fn of(clusters: &[ClusterDrains], fail_on: FailOn) -> String {
    if clusters.is_empty() {
        return String::new();
    }
    let placed = Vec::from_iter(clusters.iter().flat_map(|answer| {
        answer.drains.nodes.iter().map(|drain| Placed {
            cluster: Some(&answer.cluster),
            drain,
        })
    }));
    let folds = fold::causes(&placed);
    text::paragraphs([
        table(clusters, &folds, fail_on),
        text::causes(&folds, |position| format!("{} ", reference(position))),
        unread(clusters),
        outages(&placed),
        text::unowned(&placed, "Nothing brings these pods back."),
        text::exempt(&placed),
        text::notes(&placed) + &cluster_notes(clusters),
        summary(clusters, fail_on),
    ])
}

/// The number by which a cluster's line refers to a cause.
fn reference(position: usize) -> String {
    format!("[{}]", position + 1)
}

fn table(clusters: &[ClusterDrains], folds: &[Fold<'_>], fail_on: FailOn) -> String {
    let mut causes: BTreeMap<&ObjectId, BTreeSet<usize>> = BTreeMap::new();
    for (position, fold) in folds.iter().enumerate() {
        for cluster in fold
            .blockers
            .iter()
            .filter_map(|(placed, _)| placed.cluster)
        {
            causes.entry(cluster).or_default().insert(position);
        }
    }
    let mut lines: BTreeMap<_, Vec<&ClusterDrains>> = BTreeMap::new();
    for answer in clusters {
        let causes = causes.remove(&answer.cluster).unwrap_or_default();
        if !causes.is_empty() || answer.unread().is_some() || answer.fails_run(fail_on) {
            // The causes are sorted by urgency, so their positions sort the clusters too.
            let key = (causes.is_empty(), causes, answer.outcome.to_string());
            lines.entry(key).or_default().push(answer);
        }
    }
    let is_crowded = lines.values().flatten().count() > CLUSTERS_SHOWN;
    let mut rows = Vec::new();
    for ((_, causes, outcome), alike) in &lines {
        for sharing in alike.chunks(if is_crowded { alike.len() } else { 1 }) {
            let nodes = sharing.iter().flat_map(|answer| &answer.drains.nodes);
            let is_blocked = |drain: &&Drain| !drain.blockers.is_empty();
            let references = causes.iter().copied().map(reference);
            rows.push([
                some_of(sharing.iter().map(|answer| &answer.cluster), 1),
                outcome.clone(),
                match (nodes.clone().filter(is_blocked).count(), nodes.count()) {
                    (_, 0) => "-".to_owned(),
                    (blocked, all) => format!("{blocked} of {all}"),
                },
                match some_of(references, CAUSES_SHOWN) {
                    references if !references.is_empty() => references,
                    _ if sharing.iter().any(|answer| answer.unread().is_some()) => {
                        "not checked".to_owned()
                    }
                    _ => "outage".to_owned(),
                },
            ]);
        }
    }
    headed(["CLUSTER", "OUTCOME", "NODES BLOCKED", "CAUSES"], rows)
}

/// Names every cluster that could not be read, however many there are.
fn unread(clusters: &[ClusterDrains]) -> String {
    let mut by_reason: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for answer in clusters {
        if let Some(unread) = answer.unread() {
            let names = by_reason.entry(unread.reason).or_default();
            names.push(answer.cluster.to_string());
        }
    }
    if by_reason.is_empty() {
        return String::new();
    }
    let lines = by_reason.into_iter().map(|(reason, names)| {
        let line = format!("{}: {reason}", names.join(", "));
        format!("{}\n", printable(&line))
    });
    format!("NOT CHECKED\n{}", String::from_iter(lines))
}

fn outages(drains: &[Placed<'_>]) -> String {
    let workloads = drains.iter().flat_map(|placed| {
        let (_, cluster) = text::place(placed);
        (placed.drain.outages.iter()).map(move |workload| format!("{workload} in {cluster}"))
    });
    match printable(&some_of(workloads, NAMES_SHOWN)) {
        workloads if workloads.is_empty() => String::new(),
        workloads => format!(
            "outage: These workloads lose every ready replica at once.\n  workloads: {workloads}\n"
        ),
    }
}

fn cluster_notes(clusters: &[ClusterDrains]) -> String {
    let mut by_note: BTreeMap<&str, Vec<&ObjectId>> = BTreeMap::new();
    for answer in clusters {
        for note in answer.drains.coverage.notes() {
            by_note.entry(note).or_default().push(&answer.cluster);
        }
    }
    let lines = by_note.into_iter().map(|(note, clusters)| {
        let line = format!("note ({}): {note}", some_of(clusters, NAMES_SHOWN));
        format!("{}\n", printable(&line))
    });
    lines.collect()
}

fn summary(clusters: &[ClusterDrains], fail_on: FailOn) -> String {
    let ending = |outcome| (clusters.iter().filter(|answer| answer.outcome == outcome)).count();
    let times_out = match fail_on {
        FailOn::Hang => "time out and kill pods (no failure without --fail-on outage)",
        FailOn::Outage => "time out and kill pods",
    };
    let counts = [
        (ClusterOutcome::Drains, "would drain", true),
        (ClusterOutcome::Hangs, "hang", true),
        (ClusterOutcome::TimesOut, times_out, false),
        (ClusterOutcome::Unknown, "not checked", false),
        (ClusterOutcome::Deleting, "being deleted", false),
    ];
    let counts = counts
        .into_iter()
        .filter_map(|(outcome, words, is_always_shown)| {
            let number = ending(outcome);
            (number > 0 || is_always_shown).then(|| format!("{number} {words}"))
        });
    let drains = clusters.iter().flat_map(|answer| &answer.drains.nodes);
    format!(
        "{}: {}; {}\n{ASSUMPTION}\n",
        count(clusters.len(), "cluster"),
        Vec::from_iter(counts).join(", "),
        text::outages_and_exempt(drains, fail_on)
    )
}
