//! Random values that every module takes, and random writes of the kinds that they name.

use std::collections::BTreeMap;

use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use crate::random::Random;

/// A kind's group, version and name.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind(&'static str, &'static str, &'static str);

/// Kinds that no preset knows, and operators' kinds that the settings only have to name.
const WORKLOADS: [Kind; 6] = [
    Kind("db.example.com", "v1", "Database"),
    Kind("db.example.com", "v1beta1", "Proxy"),
    Kind("postgresql.cnpg.io", "v1", "Pooler"),
    Kind("postgresql.cnpg.io", "v1", "Cluster"),
    Kind("argoproj.io", "v1alpha1", "Rollout"),
    Kind("monitoring.coreos.com", "v1", "Prometheus"),
];

const DEPLOYMENT: Kind = Kind("apps", "v1", "Deployment");
const NAMESPACE: Kind = Kind("", "v1", "Namespace");
const MACHINE: Kind = Kind("cluster.x-k8s.io", "v1beta2", "Machine");
const CLUSTER: Kind = Kind("cluster.x-k8s.io", "v1beta2", "Cluster");

const KINDS: [Kind; 8] = [
    WORKLOADS[0],
    WORKLOADS[1],
    Kind("net.example.com", "v2", "Gateway"),
    Kind("", "v1", "ConfigMap"),
    NAMESPACE,
    DEPLOYMENT,
    MACHINE,
    CLUSTER,
];

const FINALIZER: &str = "example.com/lock";

impl Kind {
    fn api_version(self) -> String {
        format!("{}/{}", self.0, self.1)
            .trim_start_matches('/')
            .into()
    }

    /// Picks one of the ways in which settings may spell the kind.
    fn written(self, random: &mut Random) -> String {
        let api = random.pick([self.0.to_owned(), self.api_version()]);
        format!("{api}/{}", self.2).trim_start_matches('/').into()
    }

    /// The keys that name the kind in an entry whose `apiVersion` is under the key `beside`.
    fn with_version(self, random: &mut Random, beside: &str) -> Value {
        let [apart, spelled] = [self.2.to_owned(), self.written(random)]
            .map(|kind| json!({beside: self.api_version(), "kind": kind}));
        let whole = json!({"kind": format!("{}/{}", self.api_version(), self.2)});
        random.pick([apart, spelled, whole])
    }
}

/// The chart's values, and for each policy the kinds that are worth writing under them.
pub fn values(random: &mut Random) -> (Value, BTreeMap<PolicyName, Vec<Kind>>) {
    let (mut policies, mut all_kinds) = (json!({}), BTreeMap::new());
    for &policy in PolicyName::ALL {
        let mut kinds = random.some(KINDS);
        let (settings, rule, preset_kind) = match policy {
            PolicyName::NamePattern => (name_rules(random, &kinds), "own-0", CLUSTER),
            PolicyName::HaPdb => {
                kinds = random.some(WORKLOADS);
                (workload_kinds(random, &kinds), "missing-budget", DEPLOYMENT)
            }
            PolicyName::FinalizerGuard => (gates(random, &kinds), "gate-0", MACHINE),
            PolicyName::DeletionProtection => (protected(random, &kinds), "protected", CLUSTER),
            PolicyName::DeletionConditions | PolicyName::ConditionPropagation => (
                invariants(random, policy, &kinds),
                "malformed-conditions",
                MACHINE,
            ),
            _ => (json!({}), "missing-condition", CLUSTER),
        };
        let common = json!({
            "levels": {rule: random.pick(["deny", "warn"])},
            "exempt": [exemption(random, rule)],
            "onLookupError": random.pick(["allow", "deny"]),
            "allowWaivers": true,
        });
        policies[policy.as_str()] = with_some(random, settings, common);
        kinds.push(preset_kind);
        all_kinds.insert(policy, kinds);
    }
    let rule = random.pick(["*-budget", "protected", "own-*", "gate-0"]);
    let shared = json!({"exempt": [exemption(random, rule)]});
    (
        with_some(
            random,
            json!({"registry": "r.example/p", "policies": policies}),
            shared,
        ),
        all_kinds,
    )
}

/// Adds about half of the keys of `optional` to `map`.
fn with_some(random: &mut Random, mut map: Value, optional: Value) -> Value {
    for (key, value) in optional.as_object().unwrap() {
        if random.one_in(2) {
            map[key] = value.clone();
        }
    }
    map
}

fn exemption(random: &mut Random, rule: &str) -> Value {
    let filter = random.pick([
        json!({"labels": {"tier": "batch"}}),
        json!({"names": ["legacy-*"]}),
        json!({"users": ["kim"]}),
    ]);
    with_some(
        random,
        filter,
        json!({"rules": [rule], "until": "2099-03-01"}),
    )
}

fn selector(random: &mut Random) -> Value {
    random.pick([
        json!({"matchLabels": {"tier": "web"}}),
        json!({"matchExpressions": [{"key": "tier", "operator": "NotIn", "values": ["batch"]}]}),
        json!({"matchExpressions": [{"key": "tier", "operator": "Exists"}]}),
    ])
}

fn name_rules(random: &mut Random, kinds: &[Kind]) -> Value {
    let rules = kinds.iter().enumerate().map(|(index, kind)| {
        let globs = [
            format!("{}/*", kind.0),
            format!("*/{}?*", &kind.2[..2]),
            "*".into(),
        ];
        let written = [
            kind.written(random),
            kind.written(random),
            random.pick(globs),
        ];
        let rule =
            json!({"id": format!("own-{index}"), "kinds": [random.pick(written)], "maxLength": 4});
        let optional = json!({
            "field": random.pick(["spec.name", "metadata.labels[\"tier\"]"]),
            "versions": [random.pick([kind.1, "v*"])],
            "offlineOnly": random.one_in(4),
            "pattern": "^[a-z]+$",
        });
        let rule = with_some(random, rule, optional);
        let reading_more = random.pick([
            json!({"when": [{"field": "spec.name", "present": true}]}),
            json!({"template": "{value}-{spec.name}"}),
        ]);
        with_some(random, rule, reading_more)
    });
    json!({"rules": Vec::from_iter(rules)})
}

fn workload_kinds(random: &mut Random, kinds: &[Kind]) -> Value {
    let entries = kinds.iter().map(|kind| {
        let paths = random.pick([
            json!({}),
            json!({"replicas": "spec.instances", "labels": "spec.podMetadata.labels"}),
            json!({"shards": "spec.shards", "budget": {"minAvailable": 1, "enabled": "spec.enablePDB"}}),
        ]);
        let entry = kind.with_version(random, "apiVersion");
        with_some(random, entry, paths)
    });
    let settings = json!({"workloadKinds": Vec::from_iter(entries)});
    let optional =
        json!({"workloadSelector": selector(random), "minReplicas": random.between(2, 3)});
    with_some(random, settings, optional)
}

fn gates(random: &mut Random, kinds: &[Kind]) -> Value {
    let resources = kinds.iter().enumerate().map(|(index, kind)| {
        let way = random.pick([
            json!({"users": "operator"}),
            json!({"controller": "clusterApi", "minAge": "10m"}),
        ]);
        let gate =
            json!({"id": format!("gate-{index}"), "finalizer": FINALIZER, "alternatives": [way]});
        let list = json!({"field": random.pick(["spec.finalizers", "status.locks"])});
        json!({"kind": kind.written(random), "gates": [with_some(random, gate, list)]})
    });
    let settings = json!({"resources": Vec::from_iter(resources)});
    with_some(
        random,
        settings,
        json!({"controllers": {"clusterApi": ["someone-else"]}}),
    )
}

fn protected(random: &mut Random, kinds: &[Kind]) -> Value {
    let written = Vec::from_iter(kinds.iter().map(|kind| kind.written(random)));
    let narrower = json!({"selector": selector(random), "names": ["*a*"]});
    let entry = with_some(random, json!({"kinds": written}), narrower);
    random.pick([json!({"watch": written}), json!({"protect": [entry]})])
}

fn invariants(random: &mut Random, policy: PolicyName, kinds: &[Kind]) -> Value {
    let resources = kinds.iter().enumerate().map(|(index, kind)| {
        let field = random.pick(["spec.name", "status.locks", "metadata.labels.tier"]);
        let mut resource = json!({
            "kind": kind.written(random),
            "states": [
                {"name": "up", "type": "Ready", "status": "True"},
                {"name": "down", "type": "Ready", "status": "False"},
                {"name": "set", "field": field},
            ],
            "invariants": [{"id": format!("holds-{index}"), "when": "set", "require": "up"}],
        });
        if policy == PolicyName::DeletionConditions {
            resource["transitions"] =
                json!([{"id": format!("moves-{index}"), "order": ["up", "down"]}]);
        } else if random.one_in(2) {
            resource["related"] = random.pick(KINDS).with_version(random, "apiVersions");
            resource["related"]["name"] = "{spec.name}".into();
            resource["related"]["states"] =
                json!([{"name": "gone", "type": "Ready", "absent": true}]);
            resource["invariants"][0]["forbid"] = "gone".into();
        }
        resource
    });
    json!({"resources": Vec::from_iter(resources)})
}

/// The JSON pointer of each field that some of these settings read, with a value for it.
fn fields(random: &mut Random) -> [(&'static str, Value); 14] {
    let pod_labels = json!({"labels": {"app": random.pick(["web", "db"])}});
    let ready = json!({"type": "Ready", "status": random.pick(["True", "False"])});
    [
        (
            "/metadata/labels/tier",
            json!(random.pick(["web", "batch"])),
        ),
        (
            "/metadata/labels/fleetwarden~1protect",
            json!(random.pick(["true", "false"])),
        ),
        (
            "/metadata/finalizers",
            json!([random.pick([FINALIZER, "machine.cluster.x-k8s.io"])]),
        ),
        ("/spec/name", json!(random.pick(["ok", "Too.Long"]))),
        ("/spec/replicas", json!(random.between(1, 3))),
        ("/spec/instances", json!(random.between(1, 3))),
        ("/spec/shards", json!(random.between(1, 2))),
        ("/spec/enablePDB", json!(random.one_in(2))),
        ("/spec/template/metadata", pod_labels.clone()),
        ("/spec/podMetadata", pod_labels.clone()),
        ("/spec/inheritedMetadata", pod_labels),
        ("/spec/finalizers", json!([FINALIZER])),
        ("/status/locks", json!([FINALIZER])),
        ("/status/conditions", json!([ready])),
    ]
}

/// Sets the field at `pointer`, or removes it.
fn put(object: &mut Value, pointer: &str, value: Option<Value>) {
    let (path, last) = pointer.rsplit_once('/').unwrap();
    let parent = path
        .split('/')
        .skip(1)
        .fold(object, |parent, key| &mut parent[key]);
    let mut members = parent.as_object().cloned().unwrap_or_default();
    members.remove(&last.replace("~1", "/"));
    members.extend(value.map(|value| (last.replace("~1", "/"), value)));
    *parent = members.into();
}

/// A case's `cluster` and `steps`: for two objects of each kind, a change of each field and every
/// other sort of write.
pub fn writes(random: &mut Random, kinds: &[Kind]) -> (Vec<Value>, Vec<Value>) {
    let (mut cluster, mut steps) = (Vec::new(), Vec::new());
    for (kind, name) in kinds
        .iter()
        .flat_map(|kind| [(kind, "a"), (kind, "a-long-name")])
    {
        let mut object =
            json!({"apiVersion": kind.api_version(), "kind": kind.2, "metadata": {"name": name}});
        for (pointer, value) in fields(random) {
            put(&mut object, pointer, (!random.one_in(4)).then_some(value));
        }
        let mut stored = object.clone();
        if random.one_in(3) {
            stored["metadata"]["deletionTimestamp"] = "2025-12-31T23:59:00Z".into();
        }
        let mut scaled = stored.clone();
        scaled["spec"]["replicas"] = 3.into();
        let mut writes = vec![json!({"create": object}), json!({"delete": stored})];
        if *kind == DEPLOYMENT || WORKLOADS.contains(kind) {
            writes.push(json!({"scale": scaled}));
        }
        for (pointer, value) in fields(random) {
            let mut changed = stored.clone();
            let is_same = stored.pointer(pointer) == Some(&value);
            put(&mut changed, pointer, (!is_same).then_some(value));
            let subresource = match pointer {
                "/spec/finalizers" if *kind == NAMESPACE => Some("finalize"),
                _ => pointer.starts_with("/status").then_some("status"),
            };
            writes.push(json!({"update": changed, "old": stored, "subResource": subresource}));
        }
        for mut write in writes {
            write["user"] = random
                .pick([
                    "kim",
                    "alex",
                    "system:serviceaccount:capi-system:capi-manager",
                ])
                .into();
            write["dryRun"] = true.into();
            steps.push(write);
        }
        cluster.push(stored);
    }
    (cluster, steps)
}
