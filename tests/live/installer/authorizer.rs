//! Asks the real authorizer, once it has seen every role and binding.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::rbac::API_VERSION;
use crate::rig::{Api, items, text, until};

/// Waits until aggregation has ended and the authorizer's caches hold every write so far.
pub fn settle(api: &Api) -> Result<()> {
    until("the aggregation controller", || aggregated(api))?;
    // Each kind's cache takes writes in order, so it is current once it has these last ones.
    for (kind, namespace) in [("ClusterRole", ""), ("Role", "kube-system")] {
        let user = format!("marker-{:x}", fastrand::u64(..));
        let metadata = json!({"name": user, "namespace": namespace});
        api.create(&json!({
            "apiVersion": API_VERSION, "kind": kind, "metadata": metadata,
            "rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}],
        }))?;
        api.create(&json!({
            "apiVersion": API_VERSION, "kind": format!("{kind}Binding"), "metadata": metadata,
            "roleRef": {"kind": kind, "name": user}, "subjects": [{"kind": "User", "name": user}],
        }))?;
        let access = json!({"verb": "get", "resource": "pods", "namespace": namespace});
        until("the authorizer", || {
            ensure!(
                review(api, &json!({"username": user}), &access)?,
                "{user} has no access"
            );
            Ok(())
        })?;
    }
    Ok(())
}

/// Fails unless each aggregated role has just the rules of the roles that it selects.
fn aggregated(api: &Api) -> Result<()> {
    let collection = api.collection(API_VERSION, "ClusterRole", "")?;
    let roles = api.list(API_VERSION, "ClusterRole")?;
    let rules = |role: &Value| {
        items(&role["rules"])
            .iter()
            .map(Value::to_string)
            .collect::<BTreeSet<_>>()
    };
    for role in roles
        .iter()
        .filter(|role| role["aggregationRule"].is_object())
    {
        let mut selected = Vec::new();
        for selector in items(&role["aggregationRule"]["clusterRoleSelectors"]) {
            selected.extend(api.select(&collection, selector)?);
        }
        let parts = roles.iter().filter(|candidate| {
            selected
                .iter()
                .any(|name| candidate["metadata"]["name"] == *name)
        });
        let wanted: BTreeSet<_> = parts.flat_map(rules).collect();
        ensure!(
            rules(role) == wanted,
            "{} is behind",
            role["metadata"]["name"]
        );
    }
    Ok(())
}

/// The user's name and groups, as the API server has them.
pub fn identity(api: &Api, user: &str) -> Result<Value> {
    let review = json!({"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"});
    Ok(api.impersonating(user).create(&review)?["status"]["userInfo"].take())
}

/// Which of `create` and `patch` a SubjectAccessReview refuses. A dry run as that user confirms
/// that each review asked what the request itself would.
pub fn refused(api: &Api, identity: &Value, object: &Value) -> Result<Vec<&'static str>> {
    let (api_version, kind) = (text(&object["apiVersion"]), text(&object["kind"]));
    let [name, namespace] = ["name", "namespace"].map(|key| text(&object["metadata"][key]));
    let resource = api.resource(api_version, kind)?.unwrap_or_default();
    let group = api_version.split_once('/').map_or("", |(group, _)| group);
    let within = if kind == "Namespace" { name } else { namespace };
    let mut refused = Vec::new();
    for (verb, method, path, name, namespace) in [
        (
            "create",
            Method::POST,
            api.collection(api_version, kind, namespace)?,
            "",
            namespace,
        ),
        ("patch", Method::PATCH, api.path_of(object)?, name, within),
    ] {
        let access = json!({
            "verb": verb, "group": group, "resource": resource["name"], "name": name, "namespace": namespace,
        });
        let allowed = review(api, identity, &access)?;
        let user = api.impersonating(text(&identity["username"]));
        let reply = user.send(method, &format!("{path}?dryRun=All"), Some(object))?;
        ensure!(
            allowed == (reply.code != 403),
            "a review of {access} says {allowed}, but: {}",
            reply.body
        );
        refused.extend((!allowed).then_some(verb));
    }
    Ok(refused)
}

fn review(api: &Api, identity: &Value, access: &Value) -> Result<bool> {
    let answer = api.create(&json!({
        "apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview",
        "spec": {"user": identity["username"], "groups": identity["groups"], "resourceAttributes": access},
    }))?;
    Ok(answer["status"]["allowed"] == true)
}
