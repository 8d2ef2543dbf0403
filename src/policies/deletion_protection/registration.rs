//! The writes that are watched: deletions, changes of a mark, and updates that drop a part.

use super::{
    dropped::LISTS,
    guard,
    mark::{CONVENTIONS, Convention},
    passes,
    role::{self, ENDINGS, KINDS, Role},
};
use crate::{
    admission::request::Operation,
    kubernetes::kinds::{Kind, providers},
    policy::{
        cel::Cel,
        metadata::ContextAwareResource,
        registration::{ListScope, Registration, Watch},
    },
};

pub fn of_presets() -> Registration {
    let changes_mark = Cel::changes(CONVENTIONS.iter().map(Convention::path));
    let mut watches = Vec::new();
    for (kind, roles) in watched() {
        let deletions = (roles.iter()).map(|(role, is_of_role)| {
            Cel::all([is_of_role.clone(), passes::can_concern_a_cluster(*role)])
        });
        let marked = roles.iter().filter(|(role, _)| Role::MARKED.contains(role));
        let takes_marks = Cel::any(marked.map(|(_, is_of_role)| is_of_role.clone()));
        let lists = LISTS.iter().filter(|list| list.is_watched_as(kind));
        let updates = lists.map(|list| list.drops_an_entry_in_cel(kind));
        let changes_own_mark = Cel::all([takes_marks.clone(), changes_mark.clone()]);
        let by_operation = [
            (Operation::Create, takes_marks),
            (
                Operation::Update,
                Cel::any(updates.chain([changes_own_mark])),
            ),
            (Operation::Delete, Cel::any(deletions)),
        ];
        for (operation, condition) in by_operation {
            if !condition.is_false() {
                watches.push(Watch {
                    condition,
                    ..Watch::every(operation, kind)
                });
            }
        }
    }
    let marked = watches
        .iter()
        .filter(|watch| watch.operation == Operation::Create);
    let listed = KINDS.iter().filter(|(_, role)| role.is_listed());
    Registration {
        guard: Some(guard::for_kinds(marked.map(|watch| watch.kind).collect())),
        watches,
        lookups: listed
            .flat_map(|(kind, _)| ContextAwareResource::all_of(kind))
            .collect(),
        lists: &[ListScope::Namespace, ListScope::Cluster],
        own_kinds: Some(changes_mark),
        can_refuse: Some(passes::can_refuse()),
        ..Registration::default()
    }
}

/// Each kind or group that gets a webhook's rule, with its roles and the test that tells each.
fn watched() -> impl Iterator<Item = (&'static Kind, Vec<(Role, Cel)>)> {
    let by_name = KINDS.map(|(kind, role)| (kind, vec![(role, Cel::TRUE)]));
    let by_ending = role::provider_groups().map(|group| {
        let roles = ENDINGS.map(|(ending, role)| (role, role::kind_ends_with(ending)));
        (group, roles.into())
    });
    let azure = (providers::SERVICE_OPERATOR_GROUPS.iter())
        .map(|group| (group, vec![(Role::AzureResource, Cel::TRUE)]));
    let templates = vec![(Role::Template, role::kind_ends_with(role::TEMPLATE))];
    by_name
        .into_iter()
        .chain(by_ending)
        .chain(azure)
        .chain([(&providers::BOOTSTRAP_GROUP, templates)])
}
