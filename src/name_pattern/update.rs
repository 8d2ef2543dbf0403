//! An UPDATE's part in a bad name. Names cannot change and finalizers are removed by UPDATEs, so
//! refusing a name that was already there would leave its object stuck for good.

use super::{
    derive::{Name, Swap, View},
    inspect::{Active, BadName},
    rule::Rule,
    subject::Subject,
    syntax::RANDOM,
};
use crate::finding::Blame;

/// The blame for each of the `bad` names of `new`. `None` for one that was just as bad before.
pub fn blame<'a>(
    bad: &[BadName<'a>],
    old: &Subject<'a>,
    new: &Subject<'a>,
    rules: &[Active<'a>],
) -> Vec<Option<Blame>> {
    let mut blames = vec![Some(Blame::Caused); bad.len()];
    let mut excuse = |rule: &Rule, before: &Name<'_>, excused: Option<Blame>| {
        for (now, blame) in bad.iter().zip(&mut blames) {
            if is_same(rule, before, now) {
                *blame = excused.min(*blame);
            }
        }
    };
    // Controllers add the Cluster's name later. Read the old object as if it had been there.
    let cluster = new.cluster().ok().flatten().unwrap_or(&new.name);
    let informed = View {
        subject: old,
        swap: Some(Swap::Cluster(cluster)),
    };

    for active in rules {
        let rule = active.rule;
        View::of(old).names(rule, &mut |name| {
            if let Ok(name) = name
                && active
                    .flaws(&name.text)
                    .is_ok_and(|flaws| !flaws.is_empty())
            {
                excuse(rule, &name, None);
            }
        });
        // The name is as it was, but another field, or the Cluster's name, now makes it bad.
        for view in [View::of(old), informed] {
            view.names_regardless(rule, &mut |name| {
                if let Ok(name) = name {
                    excuse(rule, &name, Some(Blame::Tolerated));
                }
            });
        }
    }
    blames
}

/// Whether `rule` found `now` in the old object too. It need not be the rule that `now` breaks:
/// one rule may judge a default, and another the same name once a controller has written it back.
fn is_same(rule: &Rule, before: &Name<'_>, now: &BadName<'_>) -> bool {
    if before.field != now.field {
        return false;
    }
    let same_rule = rule.id == now.rule.id;
    match (&before.value, &now.value) {
        (None, Some(written))
            if rule
                .default
                .as_ref()
                .is_some_and(|d| d.contains("{random:")) =>
        {
            written.starts_with(before.text.trim_end_matches(RANDOM))
        }
        (None, Some(_)) => before.text == now.text,
        _ => same_rule && before.text == now.text,
    }
}
