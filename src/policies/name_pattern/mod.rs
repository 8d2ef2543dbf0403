//! `name-pattern`: refuses a name that a cloud, or a controller, would refuse later.
//!
//! A [`rule::NameRule`] is data. `derive` finds the names that a rule judges, and `format` finds
//! their violations. `update` decides whether the request is to blame, `suggest` finds a name that
//! passes, and `report` writes the message. `shared` is the one rule that is not data: it compares
//! two clusters.

mod chars;
mod derive;
mod derived;
mod fields;
mod format;
mod index;
mod inspect;
mod lookups;
mod manual;
mod object_state;
mod operators;
mod parts;
mod presets;
mod registration;
mod report;
mod rule;
mod settings;
mod shared;
mod suggest;
mod survey;
#[cfg(test)]
mod tests;
mod topology;
mod update;
mod validate;
mod variable;

pub use manual::NamePreset;
pub use operators::Source as LimitSource;
pub use operators::manual::CloudKind;

use self::derive::ObjectView;
use self::fields::ObjectFields;
use self::inspect::{ActiveRule, Inspection, inspect};
use self::object_state::ObjectState;
use self::settings::NameSettings;
use self::suggest::NameSearch;
use crate::admission::request::{Operation, Request};
use crate::kubernetes::Object;
use crate::kubernetes::kinds::CLUSTER;
use crate::policy::Rules;
use crate::policy::checks::{ChangeChecks, Checks, ObjectChecks};
use crate::policy::finding::{Blame, Explanation, Fault};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::{Settings, validate_rule_id};
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::placeholder;

/// Each suggestion reads the object again many times, so the number of suggestions and the size of
/// the object are limited.
const MAX_SUGGESTIONS: usize = 12;
const MAX_SEARCHED_BYTES: usize = 64 * 1024;

/// The policy `name-pattern`.
#[derive(Clone, Copy, Debug)]
pub struct NamePattern;

impl Rules for NamePattern {
    const NAME: &str = "name-pattern";
    const CHECKS: Checks = Checks {
        objects: ObjectChecks::OwnKinds,
        changes: ChangeChecks::None,
        quotes_names: true,
        ..Checks::WRITES
    };

    type Settings = NameSettings;

    fn rule_ids(settings: &NameSettings) -> Vec<&str> {
        let own = settings.rules.iter().map(|own| &*own.rule.id);
        built_in_rule_ids().chain(own).collect()
    }

    fn explain(settings: &NameSettings) -> Vec<Explanation> {
        let entries = settings.all_rules().map(manual::explain);
        let entries = entries.chain([shared::RULE.explain()]);
        entries.chain(operators::manual::explain()).collect()
    }

    fn explain_kind(settings: &NameSettings, group: Option<&str>, name: &str) -> Vec<Explanation> {
        let of_operators = Vec::from_iter(operators::manual::rules_for_name(name));
        let rules = settings.all_rules().chain(&of_operators);
        rules
            .filter_map(|rule| manual::explain_for_kind(rule, group, name))
            .collect()
    }

    fn validate(settings: &Settings<NameSettings>) -> Result<(), Invalid> {
        let mut taken = Vec::from_iter(built_in_rule_ids());
        for (index, own) in settings.own.rules.iter().enumerate() {
            validate_rule_id(&own.rule.id, &taken)
                .map_err(|error| error.within("id"))
                .and_then(|()| validate::rule(&own.rule))
                .map_err(|error| error.within_item(index).within("rules"))?;
            taken.push(&own.rule.id);
        }
        Ok(())
    }

    fn own_kinds(settings: &NameSettings) -> Vec<OwnKind> {
        let of_rule = |(rule, own): (usize, &settings::OwnRule)| {
            let named = |(index, kind): (usize, &rule::Text)| {
                OwnKind::new(format!("rules[{rule}].kinds[{index}]"), "", kind)
            };
            Vec::from_iter(own.rule.kinds.iter().enumerate().map(named))
        };
        settings
            .rules
            .iter()
            .enumerate()
            .flat_map(of_rule)
            .collect()
    }

    fn registration() -> Registration {
        registration::of_presets()
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<NameSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        // A badly named object must stay free to report status, lose its finalizers and be deleted.
        if request.operation == Operation::Delete
            || !request.sub_resource.is_empty()
            || request.object.is_terminating()
        {
            return Vec::new();
        }
        let rules = settings::active(settings, request);
        if rules.is_empty()
            && !request.kind.is(&CLUSTER)
            && !shared::kinds().any(|kind| request.kind.is(kind))
        {
            return Vec::new();
        }
        let fields = |object| ObjectFields::new(object, &request.kind, None);
        let mut faults = match &request.old {
            None => judge_new(request, &rules, settings, world),
            Some(old) => {
                let old = OldObject {
                    fields: fields(old),
                    request,
                    settings,
                };
                let mut faults = judge(
                    &fields(&request.object),
                    Some(&old),
                    &rules,
                    ObjectState::Existing,
                );
                faults.extend(topology::judge(request, settings, world));
                faults
            }
        };
        if !faults.is_empty() {
            operators::imports::allow_for(request, world, &mut faults);
        }
        if !faults.is_empty() && operators::may_record_clouds_answer(request) {
            for fault in &mut faults {
                fault.blame = fault.blame.min(Blame::Passing);
            }
        }
        // The object works whatever a team's convention says, and its controller would retry for ever.
        if !faults.is_empty() && object_state::is_by_fleet_controller(request) {
            let is_own = |fault: &&mut Fault| {
                settings
                    .own
                    .rules
                    .iter()
                    .any(|own| own.rule.id == fault.rule)
            };
            for fault in faults.iter_mut().filter(is_own) {
                fault.blame = fault.blame.min(Blame::Passing);
            }
        }
        faults
    }

    fn survey(
        objects: &[Object<'_>],
        settings: &Settings<NameSettings>,
        world: &dyn World,
    ) -> Vec<(usize, Fault)> {
        survey::survey(objects, settings, world)
    }
}

fn built_in_rule_ids<'a>() -> impl Iterator<Item = &'a str> {
    let presets = presets::all().map(|(_, rule)| &*rule.id);
    presets
        .chain([shared::RULE.id])
        .chain(operators::rule_ids())
}

/// The faults of a CREATE, or of an object in an audit scan.
fn judge_new<'a>(
    request: &'a Request<'a>,
    rules: &[ActiveRule<'a>],
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Vec<Fault> {
    let fields = |cluster| ObjectFields::new(&request.object, &request.kind, cluster);
    let state = ObjectState::of(request);
    let mut faults = judge(&fields(None), None, rules, state);
    let is_guessed = || {
        (inspect(&ObjectView::of(&fields(None)), rules).bad.iter()).any(|name| name.assumes_cluster)
    };
    if !faults.is_empty() && is_guessed() {
        match lookups::belongs_to_cluster_of_same_name(request, world) {
            Ok(true) => faults = judge(&fields(Some(&request.object.name)), None, rules, state),
            Ok(false) => {}
            Err(fault) => faults.push(*fault),
        }
    }
    let search = shared::in_cluster::Search {
        request,
        settings,
        world,
    };
    if fields(None).is_cluster && !request.is_end_state() {
        faults.extend(parts::judge(&search, state));
    }
    faults.extend(search.of_object());
    faults.extend(topology::judge(request, settings, world));
    // The policy is granted the kinds of its presets, and not those of a user's rules.
    for active in rules
        .iter()
        .filter(|active| active.rule.unique && active.is_preset())
    {
        let user = settings.common.lookup_user.as_deref();
        let found = lookups::collision(active.rule, request, world, user);
        faults.extend(found.unwrap_or_else(|fault| Some(*fault)));
    }
    if !faults.is_empty() && object_state::is_clusterctl_move(request) {
        for fault in &mut faults {
            fault.blame = fault.blame.min(Blame::Passing);
        }
    }
    faults
}

/// The old object of an UPDATE, with what is needed to judge it.
struct OldObject<'a> {
    fields: ObjectFields<'a>,
    request: &'a Request<'a>,
    settings: &'a Settings<NameSettings>,
}

fn judge<'a>(
    fields: &ObjectFields<'a>,
    old: Option<&OldObject<'a>>,
    rules: &[ActiveRule<'a>],
    state: ObjectState,
) -> Vec<Fault> {
    let mut found = inspect(&ObjectView::of(fields), rules);
    // A team's own rule may have its reasons for judging an object that is only observed.
    let presets = Vec::from_iter(rules.iter().filter(|active| active.is_preset()));
    found.bad.retain(|bad| {
        !presets.iter().any(|preset| preset.rule.id == bad.rule.id)
            || !operators::is_only_observed(fields.object, bad.field, &bad.positions)
    });
    let mut all = Vec::from_iter(found.with_placeholder.as_ref().map(report::placeholder));
    if !found.bad.is_empty() || !found.unreadable.is_empty() {
        all.append(&mut faults(&found, fields, old, rules, state));
    }
    all
}

fn faults<'a>(
    found: &Inspection<'a>,
    fields: &ObjectFields<'a>,
    old: Option<&OldObject<'a>>,
    rules: &[ActiveRule<'a>],
    state: ObjectState,
) -> Vec<Fault> {
    let blames = old.map(|old| {
        let all = settings::applicable(old.settings, old.request);
        update::blame(&found.bad, &old.fields, fields, &all)
    });
    let search = NameSearch {
        fields,
        rules,
        bad: &found.bad,
    };
    let is_small = fields.object.size() <= MAX_SEARCHED_BYTES;

    let mut faults = Vec::with_capacity(found.bad.len());
    for (position, bad) in found.bad.iter().enumerate() {
        let blame = match &blames {
            Some(blames) => blames.get(position).copied().flatten(),
            None => Some(Blame::Caused),
        };
        let Some(blame) = blame else { continue };
        let state = match (old, blame) {
            (Some(_), Blame::Caused) => ObjectState::Edited,
            _ => state,
        };
        let searches = is_small
            && faults.len() < MAX_SUGGESTIONS
            && !bad.text.is_empty()
            && !placeholder::is_open(&bad.text);
        let suggestion = searches
            .then(|| search.suggest(bad, state.may_be_new()))
            .flatten();
        let fault = faults.push_mut(report::fault(bad, fields, suggestion, state));
        fault.blame = blame;
    }
    if !found.unreported.is_empty() || !found.unreadable.is_empty() {
        let before = old.map(|old| inspect(&ObjectView::of(&old.fields), rules));
        add_unjudged(found, &before.unwrap_or_default(), &mut faults);
    }
    faults
}

/// Adds the names that were too many to report, and the fields that could not be read.
fn add_unjudged(found: &Inspection<'_>, before: &Inspection<'_>, faults: &mut Vec<Fault>) {
    let blame_if = |is_new| {
        if is_new {
            Blame::Caused
        } else {
            Blame::Tolerated
        }
    };
    for &(rule, count) in &found.unreported {
        let had = |&(known, had): &(&rule::NameRule, usize)| known.id == rule.id && had >= count;
        let is_new = !before.unreported.iter().any(had);
        faults.push(report::unreported(rule, count).blame(blame_if(is_new)));
    }
    for error in &found.unreadable {
        let is_new = !before
            .unreadable
            .iter()
            .any(|known| known.path() == error.path());
        faults.push(Fault::malformed(error).blame(blame_if(is_new)));
    }
}
