//! The lists in a spec whose controller deletes the object of each entry that leaves them.

use std::{borrow::Cow, collections::BTreeSet};

use super::{links, mark::LABEL};
use crate::{
    admission::request::Request,
    kubernetes::{
        Object,
        kinds::{self, Kind, links::TOPOLOGY_POOLS, providers},
    },
    policy::cel::{self, Cel},
    value::json::Json,
};

pub struct List {
    /// The kinds that have it.
    holders: &'static [Kind],
    pub path: &'static str,
    pub of: Entries,
}

#[derive(Clone, Copy)]
pub enum Entries {
    Pools {
        kind: &'static Kind,
        /// The field of an entry that gives the pool's size.
        replicas: &'static str,
        /// The field of an entry that gives the pool's labels.
        labels: &'static str,
    },
    /// Whole objects of Azure Service Operator.
    AzureResources,
}

pub const LISTS: [List; 4] = [
    List {
        holders: &[kinds::CLUSTER],
        path: TOPOLOGY_POOLS[0],
        of: topology_pools(&kinds::MACHINE_DEPLOYMENT),
    },
    List {
        holders: &[kinds::CLUSTER],
        path: TOPOLOGY_POOLS[1],
        of: topology_pools(&kinds::MACHINE_POOL),
    },
    // Rancher, `provisioningv2/provisioningcluster/template.go`.
    List {
        holders: &[kinds::RANCHER_CLUSTER],
        path: "spec.rkeConfig.machinePools",
        of: Entries::Pools {
            kind: &kinds::MACHINE_DEPLOYMENT,
            replicas: "quantity",
            labels: "machineDeploymentLabels",
        },
    },
    // CAPZ, `controllers/resource_reconciler.go`.
    List {
        holders: &[
            kinds::AZURE_ASO_MANAGED_CLUSTER,
            kinds::AZURE_ASO_MANAGED_CONTROL_PLANE,
            kinds::AZURE_ASO_MANAGED_MACHINE_POOL,
        ],
        path: "spec.resources",
        of: Entries::AzureResources,
    },
];

const fn topology_pools(kind: &'static Kind) -> Entries {
    Entries::Pools {
        kind,
        replicas: "replicas",
        labels: "metadata.labels",
    }
}

/// An entry that an UPDATE takes out of its list.
pub struct Dropped<'a> {
    pub list: &'static List,
    /// A pool's name, or a resource's kind and name.
    pub name: String,
    /// The value that it gives our label.
    pub label: Option<Cow<'a, str>>,
    /// Whether it asks for no machine, or for Azure to be left alone.
    pub is_harmless: bool,
}

pub fn by<'a>(request: &Request<'a>) -> Vec<Dropped<'a>> {
    let mut dropped = Vec::new();
    let is_held = |list: &&List| list.holders.iter().any(|kind| request.kind.is(kind));
    for list in LISTS.iter().filter(is_held) {
        let kept = BTreeSet::from_iter(
            list.entries(&request.object)
                .map(|entry| list.name_of(entry)),
        );
        let stored = request.old.iter().flat_map(|old| list.entries(old));
        let gone = stored.filter(|entry| !kept.contains(&list.name_of(*entry)));
        dropped.extend(gone.map(|entry| list.read(entry)));
    }
    dropped
}

impl List {
    /// The fields that tell one entry from another.
    fn keys(&self) -> &'static [&'static str] {
        match self.of {
            Entries::Pools { .. } => &["name"],
            Entries::AzureResources => &["kind", "metadata.name"],
        }
    }

    fn entries<'a>(&self, holder: &Object<'a>) -> impl Iterator<Item = Json<'a>> + use<'a> {
        holder.field(self.path, Json::items).into_iter().flatten()
    }

    fn name_of(&self, entry: Json<'_>) -> String {
        let values = self
            .keys()
            .iter()
            .filter_map(|key| field(entry, key).str().ok()?);
        Vec::from_iter(values).join(" ")
    }

    fn read<'a>(&'static self, entry: Json<'a>) -> Dropped<'a> {
        let (labels, is_harmless) = match self.of {
            Entries::Pools {
                replicas, labels, ..
            } => (labels, field(entry, replicas).text() == "0"),
            Entries::AzureResources => {
                let object = Object::parse(entry.text());
                let is_kept = object.is_ok_and(|object| links::leaves_azure_alone(&object));
                ("metadata.labels", is_kept)
            }
        };
        Dropped {
            list: self,
            name: self.name_of(entry),
            label: field(entry, labels).read(LABEL, Json::str).ok().flatten(),
            is_harmless,
        }
    }

    /// Whether a webhook's rule for `watched`, which may be a whole group, takes its holders.
    pub fn is_watched_as(&self, watched: &Kind) -> bool {
        self.holders.iter().any(|holder| {
            holder == watched || (watched.name == providers::ANY && holder.group == watched.group)
        })
    }

    /// True of each UPDATE of `watched` for which [`by`] finds an entry of this list.
    pub fn drops_an_entry_in_cel(&self, watched: &Kind) -> Cel {
        let holders = self.holders.iter().map(|holder| holder.name);
        let is_holder = (watched.name == providers::ANY)
            .then(|| Cel::test(cel::is_one_of("request.kind.kind", holders)));
        let entries = |object| format!("{object}{}.orValue([])", cel::select(self.path));
        let is_same = self.keys().iter().map(|key| {
            let key = cel::select(key);
            Cel::test(format!("kept{key} == stored{key}"))
        });
        let is_gone = Cel::none(&entries("object"), "kept", Cel::all(is_same));
        let tests = [
            Cel::changes([self.path]),
            Cel::exists(&entries("oldObject"), "stored", is_gone),
        ];
        Cel::all(is_holder.into_iter().chain(tests))
    }
}

fn field<'a>(entry: Json<'a>, path: &str) -> Json<'a> {
    entry.at(path).unwrap_or_default()
}
