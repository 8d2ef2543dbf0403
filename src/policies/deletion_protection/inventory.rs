//! Finds the other objects: by lists, which may lag, and by gets,
//! which do not. Nothing is denied on a list alone.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::item::Item;
use super::settings::ProtectionSettings;
use crate::kubernetes::kinds::{self, Kind, Scope};
use crate::kubernetes::{Object, ObjectId};
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::{Lookup, LookupError, World};
use crate::upstream::role::{self, Role};
use crate::upstream::{cluster_api, hypershift, links};

/// A pool's resource in Azure is five links from Rancher's management Cluster. Links may also
/// form a circle.
const LONGEST_CHAIN: usize = 8;

pub struct Inventory<'a> {
    kinds: Vec<Listed<'a>>,
    settings: &'a ProtectionSettings,
    world: &'a dyn World,
    user: Option<&'a str>,
    failure: OnceCell<Fault>,
}

type Items = Rc<[Item]>;

struct Listed<'a> {
    group: &'a str,
    name: &'a str,
    /// From the oldest.
    api_versions: Vec<&'a str>,
    /// Whether the kind may well be served in another version.
    is_guessed: bool,
    /// Whether it is known to have namespaces. The host refuses a list by namespace of any other.
    is_namespaced: bool,
    /// The lists that were read, of one namespace or of all. `None` where the kind is not served, or
    /// the list failed.
    lists: RefCell<BTreeMap<Option<String>, Option<Items>>>,
}

impl<'a> Inventory<'a> {
    pub fn new(settings: &'a Settings<ProtectionSettings>, world: &'a dyn World) -> Self {
        let (user, settings) = (settings.common.lookup_user.as_deref(), &settings.own);
        let presets = role::kinds(Role::is_listed).into_iter();
        let mut kinds = Vec::from_iter(
            presets.map(|(kind, _)| Listed::new(kind.group, kind.name, kind.api_versions.into())),
        );
        for own in settings.kinds() {
            let is_preset = role::kinds(|role| Role::MARKED.contains(&role))
                .iter()
                .any(|(kind, _)| own.is(kind.group, kind.name));
            let is_there = kinds.iter().any(|kind| own.is(kind.group, kind.name));
            if !is_preset && !is_there && settings.honours_marks_on(&own.group, &own.name) {
                kinds.push(Listed {
                    is_guessed: !own.is_pinned,
                    ..Listed::new(&own.group, &own.name, vec![&own.api_version])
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

    /// Whether it can find objects of this one's kind.
    pub fn lists(&self, id: &ObjectId) -> bool {
        self.listed(&id.group, &id.kind).is_some()
    }

    /// Whether the list of this kind has been read, so that what it lacks is absent.
    pub fn has_read(&self, kind: &Kind) -> bool {
        let listed = self.listed(kind.group, kind.name);
        listed.is_some_and(|listed| listed.lists.borrow().values().any(Option::is_some))
    }

    /// The objects of every kind that can be listed, in one namespace or in all.
    pub fn everything(&self, namespace: Option<&str>) -> Vec<Item> {
        let kinds = self.kinds.iter();
        let kinds = kinds
            .filter(|kind| namespace.is_none() || !kinds::is_cluster_scoped(kind.group, kind.name));
        let lists = kinds.map(|kind| self.items(kind, namespace));
        lists.flat_map(|items| items.to_vec()).collect()
    }

    /// An object as it is now, if it is there.
    pub fn get(&self, id: &ObjectId) -> Option<Item> {
        let kind = self.listed(&id.group, &id.kind)?;
        let lookup = kind.lookup().get(&id.namespace, &id.name);
        let reply = self.keep(lookup.get_newest(&kind.api_versions, self.world))??;
        let object = self.keep(Object::parse(&reply).map_err(|error| lookup.unreadable(error)))?;
        Some(Item::new(kind.group, kind.name, &object, self.settings))
    }

    /// What an object is a part of, what that is a part of, and so on, as they are now.
    pub fn wholes_of(&self, part: &Item) -> Vec<Item> {
        let mut wholes: Vec<Item> = Vec::new();
        while wholes.len() < LONGEST_CHAIN
            && let Some(whole) = self.whole_of(wholes.last().unwrap_or(part))
        {
            wholes.push(whole);
        }
        wholes
    }

    fn whole_of(&self, part: &Item) -> Option<Item> {
        let named = || part.belongs_to.iter().find_map(|whole| self.get(whole));
        let host = || {
            if !hypershift::may_be_control_plane_namespace(&part.id.namespace) {
                return None;
            }
            let hosts = |cluster: &Item| cluster.is_hosted_in(&part.id.namespace);
            self.find(&kinds::HOSTED_CLUSTER, None, &hosts)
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
    fn referrer(&self, part: &Item, id: &ObjectId) -> Option<Item> {
        let kind = cluster_api::referring_kind(Role::of(&id.group, &id.kind))?;
        let refers = |whole: &Item| whole.refers_to.contains(id);
        let owner = part.owner.as_ref().filter(|owner| owner.is(kind));
        let owner = owner.and_then(|owner| self.get(owner)).filter(refers);
        owner.or_else(|| self.find(kind, Some(&id.namespace), &refers))
    }

    /// A protected pool of one of these clusters.
    pub fn protected_pool_of(&self, clusters: &[Item]) -> Option<Item> {
        clusters.iter().find_map(|cluster| {
            let is_its_pool =
                |pool: &Item| pool.is_protected() && pool.belongs_to.contains(&cluster.id);
            let mut kinds = role::kinds(|role| role == Role::Pool)
                .into_iter()
                .filter(|(kind, _)| kind.group == cluster.id.group);
            kinds.find_map(|(kind, _)| self.find(kind, Some(&cluster.id.namespace), &is_its_pool))
        })
    }

    /// The first object of a kind that `fits` in the list, and still does.
    pub fn find(
        &self,
        kind: &Kind,
        namespace: Option<&str>,
        fits: &dyn Fn(&Item) -> bool,
    ) -> Option<Item> {
        let kind = self.listed(kind.group, kind.name)?;
        let listed = self.items(kind, namespace);
        let mut candidates = listed.iter().filter(|item| fits(item));
        candidates.find_map(|item| self.get(&item.id).filter(fits))
    }

    fn listed(&self, group: &str, name: &str) -> Option<&Listed<'a>> {
        (self.kinds.iter()).find(|kind| kind.name == name && kind.group == group)
    }

    fn items(&self, kind: &Listed<'_>, namespace: Option<&str>) -> Items {
        let mut lists = kind.lists.borrow_mut();
        // A list of the namespace would start another watch.
        if let (Some(namespace), Some(Some(all))) = (namespace, lists.get(&None)) {
            let within = all.iter().filter(|item| item.id.namespace == namespace);
            return within.cloned().collect();
        }
        let list = lists.entry(namespace.map(String::from));
        let items = list.or_insert_with(|| self.keep(self.list(kind, namespace))?);
        items.clone().unwrap_or_default()
    }

    fn list(
        &self,
        kind: &Listed<'_>,
        namespace: Option<&str>,
    ) -> Result<Option<Items>, Box<Fault>> {
        for api_version in kind.api_versions.iter().rev() {
            let list = Lookup::list(api_version, kind.name, &links::FIELDS);
            let list = list.within(namespace.filter(|_| kind.is_namespaced));
            if let Some(reply) = list.list_if_served(self.world, self.user)? {
                let objects = Object::parse_list(&reply, namespace)
                    .map_err(|error| list.unreadable(error))?;
                let item = |object| Item::new(kind.group, kind.name, object, self.settings);
                return Ok(Some(objects.iter().map(item).collect()));
            }
        }
        if !kind.is_guessed {
            return Ok(None);
        }
        let mut fault = Fault::lookup_failed(&kind.lookup(), &LookupError::UnknownKind);
        let Listed { group, name, .. } = kind;
        fault.fix = format!("In the settings, write {group}/VERSION/{name}.");
        Err(fault.into())
    }

    fn keep<T>(&self, answer: Result<T, Box<Fault>>) -> Option<T> {
        let kept = answer.map_err(|fault| self.failure.get_or_init(|| *fault));
        kept.ok()
    }
}

impl<'a> Listed<'a> {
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

/// The nearest of its `wholes` for whose sake `part` must stay.
pub fn protector<'w>(part: &Item, wholes: &'w [Item]) -> Option<&'w Item> {
    let decides = |whole: &&Item| whole.is_protected() || whole.is_released;
    let nearest = wholes.iter().find(decides)?;
    let is_going = wholes.iter().any(|whole| whole.is_deleting);
    (nearest.is_protected() && !part.is_released && !is_going).then_some(nearest)
}
