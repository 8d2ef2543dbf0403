//! The difference between the findings that a step expects and those it gave.

use fleetwarden_rules::Finding;
use fleetwarden_rules::kubernetes::ObjectId;

use super::format::Expectation;

/// A line starting with `-` for each finding that is missing, and with `+` for each extra one.
pub(super) fn differences(expected: &[Expectation], found: &[(ObjectId, Finding)]) -> Vec<String> {
    let mut owners = vec![None; found.len()];
    let mut lines = Vec::new();
    for (index, expectation) in expected.iter().enumerate() {
        let mut tried = vec![false; found.len()];
        if !assign(index, expected, found, &mut owners, &mut tried) {
            lines.push(format!("- {}", describe(expectation)));
        }
    }
    let extra = found
        .iter()
        .zip(owners)
        .filter(|(_, owner)| owner.is_none());
    lines.extend(extra.map(|((object, finding), _)| {
        format!("+ {} {} ({object})", finding.level, finding.message())
    }));
    lines
}

/// Matches an expectation with a finding of its own. An earlier expectation that holds that finding
/// moves to another one, if another fits it.
fn assign(
    index: usize,
    expected: &[Expectation],
    found: &[(ObjectId, Finding)],
    owners: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    for (slot, (object, finding)) in found.iter().enumerate() {
        let fits = expected
            .get(index)
            .is_some_and(|expectation| fits(expectation, object, finding));
        let untried = |tried: &mut bool| !std::mem::replace(tried, true);
        if !fits || !tried.get_mut(slot).is_some_and(untried) {
            continue;
        }
        let earlier = owners.get(slot).copied().flatten();
        if earlier.is_none_or(|earlier| assign(earlier, expected, found, owners, tried))
            && let Some(owner) = owners.get_mut(slot)
        {
            *owner = Some(index);
            return true;
        }
    }
    false
}

fn fits(expected: &Expectation, object: &ObjectId, finding: &Finding) -> bool {
    let message = finding.message();
    expected.rule == finding.rule
        && expected.level == finding.level
        && expected.says.iter().all(|words| message.contains(words))
        && (expected.kind.as_ref()).is_none_or(|kind| *kind == object.kind)
        && (expected.name.as_ref()).is_none_or(|name| *name == object.name)
}

fn describe(expected: &Expectation) -> String {
    let mut parts = vec![format!("{} [{}]", expected.level, expected.rule)];
    parts.extend(
        expected
            .says
            .iter()
            .map(|words| format!("saying {words:?}")),
    );
    parts.extend(expected.kind.iter().map(|kind| format!("on a {kind}")));
    parts.extend(expected.name.iter().map(|name| format!("named {name}")));
    parts.join(" ")
}
