//! Finds the other objects: by one cluster-wide list for each kind, which may lag, and by gets,
//! which do not. Nothing is denied on a list alone.

use std::{cell::OnceCell, time::Duration};

use super::{
    item::{Id, Item, MASKS},
    role::{KINDS, Role},
    settings::ProtectionSettings,
};
use crate::{
    admission::object::Object,
    kinds::{self, Kind},
    policy::{
        finding::Fault,
        world::{Lookup, LookupError, World},
    },
};

/// How long a list gets to show a pool that has just been made.
const LAG: Duration = Duration::from_millis(500);

pub struct Inventory<'a> {
    kinds: Vec<Listed<'a>>,
    settings: &'a ProtectionSettings,
    world: &'a dyn World,
    failure: OnceCell<Fault>,
}

/// Why nothing is known of a kind's objects.
#[derive(Clone, Copy)]
pub enum Unknown {
    NotServed,
    /// [`Inventory::failure`] says more.
    Failed,
}

struct Listed<'a> {
    group: &'a str,
    name: &'a str,
    /// From the oldest.
    api_versions: Vec<&'a str>,
    /// Whether the kind may well be served in another version.
    is_guessed: bool,
}

impl<'a> Inventory<'a> {
    pub fn new(settings: &'a ProtectionSettings, world: &'a dyn World) -> Self {
        let presets = KINDS.iter().filter(|(_, role)| role.is_listed());
        let mut kinds = Vec::from_iter(presets.map(|(kind, _)| Listed {
            group: kind.group,
            name: kind.name,
            api_versions: kind.api_versions.into(),
            is_guessed: false,
        }));
        for own in settings.kinds() {
            let is_preset = KINDS.iter().any(|(it, _)| own.is(it.group, it.name));
            let is_there = kinds.iter().any(|it| own.is(it.group, it.name));
            if !is_preset && !is_there && Role::of(&own.group, &own.name) != Role::Machine {
                kinds.push(Listed {
                    group: &own.group,
                    name: &own.name,
                    api_versions: vec![&own.api_version],
                    is_guessed: !own.is_pinned,
                });
            }
        }
        Self {
            kinds,
            settings,
            world,
            failure: OnceCell::new(),
        }
    }

    /// The first look-up that failed.
    pub fn failure(&self) -> Option<Fault> {
        self.failure.get().cloned()
    }

    /// The objects of every kind that can be listed, in one namespace or in all.
    pub fn everything(&self, namespace: Option<&str>) -> Vec<Item> {
        let lists = self.kinds.iter().map(|kind| self.items(kind, namespace));
        lists.flatten().flatten().collect()
    }

    /// An object as it is now, if it is there.
    pub fn get(&self, namespace: &str, id: &Id) -> Result<Option<Item>, Unknown> {
        let kind = self.listed(&id.group, &id.kind)?;
        let lookup = kind.lookup().get(namespace, &id.name);
        let reply = self.keep(lookup.get_newest(&kind.api_versions, self.world))?;
        let object = reply.as_deref().map(Object::parse).transpose();
        let object = self.keep(object.map_err(|error| lookup.unreadable(error)))?;
        Ok(object.map(|it| Item::new(kind.group, kind.name, &it, self.settings)))
    }

    /// The cluster that an object is a part of, as it is now.
    pub fn cluster_of(&self, part: &Item) -> Result<Option<Item>, Unknown> {
        if let Some(cluster) = &part.cluster {
            return self.get(&part.namespace, cluster);
        }
        let is_referred_to = matches!(part.role, Role::Infrastructure | Role::ControlPlane);
        if !is_referred_to && !part.id.is(&kinds::CLUSTER) {
            return Ok(None);
        }
        let hosts = |it: &Item| it.is_hosted_in(&part.namespace);
        let host = self.find(&kinds::HOSTED_CLUSTER, None, &hosts);
        if !is_referred_to || matches!(host, Ok(Some(_))) {
            return host;
        }
        let refers = |it: &Item| it.refers_to.contains(&part.id);
        self.find(&kinds::CLUSTER, Some(&part.namespace), &refers)
    }

    /// Whether it is certain that `cluster` has no live pool that `counts`.
    pub fn lacks_pool(&self, cluster: &Item, counts: &dyn Fn(&Item) -> bool) -> bool {
        let kinds: &[&Kind] = match cluster.id.is(&kinds::CLUSTER) {
            true => &[&kinds::MACHINE_DEPLOYMENT, &kinds::MACHINE_POOL],
            false => &[&kinds::NODE_POOL],
        };
        let fits = |it: &Item| it.is_pool_of(cluster) && !it.is_deleting && counts(it);
        let has_none = || {
            let find = |kind| self.find(kind, Some(&cluster.namespace), &fits);
            let answers = Vec::from_iter(kinds.iter().copied().map(find));
            // A cluster may lack MachinePools, but not every kind of pool.
            answers.iter().any(Result::is_ok)
                && (answers.iter()).all(|it| matches!(it, Ok(None) | Err(Unknown::NotServed)))
        };
        has_none() && {
            self.world.pause(LAG);
            has_none()
        }
    }

    /// The first object of a kind that `fits` in the list, and still does.
    fn find(
        &self,
        kind: &Kind,
        namespace: Option<&str>,
        fits: &dyn Fn(&Item) -> bool,
    ) -> Result<Option<Item>, Unknown> {
        let listed = self.items(self.listed(kind.group, kind.name)?, namespace)?;
        for item in listed.into_iter().filter(fits) {
            if let Some(fresh) = self.get(&item.namespace, &item.id)?.filter(fits) {
                return Ok(Some(fresh));
            }
        }
        Ok(None)
    }

    fn listed(&self, group: &str, name: &str) -> Result<&Listed<'a>, Unknown> {
        let mut kinds = self.kinds.iter();
        (kinds.find(|it| it.name == name && it.group == group)).ok_or(Unknown::NotServed)
    }

    fn items(&self, kind: &Listed<'_>, namespace: Option<&str>) -> Result<Vec<Item>, Unknown> {
        for api_version in kind.api_versions.iter().rev() {
            let list = Lookup::list(api_version, kind.name, &MASKS);
            if let Some(reply) = self.keep(list.list_if_served(self.world))? {
                let objects = Object::parse_list(&reply, namespace);
                let objects = self.keep(objects.map_err(|error| list.unreadable(error)))?;
                let item = |it| Item::new(kind.group, kind.name, it, self.settings);
                return Ok(objects.iter().map(item).collect());
            }
        }
        if kind.is_guessed {
            let mut fault = Fault::lookup_failed(&kind.lookup(), &LookupError::UnknownKind);
            fault.fix = format!(
                "In the settings, write {}/VERSION/{}.",
                kind.group, kind.name
            );
            return self.keep(Err(fault.into()));
        }
        Err(Unknown::NotServed)
    }

    fn keep<T>(&self, answer: Result<T, Box<Fault>>) -> Result<T, Unknown> {
        answer.map_err(|fault| {
            self.failure.get_or_init(|| *fault);
            Unknown::Failed
        })
    }
}

impl Listed<'_> {
    fn lookup(&self) -> Lookup<'_> {
        let newest = self.api_versions.last().copied().unwrap_or_default();
        Lookup::list(newest, self.name, &MASKS)
    }
}
