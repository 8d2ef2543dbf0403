//! The requests that are measured, with the cluster around them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use anyhow::{Result, bail};
use fleetwarden_rules::{Lookup, LookupError, PolicyName, Timestamp, World};
use fleetwarden_tests::{FixedWorld, fixtures, recorded};
use serde_json::{Value, json};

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
    pub world: Cached,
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
            world: Cached::default(),
            baseline: BaselineModule::Conventional,
            rules,
        }
    }

    fn recorded(name: &str, rules: &'static [&'static str]) -> Result<Self> {
        Ok(Self::new(name, recorded(name)?, rules))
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

    /// Makes a removal an ordinary update, of which there is no recording.
    fn with_finalizers_kept(mut self) -> Self {
        self.request["object"]["metadata"]["finalizers"] =
            self.request["oldObject"]["metadata"]["finalizers"].clone();
        self.title += ", finalizers kept";
        self
    }

    fn among(mut self, objects: &[Value]) -> Self {
        objects
            .iter()
            .for_each(|object| self.world.still.cluster.store(object));
        Self {
            baseline: BaselineModule::Skim,
            ..self
        }
    }
}

/// A policy's scenarios.
pub fn of(policy: PolicyName) -> Result<Vec<Scenario>> {
    Ok(match policy.as_str() {
        "name-pattern" => vec![
            Scenario::recorded("aks-create-generate-name", &[])?,
            Scenario::recorded("aks-create-dotted-name", &["aks-cluster-name"])?,
            Scenario::recorded("aks-create-generate-name", &[])?.with_rules_for_other_kinds(100),
        ],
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
            let fleet = Vec::from_iter((0..100).map(cluster));
            let request = json!({
                "operation": "DELETE",
                "kind": {"group": "", "version": "v1", "kind": "Namespace"},
                "userInfo": {"username": "admin"},
                "oldObject": {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "team-7"}},
            });
            let title = "a Namespace's deletion, 100 clusters";
            vec![Scenario::new(title, request, &["holds-protected"]).among(&fleet)]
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
            .among(&[fixtures::blocked_health_check()]),
        ],
        "ha-pdb" => {
            let mut all = Vec::new();
            for name in ["deployment-create", "pdb-create"] {
                for count in [10, 1000] {
                    let title = format!("{name}, {count} workloads");
                    all.push(
                        Scenario::new(&title, recorded(name)?, &[])
                            .among(&fixtures::namespace(count)?),
                    );
                }
            }
            all
        }
        _ => bail!("{policy} has no scenario in {}", file!()),
    })
}

/// A protected Cluster in a namespace of its own.
fn cluster(number: usize) -> Value {
    let metadata = json!({"name": "prod", "namespace": format!("team-{number}"), "labels": {"fleetwarden/protect": "true"}});
    json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Cluster", "metadata": metadata})
}

/// Builds each reply once, so that the times are the module's and not the cluster's.
#[derive(Default)]
pub struct Cached {
    still: FixedWorld,
    replies: RefCell<BTreeMap<HostCall, Result<String, LookupError>>>,
}

/// An operation and its payload.
type HostCall = (&'static str, String);

impl Cached {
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

impl World for Cached {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let mut replies = self.replies.borrow_mut();
        let reply = replies.entry((lookup.operation(), json!(lookup).to_string()));
        reply.or_insert_with(|| self.still.look_up(lookup)).clone()
    }

    fn now(&self) -> Timestamp {
        self.still.now
    }
}
