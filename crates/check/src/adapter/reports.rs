//! Reports as adapters send them and as the API stores them, which do not say what they are about.

use fleetwarden_rules::{Configured, Finding, World};
use serde_json::{Value, json};

use crate::input::SourceValue;
use crate::object::text;
use crate::report::{Problem, Reason, ReportedFinding, Unjudged};
use crate::{Position, ReadError, Report, from_yaml, request};

/// What HyperFleet's API holds, for reports that come without it.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    /// The cluster or node pool.
    pub resource: Option<Value>,
    /// The adapter's last status, or the list of all adapters' statuses.
    pub previous: Option<Value>,
}

#[derive(Debug)]
pub(crate) struct BareReport {
    pub report: Value,
    /// The resource that a dry run read.
    pub resource: Option<Value>,
    /// The report or, in a trace, the request that sent it.
    pub written: SourceValue,
}

impl Stored {
    /// Reads a resource. What a failed `curl` leaves is refused.
    pub fn read_resource(bytes: &[u8]) -> Result<Value, ReadError> {
        read(
            bytes,
            &["generation"],
            "a cluster or a node pool, with its generation",
        )
    }

    /// Reads one status, or a list of them.
    pub fn read_previous(bytes: &[u8]) -> Result<Value, ReadError> {
        read(
            bytes,
            &["conditions", "observed_generation", "items"],
            "an adapter's status, or a list of them",
        )
    }

    fn previous_of(&self, adapter: &str) -> Option<&Value> {
        let previous = self.previous.as_ref()?;
        match previous.get("items").unwrap_or(previous).as_array() {
            Some(all) => all.iter().find(|it| text(it, "/adapter") == adapter),
            None => Some(previous),
        }
    }
}

impl BareReport {
    /// The reports that a dry run sent, from its JSON trace.
    pub fn in_trace(trace: &SourceValue) -> Vec<Self> {
        let parse = |json: &str| serde_json::from_str::<Value>(json).ok();
        let whole = parse(trace.json()).unwrap_or_default();
        let requests = trace.items("/apiRequests").into_iter();
        let requests = Vec::from_iter(requests.filter_map(|it| Some((parse(it.json())?, it))));
        // Without `--dry-run-verbose` requests have no bodies, and the params have them instead.
        let params = whole.get("params").and_then(Value::as_object);
        let params = || params.into_iter().flat_map(|it| it.values());
        let payloads = params().filter_map(|it| parse(it.as_str()?));
        let mut payloads = payloads.filter(|it| it.get("conditions").is_some());

        let mut reports = Vec::new();
        for (call, written) in &requests {
            let path = text(call, "/url").split('?').next().unwrap_or_default();
            let Some(url) = path.strip_suffix("/statuses") else {
                continue;
            };
            if text(call, "/method").eq_ignore_ascii_case("GET") {
                continue;
            }
            let is_it = |it: &&Value| {
                it.get("generation").is_some()
                    && it.get("status").is_some()
                    && url.rsplit('/').next() == Some(text(it, "/id"))
            };
            let read = requests.iter().find(|(it, _)| text(it, "/url") == url);
            let read = read.and_then(|(it, _)| parse(text(it, "/responseBody")));
            let report = parse(text(call, "/requestBody")).or_else(|| payloads.next());
            reports.push(Self {
                report: report.unwrap_or_default(),
                resource: read.or_else(|| params().find(is_it).cloned()),
                written: written.clone(),
            });
        }
        reports
    }

    pub fn judge(
        &self,
        stored: &Stored,
        policy: &Configured,
        world: &dyn World,
        report: &mut Report,
    ) {
        let previous = stored.previous_of(text(&self.report, "/adapter"));
        let envelope = |resource: &Value| json!({"resource": resource, "previous": previous, "report": self.report});
        let object = request::subject(&envelope(&Value::Null));
        let findings = |resource: &Value| {
            let verdict = policy.admit(&envelope(resource).to_string(), world);
            verdict.map(|verdict| verdict.findings().to_vec())
        };
        let findings = match stored.resource.as_ref().or(self.resource.as_ref()) {
            Some(resource) => findings(resource),
            None => {
                report.unjudged.push(Unjudged {
                    object: object.clone(),
                    location: self.written.locate(""),
                    reason: Reason::NoResource,
                });
                // What holds of a live and of a deleting resource does not depend on it.
                let generation = self
                    .report
                    .get("observed_generation")
                    .and_then(Value::as_i64);
                let about = |deleted_time: Option<String>| {
                    let generation = generation.unwrap_or(1);
                    findings(&json!({"generation": generation, "deleted_time": deleted_time}))
                };
                let deleting = about(Some(world.now().to_string())).unwrap_or_default();
                let is_in_both = |it: &Finding| deleting.contains(it);
                about(None).map(|live| live.into_iter().filter(is_in_both).collect())
            }
        };
        match findings {
            Ok(findings) => report.findings.extend(findings.into_iter().map(|finding| {
                let field = finding.field.as_deref().unwrap_or_default();
                let location = self
                    .written
                    .locate(field.strip_prefix("report.").unwrap_or(""));
                ReportedFinding::new(policy.name(), finding, object.clone(), location)
            })),
            Err(error) => {
                let cause = format!("the report cannot be judged: {error}");
                (report.problems).push(Problem::new(self.written.locate(""), &cause));
            }
        }
    }
}

/// A list, or a mapping with one of these keys.
fn read(bytes: &[u8], keys: &[&str], expected: &str) -> Result<Value, ReadError> {
    let value: Value = from_yaml(bytes)?;
    if keys.iter().any(|key| value.get(key).is_some())
        || (value.is_array() && keys.contains(&"items"))
    {
        return Ok(value);
    }
    Err(ReadError {
        position: Position { line: 1, column: 1 },
        cause: format!("expected {expected}"),
    })
}
