//! Turns a step into the request that a cluster would send, and a request into its effect.

use fleetwarden_manifests::object::{set_default, text};
use fleetwarden_manifests::request::{self, ObjectWrite};
use fleetwarden_manifests::{defaults, secret, validate};
use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::ObjectId;
use json_patch::merge;
use serde_json::{Value, json};

use super::ReadFile;
use super::format::{Expectation, Lookups, StepFile};
use crate::Cluster;

const DEFAULT_USER: &str = "admin@example.test";

#[derive(Clone, Debug)]
pub(super) enum Verb {
    Create(Value),
    Update { new: Value, old: Option<Value> },
    Apply(Value),
    Patch(Value),
    Delete(Value),
    Scale(Value),
    Audit(Value),
    Review(Value),
    Raw(Value),
    Check,
}

#[derive(Clone, Debug)]
pub(super) struct CaseStep {
    pub line: usize,
    pub title: Option<String>,
    pub verb: Verb,
    /// A merge patch on the request: its user, options and subresource.
    overrides: Value,
    pub now: Option<Timestamp>,
    pub lookups: Lookups,
    pub expect: Vec<Expectation>,
}

impl CaseStep {
    pub fn new(mut file: StepFile, line: usize, files: ReadFile<'_>) -> Result<Self, String> {
        let overrides = overrides(&file);
        let verb = verb(&mut file, files)?;
        let is_write = !matches!(verb, Verb::Audit(_) | Verb::Raw(_) | Verb::Check);
        if !is_write && overrides != json!({}) {
            let cause =
                "audit, raw and check take no user, groups, fieldManager, dryRun or subResource";
            return Err(cause.to_owned());
        }
        if let Some(entry) = file
            .lookups
            .lagging
            .iter()
            .find(|entry| !entry.contains('/'))
        {
            return Err(format!("lookups.lagging: write {entry:?} as Kind/name"));
        }
        Ok(Self {
            line,
            title: file.title,
            verb,
            overrides,
            now: file.now.map(|time| time.0),
            lookups: file.lookups,
            expect: file.expect,
        })
    }

    /// The request that this step sends. A `check` step sends none.
    pub fn request(&self, cluster: &Cluster) -> Result<Option<Value>, String> {
        let stored = |object: &Value| {
            let id = ObjectId::of(object);
            (cluster.object(&id)).ok_or_else(|| format!("the cluster holds no {id}"))
        };
        let patched = |patch: &Value| {
            let mut object = stored(patch).unwrap_or_default();
            merge(&mut object, patch);
            with_defaults(object)
        };
        let update =
            |old: &Value, new: &Value| request::for_write(ObjectWrite::Update { old, new });
        let create = |new: &Value| request::for_write(ObjectWrite::Create(new));
        let mut request = match &self.verb {
            Verb::Check => return Ok(None),
            Verb::Raw(request) => return Ok(Some(request.clone())),
            Verb::Audit(patch) => return Ok(Some(request::for_audit(&patched(patch)))),
            Verb::Review(request) => request.clone(),
            Verb::Create(new) => create(new),
            Verb::Update {
                new,
                old: Some(old),
            } => update(old, new),
            Verb::Apply(new) if stored(new).is_err() => create(new),
            Verb::Update { new, old: None } | Verb::Apply(new) => {
                let old = stored(new)?;
                update(&old, &keeping_server_fields(&old, new))
            }
            Verb::Patch(patch) => update(&stored(patch)?, &patched(patch)),
            Verb::Delete(object) => request::for_write(ObjectWrite::Delete(&stored(object)?)),
            Verb::Scale(scale) => {
                let replicas = scale.pointer("/spec/replicas");
                request::for_scale(
                    &stored(scale)?,
                    replicas.ok_or("scale needs spec.replicas")?,
                )
            }
        };
        if !matches!(self.verb, Verb::Review(_)) {
            merge(&mut request, &json!({"userInfo": user_info(DEFAULT_USER)}));
        }
        merge(&mut request, &self.overrides);
        Ok(Some(request))
    }
}

/// Does to the cluster what the API server does once it has admitted a request.
pub(super) fn commit(request: &Value, cluster: &mut Cluster, now: Timestamp) {
    if request.get("dryRun") == Some(&Value::Bool(true)) {
        return;
    }
    let Some(mut object) = request.get("object").or(request.get("oldObject")).cloned() else {
        return;
    };
    if text(request, "/subResource") == "scale" {
        let group = text(request, "/resource/group");
        let namesakes = cluster.named(group, text(request, "/namespace"), text(request, "/name"));
        let parent = request::scaled(request, namesakes);
        return parent.iter().for_each(|object| cluster.store(object));
    }
    if text(request, "/operation") == "DELETE" {
        let now = now.to_string();
        set_default(&mut object, &["metadata", "deletionTimestamp"], now.into());
    }
    let finalizers = ["/metadata/finalizers/0", "/spec/finalizers/0"];
    let has_finalizer = finalizers
        .iter()
        .any(|first| object.pointer(first).is_some());
    if object.pointer("/metadata/deletionTimestamp").is_some() && !has_finalizer {
        cluster.remove(&ObjectId::of(&object));
    } else {
        cluster.store(&object);
    }
}

/// Reads an object of a case and gives it a namespace. `{from: FILE}` stands for the object of a
/// recorded request.
pub(super) fn object(mut given: Value, files: ReadFile<'_>) -> Result<Value, String> {
    if let Some(Value::String(path)) = given.as_object_mut().and_then(|map| map.remove("from")) {
        let request = recorded(&path, files)?;
        let found = request.get("object").or(request.get("oldObject"));
        let mut found = found
            .ok_or_else(|| format!("{path} holds no object"))?
            .clone();
        merge(&mut found, &given);
        given = found;
    }
    let named = given.get("metadata").is_some_and(Value::is_object);
    if text(&given, "/apiVersion").is_empty() || text(&given, "/kind").is_empty() || !named {
        return Err("an object needs apiVersion, kind and metadata".to_owned());
    }
    validate::spelling(text(&given, "/apiVersion"), text(&given, "/kind"))
        .map_err(|error| error.1)?;
    defaults::place(&mut given, "default");
    secret::conceal(&mut given);
    Ok(given)
}

pub(super) fn with_defaults(mut object: Value) -> Value {
    defaults::apply(&mut object, "default");
    object
}

fn recorded(path: &str, files: ReadFile<'_>) -> Result<Value, String> {
    let bytes = files(path).map_err(|cause| format!("cannot read {path}: {cause}"))?;
    let review =
        fleetwarden_manifests::from_yaml(&bytes).map_err(|error| format!("{path}, {error}"))?;
    let mut request = request::unwrap_review(review);
    secret::conceal(&mut request);
    Ok(request)
}

fn verb(file: &mut StepFile, files: ReadFile<'_>) -> Result<Verb, String> {
    let partial =
        |given: &mut Option<Value>| given.take().map(|value| object(value, files)).transpose();
    let whole = |given: &mut Option<Value>| partial(given).map(|value| value.map(with_defaults));
    let old = whole(&mut file.old)?;
    if old.is_some() && file.update.is_none() {
        return Err("`old` goes with `update` only".to_owned());
    }
    let review = file.review.as_ref().map(|path| recorded(path, files));
    let given = [
        whole(&mut file.create)?.map(Verb::Create),
        whole(&mut file.update)?.map(|new| Verb::Update { new, old }),
        whole(&mut file.apply)?.map(Verb::Apply),
        partial(&mut file.patch)?.map(Verb::Patch),
        partial(&mut file.status)?.map(Verb::Patch),
        partial(&mut file.delete)?.map(Verb::Delete),
        partial(&mut file.scale)?.map(Verb::Scale),
        partial(&mut file.audit)?.map(Verb::Audit),
        review.transpose()?.map(Verb::Review),
        file.raw.take().map(Verb::Raw),
        file.check.take().map(|_| Verb::Check),
    ];
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some(verb), None) => Ok(verb),
        _ => Err(
            "a step needs exactly one of create, update, apply, patch, status, delete, \
                  scale, audit, review, raw and check"
                .to_owned(),
        ),
    }
}

fn overrides(file: &StepFile) -> Value {
    let status = file.status.as_ref().map(|_| "status");
    let sub_resource = file.sub_resource.as_deref().or(status);
    let mut overrides = json!({});
    let patches = [
        (file.user.as_deref()).map(|user| json!({"userInfo": user_info(user)})),
        (file.groups.as_ref()).map(|groups| json!({"userInfo": {"groups": groups}})),
        (file.field_manager.as_ref()).map(|name| json!({"options": {"fieldManager": name}})),
        file.dry_run.map(|dry_run| json!({"dryRun": dry_run})),
        sub_resource.map(|name| json!({"subResource": name})),
    ];
    for patch in patches.iter().flatten() {
        merge(&mut overrides, patch);
    }
    overrides
}

fn user_info(user: &str) -> Value {
    json!({"username": user, "groups": request::groups_of(user)})
}

/// The new object, with what a client's update cannot take away from the old one.
fn keeping_server_fields(old: &Value, new: &Value) -> Value {
    let mut new = new.clone();
    for path in [
        &["metadata", "uid"][..],
        &["metadata", "creationTimestamp"],
        &["metadata", "deletionTimestamp"],
        &["metadata", "generation"],
        &["status"],
    ] {
        if let Some(value) = path.iter().try_fold(old, |value, key| value.get(key)) {
            set_default(&mut new, path, value.clone());
        }
    }
    new
}
