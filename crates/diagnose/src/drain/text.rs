//! A line for each node that needs attention, and then the causes, the most urgent first.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;

use fleetwarden_manifests::text::{count, headed, printable, some_of};

use super::fold::{self, Fold, Placed};
use super::{Drain, DrainOutcome, FailOn, Urgency};

pub(super) const ASSUMPTION: &str = "This assumes that a replacement starts unless the input proves otherwise, and becomes ready unless its pod is crashing.";

/// The number of nodes that get a line of their own.
const NODES_SHOWN: usize = 10;

/// The number of different notes that are printed.
const NOTES_SHOWN: usize = 8;

/// The number of pods, namespaces or clusters that one line names.
pub(super) const NAMES_SHOWN: usize = 3;

pub(super) fn of(drains: &[Drain], fail_on: FailOn) -> String {
    if drains.is_empty() {
        return String::new();
    }
    let placed = Vec::from_iter(drains.iter().map(|drain| Placed {
        cluster: None,
        drain,
    }));
    let causes = causes(&fold::causes(&placed), |_| String::new());
    let unowned = unowned(
        &placed,
        "Nothing brings these pods back, and a drain without --force stops at them.",
    );
    paragraphs([
        nodes(drains),
        causes,
        unowned,
        exempt(&placed),
        notes(&placed),
        summary(drains, fail_on),
    ])
}

/// Joins the paragraphs that are not empty, with an empty line between each two.
pub(super) fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty())).join("\n")
}

fn nodes(drains: &[Drain]) -> String {
    let mut shown = Vec::from_iter(drains.iter().filter(|drain| drain.has_findings()));
    shown.sort_by_key(|drain| {
        (
            drain.blockers.is_empty(),
            drain.urgency(),
            Reverse(drain.outcome),
            drain.unowned.is_empty(),
        )
    });
    let pods = |number| match number {
        0 => "-".to_owned(),
        _ => count(number, "pod"),
    };
    let rows = shown.iter().take(NODES_SHOWN).map(|drain| {
        let outages = Some(some_of(&drain.outages, 2)).filter(|names| !names.is_empty());
        [
            drain.name.clone(),
            drain.outcome.to_string(),
            pods(drain.blockers.len()),
            pods(drain.unowned.len()),
            outages.unwrap_or("-".into()),
        ]
    });
    let titles = [
        "NODE",
        "OUTCOME",
        "BLOCKED",
        "NO OWNER",
        "LOSES EVERY READY REPLICA",
    ];
    let table = headed(titles, rows.collect());
    match shown.len().saturating_sub(NODES_SHOWN) {
        0 => table,
        more => format!(
            "{table}and {}, which -o json lists\n",
            count(more, "more node")
        ),
    }
}

/// A paragraph for each cause, under a heading for each urgency. `prefix` takes a cause's position.
pub(super) fn causes(folds: &[Fold<'_>], prefix: impl Fn(usize) -> String) -> String {
    let mut urgency = None;
    paragraphs(folds.iter().enumerate().map(|(position, fold)| {
        let heading = match fold.why.urgency {
            same if urgency.replace(same) == Some(same) => "",
            Urgency::BrokenNow => "BROKEN NOW\n",
            Urgency::ByDesign => "BLOCKED BY DESIGN\n",
        };
        format!("{heading}{}{}", prefix(position), cause(fold))
    }))
}

fn cause(Fold { why, blockers }: &Fold<'_>) -> String {
    let clusters = distinct(blockers.iter().filter_map(|(placed, _)| placed.cluster));
    let namespaces = distinct(blockers.iter().map(|(_, blocker)| &blocker.namespace));
    let mut lines = vec![format!("{}: {}", why.outcome, why.cause)];
    if !clusters.is_empty() {
        lines.push(format!("  in: {}", some_of(&clusters, NAMES_SHOWN)));
    }
    if let [_, others @ ..] = &*namespaces
        && !others.is_empty()
    {
        lines.push(format!(
            "  the same in {}: {}",
            count(others.len(), "more namespace"),
            some_of(others, NAMES_SHOWN)
        ));
    }
    // A pod's name means nothing without its cluster, so only the first cluster's pods are named.
    let of_first =
        (blockers.iter()).filter(|(placed, _)| placed.cluster == clusters.first().copied());
    let pods = of_first.map(|(placed, blocker)| {
        let node = &placed.drain.name;
        format!("{}/{} on {node}", blocker.namespace, blocker.pod)
    });
    let scope = |is_partial| if is_partial { " (of the first)" } else { "" };
    let pods = some_of(pods, NAMES_SHOWN);
    lines.push(format!("  pods{}: {pods}", scope(clusters.len() > 1)));
    let timeouts = (blockers.iter()).filter_map(|(placed, _)| placed.drain.timeout.as_ref());
    if why.outcome == DrainOutcome::TimesOut {
        lines.push(format!(
            "  timeout: After {}, Cluster API deletes the Machine, which kills these pods whatever their budgets say.",
            some_of(distinct(timeouts), NAMES_SHOWN)
        ));
    }
    let scope = scope(clusters.len() > 1 || namespaces.len() > 1);
    lines.push(format!("  fix{scope}: {}", why.fix));
    let lines = lines.iter().map(|line| format!("{}\n", printable(line)));
    lines.collect()
}

/// The items without their repeats, in the order in which they first come.
pub(super) fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    Vec::from_iter(items.into_iter().filter(|item| seen.insert(*item)))
}

/// The node, or in an answer about several clusters the cluster, that a drain is known by.
pub(super) fn place<'a>(placed: &Placed<'a>) -> (&'static str, &'a dyn Display) {
    match placed.cluster {
        Some(cluster) => ("in", cluster),
        None => ("on", &placed.drain.name),
    }
}

pub(super) fn unowned(drains: &[Placed<'_>], effect: &str) -> String {
    let pods = drains.iter().flat_map(|placed| {
        (placed.drain.unowned.iter()).map(move |pod| (placed, &*pod.namespace, &*pod.name))
    });
    naming_pods(&format!("no owner: {effect}"), pods, NODES_SHOWN)
}

/// An exemption lets the run pass, but the drain is no less blocked, so the pods are still named.
pub(super) fn exempt(drains: &[Placed<'_>]) -> String {
    let pods = drains.iter().flat_map(|placed| {
        (placed.drain.exempt.blockers.iter())
            .map(move |blocker| (placed, &*blocker.namespace, &*blocker.pod))
    });
    let title = "exempt: These pods still block a drain, but do not fail the run.";
    naming_pods(title, pods, NAMES_SHOWN)
}

/// A paragraph about some pods, each given with its drain, its namespace and its name.
fn naming_pods<'a>(
    title: &str,
    pods: impl Iterator<Item = (&'a Placed<'a>, &'a str, &'a str)>,
    shown: usize,
) -> String {
    let pods = pods.map(|(placed, namespace, name)| {
        let (preposition, place) = place(placed);
        format!("{namespace}/{name} {preposition} {place}")
    });
    match printable(&some_of(pods, shown)) {
        pods if pods.is_empty() => String::new(),
        pods => format!("{title}\n  pods: {pods}\n"),
    }
}

pub(super) fn notes(drains: &[Placed<'_>]) -> String {
    let notes = fold::notes(drains);
    let lines = notes.iter().take(NOTES_SHOWN).map(|(note, drains)| {
        let places = Vec::from_iter(drains.iter().map(|placed| place(placed).1.to_string()));
        let places = some_of(distinct(&places), NAMES_SHOWN);
        format!("{}\n", printable(&format!("note ({places}): {note}")))
    });
    let more = match notes.len().saturating_sub(NOTES_SHOWN) {
        0 => String::new(),
        more => format!("and {}, which -o json lists\n", count(more, "more note")),
    };
    lines.chain([more]).collect()
}

fn summary(drains: &[Drain], fail_on: FailOn) -> String {
    let ending = |outcome| (drains.iter().filter(|drain| drain.outcome == outcome)).count();
    let [drain, hang, fail] = [
        DrainOutcome::Drains,
        DrainOutcome::Hangs,
        DrainOutcome::Fails,
    ]
    .map(ending);
    format!(
        "{}, each drained alone: {drain} would drain, {hang} hang, {fail} fail; {}\n{ASSUMPTION}\n",
        count(drains.len(), "node"),
        outages_and_exempt(drains.iter(), fail_on)
    )
}

/// The end of a summary, which counts what may not fail the run.
pub(super) fn outages_and_exempt<'a>(
    drains: impl Iterator<Item = &'a Drain> + Clone,
    fail_on: FailOn,
) -> String {
    let outages = drains.clone().map(|drain| drain.outages.len()).sum();
    let mut text = count(outages, "outage");
    if outages > 0 && fail_on != FailOn::Outage {
        text += " (no failure without --fail-on outage)";
    }
    match drains.map(|drain| drain.exempt.len()).sum() {
        0 => text,
        exempt => format!("{text}; {} exempt", count(exempt, "finding")),
    }
}
