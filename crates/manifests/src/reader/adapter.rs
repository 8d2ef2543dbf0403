//! Recognizes a HyperFleet adapter's files by their shape, since they have no `kind`.

use serde_json::Value;

use super::Classifier;
use crate::inputs::{BareReport, Manifest, TaskFile};
use crate::object::text;
use crate::secret;
use crate::source::SourceValue;

impl Classifier<'_> {
    /// Adds a mapping with no `apiVersion`, and tells whether it is an adapter's.
    pub(super) fn add_adapter_file(&mut self, written: &SourceValue) -> bool {
        if written.check_size().is_err() {
            return false;
        }
        let value: Value = serde_json::from_str(written.json()).unwrap_or_default();
        let is_list = text(&value, "/kind") == "AdapterStatusList"
            || value.pointer("/items/0").is_some_and(is_report);
        if is_task_config(&value) {
            self.add_task(written.clone(), None);
        } else if is_report(&value) {
            self.add_report(written.clone());
        } else if is_list && value.pointer("/items/0").is_none() {
            self.refuse(
                written,
                "items",
                "no adapter has reported on this resource yet",
            );
        } else if is_list {
            (written.items("/items").into_iter()).for_each(|item| self.add_report(item));
        } else if is_trace(&value) {
            let reports = reports_in_trace(written);
            if reports.is_empty() {
                self.refuse(written, "status", "this dry run sent no report");
            }
            self.inputs.reports.extend(reports);
        } else {
            return false;
        }
        true
    }

    /// Adds the task configs among a ConfigMap's values.
    pub(super) fn add_tasks_in(&mut self, config_map: &Manifest) {
        for value in config_map.written.values("/data") {
            let inner = value
                .json()
                .contains("post_actions")
                .then(|| value.embedded());
            let is_task = |embedded: &SourceValue| {
                serde_json::from_str(embedded.json()).is_ok_and(|config| is_task_config(&config))
            };
            match inner {
                Some(Ok(task)) if is_task(&task) => self.add_task(task, Some(config_map)),
                Some(Err(cause)) if value.json().contains("payloads:") => {
                    let cause = format!("this task config cannot be read: {cause}");
                    self.refuse(&value, "", cause);
                }
                _ => {}
            }
        }
    }

    fn add_task(&mut self, mut written: SourceValue, holder: Option<&Manifest>) {
        // A Secret can only be in a manifest, and no finding is placed there.
        written.quotable = true;
        let holder = holder.map(|config_map| config_map.id.clone());
        self.inputs.tasks.push(TaskFile { holder, written });
    }

    fn add_report(&mut self, mut written: SourceValue) {
        let report: Value = serde_json::from_str(written.json()).unwrap_or_default();
        written.quotable = !secret::conceal(&mut report.clone());
        self.inputs.reports.push(BareReport {
            report,
            resource: None,
            written,
        });
    }
}

fn is_task_config(value: &Value) -> bool {
    let has_list = |pointer| value.pointer(pointer).is_some_and(Value::is_array);
    has_list("/post/post_actions")
        || has_list("/post/payloads")
        || (value.pointer("/params/0/source").is_some()
            && (has_list("/resources") || has_list("/preconditions")))
}

fn is_report(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    match has("conditions") {
        true => value.get("adapter").is_some_and(Value::is_string) || has("observed_generation"),
        false => has("adapter") && has("observed_generation"),
    }
}

fn is_trace(value: &Value) -> bool {
    value.pointer("/event/type").is_some()
        && value.get("status").is_some_and(Value::is_string)
        && ["apiRequests", "params", "errors"]
            .iter()
            .any(|key| value.get(key).is_some())
}

/// The reports that a dry run sent, from its JSON trace.
fn reports_in_trace(trace: &SourceValue) -> Vec<BareReport> {
    let parse = |json: &str| serde_json::from_str::<Value>(json).ok();
    let whole = parse(trace.json()).unwrap_or_default();
    let requests = trace.items("/apiRequests").into_iter();
    let requests =
        Vec::from_iter(requests.filter_map(|request| Some((parse(request.json())?, request))));
    // Without `--dry-run-verbose` requests have no bodies, and the params have them instead.
    let params = whole.get("params").and_then(Value::as_object);
    let params = || params.into_iter().flat_map(|params| params.values());
    let payloads = params().filter_map(|param| parse(param.as_str()?));
    let mut payloads = payloads.filter(|payload| payload.get("conditions").is_some());

    let mut reports = Vec::new();
    for (call, written) in &requests {
        let path = text(call, "/url").split('?').next().unwrap_or_default();
        let Some(url) = path.strip_suffix("/statuses") else {
            continue;
        };
        if text(call, "/method").eq_ignore_ascii_case("GET") {
            continue;
        }
        let is_subject = |param: &&Value| {
            param.get("generation").is_some()
                && param.get("status").is_some()
                && url.rsplit('/').next() == Some(text(param, "/id"))
        };
        let read = requests
            .iter()
            .find(|(request, _)| text(request, "/url") == url);
        let read = read.and_then(|(request, _)| parse(text(request, "/responseBody")));
        let report = parse(text(call, "/requestBody")).or_else(|| payloads.next());
        reports.push(BareReport {
            report: report.unwrap_or_default(),
            resource: read.or_else(|| params().find(is_subject).cloned()),
            written: written.clone(),
        });
    }
    reports
}
