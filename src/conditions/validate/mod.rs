//! Refuses resources that cannot mean what their author wants, with the place and the cause.

mod rules;
mod states;

use super::model::{ConditionsPath, Related, Resource, State};
use super::section::Section;
use crate::kubernetes::KindName;
use crate::policy::finding::Rule;
use crate::policy::settings::validate_rule_id;
use crate::value::invalid::Invalid;
use crate::value::template;

type Checked = Result<(), Invalid>;

/// The built-in ids, and then those that `resources` define.
pub fn rule_ids<'a>(built_in: &[Rule], resources: &'a [Resource]) -> Vec<&'a str> {
    let own = resources.iter().flat_map(ids_in).map(|(_, id)| id);
    built_in.iter().map(|rule| rule.id).chain(own).collect()
}

/// Each rule id in a resource, after its path.
fn ids_in(resource: &Resource) -> Vec<(String, &str)> {
    let mut ids = Vec::new();
    for (index, machine) in resource.transitions.iter().enumerate() {
        ids.push((format!("transitions[{index}].id"), &*machine.id));
    }
    for (index, invariant) in resource.invariants.iter().enumerate() {
        ids.push((format!("invariants[{index}].id"), &*invariant.id));
    }
    for (index, gate) in resource.gates.iter().enumerate() {
        ids.push((format!("gates[{index}].id"), &*gate.id));
        for (position, alternative) in gate.alternatives.iter().enumerate() {
            let path = format!("gates[{index}].alternatives[{position}].id");
            ids.extend(alternative.id.as_deref().map(|id| (path, id)));
        }
    }
    ids
}

/// Checks the `resources` of a policy that acts on `sections`.
pub fn resources(resources: &[Resource], sections: &[Section], built_in: &[Rule]) -> Checked {
    let mut taken = rule_ids(built_in, &[]);
    each("resources", resources, &mut |resource| {
        only_sections(resource, sections)?;
        for (path, id) in ids_in(resource) {
            validate_rule_id(id, &taken).map_err(|error| error.within(&path))?;
            taken.push(id);
        }
        model(resource)
    })
}

/// Makes the checks that apply to presets as well as to users' resources.
pub fn model(resource: &Resource) -> Checked {
    let mut states: Vec<&State> = Vec::new();
    sources(&resource.sources)?;
    states::declare(&resource.states, &mut states)?;
    states::resolve("heldBy", &resource.held_by, &states)?;
    each("transitions", &resource.transitions, &mut |machine| {
        rules::transitions(machine, &states)
    })?;
    each("gates", &resource.gates, &mut |gate| {
        rules::gate(gate, &states)
    })?;
    if let Some(other) = &resource.related {
        related(other, &mut states).map_err(|error| error.within("related"))?;
    }
    each("invariants", &resource.invariants, &mut |invariant| {
        rules::invariant(invariant, &states)
    })
}

/// A section that the policy would ignore must not look as if it protected anything.
fn only_sections(resource: &Resource, sections: &[Section]) -> Checked {
    if let Some(section) = Section::others(sections).find(|section| section.is_in(resource)) {
        let cause = format!(
            "this policy would ignore it; give it to {}",
            section.policy()
        );
        return refuse(section.key(), &cause);
    }
    if ids_in(resource).is_empty() && resource.held_by.is_empty() {
        return refuse("", "the resource has no rule");
    }
    Ok(())
}

fn sources(sources: &[ConditionsPath]) -> Checked {
    each("sources", sources, &mut |source| {
        if source.versions.iter().any(|version| version.contains('/')) {
            return refuse("versions", "expected a version with no group, such as v1");
        }
        states::path(&source.path).map_err(|error| error.within("path"))
    })
}

fn related<'r>(related: &'r Related, states: &mut Vec<&'r State>) -> Checked {
    let api_versions = Vec::from_iter(related.api_versions.iter());
    KindName::parse_beside(&related.kind, &api_versions).map_err(|error| error.within("kind"))?;
    if api_versions.is_empty() {
        return refuse("apiVersions", KindName::NO_VERSION);
    }
    let namespace = related.namespace.iter().map(|text| ("namespace", text));
    for (key, text) in namespace.chain([("name", &related.name)]) {
        if text.is_empty() {
            return refuse(key, "is empty");
        }
        template::check(text, &states::path).map_err(|error| error.within(key))?;
    }
    sources(&related.sources)?;
    states::declare(&related.states, states)
}

/// Checks every item of the list under `key`, and names the place of the one that fails.
fn each<'a, T>(key: &str, items: &'a [T], check: &mut dyn FnMut(&'a T) -> Checked) -> Checked {
    let mut items = items.iter().enumerate();
    items.try_for_each(|(index, item)| {
        check(item).map_err(|error| error.within_item(index).within(key))
    })
}

fn refuse(key: &str, cause: &str) -> Checked {
    Err(Invalid::new(cause).within(key))
}
