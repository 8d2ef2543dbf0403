//! The requests that are measured, with the cluster around them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::{Result, bail};
use fleetwarden_rules::kubernetes::kinds::group_and_version;
use fleetwarden_rules::{Lookup, LookupError, PolicyName, Timestamp, World};
use fleetwarden_tests::{FixedWorld, fixtures, recorded};
use serde_json::{Value, json};

/// The fleet sizes, in hosted clusters, at which cluster-wide lists are measured.
const FLEET_SIZES: [usize; 2] = [3, 1000];

/// What a module is compared with.
#[derive(Clone, Copy)]
pub enum BaselineModule {
    /// A policy with one pattern, on the SDK's request type and `regex`.
    Conventional,
    /// A module that makes the same look-ups and skims the replies.
    Skim,
}

/// One request to one policy.
pub struct Scenario {
    pub title: String,
    pub request: Value,
    pub settings: Value,
    pub world: CachedWorld,
    pub baseline: BaselineModule,
    /// The findings that show that the module did the work.
    pub rules: &'static [&'static str],
}

impl Scenario {
    fn new(title: &str, request: Value, rules: &'static [&'static str]) -> Self {
        Self {
            title: title.to_owned(),
            request,
            settings: json!({}),
            world: CachedWorld::default(),
            baseline: BaselineModule::Conventional,
            rules,
        }
    }

    fn recorded(name: &str, rules: &'static [&'static str]) -> Result<Self> {
        Ok(Self::new(name, recorded(name)?, rules))
    }

    /// One scenario for each fleet size, in which a person writes `object`.
    fn in_fleets(operation: &str, object: &Value, rules: &'static [&'static str]) -> [Self; 2] {
        let text = |key| object[key].as_str().unwrap_or_default();
        let (kind, (group, version)) = (text("kind"), group_and_version(text("apiVersion")));
        let key = if operation == "DELETE" {
            "oldObject"
        } else {
            "object"
        };
        let request = json!({
            "operation": operation,
            "kind": {"group": group, "version": version, "kind": kind},
            "userInfo": {"username": "admin"},
            key: object,
        });
        FLEET_SIZES.map(|size| {
            let fleet = Vec::from_iter((0..size).flat_map(hosted_cluster));
            let title = format!("{operation} {kind}, {size} clusters");
            Self::new(&title, request.clone(), rules).with_objects(&fleet)
        })
    }

    /// Adds rules with patterns, for kinds that the request is not about.
    fn with_rules_for_other_kinds(self, count: usize) -> Self {
        let rule = |number| {
            json!({
                "id": format!("own-{number}"),
                "kinds": [format!("example.com/Kind{number}")],
                "pattern": "^(dev|prod)-[a-z0-9-]+$",
            })
        };
        Self {
            title: format!("{}, {count} own rules", self.title),
            settings: json!({"rules": (0..count).map(rule).collect::<Value>()}),
            ..self
        }
    }

    /// Makes a generated name one that a person chose, which another cluster may have too.
    fn with_name_typed(mut self) -> Self {
        self.request["object"]["metadata"]["generateName"] = Value::Null;
        self.title += ", name typed";
        self
    }

    /// Turns a finalizer removal into an ordinary update, of which there is no recording.
    fn with_finalizers_kept(mut self) -> Self {
        self.request["object"]["metadata"]["finalizers"] =
            self.request["oldObject"]["metadata"]["finalizers"].clone();
        self.title += ", finalizers kept";
        self
    }

    fn with_objects(mut self, objects: &[Value]) -> Self {
        for object in objects {
            self.world.fixed.cluster.store(object);
        }
        Self {
            baseline: BaselineModule::Skim,
            ..self
        }
    }
}

/// The request that creates a Crossplane bucket with a good name.
fn new_bucket() -> Value {
    let (group, version, kind) = ("s3.aws.m.upbound.io", "v1beta1", "Bucket");
    json!({
        "operation": "CREATE",
        "kind": {"group": group, "version": version, "kind": kind},
        "userInfo": {"username": "admin"},
        "object": {
            "apiVersion": format!("{group}/{version}"),
            "kind": kind,
            "metadata": {"name": "team-logs", "namespace": "team"},
            "spec": {"managementPolicies": ["*"], "forProvider": {"region": "eu-west-1"}},
        },
    })
}

/// A policy's scenarios.
pub fn of(policy: PolicyName) -> Result<Vec<Scenario>> {
    Ok(match policy.as_str() {
        "name-pattern" => {
            let [new_cluster, ..] = hosted_cluster(FLEET_SIZES[1]);
            let mut all = vec![
                Scenario::recorded("aks-create-generate-name", &[])?,
                Scenario::recorded("aks-create-dotted-name", &["aks-cluster-name"])?,
                Scenario::recorded("aks-create-generate-name", &[])?.with_name_typed(),
                Scenario::recorded("aks-create-generate-name", &[])?
                    .with_rules_for_other_kinds(100),
            ];
            all.push(Scenario::new("an operator's kind", new_bucket(), &[]));
            all.extend(Scenario::in_fleets("CREATE", &new_cluster, &[]));
            all
        }
        "deletion-conditions" => vec![
            Scenario::recorded("azuremachine-status-deleting-to-failed", &[])?,
            Scenario::recorded(
                "azuremachine-status-deleting-to-running",
                &["running-after-delete"],
            )?,
        ],
        "finalizer-guard" => vec![
            Scenario::recorded("azuremachine-finalizer-removal", &[])?.with_finalizers_kept(),
            Scenario::recorded("azuremachine-finalizer-removal", &["early-removal"])?,
        ],
        "deletion-protection" => {
            let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "clusters-hc-1"}});
            let definition = json!({
                "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
                "metadata": {"name": "things.example.com"},
                "spec": {"group": "example.com", "names": {"kind": "Thing"}},
            });
            let [hosted_cluster, _, cluster] = hosted_cluster(1);
            let deletions: [(_, &[_]); 4] = [
                (namespace, &["holds-protected"]),
                (definition, &[]),
                (hosted_cluster, &["protected"]),
                (cluster, &["part-of-protected"]),
            ];
            let in_fleets =
                |(object, rules): (Value, _)| Scenario::in_fleets("DELETE", &object, rules);
            deletions.into_iter().flat_map(in_fleets).collect()
        }
        "adapter-status" => vec![Scenario::new(
            "an adapter's report",
            fixtures::adapter_report(),
            &[],
        )],
        "condition-propagation" => vec![
            Scenario::recorded(
                "nodepool-status-ready",
                &["ready-while-remediation-blocked"],
            )?
            .with_objects(&[fixtures::blocked_health_check()]),
        ],
        "ha-pdb" => {
            let mut all = Vec::new();
            for name in ["deployment-create", "pdb-create"] {
                for count in [10, 1000] {
                    let title = format!("{name}, {count} workloads");
                    all.push(
                        Scenario::new(&title, recorded(name)?, &[])
                            .with_objects(&fixtures::namespace(count)?),
                    );
                }
            }
            all
        }
        _ => bail!("{policy} has no scenario in {}", file!()),
    })
}

/// A protected HostedCluster, its NodePool, and the Cluster in the namespace of its control plane.
fn hosted_cluster(number: usize) -> [Value; 3] {
    let (api_version, name) = ("hypershift.openshift.io/v1beta1", format!("hc-{number}"));
    let metadata = |namespace: &str| {
        json!({
            "name": name, "namespace": namespace, "uid": "5f0c1a52-7d1e-4b7a-9a43-0c6d2f6b8e11",
            "resourceVersion": "48211907", "generation": 3, "creationTimestamp": "2026-01-05T08:00:00Z",
            "finalizers": ["hypershift.openshift.io/finalizer"],
        })
    };
    let mut protected = metadata("clusters");
    protected["labels"] = json!({"fleetwarden/protect": "true"});
    [
        json!({"apiVersion": api_version, "kind": "HostedCluster", "metadata": protected, "spec": {"platform": {"type": "None"}}}),
        json!({"apiVersion": api_version, "kind": "NodePool", "metadata": metadata("clusters"), "spec": {"clusterName": name, "replicas": 3}}),
        json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": metadata(&format!("clusters-{name}"))}),
    ]
}

/// Builds each reply once, so that the times are the module's and not the cluster's.
#[derive(Default)]
pub struct CachedWorld {
    fixed: FixedWorld,
    replies: RefCell<BTreeMap<HostCall, Result<String, LookupError>>>,
}

/// An operation and its payload.
type HostCall = (&'static str, String);

impl CachedWorld {
    /// The host calls that had an answer so far, as the skimming baseline's settings.
    pub fn calls(&self) -> String {
        let replies = self.replies.borrow();
        let answered = replies.iter().filter(|(_, reply)| reply.is_ok());
        answered
            .map(|(call, _)| json!(call))
            .collect::<Value>()
            .to_string()
    }
}

impl World for CachedWorld {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let mut replies = self.replies.borrow_mut();
        let reply = replies.entry((lookup.operation(), json!(lookup).to_string()));
        reply.or_insert_with(|| self.fixed.look_up(lookup)).clone()
    }

    fn now(&self) -> Timestamp {
        self.fixed.now
    }
}
