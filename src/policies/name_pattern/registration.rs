//! The writes that can make a name bad, from the fields that each kind's presets read.

use super::operators::registration::{changes_name, optional_kinds};
use super::rule::NameRule;
use super::variable::Variable;
use super::{fields, presets, shared};
use crate::admission::request::Operation;
use crate::kubernetes::kinds::{self, CLUSTER, Kind};
use crate::policy::cel::{self, Cel};
use crate::policy::metadata::ContextAwareResource;
use crate::policy::registration::{ListScope, Registration, Watch};
use crate::policy::setting_paths::KindSetting;
use crate::upstream::cloud_operators::CloudOperator;
use crate::upstream::cluster_api;
use crate::value::template;

pub fn of_presets() -> Registration {
    let mut registration = Registration {
        lookups: cluster_parts()
            .chain([&CLUSTER, &kinds::CLUSTER_CLASS, &kinds::NAMESPACE])
            .chain(shared::kinds())
            .flat_map(ContextAwareResource::all_of)
            .collect(),
        optional_kinds: optional_kinds(),
        kind_settings: kind_settings(),
        rule_id_paths: &["rules.id"],
        ..Registration::default()
    };
    for kind in kinds::ALL {
        let rules = presets::for_kind(kind).map(|(_, rule)| rule);
        let (offline, online): (Vec<_>, Vec<_>) = rules.partition(|rule| rule.offline_only);
        if !offline.is_empty() {
            registration.in_files.push(kind);
        }
        if online.is_empty() {
            continue;
        }
        let read = online.iter().flat_map(|rule| changeable_fields(rule, kind));
        let renames_pools = (*kind == CLUSTER).then(renames_pools);
        let renames = Cel::any(renames_pools.into_iter().chain([changes(read)]));
        let renames = Cel::all([Cel::is_live(), renames]);
        let watches = &mut registration.watches;
        watches.push(Watch::every(Operation::Create, kind));
        watches.extend(Watch::updates(kind, None, renames));
        if online.iter().any(|rule| rule.unique) {
            registration
                .lookups
                .extend(ContextAwareResource::all_of(kind));
            registration.lists = &[ListScope::Cluster];
        }
    }
    registration
}

/// The condition that an UPDATE changes one of these fields, other than by Crossplane's copy of the
/// object's name into its external name.
fn changes(fields: impl Iterator<Item = String>) -> Cel {
    let (external, others): (Vec<_>, Vec<_>) =
        fields.partition(|field| field == CloudOperator::Crossplane.name_field());
    let renames = external.first().map(|field| changes_name(field));
    Cel::any(renames.into_iter().chain([Cel::changes(others)]))
}

fn kind_settings() -> Vec<KindSetting> {
    let creations = KindSetting {
        entries: &["rules"],
        kinds: &["kinds"],
        versions: &["versions"],
        unless: &["offlineOnly"],
        operations: &[Operation::Create],
        ..KindSetting::default()
    };
    // Any other rule reads only the object's own name, which no UPDATE can change.
    let updates = KindSetting {
        only_with: &["field", "when", "template"],
        operations: &[Operation::Update],
        ..creations.clone()
    };
    vec![creations, updates]
}

/// The condition that a topology gains or loses a pool. It ignores the pools' sizes, which change
/// far more often.
fn renames_pools() -> Cel {
    Cel::any(cluster_api::TOPOLOGY_POOLS.map(|path| {
        let names = format!("{}.orValue([]).map(pool, pool.?name)", cel::select(path));
        Cel::test(format!("object{names} != oldObject{names}"))
    }))
}

/// The kinds that a Cluster refers to, and in which a preset derives a name from the Cluster's.
pub fn cluster_parts() -> impl Iterator<Item = &'static Kind> {
    let reads_cluster = |(_, rule)| variables(rule).any(|variable| variable == Variable::Cluster);
    let parts = kinds::ALL
        .iter()
        .filter(|kind| cluster_api::is_cluster_part(kind));
    parts.filter(move |kind| presets::for_kind(kind).any(reads_cluster))
}

/// The paths that a rule reads, except the object's name and namespace, which no UPDATE can change.
fn changeable_fields(rule: &NameRule, kind: &Kind) -> Vec<String> {
    let mut paths = Vec::new();
    for variable in variables(rule) {
        match variable {
            // An `@` leads into the list that holds the rule's field, which is compared whole.
            Variable::Path(path) | Variable::LastIndex(path) if !path.starts_with('@') => {
                paths.push(path.into())
            }
            Variable::Cluster if *kind != CLUSTER => paths.extend(fields::cluster_paths()),
            _ => {}
        }
    }
    paths
}

pub fn variables(rule: &NameRule) -> impl Iterator<Item = Variable<'_>> {
    let templates = rule.default.iter().chain(&rule.template);
    let choices = (rule.when.iter()).flat_map(|when| when.other().into_iter().chain([&when.field]));
    let words = (rule.field.iter().map(|path| &**path))
        .chain(templates.flat_map(|text| template::words(text)))
        .chain(choices.flat_map(|choice| template::words_of_choice(choice)));
    words.map(Variable::of)
}
