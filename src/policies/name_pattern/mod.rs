//! `name-pattern`: refuses a name that a cloud, or a controller, would refuse later.
//!
//! A [`rule::NameRule`] is data. `derive` finds the names that it speaks of, `format` their flaws,
//! `update` whether the request is to blame, `suggest` a name that passes, and `report` the words.

mod chars;
mod derive;
mod fields;
mod format;
mod inspect;
mod lookups;
mod manual;
mod parts;
mod presets;
mod registration;
mod report;
mod rule;
mod settings;
mod standing;
mod suggest;
mod survey;
#[cfg(test)]
mod tests;
mod topology;
mod update;
mod validate;
mod word;

pub use manual::NamePreset;

use self::derive::View;
use self::fields::Fields;
use self::inspect::{Active, Inspection, inspect};
use self::settings::NameSettings;
use self::standing::Standing;
use self::suggest::Search;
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

/// Each suggestion reads the object again many times, so their number and its size are limited.
const MOST_SUGGESTIONS: usize = 12;
const LARGEST_SEARCHED: usize = 64 * 1024;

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
        let presets = presets::all().map(|(_, rule)| &*rule.id);
        presets
            .chain(settings.rules.iter().map(|own| &*own.rule.id))
            .collect()
    }

    fn explain(settings: &NameSettings) -> Vec<Explanation> {
        let presets = presets::all().map(|(_, rule)| manual::explain(rule));
        presets
            .chain(settings.rules.iter().map(|own| manual::explain(&own.rule)))
            .collect()
    }

    fn validate(settings: &Settings<NameSettings>) -> Result<(), Invalid> {
        let mut taken: Vec<&str> = presets::all().map(|(_, rule)| &*rule.id).collect();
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
            let named = |(at, kind): (usize, &rule::Text)| {
                OwnKind::new(format!("rules[{rule}].kinds[{at}]"), "", kind)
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
        // A badly named object must stay free to report status, lose finalizers and go.
        if request.operation == Operation::Delete
            || !request.sub_resource.is_empty()
            || request.object.is_terminating()
        {
            return Vec::new();
        }
        let rules = settings::active(settings, request);
        if rules.is_empty() && !request.kind.is(&CLUSTER) {
            return Vec::new();
        }
        let fields = |object| Fields::new(object, &request.kind, None);
        let mut faults = match &request.old {
            None => judge_new(request, &rules, settings, world),
            Some(old) => {
                let old = Old {
                    fields: fields(old),
                    request,
                    settings,
                };
                let mut faults = judge(
                    &fields(&request.object),
                    Some(&old),
                    &rules,
                    Standing::Existing,
                );
                faults.extend(topology::judge(request, settings, world));
                faults
            }
        };
        // The object works whatever a team's convention says, and its controller would retry for ever.
        if !faults.is_empty() && standing::is_derived(request) {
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

/// The faults of a CREATE, or of an object in an audit scan.
fn judge_new<'a>(
    request: &'a Request<'a>,
    rules: &[Active<'a>],
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Vec<Fault> {
    let fields = |cluster| Fields::new(&request.object, &request.kind, cluster);
    let standing = Standing::of(request);
    let mut faults = judge(&fields(None), None, rules, standing);
    let is_guessed =
        || (inspect(&View::of(&fields(None)), rules).bad.iter()).any(|it| it.assumes_cluster);
    if !faults.is_empty() && is_guessed() {
        match lookups::belongs_to_namesake(request, world) {
            Ok(true) => faults = judge(&fields(Some(&request.object.name)), None, rules, standing),
            Ok(false) => {}
            Err(fault) => faults.push(*fault),
        }
    }
    if fields(None).is_cluster && !request.is_end_state() {
        faults.extend(parts::judge(&request.object, standing, settings, world));
    }
    faults.extend(topology::judge(request, settings, world));
    // The policy is granted the kinds of its presets, and not those of a user's rules.
    for active in rules.iter().filter(|it| it.rule.unique && it.is_preset()) {
        let user = settings.common.lookup_user.as_deref();
        let found = lookups::collision(active.rule, request, world, user);
        faults.extend(found.unwrap_or_else(|fault| Some(*fault)));
    }
    if !faults.is_empty() && standing::is_move(request) {
        for fault in &mut faults {
            fault.blame = fault.blame.min(Blame::Passing);
        }
    }
    faults
}

/// What an UPDATE is compared with.
struct Old<'a> {
    fields: Fields<'a>,
    request: &'a Request<'a>,
    settings: &'a Settings<NameSettings>,
}

fn judge<'a>(
    fields: &Fields<'a>,
    old: Option<&Old<'a>>,
    rules: &[Active<'a>],
    standing: Standing,
) -> Vec<Fault> {
    let found = inspect(&View::of(fields), rules);
    let mut all = Vec::from_iter(found.open.as_ref().map(report::open));
    if !found.bad.is_empty() || !found.unreadable.is_empty() {
        all.append(&mut faults(&found, fields, old, rules, standing));
    }
    all
}

fn faults<'a>(
    found: &Inspection<'a>,
    fields: &Fields<'a>,
    old: Option<&Old<'a>>,
    rules: &[Active<'a>],
    standing: Standing,
) -> Vec<Fault> {
    let blames = old.map(|old| {
        let all = settings::applicable(old.settings, old.request);
        update::blame(&found.bad, &old.fields, fields, &all)
    });
    let search = Search {
        fields,
        rules,
        bad: &found.bad,
    };
    let is_small = fields.object.size() <= LARGEST_SEARCHED;

    let mut faults = Vec::with_capacity(found.bad.len());
    for (position, bad) in found.bad.iter().enumerate() {
        let blame = match &blames {
            Some(blames) => blames.get(position).copied().flatten(),
            None => Some(Blame::Caused),
        };
        let Some(blame) = blame else { continue };
        let standing = match (old, blame) {
            (Some(_), Blame::Caused) => Standing::Edited,
            _ => standing,
        };
        let searches = is_small
            && faults.len() < MOST_SUGGESTIONS
            && !bad.text.is_empty()
            && !placeholder::is_open(&bad.text);
        let suggestion = searches
            .then(|| search.suggest(bad, standing.may_be_new()))
            .flatten();
        let fault = faults.push_mut(report::fault(bad, fields, suggestion, standing));
        fault.blame = blame;
    }
    if !found.unreported.is_empty() || !found.unreadable.is_empty() {
        let before = old.map(|old| inspect(&View::of(&old.fields), rules));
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
