//! Every case's writes against the chart's rules and match conditions.
//!
//! The API server's own CEL engine is the judge. No real write can be an arbitrary pair of objects,
//! so each request travels inside a custom resource, and a ValidatingAdmissionPolicy unpacks it.
//!
//! Each write also gives [`edits`]: UPDATEs that add or remove one of its fields. They show that
//! the conditions name every field that a rule reads, though a case may only create the object.
//!
//! One finding may be kept away: [`LEFT_TO_THE_SCHEMA`], unless the settings give it a level.

mod edits;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use fleetwarden_check::Call;
use fleetwarden_rules::{Configured, Finding, Level, PolicyName, World};
use fleetwarden_tests::{BuiltPolicy, read_case};
use serde_json::{Value, json};
use ureq::http::Method;

use super::objects::install_kind;
use crate::rig::{ControlPlane, in_parallel, items, text, until};

/// Keeps findings away on purpose.
const EXCLUSION: &str = "not-a-system-workload";
/// Keeps warnings away on purpose, and never a denial.
const UNHEARD: &str = "not-a-controllers-own-object";
/// The chart leaves the form of conditions to the kind's schema and to a scan of stored objects.
const LEFT_TO_THE_SCHEMA: &str = "malformed-conditions";
/// The tag of a case none of whose writes may reach its policy.
const KEPT_AWAY: &str = "no-webhook";
pub const GROUP: &str = "cases.example.com";
const UNMET: &str = "the condition is false";

/// A new finding's rule and level.
type News = (String, Level);

/// One write of a case, or an edit of it.
struct Write {
    place: String,
    request: Value,
    /// The rules that find something new in it.
    news: Vec<News>,
    must_stay_away: bool,
    /// The spec of its policy, as the chart makes it of the case's settings.
    policy: Arc<Value>,
}

/// It needs an API server, and no module.
pub fn the_chart_hides_no_cases_finding() -> Result<()> {
    let plane = ControlPlane::start("cases")?;
    let writes = writes(&plane)?;
    let conditions = writes
        .iter()
        .flat_map(|it| items(&it.policy["matchConditions"]));
    let engine = Engine::install(&plane, conditions)?;
    let barriers = in_parallel(&writes, |write| {
        barrier(write, &engine).with_context(|| write.place.clone())
    })?;

    let sent = (writes.iter().zip(&barriers))
        .filter(|(it, barrier)| it.must_stay_away && barrier.is_none());
    let sent: Vec<_> = sent.map(|(write, _)| &write.place).collect();
    ensure!(sent.is_empty(), "these call the webhook: {sent:#?}");
    ensure!(
        writes.iter().any(|it| it.must_stay_away),
        "no case has the tag {KEPT_AWAY}"
    );

    let kept_away = (writes.iter().zip(barriers)).filter_map(|(write, it)| Some((write, it?)));
    let (harmless, hidden): (Vec<_>, Vec<_>) = kept_away.partition(|(it, _)| it.news.is_empty());
    let hidden = hidden
        .iter()
        .map(|(write, barrier)| format!("{}: {barrier} hides {:?}", write.place, write.news));
    let hidden: Vec<_> = hidden.collect();
    ensure!(hidden.is_empty(), "{}", hidden.join("\n"));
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
        let only_warns =
            !write.news.is_empty() && write.news.iter().all(|(_, level)| *level == Level::Warn);
        let is_meant =
            condition["name"] == EXCLUSION || (condition["name"] == UNHEARD && only_warns);
        if !engine.holds(condition, &write.request)? && !is_meant {
            barrier = Some(format!("the condition {}", condition["name"]));
        }
    }
    Ok(barrier)
}

/// The version plays no part, because the API server converts a write to that of the rule.
pub fn matches(rule: &Value, request: &Value) -> bool {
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
        let mut edited = BTreeSet::new();
        for path in policy.case_files()? {
            let case = read_case(&path)?;
            let rules = case.policy.load(case.settings())?;
            let mut found = Vec::new();
            let outcome = case.run_against(&mut |call| {
                let verdict = rules.admit(call.request, call.world);
                let verdict = verdict.map_err(|error| error.to_string())?;
                found.push(with_edits(call, &rules, verdict.findings(), &mut edited));
                Ok(verdict.response())
            });
            let steps = outcome.steps.iter().filter(|it| it.response.is_some());
            for (step, found) in steps.zip(found) {
                for Judged {
                    edit,
                    request,
                    mut news,
                } in found?
                {
                    let spec = match specs.entry(case.settings().to_owned()) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => entry.insert(Arc::new(render(
                            plane,
                            case.policy,
                            case.settings(),
                            "policies",
                        )?)),
                    };
                    if spec["settings"]["levels"][LEFT_TO_THE_SCHEMA].is_null() {
                        news.retain(|(rule, _)| rule != LEFT_TO_THE_SCHEMA);
                    }
                    writes.push(Write {
                        place: format!("{}:{}{edit}", path.display(), step.line),
                        request,
                        news,
                        must_stay_away: edit.is_empty()
                            && case.tags.iter().any(|it| it == KEPT_AWAY),
                        policy: Arc::clone(spec),
                    });
                }
            }
        }
    }
    Ok(writes)
}

/// A request, and the rules that find something new in it.
struct Judged {
    /// How it was made of the case's own request. Empty for that one.
    edit: String,
    request: Value,
    news: Vec<News>,
}

/// A step's write, and those of its edits that have a new finding. `edited` holds the sorts of
/// edit that were tried on earlier steps.
fn with_edits(
    call: Call<'_>,
    rules: &Configured,
    findings: &[Finding],
    edited: &mut BTreeSet<String>,
) -> Result<Vec<Judged>> {
    let request: Value = serde_json::from_str(call.request)?;
    // An audit scan or an adapter's report, which no webhook carries.
    if request["userInfo"]["username"].is_null() {
        return Ok(Vec::new());
    }
    let mut judged = Vec::new();
    // A kind's schema refuses a field of the wrong type, so no stored object has one to edit.
    if !findings
        .iter()
        .any(|it| it.rule == Finding::MALFORMED_FIELD)
    {
        let ids: Vec<_> = findings.iter().map(|it| &it.rule).collect();
        let sort = format!("{} {} {ids:?}", call.settings, request["kind"]);
        for (edit, request) in edits::of(call.policy, &request) {
            if edited.insert(format!("{sort} {edit}")) {
                let news = news(rules, &request, call.world)?;
                judged.extend((!news.is_empty()).then_some(Judged {
                    edit,
                    request,
                    news,
                }));
            }
        }
    }
    let (edit, news) = (String::new(), news(rules, &request, call.world)?);
    judged.push(Judged {
        edit,
        request,
        news,
    });
    Ok(judged)
}

/// The rules of a request's findings, less the warnings that the old object earns alone.
fn news(rules: &Configured, request: &Value, world: &dyn World) -> Result<Vec<News>> {
    let verdict = rules.admit(&request.to_string(), world)?;
    let mut old = Vec::new();
    if request["operation"] == "UPDATE" && !verdict.findings().is_empty() {
        let mut unchanged = request.clone();
        unchanged["object"] = request["oldObject"].clone();
        old = (rules.admit(&unchanged.to_string(), world)?.findings()).to_vec();
    }
    let is_repeat =
        |it: &Finding| it.level == Level::Warn && old.iter().any(|old| old.rule == it.rule);
    let news = verdict.findings().iter().filter(|it| !is_repeat(it));
    Ok(news
        .map(|finding| (finding.rule.to_string(), finding.level))
        .collect())
}

/// The spec of the first object that a template makes for the policy, where Helm sees no cluster.
pub fn render(
    plane: &ControlPlane,
    policy: PolicyName,
    settings: &str,
    template: &str,
) -> Result<Value> {
    let others = PolicyName::ALL.iter().filter(|it| **it != policy);
    let values = json!({
        "registry": "registry.example/fleetwarden",
        "disabled": others.collect::<Vec<_>>(),
        "policies": {policy.as_str(): serde_json::from_str::<Value>(settings)?},
    });
    let helm = format!("helm template chart --values - --show-only templates/{template}.yaml");
    let manifest = plane.run(&helm, &values.to_string())?.succeeds()?;
    let first = manifest.split("---\n").find(|it| it.contains("kind:"));
    let first = first.context("the chart makes no policy")?;
    Ok(fleetwarden_manifests::from_yaml::<Value>(first.as_bytes())?["spec"].take())
}

/// The custom resource in which a request travels.
pub fn carrier(name: &str, request: &Value) -> Value {
    let mut carrier = json!({
        "apiVersion": format!("{GROUP}/v1"), "kind": "Request", "metadata": {"name": name}, "request": request,
    });
    // A case leaves out the object that the API server gives as null.
    for key in ["object", "oldObject"] {
        carrier["request"][key] = request[key].clone();
    }
    carrier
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
        enforce(plane, GROUP, &policy)?;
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
        let mut carrier = carrier("case", request);
        carrier["condition"] = index.context("an unknown condition")?.into();
        let path = format!("/apis/{GROUP}/v1/namespaces/default/requests?dryRun=All");
        let reply = self.plane.api.send(Method::POST, &path, Some(&carrier))?;
        match reply.code {
            201 => Ok(true),
            _ if reply.body.contains(UNMET) => Ok(false),
            _ => bail!("{} fails to evaluate: {}", condition["name"], reply.body),
        }
    }
}

/// Makes a ValidatingAdmissionPolicy, and a binding that denies by it.
pub fn enforce(plane: &ControlPlane, name: &str, policy: &Value) -> Result<()> {
    let binding = json!({"policyName": name, "validationActions": ["Deny"]});
    for (kind, spec) in [
        ("ValidatingAdmissionPolicy", policy),
        ("ValidatingAdmissionPolicyBinding", &binding),
    ] {
        plane.api.create(&json!({
            "apiVersion": "admissionregistration.k8s.io/v1", "kind": kind,
            "metadata": {"name": name}, "spec": spec,
        }))?;
    }
    Ok(())
}
