//! What only the cluster tells of a new object: which Cluster it belongs to, which objects belong
//! to it, and whether another object has its derived name. In files, [`survey`](super::survey) finds the same.

use super::derive::View;
use super::fields::Fields;
use super::rule::NameRule;
use super::standing::Standing;
use super::survey::references;
use super::{registration, report};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::CLUSTER;
use crate::policy::finding::{Action, Fault};
use crate::policy::world::{Lookup, LookupError, World};
use crate::upstream::cluster_api::CLUSTER_PARTS;

type Answer<T> = Result<T, Box<Fault>>;

/// Whether the Cluster of the object's own name refers to it, which makes a guess certain.
pub fn belongs_to_namesake(request: &Request<'_>, world: &dyn World) -> Answer<bool> {
    let object = &request.object;
    let lookup = Lookup::list(CLUSTER.api_version(), CLUSTER.name, &CLUSTER_PARTS);
    let lookup = lookup.get(&object.namespace, &object.name);
    let Some(reply) = lookup.get_newest(CLUSTER.api_versions, world)? else {
        return Ok(false);
    };
    let cluster = Object::parse(&reply).map_err(|error| lookup.unreadable(error))?;
    let own = [&object.namespace, &request.kind.name, &object.name].map(|it| it.to_string());
    Ok(references(&cluster).any(|it| it == own))
}

/// The faults that `judge` finds in an object that a Cluster refers to, if it exists and has a name
/// that a preset derives from the Cluster's.
pub fn part(
    [namespace, kind, name]: &[String; 3],
    world: &dyn World,
    judge: impl Fn(&Object<'_>) -> Vec<Fault>,
) -> Vec<Fault> {
    let Some(kind) = registration::cluster_parts().find(|it| it.name == kind) else {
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

/// The fault, if another object of the kind comes to the same name under a `unique` rule. Of two
/// that exist, an audit reports the younger.
pub fn collision(
    rule: &NameRule,
    request: &Request<'_>,
    world: &dyn World,
    user: Option<&str>,
) -> Answer<Option<Fault>> {
    let (kind, object) = (&request.kind, &request.object);
    let api_version = format!("{}/{}", kind.group, kind.version);
    let list = Lookup::list(&api_version, &kind.name, &["metadata"]);
    let failed = |error: LookupError| Box::new(Fault::lookup_failed(&list, &error));
    let reply = list.list_if_allowed(world, user)?;
    let others = Object::parse_list(&reply, None).map_err(|error| failed(error.into()))?;

    let own = names(rule, request, object);
    let is_rival = |other: &&Object<'_>| {
        (&other.namespace, &other.name) != (&object.namespace, &object.name)
            && !(other.is_terminating() && request.is_end_state())
            && (!request.is_end_state() || seniority(other) < seniority(object))
            && names(rule, request, other)
                .iter()
                .any(|name| own.contains(name))
    };
    let Some(holder) = others
        .iter()
        .filter(is_rival)
        .min_by_key(|it| it.is_terminating())
    else {
        return Ok(None);
    };
    // The list may still hold one that has just gone.
    match world.look_up(&list.get(&holder.namespace, &holder.name)) {
        Ok(_) => {}
        Err(LookupError::NotFound) => return Ok(None),
        Err(error) => return Err(failed(error)),
    }
    let mut fault = None;
    View::of(&Fields::new(object, kind, None)).names(rule, &mut |name| {
        fault = name
            .ok()
            .map(|name| report::taken(rule, name, &kind.name, holder, Standing::of(request)));
    });
    if let Some(fault) = fault.as_mut().filter(|_| holder.is_terminating()) {
        // It may be this object's own predecessor, and will be gone.
        fault.default = fault.default.min(Action::Warn);
        fault.fix = "That one is being deleted: wait until it is gone.".into();
        fault.fix_if_deployed = None;
    }
    Ok(fault)
}

fn names(rule: &NameRule, request: &Request<'_>, object: &Object<'_>) -> Vec<String> {
    let mut names = Vec::new();
    View::of(&Fields::new(object, &request.kind, None)).names(rule, &mut |name| {
        names.extend(name.map(|name| name.text.to_owned()));
    });
    names
}

/// The API server writes every time in one form, so their texts sort as they do.
fn seniority<'a>(object: &'a Object<'_>) -> [&'a str; 3] {
    let created = object.at("metadata.creationTimestamp").unwrap_or_default();
    [created.text(), &object.namespace, &object.name]
}
