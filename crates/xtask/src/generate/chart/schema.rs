//! values.schema.json: the chart's own values, and each policy's settings.

use anyhow::Result;
use fleetwarden_rules::PolicyName;
use serde_json::{Map, Value, json};

use crate::generate::NOTICE;
use crate::repo::Policy;

pub fn of(policies: &[Policy]) -> Result<Value> {
    let mut settings = Map::new();
    for policy in policies {
        let mut schema = policy.name.parse::<PolicyName>()?.settings_schema();
        if let Some(fields) = schema.as_object_mut() {
            fields.remove("$schema");
        }
        settings.insert(policy.name.clone(), schema);
    }
    let names: Vec<_> = policies.iter().map(|policy| &policy.name).collect();
    let by_policy = |value: &Value| json!({"type": "object", "propertyNames": {"enum": names}, "additionalProperties": value});
    let stage = json!({"enum": ["monitor", "warn", "enforce"]});
    let name = text("^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$");
    let flag = json!({"type": "boolean"});

    let values = json!({
        // Empty passes here, so that the templates can say what to set.
        "registry": text(r"^(([A-Za-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(/[a-z0-9._-]+)*)?$"),
        "rollout": stage,
        "rolloutByPolicy": by_policy(&stage),
        "policies": record(settings.into()),
        "disabled": list(json!({"enum": names})),
        "digests": by_policy(&text("^sha256:[0-9a-f]{64}$")),
        "excludedNamespaces": list(text(r"^[a-z0-9-]+\*?$")),
        "namespaceExpressions": list(requirement()),
        "createFailurePolicy": {"enum": ["Ignore", "Fail"]},
        "timeoutSeconds": {"type": "integer", "minimum": 2, "maximum": 30},
        "apiVersions": list(text("^([a-z0-9.-]+/)?v[a-z0-9]+(/[A-Z][A-Za-z0-9]*)?$")),
        "plurals": {"type": "object", "additionalProperties": text("^[a-z0-9-]+$")},
        "kubewarden": record(json!({
            "namespace": name,
            "policyServer": name,
            "policyServerServiceAccount": name,
            "auditScannerServiceAccount": name,
        })),
        "rbac": record(json!({"create": flag})),
        "policyServer": record(json!({"create": flag, "spec": {"type": "object"}})),
        // Helm adds this to the values of a subchart.
        "global": {"type": "object"},
    });
    Ok(json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": NOTICE,
        "type": "object",
        "additionalProperties": false,
        "properties": values,
    }))
}

/// One of a label selector's `matchExpressions`.
fn requirement() -> Value {
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": ["key", "operator"],
        "properties": {
            "key": {"type": "string"},
            "operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]},
            "values": list(json!({"type": "string"})),
        },
    })
}

fn record(properties: Value) -> Value {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn text(pattern: &str) -> Value {
    json!({"type": "string", "pattern": pattern})
}
