//! Decides whether an UPDATE is to blame for a bad name. Names cannot change and finalizers are
//! removed by UPDATEs, so refusing a name that was already there would leave its object stuck for
//! good.

use super::derive::{Name, ObjectView, Substitution};
use super::fields::ObjectFields;
use super::format::Violation;
use super::inspect::{ActiveRule, BadName};
use super::rule::NameRule;
use super::variable::RANDOM;
use crate::policy::finding::Blame;

/// The blame for each of the `bad` names of `new`. `None` for one that was just as bad before.
///
/// `rules` include those that are off: they still tell what a controller derived and wrote back.
pub fn blame<'a>(
    bad: &[BadName<'a>],
    old: &ObjectFields<'a>,
    new: &ObjectFields<'a>,
    rules: &[ActiveRule<'a>],
) -> Vec<Option<Blame>> {
    let mut blames = vec![Some(Blame::Caused); bad.len()];
    let concerned = rules.iter().filter(|active| {
        let fields = &active.rule.field;
        bad.iter()
            .any(|name| fields.iter().any(|field| field == name.field))
    });
    for active in concerned.clone() {
        ObjectView::of(old).names(active.rule, &mut |name| {
            let Ok(name) = name else { return };
            let violations = || active.violations(name.text).unwrap_or_default();
            for (now, blame) in bad.iter().zip(&mut blames) {
                if blame.is_none() {
                    continue;
                }
                if is_same(active.rule, name, now) {
                    *blame = blame.filter(|_| violations().is_empty());
                } else if is_same_input(active.rule, name, now) && is_no_worse(now, &violations()) {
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
    let with_new_cluster = has_changed.then_some(ObjectView {
        fields: old,
        substitution: Some(Substitution::Cluster(cluster)),
    });
    for view in [ObjectView::of(old)].into_iter().chain(with_new_cluster) {
        for active in concerned.clone() {
            view.names_ignoring_conditions(active.rule, &mut |name| {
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
        (None, Some(_)) if has_random_default(rule) => {
            let stem = before.text.trim_end_matches(RANDOM);
            now.text.strip_prefix(stem).is_some_and(|picked| {
                (1..=before.text.len() - stem.len()).contains(&picked.len())
                    && (picked.bytes())
                        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
            })
        }
        (None, Some(_)) => before.text == now.text,
        _ => same_rule && before.text == now.text,
    }
}

fn has_random_default(rule: &NameRule) -> bool {
    (rule.default.as_ref()).is_some_and(|default| default.contains("{random:"))
}

/// Whether `now` is derived from the same value of the same field as `before`, so that only the
/// other parts of its template can have changed.
fn is_same_input(rule: &NameRule, before: &Name<'_, '_>, now: &BadName<'_>) -> bool {
    // HyperShift also merges dashes when it cuts a name, so what it writes back may differ.
    let may_clean_default = has_random_default(rule) && rule.shorten_name.is_some();
    rule.id == now.rule.id
        && before.field == now.field
        && before.positions == now.positions
        && (before.value == now.value.as_deref() || (before.value.is_none() && may_clean_default))
}

/// A repair may go only part of the way, when the rest of the name cannot change.
fn is_no_worse(now: &BadName<'_>, before: &[Violation<'_>]) -> bool {
    now.violations.iter().all(|violation| {
        before.iter().any(|had| match (violation, had) {
            (Violation::TooLong { length, .. }, Violation::TooLong { length: was, .. }) => {
                length <= was
            }
            _ => violation == had,
        })
    })
}
