//! Opens the objects that carry other objects, and tells which cluster those go to.

use std::collections::BTreeMap;
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::wrappers::{Content, Destination, WRAPPERS, Wrapper};
use fleetwarden_rules::kubernetes::kinds::{POD_DISRUPTION_BUDGET, TEMPLATE};
use serde_json::Value;

use super::Classifier;
use crate::inputs::{BlindSpot, Manifest, Reach, Remote};
use crate::object::{mentions, set_default, text};
use crate::source::SourceValue;
use crate::unjudged::{Reason, Unjudged};
use crate::vars::Vars;
use crate::{defaults, validate};

impl Classifier<'_> {
    /// Adds an object, and all that it carries.
    pub(super) fn add_manifest(&mut self, manifest: Manifest) {
        let ObjectId { group, kind, .. } = &manifest.id;
        if group.is_empty() && kind == "ConfigMap" {
            self.add_tasks_in(&manifest);
        }
        // `oc process` still takes a Template's first spelling, `apiVersion: v1`.
        let group = if group.is_empty() && kind == TEMPLATE.name {
            TEMPLATE.group
        } else {
            group
        };
        let Some(wrapper) = WRAPPERS.iter().find(|wrapper| wrapper.kind.is(group, kind)) else {
            return self.inputs.manifests.push(manifest);
        };
        let object: Value = serde_json::from_str(&manifest.json).unwrap_or_default();
        if wrapper.content != Content::Parameterized {
            self.open(wrapper, &manifest, &object);
        } else if manifest.cluster.is_none() && text(&object, "/metadata/uid").is_empty() {
            // A Template that a cluster stores deploys nothing, so only one without a UID is
            // opened.
            return self.open(wrapper, &manifest, &object);
        }
        self.inputs.manifests.push(manifest);
    }

    fn open(&mut self, wrapper: &Wrapper, outer: &Manifest, object: &Value) {
        let clusters = destinations(wrapper.to, outer, object);
        if object.pointer("/spec/object-templates-raw").is_some() {
            self.list_unread(outer.unjudged(Reason::NotRendered), &clusters, true);
        }
        for entry in outer.written.items(wrapper.entries) {
            let compliance = entry.at("/complianceType");
            if compliance.is_some_and(|compliance| {
                compliance.json().eq_ignore_ascii_case(r#""mustnothave""#)
            }) {
                continue;
            }
            let Some(written) = entry.at(wrapper.object) else {
                continue;
            };
            let Some(mut inner) = self.mapping(&written) else {
                continue;
            };
            match wrapper.content {
                Content::Parameterized => process(&mut inner, object, self.vars),
                Content::Required if !is_whole(&inner) => {
                    self.list_partial(inner, &written, &clusters);
                    continue;
                }
                Content::Required => select_namespace(&mut inner, object),
                Content::Whole => {}
            }
            for (copy, cluster) in clusters.iter().enumerate() {
                self.usage.parsed.bytes += if copy > 0 { written.json().len() } else { 0 };
                if self.usage.stops_at(self.inputs, || written.locate("")) {
                    return;
                }
                if let Some(mut inner) = self.manifest_of(inner.clone(), written.clone()) {
                    inner.cluster.clone_from(cluster);
                    self.add_manifest(inner);
                }
            }
        }
    }

    fn list_partial(&mut self, mut part: Value, written: &SourceValue, to: &[Option<Arc<Remote>>]) {
        defaults::place(&mut part, self.namespace);
        let object = ObjectId::of(&part);
        let is_budget = object.is(&POD_DISRUPTION_BUDGET);
        let unjudged = Unjudged {
            object,
            location: written.locate(""),
            reason: Reason::NotWhole,
        };
        self.list_unread(unjudged, to, is_budget);
    }

    fn list_unread(&mut self, unjudged: Unjudged, to: &[Option<Arc<Remote>>], may_be_budget: bool) {
        let spots = to
            .iter()
            .filter(|_| may_be_budget)
            .map(|cluster| BlindSpot {
                cluster: cluster.clone(),
                reach: Reach::default(),
                location: unjudged.location.clone(),
            });
        self.inputs.blind_spots.extend(spots);
        self.inputs.unjudged.push(unjudged);
    }
}

fn destinations(to: Destination, outer: &Manifest, object: &Value) -> Vec<Option<Arc<Remote>>> {
    let namespace = &outer.id.namespace;
    let remote = |name, labels| Some(Arc::new(Remote { name, labels }));
    let named = |name: &str| remote(format!("{namespace}/{name}"), None);
    let placed = || remote(outer.id.to_string(), Some(BTreeMap::new()));
    match to {
        Destination::Here => vec![outer.cluster.clone()],
        Destination::Namespace => vec![named(namespace)],
        Destination::Named(list) => match object.pointer(list).and_then(Value::as_array) {
            Some(all) if !all.is_empty() => all
                .iter()
                .map(|cluster| named(text(cluster, "/name")))
                .collect(),
            _ => vec![placed()],
        },
        Destination::Selected(selector) => {
            let selector = object.pointer(selector).cloned().unwrap_or_default();
            let labels = selector.get("matchLabels").cloned().unwrap_or_default();
            let labels = serde_json::from_value(labels).unwrap_or_default();
            vec![remote(selector.to_string(), Some(labels))]
        }
        Destination::Placed => vec![placed()],
    }
}

/// Whether a ConfigurationPolicy's object could be created as it stands.
fn is_whole(object: &Value) -> bool {
    let lacks_selector = text(object, "/kind") == POD_DISRUPTION_BUDGET.name
        && object.pointer("/spec/selector").is_none();
    !text(object, "/metadata/name").is_empty()
        && !validate::is_partial(object)
        && !lacks_selector
        && !mentions(object, "{{")
}

/// A ConfigurationPolicy's selector places the objects that name no namespace.
fn select_namespace(object: &mut Value, policy: &Value) {
    let Some(selector) = policy.pointer("/spec/namespaceSelector") else {
        return;
    };
    let namespace = match selector
        .get("include")
        .and_then(Value::as_array)
        .map(Vec::as_slice)
    {
        Some([Value::String(only)]) if !only.contains(['*', '?', '[']) => only,
        _ => "${namespaceSelector}",
    };
    set_default(object, &["metadata", "namespace"], namespace.into());
}

/// Does what `oc process` does, with `vars` as its arguments.
fn process(object: &mut Value, template: &Value, vars: &Vars) {
    let labels = template.get("labels").and_then(Value::as_object);
    for (key, value) in labels.into_iter().flatten() {
        set_default(object, &["metadata", "labels", key], value.clone());
    }
    let parameters = template.get("parameters").and_then(Value::as_array);
    for parameter in parameters.into_iter().flatten() {
        let name = text(parameter, "/name");
        let placeholder = format!("${{{name}}}");
        let may_be_empty = parameter.get("generate").is_none()
            && parameter.get("required") != Some(&Value::Bool(true))
            && text(object, "/metadata/name") != placeholder;
        let value = match parameter.get("value") {
            Some(Value::String(value)) if !value.is_empty() || may_be_empty => value.clone(),
            Some(scalar @ (Value::Number(_) | Value::Bool(_))) => scalar.to_string(),
            // The value is generated, or given by whoever deploys the Template.
            _ => placeholder,
        };
        substitute(object, name, vars.get(name).unwrap_or(&value));
    }
}

/// `${NAME}` is text, and a whole `${{NAME}}` is JSON.
fn substitute(part: &mut Value, name: &str, value: &str) {
    match part {
        Value::String(text) if *text == format!("${{{{{name}}}}}") => {
            *part = serde_json::from_str(value).unwrap_or_else(|_| value.into());
        }
        Value::String(text) if text.contains(name) => {
            *text = text.replace(&format!("${{{name}}}"), value);
        }
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| substitute(item, name, value)),
        Value::Object(fields) => {
            let entries = std::mem::take(fields).into_iter().map(|(key, mut field)| {
                substitute(&mut field, name, value);
                (key.replace(&format!("${{{name}}}"), value), field)
            });
            *fields = entries.collect();
        }
        _ => {}
    }
}
