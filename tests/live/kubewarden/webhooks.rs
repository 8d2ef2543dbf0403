//! What Kubewarden's controller makes of ClusterAdmissionPolicies: webhooks, and a policies.yml.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use ureq::http::Method;

use super::NAMESPACE;
use crate::rig::{Api, ControlPlane, free_address, items, text, until};

const CONFIGURATION: &str =
    "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/kubewarden";

pub fn id(policy: &Value) -> String {
    format!("clusterwide-{}", text(&policy["metadata"]["name"]))
}

/// The policy's entry in a policies.yml.
pub fn entry(policy: &Value) -> Value {
    let spec = &policy["spec"];
    json!({
        "module": spec["module"],
        "settings": spec["settings"],
        "policyMode": spec["mode"].as_str().unwrap_or("protect"),
        "timeoutEvalSeconds": spec["timeoutEvalSeconds"],
        "contextAwareResources": items(&spec["contextAwareResources"]),
        "hostCapabilities": ["*"],
    })
}

/// Replaces the tests' webhooks with one for each policy at its server's address, and returns once
/// the API server calls them.
pub fn register(plane: &ControlPlane, policies: &[(&Value, SocketAddr)]) -> Result<()> {
    let webhook =
        |name: &str, spec: &Value, address| webhook(name, spec, address, &plane.certificate.pem);
    let mut webhooks: Vec<_> = policies
        .iter()
        .map(|&(policy, server)| webhook(&id(policy), &policy["spec"], server))
        .collect();

    // Nothing listens for this webhook, so it refuses every PodTemplate as soon as it is in force.
    let nowhere = free_address()?;
    let marker = format!("marker-{}", nowhere.port());
    let rule = json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": ["podtemplates"], "operations": ["CREATE"]});
    webhooks.push(webhook(
        &marker,
        &json!({"rules": [rule], "failurePolicy": "Fail"}),
        nowhere,
    ));

    let api = &plane.api;
    api.send(Method::DELETE, CONFIGURATION, None)?;
    api.create(&json!({
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration",
        "metadata": {"name": "kubewarden"}, "webhooks": webhooks,
    }))?;
    let containers = json!([{"name": "main", "image": "registry.example/app"}]);
    let probe =
        json!({"metadata": {"name": "probe"}, "template": {"spec": {"containers": containers}}});
    until("the webhooks to be in force", || {
        let path = "/api/v1/namespaces/default/podtemplates?dryRun=All";
        let reply = api.send(Method::POST, path, Some(&probe))?;
        ensure!(reply.body.contains(&marker), "{}", reply.body);
        Ok(())
    })
}

fn webhook(name: &str, spec: &Value, server: SocketAddr, certificate: &str) -> Value {
    // The controller leaves out its own namespace, and loses `matchLabels` as it does.
    let mut namespaces = items(&spec["namespaceSelector"]["matchExpressions"]).to_vec();
    namespaces.push(
        json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": [NAMESPACE]}),
    );
    let mut webhook = json!({
        "name": format!("{name}.kubewarden.admission"),
        "clientConfig": {
            "url": format!("https://{server}/validate/{name}"),
            "caBundle": BASE64_STANDARD.encode(certificate),
        },
        "namespaceSelector": {"matchExpressions": namespaces},
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
    });
    for key in [
        "rules",
        "failurePolicy",
        "matchPolicy",
        "matchConditions",
        "objectSelector",
        "timeoutSeconds",
    ] {
        webhook[key] = spec[key].clone();
    }
    webhook
}

/// The API server's count of writes that went unjudged because a webhook or one of its conditions
/// failed, by webhook.
pub fn failures(api: &Api) -> Result<Vec<String>> {
    let mut lines = counters(api, "webhook_fail_open_count")?;
    lines.extend(counters(api, "match_condition_evaluation_errors_total")?);
    Ok(lines)
}

/// How often the API server has called each of the chart's webhooks.
pub fn calls(api: &Api) -> Result<BTreeMap<String, u64>> {
    let mut calls = BTreeMap::new();
    for line in counters(api, "webhook_request_total")? {
        let name = line
            .split('"')
            .find(|quoted| quoted.starts_with("clusterwide-"));
        if let (Some(name), Some((_, count))) = (name, line.rsplit_once(' ')) {
            *calls.entry(name.to_owned()).or_default() += count.parse::<u64>()?;
        }
    }
    Ok(calls)
}

/// The lines of one of the API server's admission metrics.
fn counters(api: &Api, name: &str) -> Result<Vec<String>> {
    let metrics = api.send(Method::GET, "/metrics", None)?.body;
    let prefix = "apiserver_admission_";
    ensure!(metrics.contains(prefix), "no admission metrics: {metrics}");
    let start = format!("{prefix}{name}{{");
    let lines = metrics.lines().filter(|line| line.starts_with(&start));
    Ok(lines.map(str::to_owned).collect())
}
