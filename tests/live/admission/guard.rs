//! Every deletion in the cases of `deletion-protection`, against the API server's own guard.
//!
//! As in [`super::cases`], each request travels inside a custom resource. The chart's
//! ValidatingAdmissionPolicy is installed with expressions that unpack it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use fleetwarden_rules::{Level, PolicyName};
use fleetwarden_tests::writes::matches;
use fleetwarden_tests::{BuiltPolicy, read_case};
use serde_json::{Value, json};
use ureq::http::Method;

use super::cases::{GROUP, carrier, render};
use super::objects::install_kind;
use crate::rig::{ControlPlane, items, text, until};

const POLICY: PolicyName = PolicyName::DeletionProtection;

struct Deletion {
    place: String,
    request: Value,
    /// The module's denial under the rule `protected`.
    denial: Option<String>,
}

pub fn both_guards_give_one_verdict() -> Result<()> {
    let plane = ControlPlane::start("guard")?;
    install_kind(&plane, GROUP, &["v1"], "Request")?;
    let (mut refused, mut passed, mut left_to_module) = (0, 0, Vec::new());
    for (index, (settings, deletions)) in deletions_by_settings()?.into_iter().enumerate() {
        let guard = Guard::install(&plane, &settings, index)?;
        for Deletion {
            place,
            request,
            denial,
        } in deletions
        {
            match (guard.denial(&request).context(place.clone())?, denial) {
                (None, None) => passed += 1,
                (None, Some(_)) => left_to_module.push(request["namespace"].clone()),
                (own, modules) => {
                    ensure!(
                        own == modules,
                        "{place}: the guard says {own:?}, and the module {modules:?}"
                    );
                    refused += 1;
                }
            }
        }
    }
    // The two may differ only in the namespace whose exemption has ended, since CEL has no clock.
    ensure!(
        left_to_module == ["over"],
        "the guard overlooks deletions in {left_to_module:?}"
    );
    eprintln!("{refused} deletions refused by both, {passed} by neither");
    ensure!(refused > 0 && passed > 0, "the cases show only one side");
    Ok(())
}

fn deletions_by_settings() -> Result<BTreeMap<String, Vec<Deletion>>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    let mut policies = BuiltPolicy::all()?.into_iter();
    let policy = policies.find(|policy| policy.name == POLICY);
    for path in policy.context("the policy is not built")?.case_files()? {
        let case = read_case(&path)?;
        let rules = POLICY.load(case.settings())?;
        let deletions = found.entry(case.settings().to_owned()).or_default();
        let outcome = case.run_against(&mut |call| {
            let verdict = rules
                .admit(call.request, call.world)
                .map_err(|error| error.to_string())?;
            let request: Value = serde_json::from_str(call.request).unwrap_or_default();
            let mut findings = verdict.findings().iter();
            let denial = findings
                .find(|finding| finding.rule == "protected" && finding.level == Level::Deny);
            if request["operation"] == "DELETE" {
                deletions.push(Deletion {
                    place: format!("{}, {}", path.display(), request["name"]),
                    denial: denial.map(|finding| finding.message()),
                    request,
                });
            }
            Ok(verdict.response())
        });
        ensure!(
            outcome.passed(),
            "{}: {:?}",
            path.display(),
            outcome.failures()
        );
    }
    Ok(found)
}

/// The chart's guard under some settings. It judges the carriers that have its name.
struct Guard<'a> {
    plane: &'a ControlPlane,
    name: String,
    rules: Value,
}

impl<'a> Guard<'a> {
    fn install(plane: &'a ControlPlane, settings: &str, index: usize) -> Result<Self> {
        let name = format!("guard-{index}");
        let mut spec = render(plane, POLICY, settings, &BTreeSet::new(), "guards")?;
        let unpack = |expression: &mut Value| {
            let inner = text(expression);
            *expression = format!(
                "[object.request].map(request, [request.oldObject].map(oldObject, {inner})[0])[0]"
            )
            .into();
        };
        for variable in spec["variables"].as_array_mut().into_iter().flatten() {
            unpack(&mut variable["expression"]);
        }
        unpack(&mut spec["validations"][0]["expression"]);
        // With `Fail`, a broken expression shows, and so does the moment when the guard takes
        // effect.
        spec["failurePolicy"] = "Fail".into();
        let rule = json!({
            "apiGroups": [GROUP], "apiVersions": ["v1"], "resources": ["requests"],
            "operations": ["CREATE"], "resourceNames": [name],
        });
        let rules = std::mem::replace(
            &mut spec["matchConstraints"]["resourceRules"],
            json!([rule]),
        );
        super::cases::enforce(plane, &name, &spec)?;
        let guard = Self { plane, name, rules };
        until("the guard to be in force", || {
            let empty = json!({
                "apiVersion": format!("{GROUP}/v1"), "kind": "Request", "metadata": {"name": guard.name},
            });
            guard.send(&empty)?.context("it passes what it cannot read")
        })?;
        Ok(guard)
    }

    fn denial(&self, request: &Value) -> Result<Option<String>> {
        if !items(&self.rules).iter().any(|rule| matches(rule, request)) {
            return Ok(None);
        }
        self.send(&carrier(&self.name, request))
    }

    fn send(&self, carrier: &Value) -> Result<Option<String>> {
        let path = format!("/apis/{GROUP}/v1/namespaces/default/requests?dryRun=All");
        let reply = self.plane.api.send(Method::POST, &path, Some(carrier))?;
        if reply.code == 201 {
            return Ok(None);
        }
        let status: Value = serde_json::from_str(&reply.body)?;
        let denial = text(&status["message"]).split_once("denied request: ");
        Ok(Some(denial.context(reply.body.clone())?.1.to_owned()))
    }
}
