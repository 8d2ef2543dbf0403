//! The controllers of all projects: the users that they run as, and their Deployments.

use std::collections::BTreeSet;

use super::{PROJECTS, all, cluster_api, hypershift};
use crate::kubernetes::ObjectId;
use crate::value::text;

/// The prefix of a ServiceAccount's user name, which is followed by `NAMESPACE:NAME`.
pub(crate) const SERVICE_ACCOUNT: &str = "system:serviceaccount:";

pub(crate) struct Controller {
    /// The controller's key in finalizer-guard's setting `controllers`, if a built-in gate names
    /// it.
    pub setting: Option<&'static str>,
    pub accounts: &'static [Account],
    /// The Deployments that may run the controller. The first that exists counts.
    pub deployments: &'static [Deployment],
    /// Pairs of globs: a finalizer that the controller removes, and the `group/Kind` that it
    /// removes it from.
    pub removes: &'static [(&'static str, &'static str)],
}

/// A user that a controller runs as.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Account {
    /// This user, and no other.
    Fixed(&'static str),
    /// A ServiceAccount's namespace and name. Installers move it to other namespaces.
    Movable(&'static str, &'static str),
    /// A ServiceAccount in a hosted control plane, which writes only in that namespace.
    Hosted(&'static str),
    /// A glob for the users of controllers that follow a convention.
    Glob(&'static str),
}

/// Where a controller's Deployment is, under upstream's name for it.
#[derive(Clone, Copy, Debug)]
pub enum Deployment {
    /// A Deployment with this namespace and name.
    Fixed(&'static str, &'static str),
    /// A Deployment with this name, in any namespace.
    Movable(&'static str),
    /// A Deployment with this name in a hosted control plane, beside the objects that it
    /// reconciles.
    Hosted(&'static str),
}

impl Controller {
    pub const BLANK: Self = Self {
        setting: None,
        accounts: &[],
        deployments: &[],
        removes: &[],
    };

    /// The controller that has this key in the setting `controllers`.
    pub fn find(setting: &str) -> Option<&'static Self> {
        all(|project| project.controllers).find(|controller| controller.setting == Some(setting))
    }

    /// Every built-in key of the setting `controllers`.
    pub fn settings() -> impl Iterator<Item = &'static str> {
        all(|project| project.controllers).filter_map(|controller| controller.setting)
    }

    /// The controller's user names in a default installation, for an object in `namespace`.
    pub fn users(&self, namespace: &str) -> impl Iterator<Item = String> {
        self.accounts.iter().map(move |account| match account {
            Account::Fixed(user) | Account::Glob(user) => (*user).to_owned(),
            Account::Movable(usual, name) => service_account_user(usual, name),
            Account::Hosted(name) => service_account_user(namespace, name),
        })
    }

    /// Whether `user` has the name of one of its ServiceAccounts, in any namespace. A tenant can
    /// make a ServiceAccount of that name too.
    pub fn has_account_named_as(&self, user: &str) -> bool {
        let written = service_account(user).map(|(_, name)| name);
        self.accounts.iter().any(|account| match account {
            Account::Movable(_, name) | Account::Hosted(name) => written == Some(name),
            Account::Fixed(_) | Account::Glob(_) => false,
        })
    }
}

impl Deployment {
    /// Upstream's name for the Deployment.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed(_, name) | Self::Movable(name) | Self::Hosted(name) => name,
        }
    }

    /// Whether the Deployment `namespace/name` is this one, when it reconciles `object`.
    pub fn is(self, namespace: &str, name: &str, object: &ObjectId) -> bool {
        match self {
            Self::Fixed(usual, known) => name == known && namespace == usual,
            Self::Movable(known) => name == known,
            Self::Hosted(known) => name == known && namespace == object.namespace,
        }
    }
}

/// The Deployments that may run the controller which removes `finalizer` from an object, the
/// likeliest first.
pub fn deployments(id: &ObjectId, finalizer: &str) -> &'static [Deployment] {
    let kind = format!("{}/{}", id.group, id.kind);
    let fits = |(finalizers, kinds): &(&str, &str)| {
        text::glob(finalizers, finalizer) && text::glob(kinds, &kind)
    };
    match all(|project| project.controllers).find(|known| known.removes.iter().any(fits)) {
        Some(controller) => controller.deployments,
        None if fits(&(cluster_api::FINALIZERS, "infrastructure.*")) => {
            &[hypershift::PROVIDER_DEPLOYMENT]
        }
        None => &[],
    }
}

/// A set of controllers, chosen by project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Controllers {
    /// The controllers of Cluster API, its providers and HyperShift.
    OfFleet,
    /// Every known controller, including those of Kubernetes, Rancher and Hive.
    All,
}

impl Controllers {
    fn accounts(self) -> impl Iterator<Item = &'static Account> {
        let projects = PROJECTS.iter();
        let chosen = projects.filter(move |project| self == Self::All || project.is_of_fleet);
        (chosen.flat_map(|project| project.controllers)).flat_map(|controller| controller.accounts)
    }

    /// Whether `user` is one of these controllers, wherever it is installed, for an object in
    /// `namespace`.
    pub fn include(self, user: &str, namespace: &str) -> bool {
        let written = service_account(user);
        self.accounts().any(|account| match *account {
            Account::Fixed(known) => user == known,
            Account::Movable(_, name) => written.is_some_and(|(_, written)| written == name),
            Account::Hosted(name) => written == Some((namespace, name)),
            Account::Glob(users) => written.is_some() && text::glob(users, user),
        })
    }

    /// Globs for the users that [`Self::include`] accepts in any namespace. No glob covers another.
    pub fn user_globs(self) -> BTreeSet<String> {
        let globs = self.accounts().filter_map(|account| match *account {
            Account::Fixed(users) | Account::Glob(users) => Some(users.to_owned()),
            Account::Movable(_, name) => Some(service_account_user("*", name)),
            Account::Hosted(_) => None,
        });
        let globs = BTreeSet::from_iter(globs);
        let is_covered =
            |glob: &String| (globs.iter()).any(|other| other != glob && text::glob(other, glob));
        let needed = globs.iter().filter(|glob| !is_covered(glob));
        needed.cloned().collect()
    }

    /// The names of the ServiceAccounts that [`Self::include`] accepts only in the object's own
    /// namespace.
    pub fn hosted_accounts(self) -> BTreeSet<&'static str> {
        let names = self.accounts().filter_map(|account| match *account {
            Account::Hosted(name) => Some(name),
            _ => None,
        });
        names.collect()
    }
}

/// The user name of a ServiceAccount.
pub fn service_account_user(namespace: &str, name: &str) -> String {
    format!("{SERVICE_ACCOUNT}{namespace}:{name}")
}

/// The namespace and the name of the ServiceAccount that a user is.
pub fn service_account(user: &str) -> Option<(&str, &str)> {
    user.strip_prefix(SERVICE_ACCOUNT)?.split_once(':')
}
