//! The checks on an object's type and metadata that the API server makes before any policy.

use std::sync::LazyLock;

use fleetwarden_rules::kubernetes::kinds::{self, group_and_version};
use serde_json::Value;

use crate::object::text;
use crate::read::Cause;

/// The `apiVersion` and name of the table's workloads, budget and autoscaler: its kinds whose group
/// is a single word.
static BUILT_IN: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let own = kinds::ALL
        .iter()
        .filter(|kind| !kind.group.is_empty() && !kind.group.contains('.'));
    own.map(|kind| (kind.api_version(), kind.name)).collect()
});

/// The other kinds that the groups of [`BUILT_IN`] serve, or once did.
const UNJUDGED: [&str; 5] = [
    "ControllerRevision",
    "Eviction",
    "PodSecurityPolicy",
    "ReplicaSet",
    "Scale",
];

/// Whether this is a workload, a budget or an autoscaler of Kubernetes' own.
pub(crate) fn is_built_in(api_version: &str, kind: &str) -> bool {
    let group = group_and_version(api_version).0;
    (BUILT_IN.iter()).any(|(version, name)| *name == kind && group_and_version(version).0 == group)
}

/// Whether the group has a kind that we know, and so belongs to an API server and not to a tool.
pub(crate) fn is_known_group(api_version: &str) -> bool {
    let group = group_and_version(api_version).0;
    kinds::ALL.iter().any(|kind| kind.group == group)
}

/// The field and the cause, if the object cannot even be named.
pub(crate) fn identity(object: &Value) -> Result<(), (&'static str, Cause)> {
    for field in ["apiVersion", "kind", "metadata.name", "metadata.namespace"] {
        let cause = match at(object, field) {
            None if field == "metadata.namespace" => continue,
            Some(Value::String(text)) if text.contains("{{") => Cause::Template,
            Some(Value::String(text)) if !text.is_empty() => continue,
            None | Some(Value::String(_)) => format!("this object has no {field}").into(),
            Some(other) => not_a_string(field, other),
        };
        return Err((field, cause));
    }
    spelling(text(object, "/apiVersion"), text(object, "/kind"))
        .map_err(|(field, cause)| (field, cause.into()))
}

/// Refuses a misspelt `apiVersion` or `kind`. No rule would know such a type, so the object would
/// pass unjudged.
pub fn spelling(api_version: &str, kind: &str) -> Result<(), (&'static str, String)> {
    if kind.contains(|character: char| !character.is_ascii_alphanumeric() && character != '-') {
        let cause = "kind: it may hold only ASCII letters, digits and '-'".to_owned();
        return Err(("kind", cause));
    }
    let (group, version) = group_and_version(api_version);
    if group.is_empty() && version.contains('.') {
        let cause = format!("apiVersion: {api_version:?} needs a version, as in {api_version}/v1");
        return Err(("apiVersion", cause));
    }
    // The group of a custom resource has a dot, and `*.k8s.io` is reserved.
    let is_custom = group.strip_suffix(".k8s.io").unwrap_or(group).contains('.');
    let built_in = BUILT_IN.iter().filter(|_| !is_custom);
    for (version, name) in built_in.filter(|(_, name)| name.eq_ignore_ascii_case(kind)) {
        if *name != kind || group_and_version(version).0 != group {
            let cause =
                format!("Kubernetes does not serve {api_version} {kind}; write {version} {name}");
            return Err((if *name == kind { "apiVersion" } else { "kind" }, cause));
        }
    }
    let is_own_group = (BUILT_IN.iter()).any(|(version, _)| group_and_version(version).0 == group);
    if is_own_group && !is_built_in(api_version, kind) && !UNJUDGED.contains(&kind) {
        return Err(("kind", format!("{api_version} has no kind {kind}")));
    }
    Ok(())
}

/// The field and the cause of each label or annotation that is not a string.
pub(crate) fn metadata(object: &Value) -> Vec<(String, Cause)> {
    let mut faults = Vec::new();
    for map in ["labels", "annotations"] {
        let entries = match object
            .get("metadata")
            .and_then(|metadata| metadata.get(map))
        {
            None => continue,
            Some(Value::Object(entries)) => entries,
            Some(other) => {
                let cause = format!(
                    "metadata.{map}: expected a mapping, found {}",
                    describe(other)
                );
                faults.push((format!("metadata.{map}"), cause.into()));
                continue;
            }
        };
        for (key, value) in entries {
            let field = || format!("metadata.{map}.{key}");
            match value.as_str() {
                None => faults.push((field(), not_a_string(&field(), value))),
                Some(text) if map == "labels" && text.contains("{{") => {
                    faults.push((field(), Cause::Template));
                }
                Some(_) => {}
            }
        }
    }
    faults.extend(templated_pod_label(object).map(|field| (field, Cause::Template)));
    faults
}

/// The first pod label of a built-in workload that holds a template. A custom resource, such as an
/// ApplicationSet, may rightly keep one there.
fn templated_pod_label(object: &Value) -> Option<String> {
    if !is_built_in(text(object, "/apiVersion"), text(object, "/kind")) {
        return None;
    }
    let maps = ["spec.selector.matchLabels", "spec.template.metadata.labels"];
    maps.iter().find_map(|path| {
        let mut labels = at(object, path)?.as_object()?.iter();
        let (key, _) = labels.find(|(_, value)| text(value, "").contains("{{"))?;
        Some(format!("{path}.{key}"))
    })
}

/// Whether this is a workload that the API server would refuse for having no selector, as a
/// Kustomize patch mostly is.
pub(crate) fn is_partial(object: &Value) -> bool {
    text(object, "/apiVersion").starts_with("apps/") && object.pointer("/spec/selector").is_none()
}

fn at<'a>(object: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.')
        .try_fold(object, |value, key| value.get(key))
}

fn not_a_string(field: &str, value: &Value) -> Cause {
    let fix = if value.is_number() || value.is_boolean() {
        "; put it in quotes"
    } else {
        ""
    };
    format!("{field}: expected a string, found {}{fix}", describe(value)).into()
}

fn describe(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(value) => format!("the boolean {value}"),
        Value::Number(value) => format!("the number {value}"),
        Value::String(_) => "a string".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "a mapping".to_owned(),
    }
}
