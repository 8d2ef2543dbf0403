//! Every case's writes against the chart's rules and match conditions.
//!
//! The API server's own CEL engine is the judge. No real write can be an arbitrary pair of objects,
//! so each request travels inside a custom resource, and a ValidatingAdmissionPolicy unpacks it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use fleetwarden_rules::PolicyName;
use fleetwarden_tests::writes::{Edits, KEPT_AWAY, Write, optional_kinds};
use fleetwarden_tests::{BuiltPolicy, read_case};
use serde_json::{Value, json};
use ureq::http::Method;

use super::objects::install_kind;
use crate::rig::{ControlPlane, in_parallel, items, text, until};

pub const GROUP: &str = "cases.example.com";
const UNMET: &str = "the condition is false";

/// This test needs an API server, and no module.
pub fn the_chart_hides_no_cases_finding() -> Result<()> {
    let plane = ControlPlane::start("cases")?;
    let writes = writes(&plane)?;
    let conditions = (writes.iter()).flat_map(|(_, spec)| items(&spec["matchConditions"]));
    let engine = Engine::install(&plane, conditions)?;
    let barriers = in_parallel(&writes, |(write, spec)| {
        let barrier = write.barrier(spec, |condition| engine.holds(condition, &write.request));
        barrier.with_context(|| write.place.clone())
    })?;

    let (mut faults, mut kept_away) = (Vec::new(), 0);
    for ((write, _), barrier) in writes.iter().zip(barriers) {
        let Write { place, news, .. } = write;
        match barrier {
            None if write.must_stay_away => faults.push(format!("{place} calls the webhook")),
            None => {}
            Some(_) if news.is_empty() => kept_away += 1,
            Some(barrier) => faults.push(format!("{place}: {barrier} hides {news:?}")),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    ensure!(
        writes.iter().any(|(write, _)| write.must_stay_away),
        "no case has the tag {KEPT_AWAY}"
    );
    eprintln!("{} writes, {kept_away} kept away", writes.len());
    Ok(())
}

/// Each write, with the spec that the chart makes of its case's settings.
fn writes(plane: &ControlPlane) -> Result<Vec<(Write, Arc<Value>)>> {
    let mut writes = Vec::new();
    for policy in BuiltPolicy::all()? {
        let mut specs = BTreeMap::new();
        let mut edits = Edits::Unless(BTreeSet::new());
        for path in policy.case_files()? {
            let case = read_case(&path)?;
            let of_case = Write::all_of(&case, &mut edits)?;
            let served = optional_kinds(case.policy, &of_case);
            for mut write in of_case {
                let spec = match specs.entry((case.settings().to_owned(), served.clone())) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let spec =
                            render(plane, case.policy, case.settings(), &served, "policies")?;
                        entry.insert(Arc::new(spec))
                    }
                };
                write.place = format!("{}:{}", path.display(), write.place);
                writes.push((write, Arc::clone(spec)));
            }
        }
    }
    Ok(writes)
}

/// The spec of the first object that a template makes for the policy, where Helm sees no cluster
/// and is told that these kinds are `served`.
pub fn render(
    plane: &ControlPlane,
    policy: PolicyName,
    settings: &str,
    served: &BTreeSet<String>,
    template: &str,
) -> Result<Value> {
    let others = PolicyName::ALL.iter().filter(|other| **other != policy);
    let values = json!({
        "registry": "registry.example/fleetwarden",
        "apiVersions": served,
        "disabled": others.collect::<Vec<_>>(),
        "policies": {policy.as_str(): serde_json::from_str::<Value>(settings)?},
    });
    let helm = format!("helm template chart --values - --show-only templates/{template}.yaml");
    let manifest = plane.run(&helm, &values.to_string())?.succeeds()?;
    let first = manifest
        .split("---\n")
        .find(|document| document.contains("kind:"));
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
        let mut expressions: Vec<_> = conditions
            .map(|condition| text(&condition["expression"]))
            .collect();
        expressions.push("false");
        expressions.sort_unstable();
        expressions.dedup();
        // CEL's `all` over a list of one item binds the variable to a new value.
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
            .position(|expression| condition["expression"] == *expression);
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
