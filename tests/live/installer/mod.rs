//! `check --installer` against SubjectAccessReviews and dry runs, on random RBAC.

pub mod authorizer;
mod escalation;
mod rbac;

use anyhow::{Result, ensure};
use fleetwarden_check::Installer;
use fleetwarden_manifests::{Inputs, Reader, from_yaml};
use serde_json::{Value, json};

use self::rbac::{API_VERSION, KINDS, Team};
use crate::random::{Random, Tally};
use crate::rig::{Api, ControlPlane, in_parallel, items, prefix, text};

const TEAMS: usize = 100;

pub fn agrees_with_subject_access_reviews() -> Result<()> {
    let mut random = Random::seeded()?;
    let teams: Vec<_> = (0..TEAMS)
        .map(|number| Team::random(number, &mut random))
        .collect();
    let plane = ControlPlane::start("installer")?;
    let api = &plane.api;
    knows_every_served_kind(api)?;

    // The input has Kubernetes' own roles and bindings, and then the teams' as their manifests have
    // them.
    authorizer::settle(api)?;
    let mut written = dump(api)?;
    written.extend(teams.iter().flat_map(|team| team.rbac.clone()));
    in_parallel(&teams, |team| {
        team.namespaces
            .iter()
            .try_for_each(|namespace| plane.create_namespace(namespace))?;
        team.rbac
            .iter()
            .try_for_each(|object| api.create(object).map(drop))
    })?;
    authorizer::settle(api)?;
    let forms = [
        ("written", inputs(&written)),
        ("dumped", inputs(&dump(api)?)),
    ];

    let mut tally = Tally::default();
    for team in &teams {
        let identity = authorizer::identity(api, &team.user)?;
        let theirs = in_parallel(&team.applied, |object| {
            authorizer::refused(api, &identity, object)
        })?;
        for (form, rbac) in &forms {
            let installer = Installer::new(&team.user, rbac);
            for (object, theirs) in team.applied.iter().zip(&theirs) {
                let rule = missing_rule(&installer, object)?;
                let ours: Vec<_> = items(&rule["verbs"]).iter().map(text).collect();
                ensure!(
                    ours == *theirs,
                    "{} applies {object}: we refuse {ours:?}, and the API server {theirs:?}. RBAC as {form}: {}",
                    team.user,
                    json!(team.rbac),
                );
            }
        }
        for verbs in theirs {
            tally.count(match verbs.as_slice() {
                [] => "allowed",
                [verb] => verb,
                _ => "both refused",
            });
        }
    }
    tally.require(&["allowed", "create", "patch", "both refused"])?;
    escalation::agrees_with_dry_runs(&plane, &mut random)
}

/// The rule to add must name each built-in kind's real plural, and the finding its real scope.
fn knows_every_served_kind(api: &Api) -> Result<()> {
    let nobody = Installer::new("nobody", &Inputs::default());
    let groups = api.get("/apis")?;
    let versions = items(&groups["groups"])
        .iter()
        .map(|group| text(&group["preferredVersion"]["groupVersion"]));
    for api_version in versions.chain(["v1"]) {
        for resource in items(&api.get(&prefix(api_version))?["resources"]) {
            if text(&resource["name"]).contains('/')
                || !items(&resource["verbs"]).contains(&json!("patch"))
            {
                continue;
            }
            let object = json!({"apiVersion": api_version, "kind": resource["kind"], "metadata": {"name": "a"}});
            let report = nobody.check(&inputs(&[object]));
            let message: String = report
                .findings
                .iter()
                .map(|finding| finding.message())
                .collect();
            ensure!(
                message.contains(&format!("resources: [{}]", resource["name"]))
                    && message.contains("in namespace") == resource["namespaced"],
                "discovery has {resource}, and we say: {message}"
            );
        }
    }
    Ok(())
}

/// The rule that the finding on this object says to add, or null if there is no finding.
fn missing_rule(installer: &Installer, object: &Value) -> Result<Value> {
    let report = installer.check(&inputs(std::slice::from_ref(object)));
    ensure!(report.problems.is_empty(), "{:?}", report.problems);
    match report
        .findings
        .first()
        .and_then(|finding| finding.snippet.as_ref())
    {
        Some(snippet) => Ok(from_yaml::<Value>(snippet.as_bytes())?[0].take()),
        None => Ok(Value::Null),
    }
}

fn dump(api: &Api) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for kind in KINDS {
        objects.extend(api.list(API_VERSION, kind)?);
    }
    objects
        .iter_mut()
        .for_each(|object| object["metadata"]["managedFields"] = json!([]));
    Ok(objects)
}

fn inputs(objects: &[Value]) -> Inputs {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    Reader::new("default").read("objects.json", list.to_string().as_bytes())
}
