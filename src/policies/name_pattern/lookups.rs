//! Look-ups for a new object: which Cluster it belongs to, which objects belong to it, and whether
//! another object has its derived name. In files, [`survey`](super::survey) finds the same.

use super::derive::ObjectView;
use super::fields::ObjectFields;
use super::object_state::ObjectState;
use super::rule::NameRule;
use super::survey::references;
use super::{registration, report};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::CLUSTER;
use crate::policy::finding::{Action, Fault};
use crate::policy::world::{Lookup, LookupError, World};
use crate::upstream::cluster_api::CLUSTER_PARTS;

pub type LookupResult<T> = Result<T, Box<Fault>>;

/// Whether a Cluster with the object's own name refers to the object, which confirms the guess of
/// the Cluster's name.
pub fn belongs_to_cluster_of_same_name(
    request: &Request<'_>,
    world: &dyn World,
) -> LookupResult<bool> {
    let object = &request.object;
    let lookup = Lookup::list(CLUSTER.api_version(), CLUSTER.name, &CLUSTER_PARTS);
    let lookup = lookup.get(&object.namespace, &object.name);
    let Some(reply) = lookup.get_newest(CLUSTER.api_versions, world)? else {
        return Ok(false);
    };
    let cluster = Object::parse(&reply).map_err(|error| lookup.unreadable(error))?;
    let own = [&object.namespace, &request.kind.name, &object.name].map(|part| part.to_string());
    Ok(references(&cluster).any(|reference| reference == own))
}

/// The faults that `judge` finds in an object that a Cluster refers to, if it exists and has a name
/// that a preset derives from the Cluster's.
pub fn part(
    [namespace, kind, name]: &[String; 3],
    world: &dyn World,
    judge: impl Fn(&Object<'_>) -> Vec<Fault>,
) -> Vec<Fault> {
    let Some(kind) = registration::cluster_parts().find(|part| part.name == kind) else {
        return Vec::new();
    };
    let masks = ["apiVersion", "kind", "metadata", "spec"];
    let lookup = Lookup::list(kind.api_version(), kind.name, &masks).get(namespace, name);
    match world
        .look_up(&lookup)
        .and_then(|reply| Ok(judge(&Object::parse(&reply)?)))
    {
        Ok(faults) => faults,
        Err(LookupError::NotFound | LookupError::UnknownKind) => Vec::new(),
        Err(error) => vec![Fault::lookup_failed(&lookup, &error)],
    }
}

/// The fault, if another object of the kind derives the same name under a `unique` rule. If both
/// exist, an audit reports the newer one.
pub fn collision(
    rule: &NameRule,
    request: &Request<'_>,
    world: &dyn World,
    user: Option<&str>,
) -> LookupResult<Option<Fault>> {
    let (kind, object) = (&request.kind, &request.object);
    let api_version = format!("{}/{}", kind.group, kind.version);
    let list = Lookup::list(&api_version, &kind.name, &["metadata"]);
    let reply = list.list_if_allowed(world, user)?;
    let others = Object::parse_list(&reply, None).map_err(|error| list.unreadable(error))?;

    let own = names(rule, request, object);
    let collides = |other: &&Object<'_>| {
        (&other.namespace, &other.name) != (&object.namespace, &object.name)
            && !(other.is_terminating() && request.is_end_state())
            && (!request.is_end_state() || creation_order(other) < creation_order(object))
            && names(rule, request, other)
                .iter()
                .any(|name| own.contains(name))
    };
    let Some(holder) = others
        .iter()
        .filter(collides)
        .min_by_key(|holder| holder.is_terminating())
    else {
        return Ok(None);
    };
    // The cached list may still hold an object that was just deleted.
    match world.look_up(&list.get(&holder.namespace, &holder.name)) {
        Ok(_) => {}
        Err(LookupError::NotFound) => return Ok(None),
        Err(error) => return Err(Fault::lookup_failed(&list, &error).into()),
    }
    let mut fault = None;
    ObjectView::of(&ObjectFields::new(object, kind, None)).names(rule, &mut |name| {
        fault = name
            .ok()
            .map(|name| report::taken(rule, name, &kind.name, holder, ObjectState::of(request)));
    });
    if let Some(fault) = fault.as_mut().filter(|_| holder.is_terminating()) {
        // The holder may be this object's predecessor, and will soon be gone.
        fault.default = fault.default.min(Action::Warn);
        fault.fix = "That one is being deleted: wait until it is gone.".into();
        fault.fix_if_deployed = None;
    }
    Ok(fault)
}

fn names(rule: &NameRule, request: &Request<'_>, object: &Object<'_>) -> Vec<String> {
    let mut names = Vec::new();
    ObjectView::of(&ObjectFields::new(object, &request.kind, None)).names(rule, &mut |name| {
        names.extend(name.map(|name| name.text.to_owned()));
    });
    names
}

/// A key that sorts older objects first, and those that were never created last.
pub fn creation_order<'a>(object: &'a Object<'_>) -> (bool, Option<&'a str>, &'a str, &'a str) {
    let created = creation_time(object);
    (created.is_none(), created, &object.namespace, &object.name)
}

/// The API server writes every timestamp in one format, so their texts sort in time order.
pub fn creation_time<'a>(object: &Object<'a>) -> Option<&'a str> {
    let created = object.metadata("creationTimestamp");
    (!created.is_null()).then(|| created.text())
}
