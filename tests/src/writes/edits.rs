//! The UPDATEs that lead to a write's object, or away from it, by one field.

use fleetwarden_rules::{Operation, PolicyName};
use serde_json::Value;

use super::text;

/// The parts that a write to the object itself can change.
const OF_THE_OBJECT: [&str; 5] = [
    "/spec",
    "/metadata/labels",
    "/metadata/annotations",
    "/metadata/ownerReferences",
    "/metadata/finalizers",
];

/// Returns a description and a request for each edit.
pub fn of(policy: PolicyName, request: &Value) -> Vec<(String, Value)> {
    let parts: &[_] = match text(&request["subResource"]) {
        "status" => &["/status"],
        "scale" | "finalize" => &["/spec"],
        _ if watches_the_object(policy) => &OF_THE_OBJECT,
        _ => &[],
    };
    let whole = &request["object"];
    let mut edits = Vec::new();
    for pointer in parts.iter().flat_map(|part| fields(whole, part)) {
        let less = without(whole, &pointer);
        for (verb, old, new) in [("adding", &less, whole), ("removing", whole, &less)] {
            let mut edit = request.clone();
            edit["operation"] = "UPDATE".into();
            (edit["oldObject"], edit["object"]) = (old.clone(), new.clone());
            edits.push((format!(", {verb} {pointer}"), edit));
        }
    }
    edits
}

/// A policy that judges only a status leaves a change of the spec to the next audit.
fn watches_the_object(policy: PolicyName) -> bool {
    let watches = policy.registration().watches;
    (watches.iter())
        .any(|watch| watch.operation == Operation::Update && watch.subresource.is_none())
}

/// `pointer` and the JSON pointer of everything below it, if it is there.
fn fields(object: &Value, pointer: &str) -> Vec<String> {
    let keys: Vec<_> = match object.pointer(pointer) {
        None => return Vec::new(),
        Some(Value::Object(members)) => (members
            .keys()
            .map(|key| key.replace('~', "~0").replace('/', "~1")))
        .collect(),
        Some(Value::Array(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
        Some(_) => Vec::new(),
    };
    let below = keys
        .iter()
        .flat_map(|key| fields(object, &format!("{pointer}/{key}")));
    below.chain([pointer.to_owned()]).collect()
}

fn without(object: &Value, pointer: &str) -> Value {
    let mut less = object.clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap_or_default();
    match (less.pointer_mut(parent), key.parse()) {
        (Some(Value::Array(items)), Ok(index)) => drop(items.remove(index)),
        (Some(Value::Object(members)), _) => {
            members.remove(&key.replace("~1", "/").replace("~0", "~"));
        }
        _ => {}
    }
    less
}
