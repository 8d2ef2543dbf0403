//! The finalizers of all projects, and what leaks when one is removed by hand.

use std::borrow::Cow;

use super::{cluster_api, controller_manager};
use crate::kubernetes::kinds::{self, Kind};
use crate::kubernetes::{Object, ObjectId};
use crate::value::json::Json;
use crate::value::text;

/// A finalizer on one kind.
pub(crate) struct Finalizer {
    pub kind: &'static Kind,
    pub name: &'static str,
    /// What leaks if the finalizer is removed before its controller is done.
    pub leaks: &'static str,
}

/// Every finalizer that is known by name.
pub(crate) fn all() -> impl Iterator<Item = &'static Finalizer> {
    super::all(|project| project.finalizers)
}

/// What may leak when a finalizer is removed by hand from an object of this kind, if that is known.
pub fn leaks(group: &str, kind: &str, finalizer: &str) -> Option<&'static str> {
    if let Some(known) = all().find(|known| known.kind.is(group, kind) && known.name == finalizer) {
        return Some(known.leaks);
    }
    cluster_api::is_provider_finalizer(group, finalizer).then(|| {
        let mut rows = super::all(|project| project.leaks).chain(&cluster_api::LEAKS_BY_CONTRACT);
        let row = rows.find(|(kinds, _)| text::glob(kinds, kind));
        row.map_or("what its provider has made", |(_, leaks)| leaks)
    })
}

/// The finalizers that hold an object, with those that a Namespace has in its spec.
pub fn of<'a>(id: &ObjectId, object: &Object<'a>) -> Vec<Cow<'a, str>> {
    let in_spec = (id.is(&kinds::NAMESPACE))
        .then(|| object.at(controller_manager::NAMESPACE_FINALIZERS).ok())
        .flatten();
    let lists = [object.metadata("finalizers")].into_iter().chain(in_spec);
    let entries = lists.flat_map(Json::items).flatten();
    entries.filter_map(|entry| entry.str().ok()?).collect()
}
