//! The clusters' webhooks, each of which answers only while it has a pod.

use std::fs;
use std::sync::Arc;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::cluster::{Cluster, GUARD, Webhook};
use crate::admission::objects::object;
use crate::answers::kubelet::{has_health, workload_of};
use crate::answers::scenario::Health;
use crate::kubewarden::https::Https;
use crate::rig::{Certificate, ControlPlane, Route, items, text};

const PORT: u16 = 8443;

/// The one server behind all the webhooks' Services.
pub struct Guards {
    _routes: Vec<Route>,
    _server: Https,
}

/// Whether one of a cluster's pods serves its webhook. A pod on the drained node counts as gone
/// from the start, so no replacement is admitted in the moment before its eviction.
pub fn is_served(pods: &[Value]) -> bool {
    pods.iter().any(|pod| {
        workload_of(pod).1 == GUARD
            && has_health(pod, Health::Ready)
            && !text(&pod["spec"]["nodeName"]).ends_with("-0")
    })
}

impl Guards {
    pub fn start(plane: &ControlPlane, clusters: &[Cluster]) -> Result<Self> {
        let guarded = || clusters.iter().filter(|cluster| cluster.webhook.is_some());
        let names =
            Vec::from_iter(guarded().map(|Cluster { name, .. }| format!("{GUARD}.{name}.svc")));
        let folder = plane.folder.join(GUARD);
        fs::create_dir(&folder)?;
        let certificate = Certificate::create_for(&folder, &names)?;
        let api = plane.api.clone();
        let server = Https::start(
            &certificate,
            Arc::new(move |_, review| {
                let (request, namespace) =
                    (&review["request"], text(&review["request"]["namespace"]));
                let pods = api.get(&format!("/api/v1/namespaces/{namespace}/pods"))?;
                ensure!(is_served(items(&pods["items"])), "the webhook has no pod");
                Ok(json!({
                    "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
                    "response": {"uid": request["uid"], "allowed": true},
                }))
            }),
        )?;
        let mut routes = Vec::new();
        for cluster in guarded() {
            let spec = json!({"selector": {"app": GUARD}, "ports": [{"port": PORT}]});
            let mut service = object("v1", "Service", GUARD, spec);
            service["metadata"]["namespace"] = cluster.name.as_str().into();
            plane.api.create(&service)?;
            routes.push(Route::new(
                &plane.api,
                &cluster.name,
                GUARD,
                server.address,
            )?);
            plane.api.create(&configuration(cluster, &certificate))?;
        }
        Ok(Self {
            _routes: routes,
            _server: server,
        })
    }
}

fn configuration(cluster: &Cluster, certificate: &Certificate) -> Value {
    let others =
        json!({"matchExpressions": [{"key": "app", "operator": "NotIn", "values": [GUARD]}]});
    json!({
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration",
        "metadata": {"name": cluster.name},
        "webhooks": [{
            "name": "pods.guard.example.com", "sideEffects": "None", "admissionReviewVersions": ["v1"],
            "clientConfig": {
                "service": {"namespace": cluster.name, "name": GUARD, "port": PORT},
                "caBundle": BASE64_STANDARD.encode(&certificate.pem),
            },
            "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}],
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": cluster.name}},
            "objectSelector": (cluster.webhook == Some(Webhook::AllButItsOwn)).then_some(others),
        }],
    })
}
