//! The cluster generator, for the cluster Secrets that the repository holds: `generators/cluster.go`.
//!
//! Only a Secret's name, server, project, labels and annotations become parameters. Its `config`,
//! which holds the credentials, is never passed on.

use std::collections::BTreeMap;

use fleetwarden_manifests::object::text;
use fleetwarden_rules::kubernetes::LabelSelector;
use serde_json::{Value, json};

use super::parameters::{flatten, normalize};
use super::syntax::Syntax;
use crate::deployers::references::{SECRET_MAKERS, entries};
use crate::deployers::sets::{Named, Set, fields, selector, selects};
use crate::renderers::outcome::Failure;
use crate::renderers::url::without_credentials_in_address;

/// A Secret is a cluster's if this label has the value `cluster`.
const SECRET_TYPE: &str = "argocd.argoproj.io/secret-type";

/// The name and address of the cluster that Argo CD runs in, which needs no Secret.
const IN_CLUSTER: (&str, &str) = ("in-cluster", "https://kubernetes.default.svc");

/// kubectl, kapp and Rancher keep a copy of the whole Secret in these annotations.
const COPIES: [&str; 3] = [
    "kubectl.kubernetes.io/last-applied-configuration",
    "kapp.k14s.io/original",
    "objectset.rio.cattle.io/applied",
];

/// The clusters that one installation of Argo CD knows.
pub struct Clusters(Vec<Cluster>);

struct Cluster {
    /// The kind and name of the object that stands for the cluster.
    source: String,
    labels: Value,
    /// The cluster's parameters, unless they are encrypted or made by a controller.
    parameters: Option<Value>,
}

impl Clusters {
    /// A target that deploys Secrets for other clusters has its own Argo CD. Any other set gets the
    /// Secrets of its namespace from the whole repository.
    pub fn of(application_set: &Set<'_>) -> Result<Self, Failure> {
        let mut clusters = Self::among(|kind| application_set.rendered(kind));
        if clusters.0.iter().all(Cluster::is_local) {
            clusters = Self::among(|kind| application_set.rendered_or_written(kind));
        }
        if clusters.0.is_empty() {
            let reason =
                "its cluster generator needs Argo CD's cluster Secrets, which the repository lacks";
            return Err(Failure::NotJudged(reason.into()));
        }
        Ok(clusters)
    }

    fn among(objects: impl Fn(&str) -> Named) -> Self {
        let kinds = ["Secret"].into_iter().chain(SECRET_MAKERS);
        let objects = kinds.flat_map(|kind| objects(kind).into_values());
        Self(objects.filter_map(|object| Cluster::of(&object)).collect())
    }

    pub fn parameters(&self, syntax: Syntax, options: &Value) -> Result<Vec<Value>, Failure> {
        let selector = selector(&options["selector"])?;
        let mut by_name = BTreeMap::new();
        for cluster in self
            .0
            .iter()
            .filter(|cluster| selects(&selector, &cluster.labels))
        {
            let parameters = cluster.parameters.as_ref().ok_or_else(|| {
                let source = &cluster.source;
                Failure::NotJudged(format!(
                    "its cluster generator selects {source}, whose name and server cannot be read"
                ))
            })?;
            by_name.insert(text(parameters, "/name"), parameters.clone());
        }
        let mut all = Vec::from_iter(by_name.into_values());
        if selector == LabelSelector::default() && !self.0.iter().any(Cluster::is_local) {
            let (name, server) = IN_CLUSTER;
            all.push(
                json!({"name": name, "nameNormalized": name, "server": server, "project": ""}),
            );
        }
        Ok(match syntax {
            Syntax::Flat => all.iter().map(flatten).collect(),
            Syntax::Go(_) => all,
        })
    }
}

impl Cluster {
    /// The cluster of a Secret, or of an object from which a controller makes a Secret.
    fn of(object: &Value) -> Option<Self> {
        let holders = [
            object,
            &object["spec"]["template"],
            &object["spec"]["target"]["template"],
        ];
        let mut labels = holders
            .into_iter()
            .map(|holder| &holder["metadata"]["labels"]);
        let labels = labels.find(|labels| labels[SECRET_TYPE] == "cluster")?;
        Some(Self {
            source: [text(object, "/kind"), text(object, "/metadata/name")].join(" "),
            labels: labels.clone(),
            parameters: parameters_of(object),
        })
    }

    fn is_local(&self) -> bool {
        (self.parameters.as_ref()).is_some_and(|parameters| parameters["server"] == IN_CLUSTER.1)
    }
}

fn parameters_of(secret: &Value) -> Option<Value> {
    let entries = BTreeMap::from_iter(entries(secret));
    // A chart's template may be sound YAML, with its actions still in it.
    let value = |key: &str| match entries.get(key) {
        Some(value) => value.clone().filter(|value| !value.contains("{{")),
        None => (key != "server").then(String::new),
    };
    let (name, server) = (
        value("name")?,
        without_credentials_in_address(&value("server")?),
    );
    let annotations = fields(&secret["metadata"]["annotations"])
        .filter(|(key, _)| !COPIES.contains(&key.as_str()))
        .map(|(key, value)| (key.clone(), value.clone()));
    Some(json!({
        "nameNormalized": normalize(&name),
        "name": name,
        "server": server,
        "project": value("project")?,
        "metadata": {"labels": secret["metadata"]["labels"], "annotations": Value::from_iter(annotations)},
    }))
}
