//! One cluster's worth of random users, roles and bindings, and the objects that each user applies.

use serde_json::{Value, json};

use crate::random::Random;

pub const API_VERSION: &str = "rbac.authorization.k8s.io/v1";
pub const KINDS: [&str; 4] = ["ClusterRole", "Role", "ClusterRoleBinding", "RoleBinding"];

/// The API version, kind and plural of what is applied.
const APPLIED: [[&str; 3]; 7] = [
    ["apps/v1", "Deployment", "deployments"],
    ["policy/v1", "PodDisruptionBudget", "poddisruptionbudgets"],
    ["v1", "ConfigMap", "configmaps"],
    ["v1", "Namespace", "namespaces"],
    ["networking.k8s.io/v1", "NetworkPolicy", "networkpolicies"],
    ["networking.k8s.io/v1", "Ingress", "ingresses"],
    ["scheduling.k8s.io/v1", "PriorityClass", "priorityclasses"],
];

pub struct Team {
    /// The namespace of the team's ServiceAccount, and one other.
    pub namespaces: [String; 2],
    pub user: String,
    pub rbac: Vec<Value>,
    pub applied: Vec<Value>,
}

impl Team {
    pub fn random(number: usize, random: &mut Random) -> Self {
        let home = format!("team-{number}");
        let mut team = Self {
            user: match random.one_in(4) {
                true => format!("{home}@example.com"),
                false => format!("system:serviceaccount:{home}:installer"),
            },
            namespaces: [home.clone(), format!("{home}-apps")],
            rbac: Vec::new(),
            applied: Vec::new(),
        };
        for number in 0..random.between(2, 5) {
            team.add_binding(&format!("{home}-{number}"), random);
        }
        for [api_version, kind, _] in APPLIED {
            let namespace = random.pick(team.namespaces.clone());
            let metadata = match kind {
                "Namespace" => json!({"name": namespace}),
                "PriorityClass" => json!({"name": random.pick(["web", "db"])}),
                _ => json!({"name": random.pick(["web", "db"]), "namespace": namespace}),
            };
            team.applied
                .push(json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}));
        }
        team
    }

    fn add_binding(&mut self, name: &str, random: &mut Random) {
        let namespace = (!random.one_in(3)).then(|| random.pick(self.namespaces.clone()));
        let (role_kind, role_name) = match random.between(1, 12) {
            1 => (
                "ClusterRole",
                random.pick(["view", "edit", "admin", "cluster-admin", "absent"]),
            ),
            2..=4 => {
                self.add_aggregated(name, 2, random);
                ("ClusterRole", name)
            }
            5..=8 if namespace.is_some() => {
                // One time in five, the namespace is the wrong one.
                let place = if random.one_in(5) {
                    Some(self.namespaces[0].clone())
                } else {
                    namespace.clone()
                };
                self.rbac.push(role(
                    "Role",
                    json!({"name": name, "namespace": place}),
                    random,
                ));
                ("Role", name)
            }
            _ => {
                self.rbac
                    .push(role("ClusterRole", json!({"name": name}), random));
                ("ClusterRole", name)
            }
        };
        let subjects: Vec<_> = (0..random.between(1, 2))
            .map(|_| self.subject(namespace.is_some(), random))
            .collect();
        let (kind, metadata) = match namespace {
            Some(namespace) => ("RoleBinding", json!({"name": name, "namespace": namespace})),
            None => ("ClusterRoleBinding", json!({"name": name})),
        };
        self.rbac.push(json!({
            "apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "subjects": subjects,
            "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": role_kind, "name": role_name},
        }));
    }

    /// Adds an aggregated ClusterRole, and two roles that it may or may not select.
    fn add_aggregated(&mut self, name: &str, depth: u8, random: &mut Random) {
        for number in 0..2 {
            let part = format!("{name}-{number}");
            if depth > 1 && random.one_in(3) {
                self.add_aggregated(&part, depth - 1, random);
            } else {
                self.rbac
                    .push(role("ClusterRole", json!({"name": part}), random));
            }
            if let Some(added) = self.rbac.last_mut() {
                added["metadata"]["labels"] =
                    json!({"part-of": name, "tier": random.pick(["a", "b"])});
            }
        }
        let expression = random.pick([
            json!({"key": "tier", "operator": "In", "values": ["a"]}),
            json!({"key": "tier", "operator": "NotIn", "values": ["a"]}),
            json!({"key": "tier", "operator": "Exists"}),
            json!({"key": "retired", "operator": "DoesNotExist"}),
        ]);
        let selector = json!({"matchLabels": {"part-of": name}, "matchExpressions": [expression]});
        self.rbac.push(json!({
            "apiVersion": API_VERSION, "kind": "ClusterRole", "metadata": {"name": name},
            "aggregationRule": {"clusterRoleSelectors": [selector]},
        }));
    }

    fn subject(&self, namespaced: bool, random: &mut Random) -> Value {
        let [home, other] = &self.namespaces;
        let group = |name: &str| json!({"kind": "Group", "name": name});
        match random.between(1, 12) {
            1 => json!({"kind": "ServiceAccount", "name": "installer", "namespace": other}),
            2 => json!({"kind": "ServiceAccount", "name": "default", "namespace": home}),
            3 => group(&format!(
                "system:serviceaccounts:{}",
                random.pick([home, home, other])
            )),
            4 => group(&self.user),
            // In a ClusterRoleBinding, these groups would grant permissions to every other team
            // too.
            5..=6 if namespaced => group(random.pick([
                "system:authenticated",
                "system:unauthenticated",
                "system:serviceaccounts",
            ])),
            7 if namespaced => json!({"kind": "ServiceAccount", "name": "installer"}),
            8..=9 => json!({"kind": "User", "name": self.user}),
            _ => json!({"kind": "ServiceAccount", "name": "installer", "namespace": home}),
        }
    }
}

fn role(kind: &str, metadata: Value, random: &mut Random) -> Value {
    let rules: Vec<_> = (0..random.between(1, 4)).map(|_| rule(random)).collect();
    json!({"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "rules": rules})
}

fn rule(random: &mut Random) -> Value {
    let (mut groups, mut resources) = (Vec::new(), Vec::new());
    for [api_version, _, plural] in random.some(APPLIED) {
        let group = api_version.split_once('/').map_or("", |(group, _)| group);
        groups.push(random.pick([group, group, group, "*", "extensions"]));
        resources.push(match random.between(1, 10) {
            1..=3 => "*".to_owned(),
            4 => random.pick([
                format!("{plural}/status"),
                format!("{plural}/*"),
                "*/scale".into(),
            ]),
            _ => plural.to_owned(),
        });
    }
    let verbs = random.some(["*", "create", "patch", "update"]);
    let mut rule = json!({"apiGroups": groups, "resources": resources, "verbs": verbs});
    if random.one_in(4) {
        rule["resourceNames"] = random.some(["web", "db", "*"]).into();
    }
    rule
}
