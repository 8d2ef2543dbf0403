//! An UPDATE's part in a bad name. Names cannot change and finalizers are removed by UPDATEs, so
//! refusing a name that was already there would leave its object stuck for good.

use super::derive::{Name, Swap, View};
use super::fields::Fields;
use super::format::Violation;
use super::inspect::{Active, BadName};
use super::rule::NameRule;
use super::word::RANDOM;
use crate::policy::finding::Blame;

/// The blame for each of the `bad` names of `new`. `None` for one that was just as bad before.
///
/// `rules` include those that are off: they still tell what a controller derived and wrote back.
pub fn blame<'a>(
    bad: &[BadName<'a>],
    old: &Fields<'a>,
    new: &Fields<'a>,
    rules: &[Active<'a>],
) -> Vec<Option<Blame>> {
    let mut blames = vec![Some(Blame::Caused); bad.len()];
    let concerned = rules.iter().filter(|active| {
        let fields = &active.rule.field;
        bad.iter()
            .any(|name| fields.iter().any(|field| field == name.field))
    });
    for active in concerned.clone() {
        View::of(old).names(active.rule, &mut |name| {
            let Ok(name) = name else { return };
            let flaws = || active.flaws(name.text).unwrap_or_default();
            for (now, blame) in bad.iter().zip(&mut blames) {
                if blame.is_none() {
                    continue;
                }
                if is_same(active.rule, name, now) {
                    *blame = blame.filter(|_| flaws().is_empty());
                } else if is_same_input(active.rule, name, now) && is_no_worse(now, &flaws()) {
                    *blame = Some(Blame::Tolerated);
                }
            }
        });
    }
    if blames.iter().all(Option::is_none) {
        return blames;
    }

    // A name may be as it was, and bad only now that another field, or the Cluster's name, is
    // known. Controllers add those later, so read the old object as if they had been there.
    let cluster = new.cluster().ok().flatten().unwrap_or(&new.name);
    let has_changed = old.cluster().ok().flatten().unwrap_or(&old.name) != cluster;
    let informed = has_changed.then_some(View {
        fields: old,
        swap: Some(Swap::Cluster(cluster)),
    });
    for view in [View::of(old)].into_iter().chain(informed) {
        for active in concerned.clone() {
            view.names_regardless(active.rule, &mut |name| {
                let Ok(name) = name else { return };
                for (now, blame) in bad.iter().zip(&mut blames) {
                    if name.positions == now.positions && is_same(active.rule, name, now) {
                        *blame = blame.map(|_| Blame::Tolerated);
                    }
                }
            });
        }
    }
    blames
}

/// Whether `rule` found `now` in the old object too. It need not be the rule that `now` breaks:
/// one rule may judge a default, and another the same name once a controller has written it back.
fn is_same(rule: &NameRule, before: &Name<'_, '_>, now: &BadName<'_>) -> bool {
    if before.field != now.field {
        return false;
    }
    let same_rule = rule.id == now.rule.id;
    match (&before.value, &now.value) {
        (None, Some(_))
            if rule
                .default
                .as_ref()
                .is_some_and(|d| d.contains("{random:")) =>
        {
            let stem = before.text.trim_end_matches(RANDOM);
            now.text.strip_prefix(stem).is_some_and(|picked| {
                (1..=before.text.len() - stem.len()).contains(&picked.len())
                    && (picked.bytes()).all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
            })
        }
        (None, Some(_)) => before.text == now.text,
        _ => same_rule && before.text == now.text,
    }
}

/// Whether `now` is derived from the same value of the same field as `before`, so that only the
/// other parts of its template can have changed.
fn is_same_input(rule: &NameRule, before: &Name<'_, '_>, now: &BadName<'_>) -> bool {
    rule.id == now.rule.id
        && before.field == now.field
        && before.positions == now.positions
        && before.value == now.value.as_deref()
}

/// A repair may go only part of the way, when the rest of the name cannot change.
fn is_no_worse(now: &BadName<'_>, before: &[Violation<'_>]) -> bool {
    now.flaws.iter().all(|flaw| {
        before.iter().any(|had| match (flaw, had) {
            (Violation::TooLong { length, .. }, Violation::TooLong { length: was, .. }) => {
                length <= was
            }
            _ => flaw == had,
        })
    })
}
