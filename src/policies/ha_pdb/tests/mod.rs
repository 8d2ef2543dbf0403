//! What cases cannot show: properties over random namespaces, look-ups, growth and settings.

mod lookups;
mod namespaces;
mod properties;
mod settings;
mod writers;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use serde_json::{Value, json};

use crate::testing::write;
use crate::{Finding, Lookup, LookupError, PolicyName, Target, Timestamp, World};

/// One namespace that records each look-up.
#[derive(Default)]
struct Cluster {
    objects: Vec<Value>,
    /// How long lists come back empty.
    lag: Duration,
    waited: Cell<Duration>,
    asked: RefCell<Vec<Asked>>,
}

struct Asked {
    kind: String,
    is_list: bool,
    namespace: Option<String>,
    mask: String,
}

impl World for Cluster {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let mut asked = self.asked.borrow_mut();
        let is_stale = self.waited.get() < self.lag;
        asked.push(Asked {
            kind: lookup.kind.into(),
            is_list: lookup.target == Target::List,
            namespace: lookup.namespace.map(String::from),
            mask: lookup.field_masks.join(" "),
        });
        let mut objects = self
            .objects
            .iter()
            .filter(|object| object["kind"] == lookup.kind);
        match lookup.target {
            Target::List => {
                Ok(json!({"items": objects.filter(|_| !is_stale).collect::<Vec<_>>()}).to_string())
            }
            Target::Get { name, .. } => {
                let found = objects.find(|object| {
                    let metadata = &object["metadata"];
                    metadata["name"] == name && metadata["namespace"].as_str() == lookup.namespace
                });
                found.map(Value::to_string).ok_or(LookupError::NotFound)
            }
        }
    }

    fn pause(&self, length: Duration) {
        self.waited.update(|waited| waited + length);
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_unix(0)
    }
}

impl Cluster {
    fn of(objects: &[Value]) -> Self {
        Self {
            objects: objects.to_vec(),
            ..Self::default()
        }
    }

    fn admit(
        &self,
        settings: &str,
        object: &Value,
        old: Option<&Value>,
        user: &str,
    ) -> Vec<Finding> {
        let policy = PolicyName::HaPdb.load(settings).unwrap();
        policy
            .admit(&write(object, old, user), self)
            .unwrap()
            .findings()
            .to_vec()
    }

    fn survey(&self) -> Vec<Vec<Finding>> {
        let texts: Vec<_> = self.objects.iter().map(Value::to_string).collect();
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        PolicyName::HaPdb.load("{}").unwrap().survey(&texts, self)
    }
}

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}, "spec": spec})
}

fn deployment(name: &str, replicas: u32, labels: &Value) -> Value {
    object(
        "apps/v1",
        "Deployment",
        name,
        json!({"replicas": replicas, "template": {"metadata": {"labels": labels}}}),
    )
}

fn budget(name: &str, mut spec: Value, selector: Value) -> Value {
    spec["selector"] = selector;
    spec["unhealthyPodEvictionPolicy"] = "AlwaysAllow".into();
    object("policy/v1", "PodDisruptionBudget", name, spec)
}
