//! values.schema.json: the chart's own values, and each policy's settings.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fleetwarden_check::{CHART_ONLY_KEYS, CONFIG_KEYS, Config};
use serde_json::{Map, Value, json};

use super::settings::{self, nullable};
use crate::generate::NOTICE;
use crate::repo::PolicyFolder;

pub fn of(policies: &[PolicyFolder]) -> Result<Value> {
    // The chart ignores the installer's settings, but it must accept a whole config file of the
    // command.
    let mut settings = Map::from_iter([Config::installer_schema()]);
    for policy in policies {
        settings.insert(policy.name.clone(), settings::schema(policy.name.parse()?));
    }
    let names: Vec<_> = policies.iter().map(|policy| &policy.name).collect();
    let by_policy = |value: &Value| json!({"type": "object", "propertyNames": {"enum": names}, "additionalProperties": nullable(value.clone())});
    let rollout = json!({"enum": ["monitor", "warn", "enforce"]});
    let name = text("^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$");
    let name_or_empty = text("^([a-z0-9]([a-z0-9.-]*[a-z0-9])?)?$");
    let namespaces = nullable(list(text(r"^[a-z0-9-]+\*?$")));
    let flag = json!({"type": "boolean"});

    let mut values = json!({
        // Empty passes here, so that the templates can say what to set.
        "registry": text(r"^(([A-Za-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?(/[a-z0-9._-]+)*)?$"),
        "rollout": rollout,
        "rolloutByPolicy": by_policy(&rollout),
        "policies": object(settings.into()),
        "exempt": settings::shared_exempt(),
        "disabled": list(json!({"enum": names})),
        "digests": by_policy(&text("^sha256:[0-9a-f]{64}$")),
        "systemNamespaces": namespaces,
        "excludedNamespaces": namespaces,
        "namespaceExpressions": list(requirement()),
        "createFailurePolicy": {"enum": ["Ignore", "Fail"]},
        "timeoutSeconds": {"type": "integer", "minimum": 2, "maximum": 30},
        "apiVersions": list(text("^([a-z0-9.-]+/)?v[a-z0-9]+(/[A-Z][A-Za-z0-9]*)?$")),
        "plurals": {"type": "object", "additionalProperties": text("^[a-z0-9-]+$")},
        "kubewarden": requiring(
            &["policyServerServiceAccount", "auditScannerServiceAccount"],
            object(json!({
                "namespace": name_or_empty,
                "policyServer": name_or_empty,
                "policyServerServiceAccount": name,
                "auditScannerServiceAccount": name,
            })),
        ),
        "rbac": requiring(&["create"], object(json!({"create": flag}))),
        "onCall": nullable(object(json!({
            "create": flag,
            "groups": list(json!({"type": "string", "minLength": 1})),
            "readSecrets": flag,
        }))),
        "policyServer": requiring(
            &["spec"],
            object(json!({"create": nullable(flag.clone()), "spec": {"type": "object"}})),
        ),
        "alerts": nullable(object(json!({
            "enabled": flag,
            "labels": {"type": "object", "additionalProperties": {"type": "string"}},
            "manualUrl": {"type": "string"},
        }))),
        // Editors read this key, as they do in the command's config file.
        "$schema": {"type": "string"},
        // Helm adds this to the values of a subchart.
        "global": {"type": "object"},
    });
    // The chart ignores these too.
    for (key, schema) in Config::reading_schemas() {
        values[key] = schema;
    }
    let keys = BTreeSet::from_iter(
        values
            .as_object()
            .into_iter()
            .flat_map(Map::keys)
            .map(String::as_str),
    );
    let config_keys = BTreeSet::from_iter(CONFIG_KEYS.into_iter().chain(CHART_ONLY_KEYS));
    ensure!(
        keys == config_keys,
        "the chart and the config file must take the same keys: {:?}",
        Vec::from_iter(keys.symmetric_difference(&config_keys))
    );
    Ok(json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": NOTICE,
        "type": "object",
        "additionalProperties": false,
        "properties": values,
        "required": ["rollout", "timeoutSeconds", "kubewarden", "rbac", "policyServer"],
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

fn object(properties: Value) -> Value {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

/// Marks `keys` as required. Helm drops the default of a key that is set to null, and the templates
/// need these keys.
fn requiring(keys: &[&str], mut object: Value) -> Value {
    object["required"] = keys.into();
    object
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn text(pattern: &str) -> Value {
    json!({"type": "string", "pattern": pattern})
}
