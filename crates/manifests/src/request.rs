//! Admission requests, built as the API server and Kubewarden's audit scanner build them.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{group_and_version, is_cluster_scoped, plural};
use fleetwarden_rules::upstream::controllers::service_account;
use json_patch::merge;
use serde_json::{Value, json};

use crate::object::{set, set_default, text};

const UID: &str = "00000000-0000-0000-0000-000000000000";

/// A write to one object.
#[derive(Clone, Copy)]
pub enum ObjectWrite<'a> {
    /// The object is created.
    Create(&'a Value),
    /// One version of the object replaces another.
    Update {
        /// The stored version.
        old: &'a Value,
        /// The version that is written.
        new: &'a Value,
    },
    /// The object is deleted.
    Delete(&'a Value),
}

/// The request for a write, with an empty `userInfo`.
pub fn for_write(write: ObjectWrite<'_>) -> Value {
    let (operation, options, subject) = match write {
        ObjectWrite::Create(new) => ("CREATE", "CreateOptions", new),
        ObjectWrite::Update { new, .. } => ("UPDATE", "UpdateOptions", new),
        ObjectWrite::Delete(old) => ("DELETE", "DeleteOptions", old),
    };
    let mut request = envelope(subject, &plural(text(subject, "/kind")), operation);
    set(&mut request, "dryRun", false.into());
    let options = json!({"kind": options, "apiVersion": "meta.k8s.io/v1"});
    set(&mut request, "options", options);
    if let ObjectWrite::Create(new) | ObjectWrite::Update { new, .. } = write {
        set(&mut request, "object", new.clone());
    }
    if let ObjectWrite::Delete(old) | ObjectWrite::Update { old, .. } = write {
        set(&mut request, "oldObject", old.clone());
    }
    request
}

/// The request of an audit scan: a CREATE with an empty `userInfo`, and with the kind in place of
/// the resource.
pub fn for_audit(object: &Value) -> Value {
    let mut request = envelope(object, text(object, "/kind"), "CREATE");
    set(&mut request, "object", object.clone());
    request
}

/// The request of `kubectl scale` or an autoscaler.
pub fn for_scale(workload: &Value, replicas: &Value) -> Value {
    let current = workload.pointer("/spec/replicas").unwrap_or(&Value::Null);
    let labels = workload.pointer("/spec/selector/matchLabels");
    let terms = labels.and_then(Value::as_object).into_iter().flatten();
    let selector: Vec<_> = terms
        .map(|(key, value)| format!("{key}={}", text(value, "")))
        .collect();
    let scale = |replicas: &Value| {
        json!({
            "kind": "Scale",
            "apiVersion": "autoscaling/v1",
            "metadata": {
                "name": text(workload, "/metadata/name"),
                "namespace": text(workload, "/metadata/namespace"),
            },
            // Go omits a zero.
            "spec": if replicas == 0 { json!({}) } else { json!({"replicas": replicas}) },
            "status": {"replicas": current, "selector": selector.join(",")},
        })
    };
    let mut request = for_write(ObjectWrite::Update {
        old: &scale(current),
        new: &scale(replicas),
    });
    let parent = resource(workload, &plural(text(workload, "/kind")));
    set(&mut request, "resource", parent);
    set(&mut request, "subResource", "scale".into());
    request
}

/// The groups that the API server gives a user of this name.
pub fn groups_of(user: &str) -> Vec<String> {
    let mut groups = Vec::new();
    if let Some((namespace, _)) = service_account(user) {
        groups.push("system:serviceaccounts".to_owned());
        groups.push(format!("system:serviceaccounts:{namespace}"));
    }
    groups.push(match user {
        "system:anonymous" => "system:unauthenticated".to_owned(),
        _ => "system:authenticated".to_owned(),
    });
    groups
}

/// The request in an AdmissionReview, or a bare one, without the nulls that Kubewarden omits.
pub fn unwrap_review(mut review: Value) -> Value {
    let mut request = review.get_mut("request").map(Value::take).unwrap_or(review);
    if let Value::Object(fields) = &mut request {
        fields.retain(|_, value| !value.is_null());
    }
    request
}

/// Whether this is an adapter's report, and no admission request.
pub fn is_report(request: &Value) -> bool {
    request.get("report").is_some()
}

/// Puts a request that was written without a namespace into this one.
pub fn place(request: &mut Value, namespace: &str) {
    let id = subject(request);
    let is_placed = !id.namespace.is_empty() || is_report(request);
    if !is_placed && !is_cluster_scoped(&id.group, &id.kind) {
        set(request, "namespace", namespace.into());
    }
}

fn envelope(object: &Value, resource_name: &str, operation: &str) -> Value {
    let (group, version) = group_and_version(text(object, "/apiVersion"));
    let mut request = json!({
        "uid": UID,
        "kind": {"group": group, "version": version, "kind": text(object, "/kind")},
        "resource": resource(object, resource_name),
        "operation": operation,
        "userInfo": {},
    });
    let (name, namespace) = (
        object.pointer("/metadata/name"),
        object.pointer("/metadata/namespace"),
    );
    merge(&mut request, &json!({"name": name, "namespace": namespace}));
    request
}

fn resource(object: &Value, name: &str) -> Value {
    let (group, version) = group_and_version(text(object, "/apiVersion"));
    json!({"group": group, "version": version, "resource": name})
}

/// The object that a request is about.
pub fn subject(request: &Value) -> ObjectId {
    let first = |pointers: &[&str]| {
        let mut texts = pointers.iter().map(|pointer| text(request, pointer));
        (texts.find(|text| !text.is_empty()).unwrap_or_default()).to_owned()
    };
    if is_report(request) {
        return ObjectId {
            kind: "AdapterReport".to_owned(),
            name: first(&["/report/adapter"]),
            ..ObjectId::default()
        };
    }
    let id = ObjectId {
        group: first(&["/kind/group"]),
        kind: first(&["/kind/kind"]),
        namespace: first(&[
            "/namespace",
            "/object/metadata/namespace",
            "/oldObject/metadata/namespace",
        ]),
        name: first(&["/name", "/object/metadata/name", "/oldObject/metadata/name"]),
    };
    // A request about a Namespace gives that namespace as its own.
    if is_cluster_scoped(&id.group, &id.kind) {
        let namespace = String::new();
        return ObjectId { namespace, ..id };
    }
    id
}

/// For a write to `/scale`, the one of `objects` that it is about, at its new size.
pub fn scaled<'o>(
    request: &Value,
    mut objects: impl Iterator<Item = (&'o ObjectId, &'o str)>,
) -> Option<Value> {
    let scale = request
        .get("object")
        .filter(|_| text(request, "/subResource") == "scale")?;
    let (_, parent) = objects.find(|(id, _)| {
        id.group == text(request, "/resource/group")
            && id.namespace == text(request, "/namespace")
            && id.name == text(request, "/name")
            && plural(&id.kind) == text(request, "/resource/resource")
    })?;
    let mut parent = serde_json::from_str(parent).ok()?;
    let replicas = scale.pointer("/spec/replicas").cloned().unwrap_or(0.into());
    merge(&mut parent, &json!({"spec": {"replicas": replicas}}));
    Some(parent)
}

/// The update, by an unknown user, between two versions. It is `None` if they are equal or the
/// object was recreated.
pub fn for_watched_update(old: &str, new: &str) -> Option<Value> {
    let mut old: Value = serde_json::from_str(old).ok()?;
    let new: &Value = &serde_json::from_str(new).ok()?;
    // A `deletionTimestamp` comes from a DELETE, so it is no part of the update.
    if let Some(since) = new.pointer("/metadata/deletionTimestamp") {
        set_default(&mut old, &["metadata", "deletionTimestamp"], since.clone());
    }
    let old = &old;
    let same = |pointer: &&str| old.pointer(pointer) == new.pointer(pointer);
    if old == new || !same(&"/metadata/uid") {
        return None;
    }
    let mut request = for_write(ObjectWrite::Update { old, new });
    let beside_status = [
        "/spec",
        "/metadata/finalizers",
        "/metadata/labels",
        "/metadata/annotations",
    ];
    if !same(&"/status") && beside_status.iter().all(same) {
        set(&mut request, "subResource", "status".into());
    }
    Some(request)
}
