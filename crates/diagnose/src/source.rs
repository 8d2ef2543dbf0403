//! Where the answers get their objects.

use std::fmt;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{Kind, Scope, group_and_version, plural};
use fleetwarden_rules::kubernetes::kubectl::short_names;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The field manager of `doctor`'s dry runs. The policies take it for a deploy tool, and `report`
/// leaves its writes out.
pub const FIELD_MANAGER: &str = "kubectl-fleetwarden";

/// A cluster's objects.
pub trait ObjectSource {
    /// Whether the source is a whole cluster, so that an object that it does not list does not
    /// exist.
    const EXTENT: Extent;

    /// The kinds that can be listed.
    fn discover(&self) -> Result<&Discovery, Unread>;

    /// The objects for each query, in the same order. An item may lack `apiVersion` and `kind`.
    fn list_each<T: DeserializeOwned>(&self, queries: &[Query]) -> Vec<Result<Vec<T>, Unread>>;

    /// Whether the source has every object of this kind in this namespace.
    fn has_all(&self, _resource: &Resource, _namespace: &str) -> bool {
        true
    }

    /// The objects for one query.
    fn list<T: DeserializeOwned>(&self, query: Query) -> Result<Vec<T>, Unread> {
        self.list_each(&[query]).pop().unwrap_or(Ok(Vec::new()))
    }
}

/// How much of a cluster an [`ObjectSource`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The whole cluster.
    Cluster,
    /// The kinds that someone chose to save.
    Dump,
}

/// What a cluster serves.
#[derive(Clone, Debug, Default)]
pub struct Discovery {
    /// Each kind in each of its versions, the preferred one first.
    pub resources: Vec<Resource>,
    /// The API versions that did not answer.
    pub unread: Vec<Unread>,
}

impl Discovery {
    /// Each kind once, in its preferred version.
    pub fn preferred(&self) -> impl Iterator<Item = &Resource> {
        let mut seen = std::collections::HashSet::new();
        (self.resources.iter())
            .filter(move |resource| seen.insert((resource.group(), &resource.kind)))
    }

    /// A kind in its preferred version.
    pub fn find(&self, group: &str, kind: &str) -> Option<&Resource> {
        (self.resources.iter()).find(|resource| resource.kind == kind && resource.group() == group)
    }

    /// A resource in one version.
    pub(super) fn serves(&self, api_version: &str, plural: &str) -> Option<&Resource> {
        (self.resources.iter())
            .find(|resource| resource.plural == plural && resource.api_version == api_version)
    }

    /// The API versions that did not answer, of the groups that are wanted.
    pub(super) fn unread_of(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Unread> {
        let wanted = self
            .unread
            .iter()
            .filter(|unread| is_wanted(group_and_version(&unread.kind).0));
        wanted.cloned().collect()
    }
}

/// A kind in one version. Prints as kubectl names it: `deployments.apps`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// The API version, such as `apps/v1`.
    pub api_version: String,
    /// The kind, such as `Deployment`.
    pub kind: String,
    /// The resource's name, such as `deployments`.
    pub plural: String,
    /// Whether the objects are namespaced or cluster-scoped.
    pub scope: Scope,
}

impl Resource {
    /// The API group.
    pub fn group(&self) -> &str {
        group_and_version(&self.api_version).0
    }

    /// Whether the KIND of `KIND/NAME` means this resource. As for kubectl, it may be a plural or a
    /// short name, and may have a group.
    pub fn is_called(&self, argument: &str) -> bool {
        let (kind, group) = argument.split_once('.').unwrap_or((argument, ""));
        let version = group_and_version(&self.api_version).1;
        let group = group.strip_prefix(&format!("{version}.")).unwrap_or(group);
        let short = short_names(self.group(), &self.kind).iter().copied();
        let mut names = [&*self.kind, &*self.plural].into_iter().chain(short);
        self.group().starts_with(group) && names.any(|name| name.eq_ignore_ascii_case(kind))
    }

    pub(super) fn is(&self, kind: &Kind) -> bool {
        kind.is(self.group(), &self.kind)
    }

    pub(super) fn id(&self, namespace: &str, name: &str) -> ObjectId {
        ObjectId {
            group: self.group().to_owned(),
            namespace: namespace.to_owned(),
            ..ObjectId::named(&self.kind, name)
        }
    }

    /// Adds `apiVersion` and `kind` to an item of a list, and drops its `managedFields`.
    pub(super) fn complete(&self, item: &mut Value) {
        let head = json!({
            "apiVersion": self.api_version, "kind": self.kind, "metadata": {"managedFields": null},
        });
        json_patch::merge(item, &head);
    }

    /// The query for all objects of this resource.
    pub fn all(&self) -> Query {
        Query {
            resource: self.clone(),
            namespace: None,
            name: None,
            is_metadata_only: false,
        }
    }
}

impl From<&Kind> for Resource {
    fn from(kind: &Kind) -> Self {
        Self {
            api_version: kind.api_version().to_owned(),
            kind: kind.name.to_owned(),
            plural: plural(kind.name),
            scope: kind.scope,
        }
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.group() {
            "" => f.write_str(&self.plural),
            group => write!(f, "{}.{group}", self.plural),
        }
    }
}

/// Some objects of one kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query {
    /// The kind.
    pub resource: Resource,
    /// The only namespace to list.
    pub namespace: Option<String>,
    /// The only name to list.
    pub name: Option<String>,
    /// Whether only the objects' metadata is needed.
    pub is_metadata_only: bool,
}

impl Query {
    /// All objects of a kind that every cluster serves in one version.
    pub fn all(kind: &Kind) -> Self {
        Resource::from(kind).all()
    }

    /// Limits the query to a namespace, if one is given and the kind is namespaced.
    pub fn within(self, namespace: Option<&str>) -> Self {
        let namespace = namespace.filter(|_| self.resource.scope == Scope::Namespaced);
        let namespace = namespace.map(String::from);
        Self { namespace, ..self }
    }

    /// Limits the query to one name.
    pub fn named(self, name: &str) -> Self {
        let name = Some(name.to_owned());
        Self { name, ..self }
    }

    /// Asks for no more than the metadata.
    pub fn metadata_only(self) -> Self {
        Self {
            is_metadata_only: true,
            ..self
        }
    }

    /// The error for a failure of this query.
    pub fn unread(&self, reason: impl fmt::Display) -> Unread {
        Unread::new(&self.resource, reason)
    }
}

/// Something that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[error("cannot read {kind}: {reason}")]
#[non_exhaustive]
pub struct Unread {
    /// A resource as kubectl names it, or an API version.
    pub kind: String,
    /// The reason why it could not be read.
    pub reason: String,
}

impl Unread {
    /// Records that `kind` could not be read, and why.
    pub fn new(kind: impl fmt::Display, reason: impl fmt::Display) -> Self {
        Self {
            kind: kind.to_string(),
            reason: reason.to_string(),
        }
    }
}
