//! Tells objects, lists, requests, reports and watch events apart.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fleetwarden_rules::placeholder;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Inputs, Manifest, RecordedRequest, SourceValue, WatchEvent, validate};
use crate::object::{set_default, text};
use crate::read::{MAX_OBJECTS, TOO_MANY_OBJECTS};
use crate::report::{Problem, Reason, Unjudged};
use crate::{ObjectId, defaults, request, secret};

/// The keys of a mapping that show what it is.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Keys<'a> {
    #[serde(borrow)]
    api_version: Unparsed<'a>,
    kind: Unparsed<'a>,
    metadata: Unparsed<'a>,
    spec: Unparsed<'a>,
    items: Unparsed<'a>,
    request: Unparsed<'a>,
    operation: Unparsed<'a>,
    resource: Unparsed<'a>,
    report: Unparsed<'a>,
    r#type: Unparsed<'a>,
    object: Unparsed<'a>,
    name: Unparsed<'a>,
    generate_name: Unparsed<'a>,
    #[serde(rename = "Pulled")]
    pulled: Unparsed<'a>,
}

type Unparsed<'a> = Option<&'a RawValue>;

/// The `apiVersion` and `kind` that a typed list lends to its items.
type ItemType<'a> = Option<(&'a str, &'a str)>;

impl<'a> Keys<'a> {
    fn of(json: &'a str) -> Self {
        let keys = json
            .starts_with('{')
            .then(|| serde_json::from_str(json).ok());
        keys.flatten().unwrap_or_default()
    }

    fn is_request(&self) -> bool {
        let has_kind = self.kind.is_some_and(|kind| kind.get().starts_with('{'));
        self.operation.is_some() && (has_kind || self.object.is_some())
    }

    /// In a folder `report` alone is too weak a sign: a chart's values may have that key.
    fn is_report(&self, found: bool) -> bool {
        self.kind.is_none() && self.report.is_some() && (!found || self.resource.is_some())
    }

    /// A custom kind may end in `List` too.
    fn is_list(&self) -> bool {
        let has_body = || self.is_named() || self.spec.is_some();
        word(self.kind).ends_with("List") && (self.items.is_some() || !has_body())
    }

    fn is_named(&self) -> bool {
        let metadata = Self::of(self.metadata.map_or("", RawValue::get));
        metadata.name.is_some() || metadata.generate_name.is_some()
    }

    /// Also true where a part is missing, so that the object is refused and not skipped.
    fn is_object(&self) -> bool {
        match (self.api_version, self.kind) {
            (None, None) => false,
            (Some(_), Some(_)) => {
                self.metadata.is_some()
                    || (self.spec.is_some() && validate::is_known_group(word(self.api_version)))
                    || validate::is_built_in(word(self.api_version), word(self.kind))
            }
            // A chart's values may have `kind` and `metadata` too.
            _ => self.is_named(),
        }
    }

    /// Whether a watch event or a request shares this mapping with something else, as when the `---`
    /// between them is missing. Only one of the two would be judged.
    fn runs_into_another(&self) -> bool {
        let carries_object = Self::of(self.object.map_or("", RawValue::get)).is_named();
        let is_event = carries_object && self.r#type.is_some();
        let is_request = (carries_object && self.operation.is_some())
            || (Self::of(self.request.map_or("", RawValue::get)).is_request()
                && word(self.kind) != "AdmissionReview");
        let is_plain = self.is_named() || self.is_list();
        (is_event && (self.kind.is_some() || is_request)) || (is_request && is_plain)
    }

    /// Many tools borrow `apiVersion` and `kind` for their own files.
    fn is_for_a_tool(&self) -> bool {
        let group = word(self.api_version).split('/').next().unwrap_or_default();
        matches!(group, "kustomize.config.k8s.io" | "builtin" | "skaffold")
            || (group.is_empty() && word(self.kind) == "Kustomization")
    }
}

/// The names that kustomize looks for in a folder.
pub const KUSTOMIZATION_FILES: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

fn is_kustomization_file(path: &str) -> bool {
    KUSTOMIZATION_FILES.contains(&path.rsplit('/').next().unwrap_or(path))
}

/// Whether this is a `List`, or a typed one.
pub(super) fn is_list(json: &str) -> bool {
    json.contains("List\"") && Keys::of(json).is_list()
}

/// The kind of a tool's config, which has an `apiVersion` and a `kind` and is no object.
pub(super) fn kind_of_config(json: &str) -> Option<&str> {
    let keys = Keys::of(json);
    let kind = word(keys.kind);
    (!kind.is_empty() && !word(keys.api_version).is_empty()).then_some(kind)
}

/// A key's value, if it is a string without escapes.
fn word(key: Unparsed<'_>) -> &str {
    key.and_then(|key| serde_json::from_str(key.get()).ok())
        .unwrap_or_default()
}

impl Inputs {
    /// Files a value under what it is; among the `non_objects` if it is nothing we know.
    pub(super) fn classify(
        &mut self,
        written: SourceValue,
        found: bool,
        non_objects: &mut Vec<SourceValue>,
    ) {
        let json = written.json();
        let keys = Keys::of(json);
        let inner = Keys::of(keys.request.map_or("", RawValue::get));
        // kustomize needs neither `apiVersion` nor `kind`.
        let is_bare =
            keys.kind.is_none() && json.starts_with('{') && is_kustomization_file(written.input());
        if is_bare || (keys.is_for_a_tool() && word(keys.kind) == "Kustomization") {
            return self.add_kustomization(&written);
        }
        // Helm says which chart it has pulled on the same stream.
        let is_helms = keys.pulled.is_some() && keys.kind.is_none();
        let is_nothing = json == "null" || keys.is_for_a_tool() || is_helms;
        if is_nothing || self.is_full() || self.skip_encrypted(&written, found) {
            return;
        }
        if json.starts_with('[') {
            for item in self.items(&written) {
                self.classify(item, found, non_objects);
            }
        } else if keys.runs_into_another() {
            let cause = "a watch event or a request runs into another object here; put `---` between the two";
            self.refuse(&written, "kind", cause);
        } else if keys.is_request() || keys.is_report(found) {
            self.add_request(written);
        } else if word(keys.kind) == "AdmissionReview"
            || (keys.kind.is_none() && (inner.is_request() || inner.is_report(found)))
        {
            match keys.request {
                Some(request) => self.add_request(written.inner(request.get())),
                None => self.refuse(&written, "", "this AdmissionReview has no request"),
            }
        } else if let (
            None,
            Some(object),
            event @ ("ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK" | "ERROR"),
        ) = (keys.kind, keys.object, word(keys.r#type))
        {
            self.add_event(event, written.inner(object.get()));
        } else if keys.api_version.is_none() && self.add_adapter_file(&written) {
        } else if keys.is_list() {
            self.add_list(&written, &keys, found, non_objects);
        } else if keys.is_object() {
            if let Some(manifest) = self.manifest(written, None) {
                self.add_manifest(manifest);
            }
        } else {
            non_objects.push(written);
        }
    }

    /// kustomize knows one by its folder.
    fn add_kustomization(&mut self, written: &SourceValue) {
        let folder = written.input().rsplit_once('/').map_or(".", |it| it.0);
        self.unjudged.push(Unjudged {
            object: ObjectId {
                group: "kustomize.config.k8s.io".to_owned(),
                kind: "Kustomization".to_owned(),
                namespace: String::new(),
                name: folder.to_owned(),
            },
            location: written.locate(""),
            reason: Reason::NotRendered,
        });
    }

    fn add_list(
        &mut self,
        list: &SourceValue,
        keys: &Keys<'_>,
        found: bool,
        non_objects: &mut Vec<SourceValue>,
    ) {
        let kind = word(keys.kind).strip_suffix("List").unwrap_or_default();
        let items = keys.items.map(|items| self.items(&list.inner(items.get())));
        for item in items.unwrap_or_default() {
            if kind.is_empty() {
                self.classify(item, found, non_objects);
            } else if let Some(manifest) = self.manifest(item, Some((word(keys.api_version), kind)))
            {
                self.add_manifest(manifest);
            }
        }
    }

    fn items(&mut self, list: &SourceValue) -> Vec<SourceValue> {
        let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(list.json()) else {
            self.refuse(list, "", "items: expected a list");
            return Vec::new();
        };
        if items.len() > MAX_OBJECTS {
            self.refuse(list, "", TOO_MANY_OBJECTS);
            return Vec::new();
        }
        items.iter().map(|item| list.inner(item.get())).collect()
    }

    fn add_request(&mut self, mut written: SourceValue) {
        if let Some(request) = self.mapping(&written) {
            let mut request = request::unwrap_review(request);
            request::place(&mut request, &self.namespace);
            written.quotable = !secret::conceal(&mut request);
            self.requests.push(RecordedRequest {
                json: request.to_string(),
                is_report: request::is_report(&request),
                namespace: text(&request, "/namespace").to_owned(),
                written,
            });
        }
    }

    fn add_event(&mut self, event: &str, object: SourceValue) {
        if event == "ERROR" {
            let status = self.mapping(&object).unwrap_or_default();
            let cause = format!("the watch failed: {}", text(&status, "/message"));
            self.refuse(&object, "message", &cause);
        } else if event != "BOOKMARK" {
            let deleted = event == "DELETED";
            let version = self.manifest(object, None);
            self.events
                .extend(version.map(|version| WatchEvent { version, deleted }));
        }
    }

    fn manifest(&mut self, written: SourceValue, item_type: ItemType<'_>) -> Option<Manifest> {
        let mut object = self.mapping(&written)?;
        if let Some((api_version, kind)) = item_type {
            set_default(&mut object, &["apiVersion"], api_version.into());
            set_default(&mut object, &["kind"], kind.into());
        }
        self.manifest_of(object, written)
    }

    pub(super) fn manifest_of(
        &mut self,
        mut object: Value,
        mut written: SourceValue,
    ) -> Option<Manifest> {
        if placeholder::is_open(written.json()) {
            self.vars.fill(&mut object);
        }
        let name = text(&object, "/metadata/name");
        // Each of a provider's templates has a `${CLUSTER_NAME}` of its own.
        let is_open = placeholder::is_open(name)
            && !validate::is_built_in(text(&object, "/apiVersion"), text(&object, "/kind"));
        let generated = name.is_empty() || is_open;
        defaults::apply(&mut object, &self.namespace);
        if let Err((field, cause)) = validate::identity(&object) {
            self.refuse(&written, field, &cause);
            return None;
        }
        written.quotable = !secret::conceal(&mut object);
        let secrets_hash = (!written.quotable).then(|| {
            let mut whole = serde_json::from_str(written.json()).unwrap_or_default();
            defaults::apply(&mut whole, &self.namespace);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(whole)
        });
        // The object still counts, or a budget with a bad label would be reported as missing.
        for (field, cause) in validate::metadata(&object) {
            let location = written.locate(&field);
            self.problems.push(Problem::in_field(location, &cause));
        }
        if let Some(bulk) = self.bulk.as_ref().filter(|_| self.is_reading_item) {
            bulk.drop_from(&mut object);
        }
        Some(Manifest {
            id: ObjectId::of(&object),
            json: object.to_string().into(),
            secrets_hash,
            generated,
            partial: validate::is_partial(&object),
            role: self.role,
            cluster: None,
            written,
        })
    }

    pub(super) fn mapping(&mut self, written: &SourceValue) -> Option<Value> {
        if let Err(cause) = written.check_size() {
            self.refuse(written, "", cause);
            return None;
        }
        let value = serde_json::from_str(written.json()).ok();
        let mapping = value.filter(Value::is_object);
        if mapping.is_none() {
            self.refuse(written, "", "expected a mapping");
        }
        mapping
    }

    /// Records why a value is put before no rule.
    pub(super) fn refuse(&mut self, written: &SourceValue, field: &str, cause: &str) {
        let problem = Problem::new(written.locate(field), cause);
        self.lose(Some(written.json()), problem);
    }
}
