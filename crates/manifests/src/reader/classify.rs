//! Tells objects, lists, requests, reports and watch events apart.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::placeholder;
use serde_json::Value;
use serde_json::value::RawValue;

use super::usage::Usage;
use crate::bulk::Bulk;
use crate::inputs::{Inputs, Manifest, RecordedRequest, Role, WatchEvent};
use crate::location::Location;
use crate::object::{set_default, text};
use crate::problem::Problem;
use crate::read::{Cause, Limit, MAX_OBJECTS};
use crate::shape::{Keys, is_kustomization_file, string_of};
use crate::source::SourceValue;
use crate::unjudged::{Reason, Unjudged};
use crate::vars::Vars;
use crate::{defaults, request, secret, validate};

/// The `apiVersion` and `kind` that a typed list lends to its items.
type ItemType<'a> = Option<(&'a str, &'a str)>;

/// Sorts the values of one file, or one rendered object, into the inputs.
pub(super) struct Classifier<'r> {
    pub inputs: &'r mut Inputs,
    pub usage: &'r mut Usage,
    pub namespace: &'r str,
    pub vars: &'r Vars,
    pub bulk: Option<&'r Bulk>,
    pub role: Role,
    /// Whether the file was found in a folder, and not named by the user.
    pub is_found: bool,
    /// The values that are of no known shape.
    pub non_objects: Vec<SourceValue>,
    /// The first place that shows the file to be a template.
    pub template: Option<Location>,
}

impl Classifier<'_> {
    /// Adds a value to the inputs of its type, or to `non_objects` if it is of no known shape.
    pub(super) fn classify(&mut self, written: SourceValue) {
        let json = written.json();
        let keys = Keys::of(json);
        let inner = Keys::of(keys.request.map_or("", RawValue::get));
        // kustomize needs neither `apiVersion` nor `kind`.
        let is_bare =
            keys.kind.is_none() && json.starts_with('{') && is_kustomization_file(written.input());
        if is_bare || (keys.is_tool_config() && string_of(keys.kind) == "Kustomization") {
            return self.add_kustomization(&written);
        }
        // Helm says which chart it has pulled on the same stream.
        let is_from_helm = keys.pulled.is_some() && keys.kind.is_none();
        let is_nothing = json == "null" || keys.is_tool_config() || is_from_helm;
        if is_nothing
            || self.usage.passed_limit(self.inputs).is_some()
            || self.skip_encrypted(&written)
        {
            return;
        }
        if json.starts_with('[') {
            for item in self.items(&written) {
                self.classify(item);
            }
        } else if keys.is_joined_to_another() {
            let cause = "a watch event or a request runs into another object here; put `---` between the two";
            self.refuse(&written, "kind", cause);
        } else if keys.is_request() || keys.is_report(self.is_found) {
            self.add_request(written);
        } else if string_of(keys.kind) == "AdmissionReview"
            || (keys.kind.is_none() && (inner.is_request() || inner.is_report(self.is_found)))
        {
            match keys.request {
                Some(request) => self.add_request(written.inner(request.get())),
                None => self.refuse(&written, "", "this AdmissionReview has no request"),
            }
        } else if let (
            None,
            Some(object),
            event @ ("ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK" | "ERROR"),
        ) = (keys.kind, keys.object, string_of(keys.r#type))
        {
            self.add_event(event, written.inner(object.get()));
        } else if keys.api_version.is_none() && self.add_adapter_file(&written) {
        } else if keys.is_list() {
            self.add_list(&written, &keys);
        } else if keys.is_object() {
            if let Some(manifest) = self.manifest(written, None) {
                self.add_manifest(manifest);
            }
        } else {
            self.non_objects.push(written);
        }
    }

    /// Lists a kustomization as not rendered. It is named after its folder, as in kustomize.
    fn add_kustomization(&mut self, written: &SourceValue) {
        let folder = written
            .input()
            .rsplit_once('/')
            .map_or(".", |(folder, _)| folder);
        self.inputs.unjudged.push(Unjudged {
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

    fn add_list(&mut self, list: &SourceValue, keys: &Keys<'_>) {
        let kind = string_of(keys.kind)
            .strip_suffix("List")
            .unwrap_or_default();
        let items = keys.items.map(|items| self.items(&list.inner(items.get())));
        for item in items.unwrap_or_default() {
            if kind.is_empty() {
                self.classify(item);
            } else if let Some(manifest) =
                self.manifest(item, Some((string_of(keys.api_version), kind)))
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
            self.refuse(list, "", Limit::Objects);
            return Vec::new();
        }
        items.iter().map(|item| list.inner(item.get())).collect()
    }

    fn add_request(&mut self, mut written: SourceValue) {
        if let Some(request) = self.mapping(&written) {
            let mut request = request::unwrap_review(request);
            request::place(&mut request, self.namespace);
            written.quotable = !secret::conceal(&mut request);
            self.inputs.requests.push(RecordedRequest {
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
            self.refuse(&object, "message", cause);
        } else if event != "BOOKMARK" {
            let deleted = event == "DELETED";
            let version = self.manifest(object, None);
            self.inputs
                .events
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
        defaults::apply(&mut object, self.namespace);
        if let Err((field, cause)) = validate::identity(&object) {
            self.refuse(&written, field, cause);
            return None;
        }
        written.quotable = !secret::conceal(&mut object);
        let secrets_hash = (!written.quotable).then(|| {
            let mut whole = serde_json::from_str(written.json()).unwrap_or_default();
            defaults::apply(&mut whole, self.namespace);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(whole)
        });
        // The object still counts, or a budget with a bad label would be reported as missing.
        for (field, cause) in validate::metadata(&object) {
            let location = written.locate(&field);
            self.note_template(&location, &cause);
            (self.inputs.problems).push(Problem::in_field(location, &cause.to_string()));
        }
        if let Some(bulk) = self.bulk {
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

    /// Records why no rule can check a value.
    pub(super) fn refuse(&mut self, written: &SourceValue, field: &str, cause: impl Into<Cause>) {
        self.lose(Some(written.json()), written.locate(field), cause);
    }

    /// Records a problem that kept `text` from being read. `None` means that the lost text is
    /// unknown.
    pub(super) fn lose(&mut self, text: Option<&str>, location: Location, cause: impl Into<Cause>) {
        let cause = cause.into();
        self.note_template(&location, &cause);
        (self.inputs).lose(text, Problem::new(location, &cause.to_string()));
    }

    fn note_template(&mut self, location: &Location, cause: &Cause) {
        if *cause == Cause::Template {
            self.template.get_or_insert_with(|| location.clone());
        }
    }
}
