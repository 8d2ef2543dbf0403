//! The writes that are watched: deletions, changes of a mark, and updates that drop a part.

use super::mark::CONVENTIONS;
use super::role::kind_ends_with;
use super::{filters, guard};
use crate::admission::request::Operation;
use crate::kubernetes::kinds::Kind;
use crate::policy::cel::Cel;
use crate::policy::metadata::ContextAwareResource;
use crate::policy::registration::{Filter, ListScope, Registration, Watch};
use crate::policy::setting_paths::KindSetting;
use crate::upstream::cluster_api::{ENDINGS, TEMPLATE};
use crate::upstream::links::ManagedList;
use crate::upstream::marks::Convention;
use crate::upstream::role::{self, GroupRole, Role};

pub fn of_presets() -> Registration {
    let changes_mark = Cel::changes(CONVENTIONS.iter().map(Convention::path));
    let mut watches = Vec::new();
    for (kind, roles) in watched() {
        let deletions = (roles.iter()).map(|(role, is_of_role)| {
            Cel::all([is_of_role.clone(), filters::can_concern_a_cluster(*role)])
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
    let mut registration = Registration {
        kind_settings: vec![KindSetting {
            kinds: &["watch", "protect.kinds"],
            except: marked.map(|watch| watch.kind.group_kind).collect(),
            operations: &[Operation::Create, Operation::Update, Operation::Delete],
            is_looked_up: true,
            ..KindSetting::default()
        }],
        guard: Some(guard::new()),
        watches,
        lookups: listed
            .flat_map(|(kind, _)| ContextAwareResource::all_of(kind))
            .collect(),
        lists: &[ListScope::Namespace, ListScope::Cluster],
        filters: vec![Filter {
            name: "can-be-refused",
            condition: filters::can_refuse(),
            unless: &[],
        }],
        ..Registration::default()
    };
    registration.widen_to_labels("protect.selector");
    registration
}

/// Each kind or group that gets a webhook rule, with its roles and the CEL that recognises each
/// role.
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
