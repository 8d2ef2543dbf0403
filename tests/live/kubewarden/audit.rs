//! Kubewarden's audit scan: the objects that it lists, and the requests that it makes of them.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{AUDIT_SCANNER, Kubewarden, NAMESPACE, webhooks};
use crate::rig::{items, prefix, text};

impl Kubewarden {
    /// Scans a namespace, or with "" the objects that have none.
    /// Gives `Kind/name [rule]` for each object that fails, sorted. `edit` may
    /// change each object first, to stand for time that has passed.
    pub fn audit(&self, namespace: &str, edit: impl Fn(&mut Value)) -> Result<Vec<String>> {
        let mut failed = Vec::new();
        for policy in self
            .policies
            .iter()
            .filter(|policy| policy["spec"]["backgroundAudit"] != false)
        {
            for mut object in self.audited(policy, namespace)? {
                edit(&mut object);
                let answer = self.ask(
                    &format!("/audit/{}", webhooks::id(policy)),
                    &review(&object),
                )?;
                if answer["allowed"] != true {
                    ensure!(
                        answer["status"]["code"] != 500,
                        "the scan could not judge: {answer}"
                    );
                    let rule = text(&answer["status"]["message"])
                        .split(' ')
                        .next()
                        .unwrap_or_default();
                    failed.push(format!(
                        "{}/{} {rule}",
                        text(&object["kind"]),
                        text(&object["metadata"]["name"])
                    ));
                }
            }
        }
        failed.sort();
        failed.dedup();
        Ok(failed)
    }

    /// What the policy's CREATE rules name, listed with the scanner's own RBAC. One resource that
    /// cannot be listed is an error, because it would spoil a real scan.
    fn audited(&self, policy: &Value, namespace: &str) -> Result<Vec<Value>> {
        let scanner = self.plane.api.impersonating(&format!(
            "system:serviceaccount:{NAMESPACE}:{AUDIT_SCANNER}"
        ));
        let rules = items(&policy["spec"]["rules"]).iter();
        let mut objects = Vec::new();
        for rule in rules.filter(|rule| items(&rule["operations"]).contains(&json!("CREATE"))) {
            for (api_version, resource) in resources(rule) {
                // The scanner overlooks a rule with a wildcard.
                if api_version.contains('*') || resource == "*" {
                    continue;
                }
                let list = scanner.get(&format!("{}/{resource}", prefix(&api_version)))?;
                let kind = text(&list["kind"])
                    .strip_suffix("List")
                    .context("no list")?;
                for object in items(&list["items"])
                    .iter()
                    .filter(|object| text(&object["metadata"]["namespace"]) == namespace)
                {
                    let mut object = object.clone();
                    (object["apiVersion"], object["kind"]) = (json!(api_version), json!(kind));
                    objects.push(object);
                }
            }
        }
        Ok(objects)
    }
}

/// Each API version and resource that a rule names.
fn resources(rule: &Value) -> Vec<(String, &str)> {
    let mut all = Vec::new();
    for group in items(&rule["apiGroups"]) {
        for version in items(&rule["apiVersions"]) {
            let api_version = format!("{}/{}", text(group), text(version));
            let api_version = api_version.trim_start_matches('/');
            all.extend(
                items(&rule["resources"])
                    .iter()
                    .map(|resource| (api_version.to_owned(), text(resource))),
            );
        }
    }
    all
}

/// The scanner's request: a CREATE with no user, and with the kind where the plural belongs.
pub fn review(object: &Value) -> Value {
    let api_version = text(&object["apiVersion"]);
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let kind = json!({"group": group, "version": version, "kind": object["kind"]});
    let metadata = &object["metadata"];
    json!({"request": {
        "uid": metadata["uid"], "name": metadata["name"], "namespace": metadata["namespace"],
        "kind": kind, "requestKind": kind,
        "resource": {"group": group, "version": version, "resource": object["kind"]},
        "operation": "CREATE", "userInfo": {}, "object": object, "oldObject": null, "options": null,
    }})
}
