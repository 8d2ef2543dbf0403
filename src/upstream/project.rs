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

/// One project. Its functions are asked about objects of every kind, and answer for their own.
pub struct Project {
    /// Whether it is Cluster API, a provider, or HyperShift, which runs those.
    pub is_of_fleet: bool,
    /// The kinds that are known by name, and what each is to a cluster.
    pub kinds: &'static [(&'static Kind, Role)],
    /// The API groups whose kinds nobody can list. A webhook's rule takes no glob for a group.
    pub groups: &'static [(Kind, GroupRole)],
    /// Of two controllers that remove the same finalizer, the first counts.
    pub controllers: &'static [Controller],
    /// The finalizers whose early removal leaks something.
    pub finalizers: &'static [Finalizer],
    /// Globs for a Cluster API provider's kinds, and what leaks where the contract does not tell.
    pub leaks: &'static [(&'static str, &'static str)],
    /// The lists in a spec whose entries stand for objects.
    pub lists: &'static [ManagedList],
    /// Whether an object of its `kinds` may have parts in other namespaces.
    pub spans_namespaces: bool,
    /// As [`links::wholes`](super::links::wholes).
    pub wholes: Option<Wholes>,
    /// As [`links::definitions`](super::links::definitions).
    pub definitions: fn(&ObjectId, &[ObjectId]) -> Vec<Definition>,
    /// As [`links::credentials`](super::links::credentials).
    pub credentials: fn(&ObjectId, &Object<'_>) -> Option<ObjectId>,
    /// As [`Pause::of`].
    pub pause: fn(&ObjectId, &Object<'_>) -> Option<Pause>,
    /// How much one of its conditions tells about a deletion, where the usual rules would misjudge it.
    pub weigh: fn(&Condition<'_>) -> Option<Weight>,
    /// Globs for its condition types that are False when all is well.
    pub good_when_false: &'static [&'static str],
    /// The condition types that are False while the cloud cannot be called, from cause to symptom.
    pub credential_conditions: &'static [&'static str],
    /// What its cloud says when it refuses the caller, in lower case.
    pub refusals: &'static [&'static str],
}

type Wholes = fn(&ObjectId, Option<&ObjectId>, &Object<'_>) -> Vec<ObjectId>;

impl Project {
    /// The base of a project, which states nothing.
    pub const BLANK: Self = Self {
        is_of_fleet: false,
        kinds: &[],
        groups: &[],
        controllers: &[],
        finalizers: &[],
        leaks: &[],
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
    };

    /// The base of a Cluster API provider.
    pub const PROVIDER: Self = Self {
        is_of_fleet: true,
        ..Self::BLANK
    };
}
