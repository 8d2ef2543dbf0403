//! `finalizer-stripped`: a person removes a provider's finalizer from a kind that has no gate.

use std::borrow::Cow;

use super::{removed_before_deletion, removed_for_move, removed_while_paused, unverified_remover};
use crate::admission::request::Request;
use crate::conditions::model::Alternative;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::CLUSTER;
use crate::policies::finalizer_guard::{message, slips};
use crate::policy::cel::{self, Cel};
use crate::policy::finding::{Action, Blame, Fault, Rule};
use crate::policy::settings::Common;
use crate::policy::world::{Lookup, LookupError, World};
use crate::upstream::cluster_api::{self, CLUSTER_LABEL, PAUSED_FIELD};
use crate::upstream::role::Role;
use crate::upstream::{aws, azure, deployers, finalizers};
use crate::value::json::Json;
use crate::value::text;

pub const RULE: Rule = Rule {
    id: "finalizer-stripped",
    default: Action::Deny,
    what: "A person or a deploy tool removes a provider's finalizer from a deleting object, of a kind that has no \
           preset of its own.",
    why: "The object vanishes, and with it the only record of cloud resources that still exist. \
          Providers report their progress each in its own way, so only the user is checked.",
    example: "`kubectl patch` empties the finalizers of a deleting GCPMachine.",
    fix: "Find out why its controller does not finish. To accept the leak, annotate the object \
          with `fleetwarden/waive=finalizer-guard`.",
};

/// The users as which EKS and AKS run controllers of their own, such as Karpenter.
const CLOUD_USERS: [&str; 3] = [aws::EKS_USERS, azure::AKS_USERS[0], azure::AKS_USERS[1]];

/// Judges the removal of a finalizer. `has_gate` is true for the finalizers that have a gate in the
/// settings, which are skipped.
pub fn check(
    request: &Request<'_>,
    has_gate: &dyn Fn(&str) -> bool,
    common: &Common,
    world: &dyn World,
) -> Option<Fault> {
    let (old, user) = (request.old.as_ref()?, request.user.as_ref()?);
    let (before, after) = (guarded(request, old), guarded(request, &request.object));
    let (finalizer, leaks) =
        (before.iter()).find(|entry| !after.contains(entry) && !has_gate(&entry.0))?;
    // A write that also adds a guarded finalizer is a rename, as Hetzner's and Nutanix's providers
    // have made.
    if after.iter().any(|entry| !before.contains(entry)) {
        return None;
    }
    let fault = |rule: &Rule, when: &str, fix: &str| {
        let finalizer = text::shorten(finalizer, 120);
        let cause = format!("Removing {finalizer} {when} may leak {leaks}.");
        rule.fault(cause, fix).at("metadata.finalizers")
    };
    let warning = |rule, when, alternative: Alternative| {
        fault(rule, when, alternative.fix.as_deref().unwrap_or_default())
    };
    let as_user = format!("as {}", text::shorten(&user.name, 120));

    let system = unverified_remover::ALTERNATIVE;
    let is_system = request.is_by(&system.users.0) && !request.is_by(&system.except_users.0);
    if (is_system || request.is_by(&CLOUD_USERS)) && !request.is_through_deploy_tool() {
        return None;
    }
    if cluster_api::is_moved(old) {
        return Some(warning(
            &removed_for_move::RULE,
            "for a move",
            removed_for_move::ALTERNATIVE,
        ));
    }
    if !old.is_terminating() {
        let alternative = removed_before_deletion::ALTERNATIVE;
        return Some(warning(
            &removed_before_deletion::RULE,
            "before deletion starts",
            alternative,
        ));
    }
    Some(match is_handed_over(request, old, world) {
        Err(unchecked) => *unchecked,
        Ok(true) => warning(
            &removed_while_paused::RULE,
            "while its Cluster is paused",
            removed_while_paused::ALTERNATIVE,
        ),
        // A denial would leave nobody a way out.
        _ if !slips::has_break_glass(common, RULE.id) => {
            fault(&RULE, &as_user, message::CLEAN_UP_FIX).blame(Blame::Passing)
        }
        _ if message::is_denied(RULE.id, RULE.default, request, common) => {
            let bypass_advice = message::bypass_advice(request, common);
            fault(
                &RULE,
                &as_user,
                &format!("Leave it to its controller. {bypass_advice}"),
            )
        }
        _ => fault(&RULE, &as_user, message::CLEAN_UP_FIX),
    })
}

/// CEL that is false only for the users that [`check`] takes for controllers, whatever the settings
/// are.
pub fn may_be_by_person() -> Cel {
    let system = unverified_remover::ALTERNATIVE;
    let is_tool = |manager| Cel::test(cel::matches_any(manager, deployers::FIELD_MANAGERS));
    let entries = |object| format!("{object}.metadata.?managedFields.orValue([])");
    let is_new = Cel::test(format!("!(entry in {})", entries("oldObject")));
    let is_new_tool = Cel::all([is_tool("entry.?manager.orValue('')"), is_new]);
    Cel::any([
        Cel::test(format!(
            "!{}",
            cel::matches_any(cel::USER, system.users.iter().chain(CLOUD_USERS))
        )),
        Cel::test(cel::matches_any(cel::USER, system.except_users.iter())),
        is_tool("request.?options.?fieldManager.orValue('')"),
        Cel::exists(&entries("object"), "entry", is_new_tool),
    ])
}

/// The object's guarded finalizers, each with what it keeps from leaking.
fn guarded<'a>(request: &Request<'_>, object: &Object<'a>) -> Vec<(Cow<'a, str>, &'static str)> {
    let names = object.metadata("finalizers").items().into_iter().flatten();
    let names = names.filter_map(|name| name.str().ok()?);
    let with_leaks = |name: Cow<'a, str>| {
        finalizers::leaks(&request.kind.group, &request.kind.name, &name).map(|leaks| (name, leaks))
    };
    names.filter_map(with_leaks).collect()
}

/// Whether the object is a part of a Cluster that is paused and deleting, as in the Azure
/// provider's migration.
fn is_handed_over(
    request: &Request<'_>,
    object: &Object<'_>,
    world: &dyn World,
) -> Result<bool, Box<Fault>> {
    let is_machine = Role::of(&request.kind.group, &request.kind.name) == Role::Machine;
    let Some(name) = object.label(CLUSTER_LABEL).filter(|_| !is_machine) else {
        return Ok(false);
    };
    let lookup = Lookup::list(
        CLUSTER.api_version(),
        CLUSTER.name,
        &["metadata", PAUSED_FIELD],
    );
    let (asked, reply) =
        (lookup.get(&object.namespace, &name)).ask_newest(CLUSTER.api_versions, world);
    let answer = reply.and_then(|reply| {
        let cluster = Object::parse(&reply)?;
        Ok(cluster.is_terminating() && cluster.field(PAUSED_FIELD, Json::bool)? == Some(true))
    });
    match answer {
        Err(LookupError::NotFound) => Ok(false),
        answer => answer.map_err(|error| Fault::lookup_failed(&asked, &error).into()),
    }
}
