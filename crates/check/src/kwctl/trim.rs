//! Takes out of a request what its policy does not read, since replays end up in CI artifacts.

use serde_json::Value;

const SECTIONS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];

const METADATA: [&str; 11] = [
    "name",
    "generateName",
    "namespace",
    "uid",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "labels",
    "annotations",
    "finalizers",
    "ownerReferences",
];

type Trim = fn(&mut Value);

/// For any object.
const TRIMS: [Trim; 4] = [
    |object| retain(object, "", |key| SECTIONS.contains(&key)),
    |object| retain(object, "/metadata", |key| METADATA.contains(&key)),
    |object| {
        let last_applied = "kubectl.kubernetes.io/last-applied-configuration";
        retain(object, "/metadata/annotations", |key| key != last_applied);
    },
    |object| {
        for pod in [
            "/spec/template/spec",
            "/spec/jobTemplate/spec/template/spec",
        ] {
            retain(object, pod, |key| {
                !matches!(key, "containers" | "initContainers" | "volumes")
            });
        }
    },
];

/// For a kind that the policy has no rule of its own for, such as one that is stuck deleting.
const TRIMS_OF_OTHER_KINDS: [Trim; 2] = [
    |object| retain(object, "", |key| key != "spec"),
    |object| retain(object, "/metadata", |key| key != "annotations"),
];

/// The request after each trim that `is_judged_alike`: a user's own rule may read any field.
pub(super) fn request(
    whole: &Value,
    is_known_kind: bool,
    is_judged_alike: impl Fn(&Value) -> bool,
) -> Value {
    let further = TRIMS_OF_OTHER_KINDS.iter().filter(|_| !is_known_kind);
    let mut request = whole.clone();
    for trim in TRIMS.iter().chain(further) {
        let mut trimmed = request.clone();
        for key in ["object", "oldObject"] {
            trimmed.get_mut(key).into_iter().for_each(trim);
        }
        if trimmed != request && is_judged_alike(&trimmed) {
            request = trimmed;
        }
    }
    request
}

fn retain(object: &mut Value, pointer: &str, keep: impl Fn(&str) -> bool) {
    if let Some(Value::Object(fields)) = object.pointer_mut(pointer) {
        fields.retain(|key, _| keep(key));
    }
}
