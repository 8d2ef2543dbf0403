//! Random users who write roles and bindings: the level of each finding, and its fix.

use anyhow::{Result, ensure};
use fleetwarden_check::{Installer, Report};
use fleetwarden_manifests::from_yaml;
use fleetwarden_rules::Level;
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::{Value, json};
use ureq::http::Method;

use super::rbac::API_VERSION;
use super::{authorizer, dump, inputs};
use crate::random::{Random, Tally};
use crate::rig::{Api, ControlPlane, in_parallel, text};

const USERS: usize = 80;
const GROUP: &str = "rbac.authorization.k8s.io";

/// A user with a namespace of the same name.
struct Granter {
    name: String,
    /// The roles and bindings that give the user its permissions.
    rbac: Vec<Value>,
    /// Roles that are among the checked objects, and in the cluster when their bindings arrive.
    earlier: Vec<Value>,
    applied: Vec<Value>,
}

pub fn agrees_with_dry_runs(plane: &ControlPlane, random: &mut Random) -> Result<()> {
    let api = &plane.api;
    let users: Vec<_> = (0..USERS)
        .map(|number| Granter::random(number, random))
        .collect();
    let create = |objects: &[Value]| {
        objects
            .iter()
            .try_for_each(|object| api.create(object).map(drop))
    };
    in_parallel(&users, |user| {
        plane.create_namespace(&user.name)?;
        create(&user.rbac)
    })?;
    let rbac = inputs(&dump(api)?);
    in_parallel(&users, |user| create(&user.earlier))?;
    authorizer::settle(api)?;

    let (mut tally, mut fixes) = (Tally::default(), Vec::new());
    for user in &users {
        let checked = inputs(&[&user.earlier[..], &user.applied].concat());
        let report = Installer::new(&user.name, &rbac).check(&checked);
        ensure!(report.problems.is_empty(), "{:?}", report.problems);
        let answers = in_parallel(&user.applied, |object| dry_runs(api, &user.name, object))?;
        for (object, codes) in user.applied.iter().zip(answers) {
            tally.count(user.compare(object, codes, &report)?);
            fixes.extend(user.fix(object, &report)?.map(|fix| (user, object, fix)));
        }
    }
    tally.require(&[
        "accepted",
        "no create",
        "no escalate",
        "no bind",
        "only created",
        "only applied",
        "no such role",
    ])?;

    in_parallel(&fixes, |(_, _, fix)| create(fix))?;
    authorizer::settle(api)?;
    in_parallel(&fixes, |(user, object, fix)| {
        let codes = dry_runs(api, &user.name, object)?;
        ensure!(codes == [201; 2], "{object} gets {codes:?} after {fix:?}");
        Ok(())
    })
    .map(drop)
}

/// The status of a POST, and of a server-side apply.
fn dry_runs(api: &Api, user: &str, object: &Value) -> Result<[u16; 2]> {
    let path = api.path_of(object)?;
    let collection = path.rsplit_once('/').map_or("", |(parent, _)| parent);
    let (api, query) = (api.impersonating(user), "?dryRun=All&fieldManager=test");
    let post = api.send(Method::POST, &[collection, query].concat(), Some(object))?;
    let apply = "application/apply-patch+yaml";
    let apply = api.send_as(apply, Method::PATCH, &(path + query), Some(object))?;
    Ok([post.code, apply.code])
}

impl Granter {
    fn random(number: usize, random: &mut Random) -> Self {
        let name = format!("granter-{number}");
        let [held, earlier, new] =
            ["held", "earlier", "new"].map(|suffix| format!("{name}-{suffix}"));
        let mut user = Self {
            rbac: Vec::new(),
            earlier: Vec::new(),
            applied: vec![
                json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": new, "namespace": name}}),
            ],
            name: name.clone(),
        };
        for namespace in ["", &name] {
            let kind = role_kind(namespace);
            let mut rules = Vec::from_iter((0..4).map(|_| everyday_rule(namespace, random)));
            rules.extend((0..2).map(|_| installers_rule([&new, &earlier, "view"], random)));
            user.rbac.extend(user.grant(&held, namespace, json!(rules)));

            let mut some_role =
                |name| role(name, namespace, json!([everyday_rule(namespace, random)]));
            user.earlier.push(some_role(&earlier));
            let mut new_role = some_role(&new);
            if namespace.is_empty() && random.one_in(5) {
                new_role["aggregationRule"] =
                    json!({"clusterRoleSelectors": [{"matchLabels": {"a": "b"}}]});
            }
            let (bound_kind, bound) = random.pick([
                (kind, &*held),
                (kind, &earlier),
                (kind, &earlier),
                (kind, "absent"),
                ("ClusterRole", &earlier),
                ("ClusterRole", "view"),
                ("ClusterRole", "cluster-admin"),
            ]);
            user.applied.extend([
                new_role,
                binding(&new, namespace, bound_kind, bound, "someone"),
            ]);
        }
        if random.one_in(12) {
            let namespace = random.pick(["", &name]);
            user.rbac.push(binding(
                &name,
                namespace,
                "ClusterRole",
                "cluster-admin",
                &name,
            ));
        }
        user
    }

    /// Fails unless the report predicts the API server's answers. Returns a label for the outcome.
    fn compare(&self, object: &Value, codes: [u16; 2], report: &Report) -> Result<&'static str> {
        let finding = report
            .findings
            .iter()
            .find(|finding| is(&finding.object, object));
        let is_unjudged = report
            .unjudged
            .iter()
            .any(|unjudged| is(&unjudged.object, object));
        let says = |words| finding.is_some_and(|finding| finding.cause.contains(words));
        let level = finding.map(|finding| finding.level);
        let (agrees, outcome) = match codes {
            [404, _] | [_, 404] => (is_unjudged, "no such role"),
            [201, 201] => (level.is_none() && !is_unjudged, "accepted"),
            [201, 403] => (level == Some(Level::Warn), "only created"),
            [403, 201] => (level == Some(Level::Warn), "only applied"),
            [403, 403] if says("may not create") => (level == Some(Level::Deny), "no create"),
            [403, 403] if says("may not bind") => (level == Some(Level::Deny), "no bind"),
            [403, 403] => (level == Some(Level::Deny), "no escalate"),
            _ => (false, ""),
        };
        ensure!(
            agrees,
            "{object} gets {codes:?}, and we say {finding:?}. RBAC: {}",
            json!(self.rbac)
        );
        Ok(outcome)
    }

    /// The objects that give the user what the finding on this one says to add.
    fn fix(&self, object: &Value, report: &Report) -> Result<Option<[Value; 2]>> {
        let finding = report
            .findings
            .iter()
            .find(|finding| is(&finding.object, object));
        let snippet = finding.and_then(|finding| finding.snippet.as_ref());
        let Some(snippet) = snippet.filter(|_| object["roleRef"]["name"] != "absent") else {
            return Ok(None);
        };
        let name = format!("{}-for-{}", self.name, text(&object["kind"]));
        let namespace = text(&object["metadata"]["namespace"]);
        Ok(Some(self.grant(
            &name,
            namespace,
            from_yaml(snippet.as_bytes())?,
        )))
    }

    fn grant(&self, name: &str, namespace: &str, rules: Value) -> [Value; 2] {
        [
            role(name, namespace, rules),
            binding(name, namespace, role_kind(namespace), name, &self.name),
        ]
    }
}

fn is(id: &ObjectId, object: &Value) -> bool {
    object["kind"] == id.kind && object["metadata"]["name"] == id.name
}

fn role_kind(namespace: &str) -> &'static str {
    if namespace.is_empty() {
        "ClusterRole"
    } else {
        "Role"
    }
}

fn role(name: &str, namespace: &str, rules: Value) -> Value {
    json!({
        "apiVersion": API_VERSION, "kind": role_kind(namespace),
        "metadata": {"name": name, "namespace": namespace}, "rules": rules,
    })
}

fn binding(name: &str, namespace: &str, kind: &str, role: &str, user: &str) -> Value {
    json!({
        "apiVersion": API_VERSION, "kind": format!("{}Binding", role_kind(namespace)),
        "metadata": {"name": name, "namespace": namespace},
        "roleRef": {"apiGroup": GROUP, "kind": kind, "name": role},
        "subjects": [{"apiGroup": GROUP, "kind": "User", "name": user}],
    })
}

/// A random rule, made from so few words that one rule often covers another.
fn everyday_rule(namespace: &str, random: &mut Random) -> Value {
    let verbs = random.some(["get", "get", "list", "*"]);
    if namespace.is_empty() && random.one_in(4) {
        return json!({"nonResourceURLs": random.some(["/a", "/a/*", "/a/b", "*"]), "verbs": verbs});
    }
    let resources = random.some(["pods", "pods/status", "*/status", "pods/*", "*"]);
    let mut rule = json!({"apiGroups": [random.pick(["", "", "", "apps"])], "resources": resources, "verbs": verbs});
    if random.one_in(4) {
        rule["resourceNames"] = random.some(["a", "b", "*"]).into();
    }
    rule
}

fn installers_rule(names: [&str; 3], random: &mut Random) -> Value {
    let mut verbs = random.some(["create", "create", "patch"]);
    verbs.extend(random.pick([None, None, None, Some("escalate"), Some("bind")]));
    let mut resources = vec!["configmaps"];
    resources.extend(
        [
            "roles",
            "clusterroles",
            "rolebindings",
            "clusterrolebindings",
        ]
        .into_iter()
        .filter(|_| !random.one_in(4)),
    );
    let mut rule = json!({"apiGroups": ["", GROUP], "resources": resources, "verbs": verbs});
    if random.one_in(3) {
        rule["resourceNames"] = random.some(names).into();
    }
    rule
}
