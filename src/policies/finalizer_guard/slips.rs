//! The [slips](crate::policy::settings::slips) that only `finalizer-guard`'s settings can hold.

use super::rules::finalizer_stripped;
use super::{FinalizerGuard, GuardSettings};
use crate::policy::Rules;
use crate::policy::finding::Action;
use crate::policy::settings::{Common, Exemption, Settings, slips};
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::text;

/// The keys of an alternative whose absence lets more removals through.
const FILTERS: [&str; 12] = [
    "controller",
    "users",
    "groups",
    "exceptUsers",
    "exceptFieldManagers",
    "untilConfigured",
    "while",
    "annotation",
    "keeps",
    "require",
    "forbid",
    "minAge",
];

/// Drops the alternatives that have a blank filter. A `minAge` in months is narrow as it stands,
/// and a blank controller keeps its defaults, since nobody must be locked out.
pub fn narrow(settings: &mut Settings<GuardSettings>, written: Json<'_>) -> Vec<Invalid> {
    let controllers = written
        .get("controllers")
        .ok()
        .filter(|controllers| !controllers.is_null());
    let blank = controllers.and_then(slips::blank);
    let mut found = Vec::from_iter(blank.map(|slip| slip.within("controllers")));

    let resources = settings.own.resources.iter_mut();
    for (resource_index, (resource, written)) in
        resources.zip(items(written, "resources")).enumerate()
    {
        let gates = resource.gates.to_mut().iter_mut();
        for (gate_index, (gate, written)) in gates.zip(items(written, "gates")).enumerate() {
            let ages =
                items(written, "alternatives")
                    .enumerate()
                    .filter_map(|(index, alternative)| {
                        let slip = slips::months(alternative.get("minAge").ok()?)?;
                        Some(slip.within("minAge").within_item(index))
                    });
            let alternatives = written.get("alternatives").unwrap_or_default();
            let blanks = slips::drop_blank(gate.alternatives.to_mut(), alternatives, &FILTERS);
            let place = |slip: Invalid| {
                slip.within(&format!(
                    "resources[{resource_index}].gates[{gate_index}].alternatives"
                ))
            };
            found.extend(ages.chain(blanks).map(place));
        }
    }
    found.extend(lost_break_glass(settings));
    found
}

fn items<'index>(
    parent: Json<'index>,
    key: &str,
) -> impl Iterator<Item = Json<'index>> + use<'index> {
    parent.read(key, Json::items).into_iter().flatten()
}

/// Finds settings that turn waivers off and leave a denying rule from which nobody is permanently
/// exempt.
fn lost_break_glass(settings: &Settings<GuardSettings>) -> Option<Invalid> {
    let Settings { common, own } = settings;
    if common.allow_waivers != Some(false) {
        return None;
    }
    let rule = FinalizerGuard::explain(own).into_iter().find(|entry| {
        // `finalizer-stripped` only warns if the settings leave no way past it.
        let default = match entry.rule == finalizer_stripped::RULE.id {
            true => Action::Warn,
            false => entry.default,
        };
        common.action(&entry.rule, default) == Action::Deny && !has_break_glass(common, &entry.rule)
    })?;
    let cause = format!(
        "this removes the break-glass, so `exempt` must name a user or a group for `{}`, with no `until`",
        rule.rule
    );
    Some(Invalid::new(cause).within("allowWaivers"))
}

/// Whether a waiver or a permanent exemption lets somebody bypass a denial by `rule`.
pub fn has_break_glass(common: &Common, rule: &str) -> bool {
    let lifts = |entry: &Exemption| {
        let mut lists = entry.users.iter().chain(&entry.groups);
        lists.any(|list| !list.is_empty())
            && entry.until.is_none()
            && (entry.rules.as_ref()).is_none_or(|rules| text::any_glob(rules, rule))
    };
    common.allows_waivers::<FinalizerGuard>() || common.exempt.iter().any(lifts)
}
