//! Objects that stand for a resource which the cloud has already. Its name is good, whatever the
//! limit is today.

use super::{Mapping, embedded, rule_id, rule_ids};
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::NAMESPACE;
use crate::policies::name_pattern::{built_in_rule_ids, format};
use crate::policy::finding::{Action, Fault};
use crate::policy::world::{Lookup, World};
use crate::upstream::cloud_operators::{self, CloudOperator, RECONCILE_POLICY, SKIP};

const EXTERNAL_NAME: &str = CloudOperator::Crossplane.name_field();
const HOW_TO_IMPORT: &str = " To import a resource that has this name, set spec.managementPolicies to [Observe] first, or exempt the object.";

/// Whether the object, whose name is in `field`, shows that it creates no resource.
pub fn is_certain(operator: CloudOperator, request: &Request<'_>, field: &str) -> bool {
    // In an UPDATE, the status speaks of the old name.
    let is_in_cloud = request.old.is_none() && operator.has_resource(&request.object);
    is_in_cloud || operator.imports(&request.object, field)
}

/// Drops or lowers the built-in rules' faults of an object that may be an import after all.
#[cold]
pub fn allow_for(request: &Request<'_>, world: &dyn World, faults: &mut Vec<Fault>) {
    let object = &request.object;
    let external_name = object.str_at(EXTERNAL_NAME);
    // A provider copies the object's own name there, which is no sign of an import.
    let is_legacy = |name: &str| name != object.name && was_once_allowed(request, name);
    let may_exist = cloud_operators::ack_adopts_or_creates(object)
        || external_name.as_deref().is_some_and(is_legacy);
    let mut namespace_skips = None;
    faults.retain_mut(|fault| {
        if !built_in_rule_ids().any(|id| id == fault.rule) {
            return true;
        }
        if external_name.is_some() && fault.field.as_deref() == Some(EXTERNAL_NAME) {
            fault.fix += HOW_TO_IMPORT;
        }
        let mut is_in_doubt = may_exist && rule_ids().any(|id| id == fault.rule);
        if takes_namespaces_policy(object, fault) {
            match namespace_skips.get_or_insert_with(|| skips(&object.namespace, world)) {
                Ok(true) => return false,
                Ok(false) => {}
                Err(_) => is_in_doubt = true,
            }
        }
        if is_in_doubt {
            fault.default = fault.default.min(Action::Warn);
        }
        true
    });
    if let Some(Err(failure)) = namespace_skips {
        faults.push(*failure);
    }
}

fn was_once_allowed(request: &Request<'_>, name: &str) -> bool {
    let found = Mapping::find(&request.kind.group, &request.kind.name);
    let found = found.filter(|(_, mapping)| mapping.kind.field() == EXTERNAL_NAME);
    let former = found.and_then(|(_, mapping)| mapping.limit.former);
    former.is_some_and(|limit| format::violations(&limit.requirements(), None, name).is_empty())
}

/// Whether the fault is in an object of Azure Service Operator that has no reconcile policy.
fn takes_namespaces_policy(object: &Object<'_>, fault: &Fault) -> bool {
    let field = fault.field.as_deref().unwrap_or_default();
    match embedded::item_of(object, field) {
        Some(item) => {
            let policy = format!("{item}.metadata.annotations[\"{RECONCILE_POLICY}\"]");
            object.str_at(&policy).is_none()
        }
        None => {
            fault.rule == rule_id(CloudOperator::AzureServiceOperator)
                && object.annotation(RECONCILE_POLICY).is_none()
        }
    }
}

/// Whether Azure Service Operator only observes the objects of this Namespace by default.
fn skips(namespace: &str, world: &dyn World) -> Result<bool, Box<Fault>> {
    if namespace.is_empty() {
        return Ok(false);
    }
    let lookup = Lookup::list(NAMESPACE.api_version(), NAMESPACE.name, &["metadata"]);
    let lookup = lookup.get("", namespace);
    let Some(reply) = lookup.get_newest(NAMESPACE.api_versions, world)? else {
        return Ok(false);
    };
    let namespace = Object::parse(&reply).map_err(|error| lookup.unreadable(error))?;
    Ok(namespace.annotation(RECONCILE_POLICY).as_deref() == Some(SKIP))
}
