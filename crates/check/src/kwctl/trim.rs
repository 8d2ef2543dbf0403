//! Takes out of a request what its policy does not read, since replays end up in CI artifacts.

use serde_json::{Value, json};

const OBJECTS: [&str; 2] = ["object", "oldObject"];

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

const TRIMS: [Trim; 3] = [
    |object| retain(object, "", |key| SECTIONS.contains(&key)),
    |object| retain(object, "/metadata", |key| METADATA.contains(&key)),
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

/// The maps whose members are removed one at a time.
const MAPS: [&str; 4] = [
    "/spec",
    "/status",
    "/metadata/annotations",
    "/metadata/labels",
];

/// Applies each trim after which the request `is_judged_alike`. Each must be tried, since a user's
/// own rule may read any field.
pub(super) fn request(whole: &Value, is_judged_alike: impl Fn(&Value) -> bool) -> Value {
    let mut request = whole.clone();
    for trim in TRIMS {
        let trimmed = edited(&request, trim);
        if trimmed != request && is_judged_alike(&trimmed) {
            request = trimmed;
        }
    }
    for map in MAPS {
        let members = OBJECTS
            .iter()
            .filter_map(|key| whole.get(key)?.pointer(map)?.as_object());
        for key in members.flat_map(|members| members.keys()) {
            // A field that a rule reads must stay, even if it is valid. If garbage in a field
            // changes the verdict, a rule reads it.
            let garbled = edited(&request, |object| {
                let member = object
                    .pointer_mut(map)
                    .and_then(|members| members.get_mut(key));
                member.into_iter().for_each(|value| *value = json!([[]]));
            });
            let trimmed = edited(&request, |object| {
                retain(object, map, |member| member != key)
            });
            if trimmed != request && is_judged_alike(&trimmed) && is_judged_alike(&garbled) {
                request = trimmed;
            }
        }
    }
    request
}

/// The request with both of its objects edited.
fn edited(request: &Value, edit: impl Fn(&mut Value)) -> Value {
    let mut request = request.clone();
    for key in OBJECTS {
        request.get_mut(key).into_iter().for_each(&edit);
    }
    request
}

fn retain(object: &mut Value, pointer: &str, keep: impl Fn(&str) -> bool) {
    if let Some(Value::Object(fields)) = object.pointer_mut(pointer) {
        fields.retain(|key, _| keep(key));
    }
}
