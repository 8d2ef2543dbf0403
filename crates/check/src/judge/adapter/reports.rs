//! Judges status reports as adapters send them and as the API stores them. Neither form includes
//! the resource that the report is about.

use fleetwarden_manifests::object::text;
use fleetwarden_manifests::{
    BareReport, Position, Problem, ReadError, Reason, Unjudged, from_yaml, request,
};
use fleetwarden_rules::{Configured, Finding, World};
use serde_json::{Value, json};

use crate::Report;
use crate::report::ReportedFinding;

/// The state in HyperFleet's API, for the reports that come without it.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    /// The cluster or node pool.
    pub resource: Option<Value>,
    /// The adapter's last status, or the list of all adapters' statuses.
    pub previous: Option<Value>,
}

impl Stored {
    /// Reads a cluster or a node pool. An error body from the API is refused.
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
            Some(all) => all
                .iter()
                .find(|status| text(status, "/adapter") == adapter),
            None => Some(previous),
        }
    }
}

pub(super) fn judge(
    bare: &BareReport,
    stored: &Stored,
    policy: &Configured,
    world: &dyn World,
    report: &mut Report,
) {
    let previous = stored.previous_of(text(&bare.report, "/adapter"));
    let envelope = |resource: &Value| json!({"resource": resource, "previous": previous, "report": bare.report});
    let object = request::subject(&envelope(&Value::Null));
    let findings = |resource: &Value| {
        let verdict = policy.admit(&envelope(resource).to_string(), world);
        verdict.map(|verdict| verdict.findings().to_vec())
    };
    let findings = match stored.resource.as_ref().or(bare.resource.as_ref()) {
        Some(resource) => findings(resource),
        None => {
            report.unjudged.push(Unjudged {
                object: object.clone(),
                location: bare.written.locate(""),
                reason: Reason::NoResource,
            });
            // A finding that holds for both a live and a deleting resource does not depend on the
            // resource.
            let generation = bare
                .report
                .get("observed_generation")
                .and_then(Value::as_i64);
            let about = |deleted_time: Option<String>| {
                let generation = generation.unwrap_or(1);
                findings(&json!({"generation": generation, "deleted_time": deleted_time}))
            };
            let deleting = about(Some(world.now().to_string())).unwrap_or_default();
            let is_in_both = |finding: &Finding| deleting.contains(finding);
            about(None).map(|live| live.into_iter().filter(is_in_both).collect())
        }
    };
    match findings {
        Ok(findings) => report.findings.extend(findings.into_iter().map(|finding| {
            let field = finding.field.as_deref().unwrap_or_default();
            let location = bare
                .written
                .locate(field.strip_prefix("report.").unwrap_or(""));
            ReportedFinding::new(policy.name(), finding, object.clone(), location)
        })),
        Err(error) => {
            let cause = format!("the report cannot be checked: {error}");
            (report.problems).push(Problem::new(bare.written.locate(""), &cause));
        }
    }
}

/// Reads a mapping that has one of these keys. Where `items` is one of them, a bare list will do
/// too.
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
