//! Checks that a mark really protects its object, with dry runs of deletions.

use fleetwarden_manifests::object::text;
use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{NAMESPACE, POLICY_SERVER};
use serde_json::json;

use super::{Observation, Server, grants};
use crate::installed::Installed;
use crate::protected::{Installation, Survey};
use crate::rollout::Refusal;
use crate::{Discovery, Unread};

/// The Namespaces whose deletion the API server refuses before it calls any policy.
const IMMORTAL_NAMESPACES: [&str; 3] = ["default", "kube-public", "kube-system"];

/// The component that must refuse a deletion.
#[derive(Clone, Copy, PartialEq)]
enum Guard {
    ApiServer,
    Module,
}

pub(super) fn refusals(
    server: &impl Server,
    discovery: &Discovery,
    now: Timestamp,
) -> Result<Observation, Unread> {
    let installation = Installation::read(server)?;
    let Survey { overview, unread } = installation.survey(server, now)?;
    let is_deletable = |needed: &&ObjectId| {
        needed.kind != NAMESPACE.name || !IMMORTAL_NAMESPACES.contains(&&*needed.name)
    };
    let marked = overview
        .protected
        .iter()
        .filter(|entry| entry.holds_in_outage);
    let marked = marked.map(|entry| &entry.object).find(is_deletable);
    // A Namespace sorts last, and takes fewer rights to delete than a CRD.
    let holder = overview.unguarded.iter().rfind(is_deletable);
    let probes = [
        marked.map(|marked| (Guard::ApiServer, marked)),
        holder.map(|holder| (Guard::Module, holder)),
    ];
    let ineffective_marks = overview.unprotected.iter().filter_map(|entry| {
        Some(format!(
            "{} can be deleted: {}.",
            entry.object,
            entry.despite_mark.as_ref()?
        ))
    });
    let weaknesses = overview
        .protected
        .iter()
        .filter_map(|entry| entry.weakness.clone());
    let (mut faults, mut seen) = (
        Vec::from_iter(ineffective_marks.chain(weaknesses)),
        Vec::new(),
    );
    for (guard, object) in probes.into_iter().flatten() {
        match probe(server, discovery, guard, object)? {
            Ok(refusal) => seen.push(refusal),
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() && seen.is_empty() {
        if let Some(unread) = unread.into_iter().next() {
            return Err(unread);
        }
        seen.push("Nothing is protected, so no deletion was tried.".into());
    }
    let why = installation
        .not_enforced
        .map(|why| format!("It is so because {why}. "));
    Ok(Observation {
        faults,
        summary: seen.join(" "),
        fix: why.unwrap_or_default()
            + "Check that the chart's ValidatingAdmissionPolicy is bound, that policy-server is ready, and that no exemption names you.",
    })
}

/// Makes a dry run of a deletion. The inner result describes the refusal by `guard`, or else the
/// fault.
fn probe(
    server: &impl Server,
    discovery: &Discovery,
    guard: Guard,
    object: &ObjectId,
) -> Result<Result<String, String>, Unread> {
    let resource = discovery.find(&object.group, &object.kind);
    let resource = resource.ok_or_else(|| Unread::new(&object.kind, "it is not served"))?;
    let query = resource
        .all()
        .within(Some(&object.namespace))
        .named(&object.name);
    let reply = server.dry_run_deletion(&query)?;
    let message = text(&reply.body, "/message");
    Ok(match (Refusal::in_message(message), guard) {
        _ if reply.is_accepted => Err(format!("The deletion of {object} would go through.")),
        (Some(refusal), Guard::ApiServer) if refusal.is_by_api_server => {
            Ok(format!("The API server refused the deletion of {object}."))
        }
        (Some(_), Guard::ApiServer) => Err(format!(
            "Only policy-server refused the deletion of {object}, so it can be deleted in an outage."
        )),
        (Some(refusal), Guard::Module) => Ok(format!(
            "{} refused the deletion of {object}.",
            refusal.policy
        )),
        (None, _) => return Err(query.unread(message)),
    })
}

/// A note for a policy whose server may let a first deletion go unchecked.
pub(super) fn risk_of_hanging(server: &impl Server, installed: &Installed) -> Option<String> {
    let name = installed.server();
    let object = grants::get_by_name(server, &POLICY_SERVER, name).ok()??;
    let one_thread = json!({"name": "TOKIO_WORKER_THREADS", "value": "1"});
    let is_set =
        (object["spec"]["env"].as_array()).is_some_and(|variables| variables.contains(&one_thread));
    (!is_set).then(|| {
        format!("PolicyServer {name} lacks TOKIO_WORKER_THREADS=1, without which policy-server 1.36 lets some deletions go unchecked")
    })
}
