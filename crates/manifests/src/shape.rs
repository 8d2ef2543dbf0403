//! Tells by its keys what a mapping is: an object, a list, a request, or the file of some tool.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::validate;

/// The keys of a mapping that show what it is.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Keys<'a> {
    #[serde(borrow)]
    pub api_version: Unparsed<'a>,
    pub kind: Unparsed<'a>,
    metadata: Unparsed<'a>,
    spec: Unparsed<'a>,
    pub items: Unparsed<'a>,
    pub request: Unparsed<'a>,
    operation: Unparsed<'a>,
    resource: Unparsed<'a>,
    report: Unparsed<'a>,
    pub r#type: Unparsed<'a>,
    pub object: Unparsed<'a>,
    name: Unparsed<'a>,
    generate_name: Unparsed<'a>,
    #[serde(rename = "Pulled")]
    pub pulled: Unparsed<'a>,
}

type Unparsed<'a> = Option<&'a RawValue>;

impl<'a> Keys<'a> {
    pub fn of(json: &'a str) -> Self {
        let keys = json
            .starts_with('{')
            .then(|| serde_json::from_str(json).ok());
        keys.flatten().unwrap_or_default()
    }

    pub fn is_request(&self) -> bool {
        let has_kind = self.kind.is_some_and(|kind| kind.get().starts_with('{'));
        self.operation.is_some() && (has_kind || self.object.is_some())
    }

    /// Whether the mapping is an adapter's report. In a file that was `found` in a folder, the key
    /// `report` is not enough, since a chart's values may have it.
    pub fn is_report(&self, found: bool) -> bool {
        self.kind.is_none() && self.report.is_some() && (!found || self.resource.is_some())
    }

    /// Whether the mapping is a list of objects. The name of a custom kind may end in `List` too.
    pub fn is_list(&self) -> bool {
        let has_body = || self.is_named() || self.spec.is_some();
        string_of(self.kind).ends_with("List") && (self.items.is_some() || !has_body())
    }

    pub fn is_named(&self) -> bool {
        let metadata = Self::of(self.metadata.map_or("", RawValue::get));
        metadata.name.is_some() || metadata.generate_name.is_some()
    }

    /// Whether the mapping is an object. One that lacks a required field counts, so that it is
    /// refused and not skipped.
    pub fn is_object(&self) -> bool {
        match (self.api_version, self.kind) {
            (None, None) => false,
            (Some(_), Some(_)) => {
                self.metadata.is_some()
                    || (self.spec.is_some()
                        && validate::is_known_group(string_of(self.api_version)))
                    || validate::is_built_in(string_of(self.api_version), string_of(self.kind))
            }
            // A chart's values may have `kind` and `metadata` too.
            _ => self.is_named(),
        }
    }

    /// Whether a watch event or a request shares this mapping with something else, as when the `---`
    /// between them is missing. Only one of the two would be judged.
    pub fn is_joined_to_another(&self) -> bool {
        let carries_object = Self::of(self.object.map_or("", RawValue::get)).is_named();
        let is_event = carries_object && self.r#type.is_some();
        let is_request = (carries_object && self.operation.is_some())
            || (Self::of(self.request.map_or("", RawValue::get)).is_request()
                && string_of(self.kind) != "AdmissionReview");
        let is_plain = self.is_named() || self.is_list();
        (is_event && (self.kind.is_some() || is_request)) || (is_request && is_plain)
    }

    /// Whether the mapping configures a tool that borrows `apiVersion` and `kind` for its own
    /// files.
    pub fn is_tool_config(&self) -> bool {
        let group = string_of(self.api_version)
            .split('/')
            .next()
            .unwrap_or_default();
        matches!(group, "kustomize.config.k8s.io" | "builtin" | "skaffold")
            || (group.is_empty() && string_of(self.kind) == "Kustomization")
    }
}

/// The names that kustomize looks for in a folder.
pub const KUSTOMIZATION_FILES: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

pub fn is_kustomization_file(path: &str) -> bool {
    KUSTOMIZATION_FILES.contains(&path.rsplit('/').next().unwrap_or(path))
}

/// Whether this is a `List`, or a typed one.
pub fn is_list(json: &str) -> bool {
    json.contains("List\"") && Keys::of(json).is_list()
}

/// The kind of a tool's config, which has an `apiVersion` and a `kind` and is no object.
pub fn kind_of_config(json: &str) -> Option<&str> {
    let keys = Keys::of(json);
    let kind = string_of(keys.kind);
    (!kind.is_empty() && !string_of(keys.api_version).is_empty()).then_some(kind)
}

/// A key's value, if it is a string without escapes.
pub fn string_of(key: Unparsed<'_>) -> &str {
    key.and_then(|key| serde_json::from_str(key.get()).ok())
        .unwrap_or_default()
}
