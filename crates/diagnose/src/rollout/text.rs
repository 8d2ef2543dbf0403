//! The writes and the failing objects as tables, and then each policy's way to `enforce`.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_manifests::text::{count, headed, printable, some_of};
use serde_json::json;

use super::{LogExtent, Loss, Outcome, PolicyReport, Rollout, Writes, remedy};
use crate::doctor::RolloutStage;

/// How many rows each rule and outcome has.
const ROWS: usize = 10;

pub(super) fn of(
    Rollout {
        policies,
        losses,
        namespace,
        log,
        ..
    }: &Rollout,
) -> String {
    let sections = [writes(policies), destruction(losses), failing(policies)]
        .into_iter()
        .chain(policies.iter().map(way));
    let sections = sections.filter(|it| !it.is_empty()).map(|it| it + "\n");
    String::from_iter(sections)
        + &standings(policies, namespace.as_deref(), log.is_some())
        + &log.map(extent).unwrap_or_default()
}

fn writes(policies: &[PolicyReport]) -> String {
    let or_dash = |text: &str| if text.is_empty() { "-" } else { text }.to_owned();
    let mut rows = Vec::new();
    for PolicyReport { policy, writes, .. } in policies {
        for alike in writes.chunk_by(|a, b| (a.outcome, &a.rule) == (b.outcome, &b.rule)) {
            let (shown, rest) = alike.split_at(alike.len().min(ROWS));
            let row = |it: &Writes, count: usize, namespace: &str, writer: &str| {
                [
                    policy.to_string(),
                    or_dash(&it.rule),
                    it.outcome.to_string(),
                    count.to_string(),
                    or_dash(namespace),
                    writer.into(),
                ]
            };
            rows.extend(
                shown
                    .iter()
                    .map(|it| row(it, it.count, &it.namespace, &it.writer)),
            );
            let more = format!("{} more, which the JSON lists", rest.len());
            rows.extend(
                rest.first()
                    .map(|it| row(it, rest.iter().map(|it| it.count).sum(), "", &more)),
            );
        }
    }
    headed(
        ["POLICY", "RULE", "OUTCOME", "WRITES", "NAMESPACE", "WRITER"],
        rows,
    )
}

fn destruction(losses: &[Loss]) -> String {
    let mut lines = Vec::new();
    for alike in losses.chunk_by(|a, b| a.happened == b.happened) {
        let (shown, rest) = alike.split_at(alike.len().min(ROWS));
        lines.extend(shown.iter().map(Loss::to_string));
        lines.extend(
            rest.first()
                .map(|_| format!("And {} more, which the JSON lists.", rest.len())),
        );
    }
    if losses.iter().any(|loss| loss.happened) {
        lines.push("Unless that was meant or a dry run, restore it. Keep deletion-protection at enforce, and out of `rolloutByPolicy`.".into());
    }
    lines
        .iter()
        .map(|line| format!("{}\n", printable(line)))
        .collect()
}

fn failing(policies: &[PolicyReport]) -> String {
    let rows = policies.iter().flat_map(
        |PolicyReport {
             policy, failing, ..
         }| {
            failing
                .chunk_by(|a, b| a.rule == b.rule)
                .filter_map(move |alike| {
                    let objects = some_of(alike.iter().map(|it| &it.object), 3);
                    Some([
                        policy.to_string(),
                        alike.first()?.rule.clone(),
                        alike.len().to_string(),
                        objects,
                    ])
                })
        },
    );
    match headed(
        ["POLICY", "RULE", "OBJECTS", "THAT THE AUDIT SCAN FAILS"],
        rows.collect(),
    ) {
        table if table.is_empty() => table,
        table => table + "These keep working at enforce. One that is made anew may be refused.\n",
    }
}

fn way(
    PolicyReport {
        policy,
        writes,
        settings,
        ..
    }: &PolicyReport,
) -> String {
    let Some(settings) = settings else {
        return String::new();
    };
    let refused = writes.iter().filter(|it| it.outcome == Outcome::WouldDeny);
    let number = refused.clone().map(|it| it.count).sum::<usize>();
    let values = serde_saphyr::to_string(&json!({"policies": {policy.as_str(): settings}}))
        .unwrap_or_default();
    let values = values
        .lines()
        .map(|line| format!("  {}\n", printable(line)));
    let alternatives = BTreeSet::from_iter(refused.filter_map(|it| remedy::alternative(&it.rule)));
    format!(
        "At enforce, {policy} would have denied {}. Repair what they write, or add this to the values:\n{}{}",
        count(number, "more write"),
        String::from_iter(values),
        String::from_iter(alternatives.into_iter().map(|it| format!("{it}\n"))),
    )
}

/// Where a policy stands, in the order in which the summary lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Ready,
    NotYet,
    Inactive,
    Unreached,
    Unjudged,
    Enforced,
}

impl Standing {
    fn of(report: &PolicyReport) -> Self {
        match report.ready {
            _ if report.active == Some(false) => Self::Inactive,
            Some(false) => Self::NotYet,
            _ if report.stage == Some(RolloutStage::Enforce) => Self::Enforced,
            Some(true) => Self::Ready,
            None if report.reached == 0 && report.writes.is_empty() => Self::Unreached,
            None => Self::Unjudged,
        }
    }

    fn label(self, namespace: Option<&str>) -> String {
        match (self, namespace) {
            (Self::Ready, Some(name)) => {
                format!("Ready for enforce in namespace {} alone", printable(name))
            }
            (Self::Ready, None) => "Can go to enforce now".into(),
            (Self::NotYet, _) => "Not yet".into(),
            (Self::Inactive, _) => "Not active, which `fleetwarden doctor` explains".into(),
            (Self::Unreached, _) => "Not known, since no write in the log reached them".into(),
            (Self::Unjudged, _) => "Not known, since writes went unjudged or unread".into(),
            (Self::Enforced, _) => "At enforce already".into(),
        }
    }
}

fn standings(policies: &[PolicyReport], namespace: Option<&str>, has_log: bool) -> String {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for report @ PolicyReport {
        policy, reached, ..
    } in policies
    {
        names
            .entry(Standing::of(report))
            .or_default()
            .push(match *reached {
                0 => policy.to_string(),
                reached => format!("{policy} ({})", count(reached, "write")),
            });
    }
    names.retain(|standing, _| has_log || *standing == Standing::Inactive);
    let lines = names
        .into_iter()
        .map(|(standing, names)| format!("{}: {}\n", standing.label(namespace), names.join(", ")));
    lines.collect()
}

fn extent(log: LogExtent) -> String {
    let time = (log.first.zip(log.last)).map(|(first, last)| format!(", from {first} to {last}"));
    format!(
        "{} read{}\n",
        count(log.writes, "write"),
        time.unwrap_or_default()
    )
}
