//! The admission webhooks that refuse a new pod while they have no pod of their own.
//!
//! The source is k8s.io/apiserver, `pkg/admission/plugin/webhook/predicates`.

use fleetwarden_rules::kubernetes::{LabelTest, Requirement, Selector};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::spec::ReadSelector;
use super::surroundings::Surroundings;
use crate::drain::pod::Pod;
use crate::metadata::{Labels, Metadata};

/// A ValidatingWebhookConfiguration or a MutatingWebhookConfiguration.
#[derive(Deserialize)]
pub struct Configuration {
    metadata: Metadata,
    webhooks: Option<Vec<ListedWebhook>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListedWebhook {
    name: String,
    /// The kind and the name of the webhook's configuration.
    #[serde(skip)]
    configuration: String,
    failure_policy: FailurePolicy,
    client_config: ClientConfig,
    rules: Vec<Rule>,
    namespace_selector: Option<ReadSelector>,
    object_selector: Option<ReadSelector>,
    match_conditions: Vec<IgnoredAny>,
}

#[derive(Default, PartialEq, Deserialize)]
enum FailurePolicy {
    #[default]
    Fail,
    Ignore,
}

#[derive(Default, Deserialize)]
struct ClientConfig {
    service: Option<ServiceReference>,
}

#[derive(Deserialize)]
struct ServiceReference {
    namespace: String,
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    operations: Vec<String>,
    api_groups: Vec<String>,
    api_versions: Vec<String>,
    resources: Vec<String>,
    scope: String,
}

#[derive(Deserialize)]
pub struct Service {
    metadata: Metadata,
    #[serde(default)]
    spec: ServiceSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ServiceSpec {
    selector: Labels,
    external_name: String,
}

/// A webhook that fails closed on the creation of pods, with the pods that serve it.
pub struct Webhook {
    listed: ListedWebhook,
    pub namespace: String,
    pub backends: Selector<'static>,
}

impl Configuration {
    /// The webhooks that fail closed on the creation of pods. One with match conditions is left
    /// out, since those may spare any pod.
    pub fn gating_pods(self, kind: &str) -> Vec<ListedWebhook> {
        let mut webhooks = self.webhooks.unwrap_or_default();
        webhooks.retain(|webhook| {
            webhook.failure_policy == FailurePolicy::Fail
                && webhook.match_conditions.is_empty()
                && webhook.rules.iter().any(Rule::matches_new_pods)
        });
        for webhook in &mut webhooks {
            webhook.configuration = format!("{kind} {}", self.metadata.name);
        }
        webhooks
    }
}

impl Rule {
    fn matches_new_pods(&self) -> bool {
        let has = |list: &[String], wanted: &[&str]| {
            (list.iter()).any(|entry| entry == "*" || wanted.contains(&&**entry))
        };
        has(&self.operations, &["CREATE"])
            && has(&self.api_groups, &[""])
            && has(&self.api_versions, &["v1"])
            && has(&self.resources, &["pods", "pods/*", "*/*"])
            && self.scope != "Cluster"
    }
}

impl ListedWebhook {
    /// The webhook with its Service's selector, if that Service leads to pods.
    pub fn behind(self, services: &[Service]) -> Option<Webhook> {
        let ServiceReference { namespace, name } = self.client_config.service.as_ref()?;
        let Service { spec, .. } = services.iter().find(|service| {
            service.metadata.namespace == *namespace && service.metadata.name == *name
        })?;
        let labels = Vec::from_iter(spec.selector.iter().map(|(key, value)| Requirement {
            key: key.to_owned().into(),
            test: LabelTest::Equals(value.to_owned().into()),
        }));
        let namespace = namespace.clone();
        (!labels.is_empty() && spec.external_name.is_empty()).then_some(Webhook {
            listed: self,
            namespace,
            backends: Selector::All(labels),
        })
    }
}

impl Webhook {
    pub fn name(&self) -> String {
        format!("{} of {}", self.listed.name, self.listed.configuration)
    }

    pub fn selects_namespaces(&self) -> bool {
        (self.listed.namespace_selector.as_ref()).is_some_and(|labels| !labels.selects_all())
    }

    /// Whether the input shows that the webhook is asked about a pod like this one.
    pub fn is_asked_about(&self, pod: &Pod, surroundings: &Surroundings) -> bool {
        let Metadata {
            namespace, labels, ..
        } = &pod.metadata;
        let (namespaces, objects) = (
            &self.listed.namespace_selector,
            &self.listed.object_selector,
        );
        (objects.as_ref()).is_none_or(|selector| labels.are_selected_by(&selector.0))
            && (namespaces.as_ref()).is_none_or(|selector| {
                surroundings.selects_namespace(&selector.0, namespace) == Some(true)
            })
    }
}
