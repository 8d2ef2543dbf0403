//! Looks up the other objects of the cluster. A list may be stale and a get is not, so nothing is
//! denied because of a list alone.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::settings::ProtectionSettings;
use super::summary::ObjectSummary;
use crate::kubernetes::kinds::{self, Kind, Scope};
use crate::kubernetes::{Object, ObjectId};
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::{Lookup, LookupError, World};
use crate::upstream::role::{self, Role};
use crate::upstream::{cluster_api, hypershift, links};

/// The most parents that are followed, since links may form a cycle. The longest real chain has
/// five links, from a pool's resource in Azure to Rancher's management Cluster.
const MAX_ANCESTORS: usize = 8;

pub struct Inventory<'a> {
    kinds: Vec<ListedKind<'a>>,
    settings: &'a ProtectionSettings,
    world: &'a dyn World,
    user: Option<&'a str>,
    failure: OnceCell<Fault>,
}

type Summaries = Rc<[ObjectSummary]>;

struct ListedKind<'a> {
    group: &'a str,
    name: &'a str,
    /// The kind's API versions, oldest first.
    api_versions: Vec<&'a str>,
    /// Whether the version is a guess, because the settings give none.
    is_guessed: bool,
    /// Whether the kind is known to be namespaced. The host refuses to list any other kind by
    /// namespace.
    is_namespaced: bool,
    /// The lists that were read, of one namespace or of all. `None` where the kind is not served, or
    /// the list failed.
    lists: RefCell<BTreeMap<Option<String>, Option<Summaries>>>,
}

impl<'a> Inventory<'a> {
    pub fn new(settings: &'a Settings<ProtectionSettings>, world: &'a dyn World) -> Self {
        let (user, settings) = (settings.common.lookup_user.as_deref(), &settings.own);
        let presets = role::kinds(Role::is_listed).into_iter();
        let mut kinds = Vec::from_iter(
            presets
                .map(|(kind, _)| ListedKind::new(kind.group, kind.name, kind.api_versions.into())),
        );
        for own in settings.kinds() {
            let is_preset = role::kinds(|role| Role::MARKED.contains(&role))
                .iter()
                .any(|(kind, _)| own.is(kind.group, kind.name));
            let is_listed = kinds.iter().any(|kind| own.is(kind.group, kind.name));
            if !is_preset && !is_listed && settings.honours_marks_on(&own.group, &own.name) {
                kinds.push(ListedKind {
                    is_guessed: !own.is_pinned,
                    ..ListedKind::new(&own.group, &own.name, vec![&own.api_version])
                });
            }
        }
        Self {
            kinds,
            settings,
            world,
            user,
            failure: OnceCell::new(),
        }
    }

    /// The first look-up that failed. Its objects count as absent.
    pub fn failure(&self) -> Option<Fault> {
        self.failure.get().cloned()
    }

    /// Whether objects of this object's kind can be listed.
    pub fn lists(&self, id: &ObjectId) -> bool {
        self.listed(&id.group, &id.kind).is_some()
    }

    /// Whether the list of this kind has been read, so that what it lacks is absent.
    pub fn has_read(&self, kind: &Kind) -> bool {
        let listed = self.listed(kind.group, kind.name);
        listed.is_some_and(|listed| listed.lists.borrow().values().any(Option::is_some))
    }

    /// The objects of every kind that can be listed, in one namespace or in all.
    pub fn everything(&self, namespace: Option<&str>) -> Vec<ObjectSummary> {
        let kinds = self.kinds.iter();
        let kinds = kinds
            .filter(|kind| namespace.is_none() || !kinds::is_cluster_scoped(kind.group, kind.name));
        let lists = kinds.map(|kind| self.items(kind, namespace));
        lists.flat_map(|items| items.to_vec()).collect()
    }

    /// Gets the current version of an object, if it exists.
    pub fn get(&self, id: &ObjectId) -> Option<ObjectSummary> {
        let kind = self.listed(&id.group, &id.kind)?;
        let lookup = kind.lookup().get(&id.namespace, &id.name);
        let reply = self.ok_or_record(lookup.get_newest(&kind.api_versions, self.world))??;
        let object =
            self.ok_or_record(Object::parse(&reply).map_err(|error| lookup.unreadable(error)))?;
        Some(ObjectSummary::new(
            kind.group,
            kind.name,
            &object,
            self.settings,
        ))
    }

    /// The current versions of the object's parent, that parent's parent, and so on. A parent is
    /// the object that another is a part of.
    pub fn ancestors_of(&self, part: &ObjectSummary) -> Vec<ObjectSummary> {
        let mut ancestors: Vec<ObjectSummary> = Vec::new();
        while ancestors.len() < MAX_ANCESTORS
            && let Some(parent) = self.parent_of(ancestors.last().unwrap_or(part))
        {
            ancestors.push(parent);
        }
        ancestors
    }

    fn parent_of(&self, part: &ObjectSummary) -> Option<ObjectSummary> {
        let named = || part.belongs_to.iter().find_map(|parent| self.get(parent));
        let host = || {
            if !hypershift::may_be_control_plane_namespace(&part.id.namespace) {
                return None;
            }
            let is_host = |cluster: &ObjectSummary| cluster.is_hosted_in(&part.id.namespace);
            self.find(&kinds::HOSTED_CLUSTER, None, &is_host)
        };
        match part.role {
            Role::Infrastructure | Role::ControlPlane => {
                self.referrer(part, &part.id).or_else(host)
            }
            Role::PoolInfrastructure => self.referrer(part, &part.id),
            Role::AzureResource => self.referrer(part, part.owner.as_ref()?),
            Role::VolumeClaim => host(),
            Role::Cluster if part.id.is(&kinds::CLUSTER) => named().or_else(host),
            _ => named(),
        }
    }

    /// The Cluster or MachinePool that names `id`, which is `part` or its owner.
    fn referrer(&self, part: &ObjectSummary, id: &ObjectId) -> Option<ObjectSummary> {
        let kind = cluster_api::referring_kind(Role::of(&id.group, &id.kind))?;
        let refers = |parent: &ObjectSummary| parent.refers_to.contains(id);
        let owner = part.owner.as_ref().filter(|owner| owner.is(kind));
        let owner = owner.and_then(|owner| self.get(owner)).filter(refers);
        owner.or_else(|| self.find(kind, Some(&id.namespace), &refers))
    }

    /// A protected pool of one of these clusters.
    pub fn protected_pool_of(&self, clusters: &[ObjectSummary]) -> Option<ObjectSummary> {
        clusters.iter().find_map(|cluster| {
            let is_its_pool =
                |pool: &ObjectSummary| pool.is_protected() && pool.belongs_to.contains(&cluster.id);
            let mut kinds = role::kinds(|role| role == Role::Pool)
                .into_iter()
                .filter(|(kind, _)| kind.group == cluster.id.group);
            kinds.find_map(|(kind, _)| self.find(kind, Some(&cluster.id.namespace), &is_its_pool))
        })
    }

    /// The first object of a kind that `fits`, both in the list and when it is read again.
    pub fn find(
        &self,
        kind: &Kind,
        namespace: Option<&str>,
        fits: &dyn Fn(&ObjectSummary) -> bool,
    ) -> Option<ObjectSummary> {
        let kind = self.listed(kind.group, kind.name)?;
        let listed = self.items(kind, namespace);
        let mut candidates = listed.iter().filter(|object| fits(object));
        candidates.find_map(|object| self.get(&object.id).filter(fits))
    }

    fn listed(&self, group: &str, name: &str) -> Option<&ListedKind<'a>> {
        (self.kinds.iter()).find(|kind| kind.name == name && kind.group == group)
    }

    fn items(&self, kind: &ListedKind<'_>, namespace: Option<&str>) -> Summaries {
        let mut lists = kind.lists.borrow_mut();
        // A list of the namespace would start another watch.
        if let (Some(namespace), Some(Some(all))) = (namespace, lists.get(&None)) {
            let within = all.iter().filter(|object| object.id.namespace == namespace);
            return within.cloned().collect();
        }
        let list = lists.entry(namespace.map(String::from));
        let items = list.or_insert_with(|| self.ok_or_record(self.list(kind, namespace))?);
        items.clone().unwrap_or_default()
    }

    fn list(
        &self,
        kind: &ListedKind<'_>,
        namespace: Option<&str>,
    ) -> Result<Option<Summaries>, Box<Fault>> {
        for api_version in kind.api_versions.iter().rev() {
            let list = Lookup::list(api_version, kind.name, &links::FIELDS);
            let list = list.within(namespace.filter(|_| kind.is_namespaced));
            if let Some(reply) = list.list_if_served(self.world, self.user)? {
                let objects = Object::parse_list(&reply, namespace)
                    .map_err(|error| list.unreadable(error))?;
                let summarise =
                    |object| ObjectSummary::new(kind.group, kind.name, object, self.settings);
                return Ok(Some(objects.iter().map(summarise).collect()));
            }
        }
        if !kind.is_guessed {
            return Ok(None);
        }
        let mut fault = Fault::lookup_failed(&kind.lookup(), &LookupError::UnknownKind);
        let ListedKind { group, name, .. } = kind;
        fault.fix = format!("In the settings, write {group}/VERSION/{name}.");
        Err(fault.into())
    }

    fn ok_or_record<T>(&self, answer: Result<T, Box<Fault>>) -> Option<T> {
        answer
            .map_err(|fault| self.failure.get_or_init(|| *fault))
            .ok()
    }
}

impl<'a> ListedKind<'a> {
    fn new(group: &'a str, name: &'a str, api_versions: Vec<&'a str>) -> Self {
        Self {
            group,
            name,
            api_versions,
            is_guessed: false,
            is_namespaced: Kind::find(group, name)
                .is_some_and(|kind| kind.scope == Scope::Namespaced),
            lists: RefCell::default(),
        }
    }

    fn lookup(&self) -> Lookup<'_> {
        let newest = self.api_versions.last().copied().unwrap_or_default();
        Lookup::list(newest, self.name, &links::FIELDS)
    }
}

/// The nearest of the `ancestors` whose protection extends to `part`.
pub fn protector<'w>(
    part: &ObjectSummary,
    ancestors: &'w [ObjectSummary],
) -> Option<&'w ObjectSummary> {
    let decides = |parent: &&ObjectSummary| parent.is_protected() || parent.is_expendable;
    let nearest = ancestors.iter().find(decides)?;
    let is_deleting = ancestors.iter().any(|parent| parent.is_deleting);
    (nearest.is_protected() && !part.is_expendable && !is_deleting).then_some(nearest)
}
