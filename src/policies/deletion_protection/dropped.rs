//! The entries that an UPDATE drops from a [`ManagedList`], whose controller then deletes their objects.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::mark::LABEL;
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::{ANY, Kind};
use crate::policy::cel::{self, Cel};
use crate::upstream::azure;
use crate::upstream::links::{Entries, ManagedList};
use crate::value::json::Json;

/// An entry that an UPDATE takes out of its list.
pub struct DroppedEntry<'a> {
    pub list: &'static ManagedList,
    /// A pool's name, or a resource's kind and name.
    pub name: String,
    /// The value that it gives our label.
    pub label: Option<Cow<'a, str>>,
    /// Whether it has 0 replicas, or tells the operator to keep the resource in Azure.
    pub is_harmless: bool,
}

pub fn entries_dropped_by<'a>(request: &Request<'a>) -> Vec<DroppedEntry<'a>> {
    let mut dropped = Vec::new();
    let is_held = |list: &&ManagedList| list.holders.iter().any(|kind| request.kind.is(kind));
    for list in ManagedList::all().filter(is_held) {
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

impl ManagedList {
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

    fn read<'a>(&'static self, entry: Json<'a>) -> DroppedEntry<'a> {
        let (labels, is_harmless) = match self.of {
            Entries::Pools {
                replicas, labels, ..
            } => (labels, field(entry, replicas).text() == "0"),
            Entries::AzureResources => {
                let object = Object::parse(entry.text());
                let is_kept = object.is_ok_and(|object| azure::keeps_resource(&object));
                ("metadata.labels", is_kept)
            }
        };
        DroppedEntry {
            list: self,
            name: self.name_of(entry),
            label: field(entry, labels).read(LABEL, Json::str).ok().flatten(),
            is_harmless,
        }
    }

    /// Whether a webhook rule for `watched`, which may be a whole group, matches a kind that has
    /// this list.
    pub fn is_watched_as(&self, watched: &Kind) -> bool {
        self.holders.iter().any(|holder| {
            holder == watched || (watched.name == ANY && holder.group == watched.group)
        })
    }

    /// CEL that is true for each UPDATE of `watched` in which [`entries_dropped_by`] finds an entry
    /// of this list.
    pub fn drops_an_entry_in_cel(&self, watched: &Kind) -> Cel {
        let holders = self.holders.iter().map(|holder| holder.name);
        let is_holder =
            (watched.name == ANY).then(|| Cel::test(cel::is_one_of("request.kind.kind", holders)));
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
