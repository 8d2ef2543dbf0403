//! The writes of a case, and whether the chart's rules and match conditions hide a finding in one.
//!
//! Each write can also give `edits`: UPDATEs that add or remove one of its fields. They show that
//! the conditions name every field that a rule reads, though a case may only create the object.

mod edits;

use std::collections::BTreeSet;

use anyhow::Result;
use fleetwarden_check::{Call, Case};
use fleetwarden_rules::{Configured, Finding, Level, PolicyName, World};
use serde_json::Value;

/// The match condition that deliberately keeps writes with findings from the webhook.
const EXCLUSION: &str = "not-a-system-workload";
/// The match condition that deliberately skips writes with warnings, and never one with a denial.
const UNHEARD: &str = "not-a-controllers-own-object";
/// Unless the settings give this rule a level, the chart leaves it to the kind's schema and to a
/// scan of stored objects.
const LEFT_TO_THE_SCHEMA: &str = "malformed-conditions";
/// The tag of a case none of whose writes may reach its policy.
pub const KEPT_AWAY: &str = "no-webhook";

/// One write of a case, or an edit of it.
pub struct Write {
    /// The step's line, and how the step's request was edited.
    pub place: String,
    /// The admission request.
    pub request: Value,
    /// The rule and the level of each finding that the old object does not already have.
    pub news: Vec<(String, Level)>,
    /// Whether the case says that the write calls no webhook.
    pub must_stay_away: bool,
}

/// Whether edits are made too.
pub enum Edits {
    /// Only the steps' own writes are wanted.
    None,
    /// Each edit is made, unless it is in this set of the edits that earlier steps gave.
    Unless(BTreeSet<String>),
}

impl Write {
    /// The writes of a case's steps, and those of their edits that have a new finding.
    pub fn all_of(case: &Case, edits: &mut Edits) -> Result<Vec<Self>> {
        let rules = case.policy.load(case.settings())?;
        let mut by_step = Vec::new();
        let outcome = case.run_against(&mut |call| {
            let verdict = rules.admit(call.request, call.world);
            let verdict = verdict.map_err(|error| error.to_string())?;
            by_step.push(Self::of_step(call, &rules, verdict.findings(), edits));
            Ok(verdict.response())
        });
        let is_tagged = case.tags.iter().any(|tag| tag == KEPT_AWAY);
        let steps = outcome.steps.iter().filter(|step| step.response.is_some());
        let mut all = Vec::new();
        for (step, writes) in steps.zip(by_step) {
            all.extend(writes?.into_iter().map(|write| Self {
                must_stay_away: is_tagged && write.place.is_empty(),
                place: format!("{}{}", step.line, write.place),
                ..write
            }));
        }
        Ok(all)
    }

    /// What keeps the write from the ClusterAdmissionPolicy with this `spec`, if anything does.
    /// `holds` evaluates one of its match conditions.
    pub fn barrier(
        &self,
        spec: &Value,
        mut holds: impl FnMut(&Value) -> Result<bool>,
    ) -> Result<Option<String>> {
        if !items(&spec["rules"]).any(|rule| matches(rule, &self.request)) {
            return Ok(Some("the lack of a rule".to_owned()));
        }
        let only_warns =
            !self.news.is_empty() && self.news.iter().all(|(_, level)| *level == Level::Warn);
        let mut barrier = None;
        for condition in items(&spec["matchConditions"]) {
            let name = &condition["name"];
            let is_meant = name == EXCLUSION || (name == UNHEARD && only_warns);
            if !holds(condition)? && !is_meant {
                barrier = Some(format!("the condition {name}"));
            }
        }
        Ok(barrier)
    }

    fn of_step(
        call: Call<'_>,
        rules: &Configured,
        findings: &[Finding],
        edits: &mut Edits,
    ) -> Result<Vec<Self>> {
        let request: Value = serde_json::from_str(call.request)?;
        // No webhook carries an audit scan or an adapter's report.
        if request["userInfo"]["username"].is_null() {
            return Ok(Vec::new());
        }
        let settings: Value = serde_json::from_str(call.settings)?;
        let judged = |place, request| -> Result<Self> {
            let mut news = news(rules, &request, call.world)?;
            if settings["levels"][LEFT_TO_THE_SCHEMA].is_null() {
                news.retain(|(rule, _)| rule != LEFT_TO_THE_SCHEMA);
            }
            Ok(Self {
                place,
                request,
                news,
                must_stay_away: false,
            })
        };
        let mut writes = Vec::new();
        let ids = Vec::from_iter(findings.iter().map(|finding| &*finding.rule));
        // A kind's schema refuses a field of the wrong type, so no stored object has one to edit.
        if let Edits::Unless(made) = edits
            && !ids.contains(&Finding::MALFORMED_FIELD)
        {
            let sort = format!("{} {} {ids:?}", call.settings, request["kind"]);
            for (edit, request) in edits::of(call.policy, &request) {
                if made.insert(format!("{sort} {edit}")) {
                    writes.push(judged(edit, request)?);
                }
            }
            writes.retain(|write| !write.news.is_empty());
        }
        writes.push(judged(String::new(), request)?);
        Ok(writes)
    }
}

/// The kinds among `writes` that the chart registers for `policy` only where they are served, each
/// as `group/version/Kind`.
pub fn optional_kinds(policy: PolicyName, writes: &[Write]) -> BTreeSet<String> {
    let registration = policy.registration();
    let kinds = writes
        .iter()
        .map(|write| ["group", "version", "kind"].map(|key| text(&write.request["kind"][key])));
    let optional = kinds.filter(|[group, _, kind]| registration.has_optional(group, kind));
    optional.map(|kind| kind.join("/")).collect()
}

/// Whether a webhook's rule takes a request. The version plays no part, because the API server
/// converts a write to that of the rule.
pub fn matches(rule: &Value, request: &Value) -> bool {
    let has = |key, wanted: &str| items(&rule[key]).any(|item| item == wanted);
    let resource = text(&request["resource"]["resource"]);
    let has_resource = match text(&request["subResource"]) {
        "" => has("resources", resource) || has("resources", "*"),
        subresource => has("resources", &format!("{resource}/{subresource}")),
    };
    has_resource
        && has("operations", text(&request["operation"]))
        && (has("apiGroups", text(&request["resource"]["group"])) || has("apiGroups", "*"))
}

/// The rules of a request's findings, without the warnings that the old object already has.
fn news(rules: &Configured, request: &Value, world: &dyn World) -> Result<Vec<(String, Level)>> {
    let verdict = rules.admit(&request.to_string(), world)?;
    let mut old = Vec::new();
    if request["operation"] == "UPDATE" && !verdict.findings().is_empty() {
        let mut unchanged = request.clone();
        unchanged["object"] = request["oldObject"].clone();
        old = (rules.admit(&unchanged.to_string(), world)?.findings()).to_vec();
    }
    let is_repeat = |finding: &Finding| {
        finding.level == Level::Warn && old.iter().any(|old| old.rule == finding.rule)
    };
    let news = verdict
        .findings()
        .iter()
        .filter(|finding| !is_repeat(finding));
    Ok(news
        .map(|finding| (finding.rule.to_string(), finding.level))
        .collect())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
