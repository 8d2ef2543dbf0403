//! The test host behind policy-server's HTTP interface.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fleetwarden_host::{HostOptions, Module};
use fleetwarden_rules::Response;
use serde_json::{Value, json};

use super::https::Https;
use super::lagging::Lagging;
use super::registry::Registry;
use crate::rig::{Certificate, items, text};

struct Served {
    module: Module,
    settings: String,
    monitors: bool,
}

/// Serves `policies`, which are the entries of a policies.yml, as the PolicyServer with this `spec`
/// would.
pub fn start(
    policies: &serde_json::Map<String, Value>,
    spec: &Value,
    registry: &mut Registry,
    world: Lagging,
    certificate: &Certificate,
) -> Result<Https> {
    let mut served = HashMap::new();
    for (id, entry) in policies {
        served.insert(
            id.clone(),
            load(entry, spec, registry, &world).context(id.clone())?,
        );
    }
    Https::start(
        certificate,
        Arc::new(move |path, review| answer(&served, &world, path, review)),
    )
}

/// The policy's own limit, or else its server's.
fn time_limit(entry: &Value, spec: &Value) -> Result<Duration> {
    let mut variables = items(&spec["env"]).iter();
    let of_server = variables.rfind(|variable| variable["name"] == "KUBEWARDEN_POLICY_TIMEOUT");
    let of_server = of_server
        .map(|variable| text(&variable["value"]).parse())
        .transpose()?;
    let seconds = entry["timeoutEvalSeconds"].as_u64().or(of_server);
    Ok(seconds.map_or(HostOptions::default().time_limit, Duration::from_secs))
}

fn load(entry: &Value, spec: &Value, registry: &mut Registry, world: &Lagging) -> Result<Served> {
    let mut module = registry.pull(text(&entry["module"]), time_limit(entry, spec)?)?;
    // A module's own metadata grants nothing.
    let grants = module.metadata_mut();
    grants.context_aware_resources =
        serde_json::from_value(items(&entry["contextAwareResources"]).into())?;
    grants.host_capabilities = serde_json::from_value(items(&entry["hostCapabilities"]).into())?;
    let settings = match &entry["settings"] {
        Value::Null => "{}".to_owned(),
        settings => settings.to_string(),
    };
    let checked = module.validate_settings(&settings, world)?;
    ensure!(
        checked.valid,
        "its settings are refused: {:?}",
        checked.message
    );
    Ok(Served {
        module,
        settings,
        monitors: entry["policyMode"] == "monitor",
    })
}

fn answer(
    served: &HashMap<String, Served>,
    world: &Lagging,
    path: &str,
    review: &Value,
) -> Result<Value> {
    let (endpoint, id) = path.rsplit_once('/').unwrap_or_default();
    let policy = served
        .get(id)
        .with_context(|| format!("no policy at {path}"))?;
    let request = &review["request"];
    let verdict = policy
        .module
        .validate(&request.to_string(), &policy.settings, world);
    let verdict = verdict.unwrap_or_else(Response::from);
    let allowed = verdict.accepted || (policy.monitors && endpoint != "/audit");
    let status = (!allowed).then(|| json!({"message": verdict.message, "code": verdict.code}));
    Ok(json!({
        "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
        "response": {
            "uid": request["uid"], "allowed": allowed, "status": status,
            "warnings": verdict.warnings, "auditAnnotations": verdict.audit_annotations,
        },
    }))
}
