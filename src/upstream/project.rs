//! The form in which a project's file states its facts.

use super::controllers::Controller;
use super::finalizers::Finalizer;
use super::links::{Definition, ManagedList};
use super::role::{GroupRole, Role};
use super::{Pause, Weight};
use crate::kubernetes::kinds::Kind;
use crate::kubernetes::{Condition, Object, ObjectId};

/// The [`Kind`] that stands for every kind of an API group.
macro_rules! any_kind_of {
    ($group:literal) => {
        $crate::kubernetes::kinds::Kind {
            group: $group,
            name: $crate::kubernetes::kinds::ANY,
            group_kind: concat!($group, "/*"),
            api_versions: &[concat!($group, "/*")],
            scope: $crate::kubernetes::kinds::Scope::Namespaced,
            subresources: &[],
        }
    };
}

/// The facts about one project. Its functions are called with objects of every kind, and answer
/// only for the project's own.
pub struct Project {
    /// Whether the project is Cluster API, a provider, or HyperShift, which runs those.
    pub is_of_fleet: bool,
    /// The kinds that are known by name, each with its role.
    pub kinds: &'static [(&'static Kind, Role)],
    /// The API groups whose kinds are too many to list. Each is named in full, since a webhook's
    /// rule takes no glob for a group.
    pub groups: &'static [(Kind, GroupRole)],
    /// The project's controllers. If two remove the same finalizer, the first counts.
    pub controllers: &'static [Controller],
    /// The finalizers whose early removal leaks something.
    pub finalizers: &'static [Finalizer],
    /// Globs for a provider's kinds, and what each leaks, where Cluster API's contract does not
    /// tell.
    pub leaks: &'static [(&'static str, &'static str)],
    /// Pairs of kinds in one API group. The deletion of the first waits while its Cluster has an
    /// object of the second.
    pub awaited: &'static [(&'static str, &'static str)],
    /// The lists in a spec whose entries stand for objects.
    pub lists: &'static [ManagedList],
    /// Whether an object of its `kinds` may have parts in other namespaces.
    pub spans_namespaces: bool,
    /// The project's answer to [`links::wholes`](super::links::wholes).
    pub wholes: Option<Wholes>,
    /// The project's answer to [`links::definitions`](super::links::definitions).
    pub definitions: fn(&ObjectId, &[ObjectId]) -> Vec<Definition>,
    /// The project's answer to [`links::credentials`](super::links::credentials).
    pub credentials: fn(&ObjectId, &Object<'_>) -> Option<ObjectId>,
    /// The project's answer to [`Pause::of`].
    pub pause: fn(&ObjectId, &Object<'_>) -> Option<Pause>,
    /// How much one of its conditions tells about a deletion, where the usual rules would misjudge it.
    pub weigh: fn(&Condition<'_>) -> Option<Weight>,
    /// Globs for its condition types that are False when all is well.
    pub good_when_false: &'static [&'static str],
    /// The condition types that are False while the cloud cannot be called, from cause to symptom.
    pub credential_conditions: &'static [&'static str],
    /// The lower-case phrases by which the project's cloud refuses a caller's credentials.
    pub refusals: &'static [&'static str],
    /// The lower-case phrases by which that cloud says that an account makes too many calls.
    pub throttles: &'static [&'static str],
    /// The lower-case phrases by which that cloud says that another resource depends on one.
    pub in_use: &'static [&'static str],
    /// Globs for the kinds whose controller reports some failed calls in Events, and in no condition.
    pub reports_in_events: &'static [&'static str],
}

type Wholes = fn(&ObjectId, Option<&ObjectId>, &Object<'_>) -> Vec<ObjectId>;

impl Project {
    /// A project with no facts, for use in struct update syntax.
    pub const BLANK: Self = Self {
        is_of_fleet: false,
        kinds: &[],
        groups: &[],
        controllers: &[],
        finalizers: &[],
        leaks: &[],
        awaited: &[],
        lists: &[],
        spans_namespaces: false,
        wholes: None,
        definitions: |_, _| Vec::new(),
        credentials: |_, _| None,
        pause: |_, _| None,
        weigh: |_| None,
        good_when_false: &[],
        credential_conditions: &[],
        refusals: &[],
        throttles: &[],
        in_use: &[],
        reports_in_events: &[],
    };

    /// A Cluster API provider with no further facts.
    pub const PROVIDER: Self = Self {
        is_of_fleet: true,
        ..Self::BLANK
    };
}
