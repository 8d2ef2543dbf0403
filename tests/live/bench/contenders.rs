//! The setups that the benchmark compares. Each judges the writes in a namespace of its own.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use fleetwarden_tests::root;
use serde_json::{Map, Value, json};
use ureq::http::Method;

use super::kinds::AZURE_MACHINE;
use crate::admission::objects::object;
use crate::installer::authorizer;
use crate::kubewarden::{NAMESPACE, webhooks};
use crate::rig::{ControlPlane, text, until};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Contender {
    NoPolicy,
    Chart,
    NoMatchConditions,
    #[strum(serialize = "one-rule-in-cel")]
    ValidatingAdmissionPolicy,
}

impl Contender {
    pub const ALL: [Self; 4] = [
        Self::NoPolicy,
        Self::Chart,
        Self::NoMatchConditions,
        Self::ValidatingAdmissionPolicy,
    ];

    /// The name of the contender's namespace, which is also the prefix of its policies' names.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn selector(self) -> Value {
        let key = "kubernetes.io/metadata.name";
        json!({"matchExpressions": [{"key": key, "operator": "In", "values": [self.name()]}]})
    }
}

/// The chart with its default values.
pub struct Chart {
    /// The spec of the chart's PolicyServer.
    pub server: Value,
    /// The chart's ClusterAdmissionPolicies, once with their match conditions and once without.
    policies: Vec<Value>,
}

impl Chart {
    /// Creates the chart's account and RBAC.
    pub fn install(plane: &ControlPlane) -> Result<Self> {
        let helm = format!(
            "helm template fleetwarden chart --namespace {NAMESPACE} --set registry=registry.example"
        );
        let (mut server, mut policies) = (Value::Null, Vec::new());
        for document in plane.run(&helm, "")?.succeeds()?.split("\n---\n") {
            let mut object: Value = fleetwarden_manifests::from_yaml(document.as_bytes())?;
            match text(&object["kind"]) {
                "PolicyServer" => server = object["spec"].take(),
                "ClusterAdmissionPolicy" => {
                    policies.push(copy_for(Contender::Chart, &object));
                    object["spec"]["matchConditions"].take();
                    policies.push(copy_for(Contender::NoMatchConditions, &object));
                }
                _ => drop(plane.api.create(&object)?),
            }
        }
        authorizer::settle(&plane.api)?;
        Ok(Self { server, policies })
    }

    pub fn token(&self, plane: &ControlPlane) -> Result<String> {
        plane.token(NAMESPACE, text(&self.server["serviceAccountName"]))
    }

    /// The policies' entries in a policies.yml.
    pub fn entries(&self) -> Map<String, Value> {
        let policies = self.policies.iter();
        (policies.map(|policy| (webhooks::id(policy), webhooks::entry(policy)))).collect()
    }

    /// Puts every contender in force, with policy-server at this address.
    pub fn enforce(&self, plane: &ControlPlane, address: SocketAddr) -> Result<()> {
        let served: Vec<_> = self
            .policies
            .iter()
            .map(|policy| (policy, address))
            .collect();
        webhooks::register(plane, &served)?;
        let names = (self.policies.iter()).find(|policy| component(policy) == "name-pattern");
        let names = names.context("the chart has no name-pattern")?;
        enforce_one_rule(plane, &names["spec"]["rules"])
    }
}

fn component(policy: &Value) -> &str {
    text(&policy["metadata"]["labels"]["app.kubernetes.io/component"])
}

fn copy_for(contender: Contender, policy: &Value) -> Value {
    let module = root().join(format!("dist/{}.wasm", component(policy)));
    let name = text(&policy["metadata"]["name"]);
    let mut copy = policy.clone();
    copy["metadata"]["name"] = format!("{}-{name}", contender.name()).into();
    copy["spec"]["module"] = format!("file://{}", module.display()).into();
    copy["spec"]["namespaceSelector"] = contender.selector();
    copy
}

/// Has the API server itself check one pattern, on the writes that `rules` name.
fn enforce_one_rule(plane: &ControlPlane, rules: &Value) -> Result<()> {
    const API_VERSION: &str = "admissionregistration.k8s.io/v1";
    let contender = Contender::ValidatingAdmissionPolicy;
    let (api, name) = (&plane.api, contender.name());
    let expression =
        "object.metadata.name.matches('^[a-zA-Z0-9]([-_a-zA-Z0-9]{0,61}[a-zA-Z0-9])?$')";
    let policy = json!({
        "matchConstraints": {"resourceRules": rules, "namespaceSelector": contender.selector()},
        "validations": [{"expression": expression}],
    });
    let binding = json!({"policyName": name, "validationActions": ["Deny"]});
    api.create(&object(
        API_VERSION,
        "ValidatingAdmissionPolicy",
        name,
        policy,
    ))?;
    api.create(&object(
        API_VERSION,
        "ValidatingAdmissionPolicyBinding",
        name,
        binding,
    ))?;

    let probe = object(
        AZURE_MACHINE.api_version,
        AZURE_MACHINE.name,
        "a.b",
        json!({}),
    );
    let path = api.collection(AZURE_MACHINE.api_version, AZURE_MACHINE.name, name)? + "?dryRun=All";
    until("the ValidatingAdmissionPolicy to be in force", || {
        let reply = api.send(Method::POST, &path, Some(&probe))?;
        ensure!(reply.body.contains("failed expression"), "{}", reply.body);
        Ok(())
    })
}
