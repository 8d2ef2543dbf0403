//! Every case's writes against the chart's rules and match conditions.
//!
//! The API server's own CEL engine is the judge. No real write can be an arbitrary pair of objects,
//! so each request travels inside a custom resource, and a ValidatingAdmissionPolicy unpacks it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use anyhow::{Context, Result, bail, ensure};
use fleetwarden_check::Call;
use fleetwarden_rules::{Finding, Level, PolicyName};
use fleetwarden_tests::{BuiltPolicy, read_case};
use serde_json::{Value, json};
use ureq::http::Method;

use super::objects::install_kind;
use crate::kubewarden::Kubewarden;
use crate::rig::{ControlPlane, in_parallel, items, text, until};

/// Keeps findings away on purpose.
const EXCLUSION: &str = "not-a-system-workload";
const GROUP: &str = "cases.example.com";
const UNMET: &str = "the condition is false";

/// One write of a case.
struct Write {
    place: String,
    request: Value,
    /// The rules that find something new in it.
    news: Vec<String>,
    /// The spec of its policy, as the chart makes it of the case's settings.
    policy: Value,
}

pub fn the_chart_hides_no_cases_finding(cluster: &mut Kubewarden) -> Result<()> {
    let writes = writes(&cluster.plane)?;
    let conditions = writes
        .iter()
        .flat_map(|it| items(&it.policy["matchConditions"]));
    let engine = Engine::install(&cluster.plane, conditions)?;
    let barriers = in_parallel(&writes, |write| {
        barrier(write, &engine).with_context(|| write.place.clone())
    })?;

    let kept_away = (writes.iter().zip(barriers)).filter_map(|(write, it)| Some((write, it?)));
    let (harmless, hidden): (Vec<_>, Vec<_>) = kept_away.partition(|(it, _)| it.news.is_empty());
    let hidden = hidden
        .iter()
        .map(|(write, barrier)| format!("{}: {barrier} hides {:?}", write.place, write.news));
    let hidden: Vec<_> = hidden.collect();
    ensure!(hidden.is_empty(), "{}", hidden.join("\n"));
    ensure!(!harmless.is_empty(), "the chart kept no write away");
    eprintln!("{} writes, {} kept away", writes.len(), harmless.len());
    Ok(())
}

/// What keeps a write from its policy, if anything does.
fn barrier(write: &Write, engine: &Engine<'_>) -> Result<Option<String>> {
    let mut rules = items(&write.policy["rules"]).iter();
    if !rules.any(|rule| matches(rule, &write.request)) {
        return Ok(Some("the lack of a rule".to_owned()));
    }
    let mut barrier = None;
    for condition in items(&write.policy["matchConditions"]) {
        if !engine.holds(condition, &write.request)? && condition["name"] != EXCLUSION {
            barrier = Some(format!("the condition {}", condition["name"]));
        }
    }
    Ok(barrier)
}

/// The version plays no part, because the API server converts a write to that of the rule.
fn matches(rule: &Value, request: &Value) -> bool {
    let has = |key, wanted: &str| items(&rule[key]).iter().any(|it| it == wanted);
    let resource = text(&request["resource"]["resource"]);
    let has_resource = match text(&request["subResource"]) {
        "" => has("resources", resource) || has("resources", "*"),
        subresource => has("resources", &format!("{resource}/{subresource}")),
    };
    has_resource
        && has("operations", text(&request["operation"]))
        && (has("apiGroups", text(&request["resource"]["group"])) || has("apiGroups", "*"))
}

fn writes(plane: &ControlPlane) -> Result<Vec<Write>> {
    let mut writes = Vec::new();
    for policy in BuiltPolicy::all()? {
        let mut specs = BTreeMap::new();
        for path in policy.case_files()? {
            let case = read_case(&path)?;
            let mut found = Vec::new();
            let outcome = case.run_against(&mut |call| {
                let verdict = call.policy.load(call.settings);
                let verdict = verdict.and_then(|it| it.admit(call.request, call.world));
                let verdict = verdict.map_err(|error| error.to_string())?;
                found.push(news(call, verdict.findings()));
                Ok(verdict.response())
            });
            let steps = outcome.steps.iter().filter(|it| it.response.is_some());
            for (step, found) in steps.zip(found) {
                let (request, news) = found?;
                // An audit scan or an adapter's report, which no webhook carries.
                if request["userInfo"]["username"].is_null() {
                    continue;
                }
                let spec = match specs.entry(case.settings().to_owned()) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert(render(plane, case.policy, case.settings())?)
                    }
                };
                writes.push(Write {
                    place: format!("{}:{}", path.display(), step.line),
                    request,
                    news,
                    policy: spec.clone(),
                });
            }
        }
    }
    Ok(writes)
}

/// The request, and the rules of its findings, less the warnings that the old object earns alone.
fn news(call: Call<'_>, findings: &[Finding]) -> Result<(Value, Vec<String>)> {
    let request: Value = serde_json::from_str(call.request)?;
    let mut old = Vec::new();
    if request["operation"] == "UPDATE" && !findings.is_empty() {
        let mut unchanged = request.clone();
        unchanged["object"] = request["oldObject"].clone();
        let policy = call.policy.load(call.settings)?;
        old = (policy.admit(&unchanged.to_string(), call.world)?.findings()).to_vec();
    }
    let is_repeat =
        |it: &Finding| it.level == Level::Warn && old.iter().any(|old| old.rule == it.rule);
    let news = findings.iter().filter(|it| !is_repeat(it));
    Ok((request, news.map(|it| it.rule.to_string()).collect()))
}

/// The policy's spec, where Helm sees no cluster.
fn render(plane: &ControlPlane, policy: PolicyName, settings: &str) -> Result<Value> {
    let others = PolicyName::ALL.iter().filter(|it| **it != policy);
    let values = json!({
        "registry": "registry.example/fleetwarden",
        "disabled": others.collect::<Vec<_>>(),
        "policies": {policy.as_str(): serde_json::from_str::<Value>(settings)?},
    });
    let helm = "helm template chart --values - --show-only templates/policies.yaml";
    let manifest = plane.run(helm, &values.to_string())?.succeeds()?;
    Ok(fleetwarden_check::from_yaml::<Value>(manifest.as_bytes())?["spec"].take())
}

/// Evaluates match conditions in the API server.
struct Engine<'a> {
    plane: &'a ControlPlane,
    expressions: Vec<&'a str>,
}

impl<'a> Engine<'a> {
    fn install(
        plane: &'a ControlPlane,
        conditions: impl Iterator<Item = &'a Value>,
    ) -> Result<Self> {
        let mut expressions: Vec<_> = conditions.map(|it| text(&it["expression"])).collect();
        expressions.push("false");
        expressions.sort_unstable();
        expressions.dedup();
        // `all` over a list of one gives the name a new value.
        let validations = expressions.iter().enumerate().map(|(index, expression)| {
            let expression = format!(
                "object.condition != {index} || [object.request].all(request, \
                 [request.oldObject].all(oldObject, [request.object].all(object, {expression})))"
            );
            json!({"expression": expression, "message": UNMET})
        });
        install_kind(plane, GROUP, &["v1"], "Request")?;
        let rule = json!({"apiGroups": [GROUP], "apiVersions": ["v1"], "resources": ["requests"], "operations": ["CREATE"]});
        let policy = json!({"matchConstraints": {"resourceRules": [rule]}, "validations": validations.collect::<Vec<_>>()});
        let binding = json!({"policyName": GROUP, "validationActions": ["Deny"]});
        for (kind, spec) in [
            ("ValidatingAdmissionPolicy", policy),
            ("ValidatingAdmissionPolicyBinding", binding),
        ] {
            plane.api.create(&json!({
                "apiVersion": "admissionregistration.k8s.io/v1", "kind": kind,
                "metadata": {"name": GROUP}, "spec": spec,
            }))?;
        }
        let engine = Self { plane, expressions };
        until("the conditions to be in force", || {
            ensure!(
                !engine.holds(&json!({"expression": "false"}), &json!({}))?,
                "`false` holds"
            );
            Ok(())
        })?;
        Ok(engine)
    }

    /// Fails if the condition cannot be evaluated.
    fn holds(&self, condition: &Value, request: &Value) -> Result<bool> {
        let index = self
            .expressions
            .iter()
            .position(|it| condition["expression"] == *it);
        let mut carrier = json!({
            "apiVersion": format!("{GROUP}/v1"), "kind": "Request", "metadata": {"name": "case"},
            "condition": index.context("an unknown condition")?, "request": request,
        });
        // A case leaves out the object that the API server gives as null.
        for key in ["object", "oldObject"] {
            carrier["request"][key] = request[key].clone();
        }
        let path = format!("/apis/{GROUP}/v1/namespaces/default/requests?dryRun=All");
        let reply = self.plane.api.send(Method::POST, &path, Some(&carrier))?;
        match reply.code {
            201 => Ok(true),
            _ if reply.body.contains(UNMET) => Ok(false),
            _ => bail!("{} fails to evaluate: {}", condition["name"], reply.body),
        }
    }
}
