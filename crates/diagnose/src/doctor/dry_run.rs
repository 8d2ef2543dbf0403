//! Checks that the API server really calls the policies, with a dry run of a bad object for each.

use fleetwarden_check::{Clock, Cluster, OfflineWorld};
use fleetwarden_manifests::object::text;
use fleetwarden_rules::kubernetes::kinds::{Kind, POD_DISRUPTION_BUDGET, STATEFUL_SET};
use fleetwarden_rules::{PolicyName, Timestamp};
use serde_json::{Value, json};

use super::{Observation, Server};
use crate::installed::{Installed, RolloutStage};
use crate::rollout::WEBHOOK_SUFFIX;
use crate::{Query, Unread};

const NAME: &str = "fleetwarden-doctor";

/// A bad object for each policy that judges creations. The others judge updates and deletions,
/// which need a stored object.
fn probes() -> [(PolicyName, &'static Kind, Value); 2] {
    let labels = json!({"app": NAME});
    let pods = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "none", "image": "none"}]}});
    let too_long = json!({
        "metadata": {"name": format!("{NAME:x<60}")},
        "spec": {"replicas": 0, "selector": {"matchLabels": labels}, "template": pods},
    });
    let blocking = json!({
        "metadata": {"name": NAME},
        "spec": {"maxUnavailable": 0, "unhealthyPodEvictionPolicy": "AlwaysAllow", "selector": {"matchLabels": labels}},
    });
    [
        (PolicyName::NamePattern, &STATEFUL_SET, too_long),
        (PolicyName::HaPdb, &POD_DISRUPTION_BUDGET, blocking),
    ]
}

pub(super) fn refusals(
    server: &impl Server,
    policies: &[Installed],
    namespace: &str,
    now: Timestamp,
) -> Result<Observation, Unread> {
    let (mut faults, mut seen) = (Vec::new(), Vec::new());
    for (policy, kind, mut object) in probes() {
        let head = json!({"apiVersion": kind.api_version(), "kind": kind.name, "metadata": {"namespace": namespace}});
        json_patch::merge(&mut object, &head);
        let installed = policies.iter().find(|installed| installed.policy == policy);
        let Some((installed, rule)) = installed
            .and_then(|installed| Some((installed, broken_rule(installed, &object, now)?)))
        else {
            continue;
        };
        let query = Query::all(kind).within(Some(namespace));
        let reply = server.dry_run(&query, &object)?;
        let (mark, message) = (format!("[{rule}]"), text(&reply.body, "/message"));
        let what = format!("a bad {} in {namespace}", kind.name);
        if !reply.is_accepted && message.contains(&mark) {
            seen.push(format!("{policy} refused {what}."));
        } else if reply.warnings.iter().any(|warning| warning.contains(&mark)) {
            seen.push(format!("{policy} warned of {what}."));
        } else if !reply.is_accepted && !message.contains(WEBHOOK_SUFFIX) {
            return Err(query.unread(message));
        } else if !reply.is_accepted {
            faults.push(format!("{policy} did not check {what}: {message}"));
        } else if installed.stage() == RolloutStage::Monitor {
            faults.push(format!("{policy} let {what} pass in silence: it is at `monitor`, where only policy-server's log shows a denial."));
        } else {
            faults.push(format!("{policy} let {what} pass in silence."));
        }
    }
    if faults.is_empty() && seen.is_empty() {
        return Err(Unread::new(
            "a verdict",
            format!(
                "no rule of name-pattern or ha-pdb that a dry run can break is on in {namespace}"
            ),
        ));
    }
    Ok(Observation {
        faults,
        summary: seen.join(" "),
        fix: "Check that policy-server is ready and reachable, that the stage is `warn` or `enforce`, and that the namespace is not in `excludedNamespaces` or `systemNamespaces`, or Kubewarden's own.".into(),
    })
}

/// The rule that the object breaks under the installed settings.
fn broken_rule(installed: &Installed, object: &Value, now: Timestamp) -> Option<String> {
    let world = OfflineWorld {
        cluster: &Cluster::default(),
        clock: Clock::Present(now),
    };
    let findings = installed
        .configured()
        .ok()?
        .survey(&[&object.to_string()], &world);
    let mut rules = findings
        .into_iter()
        .flatten()
        .map(|finding| finding.rule.into_owned());
    rules.find(|rule| rule != "selects-nothing")
}
