//! The writes that are watched: deletions, changes of a mark, and updates that drop a part.

use super::{guard, mark::CONVENTIONS, passes, role::kind_ends_with};
use crate::{
    admission::request::Operation,
    kubernetes::kinds::Kind,
    policy::{
        cel::Cel,
        metadata::ContextAwareResource,
        registration::{ListScope, Registration, Watch},
    },
    upstream::{
        cluster_api::{ENDINGS, TEMPLATE},
        links::ManagedList,
        marks::Convention,
        role::{self, GroupRole, Role},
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
        let lists = ManagedList::all().filter(|list| list.is_watched_as(kind));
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
    let listed = role::kinds(Role::is_listed).into_iter();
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
    let by_name = role::kinds(|_| true)
        .into_iter()
        .map(|(kind, role)| (kind, vec![(role, Cel::TRUE)]));
    let by_ending = GroupRole::Provider.groups().map(|group| {
        let roles = ENDINGS.map(|(ending, role)| (role, kind_ends_with(ending)));
        (group, roles.into())
    });
    let azure = GroupRole::AzureResources
        .groups()
        .map(|group| (group, vec![(Role::AzureResource, Cel::TRUE)]));
    let bootstrap = GroupRole::Bootstrap
        .groups()
        .map(|group| (group, vec![(Role::Template, kind_ends_with(TEMPLATE))]));
    by_name.chain(by_ending).chain(azure).chain(bootstrap)
}
