//! What Kubewarden's controller makes of ClusterAdmissionPolicies: webhooks, and a policies.yml.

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

/// Replaces all webhooks with those of `policies`, and returns once the API server calls them.
pub fn register(plane: &ControlPlane, policies: &[Value], server: SocketAddr) -> Result<()> {
    let webhook =
        |name: &str, spec: &Value, address| webhook(name, spec, address, &plane.certificate.pem);
    let mut webhooks: Vec<_> = policies
        .iter()
        .map(|it| webhook(&id(it), &it["spec"], server))
        .collect();

    // Nothing listens for this one, so it refuses every PodTemplate as soon as it is in force.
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
    let counters = [
        "apiserver_admission_webhook_fail_open_count{",
        "apiserver_admission_match_condition_evaluation_errors_total{",
    ];
    let metrics = api.send(Method::GET, "/metrics", None)?.body;
    ensure!(
        metrics.contains("apiserver_admission_"),
        "no admission metrics: {metrics}"
    );
    let lines = metrics
        .lines()
        .filter(|line| counters.iter().any(|it| line.starts_with(it)));
    Ok(lines.map(str::to_owned).collect())
}
