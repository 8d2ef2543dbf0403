//! The table of a task config's states, and the conditions that it reports in each.

use fleetwarden_manifests::text::{printable, table};
use serde_json::Value;

use super::cel::partial::is_unknown;
use super::outline::adapter_name;
use super::program::Program;

const STATE: &str = "State";
const COLUMNS: [&str; 5] = ["Applied", "Available", "Health", "Finalized", STATE];

const LEGEND: &str = "?: depends on what the config does not show. -: not reported.";

/// The states of one task config.
#[derive(Debug)]
#[non_exhaustive]
pub struct StateTable {
    /// The adapter's name, as its reports give it.
    pub adapter: String,
    /// The table, with its legend.
    pub text: String,
}

impl Program {
    /// Runs the config in every state, and tabulates the conditions that it reports in each.
    pub fn table(&self) -> StateTable {
        let runs = &self.explore();
        let mut rows = vec![COLUMNS.map(String::from)];
        for run in runs {
            let guessed = if run.guessed {
                " (if an unknown test allows)"
            } else {
                ""
            };
            let state = self.describe(run) + guessed;
            let silent = run.sent.is_empty().then_some(&Value::Null);
            for report in run.sent.iter().map(|sent| &sent.report).chain(silent) {
                rows.push(COLUMNS.map(|name| match name {
                    STATE => state.clone(),
                    _ => cell(report, name),
                }));
            }
        }
        StateTable {
            adapter: adapter_name(runs).to_owned(),
            text: format!("{}\n{LEGEND}\n", table(&rows)),
        }
    }
}

/// The status of one condition. Finalized also shows its reason, which tells how far cleanup has
/// come.
fn cell(report: &Value, name: &str) -> String {
    let conditions = report.get("conditions").unwrap_or(report);
    let mut items = conditions.as_array().into_iter().flatten();
    let Some(condition) =
        items.find(|condition| condition.get("type").is_some_and(|actual| actual == name))
    else {
        return if is_unknown(conditions) { "?" } else { "-" }.to_owned();
    };
    let shown = |value: &Value| match value.as_str() {
        _ if is_unknown(value) => "?".to_owned(),
        Some(text) => printable(text).into_owned(),
        None => printable(&value.to_string()).into_owned(),
    };
    let status = shown(condition.get("status").unwrap_or(&Value::Null));
    match (condition.get("reason")).filter(|reason| name == "Finalized" && *reason != "") {
        Some(reason) => format!("{status}/{}", shown(reason)),
        None => status,
    }
}
