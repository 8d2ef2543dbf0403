//! What the API server does to an object before admission, as far as a rule can tell.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::is_cluster_scoped;
use json_patch::merge;
use serde_json::{Value, json};

use crate::object::{set_default, text};

/// Stands for the five random characters of a generated name.
const GENERATED_SUFFIX: &str = "xxxxx";

/// The API server cuts a `generateName` to this length.
const MAX_GENERATE_NAME: usize = 58;

/// Drops nulls, and fills in the name, the namespace and the defaults that rules read.
pub fn apply(object: &mut Value, namespace: &str) {
    drop_nulls(object);
    place(object, namespace);
    let id = ObjectId::of(object);
    let prefix = text(object, "/metadata/generateName");
    if id.name.is_empty() && !prefix.is_empty() {
        let prefix: String = prefix.chars().take(MAX_GENERATE_NAME).collect();
        merge(
            object,
            &json!({"metadata": {"name": prefix + GENERATED_SUFFIX}}),
        );
    }
    match (id.group.as_str(), id.kind.as_str()) {
        ("apps", "Deployment" | "StatefulSet" | "ReplicaSet") | ("", "ReplicationController") => {
            set_default(object, &["spec", "replicas"], 1.into());
        }
        ("autoscaling", "HorizontalPodAutoscaler") => {
            set_default(object, &["spec", "minReplicas"], 1.into());
        }
        ("batch", "Job") => {
            if object.pointer("/spec/parallelism").is_none() {
                set_default(object, &["spec", "completions"], 1.into());
            }
            set_default(object, &["spec", "parallelism"], 1.into());
        }
        _ => {}
    }
}

/// Puts an object that names no namespace into this one, unless its kind has none.
pub fn place(object: &mut Value, namespace: &str) {
    let id = ObjectId::of(object);
    let Some(Value::Object(metadata)) = object.get_mut("metadata") else {
        return;
    };
    let given = metadata.get("namespace").filter(|given| !given.is_null());
    // An operator bundle's CSV says `placeholder`, and OLM fills it in.
    let placeholder = id.kind == "ClusterServiceVersion" && id.namespace == "placeholder";
    if is_cluster_scoped(&id.group, &id.kind) {
        metadata.remove("namespace");
    } else if given.is_none_or(|given| given == "") || placeholder {
        metadata.insert("namespace".to_owned(), namespace.into());
    }
}

/// Drops the nulls at any depth, as the API server does.
pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.retain(|key, value| {
            // Go reads a null in a map of strings as the empty string.
            if let ("labels" | "matchLabels" | "annotations", Value::Object(strings)) =
                (key.as_str(), &mut *value)
            {
                let nulls = strings.values_mut().filter(|value| value.is_null());
                nulls.for_each(|value| *value = "".into());
            }
            drop_nulls(value);
            !value.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(yaml: &str) -> Value {
        let mut object = crate::read::from_yaml(yaml.as_bytes()).unwrap();
        apply(&mut object, "shop");
        object
    }

    #[test]
    fn a_bare_deployment_gets_a_namespace_and_one_replica() {
        let object = stored(
            "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, labels: }, spec: }",
        );
        assert_eq!(
            object["metadata"],
            json!({"name": "a", "namespace": "shop"})
        );
        assert_eq!(object["spec"], json!({"replicas": 1}));
    }

    #[test]
    fn given_values_stay() {
        let object = stored(
            "{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: b, labels: {c: }}, spec: {replicas: 0}}",
        );
        assert_eq!(
            object["metadata"],
            json!({"namespace": "b", "labels": {"c": ""}})
        );
        assert_eq!(object["spec"]["replicas"], 0);
    }

    #[test]
    fn a_namespace_is_in_no_namespace_and_its_generated_name_fits() {
        let prefix = "a".repeat(70);
        let object = stored(&format!(
            "{{apiVersion: v1, kind: Namespace, metadata: {{generateName: {prefix}}}}}"
        ));
        let id = ObjectId::of(&object);
        assert_eq!((id.namespace.as_str(), id.name.len()), ("", 63));
    }
}
