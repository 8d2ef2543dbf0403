//! Turns each step of a case into what a user would type to get its verdict.

use anyhow::Result;
use fleetwarden_check::{Case, StepInput, StepOutcome};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

/// A request's keys that a reader wants first. The others follow by name.
const LEADING_KEYS: [&str; 6] = [
    "operation",
    "subResource",
    "object",
    "oldObject",
    "report",
    "previous",
];

/// An example that a link can name, and that is not on the menu.
#[derive(Serialize)]
pub struct Linked {
    pub title: String,
    pub steps: Vec<Example>,
}

/// The contents of the page's editors.
#[derive(Serialize)]
pub struct Example {
    pub summary: String,
    pub input: String,
    pub settings: String,
    /// The time of the check, or an empty string for the present.
    pub now: String,
}

/// Each step as an example, with its outcome in the case. A step is left out if its look-ups fail
/// or lag, which no input can cause, or if it checks an empty cluster.
pub fn steps(case: &Case) -> Result<Vec<(Example, StepOutcome)>> {
    let settings: Value = serde_json::from_str(case.settings())?;
    let settings = match settings {
        Value::Object(none) if none.is_empty() => String::new(),
        settings => yaml(&json!({"policies": {case.policy.as_str(): settings}}))?,
    };
    let mut steps = Vec::new();
    for step in case.run_keeping_inputs().steps {
        let Some(input) = &step.input else { continue };
        let example = Example {
            summary: step.summary.clone(),
            input: as_text(input)?,
            settings: settings.clone(),
            now: input.now.to_string(),
        };
        if !example.input.is_empty() {
            steps.push((example, step));
        }
    }
    Ok(steps)
}

fn as_text(input: &StepInput) -> Result<String> {
    let mut documents = Vec::new();
    if let Some(Value::Object(request)) = &input.request {
        documents.push(request_yaml(request.clone())?);
    }
    for (_, object) in input.cluster.iter() {
        let mut object = serde_json::from_str(object)?;
        trim_managed_fields(&mut object);
        documents.push(yaml(&object)?);
    }
    if let (Some(_), Some(first)) = (&input.request, documents.get_mut(1)) {
        first.insert_str(0, "# What the cluster holds:\n");
    }
    Ok(documents.join("---\n"))
}

fn request_yaml(mut request: Map<String, Value>) -> Result<String> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct AdmissionReview {
        api_version: &'static str,
        kind: &'static str,
        request: OrderedRequest,
    }

    if request.contains_key("report") || !request.contains_key("operation") {
        return yaml(&OrderedRequest(request));
    }
    for (copy, original) in [("requestKind", "kind"), ("requestResource", "resource")] {
        if request.get(copy) == request.get(original) {
            request.remove(copy);
        }
    }
    request.values_mut().for_each(trim_managed_fields);
    yaml(&AdmissionReview {
        api_version: "admission.k8s.io/v1",
        kind: "AdmissionReview",
        request: OrderedRequest(request),
    })
}

/// Drops the field sets from `managedFields`. Each entry's manager and time stay, since a verdict
/// may depend on them.
fn trim_managed_fields(object: &mut Value) {
    let entries = object.pointer_mut("/metadata/managedFields");
    let entries = entries.and_then(Value::as_array_mut).into_iter().flatten();
    for entry in entries.filter_map(Value::as_object_mut) {
        entry.retain(|key, _| !key.starts_with("fields"));
    }
}

struct OrderedRequest(Map<String, Value>);

impl Serialize for OrderedRequest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields: Vec<_> = self.0.iter().collect();
        let rank = |key: &str| LEADING_KEYS.iter().position(|leading| *leading == key);
        fields.sort_by_key(|(key, _)| rank(key).unwrap_or(LEADING_KEYS.len()));
        serializer.collect_map(fields)
    }
}

fn yaml(value: &impl Serialize) -> Result<String> {
    Ok(serde_saphyr::to_string(value)?)
}
