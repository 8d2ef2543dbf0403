//! The objects that a ClusterClass makes for a Cluster, and how it names them.
//!
//! The sources are `exp/topology/desiredstate` and `internal/topology/names`.

use std::borrow::Cow;

use super::TOPOLOGY_POOLS;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::MACHINE_DEPLOYMENT;
use crate::value::json::Json;

/// A longer name is cut as a `generateName` is.
pub const LONGEST_NAME: usize = 63;

const OF_THE_CLUSTER: &str = "{{ .cluster.name }}-{{ .random }}";
const OF_A_DEPLOYMENT: &str =
    "{{ .cluster.name }}-{{ .machineDeployment.topologyName }}-{{ .random }}";
const OF_A_POOL: &str = "{{ .cluster.name }}-{{ .machinePool.topologyName }}-{{ .random }}";

/// One object that the topology controller will make.
pub struct Planned<'a> {
    pub api_version: Cow<'a, str>,
    pub kind: String,
    naming: Cow<'a, str>,
    pub pool: Option<Pool<'a>>,
    /// Its spec as JSON, if no template or patch has a say in it.
    pub spec: Option<String>,
}

/// An entry of the topology's workers.
pub struct Pool<'a> {
    pub name: Cow<'a, str>,
    /// The path of its name.
    pub field: String,
}

/// The fields of a ClusterClass that tell its names. Its patches and variables are most of its size.
pub const CLASS_FIELDS: [&str; 4] = [
    "spec.controlPlane",
    "spec.infrastructure",
    "spec.infrastructureNamingStrategy",
    "spec.workers",
];

/// The namespace and the name of a Cluster's ClusterClass, if it has a topology.
pub fn class_of<'a>(cluster: &Object<'a>) -> Option<(Cow<'a, str>, Cow<'a, str>)> {
    let topology = cluster.at("spec.topology").ok()?;
    let name = text(topology, &["classRef.name", "class"])?;
    let namespace = text(topology, &["classRef.namespace", "classNamespace"]);
    Some((namespace.unwrap_or(cluster.namespace.clone()), name))
}

/// The names of the pools that a Cluster's topology lists.
pub fn pool_names(cluster: &Object<'_>) -> Vec<String> {
    let lists = TOPOLOGY_POOLS
        .iter()
        .filter_map(|path| cluster.field(path, Json::items).ok());
    let names = lists.flatten().filter_map(|pool| text(pool, &["name"]));
    names.map(String::from).collect()
}

/// The first of `paths` that holds a string: v1beta2's, and then v1beta1's.
fn text<'a>(value: Json<'a>, paths: &[&str]) -> Option<Cow<'a, str>> {
    let read = |path: &&str| value.read(path, Json::str).ok()?;
    paths.iter().filter_map(read).find(|it| !it.is_empty())
}

fn first<'a>(value: Json<'a>, paths: [&str; 2]) -> Json<'a> {
    let found = paths.into_iter().filter_map(|path| value.at(path).ok());
    found
        .into_iter()
        .find(|it| !it.is_null())
        .unwrap_or_default()
}

impl<'a> Planned<'a> {
    /// What is made from the template that `reference` names.
    fn from_template(reference: Json<'a>, naming: Cow<'a, str>) -> Option<Self> {
        Some(Self {
            api_version: text(reference, &["apiVersion"])?,
            kind: text(reference, &["kind"])?.strip_suffix("Template")?.into(),
            naming,
            pool: None,
            spec: None,
        })
    }

    /// The infrastructure cluster and the control plane, from the class's spec.
    pub fn parts(class: Json<'a>) -> Vec<Self> {
        let parts = [
            ("infrastructure", "infrastructureNamingStrategy.template"),
            ("controlPlane", "controlPlane.namingStrategy.template"),
        ];
        let planned = parts.into_iter().filter_map(|(key, old_naming)| {
            let part = class.get(key).ok()?;
            let naming = text(part, &["naming.template"]).or_else(|| text(class, &[old_naming]));
            Self::from_template(
                first(part, ["templateRef", "ref"]),
                naming.unwrap_or(OF_THE_CLUSTER.into()),
            )
        });
        planned.collect()
    }

    /// For each pool, its MachineDeployment or the infrastructure of its MachinePool.
    pub fn pools(class: Json<'a>, cluster: &Object<'a>) -> Vec<Self> {
        let mut planned = Vec::new();
        for (path, is_deployment) in TOPOLOGY_POOLS.into_iter().zip([true, false]) {
            let classes = class.read(path.trim_start_matches("spec.topology."), Json::items);
            let classes = Vec::from_iter(classes.into_iter().flatten());
            let entries = cluster.field(path, Json::items).into_iter().flatten();
            planned.extend(entries.enumerate().filter_map(|(index, entry)| {
                let wanted = text(entry, &["class"]);
                let class = classes.iter().find(|it| text(**it, &["class"]) == wanted)?;
                let machines = first(
                    *class,
                    ["infrastructure.templateRef", "template.infrastructure.ref"],
                );
                let made = match is_deployment {
                    true => Self::deployment(*class, entry, machines),
                    // The class's naming is for the MachinePool, and not for this.
                    false => Self::from_template(machines, OF_A_POOL.into())?,
                };
                let (name, field) = (text(entry, &["name"])?, format!("{path}[{index}].name"));
                Some(Self {
                    pool: Some(Pool { name, field }),
                    ..made
                })
            }));
        }
        planned
    }

    fn deployment(class: Json<'a>, entry: Json<'a>, machines: Json<'a>) -> Self {
        let naming = text(class, &["naming.template", "namingStrategy.template"]);
        let mut domains = [entry, class]
            .into_iter()
            .filter_map(|it| it.get("failureDomain").ok());
        let domain = domains.find(|it| !it.is_null()).unwrap_or_default();
        let (machines, domain) = (machines.text(), domain.text());
        Self {
            api_version: MACHINE_DEPLOYMENT.api_version().into(),
            kind: MACHINE_DEPLOYMENT.name.into(),
            naming: naming.unwrap_or(OF_A_DEPLOYMENT.into()),
            pool: None,
            spec: Some(format!(
                r#"{{"template":{{"spec":{{"infrastructureRef":{machines},"failureDomain":{domain}}}}}}}"#
            )),
        }
    }

    /// The object's name under a Cluster of this name, before it is cut. `random` stands for one
    /// random character. `None` if the template does more than fill in fields.
    pub fn name(&self, cluster: &str, random: &str) -> Option<String> {
        let mut pieces = self.naming.split("{{");
        let mut name = pieces.next()?.to_owned();
        for piece in pieces {
            let (action, literal) = piece.split_once("}}")?;
            match action.trim_matches([' ', '-']) {
                ".cluster.name" => name += cluster,
                ".random" => name += &random.repeat(5),
                ".machineDeployment.topologyName" | ".machinePool.topologyName" => {
                    name += &self.pool.as_ref()?.name;
                }
                _ => return None,
            }
            name += literal;
        }
        // A name holds no space, so each is one that the template trims.
        name.retain(|it| !it.is_ascii_whitespace());
        Some(name)
    }
}
