//! The writes and the failing objects as tables, and then each policy's way to `enforce`.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_manifests::text::{count, headed, printable, some_of};
use serde_json::json;

use super::{LogExtent, Loss, PolicyReport, Rollout, WriteOutcome, Writes, remedy};
use crate::installed::RolloutStage;

/// The most rows that are shown for each rule and outcome.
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
        .chain(policies.iter().map(advice));
    let sections = sections
        .filter(|section| !section.is_empty())
        .map(|section| section + "\n");
    String::from_iter(sections)
        + &readiness_summary(policies, namespace.as_deref(), log.is_some())
        + &log.map(extent).unwrap_or_default()
}

fn writes(policies: &[PolicyReport]) -> String {
    let or_dash = |text: &str| if text.is_empty() { "-" } else { text }.to_owned();
    let mut rows = Vec::new();
    for PolicyReport { policy, writes, .. } in policies {
        for alike in writes
            .chunk_by(|left, right| (left.outcome, &left.rule) == (right.outcome, &right.rule))
        {
            let (shown, rest) = alike.split_at(alike.len().min(ROWS));
            let cells = |row: &Writes, count: usize, namespace: &str, writer: &str| {
                [
                    policy.to_string(),
                    or_dash(&row.rule),
                    row.outcome.to_string(),
                    count.to_string(),
                    or_dash(namespace),
                    writer.into(),
                ]
            };
            rows.extend(
                shown
                    .iter()
                    .map(|row| cells(row, row.count, &row.namespace, &row.writer)),
            );
            let more = format!("{} more, which the JSON lists", rest.len());
            rows.extend(rest.first().map(|first_hidden| {
                cells(
                    first_hidden,
                    rest.iter().map(|row| row.count).sum(),
                    "",
                    &more,
                )
            }));
        }
    }
    headed(
        ["POLICY", "RULE", "OUTCOME", "WRITES", "NAMESPACE", "WRITER"],
        rows,
    )
}

fn destruction(losses: &[Loss]) -> String {
    let mut lines = Vec::new();
    for alike in losses.chunk_by(|left, right| left.happened == right.happened) {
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
    let rows = policies.iter().flat_map(|report| {
        let by_rule = report
            .failing
            .chunk_by(|left, right| left.rule == right.rule);
        by_rule.filter_map(|failures| {
            Some([
                report.policy.to_string(),
                failures.first()?.rule.clone(),
                failures.len().to_string(),
                some_of(failures.iter().map(|failure| &failure.object), 3),
            ])
        })
    });
    match headed(
        ["POLICY", "RULE", "OBJECTS", "THAT THE AUDIT SCAN FAILS"],
        rows.collect(),
    ) {
        table if table.is_empty() => table,
        table => table + "These keep working at enforce. One that is made anew may be refused.\n",
    }
}

fn advice(report: &PolicyReport) -> String {
    let PolicyReport { policy, writes, .. } = report;
    let Some(settings) = &report.settings else {
        return String::new();
    };
    let refused = writes
        .iter()
        .filter(|row| row.outcome == WriteOutcome::WouldDeny);
    let number = refused.clone().map(|row| row.count).sum::<usize>();
    let values = serde_saphyr::to_string(&json!({"policies": {policy.as_str(): settings}}))
        .unwrap_or_default();
    let values = values
        .lines()
        .map(|line| format!("  {}\n", printable(line)));
    let alternatives =
        BTreeSet::from_iter(refused.filter_map(|row| remedy::alternative(&row.rule)));
    format!(
        "At enforce, {policy} would have denied {}. Repair what they write, or add this to the values:\n{}{}",
        count(number, "more write"),
        String::from_iter(values),
        String::from_iter(
            alternatives
                .into_iter()
                .map(|alternative| format!("{alternative}\n"))
        ),
    )
}

/// A policy's readiness for `enforce`, in the order in which the summary lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Readiness {
    Ready,
    NotYet,
    Inactive,
    Unreached,
    Unjudged,
    Enforced,
}

impl Readiness {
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

fn readiness_summary(policies: &[PolicyReport], namespace: Option<&str>, has_log: bool) -> String {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for report in policies {
        let policy = report.policy;
        names
            .entry(Readiness::of(report))
            .or_default()
            .push(match report.reached {
                0 => policy.to_string(),
                reached => format!("{policy} ({})", count(reached, "write")),
            });
    }
    names.retain(|standing, _| has_log || *standing == Readiness::Inactive);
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
