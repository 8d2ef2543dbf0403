//! Requests and recorded look-ups, in the form that `kwctl run` takes.

mod session;
mod trim;

use fleetwarden_manifests::object::text;
use fleetwarden_manifests::{Inputs, request};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::plural;
use fleetwarden_rules::{Configured, PolicyName, Registration, World};
use serde_json::{Value, json};

use self::session::SessionRecorder;
use crate::judge::cluster_of;
use crate::world::{ListCache, OfflineWorld};
use crate::{Clock, Config};

/// What kwctl needs to evaluate one request with one policy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The policy.
    pub policy: PolicyName,
    /// The object that the request is about.
    pub object: ObjectId,
    /// Whether kwctl needs `--raw`.
    pub raw: bool,
    /// The request, as JSON.
    pub request: String,
    /// The settings as JSON, unless they are the presets.
    pub settings: Option<String>,
    /// The look-ups and their answers as a session file, if the policy makes any.
    pub session: Option<String>,
}

/// The most workloads and budgets in a namespace. Each replay records them all, so this many take
/// about 30 MB.
const MAX_NAMESPACE_SIZE: usize = 400;

/// Fails if the replays of this input would take too much disk space.
pub fn check_size(inputs: &Inputs) -> Result<(), String> {
    let cluster = cluster_of(&inputs.applied().manifests);
    let requests = if inputs.has_named_writes {
        inputs.requests.len()
    } else {
        usize::MAX
    };
    let too_large =
        |size: usize| size.min(requests).saturating_mul(size) > MAX_NAMESPACE_SIZE.pow(2);
    match cluster
        .listed_by_namespace()
        .into_iter()
        .find(|(_, size)| too_large(*size))
    {
        Some((namespace, size)) => Err(format!(
            "namespace {namespace} has {size} workloads and budgets, over the limit of {MAX_NAMESPACE_SIZE}: each replay would record them all. Give it fewer, or use `fleetwarden check`"
        )),
        None => Ok(()),
    }
}

/// Gives `each` a replay for every object or request, and every policy that applies to it.
///
/// A plain object becomes the request of an audit scan, which also judges an end state.
pub fn replays<E>(
    inputs: &Inputs,
    config: &Config,
    clock: Clock,
    mut each: impl FnMut(Replay) -> Result<(), E>,
) -> Result<(), E> {
    let mut manifests = inputs.applied().manifests;
    manifests.retain(|manifest| manifest.cluster.is_none());
    let cluster = &cluster_of(&manifests);
    let audits = (manifests.iter().filter(|_| !inputs.has_named_writes))
        .filter_map(|manifest| serde_json::from_str(&manifest.json).ok())
        .map(|object| request::for_audit(&object));
    let registrations: Vec<_> = config
        .policies()
        .map(|policy| policy.name().registration())
        .collect();
    let (world, lists) = (OfflineWorld { cluster, clock }, ListCache::default());
    for request in audits.chain(inputs.requests.iter().map(|recorded| recorded.request())) {
        for ((policy, settings), registration) in config.entries.iter().zip(&registrations) {
            let world = lists.world(&world, policy.name(), &request);
            replay(policy, settings, registration, &request, &world).map_or(Ok(()), &mut each)?;
        }
    }
    Ok(())
}

fn replay(
    policy: &Configured,
    settings: &str,
    registration: &Registration,
    request: &Value,
    world: &dyn World,
) -> Option<Replay> {
    let raw = request::is_report(request);
    if raw != policy.name().is_raw() {
        return None;
    }
    let judge = |request: &Value| {
        let recorder = SessionRecorder::new(world);
        let verdict = policy.admit(&request.to_string(), &recorder);
        let findings = verdict.map(|verdict| verdict.findings().to_vec());
        (findings, recorder.finish())
    };
    let outcome = judge(request);
    let object = request::subject(request);
    let is_named = settings.contains(&object.kind);
    let settings = Some(without_lookup_user(settings)).filter(|settings| settings != "{}");
    let silent = outcome == (Ok(Vec::new()), None);
    // Settings may add rules for any kind, also by a glob.
    let may_apply = is_named || (settings.is_some() && object.kind != "Secret");
    if !raw && silent && !may_apply && !is_watched(registration, request) {
        return None;
    }
    let request = &trim::request(request, |trimmed| judge(trimmed) == outcome);
    let session = outcome.1;
    let review =
        json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    Some(Replay {
        policy: policy.name(),
        object,
        raw,
        request: format!("{:#}\n", if raw { request } else { &review }),
        settings,
        session,
    })
}

/// Whether a webhook's rules would send the policy this request, in some API version.
fn is_watched(registration: &Registration, request: &Value) -> bool {
    let resource = match text(request, "/subResource") {
        "" => plural(text(request, "/kind/kind")),
        part => format!("{}/{part}", text(request, "/resource/resource")),
    };
    let names_object = text(request, "/subResource").is_empty()
        && matches!(text(request, "/operation"), "CREATE" | "UPDATE");
    let (group, kind) = (text(request, "/kind/group"), text(request, "/kind/kind"));
    if names_object && registration.has_optional(group, kind) {
        return true;
    }
    registration.watches.iter().any(|watch| {
        watch.kind.group == text(request, "/resource/group")
            && watch.resource() == resource
            && watch.operation.to_string() == text(request, "/operation")
    })
}

/// With `lookupUser` a module would ask for an access review, which no session holds.
fn without_lookup_user(settings: &str) -> String {
    let mut map: serde_json::Map<String, Value> =
        serde_json::from_str(settings).unwrap_or_default();
    match map.remove("lookupUser") {
        Some(_) => Value::Object(map).to_string(),
        None => settings.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use fleetwarden_manifests::request::{for_audit, for_scale};

    use super::*;

    #[test]
    fn a_watch_goes_by_group_resource_and_subresource() {
        let object = |api_version, kind| json!({"apiVersion": api_version, "kind": kind});
        let is_sent = |request| is_watched(&PolicyName::HaPdb.registration(), &request);
        assert!(is_sent(for_audit(&object("apps/v1", "Deployment"))));
        assert!(is_sent(for_scale(
            &object("apps/v1", "Deployment"),
            &1.into()
        )));
        assert!(!is_sent(for_audit(&object("other.test/v1", "Deployment"))));
        assert!(!is_sent(for_scale(
            &object("apps/v1", "ReplicaSet"),
            &1.into()
        )));
    }
}
