//! Whether Kubewarden's accounts may read what the policies need.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_manifests::object::text;
use fleetwarden_manifests::request::groups_of;
use fleetwarden_manifests::text::count;
use fleetwarden_rules::ContextAwareResource;
use fleetwarden_rules::kubernetes::kinds::{CRON_JOB, DEPLOYMENT, Kind, POLICY_SERVER, Scope};
use fleetwarden_rules::upstream::controllers::service_account_user;
use serde_json::{Value, json};

use super::{Observation, Server};
use crate::installed::Installed;
use crate::{Discovery, Query, Resource, Unread};

/// The namespace into which Kubewarden's charts install it.
const NAMESPACE: &str = "kubewarden";
const SCANNER: &str = "audit-scanner";

/// The JSON pointer of a CronJob's pod spec.
const JOB_POD: &str = "/spec/jobTemplate/spec/template/spec";

/// A ServiceAccount's namespace and name.
type Account = (String, String);

/// The verbs that each account needs on each resource.
type Needs<'d> = BTreeMap<(Account, String), (&'d Resource, BTreeSet<&'static str>)>;

pub(super) fn of_policy_server(
    server: &impl Server,
    discovery: &Discovery,
    policies: &[Installed],
) -> Result<Observation, Unread> {
    let (mut needs, mut faults, mut accounts) = (Needs::new(), Vec::new(), BTreeMap::new());
    for name in BTreeSet::from_iter(policies.iter().map(Installed::server)) {
        accounts.insert(name, server_account(server, name)?);
    }
    for installed in policies {
        let registration = installed.policy.registration();
        let verbs: &[_] = if registration.lists.is_empty() {
            &["get"]
        } else {
            &["get", "list", "watch"]
        };
        for resource in &discovery.resources {
            let is_resource = |lookup: &ContextAwareResource| {
                lookup.api_version == resource.api_version && lookup.kind == resource.kind
            };
            if let Some(account) = accounts
                .get(installed.server())
                .filter(|_| installed.lookups().iter().any(is_resource))
            {
                need(&mut needs, account, resource, verbs);
            } else if registration.lookups.iter().any(is_resource) {
                faults.push(format!(
                    "{} lacks {} {} in its contextAwareResources.",
                    installed.name(),
                    resource.api_version,
                    resource.kind
                ));
            }
        }
    }
    let fix = "Upgrade the chart with `rbac.create: true`. On a shared server, check `kubewarden.policyServerServiceAccount`.";
    review(server, &needs, faults, fix)
}

pub(super) fn of_scanner(
    server: &impl Server,
    discovery: &Discovery,
    policies: &[Installed],
) -> Result<Observation, Unread> {
    // Kubewarden's chart lets users rename the CronJob, and not its container.
    let is_scanner = |job: &Value| {
        job.pointer(&format!("{JOB_POD}/containers/0/name"))
            .is_some_and(|name| name == SCANNER)
    };
    let job = server
        .list(Query::all(&CRON_JOB))?
        .into_iter()
        .find(is_scanner);
    let is_needed = policies
        .iter()
        .any(|installed| !installed.audited().is_empty());
    let fault = match &job {
        None => Some(format!(
            "No CronJob runs the {SCANNER}, so nothing is audited."
        )),
        Some(job) if job["spec"]["suspend"] == true => Some(format!(
            "The CronJob of the {SCANNER} is suspended, so nothing is audited."
        )),
        Some(_) => None,
    };
    if let Some(fault) = fault.filter(|_| is_needed) {
        return Ok(Observation {
            faults: vec![fault],
            summary: String::new(),
            fix: "Set `auditScanner.enable: true` in Kubewarden's chart, and let the CronJob run."
                .into(),
        });
    }
    let account = account_of(
        &job.unwrap_or_default(),
        &format!("{JOB_POD}/serviceAccountName"),
    );
    let mut needs = Needs::new();
    let audited = policies.iter().flat_map(Installed::audited);
    for resource in
        audited.filter_map(|(api_version, plural)| discovery.serves(&api_version, plural))
    {
        need(&mut needs, &account, resource, &["list"]);
    }
    let fix = "Upgrade the chart with `rbac.create: true`, and check `kubewarden.auditScannerServiceAccount`.";
    review(server, &needs, Vec::new(), fix)
}

fn need<'d>(
    needs: &mut Needs<'d>,
    account: &Account,
    resource: &'d Resource,
    verbs: &[&'static str],
) {
    let entry = needs.entry((account.clone(), resource.to_string()));
    entry.or_insert((resource, BTreeSet::new())).1.extend(verbs);
}

/// The ServiceAccount of a PolicyServer's pods, or else the one that they will have.
fn server_account(server: &impl Server, name: &str) -> Result<Account, Unread> {
    if let Some(deployment) = get_by_name(server, &DEPLOYMENT, &format!("policy-server-{name}"))? {
        return Ok(account_of(
            &deployment,
            "/spec/template/spec/serviceAccountName",
        ));
    }
    let object = get_by_name(server, &POLICY_SERVER, name)?.unwrap_or_default();
    let namespace = object["metadata"]["annotations"]["meta.helm.sh/release-namespace"].as_str();
    let account = object["spec"]["serviceAccountName"]
        .as_str()
        .unwrap_or("policy-server");
    Ok((namespace.unwrap_or(NAMESPACE).into(), account.into()))
}

pub(super) fn get_by_name(
    server: &impl Server,
    kind: &Kind,
    name: &str,
) -> Result<Option<Value>, Unread> {
    Ok(server.list(Query::all(kind).named(name))?.pop())
}

fn account_of(workload: &Value, path: &str) -> Account {
    let name = Some(text(workload, path)).filter(|name| !name.is_empty());
    (
        text(workload, "/metadata/namespace").into(),
        name.unwrap_or("default").into(),
    )
}

fn review(
    server: &impl Server,
    needs: &Needs<'_>,
    mut faults: Vec<String>,
    fix: &str,
) -> Result<Observation, Unread> {
    let mut users = BTreeSet::new();
    for (((namespace, name), shown), (resource, verbs)) in needs {
        let mut lacking = Vec::new();
        for verb in verbs {
            if !is_allowed(server, namespace, name, verb, resource)? {
                lacking.push(*verb);
            }
        }
        if !lacking.is_empty() {
            faults.push(format!(
                "ServiceAccount {namespace}/{name} may not {} {shown}.",
                lacking.join(", ")
            ));
        }
        users.insert(format!("{namespace}/{name}"));
    }
    let summary = match users.len() {
        0 => "None is needed.".to_owned(),
        _ => format!(
            "{} may read all that it needs: {}.",
            Vec::from_iter(users).join(" and "),
            count(needs.len(), "kind")
        ),
    };
    Ok(Observation {
        faults,
        summary,
        fix: fix.into(),
    })
}

fn is_allowed(
    server: &impl Server,
    namespace: &str,
    name: &str,
    verb: &str,
    resource: &Resource,
) -> Result<bool, Unread> {
    let reviews = Resource {
        api_version: "authorization.k8s.io/v1".into(),
        kind: "SubjectAccessReview".into(),
        plural: "subjectaccessreviews".into(),
        scope: Scope::Cluster,
    };
    let user = service_account_user(namespace, name);
    let review = json!({"apiVersion": reviews.api_version, "kind": reviews.kind, "spec": {
        "user": user,
        "groups": groups_of(&user),
        "resourceAttributes": {"verb": verb, "group": resource.group(), "resource": resource.plural},
    }});
    let reply = server.dry_run(&reviews.all(), &review)?;
    if !reply.is_accepted {
        return Err(Unread::new(reviews, text(&reply.body, "/message")));
    }
    Ok(reply.body["status"]["allowed"] == true)
}
